//! Turns the `path:line`s in a text into ones that an editor can jump to.

use std::ops::Range;
use std::path::{Path, PathBuf};

use crate::files::{LONGEST_PATH, Shown, read_ordinary};
use crate::text::{clip, escape};

/// The default one leaves all text as it is.
#[derive(Clone, Default)]
pub struct Locator {
    root: Option<PathBuf>,
    /// Leads from the current folder to the workspace.
    prefix: String,
}

impl Locator {
    pub fn new(root: &Path, current_folder: &Path) -> Self {
        let prefix = match current_folder.strip_prefix(root) {
            Ok(inner) => "../".repeat(inner.components().count()),
            Err(_) => escape(
                root.strip_prefix(current_folder)
                    .unwrap_or(root)
                    .join("")
                    .shown(),
            ),
        };
        Self {
            root: Some(root.to_owned()),
            prefix,
        }
    }

    /// A path from the workspace, as one from the current folder.
    pub fn path(&self, label: &str) -> String {
        let is_relative = self
            .root
            .as_ref()
            .is_some_and(|root| root.join(label).exists())
            && Path::new(label).is_relative();
        format!("{}{label}", if is_relative { &self.prefix } else { "" })
    }

    /// The text, with the places in it as seen from the current folder.
    pub fn localize(&self, text: &str) -> String {
        let mut text = text.to_owned();
        if !self.prefix.is_empty() {
            for (path, _) in self.places(&text).into_iter().rev() {
                let seen = self.path(&text[path.clone()]);
                text.replace_range(path, &seen);
            }
        }
        text
    }

    /// `path:line: its code`, for the first place in the text. Vim finds a place only at the start
    /// of a line, so there is none if the text has it there already.
    pub fn code_at_first_place(&self, text: &str) -> Option<String> {
        let (path, number) = self.places(text).into_iter().next()?;
        let before = text[..path.start].rsplit('\n').next()?;
        let file = read_ordinary(&self.root.as_ref()?.join(&text[path.clone()])).ok()?;
        let code = file
            .split(|&byte| byte == b'\n')
            .nth(number.checked_sub(1)?)?
            .trim_ascii();
        let (path, code) = (self.path(&text[path]), clip(&escape(code), 100));
        (!before.trim().is_empty()).then(|| format!("{path}:{number}: {code}"))
    }

    /// Where the path of each `path:3` and `"path", line 3` is, with its line, if the file exists.
    fn places(&self, text: &str) -> Vec<(Range<usize>, usize)> {
        let Some(root) = &self.root else {
            return Vec::new();
        };
        let ends = text.match_indices([':', '"']).filter_map(|(end, _)| {
            let rest = text[end..]
                .strip_prefix(':')
                .or(text[end..].strip_prefix("\", line "))?;
            let digits = rest.split(|it: char| !it.is_ascii_digit()).next()?;
            Some((end, digits.parse::<usize>().ok()?))
        });
        let place = |(end, number): (usize, usize)| {
            let line = text[..end].rfind('\n').map_or(0, |at| at + 1);
            let breaks = text[line..end]
                .match_indices([' ', '(', '"'])
                .map(|it| line + it.0 + 1);
            let mut starts = [line]
                .into_iter()
                .chain(breaks)
                .filter(|it| end - it <= LONGEST_PATH);
            Some((
                starts.find(|&start| root.join(&text[start..end]).is_file())?..end,
                number,
            ))
        };
        ends.filter_map(place).collect()
    }
}
