//! Compiles and links C and C++ as quickly as is safe, and records which headers the result depends on.
//!
//! In each function, `build` runs the compiler, and `compilation` says which sources and flags to
//! give it. The program goes into `out`, a folder of the cache. Every file that the program depends
//! on is recorded in `inputs`, so that the cache can tell when to build it again.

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

/// These linkers are quicker than the default one, which takes a fifth of the time from an edit to
/// a verdict.
const QUICK_LINKERS: [&str; 2] = ["lld", "gold"];
/// A program that runs often is linked statically, so that it starts sooner. But code with one of
/// these words may use a part of the C library that then works differently. Before glibc 2.34, for
/// example, joining a `std::thread` crashes in a static program.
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

/// A build with run-time checks may fail only because of a check, or of `-DLOCAL`. Here and for C++,
/// `compile_with_fallbacks` then tries again without the cause.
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
        // `find_header` has queued the missing header. The diagnostic build will lack its own too.
        request_header_for_diagnostic_build(build, compilation)?;
        return compile_and_record_headers(build, compilation, out, inputs);
    };
    // g++ looks for the .gch in each include folder, and passes over one that does not fit.
    let with_header = compilation.with_flags([Path::new("-I"), &header.folder]);
    // The program depends on the files that went into the precompiled header.
    inputs.include(&header.inputs);
    let outcome = compile_and_record_headers(build, &with_header, out, inputs);
    // It does not depend on the precompiled header itself, which the cache may delete at any time.
    inputs.forget_files(|file| file.starts_with(&header.folder));
    match outcome {
        // The error is the user's only if it is there without the header too.
        Err(BuildError::DoesNotCompile(_)) if build.request.edited.is_none() => {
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
    // Both builds start the same compiler, so it need not be identified again.
    diagnostic.compiler_kind = compilation.compiler_kind;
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
    let linker_flag = quick_linker_flag();
    let mut compilation = original.clone();
    // On some systems the linker fixes the stack's size. Its option for that depends on the target,
    // which `-dumpmachine` makes the compiler print.
    if let Some(option) = stack_option(build, original, "-dumpmachine")? {
        compilation.added_flags.push(format!("-Wl,{option}").into());
    }
    compilation
        .added_flags
        .extend(mingw_ubsan::handler_flags(build, original)?);
    // These flags are added only here, since earlier they would call for another precompiled header.
    if build.request.is_combined() && compilation.is_adjustable() {
        compilation
            .added_flags
            .extend(["-w".into(), "-Wno-fatal-errors".into()]);
        if compilation.language.compile[0].contains("clang") {
            compilation.added_flags.push("-ferror-limit=0".into());
        }
    }
    let own_files = read_own_files(root, &compilation);
    if PLATFORM.has_quick_linking && own_files.iter().any(needs_shared_libraries) {
        compilation.links_statically = false;
    }

    // The places where the user's headers may be are recorded first, so that `watch` knows them
    // even if compiling fails.
    record_possible_headers(build, &compilation, &own_files, inputs)?;
    compile_and_link(build, &compilation, linker_flag, out, inputs)?;
    // The headers that were really read are known only now, and with them the paths at which a new
    // file would take the place of one.
    record_headers_of_all_sources(build, &compilation, inputs)?;
    record_shadowing_paths(root, &compilation, &own_files, inputs);
    Ok(())
}

/// Returns the flag that chooses a quick linker, if one is installed.
fn quick_linker_flag() -> Option<String> {
    if !PLATFORM.has_quick_linking {
        return None;
    }
    // A bare name is looked up on the PATH, so the folder that `find_program` takes plays no part.
    let linker = QUICK_LINKERS
        .iter()
        .find(|name| shell::find_program(&format!("ld.{name}"), Path::new("")).is_some())?;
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
