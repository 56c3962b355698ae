//! Edits the formats of `scanf` and `printf`. A *conversion* is the part for one value, such as
//! `%d`.

use std::ops::Range;

use super::reader::{Reader, Typed};
use crate::lang::edits::{Change, Edit, EditKind, Goal, TokenKind};

const CONVERSION_COST: u32 = 16;

struct Conversion {
    /// The bytes after the `%`, such as `5lld`.
    whole: Range<usize>,
    /// The bytes of just the letters, such as `lld`.
    letters: Range<usize>,
    /// The tokens of the value that it reads or prints.
    argument: Range<usize>,
    is_input: bool,
}

/// Proposes a wider integer or more decimals for each conversion, with no change of the variables.
pub fn propose(reader: &mut Reader) {
    if reader.goal != Goal::Mend {
        return;
    }
    for conversion in conversions_in(reader, reader.source.program.clone()) {
        let (span, new) = match &reader.code.source[conversion.letters.clone()] {
            _ if reader
                .outline
                .expression_at(conversion.argument.start)
                .is_none() =>
            {
                continue;
            }
            "d" | "i" => (conversion.letters, "lld"),
            "f" | "lf" | "g" | "lg" if !conversion.is_input => (conversion.whole, ".10f"),
            _ => continue,
        };
        let edit = Edit::new(span, new, EditKind::Constant, CONVERSION_COST);
        reader.outline.edits.push(edit);
    }
}

/// Gives the changes that go with a wider or a narrower type in this declaration.
pub fn changes_of_formats(reader: &Reader, declaration: &Typed) -> Vec<Change> {
    let mut changes: Vec<Change> = Vec::new();
    for conversion in conversions_in(reader, declaration.reach.clone()) {
        let new = match (reader.goal, &reader.code.source[conversion.letters.clone()]) {
            (Goal::Mend, "d" | "i" | "hd") => "lld",
            (Goal::Mend, "u") => "llu",
            (Goal::Mend, "f") if conversion.is_input => "lf",
            (Goal::Break, "lld" | "ld") => "d",
            _ => continue,
        };
        if has_type_of(reader, conversion.argument, &declaration.names) {
            changes.push(Change {
                span: conversion.letters,
                new: new.to_owned(),
            });
        }
    }
    changes
}

fn conversions_in(reader: &Reader, tokens: Range<usize>) -> Vec<Conversion> {
    let code = reader.code;
    let mut conversions: Vec<Conversion> = Vec::new();
    for call in tokens {
        if !matches!(code.text(call), "scanf" | "printf") || !code.is(call + 2, TokenKind::Text) {
            continue;
        }
        let mut arguments = code.split(code.inside(call + 1), ",").into_iter().skip(1);
        let format_end = code.span(call + 2).end;
        let start_of = |rest: &str| format_end - rest.len();
        let mut rest = code.text(call + 2);
        while let Some((_, whole)) = rest.split_once('%') {
            let letters = whole
                .trim_start_matches(|mark: char| mark.is_ascii_digit() || ".-+*".contains(mark));
            let mut after_length = letters.trim_start_matches(['l', 'h', 'L', 'z']).chars();
            let takes_argument = after_length.next() != Some('%') && !whole.starts_with('*');
            rest = after_length.as_str();
            if takes_argument && let Some(argument) = arguments.next() {
                conversions.push(Conversion {
                    whole: start_of(whole)..start_of(rest),
                    letters: start_of(letters)..start_of(rest),
                    argument,
                    is_input: code.text(call) == "scanf",
                });
            }
        }
    }
    conversions
}

/// Whether one of the names is in the expression, and not just in an index or a call there.
fn has_type_of(reader: &Reader, expression: Range<usize>, names: &[&str]) -> bool {
    let code = reader.code;
    let mut index = expression.start;
    while index < expression.end && !names.contains(&code.text(index)) {
        let is_grouping = code.text(index) == "(" && !code.follows_value(index);
        index = if is_grouping {
            index + 1
        } else {
            code.skip(index)
        };
    }
    index < expression.end
}
