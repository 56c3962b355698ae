//! What a tool decided, and whether its run can be trusted at all.
//!
//! A tool is one of a problem's own programs: a checker judges an output, an interactor talks with
//! the solution, and a validator judges an input.

use std::fs::File;

use crate::error::Result;
use crate::judge::running::{Worker, ending};
use crate::lang::{Built, CrashKind};
use crate::problem::Role;
use crate::process::{CaptureLimit, Execution, Exit, HeadAndTail};
use crate::results::Finding;
use crate::scoring::Award;
use crate::text::{clip, escape};
use crate::verdict::Verdict;

const SUMMARY_LINES: usize = 4;
const SUMMARY_CHARACTERS: usize = 300;

/// The decision of a checker, an interactor or a validator. A `message` may be empty.
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Accept {
        message: String,
        /// The score, if the tool gave one.
        award: Option<Award>,
    },
    Reject {
        message: String,
    },
    /// The tool crashed or broke its protocol, so it has decided nothing. The `reason` follows the
    /// tool's name in a sentence, as "exited with 5" does.
    Broken {
        reason: String,
    },
}

impl Ruling {
    /// Gives the verdict of the solution that the ruling is about.
    pub fn into_finding(self, role: Role, tool: &Built) -> Finding {
        let role = role.name();
        match self {
            Ruling::Accept { message, award } => Finding {
                message: if message.is_empty() {
                    None
                } else {
                    Some(message)
                },
                award,
                ..Finding::accepted()
            },
            Ruling::Reject { message } if message.is_empty() => {
                Finding::new(Verdict::WrongAnswer, format!("the {role} rejected it"))
            }
            Ruling::Reject { message } => {
                Finding::new(Verdict::WrongAnswer, with_message(role, &message))
            }
            Ruling::Broken { reason } => Finding::new(
                Verdict::JudgeError,
                format!("{} {reason}", escape(&tool.label)),
            ),
        }
    }
}

/// The run of a checker or a validator.
pub struct ToolRun {
    pub execution: Execution,
    pub stdout: Vec<u8>,
}

/// Runs a checker or a validator. Those that people write for themselves often print their message
/// on stdout, so stdout stands in for an empty stderr.
pub fn run_tool(worker: &mut Worker, tool: &Built, stdin: &File) -> Result<ToolRun> {
    let mut captured = HeadAndTail::new(CaptureLimit::Ends);
    let mut execution = worker.run_in_tool_dir(tool, Some(stdin), &mut captured)?;
    let stdout = captured.joined();
    if execution.stderr.is_empty() {
        execution.stderr.clone_from(&stdout);
    }
    Ok(ToolRun { execution, stdout })
}

/// Says why a tool's run cannot be trusted: it crashed or exceeded a limit. Returns `None` if it
/// ended in good order, whether it accepted or rejected.
pub fn malfunction(tool: &Built, run: &Execution) -> Option<String> {
    if run.exceeded.is_none()
        && let Exit::Code(code) = run.exit
    {
        let crash = tool.crash(run)?;
        // Text on stderr that looks like a crash counts only with a status that a crash gives. An
        // uncaught exception exits with 1, in Go with 2 and in Rust with 101, and one in a thread
        // may leave 0. Under testlib's rules, 1 or 2 would pass for a wrong answer. A `Defect`,
        // such as a misspelt name, counts with any status.
        let is_real = matches!(code, 0 | 1 | 2 | 101) || crash.kind == CrashKind::Defect;
        return is_real.then(|| format!("crashed: {}", crash.summary));
    }
    let finding = ending::failure_of(tool, run)?;
    let message = finding.message?;
    Some(match finding.verdict {
        Verdict::RuntimeError => format!("crashed: {message}"),
        Verdict::TimeLimit => format!("did not finish (see `tool_time_limit`): it {message}"),
        _ => format!("was stopped: {message}"),
    })
}

/// Gives the start of a tool's message as one escaped line.
pub fn summarise_message(message: &[u8]) -> String {
    let first_lines: Vec<String> = message
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii)
        .filter(|line| !line.is_empty())
        .take(SUMMARY_LINES)
        .map(escape)
        .collect();
    clip(&first_lines.join("; "), SUMMARY_CHARACTERS)
}

/// Puts a tool's `message` after the judge's own words, unless it is empty.
pub fn with_message(own_words: &str, message: &str) -> String {
    if message.is_empty() {
        own_words.to_owned()
    } else {
        format!("{own_words}: {message}")
    }
}
