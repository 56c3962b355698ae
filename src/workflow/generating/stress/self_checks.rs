//! Finds faults that a comparison with the reference (a trusted solution) would miss, or that stand
//! in for one when there is no reference.
//!
//! There are two such checks. The solution is run with run-time checks on, which catches overflows
//! and bad indexes. And if an input holds several tests, each is also run alone: answers that
//! differ from those to the whole input show that something is not reset between tests.
//!
//! A *test* here is one of the independent parts of an input that starts with their number, `t`. A
//! *spec* is a description of an input's format, which tells where each test starts.

use std::ops::Range;
use std::sync::OnceLock;

use super::choose_tools::SpecOrigin;
use super::events::FurtherRuns;
use crate::compile::{BuildRequest, Variant};
use crate::error::Result;
use crate::hint::Hint;
use crate::input::{Spec, Statement, Text, infer_spec, split_tests};
use crate::judge::{CaseJudge, Session, TrustedAnswer, Worker, build_with_checks};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role, Solution};
use crate::results::{CaseResult, Finding};
use crate::verdict::Verdict;
use crate::workflow::generating::input_source::{GeneratorArgs, InputSource};

// A problem with no spec has its input's layout inferred from this many generated inputs.
const LAYOUT_EXAMPLES: u64 = 3;
const LAYOUT_EXAMPLE_SIZE: u64 = 10;
const MAX_LAYOUT_EXAMPLE_BYTES: usize = 256 << 10;

/// An answer may start with one of these words and the test's number, as in `Case #1: 42`.
const HEADING_WORDS: [&str; 3] = ["case", "test", "scenario"];
const MAX_BYTES_BEFORE_TEST_NUMBER: usize = 12;

pub struct SelfChecks<'a> {
    session: &'a Session,
    /// How the solution is built. This is `None` under `--debug`, where the build that is tested
    /// has the checks already.
    request: Option<BuildRequest<'a>>,
    /// The solution, built with run-time checks on when that is first needed. It is `None` if the
    /// language or the compiler has none.
    checked_build: OnceLock<Result<Option<Built>>>,
    /// A spec that splits a multi-test input into its tests, so that each can also be run alone. A
    /// reference finds the same faults, so with one this is `None`.
    splitting_spec: Option<Spec>,
    /// Whether that spec came from the problem's spec file. An inferred spec may split in the
    /// wrong places.
    is_spec_from_file: bool,
}

impl<'a> SelfChecks<'a> {
    pub fn prepare(
        session: &'a Session,
        problem: &'a Problem,
        solution: &'a Solution,
        inputs: &InputSource,
        spec_origin: SpecOrigin,
    ) -> Result<Self> {
        let request = BuildRequest::solution(&solution.source, &problem.settings);
        let spec = inputs.judge.spec;
        let mut checks = Self {
            session,
            request: (problem.variant == Variant::Optimised).then_some(request),
            checked_build: OnceLock::new(),
            splitting_spec: None,
            is_spec_from_file: spec_origin == SpecOrigin::File && spec.is_some(),
        };
        if problem.tools.has(Role::Reference) {
            return Ok(checks);
        }
        session.with_worker(|worker| {
            checks.checked_build(worker)?;
            let spec = spec
                .cloned()
                .or_else(|| infer_from_generator(worker, inputs));
            checks.splitting_spec = spec.filter(|spec| spec.test_count().is_some());
            Ok(checks)
        })
    }

    /// Tells what was prepared for every input, if it is asked before the search.
    pub fn further_runs(&self) -> FurtherRuns {
        FurtherRuns {
            with_run_time_checks: self.has_checked_build(),
            with_tests_one_by_one: self.splitting_spec.is_some(),
        }
    }

    pub fn has_checked_build(&self) -> bool {
        matches!(self.checked_build.get(), Some(Ok(Some(_))))
    }

    fn checked_build(&self, worker: &mut Worker) -> Result<Option<&Built>> {
        let built = self.checked_build.get_or_init(|| match self.request {
            Some(request) => build_with_checks(self.session, worker, request),
            None => Ok(None),
        });
        built.as_ref().map(Option::as_ref).map_err(Clone::clone)
    }

    /// Runs an input that the solution seems to pass with run-time checks on. `passed` is the
    /// result without them.
    pub fn find_failed_check(
        &self,
        judge: &CaseJudge,
        worker: &mut Worker,
        solution: &Built,
        input: &[u8],
        passed: &CaseResult,
    ) -> Result<Option<CaseResult>> {
        let Some(checked_build) = self.checked_build(worker)? else {
            return Ok(None);
        };
        let case = Case::generated(input);
        let Some(failed_check) = judge.find_failed_check(worker, checked_build, &case)? else {
            return Ok(None);
        };
        let finding =
            Finding::new(Verdict::RuntimeError, failed_check).with_hints([Hint::OnlyWithChecks]);
        Ok(Some(judge.fail_with(
            passed.clone(),
            finding,
            solution,
            &case,
        )?))
    }

