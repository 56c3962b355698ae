//! Lines up the cases of one problem's solutions, for the tables and plots that compare them.
//!
//! The solutions need not have the same cases: after `--fail-fast`, some have only the first few.

use std::collections::HashMap;

use crate::results::{CaseResult, SolutionResult};

/// One case, with every solution's result on it.
pub struct CaseRow<'a> {
    pub name: &'a str,
    /// Each solution's result, or `None` if that solution was not judged on the case.
    pub results: Vec<Option<&'a CaseResult>>,
}

/// Returns the cases of the solution that has the most. They stand for all of the problem's cases.
pub fn longest_case_list(solutions: &[SolutionResult]) -> &[CaseResult] {
    solutions
        .iter()
        .map(|result| result.cases.as_slice())
        .max_by_key(|cases| cases.len())
        .unwrap_or_default()
}

/// Maps the name of each case to its index in `cases`.
pub fn indexes_by_name(cases: &[CaseResult]) -> HashMap<&str, usize> {
    cases
        .iter()
        .enumerate()
        .map(|(index, case)| (case.name.as_str(), index))
        .collect()
}

/// Returns a row for each case that has a score.
pub fn scored_case_rows(solutions: &[SolutionResult]) -> Vec<CaseRow<'_>> {
    let mut rows: Vec<CaseRow> = longest_case_list(solutions)
        .iter()
        .filter(|case| case.score.is_some())
        .map(|case| CaseRow {
            name: &case.name,
            results: Vec::new(),
        })
        .collect();
    for solution in solutions {
        let indexes = indexes_by_name(&solution.cases);
        for row in &mut rows {
            row.results
                .push(indexes.get(row.name).map(|&index| &solution.cases[index]));
        }
    }
    rows
}
