//! Prints the steps of a stress test as they happen.
//!
//! A stress test tries one generated input in each *round*, until the solution fails on one. It
//! then shrinks that input. With no generator, inputs come from a *spec* of their format.

use super::pass_text::pass_text;
use crate::cli::flags::Format;
use crate::cli::output::console;
use crate::cli::output::spec_text::coloured_spec;
use crate::error::Result;
use crate::input::Spec;
use crate::process::shell;
use crate::report::invocation::Invocation;
use crate::report::style::{ADVICE, CAUTION, QUIET, paint};
use crate::report::{failure, terminal};
use crate::results::Run;
use crate::text::{escape, size};
use crate::workflow::generating::stress::{
    FoundFailure, FurtherRuns, InputOrigin, Shrunk, StressDisplay, StressEvent,
};
use crate::workspace::AddedCase;

const MAX_PREVIEW_LINES: usize = 20;
const MAX_PREVIEW_WIDTH: usize = 200;

pub struct StressPrinter {
    pub format: Format,
    pub invocation: Invocation,
    pub problem_name: String,
    pub first_seed: u64,
    pub wants_explanation: bool,
}

impl StressDisplay for StressPrinter {
    fn show(&self, event: StressEvent) -> Result<()> {
        match event {
            StressEvent::Note(note) => {
                console::note(note);
                Ok(())
            }
            StressEvent::SpecInferred(spec) => self.print_step(&self.inferred_spec_text(spec)),
            StressEvent::SearchStarted {
                solution,
                judging_tools,
                further_runs,
            } => self.print_step(&self.start_text(solution, judging_tools, further_runs)),
            StressEvent::SearchEnded(search) => self.print_step(&match &search.found {
                Some(found) => self.found_text(search.rounds, found),
                None => pass_text(search),
            }),
            StressEvent::Shrunk { shrunk, saved } => self.print_step(&shrunk_text(shrunk, saved)),
            // The JSON document at the end has both the result and its explanation.
            StressEvent::Judged(_) | StressEvent::TestNamed(_) | StressEvent::Explained(_)
                if self.format == Format::Json =>
            {
                Ok(())
            }
            StressEvent::Judged(result) => {
                let run = Run {
                    results: vec![result.clone()],
                    ..Run::default()
                };
                console::print(&terminal::results(&run, &self.invocation))
            }
            StressEvent::TestNamed(result) => {
                console::print(&failure::failing_test_block(result, None, &self.invocation))
            }
            StressEvent::Explained(explanation) => console::print(&failure::explanation(
                None,
                &explanation.to_string(),
                &self.invocation.locator,
            )),
        }
    }

    fn wants_explanation(&self) -> bool {
        self.wants_explanation && !console::is_stdout_closed()
    }
}

impl StressPrinter {
    /// With `--format json`, stdout is kept for the document, so the steps go to stderr.
    fn print_step(&self, text: &str) -> Result<()> {
        match self.format {
            Format::Text => console::print(text)?,
            Format::Json => console::eprint(text),
        }
        Ok(())
    }

    fn inferred_spec_text(&self, spec: &Spec) -> String {
        let name = escape(shell::quote(&self.problem_name));
        let advice = format!("`judge spec {name} --statement -` learns the real bounds");
        format!(
            "With no generator, the inputs follow this guess; {advice}\n\n{}\n",
            coloured_spec(spec)
        )
    }

    fn start_text(&self, solution: &str, judging_tools: &[String], further: FurtherRuns) -> String {
        let subject = escape(format!("{solution} {}", what_is_checked(judging_tools)));
        let mut text = format!("Testing {subject}, with --seed {}\n", self.first_seed);
        let mut further_runs: Vec<&str> = Vec::new();
        if further.with_run_time_checks {
            further_runs.push("with run-time checks on");
        }
        if further.with_tests_one_by_one {
            further_runs.push("with its tests one by one");
        }
        if !further_runs.is_empty() {
            text += &format!("Each input is also run {}\n", further_runs.join(", and "));
        }
        text
    }

    fn found_text(&self, round: u64, found: &FoundFailure) -> String {
        let result = &found.failure.result;
        let input_size = size(found.failure.sample.input.len() as u64);
        let block = failure::case_block(result, None, &self.invocation.locator);
        let verdict = result.verdict();
        let source = match &found.origin {
            InputOrigin::OwnCase(path) => {
                return format!("The case {} got {verdict}\n{block}\n", escape(path));
            }
            InputOrigin::Generator => format!(" from {}", found.args),
            InputOrigin::Smallest => ", one of the smallest".to_owned(),
            InputOrigin::Random => ", drawn at random".to_owned(),
            InputOrigin::Special => ", with special values such as bounds".to_owned(),
            InputOrigin::ChangedCase(path) => format!(", made by changing {}", escape(path)),
            InputOrigin::Large => ", with every count large".to_owned(),
        };
        format!("Round {round} got {verdict}, on an input of {input_size}{source}\n{block}\n")
    }
}

/// Says what the outputs are compared with, in words that follow the solution's name.
pub fn what_is_checked(judging_tools: &[String]) -> String {
    if judging_tools.is_empty() {
        "for crashes and exceeded limits only".to_owned()
    } else {
        format!("against {}", judging_tools.join(" and "))
    }
}

fn shrunk_text(shrunk: &Shrunk, saved: Option<&AddedCase>) -> String {
    let Some(elapsed) = shrunk.elapsed else {
        return format!("{}\n\n", saving_text(saved));
    };
    let input_size = size(shrunk.valid.sample.input.len() as u64);
    let extent = if shrunk.is_smaller {
        "to"
    } else {
        "no further than"
    };
    let mut text = format!(
        "Shrunk {extent} {input_size} in {:.1} s",
        elapsed.as_secs_f64()
    );
    if shrunk.was_interrupted {
        text += ", and was interrupted";
    } else if !shrunk.is_complete {
        text += ", and stopped early (see --shrink-time)";
    }
    format!("{text}. {}\n\n", saving_text(saved))
}

fn saving_text(saved: Option<&AddedCase>) -> String {
    let Some(saved) = saved else {
        return "If it is legal, --save keeps it".to_owned();
    };
    let path = escape(&saved.case.label);
    if saved.is_new {
        format!("Saved as {path}")
    } else if saved.gained_answer {
        format!("That is {path}, so only its answer was saved")
    } else {
        format!("That is {path}, so nothing was saved")
    }
}

/// Gives the text on a still smaller input that shrinking may have found, which is not known to be
/// legal. `validator_path` is where the user could add a program that checks inputs.
pub fn unvalidated_text(shrunk: &Shrunk, validator_path: &str) -> String {
    let Some(smaller) = &shrunk.unvalidated else {
        return String::new();
    };
    let label = paint(CAUTION.bold(), "unvalidated:");
    let message = smaller
        .result
        .finding
        .message
        .as_deref()
        .unwrap_or_default();
    let input = failure::preview(&smaller.sample.input, MAX_PREVIEW_LINES, MAX_PREVIEW_WIDTH);
    let advice = format!(
        "add {} to have reduced inputs checked and saved",
        escape(validator_path)
    );
    let mut text =
        format!("\n  {label} this smaller input fails too, but may break the problem's rules\n");
    text += &format!("      {message}\n");
    text += &failure::row("input", QUIET, &input);
    text += &failure::row("hint", ADVICE, &advice);
    text
}

/// Gives the last line of the report of a failure.
pub fn pointer_to_why(command: &str) -> String {
    format!(
        "\n`{}` looks for the line to change.\n",
        paint(ADVICE, command)
    )
}
