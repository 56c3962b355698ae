//! What a stress test tells its display while it runs.
//!
//! A stress test searches generated inputs for one that a solution fails on, and then shrinks it.

use super::findings::{SearchResult, Shrunk};
use crate::error::{Message, Result};
use crate::hint::Hint;
use crate::input::Spec;
use crate::results::SolutionResult;
use crate::workspace::AddedCase;

/// The events come in this order, but for notes, which may come at any time.
pub enum StressEvent<'a> {
    Note(&'a Message),
    /// The problem has nothing to make inputs with, so a spec, which describes their format, was
    /// inferred from its cases.
    SpecInferred(&'a Spec),
    SearchStarted {
        /// The path of the solution.
        solution: &'a str,
        /// The paths of the programs that judge its outputs, such as a checker. There may be none.
        judging_tools: &'a [String],
        /// The further runs that look for faults when there is no trusted solution to compare with.
        further_runs: FurtherRuns,
    },
    SearchEnded(&'a SearchResult),
    Shrunk {
        shrunk: &'a Shrunk,
        /// The case that holds the shrunk input, unless that was not saved.
        saved: Option<&'a AddedCase>,
    },
    /// The solution's result on the shrunk input.
    Judged(&'a SolutionResult),
    /// That result again, now with the test that fails among those of the input.
    TestNamed(&'a SolutionResult),
    /// The likely cause of the failure.
    Explained(&'a Hint),
}

/// The runs that every input gets, beside the usual one.
#[derive(Clone, Copy)]
pub struct FurtherRuns {
    pub with_run_time_checks: bool,
    pub with_tests_one_by_one: bool,
}

pub trait StressDisplay {
    fn show(&self, event: StressEvent) -> Result<()>;
    /// Whether a failure's cause is wanted, which can take seconds to find.
    fn wants_explanation(&self) -> bool;
}

/// Passes events on to the display, and keeps the notes for the final report.
pub struct Reporter<'a> {
    display: &'a dyn StressDisplay,
    pub notes: Vec<Message>,
}

impl<'a> Reporter<'a> {
    pub fn new(display: &'a dyn StressDisplay) -> Self {
        Self {
            display,
            notes: Vec::new(),
        }
    }

    pub fn show(&self, event: StressEvent) -> Result<()> {
        self.display.show(event)
    }

    pub fn wants_explanation(&self) -> bool {
        self.display.wants_explanation()
    }

    pub fn add_note(&mut self, note: Message) -> Result<()> {
        self.show(StressEvent::Note(&note))?;
        self.notes.push(note);
        Ok(())
    }
}
