//! Reads a declaration of C or C++, such as `int n, a[100], best = 0`.
//!
//! A *declarator* is the part for one variable, such as `a[100]`. A *site* is a part of which a
//! program can hold several versions. A declaration cannot be one, but its values can.

use std::ops::Range;

use super::expressions::{read_expression, read_site};
use super::reader::{Constant, Language, Length, Reader};
use crate::lang::edits::{Edit, EditKind, Goal, Purpose, SiteForm, TokenKind, ValueKind};

const INITIAL_VALUE_COST: u32 = 12;
/// A longer list in braces is a table, and would take more edits than the rest of the program.
const MAX_LIST_TOKENS: usize = 200;

#[derive(Clone, Copy, PartialEq)]
pub enum Placement {
    Global,
    Member,
    Parameter,
    Local,
}

struct Declaration {
    type_tokens: Range<usize>,
    placement: Placement,
    kind: ValueKind,
    is_constant: bool,
    /// Whether the compiler has to know the initial values, so that they cannot be sites.
    needs_fixed_values: bool,
}

/// Returns `false`, and does nothing, unless the tokens are a declaration.
pub fn read_declaration(reader: &mut Reader, tokens: Range<usize>, placement: Placement) -> bool {
    let code = reader.code;
    let Some(type_end) = end_of_type(reader, tokens.clone(), placement) else {
        return false;
    };
    let type_tokens = tokens.start..type_end;
    let has = |word: &str| code.has(type_tokens.clone(), &[word]);
    let is_global_or_static = placement == Placement::Global || has("static");
    let declaration = Declaration {
        kind: reader.types.kind_of(code, type_tokens.clone()),
        is_constant: has("const") || has("constexpr"),
        needs_fixed_values: has("constexpr")
            || (reader.language == Language::C && is_global_or_static)
            || (placement == Placement::Member && has("static")),
        type_tokens,
        placement,
    };
    reader.need_at_compile_time(declaration.type_tokens.clone());
    let mut names: Vec<&str> = Vec::new();
    for declarator in code.split(type_end..tokens.end, ",") {
        if let Some(name) = read_declarator(reader, &declaration, declarator) {
            names.push(name);
        }
    }
    reader.add_typed(tokens, names);
    true
}

/// Returns `None` unless a type starts the tokens, and a variable follows it.
fn end_of_type(reader: &Reader, tokens: Range<usize>, placement: Placement) -> Option<usize> {
    let code = reader.code;
    let first = code.text(tokens.start);
    // Old C declares an `int` by its name alone.
    let is_bare_name = code.is_name(tokens.start)
        && (tokens.len() == 1 || matches!(code.text(tokens.start + 1), "," | "=" | "["));
    if reader.language == Language::C && placement != Placement::Local && is_bare_name {
        return Some(tokens.start);
    }
    let end = reader.types.end_of_type(code, tokens.clone())?;
    let name = after_pointer_marks(reader, end);
    let is_variable = code.is_name(name)
        && name < tokens.end
        && (name + 1 == tokens.end || matches!(code.text(name + 1), "=" | "," | "(" | "[" | "{"));
    let is_binding = code.text(name) == "[" && code.has(tokens.start..end, &["auto"]);
    ((is_variable || is_binding) && !reader.outline.sees(first)).then_some(end)
}

fn after_pointer_marks(reader: &Reader, mut index: usize) -> usize {
    while matches!(reader.code.text(index), "*" | "&" | "&&" | "const") {
        index += 1;
    }
    index
}

/// Returns the variable's name, if the declarator has just one.
fn read_declarator<'a>(
    reader: &mut Reader<'a>,
    declaration: &Declaration,
    tokens: Range<usize>,
) -> Option<&'a str> {
    let code = reader.code;
    let name = after_pointer_marks(reader, tokens.start);
    if code.text(name) == "[" {
        read_expression(reader, code.skip(name) + 1..tokens.end, Purpose::Value);
        for bound in code.inside(name).filter(|&index| code.is_name(index)) {
            reader.outline.declare(code.text(bound), ValueKind::Unknown);
        }
        return None;
    }
    if !code.is_name(name) || is_function(reader, declaration, name) {
        return None;
    }
    let mut rest = name + 1;
    let mut type_suffix = "*".repeat(code.written(tokens.start..name).matches('*').count());
    while code.text(rest) == "[" && rest < tokens.end {
        if declaration.placement != Placement::Parameter {
            read_length(reader, code.text(name), code.inside(rest));
        }
        type_suffix += "[]";
        rest = code.skip(rest);
    }
    let mut kind = declaration.kind.clone();
    if !type_suffix.is_empty() && kind != ValueKind::Unknown {
        kind = ValueKind::Other(format!("{kind:?}{type_suffix}"));
    }

    let is_lambda = code.text(rest + 1) == "[";
    if is_lambda {
        // A `function` may call itself, and so is declared before its body.
        kind = ValueKind::Other(code.text(name).to_owned());
    }
    if rest >= tokens.end {
        propose_initial_value(reader, declaration, tokens.clone(), name);
    } else if declaration.placement != Placement::Parameter {
        let is_reference = code.has(tokens.start..name, &["&", "&&"]);
        let mut form = SiteForm::Value;
        if kind == ValueKind::Number && !is_reference {
            form = SiteForm::ValueLike(code.text(name).to_owned());
        } else if kind == ValueKind::Unknown && !is_reference && code.text(rest) == "=" {
            form = SiteForm::ValueLike(code.written(rest + 1..tokens.end).to_owned());
        }
        read_initialiser(reader, declaration, name, rest..tokens.end, form);
    }
    reader.outline.declare(code.text(name), kind);
    Some(code.text(name))
}

