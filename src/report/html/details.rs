//! The parts of the web page that fold open: one for each solution that has something to show, and
//! inside that, one for each such case, with its diff, its hints, and excerpts of its input and
//! output.

use super::parts::{Section, coloured_dot, verdict_badge};
use crate::compare::{DiffRow, DiffSide};
use crate::report::markup::escape_markup;
use crate::results::CaseResult;
use crate::text::count;

/// This many of a failed solution's cases start open. The others start folded.
const MAX_OPEN_CASES: usize = 3;

/// Which of a problem's solutions to show. One that is meant to be wrong is as expected if it
/// fails.
#[derive(Clone, Copy, PartialEq)]
pub enum Solutions {
    AsExpected,
    NotAsExpected,
}

pub fn render(section: &Section, which: Solutions) -> String {
    let mut html = String::new();
    for (solution_index, result) in section.solutions.iter().enumerate() {
        if result.ok == (which == Solutions::AsExpected) {
            html += &solution_details(section, solution_index);
        }
    }
    html
}

/// Tells whether a case failed, lost points or has hints.
pub fn has_details(case: &CaseResult) -> bool {
    !case.scored().has_full_marks() || !case.finding.hints.is_empty()
}

fn solution_details(section: &Section, solution_index: usize) -> String {
    let result = &section.solutions[solution_index];
    let shown_case_indexes: Vec<usize> = (0..result.cases.len())
        .filter(|&index| has_details(&result.cases[index]))
        .collect();
    if shown_case_indexes.is_empty() && result.message.is_none() && result.warnings.is_empty() {
        return String::new();
    }

    let mut title = format!(
        "{} {}",
        coloured_dot(solution_index),
        escape_markup(&result.solution)
    );
    if !shown_case_indexes.is_empty() {
        title += &format!(": {}", count(shown_case_indexes.len(), "case"));
    }
    let open = if result.ok { "" } else { " open" };
    let mut html = format!("<details{open}><summary>{title}</summary><div class=\"cases\">");
    for message in result.message.iter().chain(&result.warnings) {
        html += &format!("<pre>{}</pre>", escape_markup(message));
    }
    for (position, case_index) in shown_case_indexes.into_iter().enumerate() {
        let case = &result.cases[case_index];
        let open = if !result.ok && position < MAX_OPEN_CASES {
            " open"
        } else {
            ""
        };
        html += &format!("<details{open}><summary>{}</summary>", case_title(case));
        // The anchor is on the list, since a link to something inside a closed `details` opens it.
        let anchor = section.case_anchor(solution_index, case_index);
        html += &format!(
            "<dl id=\"{anchor}\">{}</dl></details>\n",
            case_entries(case)
        );
    }
    html + "</div></details>\n"
}

fn case_title(case: &CaseResult) -> String {
    let badge = verdict_badge(case.verdict());
    let mut name = escape_markup(&case.name);
    if let Some(test) = case.only_test {
        name += &format!(", {test}");
    }
    let message = escape_markup(case.finding.message.as_deref().unwrap_or_default());
    format!("{badge} <b>{name}</b> {message}")
}

/// Returns the entries of the definition list that describes a case.
fn case_entries(case: &CaseResult) -> String {
    let mut html = String::new();
    if let Some(score) = case.score {
        html += &format!("<dt>points<dd>{score}");
    }
    if !case.finding.diff.is_empty() {
        html += "<dt>diff<dd>";
        html.extend(case.finding.diff.iter().map(diff_line));
    }
    for (label, excerpt) in case.excerpts.labelled() {
        html += &format!("<dt>{label}<dd>{}", escape_markup(excerpt));
    }
    for hint in case.finding.hint_texts() {
        html += &format!("<dt>hint<dd>{}", escape_markup(&hint));
    }
    if let Some(failing_test) = &case.failing_test {
        html += &format!("<dt>test<dd>{}", escape_markup(&failing_test.summary()));
        if let Some(message) = &failing_test.message {
            html += &format!("\n{}", escape_markup(message));
        }
        for (label, excerpt) in failing_test.labelled_texts() {
            html += &format!("<dt>its {label}<dd>{}", escape_markup(excerpt));
        }
    }
    html
}

fn diff_line(row: &DiffRow) -> String {
    let [before, difference, after] = row.parts.each_ref().map(|part| escape_markup(part));
    let (tag, sign) = match row.side {
        DiffSide::Both => ("span", ' '),
        DiffSide::Expected => ("del", '-'),
        DiffSide::Got => ("ins", '+'),
    };
    format!(
        "{:>6} <{tag}>{sign} {before}<u>{difference}</u>{after}</{tag}>\n",
        row.line
    )
}
