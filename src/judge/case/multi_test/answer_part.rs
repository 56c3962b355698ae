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
use super::neighbours::do_neighbours_stand_alone;
use super::trials::{MAX_TEXT_BYTES, Stop, Trial, Trials, unless_given_up};
use crate::error::Result;
use crate::input::MultiTestInput;
use crate::judge::case::case_judge::CaseJudge;
use crate::judge::running::Worker;
use crate::lang::Built;
use crate::problem::Case;
use crate::settings::Settings;

/// A shorter output may match the end of the answer by chance.
const MIN_TELLING_TOKENS: usize = 3;
/// An earlier test is suspected of printing up to this many lines too few or too many.
const MAX_SHIFT_LINES: usize = 20;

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
    let Some(part) = find_part(&mut trials, &answer, test)? else {
        return Ok(None);
    };
    if input.is_guess {
        let may_judge = may_judge_by_guess(&mut trials, &answer, test, &part);
        if unless_given_up(may_judge)? != Some(true) {
            return Ok(None);
        }
    }
    Ok(Some(part))
}

/// If the input's parts depend on each other, a right solution would fail one of them alone. So a
/// mere guess that they are tests needs evidence before it fails a solution.
fn may_judge_by_guess(
    trials: &mut Trials,
    answer: &Lines,
    test: usize,
    part: &[u8],
) -> Result<bool, Stop> {
    if trials.judge(test..test + 1, Some(part))?.passed() {
        return Ok(true);
    }
    match Division::of(answer, trials.test_count()) {
        Some(division) if division.pattern == Pattern::Headings => Ok(true),
        Some(division) => do_neighbours_stand_alone(trials, test, answer, &division),
        None => Ok(false),
    }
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
        after: trials.run_if_quick(test + 1..trials.test_count())?,
        test,
    };
    let mut lines: Option<Range<usize>> = None;
    if let Some(division) = &division
        && outputs.bear_out(trials, answer, division)?
    {
        lines = Some(division.lines_of(test..test + 1));
    }
    if lines.is_none() {
        lines = outputs.lines_between_matches(trials, answer)?;
    }
    if lines.is_none() {
        lines = outputs.lines_by_shape(answer, trials.test_count());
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
    after: Option<Rc<Trial>>,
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
    fn line_count(&self) -> usize {
        let trials = [&self.before, &self.alone, &self.after];
        trials
            .into_iter()
            .flatten()
            .map(|trial| trial.output.count())
            .sum()
    }

    /// Whether the outputs support a division that the answer's looks suggest.
    fn bear_out(&self, trials: &Trials, answer: &Lines, division: &Division) -> Result<bool> {
        let test = self.test;
        let later_tests = test + 1..trials.test_count();
        let right_ending = self.start_of_right_ending(trials, answer)?;
        if let Some(line) = right_ending
            && line < division.lines_of(later_tests.clone()).start
        {
            return Ok(false);
        }
        let lines = division.lines_of(test..test + 1);
        // A number of lines is often a multiple of the number of tests by chance.
        let may_be_chance = matches!(division.pattern, Pattern::Even(2..));
        if may_be_chance && self.may_be_shifted(trials, answer, lines)? {
            return Ok(false);
        }
        let before = vote(self.before.as_deref(), 0..test, division);
        let alone = vote(self.alone.as_deref(), test..test + 1, division);
        let after = vote(self.after.as_deref(), later_tests, division);
        let votes = [before, alone, after];
        if may_be_chance {
            let are_ends_right = before != Vote::Against && after != Vote::Against;
            // If this test's output has another length, the later output has to show where it ends.
            let is_end_sure =
                alone != Vote::Against || after == Vote::Neither || right_ending.is_some();
            return Ok(are_ends_right && is_end_sure && votes.contains(&Vote::For));
        }
        // A single bug explains a single vote against.
        if votes.iter().filter(|&&vote| vote == Vote::Against).count() <= 1 {
            return Ok(true);
        }
        // More votes are outweighed only if the solution prints a wrong number of lines anyway.
        let is_start_sure =
            before == Vote::For || (before == Vote::Neither && division.pattern.is_plain());
        Ok(is_start_sure && self.line_count() != answer.count())
    }

    /// If the output for the later tests is how the answer ends, gives the line where that starts.
    fn start_of_right_ending(&self, trials: &Trials, answer: &Lines) -> Result<Option<usize>> {
        if let Some(after) = &self.after
            && let Some(line) = answer.start_of_last(after.output.token_count())
            && end_of_right_output(trials, Some(after), answer, line)?.is_some()
        {
            return Ok(Some(line));
        }
        Ok(None)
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
        if end <= start
            || !self.looks_like_a_first_line(answer, start)
            || self.may_be_shifted(trials, answer, start..end)?
        {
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
        if self.test + 1 == trials.test_count() {
            return Ok(Some(answer.count()));
        }
        // Either this test's own output or that for the later ones suggests the line. The latter is
        // of no use with a solution that keeps state between tests.
        let mut end = end_of_right_output(trials, self.alone.as_deref(), answer, start)?;
        if let Some(line) = self.start_of_right_ending(trials, answer)? {
            let printed_lines = self.alone.as_ref().map(|alone| alone.output.count());
            let has_right_length = printed_lines.is_some_and(|lines| start + lines == line);
            let ending = Lines::new(answer.text_of(line..answer.count()));
            if has_right_length || ending.token_count() >= MIN_TELLING_TOKENS {
                end = Some(line);
            }
        }
        let Some(end) = end else {
            return Ok(None);
        };
        // The next test may have printed nothing, and its part would then pass for this one's.
        let next = trials.run_if_quick(self.test + 1..self.test + 2)?;
        let is_next_right = end_of_right_output(trials, next.as_deref(), answer, end)?.is_some();
        Ok(is_next_right.then_some(end))
    }

    /// Whether a line of the answer has the shape of the answer's first line, or of this test's.
    fn looks_like_a_first_line(&self, answer: &Lines, index: usize) -> bool {
        let mut first_lines: Vec<&[u8]> = vec![answer.line(0)];
        if let Some(alone) = &self.alone
            && alone.output.count() > 0
        {
            first_lines.push(alone.output.line(0));
        }
        first_lines
            .into_iter()
            .any(|line| shape_of(line).eq(shape_of(answer.line(index))))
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
        let mut shorter = output;
        let mut longer = &part;
        if shorter.token_count() > longer.token_count() {
            std::mem::swap(&mut shorter, &mut longer);
        }
        // This test may share the bug, so the shorter text need not reach the end of the longer.
        let mut shifts: Vec<usize> = (1..=longer.count().min(MAX_SHIFT_LINES)).collect();
        shifts.extend(longer.start_of_last(shorter.token_count()));
        for shift in shifts {
            if trials.end_of_match(shorter, longer, shift)?.is_some() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Divides the answer as the outputs are divided, if those differ from it only in their values.
    fn lines_by_shape(&self, answer: &Lines, test_count: usize) -> Option<Range<usize>> {
        let alone = self.alone.as_ref()?;
        let is_run_missing = (self.before.is_none() && self.test > 0)
            || (self.after.is_none() && self.test + 1 < test_count);
        if is_run_missing || self.line_count() != answer.count() {
            return None;
        }
        let mut printed: Vec<&[u8]> = Vec::new();
        for trial in [&self.before, &self.alone, &self.after]
            .into_iter()
            .flatten()
        {
            printed.extend((0..trial.output.count()).map(|index| trial.output.line(index)));
        }
        for (index, line) in printed.into_iter().enumerate() {
            if !shape_of(line).eq(shape_of(answer.line(index))) {
                return None;
            }
        }
        let start = self.before.as_ref().map_or(0, |trial| trial.output.count());
        Some(start..start + alone.output.count())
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
