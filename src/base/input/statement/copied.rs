//! Undoes what a browser does to a statement that is copied from it.

use deunicode::deunicode_char;

const SIGNS: [(&str, &str); 12] = [
    ("≤≦⩽", "<="),
    ("≥≧⩾", ">="),
    ("≠", "!="),
    ("⋅·×∙", "*"),
    ("−‐‑", "-"),
    ("…⋯⋮︙", "..."),
    ("∈", " in "),
    ("∑Σ", " sum of "),
    ("∣", "|"),
    ("“”«»`", "\""),
    ("‘’", "'"),
    ("\u{200b}\u{2061}\u{2062}\u{feff}\u{338}", ""),
];
pub const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹";
/// No formula is drawn longer.
const LONGEST_DRAWN: usize = 120;

pub fn as_written(copied: &str) -> String {
    let text = joined(&with_scripts(copied));
    let is_repeated = |at: usize| {
        repeat_at(&text[at..]).is_some_and(|length| text[at..at + length].contains('≤'))
    };
    if !starts(&text).any(is_repeated) {
        return text;
    }
    let (mut once, mut done) = (String::new(), 0);
    for at in starts(&text) {
        if let Some(length) = Some(at)
            .filter(|&at| at >= done)
            .and_then(|at| repeat_at(&text[at..]))
        {
            once += &text[done..at];
            done = at + length;
        }
    }
    once + &text[done..]
}

/// KaTeX puts each exponent and subscript on a line of its own. A subscript has an invisible line after it.
fn with_scripts(copied: &str) -> String {
    let (mut text, mut lines) = (String::new(), copied.lines().peekable());
    while let Some(line) = lines.next() {
        let is_script =
            text.ends_with(" \n") && (1..=8).contains(&line.len()) && !line.contains(' ');
        let is_lowered = is_script && lines.next_if(|next| next.starts_with('\u{200b}')).is_some();
        let is_raised =
            is_script && text.trim_end().ends_with(char::is_numeric) && line.parse::<u8>().is_ok();
        if is_lowered || is_raised {
            text.truncate(text.trim_end().len());
            text += &format!("{}{{{line}}}", if is_lowered { '_' } else { '^' });
            text += lines
                .next_if(|next| next.starts_with(' '))
                .map_or("", |rest| &rest[1..]);
        } else {
            text += line;
        }
        text.push('\n');
    }
    text
}

/// A formula may end its line, and be there again on the next.
fn joined(copied: &str) -> String {
    let mut text = String::new();
    for line in copied.lines() {
        let last = text.rsplit('\n').next().unwrap_or_default();
        let tail: String = last
            .chars()
            .rev()
            .take(LONGEST_DRAWN)
            .collect::<Vec<_>>()
            .into_iter()
            .rev()
            .collect();
        let is_in_prose = tail
            .split(' ')
            .filter(|it| it.len() > 2 && it.chars().all(char::is_alphabetic))
            .count()
            >= 2
            || last.len() > LONGEST_DRAWN;
        let is_open = is_in_prose && !last.trim_end().ends_with(['.', ':', ';']);
        let first_word = line.split(' ').next().unwrap_or_default();
        let is_drawn =
            !line.trim().contains(' ') && in_ascii(&tail).ends_with(&in_ascii(line.trim()));
        match () {
            _ if is_open && is_drawn && !line.trim().is_empty() => continue,
            _ if is_open
                && line.starts_with([' ', '(', ')', ',', '.', ';', ':', '-', '\''])
                && !line.starts_with("- ")
                && !line.starts_with(" - ") => {}
            _ if is_open && first_word.len() > 2 && first_word.chars().all(char::is_lowercase) => {
                text.push(' ')
            }
            _ => text.push('\n'),
        }
        text += line;
    }
    text
}

/// Where a formula could start.
fn starts(text: &str) -> impl Iterator<Item = usize> {
    text.match_indices([' ', '\n', '(', '"']).map(|it| it.0 + 1)
}

/// The length of a formula as it is drawn, if its text or its LaTeX comes right after it.
fn repeat_at(text: &str) -> Option<usize> {
    let drawn = text
        .char_indices()
        .take_while(|it| !it.1.is_whitespace())
        .take(LONGEST_DRAWN);
    let ends = drawn
        .filter(|it| it.1.is_alphanumeric())
        .map(|(at, letter)| at + letter.len_utf8());
    let is_repeated = |&end: &usize| {
        let own: Vec<char> = letters(&text[..end]).map(|it| it.0).collect();
        let next: Vec<(char, bool)> = letters(&text[end..]).take(own.len()).collect();
        let is_word = own.len() > 2 && text[..end].chars().all(|it| it.is_ascii_alphabetic());
        let is_next = text[end..]
            .chars()
            .take_while(|it| !it.is_alphanumeric())
            .all(|it| !" ,.=<≤".contains(it));
        next.iter().map(|it| it.0).eq(own)
            && next.last().is_some_and(|last| last.1)
            && !is_word
            && is_next
    };
    let mut end = ends.collect::<Vec<_>>().into_iter().rfind(is_repeated)?;
    let count = |end: usize, sign: char| text[..end].matches(sign).count();
    while text[end..].starts_with(')') && count(end, '(') > count(end, ')')
        || text[end..].starts_with('|') && count(end, '|') % 2 == 1
    {
        end += 1;
    }
    (count(end, '(') == count(end, ')')).then_some(end)
}

/// Its letters and digits, less LaTeX's commands, each with whether it ends its word.
fn letters(text: &str) -> impl Iterator<Item = (char, bool)> {
    let mut is_in_command = false;
    text.char_indices()
        .take(8 * LONGEST_DRAWN)
        .filter_map(move |(at, letter)| {
            let rest = &text[at + letter.len_utf8()..];
            let starts_command =
                letter == '\\' && !rest.starts_with("min") && !rest.starts_with("max");
            is_in_command = starts_command || is_in_command && letter.is_ascii_alphabetic();
            let plain = deunicode_char(letter)?
                .chars()
                .next()
                .filter(|_| letter.is_alphanumeric() && !is_in_command)?;
            Some((plain, !rest.starts_with(char::is_alphanumeric)))
        })
}

pub fn in_ascii(text: &str) -> String {
    let mut ascii = String::new();
    for (letter, before) in text.chars().zip([' '].into_iter().chain(text.chars())) {
        let is_lowered = |it: char| ('\u{2080}'..='\u{209c}').contains(&it) || "ᵢⱼ".contains(it);
        match SIGNS.iter().find(|(signs, _)| signs.contains(letter)) {
            Some((_, sign)) => ascii += sign,
            None if letter.is_ascii() || letter == '—' => ascii.push(letter),
            None if letter.is_whitespace() => ascii.push(' '),
            None if letter == '–' => ascii.push(if before == ' ' { '—' } else { '-' }),
            None => {
                ascii.extend(
                    (SUPERSCRIPTS.contains(letter) && !SUPERSCRIPTS.contains(before))
                        .then_some('^'),
                );
                ascii.extend((is_lowered(letter) && !is_lowered(before)).then_some('_'));
                ascii += deunicode_char(letter).unwrap_or("?");
            }
        }
    }
    ascii
}
