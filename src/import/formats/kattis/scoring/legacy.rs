//! Translates the scoring of the legacy ICPC package format into the judge's groups.
//!
//! In that format every folder of `data/` is a group, whose score is combined from those of its
//! *parts*: the cases and folders directly in it. [`LegacyKeys`] explains the keys that say how. A
//! package is refused if the judge's groups cannot give the same scores.
//!
//! An *aggregate* is a way to combine the parts' scores, such as their sum or their minimum. The
//! *validator* here is the output validator, which checks an output and may score it.

use super::legacy_keys::{Dialect, LegacyKeys, ValidatorScores};
use super::rules::{CasePoints, ScoringRules, required_names, unscored_samples};
use crate::error::{Error, Result};
use crate::import::errors::unsupported;
use crate::import::formats::kattis::data::{FolderParts, ROOT, SAMPLE, SECRET};
use crate::scoring::{Aggregate, Group, PassMark, is_within};
use crate::settings::values::name_of;

pub fn read(keys: LegacyKeys) -> Result<ScoringRules> {
    let mut translator = LegacyTranslator {
        keys,
        rules: ScoringRules::default(),
    };
    translator.add_sample_and_secret()?;
    let mut rules = translator.rules;

    // To the format, a group is passed if its cases are accepted, even with partial scores.
    if keys.validator_scores != ValidatorScores::Never {
        let required = required_names(&rules.groups);
        for group in &mut rules.groups {
            if group.points != Some(0.0) && required.contains(&group.name) {
                group.pass_mark = PassMark::Accepted;
            }
        }
    }
    Ok(rules)
}

struct LegacyTranslator<'a> {
    keys: LegacyKeys<'a>,
    /// The translation so far.
    rules: ScoringRules,
}

