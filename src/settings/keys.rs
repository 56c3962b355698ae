//! Declares every setting, once. A setting's key in TOML, its flag, its default and its line in
//! `judge list` all come from its entry in the table below, so adding a setting takes one entry.
//!
//! Several settings concern a problem's *tools*. A checker judges an output, an interactor talks to
//! the solution, a validator checks an input, a generator prints one, and a reference is a trusted
//! solution.

use std::time::Duration;

use toml_edit::Item;

use super::expect::Expectations;
use super::items;
use super::listing::{self, ListedSetting};
use super::protocol::Protocol;
use super::values::{self, name_of, named};
use crate::compare::Strictness;
use crate::error::Result;
use crate::process::MIB;
use crate::scoring::{Group, Objective};

/// Makes [`Settings`], [`GivenValues`] and `DECLARED_KEYS` from a table of settings. An entry has
/// the setting's name and type, and then:
///
/// - `default`: its built-in value.
/// - `parse`: the [`ValueParser`] that reads it.
/// - `label` and `show`: what `judge list` calls it, and how that writes its value.
/// - `flag`: the help for its command-line flag, or `None` if only a file can set it.
macro_rules! settings {
    ($(
        $(#[$doc:meta])*
        $key:ident: $type:ty {
            default: $default:expr,
            parse: $parse:expr,
            label: $label:literal,
            show: $show:expr,
            flag: $flag:expr,
        }
    )*) => {
        /// The value of every setting, for one problem or one case. Most of its methods are in
        /// `effective.rs`.
        #[derive(Clone, Debug)]
        pub struct Settings {
            $($(#[$doc])* pub $key: $type,)*
            /// The entries under `[expect]`.
            pub expect: Expectations,
            /// The subtasks that are declared under `[groups]`.
            pub groups: Vec<Group>,
            /// Whether some `[cases.NAME]` table gives `points`.
            pub(super) has_case_points: bool,
        }

        /// The values that one file or one command line gives. A key that it leaves out is `None`.
        #[derive(Clone, Default)]
        pub(super) struct GivenValues {
            $(pub $key: Option<$type>,)*
        }

        const DECLARED_KEYS: &[Key] = &[$(
            Key {
                name: stringify!($key),
                flag: $flag,
                store: |given, name, item| {
                    given.$key = Some($parse.parse_item(name, item)?);
                    Ok(())
                },
            },
        )*];

        impl Settings {
            /// Returns the defaults.
            pub fn built_in() -> Self {
                Self {
                    $($key: $default,)*
                    expect: Expectations::default(),
                    groups: Vec::new(),
                    has_case_points: false,
                }
            }

            /// Describes every setting for `judge list`, in the order of the table.
            pub fn listing(&self) -> Vec<ListedSetting> {
                vec![$(ListedSetting::new(stringify!($key), $label, &self.$key, $default, $show),)*]
            }

            /// Replaces each value that is `given`, and keeps the others.
            pub(super) fn overwrite(&mut self, given: &GivenValues) {
                $(
                    if let Some(value) = &given.$key {
                        self.$key.clone_from(value);
                    }
                )*
            }
        }
    };
}

settings! {
    /// The CPU time that a solution may use on one case.
    time_limit: Duration {
        default: Duration::from_secs(2),
        parse: values::time_limit,
        label: "time",
        show: listing::seconds,
        flag: Some(Flag { value_name: "TIME", help: "CPU time limit for each case, in seconds or with a unit, such as 1500ms [default: 2]" }),
    }

    /// The memory that a solution may use, in bytes. Its stack may be as large.
    memory_limit: u64 {
        default: 256 * MIB,
        parse: values::memory_limit,
        label: "memory",
        show: listing::bytes,
        flag: Some(Flag { value_name: "SIZE", help: "Memory limit and stack size, in MiB or with a unit, such as 1GB [default: 256]" }),
    }

    /// How many bytes a solution may print on one case.
    output_limit: u64 {
        default: 64 * MIB,
        parse: values::size,
        label: "output",
        show: listing::bytes,
        flag: Some(Flag { value_name: "SIZE", help: "Output limit for each case, in MiB or with a unit [default: 64]" }),
    }

    /// How much whitespace matters when an output is compared with the answer.
    compare: Strictness {
        default: Strictness::Lines,
        parse: |text: &str| named(text, &Strictness::NAMED),
        label: "compare",
        show: |&value| listing::plain(&name_of(value, &Strictness::NAMED)),
        flag: Some(Flag { value_name: "MODE", help: "How to compare output: lines, tokens (any spacing) or exact (every byte) [default: lines]" }),
    }

    /// Whether upper and lower case count as the same in that comparison.
    ignore_case: bool {
        default: false,
        parse: values::boolean,
        label: "ignore case",
        show: listing::plain,
        flag: Some(Flag { value_name: "BOOL", help: "Treat upper and lower case as the same, so that Yes matches YES" }),
    }

    /// How far a printed number may be from the answer's.
    absolute_tolerance: Option<f64> {
        default: None,
        parse: values::tolerance,
        label: "absolute tolerance",
        show: listing::plain,
        flag: Some(Flag { value_name: "ERROR", help: "Accept numbers that differ from the answer by at most this much" }),
    }

    /// How far a printed number may be from the answer's, as a fraction of the answer's.
    relative_tolerance: Option<f64> {
        default: None,
        parse: values::tolerance,
        label: "relative tolerance",
        show: listing::plain,
        flag: Some(Flag { value_name: "ERROR", help: "Accept numbers that differ from the answer by at most this fraction of it" }),
    }

    /// How the checker, the interactor and the validator are called.
    protocol: Protocol {
        default: Protocol::Testlib,
        parse: |text: &str| named(text, &Protocol::NAMED),
        label: "protocol",
        show: |&value| listing::plain(&name_of(value, &Protocol::NAMED)),
        flag: Some(Flag { value_name: "NAME", help: "How to call a checker, interactor or validator: testlib, kattis, cms or atcoder [default: testlib]" }),
    }

    /// Whether a lower or a higher score is better. Only optimisation problems set it.
    objective: Option<Objective> {
        default: None,
        parse: |text: &str| named(text, &Objective::NAMED).map(Some),
        label: "objective",
        show: listing::plain,
        flag: Some(Flag { value_name: "GOAL", help: "Rank solutions by the checker's score: min if lower is better, or max if higher is" }),
    }

    /// The most times that a solution is run on one case, if the checker asks for further runs.
    passes: usize {
        default: 1,
        parse: values::passes,
        label: "passes",
        show: listing::number,
        flag: Some(Flag { value_name: "N", help: "Run a solution up to N times on each case, if the checker asks for further runs [default: 1]" }),
    }

    /// The file that solutions read, unless they read stdin.
    input_file: Option<String> {
        default: None,
        parse: values::file_name,
        label: "reads",
        show: listing::plain,
        flag: Some(Flag { value_name: "NAME", help: "The file that solutions read in place of stdin" }),
    }

    /// The file that solutions write, unless they write to stdout.
    output_file: Option<String> {
        default: None,
        parse: values::file_name,
        label: "writes",
        show: listing::plain,
        flag: Some(Flag { value_name: "NAME", help: "The file that solutions write in place of stdout" }),
    }

    /// The Rust edition, if the user has chosen one.
    edition: Option<&'static str> {
        default: None,
        parse: |text: &str| values::edition(text).map(Some),
        label: "edition",
        show: listing::plain,
        flag: Some(Flag { value_name: "YEAR", help: "The edition to compile Rust with [default: the one in Cargo.toml, or else 2021]" }),
    }

    /// The CPU time for one run of a checker, interactor, validator, generator or reference.
    tool_time_limit: Duration {
        default: Duration::from_secs(10),
        parse: values::time_limit,
        label: "tool time",
        show: listing::seconds,
        flag: Some(Flag { value_name: "TIME", help: "CPU time limit for a checker, interactor, validator, generator or reference, in seconds [default: 10]" }),
    }

    /// The CPU time for one run of a compiler.
    compile_time_limit: Duration {
        default: Duration::from_secs(60),
        parse: values::time_limit,
        label: "compile time",
        show: listing::seconds,
        flag: Some(Flag { value_name: "TIME", help: "CPU time limit for a compiler, in seconds [default: 60]" }),
    }

    /// Further arguments for the checker, and for the interactor.
    checker_args: Vec<String> {
        default: Vec::new(),
        parse: ListOfWords,
        label: "checker arguments",
        show: listing::plain,
        flag: None,
    }

    /// Further arguments for the validator.
    validator_args: Vec<String> {
        default: Vec::new(),
        parse: ListOfWords,
        label: "validator arguments",
        show: listing::plain,
        flag: None,
    }

    /// The number that the checker gives for full marks. With 100, its scores are percentages.
    full_score: Option<f64> {
        default: None,
        parse: |text: &str| values::points(text).map(Some),
        label: "full score",
        show: listing::optional_number,
        flag: None,
    }

    /// `judge timelimit` proposes this multiple of the time of the slowest solution that has to
    /// pass.
    time_multiplier: f64 {
        default: 2.0,
        parse: values::positive,
        label: "time multiplier",
        show: listing::number,
        flag: None,
    }

    /// `judge timelimit` warns if a solution that should time out ends within this multiple of the
    /// proposed limit.
    time_margin: f64 {
        default: 1.5,
        parse: values::positive,
        label: "time margin",
        show: listing::number,
        flag: None,
    }

    /// `judge timelimit` rounds its proposal up to a multiple of this time.
    time_resolution: Duration {
        default: Duration::from_secs(1),
        parse: values::time_limit,
        label: "time resolution",
        show: listing::seconds,
        flag: None,
    }

    /// The address of the problem's page on an online judge.
    url: Option<String> {
        default: None,
        parse: |text: &str| Ok(Some(text.to_owned())),
        label: "url",
        show: listing::plain,
        flag: None,
    }
}

/// The key `tolerance` is no setting of its own. It is a shorthand that sets both tolerances.
const TOLERANCE: Key = Key {
    name: "tolerance",
    flag: Some(Flag {
        value_name: "ERROR",
        help: "Accept numbers whose absolute or relative error is at most this, such as 1e-6",
    }),
    store: |given, name, item| {
        let tolerance = items::parsed(name, item, values::tolerance)?;
        given.absolute_tolerance = Some(tolerance);
        given.relative_tolerance = Some(tolerance);
        Ok(())
    },
};

/// How a setting's flag appears in `--help`.
#[derive(Clone, Copy)]
pub struct Flag {
    /// A flag whose value is called `BOOL` may be given with no value.
    pub value_name: &'static str,
    pub help: &'static str,
}

/// A key that a settings file may have.
pub struct Key {
    pub name: &'static str,
    /// The key's command-line flag, if it has one.
    pub flag: Option<Flag>,
    /// Parses the key's value and stores it. The second argument is what errors call the key.
    pub(super) store: fn(&mut GivenValues, &str, &Item) -> Result<()>,
}

/// Lists every key. Flags are applied in this order, so `tolerance` comes just before the two keys
/// that override it.
pub fn keys() -> impl Iterator<Item = &'static Key> {
    let mut keys: Vec<&Key> = Vec::new();
    for key in DECLARED_KEYS {
        if key.name == "absolute_tolerance" {
            keys.push(&TOLERANCE);
        }
        keys.push(key);
    }
    keys.into_iter()
}

/// Turns the value of a TOML entry into a setting's type.
trait ValueParser<T> {
    /// `name` is what errors call the key.
    fn parse_item(self, name: &str, item: &Item) -> Result<T>;
}

/// Any function that parses text is the parser of a setting with a single value.
impl<T, F: Fn(&str) -> Result<T>> ValueParser<T> for F {
    fn parse_item(self, name: &str, item: &Item) -> Result<T> {
        items::parsed(name, item, self)
    }
}

/// The parser of a setting whose value is a list, such as `["--strict", "5"]`.
struct ListOfWords;

impl ValueParser<Vec<String>> for ListOfWords {
    fn parse_item(self, name: &str, item: &Item) -> Result<Vec<String>> {
        items::list(name, item)
    }
}
