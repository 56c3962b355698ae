//! Adds a *tool* of a Polygon package (its checker, interactor or validator) with the *resources*
//! that it uses. Those are files such as `testlib.h`, which Polygon puts beside every tool.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use super::xml;
use crate::error::Result;
use crate::files::{is_header, lowercase_extension};
use crate::import::errors::unsupported;
use crate::import::package::{Package, file_name_of};
use crate::import::plan::Plan;
use crate::problem::Role;

/// Adds a tool. What it uses by `#include` goes beside it. If it uses other resources, such as a
/// Python module, it becomes a folder that holds them.
pub fn add_tool_with_resources(
    package: &Package,
    problem: Node,
    role: Role,
    tool: &Path,
    plan: &mut Plan,
) -> Result<()> {
    // This is the package name of testlib4j, a Java library for checkers.
    if role != Role::Validator && package.mentions_any(tool, &["ru.ifmo.testlib"]) {
        let label = package.label(tool);
        return Err(unsupported(format_args!("testlib4j, in {label}")));
    }
    let mut resources: Vec<PathBuf> = Vec::new();
    for name in xml::attributes(problem, "files/resources/file", "path") {
        resources.push(package.resolve(name)?);
    }
    resources.retain(|file| file.is_file() && file != tool);

    let mut for_tool_folder: Vec<PathBuf> = Vec::new();
    for file in resources_used_by(package, tool, &resources) {
        // In the tool's folder, a source that it includes would be compiled a second time.
        let extension = lowercase_extension(&file);
        let is_included_source = matches!(extension.as_str(), "c" | "cc" | "cpp" | "inc");
        if is_included_source || is_header(&file) {
            plan.add_case_file_if_absent(file_name_of(&file), &file);
        } else {
            for_tool_folder.push(file);
        }
    }
    if for_tool_folder.is_empty() {
        return plan.add_tool(package, role, tool);
    }
    // A tool in a folder of its own needs the headers in there too.
    for_tool_folder.extend(resources.into_iter().filter(|file| is_header(file)));
    plan.add_tool_in_folder(package, role, tool, &for_tool_folder)
}

/// Finds the resources that a tool's source names, and those that they name in turn.
fn resources_used_by(package: &Package, tool: &Path, resources: &[PathBuf]) -> Vec<PathBuf> {
    let mut used: Vec<PathBuf> = Vec::new();
    let mut unread: Vec<&Path> = vec![tool];
    while let Some(file) = unread.pop() {
        let text = package.program_text(file);
        for resource in resources {
            if !used.contains(resource) && is_named_in(&text, resource, tool) {
                used.push(resource.clone());
                unread.push(resource);
            }
        }
    }
    used
}

/// Whether `text` names the resource. A module or a class in the tool's own language is named by
/// its stem, as in `import helpers`. Any other file is named in full.
fn is_named_in(text: &str, resource: &Path, tool: &Path) -> bool {
    let extension = lowercase_extension(resource);
    let is_module = matches!(extension.as_str(), "py" | "java" | "kt" | "js" | "rs")
        && extension == lowercase_extension(tool);
    if !is_module {
        return text.contains(&file_name_of(resource));
    }
    let stem = resource.file_stem().unwrap_or_default();
    text.split(|character: char| !character.is_alphanumeric() && character != '_')
        .any(|word| stem == word)
}
