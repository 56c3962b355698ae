//! Checks that an input is written exactly as a strict validator, such as testlib's, demands.
//!
//! Tokens have single spaces between them, each line ends in one LF, and numbers are spelled as a
//! program prints them. A *spec* describes the input's format. It tells which tokens are numbers,
//! which lines have to be blank, and where there is *free text*, which is the rest of a line and
//! may have any spacing that its rules allow. With no spec, every line is taken to be tokens.

use std::collections::BTreeMap;

use super::bounds::Bounds;
use super::read::{ParsedElement, ParsedInput, Violation, read_counting_blank_lines};
use super::spec::{Constraint, Spec, Variable};
use super::text::Text;
use crate::text::clip;

const BYTE_ORDER_MARK: char = '\u{feff}';
/// A token in a message is cut off after this many characters.
const MAX_SHOWN_CHARACTERS: usize = 30;

/// Lists the first fault of each kind, in the order of the lines. `bytes` is the file as it is
/// stored. Whether the input keeps to the spec's layout and rules is not checked here.
pub fn strict_violations(spec: Option<&Spec>, bytes: &[u8]) -> Vec<Violation> {
    if bytes.starts_with(b"\xff\xfe") || bytes.starts_with(b"\xfe\xff") {
        return vec![on_line(0, "the file is in UTF-16; save it as UTF-8")];
    }
    let stored = String::from_utf8_lossy(bytes);
    let mut violations = faults_of_file(&stored);
    // What has been reported is mended, so that it is not reported again as something else.
    let content = stored
        .trim_start_matches(BYTE_ORDER_MARK)
        .replace("\r\n", "\n")
        .replace('\r', "\n");
    match spec {
        Some(spec) => violations.extend(faults_by_spec(spec, &content)),
        None => {
            violations.extend(spacing_faults(&content, &BTreeMap::new()));
            if let Some(line) = content
                .lines()
                .position(|line| line.trim_ascii().is_empty())
            {
                let message =
                    "this line is blank; remove it, or write a spec if it is an empty list";
                violations.push(on_line(line, message));
            }
        }
    }
    violations.sort_by_key(|violation| violation.line);
    violations
}

fn on_line(line: usize, message: &str) -> Violation {
    Violation {
        line,
        token: None,
        message: message.to_owned(),
    }
}

/// Finds the faults in the file's encoding and line ends.
fn faults_of_file(stored: &str) -> Vec<Violation> {
    let line_at = |offset: usize| stored[..offset].matches('\n').count();
    let mut violations: Vec<Violation> = Vec::new();
    if stored.starts_with(BYTE_ORDER_MARK) {
        let message = "the file starts with a byte-order mark; save it as UTF-8 without a BOM";
        violations.push(on_line(0, message));
    }
    if let Some(offset) = stored.find('\r') {
        let message = "this line has a carriage return (CR); save the file with LF line ends";
        violations.push(on_line(line_at(offset), message));
    }
    if !stored.is_empty() && !stored.ends_with(['\n', '\r']) {
        let message = "the last line does not end with a newline; add one";
        violations.push(on_line(line_at(stored.len()), message));
    }
    violations
}

fn faults_by_spec(spec: &Spec, content: &str) -> Vec<Violation> {
    let bounds = Bounds::without_narrowing(spec);
    let text = Text::parse(content.as_bytes());
    let Ok(parsed) = read_counting_blank_lines(&bounds, &text) else {
        // The layout is wrong, so nothing tells where free text is.
        if bounds.facts.iter().any(|facts| facts.is_text) {
            return Vec::new();
        }
        return spacing_faults(content, &BTreeMap::new());
    };
    let mut text_starts: BTreeMap<usize, usize> = BTreeMap::new();
    for element in &parsed.elements {
        if let ParsedElement::Token { variable, place } = element
            && bounds.facts[*variable].is_text
        {
            text_starts.insert(place.line, place.token);
        }
    }
    let mut violations = spacing_faults(content, &text_starts);
    violations.extend(first_misspelt_number(&bounds, &text, &parsed));
    violations.extend(parsed.blank_line_fault);
    violations
}

