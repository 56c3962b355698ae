//! Recognises the user's own source files in what a program or its compiler prints, so that a
//! report can point at the user's code and not at a library's.

use std::path::{Path, PathBuf};

use crate::files::{Shown, with_shown_paths};

/// A path may start after one of these characters.
const PATH_OPENERS: [char; 4] = [' ', '\n', '(', '"'];

/// The files of one program that the user wrote, as opposed to system headers and the like.
#[derive(Clone, Default)]
pub struct OwnSources {
    /// The workspace.
    root: PathBuf,
    /// The paths as users see them: relative to the workspace where they can be.
    files: Vec<String>,
    /// These replacements are applied in order.
    aliases: Vec<PathAlias>,
}

/// Text that a compiler or a runtime prints in place of a path, or of a part of one, and what to
/// show for it.
#[derive(Clone)]
pub struct PathAlias {
    pub printed: String,
    pub shown: String,
}

impl OwnSources {
    /// `aliases` has the replacements that are particular to the language. Those that make a path
    /// relative to `root`, and that drop its `./`, are added here.
    pub fn new<'a>(
        root: &Path,
        files: impl Iterator<Item = &'a PathBuf>,
        mut aliases: Vec<PathAlias>,
    ) -> Self {
        // If the workspace were `/`, removing its path would remove every slash.
        if root.parent().is_some() {
            let root_with_slash = root.join("").shown();
            let root_url = format!("file:///{}", root_with_slash.trim_start_matches('/'));
            for printed in [root_url, root_with_slash] {
                aliases.push(PathAlias {
                    printed,
                    shown: String::new(),
                });
            }
        }
        let files: Vec<String> = files
            .map(|file| file.shown().trim_start_matches("./").to_owned())
            .collect();
        for file in &files {
            for opener in PATH_OPENERS {
                aliases.push(PathAlias {
                    printed: format!("{opener}./{file}"),
                    shown: format!("{opener}{file}"),
                });
            }
        }
        Self {
            root: root.to_owned(),
            files,
            aliases,
        }
    }

    /// Returns the text with each file called by the path that the user knows it by.
    pub fn with_real_paths(&self, text: &str) -> String {
        // Some aliases match only after one of the `PATH_OPENERS`. A line break is put in front,
        // and removed at the end, so that they also match at the start of the text.
        let mut text = format!("\n{}", with_shown_paths(text, &self.root));
        for alias in &self.aliases {
            text = text.replace(&alias.printed, &alias.shown);
        }
        text.split_off(1)
    }

    /// Returns the first `file:line` in a text that is in one of the user's files.
    pub fn first_place(&self, text: &str) -> Option<String> {
        let mentions = self
            .files
            .iter()
            .filter_map(|file| first_mention(text, file));
        Some(mentions.min()?.place)
    }
}

/// A `file:line` that was found in a text. An earlier mention compares as less.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Mention {
    offset: usize,
    place: String,
}

fn first_mention(text: &str, file: &str) -> Option<Mention> {
    let file_and_colon = format!("{file}:");
    for (offset, _) in text.match_indices(&file_and_colon) {
        let after_colon = &text[offset + file_and_colon.len()..];
        let line_number: String = after_colon
            .chars()
            .take_while(char::is_ascii_digit)
            .collect();
        // `lib/a.cpp:3` is not a mention of `a.cpp`, but `./a.cpp:3` is.
        let ends_longer_path = text[..offset]
            .trim_end_matches("./")
            .ends_with(is_path_character);
        if !ends_longer_path && !line_number.is_empty() {
            return Some(Mention {
                offset,
                place: format!("{file}:{line_number}"),
            });
        }
    }
    None
}

fn is_path_character(character: char) -> bool {
    character.is_alphanumeric() || "/_-.".contains(character)
}
