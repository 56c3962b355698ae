//! Turns a solution and the library code that it uses into one source file, its *bundle*, which can
//! be submitted to an online judge.
//!
//! - `c`, `java`, `python` and `rust` each inline the libraries of their language.
//! - `parts` has what those four are given and what they return, and `edit` patches source text.
//! - `stage` sets up the folder in which a bundle is checked as the online judge would run it.
//! - `provided` puts the libraries that the online judge has into that folder.
//! - `home` and `user_paths` keep the user's files out of the bundle's reach during the check.
//! - `optional_flags` finds which of the online judge's C or C++ flags work on this machine.

mod c;
mod edit;
mod home;
mod java;
mod optional_flags;
mod parts;
mod provided;
mod python;
mod rust;
mod stage;
#[cfg(test)]
mod tests;
mod user_paths;

use std::path::{Path, PathBuf};

pub use parts::{Bundle, BundleParts, Optional};
pub use stage::StagingArea;
pub use user_paths::{HIDING_SUFFIX, UserPath};

use crate::compile::{Build, SourceKind};
use crate::error::{Result, bail};
use crate::lang::{ImportsIn, Libraries, families};

/// Makes the bundle, which is minified only if it would exceed the online judge's size limit
/// otherwise. `build` compiles the bundle's file in the staging area, as the online judge would.
pub fn bundle(build: &mut Build, parts: &BundleParts) -> Result<Bundle> {
    let SourceKind::Code { language, entry } = &parts.source.kind else {
        return Bundle::unchanged(&parts.source.path);
    };
    match families::of(language).libraries {
        Libraries::Crates => rust::bundle(build, parts, entry),
        Libraries::Headers => c::bundle(build, parts, language, entry),
        Libraries::Classes => java::bundle(parts, entry),
        Libraries::Modules(_) => python::bundle(parts, entry),
        Libraries::Imports(imports_in) => bundle_without_inlining(parts, entry, imports_in),
    }
}

/// In a language that is not inlined, the solution is its own bundle, and may import no local file.
fn bundle_without_inlining(
    parts: &BundleParts,
    entry: &Path,
    imports_in: ImportsIn,
) -> Result<Bundle> {
    let bundle = Bundle::unchanged(entry)?;
    let imports = imports_in(parts.places, entry, &String::from_utf8_lossy(&bundle.text));
    let is_users_file =
        |file: &PathBuf| parts.places.root.join(file).is_file() && !parts.is_grader_file(file);
    let local_import = imports.iter().find(|import| {
        !parts.is_provided(&import.name, '/') && import.candidates.iter().any(is_users_file)
    });
    // Besides the imports that the source shows, any other file that the build read counts.
    let import = if let Some(import) = local_import {
        format!("`{}`", import.name)
    } else if let Some(file) = parts.other_files_read(entry).first() {
        parts.label(file)
    } else {
        return Ok(bundle);
    };
    bail!(
        "cannot bundle {}: it imports {import}",
        parts.source.label,
        help =
            "only Rust, C, C++, Python and Java are inlined, so paste that code into the solution"
    );
}
