//! Builds an edited copy of a source in place of the source itself. The copy finds the libraries
//! that the original does, and its build is not kept in the cache.

use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::compile::{Artifact, Build, BuildError, Compilation, EditedSource, Inputs};
use crate::error::Result;
use crate::files::{Shown, unwritable};
use crate::lang::edits::COMBINED_STEM;
use crate::lang::family::{Family, Libraries};
use crate::process::CaptureLimit;

/// Writes the copy, and makes it the main file of the compilation.
pub fn put_copy_in_place(
    build: &Build,
    family: &Family,
    edited: EditedSource,
    compilation: &mut Compilation,
) -> Result<()> {
    let root = build.root();
    let original = compilation.entry.clone();
    let mut copy = edited.folder.join(original.file_name().unwrap_or_default());
    // rustc looks for a module only beside the file that declares it, so those are copied too.
    if matches!(family.libraries, Libraries::Crates) {
        copy = place_of_copy(&root.join(&original), edited.folder);
        let folder = root.join(original.with_file_name(""));
        for file in edited.original.inputs.read() {
            let file = root.join(file);
            if file.starts_with(&folder) {
                let bytes = fs::read(&file).unwrap_or_default();
                write_copy(&place_of_copy(&file, edited.folder), &bytes)?;
            }
        }
    }
    if edited.is_combined {
        let extension = original.extension().unwrap_or_default();
        copy = copy.with_file_name(COMBINED_STEM).with_extension(extension);
        compilation.capture = CaptureLimit::Everything;
    }
    write_copy(&copy, edited.text.as_bytes())?;

    for path in &mut compilation.sources {
        if *path == original {
            path.clone_from(&copy);
        }
    }
    let shown_original = original.shown().trim_start_matches("./").to_owned();
    compilation.aliases.push((copy.shown(), shown_original));
    compilation.entry = copy;
    compilation.text = edited.text.to_owned();
    Ok(())
}

/// Repeats a file's whole path below `folder`, so that a `..` leads from one copy to another.
fn place_of_copy(file: &Path, folder: &Path) -> PathBuf {
    let mut place = folder.to_owned();
    for component in file.components() {
        if matches!(component, Component::Normal(_) | Component::ParentDir) {
            place.push(component);
        }
    }
    place
}

fn write_copy(path: &Path, bytes: &[u8]) -> Result<()> {
    fs::create_dir_all(path.with_file_name(""))
        .and_then(|()| fs::write(path, bytes))
        .map_err(|cause| unwritable(path, cause))
}

pub fn compile_without_cache(
    build: &mut Build,
    family: &Family,
    edited: EditedSource,
    compilation: &Compilation,
) -> Result<Artifact, BuildError> {
    let mut inputs = Inputs::default();
    if !compilation.language.compile.is_empty() {
        (family.compile)(build, compilation, edited.folder, &mut inputs)?;
    }
    // Messages name the original in place of the copy, and it has to be known as the user's file.
    let original = &build.request.source.path;
    let original = Compilation::path_for_compiler(build.root(), original);
    inputs.record_read(build.root(), [original]);
    Ok(Artifact {
        folder: edited.folder.to_owned(),
        inputs,
    })
}
