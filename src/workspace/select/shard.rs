//! One of several even shares of the cases.

use std::hash::Hash;
use std::path::PathBuf;
use std::str::FromStr;

use xxhash_rust::xxh3::Xxh3;

use crate::error::Result;
use crate::files::{Data, ReadMode, digest, files_below};
use crate::problem::Problem;
use crate::results::{ShardHeader, ShardProblem};
use crate::scoring::Coverage;

#[derive(Clone, Copy)]
pub struct Shard {
    /// Counted from 1.
    number: usize,
    count: usize,
}

impl FromStr for Shard {
    type Err = &'static str;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let halves = text.split_once('/').unwrap_or_default();
        match (halves.0.parse(), halves.1.parse()) {
            (Ok(number @ 1..), Ok(count)) if number <= count => Ok(Self { number, count }),
            _ => Err("write K/N with K from 1 to N, such as 2/4"),
        }
    }
}

/// Of what was read, and not of where it is, so that it is the same on every machine.
fn roster(problem: &Problem) -> ShardProblem {
    let Problem {
        cases,
        settings,
        solutions,
        tools,
        graders,
        variant,
        ..
    } = problem;
    let of_file =
        |file: PathBuf| digest(&mut Data::File(file).open(ReadMode::Cleaned).ok()?.reader).ok();
    let of_program = |path: &PathBuf| {
        let files = if path.is_dir() {
            files_below(path).unwrap_or_default()
        } else {
            vec![path.clone()]
        };
        files.into_iter().map(of_file).collect::<Vec<_>>()
    };
    let sources = solutions
        .iter()
        .map(|it| &it.source)
        .chain(tools.iter().map(|it| it.1));
    let programs = sources.map(|source| (&*source.label, of_program(&source.path)));
    let graders = graders
        .iter()
        .flat_map(|it| &it.files)
        .map(|file| ("", of_program(file)));
    let own_settings = cases.iter().map(|case| &case.settings);
    let digests = [
        (
            "cases",
            short(Vec::from_iter(
                cases.iter().map(|it| (&it.name, it.digests(settings).ok())),
            )),
        ),
        ("programs", short(Vec::from_iter(programs.chain(graders)))),
        (
            "settings",
            short(format!(
                "{:?}",
                (settings, variant, Vec::from_iter(own_settings))
            )),
        ),
    ];
    ShardProblem {
        name: problem.name.clone(),
        cases: cases.iter().map(|case| case.name.clone()).collect(),
        is_whole: problem.coverage == Coverage::All,
        scheme: problem.scheme.clone(),
        digests: digests
            .map(|(name, digest)| (name.to_owned(), digest))
            .into(),
    }
}

fn short(value: impl Hash) -> String {
    let mut hasher = Xxh3::new();
    value.hash(&mut hasher);
    format!("{:016x}", hasher.digest())
}

impl Shard {
    pub(in crate::workspace) fn header(self, problems: &[Problem]) -> ShardHeader {
        let Self { number, count } = self;
        ShardHeader {
            number,
            count,
            flags: Vec::new(),
            is_idle: false,
            problems: problems.iter().map(roster).collect(),
        }
    }
    /// Deals the cases out in turn, so that runs of large cases are spread too.
    pub(in crate::workspace) fn keep(self, problems: &mut Vec<Problem>) {
        let mut turns = (1..=self.count).cycle();
        problems.retain_mut(|problem| {
            let all = problem.cases.len();
            problem.cases.retain(|_| turns.next() == Some(self.number));
            if problem.cases.len() < all {
                problem.coverage = Coverage::Shard;
            }
            all == 0 || !problem.cases.is_empty()
        });
    }
}
