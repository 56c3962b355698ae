//! Tries small edits of a solution. A solution with one edit is a *mutant*.
//!
//! `why/` looks for the edits that make a failing solution right. `gaps/`, which is
//! `judge mutants`, looks for those that make a right solution wrong, and that its cases do not
//! notice. They share the rest:
//!
//! - `subject.rs` reads the solution and lists its edits, and `shown_edit.rs` describes one.
//! - `queue.rs` says which mutants are next, and `building.rs` builds them, many to a program.
//!   `blame.rs` says which of them a compiler has refused.
//! - `trial.rs` holds an input to try them on, and `input_pool.rs` generates more.
//! - `running.rs` runs a mutant on an input, and `screening.rs` does that for many mutants.
//! - `clock.rs` shares out the time, and `context.rs` holds it with the builder and the runner.
//! - `events.rs` has what is shown on the way.

mod blame;
mod building;
mod clock;
mod context;
mod events;
pub mod gaps;
mod input_pool;
mod queue;
mod running;
mod screening;
mod shown_edit;
mod subject;
mod trial;
pub mod why;

pub use clock::MutationOptions;
pub use events::{MutationDisplay, MutationEvent};
pub use shown_edit::{Hunk, ShownEdit};
pub use subject::can_edit;
