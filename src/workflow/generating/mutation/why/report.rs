//! What `judge why` finds. A *fix* is an edit with which the solution passed all that it was tested
//! on.

use std::time::Duration;

use serde::Serialize;

use crate::error::Message;
use crate::hint::Hint;
use crate::results::CaseResult;
use crate::workflow::generating::mutation::shown_edit::ShownEdit;
use crate::workflow::generating::stress::Coverage;

#[derive(Serialize)]
pub struct Fix {
    #[serde(flatten)]
    pub edit: ShownEdit,
    #[serde(rename = "tested_on")]
    pub evidence: Evidence,
}

/// What the edited source passed, built as the solution is. The names of the fields are promised to
/// scripts.
#[derive(Clone, Copy, Default, PartialEq, Serialize)]
pub struct Evidence {
    pub cases: usize,
    pub generated_inputs: usize,
    /// The size of the largest of those inputs.
    pub largest_bytes: u64,
    /// How many of the runs were made again with run-time checks on.
    pub checked_runs: usize,
    /// Whether the time or the user ended the search before it had come to inputs of every size.
    pub is_cut_short: bool,
    /// Whether all this proves little, for a [`Weakness`].
    pub is_weak: bool,
}

/// Why the tests that the fixes have passed prove little.
#[derive(Clone, Copy)]
pub enum Weakness {
    /// The unedited solution passes the failing input too, now and then.
    FailureVaries,
    NothingJudgesNewInputs,
    NothingMakesInputs,
    CutShort,
}

pub enum WhyOutcome {
    /// The solution passed its cases and the search, which covered this.
    NothingFails(Coverage),
    /// No case has an answer and no tool judges outputs, so any edit that stops a crash would pass.
    NothingToCompareWith,
    Searched,
}

pub struct WhyReport {
    /// The path of the solution, and those of the programs that judged its outputs.
    pub solution: String,
    pub judging_tools: Vec<String>,
    pub outcome: WhyOutcome,
    /// The solution's result on the input that the edits had to mend.
    pub failure: Option<CaseResult>,
    /// The line that a run-time check or a compiler's warning names for that.
    pub cause: Option<Hint>,
    /// The most natural is first.
    pub fixes: Vec<Fix>,
    pub weakness: Option<Weakness>,
    /// How many edits were run, and how many more there were when the search ended.
    pub tried_count: usize,
    pub untried_count: usize,
    /// How many edits passed the failing input and the small cases, and failed later.
    pub partial_count: usize,
    pub elapsed: Duration,
    pub was_interrupted: bool,
    pub notes: Vec<Message>,
}

impl WhyReport {
    pub(super) fn new(solution: &str, judging_tools: Vec<String>) -> Self {
        Self {
            solution: solution.to_owned(),
            judging_tools,
            outcome: WhyOutcome::NothingToCompareWith,
            failure: None,
            cause: None,
            fixes: Vec::new(),
            weakness: None,
            tried_count: 0,
            untried_count: 0,
            partial_count: 0,
            elapsed: Duration::ZERO,
            was_interrupted: false,
            notes: Vec::new(),
        }
    }

    /// Decides how far the fixes can be trusted.
    pub(super) fn weigh_evidence(&mut self, does_failure_vary: bool) {
        for fix in &mut self.fixes {
            let weakness = if does_failure_vary {
                Weakness::FailureVaries
            } else if self.judging_tools.is_empty() {
                Weakness::NothingJudgesNewInputs
            } else if fix.evidence.is_cut_short {
                Weakness::CutShort
            } else if fix.evidence.generated_inputs == 0 {
                Weakness::NothingMakesInputs
            } else {
                continue;
            };
            fix.evidence.is_weak = true;
            self.weakness = Some(weakness);
        }
    }

    /// Whether an illegal input could be all that spoke against some edit.
    pub(super) fn may_have_lost_a_fix(&self) -> bool {
        self.fixes.is_empty() && self.partial_count > 0
    }
}
