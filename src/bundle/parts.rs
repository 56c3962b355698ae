//! What goes into a bundle, and what comes out.

use std::path::{Path, PathBuf};

use super::stage::StagingArea;
use crate::compile::{Inputs, Places, Source};
use crate::error::{Context, Error, Result, error};
use crate::files::{Shown, relative};
use crate::lang::rust::CrateGraph;
use crate::process::filesystem::real_path;
use crate::settings::Profile;
use crate::text::{clip, escape};

/// What a solution's build found out about it, and where it is going.
pub struct BundleParts<'a> {
    pub places: &'a Places,
    pub source: &'a Source,
    pub inputs: &'a Inputs,
    pub crates: &'a CrateGraph,
    pub profile: &'a Profile,
    pub stage: &'a StagingArea,
    pub optional: Optional,
}

/// What becomes of a library that the solution takes only if it is there.
#[derive(Clone, Copy, PartialEq)]
pub enum Optional {
    LeftOut,
    Inlined,
}

impl BundleParts<'_> {
    /// The online judge has its own copy of these.
    pub fn is_graders(&self, file: &Path) -> bool {
        let real = real_path(&self.places.root.join(file)).ok();
        let mut files = self.source.grader.iter().flat_map(|grader| &grader.files);
        files.any(|own| real_path(own).ok() == real)
    }

    /// The files that the build read besides `entry` and the grader's.
    pub fn others(&self, entry: &Path) -> Vec<PathBuf> {
        let read = self.inputs.read().map(|file| self.places.root.join(file));
        read.filter(|file| file != entry && file.is_file() && !self.is_graders(file))
            .collect()
    }

    /// Whether the judge has `name`, or something that holds it. `separator` is between its parts.
    pub fn is_provided(&self, name: &str, separator: char) -> bool {
        let mut rests = self
            .stage
            .online
            .terms
            .provides
            .iter()
            .filter_map(|it| name.strip_prefix(it));
        rests.any(|rest| rest.is_empty() || rest.starts_with(separator))
    }

    pub fn label(&self, file: &Path) -> String {
        escape(relative(file, &self.places.root))
    }

    pub fn fits(&self, bundle: &Bundle) -> bool {
        self.profile
            .size_limit
            .is_none_or(|limit| bundle.text.len() as u64 <= limit)
    }

    /// The readable layout, unless it is too large.
    pub fn fitted(&self, lay_out: impl Fn(Layout) -> Bundle) -> Bundle {
        Some(lay_out(Layout::Readable))
            .filter(|it| self.fits(it))
            .unwrap_or_else(|| lay_out(Layout::Minified))
    }

    /// For a library that is neither inlined nor provided. `remedy` says how to get it inlined.
    pub fn unavailable(&self, name: &str, (file, line): (&Path, usize), remedy: &str) -> Error {
        let name = clip(&escape(name), 80);
        let lack = match self.profile.name.as_str() {
            "" => "an online judge need not have it".to_owned(),
            judge => format!("{} does not provide it", escape(judge)),
        };
        error!(
            "cannot bundle {}:{line}: `{name}` is not among your libraries, and {lack}",
            self.label(file),
            help = "{remedy}; or use --for with a judge whose profile `provides` it"
        )
    }
}

/// That of library code.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Readable,
    Minified,
}

#[derive(Default)]
pub struct Bundle {
    pub text: Vec<u8>,
    /// The name and size in bytes of each piece of library code.
    pub pieces: Vec<(String, usize)>,
    /// The [`Optional`] libraries that it does without.
    pub left_out: Vec<String>,
    /// What the file has to be called, without its extension.
    pub stem: Option<String>,
}

impl Bundle {
    /// A file that stands alone.
    pub fn unchanged(entry: &Path) -> Result<Self> {
        let text = std::fs::read(entry).context(format_args!("cannot read {}", entry.shown()))?;
        Ok(Self {
            text,
            ..Self::default()
        })
    }
}

/// A source file's text, without the BOM and `#!` line that are only allowed at a file's start.
pub fn read_source(path: &Path) -> Result<String> {
    let bytes = std::fs::read(path).context(format_args!("cannot read {}", path.shown()))?;
    let text = String::from_utf8_lossy(&bytes);
    let text = text.trim_start_matches('\u{feff}');
    let start = if text.starts_with("#!/") {
        text.find('\n').unwrap_or(text.len())
    } else {
        0
    };
    Ok(text[start..].to_owned())
}
