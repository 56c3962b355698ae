//! The edits of a solution that are still to be built. They are taken in *waves*, so that a search
//! can end, or run out of time, without having compiled them all.

use std::collections::VecDeque;

use super::building::{Mutant, MutantBuilder};
use crate::error::Result;
use crate::lang::edits::Edit;

/// The edits of a wave take up about this much text, which g++ compiles in the time that it takes
/// to read its standard headers.
const WAVE_BYTES: usize = 100_000;

#[derive(Default)]
pub struct EditQueue<'a> {
    /// These share programs where they can.
    pub early: VecDeque<&'a Edit>,
    /// These come after all of the early ones, and each is built alone.
    pub late: VecDeque<&'a Edit>,
}

impl<'a> EditQueue<'a> {
    pub fn count(&self) -> usize {
        self.early.len() + self.late.len()
    }

    /// Gives the wave's edits that compile, or `None` if no edit is left. If it is interrupted, the
    /// edits stay in the queue.
    pub fn build_next_wave(
        &mut self,
        builder: &MutantBuilder<'a>,
    ) -> Result<Option<Vec<Mutant<'a>>>> {
        if self.count() == 0 {
            return Ok(None);
        }
        let mut combined: Vec<&Edit> = Vec::new();
        let mut alone: Vec<&Edit> = Vec::new();
        let mut bytes: usize = 0;
        for &edit in &self.early {
            if bytes >= WAVE_BYTES {
                break;
            }
            if builder.can_combine(edit) {
                bytes += builder.bytes_in_combined(edit);
                combined.push(edit);
            } else {
                alone.push(edit);
            }
        }
        let early_count = combined.len() + alone.len();
        if early_count == 0 {
            alone.extend(self.late.iter().take(2 * builder.session.jobs()));
        }

        let built = builder.build_wave(&combined, &alone)?;
        if early_count == 0 {
            self.late.drain(..alone.len());
        }
        self.early.drain(..early_count);
        self.late.extend(built.left_out);
        self.late.make_contiguous().sort_by_key(|edit| edit.cost);
        Ok(Some(built.mutants))
    }
}
