//! Links in the quickest way that the toolchain allows.

use std::fs;
use std::path::Path;

use super::builder::Build;
use super::compilation::Compilation;
use super::inputs::Inputs;
use super::request::BuildError;
use crate::error::Result;
use crate::shortcuts;

/// Tries the language's `static_flags` and `linker_flag`, and does without them if linking fails.
/// A static program starts in half the time, but not every system has the libraries.
pub fn compile_and_link(
    build: &mut Build,
    compilation: &Compilation,
    linker_flag: Option<String>,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let static_flags = &compilation.language.static_flags;
    let mut quick: Vec<&String> = Vec::new();
    if compilation.links_statically {
        quick.extend(static_flags);
    }
    if shortcuts::are_allowed() {
        quick.extend(&linker_flag);
    }
    if !compilation.takes_flags() || static_flags.is_empty() || quick.is_empty() {
        return compilation.compile(build, out, inputs);
    }
    let key = ("linking", compilation.recipe(build)?, &quick);
    let known_to_fail = build.builder.cache.shared(key)?.join("fails");
    if known_to_fail.exists() {
        return compilation.compile(build, out, inputs);
    }
    let is_about_linking = |said: &str| {
        ["collect2", "link"]
            .into_iter()
            .chain(quick.iter().map(|flag| flag.as_str()))
            .any(|sign| said.contains(sign))
    };
    match compilation.with_flags(&quick).compile(build, out, inputs) {
        Err(BuildError::DoesNotCompile(said)) if is_about_linking(&said) => {}
        outcome => return outcome,
    }
    // Without the mark, later builds only take longer.
    compilation
        .compile(build, out, inputs)
        .inspect(|_| drop(fs::write(known_to_fail, "")))
}
