//! Has cargo fetch some of the workspace's dependencies and work out all the crates that they need.
//!
//! This is done for a *stand-in package* in the cache: an empty library that has only those
//! dependencies. The user's own package and lock file are never written to.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use super::cargo::{host_target, run_cargo};
use super::graph::CrateGraph;
use super::manifest::CargoManifest;
use crate::compile::{Artifact, Build, BuildError, Inputs, WantedBuild};
use crate::error::{Result, error};
use crate::files::{read_regular_file, unwritable};
use crate::settings::Language;

/// This file in the stand-in package holds what `cargo metadata` printed.
const METADATA_FILE: &str = "metadata.json";

/// Some of the workspace's dependencies, with all the crates that they need.
#[derive(Default)]
pub struct Resolved {
    /// The keys of `[dependencies]` that were asked for.
    pub keys: BTreeSet<String>,
    /// The stand-in package that has those dependencies.
    pub package: Artifact,
    pub graph: CrateGraph,
}

/// Resolves the dependencies with these keys. Cargo runs only if the cache lacks the result.
pub fn resolve_dependencies(
    build: &mut Build,
    rust: &Language,
    keys: BTreeSet<String>,
) -> Result<Resolved> {
    let builder = build.builder;
    let root = build.root();
    let Some(workspace_manifest) = CargoManifest::open(root)? else {
        return Err(error!("Cargo.toml has gone"));
    };
    let manifest = workspace_manifest.stand_in_manifest(root, &keys)?;
    let wanted = WantedBuild {
        key: ("resolve", root, &keys),
        recipe: &manifest,
        source: None,
    };
    let made = builder.cache.get_or_build(wanted, |out, inputs| {
        make_stand_in_package(build, rust, &manifest, out, inputs)
    });
    let package = match made {
        Ok(package) => package,
        Err(BuildError::Unable(error)) => return Err(error),
        Err(BuildError::DoesNotCompile(cargo_output)) => {
            return Err(error!(
                "cargo cannot get the crates in Cargo.toml\n{cargo_output}",
                help = "check [dependencies], and the network"
            ));
        }
    };
    let metadata = fs::read(root.join(&package.folder).join(METADATA_FILE))?;
    Ok(Resolved {
        keys,
        package,
        graph: CrateGraph::parse(&metadata)?,
    })
}

/// Writes the package into the folder `out`, together with cargo's description of its crates.
fn make_stand_in_package(
    build: &mut Build,
    rust: &Language,
    manifest: &str,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let root = build.root();
    inputs.record_possible(root, ["Cargo.toml", "Cargo.lock"].map(PathBuf::from));
    inputs.record_possible(root, cargo_configuration_files(root));
    build
        .builder
        .progress
        .describe("fetching crates".to_owned());

    let write = |name: &str, bytes: &[u8]| {
        fs::write(root.join(out).join(name), bytes).map_err(|cause| unwritable(out, cause))
    };
    write("Cargo.toml", manifest.as_bytes())?;
    write("lib.rs", b"")?;
    if let Ok(lock) = read_regular_file(&root.join("Cargo.lock")) {
        write("Cargo.lock", &lock)?;
    }
    let host = host_target(build, rust)?;
    let args = ["metadata", "--format-version=1", "--filter-platform", &host];
    let metadata = run_cargo(build, rust, out, &args)?;
    write(METADATA_FILE, &metadata)?;

    for local in CrateGraph::parse(&metadata)?.local_crates() {
        // Cargo runs a `build.rs` without being told to, so adding one changes the crate.
        inputs.record_possible(root, [local.manifest.with_file_name("build.rs")]);
        // The crate may inherit settings from a cargo workspace in any folder above it.
        let folders = local.manifest.ancestors().skip(1);
        inputs.record_possible(root, folders.map(|folder| folder.join("Cargo.toml")));
    }
    Ok(())
}

/// Lists the paths at which cargo looks for its configuration, when it runs in `root`.
fn cargo_configuration_files(root: &Path) -> Vec<PathBuf> {
    let mut folders: Vec<PathBuf> = root
        .ancestors()
        .map(|folder| folder.join(".cargo"))
        .collect();
    if let Some(cargo_home) = std::env::var_os("CARGO_HOME") {
        folders.push(cargo_home.into());
    } else if let Some(home) = std::env::home_dir() {
        folders.push(home.join(".cargo"));
    }
    folders
        .iter()
        .flat_map(|folder| [folder.join("config.toml"), folder.join("config")])
        .collect()
}
