//! Recognises a statement of C or C++ that starts with a macro, and is no ordinary expression.
//!
//! Macros are not expanded, and some are defined in a header. So `rep(i, n)` is known for a loop by
//! the statement that follows it, and is taken to declare any name that is new.

use std::ops::Range;

use super::expressions::{read_expression, read_site};
use super::reader::Reader;
use crate::lang::edits::{Code, Purpose, SiteForm, TokenKind, ValueKind};

#[derive(Clone, Copy, PartialEq)]
pub enum MacroRole {
    /// The macro heads the next statement, as `for (…)` does.
    Header,
    /// It stands for whole statements. Braces around it would hide what it declares, or change
    /// what an `if` covers.
    Statement,
}

#[derive(Clone, Copy)]
pub struct MacroUse {
    pub role: MacroRole,
    /// The index after its name and its arguments.
    pub end: usize,
}

pub fn macro_use_at(reader: &Reader, start: usize) -> Option<MacroUse> {
    let code = reader.code;
    let name = code.text(start);
    if !code.is_name(start) || reader.types.is_type_word(name) || name == "decltype" {
        return None;
    }
    let has_arguments = code.text(start + 1) == "(";
    let end = if has_arguments {
        code.skip(start + 1)
    } else {
        start + 1
    };
    let role = match reader.source.macro_named(name) {
        Some(known) => role_by_definition(reader, known.body.clone(), end)?,
        None if code.text(end) == "{" || (has_arguments && starts_statement(code, end)) => {
            MacroRole::Header
        }
        None if has_arguments && declares_like_a_macro(reader, start) => MacroRole::Statement,
        None => return None,
    };
    Some(MacroUse { role, end })
}

/// `next` is the token after the macro's use.
fn role_by_definition(reader: &Reader, body: Range<usize>, next: usize) -> Option<MacroRole> {
    let code = reader.code;
    if body.is_empty() || matches!(code.before(body.end), ";" | "}") {
        return Some(MacroRole::Statement);
    }
    if starts_statement(code, next) {
        return Some(MacroRole::Header);
    }
    let has_several_statements = code.find(body.clone(), &[";"]).is_some();
    let is_declaration = reader.types.is_type_word(code.text(body.start))
        || code.text(body.start + 1) == "__VA_ARGS__";
    (has_several_statements || is_declaration).then_some(MacroRole::Statement)
}

/// Whether this token cannot continue an expression.
fn starts_statement(code: &Code, index: usize) -> bool {
    match code.text(index) {
        "{" => true,
        "++" | "--" => code.is_name(index + 1),
        "and" | "or" => false,
        _ => code.is(index, TokenKind::Word),
    }
}

/// Recognises the `INT(n, m)` of a library, by its capitals and its new names.
fn declares_like_a_macro(reader: &Reader, name: usize) -> bool {
    let code = reader.code;
    let arguments = code.split(code.inside(name + 1), ",");
    !code.text(name).contains(char::is_lowercase)
        && arguments
            .into_iter()
            .any(|argument| is_new_name(reader, argument))
}

/// Whether these tokens are just a name that nothing has declared.
fn is_new_name(reader: &Reader, tokens: Range<usize>) -> bool {
    let name = reader.code.text(tokens.start);
    tokens.len() == 1
        && reader.code.is_name(tokens.start)
        && !matches!(name, "true" | "false")
        && !reader.outline.sees(name)
        && !reader.types.is_type_word(name)
        && reader.source.macro_named(name).is_none()
}

/// `name` is the index of the macro's name.
pub fn read_macro_arguments(reader: &mut Reader, name: usize, role: MacroRole) {
    let code = reader.code;
    if code.text(name + 1) != "(" {
        return;
    }
    let arguments = code.split(code.inside(name + 1), ",");
    let has_counter = role == MacroRole::Header && arguments.len() > 1 && arguments[0].len() == 1;
    let mut declared: Vec<&str> = Vec::new();
    for (position, argument) in arguments.into_iter().enumerate() {
        let first = code.text(argument.start);
        let is_plain_value = !code.is_name(argument.start) || reader.outline.sees(first);
        if (has_counter && position == 0) || is_new_name(reader, argument.clone()) {
            declared.push(first);
        } else if reader.types.is_type_word(first) {
            continue;
        } else if role == MacroRole::Header && is_plain_value {
            read_site(reader, argument, Purpose::Value, SiteForm::Value);
        } else {
            // The macro may do anything with its argument, so only the code around it can hold
            // several versions.
            read_expression(reader, argument, Purpose::Value);
        }
    }
    for name in declared {
        reader.outline.declare(name, ValueKind::Unknown);
    }
}
