//! Tells which format a folder or a file is in, and hands it to the reader of that format.
//!
//! Each reader makes a [`Plan`] of a problem, and writes nothing. Each module reads the format
//! of its name, but for two: `loose` reads input and answer files that are in no package, and
//! `pypy` is a step that `kattis` and `polygon` share.

mod cargo_compete;
mod cms;
mod kattis;
mod library_checker;
mod loose;
mod polygon;
mod pypy;

use std::path::{Path, PathBuf};

use crate::error::{Result, bail};
use crate::files::{children, relative};
use crate::import::package::{Package, archive};
use crate::import::plan::Plan;
use crate::process::Cancel;
use crate::settings::Languages;

type PackageReader = fn(&Package) -> Result<Plan>;

/// Makes a plan for each problem at `path`, which is a folder, a ZIP file, or a YAML test suite of
/// the tool cargo-compete. A ZIP file is unpacked into `unpack_folder`, which has to last until the
/// plans are carried out.
pub fn read_plans(
    path: &Path,
    languages: &Languages,
    unpack_folder: &Path,
    cancel: &Cancel,
) -> Result<Vec<Plan>> {
    let package = Package {
        folder: path,
        languages,
        may_look_outside: true,
        constants: &[],
    };
    if path.is_dir() {
        return read_folder(&package);
    }
    if cargo_compete::is_suite(&package, path) {
        let around_suite = package.with_folder(path.parent().unwrap_or(path));
        return Ok(vec![loose::read_suite(&around_suite, path)?]);
    }
    archive::unpack(path, unpack_folder, cancel)?;
    read_folder(&Package {
        folder: unpack_folder,
        may_look_outside: false,
        ..package
    })
}

/// Reads a folder as a package of a known format, or else as loose case files.
fn read_folder(outer: &Package) -> Result<Vec<Plan>> {
    let folder = skip_wrapper_folders(outer.folder)?;
    refuse_inner_packages(&folder)?;
    let package = outer.with_folder(&folder);
    match reader_for(&folder) {
        Some(read) => Ok(vec![read(&package)?]),
        None => loose::read(&package),
    }
}

fn reader_for(folder: &Path) -> Option<PackageReader> {
    if kattis::is_package(folder) {
        Some(kattis::read)
    } else if polygon::is_package(folder) {
        Some(polygon::read)
    } else if library_checker::is_package(folder) {
        Some(library_checker::read)
    } else if cms::is_package(folder) {
        Some(cms::read)
    } else {
        None
    }
}

fn is_package(folder: &Path) -> bool {
    reader_for(folder).is_some()
}

/// Descends while a folder holds nothing but one other folder, since archives often wrap everything
/// in one. A folder called `in` is no wrapper, since its name says that its files are inputs.
fn skip_wrapper_folders(outermost: &Path) -> Result<PathBuf> {
    let mut folder = outermost.to_owned();
    while !is_package(&folder)
        && let [only_child] = &children(&folder)?[..]
        && only_child.is_folder
        && !only_child.path.ends_with("in")
    {
        folder = only_child.path.clone();
    }
    Ok(folder)
}

/// Fails if `folder` is no package but holds one, whose files would be misread as loose cases.
fn refuse_inner_packages(folder: &Path) -> Result<()> {
    let entries = children(folder)?;
    if let Some(inner) = entries.iter().find(|entry| is_package(&entry.path))
        && !is_package(folder)
    {
        let example = relative(&inner.path, folder);
        bail!(
            "it holds a package among other things",
            help = "import one at a time, such as {example}"
        );
    }
    Ok(())
}
