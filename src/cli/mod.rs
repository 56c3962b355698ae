//! One file a command. This is the only code that prints.

mod accept;
mod add;
mod bundle;
mod combine;
mod console;
mod exec;
mod flag_tables;
mod generate;
mod help;
mod import;
mod list;
mod listen;
mod maxtest;
mod new;
mod options;
mod paste;
mod precompile;
mod printer;
mod run;
mod spec;
mod stress;
mod time_limit;
mod validate;
mod watch;

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};

use crate::error::{Error, Message, Result};
use crate::results::Status;
use options::{Format, Global};

/// Builds solutions, runs them on cases/<problem>/*.in, and checks what they print
#[derive(Parser)]
#[command(name = "judge", version)]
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
    #[command(after_help = examples(&["judge run 'abc*' --fail-fast", "judge run solutions/sum.py --case 3 --time-limit 10s", "judge run --shard 1/4 --junit shard1.xml"]))]
    Run(run::RunArgs),
    /// Show problems, solutions, case counts and settings
    #[command(after_help = examples(&["judge list sum --format json"]))]
    List(list::ListArgs),
    /// Judge again whenever a file changes
    #[command(after_help = examples(&["judge watch sum"]))]
    Watch(run::RunArgs),
    /// Build a solution, and run it on the terminal or a pipe
    #[command(after_help = examples(&["judge exec sum < my.txt", "judge exec sum --case 3 --with gdb", "judge exec --last --debug"]))]
    Exec(exec::ExecArgs),
    /// Start a problem: a solution from a template, and a folder for its cases
    #[command(after_help = examples(&["judge new a b c --lang cpp", "judge new sum --stress", "judge new guess --interactor"]))]
    New(new::NewArgs),
    /// Add a case, from files or pasted
    #[command(after_help = examples(&["judge add sum", "judge add sum --name big --input big.txt --output big.ans", "./my_generator | judge add sum"]))]
    Add(add::AddArgs),
    /// Write the missing answers, from the reference or else the solution
    #[command(after_help = examples(&["judge accept sum", "judge accept sum --case 'big*' --force"]))]
    Accept(accept::AcceptArgs),
    /// Import a problem package or loose cases
    #[command(after_help = examples(&["judge import ~/Downloads/tests.zip --name sum"]))]
    Import(import::ImportArgs),
    /// Receive problems from the Competitive Companion browser extension
    #[command(after_help = examples(&["judge listen --once --lang cpp"]))]
    Listen(listen::ListenArgs),
    /// Infer the input's structure from the cases and the statement, for stress and maxtest
    #[command(after_help = examples(&["judge spec sum --statement -", "judge spec sum --statement page.html --force"]))]
    Spec(spec::SpecArgs),
    /// Check inputs against the spec and the validator
    #[command(after_help = examples(&["judge validate sum", "judge validate sum hack.txt"]))]
    Validate(validate::ValidateArgs),
    /// Measure time and memory on the largest inputs
    #[command(after_help = examples(&["judge maxtest sum", "judge maxtest sum --size 200000 --save"]))]
    Maxtest(maxtest::MaxtestArgs),
    /// Find an input that a solution fails on, shrink it and save it
    #[command(after_help = examples(&["judge stress sum", "judge stress sum --seed 7 --max-size 1000 --time 2m", "judge stress sum --generator gen.py --reference slow.py"]))]
    Stress(stress::StressArgs),
    /// Write cases from the generator or the spec, and the reference
    #[command(after_help = examples(&["judge generate sum --count 10 --size 100000"]))]
    Generate(generate::GenerateArgs),
    /// Make one verified file to submit
    #[command(after_help = examples(&["judge bundle sum > submit.rs", "judge bundle sum --for codeforces --copy"]))]
    Bundle(bundle::BundleArgs),
    /// Derive a problem's time limit from its solutions, and save it
    #[command(name = "timelimit", after_help = examples(&["judge timelimit sum"]))]
    TimeLimit(time_limit::TimeLimitArgs),
    /// Make the reports of a whole run from the JSON of its shards
    #[command(after_help = examples(&["judge combine shard*.json --junit report.xml"]))]
    Combine(combine::CombineArgs),
    /// Print a completion script for a shell
    #[command(after_help = examples(&["judge completions bash > ~/.local/share/bash-completion/completions/judge"]))]
    Completions { shell: clap_complete::Shell },
}

fn examples(commands: &[&str]) -> String {
    format!("Examples:\n  {}", commands.join("\n  "))
}

