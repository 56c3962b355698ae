//! Paths as users see them, which is with `/` on every system.

use std::path::{MAIN_SEPARATOR, Path};

/// No real path is longer, and a longer search would only cost time.
pub const LONGEST_PATH: usize = 300;

pub trait Shown {
    fn shown(&self) -> String;
}

impl Shown for Path {
    fn shown(&self) -> String {
        self.to_string_lossy().replace(MAIN_SEPARATOR, "/")
    }
}

/// `path` as seen from `base`, if it is below it.
pub fn relative(path: &Path, base: &Path) -> String {
    path.strip_prefix(base).unwrap_or(path).shown()
}

/// A compiler's or a runtime's message, with `/` in the paths of the files below `root`.
pub fn with_shown_paths(message: &str, root: &Path) -> String {
    if MAIN_SEPARATOR == '/' {
        return message.to_owned();
    }
    let shown = root.shown();
    let message = message.replace(&*root.to_string_lossy(), &shown);
    let parts = message
        .split(&shown)
        .map(|part| with_slashes(part, |it| root.join(it).is_file()));
    parts.collect::<Vec<String>>().join(&shown)
}

/// Other backslashes may be in the code that the message quotes.
fn with_slashes(text: &str, is_file: impl Fn(&str) -> bool) -> String {
    const ENDS: [char; 6] = [':', '"', '\'', ')', ',', '\n'];
    let mend = |piece: &str| {
        let body = piece.trim_end_matches(ENDS);
        let after_breaks = body.match_indices([' ', '(']).map(|(at, _)| at + 1);
        let mut starts = [0]
            .into_iter()
            .chain(after_breaks)
            .filter(|at| body.len() - at <= LONGEST_PATH);
        let names_a_file = |&at: &usize| {
            body[at..].contains('\\') && is_file(body[at..].trim_start_matches(['\\', '/']))
        };
        let (before, path) = piece.split_at(starts.find(names_a_file).unwrap_or(piece.len()));
        before.to_owned() + &path.replace('\\', "/")
    };
    text.split_inclusive(ENDS).map(mend).collect()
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
