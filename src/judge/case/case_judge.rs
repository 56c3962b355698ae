//! The one path by which anything is judged: a program and a case go in, and a result comes out.
//!
//! A problem may bring programs of its own, its *tools*. A checker judges an output, an interactor
//! talks with the solution, and a validator says whether an input is legal.

use super::answer_file;
use super::excerpts::{ExcerptBuilder, ExcerptOptions};
use super::hints::HintFinder;
use super::pass::{Pass, PassPlan};
use super::passes::{FileRule, PassRunner};
use super::score::{ScoredFinding, score_finding};
use crate::compile::Source;
use crate::error::Result;
use crate::hint::Hint;
use crate::input::{Spec, Text, first_violation};
use crate::judge::running::Worker;
use crate::judge::tools::{FolderState, ToolCall, ValidationFailure, run_validator};
use crate::lang::{Built, FailedCheck};
use crate::problem::{Case, Problem, Role, Tools};
use crate::process::CaptureLimit;
use crate::results::{CaseResult, Detail, Excerpts, Finding};
use crate::settings::Settings;
use crate::text::escape;
use crate::verdict::Verdict;

/// A larger input is not checked against the spec, since a mere warning is not worth the wait.
const MAX_SPEC_CHECKED_BYTES: u64 = 4 << 20;

/// Judges programs on the cases of one problem, whose tools it holds ready built.
#[derive(Clone)]
pub struct CaseJudge<'a> {
    pub settings: &'a Settings,
    pub tools: Tools<Built>,
    pub excerpt_options: ExcerptOptions,
    /// The description of the problem's input, if it has one that can be read.
    pub spec: Option<&'a Spec>,
    /// The source of the reference, a trusted solution, for a search that builds it on demand.
    pub(super) reference_source: Option<&'a Source>,
    pub problem_name: &'a str,
    /// The path of the problem's settings, for the hints that tell the user to change one.
    settings_file: &'a str,
    /// Whether stdin and stdout may stand in for the files that the problem's settings name.
    pub(super) file_rule: FileRule,
}

/// How a run of a build with run-time checks, such as those for overflow, ended.
#[derive(PartialEq)]
pub enum CheckedRun {
    Clean,
    /// This holds the description of the check that failed.
    Caught(String),
    /// No check failed, but the run crashed or exceeded a limit.
    Unfinished,
}

impl<'a> CaseJudge<'a> {
    /// Makes a judge with no tools. The caller adds them once they are built.
    pub fn without_tools(problem: &'a Problem) -> Self {
        Self {
            settings: &problem.settings,
            tools: Tools::none(),
            excerpt_options: ExcerptOptions::default(),
            spec: problem.valid_spec(),
            reference_source: problem.written_reference(),
            problem_name: &problem.name,
            settings_file: &problem.placement.settings_file,
            file_rule: FileRule::FilesOnly,
        }
    }

    /// Judges a solution on a case. If the solution fails, the input is validated, since an invalid
    /// input would not be the solution's fault.
    pub fn judge(&self, worker: &mut Worker, solution: &Built, case: &Case) -> Result<CaseResult> {
        // A conflict means that the case has two input files, or two answer files, that differ.
        if let Some(conflict) = &case.conflict {
            let finding = Finding::new(Verdict::JudgeError, escape(&conflict.text));
            return Ok(CaseResult {
                score: case.max_score.score_of_failure(),
                ..CaseResult::without_a_run(&case.name, &case.label, finding)
            });
        }
        let mut result = self.judge_without_validating(worker, solution, case)?;
        if !result.verdict().blames_solution() {
            return Ok(result);
        }
        if let Some(failure) = self.validate(worker, case)? {
            let hint = Hint::InvalidInput(result.verdict());
            result.finding = Finding::new(Verdict::JudgeError, failure.text).with_hints([hint]);
        } else if let Some(spec) = self.spec
            && case.open_input(self.settings)?.size <= MAX_SPEC_CHECKED_BYTES
            && let Some(violation) =
                first_violation(spec, &Text::parse(&case.read_input(self.settings)?))
        {
            // The spec itself may be wrong, so this adds a warning and leaves the verdict alone.
            result
                .finding
                .hints
                .push(Hint::BreaksSpec(violation.to_string()));
        }
        Ok(result)
    }

    /// Judges a solution on a case whose input is known to be valid.
    pub fn judge_without_validating(
        &self,
        worker: &mut Worker,
        solution: &Built,
        case: &Case,
    ) -> Result<CaseResult> {
        let retimed = self.with_time_limit_of_case(solution, case);
        let solution = retimed.as_ref().unwrap_or(solution);
        let capture = match self.excerpt_options.detail {
            Detail::Brief => CaptureLimit::Ends,
            Detail::Failures | Detail::Everything => CaptureLimit::Everything,
        };
        let mut pass = self.run(worker, solution, case, capture)?;
        // The run may have decided the verdict already, as a crash does.
        let mut finding = match pass.finding.take() {
            Some(finding) => finding,
            None => self.check_output(worker, case, &mut pass)?,
        };
        let hint_finder = HintFinder {
            settings: self.settings,
            tools: &self.tools,
            problem_name: self.problem_name,
            settings_file: self.settings_file,
            solution,
            case,
        };
        hint_finder.add_hints(&mut finding, &mut pass, worker)?;
        let ScoredFinding { finding, score } = score_finding(finding, case.max_score);
        let result = self.make_result(solution, case, pass, finding)?;
        Ok(CaseResult { score, ..result })
    }

