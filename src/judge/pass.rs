//! One run of a solution on a case.

use super::output::Output;
use super::session::Worker;
use crate::error::{Context, Result};
use crate::files::copy_buffered;
use crate::problem::Case;
use crate::process::{Execution, Snapshot};
use crate::results::Finding;
use crate::settings::Settings;

pub struct Pass {
    pub run: Execution,
    pub output: Output,
    /// The verdict, if the output has no more say in it.
    pub finding: Option<Finding>,
    pub transcript: Option<String>,
    /// If the case has several passes: this one's number, and the case with this one's input.
    pub stage: Option<(usize, Case)>,
}

impl Pass {
    pub fn new(run: Execution, output: Output, finding: Option<Finding>) -> Self {
        Self {
            run,
            output,
            finding,
            transcript: None,
            stage: None,
        }
    }
}

/// A copy of the input that a program cannot change.
pub fn snapshot_input(worker: &Worker, settings: &Settings, case: &Case) -> Result<Snapshot> {
    let mut input = case.open_input(settings)?;
    Snapshot::of(input.size, &worker.spool, |file| {
        copy_buffered(&mut input.reader, file)
    })
    .context(format_args!("cannot copy {}", case.label))
}
