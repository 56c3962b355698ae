//! Recognises the files of a case by their extensions, in any letter case.
//!
//! An input ends in `.in`, and its answer has the same name with `.out` or `.ans`.

use std::path::Path;

use crate::files::lowercase_extension;

pub fn is_input(path: &Path) -> bool {
    lowercase_extension(path) == "in"
}

pub fn is_answer(path: &Path) -> bool {
    matches!(lowercase_extension(path).as_str(), "out" | "ans")
}

pub fn is_input_or_answer(path: &Path) -> bool {
    matches!(lowercase_extension(path).as_str(), "in" | "out" | "ans")
}

/// Whether a file at `path` is, or would be, taken for the answer to an input beside it.
pub fn is_answer_to_an_input(path: &Path) -> bool {
    let has_input = |extension: &str| path.with_extension(extension).is_file();
    is_answer(path) && ["in", "IN", "In"].into_iter().any(has_input)
}

/// Whether the file would be an input or an answer but for its last extension, as `1.in.txt` would.
pub fn has_extra_extension(path: &Path) -> bool {
    !is_input_or_answer(path) && is_input_or_answer(&path.with_extension(""))
}
