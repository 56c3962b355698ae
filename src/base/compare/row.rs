//! One row of a diff.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum DiffSide {
    Both,
    Expected,
    Got,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct DiffRow {
    pub side: DiffSide,
    pub line: u64,
    /// The text before, at and after the first difference.
    pub parts: [String; 3],
}
