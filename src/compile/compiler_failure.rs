//! Decides whether a compiler failed because of the source or because of the machine, and words
//! the failure. A full disk or a broken installation must not pass for a compile error.

use std::path::Path;
use std::time::Duration;

use super::request::BuildError;
use crate::error::error;
use crate::files::{unwritable, with_shown_paths};
use crate::process::{Exceeded, Execution, MIB, Program, filesystem};
use crate::text::escape_lines;

/// A compiler's message that has one of these phrases blames the machine.
const BROKEN_MACHINE_PHRASES: [&str; 5] = [
    "No space left on device",
    "Disk quota exceeded",
    "error: linker `",
    "rustup could not choose",
    "error: toolchain '",
];
/// A disk with less room than this counts as full, whatever the compiler says.
const MIN_FREE_BYTES: u64 = 16 * MIB;
const MAX_SHOWN_STDOUT_BYTES: usize = 8 * 1024;

pub struct FailedCompilerRun<'a> {
    pub command: &'a Program,
    pub execution: Execution,
    pub stdout: Vec<u8>,
    pub time_limit: Duration,
}

impl FailedCompilerRun<'_> {
    /// `root` is the workspace, and `scratch` is where the compiler put its temporary files.
    pub fn into_build_error(mut self, root: &Path, scratch: &Path) -> BuildError {
        if filesystem::free_space(scratch) < MIN_FREE_BYTES {
            return unwritable(scratch, "the disk is full").into();
        }

        self.stdout.truncate(MAX_SHOWN_STDOUT_BYTES);
        let printed: Vec<u8> = [self.execution.stderr, self.stdout].concat();
        let message = with_shown_paths(&escape_lines(printed), root);
        let compiler_path = Path::new(&self.command.argv[0]);
        let name = compiler_path.file_name().unwrap_or_default().display();
        if let Some(line) = message.lines().find(|line| blames_machine(line)) {
            return BuildError::Unable(error!(
                "{name} cannot work on this machine: {}",
                line.trim(),
                help = "free some space or complete its installation, then run again"
            ));
        }

        BuildError::DoesNotCompile(match self.execution.exceeded {
            Some(Exceeded::Cpu | Exceeded::Idle) => {
                let seconds = self.time_limit.as_secs_f64();
                format!("{name} took over {seconds} s: see `compile_time_limit`")
            }
            Some(Exceeded::Memory) => format!("{name} used over 4 GiB of memory"),
            Some(Exceeded::Output) => format!("{name} wrote too much"),
            None if message.is_empty() => {
                format!("{name} failed with no message: {}", self.execution.exit)
            }
            None => message,
        })
    }
}

fn blames_machine(line: &str) -> bool {
    // Compilers quote the source as `12 | code`, and the source may hold any phrase.
    let quotes_source = line.contains(" | ");
    !quotes_source
        && BROKEN_MACHINE_PHRASES
            .iter()
            .any(|phrase| line.contains(phrase))
}
