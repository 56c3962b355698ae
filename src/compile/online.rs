//! Stands in for an online judge, which has none of the user's libraries or variables.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::path::PathBuf;

use crate::settings::OnlineTerms;

/// They lead compilers to the user's libraries, or pass on the user's flags.
const SEARCH_VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
    CCC_OVERRIDE_OPTIONS JDK_JAVAC_OPTIONS PYTHONPATH NODE_PATH GOFLAGS";
/// Programs and runtimes may not start without these.
const ESSENTIAL_VARIABLES: &str = "PATH HOME TMPDIR LC_ALL LD_LIBRARY_PATH JAVA_HOME PYTHONHOME \
    SYSTEMROOT SYSTEMDRIVE WINDIR COMSPEC PATHEXT TEMP TMP USERPROFILE APPDATA LOCALAPPDATA";

#[derive(Clone)]
pub struct OnlineBuild {
    pub terms: OnlineTerms,
    /// The keys of `[dependencies]` that lead to provided crates.
    pub crate_keys: BTreeSet<String>,
    /// Those that the user's own build read.
    pub read_variables: Vec<String>,
    /// The home folder that the program gets in place of the user's.
    pub home: Option<PathBuf>,
}

impl OnlineBuild {
    /// The changes to a compiler's environment. An empty value removes a variable.
    pub fn compiler_variables(&self) -> Vec<(String, OsString)> {
        let searched = SEARCH_VARIABLES.split_whitespace().map(str::to_owned);
        let is_set = |name: &String| std::env::var_os(name).is_some();
        self.without(searched.chain(self.read_variables.clone()).filter(is_set))
    }

    /// Likewise, for the program.
    pub fn run_variables(&self) -> Vec<(String, OsString)> {
        let names = std::env::vars_os().filter_map(|(name, _)| name.into_string().ok());
        let mut changes = self.without(names);
        if let Some(home) = &self.home {
            changes.extend(["HOME", "USERPROFILE"].map(|name| (name.to_owned(), home.into())));
        }
        changes
    }

    fn without(&self, names: impl Iterator<Item = String>) -> Vec<(String, OsString)> {
        let is_kept = |name: &String| {
            let mut essential = ESSENTIAL_VARIABLES.split_whitespace();
            name == "ONLINE_JUDGE" || essential.any(|it| it.eq_ignore_ascii_case(name))
        };
        let undefined = (!self.terms.defines_online_judge).then(|| "ONLINE_JUDGE".to_owned());
        let hidden = names.filter(|name| !is_kept(name)).chain(undefined);
        hidden.map(|name| (name, OsString::new())).collect()
    }
}
