//! Every setting, declared once. Its key, flag, default and listing all come from its row here.

use std::time::Duration;

use serde::Serialize;
use serde_json::{Value, json};
use toml_edit::Item;

use super::expect::Expectations;
use super::file::{TomlFile, list, scalar, unknown_key};
use super::groups;
use super::values::{self, Protocol, name_of, named};
use crate::compare::{CompareRules, Strictness};
use crate::error::{Context, Message, Result, bail};
use crate::files::ReadMode;
use crate::process::{Limits, MIB, physical_memory};
use crate::scoring::{Group, Objective};
use crate::text::size;

/// A row is `key: Type = default, how to read it, how to show it, its label in a listing`.
/// A row that ends with `flag` and a help text is a command-line flag too.
macro_rules! settings {
    ($($key:ident: $type:ty = $default:expr, $read:expr, $show:expr, $label:literal
        $(, flag $value_name:literal $help:literal)?;)*) => {
        /// Sizes are in bytes.
        #[derive(Clone, Debug)]
        pub struct Settings { $(pub $key: $type,)* pub expect: Expectations, pub groups: Vec<Group>, has_case_points: bool }

        /// What one file or one command line sets.
        #[derive(Clone, Default)]
        pub struct Layer { $($key: Option<$type>,)* expect: Expectations, groups: Vec<Group>, pub cases: Vec<CaseTable> }

        const KEYS: &[Key] = &[$(Key {
            name: stringify!($key),
            flag: [$(Some(($value_name, $help)),)? None][0],
            set: |layer, name, item| $read.read(name, item).map(|value| layer.$key = Some(value)),
        }),*];

        impl Settings {
            pub fn built_in() -> Self {
                Self { $($key: $default,)* expect: Expectations::default(), groups: Vec::new(), has_case_points: false }
            }

            pub fn listing(&self) -> Vec<Listed> {
                vec![$(Listed::new(stringify!($key), $label, &self.$key, $default, $show)),*]
            }

            fn overwrite(&mut self, layer: &Layer) {
                $(layer.$key.iter().for_each(|value| self.$key.clone_from(value));)*
            }
        }
    };
}

settings! {
    time_limit: Duration = Duration::from_secs(2), values::time_limit, seconds, "time",
        flag "TIME" "CPU time a case: seconds, or with a unit, such as 1500ms [default: 2]";
    memory_limit: u64 = 256 * MIB, values::memory_limit, bytes, "memory",
        flag "SIZE" "Memory, and stack size: MiB, or with a unit [default: 256]";
    output_limit: u64 = 64 * MIB, values::size, bytes, "output",
        flag "SIZE" "Output: MiB, or with a unit [default: 64]";
    compare: Strictness = Strictness::Lines, |text: &str| named(text, &Strictness::NAMED),
        |&value| plain(&name_of(value, &Strictness::NAMED)), "compare",
        flag "MODE" "lines, tokens or exact [default: lines]";
    ignore_case: bool = false, values::truth, plain, "ignore case",
        flag "BOOL" "Treat upper and lower case as the same";
    absolute_tolerance: Option<f64> = None, values::tolerance, plain, "absolute tolerance",
        flag "ERROR" "Allowed absolute error";
    relative_tolerance: Option<f64> = None, values::tolerance, plain, "relative tolerance",
        flag "ERROR" "Allowed relative error";
    protocol: Protocol = Protocol::Testlib, |text: &str| named(text, &Protocol::NAMED),
        |&value| plain(&name_of(value, &Protocol::NAMED)), "protocol",
        flag "NAME" "How checker, interactor and validator are called: testlib, kattis, cms or atcoder";
    objective: Option<Objective> = None, |text: &str| named(text, &Objective::NAMED).map(Some), plain, "objective",
        flag "GOAL" "min or max: the checker's number is a score to optimise";
    passes: usize = 1, values::passes, count, "passes",
        flag "N" "The most runs a case, if the checker asks for another [default: 1]";
    input_file: Option<String> = None, values::file_name, plain, "reads",
        flag "NAME" "The file that solutions read in place of stdin";
    output_file: Option<String> = None, values::file_name, plain, "writes",
        flag "NAME" "The file that solutions write in place of stdout";
    edition: Option<&'static str> = None, |text: &str| values::edition(text).map(Some), plain, "edition",
        flag "YEAR" "The Rust edition [default: that of Cargo.toml, else 2021]";
    tool_time_limit: Duration = Duration::from_secs(10), values::time_limit, seconds, "tool time",
        flag "TIME" "CPU time for a checker, interactor, validator, generator or reference [default: 10]";
    compile_time_limit: Duration = Duration::from_secs(60), values::time_limit, seconds, "compile time",
        flag "TIME" "CPU time for a compiler [default: 60]";
    checker_args: Vec<String> = Vec::new(), Words, plain, "checker arguments";
    validator_args: Vec<String> = Vec::new(), Words, plain, "validator arguments";
    full_score: Option<f64> = None, |text: &str| values::points(text).map(Some), |score| score.as_ref().map_or(plain(score), count), "full score";
    time_multiplier: f64 = 2.0, values::positive, count, "time multiplier";
    time_margin: f64 = 1.5, values::positive, count, "time margin";
    time_resolution: Duration = Duration::from_secs(1), values::time_limit, seconds, "time resolution";
    url: Option<String> = None, |text: &str| Ok(Some(text.to_owned())), plain, "url";
}

