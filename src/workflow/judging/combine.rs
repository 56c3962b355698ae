//! Makes one run of the JSON that its shards printed.

use std::collections::HashMap;
use std::path::{Path, PathBuf};

use serde::Deserialize;

use crate::error::{Context, Error, Message, Result, bail, error};
use crate::files::{Shown, read_text};
use crate::judge::weigh;
use crate::report::json::{MessageParts, ShardObject, VERSION};
use crate::report::json_results::Solution;
use crate::results::{Run, ShardHeader, ShardProblem, SolutionResult};
use crate::scoring::Coverage;
use crate::text::{count, escape};
use crate::verdict::Verdict;
use crate::workspace::advice;

const LARGEST: u64 = 1 << 30;
const HOW: &str = "each file is the stdout of `judge --shard K/N --format json`";

#[derive(Deserialize)]
struct Document {
    results: Vec<Solution>,
    errors: Vec<String>,
    notes: Vec<String>,
    shard: ShardObject,
}

struct Shard {
    label: String,
    header: ShardHeader,
    results: Vec<Solution>,
    errors: Vec<Message>,
    notes: Vec<Message>,
}

/// How the error of a shard with nothing to judge starts, in releases that have no `is_idle`.
const OLD_IDLE_ERROR: &str = "there is nothing to judge";

/// Splits a message that a document holds only as one string. The text itself may have a line that
/// starts with `help:`, so this is only for documents that lack the parts.
fn split_message(joined: &str) -> Message {
    match joined.rsplit_once("\nhelp: ") {
        Some((text, help)) => Message::new(text, help),
        None => Message::from(joined.to_owned()),
    }
}

fn messages(parts: Option<Vec<MessageParts>>, joined: &[String]) -> Vec<Message> {
    match parts {
        Some(parts) => parts
            .into_iter()
            .map(|MessageParts { text, help }| Message { text, help })
            .collect(),
        None => joined
            .iter()
            .map(|message| split_message(message))
            .collect(),
    }
}

fn read(path: &Path) -> Result<Shard> {
    let label = path.shown();
    let text = read_text(path, LARGEST).context(format_args!("cannot read {label}"))?;
    let unusable = |cause: serde_json::Error| match text.trim() {
        "" => error!(
            "{label} is empty",
            help = "that shard did not finish: run it again"
        ),
        _ => error!(
            "{label} is not the JSON of a shard: {cause}",
            help = "{HOW}"
        ),
    };
    let value: serde_json::Value = serde_json::from_str(&text).map_err(unusable)?;
    if value["version"]
        .as_u64()
        .is_some_and(|version| version > VERSION)
    {
        bail!(
            "{label} is from a later release of the judge",
            help = "update the judge"
        );
    } else if let (true, Some(cause)) = (value["shard"].is_null(), value["errors"][0].as_str()) {
        let Message { text, .. } = split_message(cause);
        bail!(
            "{label} is from a run that failed: {text}",
            help = "run that shard again"
        );
    }
    let Document {
        results,
        errors,
        notes,
        shard,
    } = serde_json::from_str(&text).map_err(unusable)?;
    let is_idle = match shard.errors {
        Some(_) => shard.header.is_idle,
        None => errors
            .first()
            .is_some_and(|error| error.starts_with(OLD_IDLE_ERROR)),
    };
    let mut errors = messages(shard.errors, &errors);
    if is_idle && !errors.is_empty() {
        // Its first error says that it had nothing to judge, which is no fault of the whole run.
        errors.remove(0);
    }
    Ok(Shard {
        label,
        header: shard.header,
        results,
        errors,
        notes: messages(shard.notes, &notes),
    })
}

/// Also returns the flags that the shards were run with.
pub fn combine(files: &[PathBuf]) -> Result<(Run, Vec<String>)> {
    let mut shards: Vec<Shard> = files.iter().map(|path| read(path)).collect::<Result<_>>()?;
    shards.sort_by_key(|shard| shard.header.number);
    check_that_they_fit(&shards)?;
    let ShardHeader {
        problems, flags, ..
    } = shards[0].header.clone();
    let mut run = Run {
        is_debug: flags.iter().any(|flag| flag == "--debug"),
        ..Run::default()
    };
    let mut merged: Vec<SolutionResult> = Vec::new();
    for Shard {
        label,
        results,
        errors,
        notes,
        ..
    } in shards
    {
        for (all, own) in [(&mut run.errors, errors), (&mut run.notes, notes)] {
            for message in own {
                if !all.contains(&message) {
                    all.push(message);
                }
            }
        }
        for result in results {
            let result = result
                .restored()
                .ok_or_else(|| error!("{label} is damaged", help = "{HOW}"))?;
            let is_same = |it: &&mut SolutionResult| {
                (&it.problem, &it.solution) == (&result.problem, &result.solution)
            };
            match merged.iter_mut().find(is_same) {
                None => merged.push(result),
                Some(known) => absorb(known, result),
            }
        }
    }
    for problem in &problems {
        for result in merged.extract_if(.., |result| result.problem == problem.name) {
            run.results
                .push(conclude(result, problem, &flags, &mut run.errors));
        }
    }
    if run.results.is_empty() && run.errors.is_empty() {
        run.add_error(&advice::nothing_to_judge());
    }
    Ok((run, flags))
}

