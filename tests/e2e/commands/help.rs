//! The short help of every command fits a screen, and `--help` adds the settings.

use crate::support::Workspace;

/// A command with the description that the first page of help gives it.
struct ListedCommand {
    name: String,
    purpose: String,
}

fn listed_commands(workspace: &Workspace) -> Vec<ListedCommand> {
    let page = workspace.judge(&["--help"]).text();
    let (commands, _) = page.split_once("Examples:").unwrap();
    let mut listed = Vec::new();
    for line in commands.lines().filter(|line| line.starts_with("  ")) {
        let (name, purpose) = line.trim().split_once(' ').unwrap();
        listed.push(ListedCommand {
            name: name.to_owned(),
            purpose: purpose.trim().to_owned(),
        });
    }
    listed
}

#[test]
fn each_short_help_starts_with_its_purpose_and_fits_32_lines_of_100_columns() {
    let workspace = Workspace::empty();
    let commands = listed_commands(&workspace);
    assert!(commands.len() >= 18);
    for ListedCommand { name, purpose } in commands {
        let help = workspace.judge(&[&name, "-h"]).exits(0).text();
        assert_eq!(help.lines().next(), Some(purpose.as_str()));
        assert!(help.lines().count() <= 32, "{help}");
        assert!(
            help.lines().all(|line| line.chars().count() <= 100),
            "{help}"
        );
    }
}

#[test]
fn the_settings_are_listed_by_the_long_help_alone() {
    let workspace = Workspace::empty();
    for command in ["run", "stress", "bundle"] {
        workspace
            .judge(&[command, "-h"])
            .never_says("--memory-limit")
            .says("--help also lists the settings");
        workspace
            .judge(&[command, "--help"])
            .says("--memory-limit")
            .says("--root")
            .says("Examples:");
    }
    workspace.judge(&["new", "-h"]).never_says("settings");
}
