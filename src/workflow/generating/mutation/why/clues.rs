//! What a failure shows about its cause, and so which edits are tried first, and which not at all.
//!
//! An edit's *cost* says how unusual the slip is that it would mend. An edit with no *site* cannot
//! share a program with others, so it takes a build of its own.

use std::io::Read;
use std::ops::Range;

use super::start::Start;
use crate::compile::BuildRequest;
use crate::error::Result;
use crate::files::Opened;
use crate::hint::Hint;
use crate::judge::{
    FailureToExplain, Session, Worker, build_with_checks, find_cause, may_have_cause,
};
use crate::lang::edits::{Edit, EditKind};
use crate::verdict::Verdict;
use crate::workflow::generating::mutation::running::MutantRunner;
use crate::workflow::generating::mutation::subject::Subject;
use crate::workflow::generating::stress::Tester;

/// An edit costs this much less if it is on the line that the failure names, or declares a variable
/// of that line.
const SUSPECT_DISCOUNT: u32 = 8;
/// No more of the input and of the answer is looked at.
const READ_BYTES: u64 = 64 << 10;
/// The product of two numbers with this many digits may need more than 32 bits.
const LARGE_NUMBER_DIGITS: usize = 5;

/// What the solution's run-time checks say of the failing input.
#[derive(Clone, Copy, PartialEq)]
pub enum CheckResult {
    /// The language or the compiler has no such checks.
    Unavailable,
    Clean,
    Overflow,
    OtherFault,
}

pub struct Clues {
    pub check: CheckResult,
    /// The line that a check or a warning names, unless the failure's own message names it too.
    pub cause: Option<Hint>,
    /// The start of the answer that the solution should have printed.
    pub answer: String,
    pub has_crashed: bool,
    /// The bytes of the line that the failure names, and the words in it. Both may be empty.
    named_line: Range<usize>,
    named_words: Vec<String>,
    has_large_numbers: bool,
}

impl Clues {
    pub fn gather(
        session: &Session,
        worker: &mut Worker,
        tester: &Tester,
        runner: &MutantRunner,
        subject: &Subject,
        start: &Start,
    ) -> Result<Self> {
        session.progress.begin("looking for the cause", 0);
        let trial = &start.trials[0];
        let judge = runner.judge_of(trial);
        let source = &tester.solution.source;
        let message = start.result.finding.message.clone().unwrap_or_default();
        let failure = FailureToExplain {
            judge,
            source,
            failed_build: &tester.built,
            case: &trial.case,
            result: &start.result,
        };

        let mut check = CheckResult::Unavailable;
        let mut cause: Option<Hint> = None;
        let request = BuildRequest::solution(source, judge.settings);
        if let Some(mut checked) = build_with_checks(session, worker, request)? {
            // A bad index can make a program hang, and the checks then stop it early.
            if start.result.verdict() == Verdict::TimeLimit {
                checked.limits.cpu = tester.built.limits.cpu;
            }
            match judge.run_for_failed_check(worker, &checked, &trial.case)? {
                Some(failed) => {
                    check = match failed.fault {
                        "overflow" => CheckResult::Overflow,
                        _ => CheckResult::OtherFault,
                    };
                    let is_named = |place: String| message.contains(&format!("{place}:"));
                    if !checked.place_of(&failed).is_some_and(is_named) {
                        cause = Some(Hint::Explanation(checked.describe(&failed)));
                    }
                }
                None => {
                    check = CheckResult::Clean;
                    if may_have_cause(failure) {
                        cause = find_cause(session, worker, failure)?;
                    }
                }
            }
        }

        let has_crashed = start.result.verdict() == Verdict::RuntimeError;
        let naming_text: String = match &cause {
            Some(cause) => cause.to_string(),
            None if has_crashed => message.clone(),
            None => String::new(),
        };
        let place = tester.built.sources.first_place(&naming_text);
        let own_line = place.and_then(|place| {
            place
                .strip_prefix(&source.label)?
                .strip_prefix(':')?
                .parse()
                .ok()
        });
        let named_line = own_line.map_or(0..0, |line| subject.bytes_of_line(line));
        let words = subject.text[named_line.clone()]
            .split(|mark: char| !mark.is_alphanumeric() && mark != '_');
        let input = start_of(Some(trial.case.open_input(judge.settings)?))?;
        let answer = start_of(trial.case.open_answer(judge.settings)?)?;
        let has_large_numbers =
            has_large_number(&input) || has_large_number(&answer) || has_large_number(&message);
        Ok(Self {
            check,
            cause,
            has_crashed,
            named_words: words.map(str::to_owned).collect(),
            named_line,
            has_large_numbers,
            answer,
        })
    }

    pub fn has_failed_check(&self) -> bool {
        matches!(self.check, CheckResult::Overflow | CheckResult::OtherFault)
    }

    /// Drops the edits that are not worth a build of their own, and puts the suspects first.
    pub fn reorder(&self, subject: &Subject, edits: &mut Vec<Edit>) {
        edits.retain(|edit| edit.site.is_some() || self.could_be_mended_by(subject, edit));
        for edit in edits.iter_mut() {
            if self.suspects(edit) {
                edit.cost = edit.cost.saturating_sub(SUSPECT_DISCOUNT);
            }
        }
        edits.sort_by_key(|edit| edit.cost);
    }

    fn could_be_mended_by(&self, subject: &Subject, edit: &Edit) -> bool {
        let may_overflow = self.has_large_numbers || self.has_failed_check();
        let old = &subject.text[edit.span.clone()];
        match edit.kind {
            EditKind::IntegerType => may_overflow,
            EditKind::ArrayLength => {
                self.has_crashed
                    || matches!(
                        self.check,
                        CheckResult::OtherFault | CheckResult::Unavailable
                    )
            }
            EditKind::Constant if has_large_number(old) => may_overflow,
            _ => true,
        }
    }

    /// Whether the edit is on the line that the failure names, or changes a variable of that line
    /// in a way that suits the failure.
    pub fn suspects(&self, edit: &Edit) -> bool {
        let suits_failure = match edit.kind {
            EditKind::IntegerType => self.check != CheckResult::OtherFault,
            EditKind::InitialValue => true,
            _ => edit.variables.is_empty() || self.check != CheckResult::Overflow,
        };
        let changes_named_variable = edit
            .variables
            .iter()
            .any(|name| self.named_words.contains(name));
        suits_failure && (self.named_line.contains(&edit.span.start) || changes_named_variable)
    }
}

fn start_of(file: Option<Opened>) -> Result<String> {
    let mut bytes: Vec<u8> = Vec::new();
    if let Some(file) = file {
        file.reader.take(READ_BYTES).read_to_end(&mut bytes)?;
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// A number such as `1e9` counts too.
fn has_large_number(text: &str) -> bool {
    let mut runs_of_digits = text.split(|mark: char| !mark.is_ascii_digit());
    runs_of_digits.any(|digits| digits.len() >= LARGE_NUMBER_DIGITS) || text.contains("1e")
}
