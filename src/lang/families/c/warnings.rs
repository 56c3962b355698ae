//! Recognises the warnings of GCC and Clang that could explain a wrong answer.

use crate::lang::diagnostics::warnings::Suspicion;
use crate::lang::scan::text::contains_any;

pub fn classify_warning(warning: &str) -> Option<Suspicion> {
    // In a UTF-8 locale, GCC uses curly quotes.
    let warning = warning.replace(['‘', '’'], "'");
    if warning.contains("uninitialized") {
        Some(Suspicion::Uninitialised)
    } else if converts_long_to_int(&warning) {
        Some(Suspicion::Narrowing)
    } else {
        None
    }
}

/// Recognises a warning such as
/// `conversion from 'll' {aka 'long long int'} to 'int' may change value`.
fn converts_long_to_int(warning: &str) -> bool {
    let Some((from, to)) = warning
        .split_once("' to '")
        .or(warning.split_once("'} to '"))
    else {
        return false;
    };
    // A size, or the difference of two iterators, is a `long` too, but its value is small enough
    // for an `int`.
    let is_from_long = from.contains("'long") && !contains_any(from, &["unsigned", "diff"]);
    let is_to_int = to.starts_with("int'") || to.contains("{aka 'int'}");
    is_from_long && is_to_int
}
