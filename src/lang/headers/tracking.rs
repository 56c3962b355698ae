//! Records the headers that a C or C++ build depends on, so that the cache knows when it is stale.
//!
//! The compiler lists the files that it read in a *make rule*, but that is not enough. A build is
//! also stale once a new file *shadows* a header: it has the same name, in a folder that is
//! searched earlier. So paths are recorded even if nothing is there yet.
//!
//! Everything is recorded in [`Inputs`], the list of the files that a build depends on. The user's
//! *own* files are the program's sources and the headers that are not the system's.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::own_files::{OwnFile, possible_own_paths, sources_named_in};
use super::search::{HeaderFolders, has_include_operands, include_operands, literal_header_name};
use crate::compile::{Arguments, Build, BuildError, Compilation, CompilerKind, Inputs, depfile};
use crate::error::Result;
use crate::lang::scan::text::starts_with_any;
use crate::process::Program;

/// The compiler lists only a system header's full path. The name in its `#include` is taken to have
/// at most this many parts, as `sys/types.h` has.
const MAX_SYSTEM_HEADER_PARTS: usize = 2;

/// Records, before a build, every path at which it may look for one of the user's headers.
pub fn record_possible_headers(
    build: &mut Build,
    compilation: &Compilation,
    own_files: &[OwnFile],
    inputs: &mut Inputs,
) -> Result<()> {
    let root = build.root();
    inputs.record_possible(root, possible_own_paths(root, compilation));
    // GCC reads a precompiled `a.h.gch` in place of `a.h`.
    inputs.record_possible(
        root,
        own_files
            .iter()
            .map(|file| file.path.with_added_extension("gch")),
    );

    let mut tested_names: Vec<&str> = Vec::new();
    for file in own_files {
        for operand in has_include_operands(&file.code) {
            match literal_header_name(operand) {
                Some(name) => tested_names.push(name),
                // A macro can name any file, and no make rule lists one that was not found. So this
                // build can never be reused.
                None => inputs.is_incomplete = true,
            }
        }
    }
    // A header that `__has_include` does not find today may be installed tomorrow.
    if !tested_names.is_empty() && compilation.compiler_kind == CompilerKind::Known {
        for folder in ask_for_system_folders(build, compilation)? {
            inputs.record_possible(root, tested_names.iter().map(|name| folder.join(name)));
        }
    }
    Ok(())
}

/// Asks the compiler where it looks for headers by default, whether or not those folders exist.
fn ask_for_system_folders(build: &mut Build, compilation: &Compilation) -> Result<Vec<PathBuf>> {
    let language = compilation.language;
    let language_name = if language.family == Some("c") {
        "c"
    } else {
        "c++"
    };
    let compiler = Program::new([build.find(&language.compile[0], language)?.path]);
    let command = compiler.with_args(["-fsyntax-only", "-v", "-x", language_name, "-"]);
    let output = output_or_nothing(build, &command)?;

    let mut folders: Vec<PathBuf> = Vec::new();
    let mut is_in_list = false;
    for line in String::from_utf8_lossy(&output).lines() {
        if let Some(quoted) = line.strip_prefix("ignoring nonexistent directory ") {
            folders.push(quoted.trim_matches('"').into());
        } else if let Some(folder) = line.strip_prefix(' ') {
            if is_in_list {
                folders.push(folder.into());
            }
        } else {
            is_in_list = line.ends_with("search starts here:");
        }
    }
    Ok(folders)
}

/// Records the headers that the build's own make rule has missed. The compiler overwrites that rule
/// for each source, so with several sources, or with no rule, it is run again to list them all.
pub fn record_headers_of_all_sources(
    build: &mut Build,
    compilation: &Compilation,
    inputs: &mut Inputs,
) -> Result<()> {
    let root = build.root();
    let language = compilation.language;
    let arguments = compilation.arguments(root);
    let writes_rule = language.compile.iter().any(|word| word.contains("{deps}"));
    let rule_is_complete = writes_rule && sources_named_in(&arguments).len() <= 1;
    // An unknown compiler may not understand `-M`.
    if compilation.compiler_kind == CompilerKind::Unknown || rule_is_complete {
        return Ok(());
    }

    // The command keeps all its arguments but those that name its outputs. The content of an
    // `@file` is among the arguments already.
    let mut command = Program::new([build.find(&language.compile[0], language)?.path]);
    let Arguments(words) = arguments;
    let mut words = words.iter().skip(1);
    while let Some(word) = words.next() {
        if word == "-o" || word == "-MF" {
            let _output_file = words.next();
        } else if !starts_with_any(word, &["-M", "-o", "@"]) {
            command.argv.push(word.into());
        }
    }
    let rules = output_or_nothing(build, &command.with_args(["-M"]))?;
    depfile::note(root, &rules, inputs);
    Ok(())
}

