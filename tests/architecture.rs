//! Holds the source against the rules in docs/architecture.md.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{TokenStream, TokenTree};

const SOURCE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src");

/// Each source file by its path in its crate, without comments and unit tests.
fn sources() -> BTreeMap<PathBuf, String> {
    let files = walkdir::WalkDir::new(SOURCE)
        .into_iter()
        .map(|entry| entry.unwrap().into_path());
    let is_product = |name: &str| {
        name.ends_with(".rs")
            && !name.ends_with("tests.rs")
            && !name.contains("templates")
            && !name.ends_with("lib.rs")
    };
    let read = |path: PathBuf| {
        let text = fs::read_to_string(&path).unwrap();
        let code = text
            .split("#[cfg(test)]\nmod tests {")
            .next()
            .unwrap()
            .lines();
        let code: Vec<&str> = code.filter(|line| !line.trim().starts_with("//")).collect();
        let inner = path.strip_prefix(SOURCE).unwrap();
        (
            inner.strip_prefix("base").unwrap_or(inner).to_owned(),
            code.join("\n"),
        )
    };
    files
        .filter(|path| is_product(&path.to_string_lossy()))
        .map(read)
        .collect()
}

/// Every path in the code, with `a::{b, c}` spelled out.
fn paths(tokens: TokenStream, prefix: &[String], found: &mut Vec<Vec<String>>) {
    let (mut path, mut colons) = (prefix.to_vec(), 0);
    for token in tokens {
        match token {
            TokenTree::Punct(mark) if mark.as_char() == ':' => colons += 1,
            TokenTree::Ident(name) if std::mem::take(&mut colons) == 2 => {
                path.push(name.to_string())
            }
            TokenTree::Group(group) if std::mem::take(&mut colons) == 2 => paths(
                group.stream(),
                &std::mem::replace(&mut path, prefix.to_vec()),
                found,
            ),
            other => {
                found.push(std::mem::replace(&mut path, prefix.to_vec()));
                colons = 0;
                match other {
                    TokenTree::Ident(name) => path.push(name.to_string()),
                    TokenTree::Group(group) => paths(group.stream(), &[], found),
                    _ => {}
                }
            }
        }
    }
    found.push(path);
    found.retain(|path| path.len() > prefix.len().max(1) || path.len() > 1 && path != prefix);
}

/// The files that each file imports. A `mod.rs` imports all of its folder.
fn imports() -> BTreeMap<PathBuf, BTreeSet<PathBuf>> {
    let sources = sources();
    let file_of = |module: &Path| {
        let candidates = [module.with_extension("rs"), module.join("mod.rs")];
        candidates
            .into_iter()
            .find(|file| sources.contains_key(file))
    };
    let module_of = |file: &Path| match file.ends_with("mod.rs") {
        true => file.parent().unwrap().to_owned(),
        false => file.with_extension(""),
    };
    let resolve = |file: &Path, path: &[String], system: &str| {
        let mut module = match path[0].as_str() {
            "crate" => PathBuf::new(),
            "super" => module_of(file).parent()?.to_owned(),
            _ => return None,
        };
        for name in &path[1..] {
            let name = match name.as_str() {
                "system" => system,
                "kernel" => "linux",
                name => name,
            };
            match file_of(&module.join(name)) {
                Some(_) => module.push(name),
                None => break,
            }
        }
        file_of(&module).filter(|target| target != file)
    };
    let of_file = |(file, code): (&PathBuf, &String)| {
        let mut found = Vec::new();
        paths(code.parse().unwrap(), &[], &mut found);
        let named = found
            .iter()
            .flat_map(|path| ["unix", "windows"].map(|it| resolve(file, path, it)))
            .flatten();
        let is_child = |other: &&PathBuf| module_of(other).parent() == Some(&module_of(file));
        (
            file.clone(),
            named
                .chain(sources.keys().filter(is_child).cloned())
                .collect(),
        )
    };
    sources.iter().map(of_file).collect()
}

fn top_module(file: &Path) -> String {
    file.iter()
        .next()
        .unwrap()
        .to_string_lossy()
        .trim_end_matches(".rs")
        .to_owned()
}

#[test]
fn no_files_import_each_other() {
    let mut left = imports();
    // A file at either end of a chain of imports is in no cycle.
    while let Some(end) = left
        .keys()
        .find(|&file| {
            left[file].is_empty() || !left.values().any(|imported| imported.contains(file))
        })
        .cloned()
    {
        left.remove(&end);
        left.values_mut()
            .for_each(|imported| drop(imported.take(&end)));
    }
    assert!(left.is_empty(), "there is a cycle among {left:#?}");
}

#[test]
fn imports_run_down_the_table() {
    let manual = fs::read_to_string(format!("{SOURCE}/../docs/architecture.md")).unwrap();
    let rows = manual
        .split("\n## ")
        .next()
        .unwrap()
        .lines()
        .filter(|line| line.starts_with("| `"));
    let mut row_of = BTreeMap::new();
    for (number, row) in rows.enumerate() {
        let names = row.split('|').nth(1).unwrap().split('`').skip(1).step_by(2);
        row_of.extend(names.map(|name| (name.trim_end_matches('/').to_owned(), number)));
    }
    let imports = imports();
    let modules: BTreeSet<String> = imports.keys().map(|file| top_module(file)).collect();
    assert_eq!(modules, row_of.keys().cloned().collect());
    for (file, imported) in &imports {
        for other in imported
            .iter()
            .filter(|other| top_module(other) != top_module(file))
        {
            let is_below = row_of[&top_module(other)] > row_of[&top_module(file)];
            assert!(is_below, "{} imports {}", file.display(), other.display());
        }
    }
}

fn assert_only_in(modules: &[&str], signs: &[&str]) {
    for (file, code) in sources() {
        let found = signs.iter().find(|sign| code.contains(**sign));
        let is_allowed = modules.iter().any(|module| file.starts_with(module));
        assert!(
            is_allowed || found.is_none(),
            "{} has {found:?}",
            file.display()
        );
    }
}

#[test]
fn only_its_own_folder_knows_a_system() {
    let signs = [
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
    assert_only_in(
        &["process/unix", "process/windows", "process/mod.rs"],
        &signs,
    );
}

#[test]
fn only_the_workspace_knows_the_layout() {
    let signs = [
        "cases/",
        "\"solutions/",
        " solutions/",
        "join(\"cases",
        "join(\"solutions",
        "target/judge",
    ];
    // These have help texts that mention it.
    assert_only_in(
        &["workspace", "cli/help.rs", "cli/mod.rs", "cli/options.rs"],
        &signs,
    );
}

#[test]
fn only_the_command_line_prints() {
    // The last only hands the console on to a program.
    assert_only_in(
        &["cli", "main.rs", "process/windows/attached.rs"],
        &["println!", "print!", "io::stdout", "io::stderr"],
    );
}
