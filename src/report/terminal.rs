//! The report of `run` in a terminal: a line a solution, the failures, and a summary.

use super::failure::{self, Invocation, case_block, other_than_sole, solution_block};
use super::scores;
use super::style::{self, BAD, CAUTION, GOOD, QUIET, STRONG, mebibytes, milliseconds, paint};
use crate::results::{CaseResult, Detail, Run, SolutionResult, Status};
use crate::scoring::Expectation;
use crate::text::{count, escape};
use crate::verdict::Verdict;

/// More failures than this would push the first one off the screen.
const DETAILED_FAILURES: usize = 4;

/// The positions of the results that get a block of their own.
pub fn detailed(run: &Run) -> Vec<usize> {
    let mut failed: Vec<usize> = (0..run.results.len())
        .filter(|&at| !run.results[at].ok)
        .collect();
    // A broken tool gives all the solutions of a problem the same block.
    failed.dedup_by(|&mut later, &mut earlier| {
        let (a, b) = (&run.results[earlier], &run.results[later]);
        a.problem == b.problem && a.verdict == Verdict::JudgeError && b.verdict == a.verdict
    });
    if run.detail == Detail::Brief {
        failed.truncate(DETAILED_FAILURES);
    }
    failed
}

pub fn results(run: &Run, invocation: &Invocation) -> String {
    let problems: Vec<&[SolutionResult]> = run
        .results
        .chunk_by(|a, b| a.problem == b.problem)
        .collect();
    let titles = |results: &[SolutionResult]| -> Vec<String> {
        match results {
            [only] if only.expectation == Expectation::to_pass() && only.names.is_usual => {
                vec![escape(&only.problem)]
            }
            [only] => vec![escape(&only.solution)],
            _ => results
                .iter()
                .map(|result| format!("  {}", escape(&result.names.short)))
                .collect(),
        }
    };
    let all_titles = problems.iter().flat_map(|results| {
        titles(results)
            .into_iter()
            .chain([escape(&results[0].problem)])
    });
    let widest = |cell: fn(&SolutionResult) -> String| {
        run.results
            .iter()
            .map(|result| cell(result).len())
            .max()
            .unwrap_or(0)
    };
    let columns = Columns {
        title: all_titles
            .map(|title| title.chars().count())
            .max()
            .unwrap_or(0)
            .min(48),
        tally: widest(tally),
        time: widest(|result| milliseconds(result.slowest())),
        memory: widest(|result| mebibytes(result.largest_kib())),
        score: widest(|result| {
            scores::total(result)
                .map(|it| format!("  {it}"))
                .unwrap_or_default()
        }),
    };
    let mut text = String::new();
    for results in problems {
        let occurs = |verdict: &Verdict| {
            results.len() > 1 && results.iter().any(|result| result.count(*verdict) > 0)
        };
        let verdicts: Vec<Verdict> = Verdict::ALL.into_iter().filter(occurs).collect();
        if results.len() > 1 {
            text += &columns.table_head(&results[0].problem, &verdicts);
        }
        for (result, title) in results.iter().zip(titles(results)) {
            text += &columns.line(result, &title, &verdicts);
            text += &scores::groups(result, results.len() == 1);
            text.extend(warning(result));
            text += &if run.detail == Detail::Brief {
                stderr_notice(result, run)
            } else {
                case_lines(result)
            };
            if result.ok || result.leading_case.is_none() {
                text +=
                    &failure::warnings(result, &invocation.locator, run.detail != Detail::Brief);
            }
        }
        text += &scores::table(results);
    }
    text += &passes(run, invocation);
    let detailed = detailed(run);
    text.extend(
        detailed
            .iter()
            .map(|&at| solution_block(&run.results[at], Some(invocation), run.detail)),
    );
    let failures: Vec<&SolutionResult> = run.results.iter().filter(|result| !result.ok).collect();
    if run.detail == Detail::Brief
        && detailed.len() == DETAILED_FAILURES
        && failures.len() > DETAILED_FAILURES
    {
        let is_crowded = |of_one: &[&SolutionResult]| of_one.len() > DETAILED_FAILURES;
        let is_crowded = failures
            .chunk_by(|a, b| a.problem == b.problem)
            .any(is_crowded);
        let what = if is_crowded {
            "solution's file"
        } else {
            "problem"
        };
        let advice = paint(
            QUIET,
            format_args!("Name a {what} to see the failures that are not shown."),
        );
        text += &format!("\n  {advice}\n");
    }
    text
}

