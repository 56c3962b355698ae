//! The scoring of the legacy format's default grader, and DOMjudge's reading of the same keys.

use yaml_rust2::Yaml;

use super::reading::{CasePoints, Reading, unscored_samples};
use crate::error::{Error, Result};
use crate::import::kattis::data::{Data, ROOT, SAMPLE, SECRET};
use crate::import::plan::{incomplete, unsupported};
use crate::import::yaml;
use crate::scoring::{Aggregate, Group, PassMark, is_within};
use crate::settings::values::name_of;

#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Keys are inherited, and each accepted case earns `accept_score`.
    Kattis,
    /// A group has only its own keys, and earns `accept_score` once, if all its cases pass.
    Domjudge,
}

/// Whether the output validator gives the cases their scores.
#[derive(Clone, Copy, PartialEq)]
pub enum ValidatorScores {
    Never,
    /// Its source shows that it can, although `validation` lacks `score`.
    Undeclared,
    Declared,
}

pub fn read(
    data: &Data,
    dialect: Dialect,
    scores: ValidatorScores,
    minimises: bool,
) -> Result<Reading> {
    let mut reader = LegacyReader {
        data,
        dialect,
        scores,
        minimises,
        reading: Reading::default(),
    };
    reader.add_root()?;
    let groups = &mut reader.reading.groups;
    let required: Vec<String> = groups
        .iter()
        .flat_map(|group| group.requires.clone())
        .collect();
    for group in groups {
        let may_be_partial = scores != ValidatorScores::Never && group.points != Some(0.0);
        if may_be_partial && required.contains(&group.name) {
            group.pass_mark = PassMark::Accepted;
        }
    }
    Ok(reader.reading)
}

struct LegacyReader<'a> {
    data: &'a Data,
    dialect: Dialect,
    scores: ValidatorScores,
    minimises: bool,
    reading: Reading,
}

