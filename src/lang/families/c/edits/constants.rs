//! Proposes edits of the macros, the constants and the lengths of arrays in C or C++.
//!
//! A *site* is a part of which a program can hold several versions. A value that the compiler has
//! to know cannot be one, so each of its edits costs a build, and few are proposed.

use std::ops::Range;

use super::expressions::read_expression;
use super::reader::{Constant, Length, Reader};
use super::used_names::UsedNames;
use crate::lang::edits::{
    Change, Edit, EditKind, Goal, Purpose, SiteForm, TokenKind, ValueKind, other_lengths,
};

const LENGTH_COST: u32 = 14;
const LENGTH_EVERYWHERE_COST: u32 = 24;
const MACRO_COST: u32 = 20;

/// Declares the macros that stand for numbers, and proposes edits of the comparisons in the others.
pub fn read_macros(reader: &mut Reader, used: &UsedNames) {
    let code = reader.code;
    for definition in &reader.source.macros {
        let body = definition.body.clone();
        if !used.has(definition.name) {
            continue;
        }
        let has_number = body.clone().any(|index| code.is(index, TokenKind::Number));
        let is_formula = body.clone().all(|index| {
            let word = code.text(index);
            !code.is(index, TokenKind::Word)
                || reader.types.is_number_word(word)
                || reader.is_constant(word)
        });
        if definition.parameter_count > 0
            || !has_number
            || !is_formula
            || code.has(body.clone(), &[";"])
        {
            propose_for_comparisons(reader, body.clone());
            if reader.types.is_type_word(definition.name) {
                reader.add_typed(body, Vec::new());
            }
            continue;
        }
        reader.need_at_compile_time(body.clone());
        // Brackets around the versions would change the meaning of `#define N 100 + 5`.
        let is_one_operand = code.skip(body.start) == body.end;
        let like_original = SiteForm::ValueLike(code.written(body.clone()).to_owned());
        reader.constants.push(Constant {
            name: definition.name,
            value: body,
            scope: reader.outline.scope,
            form: is_one_operand.then_some(like_original),
            is_macro: true,
        });
        reader.outline.declare(definition.name, ValueKind::Number);
    }
}

fn propose_for_comparisons(reader: &mut Reader, body: Range<usize>) {
    let code = reader.code;
    let is_choice_of_equals = code.has(body.clone(), &["?"]);
    for index in body {
        let others: &[&str] = match code.text(index) {
            _ if code.partner(index) != index => &[],
            "<" if is_choice_of_equals => &[">"],
            ">" if is_choice_of_equals => &["<"],
            "<" => &["<="],
            "<=" => &["<"],
            ">" => &[">="],
            ">=" => &[">"],
            _ => &[],
        };
        for other in others {
            let outline = &mut reader.outline;
            outline.propose(index..index + 1, other, EditKind::Operator, MACRO_COST);
        }
    }
}

/// This comes after the whole program has been read, when all uses of the constants are known.
pub fn read_values(reader: &mut Reader) {
    let code = reader.code;
    for constant in std::mem::take(&mut reader.constants) {
        if let Some(arrays) = reader.arrays_by_constant.get(constant.name).cloned() {
            // A constant that is also the bound of a loop matters even if no index is too large.
            let is_in_expression = reader.source.program.clone().any(|index| {
                code.text(index) == constant.name && reader.outline.expression_at(index).is_some()
            });
            let kind = if is_in_expression {
                EditKind::Constant
            } else {
                EditKind::ArrayLength
            };
            let mut numbers = constant
                .value
                .filter(|&index| code.is(index, TokenKind::Number));
            if let Some(number) = numbers.next() {
                propose_lengths(reader, &[number], &arrays, kind, LENGTH_COST);
            }
            continue;
        }
        reader.outline.scope = constant.scope;
        read_expression(reader, constant.value.clone(), Purpose::InitialValue);
        if let Some(form) = constant.form
            && !reader.needed_by_compiler.contains(constant.name)
        {
            reader.outline.add_site(constant.value, form);
            if let Some(site) = reader.outline.sites.last_mut() {
                site.is_in_macro = constant.is_macro;
            }
        }
    }
    let lengths = std::mem::take(&mut reader.lengths);
    for (position, length) in lengths.iter().enumerate() {
        propose_for_length(
            reader,
            length,
            &lengths[..position],
            &lengths[position + 1..],
        );
    }
}

/// `earlier` and `later` are the lengths of the source's other arrays.
fn propose_for_length(reader: &mut Reader, length: &Length, earlier: &[Length], later: &[Length]) {
    let code = reader.code;
    let written = code.written(length.tokens.clone());
    let first = length.tokens.start;
    if length.tokens.len() > 1 || !code.is(first, TokenKind::Number) {
        if reader.goal == Goal::Mend {
            let mut longer = vec![format!("{written} + 5"), format!("2 * {written}")];
            longer.push(format!("4 * {written}"));
            for (rank, new) in longer.into_iter().enumerate() {
                let span = code.bytes(length.tokens.clone());
                let cost = LENGTH_COST + rank as u32;
                let mut edit = Edit::new(span, new, EditKind::ArrayLength, cost);
                edit.variables.push(length.array.to_owned());
                reader.outline.edits.push(edit);
            }
        }
        return;
    }
    propose_lengths(
        reader,
        &[first],
        &[length.array],
        EditKind::ArrayLength,
        LENGTH_COST,
    );

    // Arrays of one length are often all too short.
    let is_alike = |other: &&Length| code.written(other.tokens.clone()) == written;
    let alike: Vec<&Length> = [length].into_iter().chain(later).filter(is_alike).collect();
    if reader.goal == Goal::Mend && alike.len() > 1 && !earlier.iter().any(|other| is_alike(&other))
    {
        let numbers: Vec<usize> = alike.iter().map(|other| other.tokens.start).collect();
        let arrays: Vec<&str> = alike.iter().map(|other| other.array).collect();
        propose_lengths(
            reader,
            &numbers,
            &arrays,
            EditKind::ArrayLength,
            LENGTH_EVERYWHERE_COST,
        );
    }
}

/// Proposes edits that each change all of the `numbers`, which are tokens with the same text.
fn propose_lengths(
    reader: &mut Reader,
    numbers: &[usize],
    arrays: &[&str],
    kind: EditKind,
    cost: u32,
) {
    let code = reader.code;
    let lengths = other_lengths(code.text(numbers[0]), reader.goal);
    for (rank, length) in lengths.iter().enumerate() {
        let change_of = |&number: &usize| Change {
            span: code.span(number),
            new: length.clone(),
        };
        let changes: Vec<Change> = numbers.iter().map(change_of).collect();
        if let Some(mut edit) = Edit::of_changes(code.source, changes, kind, cost + rank as u32) {
            edit.variables = arrays.iter().map(|&array| array.to_owned()).collect();
            reader.outline.edits.push(edit);
        }
    }
}
