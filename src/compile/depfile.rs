//! Reads a depfile, in which gcc or rustc lists the files that it read.
//!
//! A depfile holds rules in the syntax of `make`. Each rule has its targets, a colon, and then its
//! prerequisites, which are the files that were read. rustc adds a comment for each environment
//! variable that the code reads:
//!
//! ```text
//! program: a.rs my\ lib/b.rs
//!
//! # env-dep:NAME=value
//! ```

use std::path::{Path, PathBuf};

use super::inputs::Inputs;
use crate::process::filesystem::path_from_bytes;

/// Adds the files and variables that a depfile lists to `inputs`. Its paths start at `root`.
pub fn note(root: &Path, depfile: &[u8], inputs: &mut Inputs) {
    inputs.record_read(root, prerequisites(depfile));
    inputs.note_variables(variable_names(depfile));
}

fn variable_names(depfile: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(depfile)
        .lines()
        .filter_map(|line| line.strip_prefix("# env-dep:"))
        .filter_map(|assignment| assignment.split('=').next())
        .map(str::to_owned)
        .collect()
}

/// Returns the prerequisites of all the rules.
fn prerequisites(depfile: &[u8]) -> Vec<PathBuf> {
    let mut files: Vec<PathBuf> = Vec::new();
    let mut rest = depfile;
    let mut is_past_targets = false;
    loop {
        let word = take_word(&mut rest);
        if is_past_targets && !word.is_empty() {
            files.push(path_from_bytes(&word));
        }
        match rest {
            // Only comments follow the first one, since rustc writes them last.
            [] | [b'\n', b'#', ..] => return files,
            // A new line starts a new rule.
            [b'\n', ..] => is_past_targets = false,
            // Only a colon at the end of a word ends the targets, since `C:\a.exe` has one inside.
            _ => is_past_targets |= word.ends_with(b":"),
        }
        rest = &rest[1..];
    }
}

/// Removes a word from the start of `rest`, and returns it without its escapes. `rest` is left
/// empty, or starting with the space or the line feed that ended the word.
fn take_word(rest: &mut &[u8]) -> Vec<u8> {
    let mut word: Vec<u8> = Vec::new();
    loop {
        match *rest {
            [] | [b' ' | b'\n', ..] => return word,
            // A backslash at the end of a line continues the rule on the next.
            [b'\\', b'\n', tail @ ..] | [b'\\', b'\r', b'\n', tail @ ..] => *rest = tail,
            // The CR of a CRLF is dropped.
            [b'\r', b'\n', ..] => *rest = &rest[1..],
            [b'\\', escaped @ (b' ' | b'#' | b':'), tail @ ..]
            | [b'$', escaped @ b'$', tail @ ..] => {
                word.push(*escaped);
                *rest = tail;
            }
            [byte, tail @ ..] => {
                word.push(*byte);
                *rest = tail;
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_rule_counts_and_names_are_unescaped() {
        let rules = b"a.o: a.c my\\ lib/a$$.h \\\n 1:2.h\nb.o: b.c\n\nb.c:\n\n# env-dep:A=x: y\n";
        assert_eq!(
            prerequisites(rules),
            ["a.c", "my lib/a$.h", "1:2.h", "b.c"].map(PathBuf::from)
        );
        let windows = b"C:\\o\\a.exe: a.c \\\r\n C:\\my\\ lib\\b.h\r\n";
        assert_eq!(
            prerequisites(windows),
            ["a.c", r"C:\my lib\b.h"].map(PathBuf::from)
        );
    }
}
