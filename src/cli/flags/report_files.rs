//! The flags that write a run's report to a file, such as `--junit FILE`.
//!
//! They are made from the table of report formats, so clap's traits are implemented by hand here.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches, value_parser};

use crate::error::Result;
use crate::files::{Existing, already_exists, write};
use crate::report::FILE_FORMATS;
use crate::report::markup::{FileFormat, SIGNATURE};
use crate::results::Run;

/// Each report that this program writes has the text `SIGNATURE` within this many bytes of its
/// start, which tells it from a file of the user's.
const SIGNATURE_SEARCH_BYTES: u64 = 200;

#[derive(Clone)]
pub struct ReportFiles {
    wanted: Vec<WantedReport>,
    /// Whether a report may replace a file that is not an earlier report.
    force: bool,
}

#[derive(Clone)]
struct WantedReport {
    format: &'static FileFormat,
    path: PathBuf,
}

impl ReportFiles {
    /// Fails if a report would replace a file of the user's. Commands call this before any work.
    pub fn check_paths(&self) -> Result<()> {
        for report in &self.wanted {
            if !self.force && is_users_file(&report.path) {
                return Err(already_exists(&report.path));
            }
        }
        Ok(())
    }

    pub fn write(&self, run: &Run) -> Result<()> {
        self.check_paths()?;
        for WantedReport { format, path } in &self.wanted {
            write(path, (format.render)(run).as_bytes(), Existing::Replace)?;
        }
        Ok(())
    }
}

/// Any file counts as the user's, unless it is empty or is an earlier report.
fn is_users_file(path: &Path) -> bool {
    if !path.is_file() {
        return false;
    }
    let mut start: Vec<u8> = Vec::new();
    match File::open(path)
        .and_then(|file| file.take(SIGNATURE_SEARCH_BYTES).read_to_end(&mut start))
    {
        Ok(0) => false,
        Ok(_) => !String::from_utf8_lossy(&start).contains(SIGNATURE),
        Err(_) => true,
    }
}

impl Args for ReportFiles {
    fn augment_args(mut command: Command) -> Command {
        for &FileFormat { flag, help, .. } in FILE_FORMATS {
            command = command.arg(
                Arg::new(flag)
                    .long(flag)
                    .value_name("FILE")
                    .value_parser(value_parser!(PathBuf))
                    .help(help),
            );
        }
        let force = Arg::new("force").long("force").action(ArgAction::SetTrue);
        command.arg(force.help("Let a report replace a file that is not an earlier report"))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for ReportFiles {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut wanted: Vec<WantedReport> = Vec::new();
        for format in FILE_FORMATS {
            if let Some(path) = matches.get_one::<PathBuf>(format.flag) {
                wanted.push(WantedReport {
                    format,
                    path: path.clone(),
                });
            }
        }
        Ok(Self {
            wanted,
            force: matches.get_flag("force"),
        })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
