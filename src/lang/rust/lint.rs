//! Asks rustc which parts of a program are unused, without building it.

use std::ops::Range;

use serde_json::Value;
use tempfile::TempDir;

use super::crates::with_provided_crates;
use super::manifest::edition;
use crate::compile::{Artifact, Build, BuildError, Compilation, Inputs, SourceKind};
use crate::error::Result;
use crate::process::CaptureLimit;
use crate::settings::Language;

const FLAGS: &str = "--error-format=json --json=diagnostic-short --cap-lints=warn -Adead_code";

/// The spans of bytes that hold the names of dead items and of unused imports. `None` if the
/// source does not compile. Only code under `#[warn(unused)]` can be dead; the rest counts as used.
pub fn unused_spans(build: &mut Build) -> Result<Option<Vec<Range<usize>>>> {
    let (root, source) = (build.root(), build.request.source);
    let SourceKind::Code { language, entry } = &source.kind else {
        return Ok(None);
    };
    let mut language = Language::clone(language);
    for word in language
        .compile
        .iter_mut()
        .filter(|word| word.starts_with("--emit="))
    {
        *word = "--emit=metadata".to_owned();
    }
    let mut compilation = Compilation::new(build, &language, entry)?.with_flags(FLAGS.split(' '));
    // With a grader it may have no `main`.
    compilation
        .added_flags
        .extend(source.grader.as_ref().map(|_| "--crate-type=lib".into()));
    compilation
        .values
        .set("edition", [edition(root, build.request.settings)?]);
    let mut compilation =
        with_provided_crates(build, &compilation).map_err(BuildError::into_error)?;
    compilation.capture = CaptureLimit::Everything;

    let out = TempDir::new_in(build.builder.cache.scratch())?;
    match compilation.compile(build, out.path(), &mut Inputs::default()) {
        Err(BuildError::DoesNotCompile(_)) => return Ok(None),
        outcome => outcome.map_err(BuildError::into_error)?,
    }
    let said = Artifact {
        folder: out.path().to_owned(),
        ..Artifact::default()
    }
    .said(root);
    let messages = serde_json::Deserializer::from_slice(&said).into_iter::<Value>();
    Ok(Some(
        messages
            .map_while(Result::ok)
            .flat_map(|message| spans_of(&message))
            .collect(),
    ))
}

fn spans_of(message: &Value) -> Vec<Range<usize>> {
    let is_wanted = ["dead_code", "unused_imports"]
        .iter()
        .any(|it| message["code"]["code"] == *it);
    let spans = message["spans"].as_array().into_iter().flatten();
    // What is dead in one use of a macro may be needed in another.
    let own = spans.filter(|it| is_wanted && it["is_primary"] == true && it["expansion"].is_null());
    own.filter_map(|it| {
        Some(it["byte_start"].as_u64()? as usize..it["byte_end"].as_u64()? as usize)
    })
    .collect()
}
