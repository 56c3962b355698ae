//! A subtask: a folder of cases that is scored as a whole.

use serde::{Deserialize, Serialize};

use super::aggregate::Aggregate;
use super::score::ScoredCase;
use crate::verdict::Verdict;

/// What a `[groups.NAME]` table declares. A group may hold other groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    /// The path of its folder among the problem's cases, such as `secret/g1`.
    pub name: String,
    /// What the group is worth. With `None`, that is worked out from the cases and groups in it.
    pub points: Option<f64>,
    /// How the scores of the cases and groups in it are combined, such as by their sum.
    pub aggregate: Aggregate,
    /// The names of the groups that have to reach their pass marks for this one to earn anything.
    pub requires: Vec<String>,
    #[serde(default)]
    pub pass_mark: PassMark,
}

/// What each of a group's cases has to get before the groups that require it earn anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PassMark {
    /// Each case has to get full marks.
    #[default]
    Full,
    /// Each case has to be accepted, and a partial score will do.
    Accepted,
}

impl PassMark {
    /// Each value with the name that it has in settings.
    pub const NAMED: [(&str, PassMark); 2] =
        [("full", PassMark::Full), ("accepted", PassMark::Accepted)];

    pub(super) fn is_reached_by(self, case: &ScoredCase) -> bool {
        match self {
            PassMark::Full => case.has_full_marks(),
            PassMark::Accepted => case.verdict == Verdict::Accepted,
        }
    }
}

/// Whether the case or group `name` is `folder` itself, or is inside it. So `a/1` is within `a`,
/// and `ab/1` is not.
pub fn is_within(name: &str, folder: &str) -> bool {
    match name.strip_prefix(folder) {
        Some(rest) => rest.is_empty() || rest.starts_with('/'),
        None => false,
    }
}
