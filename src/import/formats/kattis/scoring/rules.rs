//! The groups and points that an ICPC/Kattis package's scoring is translated into, and how they are
//! written to the problem's settings.

use crate::import::formats::kattis::data::{SAMPLE, SECRET, TestData};
use crate::import::problem_file::{ProblemFile, toml_number};
use crate::scoring::{Aggregate, Group};

#[derive(Default, PartialEq)]
pub struct ScoringRules {
    pub groups: Vec<Group>,
    pub case_points: Vec<CasePoints>,
    /// Whether some case has no maximum, and earns whatever the output validator says.
    pub has_unbounded_scores: bool,
    /// The most that a submission can score. It is worked out only for the legacy format, and only
    /// if it is bounded.
    pub max_total: Option<f64>,
}

/// A number of points to set under `[cases.NAME]`.
#[derive(PartialEq)]
pub struct CasePoints {
    pub case_or_folder: String,
    /// This is `points`, the most that a case earns, or `default_points`, which it earns if the
    /// checker accepts it and gives no score.
    pub key: &'static str,
    pub points: f64,
}

/// Makes a group of the samples that earns nothing, but that other groups can require.
pub fn unscored_samples() -> Group {
    Group {
        name: SAMPLE.to_owned(),
        points: Some(0.0),
        ..Group::default()
    }
}

/// Lists the names of the groups that any of `groups` requires.
pub fn required_names(groups: &[Group]) -> Vec<String> {
    groups
        .iter()
        .flat_map(|group| group.requires.clone())
        .collect()
}

impl ScoringRules {
    pub fn write_to(&self, settings: &mut ProblemFile, data: &TestData) {
        for entry in &self.case_points {
            settings.set_for_cases(&entry.case_or_folder, entry.key, toml_number(entry.points));
        }
        for group in &self.groups {
            if !self.only_repeats_the_total(group, data) {
                settings.add_group(group);
            }
        }
    }

    /// Whether `group` is a `secret` that only adds up its inner groups, as the total does anyway.
    fn only_repeats_the_total(&self, group: &Group, data: &TestData) -> bool {
        if group.name != SECRET || group.aggregate != Aggregate::Sum || !group.requires.is_empty() {
            return false;
        }
        let parts = data.parts_of(SECRET);
        let inner_groups: Vec<&Group> = self
            .groups
            .iter()
            .filter(|inner| parts.folders.contains(&inner.name.as_str()))
            .collect();
        let has_only_groups = parts.cases.is_empty() && inner_groups.len() == parts.folders.len();
        let inner_points: Option<f64> = inner_groups.iter().map(|inner| inner.points).sum();
        has_only_groups && (group.points.is_none() || group.points == inner_points)
    }
}
