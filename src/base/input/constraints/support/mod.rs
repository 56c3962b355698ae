//! The types and helpers for the files in `constraints/`, each of which implements one kind of rule
//! on a problem's input.
//!
//! `sentence.rs` and `comparison.rs` serve to parse a rule, and `summary.rs` to describe it.
//! `column.rs` serves to check and generate whole arrays, `components.rs` and `visits.rs` to
//! check graphs, and `reference.rs` tells the shrinker which numbers depend on a count.

mod column;
mod comparison;
mod components;
mod reference;
mod sentence;
mod summary;
mod visits;

pub use column::{ColumnFault, ColumnPlanner, first_repeat, label_at, position_of_label};
pub use comparison::{comparison_text, find_sign, parse_comparison};
pub use components::Components;
pub use reference::{Reference, ReferenceKind, counter_of, counter_of_column};
pub use sentence::{Sentence, SentenceNotation, first_label_text, names_text};
pub use summary::{Parity, RuleSummary, TokenRule, TokenSet};
pub use visits::visits_from_root;
