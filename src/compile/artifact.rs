//! A finished build: a folder in the build cache, with the record of what it was made from.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};

use super::inputs::Inputs;
use crate::error::Result;
use crate::files::unwritable;

/// The file in a build's folder that holds what the compiler printed.
pub const COMPILER_OUTPUT_FILE: &str = "said.txt";
/// The file in a build's folder that holds its notices, one to a line. A notice is a sentence that
/// tells the user what the compilation had to do without.
const NOTICES_FILE: &str = "notices.txt";

/// A finished build. The default value stands for a program that needs no compiling.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Artifact {
    /// The folder that the compiler filled. The path is relative to the workspace if the cache is
    /// inside the workspace.
    pub folder: PathBuf,
    /// The files and environment variables that the build depends on.
    pub inputs: Inputs,
}

impl Artifact {
    /// Returns what the compiler printed, such as warnings. `root` is the workspace.
    pub fn compiler_output(&self, root: &Path) -> Vec<u8> {
        fs::read(root.join(&self.folder).join(COMPILER_OUTPUT_FILE)).unwrap_or_default()
    }

    /// Stores a notice with the build that is being made in `folder`, so that the user also sees it
    /// when the build is reused.
    pub fn add_notice(folder: &Path, notice: &str) -> Result<()> {
        File::options()
            .create(true)
            .append(true)
            .open(folder.join(NOTICES_FILE))
            .and_then(|mut file| writeln!(file, "{notice}"))
            .map_err(|cause| unwritable(folder, cause))
    }

    /// Returns the notices that [`Self::add_notice`] stored. `root` is the workspace.
    pub fn notices(&self, root: &Path) -> Vec<String> {
        let path = root.join(&self.folder).join(NOTICES_FILE);
        let text = fs::read_to_string(path).unwrap_or_default();
        text.lines().map(str::to_owned).collect()
    }
}
