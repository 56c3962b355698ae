//! The results of judging, as plain data from which every report is made.
//!
//! A [`Run`] has a [`SolutionResult`] for each solution. That has a [`CaseResult`] for each case,
//! whose [`Finding`] holds the verdict. Text from programs is escaped and cut to a bounded length
//! before it is stored here, so a report can print it as it is.

use std::fmt;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::compare::DiffRow;
use crate::error::{Error, Message};
use crate::hint::Hint;
use crate::scoring::{
    Award, Expectation, Objective, Scheme, Score, ScoreTotals, ScoredCase, Standing,
};
use crate::verdict::Verdict;

/// The verdict on one case, and the reasons for it.
#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// What went wrong, or what the checker said.
    pub message: Option<String>,
    pub hints: Vec<Hint>,
    /// The lines around the first difference between the output and the answer.
    pub diff: Vec<DiffRow>,
    /// The score that the checker or the interactor gave, if it gave one.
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

    /// Adds hints after those that the finding already has.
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

/// How one solution did on one case.
#[derive(Clone, Debug)]
pub struct CaseResult {
    pub name: String,
    /// The input file, relative to the workspace.
    pub path: String,
    pub finding: Finding,
    /// The CPU time that the solution used, which is what the time limit applies to.
    pub cpu: Duration,
    /// The time that passed on the clock meanwhile.
    pub wall: Duration,
    /// The solution's peak memory.
    pub memory_kib: u64,
    pub excerpts: Excerpts,
    /// If the problem runs a solution several times on a case, this is the number of the last run.
    pub pass: Option<usize>,
    /// The points that the case earned. This is `None` for a case that only has to pass.
    pub score: Option<Score>,
    /// The scores to compare with. Only the cases of an optimisation problem have them.
    pub standing: Option<Standing>,
    /// The one test of the case that was judged, if `--test` chose one.
    pub only_test: Option<TestNumber>,
    /// The test that fails, if the case holds several. It is found after the verdict is shown.
    pub failing_test: Option<FailingTest>,
}

impl CaseResult {
    /// Makes the result of a case on which the solution was not run, so it has no time or memory.
    pub fn without_a_run(name: &str, path: &str, finding: Finding) -> Self {
        Self {
            name: name.to_owned(),
            path: path.to_owned(),
            finding,
            cpu: Duration::ZERO,
            wall: Duration::ZERO,
            memory_kib: 0,
            excerpts: Excerpts::default(),
            pass: None,
            score: None,
            standing: None,
            only_test: None,
            failing_test: None,
        }
    }

    pub fn verdict(&self) -> Verdict {
        self.finding.verdict
    }

    /// Returns the part of the result that scoring needs.
    pub fn scored(&self) -> ScoredCase<'_> {
        ScoredCase {
            name: &self.name,
            verdict: self.verdict(),
            score: self.score,
            message: self.finding.message.as_deref().unwrap_or_default(),
        }
    }

    /// Rates the score from 0 to 1, against the best that any solution has had on this case.
    pub fn relative_score(&self, objective: Objective) -> Option<f64> {
        let standing = self.standing?;
        Some(objective.relative(self.earned(), standing.best))
    }

    /// Returns the points of an accepted case. A failure gives `None`, because its 0 points would
    /// look like the best score where lower is better.
    pub fn earned(&self) -> Option<f64> {
        if !self.finding.passed() {
            return None;
        }
        self.score.map(|score| score.points)
    }
}

/// Names one of the independent tests that the input of a case holds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct TestNumber {
    /// The first test has the number 1.
    pub number: usize,
    /// How many tests the case holds.
    pub count: usize,
}

impl fmt::Display for TestNumber {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "test {} of {}", self.number, self.count)
    }
}

/// The test on which a solution fails, in a case that holds several. This is also its JSON form.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FailingTest {
    #[serde(flatten)]
    pub test: TestNumber,
    /// The line of the case's input on which the test starts, from 1.
    pub line: usize,
    /// Whether it is only a guess that the input holds independent tests.
    pub is_guess: bool,
    pub outcome: TestOutcome,
    /// What goes wrong when the test is run alone.
    pub message: Option<String>,
    /// An excerpt of the input that holds only this test.
    pub input: String,
    /// An excerpt of the failing output for this test. A crash may leave none.
    pub output: Option<String>,
    /// An excerpt of the test's answer, if that is known.
    pub answer: Option<String>,
}

/// What is known of a failing test.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum TestOutcome {
    FailsAlone,
    /// It passes alone, and fails after the tests before it.
    FailsAfterOthers,
    /// It passes alone, and gets no output at all after the tests before it.
    SkippedAfterOthers,
    /// The failure shows once this test follows those before it. Its answer is not known, so it
    /// could not be judged alone.
    FirstToShow,
}

