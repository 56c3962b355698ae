//! `judge maxtest`: measures a solution's time and memory on the largest inputs.
//!
//! The inputs come from the problem's *spec*, a description of the input's format and bounds, or
//! from its *generator*, a program that prints an input. A spec gives several inputs of the largest
//! size, in shapes such as random, sorted and extreme. A generator gives a few random ones. The
//! inputs have no answers, so the outputs are not checked.

use std::collections::HashSet;

use xxhash_rust::xxh3::xxh3_128;

use super::growth::{Growth, estimate_growth};
use super::input_source::{GeneratorArgs, InputSource};
use super::sample::is_failure;
use super::spec_warnings::spec_warnings;
use crate::compile::{BuildRequest, Source};
use crate::error::{Error, Message, Result, bail};
use crate::files::Existing;
use crate::input::largest::{self, EXTREME, MainSize, UnboundedNames};
use crate::input::{Bounds, GenerateOptions, Scale, Spec, generate};
use crate::judge::{self, CaseJudge, Session, prepare_one};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::results::CaseResult;
use crate::verdict::Verdict;
use crate::workspace::{Workspace, sole_solution};

const INPUTS_FROM_GENERATOR: u64 = 3;

/// The solution's run on one large input.
pub struct Measurement {
    pub shape: String,
    pub input: Vec<u8>,
    pub result: CaseResult,
    pub checked_run: CheckedRun,
}

/// How a build with run-time checks, such as those for overflow, did on an input. That build is
/// slow, so it is run on only one of the inputs.
#[derive(PartialEq)]
pub enum CheckedRun {
    NotRun,
    Clean,
    /// This holds the description of the check that failed.
    Caught(String),
}

impl Measurement {
    /// Whether the build that is timed crashed or exceeded a limit.
    pub fn has_failed(&self) -> bool {
        is_failure(&self.result)
    }

    fn shows_a_fault(&self) -> bool {
        self.has_failed() || matches!(self.checked_run, CheckedRun::Caught(_))
    }
}

#[derive(Default)]
pub struct MaxtestReport {
    pub measurements: Vec<Measurement>,
    /// An estimate of the time at full size, if the solution was too slow to reach it.
    pub growth: Option<Growth>,
    pub notes: Vec<Message>,
}

impl MaxtestReport {
    pub fn shows_a_fault(&self) -> bool {
        self.measurements.iter().any(Measurement::shows_a_fault)
    }
}

/// One way to make a large input.
struct Shape<'a> {
    name: String,
    origin: ShapeOrigin<'a>,
}

enum ShapeOrigin<'a> {
    Spec {
        bounds: &'a Bounds<'a>,
        scale: Scale,
    },
    Generator {
        source: &'a InputSource<'a>,
        seed: u64,
    },
}

/// Holds an input below its full size, to see how the time grows.
#[derive(Clone, Copy)]
enum Cap {
    Size(u64),
    /// The problem's main size is the value of a number, as when the input is a single `n`.
    Value(i128),
}

/// The solution, ready to be measured.
struct Measurer<'a> {
    session: &'a Session,
    judge: &'a CaseJudge<'a>,
    solution: &'a Built,
    /// The size that the user gave with `--size`.
    asked_size: Option<u64>,
}

/// Measures the problem's solution on each large input. If it is too slow, this also estimates how
/// long it would take. `announce` is told each measurement as soon as it is made.
pub fn maxtest(
    session: &Session,
    problem: &Problem,
    asked_size: Option<u64>,
    announce: &dyn Fn(&Measurement) -> Result<()>,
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

    let measurer = Measurer {
        session,
        judge: &judge,
        solution: &solution,
        asked_size,
    };
    let first_too_slow = measurer.measure_all(&shapes, &mut report, announce)?;
    measurer.run_one_with_checks(source, &mut report.measurements)?;
    if let Some(shape) = first_too_slow
        && let Some(main_size) = main_size(bounds.as_ref(), asked_size)
    {
        report.growth = measurer.measure_growth(shape, main_size)?;
    }
    // A spec's inputs may be illegal. That matters if one shows a fault, or if the statement has
    // guarantees that the spec cannot check.
    if let Some(spec) = spec
        && (report.shows_a_fault() || !spec.unchecked.is_empty())
    {
        report.notes.extend(spec_warnings(problem, spec));
    }
    Ok(report)
}

