//! One call of a checker or an interactor: the files that it is given, and its arguments.
//!
//! These *tools* are programs of the problem's. A checker judges a finished output, and an
//! interactor talks with the solution. A tool's *protocol* says which arguments it takes and how it
//! answers: as with the library testlib, or as on the contest systems Kattis, CMS or AtCoder.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::protocol::{self, NEXT_PASS_FILE, ToolResponse};
use super::ruling::{Ruling, run_tool};
use crate::error::{Context, Result};
use crate::files::{open_printed, retry_while_locked, unwritable};
use crate::hint::Hint;
use crate::judge::running::{CapturedOutput, Worker};
use crate::lang::Built;
use crate::problem::{Case, Role};
use crate::process::Execution;
use crate::results::Finding;
use crate::settings::{Protocol, Settings};
use crate::verdict::Verdict;

const OUTPUT_FILE: &str = "output";

/// A checker or an interactor that is ready to run on one case.
pub struct ToolCall {
    /// The tool, with the arguments that its protocol asks for.
    pub tool: Built,
    /// The file in which a checker finds the solution's output. A testlib interactor may write it.
    pub output_path: PathBuf,
    /// The folder in which a Kattis tool writes its message and its score.
    feedback_dir: PathBuf,
    protocol: Protocol,
}

/// What a tool finds in its folder, beside the case's files.
#[derive(Clone, Copy, PartialEq)]
pub enum FolderState {
    Fresh,
    /// In a problem that runs the solution several times on one case, the tool remembers things by
    /// leaving files for its next call.
    KeptFromLastPass,
}

impl ToolCall {
    /// Writes copies of the case's files in the tools' folder, so that the tool cannot harm the
    /// originals. A case with no answer gets an empty one.
    pub fn prepare(
        worker: &Worker,
        settings: &Settings,
        role: Role,
        tool: &Built,
        case: &Case,
        folder_state: FolderState,
    ) -> Result<Self> {
        let folder = &worker.tool_dir;
        if folder_state == FolderState::Fresh {
            folder.reset_for(tool)?;
        }
        let input_path = folder.write_file("input", &mut case.open_input(settings)?.reader)?;
        let answer_path = match case.open_answer(settings)? {
            Some(mut answer) => folder.write_file("answer", &mut answer.reader)?,
            None => folder.write_file("answer", &mut io::empty())?,
        };
        let output_path = folder.path().join(OUTPUT_FILE);
        let feedback_dir = folder.path().join("feedback/");

        let protocol = match settings.protocol {
            // The CMS protocol covers only checkers, so an interactor follows testlib's.
            Protocol::Cms if role == Role::Interactor => Protocol::Testlib,
            protocol => protocol,
        };
        let paths: &[&Path] = match protocol {
            Protocol::Testlib => &[&input_path, &output_path, &answer_path],
            Protocol::Cms => &[&input_path, &answer_path, &output_path],
            Protocol::AtCoder => &[&input_path, &output_path],
            Protocol::Kattis => {
                fs::create_dir_all(&feedback_dir)
                    .map_err(|cause| unwritable(&feedback_dir, cause))?;
                &[&input_path, &answer_path, &feedback_dir]
            }
        };
        let tool = tool.with_args(paths).with_args(&settings.checker_args);
        Ok(Self {
            tool,
            output_path,
            feedback_dir,
            protocol,
        })
    }

    /// Runs the tool, which is a checker, on the solution's output.
    pub fn run_checker(
        &self,
        worker: &mut Worker,
        settings: &Settings,
        case: &Case,
        output: &mut CapturedOutput,
    ) -> Result<Finding> {
        worker
            .tool_dir
            .write_file(OUTPUT_FILE, &mut output.read()?)?;
        let run = run_tool(worker, &self.tool, &File::open(&self.output_path)?)?;
        let start_of_output = || protocol::read_start(&self.output_path).unwrap_or_default();
        let ruling = self.ruling(settings, &run.execution, &run.stdout, start_of_output);
        let mut finding = ruling.into_finding(Role::Checker, &self.tool);
        // AtCoder's tools are never given an answer, so they cannot have missed it.
        if !finding.passed() && case.answer.is_none() && self.protocol != Protocol::AtCoder {
            finding.hints.push(Hint::CheckerHadNoAnswer);
        }
        if finding.verdict == Verdict::WrongAnswer && output.size == 0 {
            finding.hints.push(Hint::EmptyOutput);
        }
        Ok(finding)
    }

    /// Says what the tool decided in its finished `run`. `solution_output` gives some of what the
    /// solution printed. The tool may quote that, and a quoted traceback must not pass for a crash
    /// of the tool.
    pub fn ruling(
        &self,
        settings: &Settings,
        run: &Execution,
        stdout: &[u8],
        solution_output: impl FnOnce() -> Vec<u8>,
    ) -> Ruling {
        let response = ToolResponse {
            run,
            stdout,
            feedback_dir: &self.feedback_dir,
        };
        protocol::ruling_on_output(
            self.protocol,
            settings,
            &self.tool,
            &response,
            solution_output,
        )
    }

    /// Reads and deletes the input that the tool has left for another run of the solution.
    pub fn take_next_input(&self) -> Result<Option<Vec<u8>>> {
        let path = self.feedback_dir.join(NEXT_PASS_FILE);
        if !path.exists() {
            return Ok(None);
        }
        let input = read_and_delete(&path).context(format_args!("cannot read {NEXT_PASS_FILE}"))?;
        Ok(Some(input))
    }
}

fn read_and_delete(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes: Vec<u8> = Vec::new();
    open_printed(path)?.read_to_end(&mut bytes)?;
    retry_while_locked(|| fs::remove_file(path))?;
    Ok(bytes)
}
