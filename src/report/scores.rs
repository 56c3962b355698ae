//! Points and scores in words, and their tables in a terminal.

use std::collections::HashMap;

use super::plot::most_cases;
use super::style::{self, BAD, GOOD, PLAIN, QUIET, STRONG, paint};
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::{GroupResult, Objective, Previous, figure};
use crate::text::{clip, count, escape};

const WIDTH: usize = 100;
/// Of the cases that gained most, and of those that lost most.
const MOVERS: usize = 3;

pub fn total(result: &SolutionResult) -> Option<String> {
    let total = result.tally.total?;
    Some(if total.max.is_some() {
        format!("{total} points")
    } else {
        format!("score {total}")
    })
}

fn blocker(group: &GroupResult) -> String {
    group
        .blocked_by
        .as_ref()
        .map(|name| format!(", needs {}", escape(name)))
        .unwrap_or_default()
}

pub fn group(group: &GroupResult) -> String {
    format!(
        "{} {} {}{}",
        escape(&group.name),
        group.verdict,
        group.score,
        blocker(group)
    )
}

/// A line a group for a solution on its own, and as few lines as will do for one of several.
pub fn groups(result: &SolutionResult, is_alone: bool) -> String {
    let groups = &result.tally.groups;
    let widest = |cell: fn(&GroupResult) -> String| {
        groups
            .iter()
            .map(|it| cell(it).chars().count())
            .max()
            .filter(|_| is_alone)
            .unwrap_or(0)
    };
    let (names, scores) = (
        widest(|it| escape(&it.name)),
        widest(|it| it.score.to_string()),
    );
    let (mut text, mut used) = (String::new(), WIDTH);
    for it in groups {
        let (name, needs) = (escape(&it.name), blocker(it));
        let verdict = format!(
            "{:width$}",
            it.verdict,
            width = if is_alone { 3 } else { 0 }
        );
        let length = group(it).chars().count() + 3;
        if is_alone || used + length > WIDTH {
            (text, used) = (
                text + if used == WIDTH && it == &groups[0] {
                    "   "
                } else {
                    "\n   "
                },
                4,
            );
            text += if is_alone { "" } else { "  " };
        } else {
            text += &paint(QUIET, " ·");
        }
        let verdict = paint(style::of_verdict(it.verdict), verdict);
        text += &format!(" {name:names$} {verdict} {:>scores$}{needs}", it.score);
        used += length;
    }
    if text.is_empty() { text } else { text + "\n" }
}

pub fn percent(share: f64) -> String {
    format!("{:.2}%", share * 100.0)
}

/// Its score, or else its verdict.
pub fn of_case(case: &CaseResult) -> String {
    case.earned().map_or(case.verdict().to_string(), figure)
}

/// How a solution stands against the best scores and its previous run: labels and texts.
pub fn standing(result: &SolutionResult) -> Vec<(&'static str, String)> {
    let (Some(objective), Some(mean)) = (result.objective, result.mean_relative()) else {
        return Vec::new();
    };
    let ranked = || {
        result
            .cases
            .iter()
            .filter_map(|case| Some((case, case.standing?)))
    };
    let mut against_best = percent(mean);
    if let new @ 1.. = ranked()
        .filter(|(_, standing)| standing.is_new_best)
        .count()
    {
        against_best += &format!(", with {}", count(new, "new best"));
    }
    if let failed @ 1.. = ranked().filter(|(case, _)| case.earned().is_none()).count() {
        against_best += &format!("; the total lacks {} that failed", count(failed, "case"));
    }
    let known = ranked().filter(|(_, standing)| standing.previous != Previous::Unknown);
    let mut moves: Vec<(f64, String)> = known
        .map(|(case, standing)| {
            let [now, before] = [case.earned(), standing.previous.score()];
            let gain =
                objective.relative(now, standing.best) - objective.relative(before, standing.best);
            let (name, before) = (
                clip(&escape(&case.name), 30),
                before.map_or("failed".to_owned(), figure),
            );
            (gain, format!("{name} ({before} → {})", of_case(case)))
        })
        .collect();
    let mut rows = vec![("of best", against_best)];
    if moves.is_empty() {
        return rows;
    }
    moves.sort_by(|a, b| b.0.total_cmp(&a.0));
    let gains: Vec<&str> = moves
        .iter()
        .filter(|it| it.0 > 0.0)
        .map(|it| &*it.1)
        .collect();
    let losses: Vec<&str> = moves
        .iter()
        .rev()
        .filter(|it| it.0 < 0.0)
        .map(|it| &*it.1)
        .collect();
    let change = moves.iter().map(|it| it.0).sum::<f64>() / moves.len() as f64 * 100.0;
    let (better, worse, same) = (
        gains.len(),
        losses.len(),
        moves.len() - gains.len() - losses.len(),
    );
    rows.push((
        "previous",
        format!("{change:+.2}% of best: {better} better, {worse} worse, {same} the same"),
    ));
    for (label, cases) in [("gained", gains), ("lost", losses)] {
        rows.extend(
            (!cases.is_empty()).then(|| (label, cases[..cases.len().min(MOVERS)].join(", "))),
        );
    }
    rows
}

