//! The two ways in which packages add up scores, as groups.

use std::path::Path;

use yaml_rust2::Yaml;

use super::data::Data;
use super::manifest::{Manifest, Version};
use crate::error::{Error, Result};
use crate::import::plan::{Package, Plan, incomplete, unsupported};
use crate::import::problem_file::number;
use crate::import::yaml;
use crate::scoring::{Aggregate, Group};

const LEGACY_KEYS: [&str; 6] =
    ["on_reject", "grading", "grader_flags", "accept_score", "reject_score", "range"];
const SECRET: &str = "secret";
const SAMPLE: &str = "sample";

pub fn read(
    package: &Package,
    manifest: &Manifest,
    data: &Data,
    validator: Option<&Path>,
    plan: &mut Plan,
) -> Result<()> {
    if data.cases.iter().any(|case| data.inherited(case, &["grading"]).as_str() == Some("custom")) {
        return Err(unsupported("`grading: custom`, a program that adds up the results"));
    } else if !manifest.is("scoring") {
        let lenient = ["always_accept", "accept_if_any_accepted", "ignore_sample"];
        let mut used =
            ["", SECRET].into_iter().chain(data.parts_of(SECRET).0).flat_map(|it| flags(data, it));
        let found = used.find(|flag| lenient.contains(&flag.as_str()));
        return found
            .map_or(Ok(()), |it| Err(unsupported(format_args!("`{it}` in a pass-fail problem"))));
    }
    let mut groups = if manifest.version == Version::Legacy || data.sets_any(&LEGACY_KEYS) {
        let says_so = manifest.version != Version::Legacy
            && validator.is_some_and(|it| package.mentions(it, &["score.txt"]));
        let has_scores = manifest.is("score") || says_so;
        let goal =
            ["grading", "scoring"].iter().find_map(|&key| manifest.keys[key]["objective"].as_str());
        Legacy { data, has_scores, minimises: goal == Some("min"), plan, groups: Vec::new() }
            .read()?
    } else {
        current(data, validator.is_some(), plan)?
    };
    // The total is a sum already, so a `secret` that only adds up its groups would repeat it.
    let inner: Vec<&Group> = groups
        .iter()
        .filter(|it| it.name.rsplit_once('/').is_some_and(|it| it.0 == SECRET))
        .collect();
    let sum: Option<f64> = inner.iter().map(|group| group.points).sum();
    let only_has_groups =
        data.parts_of(SECRET) == (inner.iter().map(|it| &*it.name).collect(), Vec::new());
    groups.retain(|it| {
        let only_adds = it.aggregate == Aggregate::Sum
            && it.requires.is_empty()
            && (it.points.is_none() || it.points == sum);
        !(it.name == SECRET && only_has_groups && only_adds)
    });
    groups.iter().for_each(|group| plan.settings.add_group(group));
    Ok(())
}

fn flags(data: &Data, group: &str) -> Vec<String> {
    yaml::words(data.inherited(group, &["grader_flags"]))
}

fn unscored_samples() -> Group {
    Group { name: SAMPLE.to_owned(), points: Some(0.0), ..Group::default() }
}

/// The rules of 2025-09, also under the names that its drafts had for them.
fn current(data: &Data, has_validator: bool, plan: &mut Plan) -> Result<Vec<Group>> {
    let inner = data.parts_of(SECRET).0.into_iter().filter(|name| data.own(name).is_some());
    let mut groups: Vec<Group> = Vec::new();
    for name in [SECRET].into_iter().chain(inner) {
        let keys = data.own(name).unwrap_or(&Yaml::Null);
        let value = |key: &str, drafted: &str| {
            yaml::text(&keys[key]).or(yaml::text(&keys["scoring"][drafted]))
        };
        let points = match value("max_score", "score").as_deref() {
            None => (name == SECRET).then_some(100.0),
            Some("unbounded") => None,
            Some(text) => Some(
                text.parse()
                    .map_err(|_| incomplete(format!("`{text}` is no score, in data/{name}")))?,
            ),
        };
        let aggregate = match value("score_aggregation", "aggregation").as_deref() {
            None if name == SECRET => Aggregate::Sum,
            None | Some("pass-fail") => Aggregate::All,
            Some("sum") => Aggregate::Sum,
            Some("min") => Aggregate::Min,
            Some(other) => return Err(unsupported(format_args!("the aggregation `{other}`"))),
        };
        let is_secret_bounded = groups.first().is_some_and(|secret| secret.points.is_some());
        if points.is_none() && (is_secret_bounded || aggregate == Aggregate::All) {
            return Err(incomplete(format!("data/{name} needs a `max_score`")));
        } else if points.is_none() {
            plan.settings.set("objective", "max");
        }
        let requires =
            [&keys["require_pass"], &keys["scoring"]["require_pass"]].map(yaml::words).concat();
        groups.push(Group {
            name: name.to_owned(),
            points,
            aggregate,
            requires,
            ..Group::default()
        });
    }
    if !data.has_cases_in(SAMPLE) {
        groups.iter_mut().for_each(|group| group.requires.retain(|name| name != SAMPLE));
    } else if has_validator || groups.iter().any(|it| it.requires.iter().any(|name| name == SAMPLE))
    {
        groups.insert(0, unscored_samples());
    }
    Ok(groups)
}

