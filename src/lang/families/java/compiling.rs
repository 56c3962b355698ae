//! Compiles Java, and works out which library files went into the program.
//!
//! javac ties file names to class names, and online judges do not. So a solution is compiled as a
//! copy that has the name of its public class. javac also does not say which sources it read, so
//! that is deduced from the class files that it wrote.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use memchr::memmem;
use tempfile::TempDir;

use super::source_path::SourcePath;
use crate::compile::{Build, BuildError, Compilation, CopiedSource, Inputs};
use crate::error::Result;
use crate::files::{Existing, Shown, files_below, read_regular_file, walk, write};
use crate::lang::scan::java::classes;
use crate::lang::scan::text::{BYTE_ORDER_MARK, read_text};

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
}

pub fn read_sources(root: &Path, compilation: &Compilation) -> Vec<SourceFile> {
    let mut sources: Vec<SourceFile> = Vec::new();
    for path in &compilation.sources {
        let text = if *path == compilation.entry {
            compilation.text.clone()
        } else {
            read_text(&root.join(path)).unwrap_or_default()
        };
        sources.push(SourceFile {
            path: path.clone(),
            text,
        });
    }
    sources
}

/// Compiles into the folder `out`.
///
/// The folders that javac searches for library classes hold other solutions too, and javac would
/// take one named `Stack.java` for the `Stack` of `import java.util.*`. So the first attempt hides
/// the files that have a `main`. If that fails, one of them may be a library after all, and the
/// second attempt hides nothing.
pub fn compile(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let root = build.root();
    let builder = build.builder;
    let source_path = SourcePath::of_compilation(build, compilation);
    let mut hidden_files = source_path.other_programs(root, &compilation.sources);
    inputs.record_possible(root, source_path.candidates.iter().cloned());

    // This folder gets links to the files that the first attempt may see.
    let view = TempDir::new_in(builder.cache.scratch())?;
    let all_folders: Vec<PathBuf> = source_path
        .folders
        .iter()
        .map(|folder| builder.path_for_list(folder))
        .collect::<Result<_>>()?;
    let mut outcome;
    if hidden_files.is_empty() {
        outcome = compile_copies(build, compilation, &all_folders, out, inputs);
    } else {
        source_path.link_into(view.path(), &hidden_files, root)?;
        let view_only = [builder.path_for_list(view.path())?];
        outcome = compile_copies(build, compilation, &view_only, out, inputs);
        if let Err(BuildError::DoesNotCompile(_)) = outcome {
            hidden_files.clear();
            outcome = compile_copies(build, compilation, &all_folders, out, inputs);
        }
    }
    record_library_sources(root, compilation, &source_path, &hidden_files, out, inputs)?;
    record_class_path(build, compilation, inputs);
    outcome
}

/// Compiles copies of the solution and of the problem's grader, if one supplies the `main`. The
/// copies have the names that javac requires.
fn compile_copies(
    build: &mut Build,
    original: &Compilation,
    library_folders: &[PathBuf],
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let root = build.root();
    let mut compilation = original.clone();
    compilation
        .values
        .set("libraries", [std::env::join_paths(library_folders)?]);
    let mut copies: Vec<CopiedSource> = Vec::new();
    if let Some(grader) = &original.grader_main {
        let copy = replace_by_copy(&mut compilation, &grader.path, &grader.text, root, out)?;
        copies.push(CopiedSource {
            copy_path: copy.shown(),
            original_path: grader.path.shown(),
        });
    }
    let copy = replace_by_copy(&mut compilation, &original.entry, &original.text, root, out)?;
    copies.push(CopiedSource {
        copy_path: copy.shown(),
        original_path: original.entry.shown(),
    });
    compilation.entry = copy;
    compilation.compile_copies(build, out, inputs, &copies)
}

