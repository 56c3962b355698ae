//! A command that the user puts around a program, such as a debugger.

use std::path::{Path, PathBuf};

use super::job::Program;
use super::system::shell::{find_program, quote, quote_argument, typed_command};
use crate::error::{Result, bail};

pub struct Wrapper {
    /// As typed, for the shell to split.
    command: String,
    tool: String,
}

impl Wrapper {
    pub fn new(command: &str) -> Result<Self> {
        let (whole, quotes) = (command.trim_start(), ['"', '\'']);
        let quoted = whole
            .strip_prefix(quotes)
            .and_then(|rest| rest.split(quotes).next());
        let first = quoted
            .or(whole.split_whitespace().next())
            .unwrap_or_default();
        let is_plain = quote(first) == first && !first.contains('=');
        if first.is_empty() || is_plain && find_program(first, Path::new(".")).is_none() {
            bail!(
                "cannot find `{first}`, which --with names",
                help = "install it, or give its path"
            );
        }
        let tool = first
            .rsplit(std::path::is_separator)
            .next()
            .unwrap_or(first)
            .to_owned();
        Ok(Self {
            command: command.to_owned(),
            tool,
        })
    }

    /// False for a profiler, which is after the program as it is judged.
    pub fn needs_symbols(&self) -> bool {
        let checks_memory = self.tool == "valgrind" && !self.command.contains("grind --tool=c");
        checks_memory || self.tool.contains("gdb") || self.tool.contains("lldb")
    }

    /// A debugger needs stdin for its own commands, so it takes `input` and passes it on itself.
    pub fn around(&self, program: &Program, input: &mut Option<PathBuf>) -> Program {
        let argv = program
            .argv
            .iter()
            .map(|word| word.to_string_lossy().into_owned());
        let mut words: Vec<String> = argv.collect();
        let mut taken = || {
            input
                .take()
                .map(|path| quote_argument(&path.to_string_lossy()))
        };
        let command = if self.tool.contains("gdb") {
            let mut line: Vec<String> = words.drain(1..).map(|it| quote_argument(&it)).collect();
            line.extend(taken().map(|path| format!("< {path}")));
            words.splice(
                0..0,
                ["-iex".to_owned(), format!("set args {}", line.join(" "))],
            );
            self.command.trim_end().trim_end_matches("--args")
        } else if self.tool.contains("lldb") {
            let setting = taken().map(|path| format!("settings set target.input-path {path}"));
            let options = setting
                .into_iter()
                .flat_map(|setting| ["-O".to_owned(), setting]);
            words.splice(0..0, options.chain(["--".to_owned()]));
            self.command.trim_end_matches([' ', '-'])
        } else {
            &self.command
        };
        Program {
            env: program.env.clone(),
            ..typed_command(command, &words)
        }
    }
}
