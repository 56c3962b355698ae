//! From the results of cases to that of a solution.

use crate::hint::{AnswerFrom, Hint};
use crate::problem::{Problem, Role, Solution};
use crate::process::shell;
use crate::results::{CaseResult, SolutionResult};
use crate::scoring::{Coverage, Scheme, ScoreTotals, ScoredCase, UnmetExpectation, tally};
use crate::text::escape;
use crate::verdict::Verdict::{self, Accepted, JudgeError};
use crate::workspace::STRESS_PREFIX;

/// `unbuilt` is the verdict and the message of a solution that could not run.
pub fn conclude(
    problem: &Problem,
    solution: &Solution,
    mut cases: Vec<CaseResult>,
    unbuilt: Option<(Verdict, String)>,
) -> SolutionResult {
    for case in cases
        .iter_mut()
        .filter(|case| case.verdict() == Verdict::NoAnswer)
    {
        let file = format!(
            "{}.{}",
            escape(&case.name),
            problem.placement.answer_extension(&case.name)
        );
        // `stress` saved its case because the solution failed on it.
        let is_trusted = |from: &AnswerFrom| {
            matches!(from, AnswerFrom::Reference(_)) || !case.name.contains(STRESS_PREFIX)
        };
        let from = answer_from(problem, solution).filter(is_trusted);
        case.finding.hints.push(Hint::AddAnswer(file, from));
    }
    let coverage = if cases.len() < problem.cases.len() {
        Coverage::Chosen
    } else {
        problem.coverage
    };
    let (verdict, message) = unbuilt.unzip();
    let mut result = SolutionResult {
        problem: problem.name.clone(),
        solution: solution.source.label.clone(),
        names: solution.names.clone(),
        verdict: verdict.unwrap_or(Accepted),
        expectation: solution.expectation.clone(),
        ok: false,
        leading_case: None,
        tally: ScoreTotals::default(),
        objective: problem.settings.objective,
        message,
        warnings: Vec::new(),
        cases,
        time_limit: problem.settings.time_limit,
        memory_limit: problem.settings.memory_limit,
    };
    weigh(&mut result, problem.scheme.as_ref(), coverage);
    result
}

/// What `accept` would do.
fn answer_from(problem: &Problem, Solution { source, names, .. }: &Solution) -> Option<AnswerFrom> {
    match problem.tools.get(Role::Reference) {
        Some(reference) if !reference.is_template => {
            Some(AnswerFrom::Reference(escape(&reference.label)))
        }
        _ if source.is_template => None,
        None if names.is_sole => Some(AnswerFrom::ThisOutput),
        _ => Some(AnswerFrom::NamedSolution(escape(shell::quote(
            &source.label,
        )))),
    }
}

/// Sets all that follows from a result's cases. One that could not run keeps its verdict.
pub fn weigh(result: &mut SolutionResult, scheme: Option<&Scheme>, coverage: Coverage) {
    if result.cases.is_empty() && result.verdict != Accepted {
        let failed = |name| ScoredCase {
            name,
            verdict: result.verdict,
            score: None,
            message: "",
        };
        let names = scheme
            .iter()
            .flat_map(|scheme| &scheme.cases)
            .map(|case| case.0.as_str());
        let outcomes: Vec<ScoredCase> = names.chain([""]).map(failed).collect();
        result.tally = scheme
            .map(|scheme| tally(scheme, &outcomes))
            .unwrap_or_default();
        result.ok = result
            .expectation
            .unmet(&outcomes, &result.tally, Coverage::All)
            .is_none();
        return;
    }
    let outcomes: Vec<ScoredCase> = result.cases.iter().map(CaseResult::outcome).collect();
    let first = |wanted: fn(Verdict) -> bool| outcomes.iter().position(|it| wanted(it.verdict));
    let failure = first(|verdict| verdict != Accepted);
    result.verdict = failure.map_or(Accepted, |at| outcomes[at].verdict);
    result.tally = scheme
        .map(|scheme| tally(scheme, &outcomes))
        .unwrap_or_default();
    let mut unmet = result.expectation.unmet(&outcomes, &result.tally, coverage);
    if let Some(group) = result
        .tally
        .groups
        .iter()
        .find(|group| group.score.is_over_its_max())
    {
        let (name, score) = (escape(&group.name), group.score);
        let text = format!("the group {name} scores {score}: its parts are worth more than it is");
        (result.verdict, unmet) = (
            JudgeError,
            Some(UnmetExpectation {
                case: None,
                text: Some(text),
            }),
        );
    }
    result.ok = unmet.is_none();
    (result.leading_case, result.message) = unmet.map_or((failure, None), |it| (it.case, it.text));
}
