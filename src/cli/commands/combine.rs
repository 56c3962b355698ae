//! `judge combine`, which reports a run that was split with `--shard` as if it had been one.

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::run_report;
use crate::cli::flags::{Format, Global, ReportFiles};
use crate::cli::output::console;
use crate::error::Result;
use crate::report::locator::Locator;
use crate::report::terminal;
use crate::results::Status;
use crate::workflow::judging::combine::{self, CombinedRun};

pub const EXAMPLES: &[&str] = &["judge combine shard*.json --junit report.xml"];

#[derive(Args)]
pub struct CombineArgs {
    /// What each shard printed with --format json
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub report_files: ReportFiles,
}

pub fn combine(global: &Global, args: &CombineArgs) -> Result<Status> {
    let started = Instant::now();
    args.report_files.check_paths()?;
    let CombinedRun {
        mut run,
        rerun_flags,
    } = combine::combine(&args.shards)?;
    console::notes(&run.notes);
    if args.format == Format::Text {
        let invocation = global.invocation_with(rerun_flags, Locator::default());
        console::print(&terminal::results(&run, &invocation))?;
    }
    run.elapsed = started.elapsed();
    run_report::finish(&mut run, args.format, &args.report_files)
}
