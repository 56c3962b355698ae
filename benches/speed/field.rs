//! A workspace to measure in, and the rivals that run there.

use std::ffi::OsStr;
use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Command;
use std::time::SystemTime;

use tempfile::TempDir;

use crate::timing::run;

pub const RELEASE: &str = env!("CARGO_BIN_EXE_judge");
pub const SUM: &str = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); \
    println!(\"{}\", text.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum::<u64>()) }";

pub struct Field(TempDir);

impl Field {
    pub fn new(solution: &str, source: &str) -> Self {
        let field = Self(TempDir::new().expect("a temporary folder"));
        field.write(solution, source);
        field
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> PathBuf {
        let path = self.0.path().join(name);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, content))
            .expect("room to write");
        path
    }

    /// Stands for the user's own.
    pub fn cache(&self) -> PathBuf {
        self.0.path().join(".cache")
    }

    /// In bytes.
    pub fn size(&self) -> u64 {
        let entries = walkdir::WalkDir::new(self.0.path()).into_iter().flatten();
        entries
            .filter_map(|entry| entry.metadata().ok())
            .map(|file| file.len())
            .sum()
    }

    pub fn command(&self, program: impl AsRef<OsStr>, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        // Cargo's library folders would slow every dynamically linked rival's start.
        command
            .args(args)
            .current_dir(self.0.path())
            .env_remove("LD_LIBRARY_PATH");
        // A version manager's `python3` would flatter us: its shim takes longer than Python.
        let path = std::env::var("PATH").unwrap_or_default();
        let cargo = std::path::Path::new(env!("CARGO")).with_file_name("");
        command.env("PATH", format!("{}:/usr/bin:{path}", cargo.display()));
        command
            .env("XDG_CACHE_HOME", self.cache())
            .env("XDG_CONFIG_HOME", self.cache());
        command
    }

    pub fn compile(&self, source: &str, binary: &str) {
        run(&mut self.command("rustc", &["-O", "--edition=2021", source, "-o", binary]));
    }

    /// Starts the `rustc -O` binary on every input and checks nothing. `Command` calls `posix_spawn`.
    pub fn bare_loop(&self, workers: usize) {
        let files = fs::read_dir(self.0.path().join("cases/p"))
            .expect("the cases")
            .flatten()
            .map(|entry| entry.path());
        let inputs: Vec<PathBuf> = files
            .filter(|path| path.extension() == Some("in".as_ref()))
            .collect();
        std::thread::scope(|scope| {
            for share in inputs.chunks(inputs.len().div_ceil(workers)) {
                let mut bare = Command::new(self.0.path().join("bare"));
                bare.env_clear()
                    .stdout(File::create("/dev/null").expect("/dev/null"));
                scope.spawn(move || {
                    for input in share {
                        assert!(
                            bare.stdin(File::open(input).expect("an input"))
                                .status()
                                .is_ok_and(|status| status.success())
                        );
                    }
                });
            }
        });
    }

    /// `oj test`, with a fresh cache so that it does not look for updates.
    pub fn oj(&self) -> Option<Command> {
        std::env::split_paths(&std::env::var_os("PATH")?)
            .find(|folder| folder.join("oj").is_file())?;
        let now = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs();
        let entry = format!(r#"{{"time": {now}, "version": "0.0.1"}}"#);
        self.write(
            ".cache/online-judge-tools/pypi.json",
            format!(r#"{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}"#),
        );
        Some(self.command("oj", &["test", "-c", "./bare", "-d", "cases/p"]))
    }
}