    /// Gives a copy of the solution with the case's time limit, or `None` if that is the same as
    /// the problem's. A solution whose limit is a multiple of the problem's, as a debug build's is,
    /// gets the same multiple of the case's.
    pub(super) fn with_time_limit_of_case(&self, solution: &Built, case: &Case) -> Option<Built> {
        let case_limit = case.settings.as_ref()?.time_limit;
        if case_limit == self.settings.time_limit {
            return None;
        }
        let factor = solution
            .limits
            .cpu
            .div_duration_f64(self.settings.time_limit);
        let mut retimed = solution.clone();
        retimed.limits.cpu = case_limit.mul_f64(factor);
        Some(retimed)
    }

    /// Runs a program on a case, and does not check its output.
    pub(super) fn run(
        &self,
        worker: &mut Worker,
        program: &Built,
        case: &Case,
        capture: CaptureLimit,
    ) -> Result<Pass> {
        let plan = PassPlan {
            solution: program,
            case,
            settings: case.effective_settings(self.settings),
            capture,
        };
        let runner = PassRunner {
            tools: &self.tools,
            file_rule: self.file_rule,
        };
        runner.run_all(worker, plan)
    }

    /// Has the checker judge an output, or else compares the output with the answer.
    pub(super) fn check_output(
        &self,
        worker: &mut Worker,
        case: &Case,
        pass: &mut Pass,
    ) -> Result<Finding> {
        let settings = case.effective_settings(self.settings);
        let Some(checker) = self.tools.get(Role::Checker) else {
            return answer_file::compare_with_answer(case, &mut pass.output, settings);
        };
        let call = ToolCall::prepare(
            worker,
            settings,
            Role::Checker,
            checker,
            case,
            FolderState::Fresh,
        )?;
        call.run_checker(worker, settings, case, &mut pass.output)
    }

    /// Returns `None` if the validator accepts the case's input, or if there is no validator.
    pub fn validate(&self, worker: &mut Worker, case: &Case) -> Result<Option<ValidationFailure>> {
        let Some(validator) = self.tools.get(Role::Validator) else {
            return Ok(None);
        };
        run_validator(
            worker,
            case.effective_settings(self.settings),
            validator,
            case,
        )
    }

    /// Runs a build that has run-time checks, and describes the check that fails, if one does.
    pub fn find_failed_check(
        &self,
        worker: &mut Worker,
        checked_build: &Built,
        case: &Case,
    ) -> Result<Option<String>> {
        let failed = self.run_for_failed_check(worker, checked_build, case)?;
        Ok(failed.map(|check| checked_build.describe(&check)))
    }

    /// The same, but gives the check itself.
    pub fn run_for_failed_check(
        &self,
        worker: &mut Worker,
        checked_build: &Built,
        case: &Case,
    ) -> Result<Option<FailedCheck>> {
        let run = self
            .run(worker, checked_build, case, CaptureLimit::Ends)?
            .run;
        if run.succeeded() {
            return Ok(None);
        }
        Ok(checked_build.crash(&run).and_then(|crash| crash.check))
    }

    /// Runs a build that has run-time checks, and tells how that ended.
    pub fn run_with_checks(
        &self,
        worker: &mut Worker,
        checked_build: &Built,
        case: &Case,
    ) -> Result<CheckedRun> {
        let run = self
            .run(worker, checked_build, case, CaptureLimit::Ends)?
            .run;
        if run.succeeded() {
            return Ok(CheckedRun::Clean);
        }
        Ok(
            match checked_build.crash(&run).and_then(|crash| crash.check) {
                Some(check) => CheckedRun::Caught(checked_build.describe(&check)),
                None => CheckedRun::Unfinished,
            },
        )
    }

    /// Turns a result that had passed into a failure, which shows its input as all failures do.
    pub fn fail_with(
        &self,
        passed: CaseResult,
        finding: Finding,
        solution: &Built,
        case: &Case,
    ) -> Result<CaseResult> {
        let input = self.excerpt_builder(solution, case).brief_input()?;
        let excerpts = Excerpts {
            input: Some(input),
            ..Excerpts::default()
        };
        Ok(CaseResult {
            finding,
            excerpts,
            ..passed
        })
    }

    /// Makes a case's result from its verdict and from the time, memory and texts of the solution's
    /// last run, the `pass`. The result has no score.
    pub(super) fn make_result(
        &self,
        solution: &Built,
        case: &Case,
        mut pass: Pass,
        mut finding: Finding,
    ) -> Result<CaseResult> {
        // If the solution runs several times on a case, the report shows the last run's input.
        let numbered = pass.among_several.take();
        let mut shown_case = case;
        if let Some(numbered) = &numbered {
            shown_case = &numbered.case;
            if !finding.passed()
                && let Some(message) = &mut finding.message
            {
                *message = format!("pass {}: {message}", numbered.number);
            }
        }
        let excerpts = self
            .excerpt_builder(solution, shown_case)
            .build(&mut pass, &finding)?;
        Ok(CaseResult {
            pass: numbered.map(|numbered| numbered.number),
            excerpts,
            cpu: pass.run.cpu,
            wall: pass.run.wall,
            memory_kib: pass.run.memory_kib,
            ..CaseResult::without_a_run(&case.name, &case.label, finding)
        })
    }

    fn excerpt_builder<'b>(&'b self, solution: &'b Built, case: &'b Case) -> ExcerptBuilder<'b> {
        ExcerptBuilder {
            options: &self.excerpt_options,
            settings: self.settings,
            solution,
            case,
        }
    }
}
