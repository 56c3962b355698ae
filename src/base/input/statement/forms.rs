//! Finds the forms that a problem statement gives for query lines, such as `1 l r` and `ADD x`.
//!
//! The statement is read a *clause*, about one sentence, at a time. Among its tokens, a `Name` is a
//! variable, and a token is *glued* if no space comes before it.

use super::prose::{base_name, is_one_of};
use crate::input::spec::formula::{Token, TokenKind};

/// A form starts its clause, or follows one of these: `queries of the form "1 l r"`, `type 2: 2 x`.
const BEFORE_A_FORM: &[&str] = &["\"", "'", ":", "form", "format"];

/// One of the forms that a line of the input may take.
pub struct LineForm {
    /// The fixed first token, which tells this form from the others: the `1` of `1 l r`.
    pub tag: String,
    /// The variables after the tag, without their subscripts.
    pub names: Vec<String>,
}

/// Finds everything in a clause that looks like a form. `infer` keeps those that fit the samples.
pub fn line_forms(tokens: &[Token]) -> Vec<LineForm> {
    (0..tokens.len())
        .filter(|&at| at == 0 || is_one_of(&tokens[at - 1], BEFORE_A_FORM))
        .filter_map(|at| form_starting_at(tokens, at))
        .collect()
}

fn form_starting_at(tokens: &[Token], at: usize) -> Option<LineForm> {
    let tag = &tokens[at];
    // A variable is no tag, but a capital letter, as in `Q l r`, may only look like a variable.
    let is_literal = tag.kind != TokenKind::Name && tag.text != "\"";
    let is_in_capitals = tag.text.chars().all(char::is_uppercase);
    if !is_literal && !is_in_capitals {
        return None;
    }
    // The tag may be in quotes of its own, as in `"add" x y`.
    let names: Vec<String> = tokens[at + 1..]
        .iter()
        .skip_while(|token| token.text == "\"" && token.is_glued)
        .take_while(|token| token.kind == TokenKind::Name && !token.is_glued)
        .map(|token| base_name(&token.text).to_owned())
        .collect();
    // A tag with no names counts only if it touches its opening quote, as in `"pop"`.
    let touches_opener = at > 0 && tag.is_glued;
    if names.is_empty() && !touches_opener {
        return None;
    }
    Some(LineForm {
        tag: tag.text.clone(),
        names,
    })
}
