//! Finds out whether what a test needs is installed. If not, the test is skipped aloud, or fails if
//! `JUDGE_TEST_NO_SKIPS` is set.

use std::io::Write;
use std::path::{Path, PathBuf};

/// Announces that the running test is skipped. It returns false, so that it can end a condition.
pub fn skip(reason: &str) -> bool {
    let test = std::thread::current().name().unwrap_or_default().to_owned();
    assert!(
        std::env::var_os("JUDGE_TEST_NO_SKIPS").is_none(),
        "{test} {reason}"
    );
    // Unlike `eprintln!`, this is not captured.
    std::io::stderr()
        .write_all(format!("SKIPPED {test}: {reason}\n").as_bytes())
        .unwrap();
    false
}

/// Whether `program` is on the PATH. If it is not, the test is announced as skipped.
pub fn has(program: &str) -> bool {
    let path = std::env::var_os("PATH").unwrap();
    let file = format!("{program}{}", std::env::consts::EXE_SUFFIX);
    std::env::split_paths(&path).any(|folder| folder.join(&file).is_file())
        || skip(&format!("needs {program}"))
}

/// Whether `g++` is Clang, as it is on macOS. Clang never takes the judge's precompiled header.
pub fn cpp_is_clang() -> bool {
    let version = std::process::Command::new("g++")
        .arg("--version")
        .output()
        .unwrap();
    String::from_utf8_lossy(&version.stdout).contains("clang")
}

/// Returns the second number of the version of `python3`, such as 11.
pub fn python_minor_version() -> u32 {
    let question = ["-c", "import sys; print(sys.version_info[1])"];
    let answer = std::process::Command::new("python3")
        .args(question)
        .output()
        .unwrap();
    String::from_utf8_lossy(&answer.stdout)
        .trim()
        .parse()
        .unwrap()
}

/// Returns the path of a file that `.ci/fetch` downloads, or `None` if it is missing.
pub fn fetched(name: &str) -> Option<PathBuf> {
    let path = Path::new(super::REPOSITORY)
        .join("target/fetched")
        .join(name);
    if !path.exists() {
        skip(&format!("needs {name}: run .ci/fetch"));
        return None;
    }
    Some(path)
}
