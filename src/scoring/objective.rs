//! Compares the scores of an optimisation problem, which are to be as small or as large as possible.

use serde::{Deserialize, Serialize};

/// The value of the `objective` setting, which says whether a lower or a higher score is better.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Min,
    Max,
}

impl Objective {
    /// Each value with the name that it has in settings.
    pub const NAMED: [(&str, Objective); 2] = [("min", Objective::Min), ("max", Objective::Max)];

    /// Whether `score` is strictly better than `other`.
    pub fn prefers(self, score: f64, other: f64) -> bool {
        match self {
            Objective::Min => score < other,
            Objective::Max => score > other,
        }
    }

    /// Rates a `score` from 0 to 1, by its ratio to the `best` one. So 200 against a best of 50, and
    /// 50 against a best of 200, both rate 0.25. A failure has no score, and rates 0.
    pub fn relative(self, score: Option<f64>, best: Option<f64>) -> f64 {
        let (Some(score), Some(best)) = (score, best) else {
            return 0.0;
        };
        if !self.prefers(best, score) {
            return 1.0;
        }
        // A ratio means nothing if one of the scores is zero, or their signs differ.
        let have_same_sign = score * best > 0.0;
        if !have_same_sign {
            return 0.0;
        }
        let smaller = score.abs().min(best.abs());
        let larger = score.abs().max(best.abs());
        smaller / larger
    }
}

/// The recorded scores that a solution's score on one case is compared with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// The best score that any solution has had on the case, this run included.
    pub best: Option<f64>,
    /// Whether this score beats the best one from the earlier runs.
    pub is_new_best: bool,
    pub previous: Previous,
}

/// How the same solution did on a case the last time that it was judged.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Previous {
    /// There is no record of that.
    Unknown,
    Failed,
    Scored(f64),
}

impl Previous {
    pub fn score(self) -> Option<f64> {
        match self {
            Previous::Scored(score) => Some(score),
            Previous::Unknown | Previous::Failed => None,
        }
    }
}
