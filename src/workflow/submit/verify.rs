//! Builds and judges a bundle as its online judge would.

use crate::bundle::{Bundle, HIDING_SUFFIX, OwnPath, StagingArea};
use crate::compile::{BuildRequest, Source};
use crate::error::{Error, Message, Result};
use crate::files::{Shown, relative};
use crate::hint::Hint;
use crate::judge::{
    CaseJudge, Options, Session, build_with_checks, judge_solutions, prepare_one, weigh,
};
use crate::lang::{self, Built};
use crate::problem::{Case, Problem, Role, Solution};
use crate::results::{CaseResult, Finding, Run, SolutionResult};
use crate::scoring::Expectation;
use crate::settings::Profile;
use crate::text::{clip, escape};
use crate::verdict::Verdict;

/// In bytes. Run-time checks make a larger input too slow to be worth the wait.
const SMALL_INPUT: u64 = 32 << 10;
const MOST_CHECKED_CASES: usize = 30;
/// Of those that the bundle fails, how many the solution itself is tried on.
const MOST_COMPARED_CASES: usize = 10;
const INLINING_ADVICE: &str = "only what is imported or included is inlined, so take it in that way, or paste it into the solution";

#[derive(Clone, Copy, PartialEq)]
pub enum Verification {
    Compile,
    Cases,
}

pub struct Proof {
    pub result: SolutionResult,
    /// How many of its cases have no answer, and only had to run cleanly.
    pub unanswered: usize,
    /// A reason to doubt a bundle that passed, such as what the build with run-time checks caught.
    pub warning: Option<Message>,
    pub notes: Vec<Message>,
}

pub struct Trial<'a> {
    pub session: &'a Session,
    pub problem: &'a Problem,
    pub solution: &'a Solution,
    /// The problem with the judge's settings.
    pub staged: &'a Problem,
    pub stage: &'a StagingArea,
}

