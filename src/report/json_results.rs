//! Converts a solution's result to its JSON form, and back. docs/reports.md describes the fields.
//!
//! The way back is for `judge combine`, which joins shards. A shard is one machine's share of a
//! run. Its JSON has extra `for_combine` fields, with what the other fields leave out.

use std::time::Duration;

use serde::{Deserialize, Serialize, Serializer};

use crate::compare::DiffRow;
use crate::hint::Hint;
use crate::results::{
    CaseResult, Excerpts, FailingTest, Finding, ShardHeader, SolutionNames, SolutionResult,
    TestNumber,
};
use crate::scoring::{Expectation, GroupResult, Objective, Previous, Score, ScoreTotals, Standing};
use crate::verdict::Verdict;

/// One entry of `results`: how one solution did on its problem.
#[derive(Serialize, Deserialize)]
pub struct Solution {
    problem: String,
    solution: String,
    verdict: Verdict,
    expected: Vec<Verdict>,
    /// Whether the solution got what was expected of it, which may be a failure.
    ok: bool,
    message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    /// These are not read back, since `judge combine` scores the groups again from the cases.
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    groups: Vec<JsonGroup>,
    /// Whether a lower or a higher score is better, if this is an optimisation problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<Objective>,
    /// The mean of the cases' scores, each as a fraction of the best known score.
    #[serde(skip_serializing_if = "Option::is_none")]
    relative: Option<f64>,
    cases: Vec<JsonCase>,
    #[serde(skip_serializing_if = "Option::is_none")]
    for_combine: Option<SolutionForCombine>,
}

#[derive(Serialize)]
struct JsonGroup {
    name: String,
    verdict: Verdict,
    score: f64,
    max_score: Option<f64>,
    /// A required group that fell short, so that this one earns nothing.
    blocked_by: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct JsonCase {
    name: String,
    verdict: Verdict,
    cpu_ms: f64,
    wall_ms: f64,
    memory_kib: u64,
    message: Option<String>,
    hints: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    #[serde(rename = "record", skip_serializing_if = "Option::is_none")]
    standing: Option<JsonStanding>,
    /// The number of the case's last pass, if the problem runs a solution several times.
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<usize>,
    /// The one test of the case that was judged, under `--test`.
    #[serde(skip_serializing_if = "Option::is_none")]
    test: Option<TestNumber>,
    #[serde(skip_serializing_if = "Option::is_none")]
    failing_test: Option<FailingTest>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    /// The messages between the solution and the program that it talks to in an interactive
    /// problem.
    #[serde(skip_serializing_if = "Option::is_none")]
    dialogue: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    for_combine: Option<CaseForCombine>,
}

/// How a case's score compares with the best known score, and with the solution's previous one.
#[derive(Serialize, Deserialize)]
struct JsonStanding {
    best: Option<f64>,
    is_new_best: bool,
    previous: Option<f64>,
    previous_failed: bool,
}

// In JSON, each of the next two structs is an array of its fields, so their order must not change.
// A derived `Deserialize` reads an array, but a derived `Serialize` would write an object.

#[derive(Deserialize)]
struct SolutionForCombine {
    expectation: Expectation,
    names: SolutionNames,
    time_limit_seconds: f64,
    memory_limit_bytes: u64,
}

#[derive(Deserialize)]
struct CaseForCombine {
    path: String,
    input_excerpt: Option<String>,
    diff: Vec<DiffRow>,
}

impl Serialize for SolutionForCombine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let array = (
            &self.expectation,
            &self.names,
            self.time_limit_seconds,
            self.memory_limit_bytes,
        );
        array.serialize(serializer)
    }
}

impl Serialize for CaseForCombine {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let array = (&self.path, &self.input_excerpt, &self.diff);
        array.serialize(serializer)
    }
}

impl Solution {
    /// `shard` is the header of the run, if the run is a shard.
    pub fn new(result: &SolutionResult, shard: Option<&ShardHeader>) -> Self {
        Self {
            problem: result.problem.clone(),
            solution: result.solution.clone(),
            verdict: result.verdict,
            expected: result.expectation.verdicts(),
            ok: result.ok,
            message: result.message.clone(),
            warnings: result.warnings.clone(),
            score: result.totals.total.map(|total| total.points),
            max_score: result.totals.total.and_then(|total| total.max),
            groups: result.totals.groups.iter().map(JsonGroup::new).collect(),
            objective: result.objective,
            relative: result.mean_relative(),
            cases: result
                .cases
                .iter()
                .map(|case| JsonCase::new(case, shard))
                .collect(),
            for_combine: shard.is_some().then(|| SolutionForCombine {
                expectation: result.expectation.clone(),
                names: result.names.clone(),
                time_limit_seconds: result.time_limit.as_secs_f64(),
                memory_limit_bytes: result.memory_limit,
            }),
        }
    }