impl LegacyReader<'_> {
    fn add_root(&mut self) -> Result<()> {
        let has_samples = self.data.has_cases_in(SAMPLE)
            && (self.dialect == Dialect::Kattis || self.data.own(SAMPLE).is_some());
        let counts_samples = has_samples && !self.has_flag(ROOT, "ignore_sample");
        if counts_samples && self.aggregation(ROOT) != Aggregate::Sum {
            return Err(self.cannot_express(ROOT, "over samples and secret cases"));
        }
        let needs_samples =
            has_samples && self.breaks(ROOT) && !self.has_flag(SAMPLE, "always_accept");
        if needs_samples {
            self.refuse_forgiveness(SAMPLE)?;
        }
        let mut of_samples: Option<f64> = Some(0.0);
        if counts_samples && self.case_worth(SAMPLE)? != Some(0.0) {
            of_samples = self.add(SAMPLE)?;
        } else if needs_samples {
            self.reading.groups.push(unscored_samples());
        }
        let secret = self.reading.groups.len();
        let of_secret = self.add(SECRET)?;
        let requires = &mut self.reading.groups[secret].requires;
        if needs_samples && !requires.iter().any(|name| name == SAMPLE) {
            requires.push(SAMPLE.to_owned());
        }
        let has_group = |name: &str| self.reading.groups.iter().any(|group| group.name == name);
        let is_required = |group: &Group| group.requires.iter().any(|name| name == SAMPLE);
        if !has_group(SAMPLE) && self.reading.groups.iter().any(is_required) {
            self.reading.groups.insert(0, unscored_samples());
        }
        self.reading.total = of_samples
            .zip(of_secret)
            .map(|(samples, secret)| samples + secret);
        Ok(())
    }

    /// Adds a folder and those in it as groups. Returns the most that it can earn, if that is bounded.
    fn add(&mut self, name: &str) -> Result<Option<f64>> {
        let (folders, cases) = self.data.parts_of(name);
        let position = self.reading.groups.len();
        let requires = self.data.required_by(name);
        self.reading.groups.push(Group {
            name: name.to_owned(),
            requires,
            ..Group::default()
        });
        let worth = self.case_worth(name)?;
        if folders.is_empty() && !cases.is_empty() && self.is_all_or_nothing(name, cases.len())? {
            self.reading.groups[position].points = worth;
            return Ok(worth);
        }

        let aggregate = self.aggregate_of(name, &folders, &cases)?;
        // DOMjudge passes over the cases of a group that has subgroups.
        let is_passed_over = self.dialect == Dialect::Domjudge && !folders.is_empty();
        let of_each_case = if is_passed_over { Some(0.0) } else { worth };
        let mut maxima: Vec<Option<f64>> = vec![of_each_case; cases.len()];
        for folder in &folders {
            maxima.push(self.add(folder)?);
        }
        let maxima: Option<Vec<f64>> = maxima.into_iter().collect();
        let of_parts = maxima.map(|maxima| aggregate.combine(&maxima));
        let has_scores = self.has_scores(name);
        let points = if has_scores {
            worth
        } else if folders.is_empty() {
            of_parts
        } else {
            None
        };
        let group = &mut self.reading.groups[position];
        (group.aggregate, group.points) = (aggregate, points);

        match of_each_case {
            None => self.reading.has_open_scores |= !cases.is_empty(),
            Some(each) if folders.is_empty() => {
                // Left alone, the cases of a sum would divide the group's points among them.
                let is_sum = matches!(aggregate, Aggregate::Sum | Aggregate::SumUntilFailure);
                if has_scores && is_sum && cases.len() > 1 {
                    self.set_case_points(name, "points", each);
                }
                self.set_default_points(name, name, each)?;
            }
            Some(each) => {
                for case in cases {
                    self.set_case_points(case, "points", each);
                    self.set_default_points(case, name, each)?;
                }
            }
        }
        Ok(points.or(of_parts))
    }

    /// Whether a folder of cases earns its `accept_score` or nothing.
    fn is_all_or_nothing(&self, group: &str, cases: usize) -> Result<bool> {
        let is_worst_case = cases <= 1 || self.aggregation(group) == Aggregate::Min;
        match (self.dialect, self.scores) {
            (Dialect::Kattis, ValidatorScores::Never) => Ok(is_worst_case),
            (Dialect::Domjudge, ValidatorScores::Never) => Ok(true),
            (Dialect::Domjudge, _) if !self.has_scores(group) && !is_worst_case => {
                Err(unsupported(format_args!(
                    "both an `accept_score` for all of data/{group} and a validator that scores its cases"
                )))
            }
            _ => Ok(false),
        }
    }

    fn aggregate_of(&self, group: &str, folders: &[&str], cases: &[&str]) -> Result<Aggregate> {
        if folders.len() + cases.len() <= 1 {
            return Ok(Aggregate::Sum);
        }
        let aggregate = self.aggregation(group);
        if self.dialect == Dialect::Domjudge
            && aggregate != Aggregate::Sum
            && !folders.is_empty()
            && !cases.is_empty()
        {
            return Err(self.cannot_express(group, "over both cases and groups"));
        }
        let can_fail = !cases.is_empty()
            || !folders
                .iter()
                .all(|inner| self.has_flag(inner, "always_accept"));
        if !self.breaks(group) || !can_fail {
            return Ok(aggregate);
        }
        match aggregate {
            Aggregate::Sum => {
                folders
                    .iter()
                    .try_for_each(|inner| self.refuse_forgiveness(inner))?;
                Ok(Aggregate::SumUntilFailure)
            }
            // A failed case scores 0, so those after it cannot lower the minimum.
            Aggregate::Min if folders.is_empty() => Ok(Aggregate::Min),
            _ => Err(self.cannot_express(group, "with `on_reject: break`")),
        }
    }

    /// Here a failed case always fails its groups, so judging would stop where the format goes on.
    fn refuse_forgiveness(&self, group: &str) -> Result<()> {
        for inner in self
            .data
            .folders()
            .into_iter()
            .filter(|inner| is_within(inner, group))
        {
            let (folders, cases) = self.data.parts_of(inner);
            let flag = if self.has_flag(inner, "always_accept") {
                "always_accept"
            } else if self.has_flag(inner, "accept_if_any_accepted")
                && folders.len() + cases.len() > 1
            {
                "accept_if_any_accepted"
            } else {
                continue;
            };
            return Err(unsupported(format_args!(
                "the grader flag `{flag}` in data/{inner}, inside a group with `on_reject: break`"
            )));
        }
        Ok(())
    }

    /// The most that a case in the group can earn. `None` if there is no bound.
    fn case_worth(&self, group: &str) -> Result<Option<f64>> {
        if self
            .numbers(group, "reject_score")?
            .iter()
            .any(|&score| score != 0.0)
        {
            return Err(unsupported(format_args!(
                "a `reject_score` other than 0, in data/{group}"
            )));
        }
        if !self.has_scores(group) {
            return self.accept_score(group).map(Some);
        }
        Ok(match self.numbers(group, "range")?[..] {
            [_, 0.0] if group == SAMPLE => Some(0.0),
            [low, high]
                if high.is_finite() && !self.minimises && (low >= 0.0 || low.is_infinite()) =>
            {
                Some(high)
            }
            _ => None,
        })
    }

    /// Whether the group's bound is its `range`. A validator may lower an `accept_score` too.
    fn has_scores(&self, group: &str) -> bool {
        match self.scores {
            ValidatorScores::Never => false,
            ValidatorScores::Undeclared => !yaml::is_set(self.value(group, "accept_score")),
            ValidatorScores::Declared => true,
        }
    }

    fn accept_score(&self, group: &str) -> Result<f64> {
        let usual = if self.dialect == Dialect::Kattis {
            1.0
        } else {
            0.0
        };
        Ok(self.numbers(group, "accept_score")?.pop().unwrap_or(usual))
    }

    /// Says what `cases`, which are in `group`, earn if the validator writes no score.
    fn set_default_points(&mut self, cases: &str, group: &str, worth: f64) -> Result<()> {
        let default = self.accept_score(group)?;
        if self.has_scores(group) && worth > 0.0 && default != worth {
            self.set_case_points(cases, "default_points", default);
        }
        Ok(())
    }

    fn set_case_points(&mut self, name: &str, key: &'static str, points: f64) {
        self.reading.case_points.push(CasePoints {
            name: name.to_owned(),
            key,
            points,
        });
    }

    fn value(&self, group: &str, key: &str) -> &Yaml {
        match (self.dialect, self.data.own(group)) {
            (Dialect::Domjudge, Some(own)) => &own[key],
            (Dialect::Domjudge, None) if key != "on_reject" => &Yaml::Null,
            _ => self.data.inherited(group, &[key]),
        }
    }

    fn numbers(&self, group: &str, key: &str) -> Result<Vec<f64>> {
        let fault = || incomplete(format!("the `{key}` of data/{group} is no number"));
        let words = yaml::words(self.value(group, key));
        words
            .iter()
            .map(|word| word.parse::<f64>().map_err(|_| fault()))
            .collect()
    }

    fn has_flag(&self, group: &str, flag: &str) -> bool {
        yaml::words(self.value(group, "grader_flags"))
            .iter()
            .any(|own| own == flag)
    }

    /// The last flag that names a way to add up scores wins.
    fn aggregation(&self, group: &str) -> Aggregate {
        let flags = yaml::words(self.value(group, "grader_flags"));
        let last = flags.iter().rev().find_map(|flag| match flag.as_str() {
            "sum" => Some(Aggregate::Sum),
            "avg" => Some(Aggregate::Avg),
            "min" => Some(Aggregate::Min),
            "max" => Some(Aggregate::Max),
            _ => None,
        });
        last.unwrap_or(Aggregate::Sum)
    }

    fn breaks(&self, group: &str) -> bool {
        self.value(group, "on_reject").as_str() != Some("continue")
    }

    fn cannot_express(&self, group: &str, how: &str) -> Error {
        let flag = name_of(self.aggregation(group), &Aggregate::NAMED);
        unsupported(format_args!(
            "the grader flag `{flag}` {how}, in data/{group}"
        ))
    }
}
