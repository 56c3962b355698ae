//! Lists the small edits of a Python source.
//!
//! `tokens.rs` splits the source, `statements.rs` reads it, and `combining.rs` writes a script that
//! can run any one of the edits.

mod combining;
mod statements;
mod tokens;

use crate::lang::edits::{
    Dialect, EditList, EditRequest, Editing, Outline, Site, SiteForm, find_edits, swap,
};

pub const EDITING: Editing = Editing {
    list_edits,
    combine: combining::combine,
    // The combined script compiles an edit only when it runs it.
    read_errors: |_output| Vec::new(),
    // An argument, unlike a variable, lets all runs be forks of one interpreter.
    choose: |program, number| program.argv.push(number.to_string().into()),
};

const DIALECT: Dialect = Dialect {
    and: "and",
    or: "or",
    not: "not ",
    division: "//",
    absolute_value: |formula| format!("abs({formula})"),
    operator_swaps: &[
        swap("/", "//", 10),
        swap("//", "/", 22),
        swap("/=", "//=", 10),
        swap("//=", "%=", 28),
        swap("%=", "//=", 28),
        swap("**", "*", 28),
        swap("^", "**", 20),
        swap("==", "=", 12),
        swap("is", "==", 12),
    ],
    opposites: &[
        ["True", "False"],
        ["break", "continue"],
        ["any", "all"],
        ["floor", "ceil"],
        ["bisect_left", "bisect_right"],
        ["bisect_left", "bisect"],
        ["pop", "popleft"],
        ["append", "appendleft"],
        ["find", "rfind"],
        ["lower", "upper"],
        ["islower", "isupper"],
        ["startswith", "endswith"],
        ["keys", "values"],
        ["list", "set"],
        ["list", "sorted"],
        ["int", "round"],
    ],
    stand_in: |_number| None,
};

fn list_edits(request: EditRequest) -> EditList {
    let source = tokens::split(request.source);
    let mut outline = Outline::new(&source.code);
    statements::read_lines(&mut outline, &source.lines);
    let mut edits = find_edits(&outline, &DIALECT, request.answer);
    edits.append(&mut outline.edits);
    // The combined script edits the text of the source, so it can hold an edit of any part.
    let whole_source = Site {
        span: 0..request.source.len(),
        form: SiteForm::Statement,
        may_run_in_compiler: false,
        is_in_macro: false,
    };
    EditList::new(request.source, edits, vec![whole_source])
}
