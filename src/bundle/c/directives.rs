//! Reads and rewrites the `#include` and `__has_include` in one line of C or C++.
//!
//! A header's *spelling* is its name with its quotes or brackets, such as `"a.h"` or `<vector>`.
//!
//! A line's `without_comments` text lacks its comments, and its `code` lacks its literals too.

use crate::lang::scan::c::{Directive, LogicalLine, parse_directive};

const HAS_INCLUDE: &str = "__has_include";

/// Returns what an `#include` line includes, which is a spelling or a macro.
pub fn include_operand(line: &LogicalLine) -> Option<&str> {
    let Directive {
        name: "include",
        operand,
    } = parse_directive(&line.without_comments)?
    else {
        return None;
    };
    Some(leading_spelling(operand).unwrap_or(operand))
}

pub fn is_pragma_once(line: &LogicalLine) -> bool {
    parse_directive(&line.code)
        == Some(Directive {
            name: "pragma",
            operand: "once",
        })
}

/// Returns the spelling with which the text starts.
pub fn leading_spelling(text: &str) -> Option<&str> {
    let closing_delimiter = if text.starts_with('<') { '>' } else { '"' };
    let name_length = text.strip_prefix(['"', '<'])?.find(closing_delimiter)?;
    Some(&text[..name_length + "<>".len()])
}

/// Tells whether the line has a `__has_include` outside its comments and strings.
pub fn tests_for_header(line: &LogicalLine) -> bool {
    line.code.contains(HAS_INCLUDE)
}

/// Lists the spelling in each `__has_include` of a line.
pub fn has_include_spellings(line: &LogicalLine) -> Vec<&str> {
    if !tests_for_header(line) {
        return Vec::new();
    }
    let after_each_test = line.without_comments.split(HAS_INCLUDE).skip(1);
    after_each_test
        .filter_map(spelling_in_parentheses)
        .collect()
}

fn spelling_in_parentheses(text: &str) -> Option<&str> {
    leading_spelling(text.trim_start().strip_prefix('(')?.trim_start())
}

/// Puts `1` or `0` in the place of each `__has_include(…)`, as `answer` says for its spelling. If
/// `answer` gives `None`, that test stays.
pub fn replace_has_includes(line: &str, answer: impl Fn(&str) -> Option<bool>) -> String {
    let mut pieces = line.split(HAS_INCLUDE);
    let mut replaced = pieces.next().unwrap_or_default().to_owned();
    for after_test in pieces {
        if let Some(spelling) = spelling_in_parentheses(after_test)
            && let Some(has_header) = answer(spelling)
            && let Some((_, rest)) = after_test.split_once(')')
        {
            replaced += if has_header { "1" } else { "0" };
            replaced += rest;
        } else {
            replaced += HAS_INCLUDE;
            replaced += after_test;
        }
    }
    replaced
}
