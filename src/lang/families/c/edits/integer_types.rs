//! Proposes to turn `int` into `long long` in C or C++, or the other way round. The formats of
//! `scanf` and `printf` change with the variables.

use std::ops::Range;

use super::expressions::is_cast;
use super::formats::changes_of_formats;
use super::reader::{Reader, Typed};
use crate::lang::edits::{Change, Edit, EditKind, Goal, TokenKind};

const DECLARATION_COST: u32 = 15;
const PRODUCT_COST: u32 = 17;
const SUM_COST: u32 = 30;
const EVERY_DECLARATION_COST: u32 = 26;
/// An edit of more declarations than this at once would be no small one.
const MAX_DECLARATIONS_AT_ONCE: usize = 8;

pub fn propose(reader: &mut Reader) {
    let declarations = std::mem::take(&mut reader.typed);
    let mut all_changes: Vec<Change> = Vec::new();
    let mut changed_count: usize = 0;
    for declaration in &declarations {
        let changes = changes_of(reader, declaration);
        changed_count += usize::from(!changes.is_empty());
        all_changes.extend(changes_of(reader, declaration));
        add_edit(reader, changes, &declaration.names, DECLARATION_COST);
    }
    if reader.goal == Goal::Mend && changed_count > 1 {
        let mut changes = changes_that_redefine_int(reader);
        if changes.is_empty() && changed_count <= MAX_DECLARATIONS_AT_ONCE {
            changes = all_changes;
        }
        let names = declarations
            .iter()
            .flat_map(|declaration| &declaration.names);
        let names: Vec<&str> = names.copied().collect();
        add_edit(reader, changes, &names, EVERY_DECLARATION_COST);
    }
    for index in reader.source.program.clone() {
        if reader.goal == Goal::Break {
            propose_narrower_formula(reader, index);
        } else if reader.outline.expression_at(index).is_some() {
            propose_wider_formula(reader, index);
        }
    }
}

/// Gives the changes for the `#define int long long` of contest code. There are none if the source
/// has formats, which would no longer fit.
fn changes_that_redefine_int(reader: &Reader) -> Vec<Change> {
    let code = reader.code;
    let program = reader.source.program.clone();
    if code.has(code.all(), &["scanf", "printf"]) {
        return Vec::new();
    }
    // The standard headers would not compile with that macro.
    let last_include = code.source.rfind("#include").unwrap_or(0);
    let Some(first) = program
        .clone()
        .find(|&index| code.span(index).start >= last_include)
    else {
        return Vec::new();
    };
    let line_end = if code.source.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    };
    let mut changes: Vec<Change> = Vec::new();
    for index in first..program.end {
        let is_type_of_main = code.text(index) == "int" && code.text(index + 1) == "main";
        let mut new = if is_type_of_main {
            "signed"
        } else {
            code.text(index)
        }
        .to_owned();
        if index == first {
            new = format!("#define int long long{line_end}{new}");
        }
        if new != code.text(index) {
            let span = code.span(index);
            changes.push(Change { span, new });
        }
    }
    changes
}

fn add_edit(reader: &mut Reader, changes: Vec<Change>, names: &[&str], cost: u32) {
    let source = reader.code.source;
    if let Some(mut edit) = Edit::of_changes(source, changes, EditKind::IntegerType, cost) {
        edit.variables = names.iter().map(|&name| name.to_owned()).collect();
        reader.outline.edits.push(edit);
    }
}

