//! Makes a failing input simpler by editing its text: it drops parts, and lowers numbers.
//!
//! The edits follow a *spec*, which describes the input's format. That is the problem's own if it
//! can tell whether an edited input is valid, and is otherwise inferred from generated inputs. A
//! *validator* is a program that says whether an input is valid.

use super::shrinker::Shrinker;
use crate::error::Result;
use crate::input::cuts::{self, Counts, Edit};
use crate::input::numbers::{self, JointDecrease};
use crate::input::{ShrinkGuide, SpecTrust, Statement, Text, infer_spec};
use crate::workflow::generating::input_source::GeneratorArgs;

// A problem with no spec has its input's format inferred from this many generated inputs.
const FORMAT_EXAMPLES: u64 = 4;
const MAX_FORMAT_EXAMPLE_BYTES: usize = 256 << 10;

impl Shrinker<'_> {
    /// Edits the best input until no edit makes it any simpler. If no spec vouches for it, its
    /// format is first inferred from examples that are generated with `example_args`.
    pub fn edit_until_stuck(&mut self, example_args: GeneratorArgs) -> Result<()> {
        if self.format.trust != SpecTrust::Decides {
            self.infer_format(example_args)?;
        }
        while self.try_each_kind_of_edit()? {}
        Ok(())
    }

    fn infer_format(&mut self, example_args: GeneratorArgs) -> Result<()> {
        let inputs = self.generate(example_args, FORMAT_EXAMPLES, MAX_FORMAT_EXAMPLE_BYTES)?;
        let mut examples: Vec<Text> = inputs.iter().map(|input| Text::parse(input)).collect();
        examples.push(self.best_text.clone());
        self.format = ShrinkGuide {
            spec: infer_spec(&examples, &[], &Statement::default()).ok(),
            // With a validator to decide, the inferred spec only suggests edits. With none, edits
            // have to keep to it.
            trust: if self.can_validate {
                SpecTrust::Suggests
            } else {
                SpecTrust::Steers
            },
        };
        Ok(())
    }

    /// Tries one kind of edit after another, until one makes the input simpler. Returns whether any
    /// did. The kinds that are cheap and remove most come first.
    pub fn try_each_kind_of_edit(&mut self) -> Result<bool> {
        let range = self.number_range;
        // A cut drops part of a list and lowers its count to match. A merge adds one number to
        // another and drops it. A flattening sets many numbers to small ones at once.
        if self.try_edits(|text, format| cuts::cuts(text, format, Counts::KeptTrue))?
            || self.try_edits(|text, format| numbers::merges(text, format, range))?
            || self.try_edits(|text, format| numbers::flattenings(text, format, range))?
        {
            return Ok(true);
        }
        // The inferred format may be wrong. If a validator decides, edits may as well go against
        // it.
        let mut counts = Counts::KeptTrue;
        if self.format.trust == SpecTrust::Suggests {
            counts = Counts::Ignored;
            if self.try_edits(|text, format| cuts::cuts(text, format, Counts::Ignored))?
                || self.try_edits(|text, _| cuts::blind_cuts(text))?
            {
                return Ok(true);
            }
        }
        // A lowering moves numbers towards 0, and a transfer moves part of one to a later one.
        Ok(
            self.try_decreases(numbers::lowerings(&self.best_text, &self.format, counts))?
                || self.try_decreases(numbers::transfers(&self.best_text, &self.format))?,
        )
    }

    /// Goes once through one kind of edit, and returns whether any succeeded. After a success the
    /// edits are listed anew for the changed text, and are tried from the same position on.
    fn try_edits(&mut self, list_edits: impl Fn(&Text, &ShrinkGuide) -> Vec<Edit>) -> Result<bool> {
        let mut start = 0;
        let mut has_shrunk = false;
        loop {
            let edits = list_edits(&self.best_text, &self.format);
            let apply = |text: &Text, position: usize| edits[position](text).render();
            let Some(position) = self.keep_first_success(start..edits.len(), apply)? else {
                return Ok(has_shrunk);
            };
            start = position;
            has_shrunk = true;
        }
    }

    /// Returns whether any of the numbers went down.
    fn try_decreases(&mut self, decreases: Vec<JointDecrease>) -> Result<bool> {
        let mut has_shrunk = false;
        for decrease in decreases {
            has_shrunk |= self.decrease_as_far_as_possible(&decrease)?;
        }
        Ok(has_shrunk)
    }

    /// Tries a few likely amounts, the largest first. If one keeps the failure, this searches by
    /// halves between that amount and the larger one before it, which did not.
    fn decrease_as_far_as_possible(&mut self, decrease: &JointDecrease) -> Result<bool> {
        let original = self.best_text.clone();
        let decreased_by = |amount: i128| decrease.applied(&original, amount).render();
        let most = decrease.max_amount(&original, self.number_range);
        let mut amounts: Vec<i128> = vec![most, most - 1, most / 2, 2, 1];
        amounts.retain(|amount| (1..=most).contains(amount));
        let first_success = self.keep_first_success(0..amounts.len(), |_, position| {
            decreased_by(amounts[position])
        })?;
        let Some(position) = first_success else {
            return Ok(false);
        };
        let mut good_amount = amounts[position];
        let mut bad_amount = if position == 0 {
            most
        } else {
            amounts[position - 1]
        };
        while bad_amount - good_amount > 1 {
            let middle = good_amount + (bad_amount - good_amount) / 2;
            if self
                .keep_first_success(0..1, |_, _| decreased_by(middle))?
                .is_some()
            {
                good_amount = middle;
            } else {
                bad_amount = middle;
            }
        }
        Ok(true)
    }
}
