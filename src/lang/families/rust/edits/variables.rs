//! Declares the variables that a Rust pattern binds, and guesses which of them hold plain numbers.

use std::ops::Range;

use crate::lang::edits::{Code, Outline, TokenKind, ValueKind};

const NUMBER_TYPES: [&str; 14] = [
    "i8", "i16", "i32", "i64", "i128", "isize", "u8", "u16", "u32", "u64", "u128", "usize", "f64",
    "Usize1",
];
/// A value that is made with one of these words is a number, or has a type that rustc infers later.
const WORDS_OF_NUMBERS: [&str; 14] = [
    "+", "-", "*", "/", "%", "as", "len", "parse", "read", "next", "sum", "count", "MAX", "MIN",
];

/// Declares those of a function or a closure, or those that a macro such as `input!` reads.
pub fn declare_parameters(outline: &mut Outline, tokens: Range<usize>) {
    for parameter in outline.code.split(tokens, ",") {
        declare_typed(outline, parameter, ValueKind::Unknown);
    }
}

/// `tokens` are a pattern that may have a type after it. If it has none, `kind` is taken.
pub fn declare_typed(outline: &mut Outline, tokens: Range<usize>, kind: ValueKind) {
    let code = outline.code;
    let Some(colon) = code.find(tokens.clone(), &[":"]) else {
        declare_pattern(outline, tokens, kind);
        return;
    };
    let type_name = code.written(colon + 1..tokens.end);
    let kind = if NUMBER_TYPES.contains(&type_name) {
        ValueKind::Number
    } else if code.has(tokens.start..colon, &["(", "["]) {
        ValueKind::Unknown
    } else {
        ValueKind::Other(type_name.to_owned())
    };
    declare_pattern(outline, tokens.start..colon, kind);
}

pub fn declare_pattern(outline: &mut Outline, pattern: Range<usize>, kind: ValueKind) {
    let code = outline.code;
    for index in pattern {
        let name = code.text(index);
        let is_binding = code.is_name(index)
            && name.starts_with(char::is_lowercase)
            && !matches!(name, "self" | "true" | "false")
            && !matches!(code.text(index + 1), "::" | "(" | "{");
        if is_binding {
            outline.declare(name, kind.clone());
        }
    }
}

/// Guesses from a variable's first value.
pub fn kind_of_value(code: &Code, mut value: Range<usize>) -> ValueKind {
    if code.text(value.start) == "(" && code.skip(value.start) == value.end {
        value = code.inside(value.start);
    }
    if code.has(value.clone(), &["stdin", "stdout"]) && !code.has(value.clone(), &["parse"]) {
        return ValueKind::Other(code.written(value).to_owned());
    }
    let is_collection = code.text(value.start) == "&"
        || code.has(
            value.clone(),
            &["vec", "collect", "new", "|", ";", "split_whitespace"],
        );
    let is_number = code.is(value.start, TokenKind::Number) || code.has(value, &WORDS_OF_NUMBERS);
    if is_number && !is_collection {
        ValueKind::Number
    } else {
        ValueKind::Unknown
    }
}