struct Legacy<'a> {
    data: &'a Data,
    /// The output validator gives each case its score.
    has_scores: bool,
    minimises: bool,
    plan: &'a mut Plan,
    groups: Vec<Group>,
}

impl Legacy<'_> {
    fn read(mut self) -> Result<Vec<Group>> {
        if self.minimises && !self.has_scores {
            return Err(unsupported("`objective: min` with no scores from its validator"));
        }
        let has_samples = self.data.has_cases_in(SAMPLE);
        let counts_samples = has_samples && !self.has_flag("", "ignore_sample");
        if counts_samples && self.aggregation("") != "sum" {
            return Err(self.cannot_express("", "over samples and secret cases"));
        }
        let needs_samples =
            has_samples && self.breaks("") && !self.has_flag(SAMPLE, "always_accept");
        if counts_samples && self.worth(SAMPLE)? != Some(0.0) {
            self.add(SAMPLE)?;
        } else if needs_samples {
            self.groups.push(unscored_samples());
        }
        let secret = self.groups.len();
        self.add(SECRET)?;
        self.groups[secret].requires.extend(needs_samples.then(|| SAMPLE.to_owned()));
        Ok(self.groups)
    }

    fn has_flag(&self, group: &str, flag: &str) -> bool {
        flags(self.data, group).iter().any(|own| own == flag)
    }

    fn aggregation(&self, group: &str) -> String {
        let last = flags(self.data, group)
            .into_iter()
            .rfind(|it| ["sum", "avg", "min", "max"].contains(&&**it));
        last.unwrap_or("sum".to_owned())
    }

    fn breaks(&self, group: &str) -> bool {
        self.data.inherited(group, &["on_reject"]).as_str() != Some("continue")
    }

    fn cannot_express(&self, group: &str, how: &str) -> Error {
        unsupported(format_args!(
            "the grader flag `{}` {how}, in data/{group}",
            self.aggregation(group)
        ))
    }

    /// The most that a case in the group can earn. `None` if there is no bound.
    fn worth(&self, group: &str) -> Result<Option<f64>> {
        let numbers = |key: &str| -> Result<Vec<f64>> {
            let words = yaml::words(self.data.inherited(group, &[key]));
            let fault = || incomplete(format!("the `{key}` of data/{group} is no number"));
            words.iter().map(|word| word.parse::<f64>().map_err(|_| fault())).collect()
        };
        if numbers("reject_score")?.iter().any(|&score| score != 0.0) {
            return Err(unsupported("a `reject_score` other than 0"));
        } else if !self.has_scores {
            return Ok(Some(numbers("accept_score")?.pop().unwrap_or(1.0)));
        }
        Ok(match numbers("range")?[..] {
            [_, 0.0] if group == SAMPLE => Some(0.0),
            [low, high]
                if high.is_finite() && !self.minimises && (low >= 0.0 || low.is_infinite()) =>
            {
                Some(high)
            }
            _ => None,
        })
    }

    fn add(&mut self, name: &str) -> Result<()> {
        let (folders, cases) = self.data.parts_of(name);
        let (worth, parts) = (self.worth(name)?, folders.len() + cases.len());
        let can_fail =
            !cases.is_empty() || !folders.iter().all(|it| self.has_flag(it, "always_accept"));
        let stops = self.breaks(name) && parts > 1 && can_fail;
        let how = if parts > 1 { self.aggregation(name) } else { "sum".to_owned() };
        let is_flat = folders.is_empty();
        let (aggregate, points) = match (&*how, worth) {
            ("max", _) => return Err(self.cannot_express(name, "over several parts")),
            ("avg" | "min", _) if stops && (how == "avg" || !is_flat) => {
                return Err(self.cannot_express(name, "with `on_reject: break`"));
            }
            ("avg", Some(_)) if is_flat => (Aggregate::Sum, worth),
            ("avg", _) => return Err(self.cannot_express(name, "over groups, or with no `range`")),
            _ if is_flat && !self.has_scores && (how == "min" || parts == 1) => {
                (Aggregate::All, worth)
            }
            ("min", _) => (Aggregate::Min, worth.filter(|_| self.has_scores)),
            _ => {
                let points = if self.has_scores {
                    worth
                } else {
                    worth.filter(|_| is_flat).map(|each| each * parts as f64)
                };
                (if stops { Aggregate::SumUntilFailure } else { Aggregate::Sum }, points)
            }
        };
        match worth {
            None => self.plan.settings.set("objective", if self.minimises { "min" } else { "max" }),
            Some(full) if how == "avg" && self.has_scores => {
                self.plan.settings.set_for(name, "full_score", number(full))
            }
            Some(each) if is_flat && self.has_scores && how == "sum" && parts > 1 => {
                self.plan.settings.set_for(name, "points", number(each))
            }
            Some(each) if !is_flat => {
                cases.iter().for_each(|it| self.plan.settings.set_for(it, "points", number(each)))
            }
            Some(_) => {}
        }
        self.groups.push(Group { name: name.to_owned(), points, aggregate, ..Group::default() });
        folders.into_iter().try_for_each(|folder| self.add(folder))
    }
}
