//! The report as one self-contained web page. The page has no script, so nothing that a program
//! printed can run in it.
//!
//! It starts with the summary, the errors and the failures. Then each problem has a section with
//! its tables, its grid of cases and its plots. End tags that HTML does not need are left out.
//!
//! `tables`, `grid` and `plot` write those three. `details` writes what folds open for a solution
//! or a case, and `parts` has the small pieces that they share.

mod details;
mod grid;
mod parts;
mod plot;
mod tables;

use super::markup::{FileFormat, SIGNATURE, escape_markup};
use super::style::without_colours;
use super::terminal;
use crate::results::{Run, Status};
use details::Solutions;
use parts::Section;

pub const FORMAT: FileFormat = FileFormat {
    flag: "html",
    help: "Also write a web page, with a grid, plots and every failure",
    render,
};

fn render(run: &Run) -> String {
    let mut page = head_and_title(run);
    for error in &run.errors {
        page += &format!(
            "<pre class=\"bad\">error: {}</pre>\n",
            escape_markup(&error.to_string())
        );
    }
    for note in &run.notes {
        page += &format!("<pre>note: {}</pre>\n", escape_markup(&note.to_string()));
    }

    let sections: Vec<Section> = run
        .results
        .chunk_by(|a, b| a.problem == b.problem)
        .enumerate()
        .map(|(index, solutions)| Section { index, solutions })
        .collect();
    let failures: String = sections
        .iter()
        .map(|section| details::render(section, Solutions::NotAsExpected))
        .collect();
    if !failures.is_empty() {
        page += &format!("<h2>Failures</h2>\n{failures}");
    }
    for section in &sections {
        page += &problem_section(section);
    }
    page + "</html>\n"
}

fn head_and_title(run: &Run) -> String {
    let summary = escape_markup(without_colours(&terminal::summary(run)).trim());
    let class = if run.status() == Status::Passed {
        "good"
    } else {
        "bad"
    };
    let style_sheet = include_str!("page.css");
    format!(
        "<!doctype html>\n\
         <!-- {SIGNATURE} -->\n\
         <html lang=\"en\">\
         <meta charset=\"utf-8\">\
         <meta name=\"viewport\" content=\"width=device-width\">\
         <meta http-equiv=\"Content-Security-Policy\" \
               content=\"default-src 'none'; style-src 'unsafe-inline'\">\
         <title>judge: {summary}</title>\
         <style>{style_sheet}</style>\n\
         <h1 class=\"{class}\">{summary}</h1>\n"
    )
}

fn problem_section(section: &Section) -> String {
    let solutions = section.solutions;
    let mut html = format!("<h2>{}</h2>\n", escape_markup(&solutions[0].problem));
    html += &tables::solutions_table(solutions);
    html += &tables::groups_table(solutions);
    if solutions.iter().any(|result| !result.cases.is_empty()) {
        html += &grid::render(section);
        html += &plot::all_plots(solutions);
    }
    html += &tables::standings(solutions);
    html + &details::render(section, Solutions::AsExpected)
}
