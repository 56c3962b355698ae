//! One failure, on one screen: where, what, and what to try.

use anstyle::Style;

use super::places::Locator;
use super::style::{self, ADVICE, BAD, CAUTION, GOOD, PLAIN, QUIET, STRONG, paint};
use crate::compare::{DiffRow, DiffSide};
use crate::hint::Hint;
use crate::problem::Case;
use crate::process::shell;
use crate::results::{CaseResult, Detail, SolutionResult};
use crate::text::{clip, count, escape, escape_lines, first_lines};
use crate::verdict::Verdict;

const LABEL_WIDTH: usize = 10;
const TEXT_WIDTH: usize = 100;
const STDERR_LINES: usize = 5;
const COMPILER_LINES: usize = 18;
const OTHER_CASES: usize = 5;
const WARNINGS: usize = 5;

/// How the judge was called, so that a rerun command does the same.
#[derive(Clone)]
pub struct Invocation {
    /// `judge`, or its `cargo run` form.
    pub program: String,
    pub flags: Vec<String>,
    /// A problem that is named like a command needs `run` before it.
    pub commands: Vec<String>,
    pub locator: Locator,
}

impl Invocation {
    pub fn rerun(&self, result: &SolutionResult, failure: &CaseResult) -> String {
        let case = &failure.name;
        let mut words: Vec<String> = Vec::new();
        words.extend(
            self.commands
                .contains(&result.problem)
                .then(|| "run".to_owned()),
        );
        words.push(result.names.problem_argument.clone());
        if let Some(path) = other_than_sole(result) {
            words.extend(["--solution", path].map(str::to_owned));
        }
        if case.starts_with('-') {
            words.push(format!("--case={case}"));
        } else {
            words.extend(["--case".to_owned(), case.to_owned()]);
        }
        if failure.finding.hints.contains(&Hint::OnlyWithChecks) {
            words.push("--debug".to_owned());
        }
        let quoted: Vec<String> = words
            .iter()
            .chain(&self.flags)
            .map(|word| shell::quote(word))
            .collect();
        escape(format!("{} {}", self.program, quoted.join(" ")))
    }
}

pub fn row(label: &str, label_style: Style, text: &str) -> String {
    let label = paint(label_style, format_args!("{label:LABEL_WIDTH$}"));
    format!(
        "      {label}{}\n",
        text.replace('\n', &format!("\n      {:LABEL_WIDTH$}", ""))
    )
}

/// `whose` names the failure, unless its block is just above.
pub fn explanation(whose: Option<String>, text: &str, locator: &Locator) -> String {
    let heading = whose.map_or(String::new(), |whose| {
        format!("\n      {}\n", paint(STRONG, whose))
    });
    heading + &code_line(text, locator) + &row("why", ADVICE, &locator.localize(text))
}

fn code_line(text: &str, locator: &Locator) -> String {
    locator
        .code_at_first_place(text)
        .map(|line| format!("      {line}\n"))
        .unwrap_or_default()
}

/// `in_full` shows all of them.
pub fn warnings(result: &SolutionResult, locator: &Locator, in_full: bool) -> String {
    let shown = if in_full { usize::MAX } else { WARNINGS };
    let line = |it: &String| format!("      {}\n", paint(CAUTION, locator.localize(it)));
    let mut text: String = result.warnings.iter().take(shown).map(line).collect();
    if let Some(more @ 1..) = result.warnings.len().checked_sub(shown) {
        let more = count(more, "more warning");
        text += &format!(
            "      {}\n",
            paint(QUIET, format_args!("… and {more}, which -v shows"))
        );
    }
    text
}

/// The solution's path, if the problem has others that it could be taken for.
pub fn other_than_sole(result: &SolutionResult) -> Option<&str> {
    (!result.names.is_sole).then_some(&result.solution)
}

/// The start of a user's file, in at most `lines` lines of `width` characters.
pub fn preview(bytes: &[u8], lines: usize, width: usize) -> String {
    match first_lines(&escape_lines(bytes), lines, width) {
        (start, 0) if start.is_empty() => "(empty)".to_owned(),
        (start, 0) => start,
        (start, _) => start + "\n…",
    }
}

fn heading(verdict: Verdict, title: &str) -> String {
    let verdict = paint(style::of_verdict(verdict), format_args!("{verdict:3}"));
    format!("\n  {verdict} {}\n", paint(STRONG, escape(title)))
}

pub fn case_block(case: &CaseResult, solution: Option<&str>, locator: &Locator) -> String {
    let path = locator.path(&case.path);
    let title = solution.map_or(path.clone(), |solution| format!("{path} with {solution}"));
    let mut text = heading(case.verdict(), &title);
    if let Some(message) = &case.finding.message {
        // A wrong answer's message quotes the output, in which nothing is a place.
        let locator = if case.verdict() == Verdict::WrongAnswer {
            &Locator::default()
        } else {
            locator
        };
        text += &format!(
            "{}      {}\n",
            code_line(message, locator),
            locator.localize(message)
        );
    }
    let partial = case
        .score
        .filter(|score| case.finding.passed() && score.is_partial());
    text.extend(partial.map(|score| row("points", QUIET, &score.to_string())));
    text += &diff(&case.finding.diff);
    for (label, excerpt) in case.excerpts.labelled() {
        let shown = match label {
            "stderr" => locator.localize(&stderr(excerpt, case)),
            _ if case.excerpts.is_full || label == "input" => excerpt.to_owned(),
            _ => first_lines(excerpt, usize::MAX, TEXT_WIDTH).0,
        };
        text += &row(label, QUIET, &shown);
    }
    let hints = case.finding.hint_texts().into_iter();
    text.extend(hints.map(|hint| row("hint", ADVICE, &locator.localize(&hint))));
    text
}

