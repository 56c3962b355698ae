//! Guesses which folders a Python package searches for its modules, if it changes its `__path__`.

use std::path::{Path, PathBuf};

use crate::files::children;
use crate::lang::python_text::statements;

/// A package that uses one of these adds folders without naming them.
const LISTING_CALLS: [&str; 5] = ["listdir(", "scandir(", "iterdir(", "glob(", "walk("];

/// `text` is that of the `__init__.py` in `package`. `search` holds the folders that were searched
/// for the package itself. A wrong guess is caught when the bundle is checked.
pub fn module_folders(package: &Path, text: &str, search: &[PathBuf]) -> Vec<PathBuf> {
    let all = statements(text);
    let has = |code: &str| all.iter().any(|statement| statement.code.contains(code));
    if !has("__path__") {
        return vec![package.to_owned()];
    }
    let mut added: Vec<PathBuf> = Vec::new();
    for statement in &all {
        // A docstring names no folders.
        if !statement.is_only_a_string() {
            added.extend(named_folders(package, &text[statement.span.clone()]));
        }
    }
    if LISTING_CALLS.into_iter().any(has) {
        added.extend(
            children(package)
                .unwrap_or_default()
                .into_iter()
                .map(|entry| entry.path),
        );
    }
    if has("extend_path(") {
        let name = package.file_name().unwrap_or_default();
        added.extend(search.iter().map(|folder| folder.join(name)));
    }
    added.retain(|folder| folder.is_dir() && folder != package);
    if has("__path__.insert(0") {
        added.reverse();
        added.push(package.to_owned());
    } else {
        added.insert(0, package.to_owned());
    }
    added
}

/// A statement's strings may be the steps of one path, or a list of folders.
fn named_folders(package: &Path, statement: &str) -> Vec<PathBuf> {
    let strings: Vec<&str> = statement.split(['"', '\'']).skip(1).step_by(2).collect();
    let resolved = |path: &Path| {
        // In `dirname(__file__) + "/graphs"`, the slash does not make the path absolute.
        let inner = path.strip_prefix("/").unwrap_or(path);
        let places = [
            package.join(inner),
            package.join(path),
            package.with_file_name("").join(inner),
        ];
        places
            .into_iter()
            .find(|place| place.is_dir() && !inner.as_os_str().is_empty())
    };
    match resolved(&strings.iter().collect::<PathBuf>()) {
        Some(folder) => vec![folder],
        None => strings
            .iter()
            .filter_map(|name| resolved(name.as_ref()))
            .collect(),
    }
}
