//! Shows one failure in a terminal, on one screen: where it is, what went wrong, and what to try.
//!
//! A failure is shown as a *block*, which is a heading and then *rows* with a label each:
//!
//! ```text
//!   WA  cases/blackjack/example_4.in
//!       line 1    - 12
//!                 + 22
//!       input     A 10 A
//!       rerun     judge blackjack --case example_4
//! ```
//!
//! A solution's *leading case* is the one that best shows its failure, usually the first that
//! fails. A brief report, which is the default, gives only that case a block.

use anstyle::Style;

use super::invocation::{Invocation, path_if_ambiguous};
use super::locator::Locator;
use super::style::{self, ADVICE, BAD, CAUTION, GOOD, PLAIN, QUIET, STRONG, max_width, paint};
use crate::compare::{DiffRow, DiffSide};
use crate::problem::Case;
use crate::results::{CaseResult, Detail, Excerpts, FailingTest, SolutionResult, TestOutcome};
use crate::text::{ClippedLines, clip, clip_lines, count, escape, escape_lines};
use crate::verdict::Verdict;

/// Every line of a block but its heading starts with this.
const INDENT: &str = "      ";
const LABEL_WIDTH: usize = 10;
const MAX_EXCERPT_WIDTH: usize = 100;
const MAX_COMPILER_LINE_WIDTH: usize = 200;
const MAX_CASE_NAME_WIDTH: usize = 30;

// These limits keep a brief report on one screen.
const MAX_STDERR_LINES: usize = 5;
const MAX_COMPILER_LINES: usize = 18;
const MAX_OTHER_CASES: usize = 5;
const MAX_WARNINGS: usize = 5;

/// Returns the block for a solution that did not do what was expected of it. `invocation` says how
/// and from which folder `judge` was called. Without one, the block has no rerun command and leaves
/// paths as they are.
pub fn solution_block(
    result: &SolutionResult,
    invocation: Option<&Invocation>,
    detail: Detail,
) -> String {
    let locator = match invocation {
        Some(invocation) => &invocation.locator,
        None => &Locator::default(),
    };
    let Some(leading_index) = result.leading_case else {
        return message_block(result, locator, detail);
    };
    let leading_case = &result.cases[leading_index];
    let mut other_failures: Vec<&CaseResult> = Vec::new();
    for (index, case) in result.cases.iter().enumerate() {
        if index != leading_index && !case.finding.passed() {
            other_failures.push(case);
        }
    }
    let solution_path = if invocation.is_some() {
        path_if_ambiguous(result)
    } else {
        None
    };

    let mut text = String::new();
    if detail == Detail::Brief {
        text += &case_block(leading_case, solution_path, locator);
        text += &other_failure_rows(leading_case, &other_failures);
    } else {
        for case in other_failures {
            text += &case_block(case, solution_path, locator);
        }
        // The leading case goes last, so that its explanation, which is printed later, follows it.
        text += &case_block(leading_case, solution_path, locator);
    }
    // Beside a leading case, the message says how the solution missed what was expected of it.
    if let Some(message) = &result.message {
        text += &row("expected", ADVICE, message);
    }
    text += &compiler_warnings(result, locator, detail);
    // A generated input that has no file cannot be named with `--case`.
    if let Some(invocation) = invocation
        && leading_case.path != Case::UNSAVED
    {
        text += &row(
            "rerun",
            QUIET,
            &invocation.rerun_command(result, leading_case, leading_case.only_test),
        );
    }
    if let Some(invocation) = invocation {
        text += &failing_test_block(result, None, invocation);
    }
    text
}

/// Returns the block for the test that fails within the leading case, or nothing if none was found.
/// `title` names the failure, and is not needed if the case's block is just above.
pub fn failing_test_block(
    result: &SolutionResult,
    title: Option<String>,
    invocation: &Invocation,
) -> String {
    let Some(case) = result.leading_case.map(|index| &result.cases[index]) else {
        return String::new();
    };
    let Some(failing_test) = &case.failing_test else {
        return String::new();
    };
    let mut text = "\n".to_owned();
    if let Some(title) = title {
        text += &indented_line(&paint(STRONG, title));
    }
    text += &failing_test_rows(failing_test, &invocation.locator);
    // A test that passes alone would not repeat the failure.
    if matches!(
        failing_test.outcome,
        TestOutcome::FailsAlone | TestOutcome::FirstToShow
    ) {
        let command = invocation.rerun_command(result, case, Some(failing_test.test));
        text += &row("rerun", QUIET, &command);
    }
    text
}

