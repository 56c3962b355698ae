//! The first part of the terminal's report, which has a line for each solution:
//!
//! ```text
//! ✓ sum          AC  3/3      1 ms   1.9 MiB
//!   tree                                        AC   TLE
//! ✓   model.cpp  AC  4/4    641 ms  25.2 MiB     4     ·
//! ✓   brute.py   TLE 3/4   2014 ms  74.8 MiB     3     1  expected TLE
//! ```
//!
//! A problem with several solutions gets a table, which counts each solution's cases by verdict.
//! Under a solution's line go the points of its groups of cases (subtasks), its warnings and, on
//! request, a line for each case. A `✓` means that it did as expected, even if that was to fail.

use super::locator::Locator;
use super::style::{
    self, BAD, CAUTION, GOOD, QUIET, STRONG, max_width, mebibytes, milliseconds, paint,
};
use super::{failure, score_tables, scores};
use crate::results::{CaseResult, Detail, Run, SolutionResult};
use crate::scoring::Expectation;
use crate::text::{count, escape};
use crate::verdict::Verdict;

/// A longer name is still shown whole, but it does not widen the other lines.
const MAX_NAME_COLUMN_WIDTH: usize = 48;
/// The longest verdict, such as `TLE`, and a space.
const VERDICT_WIDTH: usize = 4;
/// The width of a column that counts the cases with one verdict.
const COUNT_WIDTH: usize = 6;
/// The spaces in a solution's line after its title, its `3/4` and its time.
const TOTAL_GAP_WIDTH: usize = 2 + 3 + 2;

pub fn overview(run: &Run, locator: &Locator) -> String {
    let problems: Vec<&[SolutionResult]> = run
        .results
        .chunk_by(|a, b| a.problem == b.problem)
        .collect();
    let widths = ColumnWidths::measure(&problems, &run.results);
    let mut text = String::new();
    for solutions in problems {
        let has_table = solutions.len() > 1;
        let mut counted_verdicts: Vec<Verdict> = Vec::new();
        if has_table {
            counted_verdicts = case_verdicts_among(solutions);
            text += &table_head(&solutions[0].problem, &counted_verdicts, &widths);
        }
        for (result, title) in solutions.iter().zip(titles(solutions)) {
            text += &solution_line(result, &title, &counted_verdicts, &widths);
            if has_table {
                text += &score_tables::groups_packed(result);
            } else {
                text += &score_tables::groups_one_per_line(result);
            }
            text += &remarks(result, run, locator);
        }
        text += &score_tables::case_scores(solutions);
    }
    text
}

/// Returns the title of each of one problem's solutions. A lone solution goes by the problem's name
/// if it is meant to pass and lies in the usual place, and otherwise by its path.
fn titles(solutions: &[SolutionResult]) -> Vec<String> {
    match solutions {
        [only] if only.expectation == Expectation::to_pass() && only.names.is_usual => {
            vec![escape(&only.problem)]
        }
        [only] => vec![escape(&only.solution)],
        _ => solutions
            .iter()
            .map(|result| format!("  {}", escape(&result.names.short)))
            .collect(),
    }
}

/// Returns the verdicts that at least one case got.
fn case_verdicts_among(solutions: &[SolutionResult]) -> Vec<Verdict> {
    Verdict::ALL
        .into_iter()
        .filter(|&verdict| solutions.iter().any(|result| result.count(verdict) > 0))
        .collect()
}

/// The widths, in characters, of the columns that the lines of all problems share.
struct ColumnWidths {
    title: usize,
    /// The column of accepted cases, as in `3/4`.
    accepted: usize,
    time: usize,
    memory: usize,
    /// This width includes the gap before the column, since most runs have no scores.
    score: usize,
}

impl ColumnWidths {
    fn measure(problems: &[&[SolutionResult]], results: &[SolutionResult]) -> Self {
        let mut all_titles: Vec<String> = Vec::new();
        for solutions in problems {
            all_titles.extend(titles(solutions));
            all_titles.push(escape(&solutions[0].problem));
        }
        let totals = results.iter().filter_map(scores::total);
        Self {
            title: max_width(all_titles).min(MAX_NAME_COLUMN_WIDTH),
            accepted: max_width(results.iter().map(accepted_of_all)),
            time: max_width(results.iter().map(|result| milliseconds(result.max_cpu()))),
            memory: max_width(
                results
                    .iter()
                    .map(|result| mebibytes(result.max_memory_kib())),
            ),
            score: max_width(totals.map(|total| format!("  {total}"))),
        }
    }

    /// Returns the width from the start of a title to the first column of counts.
    fn before_counts(&self) -> usize {
        self.title
            + VERDICT_WIDTH
            + self.accepted
            + self.time
            + self.memory
            + self.score
            + TOTAL_GAP_WIDTH
    }
}

/// Returns how many cases were accepted, as in `3/4`.
fn accepted_of_all(result: &SolutionResult) -> String {
    format!("{}/{}", result.count(Verdict::Accepted), result.cases.len())
}

fn table_head(problem: &str, counted_verdicts: &[Verdict], widths: &ColumnWidths) -> String {
    if counted_verdicts.is_empty() {
        // No solution ran, so there are no columns to pad the title up to.
        return format!("  {}\n", paint(STRONG, escape(problem)));
    }
    let width = widths.before_counts();
    let title = paint(STRONG, format_args!("{:width$}", escape(problem)));
    let verdict_heads: String = counted_verdicts
        .iter()
        .map(|verdict| format!("{verdict:>COUNT_WIDTH$}"))
        .collect();
    format!("  {title}{}\n", paint(QUIET, verdict_heads))
}

