//! Builds a source file, or a folder of them, with its language's commands.

use std::ffi::OsString;
use std::fs;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use glob::Pattern;

use super::builder::Build;
use super::cache::{Artifact, SAID};
use super::depfile;
use super::inputs::Inputs;
use super::online::OnlineBuild;
use super::placeholders::PlaceholderValues;
use super::request::{BuildError, Variant};
use super::steering::{self, Arguments, Driver};
use crate::error::{Result, error};
use crate::files::{Shown, files_below, read_ordinary, unwritable, with_shown_paths};
use crate::process::{CaptureLimit, PLATFORM, Program};
use crate::settings::Language;
use crate::shortcuts;

/// One program's files, by paths that the compiler, run in the workspace, can use.
#[derive(Clone)]
pub struct Compilation<'a> {
    pub language: &'a Language,
    pub entry: PathBuf,
    pub folder: PathBuf,
    pub sources: Vec<PathBuf>,
    /// Read for sure, whether or not the compiler lists them.
    pub known_inputs: Vec<PathBuf>,
    /// That of `entry`.
    pub text: String,
    /// The language's own.
    pub flags: Vec<String>,
    /// Those that the build needs, which go at the end of a command that has no `{flags}`.
    pub added_flags: Vec<OsString>,
    pub links_statically: bool,
    /// The size of its stack, if that is linked into it or into its interpreter.
    pub linked_stack: Option<u64>,
    /// For the placeholders that belong to its family.
    pub values: PlaceholderValues,
    pub driver: Driver,
    pub run_variables: Vec<(String, OsString)>,
    /// They go first among the arguments of `run`.
    pub run_flags: Vec<OsString>,
    /// Its `run` ends in a script that may run in a fork of a warm interpreter.
    pub starts_warm: bool,
    /// Other names that its sources will be printed under, each with the real one.
    pub aliases: Vec<(String, String)>,
    pub variant: Variant,
    /// `LOCAL` is defined in place of `ONLINE_JUDGE`.
    pub is_local: bool,
    /// What the user should know that the judge did not apply to this build, one sentence each.
    pub notices: Vec<String>,
    pub grader_main: Option<GraderMain>,
    /// How much of what the compiler prints is kept.
    pub capture: CaptureLimit,
}

/// The grader's source that starts the program. It is among the `sources` too.
#[derive(Clone, Hash)]
pub struct GraderMain {
    pub path: PathBuf,
    pub text: String,
}

impl<'a> Compilation<'a> {
    /// The file in a build's folder in which the compiler lists what it read.
    pub const MAKE_RULE: &'static str = "program.d";

    /// A path for a compiler that runs in `root`.
    pub fn local(root: &Path, path: &Path) -> PathBuf {
        match path.strip_prefix(root) {
            // A bare name could pass for a flag.
            Ok(inner) if inner.components().count() <= 1 => Path::new(".").join(inner),
            inner => inner.unwrap_or(path).to_owned(),
        }
    }

    pub fn binary_in(out: &Path) -> PathBuf {
        out.join("program")
            .with_extension(std::env::consts::EXE_EXTENSION)
    }
    pub fn new(build: &Build, language: &'a Language, entry: &Path) -> Result<Self> {
        let (root, source) = (build.root(), build.request.source);
        // With the workspace out of sight, `#include __FILE__` needs a whole path.
        let local = |path: &Path| match build.request.online {
            Some(_) => path.to_owned(),
            None => Self::local(root, path),
        };
        let text = read_ordinary(entry).map_err(|cause| {
            error!(
                "cannot read {}: {cause}",
                source.label,
                help = "make it an ordinary, readable file"
            )
        })?;
        let (folder, mut files) = if source.path == entry {
            (entry.parent().unwrap_or(root), vec![entry.to_owned()])
        } else {
            (source.path.as_path(), files_below(&source.path)?)
        };
        let sources: Vec<PathBuf> = files
            .iter()
            .filter(|file| language.owns(file))
            .map(|file| local(file))
            .collect();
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
        let variant = build.request.variant;
        // In a debugger it has to behave as it does when judged.
        let is_check = |flag: &str| flag.contains("sanitize") || flag.contains("ASSERTIONS");
        let diagnostic = language.diagnostic_flags.iter().filter(|flag| {
            variant.has_checks() || variant == Variant::Inspectable && !is_check(flag)
        });
        Ok(Self {
            language,
            entry: local(entry),
            folder: local(folder),
            sources,
            known_inputs: files.iter().map(|file| local(file)).collect(),
            text: String::from_utf8_lossy(&text).into_owned(),
            variant,
            is_local: variant == Variant::Debug,
            capture: CaptureLimit::Ends,
            notices: Vec::new(),
            flags: language.flags.clone(),
            added_flags: diagnostic.map(OsString::from).collect(),
            links_statically: PLATFORM.has_quick_linking
                && shortcuts::are_allowed()
                && variant == Variant::Optimised,
            linked_stack: None,
            values: PlaceholderValues::default(),
            driver: Driver::Unknown,
            run_variables: build
                .request
                .online
                .map(OnlineBuild::run_variables)
                .unwrap_or_default(),
            run_flags: Vec::new(),
            starts_warm: false,
            aliases: Vec::new(),
            grader_main: None,
        })
    }

