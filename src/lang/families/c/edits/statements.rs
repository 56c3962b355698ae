//! Reads the statements in the body of a C or C++ function.
//!
//! A *site* is a part of which a program can hold several versions. Each statement is one, and so
//! is the whole body, for the edits that change a declaration.
//!
//! Each function gets the tokens from its statement to the end of the block, and returns the index
//! at which the statement ends.

use std::ops::Range;

use super::declarations::{Placement, read_declaration};
use super::expressions::{read_expression, read_site};
use super::flow;
use super::macro_uses::{MacroRole, MacroUse, macro_use_at, read_macro_arguments};
use super::reader::{Body, Reader};
use crate::lang::edits::{Purpose, SiteForm};

/// A statement that starts with one of these sets up the streams or prints for debugging.
const IGNORED_WORDS: [&str; 12] = [
    "cerr",
    "clog",
    "dbg",
    "debug",
    "fflush",
    "freopen",
    "goto",
    "ios",
    "ios_base",
    "static_assert",
    "using",
    "enum",
];
/// One of these starts a new statement, even if a macro before it had no `;`.
const CONTROL_WORDS: [&str; 6] = ["if", "else", "for", "while", "do", "switch"];

/// Where a statement stands.
#[derive(Clone, Copy, PartialEq)]
enum Position {
    InBlock,
    /// It is the whole body of an `if` or a loop, which cannot do without one.
    Alone,
}

pub fn read_body(reader: &mut Reader, body: Body) {
    let code = reader.code;
    let block = body.opening..code.skip(body.opening);
    reader.function = block.clone();
    reader.read_bodies.push(block.clone());
    reader.outline.scope = body.scope;
    reader.outline.may_run_in_compiler = body.is_constexpr;
    // The `argc` of `main` would only be an obscure way to write 1.
    if !is_in_main(reader) {
        for parameter in code.split(body.parameters, ",") {
            read_declaration(reader, parameter, Placement::Parameter);
        }
    }
    reader.outline.add_site(block, SiteForm::Statement);
    read_block(reader, body.opening);
    reader.outline.may_run_in_compiler = false;
}

fn read_block(reader: &mut Reader, opening: usize) -> usize {
    let code = reader.code;
    let outer_scope = reader.outline.scope;
    let inside = code.inside(opening);
    let mut previous = inside.start..inside.start;
    while previous.end < inside.end {
        let start = previous.end;
        let statement = start..read_statement(reader, start..inside.end, Position::InBlock);
        if code.text(previous.start) == "if" && code.text(start) == "if" && !previous.is_empty() {
            flow::propose_else(reader, previous.clone());
        }
        flow::propose_other_order(reader, previous, statement.clone());
        previous = statement;
    }
    reader.outline.scope = outer_scope;
    code.skip(opening)
}

fn read_statement(reader: &mut Reader, tokens: Range<usize>, position: Position) -> usize {
    if tokens.is_empty() || !reader.outline.enter() {
        return tokens.end;
    }
    let code = reader.code;
    let start = tokens.start;
    let end = match code.text(start) {
        ";" | "try" | "else" => start + 1,
        "{" => read_block(reader, start),
        "if" | "while" | "for" | "switch" | "do" => read_control(reader, tokens.clone()),
        "catch" => code.skip(start + 1),
        "case" | "default" => {
            let colon = code.find(tokens.clone(), &[":"]).unwrap_or(start);
            reader.need_at_compile_time(start..colon);
            colon + 1
        }
        _ if code.is_name(start) && code.text(start + 1) == ":" => start + 2,
        _ => match macro_use_at(reader, start) {
            Some(macro_use) => read_macro(reader, tokens.clone(), macro_use),
            None => read_simple(reader, tokens.clone(), position),
        },
    };
    reader.outline.leave();
    end.min(tokens.end)
}

fn read_control(reader: &mut Reader, tokens: Range<usize>) -> usize {
    let code = reader.code;
    let start = tokens.start;
    let keyword = code.text(start);
    let outer_scope = reader.outline.scope;
    let mut end = start + 1;
    if keyword == "do" {
        end = read_statement(reader, end..tokens.end, Position::Alone) + 1;
    }
    if code.text(end) == "constexpr" {
        end += 1;
    } else if keyword == "for" {
        read_for_header(reader, code.inside(end));
    } else if keyword == "switch" {
        read_site(reader, code.inside(end), Purpose::Value, SiteForm::Value);
    } else {
        for part in code.split(code.inside(end), ";") {
            read_condition(reader, part);
        }
    }
    let body_start = code.skip(end);
    let is_loop = matches!(keyword, "for" | "while");
    reader.loop_depth += usize::from(is_loop);
    end = read_statement(reader, body_start..tokens.end, Position::Alone);
    reader.loop_depth -= usize::from(is_loop);
    if keyword == "if" && body_start < end {
        flow::propose_break(reader, body_start..end);
    }

    if keyword == "if" && code.text(end) == "else" && end < tokens.end {
        if code.text(end + 1) == "if" {
            flow::propose_without_else(reader, start, end);
        }
        end = read_statement(reader, end + 1..tokens.end, Position::Alone);
    } else {
        flow::propose_other_repetition(reader, start);
    }
    reader.outline.scope = outer_scope;
    reader.outline.add_site(start..end, SiteForm::Statement);
    end
}

