//! What judging finds, in the form that the reports take.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::compare::DiffRow;
use crate::error::{Error, Message};
use crate::hint::Hint;
use crate::scoring::{
    Award, Expectation, Objective, Scheme, Score, ScoreTotals, ScoredCase, Standing,
};
use crate::verdict::Verdict;

/// A judgement of one case. All text in it is escaped and bounded.
#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    pub message: Option<String>,
    pub hints: Vec<Hint>,
    pub diff: Vec<DiffRow>,
    pub award: Option<Award>,
}

impl Finding {
    pub fn accepted() -> Self {
        Self {
            verdict: Verdict::Accepted,
            message: None,
            hints: Vec::new(),
            diff: Vec::new(),
            award: None,
        }
    }

    pub fn new(verdict: Verdict, message: impl Into<String>) -> Self {
        Self {
            verdict,
            message: Some(message.into()),
            ..Self::accepted()
        }
    }

    pub fn with_hints(mut self, hints: impl IntoIterator<Item = Hint>) -> Self {
        self.hints.extend(hints);
        self
    }

    pub fn hint_texts(&self) -> Vec<String> {
        self.hints.iter().map(Hint::to_string).collect()
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }
}

#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    /// The input file, relative to the workspace.
    pub path: String,
    pub finding: Finding,
    pub cpu: Duration,
    pub wall: Duration,
    pub memory_kib: u64,
    pub excerpts: Excerpts,
    /// The number of its last pass, if the problem has several.
    pub pass: Option<usize>,
    pub score: Option<Score>,
    pub standing: Option<Standing>,
}

impl CaseResult {
    pub fn without_a_run(name: &str, path: &str, finding: Finding) -> Self {
        let (name, path, none) = (name.to_owned(), path.to_owned(), Duration::ZERO);
        Self {
            name,
            path,
            finding,
            cpu: none,
            wall: none,
            memory_kib: 0,
            excerpts: Excerpts::default(),
            pass: None,
            score: None,
            standing: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.finding.verdict
    }

    pub fn outcome(&self) -> ScoredCase<'_> {
        let message = self.finding.message.as_deref().unwrap_or_default();
        ScoredCase {
            name: &self.name,
            verdict: self.verdict(),
            score: self.score,
            message,
        }
    }

    /// Its score as a share of the best.
    pub fn relative(&self, objective: Objective) -> Option<f64> {
        Some(objective.relative(self.earned(), self.standing?.best))
    }

    /// `None` for a failure, whose 0 would be the best score to minimise.
    pub fn earned(&self) -> Option<f64> {
        self.score
            .filter(|_| self.finding.passed())
            .map(|score| score.points)
    }
}

/// Which cases are shown in full.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Detail {
    #[default]
    Brief,
    Failures,
    Everything,
}

/// Escaped, bounded views of what went in and out. In brief, a pass keeps only `stderr`.
#[derive(Clone, Debug, Default)]
pub struct Excerpts {
    pub is_full: bool,
    /// Stderr is what the user came for.
    pub is_debug: bool,
    pub answer: Option<String>,
    pub input: Option<String>,
    pub output: Option<String>,
    pub dialogue: Option<String>,
    pub stderr: Option<String>,
}

impl Excerpts {
    pub fn labelled(&self) -> impl Iterator<Item = (&'static str, &str)> {
        let texts = [
            &self.input,
            &self.dialogue,
            &self.output,
            &self.answer,
            &self.stderr,
        ];
        let all = ["input", "dialogue", "output", "answer", "stderr"]
            .into_iter()
            .zip(texts);
        all.filter_map(|(label, text)| Some((label, text.as_deref()?)))
    }
}

/// The shorter ways to name a solution.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolutionNames {
    /// Enough to tell it from the problem's other solutions.
    pub short: String,
    /// It has the usual place, so its problem's name is a fit title.
    pub is_usual: bool,
    /// Its problem's name selects it alone.
    pub is_sole: bool,
    /// What to type to select its problem.
    pub problem_argument: String,
}

#[derive(Clone, Debug)]
pub struct SolutionResult {
    pub problem: String,
    /// Relative to the workspace.
    pub solution: String,
    pub names: SolutionNames,
    pub verdict: Verdict,
    pub expectation: Expectation,
    pub ok: bool,
    /// The position of the case to show first.
    pub leading_case: Option<usize>,
    pub tally: ScoreTotals,
    pub objective: Option<Objective>,
    /// What belongs to no single case, such as the compiler's message.
    pub message: Option<String>,
    /// The compiler's, one line each, if it failed or its flags ask for them.
    pub warnings: Vec<String>,
    pub cases: Vec<CaseResult>,
    pub time_limit: Duration,
    pub memory_limit: u64,
}

impl SolutionResult {
    pub fn mean_relative(&self) -> Option<f64> {
        let objective = self.objective?;
        let all: Vec<f64> = self
            .cases
            .iter()
            .filter_map(|case| case.relative(objective))
            .collect();
        (!all.is_empty()).then(|| all.iter().sum::<f64>() / all.len() as f64)
    }

    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict() == verdict)
            .count()
    }

    pub fn slowest(&self) -> Duration {
        self.cases
            .iter()
            .map(|case| case.cpu)
            .max()
            .unwrap_or_default()
    }

    pub fn largest_kib(&self) -> u64 {
        self.cases
            .iter()
            .map(|case| case.memory_kib)
            .max()
            .unwrap_or(0)
    }

    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::JudgeError || self.count(Verdict::JudgeError) > 0
    }
}

/// The process's exit status.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    Passed = 0,
    Failed = 1,
    Unable = 2,
}

/// Which share of a run a shard is, and what the whole run is made of.
#[derive(Clone, Serialize, Deserialize)]
pub struct ShardHeader {
    /// Counted from 1.
    pub number: usize,
    pub count: usize,
    /// Those that a rerun needs, and `--fail-fast`.
    pub flags: Vec<String>,
    pub problems: Vec<ShardProblem>,
    /// Whether this shard had nothing to judge, as when there are more shards than cases. The
    /// shards of older releases do not say.
    #[serde(default)]
    pub is_idle: bool,
}

/// One problem, as every shard of a run has to see it.
#[derive(Clone, Serialize, Deserialize)]
pub struct ShardProblem {
    pub name: String,
    pub cases: Vec<String>,
    /// `--case` left out none.
    pub is_whole: bool,
    pub scheme: Option<Scheme>,
    /// Those of its cases, its programs and its settings, each under that name.
    pub digests: Vec<(String, String)>,
}

/// Everything that a report of `run` needs.
#[derive(Default)]
pub struct Run {
    pub results: Vec<SolutionResult>,
    /// Why some of the work could not be done.
    pub errors: Vec<Message>,
    pub notes: Vec<Message>,
    pub elapsed: Duration,
    pub detail: Detail,
    /// Its solutions were built with run-time checks, so their times mean little.
    pub is_debug: bool,
    pub is_interrupted: bool,
    pub shard: Option<ShardHeader>,
}

impl Run {
    pub fn status(&self) -> Status {
        if !self.errors.is_empty() || self.results.iter().any(SolutionResult::has_judge_error) {
            Status::Unable
        } else if self.results.iter().all(|result| result.ok) {
            Status::Passed
        } else {
            Status::Failed
        }
    }

    pub fn interrupt(&mut self) {
        self.is_interrupted = true;
        self.add_error(&Error::Cancelled);
    }

    pub fn add_error(&mut self, error: &Error) {
        let message = error.message();
        if !self.errors.contains(&message) {
            self.errors.push(message);
        }
    }
}
