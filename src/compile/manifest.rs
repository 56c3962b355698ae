//! The manifest: the file that says which build of a program is current, and how it was made.
//!
//! The build cache keeps each program's builds in a folder called a slot, and each slot has one
//! manifest. A build counts as finished only once the manifest names it.

use std::fs;
use std::hash::Hash;
use std::io::{self, Write};
use std::path::Path;

use serde::{Deserialize, Serialize};
use tempfile::NamedTempFile;

use super::artifact::Artifact;
use super::slots::size_of_files;
use super::stamp::digest;
use crate::files::{Existing, place};

const FILE_NAME: &str = "manifest.json";

#[derive(Serialize, Deserialize)]
pub struct Manifest {
    /// The result of [`digest_of_recipe`] for the recipe that the build followed.
    #[serde(rename = "recipe")]
    pub recipe_digest: String,
    /// The total size of the build's files. It shows that none was deleted or cut short later.
    #[serde(rename = "size")]
    pub size_in_bytes: u64,
    pub artifact: Artifact,
}

/// Hashes a recipe, which is everything that decides what a compiler makes except the files that it
/// reads. The version of `judge` is included, since another release may build differently.
pub fn digest_of_recipe(recipe: impl Hash) -> String {
    digest((env!("CARGO_PKG_VERSION"), recipe))
}

impl Manifest {
    /// Returns `None` if the slot has no manifest, or a damaged one.
    pub fn read(slot: &Path) -> Option<Self> {
        let json = fs::read(slot.join(FILE_NAME)).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// Replaces the slot's manifest in one step, by filling `temporary_file` and moving it into
    /// place. Another process therefore never reads half a manifest.
    pub fn write(&self, slot: &Path, mut temporary_file: NamedTempFile) -> io::Result<()> {
        // JSON cannot hold a path that is not UTF-8. The manifest is then left empty, which only
        // means that the build is not reused.
        let json = serde_json::to_vec(self).unwrap_or_default();
        temporary_file.write_all(&json)?;
        place(temporary_file, &slot.join(FILE_NAME), Existing::Replace)?;
        Ok(())
    }

    /// Whether the build may be reused: it followed this recipe, its files still have their size,
    /// and nothing that it depends on has changed. `root` is the workspace.
    pub fn is_fresh(&self, recipe_digest: &str, root: &Path) -> bool {
        if self.recipe_digest != recipe_digest {
            return false;
        }
        let folder = root.join(&self.artifact.folder);
        let is_whole = folder.is_dir() && size_of_files(&folder) == self.size_in_bytes;
        let inputs = &self.artifact.inputs;
        is_whole && !inputs.is_incomplete && inputs.are_unchanged(root)
    }
}