/// Finds the first line with each fault of spacing. `text_starts` has, for each line with free
/// text, the index of the token at which that starts.
fn spacing_faults(content: &str, text_starts: &BTreeMap<usize, usize>) -> Vec<Violation> {
    let mut violations: Vec<Violation> = Vec::new();
    for (index, whole_line) in content.lines().enumerate() {
        let text_start = text_starts.get(&index);
        let line = match text_start {
            Some(&token_count) => before_free_text(whole_line, token_count),
            None => whole_line,
        };
        let mut report = |message: &str| {
            if !violations.iter().any(|known| known.message == message) {
                violations.push(on_line(index, message));
            }
        };
        if line.starts_with(' ') {
            report("this line starts with a space; remove it");
        }
        if line.ends_with(' ') && text_start.is_none() && !line.trim_ascii().is_empty() {
            report("this line ends with a space; remove it");
        }
        if line.trim_ascii().contains("  ") {
            report("this line has several spaces in a row; leave one between tokens");
        }
        if line.contains('\t') {
            report("this line has a tab; put only single spaces between tokens");
        }
        if let Some(character) = line.chars().find(|&character| is_invisible(character)) {
            let code = u32::from(character);
            report(&format!(
                "this line has the invisible character U+{code:04X}; remove it, or type a space"
            ));
        }
    }
    violations
}

/// Returns the first tokens of a line, with the one character that sets the free text apart.
fn before_free_text(line: &str, token_count: usize) -> &str {
    let mut rest = line;
    for _ in 0..token_count {
        let from_token = rest.trim_ascii_start();
        rest = match from_token.split_once(|character: char| character.is_ascii_whitespace()) {
            Some((_, after)) => after,
            None => "",
        };
    }
    &line[..line.len() - rest.len()]
}

/// Whether a character other than a space or a tab shows as nothing, or as a space.
fn is_invisible(character: char) -> bool {
    let has_no_width = matches!(
        character,
        '\u{200b}'..='\u{200f}' | '\u{2060}' | BYTE_ORDER_MARK
    );
    let is_blank = has_no_width || character.is_whitespace() || character.is_control();
    is_blank && character != ' ' && character != '\t'
}

fn first_misspelt_number(bounds: &Bounds, text: &Text, parsed: &ParsedInput) -> Option<Violation> {
    for element in &parsed.elements {
        let &ParsedElement::Token { variable, place } = element else {
            continue;
        };
        if bounds.facts[variable].is_word {
            continue;
        }
        let token = text.token_at(place)?;
        let plain = plain_spelling(token);
        let advice = if plain != token {
            let plain = clip(&plain, MAX_SHOWN_CHARACTERS);
            format!("is not spelled plainly; write {plain}")
        } else if let Some((_, fraction)) = token.split_once('.')
            && let Some(most) = stated_decimals(bounds.spec, variable)
            && fraction.len() > most
        {
            format!("has too many decimals; write at most {most}")
        } else {
            continue;
        };
        let name = &bounds.spec.names[variable];
        return Some(Violation {
            line: place.line,
            token: Some(place.token),
            message: format!("{name} = {} {advice}", clip(token, MAX_SHOWN_CHARACTERS)),
        });
    }
    None
}

fn stated_decimals(spec: &Spec, variable: Variable) -> Option<usize> {
    spec.rules.iter().find_map(|rule| match rule.constraint {
        Constraint::Real(real, decimals) if real == variable && !rule.is_guess => {
            Some(decimals as usize)
        }
        _ => None,
    })
}

/// Drops a number's leading zeros, a point with no decimals, and the sign of a zero. A plus sign
/// needs no care, since the reader does not take `+5` for a number at all.
fn plain_spelling(token: &str) -> String {
    let digits = token.trim_start_matches('-');
    let is_zero = digits.bytes().all(|byte| matches!(byte, b'0' | b'.'));
    let significant = digits.trim_start_matches('0').trim_end_matches('.');
    let mut plain = String::new();
    if token.starts_with('-') && !is_zero {
        plain.push('-');
    }
    if significant.is_empty() || significant.starts_with('.') {
        plain.push('0');
    }
    plain + significant
}

