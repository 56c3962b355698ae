//! Gives a bundle an empty home folder while it is checked, so that `~` leads to none of the user's files.

use std::path::{Path, PathBuf};

use crate::files::Shown;
use crate::process::filesystem::real_path;
use crate::process::shell::find_program;
use crate::settings::Language;

/// Changes the language's run command where that is needed to make `home` the home folder.
/// Returns the value for `HOME`, or `None` if the program might not start with that changed.
pub fn redirect_home(language: &mut Language, home: &Path, root: &Path) -> Option<PathBuf> {
    let starts_without_real_home = match language.family {
        Some("c" | "cpp" | "rust" | "go") => true,
        // `locate` finds the real interpreter behind a version manager's stand-in.
        Some("javascript") => !language.locate.is_empty(),
        Some("java" | "kotlin") => {
            // The JVM asks the system for the home folder, and ignores the variable.
            let flag = format!("-Duser.home={}", home.shown());
            language.run.insert(1, flag);
            is_in_a_jdk(&language.run[0], root)
        }
        // Python changes its own home folder once it has started, in `hide_files.py`. An unknown
        // language may keep its runtime there.
        _ => false,
    };
    starts_without_real_home.then(|| home.to_owned())
}

/// Tells a real `java` from a version manager's stand-in, which finds the real one through the home folder.
fn is_in_a_jdk(java: &str, root: &Path) -> bool {
    let Some(Ok(program)) = find_program(java, root).map(|path| real_path(&path)) else {
        return false;
    };
    // A JDK has a file called `release`, beside `bin/java` or, in JDK 8, beside `jre/bin/java`.
    program
        .ancestors()
        .skip(2)
        .take(2)
        .any(|folder| folder.join("release").is_file())
}
