//! How a problem's points are shared among its groups and cases.

use serde::{Deserialize, Serialize};

use super::score::{MaxScore, ScoredCase};
use crate::text::natural_order;
use crate::verdict::Verdict;

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregate {
    /// All or nothing.
    #[default]
    All,
    Min,
    Max,
    Avg,
    Sum,
    /// In the order of the names' bytes, as Kattis's legacy format has it.
    SumUntilFailure,
}

impl Aggregate {
    pub const NAMED: [(&str, Aggregate); 6] = [
        ("all", Aggregate::All),
        ("min", Aggregate::Min),
        ("max", Aggregate::Max),
        ("avg", Aggregate::Avg),
        ("sum", Aggregate::Sum),
        ("sum-until-failure", Aggregate::SumUntilFailure),
    ];

    /// Makes one number of the points of a group's parts. No parts make 0.
    pub fn combine(self, points: &[f64]) -> f64 {
        if points.is_empty() {
            return 0.0;
        }
        let sum: f64 = points.iter().sum();
        let combined = match self {
            Aggregate::Min => points.iter().copied().fold(f64::INFINITY, f64::min),
            Aggregate::Max => points.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            Aggregate::Avg => sum / points.len() as f64,
            Aggregate::All | Aggregate::Sum | Aggregate::SumUntilFailure => sum,
        };
        // Three thirds of 100 should be 100. Past a million, rounding would cost whole points.
        if combined.abs() < 1e6 {
            (combined * 1e9).round() / 1e9
        } else {
            combined
        }
    }
}

/// What a group's cases have to get before the groups that require it earn anything.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum PassMark {
    #[default]
    Full,
    /// A partial score will do.
    Accepted,
}

impl PassMark {
    pub const NAMED: [(&str, PassMark); 2] =
        [("full", PassMark::Full), ("accepted", PassMark::Accepted)];

    pub(super) fn is_reached_by(self, case: &ScoredCase) -> bool {
        match self {
            PassMark::Full => case.has_full_marks(),
            PassMark::Accepted => case.verdict == Verdict::Accepted,
        }
    }
}

/// A folder of cases. It may hold other groups.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Group {
    pub name: String,
    /// With none, it is worth what its parts are.
    pub points: Option<f64>,
    pub aggregate: Aggregate,
    pub requires: Vec<String>,
    #[serde(default)]
    pub pass_mark: PassMark,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scheme {
    /// In natural order.
    pub groups: Vec<Group>,
    /// All of the problem's, whichever of them are judged.
    pub cases: Vec<(String, MaxScore)>,
}

/// Whether `name` is `folder`, or below it.
pub fn is_within(name: &str, folder: &str) -> bool {
    name.strip_prefix(folder)
        .is_some_and(|rest| rest.is_empty() || rest.starts_with('/'))
}

impl Scheme {
    /// `cases` come with their own points, if they have any. With `is_open`, a case that gets
    /// none from its group either is worth whatever the checker says.
    pub fn new(is_open: bool, mut groups: Vec<Group>, cases: &[(&str, Option<f64>)]) -> Self {
        groups.sort_by(|a, b| natural_order(&a.name, &b.name));
        let mut scheme = Self {
            groups,
            cases: Vec::new(),
        };
        let homes: Vec<Option<usize>> = cases.iter().map(|it| scheme.home_of(it.0)).collect();
        let of_each_case = |(at, group): (usize, &Group)| {
            let own = cases
                .iter()
                .zip(&homes)
                .filter(|it| *it.1 == Some(at))
                .map(|it| it.0.1);
            let inner = scheme
                .groups_in(Some(at))
                .map(|inner| scheme.groups[inner].points);
            let taken: f64 = own.clone().chain(inner).flatten().sum();
            match (group.points, group.aggregate) {
                (None, _) if is_open => MaxScore::Open,
                (None, _) => MaxScore::UpTo(0.0),
                (
                    Some(points),
                    Aggregate::All | Aggregate::Min | Aggregate::Max | Aggregate::Avg,
                ) => MaxScore::UpTo(points),
                (Some(points), Aggregate::Sum | Aggregate::SumUntilFailure) => {
                    let sharers = own.filter(Option::is_none).count().max(1);
                    MaxScore::UpTo((points - taken).max(0.0) / sharers as f64)
                }
            }
        };
        let usual: Vec<MaxScore> = scheme.groups.iter().enumerate().map(of_each_case).collect();
        let outside = if is_open && usual.is_empty() {
            MaxScore::Open
        } else {
            MaxScore::Nothing
        };
        let max_score = |(&(name, own), home): (&(&str, Option<f64>), &Option<usize>)| {
            (
                name.to_owned(),
                own.map(MaxScore::UpTo)
                    .or(home.map(|at| usual[at]))
                    .unwrap_or(outside),
            )
        };
        scheme.cases = cases.iter().zip(&homes).map(max_score).collect();
        scheme
    }

    /// The innermost group that holds a case.
    pub(super) fn home_of(&self, case: &str) -> Option<usize> {
        let holders = self
            .groups
            .iter()
            .enumerate()
            .filter(|it| is_within(case, &it.1.name));
        holders.max_by_key(|it| it.1.name.len()).map(|it| it.0)
    }

    /// The groups that are directly in `parent`, or else in no group.
    pub(super) fn groups_in(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        let above = |at: usize| self.home_of(self.groups[at].name.rsplit_once('/')?.0);
        (0..self.groups.len()).filter(move |&at| above(at) == parent)
    }

    pub(super) fn pass_mark_of(&self, name: &str) -> PassMark {
        let group = self.groups.iter().find(|group| group.name == name);
        group.map(|group| group.pass_mark).unwrap_or_default()
    }

    /// What a group needs, directly, through the groups around it, or through what those need.
    pub(super) fn prerequisites_of<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        let (mut found, mut done) = (vec![name], 0);
        while let Some(&next) = found.get(done) {
            let around = self
                .groups
                .iter()
                .filter(|group| is_within(next, &group.name));
            for needed in around.flat_map(|group| &group.requires) {
                if !found.contains(&needed.as_str()) {
                    found.push(needed);
                }
            }
            done += 1;
        }
        found.split_off(1)
    }
}
