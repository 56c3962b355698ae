//! Builds the `problem.toml` of an imported problem, which has up to four kinds of content:
//!
//! ```toml
//! time_limit = 2                  # settings of the whole problem
//!
//! [cases."secret/small"]          # settings of one case, or of each case in a folder
//! validator_args = ["n=10"]
//!
//! [groups."secret/small"]         # how a folder of cases is scored
//! points = 30
//!
//! [expect]                        # what a solution should get, if not full marks
//! "slow.py" = "TLE"
//! ```

use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

use crate::scoring::{
    Aggregate, ExpectRule, Expectation, ExpectedScore, Group, PassMark, is_within,
};
use crate::settings::values::name_of;
use crate::verdict::Verdict;

// A package's limits are brought into these ranges, so that the settings file is valid.
const MIN_TIME_LIMIT_SECONDS: f64 = 0.001;
pub const MAX_TIME_LIMIT_SECONDS: f64 = 600.0;
const MIN_MEMORY_LIMIT_MIB: f64 = 1.0;
const MAX_MEMORY_LIMIT_MIB: f64 = 65_536.0;

#[derive(Default)]
pub struct ProblemFile {
    document: DocumentMut,
}

/// One `key = value` line.
#[derive(Clone)]
pub struct Setting {
    pub key: &'static str,
    pub value: Value,
}

impl Setting {
    pub fn new(key: &'static str, value: impl Into<Value>) -> Self {
        Self {
            key,
            value: value.into(),
        }
    }
}

/// `toml_edit::Value` has no `PartialEq`, so two settings are equal if they are written alike.
impl PartialEq for Setting {
    fn eq(&self, other: &Self) -> bool {
        self.key == other.key && self.value.to_string() == other.value.to_string()
    }
}

/// The settings that one case needs.
pub struct CaseSettings {
    pub case: String,
    pub settings: Vec<Setting>,
}

/// What one case needs one key to be.
struct CaseValue<'a> {
    case: &'a str,
    /// This is `None` if the case does not set the key.
    value: Option<&'a Value>,
    /// The value as it is written, by which values are compared.
    text: Option<String>,
}

impl CaseSettings {
    fn value_of(&self, key: &str) -> CaseValue<'_> {
        let setting = self.settings.iter().find(|setting| setting.key == key);
        let value = setting.map(|setting| &setting.value);
        CaseValue {
            case: &self.case,
            value,
            text: value.map(Value::to_string),
        }
    }
}

