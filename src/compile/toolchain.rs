//! Finds a compiler or interpreter, and tells when it has become a different one.
//!
//! Asking `rustc -vV` takes longer than a whole warm run, so a program is only
//! asked when its file says nothing, as with a script or a version manager.

use std::env::consts::EXE_SUFFIX;
use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::request::BuildError;
use super::stamp::digest;
use crate::error::{Error, Result, bail};
use crate::process::filesystem::{identity, path_from, real_path};
use crate::process::{PLATFORM, Program, shell};
use crate::settings::Language;

#[derive(Clone)]
pub struct Installed {
    pub path: PathBuf,
    pub identity: String,
    /// Its text, if it is a script.
    pub script: String,
}

/// `ask` runs a program and returns its stdout, or its stderr if that is all it wrote.
pub fn find(
    name: &str,
    language: &Language,
    root: &Path,
    mut ask: impl FnMut(&Program) -> Result<Vec<u8>, BuildError>,
) -> Result<Installed> {
    let mut answer = |program: Program| match ask(&program) {
        Err(BuildError::DoesNotCompile(said)) => Ok(said.into_bytes()),
        answer => answer.map_err(BuildError::into_error),
    };
    for program in shell::commands_for(name, root) {
        let path = PathBuf::from(&program.argv[0]);
        let script = script_text(&path).unwrap_or_default();
        let mut marks: Vec<Option<String>> = vec![identity(&path)];
        if is_rustup_proxy(&path) {
            marks.extend(rustup_marks(root));
        } else if !script.is_empty() || is_shim(&path) {
            if !language.locate.is_empty() {
                // A version manager's shim would add its own start-up to every case.
                let said = match answer(program.with_args(&language.locate)) {
                    Err(Error::Unable(_)) if shell::may_be_a_stub(name) => continue,
                    said => said?,
                };
                let real = path_from(said.trim_ascii());
                if real.is_absolute() && real.symlink_metadata().is_ok() {
                    let (identity, script) = (digest(identity(&real)), String::new());
                    return Ok(Installed {
                        identity,
                        path: real,
                        script,
                    });
                } else if shell::may_be_a_stub(name) {
                    continue;
                }
            } else if !language.version.is_empty() {
                marks.push(Some(digest(answer(program.with_args(&language.version))?)));
            }
        }
        return Ok(Installed {
            path,
            identity: digest(marks),
            script,
        });
    }
    let language = &language.name;
    let help =
        format!("install it, or name another command under [languages.{language}] in judge.toml");
    bail!(
        "cannot find `{name}`, which {language} programs need",
        help = "{help}"
    )
}

fn is_rustup_proxy(path: &Path) -> bool {
    identity(&path.with_file_name(format!("rustup{EXE_SUFFIX}")))
        .is_some_and(|rustup| Some(rustup) == identity(path))
}

/// Everything that rustup reads to choose a toolchain, and the toolchains themselves.
fn rustup_marks(root: &Path) -> Vec<Option<String>> {
    let home = std::env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let home = home
        .or_else(|| Some(std::env::home_dir()?.join(".rustup")))
        .unwrap_or_default();
    let toolchains = fs::read_dir(home.join("toolchains"))
        .into_iter()
        .flatten()
        .flatten();
    let mut files: Vec<PathBuf> = toolchains
        .map(|toolchain| toolchain.path().join(format!("bin/rustc{EXE_SUFFIX}")))
        .collect();
    files.sort();
    files.push(home.join("settings.toml"));
    files.extend(root.ancestors().flat_map(|folder| {
        ["rust-toolchain", "rust-toolchain.toml"].map(|name| folder.join(name))
    }));
    let found = files
        .iter()
        .map(|file| identity(file))
        .filter(Option::is_some);
    found
        .chain([std::env::var("RUSTUP_TOOLCHAIN").ok()])
        .collect()
}

fn script_text(path: &Path) -> Option<String> {
    let mut file = File::open(path).ok()?;
    let mut start = [0; 2];
    file.read_exact(&mut start)
        .ok()
        .filter(|()| start == *b"#!")?;
    std::io::read_to_string(file).ok()
}

/// Such as a link to a program of another name, like ccache.
fn is_shim(path: &Path) -> bool {
    let name = |path: &Path| {
        path.file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned()
    };
    PLATFORM.tools_are_shims || real_path(path).is_ok_and(|real| !name(&real).contains(&name(path)))
}
