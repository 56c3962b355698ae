//! One file a command. This is the only code that prints.

mod accept;
mod add;
mod bundle;
mod clipboard;
mod console;
mod generate;
mod import;
mod list;
mod listen;
mod new;
mod options;
mod run;
mod stress;
mod watch;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::process::Cancelled;
use crate::report::json;
use crate::verdict::{Run, Status};
use options::{Format, Global};

const EXAMPLES: &str = "\
Examples:
  judge                         judge every solution
  judge blackjack --case 'ex*'  judge one problem on some of its cases

Exit status: 0 if every solution got its expected verdict, 1 if not, 2 if the judge could not work.";

/// Builds solutions, runs them on cases/<problem>/*.in, and checks what they print
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXAMPLES)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
    #[command(flatten)]
    run: run::RunArgs,
    #[command(flatten)]
    global: Global,
}

#[derive(Subcommand)]
enum Command {
    /// Build and judge (the default)
    Run(run::RunArgs),
    /// Show problems, solutions, case counts and settings
    List(list::ListArgs),
    /// Judge again whenever a file changes
    Watch(run::RunArgs),
    /// Start a problem: a solution from a template, and a folder for its cases
    New(new::NewArgs),
    /// Add a case, from files or pasted
    Add(add::AddArgs),
    /// Write the missing answers, from the reference or else the solution
    Accept(accept::AcceptArgs),
    /// Import a problem package or loose cases
    Import(import::ImportArgs),
    /// Receive problems from the Competitive Companion browser extension
    Listen(listen::ListenArgs),
    /// Find an input that a solution fails on, shrink it and save it
    Stress(stress::StressArgs),
    /// Write cases from the generator and the reference
    Generate(generate::GenerateArgs),
    /// Make one verified file to submit
    Bundle(bundle::BundleArgs),
}

impl Command {
    fn execute(&self, global: &Global) -> Result<Status> {
        match self {
            Command::Run(args) => run::run(global, args),
            Command::List(args) => list::list(global, args),
            Command::Watch(args) => watch::watch(global, args),
            Command::New(args) => new::new(global, args),
            Command::Add(args) => add::add(global, args),
            Command::Accept(args) => accept::accept(global, args),
            Command::Import(args) => import::import(global, args),
            Command::Listen(args) => listen::listen(global, args),
            Command::Stress(args) => stress::stress(global, args),
            Command::Generate(args) => generate::generate(global, args),
            Command::Bundle(args) => bundle::bundle(global, args),
        }
    }

    fn format(&self) -> Format {
        match self {
            Command::Run(args) | Command::Watch(args) => args.format,
            Command::List(args) => args.format,
            Command::Stress(args) => args.format,
            _ => Format::Text,
        }
    }
}

fn parse() -> Result<Cli, clap::Error> {
    let mut definition = Cli::command();
    let matches = definition.try_get_matches_from_mut(std::env::args_os())?;
    // The options of the implied `run` would be dropped without a word before a command.
    if let Some(name) = matches.subcommand_name() {
        let mut local = definition.get_arguments().filter(|argument| !argument.is_global_set());
        let is_given = |id: &clap::Id| {
            matches.ids().any(|known| known == id)
                && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
        };
        if let Some(early) =
            local.find(|argument| is_given(argument.get_id())).map(ToString::to_string)
        {
            return Err(Cli::command()
                .error(ErrorKind::ArgumentConflict, format!("`{early}` goes after `{name}`")));
        }
    }
    Cli::from_arg_matches(&matches)
}

pub fn main() -> Status {
    let cli = match parse() {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            return if error.use_stderr() { Status::Unable } else { Status::Passed };
        }
    };
    let command = cli.command.unwrap_or(Command::Run(cli.run));
    command.execute(&cli.global).unwrap_or_else(|error| {
        report_error(&error, command.format());
        Status::Unable
    })
}

fn report_error(error: &anyhow::Error, format: Format) {
    let mut run = Run::default();
    run.add_error(error);
    if !error.is::<Cancelled>() {
        console::errors(&run.errors);
    }
    if format == Format::Json {
        let _ = console::emit(json::run(&run).as_bytes());
    }
}