/// Writes a source into `out` under the name that javac requires, puts that copy in the source's
/// place in the compilation, and returns the copy's path.
fn replace_by_copy(
    compilation: &mut Compilation,
    source: &Path,
    text: &str,
    root: &Path,
    out: &Path,
) -> Result<PathBuf> {
    let file_name = classes(text).file_name;
    let mut copy = out.join(&file_name);
    // The grader's copy may have taken the name.
    if compilation.sources.contains(&copy) {
        copy = out.join("solution").join(&file_name);
    }
    compilation.sources.retain(|other| other != source);
    compilation.sources.push(copy.clone());
    // javac takes a byte order mark for a stray character.
    let text = text.trim_start_matches(BYTE_ORDER_MARK);
    write(&root.join(&copy), text.as_bytes(), Existing::Replace)?;
    Ok(copy)
}

/// Records the library sources that javac pulled in, going by the class files in `out`.
fn record_library_sources(
    root: &Path,
    compilation: &Compilation,
    source_path: &SourcePath,
    hidden_files: &[&PathBuf],
    out: &Path,
    inputs: &mut Inputs,
) -> Result<()> {
    let out = root.join(out);
    let own_classes: Vec<String> = read_sources(root, compilation)
        .iter()
        .flat_map(|source| classes(&source.text).all)
        .collect();
    for class_file in files_below(&out)? {
        if class_file.extension() != Some("class".as_ref()) {
            continue;
        }
        // The class `a.B` is in `a/B.class`, and may come from `a/B.java` in any of the folders.
        let source_name = class_file.strip_prefix(&out)?.with_extension("java");
        let class_name = source_name
            .with_extension("")
            .to_string_lossy()
            .replace(MAIN_SEPARATOR, ".");
        let possible_sources: Vec<PathBuf> = source_path
            .folders
            .iter()
            .map(|folder| folder.join(&source_name))
            .collect();
        inputs.record_possible(root, possible_sources.iter().cloned());
        if own_classes.contains(&class_name) || !is_from_file_of_same_name(&class_file) {
            continue;
        }
        let existing: Vec<&PathBuf> = possible_sources
            .iter()
            .filter(|file| root.join(file).is_file())
            .collect();
        // javac takes the first source that it can see.
        let first_visible = existing.iter().find(|file| !hidden_files.contains(file));
        if let Some(&source) = first_visible.or(existing.first()) {
            inputs.record_read(root, [source.clone()]);
        }
    }
    Ok(())
}

/// Tells whether `B.class` was compiled from `B.java`, and not declared in another class's file. A
/// class file holds its source's name, unless it was built with `-g:none`; then the answer is yes.
fn is_from_file_of_same_name(class_file: &Path) -> bool {
    let bytes = read_regular_file(class_file).unwrap_or_default();
    if memmem::find(&bytes, b"SourceFile").is_none() {
        return true;
    }
    let source = class_file.with_extension("java");
    let name = source.file_name().unwrap_or_default().as_encoded_bytes();
    // A string in a class file has its length in front, in two bytes.
    let name_with_length = [&(name.len() as u16).to_be_bytes(), name].concat();
    memmem::find(&bytes, &name_with_length).is_some()
}

/// Records the jars and folders that the command's search paths name, with all the files in them.
fn record_class_path(build: &Build, compilation: &Compilation, inputs: &mut Inputs) {
    let root = build.root();
    let arguments = compilation.arguments(root);
    let is_outside_cache = |folder: &Path| !build.builder.places.cache.starts_with(folder);
    for list in arguments.values_of(&["-cp", "-classpath", "--class-path", "-sourcepath"]) {
        // `lib/*` stands for the jars in `lib`.
        for item in std::env::split_paths(&list.replace('*', "")) {
            let entries = walk(&root.join(&item), is_outside_cache).unwrap_or_default();
            inputs.record_possible(root, entries.into_iter().map(|entry| entry.path));
            inputs.record_possible(root, [item]);
        }
    }
}
