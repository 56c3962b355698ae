//! Hides the user's files from a bundle that names them, for the time of its check.
//!
//! No language's compiler says which files a program will open, and few systems let a user take
//! files out of a program's sight. So the check runs a copy of the bundle in which each path that
//! leads somewhere on this machine leads nowhere, as it would on the judge. Code that looks before
//! it opens, or that is only for local builds, then passes as it would there.

use std::path::{Path, PathBuf};

/// This goes at the end of a name in the path.
pub const HIDING_SUFFIX: &str = "-absent-on-the-judge";

/// A judge has folders of these names too, though not what the user keeps in them.
const USUAL_FOLDERS: &str = "/home /root /tmp /var /opt /mnt /media /srv /run /boot /usr /Users";
/// A judge has what is in these, or its own version of it.
const SYSTEM_FOLDERS: &str = "/dev /proc /sys /etc /bin /sbin /lib /lib64 /usr/bin /usr/sbin \
    /usr/lib /usr/lib64 /usr/include /usr/share /System /Windows";
/// The assembler looks for their files from the folder in which the compiler runs.
const ASSEMBLER_DIRECTIVES: [&[u8]; 2] = [b".incbin", b".include"];
/// Each has the quote that closes its name.
const HOME_VARIABLES: [&[u8]; 2] = [b"HOME\"", b"USERPROFILE\""];
const SEPARATORS: &[u8] = b"/\\";
const QUOTES: &[u8] = b"\"'`";
/// No system allows a longer name, in bytes.
const LONGEST_NAME: usize = 255;

/// Where relative paths start.
pub struct Folders<'a> {
    pub compiler: &'a Path,
    /// Each run has a folder somewhere below this one.
    pub runs: &'a Path,
}

pub struct HiddenPaths {
    /// The bundle, with the suffix in each of the paths.
    pub text: Vec<u8>,
    pub paths: Vec<OwnPath>,
}

pub struct OwnPath {
    /// The path as the bundle spells it.
    pub written: String,
    pub is_file: bool,
    /// Whether its line is code, as opposed to a comment or a preprocessor's directive.
    pub is_in_code: bool,
}

/// A path in a text that leads to something of the user's.
struct Found {
    /// The folder from which it does so.
    base: PathBuf,
    /// The length of its shortest start that only this machine has.
    telling_length: usize,
}

pub fn hide_own_paths(bundle: &[u8], folders: &Folders) -> HiddenPaths {
    let mut hidden = HiddenPaths {
        text: Vec::new(),
        paths: Vec::new(),
    };
    for line in bundle.split_inclusive(|&byte| byte == b'\n') {
        let is_shebang = hidden.text.is_empty() && line.starts_with(b"#!");
        let is_in_code = !matches!(
            line.trim_ascii_start(),
            [b'#' | b'*', ..] | [b'/', b'/' | b'*', ..]
        );
        let mut at = 0;
        while at < line.len() {
            let (before, rest) = line.split_at(at);
            let mut length = 1;
            if !is_shebang && let Some(found) = own_path_at(before, rest, folders) {
                length = found.telling_length;
                hidden
                    .text
                    .extend([&rest[..length], HIDING_SUFFIX.as_bytes()].concat());
                let whole = rest
                    .split(|byte| QUOTES.contains(byte))
                    .next()
                    .unwrap_or(rest);
                let written = String::from_utf8_lossy(whole)
                    .trim_end()
                    .trim_end_matches('\\')
                    .to_owned();
                let is_file = found.base.join(&written).is_file();
                hidden.paths.push(OwnPath {
                    written,
                    is_file,
                    is_in_code,
                });
            } else {
                hidden.text.push(rest[0]);
            }
            at += length;
        }
    }
    hidden
}

/// `before` and `rest` are the two parts of a line.
fn own_path_at(before: &[u8], rest: &[u8], folders: &Folders) -> Option<Found> {
    let last = before.last().copied().unwrap_or(b' ');
    let starts_word = QUOTES.contains(&last) || b" \t=(<>,;@".contains(&last);
    if !starts_word && !before.ends_with(b"file://") && !before.ends_with(b"file:") {
        return None;
    }
    match rest {
        [b'/', b'/' | b'*', ..] => None,
        [b'/', ..] => absolute_path(rest, 0),
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => absolute_path(rest, 2),
        [b'.', b'.', b'/' | b'\\', ..] if !names_assembler_file(before) => {
            path_from_above(rest, folders.runs)
        }
        _ if names_assembler_file(before) => {
            let telling_length = rest.iter().position(|byte| b"\"\\".contains(byte))?;
            let is_file = folders
                .compiler
                .join(as_path(&rest[..telling_length])?)
                .is_file();
            is_file.then(|| Found {
                base: folders.compiler.to_owned(),
                telling_length,
            })
        }
        // rustc cannot be given another home folder, since rustup keeps its toolchains there.
        _ if before.ends_with(b"env!(\"") => {
            let variable = HOME_VARIABLES
                .iter()
                .find(|variable| rest.starts_with(variable))?;
            Some(Found {
                base: PathBuf::new(),
                telling_length: variable.len() - 1,
            })
        }
        _ => None,
    }
}

