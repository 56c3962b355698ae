//! `judge run`: judges the selected solutions on their cases, and then explains their failures.
//!
//! To explain a failure is to look for the test that fails, if the case holds several, and for the
//! line that caused it, mostly by a rerun with run-time checks. That is done for a solution's
//! *leading case*, the one that its report shows first.

use std::sync::OnceLock;

use super::one_test::ChosenTest;
use super::standings;
use crate::compile::{Places, Source, Variant};
use crate::error::{Error, Message, Result};
use crate::hint::Hint;
use crate::judge::{self, Assignment, FailureToExplain, JudgedSolution, JudgingOptions, Session};
use crate::lang::{self, Built};
use crate::problem::Problem;
use crate::results::{Run, ShardHeader, SolutionResult};
use crate::workspace::{FilesReadByProblem, Selection, advice};

const MAX_NOTES: usize = 30;

/// Shows the parts of a run as soon as they are known, since explanations can take seconds more.
pub trait RunDisplay {
    fn show_notes(&self, notes: &[Message]);
    fn show_results(&self, run: &Run) -> Result<()>;
    /// `result` is one of the run's results, whose leading case has just got its failing test.
    fn show_failing_test(&self, run: &Run, result: &SolutionResult) -> Result<()>;
    /// The explanation is of the leading case of `result`, which is one of the run's results.
    fn show_explanation(
        &self,
        run: &Run,
        result: &SolutionResult,
        explanation: &Hint,
    ) -> Result<()>;
    fn wants_explanations(&self) -> bool;
    /// Whether a run that is interrupted should still be reported, as far as it got.
    fn wants_unfinished_runs(&self) -> bool;
}

pub struct FinishedRun {
    pub run: Run,
    /// The files that the builds depend on, which `watch` has to follow.
    pub files_read: FilesReadByProblem,
}

/// With a `test_number`, only that test of the one selected case is judged.
pub fn run(
    session: &Session,
    selection: Selection,
    test_number: Option<usize>,
    options: JudgingOptions,
    display: &dyn RunDisplay,
) -> Result<FinishedRun> {
    let Selection {
        problems,
        errors,
        notes,
        shard,
    } = selection;
    let mut run = Run {
        notes,
        shard,
        ..Run::default()
    };
    for error in &errors {
        run.add_error(error);
    }
    let mut problems = keep_judgeable(problems, &mut run);
    let mut chosen_test: Option<ChosenTest> = None;
    if let Some(number) = test_number
        && !problems.is_empty()
    {
        let mut test = ChosenTest::find(&problems, number)?;
        run.notes
            .extend(test.replace_case(session, &mut problems[0])?);
        chosen_test = Some(test);
    }
    run.is_debug = problems
        .iter()
        .any(|problem| problem.variant == Variant::Debug);
    run.detail = options.detail;
    display.show_notes(&run.notes);

    // A ranked problem is an optimisation problem, whose scores are compared with the best so far.
    let ranked_problems = standings::ranked_problems(&problems)?;
    let assignments: Vec<Assignment> = problems.iter().map(Assignment::whole).collect();
    let judging = judge::judge_solutions(session, &assignments, options)?;
    let mut solutions = judging.solutions;
    for error in &judging.errors {
        run.add_error(error);
    }
    if judging.is_interrupted {
        if solutions.is_empty() || !display.wants_unfinished_runs() {
            return Err(Error::Cancelled);
        }
        run.interrupt();
    }
    if let Some(test) = &chosen_test {
        for solution in &mut solutions {
            test.mark(solution.problem, &mut solution.result);
        }
    }
    if let Some(shard) = &mut run.shard {
        for solution in &solutions {
            add_build_digests(shard, solution, &session.builder.places);
        }
    }
    for ranked in &ranked_problems {
        if let Err(error) = ranked.update_standings(session, &mut solutions) {
            run.add_error(&error);
        }
    }
    run.results = solutions
        .iter()
        .map(|solution| solution.result.clone())
        .collect();
    display.show_results(&run)?;

    let explained = name_failing_tests(session, &mut solutions, &run, display)
        .and_then(|()| explain_failures(session, &mut solutions, &run, display));
    match explained {
        Err(Error::Cancelled) if display.wants_unfinished_runs() => run.interrupt(),
        outcome => outcome?,
    }
    // The results are taken again, since the explanations have added hints to them.
    run.results = solutions
        .into_iter()
        .map(|solution| solution.result)
        .collect();
    Ok(FinishedRun {
        run,
        files_read: judging.files_read,
    })
}

