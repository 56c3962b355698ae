//! Has cargo resolve and build some of the workspace's dependencies.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use serde_json::Value;

use super::graph::{Crate, CrateGraph};
use super::manifest::CargoManifest;
use crate::compile::{Artifact, Build, BuildError, Inputs, Variant, depfile};
use crate::error::{Result, error};
use crate::files::{read_ordinary, unwritable, walk};
use crate::process::Program;
use crate::settings::Language;

const METADATA: &str = "metadata.json";
const LIBRARIES: &str = "libraries.json";
/// The starts of the names of those that change what cargo, or a build script, makes.
const CARGO_VARIABLES: [&str; 9] = [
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

/// A stand-in package with these keys of `[dependencies]`, and its graph.
#[derive(Default)]
pub struct Resolved {
    pub keys: BTreeSet<String>,
    pub package: Artifact,
    pub graph: CrateGraph,
}

pub struct BuiltCrates {
    pub artifact: Artifact,
    /// The file of each crate of the graph, if it was built.
    pub files: Vec<Option<PathBuf>>,
}

/// Returns what it printed.
fn cargo(
    build: &mut Build,
    rust: &Language,
    package: &Path,
    args: &[&str],
) -> Result<Vec<u8>, BuildError> {
    let builder = build.builder;
    let mut program = Program::new([build.find("cargo", rust)?.path]).with_args(args);
    let switch = if build.request.variant == Variant::Debug {
        "LOCAL"
    } else {
        "ONLINE_JUDGE"
    };
    let variables = [
        ("RUSTC", build.find(&rust.compile[0], rust)?.path.into()),
        (
            "CARGO_ENCODED_RUSTFLAGS",
            format!("--cfg\x1f{switch}\x1f-Awarnings").into(),
        ),
        (
            "CARGO_TARGET_DIR",
            builder.listable(&builder.cache.shared("cargo")?)?.into(),
        ),
    ];
    program
        .env
        .extend(variables.map(|(name, value)| (name.to_owned(), value)));
    let program = program.with_args(["--quiet", "--color=never", "--manifest-path"]);
    build.run_compiler(
        &program.with_args([package.join("Cargo.toml")]),
        build.root(),
    )
}

/// The target that solutions are built for.
fn host(build: &mut Build, rust: &Language) -> Result<String, BuildError> {
    let version = Program::new([build.find("cargo", rust)?.path]).with_args(["-vV"]);
    let version = String::from_utf8(build.run_compiler(&version, build.root())?)?;
    Ok(version
        .lines()
        .find_map(|line| line.strip_prefix("host: "))
        .unwrap_or_default()
        .to_owned())
}

pub fn resolve(build: &mut Build, rust: &Language, keys: BTreeSet<String>) -> Result<Resolved> {
    let (builder, root) = (build.builder, build.root());
    let manifest = CargoManifest::open(root)?.ok_or_else(|| error!("Cargo.toml has gone"))?;
    let manifest = manifest.stand_in(root, &keys)?;
    let package = builder.cache.get(
        (("resolve", root, &keys), None),
        &manifest,
        |out, inputs| {
            inputs.note(root, ["Cargo.toml", "Cargo.lock"].map(PathBuf::from));
            inputs.note(root, configuration_files(root));
            builder.progress.describe("fetching crates".to_owned());
            let write = |name: &str, bytes: &[u8]| {
                fs::write(root.join(out).join(name), bytes).map_err(|cause| unwritable(out, cause))
            };
            write("Cargo.toml", manifest.as_bytes())?;
            write("lib.rs", b"")?;
            if let Ok(lock) = read_ordinary(&root.join("Cargo.lock")) {
                write("Cargo.lock", &lock)?;
            }
            let args = [
                "metadata",
                "--format-version=1",
                "--filter-platform",
                &host(build, rust)?,
            ];
            let json = cargo(build, rust, out, &args)?;
            write(METADATA, &json)?;
            let local = CrateGraph::parse(&json)?
                .crates
                .into_iter()
                .filter(|found| found.is_local);
            for manifest in local.map(|found| found.manifest) {
                // A build script counts by being there, and a workspace above may lend the crate its keys.
                inputs.note(root, [manifest.with_file_name("build.rs")]);
                inputs.note(
                    root,
                    manifest.ancestors().skip(1).map(|it| it.join("Cargo.toml")),
                );
            }
            Ok(())
        },
    );
    let package = package.map_err(|failure| match failure {
        BuildError::Unable(error) => error,
        BuildError::DoesNotCompile(said) => error!(
            "cargo cannot get the crates in Cargo.toml\n{said}",
            help = "check [dependencies], and the network"
        ),
    })?;
    let graph = CrateGraph::parse(&fs::read(root.join(&package.folder).join(METADATA))?)?;
    Ok(Resolved {
        keys,
        package,
        graph,
    })
}

pub fn build_crates(
    build: &mut Build,
    rust: &Language,
    resolved: &Resolved,
) -> Result<BuiltCrates, BuildError> {
    let (builder, root, variant) = (build.builder, build.root(), build.request.variant);
    let Resolved {
        keys,
        package,
        graph,
    } = resolved;
    let profile = if variant == Variant::Optimised {
        "--release"
    } else {
        "--profile=dev"
    };
    let recipe = (
        &package.folder,
        build.find(&rust.compile[0], rust)?.identity,
        cargo_variables(),
    );
    let artifact = builder.cache.get(
        (("crates", root, keys, variant), None),
        recipe,
        |out, inputs| {
            let names = Vec::from_iter(keys.iter().cloned()).join(", ");
            builder.progress.describe(format!("compiling {names}"));
            let _turn = builder
                .cache
                .wait_for_turn(&builder.cache.shared("cargo")?)?;
            // The user's settings may name another target, and `cargo clean` would not follow them.
            let host = host(build, rust)?;
            // Cargo goes by modification times, which can miss an edit.
            let local: Vec<&Crate> = graph.crates.iter().filter(|found| found.is_local).collect();
            for found in local.iter().filter(|found| found.has_build_script) {
                inputs.note(root, package_files(found)?);
            }
            if !local.is_empty() {
                let mut args = vec!["clean", profile, "--target", &host];
                args.extend(local.iter().flat_map(|found| ["-p", &found.id]));
                let cleaned = cargo(build, rust, &package.folder, &args);
                cleaned.map_err(|failure| failure.under("cargo cannot clean up").into_error())?;
            }
            let args = [
                "build",
                profile,
                "--target",
                &host,
                "--message-format=json-render-diagnostics",
            ];
            let messages = cargo(build, rust, &package.folder, &args)?;
            Ok(collect(&messages, graph, &host, root, out, inputs)
                .map_err(|cause| unwritable(out, cause))?)
        },
    )?;
    let names: Vec<Option<String>> =
        serde_json::from_slice(&fs::read(root.join(&artifact.folder).join(LIBRARIES))?)?;
    let files = names
        .into_iter()
        .map(|name| Some(artifact.folder.join(name?)))
        .collect();
    Ok(BuiltCrates { artifact, files })
}

fn configuration_files(root: &Path) -> Vec<PathBuf> {
    let home = std::env::var_os("CARGO_HOME").map(PathBuf::from);
    let home = home.or_else(|| Some(std::env::home_dir()?.join(".cargo")));
    let folders = root
        .ancestors()
        .map(|folder| folder.join(".cargo"))
        .chain(home);
    folders
        .flat_map(|folder| [folder.join("config.toml"), folder.join("config")])
        .collect()
}

fn cargo_variables() -> BTreeSet<(OsString, OsString)> {
    let matters = |name: &str| CARGO_VARIABLES.iter().any(|start| name.starts_with(start));
    std::env::vars_os()
        .filter(|(name, _)| matters(&name.to_string_lossy()))
        .collect()
}

/// A build script may read any file of its package.
fn package_files(found: &Crate) -> Result<Vec<PathBuf>> {
    let entries = walk(&found.manifest.with_file_name(""), |folder| {
        !folder.ends_with("target")
    })?;
    Ok(entries
        .into_iter()
        .filter(|entry| entry.is_file)
        .map(|entry| entry.path)
        .collect())
}

/// Puts what cargo built into `out`, where later builds cannot change it.
fn collect(
    messages: &[u8],
    graph: &CrateGraph,
    host: &str,
    root: &Path,
    out: &Path,
    inputs: &mut Inputs,
) -> std::io::Result<()> {
    let out = root.join(out);
    let mut names: Vec<Option<String>> = vec![None; graph.crates.len()];
    let messages = serde_json::Deserializer::from_slice(messages).into_iter::<Value>();
    for message in messages.map_while(Result::ok) {
        let is_its = |found: &Crate| message["package_id"] == found.id.as_str();
        let Some(index) = graph.crates.iter().position(is_its) else {
            continue;
        };
        if graph.crates[index].is_local
            && let Some(folder) = message["out_dir"].as_str()
        {
            let said = fs::read_to_string(Path::new(folder).with_file_name("output"))?;
            let names = said
                .lines()
                .filter_map(|line| line.split_once(":rerun-if-env-changed="));
            inputs.note_variables(names.map(|(_, name)| name.to_owned()));
        }
        let files = message["filenames"].as_array().into_iter().flatten();
        for file in files.filter_map(Value::as_str).map(Path::new) {
            let name = file.file_name().unwrap_or_default().to_string_lossy();
            // On Windows, the library of a procedural macro has no `lib` in front.
            let bare = if name.ends_with(".dll") {
                Some(&*name)
            } else {
                name.strip_prefix("lib")
            };
            let parts = bare.and_then(|rest| rest.rsplit_once('.'));
            let Some((stem, extension)) = parts else {
                continue;
            };
            fs::hard_link(file, out.join(&*name))
                .or_else(|_| fs::copy(file, out.join(&*name)).map(drop))?;
            // A crate that a macro uses too is built a second time, outside the target's folder.
            let is_for_target = file.ancestors().nth(3).is_some_and(|it| it.ends_with(host));
            if extension != "rmeta" && (is_for_target || graph.crates[index].is_proc_macro) {
                names[index] = Some(name.to_string());
            }
            if graph.crates[index].is_local {
                let rules = fs::read(file.with_file_name(format!("{stem}.d")))?;
                depfile::note(root, &rules, inputs);
            }
        }
    }
    fs::write(out.join(LIBRARIES), serde_json::to_vec(&names)?)?;
    Ok(())
}
