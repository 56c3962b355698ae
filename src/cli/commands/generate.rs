//! `judge generate`, which adds cases with generated inputs.

use clap::Args;

use crate::cli::flags::{GeneratorFlags, Global, OpenedProblem, ProblemArg, SettingFlags};
use crate::cli::output::console;
use crate::error::Result;
use crate::problem::Role;
use crate::results::Status;
use crate::text::{count, escape};
use crate::workflow::authoring::add::case_name;
use crate::workflow::generating::generate::{self, CasesToGenerate};
use crate::workspace::SelectionRequest;

pub const EXAMPLES: &[&str] = &[
    "judge generate sum --count 10 --size 100000",
    "judge generate tree --count 1 --shape star",
];

#[derive(Args)]
pub struct GenerateArgs {
    #[command(flatten)]
    problem: ProblemArg,
    /// How many inputs to generate
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..=1_000_000))]
    count: u64,
    /// The generator's SIZE, or the largest count in a spec [default: 100]
    #[arg(long, value_name = "N")]
    size: Option<u64>,
    /// Make one of maxtest's shapes from the spec, such as sorted or star
    #[arg(long, value_name = "NAME", conflicts_with_all = ["generator", "arguments"])]
    shape: Option<String>,
    /// Call the cases NAME_1, NAME_2 and so on
    #[arg(long, value_name = "NAME", default_value = "generated")]
    name: String,
    /// Write only the inputs, and no answers
    #[arg(long, conflicts_with = "reference")]
    no_reference: bool,
    /// Further arguments for the generator, after SEED and SIZE
    #[arg(last = true, value_name = "ARGS")]
    arguments: Vec<String>,
    #[command(flatten)]
    generator: GeneratorFlags,
    #[command(flatten)]
    settings: SettingFlags,
}

pub fn generate(global: &Global, args: &GenerateArgs) -> Result<Status> {
    let OpenedProblem {
        workspace,
        mut problem,
        ..
    } = args
        .problem
        .open(global, &args.settings, SelectionRequest::default())?;
    args.generator.apply(&workspace, &mut problem)?;
    if args.no_reference {
        problem.tools.set(Role::Reference, None);
    }
    // Only a spec has shapes.
    if args.shape.is_some() {
        problem.tools.set(Role::Generator, None);
    }
    let wanted = CasesToGenerate {
        count: args.count,
        first_seed: args.generator.seed_or_random(),
        size: args.size,
        shape: args.shape.as_deref(),
        name: case_name(&args.name)?,
        extra_arguments: &args.arguments,
        needs_answers: !args.no_reference,
    };
    let generated = global.in_session(&workspace, |session| {
        generate::generate(session, &workspace, &problem, &wanted)
    })?;
    console::notes(&generated.notes);
    // A loose problem has no folder of its own: its cases lie beside its source.
    let folder = if problem.placement.is_loose {
        "this folder".to_owned()
    } else {
        workspace.label(&problem.folder)
    };
    console::print(&summary(&wanted, &generated.names, &folder))?;
    Ok(Status::Passed)
}

fn summary(wanted: &CasesToGenerate, written_names: &[String], folder: &str) -> String {
    let cases = count(written_names.len(), "case");
    let mut text = format!(
        "Wrote {cases} in {} with --seed {}",
        escape(folder),
        wanted.first_seed
    );
    match written_names {
        [] => {}
        [only] => text += &format!(": {only}"),
        [first, .., last] => text += &format!(": {first} to {last}"),
    }
    let repeats = wanted.count as usize - written_names.len();
    if repeats > 0 {
        text += &format!("; left out {}", count(repeats, "repeated input"));
    }
    text + "\n"
}
