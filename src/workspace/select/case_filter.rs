//! Applies `--case`, which chooses cases by name, by glob, by folder or by the input's path.

use std::collections::HashSet;
use std::path::Path;

use super::patterns::matching;
use crate::error::{Result, bail};
use crate::problem::{Case, Problem};
use crate::scoring::Coverage;
use crate::text::suggest;
use crate::workspace::names::case_files::is_input;

/// Keeps the cases that some pattern chooses, and drops the problems that then have none.
/// With no patterns, all cases are kept. A pattern that matches in no problem is an error.
pub fn keep_matching_cases(problems: &mut Vec<Problem>, patterns: &[String]) -> Result<()> {
    if patterns.is_empty() {
        return Ok(());
    }
    for pattern in patterns {
        check_matches_some_case(problems, pattern)?;
    }
    for problem in problems.iter_mut() {
        let chosen_names: HashSet<String> = patterns
            .iter()
            .flat_map(|pattern| cases_chosen_by(pattern, problem))
            .map(|case| case.name.clone())
            .collect();
        if chosen_names.len() < problem.cases.len() {
            problem.coverage = Coverage::Chosen;
        }
        problem
            .cases
            .retain(|case| chosen_names.contains(&case.name));
    }
    problems.retain(|problem| !problem.cases.is_empty());
    Ok(())
}

fn check_matches_some_case(problems: &[Problem], pattern: &str) -> Result<()> {
    if problems
        .iter()
        .any(|problem| !cases_chosen_by(pattern, problem).is_empty())
    {
        return Ok(());
    }
    let case_names = problems
        .iter()
        .flat_map(|problem| &problem.cases)
        .map(|case| case.name.as_str());
    let help = suggest(pattern, case_names);
    bail!("no case matches `{pattern}`", help = "{help}")
}

/// Returns the cases that `pattern` matches as a name or a glob. If there are none, it is tried as
/// a folder of cases, as the end of an input's path, and as a short name.
fn cases_chosen_by<'a>(pattern: &str, problem: &'a Problem) -> Vec<&'a Case> {
    let by_name = matching(pattern, &problem.cases, |case| &case.name);
    if !by_name.is_empty() {
        return by_name;
    }
    let is_input_path = is_input(Path::new(pattern));
    let is_chosen = |case: &&Case| {
        let is_in_folder = Path::new(&case.name).starts_with(pattern);
        let is_at_path = is_input_path && Path::new(&case.label).ends_with(pattern);
        is_in_folder || is_at_path || is_short_name_of(pattern, case, problem)
    };
    problem.cases.iter().filter(is_chosen).collect()
}

/// Whether `pattern` is the case's name without its prefix. Where cases lie beside the source of
/// the problem `a`, `1` is short for `a1`, `a_1` or `test/1`.
fn is_short_name_of(pattern: &str, case: &Case, problem: &Problem) -> bool {
    if !problem.placement.is_loose {
        return false;
    }
    let Some(prefix) = case.name.strip_suffix(pattern) else {
        return false;
    };
    let without_separators = prefix.trim_end_matches(['_', '-', '.']);
    prefix.ends_with('/') || without_separators.eq_ignore_ascii_case(&problem.name)
}
