//! The one build path: a source goes in, and a program comes out.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::crash::{Crash, FailedCheck, file_name};
use super::debug;
use super::families;
use super::family::{Family, Libraries};
use super::grading;
use super::reach::reachable;
use super::sources::OwnSources;
use super::warnings::{self, Suspicion, Warning, asks_for_warnings};
use crate::compile::{
    Artifact, Build, BuildError, BuildRequest, Compilation, Driver, MOST_ATTEMPTS, Places, Source,
    SourceKind, Variant, kept_changing, scripts,
};
use crate::error::Result;
use crate::process::{CaptureLimit, Execution, Job, Limits, Program, shell};
use crate::settings::Language;
use crate::text::{clip, escape, escape_lines};

/// Leaks are no fault in a contest. A failed library assertion aborts, and only the trace names the caller.
const CHECKED_VARIABLES: [(&str, &str); 3] = [
    ("RUST_BACKTRACE", "1"),
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:color=never"),
    ("UBSAN_OPTIONS", "print_stacktrace=1:color=never"),
];
const SHOWN_FRAMES: usize = 2;

/// A program that is ready to run.
#[derive(Clone)]
pub struct Built {
    /// That of its source.
    pub label: String,
    pub program: Program,
    pub limits: Limits,
    pub artifact: Arc<Artifact>,
    /// Its source uses a writer that has to be flushed, and does not flush.
    pub never_flushes: bool,
    pub variant: Variant,
    /// It has `LOCAL` in place of `ONLINE_JUDGE`.
    pub is_local: bool,
    /// The user's own flags turn warnings on.
    pub asks_for_warnings: bool,
    /// What the user should know that the judge did not apply to it, one sentence each.
    pub notices: Arc<[String]>,
    pub sources: Arc<OwnSources>,
    /// What it finds in its folder when it starts: each file's name, and where it is from.
    pub data_files: Arc<[(PathBuf, PathBuf)]>,
    family: Option<&'static str>,
}

pub fn build(build: &mut Build) -> Result<Built, BuildError> {
    let source = build.request.source;
    let (mut never_flushes, mut aliases) = (false, Vec::new());
    let mut notices: Vec<String> = Vec::new();
    let mut is_local = false;
    let (mut program, artifact) = match &source.kind {
        SourceKind::Code { language, entry } => {
            let (compilation, artifact) = compile(build, language, entry)?;
            let (text, writers) = (&compilation.text, families::of(language).lossy_writers);
            never_flushes = writers.iter().any(|it| text.contains(it)) && !text.contains("flush");
            aliases = compilation.aliases.clone();
            is_local = compilation.is_local;
            notices.clone_from(&compilation.notices);
            if build.request.variant.has_checks() && !language.compile.is_empty() {
                notices.extend(artifact.notices(build.root()));
            }
            (compilation.program(build, &artifact.folder)?, artifact)
        }
        SourceKind::Scripts => {
            let artifact = scripts::build(build, &source.path)?;
            (
                shell::script(&build.root().join(&artifact.folder).join("run"))?,
                artifact,
            )
        }
        SourceKind::Executable => (Program::new([&source.path]), Artifact::default()),
    };
    build.consulted.extend(artifact.inputs.paths().cloned());
    let BuildRequest {
        limits, variant, ..
    } = build.request;
    if variant.has_checks() {
        program
            .env
            .extend(CHECKED_VARIABLES.map(|(name, value)| (name.to_owned(), value.into())));
    }
    let own = artifact
        .inputs
        .read()
        .filter(|it| it.is_relative() || it.starts_with(&source.path));
    let language = source.language();
    Ok(Built {
        label: source.label.clone(),
        program,
        limits,
        never_flushes,
        variant,
        is_local,
        asks_for_warnings: language.is_some_and(asks_for_warnings),
        notices: notices.iter().map(escape).collect(),
        sources: OwnSources::new(build.root(), own, aliases).into(),
        artifact: artifact.into(),
        data_files: grading::data_files(source)?.into(),
        family: language.and_then(|language| language.family),
    })
}

fn plan<'a>(build: &mut Build, language: &'a Language, entry: &Path) -> Result<Compilation<'a>> {
    let family = families::of(language);
    let compiler = language.compile.first().map_or("", |path| file_name(path));
    let mut compilation = Compilation::new(build, language, entry)?;
    if family
        .compilers
        .iter()
        .any(|known| compiler.contains(known))
    {
        compilation.driver = Driver::Known;
    }
    grading::join(build, family, &mut compilation);
    (family.prepare)(build, &mut compilation)?;
    // C and C++ have done this already, by their `#if` lines.
    if compilation.is_local && !matches!(family.libraries, Libraries::Headers) {
        let libraries = imported_by(&build.builder.places, build.request.source);
        debug::keep_off_local_files(build.root(), &mut compilation, &libraries);
    }
    Ok(compilation)
}

