//! Does what the user's shell would do: finds programs, starts scripts, quotes words, and copies to
//! the clipboard. `windows/shell.rs` offers the same functions.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::filesystem::{is_executable, make_executable};
use crate::process::job::Program;

/// The commands that copy their stdin to the clipboard, on macOS, Wayland, X11 (two) and WSL.
const CLIPBOARD_COMMANDS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

/// Finds an executable file. A name with a folder in it is relative to `base`, and any other name
/// is looked up on the PATH.
pub fn find_program(name: &str, base: &Path) -> Option<PathBuf> {
    if name.contains('/') {
        let path = base.join(name);
        return is_executable(&path).then_some(path);
    }
    let search_path = std::env::var_os("PATH")?;
    let found = std::env::split_paths(&search_path)
        .map(|folder| folder.join(name))
        .find(|path| is_executable(path))?;
    std::path::absolute(found).ok()
}

/// Lists the commands that may be the compiler or interpreter `name`, the likeliest first.
/// On Unix there is at most one.
pub fn commands_for(name: &str, base: &Path) -> Vec<Program> {
    match find_program(name, base) {
        Some(path) => vec![Program::new([path])],
        None => Vec::new(),
    }
}

/// Whether a command called `name` may exist although that program is not installed. That happens
/// only on Windows.
pub fn may_be_a_stub(_name: &str) -> bool {
    false
}

/// Names what is missing, if a script that starts with `#!interpreter` cannot run on this machine.
pub fn missing_for_script(interpreter: &str) -> Option<&str> {
    if Path::new(interpreter).exists() {
        None
    } else {
        Some(interpreter)
    }
}

/// Makes a program of a command line as the user typed it, followed by further arguments.
pub(crate) fn typed_command(command: &str, arguments: &[String]) -> Program {
    // `env` lets the command start with `NAME=value`, and `"$@"` stands for the arguments.
    let shell_code = format!("exec env {command} \"$@\"");
    Program::new(["/bin/sh", "-c", &shell_code, "sh"]).with_args(arguments)
}

/// Returns the command that starts a file which [`find_program`] found.
pub fn program_at(path: &Path) -> io::Result<Program> {
    Ok(Program::new([path]))
}

/// Returns the command that starts a file which may not be executable yet. A binary, or a script
/// with a `#!` line, is made executable. Any other file is taken for a shell script.
pub fn program_for_script(path: &Path) -> io::Result<Program> {
    let mut start = [0; 256];
    let length = File::open(path)?.read(&mut start)?;
    let is_binary = start[..length].contains(&b'\0');
    if start.starts_with(b"#!") || is_binary {
        make_executable(path)?;
        Ok(Program::new([path]))
    } else {
        Ok(Program::new([Path::new("/bin/sh"), path]))
    }
}

/// Quotes a word for the command line with which a debugger starts a program.
pub(crate) fn quote_for_debugger(word: &str) -> String {
    quote(word)
}

/// Quotes a word, if it needs that, so that the user can paste it into a shell.
pub fn quote(word: &str) -> String {
    let is_plain =
        |character: char| character.is_alphanumeric() || "_-./=+,:@%".contains(character);
    if !word.is_empty() && word.chars().all(is_plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Tries each clipboard command in turn, and returns whether one of them took the text.
pub fn copy_to_clipboard(text: &[u8]) -> bool {
    CLIPBOARD_COMMANDS
        .iter()
        .any(|argv| pipe_into(argv, text).unwrap_or(false))
}

/// Runs a command with `text` as its input, and returns whether it took the text and succeeded.
///
/// This does not use a `Runner`, which ends whatever a program leaves behind. On X11 and Wayland,
/// the clipboard's content lives in a process that has to outlive the judge.
fn pipe_into(argv: &[&str], text: &[u8]) -> io::Result<bool> {
    let mut child = Command::new(argv[0])
        .args(&argv[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let was_written = match child.stdin.take() {
        Some(mut stdin) => stdin.write_all(text).is_ok(),
        None => false,
    };
    Ok(child.wait()?.success() && was_written)
}
