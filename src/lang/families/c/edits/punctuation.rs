//! Proposes edits for the slips of a mark or a word that only C and C++ invite: a missing `&`, a
//! `;` too many, a missing `break`, and a macro that counts the wrong way.

use super::reader::Reader;
use super::tokens::Macro;
use crate::lang::edits::{Edit, EditKind, Goal};

const SLIP_COST: u32 = 14;
const OTHER_LOOP_COST: u32 = 22;

pub fn propose(reader: &mut Reader) {
    let code = reader.code;
    for index in reader.read_bodies.clone().into_iter().flatten() {
        propose_other_loops(reader, index);
        if reader.goal != Goal::Mend {
            continue;
        }
        let text = code.text(index);
        let new = if lacks_address(reader, index) || is_copied_by_loop(reader, index) {
            format!("&{text}")
        } else if text == ";" && follows_header(reader, index) {
            String::new()
        } else if matches!(text, "case" | "default") && is_fallen_into(reader, index) {
            format!("break; {text}")
        } else {
            continue;
        };
        let mut edit = Edit::new(code.span(index), new, EditKind::Statement, SLIP_COST);
        // Without its `;`, an `if` takes in the statement after it.
        edit.context = code.bytes(index..index + 2);
        reader.outline.edits.push(edit);
    }
}

/// Recognises the `n` of `scanf("%d", n)`.
fn lacks_address(reader: &Reader, index: usize) -> bool {
    let code = reader.code;
    if code.before(index) != "," || !code.is_name(index) {
        return false;
    }
    let closing = code.find(index..code.all().end, &[")", ";"]);
    closing.is_some_and(|closing| code.before(code.partner(closing)) == "scanf")
}

/// Recognises the `x` of `for (auto x : a)`.
fn is_copied_by_loop(reader: &Reader, index: usize) -> bool {
    let code = reader.code;
    code.text(index + 1) == ":"
        && reader.types.is_type_word(code.before(index))
        && code.is_name(index)
}

fn follows_header(reader: &Reader, index: usize) -> bool {
    let code = reader.code;
    code.before(index) == ")"
        && matches!(code.before(code.partner(index - 1)), "if" | "for" | "while")
}

fn is_fallen_into(reader: &Reader, label: usize) -> bool {
    let code = reader.code;
    matches!(code.before(label), ";" | "}") && code.before(label - 1) != "break"
}

/// Turns `rep(i, n)` into `rrep(i, n)`, if both are macros for loops with as many parameters.
fn propose_other_loops(reader: &mut Reader, index: usize) {
    let code = reader.code;
    let is_loop =
        |known: &&Macro| known.parameter_count > 0 && code.text(known.body.start) == "for";
    let Some(used) = reader.source.macro_named(code.text(index)).filter(is_loop) else {
        return;
    };
    for other in reader.source.macros.iter().filter(is_loop) {
        if other.parameter_count == used.parameter_count {
            let outline = &mut reader.outline;
            outline.propose(
                index..index + 1,
                other.name,
                EditKind::Name,
                OTHER_LOOP_COST,
            );
        }
    }
}
