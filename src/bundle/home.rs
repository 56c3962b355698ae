//! Gives a bundle an empty home folder while it is checked, so that `~` leads to none of the user's files.

use std::path::{Path, PathBuf};

use crate::files::Shown;
use crate::process::filesystem::real_path;
use crate::process::shell::find_program;
use crate::settings::Language;

/// Changes `language` as needed, and returns the value for `HOME` if the program can start with it.
pub fn move_home(language: &mut Language, home: &Path, root: &Path) -> Option<PathBuf> {
    let can_start = match language.family {
        Some("c" | "cpp" | "rust" | "go") => true,
        Some("javascript") => !language.locate.is_empty(),
        Some("java" | "kotlin") => {
            // The JVM asks the system for the home folder, and not the variable.
            language
                .run
                .insert(1, format!("-Duser.home={}", home.shown()));
            is_in_a_jdk(&language.run[0], root)
        }
        // Python moves its own once it has started. An unknown language may keep its runtime there.
        _ => false,
    };
    can_start.then(|| home.to_owned())
}

/// A version manager's stand-in for `java` finds the real one through the home folder.
fn is_in_a_jdk(java: &str, root: &Path) -> bool {
    let Some(Ok(program)) = find_program(java, root).map(|path| real_path(&path)) else {
        return false;
    };
    // JDK 8 has it a level deeper than its successors.
    program
        .ancestors()
        .skip(2)
        .take(2)
        .any(|folder| folder.join("release").is_file())
}
