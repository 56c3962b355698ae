//! The flags that override a problem's settings, such as `--time-limit`.
//!
//! They are made from the table of settings, so clap's traits are implemented by hand here.

use clap::{Arg, ArgMatches, Args, Command, FromArgMatches};

use crate::error::Result;
use crate::settings::{Flag, Key, Layer, keys};

pub const SETTINGS_HEADING: &str = "Settings";

/// The settings that the command line gives.
#[derive(Clone, Default)]
pub struct SettingFlags {
    given: Vec<GivenSetting>,
}

#[derive(Clone)]
struct GivenSetting {
    key: &'static Key,
    /// The value as it was typed. It is not checked until [`SettingFlags::layer`] is called.
    value: String,
}

impl SettingFlags {
    /// Checks the values, and makes a layer of them. Settings come in layers, such as one for each
    /// settings file, and this one overrides all the others.
    pub fn layer(&self) -> Result<Layer> {
        let mut layer = Layer::default();
        for GivenSetting { key, value } in &self.given {
            layer.set(
                key,
                &format!("--{}", flag_name(key)),
                &toml_edit::value(value),
            )?;
        }
        Ok(layer)
    }

    /// Gives the flags in the form `--time-limit=2`, for a rerun command.
    pub fn as_typed(&self) -> Vec<String> {
        self.given
            .iter()
            .map(|GivenSetting { key, value }| format!("--{}={value}", flag_name(key)))
            .collect()
    }
}

fn flag_name(key: &Key) -> String {
    key.name.replace('_', "-")
}

impl Args for SettingFlags {
    fn augment_args(mut command: Command) -> Command {
        for key in keys() {
            let Some(Flag { value_name, help }) = key.flag else {
                continue;
            };
            // clap takes only names that live as long as the program.
            let name: &'static str = flag_name(key).leak();
            let mut flag = Arg::new(key.name)
                .long(name)
                .value_name(value_name)
                .help(help)
                .help_heading(SETTINGS_HEADING)
                .hide_short_help(true);
            if value_name == "BOOL" {
                // `--ignore-case` alone means true, and must not take the next word for its value.
                flag = flag
                    .num_args(0..=1)
                    .require_equals(true)
                    .default_missing_value("true");
            }
            command = command.arg(flag);
        }
        command
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl FromArgMatches for SettingFlags {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut given: Vec<GivenSetting> = Vec::new();
        for key in keys() {
            if key.flag.is_some()
                && let Some(value) = matches.get_one::<String>(key.name)
            {
                given.push(GivenSetting {
                    key,
                    value: value.clone(),
                });
            }
        }
        Ok(Self { given })
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        *self = Self::from_arg_matches(matches)?;
        Ok(())
    }
}