    /// Restores the result, or returns `None` if the JSON is not a shard's. The result lacks its
    /// totals and the choice of a case to show first, since those depend on the cases of all the
    /// shards.
    pub fn restored(self) -> Option<SolutionResult> {
        let for_combine = self.for_combine?;
        let cases: Option<Vec<CaseResult>> =
            self.cases.into_iter().map(JsonCase::into_result).collect();
        Some(SolutionResult {
            problem: self.problem,
            solution: self.solution,
            names: for_combine.names,
            verdict: self.verdict,
            expectation: for_combine.expectation,
            ok: self.ok,
            leading_case: None,
            totals: ScoreTotals::default(),
            objective: self.objective,
            message: self.message,
            warnings: self.warnings,
            cases: cases?,
            time_limit: Duration::try_from_secs_f64(for_combine.time_limit_seconds).ok()?,
            memory_limit: for_combine.memory_limit_bytes,
        })
    }
}

impl JsonGroup {
    fn new(group: &GroupResult) -> Self {
        Self {
            name: group.name.clone(),
            verdict: group.verdict,
            score: group.score.points,
            max_score: group.score.max,
            blocked_by: group.blocked_by.clone(),
        }
    }
}

impl JsonCase {
    fn new(case: &CaseResult, shard: Option<&ShardHeader>) -> Self {
        Self {
            name: case.name.clone(),
            verdict: case.verdict(),
            cpu_ms: to_milliseconds(case.cpu),
            wall_ms: to_milliseconds(case.wall),
            memory_kib: case.memory_kib,
            message: case.finding.message.clone(),
            hints: case.finding.hint_texts(),
            score: case.score.map(|score| score.points),
            max_score: case.score.and_then(|score| score.max),
            standing: case.standing.map(JsonStanding::new),
            pass: case.pass,
            test: case.only_test,
            failing_test: case.failing_test.clone(),
            output: case.excerpts.output.clone(),
            dialogue: case.excerpts.dialogue.clone(),
            stderr: case.excerpts.stderr.clone(),
            for_combine: shard.is_some().then(|| CaseForCombine {
                path: case.path.clone(),
                input_excerpt: case.excerpts.input.clone(),
                diff: case.finding.diff.clone(),
            }),
        }
    }

    fn into_result(self) -> Option<CaseResult> {
        let for_combine = self.for_combine?;
        Some(CaseResult {
            name: self.name,
            path: for_combine.path,
            finding: Finding {
                verdict: self.verdict,
                message: self.message,
                // JSON has only the text of each hint, and not its kind.
                hints: self.hints.into_iter().map(Hint::Explanation).collect(),
                diff: for_combine.diff,
                award: None,
            },
            cpu: from_milliseconds(self.cpu_ms)?,
            wall: from_milliseconds(self.wall_ms)?,
            memory_kib: self.memory_kib,
            excerpts: Excerpts {
                input: for_combine.input_excerpt,
                output: self.output,
                dialogue: self.dialogue,
                stderr: self.stderr,
                ..Excerpts::default()
            },
            pass: self.pass,
            only_test: self.test,
            failing_test: self.failing_test,
            score: self.score.map(|points| Score {
                points,
                max: self.max_score,
            }),
            standing: self.standing.map(JsonStanding::into_standing),
        })
    }
}

impl JsonStanding {
    fn new(standing: Standing) -> Self {
        Self {
            best: standing.best,
            is_new_best: standing.is_new_best,
            previous: standing.previous.score(),
            previous_failed: standing.previous == Previous::Failed,
        }
    }

    fn into_standing(self) -> Standing {
        let previous = match self.previous {
            Some(score) => Previous::Scored(score),
            None if self.previous_failed => Previous::Failed,
            None => Previous::Unknown,
        };
        Standing {
            best: self.best,
            is_new_best: self.is_new_best,
            previous,
        }
    }
}

/// The result has at most three decimal places.
fn to_milliseconds(time: Duration) -> f64 {
    time.as_micros() as f64 / 1000.0
}

/// Returns `None` for a number that is no duration, such as a negative one.
fn from_milliseconds(milliseconds: f64) -> Option<Duration> {
    Duration::try_from_secs_f64(milliseconds / 1000.0).ok()
}
