//! Finds the functions and constants of a Rust source, and reads those that `main` can reach.

use std::collections::HashSet;
use std::ops::Range;

use super::statements::read_block;
use super::variables::declare_parameters;
use crate::lang::edits::{
    Code, Edit, EditKind, Goal, Outline, Purpose, SiteForm, TokenKind, ValueKind, other_lengths,
};

const LENGTH_COST: u32 = 14;
/// The compiler calls the methods with these names, so the source need not mention them.
const IMPLICIT_METHODS: [&str; 12] = [
    "add",
    "add_assign",
    "cmp",
    "div",
    "eq",
    "index",
    "mul",
    "mul_assign",
    "neg",
    "partial_cmp",
    "sub",
    "sub_assign",
];

/// A function or a constant.
struct Item<'a> {
    name: &'a str,
    /// These start with `fn`, `const` or `static`.
    tokens: Range<usize>,
}

/// Returns the tokens of each item that was read.
pub fn read_items(outline: &mut Outline, goal: Goal) -> Vec<Range<usize>> {
    let code = outline.code;
    let items = used_items(code, list_items(code));
    for item in &items {
        if code.text(item.tokens.start) != "fn" {
            read_constant(outline, item, goal);
        }
    }
    let global_scope = outline.scope;
    for item in &items {
        let start = item.tokens.start;
        let parameters = code.find(item.tokens.clone(), &["("]);
        // The compiler may run a `const fn`, at a time when no version of it can be chosen.
        if code.text(start) == "fn"
            && let Some(parameters) = parameters
        {
            let site_count = outline.sites.len();
            let body = code.partner(item.tokens.end - 1);
            outline.scope = global_scope;
            declare_parameters(outline, code.inside(parameters));
            outline.add_site(code.inside(body), SiteForm::Statement);
            read_block(outline, body);
            if code.before(start) == "const" {
                outline.sites.truncate(site_count);
            }
        }
    }
    for item in &items {
        propose_lengths(outline, item.tokens.clone(), goal);
    }
    items.into_iter().map(|item| item.tokens).collect()
}

/// Lists the items at any depth, but for those in the definitions of macros.
fn list_items<'a>(code: &Code<'a>) -> Vec<Item<'a>> {
    let mut items: Vec<Item> = Vec::new();
    let mut index = 0;
    while index < code.all().end {
        let rest = index..code.all().end;
        let end = match code.text(index) {
            "macro_rules" => {
                index = code.skip(index + 3);
                continue;
            }
            "fn" if code.is_name(index + 1) => code
                .find(rest, &["{", ";"])
                .filter(|&end| code.text(end) == "{"),
            "const" | "static" if code.text(index + 2) == ":" && code.before(index) != "<" => {
                code.find(rest, &[";"])
            }
            _ => None,
        };
        if let Some(end) = end {
            items.push(Item {
                name: code.text(index + 1),
                tokens: index..code.skip(end),
            });
        }
        index += 1;
    }
    items
}

/// A source with no `main` is called by the problem's own code, so all of it counts as used.
fn used_items<'a>(code: &Code<'a>, items: Vec<Item<'a>>) -> Vec<Item<'a>> {
    if items.iter().all(|item| item.name != "main") {
        return items;
    }
    let mut names: HashSet<&str> = HashSet::from(IMPLICIT_METHODS);
    names.insert("main");
    let mut unused = items;
    let mut used: Vec<Item> = Vec::new();
    while let Some(position) = unused.iter().position(|item| names.contains(item.name)) {
        let item = unused.remove(position);
        names.extend(item.tokens.clone().map(|index| code.text(index)));
        used.push(item);
    }
    used.sort_by_key(|item| item.tokens.start);
    used
}

fn read_constant<'a>(outline: &mut Outline<'a>, item: &Item<'a>, goal: Goal) {
    let code = outline.code;
    let Some(equals) = code.find(item.tokens.clone(), &["="]) else {
        return;
    };
    let value = equals + 1..item.tokens.end - 1;
    let is_length = code
        .all()
        .any(|index| code.text(index) == item.name && code.before(index) == ";");
    if is_length {
        propose_other_lengths(outline, value.start, EditKind::Constant, goal);
    } else {
        outline.add_expression(value, Purpose::InitialValue);
    }
    let has_simple_type = equals == item.tokens.start + 4;
    let kind = if has_simple_type {
        ValueKind::Number
    } else {
        ValueKind::Unknown
    };
    outline.declare(item.name, kind);
}

/// The length in `[0; 100]` is a part of the type, so it cannot be edited as other numbers are.
fn propose_lengths(outline: &mut Outline, tokens: Range<usize>, goal: Goal) {
    let code = outline.code;
    for index in tokens {
        let is_length = code.before(index) == ";"
            && code.text(index + 1) == "]"
            && code.before(code.partner(index + 1)) != "!";
        if is_length && outline.expression_at(index).is_some() {
            outline.leave_alone(index..index + 1);
            propose_other_lengths(outline, index, EditKind::ArrayLength, goal);
        }
    }
}

fn propose_other_lengths(outline: &mut Outline, number: usize, kind: EditKind, goal: Goal) {
    let code = outline.code;
    if !code.is(number, TokenKind::Number) {
        return;
    }
    for (rank, length) in other_lengths(code.text(number), goal)
        .into_iter()
        .enumerate()
    {
        let edit = Edit::new(code.span(number), length, kind, LENGTH_COST + rank as u32);
        outline.edits.push(edit);
    }
}
