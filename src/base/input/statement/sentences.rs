//! Cuts a line of a problem statement into clauses.
//!
//! A clause is usually a whole sentence. A sentence that guarantees several things is cut into one
//! clause for each, so that each by itself can become a rule on the input, or be reported to the
//! user as unchecked.

/// A clause of this many bytes or more is no real sentence, and is dropped.
const CLAUSE_BYTES_LIMIT: usize = 2000;
/// These phrases join two guarantees: "It is guaranteed that n is even, and that all a_i differ."
const GUARANTEE_JOINTS: &[&str] = &[
    ", and that",
    " and that ",
    ", and there ",
    " and there ",
    ", and no ",
    ", and all ",
    ", and each ",
    " and for each ",
    " and for all ",
    " and at least ",
    "; ",
];

/// The text of one clause.
pub struct ClauseText<'a> {
    pub text: &'a str,
    /// Whether this is a later part of a guarantee, and so lacks the words "it is guaranteed".
    pub continues_guarantee: bool,
}

pub fn split_into_clauses(line: &str) -> Vec<ClauseText<'_>> {
    let mut clauses: Vec<ClauseText> = Vec::new();
    for sentence in split_into_sentences(line) {
        let parts = if sentence.to_lowercase().contains("guarant") {
            split_guarantees(sentence)
        } else {
            vec![sentence]
        };
        // What follows a semicolon need not belong to the guarantee.
        let has_semicolon = sentence.contains("; ");
        for (index, part) in parts.into_iter().enumerate() {
            let text = part.trim();
            if !text.is_empty() && text.len() < CLAUSE_BYTES_LIMIT {
                clauses.push(ClauseText {
                    text,
                    continues_guarantee: index > 0 && !has_semicolon,
                });
            }
        }
    }
    clauses
}

/// Splits at each full stop, but not at the dots of `...`, `. . .`, "i.e." and "e.g.".
fn split_into_sentences(line: &str) -> Vec<&str> {
    let mut sentences: Vec<&str> = Vec::new();
    let mut start = 0;
    for (dot, _) in line.match_indices(". ") {
        let before = &line[..dot];
        if before.ends_with(['.', ' ']) || before.ends_with("i.e") || before.ends_with("e.g") {
            continue;
        }
        sentences.push(line[start..dot].trim_matches([' ', '.']));
        start = dot;
    }
    sentences.push(line[start..].trim_matches([' ', '.']));
    sentences
}

fn split_guarantees(sentence: &str) -> Vec<&str> {
    let mut parts = vec![sentence];
    for joint in GUARANTEE_JOINTS {
        parts = parts.iter().flat_map(|part| part.split(joint)).collect();
    }
    parts
}
