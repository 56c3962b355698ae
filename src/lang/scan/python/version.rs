//! Recognises Python 2, which `judge` does not run.

use crate::lang::scan::text::{contains_any, shebang_line};

/// Tells whether a source is in Python 2, going by its `#!` line or by what only Python 2 has.
pub fn is_python_2(text: &str) -> bool {
    if let Some(shebang) = shebang_line(text) {
        if contains_any(shebang, &["python2", "pypy2"]) {
            return true;
        }
        if contains_any(shebang, &["python3", "pypy3"]) {
            return false;
        }
    }
    let prints_without_brackets = text.lines().any(is_print_statement) && !text.contains("print(");
    // A program for both versions defines `raw_input` itself, or catches the error if it is
    // missing.
    let needs_raw_input =
        text.contains("raw_input") && !text.contains("raw_input =") && !text.contains("except");
    prints_without_brackets || needs_raw_input
}

/// Recognises a line such as `print x`, `print "a"` or `print >>sys.stderr, x`.
fn is_print_statement(line: &str) -> bool {
    let Some(operand) = line.trim_start().strip_prefix("print ") else {
        return false;
    };
    operand
        .trim_start()
        .starts_with(|first: char| first.is_alphanumeric() || "\"'>".contains(first))
}
