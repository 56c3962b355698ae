//! Finds a compiler or interpreter, and gives it an identity: a text that changes when the program
//! is upgraded or replaced, so that the build cache can drop what the old one made.
//!
//! Asking `rustc -vV` takes longer than a whole run of `judge` in which nothing needs compiling.
//! The identity therefore comes from the program's file where it can. The program is run only if
//! its file is a script or a *shim*, which is a stand-in that starts the real program, as version
//! managers install.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::request::BuildError;
use super::stamp::digest;
use crate::error::{Error, Result, bail};
use crate::process::filesystem::{file_fingerprint, path_from_bytes, real_path};
use crate::process::{PLATFORM, Program, shell};
use crate::settings::Language;

/// A compiler or interpreter that was found on this machine.
#[derive(Clone)]
pub struct Installed {
    pub path: PathBuf,
    /// This text changes whenever the program becomes a different one.
    pub identity: String,
    /// The program's text if it is a script, and otherwise empty.
    pub script: String,
}

/// Finds the program whose command is `name`, for the workspace `root`.
///
/// `run` runs a program and returns its stdout, or its stderr if stdout is empty.
pub fn find(
    name: &str,
    language: &Language,
    root: &Path,
    mut run: impl FnMut(&Program) -> Result<Vec<u8>, BuildError>,
) -> Result<Installed> {
    // What a program prints counts as its answer, even if it then fails.
    let mut ask = |question: Program| match run(&question) {
        Ok(answer) => Ok(answer),
        Err(BuildError::DoesNotCompile(message)) => Ok(message.into_bytes()),
        Err(BuildError::Unable(error)) => Err(error),
    };
    for candidate in shell::commands_for(name, root) {
        if let Some(installed) = identify(&candidate, name, language, root, &mut ask)? {
            return Ok(installed);
        }
    }
    let language = &language.name;
    bail!(
        "cannot find `{name}`, which {language} programs need",
        help = "install it, or name another command under [languages.{language}] in judge.toml"
    )
}

/// Works out the identity of one candidate for the command `name`. Returns `None` for a stub, which
/// only offers to install the real program, as `python` may on Windows.
fn identify(
    candidate: &Program,
    name: &str,
    language: &Language,
    root: &Path,
    ask: &mut impl FnMut(Program) -> Result<Vec<u8>>,
) -> Result<Option<Installed>> {
    let path = PathBuf::from(&candidate.argv[0]);
    let script = script_text(&path).unwrap_or_default();
    let mut identity_parts: Vec<Option<String>> = vec![file_fingerprint(&path)];

    if is_rustup_proxy(&path) {
        identity_parts.extend(rustup_state(root));
    } else if !script.is_empty() || is_shim(&path) {
        // `locate` has the arguments that make an interpreter print its real path, and `version`
        // has those that make a compiler print its version.
        if !language.locate.is_empty() {
            // A shim would add its own start-up time to every test case, so the real program is
            // used.
            let answer = match ask(candidate.with_args(&language.locate)) {
                Ok(answer) => answer,
                Err(Error::Unable(_)) if shell::may_be_a_stub(name) => return Ok(None),
                Err(error) => return Err(error),
            };
            if let Some(real_program) = program_at_printed_path(&answer) {
                return Ok(Some(real_program));
            }
            if shell::may_be_a_stub(name) {
                return Ok(None);
            }
        } else if !language.version.is_empty() {
            let version = ask(candidate.with_args(&language.version))?;
            identity_parts.push(Some(digest(version)));
        }
    }
    Ok(Some(Installed {
        path,
        identity: digest(identity_parts),
        script,
    }))
}

/// Reads the answer of a program that was asked for its own path. Returns `None` unless the answer
/// is an absolute path that exists.
fn program_at_printed_path(answer: &[u8]) -> Option<Installed> {
    let path = path_from_bytes(answer.trim_ascii());
    if !path.is_absolute() || path.symlink_metadata().is_err() {
        return None;
    }
    Some(Installed {
        identity: digest(file_fingerprint(&path)),
        path,
        script: String::new(),
    })
}

/// Whether `path` is rustup under another name. rustup installs `rustc` and `cargo` in that way.
fn is_rustup_proxy(path: &Path) -> bool {
    let rustup_identity = file_fingerprint(&path.with_file_name(format!("rustup{EXE_SUFFIX}")));
    rustup_identity.is_some() && rustup_identity == file_fingerprint(path)
}

/// Describes everything that rustup reads to choose a toolchain, and the toolchains themselves.
fn rustup_state(root: &Path) -> Vec<Option<String>> {
    let home = rustup_home().unwrap_or_default();
    let mut files: Vec<PathBuf> = Vec::new();
    if let Ok(toolchains) = fs::read_dir(home.join("toolchains")) {
        for toolchain in toolchains.flatten() {
            files.push(toolchain.path().join(format!("bin/rustc{EXE_SUFFIX}")));
        }
    }
    files.sort();
    files.push(home.join("settings.toml"));
    for folder in root.ancestors() {
        files.push(folder.join("rust-toolchain"));
        files.push(folder.join("rust-toolchain.toml"));
    }

    let mut state: Vec<Option<String>> = files
        .iter()
        .map(|file| file_fingerprint(file))
        .filter(Option::is_some)
        .collect();
    state.push(std::env::var("RUSTUP_TOOLCHAIN").ok());
    state
}

fn rustup_home() -> Option<PathBuf> {
    match std::env::var_os("RUSTUP_HOME") {
        Some(home) => Some(PathBuf::from(home)),
        None => Some(std::env::home_dir()?.join(".rustup")),
    }
}

/// Returns the text after the `#!`, or `None` if the file is not a script.
fn script_text(path: &Path) -> Option<String> {
    let mut file = File::open(path).ok()?;
    let mut start = [0; 2];
    file.read_exact(&mut start).ok()?;
    if start != *b"#!" {
        return None;
    }
    std::io::read_to_string(file).ok()
}

/// Whether `path` may stand in for another program. A link from `g++` to `ccache` does, but a link
/// from `g++` to `g++-13` leads to the compiler itself.
fn is_shim(path: &Path) -> bool {
    if PLATFORM.compilers_may_be_shims {
        return true;
    }
    let Ok(target) = real_path(path) else {
        return false;
    };
    let own_name = path.file_name().unwrap_or_default().to_string_lossy();
    let target_name = target.file_name().unwrap_or_default().to_string_lossy();
    !target_name.contains(&*own_name)
}
