//! Starts judges in the background, and finds the processes that they leave behind.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::Child;
use std::time::{Duration, Instant};

use super::Workspace;

/// Waits until `holds` is true. It gives up before a misbehaving program would end by itself, so
/// that such an end cannot pass a test.
#[track_caller]
pub fn eventually(what: &str, holds: impl FnMut() -> bool) {
    within(Duration::from_secs(30), what, holds);
}

#[track_caller]
pub fn within(longest: Duration, what: &str, mut holds: impl FnMut() -> bool) {
    let start = Instant::now();
    while !holds() {
        assert!(start.elapsed() < longest, "never happened: {what}");
        std::thread::sleep(Duration::from_millis(20));
    }
}

/// A judge that is running. It is killed when this is dropped.
pub struct Background {
    pub child: Child,
    log: PathBuf,
}

impl Background {
    /// Returns what the judge has written so far, to stdout and stderr together.
    pub fn log(&self) -> String {
        String::from_utf8_lossy(&fs::read(&self.log).unwrap()).into_owned()
    }

    #[track_caller]
    pub fn wait_for(&self, words: &str, times: usize) {
        eventually(
            &format!("{times} × {words:?} in {}", self.log.display()),
            || self.log().matches(words).count() >= times,
        );
    }

    #[cfg(unix)]
    pub fn signal(&mut self, signal: rustix::process::Signal) -> std::process::ExitStatus {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.child), signal)
            .unwrap();
        self.child.wait().unwrap()
    }
}

impl Drop for Background {
    fn drop(&mut self) {
        if std::thread::panicking() {
            eprintln!("{}", self.log());
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Workspace {
    pub fn start(&self, args: &[&str]) -> Background {
        let (file, log): (File, PathBuf) = tempfile::NamedTempFile::new_in(self.path(".."))
            .unwrap()
            .keep()
            .unwrap();
        let child = self
            .command(args)
            .stdout(file.try_clone().unwrap())
            .stderr(file)
            .spawn()
            .unwrap();
        Background { child, log }
    }

    /// Waits until the judge's background process has made this many headers in `judge/headers`.
    pub fn wait_for_headers(&self, count: usize) {
        within(Duration::from_secs(300), "the headers are made", || {
            let files = self.files("judge/headers");
            let made = files
                .iter()
                .filter(|file| file.ends_with("manifest.json"))
                .count();
            made >= count && self.processes().is_empty()
        });
    }

    /// Returns the command lines of the processes whose working folder is in this workspace.
    pub fn processes(&self) -> Vec<String> {
        let all = fs::read_dir("/proc")
            .into_iter()
            .flatten()
            .flatten()
            .map(|entry| entry.path());
        let ours = all.filter(|process| {
            fs::read_link(process.join("cwd")).is_ok_and(|folder| folder.starts_with(&self.root))
        });
        ours.filter_map(|process| fs::read_to_string(process.join("cmdline")).ok())
            .collect()
    }
}
