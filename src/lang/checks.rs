//! Run-time checks for a GCC that has no sanitizer libraries.

use std::ffi::OsString;
use std::path::PathBuf;

use super::crash::file_name;
use crate::compile::{Build, Compilation};
use crate::error::Result;
use crate::process::PLATFORM;

const HANDLERS: &str = include_str!("checks.c");
const HANDLED: &str =
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,bounds,return";

/// Narrows the sanitizers that are asked for to the checks that have a handler of ours.
pub fn narrow(compilation: &mut Compilation) {
    if !PLATFORM.has_sanitizers && !file_name(&compilation.language.compile[0]).contains("clang") {
        let is_sanitizer = |flag: &&mut OsString| flag.to_string_lossy().starts_with("-fsanitize=");
        compilation
            .added_flags
            .iter_mut()
            .filter(is_sanitizer)
            .for_each(|flag| *flag = HANDLED.into());
    }
}

/// The flags that link the handlers, if it has been narrowed.
pub fn handler_flags(build: &Build, compilation: &Compilation) -> Result<Vec<OsString>> {
    if compilation.added_flags.iter().all(|flag| flag != HANDLED) {
        return Ok(Vec::new());
    }
    let file = |name: &str, text: &str| -> Result<PathBuf> {
        Ok(Compilation::local(
            build.root(),
            &build.builder.cache.file_with(name, text)?,
        ))
    };
    // GCC insists on the library, and for a static link on the list of what that needs.
    let library = file("libubsan.a", "!<arch>\n")?.with_file_name("");
    let needs = file("libsanitizer.spec", "*link_libubsan:\n-lm\n\n")?.with_file_name("");
    Ok([
        file("checks.c", HANDLERS)?,
        "-L".into(),
        library,
        "-B".into(),
        needs,
    ]
    .map(Into::into)
    .into())
}
