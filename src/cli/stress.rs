//! `judge stress`

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;
use serde::Serialize;

use super::console;
use super::flag_tables::SettingFlags;
use super::generate::MakerFlags;
use super::options::{Format, Global, ProblemArg};
use super::printer::Printer;
use super::spec::shown;
use crate::compile::Variant;
use crate::error::{Message, Result};
use crate::problem::{Problem, Role};
use crate::process::shell;
use crate::report::places::Locator;
use crate::report::style::{ADVICE, CAUTION, GOOD, QUIET, paint};
use crate::report::{failure, json};
use crate::results::{Run, Status};
use crate::settings::values;
use crate::text::{count, escape, size};
use crate::workflow::generating::input_source::GeneratorArgs;
use crate::workflow::generating::stress::{self, Scrutiny, Search, SearchPlan, Shrunk, Stage};
use crate::workspace::{Added, SelectionRequest, advice};

/// A longer input is in the saved file, or is no help to a reader anyway.
const LONGEST_QUOTED: usize = 64 << 10;
const SHOWN_LINES: usize = 20;

#[derive(Args)]
pub struct StressArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// The solution to test [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    makers: MakerFlags,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Stop searching after this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    time: Duration,
    /// The largest SIZE that the generator is given; with a spec, the most that any count is
    #[arg(long, value_name = "N", default_value = "100", value_parser = clap::value_parser!(u64).range(1..))]
    max_size: u64,
    /// Stop shrinking after this long
    #[arg(long, value_name = "TIME", default_value = "30s", value_parser = duration)]
    shrink_time: Duration,
    /// Leave the reference out, to hunt for crashes and time-outs on large inputs
    #[arg(long, conflicts_with = "reference")]
    no_reference: bool,
    /// Save a failure even if there is no spec file and the inputs are guesses
    #[arg(long)]
    save: bool,
    /// Test a build with run-time checks, and LOCAL in place of ONLINE_JUDGE
    #[arg(long)]
    debug: bool,
    /// Do not rerun the failure in a diagnostic build
    #[arg(long)]
    no_explain: bool,
    /// What to print on stdout
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    settings: SettingFlags,
}

fn duration(text: &str) -> Result<Duration, String> {
    let Message { text, help } = match values::duration(text) {
        Ok(duration) => return Ok(duration),
        Err(error) => error.message(),
    };
    Err(format!("{text}: {}", help.unwrap_or_default()))
}

#[derive(Serialize)]
struct Document<'a> {
    seed: u64,
    rounds: u64,
    checking: &'a str,
    failure: Option<Found<'a>>,
    #[serde(flatten)]
    results: json::Results,
}

#[derive(Serialize)]
struct Found<'a> {
    seed: u64,
    size: u64,
    saved: Option<&'a str>,
    is_new: bool,
    input: Option<String>,
    unvalidated_input: Option<String>,
    fully_shrunk: bool,
}

pub fn stress(global: &Global, args: &StressArgs) -> Result<Status> {
    let request = SelectionRequest::solution(&args.solution);
    let (workspace, mut problem, notes) =
        global.problem_and_notes(&args.settings, &args.target, request)?;
    args.makers.apply(&workspace, &mut problem)?;
    let mut run = Run {
        notes,
        ..Run::default()
    };
    if args.no_reference {
        problem.tools.set(Role::Reference, None);
    }
    let is_sole_judge = [Role::Reference, Role::Interactor]
        .iter()
        .all(|&role| !problem.tools.has(role));
    if let Some(checker) = problem.tools.get(Role::Checker).filter(|_| is_sole_judge)
        && global.in_session(&workspace, |it| stress::checker_needs_answers(it, &problem))?
    {
        run.notes.push(
            format!(
                "{} is left out: it needs an answer for each input",
                checker.label
            )
            .into(),
        );
        problem.tools.set(Role::Checker, None);
    }
    if !args.no_reference
        && (problem.tools.has(Role::Generator)
            || problem.spec.is_some()
            || !problem.cases.is_empty())
        && !problem.tools.can_judge_new_inputs()
    {
        run.notes
            .push(advice::no_tool(&problem, Role::Reference).message());
    }
    console::notes(&run.notes);

    let StressArgs {
        rounds,
        time,
        max_size,
        shrink_time,
        format,
        ..
    } = *args;
    let (seed, checking) = (args.makers.seed(), &what_is_checked(&problem));
    let plan = SearchPlan {
        seed,
        rounds,
        time,
        max_size,
        shrink_time,
        saves_anyway: args.save,
    };
    let mut invocation = global.invocation(&workspace, &args.settings);
    if args.debug {
        invocation.flags.push("--debug".to_owned());
        problem.variant = Variant::Debug;
    }
    let printer = Printer {
        format,
        invocation,
        explains: !args.no_explain,
        reports_unfinished_runs: false,
    };
    let announce = |stage: Stage| {
        let text = match stage {
            Stage::Inferred(spec) => {
                let advice = format!(
                    "`judge spec {} --statement -` learns the real bounds",
                    escape(shell::quote(&problem.name))
                );
                format!(
                    "With no generator, the inputs follow this guess; {advice}\n\n{}\n",
                    shown(spec)
                )
            }
            Stage::Searching(solution, Scrutiny { checked, tests, .. }) => {
                let what = escape(format!("{} {checking}", solution.source.label));
                let extras = [
                    checked.as_ref().map(|_| "with run-time checks on"),
                    tests.as_ref().map(|_| "with its tests one by one"),
                ];
                let extras: Vec<&str> = extras.into_iter().flatten().collect();
                let also = if extras.is_empty() {
                    String::new()
                } else {
                    format!("Each input is also run {}\n", extras.join(", and "))
                };
                format!("Testing {what}, with --seed {seed}\n{also}")
            }
            Stage::Searched(search) => search_text(search, &printer.invocation.locator),
            Stage::Shrunk(shrunk, added) => shrinking_text(shrunk, added),
        };
        if format == Format::Json {
            console::remark(&text);
        }
        printer.text(&text)
    };
    let (search, saved) = global.in_session(&workspace, |session| {
        stress::stress(
            &workspace, session, &problem, plan, &mut run, &printer, &announce,
        )
    })?;
    let status = if saved.is_some() {
        Status::Failed
    } else {
        Status::Passed
    };
    if format == Format::Json {
        let found = search.found.as_ref().zip(saved.as_ref());
        let failure =
            found.map(|((args, _), (shrunk, added))| found_json(*args, shrunk, added.as_ref()));
        let results = json::results(&run);
        let body = Document {
            seed,
            rounds: search.rounds,
            checking,
            failure,
            results,
        };
        console::emit(json::document(status, body, &[], &run.notes).as_bytes())?;
    } else if let Some((shrunk, _)) = &saved {
        console::print(&unvalidated_text(shrunk, &problem))?;
    }
    Ok(status)
}

