//! Builds a program that is a folder with `build` and `run` scripts, as in ICPC problem packages.
//!
//! The folder is copied into the build cache, and its `build` script, if it has one, runs in the
//! copy. The copy must then have a `run` file, which starts the program.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::artifact::Artifact;
use super::builder::Build;
use super::cache::WantedBuild;
use super::environment::{CompilerKind, EnvironmentKey};
use super::request::BuildError;
use crate::error::Result;
use crate::files::{files_below, unwritable};
use crate::process::{filesystem, shell};
use crate::text::escape;

/// Returns the cached build of `folder`, and makes it if need be. The build has a `run` file.
pub fn build(build: &mut Build, folder: &Path) -> Result<Artifact, BuildError> {
    let root = build.root();
    let files = files_below(folder)?;
    let environment = EnvironmentKey::current(CompilerKind::Unknown, "", root);
    let wanted = WantedBuild {
        key: ("scripts", folder),
        recipe: (&files, environment),
        source: Some(folder),
    };
    build
        .builder
        .cache
        .get_or_build(wanted, |build_folder, inputs| {
            inputs.record_possible(root, files.clone());
            let copy = root.join(build_folder);
            copy_files(&files, folder, &copy)?;
            run_build_script(build, &copy)
        })
}

fn copy_files(files: &[PathBuf], from_folder: &Path, to_folder: &Path) -> Result<(), BuildError> {
    for file in files {
        let target = to_folder.join(file.strip_prefix(from_folder)?);
        copy_as_executable(file, &target).map_err(|cause| unwritable(&target, cause))?;
    }
    Ok(())
}

/// Copies a file and makes it executable, since a package that came in an archive may have lost its
/// execute bits.
fn copy_as_executable(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    let bytes = fs::read(from)?;
    match str::from_utf8(&bytes) {
        // With CRLF, the system would look for an interpreter whose name ends in CR.
        Ok(script) if script.starts_with("#!") => fs::write(to, script.replace("\r\n", "\n"))?,
        _ => fs::write(to, bytes)?,
    }
    filesystem::make_executable(to)
}

/// Runs the `build` script in `folder`, if there is one, and checks that the program can then run.
fn run_build_script(build: &mut Build, folder: &Path) -> Result<(), BuildError> {
    for script_name in ["build", "run"] {
        if let Some(message) = missing_interpreter_message(folder, script_name) {
            return Err(BuildError::DoesNotCompile(message));
        }
    }
    let build_script = folder.join("build");
    if build_script.is_file() {
        build.run_compiler(&shell::program_for_script(&build_script)?, folder)?;
    }
    if !folder.join("run").is_file() {
        let message = "its `build` script did not make a `run` file";
        return Err(BuildError::DoesNotCompile(message.to_owned()));
    }
    Ok(())
}

/// Returns a message if the script's `#!` line names an interpreter that this machine lacks.
fn missing_interpreter_message(folder: &Path, script_name: &str) -> Option<String> {
    let script = fs::read_to_string(folder.join(script_name)).ok()?;
    let shebang = script.lines().next()?.strip_prefix("#!")?;
    let interpreter = shebang.split_whitespace().next()?;
    let missing = shell::missing_for_script(interpreter)?;
    Some(escape(format!(
        "its `{script_name}` script needs {missing}, which is not there"
    )))
}
