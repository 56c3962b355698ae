//! Names the test on which a solution fails, in a case that holds several, and says whether it also
//! fails alone.
//!
//! Every claim rests on a run that showed it. Where the runs leave a doubt, less is said, or
//! nothing. A test's *part* is its share of the case's answer, the *reference* is a trusted
//! solution, and a *checker* is a program that judges outputs. Tests are indexed from 0.

use std::time::Duration;

use super::answer_part::{find_part, read_answer};
use super::bisect::{Bisection, Criterion};
use super::division::{Division, Pattern, with_heading_number};
use super::lines::{Lines, tokens_of};
use super::neighbours::do_neighbours_stand_alone;
use super::trials::{MAX_TEXT_BYTES, Stop, Trials, unless_given_up};
use crate::compare::DiffSide;
use crate::compile::{BuildError, BuildRequest};
use crate::error::Result;
use crate::hint::Hint;
use crate::input::{MultiTestInput, Spec};
use crate::judge::case::case_judge::CaseJudge;
use crate::judge::case::excerpts::brief_text;
use crate::judge::case::failure::FailureToExplain;
use crate::judge::running::{Session, Worker};
use crate::lang::Built;
use crate::problem::Role;
use crate::results::{FailingTest, Finding, TestNumber, TestOutcome};
use crate::verdict::Verdict;

/// To show that one test is too slow takes the whole time limit, so a longer one is not waited for.
const MAX_AWAITED_TIME_LIMIT: Duration = Duration::from_secs(4);
/// A test that passes alone is run this many more times, in case it passed by chance.
const RERUNS_ALONE: usize = 3;

/// Whether [`find_failing_test`] has any chance of finding something.
pub fn may_have_failing_test(failure: FailureToExplain) -> bool {
    let FailureToExplain {
        judge,
        case,
        result,
        ..
    } = failure;
    let is_plain_run =
        !judge.tools.has(Role::Interactor) && case.effective_settings(judge.settings).passes == 1;
    // These faults are of the whole program, so to name its first test would mislead.
    let concerns_every_test = result.finding.hints.iter().any(|hint| {
        matches!(
            hint,
            Hint::EmptyOutput | Hint::WroteAFile { .. } | Hint::LooksInteractive(_)
        )
    });
    judge.spec.is_some_and(Spec::may_have_tests)
        && is_plain_run
        && result.verdict().blames_solution()
        && !concerns_every_test
}

pub fn find_failing_test(
    session: &Session,
    worker: &mut Worker,
    failure: FailureToExplain,
) -> Result<Option<FailingTest>> {
    let FailureToExplain { judge, case, .. } = failure;
    let Some(spec) = judge.spec else {
        return Ok(None);
    };
    if !may_have_failing_test(failure) || case.open_input(judge.settings)?.size > MAX_TEXT_BYTES {
        return Ok(None);
    }
    let input = match MultiTestInput::split(spec, case.read_input(judge.settings)?) {
        Ok(input) if input.test_count() > 1 => input,
        _ => return Ok(None),
    };
    let answer = read_answer(case, judge.settings)?;
    if answer.is_none() && case.answer.is_some() {
        return Ok(None);
    }
    let division = answer
        .as_ref()
        .and_then(|answer| Division::of(answer, input.test_count()));

    // A reference may have to be compiled, so it is left alone if the answer divides plainly.
    let divides_plainly = match division.as_ref().map(|division| division.pattern) {
        Some(Pattern::Headings) => true,
        Some(pattern) => pattern.is_plain() && !input.is_guess,
        None => false,
    };
    let mut reference: Option<Built> = None;
    if !divides_plainly {
        reference = build_reference(session, worker, judge)?;
    }
    let mut search = TestSearch {
        trials: Trials::new(judge, worker, failure.failed_build, case, &input),
        failure,
        answer: answer.as_ref(),
        division: division.as_ref(),
        test_that_ends_badly: None,
    };
    unless_given_up(search.run(reference.as_ref()))
}

fn build_reference(
    session: &Session,
    worker: &mut Worker,
    judge: &CaseJudge,
) -> Result<Option<Built>> {
    let Some(source) = judge.reference_source else {
        return Ok(None);
    };
    match session.build(worker, BuildRequest::tool(source, judge.settings)) {
        Ok(built) => Ok(Some(built)),
        // The verdict did not need the reference, so a broken one is no error here.
        Err(BuildError::DoesNotCompile(_) | BuildError::Unable(_)) => {
            session.cancel.check()?;
            Ok(None)
        }
    }
}

struct TestSearch<'a> {
    trials: Trials<'a>,
    failure: FailureToExplain<'a>,
    answer: Option<&'a Lines>,
    /// The division that the answer's looks suggest.
    division: Option<&'a Division>,
    /// The test, once it is found, if the failure is a crash or an exceeded limit.
    test_that_ends_badly: Option<usize>,
}

