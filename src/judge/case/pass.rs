//! One run of a solution on a case, which is called a pass.
//!
//! Most cases have a single pass. In a "run twice" problem, the problem's checker or interactor
//! makes the input of a further pass from what the solution printed, as when the first pass encodes
//! a message and the second decodes it.

use std::path::Path;

use crate::judge::running::CapturedOutput;
use crate::lang::Built;
use crate::problem::Case;
use crate::process::{CaptureLimit, Execution, Job};
use crate::results::Finding;
use crate::settings::Settings;

/// A pass that is still to be run.
#[derive(Clone, Copy)]
pub struct PassPlan<'a> {
    pub solution: &'a Built,
    pub case: &'a Case,
    /// The settings that hold for this case.
    pub settings: &'a Settings,
    /// How much of the solution's stderr, and of a dialogue, is kept.
    pub capture: CaptureLimit,
}

impl<'a> PassPlan<'a> {
    /// Describes the process to start: the solution's command and limits, run in `directory`.
    pub fn job_in(&self, directory: &'a Path) -> Job<'a> {
        Job {
            capture: self.capture,
            ..self.solution.job(directory)
        }
    }
}

/// A pass that has been run.
pub struct Pass {
    pub run: Execution,
    pub output: CapturedOutput,
    /// The verdict, if it is decided already, as after a crash. While this is `None`, the output
    /// still has to be checked.
    pub finding: Option<Finding>,
    /// What the solution and the interactor said, if the problem is interactive.
    pub transcript: Option<String>,
    /// Which pass this is, if the problem may have several.
    pub among_several: Option<NumberedPass>,
}

pub struct NumberedPass {
    /// The first pass has the number 1.
    pub number: usize,
    /// The case, with the input of this pass in place of its own.
    pub case: Case,
}

impl Pass {
    pub fn new(run: Execution, output: CapturedOutput, finding: Option<Finding>) -> Self {
        Self {
            run,
            output,
            finding,
            transcript: None,
            among_several: None,
        }
    }
}