/// Runs a compiler in the workspace and returns its output, which is empty if it refuses the
/// command.
fn output_or_nothing(build: &mut Build, command: &Program) -> Result<Vec<u8>> {
    match build.run_compiler(command, build.root()) {
        Ok(output) => Ok(output),
        Err(BuildError::DoesNotCompile(_)) => Ok(Vec::new()),
        Err(BuildError::Unable(error)) => Err(error),
    }
}

/// Records, after a build, the paths that would shadow a header that it read. This goes by the
/// headers themselves, so it also covers those that a macro named.
pub fn record_shadowing_paths(
    root: &Path,
    compilation: &Compilation,
    own_files: &[OwnFile],
    inputs: &mut Inputs,
) {
    let arguments = compilation.arguments(root);
    record_shadows_of_own_headers(root, &arguments, &compilation.sources, inputs);
    record_shadows_of_system_headers(root, &arguments, inputs);
    for file in own_files {
        // A macro may give the name of a system header in quotes, and then a file beside the
        // including one would shadow it.
        let includes_by_macro = include_operands(&file.code)
            .into_iter()
            .any(|operand| literal_header_name(operand).is_none());
        if includes_by_macro {
            record_system_header_names_in(root, &[file.path.with_file_name("")], inputs);
        }
    }
}

/// Records each of the user's headers that was read, under its name in every searched folder.
fn record_shadows_of_own_headers(
    root: &Path,
    arguments: &Arguments,
    sources: &[PathBuf],
    inputs: &mut Inputs,
) {
    // A file in the workspace has a relative path, and a system header does not.
    let own_paths: Vec<&PathBuf> = inputs.read().filter(|file| file.is_relative()).collect();
    // A name in quotes is looked for beside the file that includes it, before anywhere else.
    let own_folders: BTreeSet<PathBuf> = own_paths
        .iter()
        .map(|file| file.with_file_name(""))
        .collect();
    let mut searched_folders = HeaderFolders::of_arguments(arguments).folders;
    searched_folders.extend(own_folders);

    let mut shadows: Vec<PathBuf> = Vec::new();
    for header in own_paths.into_iter().filter(|file| !sources.contains(file)) {
        let header = root.join(header);
        // The header may have been included by its path from any searched folder that it is in.
        for found_in in &searched_folders {
            if let Ok(name) = header.strip_prefix(root.join(found_in)) {
                shadows.extend(searched_folders.iter().map(|folder| folder.join(name)));
            }
        }
    }
    inputs.record_possible(root, shadows);
}

/// Records the paths in folders such as `-I include` that would shadow a system header that was
/// read.
pub fn record_shadows_of_system_headers(root: &Path, arguments: &Arguments, inputs: &mut Inputs) {
    let folders = HeaderFolders::before_the_system(arguments).folders;
    record_system_header_names_in(root, &folders, inputs);
}

/// Records, in each of `folders`, the name of each system header that was read.
fn record_system_header_names_in(root: &Path, folders: &[PathBuf], inputs: &mut Inputs) {
    let mut shadows: Vec<PathBuf> = Vec::new();
    for header in inputs.read().filter(|file| file.is_absolute()) {
        for found_in in header.ancestors().skip(1).take(MAX_SYSTEM_HEADER_PARTS) {
            if let Ok(name) = header.strip_prefix(found_in) {
                shadows.extend(folders.iter().map(|folder| folder.join(name)));
            }
        }
    }
    // A folder cannot shadow a header. If one were recorded, any new file in it would make the
    // build stale.
    shadows.retain(|shadow| !root.join(shadow).is_dir());
    inputs.record_possible(root, shadows);
}
