//! Runs a program on some of the tests of a case that holds several. Such a run is a *trial*.
//!
//! The trials share a small budget, since the user already has the verdict and waits only for a
//! detail. The budget is of CPU time, so that a busy machine does not change what is found. Tests
//! are indexed from 0.

use std::collections::HashMap;
use std::io::Write;
use std::ops::Range;
use std::rc::Rc;
use std::time::{Duration, Instant};

use super::lines::{Lines, without_outer_breaks};
use crate::error::Error;
use crate::files::Data;
use crate::input::MultiTestInput;
use crate::judge::case::case_judge::CaseJudge;
use crate::judge::case::pass::Pass;
use crate::judge::running::{CapturedOutput, Worker};
use crate::lang::Built;
use crate::problem::{Case, Role};
use crate::process::{CaptureLimit, Execution};
use crate::results::Finding;
use crate::verdict::Verdict;

const CPU_BUDGET: Duration = Duration::from_secs(3);
/// No trial starts after this long. It bounds what uses no CPU time of the solution's, such as a
/// slow checker.
const MAX_WALL_TIME: Duration = Duration::from_secs(10);
/// A trial that the search can do without gets no more than this.
const OPTIONAL_TRIAL_TIME: Duration = Duration::from_secs(1);
/// The outputs and the answer are held in memory, so longer ones are left alone.
pub const MAX_TEXT_BYTES: u64 = 8 << 20;

/// Why the trials end with nothing found.
pub enum Stop {
    /// The budget is spent, or a trial showed that nothing can be said for sure.
    GaveUp,
    Failed(Error),
}

impl From<Error> for Stop {
    fn from(error: Error) -> Self {
        Stop::Failed(error)
    }
}

/// Turns giving up into `None`.
pub fn unless_given_up<T>(outcome: Result<T, Stop>) -> Result<Option<T>, Error> {
    match outcome {
        Ok(found) => Ok(Some(found)),
        Err(Stop::GaveUp) => Ok(None),
        Err(Stop::Failed(error)) => Err(error),
    }
}

pub struct Trial {
    pub output: Lines,
    /// The verdict, if the program crashed or exceeded a limit.
    pub failure: Option<Finding>,
    run: Execution,
}

impl Trial {
    pub fn has_failed_with(&self, verdict: Verdict) -> bool {
        self.failure
            .as_ref()
            .is_some_and(|failure| failure.verdict == verdict)
    }
}

pub struct Trials<'a> {
    pub judge: &'a CaseJudge<'a>,
    pub worker: &'a mut Worker,
    pub case: &'a Case,
    pub input: &'a MultiTestInput,
    solution: Built,
    /// The solution's trials so far, by their tests.
    finished: HashMap<Range<usize>, Rc<Trial>>,
    cpu_left: Duration,
    started: Instant,
}

impl<'a> Trials<'a> {
    pub fn new(
        judge: &'a CaseJudge<'a>,
        worker: &'a mut Worker,
        solution: &Built,
        case: &'a Case,
        input: &'a MultiTestInput,
    ) -> Self {
        let retimed = judge.with_time_limit_of_case(solution, case);
        Self {
            judge,
            worker,
            case,
            input,
            solution: retimed.unwrap_or_else(|| solution.clone()),
            finished: HashMap::new(),
            cpu_left: CPU_BUDGET,
            started: Instant::now(),
        }
    }

    pub fn test_count(&self) -> usize {
        self.input.test_count()
    }

    pub fn has_checker(&self) -> bool {
        self.judge.tools.has(Role::Checker)
    }

    pub fn time_limit(&self) -> Duration {
        self.solution.limits.cpu
    }

    /// Makes room in the budget for a trial that uses up the solution's time limit.
    pub fn allow_one_timeout(&mut self) {
        self.cpu_left += self.time_limit();
    }

    /// Runs the solution on these tests, unless that has been done.
    pub fn run(&mut self, tests: Range<usize>) -> Result<Rc<Trial>, Stop> {
        self.run_within(tests, self.time_limit())?
            .ok_or(Stop::GaveUp)
    }

    /// Runs the solution on these tests, even if that has been done.
    pub fn run_again(&mut self, tests: Range<usize>) -> Result<Rc<Trial>, Stop> {
        self.finished.remove(&tests);
        self.run(tests)
    }

    /// Gives the solution's trial on these tests if that ends well and soon, and if there are any.
    pub fn run_if_quick(&mut self, tests: Range<usize>) -> Result<Option<Rc<Trial>>, Error> {
        if tests.is_empty() {
            return Ok(None);
        }
        let trial = unless_given_up(self.run_within(tests, OPTIONAL_TRIAL_TIME))?.flatten();
        Ok(trial.filter(|trial| trial.failure.is_none()))
    }

