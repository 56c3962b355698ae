//! Prints the results of `run`, `watch` and `stress` as they come.

use super::console;
use super::flag_tables::ReportFiles;
use super::options::Format;
use crate::error::{Error, Message, Result};
use crate::hint::Hint;
use crate::report::failure::{self, Invocation};
use crate::report::{json, terminal};
use crate::results::{Run, Status};
use crate::text::escape;
use crate::workflow::judging::run::Observer;

pub struct Printer {
    pub format: Format,
    pub invocation: Invocation,
    pub explains: bool,
    /// False under `watch`, where a newer run follows.
    pub reports_unfinished_runs: bool,
}

impl Printer {
    /// Prints what only the text format has.
    pub fn text(&self, text: &str) -> Result<()> {
        if self.format == Format::Text {
            console::print(text)
        } else {
            Ok(())
        }
    }
}

impl Observer for Printer {
    fn noted(&self, notes: &[Message]) {
        console::notes(notes);
    }

    fn judged(&self, run: &Run) -> Result<()> {
        self.text(&terminal::results(run, &self.invocation))
    }

    fn wants_explanations(&self) -> bool {
        self.explains && !console::reader_has_gone()
    }

    fn wants_unfinished_runs(&self) -> bool {
        self.reports_unfinished_runs
    }

    fn explained(&self, run: &Run, at: usize, explanation: &Hint) -> Result<()> {
        let result = &run.results[at];
        let case = result
            .leading_case
            .filter(|_| terminal::detailed(run) != [at]);
        let whose = case.map(|it| format!("{} on case {}", result.solution, result.cases[it].name));
        self.text(&failure::explanation(
            whose.map(escape),
            &explanation.to_string(),
            &self.invocation.locator,
        ))
    }
}

/// Writes the report files, and prints the errors and the end of the report.
pub fn finish(run: &mut Run, format: Format, files: &ReportFiles) -> Result<Status> {
    if let Err(error) = files.write(run) {
        run.add_error(&error);
    }
    console::errors(&run.errors);
    match format {
        Format::Text if run.results.is_empty() => {}
        Format::Text => console::print(&terminal::summary(run))?,
        Format::Json => console::emit(json::run(run).as_bytes())?,
    }
    Ok(run.status())
}

pub fn report_error(error: &Error, format: Format) -> Run {
    let mut run = Run::default();
    run.add_error(error);
    if *error != Error::Cancelled {
        console::errors(&run.errors);
    }
    if format == Format::Json {
        let _ = console::emit(json::run(&run).as_bytes());
    }
    run
}
