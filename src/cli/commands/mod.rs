//! The commands. Each has a file here, with its flags and the printing of its results.
//!
//! `run_report.rs` is no command: it prints the report that `run`, `watch` and `combine` share.
//!
//! The doc comments on commands and flags are their help text.

mod accept;
mod add;
mod bundle;
mod combine;
mod exec;
mod generate;
mod import;
mod list;
mod listen;
mod maxtest;
mod mutants;
mod new;
mod run;
mod run_report;
mod spec;
mod stress;
mod time_limit;
mod validate;
mod watch;
mod why;

pub use run::RunArgs;
pub use run_report::report_error;

use clap::{CommandFactory, Parser, Subcommand};

use super::flags::{Format, Global, MutationFlags, ReportFiles};
use super::output::console;
use crate::error::Result;
use crate::results::Status;

/// Builds solutions, runs them on cases/<problem>/*.in, and checks what they print
#[derive(Parser)]
#[command(name = "judge", version)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Option<Command>,
    // With no command, the arguments are those of `run`.
    #[command(flatten)]
    pub run: RunArgs,
    #[command(flatten)]
    pub global: Global,
}

#[derive(Subcommand)]
pub enum Command {
    /// Build solutions and judge them on their cases (the default command)
    #[command(after_help = examples(run::EXAMPLES))]
    Run(RunArgs),
    /// Show the problems, with their solutions, tools, settings and number of cases
    #[command(after_help = examples(list::EXAMPLES))]
    List(list::ListArgs),
    /// Judge again whenever a file changes
    #[command(after_help = examples(watch::EXAMPLES))]
    Watch(RunArgs),
    /// Build a solution and run it once, on input that you type or pipe
    #[command(after_help = examples(exec::EXAMPLES))]
    Exec(exec::ExecArgs),
    /// Start a problem, with a solution from a template and a folder for its cases
    #[command(after_help = examples(new::EXAMPLES))]
    New(new::NewArgs),
    /// Add a case to a problem, by pasting it or from files
    #[command(after_help = examples(add::EXAMPLES))]
    Add(add::AddArgs),
    /// Write the missing answers, by running the reference or else the solution
    #[command(after_help = examples(accept::EXAMPLES))]
    Accept(accept::AcceptArgs),
    /// Import a problem package, or a folder or ZIP file of cases
    #[command(after_help = examples(import::EXAMPLES))]
    Import(import::ImportArgs),
    /// Receive problems from the Competitive Companion browser extension
    #[command(after_help = examples(listen::EXAMPLES))]
    Listen(listen::ListenArgs),
    /// Work out the input's format and bounds, so that no generator is needed
    #[command(after_help = examples(spec::EXAMPLES))]
    Spec(spec::SpecArgs),
    /// Check that inputs are legal, by the problem's spec and validator
    #[command(after_help = examples(validate::EXAMPLES))]
    Validate(validate::ValidateArgs),
    /// Measure a solution's time and memory on the largest inputs
    #[command(after_help = examples(maxtest::EXAMPLES))]
    Maxtest(maxtest::MaxtestArgs),
    /// Find an input that a solution fails on, shrink it and save it
    #[command(after_help = examples(stress::EXAMPLES))]
    Stress(stress::StressArgs),
    /// Find the small edit that mends a failing solution
    #[command(after_help = examples(why::EXAMPLES))]
    Why(MutationFlags),
    /// Find wrong edits of a right solution that the cases let through
    #[command(after_help = examples(mutants::EXAMPLES))]
    Mutants(mutants::MutantsArgs),
    /// Add cases with generated inputs, and answers from the reference
    #[command(after_help = examples(generate::EXAMPLES))]
    Generate(generate::GenerateArgs),
    /// Make a solution and its libraries into one verified file to submit
    #[command(after_help = examples(bundle::EXAMPLES))]
    Bundle(bundle::BundleArgs),
    /// Derive a problem's time limit from its solutions, and save it
    #[command(name = "timelimit", after_help = examples(time_limit::EXAMPLES))]
    TimeLimit(time_limit::TimeLimitArgs),
    /// Combine the JSON of runs with --shard into the report of one whole run
    #[command(after_help = examples(combine::EXAMPLES))]
    Combine(combine::CombineArgs),
    /// Print a script that lets a shell complete the judge's commands and flags
    #[command(after_help = examples(COMPLETIONS_EXAMPLES))]
    Completions {
        /// The shell that the script is for
        shell: clap_complete::Shell,
    },
}

const COMPLETIONS_EXAMPLES: &[&str] =
    &["judge completions bash > ~/.local/share/bash-completion/completions/judge"];

fn examples(commands: &[&str]) -> String {
    format!("Examples:\n  {}", commands.join("\n  "))
}

impl Command {
    /// Returns the exit status.
    pub fn execute(&self, global: &Global) -> Result<i32> {
        let status: Status = match self {
            // `exec` alone passes on the status of the user's program.
            Command::Exec(args) => return exec::exec(global, args),
            Command::Run(args) => run::run(global, args)?,
            Command::List(args) => list::list(global, args)?,
            Command::Watch(args) => watch::watch(global, args)?,
            Command::New(args) => new::new(global, args)?,
            Command::Add(args) => add::add(global, args)?,
            Command::Accept(args) => accept::accept(global, args)?,
            Command::Import(args) => import::import(global, args)?,
            Command::Listen(args) => listen::listen(global, args)?,
            Command::Spec(args) => spec::spec(global, args)?,
            Command::Validate(args) => validate::validate(global, args)?,
            Command::Maxtest(args) => maxtest::maxtest(global, args)?,
            Command::Stress(args) => stress::stress(global, args)?,
            Command::Why(flags) => why::why(global, flags)?,
            Command::Mutants(args) => mutants::mutants(global, args)?,
            Command::Generate(args) => generate::generate(global, args)?,
            Command::Bundle(args) => bundle::bundle(global, args)?,
            Command::TimeLimit(args) => time_limit::time_limit(global, args)?,
            Command::Combine(args) => combine::combine(global, args)?,
            Command::Completions { shell } => print_completions(*shell)?,
        };
        Ok(status as i32)
    }

    pub fn format(&self) -> Format {
        match self {
            Command::Run(args) | Command::Watch(args) => args.format,
            Command::List(args) => args.format,
            Command::Stress(args) => args.format,
            Command::Why(flags) => flags.format,
            Command::Mutants(args) => args.flags.format,
            Command::Combine(args) => args.format,
            _ => Format::Text,
        }
    }

    /// Gives the report files that have to be written even if the command ends with an error.
    pub fn report_files(&self) -> Option<&ReportFiles> {
        match self {
            Command::Run(args) => Some(&args.report_files),
            Command::Combine(args) => Some(&args.report_files),
            _ => None,
        }
    }
}

fn print_completions(shell: clap_complete::Shell) -> Result<Status> {
    let mut script: Vec<u8> = Vec::new();
    clap_complete::generate(shell, &mut Cli::command(), "judge", &mut script);
    console::print_bytes(&script)?;
    Ok(Status::Passed)
}
