//! Compiles a Rust solution with just the crates that it uses.
//!
//! rustc itself says which those are. The solution is first compiled with none, and the names in
//! its errors are looked up among the *keys* of `[dependencies]` in the workspace's `Cargo.toml`.
//! So a solution that needs only std never waits for cargo.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::graph::{CrateGraph, Dependency};
use super::libraries::build_crates;
use super::manifest::CargoManifest;
use super::resolve::{Resolved, resolve_dependencies};
use crate::compile::{
    Artifact, Build, BuildError, Compilation, Inputs, OnlineBuild, compile_and_link,
};
use crate::error::{Error, Result};
use crate::files::{Shown, unwritable};
use crate::lang::scan::text::{quoted_parts, starts_with_any, text_before};
use crate::settings::Language;

/// This file in a build's folder lists the keys that the build used, one to a line.
const USED_KEYS_FILE: &str = "crates.txt";
/// rustc gives these errors for an import, a path or an `extern crate` that it cannot resolve.
const UNRESOLVED_NAME_ERRORS: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];
/// A path may start with one of these names and need no dependency.
const BUILT_IN_PATH_ROOTS: [&str; 5] = ["crate", "self", "super", "std", "core"];

/// Returns the crates that a finished build used.
pub fn crates_of(build: &mut Build, artifact: &Artifact) -> Result<Resolved> {
    let keys_file = build.root().join(&artifact.folder).join(USED_KEYS_FILE);
    if let Ok(keys) = fs::read_to_string(keys_file)
        && let Some(rust) = build.request.source.language()
    {
        return resolve_dependencies(build, rust, keys.lines().map(str::to_owned).collect());
    }
    Ok(Resolved::default())
}

/// Compiles into the folder `out`, adding crates for as long as rustc's errors name new ones.
pub fn compile_with_crates(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    // A build that imitates an online judge gets the crates that the judge provides, and no more.
    if let Some(online) = build.request.online {
        return compile_with_keys(build, compilation, &online.crate_keys, out, inputs);
    }
    let mut keys: BTreeSet<String> = BTreeSet::new();
    loop {
        let outcome = compile_with_keys(build, compilation, &keys, out, inputs);
        let Err(BuildError::DoesNotCompile(rustc_output)) = &outcome else {
            return outcome;
        };
        let count_before = keys.len();
        keys.extend(missing_keys(rustc_output, build, compilation.language)?);
        if keys.len() == count_before {
            return outcome;
        }
    }
}

/// Returns the keys of the dependencies that rustc's errors ask for.
fn missing_keys(rustc_output: &str, build: &mut Build, rust: &Language) -> Result<Vec<String>> {
    let names = unresolved_crate_names(rustc_output);
    let all_keys: BTreeSet<String> = match CargoManifest::open(build.root()) {
        Ok(Some(manifest)) => manifest.dependency_keys(),
        Ok(None) | Err(_) => BTreeSet::new(),
    };
    if names.is_empty() || all_keys.is_empty() {
        return Ok(Vec::new());
    }
    let as_in_code = |key: &str| key.replace('-', "_");
    let named_keys: Vec<String> = all_keys
        .iter()
        .filter(|key| names.contains(as_in_code(key).as_str()))
        .cloned()
        .collect();
    if !named_keys.is_empty() {
        return Ok(named_keys);
    }

    // Only a crate's own manifest says that ac-library-rs is called `ac_library`, so cargo has to
    // fetch all the dependencies. If that fails, it matters only if a name looks like part of a
    // key.
    let resembles_a_key = names
        .iter()
        .any(|name| all_keys.iter().any(|key| as_in_code(key).contains(name)));
    let graph = match resolve_dependencies(build, rust, all_keys) {
        Ok(resolved) => resolved.graph,
        Err(error) if error == Error::Cancelled || resembles_a_key => return Err(error),
        // The name may be a mere typo, for which rustc's message is the right one.
        Err(_) => return Ok(Vec::new()),
    };
    Ok(graph
        .dependencies
        .iter()
        .filter(|dependency| names.contains(dependency.name.as_str()))
        .map(|dependency| graph.crates[dependency.index].package.clone())
        .collect())
}