/// Tells `int f(int x)` from `vector<int> v(n)`.
fn is_function(reader: &Reader, declaration: &Declaration, name: usize) -> bool {
    let code = reader.code;
    let first_inside = code.text(name + 2);
    code.text(name + 1) == "("
        && (first_inside == ")"
            || declaration.placement == Placement::Member
            || reader.types.is_type_word(first_inside))
}

/// `tokens` start with the `=`, the `(` or the `{` after the variable.
fn read_initialiser(
    reader: &mut Reader,
    declaration: &Declaration,
    name: usize,
    tokens: Range<usize>,
    form: SiteForm,
) {
    let code = reader.code;
    let value = tokens.start + usize::from(code.text(tokens.start) == "=")..tokens.end;
    if declaration.needs_fixed_values || declaration.is_constant {
        reader.need_at_compile_time(value.clone());
    }
    let is_list = code.text(value.start) == "{" || code.text(tokens.start) == "(";
    if is_list {
        if value.len() <= MAX_LIST_TOKENS {
            read_list(reader, declaration, value.start);
        }
    } else if declaration.is_constant && declaration.kind == ValueKind::Number {
        reader.constants.push(Constant {
            name: code.text(name),
            value,
            scope: reader.outline.scope,
            form: (!declaration.needs_fixed_values).then_some(form),
            is_macro: false,
        });
    } else if declaration.needs_fixed_values || code.text(name + 1) == "[" {
        read_expression(reader, value, Purpose::InitialValue);
    } else {
        read_site(reader, value, Purpose::InitialValue, form);
    }
}

/// Reads the elements of a list in braces, or the arguments of a constructor.
fn read_list(reader: &mut Reader, declaration: &Declaration, opening: usize) {
    let code = reader.code;
    for element in code.split(code.inside(opening), ",") {
        if element.is_empty() {
            continue;
        }
        if code.text(element.start) == "{" {
            read_list(reader, declaration, element.start);
        } else if declaration.needs_fixed_values {
            read_expression(reader, element, Purpose::Value);
        } else if code.text(opening) == "{" && !code.is(element.start, TokenKind::Text) {
            // Braces allow no narrowing, so each version needs the type of the original.
            let form = SiteForm::ValueLike(format!("+({})", code.written(element.clone())));
            let is_number = declaration.kind == ValueKind::Number;
            let form = if is_number { form } else { SiteForm::Value };
            read_site(reader, element, Purpose::Value, form);
        } else {
            read_site(reader, element, Purpose::Value, SiteForm::Value);
        }
    }
}

fn read_length<'a>(reader: &mut Reader<'a>, array: &'a str, tokens: Range<usize>) {
    let code = reader.code;
    let names: Vec<&str> = tokens
        .clone()
        .filter(|&index| code.is_name(index))
        .map(|index| code.text(index))
        .collect();
    let is_variable = |name: &&str| reader.outline.sees(name) && !reader.is_constant(name);
    if names.iter().any(is_variable) {
        let like_integer = SiteForm::ValueLike("0L".to_owned());
        read_site(reader, tokens, Purpose::Value, like_integer);
        return;
    }
    for name in names {
        let arrays = reader.arrays_by_constant.entry(name).or_default();
        arrays.push(array);
    }
    if !tokens.is_empty() {
        reader.lengths.push(Length { array, tokens });
    }
}

/// Proposes to start a local number or array at 0, unless the first thing that is done with it is
/// to fill it.
fn propose_initial_value(
    reader: &mut Reader,
    declaration: &Declaration,
    declarator: Range<usize>,
    name: usize,
) {
    let code = reader.code;
    let is_candidate = reader.goal == Goal::Mend
        && declaration.placement == Placement::Local
        && declaration.kind == ValueKind::Number
        && name == declarator.start
        && !code.has(declaration.type_tokens.clone(), &["static"]);
    let mut later = declarator.end..reader.function.end;
    let Some(first_use) = later.find(|&index| code.text(index) == code.text(name)) else {
        return;
    };
    let is_read_into = matches!(code.before(first_use), "&" | ">>");
    let starts_loop = code.before(first_use) == "(" && code.before(first_use - 1) == "for";
    if !is_candidate || is_read_into || starts_loop {
        return;
    }
    let value = if declarator.len() > 1 { "{0}" } else { "0" };
    let new = format!("{} = {value}", code.written(declarator.clone()));
    let span = code.bytes(declarator);
    let mut edit = Edit::new(span, new, EditKind::InitialValue, INITIAL_VALUE_COST);
    edit.variables.push(code.text(name).to_owned());
    reader.outline.edits.push(edit);
}
