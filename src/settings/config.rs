//! Reads a whole settings file: a workspace's `judge.toml`, or a problem's `problem.toml`.

use toml_edit::Item;

use super::file::TomlFile;
use super::languages::Languages;
use super::layer::Layer;
use super::profile::read_submit_command;
use super::profiles::Profiles;
use crate::error::{Result, bail};

/// The keys that only `judge.toml` may have. They name commands to run, and a problem's file must
/// not do that, because it may have been imported from a stranger.
const WORKSPACE_ONLY_KEYS: [&str; 3] = ["languages", "judges", "submit"];

/// A *layer*, which is the settings that one file gives, with the name of that file.
#[derive(Clone)]
pub struct NamedLayer {
    /// The path of the file that the layer was read from.
    pub origin: String,
    pub layer: Layer,
}

/// The settings that hold for a whole workspace.
#[derive(Clone, Default)]
pub struct Config {
    /// The layers that every problem's settings start from. A later one overrides an earlier one.
    pub defaults: Vec<NamedLayer>,
    pub languages: Languages,
    /// What each online judge, such as Codeforces, demands of a submission.
    pub profiles: Profiles,
    /// The command that submits a solution to an online judge whose profile has no such command.
    pub submit: Option<Vec<String>>,
}

impl Config {
    /// Starts from the built-in `languages` and profiles. Each of the `files` overrides those
    /// before it.
    pub fn load(languages: Languages, files: Vec<TomlFile>) -> Result<Self> {
        let mut config = Self {
            languages,
            ..Self::default()
        };
        let built_in = TomlFile::parse(include_str!("profiles.toml"), "built-in profiles")?;
        config.add_file(&built_in)?;
        for file in &files {
            config.add_file(file)?;
        }
        Ok(config)
    }

    /// Reads the workspace-only keys into `self`, and all other keys into a new layer of defaults.
    fn add_file(&mut self, file: &TomlFile) -> Result<()> {
        let mut layer = Layer::default();
        file.for_each_entry(file.root(), |key, item| match key {
            "languages" => self.add_languages(file, item),
            "judges" => self.add_profiles(file, item),
            "submit" => {
                self.submit = Some(read_submit_command(item)?);
                Ok(())
            }
            _ => layer.read_entry(file, key, item, &WORKSPACE_ONLY_KEYS),
        })?;
        self.defaults.push(NamedLayer {
            origin: file.label.clone(),
            layer,
        });
        Ok(())
    }

    /// Reads each `[languages.NAME]` table.
    fn add_languages(&mut self, file: &TomlFile, tables: &Item) -> Result<()> {
        file.for_each_entry(tables, |name, table| {
            self.languages.merge(file, name, table)
        })
    }

    /// Reads each `[judges.NAME]` table.
    fn add_profiles(&mut self, file: &TomlFile, tables: &Item) -> Result<()> {
        let families = self.languages.family_names();
        file.for_each_entry(tables, |name, table| {
            self.profiles.merge(file, name, table, &families)
        })
    }
}

/// Reads a problem's settings file.
pub fn problem_layer(file: &TomlFile) -> Result<Layer> {
    let mut layer = Layer::default();
    file.for_each_entry(file.root(), |key, item| {
        if WORKSPACE_ONLY_KEYS.contains(&key) {
            bail!(
                "`{key}` cannot be set for a single problem",
                help = "move it to judge.toml"
            );
        }
        layer.read_entry(file, key, item, &WORKSPACE_ONLY_KEYS)
    })?;
    Ok(layer)
}
