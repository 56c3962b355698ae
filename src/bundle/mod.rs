//! Turns a solution and the code that it uses into one source file.

mod c;
mod home;
mod java;
mod optional_flags;
mod own_paths;
mod parts;
mod provided;
mod python;
mod python_path;
mod rust;
mod stage;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

pub use own_paths::{HIDING_SUFFIX, OwnPath};
pub use parts::{Bundle, BundleParts, Optional};
pub use stage::StagingArea;

use crate::compile::{Build, SourceKind};
use crate::error::{Result, bail};
use crate::lang::{ImportsIn, Libraries, families};

/// `build` is for the bundle on its stage. It is minified only if it would not fit otherwise.
pub fn bundle(build: &mut Build, parts: &BundleParts) -> Result<Bundle> {
    let SourceKind::Code { language, entry } = &parts.source.kind else {
        return Bundle::unchanged(&parts.source.path);
    };
    match families::of(language).libraries {
        Libraries::Crates => rust::bundle(build, parts, entry),
        Libraries::Headers => c::bundle(build, parts, language, entry),
        Libraries::Classes => java::bundle(parts, entry),
        Libraries::Modules(_) => python::bundle(parts, entry),
        Libraries::Imports(imports_in) => alone(parts, entry, imports_in),
    }
}

fn alone(parts: &BundleParts, entry: &Path, imports_in: ImportsIn) -> Result<Bundle> {
    let bundle = Bundle::unchanged(entry)?;
    let imports = imports_in(parts.places, entry, &String::from_utf8_lossy(&bundle.text));
    let exists = |file: &PathBuf| parts.places.root.join(file).is_file() && !parts.is_graders(file);
    let mut needed = imports
        .iter()
        .filter(|import| !parts.is_provided(&import.name, '/'));
    let local = needed.find(|import| import.candidates.iter().any(exists));
    let named = local.map(|import| format!("`{}`", import.name));
    if let Some(import) = named.or(parts.others(entry).first().map(|file| parts.label(file))) {
        bail!(
            "cannot bundle {}: it imports {import}",
            parts.source.label,
            help = "only Rust, C, C++, Python and Java are inlined, so paste that code into the solution"
        );
    }
    Ok(bundle)
}