    pub fn with_flags(&self, flags: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        let mut extended = self.clone();
        extended
            .added_flags
            .extend(flags.into_iter().map(Into::into));
        extended
    }

    /// Whether flags that only save time have a place in the command.
    pub fn takes_flags(&self) -> bool {
        self.language
            .compile
            .iter()
            .any(|word| word.contains("{flags}"))
    }

    /// Whether its family may add flags that only the usual compilers know.
    pub fn is_adjustable(&self) -> bool {
        self.driver == Driver::Known && self.takes_flags()
    }

    fn fill(&self, template: &[String], values: &PlaceholderValues) -> Vec<OsString> {
        values.fill(&Vec::from_iter(
            template.iter().map(|word| self.spell(word)),
        ))
    }

    /// A word of a command, with `LOCAL` for `ONLINE_JUDGE` if the build is a local one.
    fn spell(&self, word: &str) -> String {
        if self.is_local {
            word.replace("ONLINE_JUDGE", "LOCAL")
        } else {
            word.to_owned()
        }
    }

    /// The `compile` command, but for the paths of what it makes.
    pub fn arguments(&self, root: &Path) -> Arguments {
        let words = self.words(&self.values_from(Path::new(""), Path::new("{out}")));
        let words = words.iter().map(|word| word.to_string_lossy().into_owned());
        Arguments::expand(words.chain(self.language.static_flags.clone()), root)
    }

    fn words(&self, values: &PlaceholderValues) -> Vec<OsString> {
        let mut words = self.fill(&self.language.compile, values);
        words.extend(
            self.added_flags
                .iter()
                .filter(|_| !self.takes_flags())
                .cloned(),
        );
        words
    }

    /// The `compile` command for another source, with no path of the workspace in it. It is to run
    /// in the folder that holds `source`, and writes its files there.
    pub fn command_for(&self, build: &mut Build, source: &str) -> Result<Program> {
        let mut values = self.values_from(Path::new(""), Path::new("."));
        values.set("source", [source]);
        values.set("sources", [source]);
        values.set("dir", ["."]);
        values.set("deps", [Self::MAKE_RULE]);
        values.set("includes", Vec::<OsString>::new());
        let mut command =
            build.command(self.words(&values), self.language, &self.language.compile)?;
        command.env = build
            .request
            .online
            .map(OnlineBuild::compiler_variables)
            .unwrap_or_default();
        Ok(command)
    }

    /// Everything that decides what the compiler makes, but for the files that it reads.
    pub fn recipe(&self, build: &mut Build) -> Result<impl Hash + use<>> {
        let Language { compile, .. } = self.language;
        let compiler = build.find(&compile[0], self.language)?;
        let script = [&compile[..], &self.flags, &[compiler.script]]
            .concat()
            .join(" ");
        let surroundings = steering::surroundings(self.driver, &script, build.root());
        let flags = (self.flags.clone(), self.added_flags.clone(), self.is_local);
        let hidden = build
            .request
            .online
            .map(OnlineBuild::compiler_variables)
            .unwrap_or_default();
        Ok((
            compiler.identity,
            compile.clone(),
            flags,
            surroundings,
            hidden,
        ))
    }

    /// The cached build, made by `compile` if there is no fresh one.
    pub fn cached(
        &self,
        build: &mut Build,
        mut compile: impl FnMut(&mut Build, &Path, &mut Inputs) -> Result<(), BuildError>,
    ) -> Result<Artifact, BuildError> {
        if self.language.compile.is_empty() {
            return Ok(Artifact::default());
        }
        let (builder, root, source) = (build.builder, build.root(), build.request.source);
        let texts = (&self.text, &self.grader_main);
        let own = (
            texts,
            &self.values,
            &self.known_inputs,
            &self.sources,
            &self.language.static_flags,
        );
        let recipe = (self.recipe(build)?, own);
        // A copied or moved workspace starts afresh: compilers record where relative paths led.
        let linking = (self.links_statically, self.linked_stack);
        let key = (root, &source.label, build.request.variant, linking);
        builder
            .cache
            .get((key, Some(&source.path)), recipe, |out, inputs| {
                builder
                    .progress
                    .describe(format!("compiling {}", source.label));
                inputs.note_read(root, self.known_inputs.clone());
                inputs.note(root, self.arguments(root).files(root));
                let outcome = compile(build, out, inputs);
                build.consulted.extend(inputs.paths().cloned());
                outcome
            })
    }