/// Those that may differ between the cases of a problem.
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

/// `[cases.NAME]`: what holds for one case, or for each case in a folder.
#[derive(Clone, Default)]
pub struct CaseTable {
    pub name: String,
    pub points: Option<f64>,
    /// What a case earns if the checker accepts it with no score, in place of all its points.
    pub default_points: Option<f64>,
    pub layer: Layer,
}

impl CaseTable {
    fn read(file: &TomlFile, name: &str, table: &Item) -> Result<Self> {
        let mut own = Self {
            name: name.trim_matches('/').to_owned(),
            ..Self::default()
        };
        file.each(table, |key, item| {
            match keys().find(|known| known.name == key && CASE_KEYS.contains(&key)) {
                Some(known) => own.layer.set(known, key, item)?,
                None if key == "points" => own.points = Some(values::points.read(key, item)?),
                None if key == "default_points" => {
                    own.default_points = Some(values::points.read(key, item)?)
                }
                None => {
                    return Err(unknown_key(
                        key,
                        CASE_KEYS.into_iter().chain(["points", "default_points"]),
                    ));
                }
            }
            Ok(())
        })?;
        Ok(own)
    }
}

/// A shorthand for both tolerances.
const TOLERANCE: Key = Key {
    name: "tolerance",
    flag: Some((
        "ERROR",
        "Allowed absolute or relative error in numbers, such as 1e-6",
    )),
    set: |layer, name, item| {
        layer.absolute_tolerance = Some(values::tolerance.read(name, item)?);
        layer.relative_tolerance = layer.absolute_tolerance;
        Ok(())
    },
};

pub struct Key {
    pub name: &'static str,
    /// The name of the flag's value, and its help.
    pub flag: Option<(&'static str, &'static str)>,
    set: fn(&mut Layer, &str, &Item) -> Result<()>,
}

/// The shorthand comes before the keys that override it.
pub fn keys() -> impl Iterator<Item = &'static Key> {
    KEYS.iter().flat_map(|key| {
        (key.name == "absolute_tolerance")
            .then_some(&TOLERANCE)
            .into_iter()
            .chain([key])
    })
}

impl Layer {
    /// Errors call the key `name`.
    pub fn set(&mut self, key: &Key, name: &str, item: &Item) -> Result<()> {
        (key.set)(self, name, item)?;
        if self.has_tolerance() && self.is_strict() {
            bail!(
                "{name}: a tolerance compares by tokens",
                help = "leave out `compare`, or the tolerance"
            );
        }
        Ok(())
    }

    /// Takes a file's entry. `tables` are the further keys to suggest.
    pub(super) fn read(
        &mut self,
        file: &TomlFile,
        written: &str,
        item: &Item,
        tables: [&str; 3],
    ) -> Result<()> {
        let name = written.to_lowercase().replace('-', "_");
        match keys().find(|key| key.name == name) {
            Some(key) => self.set(key, &name, item),
            None if name == "expect" => file.each(item, |glob, it| self.expect.add(file, glob, it)),
            None if name == "groups" => groups::read(file, item).map(|it| self.groups = it),
            None if name == "cases" => file.each(item, |name, table| {
                CaseTable::read(file, name, table).map(|table| self.cases.push(table))
            }),
            None => Err(unknown_key(
                written,
                keys()
                    .map(|key| key.name)
                    .chain(["expect", "groups", "cases"])
                    .chain(tables),
            )),
        }
    }

    /// Warns of a tolerance so wide that it is most likely a typo. `origin` is where it was set.
    pub fn wide_tolerance(&self, origin: &str) -> Option<Message> {
        let given = [self.absolute_tolerance, self.relative_tolerance]
            .into_iter()
            .flatten()
            .flatten();
        let widest = given
            .reduce(f64::max)
            .filter(|&tolerance| tolerance >= 1.0)?;
        let text = format!("{origin}: a tolerance of {widest:e} lets plainly wrong numbers pass");
        let meant = format!(
            "for a small one, write a negative exponent: {:e}",
            (1.0 / widest).min(1e-6)
        );
        Some(Message::new(text, meant))
    }