fn names_assembler_file(before: &[u8]) -> bool {
    let Some(before) = before.strip_suffix(b"\"") else {
        return false;
    };
    let before = before
        .strip_suffix(b"\\")
        .unwrap_or(before)
        .trim_ascii_end();
    ASSEMBLER_DIRECTIVES
        .iter()
        .any(|directive| before.ends_with(directive))
}

fn absolute_path(text: &[u8], drive_length: usize) -> Option<Found> {
    let is_among = |folders: &str, end: usize| {
        let path = as_path(&text[drive_length..end]);
        folders
            .split_whitespace()
            .any(|folder| path.as_deref() == Some(Path::new(folder)))
    };
    let exists = |end: usize| as_path(&text[..end]).is_some_and(|path| path.exists());
    let mut end = end_of_name(text, drive_length, exists)?;
    if is_among(USUAL_FOLDERS, end) {
        end = end_of_name(text, end, exists)?;
    }
    (!is_among(SYSTEM_FOLDERS, end)).then(|| Found {
        base: PathBuf::new(),
        telling_length: end,
    })
}

/// A path that starts with `..` may climb out of a run's folder and into the workspace.
fn path_from_above(text: &[u8], runs: &Path) -> Option<Found> {
    let steps_length = text.iter().position(|byte| !b"./\\".contains(byte))?;
    let start = text[..steps_length]
        .iter()
        .rposition(|byte| SEPARATORS.contains(byte))?;
    let exists = |end: usize| {
        let name = as_path(&text[start + 1..end]);
        name.is_some_and(|name| runs.ancestors().any(|above| above.join(&name).exists()))
    };
    Some(Found {
        base: runs.to_owned(),
        telling_length: end_of_name(text, start, exists)?,
    })
}

/// Finds the end of the name that follows the separators at `start`, if `exists` accepts that end.
/// A name may hold spaces, or a space may end it, as in a shell command.
fn end_of_name(text: &[u8], start: usize, exists: impl Fn(usize) -> bool) -> Option<usize> {
    let separators = text[start..]
        .iter()
        .take_while(|byte| SEPARATORS.contains(byte))
        .count();
    let name = &text[start + separators..];
    if separators == 0 || name.first().is_none_or(u8::is_ascii_whitespace) {
        return None;
    }
    for stops in [&b"/\\\"'`\r\n"[..], b"/\\\"'`\r\n \t:;,)>|"] {
        let length = name
            .iter()
            .take(LONGEST_NAME)
            .take_while(|byte| !stops.contains(byte))
            .count();
        let is_name = name[..length].iter().any(|&byte| byte != b'.');
        if is_name && exists(start + separators + length) {
            return Some(start + separators + length);
        }
    }
    None
}

fn as_path(text: &[u8]) -> Option<PathBuf> {
    Some(str::from_utf8(text).ok()?.replace('\\', "/").into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::files::Shown;

    #[test]
    fn only_paths_that_lead_to_the_users_files_are_hidden() {
        let workspace = tempfile::tempdir().unwrap();
        let root = workspace.path();
        std::fs::write(root.join("my table.bin"), "").unwrap();
        let folders = Folders {
            compiler: root,
            runs: &root.join("cache/runs"),
        };
        let count = |text: &str| {
            let hidden = hide_own_paths(text.as_bytes(), &folders);
            let changed = String::from_utf8(hidden.text).unwrap();
            assert_eq!(changed.replace(HIDING_SUFFIX, ""), text);
            assert_eq!(changed.matches(HIDING_SUFFIX).count(), hidden.paths.len());
            hidden.paths.len()
        };
        for text in [
            format!("open('{}/my table.bin')", root.shown()),
            format!("system(\"cat {}/%d.txt\")", root.shown()),
            r#"concat!(env!("HOME"), env!("HOMEWORK"))"#.to_owned(),
            "open(\"../../my table.bin\")".to_owned(),
            r#"asm(".incbin \"my table.bin\"");"#.to_owned(),
        ] {
            assert_eq!(count(&text), 1, "{text}");
        }
        let shebang = format!("#! {}/python", root.shown());
        for text in [
            "open('/dev/stdin'); a / b; c /d; '/'; '/home'; '/usr/bin/env'; '..'; '../'; '/../.'",
            "'/no such folder/x'; 'my table.bin'; '../other.bin'; \"https://x.org/tmp\"",
            &shebang,
        ] {
            assert_eq!(count(text), 0, "{text}");
        }
    }
}
