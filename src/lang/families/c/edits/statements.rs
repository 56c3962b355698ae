//! Reads the statements in the body of a C or C++ function.
//!
//! A *site* is a part of which a program can hold several versions. Each statement is one, and so is
//! the whole body, for the edits that change a declaration. A macro is not expanded: `rep(i, n)`
//! is known for a loop by the statement that follows it.
//!
//! Each function gets the tokens from its statement to the end of the block, and returns the index
//! at which the statement ends.

use std::ops::Range;

use super::declarations::{Placement, read_declaration};
use super::expressions::{read_expression, read_site};
use super::reader::{Body, Reader};
use crate::lang::edits::{Edit, EditKind, Purpose, SiteForm, TokenKind, ValueKind};

const ELSE_COST: u32 = 20;
const WHILE_FOR_IF_COST: u32 = 22;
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
    reader.outline.scope = body.scope;
    reader.outline.may_run_in_compiler = body.is_constexpr;
    for parameter in code.split(body.parameters, ",") {
        read_declaration(reader, parameter, Placement::Parameter);
    }
    reader.outline.add_site(block, SiteForm::Statement);
    read_block(reader, body.opening);
    reader.outline.may_run_in_compiler = false;
}

fn read_block(reader: &mut Reader, opening: usize) -> usize {
    let code = reader.code;
    let outer_scope = reader.outline.scope;
    let inside = code.inside(opening);
    let mut start = inside.start;
    while start < inside.end {
        let end = read_statement(reader, start..inside.end, Position::InBlock);
        if code.text(start) == "if" && code.text(end) == "if" {
            propose_else(reader, start..end);
        }
        start = end;
    }
    reader.outline.scope = outer_scope;
    code.skip(opening)
}

