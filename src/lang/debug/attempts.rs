//! Builds C or C++ with less of what `--debug` adds, if that is what keeps it from compiling.

use std::path::Path;

use super::headers::CHECKED_CONTAINERS;
use crate::compile::{Artifact, BuildError, Compilation};

/// `compile` fills `folder`, where a notice then says what the build had to do without.
pub fn compile_with_fallbacks(
    compilation: &Compilation,
    folder: &Path,
    mut compile: impl FnMut(&Compilation) -> Result<(), BuildError>,
) -> Result<(), BuildError> {
    let mut attempt = compilation.clone();
    let mut notices: Vec<String> = Vec::new();
    loop {
        let said = match compile(&attempt) {
            Ok(()) => break,
            Err(BuildError::DoesNotCompile(said)) => said,
            Err(unable) => return Err(unable),
        };
        if attempt.is_local
            && let Some(header) = missing_header(&said)
        {
            // A template that was copied from someone else includes their debug header.
            attempt.is_local = false;
            notices.push(format!(
                "this debug build keeps ONLINE_JUDGE and has no LOCAL, since it would otherwise need {header}, which is missing"
            ));
        } else if attempt
            .added_flags
            .iter()
            .any(|flag| flag == CHECKED_CONTAINERS)
        {
            attempt
                .added_flags
                .retain(|flag| flag != CHECKED_CONTAINERS);
            notices.push(
                "it does not compile with _GLIBCXX_DEBUG, so iterators are not checked; the other checks are on".to_owned(),
            );
        } else {
            return Err(BuildError::DoesNotCompile(said));
        }
    }
    for notice in notices {
        Artifact::add_notice(folder, &notice)?;
    }
    Ok(())
}

/// The header that GCC or Clang could not find.
fn missing_header(said: &str) -> Option<&str> {
    let error = said.split_once("fatal error: ")?.1.lines().next()?;
    let name = error
        .strip_suffix(": No such file or directory")
        .or(error.strip_suffix(" file not found"))?;
    Some(name.trim_matches('\''))
}