impl TestSearch<'_> {
    fn run(&mut self, reference: Option<&Built>) -> Result<FailingTest, Stop> {
        if self.verdict() != Verdict::WrongAnswer {
            self.test_that_ends_badly = Some(self.locate_by_ending()?);
        }
        if let Some(reference) = reference
            && let Some(found) = unless_given_up(self.with_reference(reference))?
        {
            return Ok(found);
        }
        self.with_answer()
    }

    fn verdict(&self) -> Verdict {
        self.failure.result.verdict()
    }

    fn has_headings(&self) -> bool {
        self.division
            .is_some_and(|division| division.pattern == Pattern::Headings)
    }

    /// Numbered headings in the answer settle that the input holds tests.
    fn is_guess(&self) -> bool {
        self.trials.input.is_guess && !self.has_headings()
    }

    /// Searches with the reference's answers, if they agree with the case's.
    fn with_reference(&mut self, reference: &Built) -> Result<FailingTest, Stop> {
        let count = self.trials.test_count();
        let whole = self.trials.ask_reference(reference, 0..count)?;
        if let Some(answer) = self.answer
            && !self.trials.has_checker()
            && !self.trials.are_same(whole.bytes(), answer.bytes())?
        {
            return Err(Stop::GaveUp);
        }
        let test = self.locate(Criterion::Reference(reference))?;
        let part = self.trials.ask_reference(reference, test..test + 1)?;
        if self.is_guess() {
            // If the tests are independent, the answer is the same when it is made in pieces.
            let mut pieces: Vec<u8> = Vec::new();
            for tests in [0..test, test..test + 1, test + 1..count] {
                if !tests.is_empty() {
                    pieces.extend(self.trials.ask_reference(reference, tests)?.bytes());
                    pieces.push(b'\n');
                }
            }
            if !tokens_of(&pieces).eq(tokens_of(whole.bytes())) {
                return Err(Stop::GaveUp);
            }
        }
        self.describe(test, Some(part.bytes()))
    }

    /// Searches with the case's own answer.
    fn with_answer(&mut self) -> Result<FailingTest, Stop> {
        if let Some(answer) = self.answer
            && let Some(division) = self.division
            && let Some(found) = unless_given_up(self.with_division(answer, division))?
        {
            return Ok(found);
        }
        if self.is_guess() {
            return Err(Stop::GaveUp);
        }
        let Some(answer) = self.answer else {
            let test = self.locate(Criterion::CheckerAlone)?;
            return self.describe(test, None);
        };
        let test = self.locate(Criterion::Undivided(answer))?;
        if self.verdict() == Verdict::WrongAnswer {
            // Until it has passed some tests, the checker may just object to the longer answer.
            if self.trials.has_checker() && test == 0 {
                return Err(Stop::GaveUp);
            }
            // The solution may print one result for all tests together, such as their sum.
            let all_tests = self.trials.run(0..self.trials.test_count())?;
            let leading = self.trials.run(0..test + 1)?;
            if !all_tests
                .output
                .bytes()
                .starts_with(leading.output.bytes().trim_ascii_end())
                || answer.count() == 1
            {
                return Err(Stop::GaveUp);
            }
        }
        let part = find_part(&mut self.trials, answer, test)?;
        self.describe(test, part.as_deref())
    }

    /// Searches by the division that the answer's looks suggest, and gives up if that is wrong.
    fn with_division(&mut self, answer: &Lines, division: &Division) -> Result<FailingTest, Stop> {
        let test = self.locate(Criterion::Divided { answer, division })?;
        let part = find_part(&mut self.trials, answer, test)?.ok_or(Stop::GaveUp)?;
        let suggested_part = division.answer_to(answer, test..test + 1);
        if part.trim_ascii() != suggested_part.trim_ascii() {
            return Err(Stop::GaveUp);
        }
        if self.is_guess() && !do_neighbours_stand_alone(&mut self.trials, test, answer, division)?
        {
            return Err(Stop::GaveUp);
        }
        self.describe(test, Some(&part))
    }

    /// Finds the test by its output, unless it has been found by the way that its run ends.
    fn locate(&mut self, criterion: Criterion) -> Result<usize, Stop> {
        if let Some(test) = self.test_that_ends_badly {
            return Ok(test);
        }
        let suspect = self.test_at_first_difference();
        let trials = &mut self.trials;
        Bisection { trials, criterion }.first_failure(suspect)
    }

    /// Finds the test that crashes or exceeds a limit, which takes no answer.
    fn locate_by_ending(&mut self) -> Result<usize, Stop> {
        let verdict = self.verdict();
        let trials = &mut self.trials;
        let mut criterion = Criterion::Ending(verdict);
        if verdict == Verdict::RuntimeError {
            return Bisection { trials, criterion }.first_failure(None);
        }
        if verdict == Verdict::TimeLimit {
            let limit = trials.time_limit();
            // A solution that was idle would keep each trial waiting.
            let was_idle = self.failure.result.cpu < limit / 2;
            if was_idle || limit > MAX_AWAITED_TIME_LIMIT {
                return Err(Stop::GaveUp);
            }
            criterion = Criterion::Slowness;
        }
        let test = Bisection { trials, criterion }.likely_failure()?;
        if verdict == Verdict::TimeLimit {
            trials.allow_one_timeout();
        }
        // The tests may exceed a limit only together, and then none of them is to blame.
        if !trials.run(test..test + 1)?.has_failed_with(verdict) {
            return Err(Stop::GaveUp);
        }
        Ok(test)
    }

    fn test_at_first_difference(&self) -> Option<usize> {
        let diff = &self.failure.result.finding.diff;
        let row = diff.iter().find(|row| row.side != DiffSide::Both)?;
        let line = self.answer?.index_of_numbered(row.line as usize);
        Some(self.division?.test_at(line))
    }

    /// Runs the test alone, and says what that shows. `part` is `None` if it is not known.
    fn describe(&mut self, test: usize, part: Option<&[u8]>) -> Result<FailingTest, Stop> {
        let alone = self.trials.run(test..test + 1)?;
        let needs_no_part = self.answer.is_none() && self.trials.has_checker();
        let mut finding: Option<Finding> = alone.failure.clone();
        if part.is_some() || needs_no_part {
            finding = Some(self.trials.judge(test..test + 1, part)?);
        }
        let mut found = FailingTest {
            test: TestNumber {
                number: test + 1,
                count: self.trials.test_count(),
            },
            line: self.trials.input.line_of(test),
            is_guess: self.is_guess(),
            outcome: TestOutcome::FailsAlone,
            message: None,
            input: brief_text(&self.trials.input.with_only(test..test + 1))?,
            output: None,
            answer: part.map(brief_text).transpose()?,
        };
        if let Some(finding) = &finding
            && !finding.passed()
        {
            found.message.clone_from(&finding.message);
            if finding.verdict == Verdict::WrongAnswer || alone.output.count() > 0 {
                found.output = Some(brief_text(alone.output.bytes())?);
            }
            return Ok(found);
        }

        let output = self.output_after_earlier_tests(test)?;
        found.output = output.as_deref().map(brief_text).transpose()?;
        if finding.is_none() {
            found.outcome = TestOutcome::FirstToShow;
            return Ok(found);
        }
        // If the output is the same both ways, the fault lies in how the outputs are joined.
        if let Some(output) = &output
            && tokens_of(output).eq(tokens_of(alone.output.bytes()))
        {
            return Err(Stop::GaveUp);
        }
        self.check_that_runs_repeat(test)?;
        found.outcome = match &output {
            Some(output) if output.trim_ascii().is_empty() => TestOutcome::SkippedAfterOthers,
            _ => TestOutcome::FailsAfterOthers,
        };
        Ok(found)
    }

    /// Gives what this test adds to the output for the tests before it, or `None` after a crash.
    fn output_after_earlier_tests(&mut self, test: usize) -> Result<Option<Vec<u8>>, Stop> {
        let with_test = self.trials.run(0..test + 1)?;
        if with_test.failure.is_some() {
            return Ok(None);
        }
        let mut added = with_test.output.bytes();
        if test > 0 {
            let before = self.trials.run(0..test)?;
            let earlier_output = before.output.bytes().trim_ascii_end();
            added = added.strip_prefix(earlier_output).ok_or(Stop::GaveUp)?;
        }
        if self.has_headings() {
            return Ok(Some(with_heading_number(added.trim_ascii_start(), 1)));
        }
        Ok(Some(added.trim_ascii_start().to_vec()))
    }

    /// Gives up on a solution that varies from run to run, since chance would explain its failure.
    fn check_that_runs_repeat(&mut self, test: usize) -> Result<(), Stop> {
        let mut reruns = vec![test..test + 1; RERUNS_ALONE];
        reruns.push(0..test + 1);
        for tests in reruns {
            let first = self.trials.run(tests.clone())?;
            let again = self.trials.run_again(tests)?;
            let is_same = match &first.failure {
                Some(failure) => again.has_failed_with(failure.verdict),
                None => again.failure.is_none() && again.output.bytes() == first.output.bytes(),
            };
            if !is_same {
                return Err(Stop::GaveUp);
            }
        }
        Ok(())
    }
}
