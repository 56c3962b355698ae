//! Sums up the results of a solution's cases: its verdict, its points, and whether those are what
//! the solution was expected to get.
//!
//! A problem may keep solutions that are meant to fail, such as one that should be too slow. So a
//! result is `ok` if it meets the solution's *expectation*, whatever its verdict is.

use std::path::Path;

use super::assignment::PreparedSolution;
use crate::hint::{AnswerFrom, Hint};
use crate::judge::case::CaseJudge;
use crate::lang::Built;
use crate::problem::{Problem, Role, Solution};
use crate::process::shell;
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::{Coverage, Expectation, Scheme, ScoreTotals, ScoredCase, tally};
use crate::settings::Settings;
use crate::text::{clip, escape};
use crate::verdict::Verdict;
use crate::workspace::STRESS_PREFIX;

const MAX_WARNING_CHARACTERS: usize = 400;

/// Gives a solution's result from those of its `cases`. `root` is the workspace.
pub fn conclude(
    prepared: &PreparedSolution,
    mut cases: Vec<CaseResult>,
    root: &Path,
) -> SolutionResult {
    let PreparedSolution {
        assignment,
        solution,
        build,
    } = prepared;
    let problem = assignment.problem;
    for case in &mut cases {
        if case.verdict() == Verdict::NoAnswer {
            case.finding
                .hints
                .push(how_to_add_answer(problem, solution, &case.name));
        }
    }
    // A solution that is meant to fail may do so only on a case that was not judged.
    let coverage = if cases.len() < assignment.cases.len() {
        Coverage::Chosen
    } else {
        problem.coverage
    };
    let mut result = unsummarised(&problem.name, &problem.settings, solution, cases);
    if let Err(failure) = build {
        result.verdict = failure.verdict;
        result.message = Some(failure.compiler_message.clone());
    }
    summarise(&mut result, assignment.scheme, coverage);
    if let Ok(ready) = build {
        add_warnings(&mut result, &ready.built, root);
    }
    result
}

/// Gives a solution's result from a single case, which it has to pass whatever its points are.
pub fn conclude_on_one_case(
    judge: &CaseJudge,
    solution: &Solution,
    built: &Built,
    case: CaseResult,
    root: &Path,
) -> SolutionResult {
    let mut result = unsummarised(judge.problem_name, judge.settings, solution, vec![case]);
    result.expectation = Expectation::to_pass();
    summarise(&mut result, None, Coverage::All);
    add_warnings(&mut result, built, root);
    result
}

/// Starts a result. The fields that follow from the cases are left for [`summarise`] to set.
fn unsummarised(
    problem_name: &str,
    settings: &Settings,
    solution: &Solution,
    cases: Vec<CaseResult>,
) -> SolutionResult {
    SolutionResult {
        problem: problem_name.to_owned(),
        solution: solution.source.label.clone(),
        names: solution.names.clone(),
        verdict: Verdict::Accepted,
        expectation: solution.expectation.clone(),
        ok: false,
        leading_case: None,
        totals: ScoreTotals::default(),
        objective: settings.objective,
        message: None,
        warnings: Vec::new(),
        cases,
        time_limit: settings.time_limit,
        memory_limit: settings.memory_limit,
    }
}

/// Adds the build's notices. The compiler's warnings are added too if the solution has failed, or
/// if its compiler flags ask for them.
fn add_warnings(result: &mut SolutionResult, built: &Built, root: &Path) {
    // The judge's own notices go first, since a report shows only the first few warnings.
    for notice in built.notices.iter() {
        result.warnings.push(format!("note: {notice}"));
    }
    let has_failed = !result.ok && result.verdict.blames_solution();
    if has_failed || built.asks_for_warnings {
        for warning in built.warnings(root) {
            result
                .warnings
                .push(clip(&warning.to_string(), MAX_WARNING_CHARACTERS));
        }
    }
}

/// Gives the hint for a case with no answer, which says where `judge accept` would take one from.
fn how_to_add_answer(problem: &Problem, solution: &Solution, case_name: &str) -> Hint {
    let extension = problem.placement.answer_extension(case_name);
    let file = format!("{}.{extension}", escape(case_name));
    // The reference is a solution whose outputs are trusted. A template is a file that `judge new`
    // made and nobody has filled in, so its output is worthless.
    let reference = problem.tools.get(Role::Reference);
    // `judge stress` saves a case because the solution fails on it, so that output is no answer.
    let is_output_usable = !solution.source.is_template && !case_name.contains(STRESS_PREFIX);
    let source = match reference {
        Some(reference) if !reference.is_template => {
            Some(AnswerFrom::Reference(escape(&reference.label)))
        }
        _ if !is_output_usable => None,
        None if solution.names.is_sole => Some(AnswerFrom::ThisOutput),
        _ => Some(AnswerFrom::NamedSolution(escape(shell::quote(
            &solution.source.label,
        )))),
    };
    Hint::AddAnswer { file, from: source }
}

/// Derives a result's verdict, points, `ok`, message and leading case (the one to show first) from
/// its cases. A solution that could not run keeps its verdict.
///
/// `scheme` says how cases add up to points, and `coverage` whether all cases were judged.
pub fn summarise(result: &mut SolutionResult, scheme: Option<&Scheme>, coverage: Coverage) {
    if result.cases.is_empty() && result.verdict != Verdict::Accepted {
        return summarise_unbuilt(result, scheme);
    }
    let cases: Vec<ScoredCase> = result.cases.iter().map(CaseResult::scored).collect();
    let first_failure = cases
        .iter()
        .position(|case| case.verdict != Verdict::Accepted);
    result.verdict = match first_failure {
        Some(position) => cases[position].verdict,
        None => Verdict::Accepted,
    };
    result.totals = totals(scheme, &cases);

    if let Some(group) = result
        .totals
        .groups
        .iter()
        .find(|group| group.score.is_over_its_max())
    {
        result.verdict = Verdict::JudgeError;
        result.ok = false;
        result.leading_case = None;
        result.message = Some(format!(
            "the group {} scores {}: its parts are worth more than it is",
            escape(&group.name),
            group.score
        ));
    } else if let Some(unmet) = result.expectation.unmet(&cases, &result.totals, coverage) {
        result.ok = false;
        result.leading_case = unmet.case;
        result.message = unmet.text;
    } else {
        result.ok = true;
        result.leading_case = first_failure;
        result.message = None;
    }
}

/// A solution that could not run counts as getting its verdict on every case.
fn summarise_unbuilt(result: &mut SolutionResult, scheme: Option<&Scheme>) {
    let mut case_names: Vec<&str> = Vec::new();
    if let Some(scheme) = scheme {
        case_names.extend(scheme.cases.iter().map(|(name, _)| name.as_str()));
    }
    // A problem with no points has no list of cases, so a nameless one stands for them all.
    case_names.push("");
    let verdict = result.verdict;
    let cases: Vec<ScoredCase> = case_names
        .into_iter()
        .map(|name| ScoredCase {
            name,
            verdict,
            score: None,
            message: "",
        })
        .collect();
    result.totals = totals(scheme, &cases);
    result.ok = result
        .expectation
        .unmet(&cases, &result.totals, Coverage::All)
        .is_none();
}

fn totals(scheme: Option<&Scheme>, cases: &[ScoredCase]) -> ScoreTotals {
    match scheme {
        Some(scheme) => tally(scheme, cases),
        None => ScoreTotals::default(),
    }
}
