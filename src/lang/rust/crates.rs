//! Links a Rust solution with just the crates that it uses.
//!
//! rustc itself says which those are: the solution is first compiled with none,
//! so a solution that needs only std never waits for cargo.

use std::collections::BTreeSet;
use std::fs;
use std::path::Path;

use super::cargo::{self, Resolved};
use super::manifest::CargoManifest;
use crate::compile::{Artifact, Build, BuildError, Compilation, Inputs, compile_and_link};
use crate::error::{Error, Result};
use crate::files::{Shown, unwritable};
use crate::settings::Language;

/// In a build's folder: the keys of `[dependencies]` that it used, one a line.
const USED_KEYS: &str = "crates.txt";
const UNRESOLVED: [&str; 3] = ["error[E0432]", "error[E0433]", "error[E0463]"];

/// The crates that a finished build used.
pub fn crates_of(build: &mut Build, artifact: &Artifact) -> Result<Resolved> {
    let list = fs::read_to_string(build.root().join(&artifact.folder).join(USED_KEYS));
    match (list, build.request.source.language()) {
        (Ok(list), Some(rust)) => {
            cargo::resolve(build, rust, list.lines().map(str::to_owned).collect())
        }
        _ => Ok(Resolved::default()),
    }
}

pub fn compile_with_crates(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    if let Some(online) = build.request.online {
        return compile_with(build, compilation, &online.crate_keys, out, inputs);
    }
    let mut keys: BTreeSet<String> = BTreeSet::new();
    loop {
        let outcome = compile_with(build, compilation, &keys, out, inputs);
        let Err(BuildError::DoesNotCompile(message)) = &outcome else {
            return outcome;
        };
        let known = keys.len();
        keys.extend(keys_named_in(message, build, compilation.language)?);
        if keys.len() == known {
            return outcome;
        }
    }
}

fn keys_named_in(message: &str, build: &mut Build, rust: &Language) -> Result<Vec<String>> {
    let errors = message
        .lines()
        .filter(|line| UNRESOLVED.iter().any(|code| line.starts_with(code)));
    let quoted = errors.flat_map(|line| line.split('`').skip(1).step_by(2));
    let may_be_crate = |name: &&str| {
        name.starts_with(char::is_lowercase)
            && !["crate", "self", "super", "std", "core"].contains(name)
    };
    let names: BTreeSet<&str> = quoted
        .filter_map(|path| path.split("::").next())
        .filter(may_be_crate)
        .collect();
    let manifest = CargoManifest::open(build.root()).ok().flatten();
    let all = manifest
        .map(|manifest| manifest.dependencies())
        .unwrap_or_default();
    let is_named = |key: &&String| names.contains(key.replace('-', "_").as_str());
    let keys: Vec<String> = all.iter().filter(is_named).cloned().collect();
    if !keys.is_empty() || names.is_empty() || all.is_empty() {
        return Ok(keys);
    }
    // Only a crate's own manifest says that ac-library-rs is called `ac_library`.
    let resembles_a_key = names
        .iter()
        .any(|name| all.iter().any(|key| key.replace('-', "_").contains(name)));
    let graph = match cargo::resolve(build, rust, all) {
        // The name may be a mere typo, for which rustc's message is the right one.
        Err(error) if error != Error::Cancelled && !resembles_a_key => return Ok(keys),
        resolved => resolved?.graph,
    };
    let named = graph
        .dependencies
        .iter()
        .filter(|it| names.contains(it.name.as_str()));
    Ok(named
        .map(|dependency| graph.crates[dependency.index].package.clone())
        .collect())
}

fn compile_with(
    build: &mut Build,
    compilation: &Compilation,
    keys: &BTreeSet<String>,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    if !keys.is_empty() {
        let list: String = keys.iter().map(|key| format!("{key}\n")).collect();
        fs::write(build.root().join(out).join(USED_KEYS), list)
            .map_err(|it| unwritable(out, it))?;
    }
    let compilation = with_crates(build, compilation, keys, inputs)?;
    compile(build, &compilation, out, inputs)
}

pub fn with_provided_crates<'a>(
    build: &mut Build,
    compilation: &Compilation<'a>,
) -> Result<Compilation<'a>, BuildError> {
    let keys = build
        .request
        .online
        .map(|online| online.crate_keys.clone())
        .unwrap_or_default();
    with_crates(build, compilation, &keys, &mut Inputs::default())
}

/// Builds the crates, and adds the flags that link them.
fn with_crates<'a>(
    build: &mut Build,
    compilation: &Compilation<'a>,
    keys: &BTreeSet<String>,
    inputs: &mut Inputs,
) -> Result<Compilation<'a>, BuildError> {
    if keys.is_empty() {
        return Ok(compilation.clone());
    }
    let resolved = cargo::resolve(build, compilation.language, keys.clone())?;
    let libraries = cargo::build_crates(build, compilation.language, &resolved)?;
    let graph = &resolved.graph;
    let visible: Vec<(&String, usize)> = match build.request.online {
        None => graph
            .dependencies
            .iter()
            .map(|it| (&it.name, it.index))
            .collect(),
        Some(online) => {
            let allowed = graph
                .crates
                .iter()
                .zip(0..)
                .filter(|it| it.0.is_provided_by(online));
            allowed
                .map(|(found, index)| (&found.lib_name, index))
                .collect()
        }
    };
    let externs = visible.into_iter().filter_map(|(name, index)| {
        Some(format!(
            "--extern={name}={}",
            libraries.files[index].as_ref()?.shown()
        ))
    });
    let search = format!("-Ldependency={}", libraries.artifact.folder.shown());
    inputs.include(&resolved.package.inputs);
    inputs.include(&libraries.artifact.inputs);
    Ok(compilation.with_flags(externs.chain([search])))
}

fn compile(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let outcome = compile_and_link(build, compilation, None, out, inputs);
    // A module that is both `a.rs` and `a/mod.rs` does not compile.
    let modules = inputs
        .paths()
        .filter(|file| file.extension() == Some("rs".as_ref()));
    let rivals = modules.filter_map(|file| match file.ends_with("mod.rs") {
        true => Some(file.parent()?.with_extension("rs")),
        false => Some(file.with_extension("").join("mod.rs")),
    });
    inputs.note(
        build.root(),
        rivals
            .filter(|file| !build.root().join(file).exists())
            .collect::<Vec<_>>(),
    );
    outcome
}
