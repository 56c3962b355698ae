//! Adds the hints that take more than the output to find: a run that came close to a limit, an
//! output that went to a file, or a problem that seems to be interactive.

use super::batch;
use super::pass::Pass;
use crate::compile::Variant;
use crate::error::Result;
use crate::hint::Hint;
use crate::judge::running::{Worker, ending};
use crate::lang::Built;
use crate::problem::{Case, Role, Tools, dialogue};
use crate::process::shell;
use crate::results::Finding;
use crate::settings::Settings;
use crate::text::escape;
use crate::verdict::Verdict;

/// Finds the hints for one solution on one case.
pub struct HintFinder<'a> {
    pub settings: &'a Settings,
    pub tools: &'a Tools<Built>,
    pub problem_name: &'a str,
    /// The path of the problem's settings.
    pub settings_file: &'a str,
    pub solution: &'a Built,
    pub case: &'a Case,
}

impl HintFinder<'_> {
    /// Adds hints to the `finding` on one run of the solution, the `pass`. `worker` has just made
    /// that run, so its folder still holds any file that the solution wrote.
    pub fn add_hints(&self, finding: &mut Finding, pass: &mut Pass, worker: &Worker) -> Result<()> {
        // The time and memory of a debug build say nothing about those on the online judge.
        if finding.passed() && self.solution.variant == Variant::Optimised {
            let limits = self.solution.limits;
            finding.hints.extend(ending::near_limit_hints(
                &pass.run,
                pass.output.size,
                limits,
            ));
        }
        if finding.verdict == Verdict::WrongAnswer
            && let Some(cause) = self.cause_of_missing_output(pass, worker)
        {
            add_real_cause(finding, cause);
        }
        // An output that passes under looser settings is nearly right, so it is no dialogue.
        if finding
            .hints
            .iter()
            .any(|hint| matches!(hint, Hint::PassesUnder { .. }))
        {
            finding.hints.push(Hint::SetIn(escape(self.settings_file)));
        } else if !finding.passed() && self.looks_interactive(pass)? {
            let problem = escape(shell::quote(self.problem_name));
            add_real_cause(finding, Hint::LooksInteractive(problem));
        }
        Ok(())
    }

    /// Looks for a thread that crashed without ending the process, or for output that went to a
    /// file in place of stdout.
    fn cause_of_missing_output(&self, pass: &Pass, worker: &Worker) -> Option<Hint> {
        if pass.run.succeeded()
            && let Some(crash) = self.solution.crash(&pass.run)
        {
            return Some(Hint::ThreadCrashed(crash.summary));
        }
        let should_print = !self.tools.has(Role::Interactor) && self.settings.output_file.is_none();
        if should_print && pass.output.size == 0 {
            let name = batch::file_written_by(self.solution, worker, self.settings)?;
            return Some(Hint::WroteAFile {
                name,
                is_debug_build: self.solution.variant == Variant::Debug,
            });
        }
        None
    }

    /// Whether the problem seems to be interactive, though it has no interactor (the program that
    /// talks with the solution). The samples of such a problem hold a dialogue: the answer has the
    /// solution's queries, and the input has the replies.
    fn looks_interactive(&self, pass: &mut Pass) -> Result<bool> {
        // Whoever wrote a checker knows what kind of problem it is.
        if self.tools.has(Role::Interactor) || self.tools.has(Role::Checker) {
            return Ok(false);
        }
        if let Some(mut answer) = self.case.open_answer(self.settings)?
            && dialogue::has_queries(&mut answer.reader)?
        {
            return Ok(true);
        }
        // Queries in the input would prove nothing, since many ordinary problems have them.
        Ok(dialogue::has_queries(&mut pass.output.read()?)?
            || dialogue::has_replies(&mut self.case.open_input(self.settings)?.reader)?)
    }
}

/// Adds a hint that says why output is missing, in place of the guess that it was not flushed.
fn add_real_cause(finding: &mut Finding, cause: Hint) {
    finding
        .hints
        .retain(|hint| !hint.suspects_a_missing_flush());
    finding.hints.push(cause);
}
