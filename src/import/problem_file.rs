//! A `problem.toml` in the making.

use std::collections::HashSet;

use toml_edit::{DocumentMut, InlineTable, Item, Table, Value};

use crate::scoring::{
    Aggregate, ExpectRule, Expectation, ExpectedScore, Group, PassMark, is_within,
};
use crate::settings::values::name_of;
use crate::verdict::Verdict;

#[derive(Default)]
pub struct ProblemFile(DocumentMut);

/// Keys, and their values.
pub type Keys = Vec<(&'static str, Value)>;

pub fn number(number: f64) -> Value {
    if number.fract() == 0.0 && number.abs() < 1e15 {
        (number as i64).into()
    } else {
        number.into()
    }
}

pub fn words(words: &[String]) -> Value {
    words.iter().collect()
}

fn codes(verdicts: &[Verdict]) -> Value {
    verdicts.iter().map(|verdict| verdict.code()).collect()
}

fn rule(rule: &ExpectRule) -> Value {
    let score = |target: ExpectedScore| match target {
        ExpectedScore::Between(low, high) if low == high => number(low),
        ExpectedScore::Between(low, high) => [low, high].into_iter().map(number).collect(),
        ExpectedScore::Partial => "partial".into(),
    };
    let keys = [
        (
            "cases",
            (!rule.cases.is_empty()).then(|| words(&rule.cases)),
        ),
        (
            "permitted",
            (!rule.permitted.is_empty()).then(|| codes(&rule.permitted)),
        ),
        (
            "required",
            (!rule.required.is_empty()).then(|| codes(&rule.required)),
        ),
        (
            "verdict",
            (!rule.verdict.is_empty()).then(|| codes(&rule.verdict)),
        ),
        ("score", rule.score.map(score)),
        ("message", rule.message.as_ref().map(Value::from)),
        (
            "use_for_time_limit",
            rule.is_ignored_for_time_limit.then(|| false.into()),
        ),
    ];
    keys.into_iter()
        .filter_map(|(key, value)| Some((key, value?)))
        .collect::<InlineTable>()
        .into()
}

impl ProblemFile {
    pub fn set(&mut self, key: &str, value: impl Into<Value>) {
        self.0[key] = Item::Value(value.into());
    }

    pub fn set_time_limit(&mut self, seconds: f64) {
        self.set("time_limit", number(seconds.clamp(0.001, 600.0)));
    }

    pub fn set_memory_limit(&mut self, mebibytes: f64) {
        self.set("memory_limit", number(mebibytes.clamp(1.0, 65_536.0)));
    }

    fn table(&mut self, kind: &str, name: &str) -> &mut Item {
        let mut outer = Table::new();
        outer.set_implicit(true);
        self.0.entry(kind).or_insert(Item::Table(outer))[name].or_insert(Item::Table(Table::new()))
    }

    /// For one case, or each in a folder.
    pub fn set_for(&mut self, cases: &str, key: &str, value: Value) {
        self.table("cases", cases)[key] = Item::Value(value);
    }

    /// Gives each case its keys, in as few places as will do.
    pub fn set_by_case(&mut self, cases: &[(String, Keys)]) {
        let mut seen: HashSet<&str> = HashSet::new();
        for &(key, _) in cases
            .iter()
            .flat_map(|case| &case.1)
            .filter(|it| seen.insert(it.0))
        {
            let own = cases
                .iter()
                .map(|(_, keys)| Some(&keys.iter().find(|it| it.0 == key)?.1));
            let values: Vec<Option<&Value>> = own.collect();
            let texts: Vec<Option<String>> =
                values.iter().map(|it| it.map(Value::to_string)).collect();
            // The last group is usually the one with no further constraints, as new cases are.
            let usual = values
                .last()
                .copied()
                .flatten()
                .filter(|_| texts.iter().all(Option::is_some));
            let usual_text = usual.map(Value::to_string);
            usual
                .filter(|it| it.as_array().is_none_or(|it| !it.is_empty()))
                .inspect(|&it| self.set(key, it.clone()));
            let mut done: Vec<&str> = Vec::new();
            for (at, (name, _)) in cases.iter().enumerate() {
                let is_covered =
                    texts[at] == usual_text || done.iter().any(|it| is_within(name, it));
                let Some(value) = values[at].filter(|_| !is_covered) else {
                    continue;
                };
                let is_uniform = |folder: &&str| {
                    cases
                        .iter()
                        .zip(&texts)
                        .all(|it| !is_within(&it.0.0, folder) || *it.1 == texts[at])
                };
                let folder = name
                    .match_indices('/')
                    .map(|it| &name[..it.0])
                    .find(is_uniform);
                done.extend(folder);
                self.set_for(folder.unwrap_or(name), key, value.clone());
            }
        }
    }

    pub fn add_group(
        &mut self,
        Group {
            name,
            points,
            aggregate,
            requires,
            pass_mark,
        }: &Group,
    ) {
        let keys = [
            ("points", points.map(number)),
            (
                "aggregate",
                Some(name_of(*aggregate, &Aggregate::NAMED).into())
                    .filter(|_| *aggregate != Aggregate::All),
            ),
            (
                "pass_mark",
                (*pass_mark != PassMark::Full)
                    .then(|| name_of(*pass_mark, &PassMark::NAMED).into()),
            ),
            ("requires", (!requires.is_empty()).then(|| words(requires))),
        ];
        let table = self.table("groups", name);
        for (key, value) in keys {
            value
                .into_iter()
                .for_each(|value| table[key] = Item::Value(value));
        }
    }

    pub fn expect(&mut self, name: &str, promise: &Expectation) {
        let value: Value = match promise {
            Expectation::Verdict(verdicts) if verdicts.len() == 1 => verdicts[0].code().into(),
            Expectation::Verdict(verdicts) => codes(verdicts),
            Expectation::Rules(rules) if rules.len() == 1 => rule(&rules[0]),
            Expectation::Rules(rules) => rules.iter().map(rule).collect(),
        };
        self.0.entry("expect").or_insert(Item::Table(Table::new()))[&glob::Pattern::escape(name)] =
            Item::Value(value);
    }

    pub fn to_text(&self) -> String {
        self.0.to_string()
    }
}
