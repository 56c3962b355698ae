//! The edits of a solution that are still to be built. They are taken in *waves*, so that a search
//! can end, or run out of time, without having compiled them all.

use std::collections::VecDeque;

use super::building::{BuiltWave, Mutant, MutantBuilder};
use crate::error::Result;
use crate::lang::edits::Edit;
use crate::shortcuts;

/// The edits of an early wave take up about this much text, which g++ compiles in the time that it
/// takes to read its standard headers.
const EARLY_WAVE_BYTES: usize = 100_000;
/// This does not depend on the number of workers, so that the edits that are found do not either.
const LATE_WAVE_EDITS: usize = 4;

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

    /// Gives those of the next wave's edits that compile. If it is interrupted, they stay queued.
    pub fn build_next_wave(&mut self, builder: &MutantBuilder<'a>) -> Result<Vec<Mutant<'a>>> {
        let built = if self.early.is_empty() {
            self.build_late_wave(builder)?
        } else {
            self.build_early_wave(builder)?
        };
        self.late.extend(built.left_out);
        self.late
            .make_contiguous()
            .sort_by_key(|edit| (edit.cost, edit.span.start));
        Ok(built.mutants)
    }

    fn build_early_wave(&mut self, builder: &MutantBuilder<'a>) -> Result<BuiltWave<'a>> {
        let mut combined: Vec<&Edit> = Vec::new();
        let mut alone: Vec<&Edit> = Vec::new();
        let mut bytes: usize = 0;
        for &edit in &self.early {
            if bytes >= EARLY_WAVE_BYTES {
                break;
            }
            bytes += builder.bytes_in_combined(edit);
            if edit.site.is_some() && shortcuts::are_allowed() {
                combined.push(edit);
            } else {
                alone.push(edit);
            }
        }
        let built = builder.build_wave(&combined, &alone)?;
        self.early.drain(..combined.len() + alone.len());
        Ok(built)
    }

    fn build_late_wave(&mut self, builder: &MutantBuilder<'a>) -> Result<BuiltWave<'a>> {
        let alone: Vec<&Edit> = self.late.iter().copied().take(LATE_WAVE_EDITS).collect();
        let built = builder.build_wave(&[], &alone)?;
        self.late.drain(..alone.len());
        Ok(built)
    }
}
