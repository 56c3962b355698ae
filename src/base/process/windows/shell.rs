//! What PowerShell would do: find programs, start scripts, quote words, reach the clipboard.

use std::io;
use std::path::{Path, PathBuf, is_separator};

pub use super::clipboard::copy_to_clipboard;
use super::command_line::{quoted, split};
use super::filesystem::is_executable;
use crate::process::job::Program;

const NO_SHELL: &str = "an `sh` on the PATH, such as that of Git for Windows";
const EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];

/// A name with a folder in it starts at `base`; any other is looked up on the PATH.
pub fn find_program(name: &str, base: &Path) -> Option<PathBuf> {
    let spelt_out = |path: PathBuf| {
        let is_whole = |it: &&str| {
            path.extension()
                .is_some_and(|own| own.eq_ignore_ascii_case(it))
        };
        if EXTENSIONS.iter().any(is_whole) {
            return is_there(&path).then_some(path);
        }
        EXTENSIONS
            .iter()
            .map(|it| path.with_added_extension(it))
            .find(|it| is_there(it))
    };
    if name.contains(is_separator) {
        return spelt_out(base.join(name)).or(Some(base.join(name)).filter(|it| is_executable(it)));
    }
    let folders = std::env::var_os("PATH")?;
    let found = std::env::split_paths(&folders).find_map(|folder| spelt_out(folder.join(name)));
    std::path::absolute(found?).ok()
}

/// The Microsoft Store's programs are links of a kind that only starting them can follow.
fn is_there(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|file| !file.is_dir())
}

/// The commands that may be the compiler or interpreter `name`, the likeliest first.
pub fn commands_for(name: &str, base: &Path) -> Vec<Program> {
    // Python's installer makes no `python3`.
    let commands: &[&[&str]] = match name {
        "python3" => &[&["python"], &["python3"], &["py", "-3"]],
        _ => &[&[name]],
    };
    let found = |words: &&[&str]| {
        Some(Program::new([find_program(words[0], base)?]).with_args(&words[1..]))
    };
    commands.iter().filter_map(found).collect()
}

/// Whether a command for `name` may be there though nothing is installed, as the Store's Python is.
pub fn may_be_a_stub(name: &str) -> bool {
    matches!(name, "python" | "python3")
}

/// What is missing, if a script that starts with `#!interpreter` cannot run.
pub fn lack_for_script(_interpreter: &str) -> Option<&str> {
    find_program("sh", Path::new(""))
        .is_none()
        .then_some(NO_SHELL)
}

/// A command as the user typed it, with further arguments.
pub(crate) fn typed_command(command: &str, arguments: &[String]) -> Program {
    Program::new(split(command)).with_args(arguments)
}

/// How to start a file that [`find_program`] found.
pub fn program_at(path: &Path) -> io::Result<Program> {
    if is_executable(path) {
        script(path)
    } else {
        Ok(Program::new([path]))
    }
}

pub fn script(path: &Path) -> io::Result<Program> {
    let shell = find_program("sh", Path::new(""));
    let shell = shell.ok_or_else(|| io::Error::other(format!("a script needs {NO_SHELL}")))?;
    // The shell then obeys the script's `#!` line.
    Ok(Program::new([shell]).with_args([
        "-c",
        r#""$0" "$@""#,
        &path.to_string_lossy().replace('\\', "/"),
    ]))
}

/// For the command line that a debugger starts a program with.
pub(crate) fn quote_argument(word: &str) -> String {
    quoted(word)
}

pub fn quote(word: &str) -> String {
    let is_plain = word
        .chars()
        .all(|letter| letter.is_alphanumeric() || "_-./=+:".contains(letter));
    // PowerShell would cut `-a.b` in two.
    let is_cut = word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if is_plain && !is_cut && !word.is_empty() {
        return word.to_owned();
    }
    // It takes curly quotes for straight ones.
    let doubled = ["'", "‘", "’", "‚", "‛"]
        .iter()
        .fold(word.to_owned(), |word, quote| {
            word.replace(quote, &quote.repeat(2))
        });
    format!("'{doubled}'")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_powershell_would_act_on_is_quoted() {
        let words = [
            "a/b_1.cpp",
            "--root=C:/x",
            "a b",
            "it's",
            "it’s",
            "$x",
            "a,b",
            "@a",
            "-a.b",
            "",
        ];
        let expected = "a/b_1.cpp --root=C:/x 'a b' 'it''s' 'it’’s' '$x' 'a,b' '@a' '-a.b' ''";
        assert_eq!(words.map(quote).join(" "), expected);
    }
}
