//! Hides the user's files from a bundle (the one file that goes to an online judge) while it is
//! checked, which means built and run on this machine.
//!
//! No language's compiler says which files a program will open, and few systems let a user take
//! files out of a program's sight. So the check runs a copy of the bundle in which each path that
//! leads somewhere on this machine leads nowhere, as it would on the online judge:
//! `/home/me/table.txt` becomes `/home/me-absent-on-the-judge/table.txt`. Code that tests whether
//! the file exists, or that is only for local builds, still passes, as it would there.

use std::path::{Path, PathBuf};

/// This goes at the end of one name in a path, to make it lead nowhere.
pub const HIDING_SUFFIX: &str = "-absent-on-the-judge";

/// An online judge has folders of these names too, though not what the user keeps in them.
const COMMON_FOLDERS: &str = "/home /root /tmp /var /opt /mnt /media /srv /run /boot /usr /Users";
/// An online judge has what is in these, or its own version of it, so they are never hidden.
const SYSTEM_FOLDERS: &str = "/dev /proc /sys /etc /bin /sbin /lib /lib64 /usr/bin /usr/sbin \
    /usr/lib /usr/lib64 /usr/include /usr/share /System /Windows";
/// These embed a file, which the assembler looks for from the folder in which the compiler runs.
const ASSEMBLER_DIRECTIVES: [&[u8]; 2] = [b".incbin", b".include"];
const HOME_VARIABLES: [&[u8]; 2] = [b"HOME", b"USERPROFILE"];
const SEPARATORS: &[u8] = b"/\\";
const QUOTES: &[u8] = b"\"'`";
/// A path may start after one of these, as well as after a quote.
const BYTES_BEFORE_PATHS: &[u8] = b" \t=(<>,;@";
// Any of these bytes ends the name of a file or a folder.
const NAME_ENDS_IN_STRING: &[u8] = b"/\\\"'`\r\n";
const NAME_ENDS_IN_SHELL_COMMAND: &[u8] = b"/\\\"'`\r\n \t:;,)>|";
/// No system allows a longer name.
const MAX_NAME_BYTES: usize = 255;

/// Where relative paths start.
pub struct WorkingFolders<'a> {
    /// The folder in which the compiler runs.
    pub compiler: &'a Path,
    /// The program runs in a folder somewhere below this one.
    pub runs: &'a Path,
}

pub struct HiddenPaths {
    /// The bundle, with the suffix in each of the paths.
    pub text: Vec<u8>,
    pub paths: Vec<UserPath>,
}

/// A path in a bundle that leads to something of the user's.
pub struct UserPath {
    /// The path as the bundle spells it.
    pub written: String,
    pub is_file: bool,
    /// Whether its line is code, as opposed to a comment or a preprocessor's directive.
    pub is_in_code: bool,
}

/// The shortest start of a path that only this machine has, such as `/home/me`.
struct UserPrefix {
    /// The folder from which the path leads there. It is empty for an absolute path.
    base: PathBuf,
    /// The number of bytes that it takes in the bundle. The suffix goes after them.
    length: usize,
}

pub fn hide_user_paths(bundle: &[u8], folders: &WorkingFolders) -> HiddenPaths {
    let mut hidden = HiddenPaths {
        text: Vec::new(),
        paths: Vec::new(),
    };
    for line in bundle.split_inclusive(|&byte| byte == b'\n') {
        let is_shebang = hidden.text.is_empty() && line.starts_with(b"#!");
        if is_shebang {
            hidden.text.extend_from_slice(line);
        } else {
            hidden.add_line(line, folders);
        }
    }
    hidden
}

impl HiddenPaths {
    fn add_line(&mut self, line: &[u8], folders: &WorkingFolders) {
        let is_comment_or_directive = matches!(
            line.trim_ascii_start(),
            [b'#' | b'*', ..] | [b'/', b'/' | b'*', ..]
        );
        let mut position = 0;
        while position < line.len() {
            let (before, rest) = line.split_at(position);
            let Some(prefix) = user_prefix_at(before, rest, folders) else {
                self.text.push(line[position]);
                position += 1;
                continue;
            };
            self.text.extend_from_slice(&rest[..prefix.length]);
            self.text.extend_from_slice(HIDING_SUFFIX.as_bytes());
            position += prefix.length;

            let written = text_up_to_quote(rest);
            self.paths.push(UserPath {
                is_file: prefix.base.join(&written).is_file(),
                is_in_code: !is_comment_or_directive,
                written,
            });
        }
    }
}

/// Returns the text before the first quote. If that quote is escaped, its backslash is dropped too.
fn text_up_to_quote(text: &[u8]) -> String {
    let unquoted = text.split(|byte| QUOTES.contains(byte)).next();
    String::from_utf8_lossy(unquoted.unwrap_or(text))
        .trim_end()
        .trim_end_matches('\\')
        .to_owned()
}

/// Looks for a path of the user's at the start of `rest`. `before` is the line up to there.
fn user_prefix_at(before: &[u8], rest: &[u8], folders: &WorkingFolders) -> Option<UserPrefix> {
    let starts_word = before
        .last()
        .is_none_or(|byte| QUOTES.contains(byte) || BYTES_BEFORE_PATHS.contains(byte));
    if !starts_word && !before.ends_with(b"file://") && !before.ends_with(b"file:") {
        return None;
    }
    match rest {
        // This starts a comment.
        [b'/', b'/' | b'*', ..] => None,
        [b'/', ..] => absolute_prefix(rest, 0),
        [drive, b':', b'/' | b'\\', ..] if drive.is_ascii_alphabetic() => {
            absolute_prefix(rest, "C:".len())
        }
        _ if ends_with_assembler_directive(before) => assembler_file(rest, folders.compiler),
        [b'.', b'.', b'/' | b'\\', ..] => climbing_prefix(rest, folders.runs),
        _ if before.ends_with(b"env!(\"") => home_variable(rest),
        _ => None,
    }
}

