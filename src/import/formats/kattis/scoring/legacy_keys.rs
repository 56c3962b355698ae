//! Looks up the keys by which the legacy ICPC package format scores a *group*, which is any folder
//! of cases. They are in the folder's `testdata.yaml`:
//!
//! ```yaml
//! accept_score: 10      # what an accepted case earns, unless the output validator gives a score
//! reject_score: 0       # what a failed case earns
//! range: 0 30           # the lowest and the highest possible score
//! grader_flags: min     # how the scores of the group's parts are combined, and other flags
//! on_reject: break      # whether judging stops at the first part that fails; or `continue`
//! ```

use yaml_rust2::Yaml;

use crate::error::Result;
use crate::import::errors::{incomplete, unsupported};
use crate::import::formats::kattis::data::{SAMPLE, TestData};
use crate::import::package::yaml;
use crate::scoring::Aggregate;

/// The contest system whose reading of the keys applies.
#[derive(Clone, Copy, PartialEq)]
pub enum Dialect {
    /// Keys are inherited, and each accepted case earns `accept_score`.
    Kattis,
    /// A group has only its own keys, and earns `accept_score` once, if all its cases pass.
    Domjudge,
}

/// Whether the output validator (the package's checker) gives the cases their scores.
#[derive(Clone, Copy, PartialEq)]
pub enum ValidatorScores {
    Never,
    /// Its source shows that it can, although `validation` in `problem.yaml` lacks `score`.
    Undeclared,
    /// `validation` in `problem.yaml` has the word `score`.
    Declared,
}

/// A package's keys, and all that decides what they mean.
#[derive(Clone, Copy)]
pub struct LegacyKeys<'a> {
    pub data: &'a TestData,
    pub dialect: Dialect,
    pub validator_scores: ValidatorScores,
    pub is_lower_score_better: bool,
}

impl LegacyKeys<'_> {
    /// Returns the most that one case of the group can earn, or `None` if there is no bound.
    pub fn max_case_score(&self, group: &str) -> Result<Option<f64>> {
        let reject_scores = self.numbers(group, "reject_score")?;
        if reject_scores.iter().any(|&score| score != 0.0) {
            return Err(unsupported(format_args!(
                "a `reject_score` other than 0, in data/{group}"
            )));
        }
        if !self.is_bounded_by_range(group) {
            return Ok(Some(self.accept_score(group)?));
        }
        let [low, high] = self.numbers(group, "range")?[..] else {
            return Ok(None);
        };
        if group == SAMPLE && high == 0.0 {
            return Ok(Some(0.0));
        }
        // The judge's bounded scores run from 0 up to full marks. `-inf` only means "not stated".
        let has_no_negative_scores = low >= 0.0 || low.is_infinite();
        let is_bounded = high.is_finite() && has_no_negative_scores && !self.is_lower_score_better;
        Ok(is_bounded.then_some(high))
    }

    /// Whether the group's cases earn what the output validator says, up to the end of `range`. If
    /// not, they earn `accept_score`, although a validator may still lower that.
    pub fn is_bounded_by_range(&self, group: &str) -> bool {
        match self.validator_scores {
            ValidatorScores::Never => false,
            ValidatorScores::Undeclared => !yaml::is_set(self.value(group, "accept_score")),
            ValidatorScores::Declared => true,
        }
    }

    pub fn accept_score(&self, group: &str) -> Result<f64> {
        let default = match self.dialect {
            Dialect::Kattis => 1.0,
            Dialect::Domjudge => 0.0,
        };
        let stated = self.numbers(group, "accept_score")?.pop();
        Ok(stated.unwrap_or(default))
    }

    pub fn has_flag(&self, group: &str, flag: &str) -> bool {
        yaml::has_word(self.value(group, "grader_flags"), flag)
    }

    /// Returns the way of combining scores that `grader_flags` names last.
    pub fn stated_aggregate(&self, group: &str) -> Aggregate {
        let mut aggregate = Aggregate::Sum;
        for flag in yaml::words(self.value(group, "grader_flags")) {
            match flag.as_str() {
                "sum" => aggregate = Aggregate::Sum,
                "avg" => aggregate = Aggregate::Avg,
                "min" => aggregate = Aggregate::Min,
                "max" => aggregate = Aggregate::Max,
                _ => {}
            }
        }
        aggregate
    }

    pub fn stops_at_first_failure(&self, group: &str) -> bool {
        self.value(group, "on_reject").as_str() != Some("continue")
    }

    fn numbers(&self, group: &str, key: &str) -> Result<Vec<f64>> {
        let mut numbers: Vec<f64> = Vec::new();
        for word in yaml::words(self.value(group, key)) {
            let Ok(number) = word.parse() else {
                return Err(incomplete(format!(
                    "the `{key}` of data/{group} is not a number"
                )));
            };
            numbers.push(number);
        }
        Ok(numbers)
    }

    /// Looks up a key for a group, with the inheritance that the dialect has.
    fn value(&self, group: &str, key: &str) -> &Yaml {
        if self.dialect == Dialect::Kattis {
            return self.data.inherited(group, &[key]);
        }
        match self.data.own_settings(group) {
            Some(settings) => &settings[key],
            // This is the only key that DOMjudge hands down, and only to a group with no file.
            None if key == "on_reject" => self.data.inherited(group, &[key]),
            None => &Yaml::Null,
        }
    }
}
