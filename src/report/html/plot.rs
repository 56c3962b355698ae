//! The web page's SVG plots of score, time and memory. The cases run from left to right, and each
//! solution has a dot of its own colour for each case.

use std::collections::HashMap;

use super::parts::colour_class;
use crate::process::MIB;
use crate::report::case_table::{indexes_by_name, longest_case_list};
use crate::report::markup::escape_markup;
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::format_points;
use crate::text::clip;

// These are positions in the picture, whose y grows downwards. The dots lie between the four edges.
const PICTURE_WIDTH: f64 = 500.0;
const PICTURE_HEIGHT: f64 = 192.0;
const LEFT_EDGE: f64 = 64.0;
const RIGHT_EDGE: f64 = 490.0;
const TOP_EDGE: f64 = 26.0;
const BOTTOM_EDGE: f64 = 170.0;
const TITLE_Y: f64 = 14.0;
const CASE_NAMES_Y: f64 = 186.0;

const MAX_CASE_NAME_WIDTH: usize = 30;
/// With more cases than this, the dots are drawn smaller.
const MAX_CASES_FOR_LARGE_DOTS: usize = 300;
/// A number of this size or more is labelled as in `1.500e9`.
const SCIENTIFIC_NOTATION_FROM: f64 = 1e9;
/// A logarithmic axis cannot reach 0, so it goes no lower than this.
const MIN_LOGARITHMIC_VALUE: f64 = 0.1;
/// A logarithmic axis ends this many times higher than its highest value, to leave room above.
const HEADROOM: f64 = 1.3;

/// What one plot shows.
struct Quantity {
    title: &'static str,
    unit: &'static str,
    scale: Scale,
    /// Returns the value for one solution on one case, or `None` if it has none.
    value_of: fn(&SolutionResult, &CaseResult) -> Option<f64>,
}

#[derive(Clone, Copy)]
enum Scale {
    /// A scale that shows the time or memory limit. It is logarithmic because most cases use a
    /// thousandth of the limit, while the ones that matter use half.
    Logarithmic { limit: f64 },
    /// A linear scale from about the lowest value to about the highest.
    Linear,
}

/// Returns the plots for one problem. A quantity that no case has a value for gets no plot.
pub fn all_plots(solutions: &[SolutionResult]) -> String {
    let time_limit_ms = solutions[0].time_limit.as_millis() as f64;
    let memory_limit_mib = (solutions[0].memory_limit / MIB) as f64;
    let quantities = [
        Quantity {
            title: "Score",
            unit: "",
            scale: Scale::Linear,
            value_of: score_without_maximum,
        },
        Quantity {
            title: "Score, relative to the best",
            unit: "%",
            scale: Scale::Linear,
            value_of: |result, case| Some(case.relative_score(result.objective?)? * 100.0),
        },
        Quantity {
            title: "CPU time",
            unit: "ms",
            scale: Scale::Logarithmic {
                limit: time_limit_ms,
            },
            value_of: |_, case| Some(case.cpu.as_secs_f64() * 1000.0),
        },
        Quantity {
            title: "Memory",
            unit: "MiB",
            scale: Scale::Logarithmic {
                limit: memory_limit_mib,
            },
            value_of: |_, case| Some(case.memory_kib as f64 / 1024.0),
        },
    ];
    let plots: String = quantities
        .iter()
        .map(|quantity| plot(solutions, quantity))
        .collect();
    format!("<div class=\"plots\">{plots}</div>\n")
}

/// Returns a case's score, unless the solution's total is out of a maximum. The table of groups
/// shows such points better than a plot.
fn score_without_maximum(result: &SolutionResult, case: &CaseResult) -> Option<f64> {
    let total = result.totals.total?;
    if total.max.is_some() {
        None
    } else {
        case.earned()
    }
}

fn plot(solutions: &[SolutionResult], quantity: &Quantity) -> String {
    let mut values: Vec<f64> = Vec::new();
    for result in solutions {
        values.extend(
            result
                .cases
                .iter()
                .filter_map(|case| (quantity.value_of)(result, case)),
        );
    }
    if values.is_empty() {
        return String::new();
    }
    let axis = match quantity.scale {
        Scale::Logarithmic { limit } => VerticalAxis::logarithmic(&values, limit),
        Scale::Linear => VerticalAxis::linear(&values),
    };

    let title = quantity.title;
    let mut svg = format!(
        "<svg viewBox=\"0 0 {PICTURE_WIDTH} {PICTURE_HEIGHT}\" role=\"img\" aria-label=\"{title}\">\
         <text class=\"title\" x=\"{LEFT_EDGE}\" y=\"{TITLE_Y}\">{title}</text>"
    );
    svg += &ticks_and_limit(&axis, quantity.unit);
    svg += &dots(solutions, quantity, &axis);
    svg += &first_and_last_names(longest_case_list(solutions));
    svg + "</svg>"
}

struct VerticalAxis {
    scale: Scale,
    /// The value at the bottom edge. On a logarithmic scale, this and `top` are
    /// logarithms, so 2.0 stands for 100.
    bottom: f64,
    top: f64,
    /// The values that get a horizontal line and a label.
    ticks: Vec<f64>,
}

impl VerticalAxis {
    /// Makes an axis that covers the values and the limit, with a tick at each power of ten.
    fn logarithmic(values: &[f64], limit: f64) -> Self {
        let lowest = values.iter().copied().fold(limit / 10.0, f64::min);
        let highest = values.iter().copied().fold(limit, f64::max);
        let bottom = lowest.max(MIN_LOGARITHMIC_VALUE).log10().floor();
        let top = (highest * HEADROOM).log10();
        let exponents = bottom as i32..=top as i32;
        Self {
            scale: Scale::Logarithmic { limit },
            bottom,
            top,
            ticks: exponents.map(|exponent| 10f64.powi(exponent)).collect(),
        }
    }

