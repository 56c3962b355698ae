//! Compiles and links C and C++ as quickly as is safe, and records which headers the result depends on.
//!
//! Each function that takes `out` fills that folder of the cache.

use std::path::Path;

use super::flags::prepare_cpp;
use super::mingw_ubsan;
use crate::compile::{
    Build, BuildError, BuildRequest, Compilation, Inputs, Variant, compile_and_link, stack_option,
};
use crate::error::Result;
use crate::lang::debug::compile_with_fallbacks;
use crate::lang::headers::own_files::{OwnFile, read_own_files};
use crate::lang::headers::tracking::{
    record_headers_of_all_sources, record_possible_headers, record_shadowing_paths,
};
use crate::lang::precompiled;
use crate::lang::scan::c::parse_directive;
use crate::lang::scan::text::contains_any;
use crate::process::{PLATFORM, shell};

/// These linkers are quicker than the default one, which is a fifth of the time from an edit to a verdict.
const QUICK_LINKERS: [&str; 2] = ["lld", "gold"];
/// Code with one of these words may use a part of the C library that works differently when it is
/// linked statically. Before glibc 2.34, for example, joining a `std::thread` then crashes.
const SHARED_LIBRARY_WORDS: [&str; 9] = [
    "thread",
    "async",
    "call_once",
    "condition_variable",
    "dlopen",
    "dlsym",
    "iconv",
    "locale",
    "getpw",
];

pub fn compile_c(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let build_folder = build.root().join(out);
    compile_with_fallbacks(compilation, &build_folder, |attempt| {
        compile_and_record_headers(build, attempt, out, inputs)
    })
}

pub fn compile_cpp(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let build_folder = build.root().join(out);
    compile_with_fallbacks(compilation, &build_folder, |attempt| {
        compile_with_precompiled_header(build, attempt, out, inputs)
    })
}

/// Compiles C++ with the precompiled `bits/stdc++.h` if there is one, and otherwise without.
fn compile_with_precompiled_header(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let Some(header) = precompiled::find_header(build, compilation)? else {
        request_header_for_diagnostic_build(build, compilation)?;
        return compile_and_record_headers(build, compilation, out, inputs);
    };
    // g++ looks for the .gch in each include folder, and passes over one that does not fit.
    let with_header = compilation.with_flags([Path::new("-I"), &header.folder]);
    // The program depends on what went into the precompiled header, but not on that header staying.
    inputs.include(&header.inputs);
    let outcome = compile_and_record_headers(build, &with_header, out, inputs);
    inputs.forget_files(|file| file.starts_with(&header.folder));
    match outcome {
        // The error is the user's only if it is there without the header too.
        Err(BuildError::DoesNotCompile(_)) => {
            compile_and_record_headers(build, compilation, out, inputs)
        }
        outcome => outcome,
    }
}

/// Queues the precompiled header of the *diagnostic build*, which has run-time checks and explains
/// a failure. If that header is made beforehand, the first wrong answer is explained at once.
fn request_header_for_diagnostic_build(build: &mut Build, compilation: &Compilation) -> Result<()> {
    let language = compilation.language;
    if compilation.variant != Variant::Optimised || language.diagnostic_flags.is_empty() {
        return Ok(());
    }
    let mut diagnostic_build = Build {
        builder: build.builder,
        runner: build.runner,
        request: BuildRequest {
            variant: Variant::Diagnostic,
            ..build.request
        },
        consulted: Vec::new(),
    };
    let entry = diagnostic_build.root().join(&compilation.entry);
    let mut diagnostic = Compilation::new(&diagnostic_build, language, &entry)?;
    diagnostic.driver = compilation.driver;
    prepare_cpp(&diagnostic_build, &mut diagnostic)?;
    precompiled::request_header(&mut diagnostic_build, &diagnostic)
}

fn compile_and_record_headers(
    build: &mut Build,
    original: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let root = build.root();
    let linker_flag = quick_linker_flag(out);
    let mut compilation = original.clone();
    if let Some(option) = stack_option(build, original, "-dumpmachine")? {
        compilation.added_flags.push(format!("-Wl,{option}").into());
    }
    compilation
        .added_flags
        .extend(mingw_ubsan::handler_flags(build, original)?);
    let own_files = read_own_files(root, &compilation);
    if PLATFORM.has_quick_linking && own_files.iter().any(needs_shared_libraries) {
        compilation.links_statically = false;
    }

    record_possible_headers(build, &compilation, &own_files, inputs)?;
    compile_and_link(build, &compilation, linker_flag, out, inputs)?;
    record_headers_of_all_sources(build, &compilation, inputs)?;
    record_shadowing_paths(root, &compilation, &own_files, inputs);
    Ok(())
}

/// Returns the flag that chooses a quick linker, if one is installed.
fn quick_linker_flag(out: &Path) -> Option<String> {
    if !PLATFORM.has_quick_linking {
        return None;
    }
    let linker = QUICK_LINKERS
        .iter()
        .find(|name| shell::find_program(&format!("ld.{name}"), out).is_some())?;
    Some(format!("-fuse-ld={linker}"))
}

fn needs_shared_libraries(file: &OwnFile) -> bool {
    // Many templates include every standard header, and use few.
    let is_include =
        |line: &str| parse_directive(line).is_some_and(|directive| directive.name == "include");
    file.code
        .lines()
        .any(|line| !is_include(line) && contains_any(line, &SHARED_LIBRARY_WORDS))
}
