//! Looks for the line that made a solution fail a case.
//!
//! The solution is built again with run-time checks, such as those for overflow and for indexes out
//! of range, and is run on the case. If no check fails, a compiler warning may still name the line.
//!
//! A debug build, which `--debug` asks for, has those checks too. It also defines the macro `LOCAL`
//! in place of `ONLINE_JUDGE`, which turns on code that the author meant only for their machine.

use std::io::Read;
use std::path::Path;

use super::excerpts::ExcerptOptions;
use super::failure::FailureToExplain;
use crate::compile::{BuildError, BuildRequest, Source, Variant};
use crate::error::Result;
use crate::files::{Opened, read_regular_file};
use crate::hint::Hint;
use crate::judge::running::{Session, Worker};
use crate::lang::{Built, Suspicion, Warning};
use crate::problem::Case;
use crate::process::CaptureLimit;
use crate::settings::Settings;
use crate::text::clip;
use crate::verdict::Verdict;

/// A build with run-time checks gets this many times the usual limits.
pub const CHECKS_SLOWDOWN: u32 = 4;
/// This is the smallest number whose square does not fit in a signed 32-bit integer.
const LARGE_NUMBER: u64 = 46_341;
/// Large numbers are looked for in this much of the input, and of the answer.
const SEARCHED_BYTES: u64 = 1 << 20;
const MAX_EXPLANATION_CHARACTERS: usize = 300;

const LOCAL_CODE_HINT: &str = "it passes without --debug: look at the code that runs only with LOCAL or without ONLINE_JUDGE, whose debug prints belong on stderr";

fn has_run_time_checks(source: &Source) -> bool {
    source
        .language()
        .is_some_and(|language| !language.diagnostic_flags.is_empty())
}

/// Whether [`find_cause`] has any chance of finding something.
pub fn may_have_cause(failure: FailureToExplain) -> bool {
    matches!(
        failure.result.verdict(),
        Verdict::WrongAnswer | Verdict::RuntimeError
    ) && (failure.failed_build.is_local || has_run_time_checks(failure.source))
}

/// Builds what `request` asks for, but with run-time checks. Returns `None` if the language has no
/// such checks, or if that build fails, as it does where no sanitizer library is installed.
pub fn build_with_checks(
    session: &Session,
    worker: &mut Worker,
    request: BuildRequest,
) -> Result<Option<Built>> {
    if !has_run_time_checks(request.source) {
        return Ok(None);
    }
    let with_checks = BuildRequest {
        limits: request.settings.limits().relaxed(CHECKS_SLOWDOWN),
        variant: Variant::Diagnostic,
        ..request
    };
    build_if_it_compiles(session, worker, with_checks)
}

fn build_if_it_compiles(
    session: &Session,
    worker: &mut Worker,
    request: BuildRequest,
) -> Result<Option<Built>> {
    match session.build(worker, request) {
        Ok(built) => Ok(Some(built)),
        Err(BuildError::DoesNotCompile(_)) => Ok(None),
        Err(BuildError::Unable(error)) => Err(error),
    }
}

/// Gives a hint on what caused the failure, or `None` if it finds nothing that the failure's result
/// does not say already.
pub fn find_cause(
    session: &Session,
    worker: &mut Worker,
    failure: FailureToExplain,
) -> Result<Option<Hint>> {
    let FailureToExplain {
        judge,
        source,
        failed_build,
        case,
        result,
    } = failure;
    if failed_build.is_local && fails_only_with_local_code(session, worker, failure)? {
        return Ok(Some(Hint::Explanation(LOCAL_CODE_HINT.to_owned())));
    }
    let has_crashed = result.verdict() == Verdict::RuntimeError;
    // A debug build has the checks on, so its crash has said all that they can.
    if failed_build.variant == Variant::Debug && has_crashed {
        return Ok(None);
    }

    let root = &session.builder.places.root;
    let mut warnings = failed_build.warnings(root);
    let request = BuildRequest::solution(source, judge.settings);
    if let Some(checked) = build_with_checks(session, worker, request)? {
        let run = judge.run(worker, &checked, case, CaptureLimit::Ends)?.run;
        if !run.succeeded()
            && let Some(check) = checked.crash(&run).and_then(|crash| crash.check)
        {
            let message = result.finding.message.as_deref().unwrap_or_default();
            // If the crash's own message names the same line, the check adds nothing.
            let is_named = |place: String| message.contains(&format!("{place}:"));
            if has_crashed && checked.place_of(&check).is_some_and(is_named) {
                return Ok(None);
            }
            return Ok(Some(Hint::Explanation(checked.describe(&check))));
        }
        warnings.extend(checked.warnings(root));
    }
    likeliest_warning(failure, &warnings, root)
}

