//! Lays out the help: a first page that has the commands in groups, and each command's examples.

use clap::Command;

use super::flags::SETTINGS_HEADING;

struct CommandGroup<'a> {
    heading: &'a str,
    commands: &'a [&'a str],
}

/// A command that is in none of these is listed under [`LAST_HEADING`].
const GROUPS: [CommandGroup; 3] = [
    CommandGroup {
        heading: "In a contest",
        commands: &["new", "add", "run", "exec", "bundle"],
    },
    CommandGroup {
        heading: "To find a failing input, and its cause",
        commands: &["spec", "stress", "why", "maxtest"],
    },
    CommandGroup {
        heading: "To save typing",
        commands: &["listen", "import", "watch", "accept"],
    },
];
const LAST_HEADING: &str = "For problem setters, and the rest";

const FIRST_PAGE_END: &str = "\
Examples:
  judge                        judge every solution
  judge new sum --lang cpp     start solutions/sum.cpp and cases/sum/
  judge add sum                paste a case
  judge sum --case 'sample*'   judge one problem on some of its cases
  judge a.cpp                  judge a source on a.in, a1.in or test/ beside it
  judge bundle sum --copy      put one verified file on the clipboard

`judge COMMAND -h` lists a command's options. With no command, those of `run` apply.
Exit status: 0 if every solution got its expected verdict, 1 if not, 2 if the judge could not work.";

const POINTER_TO_SETTINGS: &str =
    "--help also lists the settings, such as --time-limit and --tolerance.";

/// Gives the names of all commands. `help` is added by hand, since clap adds it only when it
/// parses.
pub fn command_names(judge: &Command) -> Vec<String> {
    let names = judge.get_subcommands().map(Command::get_name);
    names.chain(["help"]).map(str::to_owned).collect()
}

pub fn with_help_pages(judge: Command) -> Command {
    let first_page = first_page(&judge);
    judge
        .help_template(first_page)
        .mut_subcommands(with_pointer_to_settings)
}

/// Gives a template in clap's notation, in which `{about}` and `{usage}` are filled in later.
fn first_page(judge: &Command) -> String {
    let is_grouped = |name: &&str| GROUPS.iter().any(|group| group.commands.contains(name));
    let ungrouped: Vec<&str> = judge
        .get_subcommands()
        .map(Command::get_name)
        .filter(|name| !is_grouped(name))
        .collect();
    let last_group = CommandGroup {
        heading: LAST_HEADING,
        commands: &ungrouped,
    };

    let mut page = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for group in GROUPS.into_iter().chain([last_group]) {
        page += &format!("\n{}:\n", group.heading);
        for command in group
            .commands
            .iter()
            .filter_map(|name| judge.find_subcommand(name))
        {
            let about = command.get_about().unwrap_or_default();
            page += &format!("  {:13}{about}\n", command.get_name());
        }
    }
    format!("{page}\n{FIRST_PAGE_END}\n")
}

/// `-h` leaves the settings out, so that it fits a screen. It ends by saying where they are.
fn with_pointer_to_settings(command: Command) -> Command {
    let has_settings = command
        .get_arguments()
        .any(|argument| argument.get_help_heading() == Some(SETTINGS_HEADING));
    if !has_settings {
        return command;
    }
    let examples = command.get_after_help().cloned().unwrap_or_default();
    command
        .after_help(format!("{examples}\n\n{POINTER_TO_SETTINGS}"))
        .after_long_help(examples)
}
