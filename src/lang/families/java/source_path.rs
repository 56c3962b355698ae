//! Works out which library files javac may find on its *source path*: the list of folders in which
//! it looks for `a/B.java` when a program names the class `a.B`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::compile::{Build, Compilation};
use crate::error::Result;
use crate::files::children;
use crate::lang::scan::java::{declares_main, words_and_braces};
use crate::lang::scan::reachable::reachable_files;
use crate::lang::scan::text::read_text;
use crate::process::filesystem;

pub struct SourcePath {
    /// The folders in the order in which they are searched.
    pub folders: Vec<PathBuf>,
    /// The program's sources, and every path at which javac may look for a class that they use,
    /// directly or not. Most of those paths do not exist.
    pub candidates: BTreeSet<PathBuf>,
}

impl SourcePath {
    pub fn of_compilation(build: &Build, compilation: &Compilation) -> Self {
        let root = build.root();
        let arguments = compilation.arguments(root);
        // The last of these flags wins, so a source path in the user's flags replaces the default
        // one, which is the placeholder `{libraries}`.
        let folders: Vec<PathBuf> = match arguments
            .values_of(&["-sourcepath", "--source-path"])
            .last()
        {
            Some(list) if !list.contains("{libraries}") => std::env::split_paths(list).collect(),
            _ => build.search_from(&compilation.folder),
        };
        let candidates = reachable_files(root, compilation.sources.clone(), |_file, text| {
            paths_of_named_classes(text, &folders)
        });
        Self {
            folders,
            candidates,
        }
    }

    /// Lists the candidates that have a `main` and are not among the program's own `sources`.
    pub fn other_programs(&self, root: &Path, sources: &[PathBuf]) -> Vec<&PathBuf> {
        let has_main = |file: &Path| {
            read_text(&root.join(file)).is_some_and(|text| declares_main(&text, "void"))
        };
        self.candidates
            .iter()
            .filter(|file| !sources.contains(file) && has_main(file))
            .collect()
    }

    /// Makes the folder `view` look like the whole source path without the `hidden` files. It gets
    /// links to the Java files in the folders, and to the packages that hold a candidate.
    pub fn link_into(&self, view: &Path, hidden: &[&PathBuf], root: &Path) -> Result<()> {
        let existing_candidates: Vec<PathBuf> = self
            .candidates
            .iter()
            .map(|file| root.join(file))
            .filter(|file| file.is_file())
            .collect();
        for folder in &self.folders {
            for entry in children(&root.join(folder))? {
                let is_java_file = entry.is_file && entry.path.extension() == Some("java".as_ref());
                let holds_candidate = existing_candidates
                    .iter()
                    .any(|file| file.starts_with(&entry.path));
                let is_hidden = hidden.iter().any(|file| root.join(file) == entry.path);
                let link = view.join(entry.path.file_name().unwrap_or_default());
                // A link that exists already leads into an earlier folder, which takes precedence.
                if (is_java_file || holds_candidate) && !is_hidden && !link.exists() {
                    filesystem::make_link(&entry.path, &link)?;
                }
            }
        }
        Ok(())
    }
}

/// Lists the paths in `folders` at which javac would look for the classes that a text names.
fn paths_of_named_classes(text: &str, folders: &[PathBuf]) -> Vec<PathBuf> {
    let words: BTreeSet<&str> = words_and_braces(text).into_iter().collect();
    // `import a.b.*` has the word `a.b.`. A class may be in any such package, or in the unnamed
    // one.
    let mut package_folders: Vec<PathBuf> = Vec::new();
    for package in words.iter().filter_map(|word| word.strip_suffix('.')) {
        package_folders.push(package.replace('.', "/").into());
    }
    package_folders.push(PathBuf::new());

    let mut paths: Vec<PathBuf> = Vec::new();
    for class_file in words.iter().filter_map(|word| file_of_class(word)) {
        for package_folder in &package_folders {
            let file = package_folder.join(&class_file);
            let is_in_standard_library = file.starts_with("java");
            if !is_in_standard_library {
                paths.extend(folders.iter().map(|folder| folder.join(&file)));
            }
        }
    }
    paths
}

/// Returns `a/B.java` for the word `a.B.c`. The class is the first part that starts with a capital.
fn file_of_class(word: &str) -> Option<String> {
    let parts: Vec<&str> = word.split('.').collect();
    let class_index = parts
        .iter()
        .position(|part| part.starts_with(char::is_uppercase))?;
    Some(parts[..=class_index].join("/") + ".java")
}