/// A type may be there twice, as in `vector<vector<int>> a(n, vector<int>(m))`.
fn changes_of(reader: &Reader, declaration: &Typed) -> Vec<Change> {
    let code = reader.code;
    let tokens = declaration.tokens.clone();
    let mut changes: Vec<Change> = Vec::new();
    let mut start = tokens.start;
    while start < tokens.end && code.text(start) != "{" {
        let words =
            (start..tokens.end).take_while(|&index| reader.types.is_number_word(code.text(index)));
        let mut end = start + words.count();
        // The last word of a `typedef` is the name that it defines.
        if code.text(tokens.start) == "typedef" && end == tokens.end && end > start {
            end -= 1;
        }
        let is_defined_name = code.before(start) == "using";
        if end > start
            && !is_defined_name
            && let Some(new) = other_type(reader, start..end)
        {
            let span = code.bytes(start..end);
            changes.push(Change { span, new });
        }
        start = end.max(start + 1);
    }
    if !changes.is_empty() {
        changes.extend(changes_of_formats(reader, declaration));
    }
    changes
}

fn other_type(reader: &Reader, words: Range<usize>) -> Option<String> {
    let code = reader.code;
    let is_wide = reader.types.is_wide(code, words.clone());
    let new = match (reader.goal, code.written(words)) {
        (Goal::Mend, _) if is_wide => return None,
        (Goal::Mend, "int" | "short" | "short int" | "int32_t") => "long long",
        (Goal::Mend, "unsigned" | "unsigned int") => "unsigned long long",
        (Goal::Mend, "float") => "double",
        // Contest code often defines `int` as `long long`.
        (Goal::Break, _) if is_wide && reader.source.macro_named("int").is_some() => "signed",
        (Goal::Break, _) if is_wide => "int",
        _ => return None,
    };
    Some(new.to_owned())
}

/// Proposes `1LL * a * b`, `1LL << k`, `1.0 * a / b` and `accumulate(…, 0LL)`.
fn propose_wider_formula(reader: &mut Reader, start: usize) {
    let code = reader.code;
    let Some(expression) = reader.outline.expression_at(start) else {
        return;
    };
    let end = code.operand_end(start, expression.tokens.end);
    let is_first_operand = start == expression.tokens.start
        || matches!(
            code.before(start),
            "(" | "=" | "+=" | "-=" | "," | "+" | "-" | "<" | ">" | "<=" | ">=" | "==" | "<<"
        );
    let can_start =
        code.is_name(start) || code.is(start, TokenKind::Number) || code.text(start) == "(";
    if !is_first_operand || !can_start {
        return;
    }
    let first = code.text(start);
    let is_digits = first.bytes().all(|byte| byte.is_ascii_digit());
    let is_operator = reader.outline.expression_at(end).is_some();
    let is_start_of_sum = code.before(code.partner(end)) == "accumulate";
    let (new, cost) = match code.text(end) {
        "*" | "<<" if is_digits && is_operator => (format!("{first}LL"), PRODUCT_COST),
        ")" if is_digits && is_start_of_sum => (format!("{first}LL"), PRODUCT_COST),
        "*" => (format!("1LL * {first}"), PRODUCT_COST),
        "+" if !matches!(code.before(start), "+" | "-") => (format!("1LL * {first}"), SUM_COST),
        "/" => (format!("1.0 * {first}"), SUM_COST),
        _ => return,
    };
    let outline = &mut reader.outline;
    outline.propose(start..start + 1, &new, EditKind::IntegerType, cost);
}

/// Proposes to drop the `LL` of a number, or a cast to `long long`.
fn propose_narrower_formula(reader: &mut Reader, index: usize) {
    let code = reader.code;
    let text = code.text(index);
    let is_edited = |token: usize| reader.outline.expression_at(token).is_some();
    let digits = text.trim_end_matches(['l', 'L']);
    if code.is(index, TokenKind::Number) && digits != text && is_edited(index) {
        let outline = &mut reader.outline;
        outline.propose(
            index..index + 1,
            digits,
            EditKind::IntegerType,
            PRODUCT_COST,
        );
    } else if is_cast(reader, index)
        && is_edited(code.skip(index))
        && reader.types.is_wide(code, code.inside(index))
    {
        let outline = &mut reader.outline;
        outline.propose(
            index..code.skip(index),
            "",
            EditKind::IntegerType,
            PRODUCT_COST,
        );
    }
}
