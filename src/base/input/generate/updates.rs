//! Keeps the lines of a generated `repeat` to a rule such as
//! `x is added by "+" and removed by "-"`.
//!
//! The *tag* of a line is its first token, and its *item* is the tokens after that. A removing line
//! gets an item that is there. Any other line is drawn freely, and is retried if it breaks the
//! rule.

use super::generator::{GenerateError, SpecGenerator};
use crate::input::bounds::UpdatesRule;
use crate::input::constraints::updates::{apply_line, collection_before_line, is_about};
use crate::input::spec::{Field, Variable};
use crate::input::style::Order;

impl<'a> SpecGenerator<'a> {
    /// Returns the tag that adds, if the line should have it. Adding and removing at random keeps a
    /// collection small, so a style with an order only adds in the first half of the lines.
    pub(super) fn tag_that_fills(&self, forms: &[Vec<Field>]) -> Option<&'a str> {
        let mut rules = self.bounds.updates.iter();
        let updates = rules.find(|rule| is_about(rule.updates, forms))?.updates;
        let is_filling = self.style.order != Order::Random
            && self.known.index < *self.turns_left.last()?
            && !self.is_retrying
            && self.choices.is_none();
        is_filling.then_some(&updates.adding_tag)
    }

    /// Returns the item for a line that has only its tag so far. It is empty if the line removes
    /// nothing. `line_start` is the line's place in the output.
    pub(super) fn item_to_remove(
        &mut self,
        forms: &[Vec<Field>],
        line_start: usize,
    ) -> Vec<String> {
        for &UpdatesRule { rule, updates } in &self.bounds.updates {
            let tag = self.output[line_start..].trim_ascii_end();
            if self.choices.is_some()
                || tag != updates.removing_tag.as_bytes()
                || !is_about(updates, forms)
            {
                continue;
            }
            let collection = collection_before_line(updates, rule, &mut self.known);
            let mut item = collection.pick(&mut self.random).unwrap_or_default();
            if updates.is_unordered {
                self.random.shuffle(&mut item);
            }
            return item;
        }
        Vec::new()
    }

    /// Writes a token that is not drawn, if the rules allow it here.
    pub(super) fn write_given_token(
        &mut self,
        variable: Variable,
        token: &str,
    ) -> Result<(), GenerateError> {
        match self.known.parse_value(variable, token) {
            Some(value) if self.is_legal(variable, value, token) => {
                self.write_value(variable, value, token)
            }
            _ => Err(GenerateError::NoValueFor(variable)),
        }
    }

    /// Applies the line that has just been written to the collections that it changes.
    pub(super) fn apply_updates(
        &mut self,
        forms: &[Vec<Field>],
        line_start: usize,
    ) -> Result<(), GenerateError> {
        for changed in &self.bounds.updates {
            if !is_about(changed.updates, forms) {
                continue;
            }
            let line = String::from_utf8_lossy(&self.output[line_start..]);
            let tokens: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
            apply_line(changed, &tokens, &mut self.known)
                .map_err(|_| GenerateError::BrokenRule(changed.rule))?;
        }
        Ok(())
    }
}
