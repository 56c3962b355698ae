//! The crates that a solution depends on, from `cargo metadata`.

use std::path::PathBuf;

use serde_json::Value;

use crate::compile::OnlineBuild;
use crate::error::{Context, Result};

pub struct Crate {
    pub id: String,
    pub package: String,
    pub version: String,
    pub licence: Option<String>,
    pub lib_name: String,
    pub root_file: PathBuf,
    pub manifest: PathBuf,
    pub edition: String,
    pub features: Vec<String>,
    pub is_proc_macro: bool,
    pub has_build_script: bool,
    /// A path dependency, which the user may edit.
    pub is_local: bool,
    pub dependencies: Vec<Dependency>,
}

impl Crate {
    /// A path dependency is the user's own, whatever its name.
    pub fn is_provided_by(&self, online: &OnlineBuild) -> bool {
        !self.is_local && online.terms.provides.contains(&self.package)
    }
    /// What cargo would give `env!`.
    pub fn variable(&self, name: &str) -> Option<&str> {
        match name {
            "CARGO_PKG_NAME" => Some(&self.package),
            "CARGO_PKG_VERSION" => Some(&self.version),
            "CARGO_CRATE_NAME" => Some(&self.lib_name),
            _ => None,
        }
    }
}

#[derive(Clone)]
pub struct Dependency {
    /// What code calls it.
    pub name: String,
    /// Its place in [`CrateGraph::crates`].
    pub index: usize,
}

#[derive(Default)]
pub struct CrateGraph {
    pub crates: Vec<Crate>,
    /// The solution's own.
    pub dependencies: Vec<Dependency>,
}

fn items(value: &Value) -> impl Iterator<Item = &Value> {
    value.as_array().into_iter().flatten()
}

fn text(value: &Value) -> String {
    value.as_str().unwrap_or_default().to_owned()
}

impl CrateGraph {
    pub fn parse(json: &[u8]) -> Result<Self> {
        let metadata: Value =
            serde_json::from_slice(json).context("cannot read what `cargo metadata` printed")?;
        let root = &metadata["resolve"]["root"];
        let nodes: Vec<&Value> = items(&metadata["resolve"]["nodes"])
            .filter(|node| node["id"] != *root)
            .collect();
        let dependencies = |node: &Value| -> Vec<Dependency> {
            let normal = items(&node["deps"])
                .filter(|edge| items(&edge["dep_kinds"]).any(|kind| kind["kind"].is_null()));
            let index = |edge: &Value| nodes.iter().position(|node| node["id"] == edge["pkg"]);
            normal
                .filter_map(|edge| {
                    Some(Dependency {
                        name: text(&edge["name"]),
                        index: index(edge)?,
                    })
                })
                .collect()
        };
        let crates = nodes.iter().map(|node| {
            let package = items(&metadata["packages"])
                .find(|package| package["id"] == node["id"])
                .unwrap_or(&Value::Null);
            let target = |kinds: &[&str]| {
                items(&package["targets"]).find(|target| {
                    items(&target["kind"]).any(|kind| kinds.contains(&text(kind).as_str()))
                })
            };
            let library = target(&["lib", "rlib", "proc-macro"]).unwrap_or(&Value::Null);
            Crate {
                id: text(&node["id"]),
                package: text(&package["name"]),
                version: text(&package["version"]),
                licence: package["license"].as_str().map(str::to_owned),
                lib_name: text(&library["name"]).replace('-', "_"),
                root_file: text(&library["src_path"]).into(),
                manifest: text(&package["manifest_path"]).into(),
                edition: text(&library["edition"]),
                features: items(&node["features"]).map(text).collect(),
                is_proc_macro: target(&["proc-macro"]).is_some(),
                has_build_script: target(&["custom-build"]).is_some(),
                is_local: package["source"].is_null(),
                dependencies: dependencies(node),
            }
        });
        let own = items(&metadata["resolve"]["nodes"]).find(|node| node["id"] == *root);
        Ok(Self {
            crates: crates.collect(),
            dependencies: own.map(dependencies).unwrap_or_default(),
        })
    }
}
