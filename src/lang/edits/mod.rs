//! Lists the small edits of a source, such as `<` to `<=`, for `judge why` and `judge mutants`.
//!
//! A source with one edit is a *mutant*. Compiling each of a thousand mutants would take minutes,
//! so many go into one *combined source*, in which a number chooses the mutant at run time. A
//! *site* is a part of the source, such as a condition, that can be chosen in that way.
//!
//! This folder has what is the same in all languages. A language's family splits a source into
//! tokens (`code.rs`), describes it in an `Outline` (`outline.rs`), and offers that through an
//! `Editing` (`editing.rs`). `finder.rs` then goes through the outline's expressions:
//!
//! - `operators.rs`, `arithmetic.rs`, `numbers.rs`, `texts.rs`, `names.rs` and `omissions.rs`
//!   propose the edits.
//! - `place.rs` is the token that they look at, and `usage.rs` is what the whole source shows.
//! - `dialect.rs` has the words and operators that differ between languages.
//! - `edit.rs` has one edit, and `combined.rs` writes a combined source.

mod arithmetic;
mod code;
mod combined;
mod dialect;
mod edit;
mod editing;
mod finder;
mod names;
mod numbers;
mod omissions;
mod operators;
mod outline;
mod place;
#[cfg(test)]
mod tests;
mod texts;
mod usage;

pub use code::{Code, Token, TokenKind, join_operators};
pub use combined::{Combined, CombinedWriter, MutantLines, SiteSyntax};
pub use dialect::{Dialect, NewNumber, swap};
pub use edit::{Change, Edit, EditKind, EditList, Site, SiteForm};
pub use editing::{
    COMBINED_STEM, Diagnostic, EditRequest, Editing, Goal, choose_by_variable, line_in_combined,
};
pub use finder::find_edits;
pub use numbers::other_lengths;
pub use outline::{Outline, Purpose, Scope, ValueKind};
