//! What the user's shell would do: find programs, start scripts, quote words, reach the clipboard.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::filesystem::{is_executable, make_executable};
use crate::process::job::Program;

/// For macOS, Wayland, X11 and WSL.
const COPIERS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

/// A name with a folder in it starts at `base`; any other is looked up on the PATH.
pub fn find_program(name: &str, base: &Path) -> Option<PathBuf> {
    if name.contains('/') {
        return Some(base.join(name)).filter(|path| is_executable(path));
    }
    let folders = std::env::var_os("PATH")?;
    let mut candidates = std::env::split_paths(&folders).map(|folder| folder.join(name));
    std::path::absolute(candidates.find(|path| is_executable(path))?).ok()
}

/// The commands that may be the compiler or interpreter `name`, the likeliest first.
pub fn commands_for(name: &str, base: &Path) -> Vec<Program> {
    find_program(name, base)
        .map(|path| Program::new([path]))
        .into_iter()
        .collect()
}

/// Whether a command for `name` may be there though nothing is installed.
pub fn may_be_a_stub(_name: &str) -> bool {
    false
}

/// What is missing, if a script that starts with `#!interpreter` cannot run.
pub fn lack_for_script(interpreter: &str) -> Option<&str> {
    Some(interpreter).filter(|path| !Path::new(path).exists())
}

/// A command as the user typed it, with further arguments.
pub(crate) fn typed_command(command: &str, arguments: &[String]) -> Program {
    Program::new(["/bin/sh", "-c", &format!("exec env {command} \"$@\""), "sh"])
        .with_args(arguments)
}

/// How to start a file that [`find_program`] found.
pub fn program_at(path: &Path) -> io::Result<Program> {
    Ok(Program::new([path]))
}

/// A text file with no `#!` line is a shell script.
pub fn script(path: &Path) -> io::Result<Program> {
    let mut start = [0; 256];
    let length = File::open(path)?.read(&mut start)?;
    if start.starts_with(b"#!") || start[..length].contains(&0) {
        make_executable(path).map(|()| Program::new([path]))
    } else {
        Ok(Program::new([Path::new("/bin/sh"), path]))
    }
}

/// For the command line that a debugger starts a program with.
pub(crate) fn quote_argument(word: &str) -> String {
    quote(word)
}

pub fn quote(word: &str) -> String {
    let plain = |character: char| character.is_alphanumeric() || "_-./=+,:@%".contains(character);
    if !word.is_empty() && word.chars().all(plain) {
        word.to_owned()
    } else {
        format!("'{}'", word.replace('\'', r"'\''"))
    }
}

/// Returns whether some program took the text.
pub fn copy_to_clipboard(text: &[u8]) -> bool {
    // Not through a runner: on X11 and Wayland, the copier has to outlive us.
    let pipe_into = |copier: &[&str]| -> io::Result<bool> {
        let mut command = Command::new(copier[0]);
        command
            .args(&copier[1..])
            .stdout(Stdio::null())
            .stderr(Stdio::null());
        let mut child = command.stdin(Stdio::piped()).spawn()?;
        let is_written = child
            .stdin
            .take()
            .is_some_and(|mut stdin| stdin.write_all(text).is_ok());
        Ok(child.wait()?.success() && is_written)
    };
    COPIERS
        .iter()
        .any(|copier| pipe_into(copier).unwrap_or(false))
}
