//! Reads the statements of a Python source into an `Outline`, which has the expressions to edit.
//!
//! A *line* includes any that continue it. A variable can be seen from where it is first assigned
//! to, and a function also sees all globals.

use std::collections::HashMap;
use std::ops::Range;

use super::tokens::Line;
use crate::lang::edits::{Code, Edit, EditKind, Outline, Purpose, Scope, TokenKind, ValueKind};

const RANGE_START_COST: u32 = 16;
const ELIF_COST: u32 = 20;
const WHILE_FOR_IF_COST: u32 = 22;
const INDENT_COST: u32 = 24;
const BLOCK_KEYWORDS: [&str; 11] = [
    "class", "def", "elif", "else", "except", "finally", "for", "if", "try", "while", "with",
];
/// A statement with one of these words is boilerplate, or prints for debugging.
const IGNORED_WORDS: [&str; 10] = [
    "@",
    "__name__",
    "global",
    "import",
    "nonlocal",
    "pass",
    "stack_size",
    "stderr",
    "debug",
    "setrecursionlimit",
];

/// The indexes of the tokens that have each text.
type Mentions<'a> = HashMap<&'a str, Vec<usize>>;

/// The lines of a `def` or a `class`, and the variables that they see.
struct Definition<'a> {
    lines: &'a [Line<'a>],
    scope: Scope,
}

pub fn read_lines<'a>(outline: &mut Outline<'a>, lines: &'a [Line<'a>]) {
    let mut mentions = Mentions::new();
    for index in outline.code.all() {
        mentions
            .entry(outline.code.text(index))
            .or_default()
            .push(index);
    }
    let mut unread: Vec<Definition> = Vec::new();
    read_block(outline, lines, &mentions, &mut unread);
    while let Some(Definition { lines, scope }) = unread.pop() {
        outline.scope = scope;
        read_block(outline, lines, &mentions, &mut unread);
    }
}

/// Reads the lines of the module or of one definition. The definitions inside those are queued.
fn read_block<'a>(
    outline: &mut Outline<'a>,
    lines: &'a [Line<'a>],
    mentions: &Mentions,
    unread: &mut Vec<Definition<'a>>,
) {
    let code = outline.code;
    let mut inner_definitions: Vec<&[Line]> = Vec::new();
    let mut position = 0;
    while let Some(line) = lines.get(position) {
        let is_definition = matches!(code.text(line.tokens.start), "def" | "class");
        if !is_definition {
            read_line(outline, line.tokens.clone());
            propose_other_indents(outline, lines, position);
            propose_elif(outline, &lines[..=position]);
            position += 1;
            continue;
        }
        let is_inside = |later: &&Line| later.indent.len() > line.indent.len();
        let length = 1 + lines[position + 1..].iter().take_while(is_inside).count();
        let definition = &lines[position..position + length];
        if is_used(code, definition, mentions) {
            inner_definitions.push(definition);
        }
        position += length;
    }
    let outer_scope = outline.scope;
    for definition in inner_definitions {
        outline.scope = outer_scope;
        read_line(outline, definition[0].tokens.clone());
        unread.push(Definition {
            lines: &definition[1..],
            scope: outline.scope,
        });
    }
}

/// Whether a definition's name is mentioned outside it, or Python itself calls it.
fn is_used(code: &Code, definition: &[Line], mentions: &Mentions) -> bool {
    let tokens = definition[0].tokens.start..definition[definition.len() - 1].tokens.end;
    let name = code.text(tokens.start + 1);
    // A source that prints nothing is called by the problem's own code, which may use any name.
    let is_called_by_grader = !mentions.contains_key("print") && !mentions.contains_key("write");
    is_called_by_grader
        || name.starts_with("__")
        || mentions
            .get(name)
            .is_some_and(|all| all.iter().any(|index| !tokens.contains(index)))
}

fn read_line(outline: &mut Outline, tokens: Range<usize>) {
    let code = outline.code;
    let mut rest = tokens.clone();
    if BLOCK_KEYWORDS.contains(&code.text(tokens.start))
        && let Some(colon) = code.find(tokens.clone(), &[":"])
    {
        read_header(outline, tokens.start..colon);
        rest.start = colon + 1;
    }
    for statement in code.split(rest, ";") {
        let is_docstring = statement.len() == 1 && code.is(statement.start, TokenKind::Text);
        if !statement.is_empty() && !is_docstring && !code.has(statement.clone(), &IGNORED_WORDS) {
            read_simple(outline, statement);
        }
    }
}

/// `tokens` are those before the colon.
fn read_header(outline: &mut Outline, tokens: Range<usize>) {
    let code = outline.code;
    let keyword = tokens.start..tokens.start + 1;
    let rest = keyword.end..tokens.end;
    match code.text(tokens.start) {
        _ if code.has(rest.clone(), &IGNORED_WORDS) => {}
        "def" => {
            for parameter in code.split(code.inside(tokens.start + 2), ",") {
                declare_names(outline, parameter.start..parameter.start + 1);
            }
        }
        "for" => {
            if let Some(separator) = code.find(rest.clone(), &["in"]) {
                read_expression(outline, separator + 1..tokens.end, Purpose::Value);
                declare_names(outline, rest.start..separator);
            }
        }
        word @ ("if" | "elif" | "while") => {
            read_expression(outline, rest, Purpose::Condition);
            match word {
                "if" => outline.propose(keyword, "while", EditKind::Statement, WHILE_FOR_IF_COST),
                "while" => outline.propose(keyword, "if", EditKind::Statement, WHILE_FOR_IF_COST),
                _ => outline.propose(keyword, "if", EditKind::Statement, ELIF_COST),
            }
        }
        _ => {}
    }
}

