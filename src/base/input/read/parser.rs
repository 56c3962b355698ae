//! The state of the reader while it goes through an input, and what it finds there.
//!
//! A *turn* is one pass through a `repeat`. *Free text* is a value that takes the rest of its line.

use std::fmt;

use crate::input::known::Known;
use crate::input::spec::number::Number;
use crate::input::spec::{Count, Spec, Variable};
use crate::input::text::{Place, Text};

/// Where and how an input departs from its spec.
#[derive(Clone, Debug)]
pub struct Violation {
    /// The line's index, from 0.
    pub line: usize,
    /// The token's index, from 0. It is `None` if the whole line is at fault.
    pub token: Option<usize>,
    pub message: String,
}

impl fmt::Display for Violation {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "line {}", self.line + 1)?;
        if let Some(token) = self.token {
            write!(out, ", token {}", token + 1)?;
        }
        write!(out, ": {}", self.message)
    }
}

/// A part of the layout, and where it was found in the input.
pub enum ParsedElement<'a> {
    Token {
        variable: Variable,
        place: Place,
    },
    Array {
        count: &'a Count,
        start: Place,
    },
    Repeat {
        count: &'a Count,
        /// The line on which each turn starts, and then the line after the last turn.
        turn_starts: Vec<usize>,
    },
    /// The end of the values that a rule is about together, such as those of `total a = n`.
    RuleEnd {
        rule: usize,
        /// What they add up to, if the rule is a total or a count.
        total: Number,
    },
}

/// An input that has its spec's layout.
pub struct ParsedInput<'a> {
    /// The elements in reading order. An array or a `repeat` comes after its contents.
    pub elements: Vec<ParsedElement<'a>>,
    /// The first violation of each rule, at the rule's index.
    pub violations: Vec<Option<Violation>>,
    /// The first blank line that was passed over, or that an empty array lacks. Only a strict check
    /// minds that.
    pub blank_line_fault: Option<Violation>,
}

/// What a blank line means where the layout has a line of free text. Any other is skipped.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum BlankLines {
    Skipped,
    EmptyText,
}

pub(super) struct InputParser<'a> {
    pub spec: &'a Spec,
    pub text: &'a Text,
    pub blank_lines: BlankLines,
    /// The index of the line that is being read.
    pub line: usize,
    /// The values that have been read so far.
    pub known: Known<'a>,
    /// The place of each value in [`Known::columns`].
    pub column_places: Vec<Vec<Place>>,
    /// The place of each value in [`Known::tables`].
    pub table_places: Vec<Vec<Place>>,
    pub parsed: ParsedInput<'a>,
}

impl InputParser<'_> {
    pub fn line_violation(&self, message: String) -> Violation {
        Violation {
            line: self.line,
            token: None,
            message,
        }
    }

    /// Records a blank line too many or too few at the current line, unless one came earlier.
    pub fn record_blank_line_fault(&mut self, message: impl FnOnce() -> String) {
        if self.parsed.blank_line_fault.is_none() {
            self.parsed.blank_line_fault = Some(self.line_violation(message()));
        }
    }

    pub fn token_violation(&self, token: usize, message: String) -> Violation {
        Violation {
            line: self.line,
            token: Some(token),
            message,
        }
    }
}
