//! Decides which lines of a case's answer belong to one of its tests. Those are the test's *part*.
//!
//! The evidence is the answer's looks, and what the solution prints for the tests before this one,
//! for this one alone, and for those after it. The solution may be wrong on any of them, so a part
//! is given only where several signs agree. Tests and lines are indexed from 0.

use std::io::Read;
use std::ops::Range;
use std::rc::Rc;

use super::division::{Division, Pattern};
use super::lines::{Lines, tokens_of};
use super::trials::{MAX_TEXT_BYTES, Trial, Trials};
use crate::error::Result;
use crate::input::MultiTestInput;
use crate::judge::case::case_judge::CaseJudge;
use crate::judge::running::Worker;
use crate::lang::Built;
use crate::problem::Case;
use crate::settings::Settings;

/// Gives the answer to one test of the case as an input of its own, if that is known for sure.
pub fn answer_of_one_test(
    judge: &CaseJudge,
    worker: &mut Worker,
    solution: &Built,
    case: &Case,
    input: &MultiTestInput,
    test: usize,
) -> Result<Option<Vec<u8>>> {
    let Some(answer) = read_answer(case, judge.settings)? else {
        return Ok(None);
    };
    let mut trials = Trials::new(judge, worker, solution, case, input);
    find_part(&mut trials, &answer, test)
}

/// Returns `None` if the case has no answer, or one that is too long.
pub fn read_answer(case: &Case, settings: &Settings) -> Result<Option<Lines>> {
    let Some(mut answer) = case.open_answer(settings)? else {
        return Ok(None);
    };
    if answer.size > MAX_TEXT_BYTES {
        return Ok(None);
    }
    let mut bytes: Vec<u8> = Vec::new();
    answer.reader.read_to_end(&mut bytes)?;
    Ok(Some(Lines::new(bytes)))
}

pub fn find_part(trials: &mut Trials, answer: &Lines, test: usize) -> Result<Option<Vec<u8>>> {
    if trials.test_count() == 1 {
        return Ok(Some(answer.bytes().to_vec()));
    }
    let division = Division::of(answer, trials.test_count());
    if let Some(division) = &division
        && division.pattern == Pattern::Headings
    {
        return Ok(Some(division.answer_to(answer, test..test + 1)));
    }
    let outputs = Outputs {
        before: trials.run_if_quick(0..test)?,
        alone: trials.run_if_quick(test..test + 1)?,
        test,
    };
    let mut lines: Option<Range<usize>> = None;
    if let Some(division) = &division
        && outputs.bear_out(trials, division)?
    {
        lines = Some(division.lines_of(test..test + 1));
    }
    if lines.is_none() {
        lines = outputs.lines_between_matches(trials, answer)?;
    }
    if lines.is_none() {
        lines = outputs.lines_by_shape(trials, answer)?;
    }
    let Some(lines) = lines else {
        return Ok(None);
    };
    // Empty lines between two parts may belong to either, so the solution's choice is taken.
    let mut empty_lines = 0;
    if let Some(alone) = &outputs.alone {
        let printed = alone.output.empty_lines_before(0);
        empty_lines = printed.min(answer.empty_lines_before(lines.start));
    }
    Ok(Some(
        [b"\n".repeat(empty_lines), answer.text_of(lines)].concat(),
    ))
}

/// The solution's runs around one test. A run is `None` if it had no tests, or did not end well.
struct Outputs {
    before: Option<Rc<Trial>>,
    alone: Option<Rc<Trial>>,
    test: usize,
}

/// What one of the solution's outputs says of a division of the answer.
#[derive(Clone, Copy, PartialEq)]
enum Vote {
    For,
    Against,
    Neither,
}

/// An output is for a division if it has as many lines as that expects, or keeps to its pattern.
fn vote(trial: Option<&Trial>, tests: Range<usize>, division: &Division) -> Vote {
    let Some(Trial { output, .. }) = trial else {
        return Vote::Neither;
    };
    let keeps_to_pattern = Division::by(division.pattern, output, tests.len()).is_some();
    if keeps_to_pattern || output.count() == division.lines_of(tests).len() {
        Vote::For
    } else {
        Vote::Against
    }
}

impl Outputs {
    fn later_tests(&self, trials: &Trials) -> Range<usize> {
        self.test + 1..trials.test_count()
    }

    /// Whether the outputs support a division that the answer's looks suggest.
    fn bear_out(&self, trials: &mut Trials, division: &Division) -> Result<bool> {
        let test = self.test;
        let before = vote(self.before.as_deref(), 0..test, division);
        let alone = vote(self.alone.as_deref(), test..test + 1, division);
        // A number of lines is often a multiple of the number of tests by chance.
        let is_weak = matches!(division.pattern, Pattern::Even(2..));
        if !is_weak && before != Vote::Against && alone != Vote::Against {
            return Ok(true);
        }
        let later_tests = self.later_tests(trials);
        let later_trial = trials.run_if_quick(later_tests.clone())?;
        let after = vote(later_trial.as_deref(), later_tests, division);
        let votes = [before, alone, after];
        if is_weak {
            let are_ends_right = before != Vote::Against && after != Vote::Against;
            return Ok(are_ends_right && votes.contains(&Vote::For));
        }
        // A single bug explains a single vote against.
        Ok(votes.iter().filter(|&&vote| vote == Vote::Against).count() == 1)
    }

