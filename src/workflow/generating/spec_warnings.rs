//! Warns that an input which was made from a spec may break the problem's real rules.
//!
//! A spec describes an input's format and bounds. A *guess* is a rule that was only observed in the
//! cases, and an *unchecked* guarantee is one in the statement that no rule expresses. A
//! *validator* is a program of the user's that says whether an input is legal.

use crate::error::Message;
use crate::input::Spec;
use crate::problem::Problem;
use crate::workspace::advice;

/// Gives a note for each guarantee that the spec cannot check, and one for all that it guesses.
/// There are none if the problem has a validator, since that has the last word on every input.
pub fn spec_warnings(problem: &Problem, spec: &Spec) -> Vec<Message> {
    let mut warnings: Vec<Message> = Vec::new();
    if problem.has_written_validator() {
        return warnings;
    }
    for guarantee in &spec.unchecked {
        warnings.push(
            format!("the input may not be legal, since this is not checked: {guarantee}").into(),
        );
    }
    if let Some(last) = warnings.last_mut() {
        last.help = Some(advice::validator_filters(problem));
    }
    let guesses: Vec<String> = spec
        .rules
        .iter()
        .filter(|rule| rule.is_guess)
        .map(|rule| spec.rule_text(&rule.constraint))
        .collect();
    if !guesses.is_empty() {
        let guesses = guesses.join("; ");
        warnings.push(
            format!("the input may not be legal, since the spec only guesses: {guesses}").into(),
        );
    }
    warnings
}
