//! A command that the user puts around a program with `--with`, such as a debugger or a profiler.
//! That command's program is called the *tool* here.

use std::path::{Path, PathBuf};

use super::job::Program;
use super::system::shell::{find_program, quote, quote_for_debugger, typed_command};
use crate::error::{Result, bail};

pub struct Wrapper {
    /// The command as the user typed it. The shell will split it into words.
    command: String,
    /// The file name of the command's program, such as `gdb` for `/usr/bin/gdb -q`.
    tool_name: String,
}

impl Wrapper {
    /// Fails if the command names a program that is not installed.
    pub fn new(command: &str) -> Result<Self> {
        let tool = first_word(command);
        // Only the shell can tell what a word such as `$DEBUGGER` or `NAME=value` will start.
        let is_plain_name = quote(tool) == tool && !tool.contains('=');
        if tool.is_empty() || (is_plain_name && find_program(tool, Path::new(".")).is_none()) {
            bail!(
                "cannot find `{tool}`, which --with names",
                help = "install it, or give its path"
            );
        }
        let tool_name = tool.rsplit(std::path::is_separator).next().unwrap_or(tool);
        Ok(Self {
            command: command.to_owned(),
            tool_name: tool_name.to_owned(),
        })
    }

    /// Whether the tool needs a build with debug symbols, as a debugger or a memory checker does.
    /// A profiler does not, because it should measure the program as it is judged.
    pub fn needs_symbols(&self) -> bool {
        // Valgrind is a profiler with `--tool=callgrind` or `--tool=cachegrind`.
        let checks_memory =
            self.tool_name == "valgrind" && !self.command.contains("grind --tool=c");
        checks_memory || self.is_gdb() || self.is_lldb()
    }

    /// Returns the command that runs `program` inside the tool.
    ///
    /// `input` is the file for the program's stdin. A debugger needs stdin for its own commands, so
    /// the file is taken out of `input`, and the debugger is told to pass it to the program.
    pub fn around(&self, program: &Program, input: &mut Option<PathBuf>) -> Program {
        let argv: Vec<String> = program
            .argv
            .iter()
            .map(|word| word.to_string_lossy().into_owned())
            .collect();
        // The user may have ended the command with gdb's `--args` or lldb's `--`. Those are taken
        // off, because more options have to follow.
        let wrapped = if self.is_gdb() {
            let command = self.command.trim_end().trim_end_matches("--args");
            typed_command(command, &gdb_arguments(&argv, input.take()))
        } else if self.is_lldb() {
            let command = self.command.trim_end_matches([' ', '-']);
            typed_command(command, &lldb_arguments(&argv, input.take()))
        } else {
            typed_command(&self.command, &argv)
        };
        Program {
            env: program.env.clone(),
            ..wrapped
        }
    }

    fn is_gdb(&self) -> bool {
        self.tool_name.contains("gdb")
    }

    fn is_lldb(&self) -> bool {
        self.tool_name.contains("lldb")
    }
}

/// Returns the first word of a command, without any quotes around it.
fn first_word(command: &str) -> &str {
    const QUOTES: [char; 2] = ['"', '\''];
    let command = command.trim_start();
    let word = match command.strip_prefix(QUOTES) {
        Some(after_quote) => after_quote.split(QUOTES).next(),
        None => command.split_whitespace().next(),
    };
    word.unwrap_or_default()
}

/// Returns `-iex "set args ARGUMENTS < INPUT" PROGRAM`.
fn gdb_arguments(argv: &[String], input: Option<PathBuf>) -> Vec<String> {
    let mut run_line: Vec<String> = argv[1..]
        .iter()
        .map(|argument| quote_for_debugger(argument))
        .collect();
    if let Some(input) = input {
        let path = quote_for_debugger(&input.to_string_lossy());
        run_line.push(format!("< {path}"));
    }
    vec![
        "-iex".to_owned(),
        format!("set args {}", run_line.join(" ")),
        argv[0].clone(),
    ]
}

/// Returns `-O "settings set target.input-path INPUT" -- PROGRAM ARGUMENTS`.
fn lldb_arguments(argv: &[String], input: Option<PathBuf>) -> Vec<String> {
    let mut arguments: Vec<String> = Vec::new();
    if let Some(input) = input {
        let path = quote_for_debugger(&input.to_string_lossy());
        arguments.push("-O".to_owned());
        arguments.push(format!("settings set target.input-path {path}"));
    }
    arguments.push("--".to_owned());
    arguments.extend_from_slice(argv);
    arguments
}
