//! Puts points and scores into words, for every kind of report. The words have no colours.
//!
//! *Points* have a maximum, as in a problem with groups of cases (subtasks). An optimisation
//! problem's *score* has none, so it is compared with the best score that is known for the case.
//!
//! The problem's *objective* says whether lower or higher is better. A case's *standing* holds that
//! best score, and the solution's score in its previous run.

use crate::results::{CaseResult, SolutionResult};
use crate::scoring::{GroupResult, Objective, Previous, format_points};
use crate::text::{clip, count, escape};

/// How many of the cases that gained most are named, and how many of those that lost most.
const MAX_NAMED_CHANGES: usize = 3;
const MAX_CASE_NAME_WIDTH: usize = 30;

/// Returns "50/100 points" or "score 1200", or `None` if the solution has no total.
pub fn total(result: &SolutionResult) -> Option<String> {
    let total = result.totals.total?;
    if total.max.is_some() {
        Some(format!("{total} points"))
    } else {
        Some(format!("score {total}"))
    }
}

/// Returns a group's result, as in "large WA 0/50, needs small".
pub fn group_summary(result: &SolutionResult, group: &GroupResult) -> String {
    let name = escape(&group.name);
    let needs = prerequisite_suffix(result, group);
    format!("{name} {} {}{needs}", group.verdict, group.score)
}

/// Returns ", needs small" if the group earns nothing because the group "small" failed.
pub fn prerequisite_suffix(result: &SolutionResult, group: &GroupResult) -> String {
    match failed_prerequisite(result, group) {
        Some(name) => format!(", needs {}", escape(name)),
        None => String::new(),
    }
}

/// Returns the name of the group whose failure is the reason that `group` earns nothing.
pub fn failed_prerequisite<'a>(result: &SolutionResult, group: &'a GroupResult) -> Option<&'a str> {
    // A solution that never ran, as when it does not compile, fails every group for that reason.
    if result.cases.is_empty() {
        return None;
    }
    group.blocked_by.as_deref()
}

/// Writes 0.5 as "50.00%".
pub fn percent(fraction: f64) -> String {
    format!("{:.2}%", fraction * 100.0)
}

/// Returns the score of an accepted case that has one, and otherwise the case's verdict.
pub fn score_or_verdict(case: &CaseResult) -> String {
    match case.earned() {
        Some(score) => format_points(score),
        None => case.verdict().to_string(),
    }
}

/// One row of what [`standing_rows`] says, such as the label "of best" with the text "98.50%".
pub struct StandingRow {
    pub label: &'static str,
    pub text: String,
}

/// How the score on one case has changed since the solution's previous run.
struct ScoreChange {
    /// The change as a fraction of the best score. It is positive for an improvement, also if a
    /// lower score is better.
    gain: f64,
    /// The case's name and both scores, as in "0001 (1350 → 1200)".
    description: String,
}

/// Says how a solution of an optimisation problem compares with the best known scores, and with its
/// own previous run. Any other solution gets no rows.
pub fn standing_rows(result: &SolutionResult) -> Vec<StandingRow> {
    let Some(objective) = result.objective else {
        return Vec::new();
    };
    let Some(mean_fraction_of_best) = result.mean_relative() else {
        return Vec::new();
    };
    let mut rows = vec![StandingRow {
        label: "of best",
        text: comparison_with_best(result, mean_fraction_of_best),
    }];
    let changes: Vec<ScoreChange> = result
        .cases
        .iter()
        .filter_map(|case| score_change(case, objective))
        .collect();
    if !changes.is_empty() {
        rows.extend(comparison_with_previous_run(changes));
    }
    rows
}

fn comparison_with_best(result: &SolutionResult, mean_fraction_of_best: f64) -> String {
    let mut new_bests = 0;
    let mut failures = 0;
    for case in &result.cases {
        let Some(standing) = case.standing else {
            continue;
        };
        if standing.is_new_best {
            new_bests += 1;
        }
        if case.earned().is_none() {
            failures += 1;
        }
    }
    let mut text = percent(mean_fraction_of_best);
    if new_bests > 0 {
        text += &format!(", with {}", count(new_bests, "new best"));
    }
    if failures > 0 {
        text += &format!(
            "; the total leaves out {} that failed",
            count(failures, "case")
        );
    }
    text
}

/// Returns `None` if no previous run of the case is known.
fn score_change(case: &CaseResult, objective: Objective) -> Option<ScoreChange> {
    let standing = case.standing?;
    if standing.previous == Previous::Unknown {
        return None;
    }
    let previous_score = standing.previous.score();
    let gain = objective.relative(case.earned(), standing.best)
        - objective.relative(previous_score, standing.best);
    let name = clip(&escape(&case.name), MAX_CASE_NAME_WIDTH);
    let before = previous_score.map_or("failed".to_owned(), format_points);
    let after = score_or_verdict(case);
    Some(ScoreChange {
        gain,
        description: format!("{name} ({before} → {after})"),
    })
}

fn comparison_with_previous_run(mut changes: Vec<ScoreChange>) -> Vec<StandingRow> {
    changes.sort_by(|a, b| b.gain.total_cmp(&a.gain));
    // Both lists start with their largest change.
    let gains: Vec<&ScoreChange> = changes.iter().filter(|change| change.gain > 0.0).collect();
    let losses: Vec<&ScoreChange> = changes
        .iter()
        .rev()
        .filter(|change| change.gain < 0.0)
        .collect();

    let total_gain: f64 = changes.iter().map(|change| change.gain).sum();
    let mean_percent = total_gain / changes.len() as f64 * 100.0;
    let better = gains.len();
    let worse = losses.len();
    let same = changes.len() - better - worse;
    let mut rows = vec![StandingRow {
        label: "previous",
        text: format!(
            "{mean_percent:+.2}% of best: {better} better, {worse} worse, {same} the same"
        ),
    }];
    if !gains.is_empty() {
        rows.push(row_naming_first_changes("gained", &gains));
    }
    if !losses.is_empty() {
        rows.push(row_naming_first_changes("lost", &losses));
    }
    rows
}

fn row_naming_first_changes(label: &'static str, changes: &[&ScoreChange]) -> StandingRow {
    let descriptions: Vec<&str> = changes
        .iter()
        .take(MAX_NAMED_CHANGES)
        .map(|change| change.description.as_str())
        .collect();
    StandingRow {
        label,
        text: descriptions.join(", "),
    }
}
