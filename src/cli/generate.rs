//! `judge generate`

use std::hash::{BuildHasher, RandomState};
use std::path::PathBuf;

use clap::Args;

use super::console;
use super::flag_tables::SettingFlags;
use super::options::{Global, ProblemArg};
use crate::error::Result;
use crate::problem::{Problem, Role};
use crate::results::Status;
use crate::text::{count, escape};
use crate::workflow::authoring::add::case_name;
use crate::workflow::generating::generate::{self, Options};
use crate::workflow::generating::input_source::GeneratorArgs;
use crate::workspace::{SelectionRequest, Workspace};

/// The flags that `generate` shares with `stress`.
#[derive(Args)]
pub struct MakerFlags {
    /// The first SEED that the generator is given [default: random]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Prints one input when called with SEED and SIZE [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    generator: Option<PathBuf>,
    /// A solution that is trusted [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    reference: Option<PathBuf>,
}

impl MakerFlags {
    /// A random one is short to type, and leaves room below 2^31 for generators that parse an `int`.
    pub fn seed(&self) -> u64 {
        self.seed
            .unwrap_or_else(|| RandomState::new().hash_one(0) % 1_000_000_000)
    }

    /// Puts the named programs in their roles, and says which files were passed over for the others.
    pub fn apply(&self, workspace: &Workspace, problem: &mut Problem) -> Result<()> {
        for (role, path) in [
            (Role::Generator, &self.generator),
            (Role::Reference, &self.reference),
        ] {
            if let Some(path) = path {
                problem.tools.set(role, Some(workspace.named_source(path)?));
            } else {
                console::notes(&problem.notes_on_unused(&[role]));
            }
        }
        Ok(())
    }
}

#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    target: ProblemArg,
    /// How many inputs to generate
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// The SIZE that the generator is given; with a spec, the most that any count is
    #[arg(long, value_name = "N", default_value = "100")]
    size: u64,
    /// Call the cases NAME_1, NAME_2 and so on
    #[arg(long, value_name = "NAME", default_value = "generated")]
    name: String,
    /// Write inputs only
    #[arg(long, conflicts_with = "reference")]
    no_reference: bool,
    /// Further arguments for the generator, after SEED and SIZE
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
    #[command(flatten)]
    makers: MakerFlags,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn generate(global: &Global, args: &GenerateArgs) -> Result<Status> {
    let (workspace, mut problem) =
        global.problem(&args.settings, &args.target, SelectionRequest::default())?;
    args.makers.apply(&workspace, &mut problem)?;
    if args.no_reference {
        problem.tools.set(Role::Reference, None);
    }
    let options = Options {
        name: case_name(&args.name)?,
        arguments: &args.arguments,
        needs_answers: !args.no_reference,
    };
    let seed = args.makers.seed();
    let numbered = |offset: u64| GeneratorArgs {
        seed: seed.wrapping_add(offset),
        size: args.size,
    };
    let all: Vec<GeneratorArgs> = (0..args.count).map(numbered).collect();
    let (written, warning) = global.in_session(&workspace, |it| {
        generate::generate(&workspace, it, &problem, &all, options)
    })?;
    console::notes(warning.as_slice());
    let names = match &written[..] {
        [] => String::new(),
        [only] => format!(": {only}"),
        [first, .., last] => format!(": {first} to {last}"),
    };
    let repeats = match all.len() - written.len() {
        0 => String::new(),
        repeats => format!("; left out {}", count(repeats, "repeated input")),
    };
    let folder = escape(if problem.placement.is_loose {
        "this folder".to_owned()
    } else {
        workspace.label(&problem.folder)
    });
    let cases = count(written.len(), "case");
    console::print(&format!(
        "Wrote {cases} in {folder} with --seed {seed}{names}{repeats}\n"
    ))?;
    Ok(Status::Passed)
}
