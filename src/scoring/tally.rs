//! From the outcomes of cases to the points of groups, and the total.

use std::collections::HashMap;

use super::scheme::{Aggregate, Scheme, is_within};
use super::score::{MaxScore, Score, ScoredCase};
use crate::verdict::Verdict::{self, Accepted};

#[derive(Clone, Debug, PartialEq)]
pub struct GroupResult {
    pub name: String,
    /// That of its first failure, or else that of the group that blocks it.
    pub verdict: Verdict,
    pub score: Score,
    /// A prerequisite whose pass mark was not reached.
    pub blocked_by: Option<String>,
}

/// A group, or a total with a maximum, is left out unless all that it depends on was judged.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ScoreTotals {
    pub groups: Vec<GroupResult>,
    pub total: Option<Score>,
}

/// A case or a group, as the group around it sees it.
struct Part<'a> {
    name: &'a str,
    is_accepted: bool,
    score: Score,
}

pub fn tally(scheme: &Scheme, outcomes: &[ScoredCase]) -> ScoreTotals {
    let by_name: HashMap<&str, &ScoredCase> = outcomes.iter().map(|it| (it.name, it)).collect();
    let judged_in = |group: &str| -> Option<Vec<&ScoredCase>> {
        let inside = scheme.cases.iter().filter(|case| is_within(&case.0, group));
        inside.map(|case| by_name.get(&*case.0).copied()).collect()
    };
    let homes: Vec<Option<usize>> = scheme
        .cases
        .iter()
        .map(|it| scheme.home_of(&it.0))
        .collect();
    let parts_of = |parent: Option<usize>, results: &[Option<GroupResult>]| {
        let cases = scheme.cases.iter().zip(&homes).filter(|(case, home)| {
            let is_left_out = case.1 == MaxScore::Open && !by_name.contains_key(&*case.0);
            **home == parent && case.1 != MaxScore::Nothing && !is_left_out
        });
        let cases = cases.map(|((name, max_score), _)| {
            let outcome = by_name.get(&**name)?;
            let score = outcome.score.or(max_score.forfeited())?;
            Some(Part {
                name,
                is_accepted: outcome.verdict == Accepted,
                score,
            })
        });
        let groups = scheme.groups_in(parent).map(|at| {
            let GroupResult { verdict, score, .. } = *results[at].as_ref()?;
            Some(Part {
                name: &scheme.groups[at].name,
                is_accepted: verdict == Accepted,
                score,
            })
        });
        cases.chain(groups).collect::<Option<Vec<Part>>>()
    };
    let result_of = |at: usize, results: &[Option<GroupResult>]| {
        let group = &scheme.groups[at];
        let (own, parts) = (judged_in(&group.name)?, parts_of(Some(at), results)?);
        let mut blocker: Option<(&str, Verdict)> = None;
        for needed in scheme.prerequisites_of(&group.name) {
            let pass_mark = scheme.pass_mark_of(needed);
            let failure = judged_in(needed)?
                .into_iter()
                .find(|case| !pass_mark.is_reached_by(case));
            blocker = blocker.or(failure.map(|failure| (needed, failure.verdict)));
        }
        let mut score = aggregate(group.aggregate, parts);
        score.max = group.points.or(score.max);
        if let (Aggregate::All, Some(max)) = (group.aggregate, score.max) {
            score.points = max;
        }
        let is_flawed = !own.iter().all(|outcome| outcome.has_full_marks());
        if own.is_empty() || blocker.is_some() || group.aggregate == Aggregate::All && is_flawed {
            score.points = 0.0;
        }
        let verdicts = own
            .iter()
            .map(|it| it.verdict)
            .chain(blocker.map(|it| it.1));
        let usual = if own.is_empty() {
            Verdict::NoAnswer
        } else {
            Accepted
        };
        Some(GroupResult {
            name: group.name.clone(),
            verdict: verdicts
                .into_iter()
                .find(|&it| it != Accepted)
                .unwrap_or(usual),
            score,
            blocked_by: blocker.map(|it| it.0.to_owned()),
        })
    };

    let mut inner_first: Vec<usize> = (0..scheme.groups.len()).collect();
    inner_first.sort_by_key(|&at| std::cmp::Reverse(scheme.groups[at].name.len()));
    let mut results: Vec<Option<GroupResult>> = vec![None; scheme.groups.len()];
    for at in inner_first {
        results[at] = result_of(at, &results);
    }
    let total = parts_of(None, &results).map(|parts| aggregate(Aggregate::Sum, parts));
    ScoreTotals {
        groups: results.into_iter().flatten().collect(),
        total,
    }
}

fn aggregate(how: Aggregate, mut parts: Vec<Part>) -> Score {
    let maxima: Option<Vec<f64>> = parts.iter().map(|part| part.score.max).collect();
    if how == Aggregate::SumUntilFailure {
        parts.sort_by_key(|part| part.name);
        parts.truncate(1 + parts.iter().take_while(|part| part.is_accepted).count());
    }
    let points: Vec<f64> = parts.iter().map(|part| part.score.points).collect();
    Score {
        points: how.combine(&points),
        max: maxima.map(|maxima| how.combine(&maxima)),
    }
}