impl FailingTest {
    /// Says which test fails, and how. Any advice is on a second line.
    pub fn summary(&self) -> String {
        let test = format!("{} (input line {})", self.test, self.line);
        let claim = match self.outcome {
            TestOutcome::FailsAlone => format!("{test} fails, also when it is run alone"),
            TestOutcome::FailsAfterOthers => format!(
                "{test} passes alone, and fails after the tests before it\n\
                 is some state not reset between tests, or some input left unread?"
            ),
            TestOutcome::SkippedAfterOthers => format!(
                "{test} passes alone, and gets no output after the tests before it\n\
                 does the program end early, or is some state not reset between tests?"
            ),
            // No test comes before the first, so the doubt below does not arise.
            TestOutcome::FirstToShow if self.test.number == 1 => {
                format!("the failure first shows in {test}")
            }
            TestOutcome::FirstToShow => format!(
                "the failure first shows in {test}\n\
                 its part of the answer is not known, so the fault may lie in an earlier test"
            ),
        };
        if self.is_guess {
            format!("if the input holds independent tests, which is a guess:\n{claim}")
        } else {
            claim
        }
    }

    /// Lists the texts that are present, each with its label, in the order for a report.
    pub fn labelled_texts(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [
            ("input", Some(&self.input)),
            ("output", self.output.as_ref()),
            ("answer", self.answer.as_ref()),
        ]
        .into_iter()
        .filter_map(|(label, text)| Some((label, text?.as_str())))
    }
}

/// Which cases a report shows in full, with their whole input and output.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Detail {
    /// No case is shown in full, and a failure gets short excerpts.
    #[default]
    Brief,
    /// The cases that fail or lose points are shown in full.
    Failures,
    /// Every case is shown in full.
    Everything,
}

/// The parts of a case's texts that a report shows. A case that passes has only `stderr`, unless it
/// is shown in full.
#[derive(Clone, Debug, Default)]
pub struct Excerpts {
    /// Whether these are the long excerpts of a case that is shown in full.
    pub is_full: bool,
    /// Whether the solution was a `--debug` build. The user then wants to see more of its stderr.
    pub is_debug: bool,
    pub answer: Option<String>,
    pub input: Option<String>,
    pub output: Option<String>,
    /// The messages between the solution and the interactor.
    pub dialogue: Option<String>,
    pub stderr: Option<String>,
}

impl Excerpts {
    /// Lists the excerpts that are present, each with its label, in the order for a report.
    pub fn labelled(&self) -> impl Iterator<Item = (&'static str, &str)> {
        [
            ("input", &self.input),
            ("dialogue", &self.dialogue),
            ("output", &self.output),
            ("answer", &self.answer),
            ("stderr", &self.stderr),
        ]
        .into_iter()
        .filter_map(|(label, excerpt)| excerpt.as_deref().map(|text| (label, text)))
    }
}

/// What a report needs to name a solution more briefly than by its path, and to say how to rerun
/// it.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct SolutionNames {
    /// Enough of the path to tell the solution from the problem's others, such as `slow/dp.py`.
    pub short: String,
    /// Whether the file is where a problem's main solution usually is. A report can then call it by
    /// the problem's name.
    pub is_usual: bool,
    /// Whether this is the problem's only solution, so that naming the problem selects just it.
    pub is_sole: bool,
    /// What to type to select the problem. That is its name, unless the name looks like a flag.
    pub problem_argument: String,
}

/// How one solution did on a problem.
#[derive(Clone, Debug)]
pub struct SolutionResult {
    /// The problem's name.
    pub problem: String,
    /// The solution's path, relative to the workspace.
    pub solution: String,
    pub names: SolutionNames,
    /// The verdict on the solution as a whole.
    pub verdict: Verdict,
    /// What the solution should get. Most should pass, but some are meant to fail.
    pub expectation: Expectation,
    /// Whether the solution got what was expected. So a WA is ok for one that is meant to be wrong.
    pub ok: bool,
    /// The position in `cases` of the one to show first, which is usually the first failure.
    pub leading_case: Option<usize>,
    /// The scores of the groups, and the total.
    pub totals: ScoreTotals,
    /// Whether a lower or a higher score is better, if this is an optimisation problem.
    pub objective: Option<Objective>,
    /// A message that belongs to no single case, such as the compiler's errors.
    pub message: Option<String>,
    /// The compiler's warnings, one line each. They are kept only if the solution failed, or if its
    /// flags ask for warnings.
    pub warnings: Vec<String>,
    pub cases: Vec<CaseResult>,
    /// The problem's time limit. A case may have had a different one of its own.
    pub time_limit: Duration,
    /// The problem's memory limit, in bytes.
    pub memory_limit: u64,
}

