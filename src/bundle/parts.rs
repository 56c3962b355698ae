//! What the bundler of each language is given, and the [`Bundle`] that it returns. A bundle is a
//! solution and its libraries in one file, for an online judge.
//!
//! A *grader* is code that comes with the problem and is compiled together with the solution. A
//! library is *provided* if the online judge has it. Neither goes into a bundle. `entry` is the
//! solution's main source file.

use std::path::{Path, PathBuf};

use super::stage::StagingArea;
use crate::compile::{Inputs, Places, Source};
use crate::error::{Context, Error, Result, error};
use crate::files::{Shown, relative};
use crate::lang::rust::CrateGraph;
use crate::process::filesystem::real_path;
use crate::settings::Profile;
use crate::text::{clip, escape};

/// A name or a piece of code that an error quotes is cut to this length.
pub const MAX_QUOTED_LENGTH: usize = 80;

/// What the ordinary local build of a solution found out, and which online judge it is going to.
pub struct BundleParts<'a> {
    /// The workspace's root and its library folders.
    pub places: &'a Places,
    /// The solution.
    pub source: &'a Source,
    /// The files and environment variables that the solution's build read.
    pub inputs: &'a Inputs,
    /// The crates that a Rust solution uses.
    pub crates: &'a CrateGraph,
    /// The online judge's rules.
    pub profile: &'a Profile,
    /// The temporary folder in which the bundle is built as the online judge would build it.
    pub stage: &'a StagingArea,
    pub optional: Optional,
}

/// What becomes of a library that the solution takes only if it is there, as with `__has_include`
/// or an `import` within `try`.
#[derive(Clone, Copy, PartialEq)]
pub enum Optional {
    LeftOut,
    Inlined,
}

/// A line of a source file, counted from 1.
pub struct SourceLine<'a> {
    pub file: &'a Path,
    pub line: usize,
}

impl BundleParts<'_> {
    /// Returns the files of the problem's grader, if it has one. The online judge has its own
    /// copies.
    pub fn grader_files(&self) -> &[PathBuf] {
        match &self.source.grader {
            Some(grader) => &grader.files,
            None => &[],
        }
    }

    pub fn is_grader_file(&self, file: &Path) -> bool {
        let real_file = real_path(&self.places.root.join(file)).ok();
        self.grader_files()
            .iter()
            .any(|grader_file| real_path(grader_file).ok() == real_file)
    }

    /// Lists the files that the solution's build read, besides `entry` and the grader's.
    pub fn other_files_read(&self, entry: &Path) -> Vec<PathBuf> {
        self.inputs
            .read()
            .map(|file| self.places.root.join(file))
            .filter(|file| file != entry && file.is_file() && !self.is_grader_file(file))
            .collect()
    }

    /// Tells whether the online judge has `name`, or something that holds it. With the separator
    /// `/`, a judge that provides `atcoder` has `atcoder/dsu`.
    pub fn is_provided(&self, name: &str, separator: char) -> bool {
        let provided = &self.stage.online.terms.provides;
        provided
            .iter()
            .filter_map(|library| name.strip_prefix(library))
            .any(|rest| rest.is_empty() || rest.starts_with(separator))
    }

    /// Returns a file's path for a message: relative to the workspace, with control characters
    /// escaped.
    pub fn label(&self, file: &Path) -> String {
        escape(relative(file, &self.places.root))
    }

    /// Tells whether the bundle is within the online judge's size limit.
    pub fn fits(&self, bundle: &Bundle) -> bool {
        self.profile
            .size_limit
            .is_none_or(|limit| bundle.text.len() as u64 <= limit)
    }

    /// Makes the bundle in the readable layout, and minifies it if that is too large.
    pub fn readable_or_minified(&self, make_bundle: impl Fn(Layout) -> Bundle) -> Bundle {
        let readable = make_bundle(Layout::Readable);
        if self.fits(&readable) {
            readable
        } else {
            make_bundle(Layout::Minified)
        }
    }

    /// Makes the error for a library that is neither inlined nor provided. `remedy` says how to get
    /// it inlined.
    pub fn missing_library_error(&self, name: &str, used_at: SourceLine, remedy: &str) -> Error {
        let name = clip(&escape(name), MAX_QUOTED_LENGTH);
        let lack = match self.profile.name.as_str() {
            // The profile has no name if it is not known which online judge is meant.
            "" => "an online judge need not have it".to_owned(),
            judge => format!("{} does not provide it", escape(judge)),
        };
        error!(
            "cannot bundle {}:{}: `{name}` is not among your libraries, and {lack}",
            self.label(used_at.file),
            used_at.line,
            help = "{remedy}; or use --for with a judge whose profile `provides` it"
        )
    }
}

/// How library code is written out. The solution's own code is never minified.
#[derive(Clone, Copy, PartialEq)]
pub enum Layout {
    Readable,
    Minified,
}

#[derive(Default)]
pub struct Bundle {
    pub text: Vec<u8>,
    /// The name and size in bytes of each piece of library code, such as a header or a module.
    pub pieces: Vec<(String, usize)>,
    /// The optional libraries that are not inlined, under [`Optional::LeftOut`].
    pub left_out: Vec<String>,
    /// What the file has to be called, without its extension. Only Java demands a name.
    pub stem: Option<String>,
}

impl Bundle {
    /// Takes a file that stands alone as its own bundle, byte for byte.
    pub fn unchanged(entry: &Path) -> Result<Self> {
        let text = std::fs::read(entry).context(format_args!("cannot read {}", entry.shown()))?;
        Ok(Self {
            text,
            ..Self::default()
        })
    }

    pub(super) fn add_piece(&mut self, name: String, bytes: usize) {
        self.pieces.push((name, bytes));
    }
}

/// Reads a source file without its byte order mark and `#!` line, which are only allowed at the
/// start of a file.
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
