//! The plan for building one program: its files, its flags, and how it is to run.
//!
//! [`Compilation::new`] makes a plan from the language's settings alone. The language's *family*,
//! which is the code for that kind of language in `lang/families/`, then adjusts the fields.
//! `commands.rs` turns the plan into commands, and `recipe.rs` looks it up in the build cache.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use glob::Pattern;

use super::builder::Build;
use super::environment::CompilerKind;
use super::placeholders::PlaceholderValues;
use super::request::Variant;
use crate::error::{Result, error};
use crate::files::{files_below, read_regular_file};
use crate::process::{CaptureLimit, PLATFORM};
use crate::settings::Language;
use crate::shortcuts;

/// The plan for one build. Its paths are ones that a compiler can use when run in the workspace.
#[derive(Clone)]
pub struct Compilation<'a> {
    pub language: &'a Language,
    /// The program's main file.
    pub entry: PathBuf,
    /// The program's folder. For a program that is a single file, it is the folder with that file.
    pub folder: PathBuf,
    /// The program's files that are in its language.
    pub sources: Vec<PathBuf>,
    /// The files that the build depends on for sure, whether or not the compiler lists them.
    pub known_inputs: Vec<PathBuf>,
    /// The text that `entry` had when this plan was made.
    pub text: String,
    /// The flags from the language's settings.
    pub flags: Vec<String>,
    /// The flags that `judge` adds for this build. They follow `flags`, or go at the end of a
    /// command that has no `{flags}`.
    pub added_flags: Vec<OsString>,
    /// Whether to try a static link, which makes the program start sooner.
    pub links_statically: bool,
    /// The size of the stack in bytes, if it is fixed when the program or its interpreter is
    /// linked.
    pub linked_stack: Option<u64>,
    /// The values of the placeholders that only this language's family has, such as `{includes}`.
    pub values: PlaceholderValues,
    /// Whether the compiler is one of the language's usual ones, or some other program.
    pub compiler_kind: CompilerKind,
    /// The changes to the program's environment when it runs. An empty value removes a variable.
    pub run_variables: Vec<(String, OsString)>,
    /// The flags that go first among the arguments of the `run` command.
    pub run_flags: Vec<OsString>,
    /// Whether the script at the end of the `run` command may run in a fork of an interpreter that
    /// is running already. That saves the interpreter's start-up time.
    pub starts_warm: bool,
    /// Replacements that put the sources' real paths into stack traces. Each pair is the text that
    /// is printed, and the text to show in its place.
    pub aliases: Vec<(String, String)>,
    /// Which kind of build this is, such as optimised or with run-time checks.
    pub variant: Variant,
    /// Whether `LOCAL` is defined in place of `ONLINE_JUDGE`.
    pub is_local: bool,
    /// Sentences that tell the user what this build has to do without, such as a sanitizer.
    pub notices: Vec<String>,
    pub grader_main: Option<GraderMain>,
    /// How much of what the compiler prints is kept.
    pub capture: CaptureLimit,
}

/// The file with the `main` of a *grader*, which is code that a problem supplies to call the
/// solution's functions. This file starts the program, in place of the solution's `entry`. It is
/// among the `sources` of its compilation too.
#[derive(Clone, Hash)]
pub struct GraderMain {
    pub path: PathBuf,
    pub text: String,
}

impl<'a> Compilation<'a> {
    /// The file in a build's folder in which the compiler lists what it read.
    pub const DEPFILE: &'static str = "program.d";