fn stderr(excerpt: &str, case: &CaseResult) -> String {
    // Rust's advice on backtraces is no use here, where the variable is not passed on.
    let mut lines: Vec<&str> = excerpt
        .lines()
        .filter(|it| !it.contains("RUST_BACKTRACE="))
        .collect();
    if case.excerpts.is_full {
        return lines.join("\n");
    }
    lines.retain(|line| !line.is_empty());
    if !case.excerpts.is_debug {
        lines.drain(..lines.len().saturating_sub(STDERR_LINES));
    }
    first_lines(&lines.join("\n"), usize::MAX, TEXT_WIDTH).0
}

fn diff(rows: &[DiffRow]) -> String {
    let widths = rows.iter().map(|row| format!("line {} ", row.line).len());
    let width = widths.fold(LABEL_WIDTH, usize::max);
    let mut previous_line = 0;
    let lines = rows.iter().map(
        |DiffRow {
             side,
             line,
             parts: [before, focus, after],
         }| {
            let is_repeated = std::mem::replace(&mut previous_line, *line) == *line;
            let label = if is_repeated {
                String::new()
            } else {
                format!("line {line}")
            };
            let (sign, style) = match side {
                DiffSide::Both => (' ', PLAIN),
                DiffSide::Expected => ('-', GOOD),
                DiffSide::Got => ('+', BAD),
            };
            let label = paint(QUIET, format_args!("{label:width$}"));
            let focus = if focus.is_empty() {
                String::new()
            } else {
                paint(style.bold().underline(), focus)
            };
            let (before, after) = (
                paint(style, format_args!("{sign} {before}")),
                paint(style, after),
            );
            format!("      {label}{before}{focus}{after}\n")
        },
    );
    lines.collect()
}

/// The block for a solution that did not get its expected verdict.
pub fn solution_block(
    result: &SolutionResult,
    invocation: Option<&Invocation>,
    detail: Detail,
) -> String {
    let locator = &invocation.map(|it| it.locator.clone()).unwrap_or_default();
    let Some(leading) = result.leading_case else {
        let message = result.message.as_deref().unwrap_or_default();
        let lines = if detail == Detail::Brief {
            COMPILER_LINES
        } else {
            usize::MAX
        };
        let (start, left_out) = first_lines(message, lines, 2 * TEXT_WIDTH);
        let first = start
            .lines()
            .find(|line| line.contains(": error"))
            .unwrap_or(&start);
        let (code, mut start) = (code_line(first, locator), locator.localize(&start));
        if left_out > 0 {
            start += &format!(
                "\n{}",
                paint(QUIET, format_args!("… {left_out} more lines"))
            );
        }
        let indented = |line: &str| format!("      {line}\n").replace("      \n", "\n");
        return heading(result.verdict, &result.solution)
            + &code
            + &start.lines().map(indented).collect::<String>();
    };
    let case = &result.cases[leading];
    let solution = other_than_sole(result).filter(|_| invocation.is_some());
    let mut text = case_block(case, solution, locator);
    let is_other = |&(index, case): &(usize, &CaseResult)| {
        index != leading && case.verdict() != Verdict::Accepted
    };
    let others: Vec<&CaseResult> = result
        .cases
        .iter()
        .enumerate()
        .filter(is_other)
        .map(|(_, case)| case)
        .collect();
    if detail != Detail::Brief {
        // The leading case is last, so that its explanation follows it.
        text = others
            .iter()
            .map(|it| case_block(it, solution, locator))
            .chain([text])
            .collect();
    } else if !others.is_empty() {
        let named = others
            .iter()
            .take(OTHER_CASES)
            .map(|case| format!("{} ({})", clip(&escape(&case.name), 30), case.verdict()));
        let rest = (others.len() > OTHER_CASES)
            .then(|| format!("and {} more", others.len() - OTHER_CASES));
        text += &row(
            "also",
            QUIET,
            &named.chain(rest).collect::<Vec<_>>().join(", "),
        );
        let is_unanswered = |case: &CaseResult| case.verdict() == Verdict::NoAnswer;
        if !is_unanswered(case) && others.iter().any(|other| is_unanswered(other)) {
            let advice = "NA means no answer: `judge accept` writes one, from a reference or a right solution";
            text += &row("hint", ADVICE, advice);
        }
    }
    text.extend(
        result
            .message
            .iter()
            .map(|message| row("expected", ADVICE, message)),
    );
    text += &warnings(result, locator, detail != Detail::Brief);
    text.extend(
        invocation
            .filter(|_| case.path != Case::UNSAVED)
            .map(|invocation| row("rerun", QUIET, &invocation.rerun(result, case))),
    );
    text
}
