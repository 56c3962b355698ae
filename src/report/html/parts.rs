//! Small pieces that several parts of the web page use.

use crate::results::SolutionResult;
use crate::verdict::Verdict;

/// The style sheet has this many colours for solutions, in the classes `.s0`, `.s1` and so on.
const COLOUR_COUNT: usize = 6;

/// The part of the page that is about one problem.
pub struct Section<'a> {
    /// The problem's position on the page.
    pub index: usize,
    /// The problem's solutions, of which there is at least one.
    pub solutions: &'a [SolutionResult],
}

impl Section<'_> {
    /// Returns the `id` of the details of one solution's case, which the grid links to.
    pub fn case_anchor(&self, solution_index: usize, case_index: usize) -> String {
        format!("c{}-{solution_index}-{case_index}", self.index)
    }
}

pub fn verdict_badge(verdict: Verdict) -> String {
    format!("<b class=\"badge {verdict}\">{verdict}</b>")
}

/// Returns the CSS class that gives a solution the same colour in every table and plot.
pub fn colour_class(solution_index: usize) -> String {
    format!("s{}", solution_index % COLOUR_COUNT)
}

pub fn coloured_dot(solution_index: usize) -> String {
    format!("<span class=\"{}\">●</span>", colour_class(solution_index))
}
