//! The types that the passes and the constructs hand to each other, and the helpers that several
//! constructs share.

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
