//! Parses the arguments.
//!
//! The command may be left out, so that `judge sum` means `judge run sum`. A first word can
//! therefore be a command, a problem, or a typo for either, and this file tells them apart.

use std::ffi::OsString;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, CommandFactory, FromArgMatches};

use super::commands::{Cli, Command, RunArgs};
use super::flags::Global;
use super::help;
use crate::error::{Error, Message};
use crate::workspace::{FolderNeeds, Workspace};

/// The first release did not have these commands, so `judge spec` may be a script's way to judge a
/// problem that is called `spec`.
const LATER_COMMANDS: [&str; 8] = [
    "exec",
    "spec",
    "validate",
    "maxtest",
    "timelimit",
    "combine",
    "why",
    "mutants",
];

pub fn parse() -> Result<Cli, clap::Error> {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let error = match parse_words(&words) {
        Ok(cli) => return Ok(cli),
        Err(error) => error,
    };
    // The first word may be a problem that is named like a command, so `run` is tried before it.
    words.insert(1.min(words.len()), "run".into());
    match parse_words(&words) {
        Ok(cli) if runs_a_problem_named_like_a_command(&cli) => Ok(cli),
        _ => Err(error),
    }
}

fn runs_a_problem_named_like_a_command(cli: &Cli) -> bool {
    let Some(Command::Run(args)) = &cli.command else {
        return false;
    };
    let Some(name) = args.problems.first() else {
        return false;
    };
    LATER_COMMANDS.contains(&name.as_str())
        && workspace_of(args, &cli.global).is_some_and(|workspace| workspace.knows(name))
}

fn workspace_of(args: &RunArgs, global: &Global) -> Option<Workspace> {
    let opened = global.open_workspace(
        &args.settings,
        args.first_problem(),
        FolderNeeds::SourcesAndCases,
    );
    opened.ok().map(|opened| opened.workspace)
}

fn parse_words(words: &[OsString]) -> Result<Cli, clap::Error> {
    let mut definition = help::with_help_pages(Cli::command());
    let matches = definition.try_get_matches_from_mut(words)?;
    refuse_flags_before_command(&definition, &matches)?;
    let mut cli = Cli::from_arg_matches(&matches)?;
    cli.global.command_names = help::command_names(&definition);
    Ok(cli)
}

/// Refuses a flag that comes before the command. In `judge --debug stress a`, the flag belongs to
/// the implied `run`, and would be dropped in silence.
fn refuse_flags_before_command(
    definition: &clap::Command,
    matches: &ArgMatches,
) -> Result<(), clap::Error> {
    let Some(command_name) = matches.subcommand_name() else {
        return Ok(());
    };
    for argument in definition.get_arguments() {
        let id = argument.get_id();
        let is_given = matches.ids().any(|known| known == id)
            && matches.value_source(id.as_str()) == Some(ValueSource::CommandLine);
        if is_given && !argument.is_global_set() {
            let text = format!("`{argument}` goes after `{command_name}`");
            return Err(Cli::command().error(ErrorKind::ArgumentConflict, text));
        }
    }
    Ok(())
}

/// Suggests a command, if the first argument is nearly one.
pub fn command_suggestion() -> Option<String> {
    let first_word = std::env::args_os().nth(1)?.into_string().ok()?;
    let meant = nearest_command(&first_word, &help::command_names(&Cli::command()))?;
    Some(format!("did you mean the command `judge {meant}`?"))
}

/// `judge stres` is parsed as a run of the problem `stres`. If there is no such problem, this adds
/// the suggestion of a command to the error.
pub fn with_command_suggestion(error: Error, args: &RunArgs, global: &Global) -> Error {
    let (Some(suggestion), Some(typed)) = (command_suggestion(), args.first_problem()) else {
        return error;
    };
    if let Some(workspace) = workspace_of(args, global)
        && (workspace.knows(typed) || workspace.nearly_knows(typed))
    {
        return error;
    }
    let Message { text, help } = error.message();
    let help = match help {
        Some(help) => format!("{suggestion}\nif not, {help}"),
        None => suggestion,
    };
    Error::Unable(Message::new(text, help))
}

/// Finds the command that `word` is a misspelling or the beginning of.
fn nearest_command(word: &str, commands: &[String]) -> Option<String> {
    if word.starts_with('-') || commands.iter().any(|command| command == word) {
        return None;
    }
    let word = word.to_lowercase();
    let typos = |command: &str| strsim::damerau_levenshtein(&word, command);
    let nearest = commands.iter().min_by_key(|command| typos(command))?;
    // A short name is within two typos of too many words.
    let max_typos = if nearest.len() > 5 { 2 } else { 1 };
    if typos(nearest) <= max_typos {
        return Some(nearest.clone());
    }
    // One or two letters are too few to be taken for the beginning of a command.
    if word.len() < 3 {
        return None;
    }
    commands
        .iter()
        .find(|command| command.starts_with(&word))
        .cloned()
}
