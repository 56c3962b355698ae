//! The document that `judge stress --format json` prints. Its field names are promised to scripts.

use serde::Serialize;

use super::printer::what_is_checked;
use crate::error::Message;
use crate::report::json;
use crate::results::{Run, Status};
use crate::workflow::generating::stress::{Coverage, InputOrigin, StressFailure, StressReport};

/// A longer input is left out. It is in the saved file, or else is of no use to a reader.
const MAX_QUOTED_BYTES: usize = 64 << 10;

#[derive(Serialize)]
struct Body<'a> {
    /// The seed of the first input.
    seed: u64,
    /// How many inputs were tried.
    rounds: u64,
    /// What the outputs were compared with, as in "against slow.py".
    checking: String,
    coverage: &'a Coverage,
    failure: Option<Failure<'a>>,
    #[serde(flatten)]
    results: json::Results,
}

#[derive(Serialize)]
struct Failure<'a> {
    /// A generator makes the failing input, as it was before shrinking, from this and `size`.
    seed: u64,
    size: u64,
    /// Where that input came from.
    origin: &'static str,
    /// The path of the case that holds the shrunk input, unless that was not saved.
    saved: Option<&'a str>,
    /// Whether that case was added now, and did not exist already.
    is_new: bool,
    input: Option<String>,
    /// A still smaller input that fails, but that may break the problem's rules.
    unvalidated_input: Option<String>,
    fully_shrunk: bool,
}

/// Makes the JSON text. `notes` are those on the problem's files, which come before the stress
/// test's own.
pub fn document(
    report: &StressReport,
    first_seed: u64,
    status: Status,
    mut notes: Vec<Message>,
) -> String {
    notes.extend_from_slice(&report.notes);
    let mut run = Run::default();
    if let Some(failure) = &report.failure {
        run.results.push(failure.result.clone());
    }
    let body = Body {
        seed: first_seed,
        rounds: report.rounds,
        checking: what_is_checked(&report.judging_tools),
        coverage: &report.coverage,
        failure: report.failure.as_ref().map(failure_object),
        results: json::results(&run),
    };
    json::document(status, body, &[], &notes)
}

fn failure_object(failure: &StressFailure) -> Failure<'_> {
    let StressFailure {
        args,
        shrunk,
        saved,
        ..
    } = failure;
    Failure {
        seed: args.seed,
        size: args.size,
        origin: origin_name(&failure.origin),
        saved: saved.as_ref().map(|saved| saved.case.label.as_str()),
        is_new: saved.as_ref().is_some_and(|saved| saved.is_new),
        input: quoted(&shrunk.valid.sample.input),
        unvalidated_input: shrunk
            .unvalidated
            .as_ref()
            .and_then(|smaller| quoted(&smaller.sample.input)),
        fully_shrunk: shrunk.is_complete,
    }
}

fn origin_name(origin: &InputOrigin) -> &'static str {
    match origin {
        InputOrigin::OwnCase(_) => "case",
        InputOrigin::Generator => "generator",
        InputOrigin::Smallest => "smallest",
        InputOrigin::Random => "random",
        InputOrigin::Special => "special",
        InputOrigin::ChangedCase(_) => "changed_case",
        InputOrigin::Large => "large",
    }
}

fn quoted(input: &[u8]) -> Option<String> {
    if input.len() > MAX_QUOTED_BYTES {
        return None;
    }
    Some(String::from_utf8_lossy(input).into_owned())
}
