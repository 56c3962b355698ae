//! Calls a problem's checker, validator and generator.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::PathBuf;

use super::output::Output;
use super::pass::snapshot_input;
use super::protocol::{self, Report, Ruling, with_message};
use super::session::Worker;
use crate::error::{Context, Error, Result};
use crate::files::{open_printed, retry_while_locked, unwritable};
use crate::hint::Hint;
use crate::lang::Built;
use crate::problem::{Case, Role};
use crate::process::{CaptureLimit, Execution, HeadAndTail};
use crate::results::Finding;
use crate::settings::{Protocol, Settings};
use crate::text::escape;
use crate::verdict::Verdict;

pub enum ToolError {
    /// Which trusted program failed, and how.
    Failed(String),
    /// Likewise, by running out of time or memory.
    Outgrown(String),
    /// The judge could not try.
    Unable(Error),
}

impl<E: Into<Error>> From<E> for ToolError {
    fn from(cause: E) -> Self {
        ToolError::Unable(cause.into())
    }
}

/// A checker or an interactor with its arguments, and the files that they name.
pub struct Call {
    pub tool: Built,
    pub output: PathBuf,
    pub feedback: PathBuf,
    protocol: Protocol,
}

/// Whether a tool finds what it left in its folder.
#[derive(Clone, Copy, PartialEq)]
pub enum Feedback {
    Fresh,
    /// From the pass before.
    Kept,
}

impl Call {
    /// The tool gets clean copies of the case, so that it cannot harm the originals.
    pub fn lay_out(
        worker: &Worker,
        settings: &Settings,
        (role, tool): (Role, &Built),
        case: &Case,
        earlier: Feedback,
    ) -> Result<Self> {
        let folder = &worker.tool_dir;
        if earlier == Feedback::Fresh {
            folder.clear()?;
            folder.furnish(&tool.data_files)?;
        }
        let input = folder.put("input", &mut case.open_input(settings)?.reader)?;
        let answer = match case.open_answer(settings)? {
            Some(mut answer) => folder.put("answer", &mut answer.reader)?,
            None => folder.put("answer", &mut io::empty())?,
        };
        let (output, feedback) = (
            folder.path().join("output"),
            folder.path().join("feedback/"),
        );
        // CMS has no interactor of this kind.
        let is_testlibs = role == Role::Interactor && settings.protocol == Protocol::Cms;
        let protocol = if is_testlibs {
            Protocol::Testlib
        } else {
            settings.protocol
        };
        let paths: &[&PathBuf] = match protocol {
            Protocol::Testlib => &[&input, &output, &answer],
            Protocol::Cms => &[&input, &answer, &output],
            Protocol::AtCoder => &[&input, &output],
            Protocol::Kattis => {
                fs::create_dir_all(&feedback).map_err(|cause| unwritable(&feedback, cause))?;
                &[&input, &answer, &feedback]
            }
        };
        let further = settings.checker_args.iter().map(OsString::from);
        let tool = tool.with_args(paths.iter().map(OsString::from).chain(further));
        Ok(Self {
            tool,
            output,
            feedback,
            protocol,
        })
    }

    /// `heard` gives some of the solution's output.
    pub fn ruling(
        &self,
        settings: &Settings,
        run: &Execution,
        stdout: &[u8],
        heard: impl FnOnce() -> Vec<u8>,
    ) -> Ruling {
        let report = Report {
            run,
            stdout,
            feedback: &self.feedback,
        };
        protocol::on_output(self.protocol, settings, &self.tool, &report, heard)
    }

    /// Takes away the input that the tool left for another pass.
    pub fn next_input(&self) -> Result<Option<Vec<u8>>> {
        let path = self.feedback.join(protocol::NEXT_PASS);
        if !path.exists() {
            return Ok(None);
        }
        let mut input: Vec<u8> = Vec::new();
        let read = open_printed(&path).and_then(|mut file| file.read_to_end(&mut input));
        let input = read
            .and_then(|_| retry_while_locked(|| fs::remove_file(&path)))
            .map(|()| input);
        Ok(Some(input.context(format_args!(
            "cannot read {}",
            protocol::NEXT_PASS
        ))?))
    }
}

pub fn check(
    worker: &mut Worker,
    settings: &Settings,
    call: &Call,
    case: &Case,
    output: &mut Output,
) -> Result<Finding> {
    worker.tool_dir.put("output", &mut output.read()?)?;
    let (run, stdout) = consult(worker, &call.tool, &File::open(&call.output)?)?;
    let heard = || protocol::start_of(&call.output, 64 << 10).unwrap_or_default();
    let finding = call
        .ruling(settings, &run, &stdout, heard)
        .finding(Role::Checker, &call.tool);
    let had_no_answer =
        !finding.passed() && case.answer.is_none() && call.protocol != Protocol::AtCoder;
    let is_empty = finding.verdict == Verdict::WrongAnswer && output.size == 0;
    let hints = [
        had_no_answer.then_some(Hint::CheckerHadNoAnswer),
        is_empty.then_some(Hint::EmptyOutput),
    ];
    Ok(finding.with_hints(hints.into_iter().flatten()))
}

pub struct Objection {
    pub text: String,
    /// The validator broke, and so says nothing of the input.
    pub is_breakdown: bool,
}

/// The validator's objection, if it rejects the input or breaks on it.
pub fn validate(
    worker: &mut Worker,
    settings: &Settings,
    validator: &Built,
    case: &Case,
) -> Result<Option<Objection>> {
    worker.tool_dir.clear()?;
    worker.tool_dir.furnish(&validator.data_files)?;
    let input = snapshot_input(worker, settings, case)?;
    let (run, _) = consult(
        worker,
        &validator.with_args(&settings.validator_args),
        input.rewound()?,
    )?;
    let label = escape(&validator.label);
    Ok(
        match protocol::on_input(settings.protocol, validator, &run) {
            Ruling::Accept(..) => None,
            Ruling::Reject(said) => Some(Objection {
                text: with_message(&format!("{label} rejects the input"), &said),
                is_breakdown: false,
            }),
            Ruling::Broken(reason) => Some(Objection {
                text: format!("{label} {reason}"),
                is_breakdown: true,
            }),
        },
    )
}

/// What a generator prints.
pub fn generate(worker: &mut Worker, generator: &Built) -> Result<Vec<u8>, ToolError> {
    worker.tool_dir.clear()?;
    let mut input: Vec<u8> = Vec::new();
    let job = generator.job(worker.tool_dir.path());
    let run = worker
        .interpreters
        .run(&mut worker.runner, &job, None, &mut input)?;
    if run.succeeded() {
        return Ok(input);
    }
    let failed = || {
        with_message(
            &format!("failed with {}", run.exit),
            &protocol::summary(&run.stderr),
        )
    };
    let reason = protocol::malfunction(generator, &run).unwrap_or_else(failed);
    Err(ToolError::Failed(format!("{} {reason}", generator.label)))
}

/// Runs a tool for its opinion, and returns its stdout too. Hand-written ones often give their
/// message there, so it stands in for an empty stderr.
fn consult(worker: &mut Worker, tool: &Built, stdin: &File) -> Result<(Execution, Vec<u8>)> {
    let mut stdout = HeadAndTail::new(CaptureLimit::Ends);
    let job = tool.job(worker.tool_dir.path());
    let mut run = worker
        .interpreters
        .run(&mut worker.runner, &job, Some(stdin), &mut stdout)?;
    if run.stderr.is_empty() {
        run.stderr = stdout.joined();
    }
    Ok((run, stdout.joined()))
}
