//! The files that Polygon puts beside a checker, an interactor or a validator.

use std::path::{Path, PathBuf};

use roxmltree::Node;

use super::xml::attributes;
use crate::error::Result;
use crate::files::{is_header, lowercase_extension};
use crate::import::plan::{Content, Package, Plan, unsupported};
use crate::problem::Role;

/// Adds a tool, with the resources that it names. The headers among them are added for all tools.
pub fn add_tool(
    package: &Package,
    problem: Node,
    role: Role,
    tool: &Path,
    plan: &mut Plan,
) -> Result<()> {
    if role != Role::Validator && package.mentions(tool, &["ru.ifmo.testlib"]) {
        let label = package.label(tool);
        return Err(unsupported(format_args!("testlib4j, in {label}")));
    }
    let mut resources: Vec<PathBuf> = Vec::new();
    for name in attributes(problem, "files/resources/file", "path") {
        resources.push(package.file(name)?);
    }
    resources.retain(|file| file.is_file() && file != tool);
    let mut in_its_folder: Vec<PathBuf> = Vec::new();
    for file in used_by(package, tool, &resources) {
        let name = file
            .file_name()
            .unwrap_or_default()
            .to_string_lossy()
            .into_owned();
        // In the tool's folder, a source that it includes would be compiled a second time.
        let is_included = matches!(&*lowercase_extension(&file), "c" | "cc" | "cpp" | "inc");
        if !is_included && !is_header(&file) {
            in_its_folder.push(file);
        } else if !plan.has_case_file(&name) {
            plan.case_files.push((name, Content::Copy(file)));
        }
    }
    if in_its_folder.is_empty() {
        return plan.add_tool(package, role, tool);
    }
    in_its_folder.extend(resources.into_iter().filter(|file| is_header(file)));
    plan.add_tool_in_folder(package, role, tool, &in_its_folder)
}

/// The resources that a tool names, or that those name in turn.
fn used_by(package: &Package, tool: &Path, resources: &[PathBuf]) -> Vec<PathBuf> {
    let mut used: Vec<PathBuf> = Vec::new();
    let mut unread: Vec<&Path> = vec![tool];
    while let Some(file) = unread.pop() {
        let text = package.text_of(file);
        for resource in resources {
            if !used.contains(resource) && is_named_in(&text, resource, tool) {
                used.push(resource.clone());
                unread.push(resource);
            }
        }
    }
    used
}

/// A module or a class goes by its stem, and any other file by its whole name.
fn is_named_in(text: &str, resource: &Path, tool: &Path) -> bool {
    let extension = lowercase_extension(resource);
    let is_module = matches!(&*extension, "py" | "java" | "kt" | "js" | "rs")
        && extension == lowercase_extension(tool);
    if !is_module {
        return text.contains(&*resource.file_name().unwrap_or_default().to_string_lossy());
    }
    let stem = resource.file_stem().unwrap_or_default();
    text.split(|letter: char| !letter.is_alphanumeric() && letter != '_')
        .any(|word| stem == word)
}