/// For each case that has a score: its name, and its result in each solution.
pub fn side_by_side(results: &[SolutionResult]) -> Vec<(&str, Vec<Option<&CaseResult>>)> {
    let by_name: Vec<HashMap<&str, &CaseResult>> = results
        .iter()
        .map(|result| result.cases.iter().map(|it| (&*it.name, it)).collect())
        .collect();
    let scored = most_cases(results)
        .iter()
        .filter(|case| case.score.is_some());
    scored
        .map(|it| {
            (
                &*it.name,
                by_name
                    .iter()
                    .map(|own| own.get(&*it.name).copied())
                    .collect(),
            )
        })
        .collect()
}

/// Each case's score, for a problem whose scores have no maximum.
pub fn table(results: &[SolutionResult]) -> String {
    let is_open = |it: &SolutionResult| {
        it.cases
            .iter()
            .any(|it| it.score.is_some_and(|it| it.max.is_none()))
    };
    let objective: Option<Objective> = results[0].objective;
    if objective.is_none() && !results.iter().any(is_open) {
        return String::new();
    }
    let share = |share: Option<f64>| {
        share
            .map(|it| format!(" {:>7}", percent(it)))
            .unwrap_or_default()
    };
    let goal = match objective {
        Some(Objective::Min) => " (lower is better)",
        Some(Objective::Max) => " (higher is better)",
        None => "",
    };
    let names = results
        .iter()
        .map(|result| (clip(&escape(&result.names.short), 30), STRONG));
    let mut rows = vec![(
        escape(&results[0].problem) + goal,
        names.collect::<Vec<_>>(),
    )];
    for (name, cases) in side_by_side(results) {
        let cell = |case: Option<&CaseResult>| {
            let Some(case) = case else {
                return (String::new(), PLAIN);
            };
            let is_new_best = case.standing.is_some_and(|it| it.is_new_best);
            let style = if case.earned().is_none() {
                BAD
            } else if is_new_best {
                GOOD
            } else {
                PLAIN
            };
            (
                of_case(case) + &share(objective.and_then(|it| case.relative(it))),
                style,
            )
        };
        rows.push((
            format!("  {}", clip(&escape(name), 40)),
            cases.into_iter().map(cell).collect(),
        ));
    }
    let totals = results.iter().map(|result| {
        let total = result
            .tally
            .total
            .map(|total| total.to_string())
            .unwrap_or_default();
        (total + &share(result.mean_relative()), STRONG)
    });
    rows.push(("  total".to_owned(), totals.collect()));

    let first = rows
        .iter()
        .map(|row| row.0.chars().count())
        .max()
        .unwrap_or(0);
    let widest = |at: usize| {
        rows.iter()
            .map(|row| row.1[at].0.chars().count())
            .max()
            .unwrap_or(0)
    };
    let widths: Vec<usize> = (0..results.len()).map(widest).collect();
    let mut text = String::from("\n");
    for (title, cells) in &rows {
        let cells = cells.iter().zip(&widths);
        let cells = cells.map(|((cell, style), &width)| {
            format!("   {}", paint(*style, format_args!("{cell:>width$}")))
        });
        text += &format!("  {title:first$}{}\n", cells.collect::<String>());
    }
    for result in results {
        let rows = standing(result);
        if results.len() > 1 && !rows.is_empty() {
            text += &format!("    {}\n", paint(STRONG, escape(&result.names.short)));
        }
        text.extend(rows.iter().map(|(label, row)| {
            format!("      {}{row}\n", paint(QUIET, format_args!("{label:10}")))
        }));
    }
    text
}
