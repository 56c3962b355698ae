//! What `judge mutants` finds. A *mutant* is the solution with one edit, and a *gap* is a line with
//! a mutant that all of the cases let through.

use std::time::Duration;

use crate::error::Message;
use crate::results::CaseResult;
use crate::workflow::generating::mutation::shown_edit::ShownEdit;

pub struct Gap {
    /// The most natural such edit of the line.
    pub edit: ShownEdit,
    /// How many more there are.
    pub others_on_line: usize,
    /// This is `None` if nothing can generate inputs, so that the mutant may well be right.
    pub proof: Option<Proof>,
}

/// A valid input that a mutant fails on, and its result there.
pub struct Proof {
    pub input: Vec<u8>,
    pub result: CaseResult,
}

#[derive(Default)]
pub struct GapReport {
    /// The path of the solution.
    pub solution: String,
    pub case_count: usize,
    /// How many different inputs were generated. This is `None` if nothing can generate any.
    pub input_count: Option<usize>,
    /// How many mutants were run, and how many there were no time for.
    pub tried_count: usize,
    pub untried_count: usize,
    /// How many mutants passed the cases and did just what the solution does on every input.
    pub equivalent_count: usize,
    /// These are in the order of their lines.
    pub gaps: Vec<Gap>,
    /// The paths of the cases that were added.
    pub saved: Vec<String>,
    pub elapsed: Duration,
    pub was_interrupted: bool,
    pub notes: Vec<Message>,
}

impl GapReport {
    pub fn has_wrong_mutant(&self) -> bool {
        self.gaps.iter().any(|gap| gap.proof.is_some())
    }
}
