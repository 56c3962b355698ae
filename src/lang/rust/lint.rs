//! Asks rustc which parts of a program are unused, without building it. The bundler, which merges a
//! solution and its libraries into one file, then leaves those parts out.

use std::ops::Range;
use std::path::Path;

use serde_json::Value;
use tempfile::TempDir;

use super::crates::with_provided_crates;
use super::graph::array_items;
use super::manifest::edition;
use crate::compile::{Artifact, Build, BuildError, Compilation, Inputs, SourceKind};
use crate::error::Result;
use crate::process::CaptureLimit;
use crate::settings::Language;

const LINT_FLAGS: [&str; 4] = [
    "--error-format=json",
    "--json=diagnostic-short",
    "--cap-lints=warn",
    "-Adead_code",
];

/// Returns the spans of bytes that hold the names of dead items and of unused imports, or `None` if
/// the source does not compile. Only code that the caller has marked `#[warn(unused)]` can be
/// reported as dead, since `LINT_FLAGS` allows dead code elsewhere.
pub fn unused_spans(build: &mut Build) -> Result<Option<Vec<Range<usize>>>> {
    let SourceKind::Code { language, entry } = &build.request.source.kind else {
        return Ok(None);
    };
    let language = without_code_generation(language);
    let compilation = plan_lint(build, &language, entry)?;

    let out = TempDir::new_in(build.builder.cache.scratch())?;
    match compilation.compile(build, out.path(), &mut Inputs::default()) {
        Ok(()) => {}
        Err(BuildError::DoesNotCompile(_)) => return Ok(None),
        Err(BuildError::Unable(error)) => return Err(error),
    }
    // Compiling has saved rustc's messages in `out`, and an `Artifact` knows how to read them.
    let artifact = Artifact {
        folder: out.path().to_owned(),
        ..Artifact::default()
    };
    let rustc_output = artifact.compiler_output(build.root());
    let messages = serde_json::Deserializer::from_slice(&rustc_output).into_iter::<Value>();
    let mut spans: Vec<Range<usize>> = Vec::new();
    for message in messages.map_while(Result::ok) {
        spans.extend(unused_spans_in(&message));
    }
    Ok(Some(spans))
}

/// Returns the language with a command that only checks the source, as `cargo check` does.
fn without_code_generation(language: &Language) -> Language {
    let mut language = language.clone();
    for word in &mut language.compile {
        if word.starts_with("--emit=") {
            *word = "--emit=metadata".to_owned();
        }
    }
    language
}

fn plan_lint<'a>(
    build: &mut Build,
    language: &'a Language,
    entry: &Path,
) -> Result<Compilation<'a>> {
    let mut compilation = Compilation::new(build, language, entry)?.with_flags(LINT_FLAGS);
    // A solution may have no `main` if the problem supplies one in a grader.
    if build.request.source.grader.is_some() {
        compilation.added_flags.push("--crate-type=lib".into());
    }
    let edition = edition(build.root(), build.request.settings)?;
    compilation.values.set("edition", [edition]);
    let mut compilation =
        with_provided_crates(build, &compilation).map_err(BuildError::into_error)?;
    compilation.capture = CaptureLimit::Everything;
    Ok(compilation)
}

/// Returns the spans that one of rustc's JSON messages reports as unused.
fn unused_spans_in(message: &Value) -> Vec<Range<usize>> {
    let lint_name = message["code"]["code"].as_str();
    if !matches!(lint_name, Some("dead_code" | "unused_imports")) {
        return Vec::new();
    }
    array_items(&message["spans"])
        .filter(|span| span["is_primary"] == true)
        // What is dead in one use of a macro may be needed in another.
        .filter(|span| span["expansion"].is_null())
        .filter_map(byte_range)
        .collect()
}

fn byte_range(span: &Value) -> Option<Range<usize>> {
    let start = span["byte_start"].as_u64()? as usize;
    let end = span["byte_end"].as_u64()? as usize;
    Some(start..end)
}
