//! Works out from a compiler's errors which edits of a *combined source* it has refused.
//!
//! Such a source holds many edits, each on lines of its own. A *site* is a part of it, such as a
//! condition, that has the unedited version and then the edited ones.

use crate::lang::edits::{Diagnostic, Edit, MutantLines, Site, SiteForm};

/// Each list has positions among the source's edits.
pub enum Blame {
    /// These edits do not compile, and would not in a source of their own either.
    Edits(Vec<usize>),
    /// The sites of these edits cannot hold several versions, so they need builds of their own.
    Sites(Vec<usize>),
    /// The errors are elsewhere.
    Unknown,
}

/// `mutants` has the lines of each of the `edits`.
pub fn blame(
    errors: &[Diagnostic],
    mutants: &[MutantLines],
    edits: &[&Edit],
    sites: &[Site],
) -> Blame {
    let edit_on = |line: &usize| mutants.iter().position(|mutant| mutant.own.contains(line));
    let mut refused: Vec<usize> = errors
        .iter()
        .filter_map(|error| error.lines.iter().find_map(edit_on))
        .collect();
    for (position, edit) in edits.iter().enumerate() {
        let is_missing = |error: &Diagnostic| error.missing_function.as_ref() == Some(&edit.new);
        if errors.iter().any(is_missing) {
            refused.push(position);
        }
    }
    if !refused.is_empty() {
        return Blame::Edits(refused);
    }
    // An error within a statement may have its cause anywhere, but an expression is small.
    let mut in_broken_sites: Vec<usize> = Vec::new();
    for (position, (mutant, edit)) in mutants.iter().zip(edits).enumerate() {
        let is_expression = edit
            .site
            .is_some_and(|site| sites[site].form != SiteForm::Statement);
        let mut blamed_lines = errors.iter().filter_map(|error| error.lines.first());
        if is_expression && blamed_lines.any(|line| mutant.of_site.contains(line)) {
            in_broken_sites.push(position);
        }
    }
    if in_broken_sites.is_empty() {
        Blame::Unknown
    } else {
        Blame::Sites(in_broken_sites)
    }
}
