//! The ways in which a group (a subtask) makes one score from the scores of its parts. Its parts
//! are the cases and the groups that are directly in it.

use serde::{Deserialize, Serialize};

/// The value of a group's `aggregate` key.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Aggregate {
    /// The group earns all its points if every case gets full marks, and otherwise nothing.
    #[default]
    All,
    Min,
    Max,
    Avg,
    Sum,
    /// The parts are added up to the first one that fails. They are taken in the order of their
    /// names' bytes, as in Kattis's legacy format, so `10` comes before `2`.
    SumUntilFailure,
}

impl Aggregate {
    /// Each value with the name that it has in settings.
    pub const NAMED: [(&str, Aggregate); 6] = [
        ("all", Aggregate::All),
        ("min", Aggregate::Min),
        ("max", Aggregate::Max),
        ("avg", Aggregate::Avg),
        ("sum", Aggregate::Sum),
        ("sum-until-failure", Aggregate::SumUntilFailure),
    ];

    /// Makes one number from the points of a group's parts. An empty list gives 0. `All` and
    /// `SumUntilFailure` just add here, because it is the caller that knows which parts failed.
    pub fn combine(self, points: &[f64]) -> f64 {
        if points.is_empty() {
            return 0.0;
        }
        let sum: f64 = points.iter().sum();
        let combined = match self {
            Aggregate::Min => points.iter().copied().fold(f64::INFINITY, f64::min),
            Aggregate::Max => points.iter().copied().fold(f64::NEG_INFINITY, f64::max),
            Aggregate::Avg => sum / points.len() as f64,
            Aggregate::All | Aggregate::Sum | Aggregate::SumUntilFailure => sum,
        };
        without_rounding_error(combined)
    }
}

/// Rounds to nine decimals, so that three thirds of 100 make 100. A large number is left alone,
/// because an `f64` has too few digits to scale it up and back without changing it.
fn without_rounding_error(points: f64) -> f64 {
    if points.abs() < 1e6 {
        (points * 1e9).round() / 1e9
    } else {
        points
    }
}