impl LegacyTranslator<'_> {
    /// Translates `data/` itself, whose parts are `sample` and `secret`. The judge can only add
    /// those two up.
    fn add_sample_and_secret(&mut self) -> Result<()> {
        let keys = self.keys;
        // DOMjudge makes a group of the samples only if they have a settings file.
        let has_sample_group = keys.data.has_cases_in(SAMPLE)
            && (keys.dialect == Dialect::Kattis || keys.data.own_settings(SAMPLE).is_some());
        let are_samples_scored = has_sample_group && !keys.has_flag(ROOT, "ignore_sample");
        if are_samples_scored && keys.stated_aggregate(ROOT) != Aggregate::Sum {
            return Err(self.unsupported_aggregate(ROOT, "over samples and secret cases"));
        }
        let samples_must_pass = has_sample_group
            && keys.stops_at_first_failure(ROOT)
            && !keys.has_flag(SAMPLE, "always_accept");
        if samples_must_pass {
            self.refuse_forgiving_flags(SAMPLE)?;
        }

        let mut max_of_samples: Option<f64> = Some(0.0);
        if are_samples_scored && keys.max_case_score(SAMPLE)? != Some(0.0) {
            max_of_samples = self.add_group(SAMPLE)?;
        } else if samples_must_pass {
            self.rules.groups.push(unscored_samples());
        }
        let secret_index = self.rules.groups.len();
        let max_of_secret = self.add_group(SECRET)?;
        if let Some(samples) = max_of_samples
            && let Some(secret) = max_of_secret
        {
            self.rules.max_total = Some(samples + secret);
        }

        // If a failed sample stops the judging, `secret` earns points only once the samples pass.
        let groups = &mut self.rules.groups;
        let secret_requires = &mut groups[secret_index].requires;
        if samples_must_pass && !secret_requires.iter().any(|name| name == SAMPLE) {
            secret_requires.push(SAMPLE.to_owned());
        }
        let are_samples_required = required_names(groups).iter().any(|name| name == SAMPLE);
        if are_samples_required && !groups.iter().any(|group| group.name == SAMPLE) {
            groups.insert(0, unscored_samples());
        }
        Ok(())
    }

    /// Adds a folder as a group, followed by the folders in it. Returns the most that it can earn,
    /// or `None` if there is no bound.
    fn add_group(&mut self, name: &str) -> Result<Option<f64>> {
        let keys = self.keys;
        let parts = keys.data.parts_of(name);
        let has_inner_groups = !parts.folders.is_empty();
        let index = self.rules.groups.len();
        self.rules.groups.push(Group {
            name: name.to_owned(),
            requires: keys.data.groups_required_by(name),
            ..Group::default()
        });
        let stated_max = keys.max_case_score(name)?;
        if self.is_all_or_nothing(name, &parts)? {
            self.rules.groups[index].points = stated_max;
            return Ok(stated_max);
        }

        let aggregate = self.choose_aggregate(name, &parts)?;
        // DOMjudge gives no points for the cases directly in a group that has inner groups.
        let max_per_case = if keys.dialect == Dialect::Domjudge && has_inner_groups {
            Some(0.0)
        } else {
            stated_max
        };
        let mut part_maxima: Vec<Option<f64>> = vec![max_per_case; parts.cases.len()];
        for folder in &parts.folders {
            part_maxima.push(self.add_group(folder)?);
        }
        // This is `None` if any part has no bound.
        let bounded_maxima: Option<Vec<f64>> = part_maxima.into_iter().collect();
        let max_of_parts = bounded_maxima.map(|maxima| aggregate.combine(&maxima));

        let points = if keys.is_bounded_by_range(name) {
            stated_max
        } else if has_inner_groups {
            // A group that has no points of its own is worth what its parts are.
            None
        } else {
            max_of_parts
        };
        self.rules.groups[index].aggregate = aggregate;
        self.rules.groups[index].points = points;
        if let Some(max_per_case) = max_per_case {
            self.add_case_points(name, &parts, aggregate, max_per_case)?;
        } else if !parts.cases.is_empty() {
            self.rules.has_unbounded_scores = true;
        }
        Ok(points.or(max_of_parts))
    }

    /// Whether the group is a plain folder of cases that earns either its `accept_score` or
    /// nothing.
    fn is_all_or_nothing(&self, group: &str, parts: &FolderParts) -> Result<bool> {
        if !parts.folders.is_empty() || parts.cases.is_empty() {
            return Ok(false);
        }
        let keys = self.keys;
        let worst_case_decides =
            parts.cases.len() == 1 || keys.stated_aggregate(group) == Aggregate::Min;
        match (keys.dialect, keys.validator_scores) {
            (Dialect::Kattis, ValidatorScores::Never) => Ok(worst_case_decides),
            (Dialect::Domjudge, ValidatorScores::Never) => Ok(true),
            (Dialect::Domjudge, _) if !keys.is_bounded_by_range(group) && !worst_case_decides => {
                Err(unsupported(format_args!(
                    "both an `accept_score` for all of data/{group} \
                     and a validator that scores its cases"
                )))
            }
            _ => Ok(false),
        }
    }

    /// Finds the aggregate that gives the same scores as the group's flags and its `on_reject` do.
    fn choose_aggregate(&self, group: &str, parts: &FolderParts) -> Result<Aggregate> {
        // All the aggregates agree on a single part.
        if parts.count() <= 1 {
            return Ok(Aggregate::Sum);
        }
        let keys = self.keys;
        let stated = keys.stated_aggregate(group);
        let has_both_kinds_of_part = !parts.folders.is_empty() && !parts.cases.is_empty();
        if keys.dialect == Dialect::Domjudge && stated != Aggregate::Sum && has_both_kinds_of_part {
            return Err(self.unsupported_aggregate(group, "over both cases and groups"));
        }
        let no_part_can_fail = parts.cases.is_empty()
            && parts
                .folders
                .iter()
                .all(|inner| keys.has_flag(inner, "always_accept"));
        if no_part_can_fail || !keys.stops_at_first_failure(group) {
            return Ok(stated);
        }
        match stated {
            Aggregate::Sum => {
                for inner in &parts.folders {
                    self.refuse_forgiving_flags(inner)?;
                }
                Ok(Aggregate::SumUntilFailure)
            }
            // A failed case scores 0, so those after it cannot lower the minimum.
            Aggregate::Min if parts.folders.is_empty() => Ok(Aggregate::Min),
            _ => Err(self.unsupported_aggregate(group, "with `on_reject: break`")),
        }
    }

    /// Refuses the flags that let `group`, or a group in it, pass although a case fails. To the
    /// judge a failed case always fails its groups, so it would stop counting where the format goes
    /// on.
    fn refuse_forgiving_flags(&self, group: &str) -> Result<()> {
        let keys = self.keys;
        for folder in keys.data.folders() {
            if !is_within(folder, group) {
                continue;
            }
            let has_several_parts = keys.data.parts_of(folder).count() > 1;
            let flag = if keys.has_flag(folder, "always_accept") {
                "always_accept"
            } else if keys.has_flag(folder, "accept_if_any_accepted") && has_several_parts {
                "accept_if_any_accepted"
            } else {
                continue;
            };
            return Err(unsupported(format_args!(
                "the grader flag `{flag}` in data/{folder}, inside a group with `on_reject: break`"
            )));
        }
        Ok(())
    }

    /// States what the cases directly in `group` are worth, where the group's points do not imply
    /// it.
    fn add_case_points(
        &mut self,
        group: &str,
        parts: &FolderParts,
        aggregate: Aggregate,
        max_per_case: f64,
    ) -> Result<()> {
        // A setting for the whole folder would reach the cases of its inner groups too.
        if !parts.folders.is_empty() {
            for case in &parts.cases {
                self.set_for_cases(case, "points", max_per_case);
                self.set_default_points(case, group, max_per_case)?;
            }
            return Ok(());
        }
        // Without points of their own, the cases of a sum would divide the group's points among
        // them.
        let is_sum = matches!(aggregate, Aggregate::Sum | Aggregate::SumUntilFailure);
        if is_sum && self.keys.is_bounded_by_range(group) && parts.cases.len() > 1 {
            self.set_for_cases(group, "points", max_per_case);
        }
        self.set_default_points(group, group, max_per_case)
    }

    /// States what cases of `group` earn if the output validator accepts them and writes no score,
    /// unless that is their maximum.
    fn set_default_points(
        &mut self,
        case_or_folder: &str,
        group: &str,
        max_per_case: f64,
    ) -> Result<()> {
        let default = self.keys.accept_score(group)?;
        if self.keys.is_bounded_by_range(group) && max_per_case > 0.0 && default != max_per_case {
            self.set_for_cases(case_or_folder, "default_points", default);
        }
        Ok(())
    }

    fn set_for_cases(&mut self, case_or_folder: &str, key: &'static str, points: f64) {
        self.rules.case_points.push(CasePoints {
            case_or_folder: case_or_folder.to_owned(),
            key,
            points,
        });
    }

    fn unsupported_aggregate(&self, group: &str, circumstance: &str) -> Error {
        let flag = name_of(self.keys.stated_aggregate(group), &Aggregate::NAMED);
        unsupported(format_args!(
            "the grader flag `{flag}` {circumstance}, in data/{group}"
        ))
    }
}
