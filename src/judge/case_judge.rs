//! The one judging path: a program and a case go in, and a result comes out.

use std::borrow::Cow;
use std::io::Read;

use super::excerpts::{Evidence, Exhibit};
use super::output::Output;
use super::pass::Pass;
use super::protocol::with_message;
use super::session::Worker;
use super::tools::{Call, Feedback, Objection};
use super::{batch, diff, ending, interactive, tools};
use crate::compile::Variant;
use crate::error::Result;
use crate::files::{Data, copy_buffered, open_printed};
use crate::hint::Hint;
use crate::input::{Spec, Text, first_violation};
use crate::lang::Built;
use crate::problem::{Case, Mode, Role, Tools, dialogue};
use crate::process::{CaptureLimit, shell};
use crate::results::{CaseResult, Detail, Excerpts, Finding};
use crate::scoring::{Award, MaxScore, Score, figure};
use crate::settings::{Protocol, Settings};
use crate::text::escape;
use crate::verdict::Verdict;

/// A larger input is not held against the spec just for a warning.
const LARGEST_DOUBTED: u64 = 4 << 20;

/// A prepared problem: its settings, with its tools built.
#[derive(Clone)]
pub struct CaseJudge<'a> {
    pub settings: &'a Settings,
    pub tools: Tools<Built>,
    pub evidence: Evidence,
    pub spec: Option<&'a Spec>,
    /// The problem's name and its settings file, which hints refer to.
    pub problem_name: &'a str,
    pub settings_file: &'a str,
    /// Whether a program may use stdin and stdout in place of the problem's files, as trusted ones may.
    pub allows_streams: bool,
}

/// What a trusted program makes of a case.
pub enum Answer {
    Given(Vec<u8>),
    /// It failed, or the checker rejects its output as an answer to itself.
    Failed(Box<CaseResult>),
}

/// The finding as it stands once the checker's award is held against the case's worth.
fn rate(finding: Finding, max_score: MaxScore) -> (Finding, Option<Score>) {
    match (max_score.earned(finding.award), finding.award) {
        _ if !finding.passed() => (finding, max_score.forfeited()),
        (Ok(None), Some(Award::Share(share))) if share < 1.0 => {
            let lead = format!(
                "the checker gives it {}% of full marks",
                figure(share * 100.0)
            );
            let message = with_message(&lead, &finding.message.unwrap_or_default());
            (Finding::new(Verdict::WrongAnswer, message), None)
        }
        (Ok(score), _) => (finding, score),
        (Err(fault), _) => (
            Finding::new(Verdict::JudgeError, format!("the checker {fault}")),
            max_score.forfeited(),
        ),
    }
}

/// Offers the input both on stdin and as `input_file`, and takes `output_file` if it is written.
fn run_either_way(
    worker: &mut Worker,
    settings: &Settings,
    program: &Built,
    case: &Case,
    capture: CaptureLimit,
) -> Result<Pass> {
    if let Some(name) = &settings.input_file {
        worker
            .solution_dir
            .put(name, &mut case.open_input(settings)?.reader)?;
    }
    let mut on_streams = settings.clone();
    (on_streams.input_file, on_streams.output_file) = (None, None);
    let mut pass = batch::run(worker, &on_streams, program, case, capture)?;
    if let Some(name) = &settings.output_file
        && let Ok(file) = open_printed(&worker.solution_dir.path().join(name))
    {
        pass.output = Output::new(case, settings, &worker.spool)?;
        copy_buffered(&mut file.take(program.limits.output + 1), &mut pass.output)?;
        if pass.output.size > program.limits.output {
            pass.finding = Some(ending::too_much_output(program.limits));
        }
    }
    Ok(pass)
}

