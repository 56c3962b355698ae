//! Gathers what one settings file, one `[cases.NAME]` table or one command line sets.

use toml_edit::Item;

use super::expect::Expectations;
use super::file::{TomlFile, unknown_key};
use super::groups::read_groups;
use super::keys::{GivenValues, Key, keys};
use super::{items, values};
use crate::compare::Strictness;
use crate::error::{Message, Result, bail};
use crate::scoring::Group;

/// The tables that a settings file may have beside its plain keys.
const TABLE_KEYS: [&str; 3] = ["expect", "groups", "cases"];

/// The settings that may differ between the cases of a problem.
const CASE_KEYS: [&str; 9] = [
    "time_limit",
    "compare",
    "ignore_case",
    "tolerance",
    "absolute_tolerance",
    "relative_tolerance",
    "checker_args",
    "validator_args",
    "full_score",
];

/// The settings from one file, table or command line. `Settings::with_layer` applies a layer on top
/// of the earlier ones.
#[derive(Clone, Default)]
pub struct Layer {
    /// The values of the plain keys, such as `time_limit`.
    pub(super) given: GivenValues,
    pub(super) expect: Expectations,
    pub(super) groups: Vec<Group>,
    pub cases: Vec<CaseTable>,
}

impl Layer {
    /// Sets `key` to the value in `item`. Errors call the key `name`, which may be its flag.
    pub fn set(&mut self, key: &Key, name: &str, item: &Item) -> Result<()> {
        (key.store)(&mut self.given, name, item)?;
        if self.sets_a_tolerance() && self.rules_out_a_tolerance() {
            bail!(
                "{name}: a tolerance works only with `compare = \"tokens\"`",
                help = "leave out `compare`, or the tolerance"
            );
        }
        Ok(())
    }

    /// Reads one top-level entry of a settings file. `other_keys` are those that the caller handles
    /// itself. They are only needed to suggest one for a misspelt key.
    pub(super) fn read_entry(
        &mut self,
        file: &TomlFile,
        written_key: &str,
        item: &Item,
        other_keys: &[&str],
    ) -> Result<()> {
        // A key may be spelt as its flag is, as in `time-limit`.
        let name = written_key.to_lowercase().replace('-', "_");
        if let Some(key) = key_named(&name) {
            return self.set(key, &name, item);
        }
        match name.as_str() {
            "expect" => file.for_each_entry(item, |glob, value| {
                self.expect.read_entry(file, glob, value)
            }),
            "groups" => {
                self.groups = read_groups(file, item)?;
                Ok(())
            }
            "cases" => file.for_each_entry(item, |case_name, table| {
                self.cases.push(CaseTable::read(file, case_name, table)?);
                Ok(())
            }),
            _ => {
                let mut known: Vec<&str> = keys().map(|key| key.name).collect();
                known.extend(TABLE_KEYS);
                known.extend(other_keys);
                Err(unknown_key(written_key, known))
            }
        }
    }

    /// Warns if numbers may differ from the answer by a tolerance of 1 or more, which is most
    /// likely a typo such as `1e6` for `1e-6`. `origin` says where the layer is from.
    pub fn note_on_wide_tolerance(&self, origin: &str) -> Option<Message> {
        let widest = self.widest_tolerance()?;
        if widest < 1.0 {
            return None;
        }
        // The suggestion flips the exponent's sign, so `1e9` gives `1e-9`. It is at most `1e-6`.
        let meant = (1.0 / widest).min(1e-6);
        Some(Message::new(
            format!("{origin}: a tolerance of {widest:e} lets plainly wrong numbers pass"),
            format!("for a small one, write a negative exponent: {meant:e}"),
        ))
    }

    /// Warns of each glob under `[expect]` that matches none of the `names` of the solutions in
    /// `folder`. `origin` says where the layer is from.
    pub fn notes_on_unmatched_globs(
        &self,
        origin: &str,
        folder: &str,
        names: &[&str],
    ) -> Vec<Message> {
        self.expect.notes_on_unmatched_globs(origin, folder, names)
    }

    /// Whether the layer gives a tolerance other than `"none"`.
    pub(super) fn sets_a_tolerance(&self) -> bool {
        self.widest_tolerance().is_some()
    }

    /// Whether the layer sets `compare` to `lines` or `exact`. Those compare text and not numbers.
    pub(super) fn rules_out_a_tolerance(&self) -> bool {
        matches!(
            self.given.compare,
            Some(Strictness::Lines | Strictness::Exact)
        )
    }

    fn widest_tolerance(&self) -> Option<f64> {
        // The outer `Option` says whether the key is given, and the inner one is `None` for "none".
        let absolute = self.given.absolute_tolerance.flatten();
        let relative = self.given.relative_tolerance.flatten();
        match (absolute, relative) {
            (Some(absolute), Some(relative)) => Some(absolute.max(relative)),
            _ => absolute.or(relative),
        }
    }
}

/// A `[cases.NAME]` table, which has settings for one case or for each case in a folder.
#[derive(Clone, Default)]
pub struct CaseTable {
    /// The name of the case or the folder.
    pub name: String,
    /// What each of the cases is worth.
    pub points: Option<f64>,
    /// What a case earns if the checker accepts it with no score. Without this, it earns `points`.
    pub default_points: Option<f64>,
    /// The table's other keys, which are among the `CASE_KEYS`.
    pub layer: Layer,
}

impl CaseTable {
    fn read(file: &TomlFile, name: &str, table: &Item) -> Result<Self> {
        let mut case_table = Self {
            name: name.trim_matches('/').to_owned(),
            ..Self::default()
        };
        file.for_each_entry(table, |key, item| case_table.read_entry(key, item))?;
        Ok(case_table)
    }

    fn read_entry(&mut self, name: &str, item: &Item) -> Result<()> {
        if CASE_KEYS.contains(&name)
            && let Some(key) = key_named(name)
        {
            return self.layer.set(key, name, item);
        }
        match name {
            "points" => self.points = Some(items::parsed(name, item, values::points)?),
            "default_points" => {
                self.default_points = Some(items::parsed(name, item, values::points)?);
            }
            _ => {
                let known = CASE_KEYS.into_iter().chain(["points", "default_points"]);
                return Err(unknown_key(name, known));
            }
        }
        Ok(())
    }
}

fn key_named(name: &str) -> Option<&'static Key> {
    keys().find(|key| key.name == name)
}
