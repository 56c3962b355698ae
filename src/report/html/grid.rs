//! The web page's grid of verdicts, with a row for each solution and a coloured square for each
//! case.
//!
//! A long grid wraps into *bands*. Each band is a table that has all the solutions and some of the
//! cases, so the solutions stay in line.

use std::collections::HashMap;

use super::details::has_details;
use super::parts::{Section, coloured_dot};
use crate::report::case_table::{indexes_by_name, longest_case_list};
use crate::report::markup::escape_markup;
use crate::report::style::{mebibytes, milliseconds};
use crate::results::CaseResult;

const MAX_CASES_PER_BAND: usize = 50;

pub fn render(section: &Section) -> String {
    let all_cases = longest_case_list(section.solutions);
    // A single band names each case above its column. Several bands each name their range.
    let is_single_band = all_cases.len() <= MAX_CASES_PER_BAND;
    let case_indexes_by_solution: Vec<HashMap<&str, usize>> = section
        .solutions
        .iter()
        .map(|result| indexes_by_name(&result.cases))
        .collect();

    let mut html = String::from("<div class=\"grid\">");
    for band in all_cases.chunks(MAX_CASES_PER_BAND) {
        html += "<table>";
        if is_single_band {
            html += &row_of_names(band);
        }
        for (solution_index, case_indexes) in case_indexes_by_solution.iter().enumerate() {
            html += &format!("<tr><th>{}", coloured_dot(solution_index));
            for case in band {
                match case_indexes.get(case.name.as_str()) {
                    Some(&case_index) => html += &square(section, solution_index, case_index),
                    None => html += "<td>",
                }
            }
            if !is_single_band && solution_index == 0 {
                html += &range_of_names(band);
            }
        }
        html += "</table>\n";
    }
    html + "</div>\n"
}

fn row_of_names(band: &[CaseResult]) -> String {
    let mut html = String::from("<tr class=\"names\"><td>");
    for case in band {
        html += &format!("<th><span>{}</span>", escape_markup(&case.name));
    }
    html
}

fn range_of_names(band: &[CaseResult]) -> String {
    let first = escape_markup(&band[0].name);
    let last = escape_markup(&band[band.len() - 1].name);
    format!("<th class=\"range\">{first} – {last}")
}

/// Returns the square for one solution on one case. It links to the case's details, if it has any.
fn square(section: &Section, solution_index: usize, case_index: usize) -> String {
    let case = &section.solutions[solution_index].cases[case_index];
    let verdict = case.verdict();
    let name = escape_markup(&case.name);
    let time = milliseconds(case.cpu);
    let memory = mebibytes(case.memory_kib);
    let mut html =
        format!("<td class=\"{verdict}\" title=\"{name}: {verdict}, {time}, {memory}\">");
    if has_details(case) {
        // The link's text is the verdict's first letter, which also helps those who cannot tell red
        // from green. A case that passed, but lost points or has hints, gets a `!`.
        let letter = if case.finding.passed() {
            "!"
        } else {
            &verdict.code()[..1]
        };
        let anchor = section.case_anchor(solution_index, case_index);
        html += &format!("<a href=\"#{anchor}\">{letter}</a>");
    }
    html
}
