//! Turns paths into text for the user, with `/` between their names on every system.

use std::path::{MAIN_SEPARATOR, Path};

/// A search for a path in a message looks at no more bytes than this. No real path is longer.
pub const LONGEST_PATH: usize = 300;
/// In a message, a path ends at one of these: `a.py", line 3` or `(a.js:1)`.
const PATH_TERMINATORS: [char; 6] = [':', '"', '\'', ')', ',', '\n'];

/// Gives `Path` the method `shown`.
pub trait Shown {
    /// Returns the path as text for the user, with `/` between its names.
    fn shown(&self) -> String;
}

impl Shown for Path {
    fn shown(&self) -> String {
        self.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }
}

/// Returns `path` as text for the user: from `base` on if it is below `base`, and otherwise in
/// full.
pub fn relative(path: &Path, base: &Path) -> String {
    path.strip_prefix(base).unwrap_or(path).shown()
}

/// Returns a compiler's or a runtime's message with `/` in the paths of the files below `root`.
pub fn with_shown_paths(message: &str, root: &Path) -> String {
    if MAIN_SEPARATOR == '/' {
        return message.to_owned();
    }
    let shown_root = root.shown();
    let message = message.replace(&*root.to_string_lossy(), &shown_root);
    // The root is mended now. What follows it, or a relative path, is mended only if the file
    // exists.
    let is_file_below_root = |path: &str| root.join(path).is_file();
    let between_roots: Vec<String> = message
        .split(&shown_root)
        .map(|part| with_slashes(part, is_file_below_root))
        .collect();
    between_roots.join(&shown_root)
}

/// Turns backslashes into slashes in the paths that `is_file` accepts. Other backslashes stay,
/// since they may be in code that the message quotes.
fn with_slashes(text: &str, is_file: impl Fn(&str) -> bool) -> String {
    let mut mended = String::new();
    for piece in text.split_inclusive(PATH_TERMINATORS) {
        match start_of_final_path(piece.trim_end_matches(PATH_TERMINATORS), &is_file) {
            Some(start) => {
                mended += &piece[..start];
                mended += &piece[start..].replace('\\', "/");
            }
            None => mended += piece,
        }
    }
    mended
}

/// If `text` ends with the path of a file, and that has a backslash, returns where the path starts.
/// A path may have spaces in it, so every word is tried as its start.
fn start_of_final_path(text: &str, is_file: impl Fn(&str) -> bool) -> Option<usize> {
    let later_words = text.match_indices([' ', '(']).map(|(at, _)| at + 1);
    std::iter::once(0).chain(later_words).find(|&start| {
        let path = &text[start..];
        path.len() <= LONGEST_PATH
            && path.contains('\\')
            && is_file(path.trim_start_matches(['\\', '/']))
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_backslashes_of_a_path_become_slashes() {
        let text = r#"\my lib\a.py", line 3: print("a\n") at f (my lib\a.py:1) b\c"#;
        let mended = r#"/my lib/a.py", line 3: print("a\n") at f (my lib/a.py:1) b\c"#;
        assert_eq!(with_slashes(text, |path| path == r"my lib\a.py"), mended);
    }
}
