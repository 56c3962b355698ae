//! Runs a problem's generator, and says how a tool can fail while an input is being made.
//!
//! A tool is one of the problem's own programs. The generator prints an input, the validator says
//! whether that is legal, and the reference is a trusted solution that gives its answer.

use super::ruling::{malfunction, summarise_message, with_message};
use crate::error::Error;
use crate::judge::running::Worker;
use crate::lang::Built;

/// Why an input could not be generated, validated, answered or checked.
pub enum ToolError {
    /// One of the problem's own programs failed. The text names it, and says how.
    Failed(String),
    /// The validator says that the input is not legal.
    Rejected(String),
    /// The reference crashed, which an illegal input may be the cause of.
    ReferenceFailed(String),
    /// The reference ran out of time or memory, so a smaller input might still work.
    LimitExceeded(String),
    /// The judge could not run the program at all.
    Unable(Error),
}

impl ToolError {
    /// Gives the text that says how a tool failed, or the error if none could be run.
    pub fn into_reason(self) -> Result<String, Error> {
        match self {
            ToolError::Failed(reason)
            | ToolError::Rejected(reason)
            | ToolError::ReferenceFailed(reason)
            | ToolError::LimitExceeded(reason) => Ok(reason),
            ToolError::Unable(error) => Err(error),
        }
    }
}

impl<E: Into<Error>> From<E> for ToolError {
    fn from(cause: E) -> Self {
        ToolError::Unable(cause.into())
    }
}

/// Returns the input that the generator prints.
pub fn run_generator(worker: &mut Worker, generator: &Built) -> Result<Vec<u8>, ToolError> {
    worker.tool_dir.reset_for(generator)?;
    let mut input: Vec<u8> = Vec::new();
    let run = worker.run_in_tool_dir(generator, None, &mut input)?;
    if run.succeeded() {
        return Ok(input);
    }
    let reason = malfunction(generator, &run).unwrap_or_else(|| {
        with_message(
            &format!("failed with {}", run.exit),
            &summarise_message(&run.stderr),
        )
    });
    Err(ToolError::Failed(format!("{} {reason}", generator.label)))
}
