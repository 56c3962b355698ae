//! An SVG plot of what each case used, against the limit.

use std::collections::HashMap;

use super::markup::text;
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::figure;

use crate::text::clip;

const LEFT: f64 = 64.0;
const RIGHT: f64 = 490.0;
const TOP: f64 = 26.0;
const BOTTOM: f64 = 170.0;
/// The style sheet has this many `.s0`, `.s1`, … colours.
pub const COLOURS: usize = 6;

pub struct Measure {
    pub title: &'static str,
    pub unit: &'static str,
    pub scale: Scale,
    pub of_case: fn(&SolutionResult, &CaseResult) -> Option<f64>,
}

#[derive(Clone, Copy)]
pub enum Scale {
    /// Logarithmic: most cases use a thousandth of the limit, and the ones that matter use half.
    UpTo(f64),
    /// Even, over the values that there are.
    Linear,
}

/// After `--fail-fast`, some solutions have only the first few.
pub fn most_cases(results: &[SolutionResult]) -> &[CaseResult] {
    let all = results.iter().map(|result| &result.cases[..]);
    all.max_by_key(|cases| cases.len()).unwrap_or_default()
}

pub fn positions(cases: &[CaseResult]) -> HashMap<&str, usize> {
    cases
        .iter()
        .map(|case| case.name.as_str())
        .zip(0..)
        .collect()
}

pub fn plot(results: &[SolutionResult], measure: &Measure) -> String {
    let Measure {
        title,
        unit,
        scale,
        of_case,
    } = *measure;
    let values = || {
        results
            .iter()
            .flat_map(|it| it.cases.iter().filter_map(move |case| of_case(it, case)))
    };
    let (lowest, highest, marks): (f64, f64, Vec<f64>) = match scale {
        _ if values().next().is_none() => return String::new(),
        Scale::UpTo(limit) => {
            let lowest = values()
                .fold(limit / 10.0, f64::min)
                .max(0.1)
                .log10()
                .floor();
            let highest = (values().fold(limit, f64::max) * 1.3).log10();
            (
                lowest,
                highest,
                (lowest as i32..=highest as i32)
                    .map(|it| 10f64.powi(it))
                    .collect(),
            )
        }
        Scale::Linear => {
            let (low, high) = (
                values().fold(f64::MAX, f64::min),
                values().fold(f64::MIN, f64::max),
            );
            let spread = if high > low {
                high - low
            } else {
                high.abs().max(1.0)
            };
            let decade = 10f64.powf(spread.log10().floor());
            let step = if spread < 3.0 * decade {
                decade / 2.0
            } else {
                decade * 2.0
            };
            let (first, last) = ((low / step).floor(), (high / step).ceil());
            let marks =
                (0..=((last - first) as u8).max(1)).map(|at| (first + f64::from(at)) * step);
            (first * step, last.max(first + 1.0) * step, marks.collect())
        }
    };
    let y = |value: f64| {
        let value = if let Scale::Linear = scale {
            value
        } else {
            value.log10()
        };
        BOTTOM - (value - lowest).max(0.0) / (highest - lowest) * (BOTTOM - TOP)
    };
    let longest = most_cases(results);
    let positions = positions(longest);
    let x = |index: usize| LEFT + (index as f64 + 0.5) / longest.len() as f64 * (RIGHT - LEFT);
    let rule = |class: &str, value: f64| {
        format!(
            "<path class=\"{class}\" d=\"M{LEFT} {:.1}H{RIGHT}\"/>",
            y(value)
        )
    };

    let mut svg = format!(
        "<svg viewBox=\"0 0 500 192\" role=\"img\" aria-label=\"{title}\"><text class=\"title\" x=\"{LEFT}\" y=\"14\">{title}</text>"
    );
    for value in marks {
        svg += &rule("rule", value);
        let number = if value.abs() < 1e9 {
            figure(value)
        } else {
            format!("{value:.3e}")
        };
        svg += &label(
            "",
            (LEFT - 5.0, y(value) + 3.0),
            "end",
            &format!("{number} {unit}"),
        );
    }
    if let Scale::UpTo(limit) = scale {
        svg += &rule("limit", limit);
        svg += &label(
            " class=\"limit\"",
            (RIGHT, y(limit) - 4.0),
            "end",
            &format!("limit: {limit} {unit}"),
        );
    }
    for (number, result) in results.iter().enumerate().rev() {
        let point = |case: &CaseResult| {
            Some(format!(
                "M{:.1} {:.1}h0",
                x(*positions.get(&*case.name)?),
                y(of_case(result, case)?)
            ))
        };
        let points: String = result.cases.iter().filter_map(point).collect();
        let (width, colour) = (if longest.len() > 300 { 2 } else { 5 }, number % COLOURS);
        svg +=
            &format!("<path class=\"points s{colour}\" stroke-width=\"{width}\" d=\"{points}\"/>");
    }
    let ends = longest
        .first()
        .into_iter()
        .chain(longest.iter().skip(1).next_back());
    for (case, (x, anchor)) in ends.zip([(LEFT, "start"), (RIGHT, "end")]) {
        svg += &label("", (x, 186.0), anchor, &clip(&case.name, 30));
    }
    svg + "</svg>"
}

fn label(class: &str, (x, y): (f64, f64), anchor: &str, words: &str) -> String {
    format!(
        "<text{class} x=\"{x}\" y=\"{y:.1}\" text-anchor=\"{anchor}\">{}</text>",
        text(words)
    )
}
