//! What one case can earn, and what it does.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::verdict::Verdict;

/// Checkers print few decimals, and a third of 100 has many.
const SLACK: f64 = 1e-6;

/// What a checker gives an output that it accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    /// From 0 to 1, of what the case is worth.
    Share(f64),
    Points(f64),
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum MaxScore {
    /// It only has to pass.
    #[default]
    Nothing,
    UpTo(f64),
    /// It is worth `max`, but earns only `default` if the checker accepts it with no score.
    WithDefault {
        max: f64,
        default: f64,
    },
    /// Whatever the checker says.
    Open,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    /// `None` if there is no upper bound.
    pub max: Option<f64>,
}

/// As much of a case's result as scores and promises depend on.
#[derive(Clone, Copy)]
pub struct ScoredCase<'a> {
    pub name: &'a str,
    pub verdict: Verdict,
    pub score: Option<Score>,
    pub message: &'a str,
}

pub(super) fn is_below(value: f64, bound: f64) -> bool {
    value < bound - SLACK
}

impl MaxScore {
    /// The score of a case that is not accepted.
    pub fn forfeited(self) -> Option<Score> {
        match self {
            MaxScore::Nothing => None,
            MaxScore::UpTo(max) | MaxScore::WithDefault { max, .. } => Some(Score {
                points: 0.0,
                max: Some(max),
            }),
            MaxScore::Open => Some(Score {
                points: 0.0,
                max: None,
            }),
        }
    }

    /// The score of an accepted case, or what the checker did wrong.
    pub fn earned(self, award: Option<Award>) -> Result<Option<Score>, String> {
        let points = match (self, award) {
            (MaxScore::WithDefault { max, default }, _) => {
                return MaxScore::UpTo(max).earned(award.or(Some(Award::Points(default))));
            }
            (MaxScore::Nothing, _) | (MaxScore::UpTo(0.0), _) => 0.0,
            (MaxScore::UpTo(max), None) => max,
            (MaxScore::UpTo(max), Some(Award::Share(share))) => share * max,
            (MaxScore::UpTo(max), Some(Award::Points(points))) if is_below(max, points) => {
                let (points, max) = (figure(points), figure(max));
                return Err(format!(
                    "gave {points} points to a case that is worth {max}: see `full_score`"
                ));
            }
            (MaxScore::UpTo(_), Some(Award::Points(..0.0))) => {
                return Err("gave a negative score".to_owned());
            }
            (_, Some(Award::Points(points))) => points,
            (MaxScore::Open, Some(Award::Share(_))) => {
                return Err("gave a share of a case that has no `points`".to_owned());
            }
            (MaxScore::Open, None) => {
                return Err("accepted the output, but gave no score".to_owned());
            }
        };
        Ok(self.forfeited().map(|nothing| Score { points, ..nothing }))
    }
}

impl Score {
    pub fn is_partial(self) -> bool {
        self.max.is_some_and(|max| is_below(self.points, max))
    }

    pub fn is_over_its_max(self) -> bool {
        self.max.is_some_and(|max| is_below(max, self.points))
    }
}

impl ScoredCase<'_> {
    pub fn has_full_marks(&self) -> bool {
        self.verdict == Verdict::Accepted && !self.score.is_some_and(Score::is_partial)
    }
}

impl fmt::Display for Score {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let max = self
            .max
            .map(|max| format!("/{}", figure(max)))
            .unwrap_or_default();
        out.pad(&(figure(self.points) + &max))
    }
}

/// With at most six decimals, and commas between thousands.
pub fn figure(number: f64) -> String {
    let text = format!("{:.6}", number.abs());
    let (whole, decimals) = text.split_once('.').unwrap_or((&text, ""));
    let thousands = whole
        .as_bytes()
        .rchunks(3)
        .rev()
        .map(String::from_utf8_lossy);
    let sign = if is_below(number, 0.0) { "-" } else { "" };
    let text = format!(
        "{sign}{}.{decimals}",
        thousands.collect::<Vec<_>>().join(",")
    );
    text.trim_end_matches('0').trim_end_matches('.').to_owned()
}