impl Command {
    /// Returns the exit status.
    fn execute(&self, global: &Global) -> Result<i32> {
        let status = match self {
            Command::Exec(args) => return exec::exec(global, args),
            Command::Run(args) => run::run(global, args),
            Command::List(args) => list::list(global, args),
            Command::Watch(args) => watch::watch(global, args),
            Command::New(args) => new::new(global, args),
            Command::Add(args) => add::add(global, args),
            Command::Accept(args) => accept::accept(global, args),
            Command::Import(args) => import::import(global, args),
            Command::Listen(args) => listen::listen(global, args),
            Command::Spec(args) => spec::spec(global, args),
            Command::Validate(args) => validate::validate(global, args),
            Command::Maxtest(args) => maxtest::maxtest(global, args),
            Command::Stress(args) => stress::stress(global, args),
            Command::Generate(args) => generate::generate(global, args),
            Command::Bundle(args) => bundle::bundle(global, args),
            Command::TimeLimit(args) => time_limit::time_limit(global, args),
            Command::Combine(args) => combine::combine(global, args),
            Command::Completions { shell } => {
                let mut script: Vec<u8> = Vec::new();
                clap_complete::generate(*shell, &mut Cli::command(), "judge", &mut script);
                console::emit(&script).map(|()| Status::Passed)
            }
        };
        status.map(|status| status as i32)
    }

    fn format(&self) -> Format {
        match self {
            Command::Run(args) | Command::Watch(args) => args.format,
            Command::List(args) => args.format,
            Command::Stress(args) => args.format,
            Command::Combine(args) => args.format,
            _ => Format::Text,
        }
    }
}

/// A problem that is named like one of these was judged by `judge NAME` before the command came.
const LATER_COMMANDS: [&str; 6] = [
    "exec",
    "spec",
    "validate",
    "maxtest",
    "timelimit",
    "combine",
];

fn parse() -> Result<Cli, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    parse_words(&words).or_else(|error| {
        words.insert(1.min(words.len()), "run".into());
        let names_a_problem = |cli: &Cli| {
            let Some(Command::Run(args)) = &cli.command else {
                return false;
            };
            let name = args
                .problems
                .first()
                .filter(|it| LATER_COMMANDS.contains(&it.as_str()));
            let opened =
                name.and_then(|it| cli.global.workspace(&args.settings, Some(it), true).ok());
            name.zip(opened)
                .is_some_and(|(name, (workspace, _))| workspace.knows(name))
        };
        parse_words(&words)
            .ok()
            .filter(names_a_problem)
            .ok_or(error)
    })
}

fn parse_words(words: &[OsString]) -> Result<Cli, clap::Error> {
    let mut definition = help::with_first_page(Cli::command());
    let matches = definition.try_get_matches_from_mut(words)?;
    // The options of the implied `run` would be dropped without a word before a command.
    if let Some(name) = matches.subcommand_name() {
        let mut local = definition
            .get_arguments()
            .filter(|argument| !argument.is_global_set());
        let is_given = |id: &clap::Id| {
            matches.ids().any(|known| known == id)
                && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine)
        };
        if let Some(early) = local
            .find(|argument| is_given(argument.get_id()))
            .map(ToString::to_string)
        {
            return Err(Cli::command().error(
                ErrorKind::ArgumentConflict,
                format!("`{early}` goes after `{name}`"),
            ));
        }
    }
    let mut cli = Cli::from_arg_matches(&matches)?;
    let names = definition.get_subcommands().map(clap::Command::get_name);
    cli.global.commands = names.chain(["help"]).map(str::to_owned).collect();
    Ok(cli)
}

/// Advice for a first word that is nearly a command. With no command, it is taken for a problem.
fn advice_on_first_word() -> Option<String> {
    let word = std::env::args_os().nth(1)?.into_string().ok()?;
    help::misspelt_command(&word, &Cli::command())
}

/// Adds that advice to the error of a run whose first problem does not exist.
fn with_command_advice(error: Error, args: &run::RunArgs, global: &Global) -> Error {
    let (Some(advice), Some(typed)) = (advice_on_first_word(), args.problems.first()) else {
        return error;
    };
    let opened = global.workspace(&args.settings, Some(typed), true);
    if opened.is_ok_and(|(workspace, _)| workspace.knows(typed) || workspace.nearly_knows(typed)) {
        return error;
    }
    let Message { text, help } = error.message();
    let helps: Vec<String> = [advice].into_iter().chain(help).collect();
    Error::Unable(Message::new(text, helps.join("\nif not, ")))
}

/// Returns the exit status.
pub fn main() -> i32 {
    if let Some(status) = precompile::serve_if_asked() {
        return status;
    }
    let cli = match parse() {
        Ok(cli) => cli,
        Err(error) => {
            let _ = error.print();
            if error.kind() == ErrorKind::UnknownArgument
                && let Some(advice) = advice_on_first_word()
            {
                console::notes(&[advice.into()]);
            }
            return if error.use_stderr() {
                Status::Unable
            } else {
                Status::Passed
            } as i32;
        }
    };
    let command = cli.command.unwrap_or(Command::Run(cli.run));
    let status = command.execute(&cli.global).unwrap_or_else(|mut error| {
        if let Command::Run(args) = &command {
            error = with_command_advice(error, args, &cli.global);
        }
        let run = printer::report_error(&error, command.format());
        if let Command::Run(run::RunArgs { files, .. })
        | Command::Combine(combine::CombineArgs { files, .. }) = &command
        {
            // An earlier run's report would tell CI that all is well.
            let _ = files.write(&run);
        }
        Status::Unable as i32
    });
    precompile::start_pending(&cli.global);
    status
}
