//! Guesses which folders a Python package searches for its modules, if it changes its `__path__`,
//! as in `__path__.append(os.path.join(__path__[0], "graphs"))`. A wrong guess is caught when the
//! bundle is checked.

use std::path::{Path, PathBuf};

use crate::files::children;
use crate::lang::scan::python::statements;

/// A package that uses one of these lists a folder, and is taken to add all its own subfolders.
const LISTING_CALLS: [&str; 5] = ["listdir(", "scandir(", "iterdir(", "glob(", "walk("];

/// Returns the folders of a package's modules, in search order. `init_text` is the `__init__.py` of
/// the folder `package`. `searched` holds the folders that were searched for the package itself.
pub fn module_folders(package: &Path, init_text: &str, searched: &[PathBuf]) -> Vec<PathBuf> {
    let statements = statements(init_text);
    let has_code = |code: &str| {
        statements
            .iter()
            .any(|statement| statement.code.contains(code))
    };
    if !has_code("__path__") {
        return vec![package.to_owned()];
    }
    let mut folders: Vec<PathBuf> = Vec::new();
    for statement in &statements {
        // A docstring names no folders.
        if !statement.is_only_a_string() {
            folders.extend(named_folders(package, &init_text[statement.span.clone()]));
        }
    }
    if LISTING_CALLS.into_iter().any(has_code) {
        let entries = children(package).unwrap_or_default();
        folders.extend(entries.into_iter().map(|entry| entry.path));
    }
    // `pkgutil.extend_path` adds every folder of the package's name that is on the search path.
    if has_code("extend_path(") {
        let name = package.file_name().unwrap_or_default();
        folders.extend(searched.iter().map(|folder| folder.join(name)));
    }
    folders.retain(|folder| folder.is_dir() && folder != package);

    folders.insert(0, package.to_owned());
    // Each `insert(0, …)` puts its folder before all the earlier ones.
    if has_code("__path__.insert(0") {
        folders.reverse();
    }
    folders
}

/// Finds the folders that a statement's strings name. They may be the steps of one path, or a list.
fn named_folders(package: &Path, statement: &str) -> Vec<PathBuf> {
    // Splitting at quotes leaves the insides of the strings at the odd positions.
    let strings: Vec<&str> = statement.split(['"', '\'']).skip(1).step_by(2).collect();
    let joined: PathBuf = strings.iter().collect();
    if let Some(folder) = find_folder(package, &joined) {
        return vec![folder];
    }
    strings
        .iter()
        .filter_map(|name| find_folder(package, name.as_ref()))
        .collect()
}

/// Looks for a folder within the package, then by its absolute path, and then beside the package.
fn find_folder(package: &Path, path: &Path) -> Option<PathBuf> {
    // In `dirname(__file__) + "/graphs"`, the slash does not make the path absolute.
    let relative = path.strip_prefix("/").unwrap_or(path);
    if relative.as_os_str().is_empty() {
        return None;
    }
    let candidates = [
        package.join(relative),
        package.join(path),
        package.with_file_name("").join(relative),
    ];
    candidates.into_iter().find(|folder| folder.is_dir())
}
