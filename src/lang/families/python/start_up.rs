//! Makes Python load the `sitecustomize.py` in this folder before a program. That script controls
//! what the program can import, and keeps it from overwriting the expected answers. It gets its
//! instructions in environment variables. The items in each variable are separated by line breaks.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use super::imports::{imports_with_candidates, non_standard_imports};
use crate::compile::{Build, Compilation, GraderMain, folders_in};
use crate::error::Result;
use crate::lang::family::follow_imports;
use crate::lang::scan::text::{contains_any, read_text};
use crate::process::filesystem::real_path;

const START_UP_SCRIPT: &str = include_str!("sitecustomize.py");

/// This variable holds the folder that Python must not search first, or an empty item if there is
/// none. The folders with the user's libraries follow.
const FOLDERS_VARIABLE: &str = "JUDGE_PYTHON_FOLDERS";
/// This variable holds the solution's path, and then the names by which a grader may import it. A
/// *grader* is code that a problem supplies to call the solution's functions.
const SOLUTION_VARIABLE: &str = "JUDGE_PYTHON_SOLUTION";
/// This variable holds an empty item, and then the packages that an online judge provides. The
/// empty item keeps the variable from being empty itself, which would remove it.
const PROVIDED_VARIABLE: &str = "JUDGE_PYTHON_PROVIDED";
/// This variable makes the script refuse writes to the test cases' answer files. It holds the
/// workspace's folder, and then the cache's, which is exempt.
pub const ANSWER_GUARD: &str = "JUDGE_PYTHON_GUARDED";

/// Sets the variables that make Python load the script, and those that the script reads.
pub fn install_start_up_script(build: &Build, compilation: &mut Compilation) -> Result<()> {
    let python_path = python_path_with_script(build)?;
    if let Some(online) = build.request.online {
        let packages = format!("\n{}", online.terms.provides.join("\n"));
        set_variable(compilation, PROVIDED_VARIABLE, packages.into());
    }
    let hidden_folder = folder_to_hide(build, compilation)?;
    if let Some(grader) = &compilation.grader_main {
        let value = solution_and_its_names(build, compilation, grader);
        set_variable(compilation, SOLUTION_VARIABLE, value);
    }
    // Watching for writes slows some calls down, so it is done only for a solution that could find
    // the answer files.
    if !build.request.is_tool && may_find_own_folder(build, compilation) {
        let mut value = build.root().join("").into_os_string();
        value.push("\n");
        value.push(&build.builder.places.cache);
        set_variable(compilation, ANSWER_GUARD, value);
    }
    set_variable(
        compilation,
        "PYTHONPATH",
        std::env::join_paths(python_path)?,
    );
    let folders = hidden_and_library_folders(build, compilation, hidden_folder);
    set_variable(compilation, FOLDERS_VARIABLE, folders);
    Ok(())
}

fn set_variable(compilation: &mut Compilation, name: &str, value: OsString) {
    compilation.run_variables.push((name.to_owned(), value));
}

/// Writes the script into the cache, and returns the folders of a `PYTHONPATH` that starts there.
fn python_path_with_script(build: &Build) -> Result<Vec<PathBuf>> {
    let script = build
        .builder
        .cache
        .store_file("sitecustomize.py", START_UP_SCRIPT)?;
    let script_folder = script.parent().unwrap_or(build.root());
    let mut folders = vec![build.builder.path_for_list(script_folder)?];
    // A build that imitates an online judge does not get the user's `PYTHONPATH`.
    if build.request.online.is_none() {
        folders.extend(folders_in("PYTHONPATH"));
    }
    Ok(folders)
}

/// Returns the folder of the file that Python starts, which has to be hidden. Python would search
/// that folder first, and so take another solution named `random.py` for the standard module.
///
/// A program that is a folder has no such neighbours and its own modules come first, so it gets
/// `None`.
fn folder_to_hide(build: &Build, compilation: &Compilation) -> Result<Option<PathBuf>> {
    let started_file = match &compilation.grader_main {
        Some(grader) => &grader.path,
        None => &compilation.entry,
    };
    let started_file = real_path(&build.root().join(started_file))?;
    if build.request.source.path.is_dir() {
        return Ok(None);
    }
    Ok(started_file.parent().map(Path::to_owned))
}

/// Returns the value of [`FOLDERS_VARIABLE`]. The hidden folder comes back as the first library
/// folder, which puts it behind the standard library.
fn hidden_and_library_folders(
    build: &Build,
    compilation: &Compilation,
    hidden_folder: Option<PathBuf>,
) -> OsString {
    let mut value = OsString::new();
    let mut libraries: Vec<PathBuf> = Vec::new();
    if let Some(folder) = hidden_folder {
        value.push(&folder);
        libraries.push(folder);
    }
    for folder in build.search_from(&compilation.folder) {
        libraries.push(build.root().join(folder));
    }
    for library in libraries {
        value.push("\n");
        // Going through the components drops a trailing separator.
        value.push(library.components().as_path());
    }
    value
}

/// Returns the value of [`SOLUTION_VARIABLE`]. A grader imports the solution by a name of its own
/// choosing, so any import that is not one of the program's other files may mean the solution.
fn solution_and_its_names(
    build: &Build,
    compilation: &Compilation,
    grader: &GraderMain,
) -> OsString {
    let root = build.root();
    let mut own_folders = vec![root.join(grader.path.with_file_name(""))];
    if build.request.source.path.is_dir() {
        own_folders.push(root.join(&compilation.folder));
    }
    let is_own_module = |name: &str| {
        own_folders
            .iter()
            .any(|folder| folder.join(name).with_extension("py").is_file())
    };
    let mut names = non_standard_imports(&grader.text);
    names.retain(|name| !name.contains('.') && !is_own_module(name));

    let mut value = root.join(&compilation.entry).into_os_string();
    value.push("\n");
    value.push(names.join(" "));
    value
}

/// Tells whether the program, or a module that it imports, has a way to find the workspace.
fn may_find_own_folder(build: &Build, compilation: &Compilation) -> bool {
    follow_imports(
        &build.builder.places,
        &compilation.entry,
        imports_with_candidates,
    )
    .iter()
    .filter_map(|file| read_text(&build.root().join(file)))
    .any(|text| contains_any(&text, &["__file__", "argv[0]", "chdir"]))
}
