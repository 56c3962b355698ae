//! What a workspace's settings file and a problem's may each hold.

use super::file::TomlFile;
use super::keys::Layer;
use super::language::Languages;
use super::profile::{Profiles, submit_command};
use crate::error::{Result, bail};

/// What only `judge.toml` has. These name commands, which an imported problem must not.
const SHARED_KEYS: [&str; 3] = ["languages", "judges", "submit"];

/// What holds for a whole workspace.
#[derive(Clone, Default)]
pub struct Config {
    /// From the weakest to the strongest, each with the file that it is from.
    pub defaults: Vec<(String, Layer)>,
    pub languages: Languages,
    pub profiles: Profiles,
    /// The command that sends a bundle, unless its profile has one.
    pub submit: Option<Vec<String>>,
}

impl Config {
    /// `languages` are the built-in ones. Each of the `files` overrides those before it.
    pub fn load(languages: Languages, files: Vec<TomlFile>) -> Result<Self> {
        let mut config = Self {
            languages,
            ..Self::default()
        };
        let profiles = TomlFile::parse(include_str!("profiles.toml"), "built-in profiles")?;
        for file in [profiles].iter().chain(&files) {
            let mut layer = Layer::default();
            file.each(file.root(), |key, item| match key {
                "languages" => file.each(item, |name, table| {
                    config.languages.merge(file, name, table)
                }),
                "judges" => file.each(item, |name, table| {
                    config
                        .profiles
                        .merge(file, (name, table), &config.languages)
                }),
                "submit" => submit_command(item).map(|words| config.submit = Some(words)),
                _ => layer.read(file, key, item, SHARED_KEYS),
            })?;
            config.defaults.push((file.label.clone(), layer));
        }
        Ok(config)
    }
}

pub fn problem_layer(file: &TomlFile) -> Result<Layer> {
    let mut layer = Layer::default();
    file.each(file.root(), |key, item| {
        if SHARED_KEYS.contains(&key) {
            bail!(
                "`{key}` is the same for all problems",
                help = "move it to judge.toml"
            );
        }
        layer.read(file, key, item, SHARED_KEYS)
    })?;
    Ok(layer)
}
