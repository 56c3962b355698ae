//! Finds the line at fault: by a rerun with run-time checks on, or else by what the compiler suspects.

use std::io::Read;
use std::path::Path;

use super::case_judge::CaseJudge;
use super::excerpts::Evidence;
use super::session::{Session, Worker};
use crate::compile::{BuildError, BuildRequest, Source, Variant};
use crate::error::Result;
use crate::files::read_ordinary;
use crate::hint::Hint;
use crate::lang::{self, Built, Suspicion, Warning};
use crate::problem::Case;
use crate::process::CaptureLimit;
use crate::results::CaseResult;
use crate::settings::Settings;
use crate::text::clip;
use crate::verdict::Verdict;

const SLOWDOWN: u32 = 4;
/// The square of a smaller number fits in 32 bits.
const LARGE_NUMBER: u64 = 46_341;

/// `judged` is the build that failed.
pub fn is_explainable(source: &Source, judged: &Built, result: &CaseResult) -> bool {
    matches!(
        result.verdict(),
        Verdict::WrongAnswer | Verdict::RuntimeError
    ) && (judged.is_local
        || source
            .language()
            .is_some_and(|language| !language.diagnostic_flags.is_empty()))
}

fn with_checks(optimised: BuildRequest) -> BuildRequest {
    let limits = optimised.settings.limits().relaxed(SLOWDOWN);
    BuildRequest {
        limits,
        variant: Variant::Diagnostic,
        ..optimised
    }
}

/// `None` if the language has no run-time checks, or no sanitizer library is installed.
pub fn checked_build(
    session: &Session,
    worker: &mut Worker,
    optimised: BuildRequest,
) -> Result<Option<Built>> {
    if optimised
        .source
        .language()
        .is_none_or(|language| language.diagnostic_flags.is_empty())
    {
        return Ok(None);
    }
    match lang::build(&mut session.start_build(worker, with_checks(optimised))) {
        Err(BuildError::DoesNotCompile(_)) => Ok(None),
        built => built.map(Some).map_err(BuildError::into_error),
    }
}

/// What was found, if it adds to what `result` says. `judged` is the build that failed.
pub fn explain(
    session: &Session,
    worker: &mut Worker,
    (judge, judged): &(CaseJudge, Built),
    source: &Source,
    case: &Case,
    result: &CaseResult,
) -> Result<Option<Hint>> {
    let root = &session.builder.places.root;
    let said = result.finding.message.as_deref().unwrap_or_default();
    if judged.is_local && fails_only_locally(session, worker, judge, source, case, result)? {
        let hint = "it passes without --debug: look at the code that runs only with LOCAL or without ONLINE_JUDGE, whose debug prints belong on stderr";
        return Ok(Some(Hint::Explanation(hint.to_owned())));
    }
    if judged.variant == Variant::Debug && result.verdict() == Verdict::RuntimeError {
        return Ok(None);
    }
    let mut warnings = judged.warnings(root);
    if let Some(checked) = checked_build(
        session,
        worker,
        BuildRequest::solution(source, judge.settings),
    )? {
        let run = judge.run(worker, &checked, case, CaptureLimit::Ends)?.run;
        let crash = checked.crash(&run).filter(|_| !run.succeeded());
        if let Some(check) = crash.and_then(|crash| crash.check) {
            let is_known = result.verdict() == Verdict::RuntimeError
                && checked
                    .place_of(&check)
                    .is_some_and(|it| said.contains(&format!("{it}:")));
            return Ok((!is_known).then(|| Hint::Explanation(checked.describe(&check))));
        }
        warnings.extend(checked.warnings(root));
    }
    let can_narrow = has_large_numbers(case, judge.settings)?;
    let suspects = warnings
        .iter()
        .filter_map(|it| Some((judged.suspicion(it)?, it)));
    let suspects = suspects.filter(|&(suspicion, warning)| {
        suspicion != Suspicion::Narrowing || can_narrow && !is_reduced(warning, root)
    });
    Ok(suspects
        .min_by_key(|suspect| suspect.0)
        .map(|(suspicion, Warning { place, text })| {
            let fault = match suspicion {
                Suspicion::Uninitialised => "uninitialised variable",
                Suspicion::Narrowing => "possible narrowing overflow",
            };
            let text = text.split(" [-W").next().unwrap_or(text);
            Hint::Explanation(clip(&format!("{fault} at {place}: {text}"), 300))
        }))
}

/// Whether a case that a debug build failed is passed by the build that has `ONLINE_JUDGE`.
fn fails_only_locally(
    session: &Session,
    worker: &mut Worker,
    judge: &CaseJudge,
    source: &Source,
    case: &Case,
    result: &CaseResult,
) -> Result<bool> {
    let has_checks = source
        .language()
        .is_some_and(|language| !language.diagnostic_flags.is_empty());
    let said = result.finding.message.as_deref().unwrap_or_default();
    // A failed check is the fault that --debug is there to find, though the usual build may pass.
    if result.verdict() == Verdict::RuntimeError && (has_checks || said.contains("AssertionError"))
    {
        return Ok(false);
    }
    let usual = BuildRequest::solution(source, judge.settings);
    let request = if has_checks {
        with_checks(usual)
    } else {
        usual
    };
    let built = match lang::build(&mut session.start_build(worker, request)) {
        Err(BuildError::DoesNotCompile(_)) => return Ok(false),
        built => built.map_err(BuildError::into_error)?,
    };
    // The files that the report names hold what the debug build wrote, and have to stay.
    let brief = CaseJudge {
        evidence: Evidence::default(),
        ..judge.clone()
    };
    Ok(brief.judge_valid(worker, &built, case)?.finding.passed())
}

/// Whether a value that needs 64 bits is likely to arise.
fn has_large_numbers(case: &Case, settings: &Settings) -> Result<bool> {
    let mut text: Vec<u8> = Vec::new();
    for file in [case.open_input(settings)?]
        .into_iter()
        .chain(case.open_answer(settings)?)
    {
        file.reader.take(1 << 20).read_to_end(&mut text)?;
        text.push(b'\n');
    }
    let text = String::from_utf8_lossy(&text);
    let mut numbers = text
        .split_whitespace()
        .filter_map(|word| word.parse::<i64>().ok());
    Ok(numbers.any(|number| number.unsigned_abs() >= LARGE_NUMBER))
}

/// Whether the line takes a remainder, after which an `int` is usually enough.
fn is_reduced(Warning { place, .. }: &Warning, root: &Path) -> bool {
    let mut parts = place.split(':');
    let text = read_ordinary(&root.join(parts.next().unwrap_or_default())).unwrap_or_default();
    let number = parts
        .next()
        .and_then(|number| number.parse::<usize>().ok())
        .unwrap_or(1);
    let text = String::from_utf8_lossy(&text);
    let line = text
        .lines()
        .nth(number.saturating_sub(1))
        .unwrap_or_default();
    // What is between quotes may be a format of `printf`.
    line.split('"').step_by(2).any(|code| code.contains('%'))
}
