//! Reads a problem's `input.spec`, which describes the format of its inputs.

use std::path::{Path, PathBuf};

use crate::error::{Context, Result};
use crate::files::read_text;
use crate::input::Spec;
use crate::problem::FilePlacement;
use crate::workspace::layout::Workspace;

const MAX_SPEC_BYTES: u64 = 256 << 10;

impl Workspace {
    /// Returns where a problem's spec is, or would go.
    pub fn spec_path(&self, placement: &FilePlacement) -> PathBuf {
        self.root.join(&placement.spec_file)
    }

    /// Reads and parses a spec. The result is `None` if there is no such file.
    pub(super) fn read_spec(&self, path: &Path) -> Option<Result<Spec>> {
        if path.symlink_metadata().is_err() {
            return None;
        }
        let label = self.label(path);
        let text = read_text(path, MAX_SPEC_BYTES).context(format_args!("cannot read {label}"));
        Some(text.and_then(|text| Spec::parse(&text, &label)))
    }
}
