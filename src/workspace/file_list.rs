//! Names several files in one note.

use std::collections::HashSet;
use std::fmt;
use std::path::{Path, PathBuf};

use crate::workspace::load::cases::Side;

/// A note names this many files, and counts the rest.
const MOST_NAMED: usize = 6;

/// The files that one note is about.
#[derive(Clone, Default)]
pub struct FileList {
    named: Vec<String>,
    unnamed: usize,
}

impl FileList {
    /// An answer is left out if its input is among the `labels`.
    pub fn of_cases<'a>(labels: impl Iterator<Item = &'a str> + Clone) -> Self {
        let is_side = |label: &str, side: Side| Side::of(label.as_ref()) == Some(side);
        let stem = |label: &str| Path::new(label).with_extension("");
        let inputs: HashSet<PathBuf> = labels
            .clone()
            .filter(|label| is_side(label, Side::Input))
            .map(stem)
            .collect();
        let mut list = Self::default();
        for label in labels {
            if !is_side(label, Side::Answer) || !inputs.contains(&stem(label)) {
                list.add(label);
            }
        }
        list
    }

    pub fn add(&mut self, label: &str) {
        if self.named.len() < MOST_NAMED {
            self.named.push(label.to_owned());
        } else {
            self.unnamed += 1;
        }
    }

    pub fn is_empty(&self) -> bool {
        self.named.is_empty()
    }

    pub fn verb(&self) -> &'static str {
        if self.named.len() == 1 { "is" } else { "are" }
    }

    /// The start of a sentence, such as `1.in and 2.in are`.
    pub fn with_verb(&self) -> String {
        format!("{self} {}", self.verb())
    }
}

impl fmt::Display for FileList {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.named[..] {
            all if self.unnamed > 0 => write!(out, "{} and {} more", all.join(", "), self.unnamed),
            [first @ .., last] if !first.is_empty() => {
                write!(out, "{} and {last}", first.join(", "))
            }
            one => out.write_str(&one.concat()),
        }
    }
}
