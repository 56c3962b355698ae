//! Prints what `why` and `mutants` learn before they have a result: notes, and the failure to mend.

use super::console;
use crate::error::Result;
use crate::report::failure;
use crate::report::locator::Locator;
use crate::workflow::generating::mutation::{MutationDisplay, MutationEvent};

pub struct MutationPrinter {
    pub locator: Locator,
    /// The path of the solution.
    pub solution: String,
    /// Whether stdout is kept for a JSON document, so that all else goes to stderr.
    pub is_stdout_reserved: bool,
}

impl MutationDisplay for MutationPrinter {
    fn show(&self, event: MutationEvent) -> Result<()> {
        let text: String = match event {
            MutationEvent::Note(note) => {
                console::note(note);
                return Ok(());
            }
            MutationEvent::Failed(result) => {
                let solution = self.locator.path(&self.solution);
                failure::case_block(result, Some(&solution), &self.locator)
            }
            MutationEvent::Explained(cause) => {
                failure::explanation(None, &cause.to_string(), &self.locator)
            }
        };
        if self.is_stdout_reserved {
            console::eprint(&text);
            return Ok(());
        }
        console::print(&text)
    }
}
