//! `judge timelimit`

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use crate::error::{Result, bail};
use crate::report::style::{GOOD, QUIET, STRONG, paint};
use crate::results::Status;
use crate::text::escape;
use crate::workflow::judging::time_limit::{Derived, derive};
use crate::workspace::{OwnSettings, SelectionRequest};

#[derive(Args)]
pub struct TimeLimitArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// Replace the limit that the problem has
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn time_limit(global: &Global, args: &TimeLimitArgs) -> Result<Status> {
    let (workspace, problem) =
        global.problem(&args.settings, &args.target, SelectionRequest::default())?;
    let own = OwnSettings::of(&workspace, &problem)?;
    let label = escape(&own.label);
    if own.has("time_limit")? && !args.force {
        bail!(
            "{label} has a `time_limit` already",
            help = "replace it with --force"
        );
    }
    let Derived {
        limit,
        slowest: (solution, case, time),
        doubts,
    } = global.in_session(&workspace, |session| derive(session, &problem))?;
    own.set("time_limit", limit.as_secs_f64())?;
    let limit = paint(STRONG, format_args!("time_limit = {}", limit.as_secs_f64()));
    let (time, factor) = (time.as_secs_f64(), problem.settings.time_multiplier);
    let basis =
        format!("{factor} × {time:.3} s, rounded up: {solution} on case {case} is the slowest");
    console::print(&format!(
        "{} {limit}, in {label}\n  {}\n",
        paint(GOOD, '✓'),
        paint(QUIET, escape(basis))
    ))?;
    console::notes(&doubts);
    Ok(Status::Passed)
}
