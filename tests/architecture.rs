//! Checks that the source keeps to the rules in docs/architecture.md: which way imports run, and
//! which modules may print, call the operating system or spell out the workspace's layout.
//!
//! A file is named here by its path within its crate, so `src/base/text.rs` is `text.rs`.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Group, TokenStream, TokenTree};

const SOURCE_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");
const ARCHITECTURE_PAGE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/architecture.md");

/// The code of each source file.
type Sources = BTreeMap<PathBuf, String>;
/// The files that each source file imports.
type Imports = BTreeMap<PathBuf, BTreeSet<PathBuf>>;
/// A path in Rust code, split at each `::`.
type RustPath = Vec<String>;

#[test]
fn no_files_import_each_other() {
    // Files that cannot be in a cycle are removed one by one. Only a cycle can stop that early.
    let mut remaining = read_imports();
    while let Some(file) = find_end_of_a_chain(&remaining) {
        remaining.remove(&file);
        for imported in remaining.values_mut() {
            imported.remove(&file);
        }
    }
    assert!(
        remaining.is_empty(),
        "there is a cycle among {remaining:#?}"
    );
}

#[test]
fn imports_run_down_the_table() {
    let row_of = read_module_table();
    let imports = read_imports();
    let modules_in_source: BTreeSet<String> = imports.keys().map(|file| top_module(file)).collect();
    let modules_in_table: BTreeSet<String> = row_of.keys().cloned().collect();
    assert_eq!(modules_in_source, modules_in_table);

    for (file, imported_files) in &imports {
        let module = top_module(file);
        for imported in imported_files {
            let imported_module = top_module(imported);
            assert!(
                imported_module == module || row_of[&imported_module] > row_of[&module],
                "{} imports {}, which is not in a lower row of the table",
                file.display(),
                imported.display()
            );
        }
    }
}

#[test]
fn only_its_own_folder_knows_a_system() {
    let system_specific_code = [
        "std::os::",
        "libc::",
        "rustix::",
        "unsafe ",
        "cfg(unix",
        "cfg(windows",
        "cfg!(",
        "target_os",
        "windows_sys",
        "canonicalize",
    ];
    let allowed = ["process/unix", "process/windows", "process/mod.rs"];
    assert_only_in(&allowed, &system_specific_code);
}

#[test]
fn only_the_workspace_knows_the_layout() {
    let paths_of_the_layout = [
        "cases/",
        "\"solutions/",
        " solutions/",
        "join(\"cases",
        "join(\"solutions",
        "target/judge",
    ];
    // The files under `cli/` have help texts that mention the layout.
    assert_only_in(
        &[
            "workspace",
            "cli/help.rs",
            "cli/commands/mod.rs",
            "cli/flags/global.rs",
        ],
        &paths_of_the_layout,
    );
}

#[test]
fn only_the_command_line_prints() {
    // `attached.rs` prints nothing itself, and only hands the console on to a program.
    assert_only_in(
        &["cli", "main.rs", "process/windows/attached.rs"],
        &["println!", "print!", "io::stdout", "io::stderr"],
    );
}

/// Fails if one of the `snippets` is in the code outside the `allowed` files and folders.
fn assert_only_in(allowed: &[&str], snippets: &[&str]) {
    for (file, code) in read_sources() {
        if allowed.iter().any(|place| file.starts_with(place)) {
            continue;
        }
        for snippet in snippets {
            assert!(
                !code.contains(snippet),
                "{} has {snippet:?}, which belongs only in {allowed:?}",
                file.display()
            );
        }
    }
}

/// Finds a file that imports nothing, or that nothing imports.
fn find_end_of_a_chain(imports: &Imports) -> Option<PathBuf> {
    for (file, imported) in imports {
        if imported.is_empty() || !imports.values().any(|others| others.contains(file)) {
            return Some(file.clone());
        }
    }
    None
}

/// Reads the table under "Modules" on the architecture page. Returns the number of each
/// module's row, counted from the top.
fn read_module_table() -> BTreeMap<String, usize> {
    let page = fs::read_to_string(ARCHITECTURE_PAGE).unwrap();
    let mut sections = page.split("\n## ");
    let section = sections.find(|text| text.starts_with("Modules")).unwrap();
    let rows = section.lines().filter(|line| line.starts_with("| `"));
    let mut row_of: BTreeMap<String, usize> = BTreeMap::new();
    for (number, row) in rows.enumerate() {
        let first_cell = row.split('|').nth(1).unwrap();
        // The names stand in backquotes, so they are every second piece.
        for name in first_cell.split('`').skip(1).step_by(2) {
            row_of.insert(name.trim_end_matches('/').to_owned(), number);
        }
    }
    row_of
}

/// Returns `cli` for `cli/run.rs`, and `hint` for `hint.rs`.
fn top_module(file: &Path) -> String {
    let first_part = file.iter().next().unwrap().to_string_lossy();
    first_part.trim_end_matches(".rs").to_owned()
}