/// Returns the lines that name a failing test, and show its input, output and answer.
pub fn failing_test_rows(failing_test: &FailingTest, locator: &Locator) -> String {
    let mut text = String::new();
    for line in failing_test.summary().lines() {
        text += &indented_line(&paint(ADVICE, line));
    }
    if let Some(message) = &failing_test.message {
        // A message that comes with an output may quote it, and that holds no place in a file.
        if failing_test.output.is_some() {
            text += &indented_line(message);
        } else {
            text += &indented_line(&locator.with_local_paths(message));
        }
    }
    for (label, excerpt) in failing_test.labelled_texts() {
        text += &row(label, QUIET, excerpt);
    }
    text
}

/// Returns the block for a failure that belongs to no case, such as a compile error.
fn message_block(result: &SolutionResult, locator: &Locator, detail: Detail) -> String {
    let message = result.message.as_deref().unwrap_or_default();
    let max_lines = if detail == Detail::Brief {
        MAX_COMPILER_LINES
    } else {
        usize::MAX
    };
    let ClippedLines {
        text: shown,
        omitted_lines: lines_left_out,
    } = clip_lines(message, max_lines, MAX_COMPILER_LINE_WIDTH);
    let first_error = shown.lines().find(|line| line.contains(": error"));

    let mut text = heading(result.verdict, &result.solution);
    text += &source_code_line(first_error.unwrap_or(&shown), locator);
    let mut body = locator.with_local_paths(&shown);
    if lines_left_out > 0 {
        body.push('\n');
        body += &paint(QUIET, format_args!("… {lines_left_out} more lines"));
    }
    for line in body.lines() {
        if !line.is_empty() {
            text += INDENT;
            text += line;
        }
        text.push('\n');
    }
    text
}

/// Returns the rows that name the failed cases for which a brief report has no block.
fn other_failure_rows(leading_case: &CaseResult, others: &[&CaseResult]) -> String {
    if others.is_empty() {
        return String::new();
    }
    let mut items: Vec<String> = Vec::new();
    for case in others.iter().take(MAX_OTHER_CASES) {
        let name = clip(&escape(&case.name), MAX_CASE_NAME_WIDTH);
        items.push(format!("{name} ({})", case.verdict()));
    }
    if others.len() > MAX_OTHER_CASES {
        items.push(format!("and {} more", others.len() - MAX_OTHER_CASES));
    }
    let mut text = row("also", QUIET, &items.join(", "));

    // NA means that a case has no answer. If the leading case got it, its block explains that.
    if leading_case.verdict() != Verdict::NoAnswer
        && others
            .iter()
            .any(|case| case.verdict() == Verdict::NoAnswer)
    {
        let advice =
            "NA means no answer: `judge accept` writes one, from a reference or a right solution";
        text += &row("hint", ADVICE, advice);
    }
    text
}

/// Returns the block for one case. Its heading also names `solution_path`, if there is one.
pub fn case_block(case: &CaseResult, solution_path: Option<&str>, locator: &Locator) -> String {
    let mut title = locator.path(&case.path);
    if let Some(test) = case.only_test {
        title += &format!(", {test}");
    }
    if let Some(solution_path) = solution_path {
        title += &format!(" with {solution_path}");
    }
    let mut text = heading(case.verdict(), &title);

    if let Some(message) = &case.finding.message {
        if case.verdict() == Verdict::WrongAnswer {
            // This message quotes the program's output, in which `a.cpp:3` is no place in a file.
            text += &indented_line(message);
        } else {
            text += &source_code_line(message, locator);
            text += &indented_line(&locator.with_local_paths(message));
        }
    }
    if let Some(score) = case.score
        && case.finding.passed()
        && score.is_partial()
    {
        text += &row("points", QUIET, &score.to_string());
    }
    text += &diff_rows(&case.finding.diff);
    for (label, excerpt) in case.excerpts.labelled() {
        let shown = if label == "stderr" {
            locator.with_local_paths(&shortened_stderr(excerpt, &case.excerpts))
        } else if label == "input" || case.excerpts.is_full {
            excerpt.to_owned()
        } else {
            clip_each_line(excerpt)
        };
        text += &row(label, QUIET, &shown);
    }
    for hint in case.finding.hint_texts() {
        text += &row("hint", ADVICE, &locator.with_local_paths(&hint));
    }
    text
}

