//! The types and helpers for the files in `constraints/`, each of which implements one kind of rule
//! on a problem's input.
//!
//! `sentence.rs` serves to parse a rule, and `summary.rs` to describe it to the other modules.
//! `column.rs` serves to check and generate whole arrays, `components.rs` is a union-find for
//! graphs, and `reference.rs` tells the shrinker which numbers depend on a count.

mod column;
mod components;
mod reference;
mod sentence;
mod summary;

pub use column::{ColumnFault, ColumnPlanner, label_at, position_of_label};
pub use components::Components;
pub use reference::{Reference, ReferenceKind, counter_of, counter_of_column};
pub use sentence::{Sentence, SentenceNotation, first_label_text};
pub use summary::{Parity, RuleSummary, TokenRule, TokenSet};
