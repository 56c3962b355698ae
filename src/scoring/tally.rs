//! Adds up the scores of a solution's cases to the score of each group, and to the total.
//!
//! A *group* is a subtask: a folder of cases, which may hold other groups. A group may require
//! others. It is then *blocked*, and earns nothing, unless each of their cases reaches the *pass
//! mark*, which is full marks by default.

use std::cmp::Reverse;
use std::collections::HashMap;

use super::aggregate::Aggregate;
use super::group::{Group, is_within};
use super::scheme::Scheme;
use super::score::{MaxScore, Score, ScoredCase};
use crate::verdict::Verdict;

/// What a solution has earned.
///
/// Under `--case` or `--shard`, only some cases are judged. A group is then left out unless every
/// case that it depends on was judged. The total is left out in the same way. But a case whose
/// score has no maximum is just left out of the sum.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreTotals {
    pub groups: Vec<GroupResult>,
    pub total: Option<Score>,
}

#[derive(Clone, Debug, PartialEq)]
pub struct GroupResult {
    pub name: String,
    /// The verdict of the group's first failure, or else that of the case that blocks the group.
    /// It is `NoAnswer` for a group with no cases.
    pub verdict: Verdict,
    pub score: Score,
    /// A required group that did not reach its pass mark, so that this one earns nothing.
    pub blocked_by: Option<String>,
}

/// Scores one solution, from its `outcomes` on the cases that were judged.
pub fn tally(scheme: &Scheme, outcomes: &[ScoredCase]) -> ScoreTotals {
    let mut scorer = Scorer::new(scheme, outcomes);
    // A group's score depends on the groups inside it, and those have longer names.
    let mut inner_first: Vec<usize> = (0..scheme.groups.len()).collect();
    inner_first.sort_by_key(|&group| Reverse(scheme.groups[group].name.len()));
    for group in inner_first {
        scorer.group_results[group] = scorer.score_group(group);
    }
    let total = scorer
        .parts_of(None)
        .map(|parts| combine_parts(Aggregate::Sum, parts));
    ScoreTotals {
        groups: scorer.group_results.into_iter().flatten().collect(),
        total,
    }
}

/// Scores the groups of one solution. Its methods return `None` if their answer depends on a case
/// that was not judged. They refer to a group by its index in the scheme.
struct Scorer<'a> {
    scheme: &'a Scheme,
    cases: Vec<SchemeCase<'a>>,
    /// The result of each group, once it is known.
    group_results: Vec<Option<GroupResult>>,
}

/// One of the problem's cases, which may or may not have been judged.
struct SchemeCase<'a> {
    name: &'a str,
    max_score: MaxScore,
    /// The innermost group that holds the case.
    group: Option<usize>,
    outcome: Option<ScoredCase<'a>>,
}

/// A case or a group, as something that counts towards the group around it or towards the total.
struct Part<'a> {
    name: &'a str,
    is_accepted: bool,
    score: Score,
}

/// A case that keeps a required group from reaching its pass mark.
struct Blocker<'a> {
    required_group: &'a str,
    verdict: Verdict,
}

