//! Builds a program. Every solution, checker, generator and so on goes through [`build`], which
//! plans the compilation and compiles unless the cache has the result. The steps that differ
//! between languages come from the language's *family*, in `lang/families/`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::built::Built;
use super::edited::{compile_without_cache, put_copy_in_place};
use super::grader::{add_grader_sources, data_files};
use crate::compile::{
    Artifact, Build, BuildError, Compilation, CompilerKind, MOST_ATTEMPTS, Places, Source,
    SourceKind, kept_changing, scripts,
};
use crate::error::Result;
use crate::lang::diagnostics::own_sources::{OwnSources, PathAlias};
use crate::lang::diagnostics::warnings::asks_for_warnings;
use crate::lang::family::{Libraries, follow_imports};
use crate::lang::scan::text::contains_any;
use crate::lang::{debug, families};
use crate::process::{Program, shell};
use crate::settings::Language;
use crate::text::escape;

pub fn build(build: &mut Build) -> Result<Built, BuildError> {
    let request = build.request;
    let source = request.source;
    let mut output = match &source.kind {
        SourceKind::Code { language, entry } => build_code(build, language, entry)?,
        SourceKind::Scripts => {
            let artifact = scripts::build(build, &source.path)?;
            let run_script = build.root().join(&artifact.folder).join("run");
            BuildOutput::plain(shell::program_for_script(&run_script)?, artifact)
        }
        SourceKind::Executable => {
            BuildOutput::plain(Program::new([&source.path]), Artifact::default())
        }
    };
    let inputs = &output.artifact.inputs;
    build.consulted.extend(inputs.paths().cloned());
    if request.variant.has_checks() {
        configure_failure_reports(&mut output.program);
    }
    // A file in the workspace has a relative path, and a system header does not.
    let own_files = inputs
        .read()
        .filter(|file| file.is_relative() || file.starts_with(&source.path));
    let own_sources = OwnSources::new(build.root(), own_files, output.aliases);
    let language = source.language();
    Ok(Built {
        label: source.label.clone(),
        program: output.program,
        limits: request.limits,
        artifact: output.artifact.into(),
        never_flushes: output.never_flushes,
        variant: request.variant,
        is_local: output.is_local,
        asks_for_warnings: language.is_some_and(asks_for_warnings),
        notices: output.notices.iter().map(escape).collect(),
        sources: own_sources.into(),
        data_files: data_files(source)?.into(),
        family_name: language.and_then(|language| language.family),
    })
}

/// The parts of a [`Built`] that depend on the kind of source. Its fields are described there.
struct BuildOutput {
    program: Program,
    artifact: Artifact,
    never_flushes: bool,
    is_local: bool,
    notices: Vec<String>,
    aliases: Vec<PathAlias>,
}

impl BuildOutput {
    /// Describes a program that is in no known language, such as a ready-made executable.
    fn plain(program: Program, artifact: Artifact) -> Self {
        Self {
            program,
            artifact,
            never_flushes: false,
            is_local: false,
            notices: Vec::new(),
            aliases: Vec::new(),
        }
    }
}

/// Compiles a source in a known language. It starts again if the source is saved meanwhile, since
/// the flags and commands depend on the source's text.
fn build_code(
    build: &mut Build,
    language: &Language,
    entry: &Path,
) -> Result<BuildOutput, BuildError> {
    let family = families::of(language);
    if let Some(edited) = build.request.edited {
        let compilation = plan_compilation(build, language, entry)?;
        let artifact = compile_without_cache(build, family, edited, &compilation)?;
        return Ok(describe_output(build, compilation, artifact)?);
    }
    for _ in 0..MOST_ATTEMPTS {
        let compilation = plan_compilation(build, language, entry)?;
        let compiled = compilation.cached(build, |build, out, inputs| {
            (family.compile)(build, &compilation, out, inputs)
        });
        if matches!(compiled, Err(BuildError::Unable(_))) || compilation.is_current(build.root()) {
            return Ok(describe_output(build, compilation, compiled?)?);
        }
    }
    Err(kept_changing().into())
}

/// Decides the sources, flags and variables that a program is compiled and run with.
fn plan_compilation<'a>(
    build: &Build,
    language: &'a Language,
    entry: &Path,
) -> Result<Compilation<'a>> {
    let family = families::of(language);
    let mut compilation = Compilation::new(build, language, entry)?;
    if let Some(compiler) = language.compile.first()
        && family.knows_compiler(compiler)
    {
        compilation.compiler_kind = CompilerKind::Known;
    }
    add_grader_sources(build, family, &mut compilation);
    if let Some(edited) = build.request.edited {
        put_copy_in_place(build, family, edited, &mut compilation)?;
    }
    (family.prepare)(build, &mut compilation)?;
    // With `LOCAL` defined, a solution may read a file of its own in place of the test case. C and
    // C++ have checked for that in `prepare`, where their `#if` lines allow a more exact test.
    if compilation.is_local && !matches!(family.libraries, Libraries::Headers) {
        let libraries = imported_by(&build.builder.places, build.request.source);
        debug::avoid_local_files(build.root(), &mut compilation, &libraries);
    }
    Ok(compilation)
}

/// Collects the command that runs a finished build, and what the user may need to be told of it.
fn describe_output(
    build: &mut Build,
    compilation: Compilation,
    artifact: Artifact,
) -> Result<BuildOutput> {
    let language = compilation.language;
    let mut notices = compilation.notices.clone();
    if build.request.variant.has_checks() && !language.compile.is_empty() {
        notices.extend(artifact.notices(build.root()));
    }
    let has_lossy_writer = contains_any(&compilation.text, families::of(language).lossy_writers);
    let program = compilation.program(build, &artifact.folder)?;
    let aliases = compilation
        .aliases
        .into_iter()
        .map(|(printed, shown)| PathAlias { printed, shown });
    Ok(BuildOutput {
        program,
        artifact,
        never_flushes: has_lossy_writer && !compilation.text.contains("flush"),
        is_local: compilation.is_local,
        notices,
        aliases: aliases.collect(),
    })
}

/// Makes a program with run-time checks print a stack trace when one of them fails.
fn configure_failure_reports(program: &mut Program) {
    let mut set = |name: &str, value: &str| program.env.push((name.to_owned(), value.into()));
    set("RUST_BACKTRACE", "1");
    // Leaks are no fault in a contest. Aborts get a trace, since a failed assertion in the C++
    // standard library does not say which line of the solution led to it.
    set("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:color=never");
    set("UBSAN_OPTIONS", "print_stacktrace=1:color=never");
}

/// Lists a source's entry file and the files that it may import, whether or not they exist. The
/// list is empty for a language whose libraries the compiler finds, such as C++.
pub fn imported_by(places: &Places, source: &Source) -> BTreeSet<PathBuf> {
    let SourceKind::Code { language, entry } = &source.kind else {
        return BTreeSet::new();
    };
    match families::of(language).libraries {
        Libraries::Imports(imports_in) | Libraries::Modules(imports_in) => {
            follow_imports(places, entry, imports_in)
        }
        Libraries::Crates | Libraries::Headers | Libraries::Classes => BTreeSet::new(),
    }
}
