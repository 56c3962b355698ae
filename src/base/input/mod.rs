//! Describes the structure of a problem's input by a *spec*, and works with inputs by it.
//!
//! A spec is a layout, such as `n` and then `a[n]`, with rules, such as `1 <= n <= 100`. This
//! module infers a spec from samples and a statement, checks inputs against it, generates inputs
//! that it accepts, and proposes smaller versions of an input. It touches no files or processes.
//!
//! Start with `spec/model.rs` for what a spec holds, and `constraints/` for each kind of rule. The
//! rest are *passes* over a spec, and the data that they share.
//!
//! | Pass | From | To |
//! |---|---|---|
//! | `notation/` | A spec's text | A [`Spec`], and back |
//! | `statement/`, `infer/` | A statement and samples | A [`Spec`] |
//! | `derive_bounds.rs` | A spec | The [`Bounds`] of its variables |
//! | `read.rs`, `check.rs` | A spec and an input | The rules that the input breaks |
//! | `generate/`, `largest.rs` | A spec and a seed | An input |
//! | `shrink/` | A spec and an input | Simpler inputs |

mod bounds;
mod check;
mod constraints;
mod derive_bounds;
mod generate;
#[cfg(test)]
mod golden_tests;
mod infer;
mod known;
pub mod largest;
mod notation;
mod observation;
mod read;
mod shrink;
pub mod spec;
mod statement;
mod style;
#[cfg(test)]
mod tests;
mod text;

pub use bounds::Bounds;
pub use generate::{GenerateOptions, Scale, generate};
pub use infer::{LayoutMismatch, infer_spec};
pub use read::first_violation;
pub use shrink::{ShrinkGuide, SpecTrust, cuts, numbers, split_tests};
pub use spec::Spec;
pub use statement::Statement;
pub use text::Text;
