//! Chooses the flags that `judge` adds to a C or C++ compilation: where to find the user's
//! libraries, which warnings to give, and which run-time checks to make.

use std::collections::BTreeSet;
use std::ffi::OsString;

use super::mingw_ubsan;
use crate::compile::{Build, Compilation, CompilerKind, Variant, linked_stack};
use crate::error::Result;
use crate::lang::debug::{self, LIBRARY_ASSERTIONS_FLAG};
use crate::lang::diagnostics::warnings::asks_for_warnings;
use crate::lang::headers::own_files::read_own_files;
use crate::process::PLATFORM;

/// These flags give `-Wall` without the harmless warnings that contest code is full of.
const USUAL_WARNING_FLAGS: &[&str] = &[
    "-Wall",
    "-Wno-sign-compare",
    "-Wno-unused-result",
    "-Wno-unused-function",
    "-Wno-unknown-pragmas",
    "-Wno-char-subscripts",
    "-Wno-unused-local-typedefs",
];
/// The diagnostic build, which is run to explain a failure, warns of narrowing conversions. Its
/// report needs only line numbers, which `-g1` makes more quickly than all symbols.
const DIAGNOSTIC_BUILD_FLAGS: &[&str] =
    &["-g1", "-Wconversion", "-Wno-sign-conversion", "-Wno-error"];

pub fn prepare_cpp(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // The static libraries of C++ are slow to link, which pays only over many runs.
    if !build.request.runs_often {
        compilation.links_statically = false;
    }
    prepare_c(build, compilation)
}

pub fn prepare_c(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // `-idirafter` puts these folders behind the system's, so none can hide a standard header.
    let mut include_flags: Vec<OsString> = Vec::new();
    for folder in build.search_from(&compilation.folder) {
        include_flags.extend(["-idirafter".into(), folder.into()]);
    }
    // An edited copy is in another folder, and `#include "a.h"` has to look beside the original.
    if build.request.edited.is_some() {
        include_flags.extend(["-iquote".into(), compilation.folder.clone().into()]);
    }
    compilation.values.set("includes", include_flags);
    // On Windows, a program could load another compiler's DLLs from the PATH, so it is linked
    // statically.
    if PLATFORM.loads_libraries_from_path {
        compilation.links_statically = true;
    }
    if compilation.compiler_kind == CompilerKind::Known {
        compilation.linked_stack = linked_stack(build);
        mingw_ubsan::restrict_sanitizers(compilation);
    }
    if compilation.is_adjustable() {
        add_usual_flags(build, compilation)?;
    } else if compilation.is_local {
        // With `LOCAL` defined, a solution may `freopen` a file in place of the test case. Making
        // `freopen` harmless takes flags, so here `LOCAL` is dropped if the code opens a file.
        debug::avoid_local_files(build.root(), compilation, &BTreeSet::new());
    }
    Ok(())
}

/// Adds the flags that only GCC and Clang are known to take.
fn add_usual_flags(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // On Windows, a program that checks test inputs with testlib.h would insist on CRLF, which the
    // inputs never have.
    if PLATFORM.prints_crlf && build.request.is_tool {
        compilation.added_flags.push("-DFOR_LINUX".into());
    }
    for flag in warning_flags(compilation) {
        compilation.added_flags.push(flag.into());
    }
    if compilation.variant.has_checks() {
        adjust_run_time_checks(build, compilation)?;
    }
    Ok(())
}

fn warning_flags(compilation: &Compilation) -> &'static [&'static str] {
    if compilation.variant == Variant::Diagnostic {
        DIAGNOSTIC_BUILD_FLAGS
    } else if !asks_for_warnings(compilation.language) {
        USUAL_WARNING_FLAGS
    } else if compilation.flags.iter().any(|flag| flag == "-Werror") {
        // A warning that the user did not ask for must not fail the build.
        &[]
    } else {
        // The user's choice of warnings stands, but this one is added because it can explain a
        // failure.
        &["-Wuninitialized"]
    }
}

/// Fits the sanitizers and assertions of a checked build to the code that contestants write.
fn adjust_run_time_checks(build: &Build, compilation: &mut Compilation) -> Result<()> {
    let flags = &mut compilation.added_flags;
    // Fast input routines load words from unaligned addresses, which the processors of all online
    // judges allow.
    flags.push("-fno-sanitize=alignment".into());
    if flags.iter().any(|flag| flag == LIBRARY_ASSERTIONS_FLAG) {
        // These are the same assertions in Clang's own library, which macOS has.
        flags.push("-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE".into());
    }
    let own_files = read_own_files(build.root(), compilation);
    debug::allow_own_allocator(compilation, &own_files);
    if compilation.variant == Variant::Debug {
        let freopen =
            debug::avoid_local_files_in_c(compilation, &own_files, build.request.settings);
        debug::add_wrapper_headers(build, compilation, freopen)?;
    }
    Ok(())
}
