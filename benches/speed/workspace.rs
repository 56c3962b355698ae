//! A temporary workspace to measure in. Its one problem is called `p`.

use std::ffi::OsStr;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use tempfile::TempDir;

use crate::commands::run;

/// The path of the judge's optimised binary.
pub const RELEASE_JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// A Rust program that prints the sum of the numbers in its input.
pub const SUM_PROGRAM: &str = r#"
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers = text.split_whitespace().map(|word| word.parse::<u64>().unwrap());
    println!("{}", numbers.sum::<u64>());
}
"#;

/// A folder that is deleted when this is dropped.
pub struct Workspace {
    folder: TempDir,
}

impl Workspace {
    pub fn empty() -> Self {
        Self {
            folder: TempDir::new().expect("a temporary folder"),
        }
    }

    /// Makes a workspace with this solution. It is also compiled to `./bare`, for the rivals to run.
    pub fn with_rust_solution(source: &str) -> Self {
        let workspace = Self::empty();
        workspace.write("solutions/p.rs", source);
        workspace.compile_rust("solutions/p.rs", "bare");
        workspace
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// Writes a file, and any folders that it needs. Returns its full path.
    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.path(name);
        fs::create_dir_all(path.with_file_name("")).expect("room for a folder");
        fs::write(&path, content).expect("room for a file");
        path
    }

    /// Returns the folder that stands in for the user's own cache and configuration.
    pub fn user_cache(&self) -> PathBuf {
        self.path(".cache")
    }

    pub fn size_in_bytes(&self) -> u64 {
        let entries = walkdir::WalkDir::new(self.folder.path()).into_iter();
        entries
            .flatten()
            .filter_map(|entry| entry.metadata().ok())
            .map(|metadata| metadata.len())
            .sum()
    }

    /// Makes a command that runs the optimised judge in this workspace.
    pub fn judge(&self, args: &[&str]) -> Command {
        self.command(RELEASE_JUDGE, args)
    }

    /// Makes a command that runs in this workspace, in an environment that is fair to the rivals.
    pub fn command(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.folder.path());
        // Cargo's library folders would slow the start of every dynamically linked rival.
        command.env_remove("LD_LIBRARY_PATH");
        // The real `rustc` and `python3` go first. A version manager's shim takes longer to start than
        // Python does, and a shell loop would pay for that in every round.
        let toolchain = Path::new(env!("CARGO")).with_file_name("");
        let path = std::env::var("PATH").unwrap_or_default();
        command.env("PATH", format!("{}:/usr/bin:{path}", toolchain.display()));
        command.env("XDG_CACHE_HOME", self.user_cache());
        command.env("XDG_CONFIG_HOME", self.user_cache());
        command
    }

    /// Compiles a program as a user without the judge would.
    pub fn compile_rust(&self, source: &str, binary: &str) {
        run(&mut self.command("rustc", &["-O", "--edition=2021", source, "-o", binary]));
    }
}
