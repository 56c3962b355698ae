//! The web page's tables for one problem: its solutions, their points by group of cases (subtask),
//! and their scores by case. End tags such as `</td>` are left out, as HTML allows.

use super::parts::{coloured_dot, verdict_badge};
use crate::report::case_table::scored_case_rows;
use crate::report::markup::escape_markup;
use crate::report::scores;
use crate::report::style::{mebibytes, milliseconds};
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::Objective;
use crate::verdict::Verdict;

/// A row of a table that has a column for each solution. Both fields hold HTML.
struct ComparisonRow {
    title: String,
    cells: Vec<String>,
}

/// Returns a table with a row for each solution.
pub fn solutions_table(solutions: &[SolutionResult]) -> String {
    let mut html = String::from("<table class=\"solutions\">");
    for (index, result) in solutions.iter().enumerate() {
        html += &solution_row(index, result);
    }
    html + "</table>\n"
}

fn solution_row(index: usize, result: &SolutionResult) -> String {
    let mut row = String::from("<tr>");
    row += if result.ok {
        "<td class=\"good\">✓"
    } else {
        "<td class=\"bad\">✗"
    };
    row += &format!(
        "<th>{} {}",
        coloured_dot(index),
        escape_markup(&result.solution)
    );
    row += &format!("<td>{}", verdict_badge(result.verdict));
    if result.cases.is_empty() {
        // The solution did not run, so the cells for its cases, time and memory are empty.
        row += "<td><td><td>";
    } else {
        row += &format!(
            "<td>{}/{}",
            result.count(Verdict::Accepted),
            result.cases.len()
        );
        row += &format!("<td>{}", milliseconds(result.max_cpu()));
        row += &format!("<td>{}", mebibytes(result.max_memory_kib()));
    }
    if let Some(total) = scores::total(result) {
        row += &format!("<td><b>{total}</b>");
    }
    row += "<td>";
    if result.expectation.verdicts() != [Verdict::Accepted] {
        row += &format!("expected {}", result.expectation);
    }
    row
}

/// Returns a table of each solution's points in each group, or nothing if there are no groups.
pub fn groups_table(solutions: &[SolutionResult]) -> String {
    // A solution lacks the groups that it was not fully judged on.
    let longest_group_list = solutions
        .iter()
        .map(|result| result.totals.groups.as_slice())
        .max_by_key(|groups| groups.len())
        .unwrap_or_default();
    let mut rows: Vec<ComparisonRow> = Vec::new();
    for group in longest_group_list {
        rows.push(ComparisonRow {
            title: escape_markup(&group.name),
            cells: solutions
                .iter()
                .map(|result| group_cell(result, &group.name))
                .collect(),
        });
    }
    comparison_table(solutions, &rows)
}

fn group_cell(result: &SolutionResult, group_name: &str) -> String {
    let Some(group) = result
        .totals
        .groups
        .iter()
        .find(|group| group.name == group_name)
    else {
        return String::new();
    };
    let mut cell = format!("{} {}", verdict_badge(group.verdict), group.score);
    if let Some(prerequisite) = scores::failed_prerequisite(result, group) {
        cell += &format!(", needs {}", escape_markup(prerequisite));
    }
    cell
}

/// Says how each solution of an optimisation problem compares with the best, and lists its score on
/// each case. Any other problem gets nothing.
pub fn standings(solutions: &[SolutionResult]) -> String {
    let Some(objective) = solutions[0].objective else {
        return String::new();
    };
    let mut html = String::new();
    for (index, result) in solutions.iter().enumerate() {
        html += &format!("<p>{}<dl>", short_name_with_dot(index, result));
        for row in scores::standing_rows(result) {
            html += &format!("<dt>{}<dd>{}", row.label, escape_markup(&row.text));
        }
        html += "</dl>\n";
    }

    let mut rows: Vec<ComparisonRow> = Vec::new();
    for case_row in scored_case_rows(solutions) {
        rows.push(ComparisonRow {
            title: escape_markup(case_row.name),
            cells: case_row
                .results
                .into_iter()
                .map(|case| score_cell(case, objective))
                .collect(),
        });
    }
    let table = comparison_table(solutions, &rows);
    html + &format!("<div class=\"cases\">{table}</div>\n")
}

/// `case` is `None` if the solution was not judged on it.
fn score_cell(case: Option<&CaseResult>, objective: Objective) -> String {
    let Some(case) = case else {
        return String::new();
    };
    let percent_of_best = case
        .relative_score(objective)
        .map(scores::percent)
        .unwrap_or_default();
    format!(
        "{} <small>{percent_of_best}</small>",
        scores::score_or_verdict(case)
    )
}

/// Returns a table with a column for each solution, or nothing if there are no rows.
fn comparison_table(solutions: &[SolutionResult], rows: &[ComparisonRow]) -> String {
    if rows.is_empty() {
        return String::new();
    }
    let mut html = String::from("<table class=\"scores\"><tr><td>");
    for (index, result) in solutions.iter().enumerate() {
        html += &format!("<th>{}", short_name_with_dot(index, result));
    }
    for row in rows {
        html += &format!("<tr><th>{}<td>{}\n", row.title, row.cells.join("<td>"));
    }
    html + "</table>\n"
}

fn short_name_with_dot(index: usize, result: &SolutionResult) -> String {
    format!(
        "{} {}",
        coloured_dot(index),
        escape_markup(&result.names.short)
    )
}
