//! What a family of languages has to say about itself.

use std::path::{Path, PathBuf};

use super::crash::Crash;
use super::warnings::Suspicion;
use crate::compile::{Build, BuildError, Compilation, Inputs, Places, compile_and_link};
use crate::error::Result;
use crate::process::Exit;

pub struct Family {
    /// Also that of its built-in language.
    pub name: &'static str,
    /// The keys of that language, as `judge.toml` would write them.
    pub keys: &'static str,
    /// What `judge new` starts from, by file stem.
    pub templates: &'static [(&'static str, &'static str)],
    /// Parts of the names of the compilers whose habits it knows.
    pub compilers: &'static [&'static str],
    /// Adjusts a compilation before the cache is asked for it.
    pub prepare: fn(&Build, &mut Compilation) -> Result<()>,
    /// Fills a folder, and notes what that depends on.
    pub compile: fn(&mut Build, &Compilation, &Path, &mut Inputs) -> Result<(), BuildError>,
    /// Reads a run's stderr. After a clean exit, only a thread can have crashed.
    pub crash: fn(&str, &Exit) -> Option<Crash>,
    /// Recognises the text of a warning that could explain a failure.
    pub suspicion: fn(&str) -> Option<Suspicion>,
    pub libraries: Libraries,
    /// Whether a source starts a program, and so needs no grader to.
    pub has_main: fn(&str) -> bool,
    /// Whether a source is in an old form of the language that today's tools cannot run.
    pub is_outdated: fn(&str) -> bool,
    /// The names of writers that lose what is not flushed, even at a clean exit.
    pub lossy_writers: &'static [&'static str],
}

/// How a program takes in code from other files.
#[derive(Clone, Copy)]
pub enum Libraries {
    Crates,
    Headers,
    /// Java's.
    Classes,
    /// Python's, at run time.
    Modules(ImportsIn),
    /// At run time, and in a way that cannot be bundled.
    Imports(ImportsIn),
}

/// Lists the imports of one file, given its path and text.
pub type ImportsIn = fn(&Places, &Path, &str) -> Vec<Import>;

pub struct Import {
    pub name: String,
    /// The user's files that it could mean, whether or not they exist.
    pub candidates: Vec<PathBuf>,
}

impl Family {
    /// A language that is nothing but its commands.
    pub const PLAIN: Family = Family {
        name: "",
        keys: "",
        templates: &[],
        compilers: &[],
        prepare: |_, _| Ok(()),
        compile: |build, sources, out, inputs| compile_and_link(build, sources, None, out, inputs),
        crash: |_, _| None,
        suspicion: |_| None,
        libraries: Libraries::Imports(|_, _, _| Vec::new()),
        has_main: |_| false,
        is_outdated: |_| false,
        lossy_writers: &[],
    };
}
