//! `judge maxtest`, which measures a solution's time and memory on the largest inputs.

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags, locator_for};
use crate::cli::output::console;
use crate::error::Result;
use crate::report::failure;
use crate::report::locator::Locator;
use crate::report::style::{self, ADVICE, BAD, GOOD, QUIET, mebibytes, milliseconds, paint};
use crate::results::Status;
use crate::settings::Settings;
use crate::text::{escape, size};
use crate::workflow::generating::Growth;
use crate::workflow::generating::maxtest::{self, CheckedRun, Measurement};
use crate::workspace::SelectionRequest;

pub const EXAMPLES: &[&str] = &[
    "judge maxtest sum",
    "judge maxtest sum --size 200000 --save",
];

#[derive(Args)]
pub struct MaxtestArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// The solution to measure [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The generator's SIZE, or else the largest count in the spec
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    size: Option<u64>,
    /// Save the inputs that fail, or else the slowest, as cases
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn maxtest(global: &Global, args: &MaxtestArgs) -> Result<Status> {
    let request = SelectionRequest::solution(&args.solution);
    let OpenedProblem {
        workspace, problem, ..
    } = args.problem.open(global, &args.settings, request)?;
    let announce = |measurement: &Measurement| {
        console::print(&measurement_line(measurement, &problem.settings))
    };
    let report = global.in_session(&workspace, |session| {
        maxtest::maxtest(session, &problem, args.size, &announce)
    })?;

    for measurement in &report.measurements {
        console::print(&checked_run_text(measurement, &locator_for(&workspace)))?;
    }
    if let Some(growth) = &report.growth {
        console::print(&failure::row("estimate", ADVICE, &growth_text(growth)))?;
    }
    if args.save {
        let saved = maxtest::save(&workspace, &problem, &report)?;
        for path in &saved {
            console::print(&format!("Saved {}, with no answer\n", escape(path)))?;
        }
        if saved.is_empty() {
            console::print("The cases of those names exist already, so nothing was saved\n")?;
        }
    }
    console::notes(&report.notes);
    Ok(if report.shows_a_fault() {
        Status::Failed
    } else {
        Status::Passed
    })
}

fn measurement_line(measurement: &Measurement, settings: &Settings) -> String {
    let Measurement {
        shape,
        input,
        result,
        ..
    } = measurement;
    let input_size = paint(
        QUIET,
        format_args!("{:>10} of input", size(input.len() as u64)),
    );
    let time = format!(
        "{:>8} of {} s",
        milliseconds(result.cpu),
        settings.time_limit.as_secs_f64()
    );
    let memory = format!(
        "{:>10} of {}",
        mebibytes(result.memory_kib),
        size(settings.memory_limit)
    );
    let figures = format!("{shape:10} {input_size} {time} {memory}");
    if !measurement.has_failed() {
        return format!("{} {figures}\n", paint(GOOD, '✓'));
    }
    let verdict = paint(style::of_verdict(result.verdict()), result.verdict());
    let message = result.finding.message.as_deref().unwrap_or_default();
    format!("{} {figures}  {verdict} {message}\n", paint(BAD, '✗'))
}

fn checked_run_text(measurement: &Measurement, locator: &Locator) -> String {
    let shape = &measurement.shape;
    match &measurement.checked_run {
        CheckedRun::NotRun => String::new(),
        CheckedRun::Clean => format!(
            "{} the {shape} input also ran cleanly with run-time checks on\n",
            paint(GOOD, '✓')
        ),
        CheckedRun::Caught(failed_check) => {
            let explanation = failure::explanation(None, failed_check, locator);
            format!(
                "{} the {shape} input fails with run-time checks on\n{explanation}",
                paint(BAD, '✗')
            )
        }
    }
}

/// Words the estimate for a solution that was too slow, as in "the time grows like n², to …".
fn growth_text(growth: &Growth) -> String {
    let name = &growth.size_name;
    // The exponent is a multiple of a half, so twice it is a whole number: 3 stands for n^1.5.
    let half_powers = (growth.exponent * 2.0) as i32;
    let power = match half_powers {
        ..=0 => return format!("the time does not grow with {name}"),
        1 => format!("√{name}"),
        2 => name.clone(),
        3 => format!("{name}√{name}"),
        4 => format!("{name}²"),
        6 => format!("{name}³"),
        5 | 7..=9 => format!("{name}^{}", growth.exponent),
        _ => return format!("the time grows faster than {name}⁴, and may be exponential"),
    };
    let seconds = with_one_significant_digit(growth.seconds_at_full_size);
    let full_size = with_commas(growth.full_size);
    format!("the time grows like {power}, to about {seconds} s at {name} = {full_size}")
}

/// Rounds to one significant digit, and to at least 1. A rough estimate is good for no more.
fn with_one_significant_digit(number: f64) -> String {
    if number >= 1e7 {
        return format!("{number:.0e}");
    }
    let unit = 10f64.powf(number.max(1.0).log10().floor());
    ((number / unit).round().max(1.0) * unit).to_string()
}

fn with_commas(number: i128) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    groups.join(",")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_claims_no_precision() {
        let growth = Growth {
            size_name: "n".into(),
            exponent: 2.0,
            full_size: 200_000,
            seconds_at_full_size: 43.7,
        };
        assert_eq!(
            growth_text(&growth),
            "the time grows like n², to about 40 s at n = 200,000"
        );
    }
}
