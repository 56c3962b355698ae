//! The crates that a solution depends on, directly or not, as `cargo metadata` describes them.

use std::path::PathBuf;

use serde_json::Value;

use crate::compile::OnlineBuild;
use crate::error::{Context, Result};

#[derive(Default)]
pub struct CrateGraph {
    pub crates: Vec<Crate>,
    /// The crates that the solution itself may name.
    pub dependencies: Vec<Dependency>,
}

pub struct Crate {
    /// Cargo's unique name for this version of the package.
    pub id: String,
    /// The name of the package, such as `ac-library-rs`.
    pub package: String,
    pub version: String,
    pub licence: Option<String>,
    /// The name of the library as code spells it, such as `ac_library`.
    pub lib_name: String,
    /// The library's top source file, usually `src/lib.rs`.
    pub root_file: PathBuf,
    /// The path of the package's `Cargo.toml`.
    pub manifest: PathBuf,
    pub edition: String,
    /// The features that are turned on.
    pub features: Vec<String>,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// Whether it is a path dependency, which the user may edit.
    pub is_local: bool,
    pub dependencies: Vec<Dependency>,
}

#[derive(Clone)]
pub struct Dependency {
    /// The name by which the depending code calls the crate.
    pub name: String,
    /// The crate's position in [`CrateGraph::crates`].
    pub index: usize,
}

impl CrateGraph {
    /// Reads the output of `cargo metadata`. Its root package stands for the solution.
    pub fn parse(json: &[u8]) -> Result<Self> {
        let metadata: Value =
            serde_json::from_slice(json).context("cannot read what `cargo metadata` printed")?;
        // A *package* is what a manifest says. Its *node* has the features and dependencies that
        // cargo chose for it.
        let root_id = &metadata["resolve"]["root"];
        let (root_nodes, crate_nodes): (Vec<&Value>, Vec<&Value>) =
            array_items(&metadata["resolve"]["nodes"]).partition(|node| node["id"] == *root_id);

        let mut graph = Self::default();
        for node in &crate_nodes {
            let package = array_items(&metadata["packages"])
                .find(|package| package["id"] == node["id"])
                .unwrap_or(&Value::Null);
            graph
                .crates
                .push(Crate::from_metadata(package, node, &crate_nodes));
        }
        if let Some(root_node) = root_nodes.first() {
            graph.dependencies = dependencies_of(root_node, &crate_nodes);
        }
        Ok(graph)
    }

    pub fn local_crates(&self) -> impl Iterator<Item = &Crate> {
        self.crates.iter().filter(|candidate| candidate.is_local)
    }
}

impl Crate {
    fn from_metadata(package: &Value, node: &Value, crate_nodes: &[&Value]) -> Self {
        let library = find_target(package, &["lib", "rlib", "proc-macro"]).unwrap_or(&Value::Null);
        Self {
            id: string_or_empty(&node["id"]),
            package: string_or_empty(&package["name"]),
            version: string_or_empty(&package["version"]),
            licence: package["license"].as_str().map(str::to_owned),
            lib_name: string_or_empty(&library["name"]).replace('-', "_"),
            root_file: string_or_empty(&library["src_path"]).into(),
            manifest: string_or_empty(&package["manifest_path"]).into(),
            edition: string_or_empty(&library["edition"]),
            features: array_items(&node["features"])
                .map(string_or_empty)
                .collect(),
            is_proc_macro: find_target(package, &["proc-macro"]).is_some(),
            has_build_script: find_target(package, &["custom-build"]).is_some(),
            is_local: package["source"].is_null(),
            dependencies: dependencies_of(node, crate_nodes),
        }
    }

    /// Tells whether the online judge has this crate. A path dependency never counts, even if it
    /// has the name of a crate that the judge has.
    pub fn is_provided_by(&self, online: &OnlineBuild) -> bool {
        !self.is_local && online.terms.provides.contains(&self.package)
    }

    /// Returns the value that cargo would give `env!(name)` in this crate.
    pub fn variable(&self, name: &str) -> Option<&str> {
        match name {
            "CARGO_PKG_NAME" => Some(&self.package),
            "CARGO_PKG_VERSION" => Some(&self.version),
            "CARGO_CRATE_NAME" => Some(&self.lib_name),
            _ => None,
        }
    }
}

/// Lists a node's normal dependencies, leaving out those of its tests and its build script.
fn dependencies_of(node: &Value, crate_nodes: &[&Value]) -> Vec<Dependency> {
    let mut dependencies: Vec<Dependency> = Vec::new();
    for edge in array_items(&node["deps"]) {
        let is_normal = array_items(&edge["dep_kinds"]).any(|kind| kind["kind"].is_null());
        if is_normal
            && let Some(index) = crate_nodes
                .iter()
                .position(|other| other["id"] == edge["pkg"])
        {
            dependencies.push(Dependency {
                name: string_or_empty(&edge["name"]),
                index,
            });
        }
    }
    dependencies
}

/// Finds the package's first build target that is of one of these kinds.
fn find_target<'a>(package: &'a Value, kinds: &[&str]) -> Option<&'a Value> {
    array_items(&package["targets"]).find(|target| {
        array_items(&target["kind"])
            .filter_map(Value::as_str)
            .any(|kind| kinds.contains(&kind))
    })
}

/// Returns the items of a JSON array. Any other value has none.
pub fn array_items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn string_or_empty(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}
