//! The flags that `why` and `mutants` share, both of which try small edits of one solution.

use std::path::PathBuf;
use std::time::Duration;

use clap::Args;

use super::duration::parse_duration;
use super::format::Format;
use super::generator::GeneratorFlags;
use super::global::{Global, locator_for};
use super::problem::{OpenedProblem, ProblemArg};
use super::settings::SettingFlags;
use crate::cli::output::mutation_printer::MutationPrinter;
use crate::error::Result;
use crate::problem::Problem;
use crate::workflow::generating::mutation::MutationOptions;
use crate::workspace::{SelectionRequest, Workspace, sole_solution};

/// A fixed seed lets a second run show what a change of the solution or of the cases has done.
const DEFAULT_SEED: u64 = 1;

#[derive(Args)]
#[command(mut_arg("seed", |seed| seed.help("The seed of the first input [default: 1]")))]
pub struct MutationFlags {
    #[command(flatten)]
    problem: ProblemArg,
    /// The solution to edit [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    solution: Option<PathBuf>,
    #[command(flatten)]
    generator: GeneratorFlags,
    /// Report what has been found after about this long
    #[arg(long, value_name = "TIME", default_value = "60s", value_parser = parse_duration)]
    time: Duration,
    /// What to print
    #[arg(long, value_enum, default_value = "text")]
    pub format: Format,
    #[command(flatten)]
    pub settings: SettingFlags,
}

impl MutationFlags {
    pub fn open(&self, global: &Global) -> Result<OpenedProblem> {
        let request = SelectionRequest::solution(&self.solution);
        let mut opened = self.problem.open(global, &self.settings, request)?;
        self.generator
            .apply(&opened.workspace, &mut opened.problem)?;
        Ok(opened)
    }

    pub fn printer(&self, workspace: &Workspace, problem: &Problem) -> Result<MutationPrinter> {
        Ok(MutationPrinter {
            locator: locator_for(workspace),
            solution: sole_solution(problem)?.source.label.clone(),
            is_stdout_reserved: self.format == Format::Json,
        })
    }

    pub fn options(&self) -> MutationOptions {
        MutationOptions {
            first_seed: self.generator.seed.unwrap_or(DEFAULT_SEED),
            time: self.time,
        }
    }
}
