//! One row of the diff that a report shows between the expected answer and a wrong output.

use serde::{Deserialize, Serialize};

/// Which of the two texts has a row's line.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiffSide {
    /// The line is the same in both, and is shown for context.
    Both,
    /// Only the answer has the line.
    Expected,
    /// Only the output has the line.
    Got,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiffRow {
    pub side: DiffSide,
    /// The number of the line, from 1. A line that both texts have gets its number in the output.
    pub line: u64,
    /// The line's text before, at and after the first difference, escaped and cut to fit a screen.
    /// A line that does not hold the first difference has all its text in the first part.
    pub parts: [String; 3],
}
