//! The flags with which `stress` and `generate` choose their seed, generator and reference.

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;

use crate::cli::output::console;
use crate::error::Result;
use crate::files::Shown;
use crate::problem::{Problem, Role};
use crate::workspace::Workspace;

/// A random seed is below this. It is then short to type, and the seeds after it stay below 2^31,
/// for generators that read theirs as an `int`.
const RANDOM_SEED_LIMIT: u64 = 1_000_000_000;

#[derive(Args)]
pub struct GeneratorFlags {
    /// The seed of the first input [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// A program that prints an input for its arguments SEED and SIZE
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A solution whose answers are trusted, such as a brute force
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
}

impl GeneratorFlags {
    pub fn seed_or_random(&self) -> u64 {
        // `RandomState` has random keys, so any hash from it is a random number.
        self.seed
            .unwrap_or_else(|| RandomState::new().hash_one(0) % RANDOM_SEED_LIMIT)
    }

    /// Gives the flags that name programs, for another command that is to use the same ones.
    pub fn tools_as_typed(&self) -> Vec<String> {
        let mut flags: Vec<String> = Vec::new();
        for (name, path) in [
            ("generator", &self.generator),
            ("reference", &self.reference),
        ] {
            if let Some(path) = path {
                flags.push(format!("--{name}={}", path.shown()));
            }
        }
        flags
    }

    /// Gives the problem the generator and the reference that the flags name. For a flag that is
    /// not given, this prints a note on any file that looks like such a program but is not used.
    pub fn apply(&self, workspace: &Workspace, problem: &mut Problem) -> Result<()> {
        if self.generator.is_none() {
            console::notes(problem.drop_unfilled_generator().as_slice());
        }
        for (role, path) in [
            (Role::Generator, &self.generator),
            (Role::Reference, &self.reference),
        ] {
            match path {
                Some(path) => problem.tools.set(role, Some(workspace.named_source(path)?)),
                None => console::notes(&problem.notes_on_unused(&[role])),
            }
        }
        Ok(())
    }
}
