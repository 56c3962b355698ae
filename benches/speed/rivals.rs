//! The other ways to test a solution, which the judge is timed against. Each runs `./bare`, which is
//! the workspace's solution as `rustc -O` builds it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::SystemTime;

use crate::commands::run;
use crate::workspace::Workspace;

/// Starts the solution on every input, with no limits and no checks. This is about the least that a
/// judge could do, since `Command` starts a program with `posix_spawn`.
pub fn bare_loop(workspace: &Workspace, threads: usize) {
    let mut inputs: Vec<PathBuf> = Vec::new();
    for entry in fs::read_dir(workspace.path("cases/p")).expect("the cases") {
        let path = entry.expect("a case's file").path();
        if path.extension().is_some_and(|extension| extension == "in") {
            inputs.push(path);
        }
    }
    let solution = workspace.path("bare");
    std::thread::scope(|scope| {
        for share in inputs.chunks(inputs.len().div_ceil(threads)) {
            scope.spawn(|| run_on_each(&solution, share));
        }
    });
}

fn run_on_each(solution: &Path, inputs: &[PathBuf]) {
    let mut command = Command::new(solution);
    command.env_clear();
    command.stdout(File::create("/dev/null").expect("/dev/null"));
    for input in inputs {
        command.stdin(File::open(input).expect("an input"));
        assert!(command.status().expect("the solution").success());
    }
}

/// Makes the command for `oj test`, from online-judge-tools. Returns `None` if that is not installed.
pub fn oj_test(workspace: &Workspace) -> Option<Command> {
    let path = std::env::var_os("PATH")?;
    if !std::env::split_paths(&path).any(|folder| folder.join("oj").is_file()) {
        return None;
    }
    // `oj` looks for a newer version online, unless its cache says that it has just done so.
    let now = SystemTime::UNIX_EPOCH.elapsed().ok()?.as_secs();
    let entry = format!(r#"{{"time": {now}, "version": "0.0.1"}}"#);
    workspace.write(
        ".cache/online-judge-tools/pypi.json",
        format!(r#"{{"online-judge-tools": {entry}, "online-judge-api-client": {entry}}}"#),
    );
    Some(workspace.command("oj", &["test", "-c", "./bare", "-d", "cases/p"]))
}

/// The usual stress test in bash, given the commands for its generator and its reference.
pub struct ShellLoop {
    pub generator: &'static str,
    pub reference: &'static str,
}

impl ShellLoop {
    pub fn run(&self, workspace: &Workspace, rounds: u32) {
        let Self {
            generator,
            reference,
        } = self;
        let script = format!(
            "for i in $(seq {rounds}); do
                {generator} $i 10 > in
                {reference} < in > want
                ./bare < in > got
                diff want got || exit 1
            done"
        );
        run(&mut workspace.command("bash", &["-c", &script]));
    }
}
