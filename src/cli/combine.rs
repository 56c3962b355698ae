//! `judge combine`

use std::path::PathBuf;
use std::time::Instant;

use clap::Args;

use super::console;
use super::flag_tables::ReportFiles;
use super::options::{Format, Global};
use super::printer;
use crate::error::Result;
use crate::report::places::Locator;
use crate::report::terminal;
use crate::results::Status;
use crate::workflow::judging::combine;

#[derive(Args)]
pub struct CombineArgs {
    /// What each shard printed under `--format json`
    #[arg(value_name = "FILE", required = true)]
    shards: Vec<PathBuf>,
    /// What to print on stdout
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub files: ReportFiles,
}

pub fn combine(global: &Global, args: &CombineArgs) -> Result<Status> {
    let started = Instant::now();
    args.files.check()?;
    let (mut run, mut flags) = combine::combine(&args.shards)?;
    console::notes(&run.notes);
    if args.format == Format::Text {
        flags.retain(|flag| flag != "--fail-fast");
        console::print(&terminal::results(
            &run,
            &global.invocation_with(flags, Locator::default()),
        ))?;
    }
    run.elapsed = started.elapsed();
    printer::finish(&mut run, args.format, &args.files)
}