/// Keeps the problems that have both solutions and cases. The others become errors and notes.
fn keep_judgeable(problems: Vec<Problem>, run: &mut Run) -> Vec<Problem> {
    let mut judgeable: Vec<Problem> = Vec::new();
    for problem in problems {
        if let Some(Err(broken_spec)) = &problem.spec {
            run.notes.push(broken_spec.message());
        }
        match problem.solutions.first() {
            None => run.add_error(&advice::no_solution(&problem)),
            Some(solution) if problem.cases.is_empty() => {
                run.notes.push(advice::no_cases(&problem, solution));
            }
            Some(_) => judgeable.push(problem),
        }
    }
    // The notes are cut only if that saves a line, since saying so takes a line too.
    let surplus = run.notes.len().saturating_sub(MAX_NOTES);
    if surplus > 1 {
        run.notes.truncate(MAX_NOTES);
        let text = format!("{surplus} more notes are left out; name a problem to see its own");
        run.notes.push(text.into());
    }
    if judgeable.is_empty() && run.errors.is_empty() {
        run.add_error(&advice::nothing_to_judge());
        if let Some(shard) = &mut run.shard {
            shard.is_idle = true;
        }
    }
    judgeable
}

/// A shard is one part of a run that is split with `--shard`. It records digests (hashes) of what
/// it judged, and `judge combine` refuses shards whose digests differ.
///
/// This adds the digests that only a build can give: those of the commands and the libraries of the
/// solution, and of the problem's own programs, such as its checker.
fn add_build_digests(shard: &mut ShardHeader, judged: &JudgedSolution, places: &Places) {
    let problem = judged.problem;
    let Some(ready) = &judged.ready else {
        return;
    };
    let Some(recorded) = shard
        .problems
        .iter_mut()
        .find(|recorded| recorded.name == problem.name)
    else {
        return;
    };
    let mut add_program = |source: &Source, built: &Built| {
        let Some(fingerprint) = lang::fingerprint(places, source, &problem.settings, built) else {
            return;
        };
        let label = &source.label;
        for digest in [
            (
                format!("commands or flags of {label}"),
                fingerprint.commands,
            ),
            (format!("libraries of {label}"), fingerprint.libraries),
        ] {
            if !recorded.digests.contains(&digest) {
                recorded.digests.push(digest);
            }
        }
    };
    add_program(&judged.solution.source, &ready.built);
    for (role, built) in ready.judge.tools.iter() {
        if let Some(source) = problem.tools.get(role) {
            add_program(source, built);
        }
    }
}

/// Finds the test that fails in the leading case of each solution that should not have failed.
fn name_failing_tests(
    session: &Session,
    solutions: &mut [JudgedSolution],
    run: &Run,
    display: &dyn RunDisplay,
) -> Result<()> {
    session.cancel.check()?;
    let mut pending: Vec<&mut JudgedSolution> = Vec::new();
    for solution in solutions {
        if unexpected_failure(solution).is_some_and(judge::may_have_failing_test)
            && display.wants_explanations()
        {
            pending.push(solution);
        }
    }
    session
        .progress
        .begin("looking for the test", pending.len());
    let failing_tests = session.map(&pending, |worker, solution| {
        match unexpected_failure(solution) {
            Some(failure) => judge::find_failing_test(session, worker, failure),
            None => Ok(None),
        }
    })?;
    for (solution, failing_test) in pending.into_iter().zip(failing_tests) {
        let result = &mut solution.result;
        if let Some(position) = result.leading_case
            && failing_test.is_some()
        {
            result.cases[position].failing_test = failing_test;
            display.show_failing_test(run, result)?;
        }
    }
    Ok(())
}

/// A solution whose failure is being explained.
struct PendingExplanation<'a, 'b> {
    solution: &'b mut JudgedSolution<'a>,
    explanation: OnceLock<Hint>,
}

/// Adds a hint to the leading case of each solution that should not have failed.
fn explain_failures(
    session: &Session,
    solutions: &mut [JudgedSolution],
    run: &Run,
    display: &dyn RunDisplay,
) -> Result<()> {
    session.cancel.check()?;
    let mut pending: Vec<PendingExplanation> = Vec::new();
    for solution in solutions {
        let may_have_cause = unexpected_failure(solution).is_some_and(judge::may_have_cause);
        if may_have_cause && display.wants_explanations() {
            pending.push(PendingExplanation {
                solution,
                explanation: OnceLock::new(),
            });
        }
    }
    session
        .progress
        .begin("looking for the cause", pending.len());
    session.map(&pending, |worker, pending| {
        if let Some(failure) = unexpected_failure(pending.solution)
            && let Some(explanation) = judge::find_cause(session, worker, failure)?
        {
            pending.explanation.get_or_init(|| explanation);
        }
        Ok(())
    })?;
    for PendingExplanation {
        solution,
        explanation,
    } in pending
    {
        if let Some(explanation) = explanation.into_inner() {
            display.show_explanation(run, &solution.result, &explanation)?;
            solution.result.add_hint_to_leading_case(explanation);
        }
    }
    Ok(())
}

/// Gives the case that a report shows first, if the solution did not get its expected verdict.
fn unexpected_failure<'a>(judged: &'a JudgedSolution) -> Option<FailureToExplain<'a>> {
    if judged.result.ok {
        return None;
    }
    let ready = judged.ready.as_ref()?;
    let result = &judged.result.cases[judged.result.leading_case?];
    Some(FailureToExplain {
        judge: &ready.judge,
        source: &judged.solution.source,
        failed_build: &ready.built,
        case: judged.problem.case_named(&result.name)?,
        result,
    })
}
