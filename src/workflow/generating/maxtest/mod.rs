//! `judge maxtest`: measures a solution's time and memory on the largest inputs.
//!
//! The inputs come from the problem's *spec*, a description of the input's format and bounds, or
//! from its *generator*, a program that prints an input. A spec gives several inputs of the largest
//! size, in *shapes* such as random, sorted and extreme. A generator gives a few random ones. The
//! inputs have no answers, so the outputs are not checked.
//!
//! - `choose_spec.rs` picks the spec or the generator, and `inputs.rs` makes the inputs.
//! - `slowness.rs` times smaller inputs after a time-out, and `growth.rs` decides which ones.
//! - `report.rs` holds the results, and `save.rs` keeps inputs as cases.

mod choose_spec;
mod growth;
mod inputs;
mod report;
mod save;
mod slowness;

use super::input_source::InputSource;
use super::spec_warnings::spec_warnings;
use crate::compile::{BuildRequest, Source};
use crate::error::{Message, Result};
use crate::input::Bounds;
use crate::judge::{CaseJudge, Session, build_with_checks, prepare_one};
use crate::problem::{Case, Problem, Role};
use crate::verdict::Verdict;
use crate::workspace::sole_solution;
use choose_spec::{check_upper_bounds, choose_spec};
pub use growth::{Factor, Growth};
use inputs::{InputMaker, LargeInput, list_shapes};
pub use report::{MaxtestEvent, MaxtestReport, Measurement, Slowness};
pub use save::save;
use slowness::explain_time_outs;

/// Measures the problem's solution on each large input, and runs it there with run-time checks on.
/// If it is too slow, this also finds what its time depends on.
pub fn maxtest(
    session: &Session,
    problem: &Problem,
    asked_size: Option<u64>,
    announce: &dyn Fn(MaxtestEvent) -> Result<()>,
) -> Result<MaxtestReport> {
    let source = &sole_solution(problem)?.source;
    let mut report = MaxtestReport::default();
    let spec = choose_spec(problem, asked_size)?;
    // The outputs are not checked, so the checker and the reference solution are not built.
    let mut roles = vec![Role::Interactor, Role::Validator];
    match spec {
        Some(spec) => check_upper_bounds(spec, &problem.name, asked_size, &mut report.notes)?,
        None => roles.push(Role::Generator),
    }
    let (judge, [solution]) =
        prepare_one(session, problem, &roles, [problem.build_request(source)])?;
    let bounds = spec.map(Bounds::of);
    let generator = InputSource::from_generator(judge.clone());
    let shapes = list_shapes(bounds.as_ref(), generator.as_ref());
    let maker = InputMaker {
        session,
        judge: &judge,
        asked_size,
    };
    let inputs = maker.make_all(&shapes, &mut report.notes)?;

    let mut doubts: Vec<Message> = match spec {
        Some(spec) => spec_warnings(problem, spec),
        None => Vec::new(),
    };

    // Nothing else runs while the solution is timed.
    for LargeInput { shape, bytes } in inputs {
        session.progress.begin(&format!("measuring {shape}"), 0);
        let case = Case::generated(&bytes);
        let result = session
            .with_worker(|worker| judge.judge_without_validating(worker, &solution, &case))?;
        let measurement = Measurement {
            shape,
            input: bytes,
            result,
            checked_run: None,
        };
        if measurement.has_failed() {
            announce(MaxtestEvent::Doubts(&std::mem::take(&mut doubts)))?;
        }
        announce(MaxtestEvent::Measured(&measurement))?;
        report.measurements.push(measurement);
    }
    run_with_checks(session, &judge, source, &mut report.measurements)?;
    if report.shows_a_fault() {
        announce(MaxtestEvent::Doubts(&doubts))?;
    } else if spec.is_some_and(|spec| !spec.unchecked.is_empty()) {
        // A pass says less about the solution if its inputs break a guarantee.
        report.notes.extend(doubts);
    }
    report.slownesses = explain_time_outs(&maker, &solution, &shapes, &report.measurements)?;
    Ok(report)
}

/// Runs a build with run-time checks on the inputs. These runs are not timed, so they share the
/// workers.
fn run_with_checks(
    session: &Session,
    judge: &CaseJudge,
    source: &Source,
    measurements: &mut [Measurement],
) -> Result<()> {
    // An input that exceeded a limit would only do so again.
    let is_worth_running = |measurement: &Measurement| {
        !measurement.has_failed() || measurement.result.verdict() == Verdict::RuntimeError
    };
    if !measurements.iter().any(is_worth_running) {
        return Ok(());
    }
    session.progress.begin("building with checks on", 0);
    let request = BuildRequest::solution(source, judge.settings);
    let Some(build) = session.with_worker(|worker| build_with_checks(session, worker, request))?
    else {
        return Ok(());
    };
    session
        .progress
        .begin("running with checks on", measurements.len());
    let runs = session.map(measurements, |worker, measurement| {
        if !is_worth_running(measurement) {
            return Ok(None);
        }
        let case = Case::generated(&measurement.input);
        judge.run_with_checks(worker, &build, &case).map(Some)
    })?;
    for (measurement, run) in measurements.iter_mut().zip(runs) {
        measurement.checked_run = run;
    }
    Ok(())
}