    /// Returns `None` if the solution needs more than `time`, and that is less than its limit.
    pub fn run_within(
        &mut self,
        tests: Range<usize>,
        time: Duration,
    ) -> Result<Option<Rc<Trial>>, Stop> {
        if let Some(trial) = self.finished.get(&tests) {
            return Ok(Some(trial.clone()));
        }
        let solution = self.solution.clone();
        let Some(trial) = self.run_program(self.judge, solution, tests.clone(), time)? else {
            return Ok(None);
        };
        let trial = Rc::new(trial);
        self.finished.insert(tests, trial.clone());
        Ok(Some(trial))
    }

    /// Gives what the reference, a trusted solution, prints for these tests.
    pub fn ask_reference(&mut self, reference: &Built, tests: Range<usize>) -> Result<Lines, Stop> {
        let judge = self.judge.for_trusted_program();
        match self.run_program(&judge, reference.clone(), tests, OPTIONAL_TRIAL_TIME)? {
            Some(trial) if trial.failure.is_none() => Ok(trial.output),
            _ => Err(Stop::GaveUp),
        }
    }

    fn run_program(
        &mut self,
        judge: &CaseJudge,
        mut program: Built,
        tests: Range<usize>,
        time: Duration,
    ) -> Result<Option<Trial>, Stop> {
        if self.cpu_left.is_zero() || self.started.elapsed() > MAX_WALL_TIME {
            return Err(Stop::GaveUp);
        }
        let usual_limit = program.limits.cpu;
        program.limits.cpu = usual_limit.min(time).min(self.cpu_left);
        let case = self.case_of(tests, None);
        let mut pass = judge.run(self.worker, &program, &case, CaptureLimit::Ends)?;
        self.cpu_left = self.cpu_left.saturating_sub(pass.run.cpu);

        let mut output: Vec<u8> = Vec::new();
        if pass.output.size <= MAX_TEXT_BYTES {
            output = pass.output.read_all()?;
        } else if pass.finding.is_none() {
            return Err(Stop::GaveUp);
        }
        let trial = Trial {
            output: Lines::new(output),
            failure: pass.finding,
            run: pass.run,
        };
        if trial.has_failed_with(Verdict::TimeLimit) && program.limits.cpu < usual_limit {
            return Ok(None);
        }
        Ok(Some(trial))
    }

    fn case_of(&self, tests: Range<usize>, answer: Option<&[u8]>) -> Case {
        Case {
            input: Data::Memory(self.input.with_only(tests).into()),
            answer: answer.map(|answer| Data::Memory(answer.into())),
            ..self.case.clone()
        }
    }

    /// Judges the solution on these tests. A checker, the program that judges outputs, may do
    /// without an `answer`.
    pub fn judge(&mut self, tests: Range<usize>, answer: Option<&[u8]>) -> Result<Finding, Stop> {
        let trial = self.run(tests.clone())?;
        if let Some(failure) = &trial.failure {
            return Ok(failure.clone());
        }
        let output = trial.output.bytes();
        if !self.has_checker()
            && let Some(answer) = answer
            && self.are_same(output, answer)?
        {
            return Ok(Finding::accepted());
        }
        let case = self.case_of(tests, answer);
        let settings = case.effective_settings(self.judge.settings);
        let mut captured = CapturedOutput::new(&case, settings, &self.worker.spool_dir)?;
        captured.write_all(output).map_err(Error::from)?;
        let mut pass = Pass::new(trial.run.clone(), captured, None);
        let finding = self.judge.check_output(self.worker, &case, &mut pass)?;
        if finding.passed() || finding.verdict.blames_solution() {
            Ok(finding)
        } else {
            // A checker that breaks was probably given the wrong part of the answer.
            Err(Stop::GaveUp)
        }
    }

    /// Compares by the problem's rules, such as its tolerance. Empty lines at either end are left
    /// out, since they may belong to a neighbouring test.
    pub fn are_same(&self, output: &[u8], answer: &[u8]) -> Result<bool, Error> {
        self.case
            .with_answer(without_outer_breaks(answer))
            .answer_matches(without_outer_breaks(output), self.judge.settings)
    }

    /// If `output` is what the answer has from the line `start` on, gives the line after that.
    pub fn end_of_match(
        &self,
        output: &Lines,
        answer: &Lines,
        start: usize,
    ) -> Result<Option<usize>, Error> {
        let Some(lines) = answer.lines_from(start, output.token_count()) else {
            return Ok(None);
        };
        let is_same = self.are_same(output.bytes(), &answer.text_of(lines.clone()))?;
        Ok(is_same.then_some(lines.end))
    }
}
