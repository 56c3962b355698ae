//! A problem's `input.spec`.

use std::path::{Path, PathBuf};

use crate::error::{Context, Result};
use crate::files::read_text;
use crate::input::{Spec, spec};
use crate::problem::FilePlacement;
use crate::workspace::layout::Workspace;

const LARGEST: u64 = 256 << 10;

impl Workspace {
    pub fn spec_path(&self, placement: &FilePlacement) -> PathBuf {
        self.root.join(&placement.spec_file)
    }

    /// `None` if there is no such file.
    pub(in crate::workspace) fn read_spec(&self, path: &Path) -> Option<Result<Spec>> {
        path.symlink_metadata().ok()?;
        let label = self.label(path);
        let text = read_text(path, LARGEST).context(format_args!("cannot read {label}"));
        Some(text.and_then(|text| spec::parse(&text, &label)))
    }
}
