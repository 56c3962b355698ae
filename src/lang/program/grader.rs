//! Adds a grader's files to a solution. A *grader* is code that a problem supplies to be compiled
//! together with each solution. It usually has the `main`, and calls the solution's functions.

use std::path::{Path, PathBuf};

use crate::compile::{Build, Compilation, Grader, GraderMain, Source};
use crate::error::Result;
use crate::files::{files_below, is_companion, lowercase_extension};
use crate::lang::family::Family;
use crate::lang::scan::text::{contains_any, read_text, split_identifiers};
use crate::settings::Language;

/// Adds the grader's sources to a compilation, and decides which of them starts the program.
///
/// A solution with a `main` of its own gets only the grader's files that have none. The exception
/// is a file with the name of an entry point, such as `__main__.py`, which always starts the
/// program.
pub fn add_grader_sources(build: &Build, family: &Family, compilation: &mut Compilation) {
    let Some(grader) = &build.request.source.grader else {
        return;
    };
    let root = build.root();
    let language = compilation.language;
    let text_of = |file: &PathBuf| read_text(&root.join(file)).unwrap_or_default();
    let entry_point = grader.files.iter().find(|file| {
        language.owns(file) && file.parent() == Some(&grader.path) && Grader::is_entry_point(file)
    });
    let solution_texts: Vec<String> = compilation.sources.iter().map(text_of).collect();
    let needs_main =
        entry_point.is_none() && !solution_texts.iter().any(|text| (family.has_main)(text));

    for file in &grader.files {
        let path = Compilation::path_for_compiler(root, file);
        compilation.known_inputs.push(path.clone());
        if !language.owns(file) {
            continue;
        }
        let text = text_of(file);
        let is_entry_point = Some(file) == entry_point;
        // A module that the solution imports is a library, even if it has a `main` to test itself.
        let is_imported = language.is_interpreted()
            && solution_texts
                .iter()
                .any(|solution| imports_as_library(solution, file));
        let is_library = !(family.has_main)(&text) || is_imported;
        if is_library && !is_entry_point {
            compilation.sources.push(path);
        } else if is_entry_point || (needs_main && compilation.grader_main.is_none()) {
            compilation.sources.push(path.clone());
            compilation.grader_main = Some(GraderMain { path, text });
        }
    }
}

/// Tells whether a solution's text, `script`, imports the file `module` as a library. Importing
/// `grader` itself does not count, since that only calls back into the program that drives the
/// solution.
fn imports_as_library(script: &str, module: &Path) -> bool {
    if Grader::is_named_by(module) {
        return false;
    }
    let module_name = module.file_stem().unwrap_or_default();
    script
        .lines()
        .filter(|line| contains_any(line, &["import", "require("]))
        .flat_map(split_identifiers)
        .any(|word| module_name == word)
}

/// Lists the files other than code in a program that is a folder, and in its grader's folder.
/// Each item is a file's path from that folder, and its full path.
pub fn data_files(source: &Source) -> Result<Vec<(PathBuf, PathBuf)>> {
    let Some(language) = source.language() else {
        return Ok(Vec::new());
    };
    let mut paths: Vec<&PathBuf> = vec![&source.path];
    if let Some(grader) = &source.grader {
        paths.push(&grader.path);
    }
    let mut data_files: Vec<(PathBuf, PathBuf)> = Vec::new();
    for folder in paths.into_iter().filter(|path| path.is_dir()) {
        for file in files_below(folder)? {
            if !is_code(&file, language) {
                data_files.push((file.strip_prefix(folder)?.to_owned(), file));
            }
        }
    }
    Ok(data_files)
}

/// Tells whether a file is a source, or accompanies one as a header does.
fn is_code(file: &Path, language: &Language) -> bool {
    let may_be_data = matches!(lowercase_extension(file).as_str(), "json" | "yaml" | "toml");
    language.owns(file) || (is_companion(file) && !may_be_data)
}
