//! What each step of a stress test finds, and the report that is made of it.
//!
//! A stress test searches generated inputs for one that a solution fails on, and then shrinks it.

use std::time::Duration;

use super::coverage::Coverage;
use crate::error::Message;
use crate::hint::Hint;
use crate::problem::Case;
use crate::results::{CaseResult, SolutionResult};
use crate::verdict::Verdict;
use crate::workflow::generating::input_source::GeneratorArgs;
use crate::workflow::generating::sample::GeneratedCase;
use crate::workspace::AddedCase;

/// An input that the solution fails on, and how it fails.
#[derive(Clone)]
pub struct Failure {
    pub sample: GeneratedCase,
    pub result: CaseResult,
}

/// Whether an input that the solution passes is run again, by a build with run-time checks.
#[derive(Clone, Copy, PartialEq)]
pub enum RunTimeChecks {
    Off,
    On,
}

impl Failure {
    /// Tells how an input has to be run to fail in this way.
    pub fn needed_checks(&self) -> RunTimeChecks {
        if self.result.finding.hints.contains(&Hint::OnlyWithChecks) {
            RunTimeChecks::On
        } else {
            RunTimeChecks::Off
        }
    }

    pub fn exceeds_a_limit(&self) -> bool {
        matches!(
            self.result.verdict(),
            Verdict::TimeLimit | Verdict::MemoryLimit
        )
    }
}

/// Where an input came from. All but the first two are made from a spec of the input's format.
#[derive(Clone, PartialEq)]
pub enum InputOrigin {
    /// The input is the problem's own case with this path.
    OwnCase(String),
    Generator,
    /// It is one of the smallest, which are tried in order.
    Smallest,
    Random,
    /// Many of its values are bounds, zeros, constants of the source and the like.
    Special,
    /// It is the case with this path, with small changes.
    ChangedCase(String),
    Large,
}

impl InputOrigin {
    pub fn is_case(&self, case: &Case) -> bool {
        matches!(self, InputOrigin::OwnCase(label) if *label == case.label)
    }
}

/// A failure as the search found it, before any shrinking.
pub struct FoundFailure {
    /// The arguments of its round. A generator makes the input again from these.
    pub args: GeneratorArgs,
    pub origin: InputOrigin,
    pub failure: Failure,
}

#[derive(Default)]
pub struct SearchResult {
    /// How many inputs were generated, the failing one included.
    pub rounds: u64,
    pub elapsed: Duration,
    pub coverage: Coverage,
    pub found: Option<FoundFailure>,
}

pub struct Shrunk {
    /// The smallest failure whose input is known to be valid: it was generated, or else it
    /// satisfies the problem's validator program or the description of its input (the spec).
    pub valid: Failure,
    /// A still smaller failure, made by editing the input, which nothing can vouch for.
    pub unvalidated: Option<Failure>,
    /// Whether `valid` is another input than the one that was found.
    pub is_smaller: bool,
    /// This is false if shrinking was cut short, by its time or by the user.
    pub is_complete: bool,
    pub was_interrupted: bool,
    /// This is `None` if shrinking was not tried.
    pub elapsed: Option<Duration>,
}

pub struct StressFailure {
    /// The arguments of the round that first found a failure, and where its input came from.
    pub args: GeneratorArgs,
    pub origin: InputOrigin,
    pub shrunk: Shrunk,
    /// The case that holds the shrunk input, unless that was not saved.
    pub saved: Option<AddedCase>,
    /// The solution's result on the shrunk input.
    pub result: SolutionResult,
}

pub struct StressReport {
    /// The paths of the programs that judged the outputs, such as a checker. There may be none.
    pub judging_tools: Vec<String>,
    pub rounds: u64,
    pub coverage: Coverage,
    pub failure: Option<StressFailure>,
    /// All of the notes that were shown on the way.
    pub notes: Vec<Message>,
}
