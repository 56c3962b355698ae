//! Results in their JSON form, and back. A shard's have all that it takes to restore them.

use std::time::Duration;

use serde::{Deserialize, Serialize};

use crate::compare::DiffRow;
use crate::hint::Hint;
use crate::results::{CaseResult, Excerpts, Finding, ShardHeader, SolutionNames, SolutionResult};
use crate::scoring::{Expectation, GroupResult, Objective, Previous, Score, ScoreTotals, Standing};
use crate::verdict::Verdict;

#[derive(Serialize, Deserialize)]
pub struct Solution {
    problem: String,
    solution: String,
    verdict: Verdict,
    expected: Vec<Verdict>,
    ok: bool,
    message: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    score: Option<f64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    max_score: Option<f64>,
    #[serde(skip_deserializing, skip_serializing_if = "Vec::is_empty")]
    groups: Vec<Group>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objective: Option<Objective>,
    #[serde(skip_serializing_if = "Option::is_none")]
    relative: Option<f64>,
    cases: Vec<Case>,
    /// Its promise, its naming, and its limits in seconds and bytes.
    #[serde(skip_serializing_if = "Option::is_none")]
    for_combine: Option<(Expectation, SolutionNames, f64, u64)>,
}

#[derive(Serialize)]
struct Group {
    name: String,
    verdict: Verdict,
    score: f64,
    max_score: Option<f64>,
    blocked_by: Option<String>,
}

#[derive(Serialize, Deserialize)]
struct Case {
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
    #[serde(skip_serializing_if = "Option::is_none")]
    record: Option<Record>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pass: Option<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    output: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    dialogue: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    stderr: Option<String>,
    /// Its path, its input and its diff.
    #[serde(skip_serializing_if = "Option::is_none")]
    for_combine: Option<(String, Option<String>, Vec<DiffRow>)>,
}

#[derive(Serialize, Deserialize)]
struct Record {
    best: Option<f64>,
    is_new_best: bool,
    previous: Option<f64>,
    previous_failed: bool,
}

impl Solution {
    pub fn of(result: &SolutionResult, shard: Option<&ShardHeader>) -> Self {
        let group = |GroupResult {
                         name,
                         verdict,
                         score,
                         blocked_by,
                     }: GroupResult| Group {
            name,
            verdict,
            score: score.points,
            max_score: score.max,
            blocked_by,
        };
        let (seconds, bytes) = (result.time_limit.as_secs_f64(), result.memory_limit);
        Self {
            problem: result.problem.clone(),
            solution: result.solution.clone(),
            verdict: result.verdict,
            expected: result.expectation.verdicts(),
            ok: result.ok,
            message: result.message.clone(),
            warnings: result.warnings.clone(),
            score: result.tally.total.map(|total| total.points),
            max_score: result.tally.total.and_then(|total| total.max),
            groups: result.tally.groups.iter().cloned().map(group).collect(),
            objective: result.objective,
            relative: result.mean_relative(),
            cases: result
                .cases
                .iter()
                .map(|case| Case::of(case, shard))
                .collect(),
            for_combine: shard.map(|_| {
                (
                    result.expectation.clone(),
                    result.names.clone(),
                    seconds,
                    bytes,
                )
            }),
        }
    }

    /// Without what follows from the cases. `None` unless it is a shard's.
    pub fn restored(self) -> Option<SolutionResult> {
        let (expectation, names, seconds, memory_limit) = self.for_combine?;
        Some(SolutionResult {
            problem: self.problem,
            solution: self.solution,
            names,
            verdict: self.verdict,
            expectation,
            ok: self.ok,
            leading_case: None,
            tally: ScoreTotals::default(),
            objective: self.objective,
            message: self.message,
            warnings: self.warnings,
            cases: self
                .cases
                .into_iter()
                .map(Case::restored)
                .collect::<Option<_>>()?,
            time_limit: Duration::try_from_secs_f64(seconds).ok()?,
            memory_limit,
        })
    }
}

impl Case {
    fn of(result: &CaseResult, shard: Option<&ShardHeader>) -> Self {
        let milliseconds = |time: Duration| time.as_micros() as f64 / 1000.0;
        let CaseResult {
            finding, excerpts, ..
        } = result;
        let record = |Standing {
                          best,
                          is_new_best,
                          previous,
                      }: Standing| Record {
            best,
            is_new_best,
            previous: previous.score(),
            previous_failed: previous == Previous::Failed,
        };
        Self {
            name: result.name.clone(),
            verdict: result.verdict(),
            cpu_ms: milliseconds(result.cpu),
            wall_ms: milliseconds(result.wall),
            memory_kib: result.memory_kib,
            message: finding.message.clone(),
            hints: finding.hint_texts(),
            score: result.score.map(|score| score.points),
            max_score: result.score.and_then(|score| score.max),
            record: result.standing.map(record),
            pass: result.pass,
            output: excerpts.output.clone(),
            dialogue: excerpts.dialogue.clone(),
            stderr: excerpts.stderr.clone(),
            for_combine: shard.map(|_| {
                (
                    result.path.clone(),
                    excerpts.input.clone(),
                    finding.diff.clone(),
                )
            }),
        }
    }

    fn restored(self) -> Option<CaseResult> {
        let Case {
            name,
            verdict,
            memory_kib,
            message,
            pass,
            output,
            dialogue,
            stderr,
            ..
        } = self;
        let (path, input, diff) = self.for_combine?;
        let time = |milliseconds: f64| Duration::try_from_secs_f64(milliseconds / 1000.0).ok();
        let hints = self.hints.into_iter().map(Hint::Explanation).collect();
        let standing = |Record {
                            best,
                            is_new_best,
                            previous,
                            previous_failed,
                        }: Record| {
            let unscored = if previous_failed {
                Previous::Failed
            } else {
                Previous::Unknown
            };
            Standing {
                best,
                is_new_best,
                previous: previous.map_or(unscored, Previous::Scored),
            }
        };
        Some(CaseResult {
            name,
            path,
            finding: Finding {
                verdict,
                message,
                hints,
                diff,
                award: None,
            },
            cpu: time(self.cpu_ms)?,
            wall: time(self.wall_ms)?,
            memory_kib,
            excerpts: Excerpts {
                input,
                output,
                dialogue,
                stderr,
                ..Excerpts::default()
            },
            pass,
            score: self.score.map(|points| Score {
                points,
                max: self.max_score,
            }),
            standing: self.record.map(standing),
        })
    }
}
