//! Defines `Family`, the description of a group of languages that are built and run in the same
//! way.
//!
//! A *language* is only data: extensions, commands and flags, which a user can change or add in
//! `judge.toml`. Its *family* adds the code that data cannot express, such as reading a crash
//! report. A user's `cpp17` language, for example, belongs to the `cpp` family.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::diagnostics::crash::Crash;
use super::diagnostics::warnings::Suspicion;
use super::edits::Editing;
use super::scan::reachable::reachable_files;
use super::scan::text::{contains_any, file_name};
use crate::compile::{Build, BuildError, Compilation, Inputs, Places, compile_and_link};
use crate::error::Result;
use crate::process::Exit;

pub struct Family {
    /// The name of the family, which is also the name of its built-in language.
    pub name: &'static str,
    /// The settings of the built-in language, as `judge.toml` would write them.
    pub default_settings: &'static str,
    /// The files that `judge new` starts from. Each is a stem, such as `checker`, and a text.
    pub templates: &'static [(&'static str, &'static str)],
    /// A compiler whose name contains one of these is known to take the family's usual flags.
    pub compilers: &'static [&'static str],
    /// Adjusts a compilation's flags and variables, before the cache is searched for it.
    pub prepare: fn(&Build, &mut Compilation) -> Result<()>,
    /// Compiles into the given folder, and records in `Inputs` what the result depends on.
    pub compile: fn(&mut Build, &Compilation, &Path, &mut Inputs) -> Result<(), BuildError>,
    /// Looks for a crash report in a run's stderr. After a clean exit, only a thread can have
    /// crashed.
    pub parse_crash: fn(&str, &Exit) -> Option<Crash>,
    /// Recognises the text of a compiler warning that could explain a failure.
    pub classify_warning: fn(&str) -> Option<Suspicion>,
    /// How the family's programs take in code from other files.
    pub libraries: Libraries,
    /// Tells whether a source text starts a program by itself, and so needs no `main` from the
    /// problem's grader.
    pub has_main: fn(&str) -> bool,
    /// Tells whether a source text is in a version of the language that is no longer run, such as
    /// Python 2.
    pub is_outdated: fn(&str) -> bool,
    /// The names of buffered writers that lose what is not flushed, even at a clean exit.
    pub lossy_writers: &'static [&'static str],
    /// How small edits of a source are listed and built, if the family can do that.
    pub editing: Option<&'static Editing>,
}

/// How a program takes in code from other files.
#[derive(Clone, Copy)]
pub enum Libraries {
    /// Rust links crates.
    Crates,
    /// C and C++ include headers.
    Headers,
    /// Java's compiler looks up the classes that a source names.
    Classes,
    /// Python imports modules at run time.
    Modules(ImportsIn),
    /// The language imports files in a way that `judge` can follow, but it cannot bundle them into
    /// one file for submission.
    Imports(ImportsIn),
}

/// Lists the imports of one file, given its path and text.
pub type ImportsIn = fn(&Places, &Path, &str) -> Vec<Import>;

/// One import in a source file.
pub struct Import {
    /// The name as the source writes it.
    pub name: String,
    /// The user's files that the name could refer to, whether or not they exist.
    pub candidates: Vec<PathBuf>,
}

impl Family {
    /// The family of a language that is nothing but its commands. Other families take their
    /// defaults from it.
    pub const PLAIN: Family = Family {
        name: "",
        default_settings: "",
        templates: &[],
        compilers: &[],
        prepare: |_build, _compilation| Ok(()),
        compile: |build, compilation, out, inputs| {
            compile_and_link(build, compilation, None, out, inputs)
        },
        parse_crash: |_stderr, _exit| None,
        classify_warning: |_warning| None,
        libraries: Libraries::Imports(|_places, _file, _text| Vec::new()),
        has_main: |_text| false,
        is_outdated: |_text| false,
        lossy_writers: &[],
        editing: None,
    };

    /// Tells whether `program`, which is a name or a path, is one of this family's usual compilers.
    pub fn knows_compiler(&self, program: &str) -> bool {
        contains_any(file_name(program), self.compilers)
    }
}

/// Returns `entry` and every file that it may import, directly or not, whether or not it exists.
pub fn follow_imports(places: &Places, entry: &Path, imports_in: ImportsIn) -> BTreeSet<PathBuf> {
    reachable_files(&places.root, vec![entry.to_owned()], |file, text| {
        imports_in(places, file, text)
            .into_iter()
            .flat_map(|import| import.candidates)
            .collect()
    })
}
