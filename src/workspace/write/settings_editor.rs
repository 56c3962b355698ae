//! Changes one key of a problem's settings file, and leaves the rest as it was written.

use std::path::PathBuf;

use toml_edit::{DocumentMut, Item, Value};

use crate::error::{Context, Result};
use crate::files::{Existing, read_text, write};
use crate::problem::Problem;
use crate::workspace::layout::Workspace;

pub struct OwnSettings {
    path: PathBuf,
    pub label: String,
}

impl OwnSettings {
    pub fn of(workspace: &Workspace, problem: &Problem) -> Result<Self> {
        let label = problem.placement.settings_file.clone();
        let own = Self {
            path: workspace.root.join(&label),
            label,
        };
        // A file that cannot be edited is reported before any work is done.
        own.document()?;
        Ok(own)
    }

    fn document(&self) -> Result<DocumentMut> {
        let text = if self.path.exists() {
            read_text(&self.path, 4 << 20)
        } else {
            Ok(String::new())
        };
        text.context(&self.label)?.parse().context(&self.label)
    }

    /// As the file spells it.
    fn find(document: &DocumentMut, key: &str) -> Option<String> {
        let mut written = document.iter().map(|entry| entry.0);
        written
            .find(|it| it.to_lowercase().replace('-', "_") == key)
            .map(str::to_owned)
    }

    pub fn has(&self, key: &str) -> Result<bool> {
        Ok(Self::find(&self.document()?, key).is_some())
    }

    pub fn set(&self, key: &str, number: f64) -> Result<()> {
        let mut document = self.document()?;
        let key = Self::find(&document, key).unwrap_or(key.to_owned());
        let mut value: Value = if number.fract() == 0.0 {
            (number as i64).into()
        } else {
            number.into()
        };
        if let Some(old) = document.get(&key).and_then(Item::as_value) {
            value.decor_mut().clone_from(old.decor());
        }
        document[&key] = Item::Value(value);
        write(
            &self.path,
            document.to_string().as_bytes(),
            Existing::Replace,
        )
    }
}
