//! Keeps the lines of a generated `repeat` to a rule such as
//! `x is added by "+" and removed by "-"`.
//!
//! The *tag* of a line is its first token, and its *item* is the tokens after that. A removing line
//! gets an item that is there. Any other line is drawn freely, and is retried if it breaks the rule.

use super::generator::{GenerateError, SpecGenerator};
use crate::input::bounds::UpdatesRule;
use crate::input::constraints::updates::{apply_line, collection_before_line, is_about};
use crate::input::spec::{Field, Variable};

impl SpecGenerator<'_> {
    /// Returns the item for a line that has only its tag so far, from the last token to the first.
    /// It is empty if the line removes nothing. `line_start` is the line's place in the output.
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
            item.reverse();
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
        for &UpdatesRule { rule, updates } in &self.bounds.updates {
            if !is_about(updates, forms) {
                continue;
            }
            let line = String::from_utf8_lossy(&self.output[line_start..]);
            let tokens: Vec<String> = line.split_whitespace().map(str::to_owned).collect();
            let collection = collection_before_line(updates, rule, &mut self.known);
            if apply_line(updates, &tokens, collection).is_some() {
                return Err(GenerateError::BrokenRule(rule));
            }
        }
        Ok(())
    }
}
