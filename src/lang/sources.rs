//! The user's own files in a program, as they appear in what it and its compiler print.

use std::path::{Path, PathBuf};

use crate::files::{Shown, with_shown_paths};

/// Paths are relative to the workspace, where they can be.
#[derive(Clone, Default)]
pub struct OwnSources {
    root: PathBuf,
    files: Vec<String>,
    /// Other names that runtimes have for them, each with the real one.
    aliases: Vec<(String, String)>,
}

impl OwnSources {
    pub fn new<'a>(
        root: &Path,
        files: impl Iterator<Item = &'a PathBuf>,
        mut aliases: Vec<(String, String)>,
    ) -> Self {
        if root.parent().is_some() {
            let root = root.join("").shown();
            aliases.extend(
                [format!("file:///{}", root.trim_start_matches('/')), root]
                    .map(|it| (it, String::new())),
            );
        }
        let files = files.map(|file| file.shown().trim_start_matches("./").to_owned());
        let files: Vec<String> = files.collect();
        let dotted = files.iter().flat_map(|file| {
            [' ', '\n', '(', '"'].map(|it| (format!("{it}./{file}"), format!("{it}{file}")))
        });
        aliases.extend(dotted);
        Self {
            root: root.to_owned(),
            files,
            aliases,
        }
    }

    /// The text with each file called by its real path.
    pub fn with_real_paths(&self, text: &str) -> String {
        let replace = |text: String, (alias, real): &(String, String)| text.replace(alias, real);
        self.aliases
            .iter()
            .fold(format!("\n{}", with_shown_paths(text, &self.root)), replace)
            .split_off(1)
    }

    /// The first `file:line` in a text that is in one of them.
    pub fn first_place(&self, text: &str) -> Option<String> {
        let places = self.files.iter().filter_map(|name| {
            text.match_indices(&format!("{name}:"))
                .find_map(|(at, found)| {
                    let digits = text[at + found.len()..]
                        .chars()
                        .take_while(char::is_ascii_digit);
                    let line: String = digits.collect();
                    let starts_a_path = !text[..at].trim_end_matches("./").ends_with(is_in_a_path);
                    (starts_a_path && !line.is_empty()).then(|| (at, format!("{name}:{line}")))
                })
        });
        places.min().map(|(_, place)| place)
    }
}

fn is_in_a_path(letter: char) -> bool {
    letter.is_alphanumeric() || "/_-.".contains(letter)
}