/// Returns the first part of each path that rustc could not resolve, if it could be a crate's name.
fn unresolved_crate_names(rustc_output: &str) -> BTreeSet<&str> {
    rustc_output
        .lines()
        .filter(|line| starts_with_any(line, &UNRESOLVED_NAME_ERRORS))
        .flat_map(|line| quoted_parts(line, &['`']))
        .map(|path| text_before(path, "::"))
        .filter(|name| name.starts_with(char::is_lowercase) && !BUILT_IN_PATH_ROOTS.contains(name))
        .collect()
}

/// Compiles once, with the dependencies that have these keys.
fn compile_with_keys(
    build: &mut Build,
    compilation: &Compilation,
    keys: &BTreeSet<String>,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let root = build.root();
    if !keys.is_empty() {
        let list: String = keys.iter().map(|key| format!("{key}\n")).collect();
        fs::write(root.join(out).join(USED_KEYS_FILE), list)
            .map_err(|cause| unwritable(out, cause))?;
    }
    let compilation = with_crates(build, compilation, keys, inputs)?;
    let outcome = compile_and_link(build, &compilation, None, out, inputs);
    record_conflicting_module_paths(root, inputs);
    outcome
}

/// Records `a/mod.rs` for each `a.rs`, and the other way round. A module that has both files does
/// not compile, so the build is stale once the other one appears.
fn record_conflicting_module_paths(root: &Path, inputs: &mut Inputs) {
    let conflicts: Vec<PathBuf> = inputs
        .paths()
        .filter(|file| file.extension() == Some("rs".as_ref()))
        .filter_map(|file| other_path_of_module(file))
        .filter(|file| !root.join(file).exists())
        .collect();
    inputs.record_possible(root, conflicts);
}

fn other_path_of_module(file: &Path) -> Option<PathBuf> {
    if file.ends_with("mod.rs") {
        Some(file.parent()?.with_extension("rs"))
    } else {
        Some(file.with_extension("").join("mod.rs"))
    }
}

/// Adds the crates that an online judge provides, if the build imitates one. Any other compilation
/// is returned as it is.
pub fn with_provided_crates<'a>(
    build: &mut Build,
    compilation: &Compilation<'a>,
) -> Result<Compilation<'a>, BuildError> {
    match build.request.online {
        Some(online) => with_crates(
            build,
            compilation,
            &online.crate_keys,
            &mut Inputs::default(),
        ),
        None => Ok(compilation.clone()),
    }
}

/// Builds the dependencies with these keys, and returns the compilation with flags that link them.
fn with_crates<'a>(
    build: &mut Build,
    compilation: &Compilation<'a>,
    keys: &BTreeSet<String>,
    inputs: &mut Inputs,
) -> Result<Compilation<'a>, BuildError> {
    if keys.is_empty() {
        return Ok(compilation.clone());
    }
    let resolved = resolve_dependencies(build, compilation.language, keys.clone())?;
    let built = build_crates(build, compilation.language, &resolved)?;
    inputs.include(&resolved.package.inputs);
    inputs.include(&built.artifact.inputs);

    let nameable_crates = match build.request.online {
        Some(online) => provided_crates(&resolved.graph, online),
        None => resolved.graph.dependencies,
    };
    let mut flags: Vec<String> = Vec::new();
    for Dependency { name, index } in nameable_crates {
        if let Some(library) = &built.library_files[index] {
            flags.push(format!("--extern={name}={}", library.shown()));
        }
    }
    flags.push(format!("-Ldependency={}", built.artifact.folder.shown()));
    Ok(compilation.with_flags(flags))
}

/// Lists the crates that code can name on the online judge, where they have their usual names.
fn provided_crates(graph: &CrateGraph, online: &OnlineBuild) -> Vec<Dependency> {
    let mut provided: Vec<Dependency> = Vec::new();
    for (index, candidate) in graph.crates.iter().enumerate() {
        if candidate.is_provided_by(online) {
            provided.push(Dependency {
                name: candidate.lib_name.clone(),
                index,
            });
        }
    }
    provided
}