    /// Judges the solution on a whole input, against its own answers to the tests one by one.
    pub fn find_state_not_reset(
        &self,
        judge: &CaseJudge,
        worker: &mut Worker,
        solution: &Built,
        input: &[u8],
    ) -> Result<Option<CaseResult>> {
        let Some(separate_answers) = self.answer_test_by_test(judge, worker, solution, input)?
        else {
            return Ok(None);
        };
        let case = Case::generated(input);
        let answered_case = case.with_answer(&separate_answers);
        let mut result = judge.judge_without_validating(worker, solution, &answered_case)?;
        if result.verdict() != Verdict::WrongAnswer {
            return Ok(None);
        }
        // An inferred spec may have split the input wrongly. The separate outputs then seldom have
        // as many lines as the whole output, and the difference is not reported.
        let has_as_many_lines = match without_checker(judge).answer_from(worker, solution, &case)? {
            TrustedAnswer::Given(whole) => count_lines(&whole) == count_lines(&separate_answers),
            TrustedAnswer::Failed(_) => false,
        };
        if !self.is_spec_from_file && !has_as_many_lines {
            return Ok(None);
        }
        result.finding.hints = vec![Hint::StateNotReset];
        Ok(Some(result))
    }

    /// Joins the solution's answers to the tests of an input, each run alone. Returns `None` if the
    /// input cannot be split, or if the solution fails on a test.
    pub fn answer_test_by_test(
        &self,
        judge: &CaseJudge,
        worker: &mut Worker,
        solution: &Built,
        input: &[u8],
    ) -> Result<Option<Vec<u8>>> {
        let Some(spec) = &self.splitting_spec else {
            return Ok(None);
        };
        let tests: Vec<Text> = split_tests(spec, &Text::parse(input));
        if tests.is_empty() || judge.tools.has(Role::Interactor) {
            return Ok(None);
        }
        let answers = answer_one_by_one(&without_checker(judge), worker, solution, &tests)?;
        Ok(answers.map(|answers| renumber_headings(&answers)))
    }
}

/// Runs that only collect outputs must not be judged by the problem's checker.
fn without_checker<'a>(judge: &CaseJudge<'a>) -> CaseJudge<'a> {
    let mut judge = judge.clone();
    judge.tools.set(Role::Checker, None);
    judge
}

fn infer_from_generator(worker: &mut Worker, inputs: &InputSource) -> Option<Spec> {
    let mut examples: Vec<Text> = Vec::new();
    for seed in 1..=LAYOUT_EXAMPLES {
        if let Ok(input) = inputs.generate(
            worker,
            GeneratorArgs {
                seed,
                size: LAYOUT_EXAMPLE_SIZE,
            },
        ) && input.bytes.len() < MAX_LAYOUT_EXAMPLE_BYTES
        {
            examples.push(Text::parse(&input.bytes));
        }
    }
    infer_spec(&examples, &[], &Statement::default()).ok()
}

/// Joins the solution's outputs for the `tests`. Returns `None` if it fails on one of them.
fn answer_one_by_one(
    judge: &CaseJudge,
    worker: &mut Worker,
    solution: &Built,
    tests: &[Text],
) -> Result<Option<Vec<u8>>> {
    let mut answers: Vec<u8> = Vec::new();
    for test in tests {
        match judge.answer_from(worker, solution, &Case::generated(&test.render()))? {
            TrustedAnswer::Given(answer) => answers.extend(answer),
            TrustedAnswer::Failed(_) => return Ok(None),
        }
        if !answers.is_empty() && !answers.ends_with(b"\n") {
            answers.push(b'\n');
        }
    }
    Ok(Some(answers))
}

fn count_lines(text: &[u8]) -> usize {
    text.trim_ascii_end().split(|&byte| byte == b'\n').count()
}

/// A test that is run alone is always `Case #1`, so the joined answers have to be numbered again.
fn renumber_headings(answers: &[u8]) -> Vec<u8> {
    let mut renumbered: Vec<u8> = Vec::new();
    let mut test_number: usize = 0;
    for line in answers.split_inclusive(|&byte| byte == b'\n') {
        let Some(digits) = test_number_in(line) else {
            renumbered.extend_from_slice(line);
            continue;
        };
        test_number += 1;
        renumbered.extend_from_slice(&line[..digits.start]);
        renumbered.extend_from_slice(test_number.to_string().as_bytes());
        renumbered.extend_from_slice(&line[digits.end..]);
    }
    renumbered
}

/// Gives the place of the number in a line such as `Case #1: 42`, and `None` for any other line.
fn test_number_in(line: &[u8]) -> Option<Range<usize>> {
    let start = line.iter().position(u8::is_ascii_digit)?;
    let before = line[..start].to_ascii_lowercase();
    let has_heading_word = HEADING_WORDS
        .iter()
        .any(|word| before.starts_with(word.as_bytes()));
    if !has_heading_word || start > MAX_BYTES_BEFORE_TEST_NUMBER {
        return None;
    }
    let length = line[start..]
        .iter()
        .take_while(|byte| byte.is_ascii_digit())
        .count();
    Some(start..start + length)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_numbers_of_headings_count_up() {
        let answers = b"Case #1: 15\n1 2\nTEST 1\ncase closed after 1 day\nScenario #1:\n";
        let renumbered = b"Case #1: 15\n1 2\nTEST 2\ncase closed after 1 day\nScenario #3:\n";
        assert_eq!(renumber_headings(answers), renumbered);
    }
}
