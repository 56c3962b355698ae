//! Rewrites the places in a message so that an editor can jump to them.
//!
//! A *place* is a file and a line, such as `a.cpp:3` or Python's `"a.py", line 3`. Messages give
//! paths relative to the workspace, but an editor needs them relative to the current folder.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::files::{LONGEST_PATH, Shown, read_regular_file};
use crate::text::{clip, escape};

const MAX_CODE_WIDTH: usize = 100;

/// Knows the way from the current folder to the workspace. The default locator knows no workspace,
/// and leaves all text as it is.
#[derive(Clone, Default)]
pub struct Locator {
    workspace: Option<PathBuf>,
    /// The path from the current folder to the workspace, such as `../`. It is empty if they are
    /// the same folder.
    prefix: String,
}

/// A place that a text mentions.
struct Place {
    /// Where the path is in the text.
    path_range: Range<usize>,
    line_number: usize,
}

impl Locator {
    pub fn new(workspace: &Path, current_folder: &Path) -> Self {
        let prefix = if let Ok(subfolder) = current_folder.strip_prefix(workspace) {
            "../".repeat(subfolder.components().count())
        } else {
            let way_down = workspace.strip_prefix(current_folder).unwrap_or(workspace);
            // Joining an empty name adds the final slash.
            escape(way_down.join("").shown())
        };
        Self {
            workspace: Some(workspace.to_owned()),
            prefix,
        }
    }

    /// Makes a path that is relative to the workspace relative to the current folder. A path that
    /// is absolute or does not exist stays as it is.
    pub fn path(&self, path: &str) -> String {
        if let Some(workspace) = &self.workspace
            && Path::new(path).is_relative()
            && workspace.join(path).exists()
        {
            return format!("{}{path}", self.prefix);
        }
        path.to_owned()
    }

    /// Returns the text with the path of each place in it made relative to the current folder.
    pub fn with_local_paths(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if self.prefix.is_empty() {
            return text;
        }
        // Working from the end keeps the ranges of the earlier places right.
        for place in self.places_in(&text).into_iter().rev() {
            let new_path = self.path(&text[place.path_range.clone()]);
            text.replace_range(place.path_range, &new_path);
        }
        text
    }

    /// Returns `path:line: code` for the first place in the text, with the code read from the file.
    ///
    /// This helps Vim, which finds a place only at the start of a line. The result is therefore
    /// `None` if the text has its first place at the start of a line already.
    pub fn code_at_first_place(&self, text: &str) -> Option<String> {
        let Place {
            path_range,
            line_number,
        } = self.places_in(text).into_iter().next()?;
        let text_before = &text[start_of_line(text, path_range.start)..path_range.start];
        if text_before.trim().is_empty() {
            return None;
        }
        let path = &text[path_range];
        let file = read_regular_file(&self.workspace.as_ref()?.join(path)).ok()?;
        let line = file
            .split(|&byte| byte == b'\n')
            .nth(line_number.checked_sub(1)?)?;
        let code = clip(&escape(line.trim_ascii()), MAX_CODE_WIDTH);
        Some(format!("{}:{line_number}: {code}", self.path(path)))
    }

    /// Finds the places in the text whose files exist.
    fn places_in(&self, text: &str) -> Vec<Place> {
        let Some(workspace) = &self.workspace else {
            return Vec::new();
        };
        let mut places: Vec<Place> = Vec::new();
        for (path_end, _) in text.match_indices([':', '"']) {
            if let Some(line_number) = line_number_after_path(&text[path_end..])
                && let Some(path_start) = start_of_path(text, path_end, workspace)
            {
                places.push(Place {
                    path_range: path_start..path_end,
                    line_number,
                });
            }
        }
        places
    }
}

/// Reads the number from a text that starts with `:3` or with `", line 3`.
fn line_number_after_path(text: &str) -> Option<usize> {
    let rest = text.strip_prefix(':').or(text.strip_prefix("\", line "))?;
    let digits = rest
        .split(|character: char| !character.is_ascii_digit())
        .next()?;
    digits.parse().ok()
}

/// Finds where the path that ends at `path_end` starts. A path may have spaces in it, so every
/// possible start on its line is tried, and the longest path that names a file wins.
fn start_of_path(text: &str, path_end: usize, workspace: &Path) -> Option<usize> {
    let line_start = start_of_line(text, path_end);
    let word_starts = text[line_start..path_end]
        .match_indices([' ', '(', '"'])
        .map(|(offset, _)| line_start + offset + 1);
    std::iter::once(line_start)
        .chain(word_starts)
        .filter(|start| path_end - start <= LONGEST_PATH)
        .find(|&start| workspace.join(&text[start..path_end]).is_file())
}

/// Returns the offset at which the line that holds `offset` starts.
fn start_of_line(text: &str, offset: usize) -> usize {
    text[..offset]
        .rfind('\n')
        .map_or(0, |line_feed| line_feed + 1)
}
