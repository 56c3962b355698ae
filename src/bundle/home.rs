//! Gives a bundle an empty home folder while it is test-run, so that `~` leads to none of the
//! user's files. An online judge would not have them either.

use std::path::{Path, PathBuf};

use crate::files::Shown;
use crate::process::filesystem::real_path;
use crate::process::shell::find_program;
use crate::settings::Language;

/// Makes `home` the program's home folder. Returns the value for `HOME`, or `None` if the variable
/// has to stay because the runtime might not start without the real home folder. For Java and
/// Kotlin, this also adds a flag to the language's run command.
pub fn redirect_home(language: &mut Language, home: &Path, root: &Path) -> Option<PathBuf> {
    let starts_without_real_home = match language.family {
        Some("c" | "cpp" | "rust" | "go") => true,
        // A version manager's shim needs the real home folder. If the language has `locate`
        // arguments, the shim is bypassed and the interpreter is run directly.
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

/// Tells a real `java` from a version manager's shim, which finds the real one through the home
/// folder.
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
