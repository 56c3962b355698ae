//! Has cargo build a solution's crates, and keeps their library files in the build cache. A
//! *library* here is a compiled crate, such as an `.rlib` file.
//!
//! All builds share one target folder of cargo's, in which a later build may overwrite a library.
//! So each library is linked or copied into a cache folder that never changes.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::cargo::{host_target, run_cargo};
use super::graph::{Crate, CrateGraph, array_items};
use super::resolve::Resolved;
use crate::compile::{Artifact, Build, BuildError, Inputs, Variant, WantedBuild, depfile};
use crate::error::Result;
use crate::files::{unwritable, walk};
use crate::lang::scan::text::starts_with_any;
use crate::settings::Language;

/// This file in the cache folder gives the name of each crate's library, in the order of the graph.
const LIBRARY_NAMES_FILE: &str = "libraries.json";
/// An environment variable whose name starts like this may change what cargo or a build script
/// makes.
const CARGO_VARIABLE_PREFIXES: [&str; 9] = [
    "CARGO_BUILD_",
    "CARGO_PROFILE_",
    "CARGO_HOME",
    "RUSTC_",
    "CC",
    "CXX",
    "CFLAGS",
    "AR",
    "PKG_CONFIG",
];

pub struct BuiltCrates {
    pub artifact: Artifact,
    /// The library of each crate, in the order of [`CrateGraph::crates`]. A crate has none if it
    /// was not built for the solution to link with.
    pub library_files: Vec<Option<PathBuf>>,
}

/// Builds the resolved crates, unless the cache has them.
pub fn build_crates(
    build: &mut Build,
    rust: &Language,
    resolved: &Resolved,
) -> Result<BuiltCrates, BuildError> {
    let builder = build.builder;
    let root = build.root();
    let cache_key = ("crates", root, &resolved.keys, build.request.variant);
    let rustc_identity = build.find(&rust.compile[0], rust)?.identity;
    let recipe = (&resolved.package.folder, rustc_identity, cargo_variables());
    let wanted = WantedBuild {
        key: cache_key,
        recipe,
        source: None,
    };
    let artifact = builder.cache.get_or_build(wanted, |out, inputs| {
        build_with_cargo(build, rust, resolved, out, inputs)
    })?;

    let names_json = fs::read(root.join(&artifact.folder).join(LIBRARY_NAMES_FILE))?;
    let names: Vec<Option<String>> = serde_json::from_slice(&names_json)?;
    let library_files = names
        .into_iter()
        .map(|name| Some(artifact.folder.join(name?)))
        .collect();
    Ok(BuiltCrates {
        artifact,
        library_files,
    })
}

/// Returns the name and value of each environment variable that may change what cargo makes.
fn cargo_variables() -> BTreeSet<(OsString, OsString)> {
    std::env::vars_os()
        .filter(|(name, _)| starts_with_any(&name.to_string_lossy(), &CARGO_VARIABLE_PREFIXES))
        .collect()
}

/// Fills the cache folder `out` with freshly built libraries.
fn build_with_cargo(
    build: &mut Build,
    rust: &Language,
    resolved: &Resolved,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let builder = build.builder;
    let root = build.root();
    let package = &resolved.package.folder;
    let keys: Vec<&str> = resolved.keys.iter().map(String::as_str).collect();
    builder
        .progress
        .describe(format!("compiling {}", keys.join(", ")));
    let _target_folder_lock = builder
        .cache
        .wait_for_turn(&builder.cache.folder_for_key("cargo")?)?;

    let profile = if build.request.variant == Variant::Optimised {
        "--release"
    } else {
        "--profile=dev"
    };
    // `--target` is always given, since the user's cargo configuration may name another target,
    // which `cargo clean` would ignore.
    let host = host_target(build, rust)?;
    let local_crates: Vec<&Crate> = resolved.graph.local_crates().collect();
    // A build script may read any file of its package.
    for local in local_crates.iter().filter(|local| local.has_build_script) {
        inputs.record_possible(root, package_files(local)?);
    }
    // Cargo goes by modification times, which can miss an edit, so the user's crates are built
    // afresh.
    if !local_crates.is_empty() {
        let mut args = vec!["clean", profile, "--target", &host];
        for local in &local_crates {
            args.extend(["-p", &local.id]);
        }
        run_cargo(build, rust, package, &args)
            .map_err(|failure| failure.with_heading("cargo cannot clean up").into_error())?;
    }
    let args = [
        "build",
        profile,
        "--target",
        &host,
        "--message-format=json-render-diagnostics",
    ];
    let messages = run_cargo(build, rust, package, &args)?;
    keep_libraries(&messages, &resolved.graph, &host, root, out, inputs)
        .map_err(|cause| unwritable(out, cause))?;
    Ok(())
}

