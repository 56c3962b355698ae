//! The parts of the environment that can change what a compiler makes: environment variables, and
//! the programs that a compiler starts. The build cache reuses a build only if they are unchanged.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::process::filesystem::file_fingerprint;
use crate::process::shell;

/// The variables that the built-in languages' compilers and linkers obey.
const COMPILER_VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
    COMPILER_PATH GCC_EXEC_PREFIX SOURCE_DATE_EPOCH CCC_OVERRIDE_OPTIONS LD_RUN_PATH LDEMULATION \
    GNUTARGET SDKROOT DEVELOPER_DIR MACOSX_DEPLOYMENT_TARGET NIX_CFLAGS_COMPILE NIX_LDFLAGS \
    RUSTC_BOOTSTRAP RUSTC_OVERRIDE_VERSION_STRING JDK_JAVAC_OPTIONS JAVA_HOME KOTLIN_HOME \
    GOFLAGS GOROOT GOPATH GOOS GOARCH GOAMD64 GO111MODULE GOTOOLCHAIN GOEXPERIMENT CGO_ENABLED \
    INCLUDE LIB LINK _LINK_";
/// Variables with these prefixes differ between two terminals of one user, or under `cargo run`.
/// The prefix `=` is for Windows, which keeps each drive's current folder in a variable like `=C:`.
const TERMINAL_VARIABLE_PREFIXES: &str = "PWD OLDPWD SHLVL TERM COLUMNS LINES SSH_ TMUX STY \
    WINDOWID GPG_TTY ITERM_ KITTY_ VSCODE_ XDG_SESSION_ WT_ CARGO_PKG_ CARGO_MANIFEST_ \
    RUST_RECURSION_COUNT =";
/// Compilers start these programs by name, from the PATH.
const HELPER_PROGRAMS: [&str; 4] = ["cc", "c++", "as", "ld"];

/// Whether `judge` recognises the compiler, which is the program that a `compile` command starts.
#[derive(Clone, Copy, PartialEq)]
pub enum CompilerKind {
    /// The program is one of its language's usual compilers, whose flags and variables are known.
    Known,
    /// The program may be a script or a build tool, which can read any variable.
    Unknown,
}

/// A value whose hash changes whenever the environment could make a compiler build something else.
#[derive(Hash)]
pub struct EnvironmentKey {
    /// The name and the value of each variable that matters.
    variables: BTreeSet<(OsString, OsString)>,
    /// A fingerprint of each helper program's file, or `None` if it is not installed.
    helper_identities: [Option<String>; HELPER_PROGRAMS.len()],
}

impl EnvironmentKey {
    /// Reads the environment of this process. `shell_text` is text that a shell may expand, such as
    /// a wrapper script. Every variable that it mentions as `$NAME` or `${NAME}` matters too.
    pub fn current(compiler_kind: CompilerKind, shell_text: &str, root: &Path) -> Self {
        let mut names_that_matter: BTreeSet<&str> = COMPILER_VARIABLES.split_whitespace().collect();
        names_that_matter.extend(variables_mentioned_in(shell_text));

        let mut variables: BTreeSet<(OsString, OsString)> = BTreeSet::new();
        for (name, value) in std::env::vars_os() {
            let name_text = name.to_string_lossy();
            let matters = names_that_matter.contains(&*name_text)
                || (compiler_kind == CompilerKind::Unknown && !is_terminal_variable(&name_text));
            if matters {
                variables.insert((name, value));
            }
        }
        Self {
            variables,
            helper_identities: HELPER_PROGRAMS
                .map(|name| file_fingerprint(&shell::find_program(name, root)?)),
        }
    }
}

fn variables_mentioned_in(shell_text: &str) -> impl Iterator<Item = &str> {
    let ends_name = |character: char| !character.is_ascii_alphanumeric() && character != '_';
    shell_text
        .split('$')
        .skip(1)
        .filter_map(move |after_dollar| {
            after_dollar.trim_start_matches('{').split(ends_name).next()
        })
}

/// Whether a variable only describes the terminal or the shell. If it counted, every new terminal
/// would start with an empty cache.
fn is_terminal_variable(name: &str) -> bool {
    // A shell sets `_` to the path of the command that it starts.
    name == "_"
        || TERMINAL_VARIABLE_PREFIXES
            .split_whitespace()
            .any(|prefix| name.starts_with(prefix))
}

/// Returns the folders that a variable such as `CPATH` lists.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    match std::env::var_os(variable) {
        Some(list) => std::env::split_paths(&list).collect(),
        None => Vec::new(),
    }
}
