//! The scoring of 2025-09, also under the names that its drafts had for the keys.

use yaml_rust2::Yaml;

use super::reading::{Reading, unscored_samples};
use crate::error::Result;
use crate::import::kattis::data::{Data, SAMPLE, SECRET};
use crate::import::plan::{incomplete, unsupported};
use crate::import::yaml;
use crate::scoring::{Aggregate, Group, PassMark, is_within};

const KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];

pub fn read(data: &Data, has_validator: bool) -> Result<Reading> {
    let mut groups: Vec<Group> = vec![group(data, SECRET)?];
    for name in data
        .folders()
        .into_iter()
        .filter(|name| is_inner_group(data, name))
    {
        groups.push(group(data, name)?);
    }
    let is_secret_bounded = groups[0].points.is_some();
    let mut has_open_scores = false;
    for group in groups.iter().filter(|group| group.points.is_none()) {
        if is_secret_bounded || group.aggregate == Aggregate::All {
            return Err(incomplete(format!(
                "data/{} needs a `max_score`",
                group.name
            )));
        }
        has_open_scores = true;
    }
    let required: Vec<String> = groups
        .iter()
        .flat_map(|group| group.requires.clone())
        .collect();
    for group in &mut groups {
        if group.aggregate != Aggregate::All && required.contains(&group.name) {
            group.pass_mark = PassMark::Accepted;
        }
    }
    if data.has_cases_in(SAMPLE) && (has_validator || required.iter().any(|name| name == SAMPLE)) {
        groups.insert(0, unscored_samples());
    }
    Ok(Reading {
        groups,
        has_open_scores,
        ..Reading::default()
    })
}

/// Only the drafts let groups nest, so a deeper folder is one only if it says how it scores.
fn is_inner_group(data: &Data, name: &str) -> bool {
    let (Some(keys), Some((parent, _))) = (data.own(name), name.rsplit_once('/')) else {
        return false;
    };
    parent == SECRET || is_within(name, SECRET) && KEYS.iter().any(|&key| yaml::is_set(&keys[key]))
}

fn group(data: &Data, name: &str) -> Result<Group> {
    let keys = data.own(name).unwrap_or(&Yaml::Null);
    let drafted = &keys["scoring"];
    let stated = [&keys["max_score"], &drafted["max_score"], &drafted["score"]];
    let points: Option<f64> = match stated.into_iter().find_map(yaml::text).as_deref() {
        None if name == SECRET => Some(100.0),
        None | Some("unbounded") => None,
        Some(text) => {
            let fault = || incomplete(format!("`{text}` is no score, in data/{name}"));
            Some(text.parse().map_err(|_| fault())?)
        }
    };
    let stated = [&keys["score_aggregation"], &drafted["aggregation"]];
    let aggregate = match stated.into_iter().find_map(yaml::text).as_deref() {
        None if name == SECRET => Aggregate::Sum,
        None | Some("pass-fail") => Aggregate::All,
        Some("sum") => Aggregate::Sum,
        Some("min") => Aggregate::Min,
        Some(other) => return Err(unsupported(format_args!("the aggregation `{other}`"))),
    };
    let requires = data.required_by(name);
    Ok(Group {
        name: name.to_owned(),
        points,
        aggregate,
        requires,
        ..Group::default()
    })
}