impl<'a> Scorer<'a> {
    fn new(scheme: &'a Scheme, outcomes: &[ScoredCase<'a>]) -> Self {
        let outcome_by_name: HashMap<&str, ScoredCase> =
            outcomes.iter().map(|case| (case.name, *case)).collect();
        let cases = scheme.cases.iter().map(|(name, max_score)| SchemeCase {
            name,
            max_score: *max_score,
            group: scheme.innermost_group(name),
            outcome: outcome_by_name.get(name.as_str()).copied(),
        });
        Self {
            scheme,
            cases: cases.collect(),
            group_results: vec![None; scheme.groups.len()],
        }
    }

    /// Scores one group. The groups inside it must have been scored already.
    fn score_group(&self, index: usize) -> Option<GroupResult> {
        let group = &self.scheme.groups[index];
        let cases = self.outcomes_within(&group.name)?;
        let parts = self.parts_of(Some(index))?;
        let blockers = self.blockers_of(group)?;
        let blocker = blockers.first();

        let mut score = combine_parts(group.aggregate, parts);
        // The points that the group declares override what its parts add up to.
        score.max = group.points.or(score.max);
        if cases.is_empty() || blocker.is_some() {
            score.points = 0.0;
        } else if group.aggregate == Aggregate::All {
            if !cases.iter().all(ScoredCase::has_full_marks) {
                score.points = 0.0;
            } else if let Some(max) = score.max {
                score.points = max;
            }
        }
        Some(GroupResult {
            name: group.name.clone(),
            verdict: group_verdict(&cases, blocker),
            score,
            blocked_by: blocker.map(|blocker| blocker.required_group.to_owned()),
        })
    }

    /// Lists the outcomes of all the cases in a group, including those in its inner groups.
    fn outcomes_within(&self, group_name: &str) -> Option<Vec<ScoredCase<'a>>> {
        self.cases
            .iter()
            .filter(|case| is_within(case.name, group_name))
            .map(|case| case.outcome)
            .collect()
    }

    /// Lists the cases and groups that are directly in `parent`. With `None`, it lists those that
    /// are in no group, which make up the total.
    fn parts_of(&self, parent: Option<usize>) -> Option<Vec<Part<'a>>> {
        let mut parts: Vec<Part> = Vec::new();
        for case in &self.cases {
            if case.group != parent || case.max_score == MaxScore::Nothing {
                continue;
            }
            // With no maximum to fall short of, a sum over only the judged cases is still useful.
            if case.max_score == MaxScore::Open && case.outcome.is_none() {
                continue;
            }
            let outcome = case.outcome?;
            parts.push(Part {
                name: case.name,
                is_accepted: outcome.verdict == Verdict::Accepted,
                score: outcome.score.or(case.max_score.score_of_failure())?,
            });
        }
        for inner in self.scheme.groups_directly_in(parent) {
            let result = self.group_results[inner].as_ref()?;
            parts.push(Part {
                name: &self.scheme.groups[inner].name,
                is_accepted: result.verdict == Verdict::Accepted,
                score: result.score,
            });
        }
        Some(parts)
    }

    /// Finds the first case below the pass mark in each group that `group` depends on.
    fn blockers_of(&self, group: &'a Group) -> Option<Vec<Blocker<'a>>> {
        let mut blockers: Vec<Blocker> = Vec::new();
        for required_group in self.scheme.prerequisites_of(&group.name) {
            let pass_mark = self.scheme.pass_mark_of(required_group);
            let cases = self.outcomes_within(required_group)?;
            if let Some(case) = cases.iter().find(|case| !pass_mark.is_reached_by(case)) {
                blockers.push(Blocker {
                    required_group,
                    verdict: case.verdict,
                });
            }
        }
        Some(blockers)
    }
}

fn group_verdict(cases: &[ScoredCase], blocker: Option<&Blocker>) -> Verdict {
    if let Some(failure) = cases.iter().find(|case| case.verdict != Verdict::Accepted) {
        return failure.verdict;
    }
    // A case that blocks by its partial score is itself accepted.
    if let Some(blocker) = blocker
        && blocker.verdict != Verdict::Accepted
    {
        return blocker.verdict;
    }
    if cases.is_empty() {
        Verdict::NoAnswer
    } else {
        Verdict::Accepted
    }
}

/// Combines the points of the parts, and also their maxima if every part has one.
fn combine_parts(aggregate: Aggregate, mut parts: Vec<Part>) -> Score {
    let maxima: Option<Vec<f64>> = parts.iter().map(|part| part.score.max).collect();
    if aggregate == Aggregate::SumUntilFailure {
        parts.sort_by_key(|part| part.name);
        // The part that fails still counts, since an inner group may fail and yet earn points.
        if let Some(first_failure) = parts.iter().position(|part| !part.is_accepted) {
            parts.truncate(first_failure + 1);
        }
    }
    let points: Vec<f64> = parts.iter().map(|part| part.score.points).collect();
    Score {
        points: aggregate.combine(&points),
        max: maxima.map(|maxima| aggregate.combine(&maxima)),
    }
}
