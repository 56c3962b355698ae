//! One token of an expression, with all that it takes to propose edits there.

use std::ops::Range;

use super::code::Code;
use super::dialect::{Dialect, NewNumber};
use super::edit::{Edit, EditKind};
use super::outline::{Expression, Outline, ValueKind, Variable};
use super::usage::{Shape, Usage};

pub const COMPARISONS: [&str; 6] = ["<", "<=", ">", ">=", "==", "!="];
pub const SUMS: [&str; 2] = ["+", "-"];
/// These operators bind more tightly than `+` does.
pub const PRODUCTS: [&str; 5] = ["*", "/", "//", "%", "**"];

#[derive(Clone, Copy)]
pub struct Place<'a> {
    pub code: &'a Code<'a>,
    pub outline: &'a Outline<'a>,
    pub usage: &'a Usage<'a>,
    pub dialect: &'a Dialect,
    pub expression: &'a Expression,
    /// The index of the token.
    pub index: usize,
}

impl<'a> Place<'a> {
    pub fn text(&self) -> &'a str {
        self.code.text(self.index)
    }

    /// Gives the text of another token, or nothing if that is outside the expression.
    pub fn text_at(&self, index: usize) -> &'a str {
        if self.expression.tokens.contains(&index) {
            self.code.text(index)
        } else {
            ""
        }
    }

    pub fn previous(&self) -> &'a str {
        self.text_at(self.index.wrapping_sub(1))
    }

    /// Whether a value of the expression ends just before the token.
    pub fn follows_value(&self) -> bool {
        self.index > self.expression.tokens.start && self.code.follows_value(self.index)
    }

    /// Gives the operand that starts at a token, such as `a[i].size()`, `12` or `(a + b)`. Returns
    /// `None` if none starts there.
    pub fn operand_at(&self, start: usize) -> Option<Range<usize>> {
        let code = self.code;
        // What is left alone before an operand, such as a cast, is not a part of it.
        let is_inside_operand = start > self.expression.tokens.start
            && (code.is_member(start)
                || code.before(start) == "as"
                || (code.follows_value(start) && self.outline.expression_at(start - 1).is_some()));
        let can_start = code.is_name(start) || code.is_literal(start) || code.text(start) == "(";
        if is_inside_operand || !can_start || !self.expression.tokens.contains(&start) {
            return None;
        }
        self.outline.expression_at(start)?;
        Some(start..code.operand_end(start, self.expression.tokens.end))
    }

    /// Gives the variable that a token names, if it names one.
    pub fn variable_at(&self, index: usize) -> Option<&'a Variable<'a>> {
        if !self.code.is_name(index) || self.code.is_member(index) {
            return None;
        }
        let name = self.code.text(index);
        let mut variables = self.outline.variables_in(self.expression.scope);
        variables.find(|variable| variable.name == name)
    }

    pub fn holds_number(&self, variable: &Variable) -> bool {
        match variable.kind {
            ValueKind::Number => true,
            ValueKind::Other(_) => false,
            ValueKind::Unknown => self.usage.shape_of(variable.name) == Shape::Plain,
        }
    }

    /// Whether the code may write to this operand, so that it cannot be just any value.
    pub fn is_written(&self, operand: &Range<usize>) -> bool {
        let before = operand.start.wrapping_sub(1);
        let is_prefix = |wanted: &str| {
            self.text_at(before) == wanted
                && (before == self.expression.tokens.start || !self.code.follows_value(before))
        };
        // A `>>` that is left alone reads from a stream.
        let is_read_into =
            self.text_at(before) == ">>" && self.outline.expression_at(before).is_none();
        let next = self.text_at(operand.end);
        (!next.is_empty() && self.code.is_assignment(operand.end))
            || matches!(next, "++" | "--")
            || matches!(self.text_at(before), "++" | "--" | "mut")
            || is_prefix("&")
            || is_read_into
            || self.is_among_targets(operand)
    }

    /// Whether the operand is the `a` of `a, b = b, a`, with or without brackets.
    fn is_among_targets(&self, operand: &Range<usize>) -> bool {
        let code = self.code;
        let tokens = self.expression.tokens.clone();
        let Some(equals) = code.find(tokens.clone(), &["="]) else {
            return false;
        };
        let mut targets = tokens.start..equals;
        if code.text(targets.start) == "(" {
            targets = code.inside(targets.start);
        }
        code.split(targets, ",").contains(operand)
    }

    /// Makes the edit that replaces the token.
    pub fn replace(&self, new: impl Into<String>, kind: EditKind, cost: u32) -> Edit {
        Edit::new(self.code.span(self.index), new, kind, cost)
    }

    pub fn replace_tokens(
        &self,
        tokens: Range<usize>,
        new: impl Into<String>,
        kind: EditKind,
        cost: u32,
    ) -> Edit {
        Edit::new(self.code.bytes(tokens), new, kind, cost)
    }

    /// Gives an edit that brings in `number` the dialect's stand-in for that, where it has one. The
    /// number has to be the end of the edit's new text.
    pub fn with_stand_in(&self, mut edit: Edit, number: &str) -> Edit {
        let stand_in = (self.dialect.stand_in)(NewNumber {
            text: number,
            old_variable: None,
            is_written: false,
        });
        if let (Some(stand_in), Some(start)) = (stand_in, edit.new.strip_suffix(number)) {
            edit.stand_in = Some(format!("{start}{stand_in}"));
        }
        edit
    }

    /// Writes a binary operation with the spaces that the author uses.
    pub fn operation(&self, left: &str, operator: &str, right: &str) -> String {
        let gap = self.usage.gap;
        format!("{left}{gap}{operator}{gap}{right}")
    }
}
