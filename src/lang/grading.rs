//! Joins a grader to a solution's compilation.

use std::path::{Path, PathBuf};

use super::family::Family;
use crate::compile::{Build, Compilation, Grader, GraderMain, Source};
use crate::error::Result;
use crate::files::{files_below, is_companion, lowercase_extension, read_ordinary};

/// A solution with a `main` of its own gets only the grader's files that have none, unless one of
/// them has the name of an entry point. That one always starts the program.
pub fn join(build: &Build, family: &Family, compilation: &mut Compilation) {
    let (root, language) = (build.root(), compilation.language);
    let Some(grader) = &build.request.source.grader else {
        return;
    };
    let text_of = |file: &Path| {
        String::from_utf8_lossy(&read_ordinary(&root.join(file)).unwrap_or_default()).into_owned()
    };
    let entry_point = grader.files.iter().find(|file| {
        language.owns(file) && file.parent() == Some(&grader.path) && Grader::is_entry_point(file)
    });
    let own_texts: Vec<String> = compilation
        .sources
        .iter()
        .map(|file| text_of(file))
        .collect();
    let needs_main = entry_point.is_none() && !own_texts.iter().any(|text| (family.has_main)(text));
    for file in &grader.files {
        let path = Compilation::local(root, file);
        compilation.known_inputs.push(path.clone());
        if !language.owns(file) {
            continue;
        }
        let text = text_of(file);
        let is_entry_point = Some(file) == entry_point;
        // A module may test itself behind a guard, which does not make it the program.
        let is_library = !(family.has_main)(&text)
            || language.is_interpreted() && own_texts.iter().any(|own| imports(own, file));
        if is_library && !is_entry_point {
            compilation.sources.push(path);
        } else if is_entry_point || needs_main && compilation.grader_main.is_none() {
            compilation.sources.push(path.clone());
            compilation.grader_main = Some(GraderMain { path, text });
        }
    }
}

/// Whether a script takes in `module` as a library. A solution that imports `grader` only calls
/// back into the program that drives it.
fn imports(script: &str, module: &Path) -> bool {
    let name = module.file_stem().unwrap_or_default();
    let is_import = |line: &&str| line.contains("import") || line.contains("require(");
    let mut words = script
        .lines()
        .filter(is_import)
        .flat_map(|line| line.split(|letter: char| !letter.is_alphanumeric() && letter != '_'));
    !Grader::is_named_by(module) && words.any(|word| name == word)
}

/// What a program that is a folder, or its grader's folder, holds besides code. Each file comes
/// with its name from that folder.
pub fn data_files(source: &Source) -> Result<Vec<(PathBuf, PathBuf)>> {
    let Some(language) = source.language() else {
        return Ok(Vec::new());
    };
    let is_code = |file: &Path| {
        let is_data = matches!(&*lowercase_extension(file), "json" | "yaml" | "toml");
        language.owns(file) || is_companion(file) && !is_data
    };
    let mut found: Vec<(PathBuf, PathBuf)> = Vec::new();
    let folders = [&source.path]
        .into_iter()
        .chain(source.grader.iter().map(|it| &it.path));
    for folder in folders.filter(|path| path.is_dir()) {
        for file in files_below(folder)?
            .into_iter()
            .filter(|file| !is_code(file))
        {
            found.push((file.strip_prefix(folder)?.to_owned(), file));
        }
    }
    Ok(found)
}
