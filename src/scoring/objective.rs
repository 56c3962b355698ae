//! Scores that are to be made as small or as large as possible.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Objective {
    Min,
    Max,
}

/// What a solution made of a case the last time.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Previous {
    Unknown,
    Failed,
    Scored(f64),
}

/// What a case's score is held against.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Standing {
    /// That of any solution so far, this run included.
    pub best: Option<f64>,
    /// It beats a best from an earlier run.
    pub is_new_best: bool,
    pub previous: Previous,
}

impl Previous {
    pub fn score(self) -> Option<f64> {
        if let Previous::Scored(score) = self {
            Some(score)
        } else {
            None
        }
    }
}

impl Objective {
    pub const NAMED: [(&str, Objective); 2] = [("min", Objective::Min), ("max", Objective::Max)];

    pub fn prefers(self, score: f64, other: f64) -> bool {
        if self == Objective::Min {
            score < other
        } else {
            score > other
        }
    }

    /// From 0, for a failure, to 1, for the best.
    pub fn relative(self, score: Option<f64>, best: Option<f64>) -> f64 {
        let Some((score, best)) = score.zip(best) else {
            return 0.0;
        };
        let (near, far) = (score.abs().min(best.abs()), score.abs().max(best.abs()));
        match self.prefers(best, score) {
            false => 1.0,
            true if score * best > 0.0 => near / far,
            true => 0.0,
        }
    }
}