fn read_condition(reader: &mut Reader, tokens: Range<usize>) {
    if !read_declaration(reader, tokens.clone(), Placement::Local) {
        read_site(reader, tokens, Purpose::Condition, SiteForm::Condition);
    }
}

fn read_for_header(reader: &mut Reader, header: Range<usize>) {
    let code = reader.code;
    if let [first, condition, step] = code.split(header.clone(), ";").as_slice() {
        if !read_declaration(reader, first.clone(), Placement::Local) {
            read_site(reader, first.clone(), Purpose::Effect, SiteForm::Effect);
        }
        read_condition(reader, condition.clone());
        read_site(reader, step.clone(), Purpose::Effect, SiteForm::Effect);
    } else if let Some(colon) = code.find(header.clone(), &[":"]) {
        read_expression(reader, colon + 1..header.end, Purpose::Value);
        read_declaration(reader, header.start..colon, Placement::Parameter);
    }
}

fn read_macro(reader: &mut Reader, tokens: Range<usize>, macro_use: MacroUse) -> usize {
    let outer_scope = reader.outline.scope;
    if !IGNORED_WORDS.contains(&reader.code.text(tokens.start)) {
        read_macro_arguments(reader, tokens.start, macro_use.role);
    }
    if macro_use.role == MacroRole::Statement {
        return macro_use.end;
    }
    reader.loop_depth += 1;
    let end = read_statement(reader, macro_use.end..tokens.end, Position::Alone);
    reader.loop_depth -= 1;
    reader.outline.scope = outer_scope;
    reader
        .outline
        .add_site(tokens.start..end, SiteForm::Statement);
    end
}

/// Reads a declaration, an expression, or a statement such as `return`, up to its `;`.
fn read_simple(reader: &mut Reader, tokens: Range<usize>, position: Position) -> usize {
    let code = reader.code;
    let start = tokens.start;
    let semicolon = code.find(tokens.clone(), &[";"]).unwrap_or(tokens.end);
    if let Some(control) = code.find(start + 1..semicolon, &CONTROL_WORDS) {
        return control;
    }
    let inside = start..semicolon;
    let whole = start..tokens.end.min(semicolon + 1);
    if is_boilerplate(reader, inside.clone())
        || read_declaration(reader, inside.clone(), Placement::Local)
    {
        return whole.end;
    }
    if code.text(start) != "return" {
        read_expression(reader, inside, Purpose::Effect);
    } else if !is_in_main(reader) || inside.len() > 2 {
        // A mere exit status is not worth an edit.
        read_expression(reader, start + 1..semicolon, Purpose::Value);
    }
    // Without its last `return`, a function would run off its end.
    if code.text(start) != "return" || whole.end + 1 < reader.function.end {
        propose_removal(reader, whole.clone(), position);
    } else {
        reader.outline.add_site(whole.clone(), SiteForm::Statement);
    }
    whole.end
}

/// Whether a statement sets up the streams, prints for debugging, or defines a type.
fn is_boilerplate(reader: &Reader, statement: Range<usize>) -> bool {
    let code = reader.code;
    let mut first = statement.start;
    if code.text(first) == "std" {
        first += 2;
    }
    let defines_struct =
        matches!(code.text(first), "struct" | "class") && code.has(statement.clone(), &["{"]);
    IGNORED_WORDS.contains(&code.text(first))
        || defines_struct
        || code.text(first + 2) == "tie"
        || code.has(statement, &["stderr", "sync_with_stdio", "typedef"])
}

fn is_in_main(reader: &Reader) -> bool {
    let code = reader.code;
    let closing = reader.function.start.wrapping_sub(1);
    code.before(code.partner(closing)) == "main"
}

fn propose_removal(reader: &mut Reader, statement: Range<usize>, position: Position) {
    let filler = match position {
        Position::InBlock => "",
        Position::Alone => ";",
    };
    reader.outline.propose_removal(statement.clone(), filler);
    reader.outline.add_site(statement, SiteForm::Statement);
}
