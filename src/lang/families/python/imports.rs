//! Works out which of the user's files a Python source may import, without running it.

use std::path::{Path, PathBuf};

use crate::compile::{Places, folders_in};
use crate::lang::family::Import;
use crate::lang::scan::python::{Imported, imports, is_standard};
use crate::lang::scan::text::{contains_any, quoted_parts};

/// A path that is added to `sys.path` is tried from the file's folder and from this many above it.
const MAX_FOLDERS_UP: usize = 3;

/// Lists the imports of `file`, whose content is `text`, with the paths that each could refer to.
pub fn imports_with_candidates(places: &Places, file: &Path, text: &str) -> Vec<Import> {
    let source_folder = file.with_file_name("");
    let search_path: Vec<PathBuf> = [
        places.search_from(&source_folder),
        folders_in("PYTHONPATH"),
        added_folders(file, text),
    ]
    .concat();
    let mut imports: Vec<Import> = Vec::new();
    for name in non_standard_imports(text) {
        let mut candidates = possible_files(&name, &source_folder, &search_path);
        // A file such as `numpy.py` that imports `numpy` does not mean itself.
        candidates.retain(|candidate| places.root.join(candidate) != file);
        imports.push(Import { name, candidates });
    }
    imports
}

/// Lists the modules that a source may import, other than those of the standard library.
pub fn non_standard_imports(text: &str) -> Vec<String> {
    imports(text)
        .iter()
        .flat_map(Imported::names)
        .filter(|name| !is_standard(name))
        .collect()
}

/// Lists the files that importing `name` may run, for a source in `source_folder`.
fn possible_files(name: &str, source_folder: &Path, search_path: &[PathBuf]) -> Vec<PathBuf> {
    let module = name.trim_start_matches('.');
    let leading_dots = name.len() - module.len();
    let folders: Vec<&Path> = if leading_dots == 0 {
        search_path.iter().map(PathBuf::as_path).collect()
    } else {
        // One dot means the source's own folder, and each further dot goes up by one.
        match source_folder.ancestors().nth(leading_dots - 1) {
            Some(folder) => vec![folder],
            None => Vec::new(),
        }
    };
    let module_path: PathBuf = module.split('.').collect();
    let mut files: Vec<PathBuf> = Vec::new();
    // Importing `a.b` imports `a` too.
    for imported in module_path
        .ancestors()
        .filter(|path| !path.as_os_str().is_empty())
    {
        for file in [imported.with_extension("py"), imported.join("__init__.py")] {
            files.extend(folders.iter().map(|folder| folder.join(&file)));
        }
    }
    files
}

/// Guesses which folders a source adds to `sys.path`. Such a path is usually computed, so the
/// quoted parts of a likely line are joined, and tried from the file's folder and from above it.
pub fn added_folders(file: &Path, text: &str) -> Vec<PathBuf> {
    if !text.contains("sys.path") {
        return Vec::new();
    }
    let source_folder = file.with_file_name("");
    let mut folders: Vec<PathBuf> = Vec::new();
    for line in text.lines() {
        if !contains_any(line, &["sys.path", "__file__", "../"]) {
            continue;
        }
        let quoted_path: PathBuf = quoted_parts(line, &['"', '\'']).collect();
        // In `dirname(__file__) + "/lib"`, the slash does not make the path absolute.
        let relative_path = quoted_path.strip_prefix("/").unwrap_or(&quoted_path);
        for start in source_folder.ancestors().take(1 + MAX_FOLDERS_UP) {
            folders.push(start.join(relative_path));
        }
        // The path is also tried as it is written, since it may really be absolute.
        folders.push(quoted_path);
    }
    folders
}
