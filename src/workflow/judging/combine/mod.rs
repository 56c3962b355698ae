//! `judge combine`: makes the results of a whole run from the JSON that its shards printed.
//!
//! A shard is a run with `--shard K/N`, which judges only its share of each problem's cases.
//!
//! `shard_file.rs` reads one shard's JSON, and `consistency.rs` checks that the files make one run.

mod consistency;
mod shard_file;

use std::collections::HashMap;
use std::path::PathBuf;

use crate::error::{Message, Result, error};
use crate::judge::summarise;
use crate::results::{Run, ShardHeader, ShardProblem, SolutionResult};
use crate::scoring::Coverage;
use crate::text::count;
use crate::verdict::Verdict;
use crate::workspace::advice;
use consistency::check_shards_make_one_run;
use shard_file::{ShardFile, WHAT_A_SHARD_FILE_IS};

pub struct CombinedRun {
    pub run: Run,
    /// The flags that the shards were run with, as far as a rerun of one case has to repeat them.
    pub rerun_flags: Vec<String>,
}

/// Reads the shards' `files`, and merges their results. There has to be at least one file.
pub fn combine(files: &[PathBuf]) -> Result<CombinedRun> {
    let mut shards: Vec<ShardFile> = files
        .iter()
        .map(|path| ShardFile::read(path))
        .collect::<Result<_>>()?;
    shards.sort_by_key(|shard| shard.header.number);
    check_shards_make_one_run(&shards)?;
    let ShardHeader {
        problems,
        mut flags,
        ..
    } = shards[0].header.clone();
    // The flags are for a command that reruns one case, where `--fail-fast` is of no use.
    let was_fail_fast = flags.iter().any(|flag| flag == "--fail-fast");
    flags.retain(|flag| flag != "--fail-fast");

    let mut run = Run {
        is_debug: flags.iter().any(|flag| flag == "--debug"),
        ..Run::default()
    };
    let mut merged: Vec<SolutionResult> = Vec::new();
    for shard in shards {
        add_new_messages(&mut run.errors, shard.errors);
        add_new_messages(&mut run.notes, shard.notes);
        for result in shard.results {
            let damaged = || {
                error!(
                    "{} is damaged",
                    shard.label,
                    help = "{WHAT_A_SHARD_FILE_IS}"
                )
            };
            merge_result(&mut merged, result.restored().ok_or_else(damaged)?);
        }
    }
    for problem in &problems {
        for mut result in merged.extract_if(.., |result| result.problem == problem.name) {
            let missing_cases = count_missing_cases(&result, problem);
            // An earlier error, or --fail-fast, would be reason enough for a gap.
            if missing_cases > 0 && run.errors.is_empty() && !was_fail_fast {
                let text = format!(
                    "no shard has judged {} on {}",
                    result.solution,
                    count(missing_cases, "case")
                );
                run.errors.push(Message::new(text, "run the shards again"));
            }
            summarise_as_one_run(&mut result, problem);
            run.results.push(result);
        }
    }
    if run.results.is_empty() && run.errors.is_empty() {
        run.add_error(&advice::nothing_to_judge());
    }
    Ok(CombinedRun {
        run,
        rerun_flags: flags,
    })
}

/// Most messages are the same in every shard, and are kept only once.
fn add_new_messages(known: &mut Vec<Message>, messages: Vec<Message>) {
    for message in messages {
        if !known.contains(&message) {
            known.push(message);
        }
    }
}

/// Adds one shard's result for a solution to what the shards before it found.
fn merge_result(merged: &mut Vec<SolutionResult>, mut later: SolutionResult) {
    let Some(known) = merged
        .iter_mut()
        .find(|known| known.is_of_same_solution(&later))
    else {
        return merged.push(later);
    };
    // A result with no cases is that of a failed build. A solution may compile on one machine and
    // not on another, and then the failure counts.
    if later.cases.is_empty() {
        *known = later;
    } else if !known.cases.is_empty() {
        known.cases.append(&mut later.cases);
        if known.warnings.is_empty() {
            known.warnings = later.warnings;
        }
    }
}

fn count_missing_cases(result: &SolutionResult, problem: &ShardProblem) -> usize {
    let is_unbuilt = result.cases.is_empty() && result.verdict != Verdict::Accepted;
    if is_unbuilt {
        0
    } else {
        problem.cases.len().saturating_sub(result.cases.len())
    }
}

/// Puts the cases in the problem's order, and derives the verdict and the points from them all.
fn summarise_as_one_run(result: &mut SolutionResult, problem: &ShardProblem) {
    let position_by_name: HashMap<&str, usize> =
        problem.cases.iter().map(String::as_str).zip(0..).collect();
    result
        .cases
        .sort_by_key(|case| position_by_name.get(case.name.as_str()).copied());
    let coverage = if count_missing_cases(result, problem) > 0 {
        Coverage::Shard
    } else if problem.is_whole {
        Coverage::All
    } else {
        Coverage::Chosen
    };
    summarise(result, problem.scheme.as_ref(), coverage);
}