/// Gives the spec that is to make the inputs, or `None` if the generator is. Only a spec knows the
/// problem's limits, so the generator is used only if the user gives a size.
fn choose_spec(problem: &Problem, asked_size: Option<u64>) -> Result<Option<&Spec>> {
    let name = &problem.name;
    let has_generator = problem.tools.has(Role::Generator);
    if has_generator && asked_size.is_some() {
        return Ok(None);
    }
    match &problem.spec {
        Some(Ok(spec)) => Ok(Some(spec)),
        Some(Err(broken_spec)) => Err(broken_spec.clone()),
        None if has_generator => bail!(
            "maxtest cannot tell which SIZE makes {name}'s generator print its largest input",
            help = "give it with --size N"
        ),
        None => bail!(
            "maxtest needs the bounds of {name}'s input, which only its statement has",
            help = "{}",
            paste_advice(name)
        ),
    }
}

fn paste_advice(name: &str) -> String {
    format!("paste its page into `judge spec {name} --statement -`")
}

/// Refuses a spec that has no upper bound for some count or length, unless the user gives a size.
/// Adds a note if it has none for some other number.
fn check_upper_bounds(
    spec: &Spec,
    name: &str,
    asked_size: Option<u64>,
    notes: &mut Vec<Message>,
) -> Result<()> {
    let UnboundedNames {
        sizes: open_sizes,
        values: open_values,
    } = largest::unbounded_names(spec);
    let states_a_size = largest::main_size(&Bounds::of(&spec.without_guesses())).is_some();
    if asked_size.is_none() && (!open_sizes.is_empty() || !states_a_size) {
        let open = if open_sizes.is_empty() {
            open_values
        } else {
            open_sizes
        };
        bail!(
            "the spec of {name} states no upper bound for {}",
            open.join(", "),
            help = "{}, or write the bounds in the spec",
            paste_advice(name)
        );
    }
    if !open_values.is_empty() {
        notes.push(
            format!(
                "the spec only guesses at the range of {}",
                open_values.join(", ")
            )
            .into(),
        );
    }
    Ok(())
}

fn list_shapes<'a>(
    bounds: Option<&'a Bounds<'a>>,
    generator: Option<&'a InputSource<'a>>,
) -> Vec<Shape<'a>> {
    let mut shapes: Vec<Shape> = Vec::new();
    if let Some(bounds) = bounds {
        for shape in largest::input_shapes(bounds) {
            shapes.push(Shape {
                name: shape.name.to_owned(),
                origin: ShapeOrigin::Spec {
                    bounds,
                    scale: shape.scale,
                },
            });
        }
    }
    if let Some(source) = generator {
        for seed in 1..=INPUTS_FROM_GENERATOR {
            shapes.push(Shape {
                name: format!("seed_{seed}"),
                origin: ShapeOrigin::Generator { source, seed },
            });
        }
    }
    shapes
}

/// Gives the size that the solution's time most likely depends on, with its largest value.
fn main_size(bounds: Option<&Bounds>, asked_size: Option<u64>) -> Option<MainSize> {
    let Some(mut main_size) = bounds.and_then(largest::main_size) else {
        return Some(MainSize {
            name: "size".to_owned(),
            max: asked_size?.into(),
            is_value: false,
        });
    };
    if let Some(asked_size) = asked_size {
        main_size.max = main_size.max.min(asked_size.into());
    }
    Some(main_size)
}