impl CaseJudge<'_> {
    pub fn judge(&self, worker: &mut Worker, solution: &Built, case: &Case) -> Result<CaseResult> {
        if let Some(conflict) = &case.conflict {
            let finding = Finding::new(Verdict::JudgeError, escape(&conflict.text));
            return Ok(self.rate_as(CaseResult::without_a_run("", "", finding), case));
        }
        let mut result = self.judge_valid(worker, solution, case)?;
        if result.verdict().blames_solution()
            && let Some(objection) = self.validate(worker, case)?
        {
            let hint = Hint::InvalidInput(result.verdict());
            result.finding = Finding::new(Verdict::JudgeError, objection).with_hints([hint]);
        } else if let Some(spec) = self.spec.filter(|_| result.verdict().blames_solution())
            && case.open_input(self.settings)?.size <= LARGEST_DOUBTED
        {
            let fault = first_violation(spec, &Text::parse(&case.read_input(self.settings)?));
            result
                .finding
                .hints
                .extend(fault.map(|fault| Hint::SpecObjects(fault.to_string())));
        }
        Ok(result)
    }

    /// Judges a case that needs no validating.
    pub fn judge_valid(
        &self,
        worker: &mut Worker,
        solution: &Built,
        case: &Case,
    ) -> Result<CaseResult> {
        let (settings, retimed) = (
            case.effective_settings(self.settings),
            self.retimed(solution, case),
        );
        let solution = retimed.as_ref().unwrap_or(solution);
        let is_brief = self.evidence.detail == Detail::Brief;
        let capture = if is_brief {
            CaptureLimit::Ends
        } else {
            CaptureLimit::Everything
        };
        let mut pass = self.run(worker, solution, case, capture)?;
        let mut finding = match (pass.finding.take(), self.tools.get(Role::Checker)) {
            (Some(finding), _) => finding,
            (None, Some(checker)) => self.check(worker, checker, case, &mut pass)?,
            (None, None) => diff::check(case, &mut pass.output, settings)?,
        };
        if finding.passed() && solution.variant == Variant::Optimised {
            finding.hints.extend(ending::close_calls(
                &pass.run,
                pass.output.size,
                solution.limits,
            ));
        } else if finding.verdict == Verdict::WrongAnswer
            && let Some(cause) = self.cause_of_missing_output(worker, solution, &pass)
        {
            finding
                .hints
                .retain(|hint| !hint.suspects_a_missing_flush());
            finding.hints.push(cause);
        }
        if finding
            .hints
            .iter()
            .any(|hint| matches!(hint, Hint::PassesUnder(..)))
        {
            finding.hints.push(Hint::SetIn(escape(self.settings_file)));
        } else if !finding.passed() && self.looks_interactive(case, &mut pass)? {
            finding
                .hints
                .retain(|hint| !hint.suspects_a_missing_flush());
            finding
                .hints
                .push(Hint::LooksInteractive(escape(shell::quote(
                    self.problem_name,
                ))));
        }
        let (finding, score) = rate(finding, case.max_score);
        Ok(CaseResult {
            score,
            ..self.result(solution, case, pass, finding)?
        })
    }

    /// Whether a case of a problem with no interactor seems to be one side of a dialogue.
    fn looks_interactive(&self, case: &Case, pass: &mut Pass) -> Result<bool> {
        // Whoever wrote a checker knows what kind of problem it is.
        if self.tools.has(Role::Interactor) || self.tools.has(Role::Checker) {
            return Ok(false);
        }
        if let Some(mut answer) = case.open_answer(self.settings)?
            && dialogue::has_queries(&mut answer.reader)?
        {
            return Ok(true);
        }
        // Queries in an input prove nothing, since many ordinary problems have them.
        Ok(dialogue::has_queries(&mut pass.output.read()?)?
            || dialogue::has_replies(&mut case.open_input(self.settings)?.reader)?)
    }

    /// Makes a result that of `case`, which has the same files but may be worth something else.
    pub fn rate_as(&self, result: CaseResult, case: &Case) -> CaseResult {
        let (finding, score) = rate(result.finding, case.max_score);
        CaseResult {
            name: case.name.clone(),
            path: case.label.clone(),
            finding,
            score,
            ..result
        }
    }

    /// The solution under the case's own time limit, if it has one.
    fn retimed(&self, solution: &Built, case: &Case) -> Option<Built> {
        let own = case
            .settings
            .as_ref()
            .filter(|it| it.time_limit != self.settings.time_limit)?;
        let mut retimed = solution.clone();
        retimed.limits.cpu = own.time_limit.mul_f64(
            solution
                .limits
                .cpu
                .div_duration_f64(self.settings.time_limit),
        );
        Some(retimed)
    }

    fn check(
        &self,
        worker: &mut Worker,
        checker: &Built,
        case: &Case,
        pass: &mut Pass,
    ) -> Result<Finding> {
        let settings = case.effective_settings(self.settings);
        let call = Call::lay_out(
            worker,
            settings,
            (Role::Checker, checker),
            case,
            Feedback::Fresh,
        )?;
        tools::check(worker, settings, &call, case, &mut pass.output)
    }

    /// Why the case's input cannot be trusted, if the validator rejects it or breaks on it.
    pub fn validate(&self, worker: &mut Worker, case: &Case) -> Result<Option<String>> {
        Ok(self
            .objection(worker, case)?
            .map(|objection| objection.text))
    }

    pub fn objection(&self, worker: &mut Worker, case: &Case) -> Result<Option<Objection>> {
        let validator = self.tools.get(Role::Validator);
        let settings = case.effective_settings(self.settings);
        validator.map_or(Ok(None), |it| tools::validate(worker, settings, it, case))
    }

    /// What a build with run-time checks catches on a case.
    pub fn caught_by(
        &self,
        worker: &mut Worker,
        checked: &Built,
        case: &Case,
    ) -> Result<Option<String>> {
        let run = self.run(worker, checked, case, CaptureLimit::Ends)?.run;
        let crash = checked.crash(&run).filter(|_| !run.succeeded());
        Ok(crash
            .and_then(|crash| crash.check)
            .map(|check| checked.describe(&check)))
    }

    /// Turns a pass into a failure.
    pub fn reconsider(
        &self,
        passed: CaseResult,
        solution: &Built,
        case: &Case,
        finding: Finding,
    ) -> Result<CaseResult> {
        let exhibit = Exhibit {
            evidence: &self.evidence,
            settings: self.settings,
            solution,
            case,
        };
        let excerpts = Excerpts {
            input: Some(exhibit.brief_input()?),
            ..Excerpts::default()
        };
        Ok(CaseResult {
            finding,
            excerpts,
            ..passed
        })
    }

    /// The judge for a program that supplies answers. A brute force is seldom written for the
    /// problem's files, so it may read and write either way.
    pub fn for_trusted(&self) -> Cow<'_, Self> {
        if self.settings.input_file.is_none() && self.settings.output_file.is_none() {
            return Cow::Borrowed(self);
        }
        Cow::Owned(Self {
            allows_streams: true,
            ..self.clone()
        })
    }

    /// The file that a trusted program has just written, if that is not where its output is expected.
    fn unexpected_file(&self, worker: &Worker, trusted: &Built) -> Option<String> {
        let expected = self.settings.output_file.as_ref();
        if expected.is_some_and(|name| worker.solution_dir.path().join(name).exists()) {
            return None;
        }
        let mut on_stdout = self.settings.clone();
        on_stdout.output_file = None;
        batch::stray_file(worker, &on_stdout, trusted)
    }

    pub fn answer(&self, worker: &mut Worker, trusted: &Built, case: &Case) -> Result<Answer> {
        let unanswered = Case {
            answer: None,
            ..case.clone()
        };
        let mut pass = self
            .for_trusted()
            .run(worker, trusted, &unanswered, CaptureLimit::Ends)?;
        let mut finding = pass.finding.take().unwrap_or_else(Finding::accepted);
        // A thread's crash leaves the exit status at 0, and the answer unfinished.
        if let Some(crash) = trusted.crash(&pass.run).filter(|_| finding.passed()) {
            finding = Finding::new(
                Verdict::RuntimeError,
                Hint::ThreadCrashed(crash.summary).to_string(),
            );
        }
        if finding.passed()
            && pass.output.size == 0
            && !self.tools.has(Role::Interactor)
            && let Some(name) = self.unexpected_file(worker, trusted)
        {
            let hint = Hint::WroteAFile(name, false);
            finding = Finding::new(Verdict::WrongAnswer, hint.to_string());
        }
        if finding.passed() {
            let answer = pass.output.read_all()?;
            if let (Some(checker), Mode::Batch) = (self.tools.get(Role::Checker), self.tools.mode())
                && pass.stage.is_none()
            {
                finding =
                    self.check(worker, checker, &unanswered.with_answer(&answer), &mut pass)?;
            }
            if finding.passed() {
                return Ok(Answer::Given(answer));
            }
        }
        Ok(Answer::Failed(Box::new(
            self.result(trusted, case, pass, finding)?,
        )))
    }

    /// The last of its passes, with the time and memory of the one that took most.
    pub(super) fn run(
        &self,
        worker: &mut Worker,
        program: &Built,
        case: &Case,
        capture: CaptureLimit,
    ) -> Result<Pass> {
        let settings = case.effective_settings(self.settings);
        let (mut pass, mut call) =
            self.run_once(worker, program, case, Feedback::Fresh, capture)?;
        if settings.passes == 1 || settings.protocol != Protocol::Kattis {
            return Ok(pass);
        }
        let (mut current, mut earlier) = (case.clone(), Feedback::Fresh);
        for number in 1.. {
            if let (None, Some(checker)) = (&pass.finding, self.tools.get(Role::Checker)) {
                let checker = Call::lay_out(
                    worker,
                    settings,
                    (Role::Checker, checker),
                    &current,
                    earlier,
                )?;
                let checker = call.insert(checker);
                pass.finding = Some(tools::check(
                    worker,
                    settings,
                    checker,
                    &current,
                    &mut pass.output,
                )?);
            }
            pass.stage = Some((number, current.clone()));
            let accepting = call.filter(|_| pass.finding.as_ref().is_some_and(Finding::passed));
            let Some(input) = accepting.map_or(Ok(None), |call| call.next_input())? else {
                break;
            };
            if number == settings.passes {
                let fault = format!("the checker asks for another pass, but `passes` is {number}");
                pass.finding = Some(Finding::new(Verdict::JudgeError, fault));
                break;
            }
            (current.input, earlier) = (Data::Memory(input.into()), Feedback::Kept);
            current.label = format!("the input of pass {}", number + 1);
            let before = pass.run;
            (pass, call) = self.run_once(worker, program, &current, earlier, capture)?;
            pass.run.cpu = pass.run.cpu.max(before.cpu);
            pass.run.wall = pass.run.wall.max(before.wall);
            pass.run.memory_kib = pass.run.memory_kib.max(before.memory_kib);
        }
        Ok(pass)
    }

    /// Also returns how the interactor was called.
    fn run_once(
        &self,
        worker: &mut Worker,
        program: &Built,
        case: &Case,
        earlier: Feedback,
        capture: CaptureLimit,
    ) -> Result<(Pass, Option<Call>)> {
        let settings = case.effective_settings(self.settings);
        worker.solution_dir.clear()?;
        worker.solution_dir.furnish(&program.data_files)?;
        let Mode::Interactive { interactor } = self.tools.mode() else {
            let run = if self.allows_streams {
                run_either_way
            } else {
                batch::run
            };
            return Ok((run(worker, settings, program, case, capture)?, None));
        };
        let call = Call::lay_out(
            worker,
            settings,
            (Role::Interactor, interactor),
            case,
            earlier,
        )?;
        let mut pass = interactive::run(worker, settings, &call, program, case, capture)?;
        // A testlib interactor may leave the last word to a checker or an answer file.
        if settings.protocol != Protocol::Kattis
            && (self.tools.has(Role::Checker) || pass.output.size > 0 && case.answer.is_some())
        {
            pass.finding
                .take_if(|finding| finding.passed() && finding.award.is_none());
        }
        Ok((pass, Some(call)))
    }

    fn cause_of_missing_output(
        &self,
        worker: &Worker,
        solution: &Built,
        pass: &Pass,
    ) -> Option<Hint> {
        match (
            solution.crash(&pass.run).filter(|_| pass.run.succeeded()),
            self.tools.mode(),
        ) {
            (Some(crash), _) => Some(Hint::ThreadCrashed(crash.summary)),
            (None, Mode::Batch) if pass.output.size == 0 => {
                let is_debug = solution.variant == Variant::Debug;
                batch::stray_file(worker, self.settings, solution)
                    .map(|name| Hint::WroteAFile(name, is_debug))
            }
            _ => None,
        }
    }

    fn result(
        &self,
        solution: &Built,
        case: &Case,
        mut pass: Pass,
        mut finding: Finding,
    ) -> Result<CaseResult> {
        let (number, staged) = pass.stage.take().unzip();
        if let Some((number, message)) = number
            .filter(|_| !finding.passed())
            .zip(finding.message.as_mut())
        {
            *message = format!("pass {number}: {message}");
        }
        let (evidence, settings) = (&self.evidence, self.settings);
        let exhibit = Exhibit {
            evidence,
            settings,
            solution,
            case: staged.as_ref().unwrap_or(case),
        };
        Ok(CaseResult {
            pass: number,
            excerpts: exhibit.excerpts(&mut pass, &finding, case.max_score)?,
            cpu: pass.run.cpu,
            wall: pass.run.wall,
            memory_kib: pass.run.memory_kib,
            ..CaseResult::without_a_run(&case.name, &case.label, finding)
        })
    }
}
