//! Implements `--shard K/N`, with which each of N machines judges an even share of the cases.
//!
//! Each shard also records digests of every problem, so that `judge combine` can check that all
//! shards judged the same files. The digests depend on what the files hold and not on where the
//! workspace is, so they are the same on every machine.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use xxhash_rust::xxh3::Xxh3;

use crate::error::Result;
use crate::files::{Data, ReadMode, digest, files_below};
use crate::problem::Problem;
use crate::results::{ShardHeader, ShardProblem};
use crate::scoring::Coverage;

#[derive(Clone, Copy)]
pub struct Shard {
    /// Shards are numbered from 1 to `count`.
    number: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        if let Some((number, count)) = text.split_once('/')
            && let Ok(number) = number.parse::<usize>()
            && let Ok(count) = count.parse::<usize>()
            && (1..=count).contains(&number)
        {
            return Ok(Self { number, count });
        }
        Err("write K/N with K from 1 to N, such as 2/4")
    }
}

impl Shard {
    /// Describes the whole run. `problems` must still have the cases of all shards.
    pub(super) fn header(self, problems: &[Problem]) -> ShardHeader {
        ShardHeader {
            number: self.number,
            count: self.count,
            // The command that runs the shard fills in these two.
            flags: Vec::new(),
            is_idle: false,
            problems: problems.iter().map(describe_problem).collect(),
        }
    }

    /// Drops the cases of the other shards, and any problem that loses all of its cases.
    /// Cases are dealt out in turn, so that a run of large cases is spread over all shards.
    pub(super) fn keep_own_cases(self, problems: &mut Vec<Problem>) {
        let mut turns = (1..=self.count).cycle();
        problems.retain_mut(|problem| {
            let full_count = problem.cases.len();
            problem
                .cases
                .retain(|_case| turns.next() == Some(self.number));
            if problem.cases.len() < full_count {
                problem.coverage = Coverage::Shard;
            }
            // A problem that never had a case is kept, so that this can be reported.
            full_count == 0 || !problem.cases.is_empty()
        });
    }
}

fn describe_problem(problem: &Problem) -> ShardProblem {
    ShardProblem {
        name: problem.name.clone(),
        cases: problem.cases.iter().map(|case| case.name.clone()).collect(),
        is_whole: problem.coverage == Coverage::All,
        scheme: problem.scheme.clone(),
        digests: vec![
            ("cases".to_owned(), cases_digest(problem)),
            ("programs".to_owned(), programs_digest(problem)),
            ("settings".to_owned(), settings_digest(problem)),
        ],
    }
}

fn cases_digest(problem: &Problem) -> String {
    let names_with_digests: Vec<_> = problem
        .cases
        .iter()
        .map(|case| (&case.name, case.digests(&problem.settings).ok()))
        .collect();
    hex_hash(names_with_digests)
}

/// What is hashed for one program. Changing the order or the types of the fields changes the hash.
#[derive(Hash)]
struct ProgramFingerprint<'a> {
    /// The program's path from the workspace. It is empty for a file of a grader, which is code
    /// that is built together with each solution.
    label: &'a str,
    /// A file that cannot be read has no digest.
    file_digests: Vec<Option<u128>>,
}

fn programs_digest(problem: &Problem) -> String {
    let solutions = problem.solutions.iter().map(|solution| &solution.source);
    let tools = problem.tools.iter().map(|(_role, source)| source);
    let mut programs: Vec<ProgramFingerprint> = Vec::new();
    for source in solutions.chain(tools) {
        programs.push(ProgramFingerprint {
            label: &source.label,
            file_digests: file_digests(&source.path),
        });
    }
    for file in problem.graders.iter().flat_map(|grader| &grader.files) {
        programs.push(ProgramFingerprint {
            label: "",
            file_digests: file_digests(file),
        });
    }
    hex_hash(programs)
}

/// Returns the digest of the file at `path`, or those of all files below it if it is a folder.
fn file_digests(path: &Path) -> Vec<Option<u128>> {
    let files: Vec<PathBuf> = if path.is_dir() {
        files_below(path).unwrap_or_default()
    } else {
        vec![path.to_owned()]
    };
    files.into_iter().map(file_digest).collect()
}

/// The file is cleaned as it is read, so a checkout with CRLF line endings has the same digest.
fn file_digest(file: PathBuf) -> Option<u128> {
    let mut opened = Data::File(file).open(ReadMode::Cleaned).ok()?;
    digest(&mut opened.reader).ok()
}

/// Settings hold floats, which cannot be hashed, so their `Debug` text is hashed instead.
fn settings_digest(problem: &Problem) -> String {
    let case_settings: Vec<_> = problem.cases.iter().map(|case| &case.settings).collect();
    hex_hash(format!(
        "({:?}, {:?}, {case_settings:?})",
        problem.settings, problem.variant
    ))
}

fn hex_hash(value: impl Hash) -> String {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.digest())
}