impl ProblemFile {
    /// Sets a key for the whole problem.
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.document[key] = Item::Value(value.into());
    }

    pub fn set_time_limit(&mut self, seconds: f64) {
        let seconds = seconds.clamp(MIN_TIME_LIMIT_SECONDS, MAX_TIME_LIMIT_SECONDS);
        self.set("time_limit", toml_number(seconds));
    }

    pub fn set_memory_limit(&mut self, mebibytes: f64) {
        let mebibytes = mebibytes.clamp(MIN_MEMORY_LIMIT_MIB, MAX_MEMORY_LIMIT_MIB);
        self.set("memory_limit", toml_number(mebibytes));
    }

    /// Sets a key for one case, or for each case in a folder.
    pub fn set_for_cases(&mut self, case_or_folder: &str, key: &str, value: Value) {
        self.table("cases", case_or_folder)[key] = Item::Value(value);
    }

    /// Gives each case its settings, in as few places as will do: for the whole problem, for a
    /// folder whose cases agree, or else for the case alone.
    pub fn set_per_case(&mut self, cases: &[CaseSettings]) {
        let mut keys: Vec<&str> = Vec::new();
        for setting in cases.iter().flat_map(|case| &case.settings) {
            if !keys.contains(&setting.key) {
                keys.push(setting.key);
            }
        }
        for key in keys {
            let values: Vec<CaseValue> = cases.iter().map(|case| case.value_of(key)).collect();
            self.set_key_per_case(key, &values);
        }
    }

    /// Does what [`Self::set_per_case`] does, for one key.
    fn set_key_per_case(&mut self, key: &str, cases: &[CaseValue]) {
        // If every case sets the key, the last one's value becomes the problem's. The last group
        // is usually the one with no further constraints, which suits cases that are added later.
        let mut problem_wide_text: Option<&String> = None;
        if cases.iter().all(|case| case.value.is_some())
            && let Some(last) = cases.last()
            && let Some(value) = last.value
        {
            problem_wide_text = last.text.as_ref();
            // An empty list of arguments is the default, and need not be written.
            let is_empty_list = value.as_array().is_some_and(|list| list.is_empty());
            if !is_empty_list {
                self.set(key, value.clone());
            }
        }

        let mut folders_done: Vec<&str> = Vec::new();
        for current in cases {
            let Some(value) = current.value else {
                continue;
            };
            let is_set_already = current.text.as_ref() == problem_wide_text
                || folders_done
                    .iter()
                    .any(|folder| is_within(current.case, folder));
            if is_set_already {
                continue;
            }
            match outermost_agreeing_folder(current, cases) {
                Some(folder) => {
                    self.set_for_cases(folder, key, value.clone());
                    folders_done.push(folder);
                }
                None => self.set_for_cases(current.case, key, value.clone()),
            }
        }
    }

    /// Adds a `[groups.NAME]` table, without the keys that are at their defaults.
    pub fn add_group(&mut self, group: &Group) {
        let table = self.table("groups", &group.name);
        if let Some(points) = group.points {
            table["points"] = Item::Value(toml_number(points));
        }
        if group.aggregate != Aggregate::All {
            table["aggregate"] = Item::Value(name_of(group.aggregate, &Aggregate::NAMED).into());
        }
        if group.pass_mark != PassMark::Full {
            table["pass_mark"] = Item::Value(name_of(group.pass_mark, &PassMark::NAMED).into());
        }
        if !group.requires.is_empty() {
            table["requires"] = Item::Value(toml_strings(&group.requires));
        }
    }

    /// Adds an entry under `[expect]`, in its shortest form.
    pub fn add_expectation(&mut self, solution: &str, expectation: &Expectation) {
        let value: Value = match expectation {
            Expectation::Verdict(verdicts) if verdicts.len() == 1 => verdicts[0].code().into(),
            Expectation::Verdict(verdicts) => toml_verdicts(verdicts),
            Expectation::Rules(rules) if rules.len() == 1 => toml_rule(&rules[0]),
            Expectation::Rules(rules) => rules.iter().map(toml_rule).collect(),
        };
        // The keys of `[expect]` are globs, so a `*` or a `[` in the name has to be escaped.
        let key = glob::Pattern::escape(solution);
        let table = self.document.entry("expect").or_insert(toml_edit::table());
        table[&key] = Item::Value(value);
    }

    pub fn to_text(&self) -> String {
        self.document.to_string()
    }

    /// Finds or adds the table `[section.name]`.
    fn table(&mut self, section: &str, name: &str) -> &mut Item {
        // An implicit table gets no `[section]` line of its own.
        let mut new_section = Table::new();
        new_section.set_implicit(true);
        let entry = self.document.entry(section);
        let section = entry.or_insert(Item::Table(new_section));
        section[name].or_insert(toml_edit::table())
    }
}

/// Finds the outermost folder around `current` in which every case has the same value as it.
fn outermost_agreeing_folder<'a>(current: &CaseValue<'a>, cases: &[CaseValue]) -> Option<&'a str> {
    let mut folders = current
        .case
        .match_indices('/')
        .map(|(slash, _)| &current.case[..slash]);
    folders.find(|folder| {
        cases
            .iter()
            .filter(|other| is_within(other.case, folder))
            .all(|other| other.text == current.text)
    })
}

/// Writes a whole number as `2`, and not as `2.0`.
pub fn toml_number(number: f64) -> Value {
    const MAX_WRITTEN_AS_INTEGER: f64 = 1e15;
    if number.fract() == 0.0 && number.abs() < MAX_WRITTEN_AS_INTEGER {
        (number as i64).into()
    } else {
        number.into()
    }
}

pub fn toml_strings(strings: &[String]) -> Value {
    strings.iter().collect()
}

fn toml_verdicts(verdicts: &[Verdict]) -> Value {
    verdicts.iter().map(|verdict| verdict.code()).collect()
}

fn toml_score(score: ExpectedScore) -> Value {
    match score {
        ExpectedScore::Between(low, high) if low == high => toml_number(low),
        ExpectedScore::Between(low, high) => [low, high].into_iter().map(toml_number).collect(),
        ExpectedScore::Partial => "partial".into(),
    }
}

/// Writes a rule as an inline table, such as `{ permitted = ["AC", "TLE"], required = ["TLE"] }`.
fn toml_rule(rule: &ExpectRule) -> Value {
    let mut table = InlineTable::new();
    if !rule.cases.is_empty() {
        table.insert("cases", toml_strings(&rule.cases));
    }
    if !rule.permitted.is_empty() {
        table.insert("permitted", toml_verdicts(&rule.permitted));
    }
    if !rule.required.is_empty() {
        table.insert("required", toml_verdicts(&rule.required));
    }
    if !rule.verdict.is_empty() {
        table.insert("verdict", toml_verdicts(&rule.verdict));
    }
    if let Some(score) = rule.score {
        table.insert("score", toml_score(score));
    }
    if let Some(message) = &rule.message {
        table.insert("message", message.into());
    }
    if rule.is_ignored_for_time_limit {
        table.insert("use_for_time_limit", false.into());
    }
    table.into()
}
