//! What the shrinker knows of an input's structure, and whether an edited input still has it.
//!
//! The *shrinker* makes a failing input simpler. A *spec* describes the input's layout and rules. A
//! *validator* is a program that says whether an input is valid for the problem.

use super::outline;
use super::sequence::Sequence;
use crate::input::bounds::Bounds;
use crate::input::read::keeps_every_rule;
use crate::input::spec::{Item, Spec};
use crate::input::text::Text;

/// How far the shrinker relies on the spec to tell whether a shrunk input is valid.
#[derive(Clone, Copy, Default, PartialEq)]
pub enum SpecTrust {
    /// A validator decides, and the spec only suggests edits.
    #[default]
    Suggests,
    /// There is no validator, and the spec was inferred from a generator's output. Edits keep to
    /// the spec, as there is nothing else to go by, but may still be invalid.
    Steers,
    /// Whatever the spec accepts is valid.
    Decides,
}

/// The spec by which an input is shrunk, and how far it can be relied on.
#[derive(Default)]
pub struct ShrinkGuide {
    /// The spec that describes the input, or `None` if no layout fits.
    pub spec: Option<Spec>,
    pub trust: SpecTrust,
}

impl ShrinkGuide {
    /// Lists what the spec finds to cut from in a text, such as an array with its count.
    pub(super) fn sequences(&self, text: &Text) -> Vec<Sequence> {
        match &self.spec {
            Some(spec) => outline::sequences(spec, text),
            None => Vec::new(),
        }
    }

    /// Whether the spec has a rule such as `n is prime`, which most cuts would break.
    pub(super) fn forbids_some_lengths(&self) -> bool {
        let mut summaries = self.spec.iter().flat_map(Spec::rule_summaries);
        summaries.any(|summary| summary.forbids_some_lengths)
    }

    /// Whether an edited text keeps closely enough to the spec to be worth running the solution on.
    pub fn fits(&self, text: &Text) -> bool {
        let Some(spec) = &self.spec else { return true };
        if self.trust == SpecTrust::Suggests {
            // A validator that reads tokens would let lines merge, but a solution that reads lines
            // would then fail for another reason. So a fixed number of lines has to stay.
            let has_fixed_lines = spec.layout.len() > 1
                && spec.layout.iter().all(|item| matches!(item, Item::Line(_)));
            return !has_fixed_lines || text.lines.len() == spec.layout.len();
        }
        keeps_every_rule(&Bounds::without_narrowing(spec), text)
    }
}
