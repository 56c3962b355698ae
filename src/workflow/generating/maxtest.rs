//! Measures a solution on the largest inputs.

use std::collections::HashSet;
use std::time::Duration;

use xxhash_rust::xxh3::xxh3_128;

use super::input_source::{GeneratorArgs, InputSource};
use crate::compile::BuildRequest;
use crate::error::{Error, Message, Result, bail};
use crate::files::Existing;
use crate::input::largest::{self, EXTREME, MainSize};
use crate::input::{Bounds, GenerateOptions, Scale, Spec, generate};
use crate::judge::{self, CaseJudge, Session, prepare_one};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::results::CaseResult;
use crate::verdict::Verdict;
use crate::workspace::{Workspace, sole_solution};

const GENERATED_INPUTS: u64 = 3;
/// A shorter time is mostly noise.
const MEASURABLE: Duration = Duration::from_millis(25);

pub struct Trial {
    pub shape: String,
    pub input: Vec<u8>,
    pub result: CaseResult,
}

impl Trial {
    pub fn has_failed(&self) -> bool {
        !matches!(self.result.verdict(), Verdict::Accepted | Verdict::NoAnswer)
    }
}

/// An estimate, from the times on smaller inputs.
pub struct Growth {
    pub name: String,
    pub exponent: f64,
    pub size: i128,
    pub seconds: f64,
}

#[derive(Default)]
pub struct Measurements {
    pub trials: Vec<Trial>,
    /// What run-time checks caught on one of the inputs, and that input's position.
    pub caught: Option<(usize, String)>,
    pub was_checked: bool,
    pub growth: Option<Growth>,
    pub notes: Vec<Message>,
}

/// Makes an input of some shape, given a size and whether that limits values and not counts.
type Make<'a> = Box<dyn Fn(Option<(i128, bool)>) -> Result<Vec<u8>> + 'a>;

pub fn maxtest(
    session: &Session,
    problem: &Problem,
    size: Option<u64>,
    announce: &dyn Fn(&Trial) -> Result<()>,
) -> Result<Measurements> {
    let (name, solution) = (&problem.name, &sole_solution(problem)?.source);
    let uses_generator =
        problem.tools.has(Role::Generator) && (size.is_some() || problem.spec.is_none());
    let spec = problem
        .spec
        .clone()
        .filter(|_| !uses_generator)
        .transpose()?;
    let mut found = Measurements::default();
    match (&spec, size) {
        (None, None) if uses_generator => bail!(
            "only you know which size makes {name}'s generator give its largest input",
            help = "give it with --size N"
        ),
        (None, _) if !uses_generator => {
            bail!(
                "the limits of {name} are in its statement",
                help = "{}",
                paste_advice(name)
            )
        }
        (Some(spec), _) => found
            .notes
            .extend(check_bounds(spec, name, size.is_some())?),
        _ => {}
    }
    let roles = [Role::Interactor, Role::Validator, Role::Generator];
    let (judge, [built]) = prepare_one(
        session,
        problem,
        &roles[..2 + usize::from(uses_generator)],
        [problem.request(solution)],
    )?;
    let (bounds, source) = (
        spec.as_ref().map(Bounds::of),
        InputSource::of_generator(judge.clone()),
    );
    let mut makers: Vec<(String, Make)> = Vec::new();
    for (shape, scale) in bounds.iter().flat_map(largest::shapes) {
        makers.extend(
            bounds
                .as_ref()
                .map(|bounds| (shape.to_owned(), from_spec(bounds, scale, size))),
        );
    }
    for (source, seed) in source
        .iter()
        .flat_map(|it| (1..=GENERATED_INPUTS).map(move |seed| (it, seed)))
    {
        let make = move |smaller: Option<(i128, bool)>| {
            let args = GeneratorArgs {
                seed,
                size: smaller.map(|it| it.0 as u64).or(size).unwrap_or(1),
            };
            session.with_worker(|worker| {
                source
                    .generate(worker, args)
                    .map_err(|it| source.error(it, args))
            })
        };
        makers.push((format!("seed_{seed}"), Box::new(make)));
    }

    let (mut seen, mut slow): (HashSet<u128>, Option<&Make>) = Default::default();
    // One at a time, so that nothing disturbs the measurements.
    for (shape, make) in &makers {
        session.progress.begin(&format!("measuring {shape}"), 0);
        let input = match make(None) {
            Err(error) if error != Error::Cancelled && !found.trials.is_empty() => {
                found.notes.push(
                    error
                        .within(format_args!("there is no {shape} input"))
                        .message(),
                );
                continue;
            }
            input => input?,
        };
        if !seen.insert(xxh3_128(&input)) {
            continue;
        }
        if let Some(objection) =
            session.with_worker(|worker| judge.validate(worker, &Case::generated(&input)))?
        {
            bail!(
                "on the {shape} input, {}",
                objection.text,
                help = "mend whichever of the two is wrong"
            );
        }
        let trial = Trial {
            shape: shape.clone(),
            result: run(session, &judge, &built, &input)?,
            input,
        };
        announce(&trial)?;
        slow = slow.or(Some(make).filter(|_| trial.result.verdict() == Verdict::TimeLimit));
        found.trials.push(trial);
    }

    let passing = found
        .trials
        .iter()
        .enumerate()
        .filter(|it| !it.1.has_failed() || it.1.result.verdict() == Verdict::RuntimeError);
    if let Some((at, trial)) = passing.min_by_key(|it| (!it.1.has_failed(), it.1.shape != EXTREME))
    {
        session.progress.begin("running with checks on", 0);
        session.with_worker(|worker| {
            let checked = judge::build_with_checks(
                session,
                worker,
                BuildRequest::solution(solution, &problem.settings),
            )?;
            found.was_checked = checked.is_some();
            let caught = checked
                .map(|it| judge.find_failed_check(worker, &it, &Case::generated(&trial.input)))
                .transpose()?;
            found.caught = caught.flatten().map(|fault| (at, fault));
            Ok(())
        })?;
    }
    let main = match (bounds.as_ref().and_then(largest::main_size), size) {
        (Some(main), size) => Some(MainSize {
            top: size.map_or(main.top, |it| main.top.min(it.into())),
            ..main
        }),
        (None, size) => size.map(|size| MainSize {
            name: "size".to_owned(),
            top: size.into(),
            is_value: false,
        }),
    };
    if let Some((make, main)) = slow.zip(main) {
        session.progress.begin("measuring smaller sizes", 0);
        found.growth = growth(main, |size, is_value| {
            run(session, &judge, &built, &make(Some((size, is_value)))?)
        })?;
    }
    Ok(found)
}

