//! Reads an expression of C or C++. The types in it and the operators of streams are left alone,
//! and the bodies of its lambdas are queued.

use std::ops::Range;

use super::reader::{Body, Reader};
use crate::lang::edits::{Purpose, SiteForm};

const STREAMS: [&str; 6] = ["cin", "cout", "cerr", "fin", "fout", "ss"];

pub fn read_expression(reader: &mut Reader, tokens: Range<usize>, purpose: Purpose) {
    let code = reader.code;
    reader.outline.add_expression(tokens.clone(), purpose);
    let has_stream = code.find(tokens.clone(), &STREAMS).is_some();
    for index in code.outer_tokens(tokens.clone()) {
        if has_stream && matches!(code.text(index), "<<" | ">>") {
            reader.outline.leave_alone(index..index + 1);
        }
    }
    let mut index = tokens.start;
    while index < tokens.end {
        let mut end = index;
        if let Some(body) = lambda_at(reader, index, tokens.clone()) {
            end = code.skip(body.opening);
            reader.unread_bodies.push(body);
        } else if code.text(index) == "<" && code.partner(index) > index {
            end = code.skip(index);
            reader.need_at_compile_time(index..end);
        } else if is_cast(reader, index) {
            end = code.skip(index);
        }
        reader.outline.leave_alone(index..end);
        index = end.max(index + 1);
    }
}

/// Reads an expression, and makes it a site: a part of which a program can hold several versions.
pub fn read_site(reader: &mut Reader, tokens: Range<usize>, purpose: Purpose, form: SiteForm) {
    read_expression(reader, tokens.clone(), purpose);
    // No two lambdas or lists in braces have one type, so they cannot be values side by side.
    let is_value = matches!(form, SiteForm::Value | SiteForm::ValueLike(_));
    if !is_value || !reader.code.has(tokens.clone(), &["{"]) {
        reader.outline.add_site(tokens, form);
    }
}

/// Whether a bracket such as `(long long)` starts here.
pub fn is_cast(reader: &Reader, opening: usize) -> bool {
    let inside = reader.code.inside(opening);
    reader.code.text(opening) == "("
        && !inside.is_empty()
        && reader.types.is_number(reader.code, inside)
}

fn lambda_at(reader: &Reader, start: usize, expression: Range<usize>) -> Option<Body> {
    let code = reader.code;
    if code.text(start) != "[" || (start > expression.start && code.follows_value(start)) {
        return None;
    }
    let after_captures = code.skip(start);
    let opening = code.find(after_captures..expression.end, &["{", ",", ")"])?;
    let mut parameters = after_captures..after_captures;
    if code.text(after_captures) == "(" {
        parameters = code.inside(after_captures);
    }
    (code.text(opening) == "{").then_some(Body {
        parameters,
        opening,
        scope: reader.outline.scope,
        is_constexpr: false,
    })
}
