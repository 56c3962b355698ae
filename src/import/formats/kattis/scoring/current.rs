//! Translates the scoring of the ICPC package format's version 2025-09, where `secret` and each
//! folder in it may have a `test_group.yaml` like this:
//!
//! ```yaml
//! max_score: 30
//! score_aggregation: min      # or sum, or pass-fail
//! require_pass: sample        # the groups that have to be passed first
//! ```
//!
//! The drafts of that version had the same under `scoring`, which is read too.

use std::path::Path;

use yaml_rust2::Yaml;

use super::rules::{ScoringRules, required_names, unscored_samples};
use crate::error::Result;
use crate::import::errors::{incomplete, unsupported};
use crate::import::formats::kattis::data::{SAMPLE, SECRET, TestData};
use crate::import::package::yaml;
use crate::scoring::{Aggregate, Group, PassMark, is_within};

const GROUP_KEYS: [&str; 4] = ["max_score", "score_aggregation", "require_pass", "scoring"];
const DEFAULT_TOTAL_POINTS: f64 = 100.0;

/// Makes a group of `secret`, and one of each scored folder in it. `output_validator` is the
/// package's checker, if it has one.
pub fn read(data: &TestData, output_validator: Option<&Path>) -> Result<ScoringRules> {
    let secret = read_group(data, SECRET)?;
    let is_total_bounded = secret.points.is_some();
    let mut groups: Vec<Group> = vec![secret];
    for folder in data.folders() {
        if is_inner_group(data, folder) {
            groups.push(read_group(data, folder)?);
        }
    }

    let required = required_names(&groups);
    let mut has_unbounded_scores = false;
    for group in &mut groups {
        let is_pass_fail = group.aggregate == Aggregate::All;
        if group.points.is_none() {
            if is_total_bounded || is_pass_fail {
                let name = &group.name;
                return Err(incomplete(format!("data/{name} needs a `max_score`")));
            }
            has_unbounded_scores = true;
        }
        // To the format, a group is passed if its cases are accepted, even with partial scores.
        if !is_pass_fail && required.contains(&group.name) {
            group.pass_mark = PassMark::Accepted;
        }
    }

    // Samples earn nothing, even if the output validator gives them a score.
    let are_samples_required = required.iter().any(|name| name == SAMPLE);
    if data.has_cases_in(SAMPLE) && (output_validator.is_some() || are_samples_required) {
        groups.insert(0, unscored_samples());
    }
    Ok(ScoringRules {
        groups,
        has_unbounded_scores,
        ..ScoringRules::default()
    })
}

/// Whether a folder is a group inside `secret`. It has to have a settings file. Only the drafts let
/// groups nest, so a deeper folder also has to say there how it is scored.
fn is_inner_group(data: &TestData, folder: &str) -> bool {
    let Some(settings) = data.own_settings(folder) else {
        return false;
    };
    let Some((parent, _own_name)) = folder.rsplit_once('/') else {
        return false;
    };
    let states_scoring = GROUP_KEYS.iter().any(|&key| yaml::is_set(&settings[key]));
    parent == SECRET || (is_within(folder, SECRET) && states_scoring)
}

fn read_group(data: &TestData, folder: &str) -> Result<Group> {
    let settings = data.own_settings(folder).unwrap_or(&Yaml::Null);
    Ok(Group {
        name: folder.to_owned(),
        points: read_max_score(settings, folder)?,
        aggregate: read_aggregate(settings, folder)?,
        requires: data.groups_required_by(folder),
        ..Group::default()
    })
}

/// Reads the most that a group can earn. Returns `None` if its score has no bound.
fn read_max_score(settings: &Yaml, folder: &str) -> Result<Option<f64>> {
    let stated = yaml::text(&settings["max_score"])
        .or(yaml::text(&settings["scoring"]["max_score"]))
        .or(yaml::text(&settings["scoring"]["score"]));
    match stated.as_deref() {
        None if folder == SECRET => Ok(Some(DEFAULT_TOTAL_POINTS)),
        None | Some("unbounded") => Ok(None),
        Some(text) => match text.parse() {
            Ok(points) => Ok(Some(points)),
            Err(_) => Err(incomplete(format!(
                "the score `{text}` of data/{folder} is not a number"
            ))),
        },
    }
}

fn read_aggregate(settings: &Yaml, folder: &str) -> Result<Aggregate> {
    let stated = yaml::text(&settings["score_aggregation"])
        .or(yaml::text(&settings["scoring"]["aggregation"]));
    match stated.as_deref() {
        None if folder == SECRET => Ok(Aggregate::Sum),
        None | Some("pass-fail") => Ok(Aggregate::All),
        Some("sum") => Ok(Aggregate::Sum),
        Some("min") => Ok(Aggregate::Min),
        Some(other) => Err(unsupported(format_args!("the aggregation `{other}`"))),
    }
}
