//! Lays out scores for a terminal: the points of each group of cases (a subtask), and the table of
//! an optimisation problem's scores.
//!
//! Such a problem's *objective* says whether a lower or a higher score is better. Its scores are
//! also shown as a percentage of the best that is known for each case.

use anstyle::Style;

use super::case_table::scored_case_rows;
use super::scores;
use super::style::{self, BAD, GOOD, PLAIN, QUIET, STRONG, max_width, paint};
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::Objective;
use crate::text::{clip, escape};

const MAX_LINE_WIDTH: usize = 100;
const MAX_SOLUTION_NAME_WIDTH: usize = 30;
const MAX_CASE_NAME_WIDTH: usize = 40;

/// Gives each group a line, with aligned columns. This suits a problem's only solution.
pub fn groups_one_per_line(result: &SolutionResult) -> String {
    let groups = &result.totals.groups;
    let name_width = max_width(groups.iter().map(|group| escape(&group.name)));
    let score_width = max_width(groups.iter().map(|group| group.score.to_string()));
    let mut text = String::new();
    for group in groups {
        let name = escape(&group.name);
        let verdict = style::padded_verdict(group.verdict);
        let needs = scores::prerequisite_suffix(result, group);
        text += &format!(
            "    {name:name_width$} {verdict} {:>score_width$}{needs}\n",
            group.score
        );
    }
    text
}

/// Puts the groups on as few lines as will hold them. This suits one of several solutions.
pub fn groups_packed(result: &SolutionResult) -> String {
    const INDENT: &str = "      ";
    // Each group is counted with the three characters of the " · " that separates it from another.
    const SEPARATOR_WIDTH: usize = 3;
    // This is less than the indent, since the first group on a line has no separator.
    const WIDTH_OF_EMPTY_LINE: usize = 4;

    let mut lines: Vec<String> = Vec::new();
    let mut line_width = 0;
    for group in &result.totals.groups {
        let name = escape(&group.name);
        let verdict = paint(style::of_verdict(group.verdict), group.verdict);
        let needs = scores::prerequisite_suffix(result, group);
        let painted = format!("{name} {verdict} {}{needs}", group.score);
        let width = scores::group_summary(result, group).chars().count() + SEPARATOR_WIDTH;

        if let Some(line) = lines.last_mut()
            && line_width + width <= MAX_LINE_WIDTH
        {
            *line += &format!("{} {painted}", paint(QUIET, " ·"));
            line_width += width;
        } else {
            lines.push(painted);
            line_width = WIDTH_OF_EMPTY_LINE + width;
        }
    }
    lines
        .iter()
        .map(|line| format!("{INDENT}{line}\n"))
        .collect()
}

/// A row of the table of scores. It has a cell for each solution.
struct Row {
    title: String,
    cells: Vec<Cell>,
}

struct Cell {
    text: String,
    style: Style,
}

/// Returns a table with the score of each solution on each case, and under it how each solution
/// compares with the best. Only a problem with an objective, or with scores that have no maximum,
/// gets one.
pub fn case_scores(solutions: &[SolutionResult]) -> String {
    let objective: Option<Objective> = solutions[0].objective;
    if objective.is_none() && !solutions.iter().any(has_score_without_maximum) {
        return String::new();
    }
    let mut rows = vec![head_row(solutions, objective)];
    for case_row in scored_case_rows(solutions) {
        rows.push(Row {
            title: format!("  {}", clip(&escape(case_row.name), MAX_CASE_NAME_WIDTH)),
            cells: case_row
                .results
                .into_iter()
                .map(|case| score_cell(case, objective))
                .collect(),
        });
    }
    rows.push(Row {
        title: "  total".to_owned(),
        cells: solutions.iter().map(total_cell).collect(),
    });
    format!(
        "\n{}{}",
        aligned_table(&rows, solutions.len()),
        standings(solutions)
    )
}

fn has_score_without_maximum(result: &SolutionResult) -> bool {
    result
        .cases
        .iter()
        .filter_map(|case| case.score)
        .any(|score| score.max.is_none())
}

fn head_row(solutions: &[SolutionResult], objective: Option<Objective>) -> Row {
    let direction = match objective {
        Some(Objective::Min) => " (lower is better)",
        Some(Objective::Max) => " (higher is better)",
        None => "",
    };
    let name_cell = |result: &SolutionResult| Cell {
        text: clip(&escape(&result.names.short), MAX_SOLUTION_NAME_WIDTH),
        style: STRONG,
    };
    Row {
        title: escape(&solutions[0].problem) + direction,
        cells: solutions.iter().map(name_cell).collect(),
    }
}

/// `case` is `None` if the solution was not judged on it.
fn score_cell(case: Option<&CaseResult>, objective: Option<Objective>) -> Cell {
    let Some(case) = case else {
        return Cell {
            text: String::new(),
            style: PLAIN,
        };
    };
    let style = if case.earned().is_none() {
        BAD
    } else if case.standing.is_some_and(|standing| standing.is_new_best) {
        GOOD
    } else {
        PLAIN
    };
    let fraction_of_best = objective.and_then(|objective| case.relative_score(objective));
    Cell {
        text: with_percent(scores::score_or_verdict(case), fraction_of_best),
        style,
    }
}

fn total_cell(result: &SolutionResult) -> Cell {
    let total = result
        .totals
        .total
        .map(|total| total.to_string())
        .unwrap_or_default();
    Cell {
        text: with_percent(total, result.mean_relative()),
        style: STRONG,
    }
}

fn with_percent(score: String, fraction_of_best: Option<f64>) -> String {
    match fraction_of_best {
        Some(fraction) => format!("{score} {:>7}", scores::percent(fraction)),
        None => score,
    }
}

fn aligned_table(rows: &[Row], column_count: usize) -> String {
    let title_width = max_width(rows.iter().map(|row| &row.title));
    let column_widths: Vec<usize> = (0..column_count)
        .map(|column| max_width(rows.iter().map(|row| &row.cells[column].text)))
        .collect();
    let mut text = String::new();
    for row in rows {
        text += &format!("  {:title_width$}", row.title);
        for (cell, &width) in row.cells.iter().zip(&column_widths) {
            text += "   ";
            text += &paint(cell.style, format_args!("{:>width$}", cell.text));
        }
        text.push('\n');
    }
    text
}

/// Says how each solution compares with the best scores and with its own previous run.
fn standings(solutions: &[SolutionResult]) -> String {
    let mut text = String::new();
    for result in solutions {
        let rows = scores::standing_rows(result);
        if solutions.len() > 1 && !rows.is_empty() {
            text += &format!("    {}\n", paint(STRONG, escape(&result.names.short)));
        }
        for row in rows {
            let label = paint(QUIET, format_args!("{:10}", row.label));
            text += &format!("      {label}{}\n", row.text);
        }
    }
    text
}
