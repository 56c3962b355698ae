//! The first page of help, which has the commands in groups.

use clap::Command;

/// A command that is in none of these is listed under [`OTHERS`].
const GROUPS: [(&str, &[&str]); 3] = [
    ("In a contest", &["new", "add", "run", "exec", "bundle"]),
    ("To find a failing input", &["spec", "stress", "maxtest"]),
    ("To save typing", &["listen", "import", "watch", "accept"]),
];
const OTHERS: &str = "For problem setters, and the rest";

const EXAMPLES: &str = "\
Examples:
  judge                        judge every solution
  judge new sum --lang cpp     start solutions/sum.cpp and cases/sum/
  judge add sum                paste a case
  judge sum --case 'sample*'   judge one problem on some of its cases
  judge a.cpp                  judge a source on a.in, a1.in or test/ beside it
  judge bundle sum --copy      one verified file, on the clipboard

`judge COMMAND --help` has a command's options. With no command, those of `run` apply.
Exit status: 0 if every solution got its expected verdict, 1 if not, 2 if the judge could not work.";

/// The advice for a word that is nearly one of the judge's commands.
pub fn misspelt_command(word: &str, judge: &Command) -> Option<String> {
    let commands: Vec<&str> = judge
        .get_subcommands()
        .map(Command::get_name)
        .chain(["help"])
        .collect();
    if word.starts_with('-') || commands.contains(&word) {
        return None;
    }
    let word = word.to_lowercase();
    let slips = |command: &&&str| strsim::damerau_levenshtein(&word, command);
    let nearest = commands.iter().min_by_key(slips)?;
    // A short name is within two slips of too many words.
    let is_near = slips(&nearest) <= if nearest.len() > 5 { 2 } else { 1 };
    let begun = commands
        .iter()
        .find(|command| word.len() >= 3 && command.starts_with(&word));
    let meant = if is_near { nearest } else { begun? };
    Some(format!("did you mean the command `judge {meant}`?"))
}

pub fn with_first_page(judge: Command) -> Command {
    let is_grouped = |name: &&str| GROUPS.iter().any(|group| group.1.contains(name));
    let others: Vec<&str> = judge
        .get_subcommands()
        .map(Command::get_name)
        .filter(|name| !is_grouped(name))
        .collect();
    let mut page = "{about}\n\n{usage-heading} {usage}\n".to_owned();
    for (heading, names) in GROUPS.into_iter().chain([(OTHERS, &others[..])]) {
        page += &format!("\n{heading}:\n");
        for command in names.iter().filter_map(|name| judge.find_subcommand(name)) {
            let about = command.get_about().unwrap_or_default();
            page += &format!("  {:13}{about}\n", command.get_name());
        }
    }
    judge.help_template(format!("{page}\n{EXAMPLES}\n"))
}