/// Proposes to join the `if` that follows these tokens to them.
fn propose_else(reader: &mut Reader, first: Range<usize>) {
    let code = reader.code;
    let last_else = code
        .outer_tokens(first.clone())
        .filter(|&index| code.text(index) == "else");
    if last_else
        .last()
        .is_some_and(|index| code.text(index + 1) != "if")
    {
        return;
    }
    let mut edit = Edit::new(
        code.span(first.end),
        "else if",
        EditKind::Statement,
        ELSE_COST,
    );
    edit.context = code.bytes(first.start..first.end + 1);
    reader.outline.edits.push(edit);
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
        _ => match read_macro_use(reader, tokens.clone()) {
            Some(end) => end,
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
    end = read_statement(reader, code.skip(end)..tokens.end, Position::Alone);

    if keyword == "if" && code.text(end) == "else" && end < tokens.end {
        if code.text(end + 1) == "if" {
            let outline = &mut reader.outline;
            outline.propose(end..end + 2, "if", EditKind::Statement, ELSE_COST);
            if let Some(edit) = outline.edits.last_mut() {
                edit.context = code.bytes(start..end + 2);
            }
        }
        end = read_statement(reader, end + 1..tokens.end, Position::Alone);
    } else if matches!(keyword, "if" | "while") {
        let other = if keyword == "if" { "while" } else { "if" };
        let outline = &mut reader.outline;
        outline.propose(
            start..start + 1,
            other,
            EditKind::Statement,
            WHILE_FOR_IF_COST,
        );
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

/// Reads a macro that heads a loop, that declares variables, or that needs no `;`. Returns `None`
/// if the statement starts with no such macro.
fn read_macro_use(reader: &mut Reader, tokens: Range<usize>) -> Option<usize> {
    let code = reader.code;
    let start = tokens.start;
    let name = code.text(start);
    if !code.is_name(start) || reader.types.is_type_word(name) || name == "decltype" {
        return None;
    }
    let body = reader
        .source
        .macro_named(name)
        .map(|known| known.body.clone());
    let has_arguments = code.text(start + 1) == "(";
    let end = if has_arguments {
        code.skip(start + 1)
    } else {
        start + 1
    };
    let is_complete = body
        .as_ref()
        .is_some_and(|body| body.is_empty() || matches!(code.before(body.end), ";" | "}"));
    let starts_statement = code.text(end) == "{"
        || (code.is(end, TokenKind::Word) && !matches!(code.text(end), "and" | "or"))
        || (matches!(code.text(end), "++" | "--") && code.is_name(end + 1));
    let is_header = !is_complete
        && starts_statement
        && (has_arguments || body.is_some() || code.text(end) == "{");
    // Braces around such a macro would hide what it declares, or change what an `if` covers.
    let is_several_statements = body.is_some_and(|body| {
        code.find(body.clone(), &[";"]).is_some()
            || reader.types.is_type_word(code.text(body.start))
    });
    let may_be_library_macro = has_arguments && !name.contains(char::is_lowercase);
    if !is_header && !is_complete && !is_several_statements {
        let declares = may_be_library_macro
            && (code.inside(start + 1)).any(|index| is_new_name(reader, index..index + 1));
        if !declares {
            return None;
        }
    }

    let outer_scope = reader.outline.scope;
    if has_arguments && !IGNORED_WORDS.contains(&name) {
        read_macro_arguments(reader, start + 1, is_header);
    }
    if !is_header {
        return Some(end);
    }
    let end = read_statement(reader, end..tokens.end, Position::Alone);
    reader.outline.scope = outer_scope;
    reader.outline.add_site(start..end, SiteForm::Statement);
    Some(end)
}

/// Whether these tokens are just a name that nothing has declared.
fn is_new_name(reader: &Reader, tokens: Range<usize>) -> bool {
    let code = reader.code;
    let name = code.text(tokens.start);
    tokens.len() == 1
        && code.is_name(tokens.start)
        && matches!(code.before(tokens.start), "(" | ",")
        && matches!(code.text(tokens.end), ")" | ",")
        && !matches!(name, "true" | "false")
        && !reader.outline.sees(name)
        && !reader.types.is_type_word(name)
        && reader.source.macro_named(name).is_none()
}

fn read_macro_arguments(reader: &mut Reader, opening: usize, is_header: bool) {
    let code = reader.code;
    let arguments = code.split(code.inside(opening), ",");
    let mut declared: Vec<&str> = Vec::new();
    for (position, argument) in arguments.iter().cloned().enumerate() {
        let is_counter = is_header && position == 0 && argument.len() == 1 && arguments.len() > 1;
        if is_counter || is_new_name(reader, argument.clone()) {
            declared.push(code.text(argument.start));
        } else if is_header
            && code.is_name(argument.start) == reader.outline.sees(code.text(argument.start))
        {
            read_site(reader, argument, Purpose::Value, SiteForm::Value);
        } else if !reader.types.is_type_word(code.text(argument.start)) {
            // The macro may do anything with its argument, so only a larger site can hold it.
            read_expression(reader, argument, Purpose::Value);
        }
    }
    for name in declared {
        reader.outline.declare(name, ValueKind::Unknown);
    }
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
    let after_namespace = start + if code.text(start) == "std" { 2 } else { 0 };
    let is_ignored = IGNORED_WORDS.contains(&code.text(after_namespace))
        || code.has(inside.clone(), &["stderr", "sync_with_stdio"])
        || code.text(after_namespace + 2) == "tie"
        || (code.text(start) == "return" && code.text(start + 1) == "0" && is_in_main(reader))
        || matches!(code.text(start), "typedef" | "struct" | "class")
            && code.has(inside.clone(), &["typedef", "{"]);
    if is_ignored || read_declaration(reader, inside.clone(), Placement::Local) {
        if code.text(start) == "return" && code.skip(whole.end) < reader.function.end {
            propose_removal(reader, whole.clone(), position);
        }
        return whole.end;
    }
    if code.text(start) == "return" {
        read_expression(reader, start + 1..semicolon, Purpose::Value);
    } else {
        read_expression(reader, inside, Purpose::Effect);
    }
    // Without its last `return`, a function would run off its end.
    if code.text(start) != "return" || whole.end + 1 < reader.function.end {
        propose_removal(reader, whole.clone(), position);
    } else {
        reader.outline.add_site(whole.clone(), SiteForm::Statement);
    }
    whole.end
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
