//! Works out what a solution scores on one case, from what the checker gave and the case's maximum.
//!
//! The checker is the problem's program for judging an output. The score that it gives is the
//! `award` of a `Finding`: either a number of points, or a share of what the case is worth.

use crate::judge::tools::with_message;
use crate::problem::Case;
use crate::results::{CaseResult, Finding};
use crate::scoring::{Award, MaxScore, Score, format_points};
use crate::verdict::Verdict;

pub struct ScoredFinding {
    pub finding: Finding,
    /// This is `None` for a case that has no points, and only has to pass.
    pub score: Option<Score>,
}

/// Gives the score that goes with a verdict.
///
/// Scoring can turn an accepted output into a failure: part of the marks is not enough on a case
/// that only has to pass, and more than the maximum is a fault of the checker.
pub fn score_finding(finding: Finding, max_score: MaxScore) -> ScoredFinding {
    let failed = |finding: Finding| ScoredFinding {
        finding,
        score: max_score.score_of_failure(),
    };
    if !finding.passed() {
        return failed(finding);
    }
    let score = match max_score.earned(finding.award) {
        Ok(score) => score,
        Err(fault) => {
            return failed(Finding::new(
                Verdict::JudgeError,
                format!("the checker {fault}"),
            ));
        }
    };
    if score.is_none()
        && let Some(Award::Share(share)) = finding.award
        && share < 1.0
    {
        let shortfall = format!(
            "the checker gives it {}% of full marks",
            format_points(share * 100.0)
        );
        let message = with_message(&shortfall, &finding.message.unwrap_or_default());
        return ScoredFinding {
            finding: Finding::new(Verdict::WrongAnswer, message),
            score: None,
        };
    }
    ScoredFinding { finding, score }
}

/// Reuses a result for `duplicate`, a case that has the same files but may be worth other points.
pub fn rescore_for(duplicate: &Case, result: CaseResult) -> CaseResult {
    let ScoredFinding { finding, score } = score_finding(result.finding, duplicate.max_score);
    CaseResult {
        name: duplicate.name.clone(),
        path: duplicate.label.clone(),
        finding,
        score,
        ..result
    }
}
