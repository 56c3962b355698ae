//! What each step of a stress test finds, and the report that is made of it.
//!
//! A stress test searches generated inputs for one that a solution fails on, and then shrinks it.

use std::time::Duration;

use crate::error::Message;
use crate::results::{CaseResult, SolutionResult};
use crate::workflow::generating::input_source::GeneratorArgs;
use crate::workflow::generating::sample::GeneratedCase;
use crate::workspace::AddedCase;

/// An input that the solution fails on, and how it fails.
#[derive(Clone)]
pub struct Failure {
    pub sample: GeneratedCase,
    pub result: CaseResult,
}

/// A failure as the search found it, before any shrinking.
pub struct FoundFailure {
    /// The arguments that generate its input.
    pub args: GeneratorArgs,
    pub failure: Failure,
}

pub struct SearchResult {
    /// How many inputs were tried, the failing one included.
    pub rounds: u64,
    /// The largest size, as given to the generator, on which the solution passed.
    pub largest_size: u64,
    pub elapsed: Duration,
    pub found: Option<FoundFailure>,
}

pub struct Shrunk {
    /// The smallest failure whose input is known to be valid: it was generated, or else it
    /// satisfies the problem's validator program or the description of its input (the spec).
    pub valid: Failure,
    /// A still smaller failure, made by editing the input, which nothing can vouch for.
    pub unvalidated: Option<Failure>,
    /// This is false if shrinking was cut short, by its time or by the user.
    pub is_complete: bool,
    pub was_interrupted: bool,
    pub elapsed: Duration,
}

pub struct StressFailure {
    /// The arguments that generate the input as it was first found.
    pub args: GeneratorArgs,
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
    pub failure: Option<StressFailure>,
    /// All of the notes that were shown on the way.
    pub notes: Vec<Message>,
}