    /// Gives the lines that follow the right output for the earlier tests, and come before the
    /// right output for the later ones.
    fn lines_between_matches(
        &self,
        trials: &mut Trials,
        answer: &Lines,
    ) -> Result<Option<Range<usize>>> {
        let mut start = 0;
        if self.test > 0 {
            match end_of_right_output(trials, self.before.as_deref(), answer, 0)? {
                Some(end) => start = end,
                None => return Ok(None),
            }
        }
        let Some(end) = self.start_of_later_tests(trials, answer, start)? else {
            return Ok(None);
        };
        if end < start || self.may_be_shifted(trials, answer, start..end)? {
            return Ok(None);
        }
        Ok(Some(start..end))
    }

    /// Gives the line on which the next test's part starts. This test's starts on `start`.
    fn start_of_later_tests(
        &self,
        trials: &mut Trials,
        answer: &Lines,
        start: usize,
    ) -> Result<Option<usize>> {
        let later_tests = self.later_tests(trials);
        if later_tests.is_empty() {
            return Ok(Some(answer.count()));
        }
        let after = trials.run_if_quick(later_tests)?;
        if let Some(after) = &after
            && let Some(line) = answer.start_of_last(after.output.token_count())
            && end_of_right_output(trials, Some(after), answer, line)?.is_some()
        {
            return Ok(Some(line));
        }
        // A solution that keeps state between tests is right only on single ones.
        let Some(end) = end_of_right_output(trials, self.alone.as_deref(), answer, start)? else {
            return Ok(None);
        };
        let next = trials.run_if_quick(self.test + 1..self.test + 2)?;
        let is_next_right = end_of_right_output(trials, next.as_deref(), answer, end)?.is_some();
        Ok(is_next_right.then_some(end))
    }

    /// Whether this test's output may be right, while the test before it printed too few lines or
    /// too many. The earlier output would then match the start of the answer all the same.
    fn may_be_shifted(&self, trials: &Trials, answer: &Lines, lines: Range<usize>) -> Result<bool> {
        let Some(alone) = &self.alone else {
            return Ok(false);
        };
        let output = &alone.output;
        let part = Lines::new(answer.text_of(lines));
        if self.test == 0 || output.token_count() == part.token_count() {
            return Ok(false);
        }
        let common = output.token_count().min(part.token_count());
        let (Some(in_output), Some(in_part)) =
            (output.start_of_last(common), part.start_of_last(common))
        else {
            return Ok(false);
        };
        trials.are_same(
            &output.text_of(in_output..output.count()),
            &part.text_of(in_part..part.count()),
        )
    }

    /// Divides the answer as the outputs are divided, if those differ from it only in their values.
    fn lines_by_shape(&self, trials: &mut Trials, answer: &Lines) -> Result<Option<Range<usize>>> {
        let Some(alone) = &self.alone else {
            return Ok(None);
        };
        let after = trials.run_if_quick(self.later_tests(trials))?;
        let mut printed: Vec<&[u8]> = Vec::new();
        for trial in [&self.before, &self.alone, &after].into_iter().flatten() {
            printed.extend((0..trial.output.count()).map(|index| trial.output.line(index)));
        }
        let is_run_missing = (self.before.is_none() && self.test > 0)
            || (after.is_none() && !self.later_tests(trials).is_empty());
        if is_run_missing || printed.len() != answer.count() {
            return Ok(None);
        }
        for (index, line) in printed.into_iter().enumerate() {
            if !shape_of(line).eq(shape_of(answer.line(index))) {
                return Ok(None);
            }
        }
        let start = self.before.as_ref().map_or(0, |trial| trial.output.count());
        Ok(Some(start..start + alone.output.count()))
    }
}

/// Says of each token whether it starts with a letter.
fn shape_of(line: &[u8]) -> impl Iterator<Item = bool> {
    tokens_of(line).map(|token| token[0].is_ascii_alphabetic())
}

/// If the trial printed what the answer has from the line `start` on, gives the line after that. An
/// empty output would match anywhere, and so shows nothing.
fn end_of_right_output(
    trials: &Trials,
    trial: Option<&Trial>,
    answer: &Lines,
    start: usize,
) -> Result<Option<usize>> {
    match trial {
        Some(trial) if trial.output.count() > 0 => {
            trials.end_of_match(&trial.output, answer, start)
        }
        _ => Ok(None),
    }
}
