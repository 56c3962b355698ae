//! Turns a statement, in any form that people paste, into plain text with formulas like a spec's.

use std::collections::BTreeSet;

use super::copied::{SUPERSCRIPTS, as_written, in_ascii};

const COMMANDS: [(&str, &str); 15] = [
    ("le leq leqslant leqq", "<="),
    ("ge geq geqslant geqq", ">="),
    ("lt", "<"),
    ("gt", ">"),
    ("ne neq", "!="),
    ("cdot times", "*"),
    ("ldots dots cdots vdots dotsc dotsb ddots", "..."),
    ("lvert rvert vert mid", "|"),
    ("sum", " sum of "),
    ("in", " in "),
    ("min", "min"),
    ("max", "max"),
    ("ell", "l"),
    ("lbrace", "{"),
    ("rbrace", "}"),
];
const ENTITIES: [(&str, &str); 16] = [
    ("&lt;", "<"),
    ("&gt;", ">"),
    ("&le;", "≤"),
    ("&ge;", "≥"),
    ("&ne;", "≠"),
    ("&nbsp;", " "),
    ("&thinsp;", " "),
    ("&quot;", "\""),
    ("&#39;", "'"),
    ("&times;", "×"),
    ("&middot;", "·"),
    ("&minus;", "-"),
    ("&mdash;", "—"),
    ("&hellip;", "…"),
    ("&leq;", "≤"),
    ("&amp;", "&"),
];

pub struct Plain {
    pub text: String,
    /// Words that stood alone in a formula, and so are names however long they are.
    pub names: BTreeSet<String>,
    /// The numbers that were taken for powers of ten.
    pub powers: BTreeSet<String>,
}

pub fn plain(pasted: &str) -> Plain {
    let is_page = ["</p>", "</div>", "</li>", "</sup>", "</var>", "<br"]
        .iter()
        .any(|tag| pasted.contains(tag));
    let text = if is_page {
        without_tags(pasted)
    } else {
        pasted.to_owned()
    };
    let mut text = as_written(&input_section(&text));
    let is_flat = text.contains(['≤', '⋅'])
        && !text.contains(['^', '_', '$', '\\'])
        && !text.contains(|it| SUPERSCRIPTS.contains(it));
    let formulas = text
        .split('$')
        .skip(1)
        .filter(|it| it.len() <= 10 && it.chars().all(|it| it.is_ascii_alphabetic()));
    let names = formulas
        .filter(|it| !it.is_empty())
        .map(str::to_owned)
        .collect();
    text = without_separators(&without_latex(&in_ascii(&text)));
    // Code type counts as quotes, and often stands in quotes too.
    text = ["\"\"", "'\"", "\"'"]
        .iter()
        .fold(text, |text, both| text.replace(both, "\""));
    let mut powers: BTreeSet<String> = BTreeSet::new();
    if is_flat {
        text = unflattened(&text, &mut powers);
    }
    Plain {
        text,
        names,
        powers,
    }
}

fn without_tags(page: &str) -> String {
    let (mut text, mut is_hidden) = (String::new(), false);
    let mut pieces = page.split('<');
    text.extend(pieces.next());
    for piece in pieces {
        let tag = piece.split_once('>').filter(|_| {
            piece.starts_with(|it: char| it.is_ascii_alphabetic() || "/!".contains(it))
        });
        let Some((tag, after)) = tag else {
            text.extend(["<", piece].into_iter().filter(|_| !is_hidden));
            continue;
        };
        let name = tag
            .split([' ', '\n'])
            .next()
            .unwrap_or(tag)
            .trim_end_matches('/')
            .to_ascii_lowercase();
        // A saved page holds each formula as a drawing, and as its source in a script.
        is_hidden = match name.as_str() {
            "script" => !tag.contains("math/tex"),
            "style" | "nobr" | "math" => true,
            "/script" | "/style" | "/nobr" | "/math" => false,
            _ => is_hidden,
        };
        text += match name.trim_start_matches('/') {
            _ if is_hidden => continue,
            "sup" | "sub" if name.starts_with('/') => "}",
            "sup" => "^{",
            "sub" => "_{",
            "p" | "div" | "li" | "br" | "pre" | "tr" | "h1" | "h2" | "h3" | "h4" => "\n",
            _ => "",
        };
        text += after;
    }
    ENTITIES
        .iter()
        .fold(text, |text, (entity, sign)| text.replace(entity, sign))
}

/// Of a whole statement, only what is under the headings for the input and the constraints.
fn input_section(text: &str) -> String {
    let is_wanted = |line: &str| {
        let heading = line
            .trim_matches(|it: char| !it.is_alphanumeric())
            .to_lowercase();
        let is_other = [
            "output",
            "example",
            "sample",
            "note",
            "problem statement",
            "explanation",
            "scoring",
            "interaction",
        ];
        match heading.as_str() {
            "input" | "input format" | "input specification" | "constraints" | "limits" => {
                Some(true)
            }
            _ => is_other
                .iter()
                .any(|it| {
                    heading.starts_with(it)
                        && heading.len() <= it.len() + 14
                        && !heading.contains(" that")
                })
                .then_some(false),
        }
    };
    let has_other_headings = text.lines().any(|line| is_wanted(line) == Some(false));
    let (mut is_in, mut is_past) = (
        !has_other_headings || text.lines().all(|it| is_wanted(it) != Some(true)),
        false,
    );
    let kept = text.lines().filter(|line| {
        // The samples have headings called Input too.
        is_past |= is_wanted(line) == Some(false)
            && ["example", "sample"]
                .iter()
                .any(|it| line.to_lowercase().contains(it));
        is_in = is_wanted(line).map_or(is_in, |it| {
            it && (!is_past || line.to_lowercase().contains("constraints"))
        });
        is_in
    });
    kept.collect::<Vec<_>>().join("\n")
}

