//! How far a bundle is verified, and what verifying it found.
//!
//! A bundle is the one file to submit to an online judge: a solution with its libraries pasted in.

use crate::error::Message;
use crate::results::SolutionResult;

#[derive(Clone, Copy, PartialEq)]
pub enum Verification {
    /// The bundle only has to compile.
    Compile,
    /// The bundle has to pass the problem's cases too.
    Cases,
}

pub struct VerifyReport {
    pub result: SolutionResult,
    /// How many of the cases have no answer, and so only had to run cleanly.
    pub unanswered_cases: usize,
    /// A reason to doubt a bundle that passed, such as a run-time check that it failed.
    pub warning: Option<Message>,
    pub notes: Vec<Message>,
}
