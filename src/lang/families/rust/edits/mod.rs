//! Lists the small edits of a Rust source. It reads tokens and not a syntax tree, so the arguments
//! of macros such as `println!` and `vec!` are edited as any other code is.
//!
//! - `tokens.rs` splits the source, and `items.rs` finds its functions and constants.
//! - `statements.rs` reads a function's body, and `variables.rs` the patterns in that.
//! - `integer_types.rs` proposes other types, and `combining.rs` writes many edits into one
//!   program.

mod combining;
mod integer_types;
mod items;
mod statements;
mod tokens;
mod variables;

use crate::lang::edits::{
    Dialect, EditList, EditRequest, Editing, Outline, choose_by_variable, find_edits, swap,
};

pub const EDITING: Editing = Editing {
    list_edits,
    combine: combining::combine,
    read_errors: combining::read_errors,
    choose: choose_by_variable,
};

const DIALECT: Dialect = Dialect {
    and: "&&",
    or: "||",
    not: "!",
    division: "/",
    absolute_value: |formula| format!("({formula}).abs()"),
    operator_swaps: &[
        swap("..", "..=", 10),
        swap("..=", "..", 10),
        swap("/=", "%=", 28),
        swap("%=", "/=", 28),
    ],
    opposites: &[
        ["true", "false"],
        ["break", "continue"],
        ["any", "all"],
        ["first", "last"],
        ["front", "back"],
        ["push_front", "push_back"],
        ["pop_front", "pop_back"],
        ["floor", "ceil"],
        ["position", "rposition"],
        ["starts_with", "ends_with"],
        ["is_some", "is_none"],
        ["keys", "values"],
        ["Less", "Greater"],
    ],
    stand_in: combining::stand_in,
};

fn list_edits(request: EditRequest) -> EditList {
    let code = tokens::split(request.source);
    let mut outline = Outline::new(&code);
    let read_tokens = items::read_items(&mut outline, request.goal);
    integer_types::propose(&mut outline, &read_tokens, request.goal);
    let mut edits = find_edits(&outline, &DIALECT, request.answer);
    edits.append(&mut outline.edits);
    EditList::new(request.source, edits, outline.sites)
}
