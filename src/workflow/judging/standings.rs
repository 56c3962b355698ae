//! Holds a run's scores against the record, and adds them to it.

use std::collections::HashMap;

use crate::error::Result;
use crate::files::{digest, relative};
use crate::judge::Session;
use crate::problem::{Case, Problem};
use crate::results::{Run, SolutionResult};
use crate::scoring::{MaxScore, Objective, Previous, Standing};
use crate::verdict::Verdict;
use crate::workspace::ScoreRecord;

/// The digests of a problem's inputs, by case. They are taken before the run, so that the scores
/// of an input that is edited meanwhile do not pass for those of the new one.
pub type Inputs<'a> = HashMap<&'a str, u128>;

pub fn inputs_of(problem: &Problem) -> Result<Inputs<'_>> {
    let is_ranked =
        |case: &&Case| problem.settings.objective.is_some() && case.max_score != MaxScore::Nothing;
    let digests = problem.cases.iter().filter(is_ranked).map(|case| {
        Ok((
            case.name.as_str(),
            digest(&mut case.open_input(&problem.settings)?.reader)?,
        ))
    });
    digests.collect()
}

pub fn update(session: &Session, problem: &Problem, inputs: &Inputs, run: &mut Run) -> Result<()> {
    let mut results: Vec<&mut SolutionResult> = run
        .results
        .iter_mut()
        .filter(|it| it.problem == problem.name && !it.cases.is_empty())
        .collect();
    let Some(objective) = problem.settings.objective.filter(|_| !results.is_empty()) else {
        return Ok(());
    };
    let (root, cache) = (&session.builder.places.root, &session.builder.cache);
    let path = ScoreRecord::path(root, problem);
    let _turn = cache.lock(&path)?;
    let mut record = ScoreRecord::open(&path, &relative(&path, root))?;
    let best_in = |record: &mut ScoreRecord, name: &str| {
        let known = record.case(name, *inputs.get(name)?);
        if objective == Objective::Min {
            known.lowest
        } else {
            known.highest
        }
    };
    let earlier: HashMap<&str, Option<f64>> = inputs
        .keys()
        .map(|&name| (name, best_in(&mut record, name)))
        .collect();
    for SolutionResult {
        solution, cases, ..
    } in results.iter_mut().map(|result| &mut **result)
    {
        for case in cases
            .iter_mut()
            .filter(|case| case.verdict() != Verdict::JudgeError)
        {
            let Some(&input) = inputs.get(&*case.name) else {
                continue;
            };
            let (known, score) = (record.case(&case.name, input), case.earned());
            let previous = match known.last.insert(solution.clone(), score) {
                None => Previous::Unknown,
                Some(last) => last.map_or(Previous::Failed, Previous::Scored),
            };
            known.lowest = known.lowest.into_iter().chain(score).reduce(f64::min);
            known.highest = known.highest.into_iter().chain(score).reduce(f64::max);
            case.standing = Some(Standing {
                best: None,
                is_new_best: false,
                previous,
            });
        }
    }
    for case in results.iter_mut().flat_map(|result| &mut result.cases) {
        let (best, score) = (best_in(&mut record, &case.name), case.earned());
        let is_new_best = score == best
            && earlier
                .get(&*case.name)
                .is_some_and(|it| it.is_some() && *it != best);
        case.standing = case.standing.map(|it| Standing {
            best,
            is_new_best,
            ..it
        });
    }
    // A debug build is slower, and a search that runs against the clock gets less far in it.
    if run.is_debug {
        Ok(())
    } else {
        record.save(&path)
    }
}
