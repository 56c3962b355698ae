//! Lists the small edits of a C or C++ source. It reads the source as it is written, macros and
//! all, and needs to know only where statements and declarations are.
//!
//! - `tokens.rs` drops what the preprocessor would, and `types.rs` recognises types.
//! - `items.rs` lists the functions, structs and globals, and `used_names.rs` says which are used.
//! - `statements.rs`, `macro_uses.rs`, `declarations.rs` and `expressions.rs` read those into a
//!   `Reader`, and `flow.rs` proposes to move or to repeat a statement.
//! - `constants.rs`, `integer_types.rs`, `formats.rs` and `punctuation.rs` then add the edits that
//!   only these languages have.
//! - `combining.rs` writes many edits into one program.

mod combining;
mod constants;
mod declarations;
mod expressions;
mod flow;
mod formats;
mod integer_types;
mod items;
mod macro_uses;
mod punctuation;
mod reader;
mod statements;
mod tokens;
mod types;
mod used_names;

use crate::lang::edits::{
    Dialect, EditList, EditRequest, Editing, Outline, ValueKind, choose_by_variable, find_edits,
    swap,
};
use declarations::{Placement, read_declaration};
use items::{Item, list_items};
use reader::{Body, Language, Reader};
use tokens::Preprocessed;
use types::Types;
use used_names::UsedNames;

pub const C_EDITING: Editing = Editing {
    list_edits: |request| list_edits(request, Language::C),
    combine: combining::combine,
    read_errors: combining::read_errors,
    choose: choose_by_variable,
};

pub const CPP_EDITING: Editing = Editing {
    list_edits: |request| list_edits(request, Language::Cpp),
    ..C_EDITING
};

const DIALECT: Dialect = Dialect {
    and: "&&",
    or: "||",
    not: "!",
    division: "/",
    absolute_value: |formula| format!("abs({formula})"),
    operator_swaps: &[
        swap("++", "--", 22),
        swap("--", "++", 22),
        swap("=", "==", 12),
        swap("==", "=", 12),
        swap("&", "&&", 26),
        swap("/=", "%=", 28),
        swap("%=", "/=", 28),
    ],
    opposites: &[
        ["true", "false"],
        ["and", "or"],
        ["break", "continue"],
        ["first", "second"],
        ["fi", "se"],
        ["front", "back"],
        ["push_front", "push_back"],
        ["pop_front", "pop_back"],
        ["begin", "rbegin"],
        ["all", "rall"],
        ["lower_bound", "upper_bound"],
        ["less", "greater"],
        ["floor", "ceil"],
        ["islower", "isupper"],
        ["tolower", "toupper"],
        ["abs", "llabs"],
        ["abs", "fabs"],
        ["INT_MAX", "LLONG_MAX"],
        ["INT_MIN", "LLONG_MIN"],
        ["__builtin_popcount", "__builtin_popcountll"],
    ],
    stand_in: |_number| None,
};

fn list_edits(request: EditRequest, language: Language) -> EditList {
    let mut source = Preprocessed::of(request.source);
    let types = Types::of(&source);
    types.pair_template_brackets(&mut source.code);
    let items = list_items(&source.code, source.program.clone());
    let used = UsedNames::of(&source, &items);

    let outline = Outline::new(&source.code);
    let mut reader = Reader::new(outline, &source, &types, language, request.goal);
    constants::read_macros(&mut reader, &used);
    read_items(&mut reader, &items, &used, Placement::Global);
    while let Some(body) = reader.unread_bodies.pop() {
        statements::read_body(&mut reader, body);
    }
    constants::read_values(&mut reader);
    integer_types::propose(&mut reader);
    formats::propose(&mut reader);
    punctuation::propose(&mut reader);

    let mut outline = reader.outline;
    let mut edits = find_edits(&outline, &DIALECT, request.answer);
    edits.append(&mut outline.edits);
    EditList::new(request.source, edits, outline.sites)
}

/// Reads the globals or the members of a struct, and queues the bodies of the functions.
fn read_items<'a>(
    reader: &mut Reader<'a>,
    items: &[Item<'a>],
    used: &UsedNames,
    placement: Placement,
) {
    let mut bodies: Vec<Body> = Vec::new();
    for item in items {
        match item {
            Item::Alias { name, tokens } if used.has(name) => {
                reader.add_typed(tokens.clone(), Vec::new());
            }
            Item::Variables(tokens) if used.has_any(reader.code, tokens.clone()) => {
                read_declaration(reader, tokens.clone(), placement);
            }
            Item::Function(function) if used.has_function(function.name) => {
                if function.name != "main" {
                    reader.add_typed(function.return_type.clone(), vec![function.name]);
                }
                bodies.push(Body {
                    parameters: function.parameters.clone(),
                    opening: function.body,
                    scope: reader.outline.scope,
                    is_constexpr: reader.code.has(function.head.clone(), &["constexpr"]),
                });
            }
            Item::Struct(definition) if used.has(definition.name) || definition.name.is_empty() => {
                let outer_scope = reader.outline.scope;
                read_items(reader, &definition.members, used, Placement::Member);
                reader.outline.scope = outer_scope;
                for name in &definition.variables {
                    reader.outline.declare(name, ValueKind::Unknown);
                }
            }
            _ => {}
        }
    }
    for mut body in bodies {
        // A method sees the members that are declared after it too.
        if placement == Placement::Member {
            body.scope = reader.outline.scope;
        }
        reader.unread_bodies.push(body);
    }
}