fn paste_advice(name: &str) -> String {
    format!("paste its Input section into `judge spec {name} --statement -`")
}

/// Refuses a spec that leaves a size open, and warns of one that leaves a value open.
fn check_bounds(spec: &Spec, name: &str, has_size: bool) -> Result<Option<Message>> {
    let [sizes, values] = largest::unbounded(spec);
    let has_none = largest::main_size(&Bounds::of(&spec.without_guesses())).is_none();
    if !has_size && (!sizes.is_empty() || has_none) {
        let open = if sizes.is_empty() { values } else { sizes }.join(", ");
        bail!(
            "the spec of {name} states no upper bound for {open}",
            help = "{}, or write the bounds in the spec",
            paste_advice(name)
        );
    }
    Ok((!values.is_empty()).then(|| {
        format!(
            "the spec only guesses at the range of {}",
            values.join(", ")
        )
        .into()
    }))
}

fn from_spec<'a>(bounds: &'a Bounds, scale: Scale, size: Option<u64>) -> Make<'a> {
    Box::new(move |smaller| {
        let reach = smaller.filter(|it| it.1).map(|it| it.0);
        let size = smaller
            .filter(|it| !it.1)
            .map(|it| it.0 as u64)
            .or(size)
            .unwrap_or(u64::MAX);
        generate(
            bounds,
            GenerateOptions {
                seed: 1,
                size,
                reach,
                scale,
            },
        )
    })
}

fn run(session: &Session, judge: &CaseJudge, built: &Built, input: &[u8]) -> Result<CaseResult> {
    session.with_worker(|worker| {
        judge.judge_without_validating(worker, built, &Case::generated(input))
    })
}

/// Raises the size until the time is well above the noise, and goes on from the last two times.
fn growth(
    main: MainSize,
    run: impl Fn(i128, bool) -> Result<CaseResult>,
) -> Result<Option<Growth>> {
    let (mut points, mut size): (Vec<(f64, f64)>, i128) = (Vec::new(), 2);
    let start_up = run(1, main.is_value)?.cpu;
    let (mut too_large, mut last) = (main.top, 1);
    while size > last && size < too_large && points.len() < 3 {
        let result = run(size, main.is_value)?;
        let time = result.cpu.saturating_sub(start_up);
        if result.verdict() == Verdict::TimeLimit {
            too_large = size;
        } else {
            points.extend((time >= MEASURABLE).then_some((size as f64, time.as_secs_f64())));
            last = size;
        }
        size = (last
            * if time < MEASURABLE / 8 && last > 64 {
                4
            } else {
                2
            })
        .min((last + too_large) / 2);
    }
    let ([(first_size, first), ..], [.., (last_size, last)]) = (&points[..], &points[..]) else {
        return Ok(None);
    };
    let exponent = (last / first).ln() / (last_size / first_size).ln();
    // Nearly every slow program is a whole power, and noise should not be raised to one.
    let exponent = if (exponent - exponent.round()).abs() < 0.25 {
        exponent.round()
    } else {
        (exponent * 2.0).round() / 2.0
    };
    let seconds = last * (main.top as f64 / last_size).powf(exponent);
    Ok((points.len() > 1).then_some(Growth {
        name: main.name,
        exponent,
        size: main.top,
        seconds,
    }))
}

/// Saves the inputs that failed, or else the slowest. Returns their paths.
pub fn save(workspace: &Workspace, problem: &Problem, found: &Measurements) -> Result<Vec<String>> {
    let is_caught = |at: usize| found.caught.as_ref().is_some_and(|it| it.0 == at);
    let mut chosen: Vec<&Trial> = found
        .trials
        .iter()
        .zip(0..)
        .filter(|it| it.0.has_failed() || is_caught(it.1))
        .map(|it| it.0)
        .collect();
    chosen.extend(
        found
            .trials
            .iter()
            .max_by_key(|trial| trial.result.cpu)
            .filter(|_| chosen.is_empty()),
    );
    let save = |trial: &Trial| {
        let name = format!("{}max_{}", problem.placement.case_prefix, trial.shape);
        let written = workspace.write_case(problem, &name, &trial.input, None, Existing::Keep)?;
        Ok(written.map(|case| case.label))
    };
    chosen
        .into_iter()
        .filter_map(|trial| save(trial).transpose())
        .collect()
}