/// The blocks of cases that are as they should be, yet worth seeing.
fn passes(run: &Run, invocation: &Invocation) -> String {
    let cases = run
        .results
        .iter()
        .flat_map(|result| result.cases.iter().map(move |it| (result, it)));
    let shown = cases.filter(|(result, case)| {
        let has_traces = run.is_debug && case.excerpts.stderr.is_some();
        let is_leading = result
            .leading_case
            .is_some_and(|at| std::ptr::eq(&result.cases[at], *case));
        (result.ok || case.finding.passed() && !is_leading) && (case.excerpts.is_full || has_traces)
    });
    let most = if run.detail == Detail::Brief {
        DETAILED_FAILURES
    } else {
        usize::MAX
    };
    let block = |(result, case)| case_block(case, other_than_sole(result), &invocation.locator);
    shown.take(most).map(block).collect()
}

fn case_lines(result: &SolutionResult) -> String {
    let names: Vec<String> = result.cases.iter().map(|case| escape(&case.name)).collect();
    let width = names
        .iter()
        .map(|name| name.chars().count())
        .max()
        .unwrap_or(0)
        .min(48);
    let line = |(case, name): (&CaseResult, String)| {
        let verdict = paint(
            style::of_verdict(case.verdict()),
            format_args!("{:3}", case.verdict()),
        );
        let (time, memory) = (milliseconds(case.cpu), mebibytes(case.memory_kib));
        let is_unseen = case.excerpts.stderr.is_some() && !case.excerpts.is_full;
        let stderr = if is_unseen { "  wrote to stderr" } else { "" };
        let score = case
            .score
            .map(|score| format!("  {score}"))
            .unwrap_or_default();
        let figures = paint(QUIET, format_args!("{time:>8}  {memory:>9}{score}{stderr}"));
        format!("    {verdict} {name:width$} {figures}\n")
    };
    result.cases.iter().zip(names).map(line).collect()
}

fn stderr_notice(result: &SolutionResult, run: &Run) -> String {
    let mut noisy = result
        .cases
        .iter()
        .filter(|it| it.finding.passed() && it.excerpts.stderr.is_some());
    let Some(first) = noisy
        .next()
        .filter(|_| result.expectation.is_meant_to_pass())
    else {
        return String::new();
    };
    let more = match noisy.count() {
        0 if run.is_debug => return String::new(),
        0 => String::new(),
        more => format!(" and {more} more"),
    };
    let notice = format!(
        "case {}{more} wrote to stderr; choose one with --case to see it",
        escape(&first.name)
    );
    format!("    {}\n", paint(QUIET, notice))
}

fn tally(result: &SolutionResult) -> String {
    format!("{}/{}", result.count(Verdict::Accepted), result.cases.len())
}

/// Widths, in characters.
struct Columns {
    title: usize,
    tally: usize,
    time: usize,
    memory: usize,
    score: usize,
}

impl Columns {
    fn table_head(&self, problem: &str, verdicts: &[Verdict]) -> String {
        let width = self.title + self.tally + self.time + self.memory + self.score + 11;
        let heads: String = verdicts
            .iter()
            .map(|verdict| format!("{verdict:>6}"))
            .collect();
        let title = paint(STRONG, format_args!("{:width$}", escape(problem)));
        format!("  {title}{}\n", paint(QUIET, heads))
    }

