//! The flags that are made from tables: settings, and report files.

use std::io::Read;
use std::path::{Path, PathBuf};

use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};

use crate::error::Result;
use crate::files::{Existing, already_exists, write};
use crate::report::FILE_FORMATS;
use crate::report::markup::{FileFormat, SIGNATURE};
use crate::results::Run;
use crate::settings::{Key, Layer, keys};

/// Lets clap flatten a type that has `arguments()` and `read(matches)`.
macro_rules! flatten {
    ($flags:ty) => {
        impl clap::Args for $flags {
            fn augment_args(command: Command) -> Command {
                command.args(Self::arguments())
            }
            fn augment_args_for_update(command: Command) -> Command {
                Self::augment_args(command)
            }
        }
        impl clap::FromArgMatches for $flags {
            fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
                Ok(Self::read(matches))
            }
            fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
                Self::from_arg_matches(matches).map(|flags| *self = flags)
            }
        }
    };
}
flatten!(SettingFlags);
flatten!(ReportFiles);

/// The settings that were given, with their values as typed.
#[derive(Clone, Default)]
pub struct SettingFlags(Vec<(&'static Key, String)>);

fn long_name(key: &Key) -> String {
    key.name.replace('_', "-")
}

impl SettingFlags {
    fn arguments() -> impl Iterator<Item = Arg> {
        keys().filter_map(|key| {
            let (value_name, help) = key.flag?;
            let flag = Arg::new(key.name)
                .long(&*long_name(key).leak())
                .value_name(value_name);
            let flag = flag.help(help).help_heading("Settings");
            Some(match value_name {
                "BOOL" => flag
                    .num_args(0..=1)
                    .require_equals(true)
                    .default_missing_value("true"),
                _ => flag,
            })
        })
    }

    fn read(matches: &ArgMatches) -> Self {
        let flags = keys().filter(|key| key.flag.is_some());
        Self(
            flags
                .filter_map(|key| Some((key, matches.get_one(key.name).cloned()?)))
                .collect(),
        )
    }

    pub fn layer(&self) -> Result<Layer> {
        let mut layer = Layer::default();
        for (key, text) in &self.0 {
            layer.set(
                key,
                &format!("--{}", long_name(key)),
                &toml_edit::value(text),
            )?;
        }
        Ok(layer)
    }

    pub fn as_typed(&self) -> impl Iterator<Item = String> {
        self.0
            .iter()
            .map(|(key, text)| format!("--{}={text}", long_name(key)))
    }
}

#[derive(Clone)]
pub struct ReportFiles {
    wanted: Vec<(&'static FileFormat, PathBuf)>,
    force: bool,
}

impl ReportFiles {
    fn arguments() -> impl Iterator<Item = Arg> {
        let files = FILE_FORMATS.iter().map(|&FileFormat { flag, help, .. }| {
            Arg::new(flag)
                .long(flag)
                .value_name("FILE")
                .value_parser(value_parser!(PathBuf))
                .help(help)
        });
        let force = Arg::new("force").long("force").action(ArgAction::SetTrue);
        files.chain([force.help("Let a report replace a file that is not an earlier report")])
    }

    fn read(matches: &ArgMatches) -> Self {
        let wanted = FILE_FORMATS
            .iter()
            .filter_map(|it| Some((it, matches.get_one(it.flag).cloned()?)));
        Self {
            wanted: wanted.collect(),
            force: matches.get_flag("force"),
        }
    }

    /// Refuses before any work is done.
    pub fn check(&self) -> Result<()> {
        let in_the_way = self
            .wanted
            .iter()
            .find(|(_, path)| !self.force && is_users_file(path));
        in_the_way.map_or(Ok(()), |(_, path)| Err(already_exists(path)))
    }

    pub fn write(&self, run: &Run) -> Result<()> {
        self.check()?;
        self.wanted.iter().try_for_each(|(format, path)| {
            write(path, (format.render)(run).as_bytes(), Existing::Replace)
        })
    }
}

fn is_users_file(path: &Path) -> bool {
    let mut start: Vec<u8> = Vec::new();
    let read = |start: &mut Vec<u8>| std::fs::File::open(path)?.take(200).read_to_end(start);
    path.is_file()
        && !read(&mut start)
            .is_ok_and(|length| length == 0 || String::from_utf8_lossy(&start).contains(SIGNATURE))
}
