//! Finds which of an online judge's optional C or C++ flags this machine's compiler accepts.
//! That depends on the compiler's make, its version and the processor, so the compiler is asked.

use tempfile::TempDir;

use crate::compile::{Build, BuildError};
use crate::error::Result;
use crate::files::{Existing, unwritable, write};
use crate::process::Program;
use crate::settings::Language;

/// Returns those of the `flags` that the compiler accepts. They are tried one by one only if they
/// fail together.
pub fn accepted_flags(
    build: &mut Build,
    language: &Language,
    flags: &[String],
) -> Result<Vec<String>> {
    if flags.is_empty() || compiler_accepts(build, language, flags)? {
        return Ok(flags.to_vec());
    }
    let mut accepted: Vec<String> = Vec::new();
    for flag in flags {
        if compiler_accepts(build, language, std::slice::from_ref(flag))? {
            accepted.push(flag.clone());
        }
    }
    Ok(accepted)
}

fn compiler_accepts(build: &mut Build, language: &Language, flags: &[String]) -> Result<bool> {
    let scratch = build.builder.cache.scratch();
    let folder = TempDir::new_in(scratch).map_err(|cause| unwritable(scratch, cause))?;
    let source = folder
        .path()
        .join("probe")
        .with_extension(&language.extensions[0]);
    write(&source, b"int probe;\n", Existing::Replace)?;
    // `-Werror` is there because Clang only warns of some flags that it ignores.
    let command = Program::new([build.find(&language.compile[0], language)?.path])
        .with_args(flags)
        .with_args(["-Werror", "-fsyntax-only"])
        .with_args([source]);
    match build.run_compiler(&command, build.root()) {
        Ok(_) => Ok(true),
        Err(BuildError::DoesNotCompile(_)) => Ok(false),
        Err(failure) => Err(failure.into_error()),
    }
}