    /// Makes an axis that covers the values, with a few ticks at round numbers.
    fn linear(values: &[f64]) -> Self {
        let lowest = values.iter().copied().fold(f64::MAX, f64::min);
        let highest = values.iter().copied().fold(f64::MIN, f64::max);
        let range = if highest > lowest {
            highest - lowest
        } else {
            highest.abs().max(1.0)
        };
        // For example, a range of 250 gets a step of 50, and a range of 700 gets a step of 200.
        let power_of_ten = 10f64.powf(range.log10().floor());
        let step = if range < 3.0 * power_of_ten {
            power_of_ten / 2.0
        } else {
            power_of_ten * 2.0
        };

        // The ticks are these multiples of the step. There are at least two.
        let first_multiple = (lowest / step).floor();
        let last_multiple = (highest / step).ceil().max(first_multiple + 1.0);
        let step_count = ((last_multiple - first_multiple) as u8).max(1);
        Self {
            scale: Scale::Linear,
            bottom: first_multiple * step,
            top: last_multiple * step,
            ticks: (0..=step_count)
                .map(|steps| (first_multiple + f64::from(steps)) * step)
                .collect(),
        }
    }

    /// Returns a value's position in the picture. A value below the axis goes on the bottom edge.
    fn y_of(&self, value: f64) -> f64 {
        let scaled = match self.scale {
            Scale::Logarithmic { .. } => value.log10(),
            Scale::Linear => value,
        };
        let fraction_of_height = (scaled - self.bottom).max(0.0) / (self.top - self.bottom);
        BOTTOM_EDGE - fraction_of_height * (BOTTOM_EDGE - TOP_EDGE)
    }
}

/// Draws a labelled horizontal line at each tick, and at the limit if there is one.
fn ticks_and_limit(axis: &VerticalAxis, unit: &str) -> String {
    let mut svg = String::new();
    for &tick in &axis.ticks {
        let y = axis.y_of(tick);
        let number = if tick.abs() < SCIENTIFIC_NOTATION_FROM {
            format_points(tick)
        } else {
            format!("{tick:.3e}")
        };
        let left_of_line = Label {
            class: None,
            x: LEFT_EDGE - 5.0,
            y: y + 3.0,
            text_anchor: "end",
        };
        svg += &horizontal_line("rule", y);
        svg += &left_of_line.with_text(&format!("{number} {unit}"));
    }
    if let Scale::Logarithmic { limit } = axis.scale {
        let y = axis.y_of(limit);
        let above_line = Label {
            class: Some("limit"),
            x: RIGHT_EDGE,
            y: y - 4.0,
            text_anchor: "end",
        };
        svg += &horizontal_line("limit", y);
        svg += &above_line.with_text(&format!("limit: {limit} {unit}"));
    }
    svg
}

fn horizontal_line(class: &str, y: f64) -> String {
    format!("<path class=\"{class}\" d=\"M{LEFT_EDGE} {y:.1}H{RIGHT_EDGE}\"/>")
}

/// Draws each solution's dots as one path, which keeps the page small.
fn dots(solutions: &[SolutionResult], quantity: &Quantity, axis: &VerticalAxis) -> String {
    let all_cases = longest_case_list(solutions);
    let columns: HashMap<&str, usize> = indexes_by_name(all_cases);
    let dot_size = if all_cases.len() > MAX_CASES_FOR_LARGE_DOTS {
        2
    } else {
        5
    };
    let mut svg = String::new();
    // The first solution is drawn last, so that it is on top.
    for (solution_index, result) in solutions.iter().enumerate().rev() {
        let mut path = String::new();
        for case in &result.cases {
            if let Some(&column) = columns.get(case.name.as_str())
                && let Some(value) = (quantity.value_of)(result, case)
            {
                let fraction_of_width = (column as f64 + 0.5) / all_cases.len() as f64;
                let x = LEFT_EDGE + fraction_of_width * (RIGHT_EDGE - LEFT_EDGE);
                // A line of no length, with the style sheet's round ends, is a dot.
                path += &format!("M{x:.1} {:.1}h0", axis.y_of(value));
            }
        }
        let colour = colour_class(solution_index);
        svg +=
            &format!("<path class=\"points {colour}\" stroke-width=\"{dot_size}\" d=\"{path}\"/>");
    }
    svg
}

/// Writes the first case's name under the left edge, and the last case's under the right edge.
fn first_and_last_names(cases: &[CaseResult]) -> String {
    let name_at = |case: &CaseResult, x: f64, text_anchor: &'static str| {
        let label = Label {
            class: None,
            x,
            y: CASE_NAMES_Y,
            text_anchor,
        };
        label.with_text(&clip(&case.name, MAX_CASE_NAME_WIDTH))
    };
    match cases {
        [] => String::new(),
        [only] => name_at(only, LEFT_EDGE, "start"),
        [first, .., last] => name_at(first, LEFT_EDGE, "start") + &name_at(last, RIGHT_EDGE, "end"),
    }
}

/// The place and the look of a text in a plot.
struct Label {
    class: Option<&'static str>,
    x: f64,
    y: f64,
    /// Which end of the text is at `x`: "start" or "end".
    text_anchor: &'static str,
}

impl Label {
    fn with_text(self, text: &str) -> String {
        let Self {
            class,
            x,
            y,
            text_anchor,
        } = self;
        let class = match class {
            Some(name) => format!(" class=\"{name}\""),
            None => String::new(),
        };
        let text = escape_markup(text);
        format!("<text{class} x=\"{x}\" y=\"{y:.1}\" text-anchor=\"{text_anchor}\">{text}</text>")
    }
}
