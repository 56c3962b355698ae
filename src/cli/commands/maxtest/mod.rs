//! `judge maxtest`, which measures a solution's time and memory on the largest inputs.

mod checks;
mod estimate;

use std::path::PathBuf;

use clap::Args;

use crate::cli::flags::{Global, OpenedProblem, ProblemArg, SettingFlags, locator_for};
use crate::cli::output::console;
use crate::error::Result;
use crate::report::failure;
use crate::report::style::{self, ADVICE, BAD, GOOD, QUIET, mebibytes, milliseconds, paint};
use crate::results::Status;
use crate::settings::Settings;
use crate::text::{escape, size};
use crate::workflow::generating::maxtest::{self, MaxtestEvent, Measurement};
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
        workspace,
        mut problem,
        ..
    } = args.problem.open(global, &args.settings, request)?;
    // Without a size, the generator is not used anyway.
    if args.size.is_some() {
        console::notes(problem.drop_unfilled_generator().as_slice());
    }
    let announce = |event: MaxtestEvent| match event {
        // These go where the measurements go, so that they stay in front of the first fault.
        MaxtestEvent::Doubts(doubts) => {
            console::print(&doubts.iter().map(style::warning).collect::<String>())
        }
        MaxtestEvent::Measured(measurement) => {
            console::print(&measurement_line(measurement, &problem.settings))
        }
    };
    let report = global.in_session(&workspace, |session| {
        maxtest::maxtest(session, &problem, args.size, &announce)
    })?;

    console::print(&checks::text(
        &report.measurements,
        &locator_for(&workspace),
    ))?;
    for slowness in &report.slownesses {
        console::print(&failure::row("estimate", ADVICE, &estimate::text(slowness)))?;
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
