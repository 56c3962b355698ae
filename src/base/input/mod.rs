//! Describes the structure of a problem's input by a *spec*, and checks, generates and shrinks
//! inputs by that spec.
//!
//! A spec is a layout, such as `n` and then `a[n]`, with rules, such as `1 <= n <= 100`. It can
//! be inferred from a problem's samples and the text of its statement. Nothing here touches files
//! or processes.
//!
//! Start with `spec/model.rs` for what a spec holds, and `constraints/` for each kind of rule. Most
//! other files belong to a *pass* over a spec:
//!
//! | Pass | From | To |
//! |---|---|---|
//! | `notation/` | A spec's text | A [`Spec`], and back |
//! | `page/`, `page_samples/` | A pasted page | A [`Page`], with the sections of its statement and its limits, and its samples |
//! | `statement/`, `infer/` | A statement and samples | A [`Spec`] |
//! | `derive_bounds.rs`, `narrow.rs`, `reused_names.rs` | A spec | The [`Bounds`] of its variables |
//! | `read/`, `check.rs` | A spec and an input | The rules that the input breaks. `read/` walks the layout, and `check.rs` tests each rule |
//! | `strict.rs` | A spec and a file's bytes | The faults in its white space, and in how its numbers are spelled |
//! | `generate/`, `largest.rs` | A spec and a seed | An input |
//! | `small_changes.rs` | A spec and an input | A legal input that is nearly the same |
//! | `value_cap.rs` | A spec | A spec that allows only small values |
//! | `quantities.rs` | A spec and an input | The counts, lengths and values that a program's time may depend on |
//! | `shrink/` | A spec and an input | Simpler inputs, with parts cut out or numbers lowered |
//! | `multi_test.rs` | A spec and an input with several tests | Inputs that hold only some of the tests |
//!
//! The passes share this data:
//!
//! - `text.rs` holds an input as lines of tokens;
//! - `bounds.rs` holds the range of each variable, and `link.rs` the comparisons between variables;
//! - `sequence_rule.rs` holds which values a rule about a whole array or table covers;
//! - `condition.rs` holds what rules demand of values beyond comparisons, and `members.rs` the
//!   numbers that such a demand leaves;
//! - `known.rs` holds the values that have been read or generated so far;
//! - `collection.rs` holds the items that an input's lines have added and not removed;
//! - `constants.rs` holds the numbers and texts in a program's source, which are worth trying;
//! - `measure.rs` holds a generated input with how large it is;
//! - `observation.rs` holds what the samples show of one variable;
//! - `style.rs` holds the pattern that generated values follow, such as all equal or sorted.

#[cfg(test)]
mod aiming_tests;
mod bounds;
mod check;
mod collection;
mod condition;
mod constants;
mod constraints;
mod derive_bounds;
mod generate;
#[cfg(test)]
mod golden_tests;
mod infer;
mod known;
pub mod largest;
mod link;
mod measure;
mod members;
mod multi_test;
mod narrow;
mod notation;
mod observation;
mod page;
mod page_samples;
pub mod quantities;
mod read;
mod reused_names;
mod sequence_rule;
mod shrink;
mod small_changes;
pub mod spec;
mod statement;
#[cfg(test)]
mod steering_tests;
mod strict;
mod style;
#[cfg(test)]
mod tests;
mod text;
mod value_cap;

pub use bounds::Bounds;
pub use constants::Constants;
pub use generate::{Aim, GenerateOptions, Scale, SmallestInputs, generate, generate_aimed};
pub use infer::{LayoutMismatch, infer_spec};
pub use measure::{GeneratedInput, measured};
pub use multi_test::{MultiTestInput, NoTests};
pub use page::{
    JoinedSample, Limits, MAX_PAGE_LINES, Page, PageSample, RowCount, Sample, Section, SectionKind,
    Title,
};
pub use page_samples::{PageSamples, samples_of, spec_of_samples};
pub use read::{Violation, first_violation, keeps_every_rule};
pub use shrink::{ShrinkGuide, SpecTrust, cuts, numbers, split_tests};
pub use small_changes::with_small_changes;
pub use spec::Spec;
pub use statement::{AnswerFacts, Statement};
pub use strict::strict_violations;
pub use text::{PlacedNumber, Text};
pub use value_cap::with_values_up_to;
