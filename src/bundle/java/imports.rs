//! Merges the imports of several Java files into the one list that their bundle can have.
//!
//! An import of a bundled class goes, since that class ends up in the same file. An import of a
//! class that the online judge has stays, unless its simple name is taken. If one file imports
//! `java.util.List` and a later one `java.awt.List`, the later one has to spell that name out.

use std::collections::BTreeMap;
use std::path::Path;

use super::file::{Import, JavaFile};
use super::names::ClassNames;
use crate::bundle::parts::{BundleParts, SourceLine, read_source};
use crate::error::Result;
use crate::lang::scan::java::classes;

const STANDARD_PACKAGES: [&str; 7] = [
    "java.", "javax.", "jdk.", "sun.", "com.sun.", "org.w3c.", "org.xml.",
];

/// What becomes of the imports of one file.
#[derive(Default)]
pub struct FileImports<'a> {
    /// The imports that the bundle gains from this file.
    pub kept: Vec<&'a Import>,
    /// The imports that the bundle has already, does not need, or cannot have.
    pub dropped: Vec<&'a Import>,
    /// The full names that the file has to spell out, by their simple names.
    pub spelled_out: BTreeMap<&'a str, &'a str>,
}

pub struct ImportMerger<'a> {
    parts: &'a BundleParts<'a>,
    names: &'a ClassNames<'a>,
    /// The imports that have been kept from all the files so far.
    merged: Vec<&'a Import>,
}

impl<'a> ImportMerger<'a> {
    pub fn new(parts: &'a BundleParts, names: &'a ClassNames) -> Self {
        Self {
            parts,
            names,
            merged: Vec::new(),
        }
    }

    /// Decides on the imports of the next file. Fails if it imports something that is neither
    /// bundled nor on the online judge.
    pub fn add_file(&mut self, file: &'a JavaFile, path: &Path) -> Result<FileImports<'a>> {
        let mut result = FileImports::default();
        for import in &file.imports {
            if !self.is_needed(import, file, path)? || self.is_merged_already(import) {
                result.dropped.push(import);
            } else if self.is_name_taken(import) {
                result.dropped.push(import);
                result
                    .spelled_out
                    .insert(import.simple_name(), &import.name);
            } else {
                result.kept.push(import);
                self.merged.push(import);
            }
        }
        Ok(result)
    }

    /// Tells whether the import is of something on the online judge, as opposed to the user's code.
    /// It is an error if it is neither.
    fn is_needed(&self, import: &Import, file: &JavaFile, path: &Path) -> Result<bool> {
        // The import is of a bundled class, or of a member of one.
        if self.names.split_full_name(&import.name).is_some() {
            return Ok(false);
        }
        if self.is_on_online_judge(import) {
            return Ok(true);
        }
        let name = import.name.trim_end_matches('.');
        if import.is_wildcard() && self.is_users_package(name) {
            return Ok(false);
        }
        let used_at = SourceLine {
            file: path,
            line: file.text[..import.span.start].matches('\n').count() + 1,
        };
        let remedy = "to have it inlined, name the folder of its source with -sourcepath in the language's `flags`";
        Err(self.parts.missing_library_error(name, used_at, remedy))
    }

    fn is_on_online_judge(&self, import: &Import) -> bool {
        let name = &import.name;
        // A grader is code that comes with the problem and is compiled together with the solution.
        let mut grader_files = self.parts.grader_files().iter();
        STANDARD_PACKAGES
            .iter()
            .any(|start| name.starts_with(start))
            || self.parts.is_provided(name, '.')
            || grader_files.any(|file| is_from_file(import, file))
    }

    /// Tells whether the solution's build looked into a folder of this package.
    fn is_users_package(&self, package: &str) -> bool {
        let package_folder = package.replace('.', "/");
        let root = &self.parts.places.root;
        let mut folders = self.parts.inputs.paths().filter_map(|path| path.parent());
        folders.any(|folder| folder.ends_with(&package_folder) && root.join(folder).is_dir())
    }

    fn is_merged_already(&self, import: &Import) -> bool {
        self.merged
            .iter()
            .any(|other| other.name == import.name && other.is_static == import.is_static)
    }

    /// Tells whether a bundled class or an earlier import has the name of this imported class.
    fn is_name_taken(&self, import: &Import) -> bool {
        if import.is_wildcard() || import.is_static {
            return false;
        }
        let name = import.simple_name();
        let mut classes = self.names.classes.iter();
        let mut imports_by_name = self.merged.iter().filter(|other| !other.is_wildcard());
        classes.any(|class| class.new_name == name)
            || imports_by_name.any(|other| other.full_name_of(name).is_some())
    }
}

/// Tells whether an import is of a class in this file, of a member of one, or of its package.
fn is_from_file(import: &Import, file: &Path) -> bool {
    let declared = classes(&read_source(file).unwrap_or_default()).all;
    declared
        .iter()
        .any(|class| import.name.starts_with(class) || class.starts_with(&import.name))
}
