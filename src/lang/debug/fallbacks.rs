//! Retries a failed C or C++ compilation without the features of `--debug` that may have broken it:
//! first the `LOCAL` macro, and then libstdc++'s checked containers.

use std::path::Path;

use super::wrapper_headers::CHECKED_CONTAINERS_FLAG;
use crate::compile::{Artifact, BuildError, Compilation};

/// Calls `compile` until it succeeds or nothing is left to give up. `build_folder` is the folder
/// that it fills. For each feature that was given up, a notice to the user is stored there.
pub fn compile_with_fallbacks(
    compilation: &Compilation,
    build_folder: &Path,
    mut compile: impl FnMut(&Compilation) -> Result<(), BuildError>,
) -> Result<(), BuildError> {
    let mut attempt = compilation.clone();
    let mut notices: Vec<String> = Vec::new();
    loop {
        let compiler_output = match compile(&attempt) {
            Ok(()) => break,
            Err(BuildError::DoesNotCompile(output)) => output,
            Err(unable) => return Err(unable),
        };
        match give_up_one_feature(&mut attempt, &compiler_output) {
            Some(notice) => notices.push(notice),
            None => return Err(BuildError::DoesNotCompile(compiler_output)),
        }
    }
    for notice in notices {
        Artifact::add_notice(build_folder, &notice)?;
    }
    Ok(())
}

/// Removes from `attempt` something that may have caused the compiler's error, and returns a
/// notice that tells the user so. Returns `None` if there is no such thing.
fn give_up_one_feature(attempt: &mut Compilation, compiler_output: &str) -> Option<String> {
    // Code that was copied from someone else may include their debug header under `#ifdef LOCAL`,
    // and the user does not have that header.
    if attempt.is_local
        && let Some(header) = missing_header(compiler_output)
    {
        attempt.is_local = false;
        return Some(format!(
            "this debug build keeps ONLINE_JUDGE and has no LOCAL, since it would otherwise need {header}, which is missing"
        ));
    }
    let flags = &mut attempt.added_flags;
    if flags.iter().any(|flag| flag == CHECKED_CONTAINERS_FLAG) {
        flags.retain(|flag| flag != CHECKED_CONTAINERS_FLAG);
        let notice = "it does not compile with _GLIBCXX_DEBUG, so iterators are not checked; the other checks are on";
        return Some(notice.to_owned());
    }
    None
}

/// Returns the name of the header that GCC or Clang could not find.
fn missing_header(compiler_output: &str) -> Option<&str> {
    let (_, rest) = compiler_output.split_once("fatal error: ")?;
    let error = rest.lines().next()?;
    let name = error
        .strip_suffix(": No such file or directory")
        .or(error.strip_suffix(" file not found"))?;
    Some(name.trim_matches('\''))
}