fn without_latex(text: &str) -> String {
    let text = text
        .replace("\\not=", "!=")
        .replace("\\not =", "!=")
        .replace("{,}", "")
        .replace("\\,0", "0")
        .replace("\\ 000", "000");
    let (mut plain, mut rest) = (String::new(), text.as_str());
    // What to write where each open brace closes.
    let mut closers: Vec<&str> = Vec::new();
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            '$' => {}
            '~' => plain.push(' '),
            '_' => {
                plain.truncate(plain.trim_end_matches(' ').len());
                plain.push('_');
                rest = rest.trim_start_matches(' ');
            }
            '{' => {
                let is_kept = plain.ends_with(['_', '^', ' ']) && !plain.ends_with("<= ");
                closers.push(if is_kept { "}" } else { "" });
                plain.extend(is_kept.then_some('{'));
            }
            '}' => {
                let closer = closers.pop().unwrap_or("}");
                plain += closer;
                if let Some(denominator) = rest.strip_prefix('{').filter(|_| closer == ")/(") {
                    closers.push(")");
                    rest = denominator;
                }
            }
            '\\' => {
                let length = rest
                    .find(|it: char| !it.is_ascii_alphabetic())
                    .unwrap_or(rest.len());
                let (command, after) = rest.split_at(length);
                let sign = COMMANDS
                    .iter()
                    .find(|(names, _)| names.split(' ').any(|name| name == command));
                rest = after;
                match (sign, after.strip_prefix('{')) {
                    (Some((_, sign)), _) => plain += sign,
                    _ if command.is_empty() => {
                        let escaped = rest.chars().next().unwrap_or(' ');
                        plain.push(if "{}#%&_".contains(escaped) {
                            escaped
                        } else {
                            ' '
                        });
                        rest = rest.get(escaped.len_utf8()..).unwrap_or_default();
                    }
                    (_, Some(inner)) => {
                        let (opener, closer) = match command {
                            "frac" | "dfrac" | "tfrac" => ("(", ")/("),
                            "texttt" | "mathtt" => ("\"", "\""),
                            _ => ("", ""),
                        };
                        plain += opener;
                        closers.push(closer);
                        rest = inner;
                    }
                    _ => {}
                }
                if command == "sum" && rest.starts_with(['_', '\\']) {
                    // The limits of a sum say nothing new.
                    rest = rest.split_once(' ').map_or("", |it| it.1);
                }
            }
            _ => plain.push(letter),
        }
    }
    plain
}

/// 200,000 and 200 000 as 200000.
fn without_separators(text: &str) -> String {
    let bytes = text.as_bytes();
    let is_separator = |at: usize| {
        let digits = bytes[at + 1..]
            .iter()
            .take_while(|it| it.is_ascii_digit())
            .count();
        let before = bytes[..at]
            .iter()
            .rev()
            .take_while(|it| it.is_ascii_digit())
            .count();
        let is_plain =
            !bytes[..at - before].ends_with(b"^") && !bytes[..at - before].ends_with(b"_");
        digits == 3
            && (1..=3).contains(&before)
            && is_plain
            && (bytes[at + 1] == b'0'
                || bytes[at] == b','
                    && bytes.get(at + 4) != Some(&b' ')
                    && before < 3
                    && bytes[at + 1] != b'1')
    };
    text.char_indices()
        .filter(|&(at, it)| !(", '".contains(it) && is_separator(at)))
        .map(|it| it.1)
        .collect()
}

/// Puts back the exponents and subscripts of a text that has lost its markup.
fn unflattened(text: &str, powers: &mut BTreeSet<String>) -> String {
    let words = text.split_inclusive(|it: char| !it.is_ascii_alphanumeric());
    let mut mended = String::new();
    for piece in words {
        let word = piece.trim_end_matches(|it: char| !it.is_ascii_alphanumeric());
        let (head, tail) = word.split_at(word.len().min(1));
        let exponent = word.strip_prefix("10").filter(|it| {
            !it.starts_with('0') && it.parse().is_ok_and(|it: u8| (3..=18).contains(&it))
        });
        let is_last = mended
            .trim_end_matches([',', ' ', '<', '='])
            .ends_with("...")
            && tail.len() <= 2;
        let is_subscript = ["i", "j", "ij"].contains(&tail) || is_last && !tail.is_empty();
        mended += &match exponent {
            Some(exponent) => {
                powers.insert(word.to_owned());
                format!("10^{exponent}")
            }
            None if is_subscript && head.chars().all(char::is_alphabetic) => {
                format!("{head}_{tail}")
            }
            None => word.to_owned(),
        };
        mended += &piece[word.len()..];
    }
    mended.replace("_i,j", "_ij")
}
