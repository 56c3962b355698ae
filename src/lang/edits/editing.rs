//! What a family of languages provides so that its sources can be edited.
//!
//! A *mutant* is a source with one edit. A *combined source* holds many mutants, and chooses one by
//! its number each time that it runs. The number 0 chooses the unedited program.

use super::combined::Combined;
use super::edit::{Edit, EditList, Site};
use crate::process::Program;

/// The name of a combined source's file, without the extension.
pub const COMBINED_STEM: &str = "judge_combined";
/// A compiled program reads its mutant's number from this environment variable.
const MUTANT_VARIABLE: &str = "JUDGE_MUTANT";

pub struct Editing {
    pub list_edits: fn(EditRequest) -> EditList,
    /// Writes the combined source for these edits of a source. Each edit has one of the sites.
    pub combine: fn(&str, &[Site], &[&Edit]) -> Combined,
    /// Reads a compiler's errors about a combined source.
    pub read_errors: fn(&str) -> Vec<Diagnostic>,
    /// Makes the command of a combined program choose the mutant with this number.
    pub choose: fn(&mut Program, usize),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Goal {
    /// The edits should make a wrong program right, so types get wider and arrays longer.
    Mend,
    /// They should make a right program wrong, so types get narrower and arrays shorter.
    Break,
}

#[derive(Clone, Copy)]
pub struct EditRequest<'a> {
    pub source: &'a str,
    pub goal: Goal,
    /// The start of the answer that the program fails to print. A misspelt word may be in it.
    pub answer: &'a str,
}

/// One error of a compiler.
#[derive(Debug, Default, PartialEq)]
pub struct Diagnostic {
    /// The lines of the combined source that it names, from 1. The one that it blames most is
    /// first.
    pub lines: Vec<usize>,
    /// The function that the linker could not find, if that is the error. It names no line.
    pub missing_function: Option<String>,
}

pub fn choose_by_variable(program: &mut Program, number: usize) {
    let variable = (MUTANT_VARIABLE.to_owned(), number.to_string().into());
    program.env.push(variable);
}

/// Gives the line in a message's `judge_combined.cpp:12`, if it has such a place.
pub fn line_in_combined(message: &str) -> Option<usize> {
    let (_, after_stem) = message.split_once(COMBINED_STEM)?;
    after_stem.split([':', ',']).nth(1)?.trim().parse().ok()
}