fn package_files(local: &Crate) -> Result<Vec<PathBuf>> {
    let package_folder = local.manifest.with_file_name("");
    let entries = walk(&package_folder, |folder| !folder.ends_with("target"))?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.is_file)
        .map(|entry| entry.path)
        .collect())
}

/// Puts the libraries that cargo's JSON `messages` name into `out`, and records what the user's own
/// crates were built from.
fn keep_libraries(
    messages: &[u8],
    graph: &CrateGraph,
    host: &str,
    root: &Path,
    out: &Path,
    inputs: &mut Inputs,
) -> io::Result<()> {
    let out = root.join(out);
    let mut library_names: Vec<Option<String>> = vec![None; graph.crates.len()];
    let messages = serde_json::Deserializer::from_slice(messages).into_iter::<Value>();
    for message in messages.map_while(Result::ok) {
        let is_named_in_message =
            |candidate: &Crate| message["package_id"] == candidate.id.as_str();
        let Some(index) = graph.crates.iter().position(is_named_in_message) else {
            continue;
        };
        let built_crate = &graph.crates[index];
        if built_crate.is_local
            && let Some(out_dir) = message["out_dir"].as_str()
        {
            record_build_script_variables(Path::new(out_dir), inputs)?;
        }
        let files = array_items(&message["filenames"]).filter_map(Value::as_str);
        for file in files.map(Path::new) {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            let Some(stem) = library_stem(&name) else {
                continue;
            };
            link_or_copy(file, &out.join(&*name))?;
            // A crate that a procedural macro uses too is built a second time, outside the target's
            // folder. The solution must not link with that copy.
            let is_linkable = is_in_folder_of_target(file, host) || built_crate.is_proc_macro;
            if is_linkable && !name.ends_with(".rmeta") {
                library_names[index] = Some(name.to_string());
            }
            if built_crate.is_local {
                let make_rules = fs::read(file.with_file_name(format!("{stem}.d")))?;
                depfile::note(root, &make_rules, inputs);
            }
        }
    }
    fs::write(
        out.join(LIBRARY_NAMES_FILE),
        serde_json::to_vec(&library_names)?,
    )
}

/// Records the environment variables that a build script says it depends on. Cargo keeps what the
/// script printed in a file beside the script's `out_dir`.
fn record_build_script_variables(out_dir: &Path, inputs: &mut Inputs) -> io::Result<()> {
    let script_output = fs::read_to_string(out_dir.with_file_name("output"))?;
    for line in script_output.lines() {
        if let Some((_, variable)) = line.split_once(":rerun-if-env-changed=") {
            inputs.note_variables([variable.to_owned()]);
        }
    }
    Ok(())
}

/// Returns `rand-1a2b` for `librand-1a2b.rlib`, and `None` for a file that is no library.
fn library_stem(file_name: &str) -> Option<&str> {
    // On Windows, the library of a procedural macro has no `lib` in front.
    if let Some(stem) = file_name.strip_suffix(".dll") {
        return Some(stem);
    }
    let (stem, _extension) = file_name.strip_prefix("lib")?.rsplit_once('.')?;
    Some(stem)
}

/// Tells whether a library's path ends in `TARGET/PROFILE/deps/FILE`.
fn is_in_folder_of_target(library: &Path, target: &str) -> bool {
    library
        .ancestors()
        .nth(3)
        .is_some_and(|folder| folder.ends_with(target))
}

fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    if fs::hard_link(from, to).is_err() {
        fs::copy(from, to)?;
    }
    Ok(())
}
