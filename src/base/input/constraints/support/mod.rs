//! The types by which the passes and the constructs talk to each other, and what several
//! constructs share.

mod column;
mod components;
mod reference;
mod sentence;
mod traits;

pub use column::{ColumnFault, ColumnPlanner, label_at, position_of_label};
pub use components::Components;
pub use reference::{Reference, ReferenceKind, counter_of, counter_of_column};
pub use sentence::{Sentence, SentenceNotation, first_label_text};
pub use traits::{Parity, TokenRule, TokenSet, Traits};
