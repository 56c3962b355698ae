//! Programs that are a folder with `build` and `run` scripts.

use std::path::Path;
use std::{fs, io};

use super::builder::Build;
use super::cache::Artifact;
use super::request::BuildError;
use super::steering::{Driver, surroundings};
use crate::error::Result;
use crate::files::{files_below, unwritable};
use crate::process::{filesystem, shell};
use crate::text::escape;

/// The artifact has a `run` file.
pub fn build(build: &mut Build, folder: &Path) -> Result<Artifact, BuildError> {
    let files = files_below(folder)?;
    let recipe = (&files, surroundings(Driver::Unknown, "", build.root()));
    build.builder.cache.get(
        (("scripts", folder), Some(folder)),
        recipe,
        |out, inputs| {
            inputs.note(build.root(), files.clone());
            let copy = build.root().join(out);
            for file in &files {
                let target = copy.join(file.strip_prefix(folder)?);
                copy_file(file, &target).map_err(|cause| unwritable(&target, cause))?;
            }
            if let Some(fault) = ["build", "run"]
                .iter()
                .find_map(|name| missing_interpreter(&copy, name))
            {
                return Err(BuildError::DoesNotCompile(fault));
            }
            if copy.join("build").is_file() {
                build.run_compiler(&shell::script(&copy.join("build"))?, &copy)?;
            }
            if !copy.join("run").is_file() {
                let fault = "its `build` script did not make a `run` file";
                return Err(BuildError::DoesNotCompile(fault.to_owned()));
            }
            Ok(())
        },
    )
}

/// Archives lose execute bits, so every copy gets them.
fn copy_file(from: &Path, to: &Path) -> io::Result<()> {
    fs::create_dir_all(to.parent().unwrap_or(to))?;
    let bytes = fs::read(from)?;
    match str::from_utf8(&bytes) {
        // With CRLF, the system would look for an interpreter whose name ends in CR.
        Ok(script) if script.starts_with("#!") => fs::write(to, script.replace("\r\n", "\n"))?,
        _ => fs::write(to, bytes)?,
    }
    filesystem::make_executable(to)
}

fn missing_interpreter(folder: &Path, name: &str) -> Option<String> {
    let script = fs::read_to_string(folder.join(name)).ok()?;
    let interpreter = script
        .lines()
        .next()?
        .strip_prefix("#!")?
        .split_whitespace()
        .next()?;
    let lack = shell::lack_for_script(interpreter)?;
    Some(escape(format!(
        "its `{name}` script needs {lack}, which is not there"
    )))
}
