//! The score of one case: what the case is worth, what the checker awards, and what that earns.
//!
//! A *checker* is a problem's program that judges an output, and that may give it a score.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::verdict::Verdict;

/// Scores that differ by no more than this count as equal. A checker prints only a few decimals,
/// while a case may be worth a third of 100.
const SCORE_TOLERANCE: f64 = 1e-6;

/// The score that a checker gives an output that it accepts.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Award {
    /// A fraction of what the case is worth, from 0 to 1.
    Share(f64),
    Points(f64),
}

/// What a case is worth.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum MaxScore {
    /// The case gets no score, and only has to pass.
    #[default]
    Nothing,
    /// The case is worth this many points, and earns them all unless the checker gives a score.
    UpTo(f64),
    /// The case is worth `max`, but earns only `default` unless the checker gives a score.
    WithDefault { max: f64, default: f64 },
    /// The case earns whatever the checker says, as in an optimisation problem.
    Open,
}

impl MaxScore {
    /// Returns the score of a case that is not accepted: no points, out of this maximum. It is
    /// `None` for a case that only has to pass.
    pub fn score_of_failure(self) -> Option<Score> {
        let max = match self {
            MaxScore::Nothing => return None,
            MaxScore::UpTo(max) | MaxScore::WithDefault { max, .. } => Some(max),
            MaxScore::Open => None,
        };
        Some(Score { points: 0.0, max })
    }

    /// Returns the score of an accepted case, or `None` if the case only has to pass. If the
    /// `award` does not suit the case, the error says what the checker did, in words that follow
    /// its name: "gave a negative score".
    pub fn earned(self, award: Option<Award>) -> Result<Option<Score>, String> {
        let score = match self {
            MaxScore::Nothing => return Ok(None),
            MaxScore::UpTo(max) => score_out_of(max, award.unwrap_or(Award::Points(max)))?,
            MaxScore::WithDefault { max, default } => {
                score_out_of(max, award.unwrap_or(Award::Points(default)))?
            }
            MaxScore::Open => open_score(award)?,
        };
        Ok(Some(score))
    }
}

/// Turns the checker's `award` into a score, for a case that is worth `max` points.
fn score_out_of(max: f64, award: Award) -> Result<Score, String> {
    let points = match award {
        // A checker does not know that a case is worth nothing, so any score is fine there.
        _ if max == 0.0 => 0.0,
        Award::Share(share) => share * max,
        Award::Points(points) if is_below(max, points) => {
            let (points, max) = (format_points(points), format_points(max));
            return Err(format!(
                "gave {points} points to a case that is worth {max}: see `full_score`"
            ));
        }
        Award::Points(points) if points < 0.0 => return Err("gave a negative score".to_owned()),
        Award::Points(points) => points,
    };
    Ok(Score {
        points,
        max: Some(max),
    })
}

/// Turns the checker's `award` into a score, for a case that has no maximum.
fn open_score(award: Option<Award>) -> Result<Score, String> {
    match award {
        Some(Award::Points(points)) => Ok(Score { points, max: None }),
        Some(Award::Share(_)) => Err(
            "gave a fraction of full marks, but no `points` say what the case is worth".to_owned(),
        ),
        None => Err("accepted the output, but gave no score".to_owned()),
    }
}

/// What a case, a group or a whole solution has earned.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Score {
    pub points: f64,
    /// The most that it could have earned, or `None` if there is no upper bound.
    pub max: Option<f64>,
}

impl Score {
    /// Whether the points fall short of the maximum. That includes having no points.
    pub fn is_partial(self) -> bool {
        self.max.is_some_and(|max| is_below(self.points, max))
    }

    pub fn is_over_its_max(self) -> bool {
        self.max.is_some_and(|max| is_below(max, self.points))
    }
}

/// Writes `30/100`, or only the points if there is no maximum.
impl fmt::Display for Score {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let points = format_points(self.points);
        match self.max {
            Some(max) => formatter.pad(&format!("{points}/{}", format_points(max))),
            None => formatter.pad(&points),
        }
    }
}

/// The part of a case's result that totals and expectations depend on.
#[derive(Clone, Copy)]
pub struct ScoredCase<'a> {
    pub name: &'a str,
    pub verdict: Verdict,
    /// This is `None` for a case that only has to pass.
    pub score: Option<Score>,
    /// What the checker said, escaped for display. It is empty if there is no message.
    pub message: &'a str,
}

impl ScoredCase<'_> {
    /// Whether the case is accepted, and has lost no points.
    pub fn has_full_marks(&self) -> bool {
        self.verdict == Verdict::Accepted && !self.score.is_some_and(Score::is_partial)
    }
}

/// Whether `value` is below `bound` by more than a rounding error.
pub(super) fn is_below(value: f64, bound: f64) -> bool {
    value < bound - SCORE_TOLERANCE
}

/// Writes a number of points with at most six decimals, and commas between thousands: `1,000.5`.
pub fn format_points(number: f64) -> String {
    let unsigned = format!("{:.6}", number.abs());
    let (whole, decimals) = unsigned.split_once('.').unwrap_or((&unsigned, ""));
    let decimals = decimals.trim_end_matches('0');

    let mut text = String::new();
    if is_below(number, 0.0) {
        text.push('-');
    }
    for (index, digit) in whole.char_indices() {
        let digits_left = whole.len() - index;
        if index > 0 && digits_left.is_multiple_of(3) {
            text.push(',');
        }
        text.push(digit);
    }
    if !decimals.is_empty() {
        text.push('.');
        text.push_str(decimals);
    }
    text
}
