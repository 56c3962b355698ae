//! Follows docs/first-steps.md as a reader would, and checks that the page shows what really happens.
//!
//! The page's fenced blocks are the steps, and a block's language says what kind of step it is:
//!
//! - A `console` block has commands after `$ `, each followed by what it prints.
//! - A `diff` block changes a file.
//! - An `sh` block installs the judge or makes an empty folder, which the test has no need to do.
//! - Any other block is the whole text of a file.
//!
//! The sentence before a file or a change has to end with the file's path, as in "Save this as `a.rs`:".

use std::fs::{self, File};

use crate::support::{REPOSITORY, Workspace};

/// A figure before one of these is a time, a speed or an amount of memory.
const UNITS: [&str; 4] = ["ms", "s", "MiB", "a second"];

/// A fenced block of the page.
struct Block<'a> {
    /// The last line of text before the block.
    introduction: &'a str,
    language: &'a str,
    lines: Vec<&'a str>,
}

impl Block<'_> {
    /// Returns the path that the introduction ends with.
    fn path(&self) -> &str {
        let Some(up_to_path) = self.introduction.strip_suffix("`:") else {
            panic!("this line names no file: {}", self.introduction);
        };
        let (_, path) = up_to_path.rsplit_once('`').unwrap();
        path
    }
}

/// A command of a `console` block, and the output that the page shows for it.
struct ShownCommand<'a> {
    command: &'a str,
    output: String,
}

#[test]
fn the_page_of_first_steps_shows_what_its_commands_print() {
    let page = fs::read_to_string(format!("{REPOSITORY}/docs/first-steps.md")).unwrap();
    let workspace = Workspace::empty();
    for block in fenced_blocks(&page) {
        match block.language {
            "sh" => {}
            "console" => check_commands(&workspace, &block),
            "diff" => apply_diff(&workspace, &block),
            _ => {
                workspace.write(block.path(), block.lines.join("\n") + "\n");
            }
        }
    }
    // The page ends with this file, so the test cannot pass by overlooking the commands.
    assert!(workspace.path("submit.rs").is_file());
}

fn fenced_blocks(page: &str) -> Vec<Block<'_>> {
    let mut blocks = Vec::new();
    let mut introduction = "";
    let mut lines = page.lines();
    while let Some(line) = lines.next() {
        if let Some(language) = line.strip_prefix("```") {
            blocks.push(Block {
                introduction,
                language,
                lines: lines.by_ref().take_while(|line| *line != "```").collect(),
            });
        } else if !line.is_empty() {
            introduction = line;
        }
    }
    blocks
}

/// Replaces the block's `-` lines with its `+` lines, in the file that its introduction names.
fn apply_diff(workspace: &Workspace, block: &Block) {
    let mut removed = String::new();
    let mut added = String::new();
    for line in &block.lines {
        if let Some(text) = line.strip_prefix('-') {
            removed += &format!("{text}\n");
        } else if let Some(text) = line.strip_prefix('+') {
            added += &format!("{text}\n");
        }
    }
    let path = block.path();
    let text = workspace.read(path);
    assert_eq!(
        text.matches(&removed).count(),
        1,
        "{path} should have this once:\n{removed}"
    );
    workspace.write(path, text.replace(&removed, &added));
}

fn check_commands(workspace: &Workspace, block: &Block) {
    for ShownCommand { command, output } in shown_commands(block) {
        let printed = run(workspace, command);
        assert!(
            mask_measurements(&printed) == mask_measurements(&output),
            "docs/first-steps.md shows:\n$ {command}\n{output}\nbut that command prints:\n{printed}"
        );
    }
}

fn shown_commands<'a>(block: &Block<'a>) -> Vec<ShownCommand<'a>> {
    let mut commands: Vec<ShownCommand> = Vec::new();
    for line in &block.lines {
        if let Some(command) = line.strip_prefix("$ ") {
            commands.push(ShownCommand {
                command,
                output: String::new(),
            });
        } else {
            let current = commands.last_mut().expect("a block starts with a command");
            current.output += &format!("{line}\n");
        }
    }
    commands
}

/// Runs a command, and returns its stdout and stderr in the order that a terminal would show them.
fn run(workspace: &Workspace, command: &str) -> String {
    let words: Vec<&str> = command.split_whitespace().collect();
    match &words[..] {
        ["cat", path] => workspace.read(path),
        ["judge", arguments @ ..] => {
            let log_path = workspace.root.with_file_name("printed.txt");
            let log = File::create(&log_path).unwrap();
            workspace
                .command(arguments)
                .stdout(log.try_clone().unwrap())
                .stderr(log)
                .status()
                .unwrap();
            fs::read_to_string(log_path).unwrap()
        }
        _ => panic!("this test runs only `judge` and `cat`, and not `{command}`"),
    }
}

/// Replaces each figure that varies from run to run: `1/1   3 ms` becomes `1/1 # ms`.
fn mask_measurements(text: &str) -> String {
    let is_in_figure = |letter: char| letter.is_ascii_digit() || letter == '.';
    let mut masked = String::new();
    let mut rest = text;
    while let Some(start) = rest.find(|letter: char| letter.is_ascii_digit()) {
        let (before, from_figure) = rest.split_at(start);
        rest = from_figure.trim_start_matches(is_in_figure);
        if starts_with_unit(rest) {
            // The padding before a figure varies with the figure's width.
            masked += before.trim_end_matches(' ');
            masked += " #";
        } else {
            masked += before;
            masked += from_figure.strip_suffix(rest).unwrap();
        }
    }
    masked + rest
}

/// Tells whether a text starts with a space and a whole unit, as ` s,` does and ` solution` does not.
fn starts_with_unit(text: &str) -> bool {
    UNITS.iter().any(|unit| {
        text.strip_prefix(&format!(" {unit}"))
            .is_some_and(|after| !after.starts_with(char::is_alphabetic))
    })
}