fn search_text(
    Search {
        rounds,
        largest_size,
        elapsed,
        found,
    }: &Search,
    locator: &Locator,
) -> String {
    if let Some((args, failure)) = found {
        let (verdict, bytes) = (
            failure.result.verdict(),
            size(failure.sample.input.len() as u64),
        );
        let block = failure::case_block(&failure.result, None, locator);
        return format!("Round {rounds} got {verdict}, on {bytes} from {args}\n{block}\n");
    }
    let (seconds, rate) = (
        elapsed.as_secs_f64(),
        *rounds as f64 / elapsed.as_secs_f64(),
    );
    let figures = format!("({seconds:.1} s, {rate:.0} a second, sizes up to {largest_size})");
    let rounds = count(*rounds as usize, "round");
    format!(
        "{} no failure in {rounds} {}\n",
        paint(GOOD, '✓'),
        paint(QUIET, figures)
    )
}

fn what_is_checked(problem: &Problem) -> String {
    let judges = [Role::Interactor, Role::Checker, Role::Reference]
        .into_iter()
        .filter_map(|role| problem.tools.get(role));
    match &judges
        .map(|source| source.label.as_str())
        .collect::<Vec<_>>()[..]
    {
        [] => "for crashes and exceeded limits only".to_owned(),
        labels => format!("against {}", labels.join(" and ")),
    }
}

fn shrinking_text(shrunk: &Shrunk, added: Option<&Added>) -> String {
    let cut_short = if shrunk.is_complete {
        ""
    } else {
        ", and stopped early (see --shrink-time)"
    };
    let bytes = size(shrunk.valid.sample.input.len() as u64);
    let fate = match added.map(|added| (added, escape(&added.case.label))) {
        None => "If it is legal, --save keeps it".to_owned(),
        Some((added, label)) if added.is_new => format!("Saved as {label}"),
        Some((added, label)) if added.gained_answer => {
            format!("That is {label}, so only its answer was saved")
        }
        Some((_, label)) => format!("That is {label}, so nothing was saved"),
    };
    format!(
        "Shrunk to {bytes} in {:.1} s{cut_short}. {fate}\n\n",
        shrunk.elapsed.as_secs_f64()
    )
}

fn unvalidated_text(shrunk: &Shrunk, problem: &Problem) -> String {
    let Some(smaller) = &shrunk.unvalidated else {
        return String::new();
    };
    let input = failure::preview(&smaller.sample.input, SHOWN_LINES, 200);
    let validator = escape(advice::tool_path(problem, Role::Validator));
    let advice = format!("add {validator} to have reduced inputs checked and saved");
    let warning = "this smaller input fails too, but may break the problem's rules";
    let label = paint(CAUTION.bold(), "unvalidated:");
    let message = smaller
        .result
        .finding
        .message
        .as_deref()
        .unwrap_or_default();
    let rows = failure::row("input", QUIET, &input) + &failure::row("hint", ADVICE, &advice);
    format!("\n  {label} {warning}\n      {message}\n{rows}")
}

fn found_json<'a>(args: GeneratorArgs, shrunk: &Shrunk, added: Option<&'a Added>) -> Found<'a> {
    let quote = |input: &[u8]| {
        (input.len() <= LONGEST_QUOTED).then(|| String::from_utf8_lossy(input).into_owned())
    };
    Found {
        seed: args.seed,
        size: args.size,
        saved: added.map(|added| &*added.case.label),
        is_new: added.is_some_and(|added| added.is_new),
        input: quote(&shrunk.valid.sample.input),
        unvalidated_input: shrunk
            .unvalidated
            .as_ref()
            .and_then(|it| quote(&it.sample.input)),
        fully_shrunk: shrunk.is_complete,
    }
}
