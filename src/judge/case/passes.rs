//! Runs a solution on a case as often as the problem asks: once, or in several passes.
//!
//! A pass is one run of the solution. It may be judged by a *tool*, a program of the problem's: a
//! checker reads the output, and an interactor talks with the solution.
//!
//! Only tools that follow the conventions of the online judge Kattis can ask for several passes.
//! After a pass that it accepts, such a tool may leave an input for the next pass.

use super::pass::{NumberedPass, Pass, PassPlan};
use super::{batch, interactive};
use crate::error::Result;
use crate::files::Data;
use crate::judge::running::Worker;
use crate::judge::tools::{FolderState, ToolCall};
use crate::lang::Built;
use crate::problem::{Case, Mode, Role, Tools};
use crate::process::Execution;
use crate::results::Finding;
use crate::settings::Protocol;
use crate::verdict::Verdict;

/// How a program may read and write in a problem that has an `input_file` or an `output_file`.
#[derive(Clone, Copy, PartialEq)]
pub enum FileRule {
    /// It has to use those files, as a solution does.
    FilesOnly,
    /// It may use stdin and stdout in their place. A brute force is seldom written for the files.
    FilesOrStreams,
}

pub struct PassRunner<'a> {
    pub tools: &'a Tools<Built>,
    pub file_rule: FileRule,
}

/// A pass, and the call of the tool that has judged it, if any has.
struct PassWithTool {
    pass: Pass,
    tool_call: Option<ToolCall>,
}

impl PassRunner<'_> {
    /// Returns the last pass. Its time and memory are the most that any of the passes used.
    pub fn run_all(&self, worker: &mut Worker, plan: PassPlan) -> Result<Pass> {
        if plan.settings.passes == 1 || plan.settings.protocol != Protocol::Kattis {
            return Ok(self.run_once(worker, plan, FolderState::Fresh)?.pass);
        }
        let mut case: Case = plan.case.clone();
        let mut number = 1;
        let mut earlier_run: Option<Execution> = None;
        loop {
            let folder_state = if number == 1 {
                FolderState::Fresh
            } else {
                FolderState::KeptFromLastPass
            };
            let PassWithTool {
                mut pass,
                tool_call,
            } = self.run_and_check(
                worker,
                PassPlan {
                    case: &case,
                    ..plan
                },
                folder_state,
            )?;
            if let Some(earlier) = &earlier_run {
                pass.run.cpu = pass.run.cpu.max(earlier.cpu);
                pass.run.wall = pass.run.wall.max(earlier.wall);
                pass.run.memory_kib = pass.run.memory_kib.max(earlier.memory_kib);
            }
            pass.among_several = Some(NumberedPass {
                number,
                case: case.clone(),
            });

            let is_accepted = pass.finding.as_ref().is_some_and(Finding::passed);
            let next_input = match tool_call {
                Some(tool_call) if is_accepted => tool_call.take_next_input()?,
                _ => None,
            };
            let Some(next_input) = next_input else {
                return Ok(pass);
            };
            if number == plan.settings.passes {
                let message =
                    format!("the checker asks for another pass, but `passes` is {number}");
                pass.finding = Some(Finding::new(Verdict::JudgeError, message));
                return Ok(pass);
            }
            number += 1;
            case.input = Data::Memory(next_input.into());
            case.label = format!("the input of pass {number}");
            earlier_run = Some(pass.run);
        }
    }

    /// Runs one pass, and has the checker judge it unless its verdict is decided already.
    fn run_and_check(
        &self,
        worker: &mut Worker,
        plan: PassPlan,
        folder_state: FolderState,
    ) -> Result<PassWithTool> {
        let PassPlan { case, settings, .. } = plan;
        let PassWithTool {
            mut pass,
            mut tool_call,
        } = self.run_once(worker, plan, folder_state)?;
        if pass.finding.is_none()
            && let Some(checker) = self.tools.get(Role::Checker)
        {
            let call =
                ToolCall::prepare(worker, settings, Role::Checker, checker, case, folder_state)?;
            pass.finding = Some(call.run_checker(worker, settings, case, &mut pass.output)?);
            tool_call = Some(call);
        }
        Ok(PassWithTool { pass, tool_call })
    }

    /// Runs one pass, against the interactor if there is one. The checker is not called.
    fn run_once(
        &self,
        worker: &mut Worker,
        plan: PassPlan,
        folder_state: FolderState,
    ) -> Result<PassWithTool> {
        let PassPlan {
            solution,
            case,
            settings,
            ..
        } = plan;
        worker.solution_dir.reset_for(solution)?;
        let Mode::Interactive { interactor } = self.tools.mode() else {
            let pass = match self.file_rule {
                FileRule::FilesOnly => batch::run(worker, plan)?,
                FileRule::FilesOrStreams => batch::run_with_files_or_streams(worker, plan)?,
            };
            return Ok(PassWithTool {
                pass,
                tool_call: None,
            });
        };
        let call = ToolCall::prepare(
            worker,
            settings,
            Role::Interactor,
            interactor,
            case,
            folder_state,
        )?;
        let mut pass = interactive::run(worker, plan, &call)?;

        // An interactor written with the library testlib may write an output, and leave it to the
        // checker or the answer file to judge that. Its acceptance then decides nothing, unless it
        // came with an award, which is a score. Clearing the finding has the output checked.
        let can_compare = pass.output.size > 0 && case.answer.is_some();
        if settings.protocol != Protocol::Kattis
            && (self.tools.has(Role::Checker) || can_compare)
            && let Some(finding) = &pass.finding
            && finding.passed()
            && finding.award.is_none()
        {
            pass.finding = None;
        }
        Ok(PassWithTool {
            pass,
            tool_call: Some(call),
        })
    }
}
