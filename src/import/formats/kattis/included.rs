//! Turns an ICPC/Kattis package's `include/` into graders, which are the files that are built
//! together with each solution.
//!
//! The files in `include/cpp/` go with the submissions in C++, and so on. Those in
//! `include/default/` go with any language that has no folder of its own.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::languages::extension_for;
use crate::compile::Grader;
use crate::error::Result;
use crate::files::{children, files_below, lowercase_extension, relative};
use crate::import::package::Package;
use crate::import::plan::{Content, Plan};
use crate::lang::families;

/// The folders of `include/` that became graders.
pub struct IncludedFolders {
    by_extension: BTreeMap<String, PathBuf>,
}

impl IncludedFolders {
    /// Finds the folder whose files go with the submissions that have this extension.
    pub fn for_extension(&self, extension: &str) -> Option<&Path> {
        let own = self.by_extension.get(extension);
        let default = self.by_extension.get(Grader::ANY_LANGUAGE);
        own.or(default).map(PathBuf::as_path)
    }
}

pub fn add_graders(package: &Package, plan: &mut Plan) -> Result<IncludedFolders> {
    let include_folder = package.folder.join("include");
    let mut by_extension: BTreeMap<String, PathBuf> = BTreeMap::new();
    for entry in children(&include_folder)? {
        if !entry.is_folder {
            continue;
        }
        let extension = match relative(&entry.path, &include_folder).as_str() {
            "default" => Some(Grader::ANY_LANGUAGE.to_owned()),
            code => extension_for(code, package),
        };
        let label = package.label(&entry.path);
        let Some(extension) = extension else {
            plan.note_unknown_language(&label);
            continue;
        };
        if let Some(earlier) = by_extension.get(&extension) {
            let earlier = package.label(earlier);
            plan.add_note(format!(
                "skipped {label}: {earlier} is for the same language"
            ));
            continue;
        }
        add_grader(package, &entry.path, &extension, plan)?;
        by_extension.insert(extension, entry.path);
    }
    Ok(IncludedFolders { by_extension })
}

/// Copies `folder` to a grader's folder, such as `grader.cpp/`. The file that starts the program
/// is renamed to `__main__`, with its extension, since the judge looks for that name.
fn add_grader(package: &Package, folder: &Path, extension: &str, plan: &mut Plan) -> Result<()> {
    let files = files_below(folder)?;
    let has_entry_point = files.iter().any(|file| Grader::is_entry_point(file));
    for file in files {
        let mut name = relative(&file, folder);
        if !has_entry_point && !name.contains('/') && starts_the_program(package, &file)? {
            name = format!("{}.{}", Grader::ENTRY_STEM, lowercase_extension(&file));
        }
        let name = format!("{}.{extension}/{name}", Grader::NAME);
        plan.add_case_file(name, Content::CopyOf(file));
    }
    Ok(())
}

/// Guesses whether the program starts in an included file. The format has no way to say so.
fn starts_the_program(package: &Package, file: &Path) -> Result<bool> {
    let Some(language) = package.languages.of_file(file) else {
        return Ok(false);
    };
    match language.family {
        // All the sources are linked together, so there can be only one `main`.
        Some("c" | "cpp") => {
            let has_main = families::of(language).has_main;
            Ok(has_main(&package.read_text(file)?))
        }
        // Kattis's own tools start at a file of this name.
        Some("rust" | "python" | "pypy") => Ok(file.file_stem().is_some_and(|stem| stem == "main")),
        _ => Ok(false),
    }
}
