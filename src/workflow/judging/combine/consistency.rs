//! Checks that some shard files are the shards of one and the same run, and all of them.
//!
//! A shard is a run with `--shard K/N`, which judges share number K of the cases, out of N shares.

use std::collections::HashMap;

use super::shard_file::ShardFile;
use crate::error::{Error, Result, bail, error};
use crate::text::{count, escape};

const MAX_NAMED_MISSING_SHARDS: usize = 20;

/// `shards` has to be sorted by number, and cannot be empty.
pub fn check_shards_make_one_run(shards: &[ShardFile]) -> Result<()> {
    check_same_problems(shards)?;
    check_same_digests(shards)?;
    check_each_is_there_once(shards)
}

/// Checks that the shards agree on how many there are, and on which problems they judge.
fn check_same_problems(shards: &[ShardFile]) -> Result<()> {
    let first = &shards[0];
    for shard in shards {
        if shard.header.count != first.header.count {
            let difference = format!("{} shards and {}", first.header.count, shard.header.count);
            return Err(not_of_one_run(first, shard, &difference));
        }
        if problem_names(shard) != problem_names(first) {
            return Err(not_of_one_run(first, shard, "different problems"));
        }
    }
    Ok(())
}

fn problem_names(shard: &ShardFile) -> Vec<&str> {
    shard
        .header
        .problems
        .iter()
        .map(|problem| problem.name.as_str())
        .collect()
}

/// A digest is a hash of something that decides results, such as the cases or a solution's source.
/// A shard has the digests of a build only if it judged that program, so each digest is compared
/// with that of the first shard that has it.
fn check_same_digests(shards: &[ShardFile]) -> Result<()> {
    struct FirstSeen<'a> {
        digest: &'a str,
        shard: &'a ShardFile,
    }
    let mut by_subject: HashMap<String, FirstSeen> = HashMap::new();
    for shard in shards {
        for problem in &shard.header.problems {
            for (subject, digest) in &problem.digests {
                let subject = format!("{subject} for {}", problem.name);
                let first = by_subject
                    .entry(subject.clone())
                    .or_insert(FirstSeen { digest, shard });
                if first.digest != digest {
                    return Err(not_of_one_run(
                        first.shard,
                        shard,
                        &format!("different {subject}"),
                    ));
                }
            }
        }
    }
    Ok(())
}

fn check_each_is_there_once(shards: &[ShardFile]) -> Result<()> {
    let total = shards[0].header.count;
    for pair in shards.windows(2) {
        let number = pair[0].header.number;
        if number == pair[1].header.number {
            bail!(
                "{} and {} are both shard {number}/{total}",
                pair[0].label,
                pair[1].label,
                help = "give each shard once"
            );
        }
    }
    let is_missing = |number: &usize| {
        shards
            .binary_search_by_key(number, |shard| shard.header.number)
            .is_err()
    };
    let missing: Vec<String> = (1..=total)
        .filter(is_missing)
        .take(MAX_NAMED_MISSING_SHARDS)
        .map(|number| format!("{number}/{total}"))
        .collect();
    if !missing.is_empty() {
        let how_many = count(total.saturating_sub(shards.len()).max(1), "shard");
        bail!(
            "the run lacks {how_many}: {}",
            missing.join(", "),
            help = "give the JSON of all {total}"
        );
    }
    Ok(())
}

fn not_of_one_run(one: &ShardFile, other: &ShardFile, difference: &str) -> Error {
    error!(
        "{} and {} are not of one run: they have {}",
        one.label,
        other.label,
        escape(difference),
        help = "run every shard on the same files, with the same flags"
    )
}
