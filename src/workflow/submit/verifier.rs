//! Builds and judges a bundle as its online judge would, with the user's own files out of sight.
//!
//! A bundle is the one file to submit: a solution with its libraries pasted in. An `UserPath` is a
//! path in it that leads to something on the user's machine. Such a path is hidden by adding a
//! suffix, so that opening it fails here as it would on the online judge.
//!
//! A bundle that passes is also run with run-time checks, such as those for overflow, on small
//! cases. One that fails is compared with the unbundled solution, to tell whose fault that is.

use super::own_files::{path_named_in_failure, report_needed_path, report_paths_in_code};
use super::verify_report::{Verification, VerifyReport};
use crate::bundle::{Bundle, HIDING_SUFFIX, StagingArea, UserPath};
use crate::compile::{BuildRequest, Source};
use crate::error::{Message, Result};
use crate::files::{Shown, relative};
use crate::hint::Hint;
use crate::judge::{
    Assignment, JudgingOptions, Session, build_with_checks, judge_solutions, prepare_one, summarise,
};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role, Solution};
use crate::results::{Finding, SolutionResult};
use crate::scoring::Expectation;
use crate::settings::Profile;
use crate::text::escape;
use crate::verdict::Verdict;

/// Run-time checks make a larger input too slow to be worth the wait.
const MAX_CHECKED_INPUT_BYTES: u64 = 32 << 10;
const MAX_CHECKED_CASES: usize = 30;
/// A case is run with checks only if it could take this many times longer within the time limit.
const CHECKS_SLOWDOWN: u32 = 10;
/// This many of the cases that a bundle fails are run again, to find out why it fails.
const MAX_RERUN_CASES: usize = 10;

pub struct Verifier<'a> {
    pub session: &'a Session,
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// The problem with its settings changed to those that the online judge allows.
    pub online_problem: &'a Problem,
    /// The folder, outside the workspace, in which the bundle is built.
    pub staging: &'a StagingArea,
    pub profile: &'a Profile,
}

/// The two builds of a bundle.
#[derive(Clone, Copy)]
enum BuildKind {
    WithChecks,
    Ordinary,
}

/// A run-time check that failed on a case.
struct CaughtFault<'a> {
    case: &'a Case,
    description: String,
}