/// Whether a case that a debug build failed is passed by a build that defines `ONLINE_JUDGE` in
/// place of `LOCAL`.
fn fails_only_with_local_code(
    session: &Session,
    worker: &mut Worker,
    failure: FailureToExplain,
) -> Result<bool> {
    let FailureToExplain {
        judge,
        source,
        case,
        result,
        ..
    } = failure;
    let has_checks = has_run_time_checks(source);
    let message = result.finding.message.as_deref().unwrap_or_default();
    // This crash may be a failed check, which is just what --debug is there to find. It must not be
    // blamed on `LOCAL` code, even if the usual build passes.
    if result.verdict() == Verdict::RuntimeError
        && (has_checks || message.contains("AssertionError"))
    {
        return Ok(false);
    }
    let request = BuildRequest::solution(source, judge.settings);
    let online_build = if has_checks {
        build_with_checks(session, worker, request)?
    } else {
        build_if_it_compiles(session, worker, request)?
    };
    let Some(online_build) = online_build else {
        return Ok(false);
    };
    // Long outputs are saved in files that the report names. With the default options this run
    // saves none, and so cannot overwrite those of the debug build.
    let mut brief_judge = judge.clone();
    brief_judge.excerpt_options = ExcerptOptions::default();
    let online_result = brief_judge.judge_without_validating(worker, &online_build, case)?;
    Ok(online_result.finding.passed())
}

/// Picks the compiler warning that is most likely to be about the failure.
fn likeliest_warning(
    failure: FailureToExplain,
    warnings: &[Warning],
    root: &Path,
) -> Result<Option<Hint>> {
    let may_overflow = has_large_numbers(failure.case, failure.judge.settings)?;
    let mut suspects: Vec<(Suspicion, &Warning)> = Vec::new();
    for warning in warnings {
        let Some(suspicion) = failure.failed_build.suspicion(warning) else {
            continue;
        };
        let is_plausible = match suspicion {
            Suspicion::Uninitialised => true,
            Suspicion::Narrowing => may_overflow && !takes_a_remainder(warning, root),
        };
        if is_plausible {
            suspects.push((suspicion, warning));
        }
    }
    // The suspicions are ordered with the strongest first.
    let Some((suspicion, warning)) = suspects.into_iter().min_by_key(|&(suspicion, _)| suspicion)
    else {
        return Ok(None);
    };
    let fault = match suspicion {
        Suspicion::Uninitialised => "uninitialised variable",
        Suspicion::Narrowing => "possible narrowing overflow",
    };
    // GCC ends a warning with its flag, such as `[-Wconversion]`.
    let without_flag = warning.text.split(" [-W").next().unwrap_or(&warning.text);
    let explanation = format!("{fault} at {}: {without_flag}", warning.place);
    Ok(Some(Hint::Explanation(clip(
        &explanation,
        MAX_EXPLANATION_CHARACTERS,
    ))))
}

/// Whether the input or the answer suggests that a value which needs 64 bits will arise.
fn has_large_numbers(case: &Case, settings: &Settings) -> Result<bool> {
    if starts_with_large_numbers(case.open_input(settings)?)? {
        return Ok(true);
    }
    match case.open_answer(settings)? {
        Some(answer) => starts_with_large_numbers(answer),
        None => Ok(false),
    }
}

fn starts_with_large_numbers(file: Opened) -> Result<bool> {
    let mut start: Vec<u8> = Vec::new();
    file.reader.take(SEARCHED_BYTES).read_to_end(&mut start)?;
    Ok(String::from_utf8_lossy(&start)
        .split_whitespace()
        .filter_map(|word| word.parse::<i64>().ok())
        .any(|number| number.unsigned_abs() >= LARGE_NUMBER))
}

/// Whether the warning's line has a `%`, after which a value usually does fit in an `int`.
fn takes_a_remainder(warning: &Warning, root: &Path) -> bool {
    // The place has the form `file:line:column`.
    let mut parts = warning.place.split(':');
    let file = parts.next().unwrap_or_default();
    let line_number: usize = parts
        .next()
        .and_then(|digits| digits.parse().ok())
        .unwrap_or(1);
    let bytes = read_regular_file(&root.join(file)).unwrap_or_default();
    let source = String::from_utf8_lossy(&bytes);
    let line = source
        .lines()
        .nth(line_number.saturating_sub(1))
        .unwrap_or_default();
    // Every second piece is inside quotes, where a `%` may belong to a format of `printf`.
    line.split('"').step_by(2).any(|code| code.contains('%'))
}
