//! The report of `judge run` in a terminal. It has three parts, in this order:
//!
//! 1. an overview with a line for each solution, which `overview.rs` writes;
//! 2. a block of several lines for each failure, which `failure.rs` writes;
//! 3. a summary of one line.
//!
//! A solution *passes*, or is `ok`, if it does what is expected of it, even if that is to fail.

use super::failure::{case_block, solution_block};
use super::invocation::{Invocation, path_if_ambiguous};
use super::overview::overview;
use super::style::{BAD, GOOD, QUIET, paint};
use crate::results::{Detail, Run, SolutionResult, Status};
use crate::text::count;
use crate::verdict::Verdict;

/// A brief report, which is the default, has no more blocks than this for failures. More would push
/// the first one off the screen.
const MAX_BRIEF_BLOCKS: usize = 4;

/// Returns the whole report except its summary.
pub fn results(run: &Run, invocation: &Invocation) -> String {
    let mut text = overview(run, &invocation.locator);
    text += &passing_case_blocks(run, invocation);
    let shown_failures = failures_with_a_block(run);
    for result in &shown_failures {
        text += &solution_block(result, Some(invocation), run.detail);
    }
    if run.detail == Detail::Brief && shown_failures.len() == MAX_BRIEF_BLOCKS {
        text += &advice_on_hidden_failures(run);
    }
    text
}

/// Returns the failed solutions that get a block of their own.
pub fn failures_with_a_block(run: &Run) -> Vec<&SolutionResult> {
    let mut failures: Vec<&SolutionResult> =
        run.results.iter().filter(|result| !result.ok).collect();
    // A fault of the problem's, such as a broken checker, would give all its solutions the same
    // block.
    failures.dedup_by(|later, earlier| {
        earlier.problem == later.problem
            && earlier.verdict == Verdict::JudgeError
            && later.verdict == Verdict::JudgeError
    });
    if run.detail == Detail::Brief {
        failures.truncate(MAX_BRIEF_BLOCKS);
    }
    failures
}

/// Says how to see the failures that got no block. Returns nothing if there are few enough.
fn advice_on_hidden_failures(run: &Run) -> String {
    let failures: Vec<&SolutionResult> = run.results.iter().filter(|result| !result.ok).collect();
    if failures.len() <= MAX_BRIEF_BLOCKS {
        return String::new();
    }
    let one_problem_has_too_many = failures
        .chunk_by(|a, b| a.problem == b.problem)
        .any(|problem_failures| problem_failures.len() > MAX_BRIEF_BLOCKS);
    let what = if one_problem_has_too_many {
        "solution's file"
    } else {
        "problem"
    };
    let advice = format!("Name a {what} to see the failures that are not shown.");
    format!("\n  {}\n", paint(QUIET, advice))
}

/// Returns the blocks of cases that went as expected and are still worth seeing: those that the
/// user asked to see in full, and those that wrote to stderr in a debug build.
fn passing_case_blocks(run: &Run, invocation: &Invocation) -> String {
    let mut blocks: Vec<String> = Vec::new();
    for result in &run.results {
        for (index, case) in result.cases.iter().enumerate() {
            // A failed solution's own block shows its failed cases, and its leading case, which is
            // the one chosen to explain the failure.
            let is_left_to_solution_block =
                !result.ok && (!case.finding.passed() || result.leading_case == Some(index));
            let has_debug_output = run.is_debug && case.excerpts.stderr.is_some();
            let is_worth_seeing = case.excerpts.is_full || has_debug_output;
            if is_left_to_solution_block || !is_worth_seeing {
                continue;
            }
            blocks.push(case_block(
                case,
                path_if_ambiguous(result),
                &invocation.locator,
            ));
            if run.detail == Detail::Brief && blocks.len() == MAX_BRIEF_BLOCKS {
                return blocks.concat();
            }
        }
    }
    blocks.concat()
}

/// Returns the last line, such as "1 of 2 solutions passed (38 of 39 cases) in 0.03 s".
pub fn summary(run: &Run) -> String {
    let passed = run.results.iter().filter(|result| result.ok).count();
    let headline = format!(
        "{passed} of {} passed",
        count(run.results.len(), "solution")
    );
    let colour = if run.status() == Status::Passed {
        GOOD
    } else {
        BAD
    };
    let mut line = paint(colour.bold(), headline);

    let failed_as_expected = run
        .results
        .iter()
        .filter(|result| result.ok && result.verdict != Verdict::Accepted)
        .count();
    if failed_as_expected > 0 {
        line += &format!(", {failed_as_expected} by failing as expected");
    }
    let counts = case_and_error_counts(run);
    if !counts.is_empty() {
        line += &format!(" ({})", counts.join("; "));
    }
    line += &format!(" in {:.2} s", run.elapsed.as_secs_f64());
    if run.is_debug {
        line += ", in a debug build: times and memory are not the real ones";
    }
    format!("\n{line}\n")
}

/// Returns phrases such as "38 of 39 cases" and "1 error".
fn case_and_error_counts(run: &Run) -> Vec<String> {
    let mut accepted_cases = 0;
    let mut all_cases = 0;
    for result in &run.results {
        // A solution that is known to be wrong is meant to fail cases, so its cases do not count.
        if result.expectation.is_meant_to_pass() {
            accepted_cases += result.count(Verdict::Accepted);
            all_cases += result.cases.len();
        }
    }
    let mut phrases: Vec<String> = Vec::new();
    if all_cases > 0 {
        phrases.push(format!("{accepted_cases} of {}", count(all_cases, "case")));
    }
    if !run.errors.is_empty() {
        phrases.push(count(run.errors.len(), "error"));
    }
    phrases
}