impl Trial<'_> {
    pub fn prove(&self, bundle: &Bundle, depth: Verification, profile: &Profile) -> Result<Proof> {
        let (session, stage) = (self.session, self.stage);
        let own_paths = stage.put_apart(&bundle.text, &session.builder)?;
        let cases = if depth == Verification::Cases {
            &self.problem.cases[..]
        } else {
            &[]
        };
        let is_small = |case: &&Case| {
            case.open_input(&self.problem.settings)
                .is_ok_and(|it| it.size <= SMALL_INPUT)
        };
        let small: Vec<&Case> = cases
            .iter()
            .filter(is_small)
            .take(MOST_CHECKED_CASES)
            .collect();
        let request = BuildRequest {
            online: Some(&stage.online),
            ..self.staged.request(&stage.source)
        };
        let mut checked = None;
        if !small.is_empty() {
            // Side by side. The ordinary build is then in the cache, or fails again below.
            let builds = session.map(&[true, false], |worker, &has_checks| match has_checks {
                true => build_with_checks(session, worker, request),
                false => Ok(lang::build(&mut session.start_build(worker, request)).ok()),
            })?;
            checked = builds.into_iter().next().flatten();
        }

        let options = Options {
            online: Some(&stage.online),
            ..Options::default()
        };
        let (mut result, unanswered) = self.judge(self.staged, &stage.source, cases, options)?;
        let blamed_path = self.path_to_blame(&result, bundle, &own_paths)?;
        let folders = [
            stage.folder().shown(),
            relative(stage.folder(), &session.builder.places.root),
        ];
        let shortened = |text: &str| {
            let as_written = text.replace(HIDING_SUFFIX, "");
            folders.iter().fold(as_written, |text, folder| {
                text.replace(&format!("{folder}/"), "")
            })
        };
        let texts = result
            .cases
            .iter_mut()
            .flat_map(|case| [&mut case.finding.message, &mut case.excerpts.stderr]);
        texts
            .chain([&mut result.message])
            .flatten()
            .for_each(|text| *text = shortened(text));

        let mut proof = Proof {
            result,
            unanswered,
            warning: None,
            notes: Vec::new(),
        };
        if let Some(path) = blamed_path {
            let text = format!(
                "it needs {}, which {} does not have",
                shown(path),
                profile.title()
            );
            proof.notes.push(Message::new(text, INLINING_ADVICE));
        } else if !proof.result.ok && !proof.result.has_judge_error() {
            proof
                .notes
                .push(self.compare(&proof.result, bundle, profile)?);
        } else if let Some(checked) = checked.filter(|_| proof.result.ok) {
            // A slow case would be many times slower.
            let is_quick = |case: &&Case| {
                let mut results = proof.result.cases.iter();
                results.any(|it| it.name == case.name && it.cpu * 10 <= proof.result.time_limit)
            };
            let tried: Vec<&Case> = small.into_iter().filter(is_quick).collect();
            proof.warning = self.check(&checked, &tried)?;
            let is_untried = |case: &&Case| tried.iter().all(|it| it.name != case.name);
            let untried = cases
                .iter()
                .filter(|case| case.answer.is_none())
                .find(is_untried);
            proof.notes.extend(untried.map(|case| {
                let text = format!(
                    "{} has no answer, and was not run with run-time checks",
                    case.label
                );
                Message::new(
                    text,
                    "those are for small, quick cases; `judge run` with --debug takes any",
                )
            }));
        }
        if proof.result.ok {
            self.report_unused_paths(&mut proof, &own_paths, profile);
        }
        Ok(proof)
    }

    /// The path to name if the bundle failed only because the user's files were hidden.
    fn path_to_blame<'a>(
        &self,
        result: &SolutionResult,
        bundle: &Bundle,
        own_paths: &'a [OwnPath],
    ) -> Result<Option<&'a OwnPath>> {
        if result.ok || result.has_judge_error() || own_paths.is_empty() {
            return Ok(None);
        }
        let failed = self.failed_cases(result);
        let messages = result.cases.iter().map(|case| &case.finding.message);
        for message in messages.chain([&result.message]).flatten() {
            let as_written = message.replace(HIDING_SUFFIX, "");
            let named = own_paths
                .iter()
                .filter(|path| as_written.contains(&path.written));
            if as_written != *message
                && let Some(path) = named.max_by_key(|path| path.written.len())
            {
                return Ok(Some(path));
            }
        }
        // Few programs say which file they lack, so this one is tried with the files in sight.
        self.stage.put(&bundle.text)?;
        let options = Options {
            online: Some(&self.stage.online),
            ..Options::default()
        };
        let (in_sight, _) = self.judge(self.staged, &self.stage.source, &failed, options)?;
        let likeliest = own_paths
            .iter()
            .min_by_key(|path| (!path.is_in_code, !path.is_file));
        Ok(if in_sight.ok { likeliest } else { None })
    }

    /// The cases may not have reached the code that opens a file which the bundle names.
    fn report_unused_paths(&self, proof: &mut Proof, own_paths: &[OwnPath], profile: &Profile) {
        let files = || {
            own_paths
                .iter()
                .filter(|path| path.is_file && path.is_in_code)
        };
        let is_loadable = |path: &&OwnPath| {
            let language = self.solution.source.language();
            language.is_some_and(|own| own.is_interpreted() && own.owns(path.written.as_ref()))
        };
        let lack = |path: &OwnPath| {
            format!(
                "it names {}, which {} does not have",
                shown(path),
                profile.title()
            )
        };
        if let Some(path) = files().find(is_loadable)
            && proof.warning.is_none()
        {
            proof.warning = Some(Message::new(lack(path), INLINING_ADVICE));
        } else if let Some(path) = files().next() {
            let help = "the check did without that file, but cannot tell whether every input would";
            proof.notes.push(Message::new(lack(path), help));
        }
    }

    fn failed_cases(&self, result: &SolutionResult) -> Vec<Case> {
        let failed = result.cases.iter().filter(|case| !case.finding.passed());
        let cases = failed.filter_map(|case| self.problem.case_named(&case.name));
        cases.take(MOST_COMPARED_CASES).cloned().collect()
    }

    /// Also returns how many cases passed only by running cleanly.
    fn judge(
        &self,
        problem: &Problem,
        source: &Source,
        cases: &[Case],
        options: Options,
    ) -> Result<(SolutionResult, usize)> {
        let solution = Solution {
            source: source.clone(),
            expectation: Expectation::to_pass(),
            ..self.solution.clone()
        };
        let mut problem = Problem {
            solutions: vec![solution],
            cases: cases.to_vec(),
            ..problem.clone()
        };
        // Every case has to pass, whatever it is worth.
        problem.scheme = None;
        let mut run = Run::default();
        judge_solutions(
            self.session,
            std::slice::from_ref(&problem),
            options,
            &mut run,
        )?;
        self.session.cancel.check()?;
        let mut result = run
            .results
            .pop()
            .ok_or_else(|| Error::Unable(run.errors.remove(0)))?;
        let is_unanswered = |case: &&mut CaseResult| {
            case.verdict() == Verdict::NoAnswer
                || case.finding.hints.contains(&Hint::CheckerHadNoAnswer)
        };
        let unanswered = result
            .cases
            .iter_mut()
            .filter(is_unanswered)
            .map(|case| case.finding = Finding::accepted())
            .count();
        if unanswered > 0 {
            weigh(&mut result, None, problem.coverage);
        }
        Ok((result, unanswered))
    }

    /// Says whether a failure is the solution's own, or comes with bundling it.
    fn compare(
        &self,
        bundled: &SolutionResult,
        bundle: &Bundle,
        profile: &Profile,
    ) -> Result<Message> {
        let (source, failed) = (&self.solution.source, self.failed_cases(bundled));
        let label = escape(&source.label);
        if !failed.is_empty() {
            let (own, _) = self.judge(self.problem, source, &failed, Options::default())?;
            if own.cases.iter().all(|case| !case.finding.passed()) {
                return Ok(Message::new(
                    format!("{label} fails the same cases without being bundled"),
                    "if its output is right too, as it may be with no checker, `--verify compile` checks only that the bundle builds",
                ));
            }
        }
        let has_test = String::from_utf8_lossy(&bundle.text).contains("ONLINE_JUDGE");
        let help = match has_test && !self.stage.online.terms.defines_online_judge {
            true => format!(
                "{} does not define ONLINE_JUDGE, so code that is meant for your machine runs there",
                profile.title()
            ),
            false => format!(
                "the bundle is built as on {}, without your own flags, variables, libraries and files",
                profile.title()
            ),
        };
        Ok(Message::new(
            format!(
                "{label} itself {}",
                if failed.is_empty() {
                    "compiles"
                } else {
                    "does better"
                }
            ),
            help,
        ))
    }

    fn check(&self, checked: &Built, cases: &[&Case]) -> Result<Option<Message>> {
        let session = self.session;
        let (judge, []): (CaseJudge, _) = prepare_one(session, self.problem, Role::JUDGING, [])?;
        let Some((caught, case)) = session.find_first(cases, |worker, case| {
            Ok(judge
                .find_failed_check(worker, checked, case)?
                .map(|caught| (caught, case)))
        })?
        else {
            return Ok(None);
        };
        // The solution itself gives the real file and line.
        let located = session.with_worker(|worker| {
            let own =
                build_with_checks(session, worker, self.problem.request(&self.solution.source))?;
            own.map_or(Ok(None), |own| judge.find_failed_check(worker, &own, case))
        })?;
        Ok(Some(Message::new(
            format!(
                "with run-time checks it fails on {}: {}",
                escape(&case.name),
                located.unwrap_or(caught)
            ),
            "it may fail on the judge too; `judge run --debug` shows more",
        )))
    }
}

fn shown(path: &OwnPath) -> String {
    clip(&escape(&path.written), 200)
}
