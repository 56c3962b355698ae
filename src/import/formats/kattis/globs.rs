//! Matches the globs in an ICPC/Kattis package's `submissions.yaml`. They have alternatives in
//! braces, as in `accepted/*.{c,cpp}`, which the `glob` crate and the judge's own settings lack.

use glob::{MatchOptions, Pattern};

/// Each pair of braces multiplies the number of globs, so expanding stops at this many.
const MAX_EXPANDED_GLOBS: usize = 4096;

/// Spells out the alternatives: `a.{c,cpp}` gives `a.c` and `a.cpp`.
pub fn expand_braces(glob: &str) -> Vec<String> {
    let mut pending: Vec<String> = vec![glob.to_owned()];
    let mut expanded: Vec<String> = Vec::new();
    while let Some(glob) = pending.pop()
        && expanded.len() + pending.len() < MAX_EXPANDED_GLOBS
    {
        if let Some((up_to_close, after)) = glob.split_once('}')
            && let Some((before, choices)) = up_to_close.rsplit_once('{')
        {
            // `pending` is a stack, so the first choice is pushed last.
            for choice in choices.rsplit(',') {
                pending.push(format!("{before}{}{after}", choice.trim()));
            }
        } else {
            expanded.push(glob);
        }
    }
    expanded
}

/// Whether `glob` matches the whole of `name`. A `*` does not match a `/`.
pub fn matches(glob: &str, name: &str) -> bool {
    let options = MatchOptions {
        require_literal_separator: true,
        ..MatchOptions::new()
    };
    expand_braces(glob).iter().any(|plain| {
        plain == name
            || Pattern::new(plain).is_ok_and(|pattern| pattern.matches_with(name, options))
    })
}