impl SolutionResult {
    /// Returns the mean of [`CaseResult::relative_score`] over the cases of an optimisation
    /// problem.
    pub fn mean_relative(&self) -> Option<f64> {
        let objective = self.objective?;
        let ratings: Vec<f64> = self
            .cases
            .iter()
            .filter_map(|case| case.relative_score(objective))
            .collect();
        if ratings.is_empty() {
            return None;
        }
        Some(ratings.iter().sum::<f64>() / ratings.len() as f64)
    }

    /// Counts the cases that got this verdict.
    pub fn count(&self, verdict: Verdict) -> usize {
        self.cases
            .iter()
            .filter(|case| case.verdict() == verdict)
            .count()
    }

    /// Returns the CPU time of the slowest case.
    pub fn max_cpu(&self) -> Duration {
        self.cases
            .iter()
            .map(|case| case.cpu)
            .max()
            .unwrap_or_default()
    }

    /// Returns the highest peak memory of any case.
    pub fn max_memory_kib(&self) -> u64 {
        self.cases
            .iter()
            .map(|case| case.memory_kib)
            .max()
            .unwrap_or(0)
    }

    /// Adds a hint to the case that a report shows first.
    pub fn add_hint_to_leading_case(&mut self, hint: Hint) {
        if let Some(position) = self.leading_case {
            self.cases[position].finding.hints.push(hint);
        }
    }

    /// Whether both results are those of one solution to one problem.
    pub fn is_of_same_solution(&self, other: &SolutionResult) -> bool {
        self.problem == other.problem && self.solution == other.solution
    }

    pub fn has_judge_error(&self) -> bool {
        self.verdict == Verdict::JudgeError || self.count(Verdict::JudgeError) > 0
    }
}

/// The judge's exit status. A greater one is worse, so the status of several steps is their
/// maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Status {
    /// Every solution got what was expected of it.
    Passed = 0,
    /// Some solution did not.
    Failed = 1,
    /// The judge could not do all of its work, as when a checker crashes.
    Unable = 2,
}

/// A shard is a run with `--shard K/N`, which judges only its share of the cases. This is what it
/// adds to its report, so that `judge combine` can check that the shards' reports belong together
/// and leave nothing out.
#[derive(Clone, Serialize, Deserialize)]
pub struct ShardHeader {
    /// Which shard this is, counted from 1.
    pub number: usize,
    /// How many shards the run has.
    pub count: usize,
    /// The flags that a rerun of a case needs, and `--fail-fast` if that was given.
    pub flags: Vec<String>,
    pub problems: Vec<ShardProblem>,
    /// Whether this shard had nothing to judge, as when there are more shards than cases. The
    /// shards of older releases do not say.
    #[serde(default)]
    pub is_idle: bool,
}

/// A description of one problem, on which all the shards of a run have to agree.
#[derive(Clone, Serialize, Deserialize)]
pub struct ShardProblem {
    pub name: String,
    /// The names of the cases that the shards judge between them.
    pub cases: Vec<String>,
    /// Whether those are all of the problem's cases, so that `--case` left out none.
    pub is_whole: bool,
    /// How the cases add up to points, if the problem has any.
    pub scheme: Option<Scheme>,
    /// Pairs of a subject, such as "cases" or "settings", and a hash of it. If the hashes of two
    /// shards differ, the error names the subject.
    pub digests: Vec<(String, String)>,
}

/// Everything that one `judge run` found.
#[derive(Default)]
pub struct Run {
    pub results: Vec<SolutionResult>,
    /// Why some of the work could not be done.
    pub errors: Vec<Message>,
    /// Remarks that do not affect the exit status, such as that a file is not used.
    pub notes: Vec<Message>,
    pub elapsed: Duration,
    pub detail: Detail,
    /// Whether the solutions were built with run-time checks, so that their times mean little.
    pub is_debug: bool,
    /// Whether the run was stopped early, as by Ctrl-C, so that `results` may be incomplete.
    pub is_interrupted: bool,
    /// This is present if the run is one shard of a larger one.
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

    /// Records that the run was stopped early.
    pub fn interrupt(&mut self) {
        self.is_interrupted = true;
        self.add_error(&Error::Cancelled);
    }

    /// Records an error once, however often it happens. A missing compiler fails every solution
    /// alike.
    pub fn add_error(&mut self, error: &Error) {
        let message = error.message();
        if !self.errors.contains(&message) {
            self.errors.push(message);
        }
    }
}
