//! Does what the user's shell, PowerShell, would do: finds programs, starts scripts, quotes words,
//! and copies to the clipboard. `unix/shell.rs` offers the same functions.

use std::io;
use std::path::{Path, PathBuf, is_separator};

pub use super::clipboard::copy_to_clipboard;
use super::command_line::{quote_argument, split_typed_command};
use super::filesystem::is_executable;
use crate::process::job::Program;

/// The words with which messages name what a Unix script needs in order to run.
const SH_REQUIREMENT: &str = "an `sh` on the PATH, such as that of Git for Windows";
/// The extensions of the files that Windows can start, in the order in which they are tried.
const PROGRAM_EXTENSIONS: [&str; 4] = ["exe", "com", "bat", "cmd"];
/// PowerShell takes every one of these for a single quote, the curly ones too.
const SINGLE_QUOTES: [char; 5] = ['\'', '‘', '’', '‚', '‛'];

/// Finds a program, whose extension may be left out. A name with a folder in it is relative to
/// `base`, and may also be a script with a `#!` line. Any other name is looked up on the PATH.
pub fn find_program(name: &str, base: &Path) -> Option<PathBuf> {
    if name.contains(is_separator) {
        let path = base.join(name);
        if let Some(program) = find_with_program_extension(&path) {
            return Some(program);
        }
        let has_shebang = is_executable(&path);
        return has_shebang.then_some(path);
    }
    let search_path = std::env::var_os("PATH")?;
    let found = std::env::split_paths(&search_path)
        .find_map(|folder| find_with_program_extension(&folder.join(name)))?;
    std::path::absolute(found).ok()
}

/// Finds the file at `path` if that has a program's extension, and otherwise tries adding each one.
fn find_with_program_extension(path: &Path) -> Option<PathBuf> {
    let own_extension = path.extension().unwrap_or_default();
    let has_program_extension = PROGRAM_EXTENSIONS
        .iter()
        .any(|extension| own_extension.eq_ignore_ascii_case(extension));
    if has_program_extension {
        return is_file_or_link(path).then(|| path.to_owned());
    }
    PROGRAM_EXTENSIONS
        .iter()
        .map(|extension| path.with_added_extension(extension))
        .find(|candidate| is_file_or_link(candidate))
}

/// Does not follow links, because the Microsoft Store's programs are links of a kind that can be
/// followed only by starting them.
fn is_file_or_link(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|metadata| !metadata.is_dir())
}

/// Lists the commands that may be the compiler or interpreter `name`, the likeliest first.
pub fn commands_for(name: &str, base: &Path) -> Vec<Program> {
    // Python's installer makes no `python3`.
    let spellings: &[&[&str]] = match name {
        "python3" => &[&["python"], &["python3"], &["py", "-3"]],
        _ => &[&[name]],
    };
    let mut commands: Vec<Program> = Vec::new();
    for argv in spellings {
        if let Some(path) = find_program(argv[0], base) {
            commands.push(Program::new([path]).with_args(&argv[1..]));
        }
    }
    commands
}

/// Whether a command called `name` may exist although that program is not installed. Windows comes
/// with a `python` that only points to the Microsoft Store.
pub fn may_be_a_stub(name: &str) -> bool {
    matches!(name, "python" | "python3")
}

/// Names what is missing, if a script that starts with `#!interpreter` cannot run on this machine.
pub fn missing_for_script(_interpreter: &str) -> Option<&str> {
    match find_sh() {
        Some(_) => None,
        None => Some(SH_REQUIREMENT),
    }
}

fn find_sh() -> Option<PathBuf> {
    find_program("sh", Path::new(""))
}

/// Makes a program of a command line as the user typed it, followed by further arguments.
pub(crate) fn typed_command(command: &str, arguments: &[String]) -> Program {
    Program::new(split_typed_command(command)).with_args(arguments)
}

/// Returns the command that starts a file which [`find_program`] found.
pub fn program_at(path: &Path) -> io::Result<Program> {
    let has_shebang = is_executable(path);
    if has_shebang {
        program_for_script(path)
    } else {
        Ok(Program::new([path]))
    }
}

/// Returns the command that starts a Unix script through `sh`.
pub fn program_for_script(path: &Path) -> io::Result<Program> {
    let Some(sh) = find_sh() else {
        return Err(io::Error::other(format!("a script needs {SH_REQUIREMENT}")));
    };
    let unix_path = path.to_string_lossy().replace('\\', "/");
    // The shell is told to start the file as a command, so that it obeys the file's `#!` line.
    Ok(Program::new([sh]).with_args(["-c", r#""$0" "$@""#, &unix_path]))
}

/// Quotes a word for the command line with which a debugger starts a program.
pub(crate) fn quote_for_debugger(word: &str) -> String {
    quote_argument(word)
}

/// Quotes a word, if it needs that, so that the user can paste it into PowerShell.
pub fn quote(word: &str) -> String {
    let is_plain = word
        .chars()
        .all(|character| character.is_alphanumeric() || "_-./=+:".contains(character));
    // PowerShell would cut a word such as `-a.b` in two.
    let would_be_cut =
        word.starts_with('-') && !word.starts_with("--") && word.contains(['.', ':']);
    if is_plain && !would_be_cut && !word.is_empty() {
        return word.to_owned();
    }
    let mut quoted = String::from('\'');
    for character in word.chars() {
        quoted.push(character);
        // A quote inside quotes is written twice.
        if SINGLE_QUOTES.contains(&character) {
            quoted.push(character);
        }
    }
    quoted.push('\'');
    quoted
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
