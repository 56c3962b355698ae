//! The groups and points that one set of rules makes of a package.

use crate::import::kattis::data::{Data, SAMPLE, SECRET};
use crate::import::problem_file::{ProblemFile, number};
use crate::scoring::{Aggregate, Group};

#[derive(Default, PartialEq)]
pub struct Reading {
    pub groups: Vec<Group>,
    pub case_points: Vec<CasePoints>,
    /// Some case is worth whatever the validator says.
    pub has_open_scores: bool,
    /// The most that a submission can score, if that is bounded and has been worked out.
    pub total: Option<f64>,
}

/// A key of `[cases.NAME]`.
#[derive(PartialEq)]
pub struct CasePoints {
    /// A case, or a folder of them.
    pub name: String,
    pub key: &'static str,
    pub points: f64,
}

pub fn unscored_samples() -> Group {
    Group {
        name: SAMPLE.to_owned(),
        points: Some(0.0),
        ..Group::default()
    }
}

impl Reading {
    pub fn write(&self, data: &Data, settings: &mut ProblemFile) {
        for CasePoints { name, key, points } in &self.case_points {
            settings.set_for(name, key, number(*points));
        }
        for group in self
            .groups
            .iter()
            .filter(|group| !self.repeats_the_total(group, data))
        {
            settings.add_group(group);
        }
    }

    /// The total is a sum already, so a `secret` that only adds up its groups would repeat it.
    fn repeats_the_total(&self, group: &Group, data: &Data) -> bool {
        if group.name != SECRET || group.aggregate != Aggregate::Sum || !group.requires.is_empty() {
            return false;
        }
        let (folders, cases) = data.parts_of(SECRET);
        let inner: Vec<&Group> = self
            .groups
            .iter()
            .filter(|inner| folders.contains(&inner.name.as_str()))
            .collect();
        let sum: Option<f64> = inner.iter().map(|inner| inner.points).sum();
        let only_has_groups = cases.is_empty() && inner.len() == folders.len();
        only_has_groups && (group.points.is_none() || group.points == sum)
    }
}