/// Cuts stderr down to what a block shows. A case that is shown in full keeps its lines whole, and
/// a debug build keeps all that are not empty.
fn shortened_stderr(stderr: &str, excerpts: &Excerpts) -> String {
    // Rust's advice to set `RUST_BACKTRACE` is no use here, since the variable is not passed on to
    // the solution.
    let mut lines: Vec<&str> = stderr
        .lines()
        .filter(|line| !line.contains("RUST_BACKTRACE="))
        .collect();
    if excerpts.is_full {
        return lines.join("\n");
    }
    lines.retain(|line| !line.is_empty());
    if !excerpts.is_debug {
        // The last lines are kept, since a crash is reported at the end.
        lines.drain(..lines.len().saturating_sub(MAX_STDERR_LINES));
    }
    clip_each_line(&lines.join("\n"))
}

fn clip_each_line(text: &str) -> String {
    clip_lines(text, usize::MAX, MAX_EXCERPT_WIDTH).text
}

/// Returns the rows that set the expected output against the program's.
fn diff_rows(diff: &[DiffRow]) -> String {
    let labels = diff.iter().map(|row| format!("line {} ", row.line));
    let label_width = max_width(labels).max(LABEL_WIDTH);
    let mut text = String::new();
    let mut previous_line = 0;
    for row in diff {
        // The two sides of one line share a label.
        let label = if row.line == previous_line {
            String::new()
        } else {
            format!("line {}", row.line)
        };
        previous_line = row.line;
        let label = paint(QUIET, format_args!("{label:label_width$}"));
        text += &format!("{INDENT}{label}{}\n", painted_diff_text(row));
    }
    text
}

/// Returns a row's text after its `-`, `+` or space, with its first difference underlined.
fn painted_diff_text(row: &DiffRow) -> String {
    let (sign, style) = match row.side {
        DiffSide::Both => (' ', PLAIN),
        DiffSide::Expected => ('-', GOOD),
        DiffSide::Got => ('+', BAD),
    };
    let [before, difference, after] = &row.parts;
    let mut text = paint(style, format_args!("{sign} {before}"));
    if !difference.is_empty() {
        text += &paint(style.bold().underline(), difference);
    }
    text + &paint(style, after)
}

/// Returns the compiler's warnings, a line each. A brief report shows only the first few.
pub fn compiler_warnings(result: &SolutionResult, locator: &Locator, detail: Detail) -> String {
    let max_shown = if detail == Detail::Brief {
        MAX_WARNINGS
    } else {
        usize::MAX
    };
    let mut text = String::new();
    for warning in result.warnings.iter().take(max_shown) {
        text += &indented_line(&paint(CAUTION, locator.with_local_paths(warning)));
    }
    if result.warnings.len() > max_shown {
        let more = count(result.warnings.len() - max_shown, "more warning");
        text += &indented_line(&paint(QUIET, format_args!("… and {more}, which -v shows")));
    }
    text
}

/// Returns the `why` row, which gives the cause of a failure. That is found after the failure's
/// block has been printed. `title` names the failure, and is not needed if its block is just above.
pub fn explanation(title: Option<String>, cause: &str, locator: &Locator) -> String {
    let mut text = String::new();
    if let Some(title) = title {
        text.push('\n');
        text += &indented_line(&paint(STRONG, title));
    }
    text += &source_code_line(cause, locator);
    text + &row("why", ADVICE, &locator.with_local_paths(cause))
}

/// Returns the start of a user's file, escaped, in at most `max_lines` lines of `width` characters.
pub fn preview(bytes: &[u8], max_lines: usize, width: usize) -> String {
    let start = clip_lines(&escape_lines(bytes), max_lines, width);
    if start.omitted_lines > 0 {
        start.text + "\n…"
    } else if start.text.is_empty() {
        "(empty)".to_owned()
    } else {
        start.text
    }
}

/// Returns one labelled row of a block. The later lines of `text` line up under its first.
pub fn row(label: &str, label_style: Style, text: &str) -> String {
    let label = paint(label_style, format_args!("{label:LABEL_WIDTH$}"));
    let text = text.replace('\n', &format!("\n{INDENT}{:LABEL_WIDTH$}", ""));
    format!("{INDENT}{label}{text}\n")
}

fn heading(verdict: Verdict, title: &str) -> String {
    format!(
        "\n  {} {}\n",
        style::padded_verdict(verdict),
        paint(STRONG, escape(title))
    )
}

/// Returns a line that quotes the code which `message` points to, or nothing if there is none.
fn source_code_line(message: &str, locator: &Locator) -> String {
    match locator.code_at_first_place(message) {
        Some(line) => indented_line(&line),
        None => String::new(),
    }
}

fn indented_line(text: &str) -> String {
    format!("{INDENT}{text}\n")
}