fn not_of_one_run(one: &str, other: &str, difference: &str) -> Error {
    error!(
        "{one} and {other} are not of one run: they have {}",
        escape(difference),
        help = "run every shard on the same files, with the same flags"
    )
}

/// A shard has the digests of a build only if it judged that program, so each digest is held
/// against the first shard that has it.
fn check_digests(shards: &[Shard]) -> Result<()> {
    struct Seen<'a> {
        digest: &'a str,
        in_shard: &'a str,
    }
    let mut seen: HashMap<String, Seen> = HashMap::new();
    for Shard { label, header, .. } in shards {
        for problem in &header.problems {
            for (subject, digest) in &problem.digests {
                let subject = format!("{subject} for {}", problem.name);
                let first = seen.entry(subject.clone()).or_insert(Seen {
                    digest,
                    in_shard: label,
                });
                if first.digest != digest {
                    return Err(not_of_one_run(
                        first.in_shard,
                        label,
                        &format!("different {subject}"),
                    ));
                }
            }
        }
    }
    Ok(())
}

fn check_that_they_fit(shards: &[Shard]) -> Result<()> {
    let (first, header) = (&shards[0].label, &shards[0].header);
    let names = |shard: &ShardHeader| -> Vec<String> {
        shard
            .problems
            .iter()
            .map(|problem| problem.name.clone())
            .collect()
    };
    for Shard {
        label,
        header: shard,
        ..
    } in shards
    {
        if shard.count != header.count {
            let difference = format!("{} shards and {}", header.count, shard.count);
            return Err(not_of_one_run(first, label, &difference));
        }
        if names(shard) != names(header) {
            return Err(not_of_one_run(first, label, "different problems"));
        }
    }
    check_digests(shards)?;
    let number = |shard: &Shard| shard.header.number;
    let all = header.count;
    if let Some([one, other]) = shards
        .windows(2)
        .find(|pair| number(&pair[0]) == number(&pair[1]))
    {
        let (number, one, other) = (number(one), &one.label, &other.label);
        bail!(
            "{one} and {other} are both shard {number}/{all}",
            help = "give each shard once"
        );
    }
    let missing = (1..=all).filter(|it| shards.binary_search_by_key(it, number).is_err());
    let missing: Vec<String> = missing
        .take(20)
        .map(|number| format!("{number}/{all}"))
        .collect();
    if !missing.is_empty() {
        let (lacking, missing) = (
            count(all.saturating_sub(shards.len()).max(1), "shard"),
            missing.join(", "),
        );
        bail!(
            "the run lacks {lacking}: {missing}",
            help = "give the JSON of all {all}"
        );
    }
    Ok(())
}

fn absorb(known: &mut SolutionResult, mut later: SolutionResult) {
    // It may compile on one machine and not on another.
    if later.cases.is_empty() {
        *known = later;
    } else if !known.cases.is_empty() {
        known.cases.append(&mut later.cases);
        if known.warnings.is_empty() {
            known.warnings = later.warnings;
        }
    }
}

fn conclude(
    mut result: SolutionResult,
    problem: &ShardProblem,
    flags: &[String],
    errors: &mut Vec<Message>,
) -> SolutionResult {
    let position: HashMap<&str, usize> =
        problem.cases.iter().map(String::as_str).zip(0..).collect();
    result
        .cases
        .sort_by_key(|case| position.get(&*case.name).copied());
    let is_unbuilt = result.cases.is_empty() && result.verdict != Verdict::Accepted;
    let lacking = if is_unbuilt {
        0
    } else {
        problem.cases.len().saturating_sub(result.cases.len())
    };
    if lacking > 0 && errors.is_empty() && !flags.iter().any(|flag| flag == "--fail-fast") {
        let text = format!(
            "no shard has judged {} on {}",
            result.solution,
            count(lacking, "case")
        );
        errors.push(Message::new(text, "run the shards again"));
    }
    let coverage = match (lacking, problem.is_whole) {
        (0, true) => Coverage::All,
        (0, false) => Coverage::Chosen,
        _ => Coverage::Shard,
    };
    weigh(&mut result, problem.scheme.as_ref(), coverage);
    result
}
