//! Shares a problem's points among its cases, and knows how its groups nest and depend on each
//! other.
//!
//! A *group* is a subtask: a folder of cases that is scored as a whole. Its name is that folder's
//! path, so the group `secret` holds the group `secret/g1` and the case `secret/g1/3`.

use serde::{Deserialize, Serialize};

use super::aggregate::Aggregate;
use super::group::{Group, PassMark, is_within};
use super::score::MaxScore;
use crate::text::natural_order;

/// How a problem is scored. Its methods refer to a group by its index in `groups`.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Scheme {
    /// The groups, in the natural order of their names.
    pub groups: Vec<Group>,
    /// The name of each case, and what it is worth. Cases that are not being judged are listed too.
    pub cases: Vec<(String, MaxScore)>,
}

/// What a case is worth if neither it nor its group has points.
#[derive(Clone, Copy, PartialEq)]
pub enum UnpricedCases {
    WorthNothing,
    /// Such a case is worth whatever the checker says, as in an optimisation problem.
    ScoredByChecker,
}

/// What [`Scheme::new`] has to know about a case.
pub struct ListedCase<'a> {
    pub name: &'a str,
    /// The points that a `[cases.NAME]` table gives it.
    pub own_points: Option<f64>,
}

/// A case whose worth is still to be worked out.
struct PlacedCase<'a> {
    name: &'a str,
    /// The points that a `[cases.NAME]` table gives it.
    own_points: Option<f64>,
    /// The innermost group that holds it.
    group: Option<usize>,
}

impl Scheme {
    /// Works out what each case is worth.
    pub fn new(unpriced: UnpricedCases, mut groups: Vec<Group>, cases: &[ListedCase]) -> Self {
        let checker_sets_worth = unpriced == UnpricedCases::ScoredByChecker;
        groups.sort_by(|first, second| natural_order(&first.name, &second.name));
        let mut scheme = Self {
            groups,
            cases: Vec::new(),
        };
        let cases: Vec<PlacedCase> = cases
            .iter()
            .map(|&ListedCase { name, own_points }| PlacedCase {
                name,
                own_points,
                group: scheme.innermost_group(name),
            })
            .collect();
        let worth_by_group: Vec<MaxScore> = (0..scheme.groups.len())
            .map(|group| match scheme.points_per_case(group, &cases) {
                Some(points) => MaxScore::UpTo(points),
                None if checker_sets_worth => MaxScore::Open,
                None => MaxScore::UpTo(0.0),
            })
            .collect();
        for case in &cases {
            let max_score = match (case.own_points, case.group) {
                (Some(points), _) => MaxScore::UpTo(points),
                (None, Some(group)) => worth_by_group[group],
                // If there are groups, a case outside them all, such as a sample, earns nothing.
                (None, None) if checker_sets_worth && scheme.groups.is_empty() => MaxScore::Open,
                (None, None) => MaxScore::Nothing,
            };
            scheme.cases.push((case.name.to_owned(), max_score));
        }
        scheme
    }

    /// Returns what a case is worth that is directly in `group`, and has no points of its own.
    /// Returns `None` if the group has no points to give.
    fn points_per_case(&self, group: usize, cases: &[PlacedCase]) -> Option<f64> {
        let group_points = self.groups[group].points?;
        match self.groups[group].aggregate {
            // These do not add up the cases' scores, so each case is scored out of all the points.
            Aggregate::All | Aggregate::Min | Aggregate::Max | Aggregate::Avg => Some(group_points),
            Aggregate::Sum | Aggregate::SumUntilFailure => {
                Some(self.even_share(group, group_points, cases))
            }
        }
    }

    /// Divides a group's points evenly among its cases, after taking off the points that some of
    /// its cases and inner groups have of their own.
    fn even_share(&self, group: usize, group_points: f64, cases: &[PlacedCase]) -> f64 {
        let mut taken = 0.0;
        let mut sharing_cases: usize = 0;
        for case in cases.iter().filter(|case| case.group == Some(group)) {
            match case.own_points {
                Some(points) => taken += points,
                None => sharing_cases += 1,
            }
        }
        for inner in self.groups_directly_in(Some(group)) {
            taken += self.groups[inner].points.unwrap_or(0.0);
        }
        (group_points - taken).max(0.0) / sharing_cases.max(1) as f64
    }

    /// Finds the innermost group that holds the case or the folder `name`.
    pub(super) fn innermost_group(&self, name: &str) -> Option<usize> {
        (0..self.groups.len())
            .filter(|&group| is_within(name, &self.groups[group].name))
            .max_by_key(|&group| self.groups[group].name.len())
    }

    /// Lists the groups that are directly in `parent`. With `None`, it lists the outermost groups.
    pub(super) fn groups_directly_in(&self, parent: Option<usize>) -> impl Iterator<Item = usize> {
        (0..self.groups.len()).filter(move |&group| self.parent_of(group) == parent)
    }

    fn parent_of(&self, group: usize) -> Option<usize> {
        let (parent_folder, _last_part) = self.groups[group].name.rsplit_once('/')?;
        self.innermost_group(parent_folder)
    }

    /// Returns what each case of the group `name` has to get to unlock the groups that require it.
    pub(super) fn pass_mark_of(&self, name: &str) -> PassMark {
        match self.groups.iter().find(|group| group.name == name) {
            Some(group) => group.pass_mark,
            None => PassMark::default(),
        }
    }

    /// Lists every group that the group `name` depends on, with the nearest first. Those are the
    /// ones that it requires, the ones that the groups around it require, and so on for each of
    /// them.
    pub(super) fn prerequisites_of<'a>(&'a self, name: &'a str) -> Vec<&'a str> {
        // This is a breadth-first search, in which `reached` is also the queue.
        let mut reached: Vec<&str> = vec![name];
        let mut next = 0;
        while let Some(&current) = reached.get(next) {
            for group in &self.groups {
                if !is_within(current, &group.name) {
                    continue;
                }
                for required in &group.requires {
                    if !reached.contains(&required.as_str()) {
                        reached.push(required);
                    }
                }
            }
            next += 1;
        }
        // The search started from the group itself, which is not its own prerequisite.
        reached.remove(0);
        reached
    }
}
