//! Compares a run's scores with the best ones so far, in a problem that has an `objective`.
//!
//! The best scores, and each solution's last ones, are kept in the problem's `scores.json`. A
//! case's *standing* is what its score is compared with: the best, and the same solution's last.

use std::collections::HashMap;

use crate::compile::Variant;
use crate::error::Result;
use crate::files::{digest, relative};
use crate::judge::{JudgedSolution, Session};
use crate::problem::Problem;
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::{MaxScore, Objective, Previous, Standing};
use crate::verdict::Verdict;
use crate::workspace::ScoreRecord;

/// A problem whose scores are to be as high or as low as can be.
pub struct RankedProblem<'a> {
    problem: &'a Problem,
    objective: Objective,
    /// The hash of the input of each case that has a score, by the case's name. A recorded score
    /// counts only while its input stays the same.
    input_digests: HashMap<&'a str, u128>,
}

/// Picks the problems that have an objective, and hashes their inputs. This has to be called before
/// the run, so that the scores on an input that is edited during the run do not pass for scores on
/// the new input.
pub fn ranked_problems(problems: &[Problem]) -> Result<Vec<RankedProblem<'_>>> {
    let mut ranked: Vec<RankedProblem> = Vec::new();
    for problem in problems {
        let Some(objective) = problem.settings.objective else {
            continue;
        };
        let mut input_digests: HashMap<&str, u128> = HashMap::new();
        for case in &problem.cases {
            if case.max_score != MaxScore::Nothing {
                let mut input = case.open_input(&problem.settings)?;
                input_digests.insert(&case.name, digest(&mut input.reader)?);
            }
        }
        ranked.push(RankedProblem {
            problem,
            objective,
            input_digests,
        });
    }
    Ok(ranked)
}

impl RankedProblem<'_> {
    /// Records the scores of this problem's solutions, and gives each of their cases its standing.
    pub fn update_standings(
        &self,
        session: &Session,
        solutions: &mut [JudgedSolution],
    ) -> Result<()> {
        let mut results: Vec<&mut SolutionResult> = solutions
            .iter_mut()
            .map(|solution| &mut solution.result)
            .filter(|result| result.problem == self.problem.name && !result.cases.is_empty())
            .collect();
        if results.is_empty() {
            return Ok(());
        }
        let root = &session.builder.places.root;
        let path = ScoreRecord::path(root, self.problem);
        // Another `judge` process may be recording its scores at the same time.
        let _lock = session.builder.cache.lock(&path)?;
        let mut record = ScoreRecord::open(&path, &relative(&path, root))?;

        let earlier_bests = self.best_scores(&mut record);
        for result in &mut results {
            for case in &mut result.cases {
                self.record_score(&mut record, &result.solution, case);
            }
        }
        // The best scores are known only once all of the solutions have been recorded.
        let bests = self.best_scores(&mut record);
        for case in results.iter_mut().flat_map(|result| &mut result.cases) {
            let score = case.earned();
            if let Some(standing) = &mut case.standing {
                let best = bests.get(case.name.as_str()).copied();
                let earlier_best = earlier_bests.get(case.name.as_str()).copied();
                standing.best = best;
                standing.is_new_best =
                    score == best && earlier_best.is_some() && earlier_best != best;
            }
        }
        // A debug build's scores are not saved. It is slower, so a search that runs against the
        // clock gets less far in it.
        if self.problem.variant == Variant::Debug {
            return Ok(());
        }
        record.save(&path)
    }

    /// Gives the best score on each case that has one, by the case's name.
    fn best_scores(&self, record: &mut ScoreRecord) -> HashMap<&str, f64> {
        let mut bests: HashMap<&str, f64> = HashMap::new();
        for (&name, &input_digest) in &self.input_digests {
            let recorded = record.case(name, input_digest);
            let best = match self.objective {
                Objective::Min => recorded.lowest,
                Objective::Max => recorded.highest,
            };
            if let Some(best) = best {
                bests.insert(name, best);
            }
        }
        bests
    }

    /// Adds one score to the record, and notes in the case's standing what the same solution scored
    /// last time. The caller fills in the best score.
    fn record_score(&self, record: &mut ScoreRecord, solution: &str, case: &mut CaseResult) {
        let Some(&input_digest) = self.input_digests.get(case.name.as_str()) else {
            return;
        };
        if case.verdict() == Verdict::JudgeError {
            return;
        }
        let recorded = record.case(&case.name, input_digest);
        let score = case.earned();
        let previous = match recorded.last.insert(solution.to_owned(), score) {
            None => Previous::Unknown,
            Some(None) => Previous::Failed,
            Some(Some(last_score)) => Previous::Scored(last_score),
        };
        if let Some(score) = score {
            recorded.lowest = Some(recorded.lowest.unwrap_or(score).min(score));
            recorded.highest = Some(recorded.highest.unwrap_or(score).max(score));
        }
        case.standing = Some(Standing {
            best: None,
            is_new_best: false,
            previous,
        });
    }
}
