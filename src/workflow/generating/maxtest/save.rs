//! `judge maxtest --save`: keeps large inputs as cases of the problem.

use super::report::{MaxtestReport, Measurement};
use crate::error::Result;
use crate::files::Existing;
use crate::problem::Problem;
use crate::workspace::Workspace;

/// Saves the inputs that show a fault, or else the slowest, as cases with no answer. Returns the
/// paths of those that were written. A case that exists is left as it is.
pub fn save(
    workspace: &Workspace,
    problem: &Problem,
    report: &MaxtestReport,
) -> Result<Vec<String>> {
    let measurements = &report.measurements;
    let mut chosen: Vec<&Measurement> = measurements
        .iter()
        .filter(|measurement| measurement.shows_a_fault())
        .collect();
    if chosen.is_empty()
        && let Some(slowest) = measurements
            .iter()
            .max_by_key(|measurement| measurement.result.cpu)
    {
        chosen.push(slowest);
    }
    let mut paths: Vec<String> = Vec::new();
    for Measurement { shape, input, .. } in chosen {
        let name = format!("{}max_{shape}", problem.placement.case_prefix);
        if let Some(case) = workspace.write_case(problem, &name, input, None, Existing::Keep)? {
            paths.push(case.label);
        }
    }
    Ok(paths)
}
