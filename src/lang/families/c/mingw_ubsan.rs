//! Gives checks for undefined behaviour (UBSan) to MinGW, the GCC of Windows.
//!
//! MinGW can compile the checks, but lacks the library that reports a failed one, and has no
//! AddressSanitizer. So it gets only the checks for which `mingw_ubsan.c` has a handler, and that
//! file is compiled into the program.

use std::ffi::OsString;
use std::path::PathBuf;

use crate::compile::{Build, Compilation};
use crate::error::Result;
use crate::lang::scan::text::file_name;
use crate::process::PLATFORM;

const HANDLERS_SOURCE: &str = include_str!("mingw_ubsan.c");
/// This flag turns on the checks that have a handler.
const HANDLED_CHECKS_FLAG: &str =
    "-fsanitize=signed-integer-overflow,integer-divide-by-zero,shift,bounds,return";
const EMPTY_ARCHIVE: &str = "!<arch>\n";

/// Replaces each `-fsanitize=` flag by the checks that have a handler, if the compiler is MinGW.
pub fn restrict_sanitizers(compilation: &mut Compilation) {
    if PLATFORM.has_sanitizers || file_name(&compilation.language.compile[0]).contains("clang") {
        return;
    }
    for flag in &mut compilation.added_flags {
        if flag.to_string_lossy().starts_with("-fsanitize=") {
            *flag = HANDLED_CHECKS_FLAG.into();
        }
    }
}

/// Returns the flags that link the handlers in, or none if the sanitizers were not restricted.
pub fn handler_flags(build: &Build, compilation: &Compilation) -> Result<Vec<OsString>> {
    if !compilation
        .added_flags
        .iter()
        .any(|flag| flag == HANDLED_CHECKS_FLAG)
    {
        return Ok(Vec::new());
    }
    let cached_file = |name: &str, text: &str| -> Result<PathBuf> {
        let path = build.builder.cache.store_file(name, text)?;
        Ok(Compilation::path_for_compiler(build.root(), &path))
    };
    // GCC always links `libubsan.a`, so it gets an empty one. For a static link it also reads a
    // spec file, which lists the libraries that `libubsan.a` needs.
    let library = cached_file("libubsan.a", EMPTY_ARCHIVE)?;
    let spec_file = cached_file("libsanitizer.spec", "*link_libubsan:\n-lm\n\n")?;
    let handlers = cached_file("checks.c", HANDLERS_SOURCE)?;
    Ok(vec![
        handlers.into(),
        "-L".into(),
        library.with_file_name("").into(),
        "-B".into(),
        spec_file.with_file_name("").into(),
    ])
}