    /// Runs the `compile` command once, to fill the folder `out`.
    pub fn compile(
        &self,
        build: &mut Build,
        out: &Path,
        inputs: &mut Inputs,
    ) -> Result<(), BuildError> {
        let (root, deps) = (build.root(), out.join(Self::MAKE_RULE));
        let mut values = self.values_from(Path::new(""), out);
        values.set("deps", [&deps]);
        let command = build.command(self.words(&values), self.language, &self.language.compile)?;
        let outcome = build.run_compiler_capturing(&command, root, self.capture);
        depfile::note(root, &fs::read(root.join(deps)).unwrap_or_default(), inputs);
        match outcome? {
            said if said.is_empty() => Ok(()),
            said => {
                Ok(fs::write(root.join(out).join(SAID), said).map_err(|it| unwritable(out, it))?)
            }
        }
    }

    /// Like [`compile`](Self::compile), for copies of sources. `renamed` has each copy's path and
    /// its original's, by which the compiler's messages are to call it.
    pub fn compile_renamed(
        &self,
        build: &mut Build,
        out: &Path,
        inputs: &mut Inputs,
        renamed: &[(String, String)],
    ) -> Result<(), BuildError> {
        let root = build.root();
        let restore = |said: String| {
            renamed
                .iter()
                .fold(with_shown_paths(&said, root), |said, it| {
                    said.replace(&it.0, &it.1)
                })
        };
        match self.compile(build, out, inputs) {
            Err(BuildError::DoesNotCompile(said)) => Err(BuildError::DoesNotCompile(restore(said))),
            outcome => outcome.map(|()| {
                let path = build.root().join(out).join(SAID);
                // Without this, warnings only go unshown.
                let _ = fs::read_to_string(&path).and_then(|said| fs::write(path, restore(said)));
            }),
        }
    }

    /// The `run` command for the build in `out`.
    pub fn program(&self, build: &mut Build, out: &Path) -> Result<Program> {
        let (limits, run) = (build.request.limits, &self.language.run);
        let mut values = self.values_from(
            build.root(),
            &build.builder.listable(&build.root().join(out))?,
        );
        if let Some(grader) = &self.grader_main {
            values.set("source", [build.root().join(&grader.path)]);
        }
        values.set("memory_mib", [limits.heap_mib().to_string()]);
        values.set("initial_mib", [limits.initial_heap_mib().to_string()]);
        values.set("nursery_mib", [limits.nursery_mib().to_string()]);
        // A runtime must find its own limit before it reaches the real one.
        let stack = self.linked_stack.unwrap_or(limits.portable_stack());
        values.set("stack_kib", [(stack / 1024 * 3 / 4).to_string()]);
        let mut program = build.command(self.fill(run, &values), self.language, run)?;
        program.argv.splice(1..1, self.run_flags.clone());
        let warm_script = self.starts_warm.then(|| program.argv.len() - 1);
        let mut env = self.run_variables.clone();
        if self.is_local {
            env.extend([
                ("LOCAL".into(), "1".into()),
                ("ONLINE_JUDGE".into(), "".into()),
            ]);
        }
        Ok(Program {
            env,
            warm_script,
            ..program
        })
    }

    /// Whether the entry's text is still the one that this was planned from.
    pub fn is_current(&self, root: &Path) -> bool {
        let bytes = read_ordinary(&root.join(&self.entry));
        bytes.is_ok_and(|bytes| String::from_utf8_lossy(&bytes) == self.text)
    }

    /// Paths start at `base`.
    fn values_from(&self, base: &Path, out: &Path) -> PlaceholderValues {
        let full = |path: &Path| with_slashes(base.join(path).components().collect());
        let own_flags = self
            .flags
            .iter()
            .map(|flag| OsString::from(self.spell(flag)));
        let mut values = self.values.clone();
        values.set("flags", own_flags.chain(self.added_flags.iter().cloned()));
        values.set("source", [full(&self.entry)]);
        values.set("sources", self.sources.iter().map(|source| full(source)));
        values.set("dir", [full(&self.folder)]);
        values.set("out", [full(out)]);
        values.set("binary", [full(&Self::binary_in(out))]);
        values
    }
}

/// Compilers and runtimes repeat a path as they were given it.
fn with_slashes(path: PathBuf) -> PathBuf {
    if path.to_str().is_some() {
        path.shown().into()
    } else {
        path
    }
}