/// Returns a solution's line. `counted_verdicts` are the columns of the problem's table, if any.
fn solution_line(
    result: &SolutionResult,
    title: &str,
    counted_verdicts: &[Verdict],
    widths: &ColumnWidths,
) -> String {
    let mark = if result.ok {
        paint(GOOD, '✓')
    } else {
        paint(BAD, '✗')
    };
    let verdict = paint(style::of_verdict(result.verdict), result.verdict);
    let mut line = format!("{mark} {title:width$}  {verdict}", width = widths.title);
    if !result.cases.is_empty() {
        line += &figures(result, widths);
        for &verdict in counted_verdicts {
            line += &match result.count(verdict) {
                0 => paint(QUIET, format_args!("{:>COUNT_WIDTH$}", '·')),
                cases => format!("{cases:>COUNT_WIDTH$}"),
            };
        }
    } else if let Some(total) = scores::total(result) {
        line += &format!("  {total}");
    }
    if result.expectation.verdicts() != [Verdict::Accepted] {
        line += &paint(QUIET, format_args!("  expected {}", result.expectation));
    }
    format!("{}\n", line.trim_end())
}

/// Returns the columns after the verdict: accepted cases, time, memory and score.
fn figures(result: &SolutionResult, widths: &ColumnWidths) -> String {
    // The verdict is not padded, so this column makes up for a short one.
    let accepted_width = widths.accepted + VERDICT_WIDTH - result.verdict.code().len();
    let accepted = accepted_of_all(result);
    let time = format!(
        "{:>width$}",
        milliseconds(result.max_cpu()),
        width = widths.time
    );
    let memory = format!(
        "{:>width$}",
        mebibytes(result.max_memory_kib()),
        width = widths.memory
    );
    let usage = paint(QUIET, format_args!("{time}  {memory}"));
    let score = scores::total(result).unwrap_or_default();
    format!(
        "{accepted:>accepted_width$}   {usage}{score:>width$}",
        width = widths.score
    )
}

/// Returns the lines that go under a solution's line and its groups.
fn remarks(result: &SolutionResult, run: &Run, locator: &Locator) -> String {
    let mut text = hints_of_passing_cases(result);
    if run.detail == Detail::Brief {
        text += &stderr_notice(result, run);
    } else {
        text += &case_lines(result);
    }
    // A solution that failed on a case has its warnings shown with that failure, further down.
    if result.ok || result.leading_case.is_none() {
        text += &failure::compiler_warnings(result, locator, run.detail);
    }
    text
}

/// Returns a line with the hints of the first passing case that has any, such as that it came close
/// to the time limit. Other such cases are only counted.
fn hints_of_passing_cases(result: &SolutionResult) -> String {
    // A solution that is known to be wrong needs no such advice.
    if !result.expectation.is_meant_to_pass() {
        return String::new();
    }
    let mut cases_with_hints = result
        .cases
        .iter()
        .filter(|case| case.finding.passed() && !case.finding.hints.is_empty());
    let Some(first) = cases_with_hints.next() else {
        return String::new();
    };
    let others = match cases_with_hints.count() {
        0 => String::new(),
        more => format!(" (and {})", count(more, "more case")),
    };
    let name = escape(&first.name);
    let hints = first.finding.hint_texts().join("; ");
    format!("    {} case {name}: {hints}{others}\n", paint(CAUTION, '!'))
}

/// Returns a line that says which passing cases wrote to stderr, if any did.
fn stderr_notice(result: &SolutionResult, run: &Run) -> String {
    if !result.expectation.is_meant_to_pass() {
        return String::new();
    }
    let mut cases_with_stderr = result
        .cases
        .iter()
        .filter(|case| case.finding.passed() && case.excerpts.stderr.is_some());
    let Some(first) = cases_with_stderr.next() else {
        return String::new();
    };
    let others = match cases_with_stderr.count() {
        // A debug run shows this case's stderr anyway.
        0 if run.is_debug => return String::new(),
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let name = escape(&first.name);
    let notice = format!("case {name}{others} wrote to stderr; choose one with --case to see it");
    format!("    {}\n", paint(QUIET, notice))
}

fn case_lines(result: &SolutionResult) -> String {
    let names = result.cases.iter().map(|case| escape(&case.name));
    let name_width = max_width(names).min(MAX_NAME_COLUMN_WIDTH);
    result
        .cases
        .iter()
        .map(|case| case_line(case, name_width))
        .collect()
}

fn case_line(case: &CaseResult, name_width: usize) -> String {
    let mut figures = format!(
        "{:>8}  {:>9}",
        milliseconds(case.cpu),
        mebibytes(case.memory_kib)
    );
    if let Some(score) = case.score {
        figures += &format!("  {score}");
    }
    let has_unshown_stderr = case.excerpts.stderr.is_some() && !case.excerpts.is_full;
    if has_unshown_stderr {
        figures += "  wrote to stderr";
    }
    let verdict = style::padded_verdict(case.verdict());
    let name = escape(&case.name);
    format!(
        "    {verdict} {name:name_width$} {}\n",
        paint(QUIET, figures)
    )
}