    /// Warns of `[expect]` globs that fit none of the `names` of the solutions in `folder`.
    pub fn unmatched_globs(&self, origin: &str, folder: &str, names: &[&str]) -> Vec<Message> {
        self.expect.warnings(origin, folder, names)
    }

    fn has_tolerance(&self) -> bool {
        self.absolute_tolerance
            .flatten()
            .or(self.relative_tolerance.flatten())
            .is_some()
    }

    fn is_strict(&self) -> bool {
        self.compare
            .is_some_and(|compare| compare != Strictness::Tokens)
    }
}

impl Settings {
    /// A layer's `compare` and its tolerances each replace the other from an earlier layer.
    pub fn with(mut self, layer: &Layer) -> Self {
        self.overwrite(layer);
        self.expect.extend(&layer.expect);
        self.has_case_points |= layer.cases.iter().any(|table| table.points.is_some());
        if !layer.groups.is_empty() {
            self.groups.clone_from(&layer.groups);
        }
        if layer.is_strict() {
            (self.absolute_tolerance, self.relative_tolerance) = (None, None);
        } else if layer.has_tolerance() {
            self.compare = Strictness::Tokens;
        }
        self
    }

    /// Whether a score has no upper bound, unless `points` give it one.
    pub fn has_open_scores(&self) -> bool {
        self.objective.is_some() || self.protocol == Protocol::AtCoder
    }

    pub fn is_scored(&self) -> bool {
        self.has_open_scores() || !self.groups.is_empty() || self.has_case_points
    }

    pub fn rules(&self) -> CompareRules {
        let (absolute, relative) = (self.absolute_tolerance, self.relative_tolerance);
        CompareRules {
            strictness: self.compare,
            ignore_case: self.ignore_case,
            absolute,
            relative,
        }
    }

    pub fn reading(&self) -> ReadMode {
        if self.compare == Strictness::Exact {
            ReadMode::Raw
        } else {
            ReadMode::Cleaned
        }
    }

    pub fn limits(&self) -> Limits {
        Limits {
            cpu: self.time_limit,
            memory: self.memory_limit,
            stack: stack_for(self.memory_limit),
            output: self.output_limit,
            // A low output limit should not forbid ordinary scratch files.
            file_size: self.output_limit.max(64 * MIB) + 1,
        }
    }

    /// For checkers, interactors, validators, generators and references.
    pub fn tool_limits(&self) -> Limits {
        Limits {
            cpu: self.tool_time_limit.max(self.time_limit),
            memory: self.memory_limit.max(2048 * MIB),
            stack: stack_for(self.memory_limit.max(256 * MIB)),
            output: self.output_limit.max(256 * MIB),
            file_size: self.output_limit.max(256 * MIB),
        }
    }
}

/// Every thread reserves a stack of this size, and the system refuses one that it could never fill.
fn stack_for(memory_limit: u64) -> u64 {
    memory_limit.min(physical_memory() / 2)
}

trait Reader<T> {
    fn read(self, name: &str, item: &Item) -> Result<T>;
}

impl<T, F: Fn(&str) -> Result<T>> Reader<T> for F {
    fn read(self, name: &str, item: &Item) -> Result<T> {
        self(&scalar(name, item)?).context(name)
    }
}

struct Words;

impl Reader<Vec<String>> for Words {
    fn read(self, name: &str, item: &Item) -> Result<Vec<String>> {
        list(name, item)
    }
}

/// One setting's value, for `judge list`.
pub struct Listed {
    pub key: &'static str,
    pub is_default: bool,
    pub json: Value,
    /// With its label.
    pub text: String,
}

type Shown = (Value, String);

impl Listed {
    fn new<T: PartialEq>(
        key: &'static str,
        label: &str,
        value: &T,
        default: T,
        show: fn(&T) -> Shown,
    ) -> Self {
        let (json, text) = show(value);
        let text = format!("{label} {text}").trim_end().to_owned();
        Self {
            key,
            is_default: *value == default,
            json,
            text,
        }
    }
}

fn seconds(time: &Duration) -> Shown {
    (
        json!(time.as_secs_f64()),
        format!("{} s", time.as_secs_f64()),
    )
}

fn bytes(&bytes: &u64) -> Shown {
    (json!(bytes as f64 / MIB as f64), size(bytes))
}

fn count(number: &(impl Serialize + ToString)) -> Shown {
    (json!(number), number.to_string())
}

fn plain(value: &impl Serialize) -> Shown {
    let text = match json!(value) {
        Value::String(text) => text,
        Value::Number(number) => format!("{:e}", number.as_f64().unwrap_or_default()),
        list @ Value::Array(_) => list.to_string(),
        _ => String::new(),
    };
    (json!(value), text)
}
