//! Reads a problem's input by its spec, and finds the rules that it breaks.
//!
//! A *spec* has a layout, such as `n` and then `repeat n: x y`, and rules, such as `1 <= x <= n`. A
//! *turn* is one pass through a `repeat`. A *column* is all the values of a variable in one array
//! or one `repeat`. A *form* is one of the shapes that a line may have, such as `1 i x` or `2 l r`.
//!
//! Reading stops where an input departs from the layout. A broken rule is only recorded, and
//! reading goes on, so that one reading can test many rules. `layout.rs` walks the layout, and
//! `rules.rs` checks the values. `parser.rs` has the state that they share.

mod layout;
mod parser;
mod rules;

use super::bounds::Bounds;
use super::known::Known;
use super::spec::Spec;
use super::text::Text;
pub use layout::form_of_line;
use parser::{BlankLines, InputParser};
pub use parser::{ParsedElement, ParsedInput, Violation};

/// Finds the first place where an input breaks the layout or a rule. Rules that were only guessed
/// from samples are ignored.
pub fn first_violation(spec: &Spec, text: &Text) -> Option<Violation> {
    let violations = match read(&Bounds::without_narrowing(spec), text) {
        Ok(parsed) => parsed.violations,
        Err(wrong_layout) => return Some(wrong_layout),
    };
    let of_stated_rules = violations
        .into_iter()
        .zip(&spec.rules)
        .filter(|(_, rule)| !rule.is_guess);
    of_stated_rules
        .filter_map(|(violation, _)| violation)
        .min_by_key(|violation| (violation.line, violation.token))
}

/// Whether an input has the layout and keeps to all the rules, guessed ones included.
pub fn keeps_every_rule(bounds: &Bounds, text: &Text) -> bool {
    read(bounds, text).is_ok_and(|parsed| parsed.violations.iter().all(Option::is_none))
}

/// Reads an input, passing over blank lines. Fails if the input does not have the layout.
///
/// Where free text is expected, a blank line may be an empty text or may only set lines apart. The
/// reading that breaks fewer rules is taken.
pub fn read<'a>(bounds: &'a Bounds<'a>, text: &'a Text) -> Result<ParsedInput<'a>, Violation> {
    let has_text = bounds.facts.iter().any(|facts| facts.is_text);
    if !has_text || !text.lines.iter().any(Vec::is_empty) {
        return read_with(bounds, text, BlankLines::Skipped);
    }
    let faults_of = |reading: &Result<ParsedInput, Violation>| match reading {
        Ok(parsed) => parsed.violations.iter().flatten().count(),
        Err(_) => usize::MAX,
    };
    let with_empty_texts = read_with(bounds, text, BlankLines::EmptyText);
    if faults_of(&with_empty_texts) > 0 {
        let without = read_with(bounds, text, BlankLines::Skipped);
        if faults_of(&without) < faults_of(&with_empty_texts) {
            return without;
        }
    }
    with_empty_texts
}

/// Reads an input so that an empty array or an empty text takes exactly one blank line. That makes
/// [`ParsedInput::blank_line_fault`] exact.
pub fn read_counting_blank_lines<'a>(
    bounds: &'a Bounds<'a>,
    text: &'a Text,
) -> Result<ParsedInput<'a>, Violation> {
    let has_text = bounds.facts.iter().any(|facts| facts.is_text);
    if has_text && text.lines.iter().any(Vec::is_empty) {
        // A stray blank line must not be taken for an empty text, if that breaks the spec.
        return read(bounds, text);
    }
    read_with(bounds, text, BlankLines::EmptyText)
}

fn read_with<'a>(
    bounds: &'a Bounds<'a>,
    text: &'a Text,
    blank_lines: BlankLines,
) -> Result<ParsedInput<'a>, Violation> {
    let spec = bounds.spec;
    let mut parser = InputParser {
        spec,
        text,
        blank_lines,
        line: 0,
        known: Known::new(bounds),
        column_places: vec![Vec::new(); spec.names.len()],
        table_places: vec![Vec::new(); spec.names.len()],
        parsed: ParsedInput {
            elements: Vec::new(),
            violations: vec![None; spec.rules.len()],
            blank_line_fault: None,
        },
    };
    parser.read_items(&spec.layout)?;
    if parser.peek_line().is_some() {
        return Err(
            parser.line_violation("the input should have ended before this line".to_owned())
        );
    }
    Ok(parser.parsed)
}
