//! Prints the report of a run, for `run`, `watch` and `combine`.

use crate::cli::flags::{Format, ReportFiles};
use crate::cli::output::console;
use crate::error::{Error, Message, Result};
use crate::hint::Hint;
use crate::report::invocation::Invocation;
use crate::report::{failure, json, terminal};
use crate::results::{Run, SolutionResult, Status};
use crate::text::escape;
use crate::workflow::judging::run::RunDisplay;

/// Prints each part of a text report as soon as it is known. JSON has to wait for [`finish`].
pub struct RunPrinter {
    pub format: Format,
    /// How the judge was called, from which the report makes a command to rerun a case.
    pub invocation: Invocation,
    /// Whether to look for the line that caused each failure, which can take seconds.
    pub wants_explanations: bool,
    /// This is false under `watch`, where an interrupted run is followed by a newer one.
    pub wants_unfinished_runs: bool,
}

impl RunDisplay for RunPrinter {
    fn show_notes(&self, notes: &[Message]) {
        console::notes(notes);
    }

    fn show_results(&self, run: &Run) -> Result<()> {
        if self.format == Format::Json {
            return Ok(());
        }
        console::print(&terminal::results(run, &self.invocation))
    }

    fn show_failing_test(&self, run: &Run, result: &SolutionResult) -> Result<()> {
        // A failure that got no block of its own gets none for its test either.
        let has_block = terminal::failures_with_a_block(run)
            .iter()
            .any(|shown| shown.is_of_same_solution(result));
        if self.format == Format::Json || !has_block {
            return Ok(());
        }
        let title = title_if_needed(run, result);
        console::print(&failure::failing_test_block(
            result,
            title,
            &self.invocation,
        ))
    }

    fn show_explanation(
        &self,
        run: &Run,
        result: &SolutionResult,
        explanation: &Hint,
    ) -> Result<()> {
        if self.format == Format::Json {
            return Ok(());
        }
        console::print(&failure::explanation(
            title_if_needed(run, result),
            &explanation.to_string(),
            &self.invocation.locator,
        ))
    }

    fn wants_explanations(&self) -> bool {
        self.wants_explanations && !console::is_stdout_closed()
    }

    fn wants_unfinished_runs(&self) -> bool {
        self.wants_unfinished_runs
    }
}

/// Names the failure that a later finding is about, unless it is the only one that was shown.
fn title_if_needed(run: &Run, result: &SolutionResult) -> Option<String> {
    if let [only] = terminal::failures_with_a_block(run)[..]
        && only.is_of_same_solution(result)
    {
        return None;
    }
    let case = &result.cases[result.leading_case?];
    Some(escape(format!("{} on case {}", result.solution, case.name)))
}

/// Writes the report files, and prints the errors and the end of the report.
pub fn finish(run: &mut Run, format: Format, report_files: &ReportFiles) -> Result<Status> {
    if let Err(error) = report_files.write(run) {
        run.add_error(&error);
    }
    console::errors(&run.errors);
    match format {
        Format::Text if run.results.is_empty() => {}
        Format::Text => console::print(&terminal::summary(run))?,
        Format::Json => console::print_bytes(json::run(run).as_bytes())?,
    }
    Ok(run.status())
}

/// Reports the error that ended a command. A script that asked for JSON still gets a document.
/// Returns a run that holds only that error.
pub fn report_error(error: &Error, format: Format) -> Run {
    let mut run = Run::default();
    run.add_error(error);
    if *error != Error::Cancelled {
        console::errors(&run.errors);
    }
    if format == Format::Json {
        let _ = console::print_bytes(json::run(&run).as_bytes());
    }
    run
}