/// Recognises text that ends in `.incbin "` or `.incbin \"`.
fn ends_with_assembler_directive(text: &[u8]) -> bool {
    let Some(text) = text.strip_suffix(b"\"") else {
        return false;
    };
    let text = text.strip_suffix(b"\\").unwrap_or(text).trim_ascii_end();
    ASSEMBLER_DIRECTIVES
        .iter()
        .any(|directive| text.ends_with(directive))
}

/// Takes the whole file name after an assembler directive as the prefix, if there is such a file.
fn assembler_file(text: &[u8], compiler_folder: &Path) -> Option<UserPrefix> {
    let length = text.iter().position(|byte| matches!(byte, b'"' | b'\\'))?;
    let file = compiler_folder.join(as_path(&text[..length])?);
    file.is_file().then(|| UserPrefix {
        base: compiler_folder.to_owned(),
        length,
    })
}

/// Treats the name in Rust's `env!("HOME")` as a path to hide. rustc cannot be given another home
/// folder instead, since rustup keeps its toolchains there.
fn home_variable(text: &[u8]) -> Option<UserPrefix> {
    let variable = HOME_VARIABLES
        .into_iter()
        .find(|variable| text.starts_with(variable) && text.get(variable.len()) == Some(&b'"'))?;
    Some(UserPrefix {
        base: PathBuf::new(),
        length: variable.len(),
    })
}

/// Finds the prefix of an absolute path that exists here. It is the path's first folder, as in
/// `/data`, or its first two if every machine has the first, as in `/home/me`. `drive_length` is
/// the length of a leading `C:`, or 0.
fn absolute_prefix(text: &[u8], drive_length: usize) -> Option<UserPrefix> {
    let prefix_is_among = |folders: &str, length: usize| {
        let prefix = as_path(&text[drive_length..length]);
        folders
            .split_whitespace()
            .any(|folder| prefix.as_deref() == Some(Path::new(folder)))
    };
    let exists = |length: usize| as_path(&text[..length]).is_some_and(|path| path.exists());
    let mut length = end_of_existing_name(text, drive_length, exists)?;
    if prefix_is_among(COMMON_FOLDERS, length) {
        length = end_of_existing_name(text, length, exists)?;
    }
    if prefix_is_among(SYSTEM_FOLDERS, length) {
        return None;
    }
    Some(UserPrefix {
        base: PathBuf::new(),
        length,
    })
}

/// Finds the prefix of a path such as `../../data/a.txt`, which may climb out of the program's
/// folder and into the workspace. The prefix is `../../data`, if `runs` or any folder above it has
/// a `data`.
fn climbing_prefix(text: &[u8], runs: &Path) -> Option<UserPrefix> {
    let climb_length = text.iter().position(|byte| !b"./\\".contains(byte))?;
    let last_separator = text[..climb_length]
        .iter()
        .rposition(|byte| SEPARATORS.contains(byte))?;
    let exists = |end: usize| {
        let name = as_path(&text[last_separator + 1..end]);
        name.is_some_and(|name| runs.ancestors().any(|folder| folder.join(&name).exists()))
    };
    Some(UserPrefix {
        base: runs.to_owned(),
        length: end_of_existing_name(text, last_separator, exists)?,
    })
}

/// Finds the end of the name that follows the separators at `start`. `exists` is given a possible
/// end, and tells whether the path up to there exists. A name may hold spaces, or a space may end
/// it, as in a shell command, so both are tried.
fn end_of_existing_name(
    text: &[u8],
    start: usize,
    exists: impl Fn(usize) -> bool,
) -> Option<usize> {
    let separator_count = text[start..]
        .iter()
        .take_while(|byte| SEPARATORS.contains(byte))
        .count();
    let name_start = start + separator_count;
    let rest = &text[name_start..];
    if separator_count == 0 || rest.first().is_none_or(u8::is_ascii_whitespace) {
        return None;
    }
    for name_ends in [NAME_ENDS_IN_STRING, NAME_ENDS_IN_SHELL_COMMAND] {
        let length = rest
            .iter()
            .take(MAX_NAME_BYTES)
            .take_while(|byte| !name_ends.contains(byte))
            .count();
        let is_only_dots = rest[..length].iter().all(|&byte| byte == b'.');
        if !is_only_dots && exists(name_start + length) {
            return Some(name_start + length);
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
        let folders = WorkingFolders {
            compiler: root,
            runs: &root.join("cache/runs"),
        };
        let count_hidden = |text: &str| {
            let hidden = hide_user_paths(text.as_bytes(), &folders);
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
            assert_eq!(count_hidden(&text), 1, "{text}");
        }
        let shebang = format!("#! {}/python", root.shown());
        for text in [
            "open('/dev/stdin'); a / b; c /d; '/'; '/home'; '/usr/bin/env'; '..'; '../'; '/../.'",
            "'/no such folder/x'; 'my table.bin'; '../other.bin'; \"https://x.org/tmp\"",
            &shebang,
        ] {
            assert_eq!(count_hidden(text), 0, "{text}");
        }
    }
}
