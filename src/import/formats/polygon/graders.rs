//! Imports a Polygon package's *graders*: the files that are built together with each solution. The
//! judge keeps them in a folder for each language, such as `grader.cpp/`. Polygon calls such a file
//! a *resource*, and lists it like this:
//!
//! ```xml
//! <file path="files/grader.cpp" for-types="cpp.*">
//!   <assets><asset name="solution"/></assets>
//! </file>
//! ```

use std::path::Path;

use roxmltree::Node;

use super::xml;
use crate::compile::Grader;
use crate::error::Result;
use crate::files::is_header;
use crate::import::package::{Package, file_name_of};
use crate::import::plan::Plan;

pub fn add_graders(package: &Package, problem: Node, plan: &mut Plan) -> Result<()> {
    for resource in xml::elements(problem, "files/resources/file") {
        let Some(name) = resource.attribute("path") else {
            continue;
        };
        if !xml::attributes(resource, "assets/asset", "name").contains(&"solution") {
            continue;
        }
        let path = package.resolve(name)?;
        let stated_types = resource
            .attribute("for-types")
            .or(resource.attribute("for-type"))
            .unwrap_or("*");

        let files_before = plan.case_files.len();
        for language in package.languages.iter() {
            if is_for_language(package, &path, stated_types, &language.name) {
                let folder = format!("{}.{}", Grader::NAME, language.extensions[0]);
                plan.add_case_file_if_absent(format!("{folder}/{}", file_name_of(&path)), &path);
            }
        }
        // Nothing was added, so the resource is taken to suit none of the judge's languages.
        if plan.case_files.len() == files_before {
            plan.note_unknown_language(name);
        }
    }
    Ok(())
}

/// Whether a resource goes with the solutions in `language`. A source file goes with its own
/// language. For any other file, `stated_types` decides, which is a list such as `cpp.*;java11`.
fn is_for_language(package: &Package, resource: &Path, stated_types: &str, language: &str) -> bool {
    if let Some(own_language) = package.languages.of_file(resource) {
        return own_language.name == language;
    }
    // This keeps `cpp` of `cpp.*`. It keeps nothing of `*`, which means every language.
    let type_prefixes: Vec<&str> = stated_types
        .split([';', ','])
        .filter_map(|pattern| pattern.trim().split(['.', '*']).next())
        .collect();
    if type_prefixes == [""] && is_header(resource) {
        return language == "c" || language == "cpp";
    }
    // A version number does not count: `java11` means `java`.
    type_prefixes
        .iter()
        .any(|prefix| prefix.is_empty() || prefix.trim_end_matches(char::is_numeric) == language)
}
