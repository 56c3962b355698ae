//! Splits the top level of C or C++, or the inside of a struct, into *items*: functions, structs,
//! variables and other names for types.

use std::ops::Range;

use crate::lang::edits::Code;

/// Structs and namespaces that are nested more deeply are passed over.
const MAX_NESTING: usize = 16;

pub enum Item<'a> {
    Function(Function<'a>),
    Struct(Struct<'a>),
    /// A declaration of variables, without its `;`.
    Variables(Range<usize>),
    /// A `typedef` or a `using`.
    Alias {
        name: &'a str,
        tokens: Range<usize>,
    },
}

pub struct Function<'a> {
    /// The name of `operator<` is `<`.
    pub name: &'a str,
    /// All that comes before the body.
    pub head: Range<usize>,
    pub return_type: Range<usize>,
    pub parameters: Range<usize>,
    /// The index of the body's opening brace.
    pub body: usize,
}

pub struct Struct<'a> {
    /// The name may be empty.
    pub name: &'a str,
    /// All that comes before the members, such as the names of base classes.
    pub head: Range<usize>,
    pub members: Vec<Item<'a>>,
    /// The variables that are declared after the closing brace.
    pub variables: Vec<&'a str>,
}

pub fn list_items<'a>(code: &Code<'a>, tokens: Range<usize>) -> Vec<Item<'a>> {
    let mut items: Vec<Item> = Vec::new();
    add_items(code, tokens, 0, &mut items);
    items
}

fn add_items<'a>(code: &Code<'a>, tokens: Range<usize>, nesting: usize, items: &mut Vec<Item<'a>>) {
    let mut start = tokens.start;
    while start < tokens.end && nesting < MAX_NESTING {
        start = match code.text(start) {
            ";" | ":" | "public" | "private" | "protected" => start + 1,
            "template" => code.skip(start + 1),
            _ => add_item(code, start..tokens.end, nesting, items),
        };
    }
}

/// Adds the item that starts these tokens, and returns its end.
fn add_item<'a>(
    code: &Code<'a>,
    tokens: Range<usize>,
    nesting: usize,
    items: &mut Vec<Item<'a>>,
) -> usize {
    let start = tokens.start;
    let semicolon = code.find(tokens.clone(), &[";"]).unwrap_or(tokens.end);
    let Some(brace) = opening_of_body(code, start..semicolon) else {
        let whole = start..semicolon;
        match code.text(start) {
            "typedef" => items.push(alias(code.before(semicolon), whole)),
            "using" => items.push(alias(code.text(start + 1), whole)),
            _ => items.push(Item::Variables(whole)),
        }
        return semicolon + 1;
    };
    let head = start..brace;
    if let Some(function) = function_with(code, head.clone()) {
        items.push(Item::Function(function));
        return code.skip(brace);
    }
    if code.has(head.clone(), &["namespace", "extern"]) {
        add_items(code, code.inside(brace), nesting + 1, items);
        return code.skip(brace);
    }
    let keyword = code.find(head.clone(), &["struct", "class", "union", "enum"]);
    match keyword {
        Some(keyword) if code.text(keyword) != "enum" => {
            let mut members: Vec<Item> = Vec::new();
            add_items(code, code.inside(brace), nesting + 1, &mut members);
            let after_members = code.outer_tokens(code.skip(brace)..semicolon);
            let names = after_members.filter(|&index| code.is_name(index));
            let mut definition = Struct {
                name: "",
                head,
                members,
                variables: Vec::new(),
            };
            if code.text(start) != "typedef" {
                definition.variables = names.map(|index| code.text(index)).collect();
                if code.is_name(keyword + 1) && definition.variables.is_empty() {
                    definition.name = code.text(keyword + 1);
                }
            }
            items.push(Item::Struct(definition));
        }
        Some(_) => {}
        None => items.push(Item::Variables(start..semicolon)),
    }
    semicolon + 1
}

fn alias(name: &str, tokens: Range<usize>) -> Item<'_> {
    Item::Alias { name, tokens }
}

/// Finds the brace that opens a function, a struct or a namespace, and not an initial value.
fn opening_of_body(code: &Code, tokens: Range<usize>) -> Option<usize> {
    let mut is_in_initialiser_list = false;
    for index in code.outer_tokens(tokens) {
        match code.text(index) {
            "=" if code.before(index) != "operator" => return None,
            ":" => is_in_initialiser_list |= code.before(index) == ")",
            // A constructor's `: size{n}` comes before its body.
            "{" if is_in_initialiser_list && code.is_name(index - 1) => {}
            "{" => return Some(index),
            _ => {}
        }
    }
    None
}

fn function_with<'a>(code: &Code<'a>, head: Range<usize>) -> Option<Function<'a>> {
    let operator = code.find(head.clone(), &["operator"]);
    let search_start = operator.map_or(head.start, |keyword| code.skip(keyword + 1));
    let opening = code.outer_tokens(search_start..head.end).find(|&index| {
        code.text(index) == "(" && !matches!(code.before(index), "decltype" | "__attribute__")
    })?;
    let name = operator.map_or(opening.checked_sub(1)?, |keyword| keyword + 1);
    Some(Function {
        name: code.text(name),
        return_type: head.start..name.max(head.start),
        parameters: code.inside(opening),
        body: head.end,
        head,
    })
}