impl Measurer<'_> {
    /// Runs the solution on one input at a time, so that nothing disturbs the measurements.
    /// Returns the first shape on which it was too slow.
    fn measure_all<'a>(
        &self,
        shapes: &'a [Shape<'a>],
        report: &mut MaxtestReport,
        announce: &dyn Fn(&Measurement) -> Result<()>,
    ) -> Result<Option<&'a Shape<'a>>> {
        let mut seen_inputs: HashSet<u128> = HashSet::new();
        let mut first_too_slow: Option<&Shape> = None;
        for shape in shapes {
            let name = &shape.name;
            self.session.progress.begin(&format!("measuring {name}"), 0);
            let input = match self.make_input(shape, None) {
                Ok(input) => input,
                // A spec's rules may rule out one shape and still allow the others.
                Err(error) if error != Error::Cancelled && !report.measurements.is_empty() => {
                    report.notes.push(
                        error
                            .within(format_args!("there is no {name} input"))
                            .message(),
                    );
                    continue;
                }
                Err(error) => return Err(error),
            };
            let is_new = seen_inputs.insert(xxh3_128(&input));
            if !is_new {
                continue;
            }
            let case = Case::generated(&input);
            if let Some(failure) = self
                .session
                .with_worker(|worker| self.judge.validate(worker, &case))?
            {
                bail!(
                    "on the {name} input, {}",
                    failure.text,
                    help = "correct the validator, or the spec or generator that made the input"
                );
            }
            let result = self.run(&case)?;
            if result.verdict() == Verdict::TimeLimit && first_too_slow.is_none() {
                first_too_slow = Some(shape);
            }
            let measurement = Measurement {
                shape: name.clone(),
                input,
                result,
                checked_run: CheckedRun::NotRun,
            };
            announce(&measurement)?;
            report.measurements.push(measurement);
        }
        Ok(first_too_slow)
    }

    fn make_input(&self, shape: &Shape, cap: Option<Cap>) -> Result<Vec<u8>> {
        let mut size = self.asked_size;
        let mut max_value: Option<i128> = None;
        match cap {
            Some(Cap::Size(smaller)) => size = Some(smaller),
            Some(Cap::Value(smaller)) => max_value = Some(smaller),
            None => {}
        }
        match shape.origin {
            ShapeOrigin::Spec { bounds, scale } => {
                let size = size.unwrap_or(u64::MAX);
                generate(
                    bounds,
                    GenerateOptions {
                        seed: 1,
                        size,
                        max_value,
                        scale,
                    },
                )
            }
            ShapeOrigin::Generator { source, seed } => {
                let args = GeneratorArgs {
                    seed,
                    size: size.unwrap_or(1),
                };
                self.session.with_worker(|worker| {
                    source
                        .generate(worker, args)
                        .map(|input| input.bytes)
                        .map_err(|failure| source.error_for(failure, args))
                })
            }
        }
    }

    fn run(&self, case: &Case) -> Result<CaseResult> {
        self.session.with_worker(|worker| {
            self.judge
                .judge_without_validating(worker, self.solution, case)
        })
    }

    /// Runs a build with run-time checks on the input that is likeliest to fail one: an input that
    /// crashed the solution, or else the one with extreme values, which is where overflows show.
    fn run_one_with_checks(&self, source: &Source, measurements: &mut [Measurement]) -> Result<()> {
        let has_crashed =
            |measurement: &Measurement| measurement.result.verdict() == Verdict::RuntimeError;
        // An input that exceeded a limit would only do so again.
        let chosen = measurements
            .iter_mut()
            .filter(|measurement| has_crashed(measurement) || !measurement.has_failed())
            // `false` sorts first, so a crash wins, and then the extreme shape.
            .min_by_key(|measurement| (!has_crashed(measurement), measurement.shape != EXTREME));
        let Some(chosen) = chosen else {
            return Ok(());
        };
        self.session.progress.begin("running with checks on", 0);
        self.session.with_worker(|worker| {
            let request = BuildRequest::solution(source, self.judge.settings);
            if let Some(checked) = judge::build_with_checks(self.session, worker, request)? {
                let case = Case::generated(&chosen.input);
                chosen.checked_run = match self.judge.find_failed_check(worker, &checked, &case)? {
                    Some(description) => CheckedRun::Caught(description),
                    None => CheckedRun::Clean,
                };
            }
            Ok(())
        })
    }

    fn measure_growth(&self, shape: &Shape, main_size: MainSize) -> Result<Option<Growth>> {
        self.session.progress.begin("measuring smaller sizes", 0);
        let is_value = main_size.is_value;
        estimate_growth(main_size, |size| {
            let cap = if is_value {
                Cap::Value(size)
            } else {
                Cap::Size(size as u64)
            };
            self.run(&Case::generated(&self.make_input(shape, Some(cap))?))
        })
    }
}

/// Saves the inputs that show a fault, or else the slowest, as cases with no answer. Returns the
/// paths of those that were written. A case that exists is left as it is.
pub fn save(
    workspace: &Workspace,
    problem: &Problem,
    report: &MaxtestReport,
) -> Result<Vec<String>> {
    let measurements = &report.measurements;
    let mut chosen: Vec<&Measurement> = measurements
        .iter()
        .filter(|measurement| measurement.shows_a_fault())
        .collect();
    if chosen.is_empty()
        && let Some(slowest) = measurements
            .iter()
            .max_by_key(|measurement| measurement.result.cpu)
    {
        chosen.push(slowest);
    }
    let mut paths: Vec<String> = Vec::new();
    for Measurement { shape, input, .. } in chosen {
        let name = format!("{}max_{shape}", problem.placement.case_prefix);
        if let Some(case) = workspace.write_case(problem, &name, input, None, Existing::Keep)? {
            paths.push(case.label);
        }
    }
    Ok(paths)
}
