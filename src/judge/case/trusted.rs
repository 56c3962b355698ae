//! Takes the answer to a case from a trusted program, such as the problem's reference solution.
//!
//! The program's output becomes the answer, so there is nothing to compare it with. It only has to
//! come from a clean run, and to satisfy the problem's checker if there is one.

use std::borrow::Cow;

use super::batch;
use super::case_judge::CaseJudge;
use super::pass::Pass;
use super::passes::FileRule;
use crate::error::Result;
use crate::hint::Hint;
use crate::judge::running::Worker;
use crate::lang::Built;
use crate::problem::{Case, Role};
use crate::process::CaptureLimit;
use crate::results::{CaseResult, Finding};
use crate::verdict::Verdict;

pub enum TrustedAnswer {
    Given(Vec<u8>),
    /// The program failed, or the checker rejects its output even with that output as the answer.
    Failed(Box<CaseResult>),
}

impl CaseJudge<'_> {
    /// Gives the `CaseJudge` to run a trusted program with. It lets the program use stdin and
    /// stdout even in a problem that has an `input_file` or an `output_file`.
    pub fn for_trusted_program(&self) -> Cow<'_, Self> {
        if self.settings.input_file.is_none() && self.settings.output_file.is_none() {
            return Cow::Borrowed(self);
        }
        let mut lenient = self.clone();
        lenient.file_rule = FileRule::FilesOrStreams;
        Cow::Owned(lenient)
    }

    /// Runs a trusted program on the case's input. Any answer that the case has is ignored.
    pub fn answer_from(
        &self,
        worker: &mut Worker,
        trusted: &Built,
        case: &Case,
    ) -> Result<TrustedAnswer> {
        let unanswered = Case {
            answer: None,
            ..case.clone()
        };
        let mut pass =
            self.for_trusted_program()
                .run(worker, trusted, &unanswered, CaptureLimit::Ends)?;
        let mut finding = pass.finding.take().unwrap_or_else(Finding::accepted);
        if finding.passed()
            && let Some(failure) = self.hidden_failure(worker, trusted, &pass)
        {
            finding = failure;
        }
        if finding.passed() {
            let answer = pass.output.read_all()?;
            // With an interactor or several passes, the output is not what a checker would read.
            let is_plain_run = !self.tools.has(Role::Interactor) && pass.among_several.is_none();
            if self.tools.has(Role::Checker) && is_plain_run {
                finding = self.check_output(worker, &unanswered.with_answer(&answer), &mut pass)?;
            }
            if finding.passed() {
                return Ok(TrustedAnswer::Given(answer));
            }
        }
        let result = self.make_result(trusted, case, pass, finding)?;
        Ok(TrustedAnswer::Failed(Box::new(result)))
    }

    /// Looks for a reason why the output of a run that ended well is still not a whole answer.
    fn hidden_failure(&self, worker: &Worker, trusted: &Built, pass: &Pass) -> Option<Finding> {
        // A thread's crash leaves the exit status at 0, and the answer unfinished.
        if let Some(crash) = trusted.crash(&pass.run) {
            let message = Hint::ThreadCrashed(crash.summary).to_string();
            return Some(Finding::new(Verdict::RuntimeError, message));
        }
        if pass.output.size > 0 || self.tools.has(Role::Interactor) {
            return None;
        }
        // The output is empty. That may be the answer, unless the answer went to some other file.
        if let Some(output_name) = &self.settings.output_file
            && worker.solution_dir.path().join(output_name).exists()
        {
            return None;
        }
        let name = batch::file_written_by(trusted, worker, self.settings)?;
        let message = Hint::WroteAFile {
            name,
            is_debug_build: false,
        }
        .to_string();
        Some(Finding::new(Verdict::WrongAnswer, message))
    }
}