/// Starts again if the source is saved meanwhile, since its text shapes the commands.
fn compile<'a>(
    build: &mut Build,
    language: &'a Language,
    entry: &Path,
) -> Result<(Compilation<'a>, Artifact), BuildError> {
    let family = families::of(language);
    for _ in 0..MOST_ATTEMPTS {
        let compilation = plan(build, language, entry)?;
        let outcome = compilation.cached(build, |build, out, inputs| {
            (family.compile)(build, &compilation, out, inputs)
        });
        if matches!(outcome, Err(BuildError::Unable(_))) || compilation.is_current(build.root()) {
            return Ok((compilation, outcome?));
        }
    }
    Err(kept_changing().into())
}

/// The files that a source may import when it runs.
pub fn imported_by(places: &Places, source: &Source) -> BTreeSet<PathBuf> {
    let SourceKind::Code { language, entry } = &source.kind else {
        return BTreeSet::new();
    };
    let (Libraries::Imports(imports_in) | Libraries::Modules(imports_in)) =
        families::of(language).libraries
    else {
        return BTreeSet::new();
    };
    reachable(&places.root, vec![entry.clone()], |file, text| {
        imports_in(places, file, text)
            .into_iter()
            .flat_map(|import| import.candidates)
            .collect()
    })
}

impl Built {
    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<std::ffi::OsString>>) -> Self {
        Self {
            program: self.program.with_args(args),
            ..self.clone()
        }
    }

    /// The same program, with an ordinary start each time.
    pub fn started_cold(&self) -> Self {
        Self {
            program: Program {
                warm_script: None,
                ..self.program.clone()
            },
            ..self.clone()
        }
    }

    pub fn job<'a>(&'a self, directory: &'a Path) -> Job<'a> {
        Job {
            program: &self.program,
            directory,
            limits: self.limits,
            capture: CaptureLimit::Ends,
        }
    }

    /// A program of no known family, such as a script, may start any runtime.
    pub fn crash(&self, run: &Execution) -> Option<Crash> {
        run.stderr.first()?;
        self.crash_in(
            &self
                .sources
                .with_real_paths(&String::from_utf8_lossy(&run.stderr)),
            run,
        )
    }

    fn families(&self) -> impl Iterator<Item = &'static Family> {
        families::ALL
            .iter()
            .filter(|it| self.family.is_none_or(|own| own == it.name))
    }

    fn crash_in(&self, stderr: &str, run: &Execution) -> Option<Crash> {
        let mut crash = self
            .families()
            .find_map(|family| (family.crash)(stderr, &run.exit))?;
        if self.sources.first_place(&crash.summary).is_none()
            && let Some(check) = crash
                .check
                .as_ref()
                .filter(|it| self.place_of(it).is_some())
        {
            crash.summary = self.describe(check);
        }
        Some(crash)
    }

    pub fn place_of(&self, check: &FailedCheck) -> Option<String> {
        self.sources.first_place(&check.report)
    }

    /// One escaped line.
    pub fn describe(&self, check: &FailedCheck) -> String {
        let place = self
            .place_of(check)
            .map(|place| format!(" at {place}"))
            .unwrap_or_default();
        clip(
            &escape(format!("{}{place}: {}", check.fault, check.detail)),
            240,
        )
    }

    /// With real paths, and of a checked build's trace only the user's own frames.
    pub fn readable_stderr(&self, run: &Execution) -> Vec<u8> {
        let text = str::from_utf8(&run.stderr)
            .ok()
            .filter(|text| !text.is_empty());
        let Some(stderr) = text else {
            return run.stderr.clone();
        };
        let stderr = self.sources.with_real_paths(stderr);
        let Some(at) = self.crash_in(&stderr, run).and_then(|crash| crash.trace_at) else {
            return stderr.into_bytes();
        };
        let is_frame =
            |line: &&str| self.sources.first_place(line).is_some() && line.starts_with(' ');
        let is_ornament =
            |line: &str| line.ends_with("DEADLYSIGNAL") || line.starts_with("=========");
        let frames = stderr[at..].lines().filter(is_frame).take(SHOWN_FRAMES);
        let lines = stderr[..at]
            .lines()
            .filter(|line| !is_ornament(line))
            .chain(frames);
        lines.collect::<Vec<_>>().join("\n").into_bytes()
    }

    /// Those that are about the user's own code. `root` is the workspace.
    pub fn warnings(&self, root: &Path) -> Vec<Warning> {
        let said = self
            .sources
            .with_real_paths(&escape_lines(self.artifact.said(root)));
        warnings::parse(&said, |text| self.sources.first_place(text))
    }

    pub fn suspicion(&self, warning: &Warning) -> Option<Suspicion> {
        self.families()
            .find_map(|family| (family.suspicion)(&warning.text))
    }
}

#[cfg(test)]
impl Built {
    pub fn of_family(family: &'static str) -> Self {
        let (label, limits) = (
            "tool".to_owned(),
            crate::settings::Settings::built_in().limits(),
        );
        Self {
            label,
            program: Program::default(),
            limits,
            artifact: Arc::default(),
            data_files: Arc::default(),
            never_flushes: false,
            variant: Variant::Optimised,
            is_local: false,
            asks_for_warnings: false,
            notices: Arc::default(),
            sources: OwnSources::new(Path::new("/w"), [].into_iter(), Vec::new()).into(),
            family: Some(family),
        }
    }
}
