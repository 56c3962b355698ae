//! Writes the command that runs one failed case again, and the one that looks for its cause.

use super::locator::Locator;
use crate::hint::Hint;
use crate::process::shell;
use crate::results::{CaseResult, SolutionResult, TestNumber};
use crate::text::escape;

/// How and where this program was called, so that a rerun command does the same.
#[derive(Clone)]
pub struct Invocation {
    /// The words that start this program: `judge`, or its `cargo run` form.
    pub program: String,
    /// The flags that a rerun has to repeat, such as `--time-limit=2`.
    pub flags: Vec<String>,
    /// The names of the subcommands. A problem with such a name needs `run` before it.
    pub command_names: Vec<String>,
    /// This makes paths relative to the folder that the user is in.
    pub locator: Locator,
}

impl Invocation {
    /// Returns the command that judges this solution on this case alone, quoted for the shell.
    /// With a `test`, the command judges only that test of the case.
    pub fn rerun_command(
        &self,
        result: &SolutionResult,
        case: &CaseResult,
        test: Option<TestNumber>,
    ) -> String {
        let mut words: Vec<String> = Vec::new();
        if self.command_names.contains(&result.problem) {
            words.push("run".to_owned());
        }
        words.push(result.names.problem_argument.clone());
        if let Some(path) = path_if_ambiguous(result) {
            words.push("--solution".to_owned());
            words.push(path.to_owned());
        }
        if case.name.starts_with('-') {
            // As a word of its own, the name would pass for a flag.
            words.push(format!("--case={}", case.name));
        } else {
            words.push("--case".to_owned());
            words.push(case.name.clone());
        }
        if let Some(test) = test {
            words.push("--test".to_owned());
            words.push(test.number.to_string());
        }
        // The ordinary build passed, so only a build with run-time checks repeats the failure.
        if case.finding.hints.contains(&Hint::OnlyWithChecks) {
            words.push("--debug".to_owned());
        }
        words.extend_from_slice(&self.flags);
        self.command_line(&words)
    }

    /// Returns the command that looks for the edit that mends this solution. `tool_flags` name the
    /// generator and the reference, if the user did.
    pub fn why_command(&self, result: &SolutionResult, tool_flags: &[String]) -> String {
        let mut words: Vec<String> = vec!["why".to_owned(), result.names.problem_argument.clone()];
        if let Some(path) = path_if_ambiguous(result) {
            words.push("--solution".to_owned());
            words.push(path.to_owned());
        }
        words.extend_from_slice(tool_flags);
        // It has run-time checks in any case, and so has no such flag.
        words.extend(self.flags.iter().filter(|flag| *flag != "--debug").cloned());
        self.command_line(&words)
    }

    fn command_line(&self, words: &[String]) -> String {
        let quoted: Vec<String> = words.iter().map(|word| shell::quote(word)).collect();
        escape(format!("{} {}", self.program, quoted.join(" ")))
    }
}

/// Returns the solution's path, unless its problem's name is enough to say which solution is meant.
pub fn path_if_ambiguous(result: &SolutionResult) -> Option<&str> {
    if result.names.is_sole {
        None
    } else {
        Some(&result.solution)
    }
}
