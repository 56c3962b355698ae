//! What `judge maxtest` finds. A *shape* is a kind of large input, such as `sorted` or `star`.

use super::growth::Growth;
use crate::error::Message;
use crate::judge::CheckedRun;
use crate::results::CaseResult;
use crate::workflow::generating::sample::is_failure;

/// What the user is told while the solution is being measured.
pub enum MaxtestEvent<'a> {
    /// The reasons why the inputs may be illegal. They come once, before the first fault is told.
    Doubts(&'a [Message]),
    Measured(&'a Measurement),
}

/// The solution's runs on one large input.
pub struct Measurement {
    pub shape: String,
    pub input: Vec<u8>,
    /// The result of the build that is timed.
    pub result: CaseResult,
    /// How a build with run-time checks, such as those for overflow, did. It is `None` if there is
    /// no such build, or if the input was too much even for the build that is timed.
    pub checked_run: Option<CheckedRun>,
}

impl Measurement {
    /// Whether the build that is timed crashed or exceeded a limit.
    pub fn has_failed(&self) -> bool {
        is_failure(&self.result)
    }

    pub(super) fn shows_a_fault(&self) -> bool {
        self.has_failed() || matches!(self.checked_run, Some(CheckedRun::Caught(_)))
    }
}

/// Why the solution was too slow on the input of one shape.
pub struct Slowness {
    pub shape: String,
    pub growth: Growth,
}

#[derive(Default)]
pub struct MaxtestReport {
    pub measurements: Vec<Measurement>,
    pub slownesses: Vec<Slowness>,
    pub notes: Vec<Message>,
}

impl MaxtestReport {
    pub fn shows_a_fault(&self) -> bool {
        self.measurements.iter().any(Measurement::shows_a_fault)
    }
}
