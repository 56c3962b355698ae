//! Tells the user, on stderr, how a bundle did when it was verified.
//!
//! A bundle is the one file to submit to an online judge. It is verified by being built, and
//! usually judged, as that online judge would do it.

use crate::cli::output::console;
use crate::report::failure;
use crate::report::style::{self, BAD, CAUTION, GOOD, paint};
use crate::results::Detail;
use crate::text::{count, escape, size};
use crate::workflow::submit::{FinishedBundle, Submission, Verification, VerifyReport};

pub fn print_failed(submission: &Submission, finished: &FinishedBundle, report: &VerifyReport) {
    let title = title(submission, finished);
    let block = failure::solution_block(&report.result, None, Detail::Brief);
    console::eprint(&format!(
        "{} {title}, {}\n{block}\n",
        paint(BAD, '✗'),
        report.result.verdict
    ));
    console::notes(&report.notes);
}

/// `destinations` say where the bundle was put, as in "copied to the clipboard".
pub fn print_passed(submission: &Submission, finished: &FinishedBundle, destinations: &[String]) {
    let mark = if finished.warning().is_some() {
        paint(CAUTION, '!')
    } else {
        paint(GOOD, '✓')
    };
    let verdict = match &finished.report {
        None => paint(CAUTION, "not verified"),
        Some(_) if submission.verification == Some(Verification::Compile) => {
            paint(CAUTION, "it compiles, and was not run")
        }
        Some(report) => verdict_on_cases(report),
    };
    let mut line = format!("{mark} {}, {verdict}", title(submission, finished));
    for destination in destinations {
        line += &format!("; {destination}");
    }
    console::eprint(&(line + "\n"));
    if let Some(report) = &finished.report {
        console::notes(&report.notes);
    }
    if let Some(warning) = finished.warning() {
        console::eprint(&style::warning(warning));
    }
}

fn title(submission: &Submission, finished: &FinishedBundle) -> String {
    let path = escape(&submission.solution.source.label);
    let mut title = format!(
        "bundle of {path}: {}",
        size(finished.bundle.text.len() as u64)
    );
    if !submission.profile.name.is_empty() {
        title += &format!(" for {}", escape(&submission.profile.name));
    }
    title
}

fn verdict_on_cases(report: &VerifyReport) -> String {
    let unanswered = report.unanswered_cases;
    let answered = report.result.cases.len() - unanswered;
    let passed = format!(
        "{} on {}",
        paint(GOOD, report.result.verdict),
        count(answered, "case")
    );
    let ran_cleanly = format!(
        "ran cleanly on {} with no answer",
        count(unanswered, "case")
    );
    match (answered, unanswered) {
        (0, 0) => paint(
            CAUTION,
            "it compiles, but there are no cases to judge it on",
        ),
        (0, _) => paint(CAUTION, ran_cleanly),
        (_, 0) => passed,
        _ => format!("{passed}, and {ran_cleanly}"),
    }
}