#[cfg(test)]
mod tests {
    use super::*;

    const ARRAY: Option<&str> = Some("n\na[n]\nk\n0 <= n <= 9\n-9 <= a, k <= 9");

    fn faults(spec: Option<&str>, input: &str) -> Vec<String> {
        let spec = spec.map(|spec| Spec::parse(spec, "").unwrap());
        let violations = strict_violations(spec.as_ref(), input.as_bytes());
        violations.iter().map(Violation::to_string).collect()
    }

    #[track_caller]
    fn assert_only_fault(spec: Option<&str>, input: &str, start: &str) {
        let faults = faults(spec, input);
        let is_found = faults.len() == 1 && faults[0].starts_with(start);
        assert!(is_found, "{input:?} gave {faults:?}");
    }

    #[test]
    fn each_fault_of_white_space_is_named_once_with_or_without_a_spec() {
        for spec in [ARRAY, None] {
            assert_eq!(faults(spec, "2\n-1 0\n3\n"), [""; 0]);
            let check = |input: &str, start: &str| assert_only_fault(spec, input, start);
            check("\u{feff}2\n1 2\n3\n", "line 1: the file starts with a byte");
            check("2\n1 2\r\n3\r\n", "line 2: this line has a carriage return");
            check("2\n1 2\n3", "line 3: the last line does not end");
            check("2\n1 2\n3\n\n", "line 4: this line is blank");
            check("\n2\n1 2\n3\n", "line 1: this line is blank");
            check("2\n\n\n1 2\n3\n", "line 2: this line is blank");
            check("2\n 1 2\n 3\n", "line 2: this line starts with a space");
            check("2\n1 2 \n3 \n", "line 2: this line ends with a space");
            check("2\n1  2\n3\n", "line 2: this line has several spaces");
            check("2\n1\t2\n3\n", "line 2: this line has a tab");
            check("2\n1\u{a0}2\n3\n", "line 2: this line has the invisible");
        }
    }

    #[test]
    fn an_empty_array_has_exactly_one_blank_line() {
        assert_eq!(faults(ARRAY, "0\n\n3\n"), [""; 0]);
        assert_only_fault(ARRAY, "0\n3\n", "line 2: `a[n]` is empty here");
        assert_only_fault(ARRAY, "0\n\n\n3\n", "line 3: this line is blank");
        assert_only_fault(ARRAY, "0\n \n3\n", "line 2: this line starts with a space");
    }

    #[test]
    fn only_numbers_have_to_be_spelled_plainly() {
        let spec = Some("n x s\nx has 2 decimals\ns matches [0-9]+");
        assert_eq!(faults(spec, "-10 -0.50 007\n"), [""; 0]);
        let check = |input: &str, start: &str| assert_only_fault(spec, input, start);
        check(
            "007 1 1\n",
            "line 1, token 1: n = 007 is not spelled plainly; write 7",
        );
        check(
            "-0 1 1\n",
            "line 1, token 1: n = -0 is not spelled plainly; write 0",
        );
        check(
            "1 -0.0 1\n",
            "line 1, token 2: x = -0.0 is not spelled plainly; write 0.0",
        );
        check(
            "1 10. 1\n",
            "line 1, token 2: x = 10. is not spelled plainly; write 10",
        );
        check(
            "1 0.500 1\n",
            "line 1, token 2: x = 0.500 has too many decimals",
        );
    }

    #[test]
    fn free_text_keeps_its_spacing() {
        let spec = Some("n k s...\nw...");
        assert_eq!(faults(spec, "1 2  a  b \n c\t\n"), [""; 0]);
        assert_eq!(faults(spec, "1 2 a\n\n"), [""; 0]);
        assert_only_fault(spec, "1  2 a\nb\n", "line 1: this line has several spaces");
        assert_only_fault(spec, "1 2\ta\nb\n", "line 1: this line has a tab");
    }
}
