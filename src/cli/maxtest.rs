//! `judge maxtest`

use std::path::PathBuf;

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use crate::error::Result;
use crate::report::failure;
use crate::report::style::{self, ADVICE, BAD, GOOD, QUIET, mebibytes, milliseconds, paint};
use crate::results::Status;
use crate::settings::Settings;
use crate::text::{escape, size};
use crate::workflow::generating::input_source::doubts;
use crate::workflow::generating::maxtest::{self, Growth, Trial};
use crate::workspace::SelectionRequest;

#[derive(Args)]
pub struct MaxtestArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// The solution to measure [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    /// The SIZE that the generator is given; with only a spec, a cap on its counts
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    size: Option<u64>,
    /// Save the inputs that fail, or else the slowest, as cases with no answer
    #[arg(long)]
    save: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn maxtest(global: &Global, args: &MaxtestArgs) -> Result<Status> {
    let (workspace, problem) = global.problem(
        &args.settings,
        &args.target,
        SelectionRequest::solution(&args.solution),
    )?;
    let (settings, locator) = (
        &problem.settings,
        global.invocation(&workspace, &args.settings).locator,
    );
    let announce = |trial: &Trial| console::print(&line(trial, settings));
    let found = global.in_session(&workspace, |it| {
        maxtest::maxtest(it, &problem, args.size, &announce)
    })?;
    let mut text = String::new();
    match &found.caught {
        Some((at, fault)) => {
            text += &format!(
                "{} {} with run-time checks on\n",
                paint(BAD, '✗'),
                found.trials[*at].shape
            );
            text += &failure::explanation(None, fault, &locator);
        }
        None if found.was_checked => {
            text += &format!(
                "{} run-time checks caught nothing on one of them\n",
                paint(GOOD, '✓')
            )
        }
        None => {}
    }
    text.extend(
        found
            .growth
            .as_ref()
            .map(|it| failure::row("estimate", ADVICE, &growth_text(it))),
    );
    let saved = if args.save {
        maxtest::save(&workspace, &problem, &found)?
    } else {
        Vec::new()
    };
    text.extend(
        saved
            .iter()
            .map(|path| format!("Saved {}, with no answer\n", escape(path))),
    );
    if args.save && saved.is_empty() {
        text += "The cases of those names exist already, so nothing was saved\n";
    }
    console::print(&text)?;
    console::notes(&found.notes);
    let has_failed = found.caught.is_some() || found.trials.iter().any(Trial::has_failed);
    let is_in_doubt = has_failed
        || problem
            .spec
            .iter()
            .flatten()
            .any(|spec| !spec.unchecked.is_empty());
    if is_in_doubt && found.trials.iter().all(|it| !it.shape.starts_with("seed")) {
        console::notes(
            &problem
                .spec
                .iter()
                .flatten()
                .flat_map(doubts)
                .collect::<Vec<_>>(),
        );
    }
    Ok(if has_failed {
        Status::Failed
    } else {
        Status::Passed
    })
}

fn line(trial: &Trial, settings: &Settings) -> String {
    let Trial {
        shape,
        input,
        result,
    } = trial;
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
    let figures = format!(
        "{shape:10} {} {time} {memory}",
        paint(QUIET, format_args!("{:>10}", size(input.len() as u64)))
    );
    if !trial.has_failed() {
        return format!("{} {figures}\n", paint(GOOD, '✓'));
    }
    let verdict = paint(style::of_verdict(result.verdict()), result.verdict());
    format!(
        "{} {figures}  {verdict} {}\n",
        paint(BAD, '✗'),
        result.finding.message.as_deref().unwrap_or_default()
    )
}

fn growth_text(
    Growth {
        name,
        exponent,
        size,
        seconds,
    }: &Growth,
) -> String {
    let power = match (exponent * 2.0) as i32 {
        ..=0 => return format!("the time does not grow with {name}"),
        1 => format!("√{name}"),
        2 => name.clone(),
        3 => format!("{name}√{name}"),
        4 => format!("{name}²"),
        6 => format!("{name}³"),
        5 | 7..=9 => format!("{name}^{exponent}"),
        _ => return format!("the time grows faster than {name}⁴, and may be exponential"),
    };
    let digits = size.to_string();
    let groups: Vec<_> = digits
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy)
        .collect();
    // One digit is all that such an estimate is good for.
    let unit = 10f64.powf(seconds.max(1.0).log10().floor());
    let time = if *seconds < 1e7 {
        format!("{} s", (seconds / unit).round().max(1.0) * unit)
    } else {
        format!("{seconds:.0e} s")
    };
    format!(
        "about {power}, some {time} at {name} = {}",
        groups.join(",")
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn an_estimate_claims_no_precision() {
        let growth = Growth {
            name: "n".into(),
            exponent: 2.0,
            size: 200_000,
            seconds: 43.7,
        };
        assert_eq!(growth_text(&growth), "about n², some 40 s at n = 200,000");
    }
}
