//! Reads the list of values that a problem statement allows for a variable: "t in {1, 2}", or "c is
//! either 'L' or 'R'".

use super::prose::{is_one_of, text_at, tokens_until};
use crate::input::spec::formula::{Token, TokenKind};

/// The values that one variable may take.
pub struct Choices {
    /// The variable as it is written, with its subscript.
    pub name: String,
    pub values: Vec<String>,
}

/// Reads a list of choices, if the token `at` is the "in", "is" or "are" that follows its variable.
pub fn choices_at(tokens: &[Token], at: usize) -> Option<Choices> {
    let subject = tokens[..at].last()?;
    let values = match tokens[at].text.as_str() {
        "in" if text_at(tokens, at + 1) == "{" => set_members(&tokens[at + 2..])?,
        "is" | "are" if subject.kind == TokenKind::Name => alternatives(&tokens[at + 1..])?,
        _ => return None,
    };
    Some(Choices {
        name: subject.text.clone(),
        values,
    })
}

/// Reads what follows a set's opening brace, such as `1, 2, 3}`. Returns `None` for a set that is
/// not written in full, such as `{1, ..., n}`.
fn set_members(tokens: &[Token]) -> Option<Vec<String>> {
    let mut members: Vec<String> = Vec::new();
    for member_tokens in tokens_until(tokens, &["}"]).split(|token| token.text == ",") {
        let member: String = member_tokens
            .iter()
            .map(|token| token.text.trim_matches('"'))
            .collect();
        if member == "..." {
            return None;
        }
        if !member.is_empty() {
            members.push(member);
        }
    }
    Some(members)
}

/// Reads "either -1, 0 or 1". Returns `None` if there is no "or", or if an alternative is prose.
fn alternatives(tokens: &[Token]) -> Option<Vec<String>> {
    let list: Vec<&Token> = tokens_until(tokens, &[")", ".", "—", ";"])
        .iter()
        .filter(|token| !is_one_of(token, &["either", "equal", "to", "\"", "'"]))
        .collect();
    if !list.iter().any(|token| token.text == "or") {
        return None;
    }
    let mut values: Vec<String> = Vec::new();
    for alternative in list.split(|token| is_one_of(token, &[",", "or"])) {
        match alternative {
            [] => {}
            [value] => values.push(value.text.clone()),
            [sign, value] if sign.text == "-" => values.push(format!("-{}", value.text)),
            _ => return None,
        }
    }
    Some(values)
}
