//! Tells whether C or C++ defines a global function, such as `main`, when an online judge builds
//! it.
//!
//! Code under `#ifdef LOCAL`, `#ifndef ONLINE_JUDGE` or the like is *local*: it is built only on
//! its author's machine, so it does not count.

use super::lines::{Directive, logical_lines, parse_directive};
use super::tokens::{is_word_byte, split_first_word};
use crate::lang::scan::text::contains_any;

/// Online judges define these macros.
const JUDGE_MACROS: [&str; 2] = ["ONLINE_JUDGE", "EVAL"];

/// Tells whether a source defines `name` outside all braces, or uses a macro there that does.
pub fn defines_function(source: &str, name: &str) -> bool {
    let mut open_conditions: Vec<OpenCondition> = Vec::new();
    let mut defining_macros: Vec<String> = Vec::new();
    let mut global_code = String::new();
    let mut brace_depth: usize = 0;
    for line in logical_lines(source) {
        let is_built = !open_conditions
            .iter()
            .any(OpenCondition::is_in_local_branch);
        let Some(directive) = parse_directive(&line.code) else {
            if is_built {
                global_code += &text_outside_braces(&line.code, &mut brace_depth);
            }
            continue;
        };
        match directive.name {
            "if" | "ifdef" | "ifndef" => open_conditions.push(OpenCondition {
                local_branch: local_branch_of(directive),
                current_branch: Branch::First,
                brace_depth_at_start: brace_depth,
            }),
            "else" | "elif" | "elifdef" | "elifndef" => {
                if let Some(condition) = open_conditions.last_mut() {
                    condition.current_branch = Branch::Later;
                    if !condition.is_in_local_branch() {
                        brace_depth = condition.brace_depth_at_start;
                    }
                }
            }
            "endif" => {
                open_conditions.pop();
            }
            "define" if is_built => {
                let (macro_name, body) = split_first_word(directive.operand);
                if has_definition(&text_outside_braces(body, &mut 0), name) {
                    defining_macros.push(macro_name.to_owned());
                }
            }
            _ => {}
        }
    }
    let is_used = |macro_name: &String| texts_after_word(&global_code, macro_name).next().is_some();
    has_definition(&global_code, name) || defining_macros.iter().any(is_used)
}

#[derive(Clone, Copy, PartialEq)]
pub enum Branch {
    First,
    /// Any branch after an `#elif` or `#else`.
    Later,
}

/// An `#if` whose `#endif` is still to come.
struct OpenCondition {
    /// The branch that holds local code, or `None` if the test does not tell.
    local_branch: Option<Branch>,
    current_branch: Branch,
    /// Each branch starts within as many braces as the first did.
    brace_depth_at_start: usize,
}

impl OpenCondition {
    fn is_in_local_branch(&self) -> bool {
        self.local_branch == Some(self.current_branch)
    }
}

/// Works out which branch of an `#if` an online judge skips. It is taken to define `JUDGE_MACROS`
/// and no others. Returns `None` for a test of a value, such as `#if N > 5`.
pub fn local_branch_of(condition: Directive) -> Option<Branch> {
    let test = condition.operand;
    // `#if 0` is false, and so is a test of whether any other macro is defined.
    let holds_unless_negated = if contains_any(test, &JUDGE_MACROS) {
        true
    } else if test == "0" || condition.name != "if" || test.contains("defined") {
        false
    } else {
        return None;
    };
    let is_negated = condition.name == "ifndef" || test.starts_with('!');
    let holds_on_judge = holds_unless_negated != is_negated;
    if holds_on_judge {
        Some(Branch::Later)
    } else {
        Some(Branch::First)
    }
}

/// Returns the parts of a line that are outside all braces. `depth` counts the open braces from
/// one line to the next.
fn text_outside_braces(line: &str, depth: &mut usize) -> String {
    // `<%` and `%>` are other spellings of the braces.
    let line = line.replace("<%", "{").replace("%>", "}");
    let mut outside = String::new();
    for character in line.chars().chain(['\n']) {
        if *depth == 0 {
            outside.push(character);
        }
        match character {
            '{' => *depth += 1,
            '}' => *depth = depth.saturating_sub(1),
            _ => {}
        }
    }
    outside
}

/// Looks for `name(...)` with no `;` after it, which would make it a mere declaration.
fn has_definition(code: &str, name: &str) -> bool {
    texts_after_word(code, name).any(|after_name| {
        let is_declaration = after_name
            .split_once(')')
            .is_some_and(|(_, after_parameters)| after_parameters.trim_start().starts_with(';'));
        after_name.trim_start().starts_with('(') && !is_declaration
    })
}

/// Returns what follows each place where `word` stands as a whole word.
fn texts_after_word<'a>(code: &'a str, word: &'a str) -> impl Iterator<Item = &'a str> {
    code.match_indices(word).filter_map(move |(start, _)| {
        let before = &code[..start];
        let after = &code[start + word.len()..];
        let is_part_of_longer_word = before.bytes().next_back().is_some_and(is_word_byte)
            || after.bytes().next().is_some_and(is_word_byte);
        if is_part_of_longer_word {
            None
        } else {
            Some(after)
        }
    })
}