    /// Plans the build of the requested source, whose main file is `entry`.
    pub fn new(build: &Build, language: &'a Language, entry: &Path) -> Result<Self> {
        let root = build.root();
        let request = build.request;
        let source = request.source;
        let entry_bytes = read_regular_file(entry).map_err(|cause| {
            error!(
                "cannot read {}: {cause}",
                source.label,
                help = "make it an ordinary, readable file"
            )
        })?;
        let (folder, program_files) = if source.path == entry {
            (entry.parent().unwrap_or(root), vec![entry.to_owned()])
        } else {
            (source.path.as_path(), files_below(&source.path)?)
        };
        let dependencies = declared_dependencies(language, folder)?;

        let for_compiler = |path: &Path| match request.online {
            // A build that imitates an online judge does not search the workspace for headers, so
            // `#include __FILE__` needs an absolute path.
            Some(_) => path.to_owned(),
            None => Self::path_for_compiler(root, path),
        };
        let sources = program_files.iter().filter(|file| language.owns(file));
        let known_inputs = program_files.iter().chain(&dependencies);
        let variant = request.variant;
        Ok(Self {
            language,
            entry: for_compiler(entry),
            folder: for_compiler(folder),
            sources: sources.map(|file| for_compiler(file)).collect(),
            known_inputs: known_inputs.map(|file| for_compiler(file)).collect(),
            text: String::from_utf8_lossy(&entry_bytes).into_owned(),
            flags: language.flags.clone(),
            added_flags: flags_for_variant(language, variant),
            links_statically: PLATFORM.has_quick_linking
                && shortcuts::are_allowed()
                && variant == Variant::Optimised,
            linked_stack: None,
            values: PlaceholderValues::default(),
            compiler_kind: CompilerKind::Unknown,
            run_variables: match request.online {
                Some(online) => online.run_variables(),
                None => Vec::new(),
            },
            run_flags: Vec::new(),
            starts_warm: false,
            aliases: Vec::new(),
            variant,
            is_local: variant == Variant::Debug,
            notices: Vec::new(),
            grader_main: None,
            capture: CaptureLimit::Ends,
        })
    }

    /// Shortens `path` for a compiler that runs in `root`, if it is inside `root`.
    pub fn path_for_compiler(root: &Path, path: &Path) -> PathBuf {
        let Ok(relative) = path.strip_prefix(root) else {
            return path.to_owned();
        };
        if relative.components().count() <= 1 {
            // A bare name such as `-a.cpp` could pass for a flag.
            Path::new(".").join(relative)
        } else {
            relative.to_owned()
        }
    }

    /// Returns the path of the executable in a build's folder.
    pub fn binary_in(build_folder: &Path) -> PathBuf {
        build_folder
            .join("program")
            .with_extension(std::env::consts::EXE_EXTENSION)
    }

    /// Returns a copy of this plan with more flags.
    pub fn with_flags(&self, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut extended = self.clone();
        extended
            .added_flags
            .extend(flags.into_iter().map(Into::into));
        extended
    }

    /// Whether the `compile` command has `{flags}`. A command without it gets no flags that merely
    /// save time, such as those for a static link.
    pub fn takes_flags(&self) -> bool {
        self.language
            .compile
            .iter()
            .any(|word| word.contains("{flags}"))
    }

    /// Whether it is safe to add flags that only the language's usual compilers know.
    pub fn is_adjustable(&self) -> bool {
        self.compiler_kind == CompilerKind::Known && self.takes_flags()
    }

    /// Whether the entry still has the text that this plan was made from.
    pub fn is_current(&self, root: &Path) -> bool {
        read_regular_file(&root.join(&self.entry))
            .is_ok_and(|bytes| String::from_utf8_lossy(&bytes) == self.text)
    }
}

/// Returns the files that match the globs in the language's `depends`, which start at `folder`.
fn declared_dependencies(language: &Language, folder: &Path) -> Result<Vec<PathBuf>> {
    let mut files: Vec<PathBuf> = Vec::new();
    for glob in &language.depends {
        let pattern = format!("{}/{glob}", Pattern::escape(&folder.to_string_lossy()));
        let matches = glob::glob(&pattern).map_err(|error| {
            error!(
                "judge.toml: `{glob}` in `depends` is not a glob: {}",
                error.msg
            )
        })?;
        files.extend(matches.flatten());
    }
    Ok(files)
}

/// Chooses which of the language's `diagnostic_flags` a variant gets.
fn flags_for_variant(language: &Language, variant: Variant) -> Vec<OsString> {
    let diagnostic_flags = language.diagnostic_flags.iter();
    match variant {
        Variant::Optimised => Vec::new(),
        Variant::Diagnostic | Variant::Debug => diagnostic_flags.map(OsString::from).collect(),
        // In a debugger the program has to behave as it does when judged, so it gets no checks.
        Variant::Inspectable => diagnostic_flags
            .filter(|flag| !flag.contains("sanitize") && !flag.contains("ASSERTIONS"))
            .map(OsString::from)
            .collect(),
    }
}
