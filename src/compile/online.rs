//! Imitates an online judge, such as Codeforces, to check a submission before it is sent.
//!
//! An online judge has none of the user's libraries or environment variables. A submission that
//! needs them has to fail here too, so they are hidden from the compiler and from the program.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::settings::LanguageProfile;

/// These variables lead compilers to the user's libraries, or pass on the user's flags.
const SEARCH_VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
    CCC_OVERRIDE_OPTIONS JDK_JAVAC_OPTIONS PYTHONPATH NODE_PATH GOFLAGS";
/// These variables are never hidden, since programs and runtimes may not start without them.
const ESSENTIAL_VARIABLES: &str = "PATH HOME TMPDIR LC_ALL LD_LIBRARY_PATH JAVA_HOME PYTHONHOME \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE APPDATA LOCALAPPDATA";
const ONLINE_JUDGE: &str = "ONLINE_JUDGE";

/// What a build needs to know in order to act as an online judge's.
#[derive(Clone)]
pub struct OnlineBuild {
    /// The online judge's flags, its installed libraries, and whether it defines `ONLINE_JUDGE`.
    pub terms: LanguageProfile,
    /// The keys in Cargo's `[dependencies]` that lead to crates which the online judge provides.
    pub crate_keys: BTreeSet<String>,
    /// The environment variables that the user's normal build read, as with Rust's `env!`. They are
    /// hidden from the compiler too.
    pub read_variables: Vec<String>,
    /// The home folder that the program gets in place of the user's.
    pub home: Option<PathBuf>,
}

impl OnlineBuild {
    /// Returns the changes to a compiler's environment. An empty value removes a variable.
    pub fn compiler_variables(&self) -> Vec<(String, OsString)> {
        let mut names: Vec<String> = SEARCH_VARIABLES
            .split_whitespace()
            .map(str::to_owned)
            .collect();
        names.extend_from_slice(&self.read_variables);
        names.retain(|name| std::env::var_os(name).is_some());
        self.changes_that_hide(names)
    }

    /// Returns the changes to the program's environment, which hide all but the essential
    /// variables. An empty value removes a variable.
    pub fn run_variables(&self) -> Vec<(String, OsString)> {
        let names: Vec<String> = std::env::vars_os()
            .filter_map(|(name, _)| name.into_string().ok())
            .collect();
        let mut changes = self.changes_that_hide(names);
        if let Some(home) = &self.home {
            changes.push(("HOME".to_owned(), home.into()));
            changes.push(("USERPROFILE".to_owned(), home.into()));
        }
        changes
    }

    /// Returns changes that remove the named variables, except the essential ones. `ONLINE_JUDGE`
    /// is removed exactly if the online judge does not define it, whether or not it is named.
    fn changes_that_hide(&self, mut names: Vec<String>) -> Vec<(String, OsString)> {
        names.retain(|name| name != ONLINE_JUDGE && !is_essential(name));
        if !self.terms.defines_online_judge {
            names.push(ONLINE_JUDGE.to_owned());
        }
        names
            .into_iter()
            .map(|name| (name, OsString::new()))
            .collect()
    }
}

fn is_essential(name: &str) -> bool {
    ESSENTIAL_VARIABLES
        .split_whitespace()
        .any(|essential| essential.eq_ignore_ascii_case(name))
}
