//! Picks the sections on the input and the constraints out of a whole problem statement, by their
//! headings.

/// These are the headings of the sections that are kept.
const INPUT_HEADINGS: &[&str] = &[
    "input",
    "input format",
    "input specification",
    "constraints",
    "limits",
];
/// The headings of the other sections start with one of these: "Output format", "Sample Input 1".
const OTHER_HEADINGS: &[&str] = &[
    "output",
    "example",
    "sample",
    "note",
    "problem statement",
    "explanation",
    "scoring",
    "interaction",
];
/// A line with more bytes than this after one of [`OTHER_HEADINGS`] is a sentence, not a heading.
const MAX_HEADING_SUFFIX_BYTES: usize = 14;

#[derive(Clone, Copy, PartialEq)]
enum Heading {
    InputOrConstraints,
    Other,
}

/// Returns the lines under the headings for the input and the constraints, with those headings.
/// Lines before the first heading are kept too, since the user may have pasted the section without
/// its heading. But a text with both kinds of heading is a whole statement, which starts with the
/// story.
pub fn input_section(text: &str) -> String {
    let has_heading = |kind: Heading| text.lines().any(|line| heading_kind(line) == Some(kind));
    let is_whole_statement =
        has_heading(Heading::Other) && has_heading(Heading::InputOrConstraints);
    let mut is_keeping = !is_whole_statement;
    let mut has_reached_samples = false;
    let mut kept: Vec<&str> = Vec::new();
    for line in text.lines() {
        let lowercase = line.to_lowercase();
        match heading_kind(line) {
            Some(Heading::Other) => {
                is_keeping = false;
                if lowercase.contains("example") || lowercase.contains("sample") {
                    has_reached_samples = true;
                }
            }
            // Each sample has a heading called "Input" too.
            Some(Heading::InputOrConstraints) => {
                is_keeping = !has_reached_samples || lowercase.contains("constraints");
            }
            None => {}
        }
        if is_keeping {
            kept.push(line);
        }
    }
    kept.join("\n")
}

/// Returns `None` if the line is no heading.
fn heading_kind(line: &str) -> Option<Heading> {
    let words = line
        .trim_matches(|character: char| !character.is_alphanumeric())
        .to_lowercase();
    if INPUT_HEADINGS.contains(&words.as_str()) {
        return Some(Heading::InputOrConstraints);
    }
    let looks_like_heading = OTHER_HEADINGS
        .iter()
        .filter_map(|start| words.strip_prefix(start))
        .any(|suffix| suffix.len() <= MAX_HEADING_SUFFIX_BYTES);
    // "Note that n > 1" is short, but it is a sentence.
    if looks_like_heading && !words.contains(" that") {
        return Some(Heading::Other);
    }
    None
}