    /// `verdicts` are the columns of the problem's table, if it has one.
    fn line(&self, result: &SolutionResult, title: &str, verdicts: &[Verdict]) -> String {
        let Self {
            title: title_width,
            tally: tally_width,
            time,
            memory,
            score,
        } = *self;
        let mark = if result.ok {
            paint(GOOD, '✓')
        } else {
            paint(BAD, '✗')
        };
        let verdict = paint(style::of_verdict(result.verdict), result.verdict);
        let mut line = format!("{mark} {title:title_width$}  {verdict}");
        if !result.cases.is_empty() {
            let (slowest, largest) = (
                milliseconds(result.slowest()),
                mebibytes(result.largest_kib()),
            );
            let figures = format!("{slowest:>time$}  {largest:>memory$}");
            let width = tally_width + 4 - result.verdict.code().len();
            line += &format!("{:>width$}   {}", tally(result), paint(QUIET, figures));
            line += &format!("{:>score$}", scores::total(result).unwrap_or_default());
            line.extend(verdicts.iter().map(|&verdict| match result.count(verdict) {
                0 => paint(QUIET, format_args!("{:>6}", '·')),
                cases => format!("{cases:>6}"),
            }));
        } else if let Some(total) = scores::total(result) {
            line += &format!("  {total}");
        }
        if result.expectation.verdicts() != [Verdict::Accepted] {
            line += &paint(QUIET, format_args!("  expected {}", result.expectation));
        }
        line.trim_end().to_owned() + "\n"
    }
}

/// What passing cases have to say, once.
fn warning(result: &SolutionResult) -> Option<String> {
    let mut flagged = result
        .cases
        .iter()
        .filter(|case| case.finding.passed() && !case.finding.hints.is_empty());
    let first = flagged
        .next()
        .filter(|_| result.expectation.is_meant_to_pass())?;
    let more = match flagged.count() {
        0 => String::new(),
        more => format!(" (and {})", count(more, "more case")),
    };
    let (name, hints) = (escape(&first.name), first.finding.hint_texts().join("; "));
    Some(format!(
        "    {} case {name}: {hints}{more}\n",
        paint(CAUTION, '!')
    ))
}

pub fn summary(run: &Run) -> String {
    let passed = run.results.iter().filter(|result| result.ok).count();
    // A known-wrong solution is meant to fail cases, so its cases are not counted.
    let meant_to_pass = || {
        run.results
            .iter()
            .filter(|result| result.expectation.is_meant_to_pass())
    };
    let accepted: usize = meant_to_pass()
        .map(|result| result.count(Verdict::Accepted))
        .sum();
    let cases: usize = meant_to_pass().map(|result| result.cases.len()).sum();
    let outcome = format!(
        "{passed} of {} passed",
        count(run.results.len(), "solution")
    );
    let outcome = paint(
        if run.status() == Status::Passed {
            GOOD
        } else {
            BAD
        }
        .bold(),
        outcome,
    );

    let is_known_wrong =
        |result: &&SolutionResult| result.ok && result.verdict != Verdict::Accepted;
    let known_wrong = match run.results.iter().filter(is_known_wrong).count() {
        0 => String::new(),
        known_wrong => format!(", {known_wrong} by failing as expected"),
    };

    let mut details: Vec<String> = Vec::new();
    details.extend((cases > 0).then(|| format!("{accepted} of {}", count(cases, "case"))));
    details.extend((!run.errors.is_empty()).then(|| count(run.errors.len(), "error")));
    let details = if details.is_empty() {
        String::new()
    } else {
        format!(" ({})", details.join("; "))
    };
    let debug = if run.is_debug {
        ", in a debug build: times and memory are not the real ones"
    } else {
        ""
    };
    format!(
        "\n{outcome}{known_wrong}{details} in {:.2} s{debug}\n",
        run.elapsed.as_secs_f64()
    )
}
