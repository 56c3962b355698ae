//! Finds which of a judge's optional flags this machine's compiler takes.

use tempfile::TempDir;

use crate::compile::{Build, BuildError};
use crate::error::Result;
use crate::files::{Existing, unwritable, write};
use crate::process::Program;
use crate::settings::Language;

/// `language` is C or C++. Which flags a compiler knows depends on its make, its version and the
/// processor, so it is asked.
pub fn accepted_flags(
    build: &mut Build,
    language: &Language,
    flags: &[String],
) -> Result<Vec<String>> {
    if flags.is_empty() || takes(build, language, flags)? {
        return Ok(flags.to_vec());
    }
    let mut accepted: Vec<String> = Vec::new();
    for flag in flags {
        if takes(build, language, std::slice::from_ref(flag))? {
            accepted.push(flag.clone());
        }
    }
    Ok(accepted)
}

fn takes(build: &mut Build, language: &Language, flags: &[String]) -> Result<bool> {
    let scratch = build.builder.cache.scratch();
    let folder = TempDir::new_in(scratch).map_err(|cause| unwritable(scratch, cause))?;
    let source = folder
        .path()
        .join("probe")
        .with_extension(&language.extensions[0]);
    write(&source, b"int probe;\n", Existing::Replace)?;
    // Clang only warns of some flags that it ignores.
    let command = Program::new([build.find(&language.compile[0], language)?.path])
        .with_args(flags)
        .with_args(["-Werror", "-fsyntax-only"])
        .with_args([source]);
    match build.run_compiler(&command, build.root()) {
        Ok(_) => Ok(true),
        Err(BuildError::DoesNotCompile(_)) => Ok(false),
        Err(unable) => Err(unable.into_error()),
    }
}
