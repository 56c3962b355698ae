//! What `judge why` and `judge mutants` tell their display before they have a result.

use crate::error::{Message, Result};
use crate::hint::Hint;
use crate::results::CaseResult;
use crate::workflow::generating::stress::{StressDisplay, StressEvent};

pub enum MutationEvent<'a> {
    Note(&'a Message),
    /// The solution's result on the input that an edit has to mend.
    Failed(&'a CaseResult),
    /// The line that a run-time check or a compiler's warning names for that failure.
    Explained(&'a Hint),
}

pub trait MutationDisplay {
    fn show(&self, event: MutationEvent) -> Result<()>;
}

/// Shows the notes of the steps that are shared with `judge stress`, and nothing else of them.
pub struct NotesOnly<'a>(pub &'a dyn MutationDisplay);

impl StressDisplay for NotesOnly<'_> {
    fn show(&self, event: StressEvent) -> Result<()> {
        let Self(display) = self;
        match event {
            StressEvent::Note(note) => display.show(MutationEvent::Note(note)),
            _ => Ok(()),
        }
    }

    fn wants_explanation(&self) -> bool {
        false
    }
}