/// Reads every file that the rules apply to, without its comments and its unit tests.
fn read_sources() -> Sources {
    let mut sources = Sources::new();
    for entry in walkdir::WalkDir::new(SOURCE_FOLDER) {
        let path = entry.unwrap().into_path();
        let in_src = path.strip_prefix(SOURCE_FOLDER).unwrap();
        if !rules_apply_to(in_src) {
            continue;
        }
        let in_crate = in_src.strip_prefix("base").unwrap_or(in_src);
        let text = fs::read_to_string(&path).unwrap();
        sources.insert(in_crate.to_owned(), without_comments_and_tests(&text));
    }
    sources
}

/// The rules leave out tests, the templates for users' programs, and the base crate's `lib.rs`,
/// which only lists its modules.
fn rules_apply_to(path: &Path) -> bool {
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_template = path.iter().any(|folder| folder == "templates");
    name.ends_with(".rs") && !name.ends_with("tests.rs") && name != "lib.rs" && !is_template
}

fn without_comments_and_tests(text: &str) -> String {
    let before_tests = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
    let code_lines: Vec<&str> = before_tests
        .lines()
        .filter(|line| !line.trim().starts_with("//"))
        .collect();
    code_lines.join("\n")
}

/// Finds the files that each file names by a `crate::` or `super::` path. A `mod.rs` also counts as
/// importing the modules in its folder.
fn read_imports() -> Imports {
    let sources = read_sources();
    let mut imports = Imports::new();
    for (file, code) in &sources {
        let mut imported: BTreeSet<PathBuf> = BTreeSet::new();
        for path in paths_in(code.parse().unwrap(), &[]) {
            for system in ["unix", "windows"] {
                if let Some(target) = resolve(&sources, file, &path, system)
                    && target != *file
                {
                    imported.insert(target);
                }
            }
        }
        let module = module_of(file);
        for other in sources.keys() {
            if module_of(other).parent() == Some(&module) {
                imported.insert(other.clone());
            }
        }
        imports.insert(file.clone(), imported);
    }
    imports
}

/// Lists every path in the code, and puts `prefix` before each. `a::{b, c}` gives `a::b` and `a::c`.
fn paths_in(code: TokenStream, prefix: &[String]) -> Vec<RustPath> {
    let mut found: Vec<RustPath> = Vec::new();
    // The path that is being read, and the number of colons since its last name.
    let mut current: Option<RustPath> = None;
    let mut colons = 0;
    for token in code {
        if matches!(&token, TokenTree::Punct(mark) if mark.as_char() == ':') {
            colons += 1;
            continue;
        }
        // A visibility such as `pub(in crate::workspace)` names a module, but imports nothing.
        if let TokenTree::Group(group) = &token
            && is_visibility(group)
        {
            continue;
        }
        let continues_the_path = colons == 2;
        colons = 0;
        if !continues_the_path && let Some(finished) = current.take() {
            found.push(finished);
        }
        match token {
            TokenTree::Ident(name) => {
                let path = current.get_or_insert_with(|| prefix.to_vec());
                path.push(name.to_string());
            }
            // The paths in the braces of `a::{b, c}` continue `a`. Other brackets start afresh.
            TokenTree::Group(group) => {
                let inner_prefix = current.take().unwrap_or_default();
                found.extend(paths_in(group.stream(), &inner_prefix));
            }
            TokenTree::Punct(_) | TokenTree::Literal(_) => {
                if let Some(finished) = current.take() {
                    found.push(finished);
                }
            }
        }
    }
    if let Some(finished) = current {
        found.push(finished);
    }
    found
}

/// Whether these are the brackets of `pub(in PATH)`. No other brackets start with `in`.
fn is_visibility(group: &Group) -> bool {
    let first = group.stream().into_iter().next();
    matches!(first, Some(TokenTree::Ident(word)) if word == "in")
}

/// Finds the file that a `path` in `file` leads to, if it starts with `crate` or `super`. `system`
/// is the folder of `process/` that the build is for.
fn resolve(sources: &Sources, file: &Path, path: &[String], system: &str) -> Option<PathBuf> {
    let (first, rest) = path.split_first()?;
    // A `super` with nothing after it is only a visibility, as in `pub(super)`.
    if rest.is_empty() {
        return None;
    }
    let mut module = match first.as_str() {
        "crate" => PathBuf::new(),
        "super" => module_of(file).parent()?.to_owned(),
        _ => return None,
    };
    for name in rest {
        // `process/` declares these two modules with a `#[path]` that depends on the target.
        let name = match name.as_str() {
            "system" => system,
            "kernel" => "linux",
            name => name,
        };
        if file_of(sources, &module.join(name)).is_none() {
            // This name is an item in the module, and not a module itself.
            break;
        }
        module.push(name);
    }
    file_of(sources, &module)
}

/// Returns `cli/run` for `cli/run.rs`, and `cli` for `cli/mod.rs`.
fn module_of(file: &Path) -> PathBuf {
    if file.ends_with("mod.rs") {
        file.parent().unwrap().to_owned()
    } else {
        file.with_extension("")
    }
}

/// Finds the file of a module. This is the reverse of [`module_of`].
fn file_of(sources: &Sources, module: &Path) -> Option<PathBuf> {
    [module.with_extension("rs"), module.join("mod.rs")]
        .into_iter()
        .find(|file| sources.contains_key(file))
}
