//! Compiles with quick linking where the toolchain allows it, and in the usual way where not.
//!
//! Quick linking is a static link, which makes a program start in half the time, or a faster linker
//! such as lld, or both. Not every system has the static libraries, so it can fail.

use std::fs;
use std::path::Path;

use super::builder::Build;
use super::compilation::Compilation;
use super::inputs::Inputs;
use super::request::BuildError;
use super::stamp::digest;
use crate::error::Result;
use crate::shortcuts;

/// Compiles into `build_folder` with the language's `static_flags` and with `linker_flag`, which
/// chooses a faster linker. If that fails to link, it compiles again without them.
pub fn compile_and_link(
    build: &mut Build,
    compilation: &Compilation,
    linker_flag: Option<String>,
    build_folder: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let quick_flags = quick_linking_flags(compilation, linker_flag);
    if quick_flags.is_empty() {
        return compilation.compile(build, build_folder, inputs);
    }

    // The marker is an empty file in the cache. It exists if the same compiler has failed with the
    // same flags before.
    let marker_key = ("linking", compilation.recipe(build)?, &quick_flags);
    let cache = &build.builder.cache;
    let failure_marker = match build.request.edited {
        // The build of an edited copy has to leave nothing in the cache.
        Some(_) => cache.scratch().join(digest(marker_key)),
        None => cache.folder_for_key(marker_key)?.join("fails"),
    };
    if failure_marker.exists() {
        return compilation.compile(build, build_folder, inputs);
    }

    let quick_outcome = compilation
        .with_flags(&quick_flags)
        .compile(build, build_folder, inputs);
    let failed_to_link = match &quick_outcome {
        Err(BuildError::DoesNotCompile(message)) => is_about_linking(message, &quick_flags),
        _ => false,
    };
    if !failed_to_link {
        return quick_outcome;
    }

    compilation.compile(build, build_folder, inputs)?;
    // The usual way works, so the flags were at fault. If the marker cannot be written, later
    // builds only take longer.
    let _ = fs::write(failure_marker, "");
    Ok(())
}

fn quick_linking_flags(compilation: &Compilation, linker_flag: Option<String>) -> Vec<String> {
    let static_flags = &compilation.language.static_flags;
    let mut flags: Vec<String> = Vec::new();
    // A language with no `static_flags` has quick linking turned off altogether.
    if !compilation.takes_flags() || static_flags.is_empty() {
        return flags;
    }
    if compilation.links_statically {
        flags.extend_from_slice(static_flags);
    }
    if shortcuts::are_allowed()
        && let Some(linker_flag) = linker_flag
    {
        flags.push(linker_flag);
    }
    flags
}

fn is_about_linking(message: &str, quick_flags: &[String]) -> bool {
    // GCC starts the linker through a program called collect2.
    message.contains("collect2")
        || message.contains("link")
        || quick_flags.iter().any(|flag| message.contains(flag))
}