fn read_simple(outline: &mut Outline, tokens: Range<usize>) {
    let code = outline.code;
    let mut targets = code.split(tokens.clone(), "=");
    let value = targets.pop().unwrap_or(tokens.clone());
    let mut new_names: Vec<usize> = Vec::new();
    for target in &targets {
        for part in code.split(target.clone(), ",") {
            let is_name = part.len() == 1 || code.text(part.start + 1) == ":";
            if is_name && !outline.sees(code.text(part.start)) {
                new_names.push(part.start);
            }
        }
    }
    if !new_names.is_empty() {
        read_expression(outline, value, Purpose::InitialValue);
        for name in new_names {
            declare_names(outline, name..name + 1);
        }
        return;
    }
    if code.text(tokens.start) == "return" {
        read_expression(outline, tokens.start + 1..tokens.end, Purpose::Value);
    } else {
        read_expression(outline, tokens.clone(), Purpose::Effect);
    }
    outline.propose_removal(tokens, "pass");
}

fn read_expression(outline: &mut Outline, tokens: Range<usize>, purpose: Purpose) {
    let code = outline.code;
    let outer_scope = outline.scope;
    // The variables of comprehensions and lambdas are used before the place that declares them.
    let mut bindings: Vec<Range<usize>> = Vec::new();
    for index in tokens.clone() {
        if matches!(code.text(index), "for" | "lambda")
            && let Some(end) = code.find(index..tokens.end, &["in", ":"])
        {
            declare_names(outline, index..end);
            bindings.push(index..end + 1);
        }
    }
    outline.add_expression(tokens.clone(), purpose);
    outline.scope = outer_scope;
    for binding in bindings {
        outline.leave_alone(binding);
    }
    for index in tokens.clone() {
        let is_keyword_argument = code.text(index) == "="
            && matches!(code.before(index.wrapping_sub(1)), "(" | ",")
            && code
                .outer_tokens(tokens.clone())
                .all(|outer| outer != index);
        if is_keyword_argument {
            outline.leave_alone(index - 1..index + 1);
        }
        if code.text(index) == "range" {
            propose_start_of_range(outline, code.inside(index + 1));
        }
    }
}

fn declare_names(outline: &mut Outline, tokens: Range<usize>) {
    let code = outline.code;
    for index in tokens {
        if code.is_name(index) && !matches!(code.text(index), "_" | "self" | "input") {
            outline.declare(code.text(index), ValueKind::Unknown);
        }
    }
}

/// Turns `range(n)` into `range(1, n)` and `range(1, n + 1)`.
fn propose_start_of_range(outline: &mut Outline, arguments: Range<usize>) {
    if outline.code.split(arguments.clone(), ",").len() > 1 {
        return;
    }
    let end = outline.code.written(arguments.clone());
    for new in [format!("1, {end}"), format!("1, {end} + 1")] {
        outline.propose(
            arguments.clone(),
            &new,
            EditKind::OffByOne,
            RANGE_START_COST,
        );
    }
}

/// Proposes `elif` for the last of the lines, if that is an `if` straight after another.
fn propose_elif(outline: &mut Outline, lines: &[Line]) {
    let code = outline.code;
    let Some((line, earlier)) = lines.split_last() else {
        return;
    };
    let sibling = earlier
        .iter()
        .rfind(|other| other.indent.len() <= line.indent.len());
    let follows_if = sibling.is_some_and(|sibling| {
        sibling.indent == line.indent && matches!(code.text(sibling.tokens.start), "if" | "elif")
    });
    let start = line.tokens.start;
    if follows_if && code.text(start) == "if" {
        outline.propose(start..start + 1, "elif", EditKind::Statement, ELIF_COST);
    }
}

/// Proposes to move the last statement of a block out of it, and the first one after a block into
/// it.
fn propose_other_indents(outline: &mut Outline, lines: &[Line], position: usize) {
    let code = outline.code;
    let line = &lines[position];
    let Some(previous) = lines[..position].last() else {
        return;
    };
    if BLOCK_KEYWORDS.contains(&code.text(line.tokens.start)) {
        return;
    }
    let is_shallower = |other: &&Line| other.indent.len() < line.indent.len();
    let mut indents: Vec<&str> = Vec::new();
    if previous.indent.len() > line.indent.len() {
        let mut deeper = lines[..position].iter().rev();
        let first_of_block = deeper
            .by_ref()
            .take_while(|other| other.indent.len() > line.indent.len())
            .last();
        indents.extend(first_of_block.map(|first| first.indent));
    }
    let is_last_of_block = lines
        .get(position + 1)
        .is_none_or(|next| is_shallower(&next));
    if is_last_of_block
        && !is_shallower(&previous)
        && let Some(header) = lines[..position].iter().rfind(is_shallower)
    {
        indents.push(header.indent);
    }
    let statement = code.span(line.tokens.start);
    for indent in indents {
        let span = statement.start - line.indent.len()..statement.end;
        let new = format!("{indent}{}", code.text(line.tokens.start));
        outline
            .edits
            .push(Edit::new(span, new, EditKind::Statement, INDENT_COST));
    }
}