impl Verifier<'_> {
    pub fn verify(&self, bundle: &Bundle, depth: Verification) -> Result<VerifyReport> {
        // This writes the bundle to the staging folder, with the user's paths hidden.
        let own_paths = self
            .staging
            .put_with_paths_hidden(&bundle.text, &self.session.builder)?;
        let cases: &[Case] = match depth {
            Verification::Cases => &self.problem.cases,
            Verification::Compile => &[],
        };
        let small_cases = self.small_cases(cases);
        let checked_build = if small_cases.is_empty() {
            None
        } else {
            self.build_both_ways()?
        };

        let mut report = self.judge_bundle(cases)?;
        let needed_path = self.needed_own_path(&report.result, bundle, &own_paths)?;
        self.shorten_paths(&mut report.result);
        if let Some(path) = needed_path {
            report_needed_path(&mut report, path, self.profile);
        } else if report.result.ok {
            if let Some(checked_build) = &checked_build {
                self.run_with_checks(checked_build, cases, small_cases, &mut report)?;
            }
            report_paths_in_code(&mut report, &own_paths, &self.solution.source, self.profile);
        } else if !report.result.has_judge_error() {
            report
                .notes
                .push(self.compare_with_unbundled(&report.result, bundle)?);
        }
        Ok(report)
    }

    fn small_cases<'a>(&self, cases: &'a [Case]) -> Vec<&'a Case> {
        let is_small = |case: &&Case| {
            let input = case.open_input(&self.problem.settings);
            input.is_ok_and(|input| input.size <= MAX_CHECKED_INPUT_BYTES)
        };
        cases
            .iter()
            .filter(is_small)
            .take(MAX_CHECKED_CASES)
            .collect()
    }

    /// Builds the bundle with and without run-time checks at the same time, and returns the former.
    /// The ordinary build is then in the cache for judging, or else fails again there.
    fn build_both_ways(&self) -> Result<Option<Built>> {
        let session = self.session;
        let request = BuildRequest {
            online: Some(&self.staging.online),
            ..self.online_problem.build_request(&self.staging.source)
        };
        let kinds = [BuildKind::WithChecks, BuildKind::Ordinary];
        let builds = session.map(&kinds, |worker, kind| match kind {
            BuildKind::WithChecks => build_with_checks(session, worker, request),
            BuildKind::Ordinary => {
                let _ = session.build(worker, request);
                Ok(None)
            }
        })?;
        Ok(builds.into_iter().flatten().next())
    }

    fn judge_bundle(&self, cases: &[Case]) -> Result<VerifyReport> {
        let options = JudgingOptions {
            online: Some(&self.staging.online),
            ..JudgingOptions::default()
        };
        self.judge(self.online_problem, &self.staging.source, cases, options)
    }

    /// Judges a source that has to pass every case. A case with no answer only has to run cleanly.
    fn judge(
        &self,
        problem: &Problem,
        source: &Source,
        cases: &[Case],
        options: JudgingOptions,
    ) -> Result<VerifyReport> {
        let solutions = [Solution {
            source: source.clone(),
            expectation: Expectation::to_pass(),
            ..self.solution.clone()
        }];
        let assignment = Assignment {
            problem,
            solutions: &solutions,
            cases,
            scheme: None,
        };
        let mut judging = judge_solutions(self.session, &[assignment], options)?;
        self.session.cancel.check()?;
        let Some(judged) = judging.solutions.pop() else {
            return Err(judging.errors.remove(0));
        };
        let mut result = judged.result;
        let mut unanswered_cases = 0;
        // Cases that failed only for want of an answer count as passed.
        for case in &mut result.cases {
            if case.verdict() == Verdict::NoAnswer
                || case.finding.hints.contains(&Hint::CheckerHadNoAnswer)
            {
                case.finding = Finding::accepted();
                unanswered_cases += 1;
            }
        }
        if unanswered_cases > 0 {
            summarise(&mut result, None, problem.coverage);
        }
        Ok(VerifyReport {
            result,
            unanswered_cases,
            warning: None,
            notes: Vec::new(),
        })
    }

    /// If the bundle failed only because the user's files were hidden, names the one that it needs.
    fn needed_own_path<'a>(
        &self,
        result: &SolutionResult,
        bundle: &Bundle,
        own_paths: &'a [UserPath],
    ) -> Result<Option<&'a UserPath>> {
        if result.ok || result.has_judge_error() || own_paths.is_empty() {
            return Ok(None);
        }
        if let Some(path) = path_named_in_failure(result, own_paths) {
            return Ok(Some(path));
        }
        // Few programs say which file they lack, so the bundle is tried with the files in sight.
        self.staging.put(&bundle.text)?;
        let with_files = self.judge_bundle(&self.failed_cases(result))?;
        if !with_files.result.ok {
            return Ok(None);
        }
        // A path in the code is likelier than one in a comment, and a file likelier than a folder.
        Ok(own_paths
            .iter()
            .min_by_key(|path| (!path.is_in_code, !path.is_file)))
    }

    fn failed_cases(&self, result: &SolutionResult) -> Vec<Case> {
        result
            .cases
            .iter()
            .filter(|case| !case.finding.passed())
            .filter_map(|case| self.problem.case_named(&case.name))
            .take(MAX_RERUN_CASES)
            .cloned()
            .collect()
    }

    /// Makes the result's messages read as if the bundle were the user's own file: they lose the
    /// staging folder, and the suffix by which the user's paths were hidden.
    fn shorten_paths(&self, result: &mut SolutionResult) {
        let folder = self.staging.folder();
        let spellings = [
            folder.shown(),
            relative(folder, &self.session.builder.places.root),
        ];
        let shorten = |text: &mut Option<String>| {
            if let Some(text) = text {
                *text = text.replace(HIDING_SUFFIX, "");
                for spelling in &spellings {
                    *text = text.replace(&format!("{spelling}/"), "");
                }
            }
        };
        shorten(&mut result.message);
        for case in &mut result.cases {
            shorten(&mut case.finding.message);
            shorten(&mut case.excerpts.stderr);
        }
    }

    /// Says whether a failure is the solution's own, or comes from bundling it.
    fn compare_with_unbundled(&self, bundled: &SolutionResult, bundle: &Bundle) -> Result<Message> {
        let source = &self.solution.source;
        let label = escape(&source.label);
        let failed_cases = self.failed_cases(bundled);
        if !failed_cases.is_empty() {
            let unbundled = self.judge(
                self.problem,
                source,
                &failed_cases,
                JudgingOptions::default(),
            )?;
            if unbundled
                .result
                .cases
                .iter()
                .all(|case| !case.finding.passed())
            {
                return Ok(Message::new(
                    format!("{label} fails the same cases without being bundled"),
                    "if the problem has several right answers and no checker, use `--verify compile`, which only builds the bundle",
                ));
            }
        }
        let text = if failed_cases.is_empty() {
            format!("{label} itself compiles")
        } else {
            format!("{label} does better when it is not bundled")
        };
        let online_judge = self.profile.title();
        let tests_the_macro = String::from_utf8_lossy(&bundle.text).contains("ONLINE_JUDGE");
        let help = if tests_the_macro && !self.staging.online.terms.defines_online_judge {
            format!(
                "{online_judge} does not define ONLINE_JUDGE, so code that is meant for your machine runs there"
            )
        } else {
            format!(
                "the bundle is built as on {online_judge}, without your own flags, variables, libraries and files"
            )
        };
        Ok(Message::new(text, help))
    }

    /// Runs the build with run-time checks on those of `checked_cases` that were quick without the
    /// checks. A failed check becomes the report's warning.
    fn run_with_checks(
        &self,
        checked_build: &Built,
        all_cases: &[Case],
        mut checked_cases: Vec<&Case>,
        report: &mut VerifyReport,
    ) -> Result<()> {
        let result = &report.result;
        checked_cases.retain(|case| {
            let judged = result.cases.iter().find(|judged| judged.name == case.name);
            judged.is_some_and(|judged| judged.cpu * CHECKS_SLOWDOWN <= result.time_limit)
        });
        if let Some(fault) = self.first_caught_fault(checked_build, &checked_cases)? {
            report.warning = Some(Message::new(
                format!(
                    "with run-time checks it fails on {}: {}",
                    escape(&fault.case.name),
                    fault.description
                ),
                "it may fail on the judge too; `judge run --debug` shows more",
            ));
        }
        // On a case with no answer, the checks are all that could have found a fault.
        let was_checked = |case: &Case| {
            checked_cases
                .iter()
                .any(|checked| checked.name == case.name)
        };
        if let Some(case) = all_cases
            .iter()
            .find(|case| case.answer.is_none() && !was_checked(case))
        {
            report.notes.push(Message::new(
                format!(
                    "{} has no answer, and was not run with run-time checks",
                    case.label
                ),
                "bundle makes those checks only on small, quick cases; `judge run --debug` makes them on any",
            ));
        }
        Ok(())
    }

    fn first_caught_fault<'a>(
        &self,
        checked_build: &Built,
        cases: &[&'a Case],
    ) -> Result<Option<CaughtFault<'a>>> {
        let session = self.session;
        let (judge, []) = prepare_one(session, self.problem, Role::JUDGING, [])?;
        let first = session.find_first(cases, |worker, &case| {
            let description = judge.find_failed_check(worker, checked_build, case)?;
            Ok(description.map(|description| CaughtFault { case, description }))
        })?;
        let Some(mut fault) = first else {
            return Ok(None);
        };
        // The unbundled solution is run too, since its failed check names the user's own file and
        // line, and not a line of the bundle.
        session.with_worker(|worker| {
            let request = self.problem.build_request(&self.solution.source);
            if let Some(unbundled) = build_with_checks(session, worker, request)?
                && let Some(description) =
                    judge.find_failed_check(worker, &unbundled, fault.case)?
            {
                fault.description = description;
            }
            Ok(())
        })?;
        Ok(Some(fault))
    }
}
