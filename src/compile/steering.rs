//! What steers a compiler besides its sources: files that its flags name, variables and helpers.

use std::collections::BTreeSet;
use std::ffi::OsString;
use std::hash::Hash;
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::files::{children, open_ordinary, read_ordinary};
use crate::process::filesystem::{identity, library_folders};
use crate::process::shell;

/// Those that the built-in languages' compilers and linkers obey.
const COMPILER_VARIABLES: &str = "CPATH C_INCLUDE_PATH CPLUS_INCLUDE_PATH LIBRARY_PATH \
    COMPILER_PATH GCC_EXEC_PREFIX SOURCE_DATE_EPOCH CCC_OVERRIDE_OPTIONS LD_RUN_PATH LDEMULATION \
    GNUTARGET SDKROOT DEVELOPER_DIR MACOSX_DEPLOYMENT_TARGET NIX_CFLAGS_COMPILE NIX_LDFLAGS \
    RUSTC_BOOTSTRAP RUSTC_OVERRIDE_VERSION_STRING JDK_JAVAC_OPTIONS JAVA_HOME KOTLIN_HOME \
    GOFLAGS GOROOT GOPATH GOOS GOARCH GOAMD64 GO111MODULE GOTOOLCHAIN GOEXPERIMENT CGO_ENABLED \
    INCLUDE LIB LINK _LINK_";
/// Prefixes of those that differ between two terminals of one user, or under `cargo run`.
const PASSING_VARIABLES: &str = "PWD OLDPWD SHLVL TERM COLUMNS LINES SSH_ TMUX STY WINDOWID \
    GPG_TTY ITERM_ KITTY_ VSCODE_ XDG_SESSION_ WT_ CARGO_PKG_ CARGO_MANIFEST_ RUST_RECURSION_COUNT \
    =";
/// Compilers start these by name, from the PATH.
const HELPERS: [&str; 4] = ["cc", "c++", "as", "ld"];
const DEEPEST_NESTING: usize = 8;

/// What a command may read of its surroundings.
#[derive(Clone, Copy, PartialEq)]
pub enum Driver {
    /// A compiler whose habits are known.
    Known,
    /// A script or a build tool, which may read any variable.
    Unknown,
}

/// Changes whenever the surroundings could make `driver` build something else.
/// `script` is text, such as a wrapper's, whose `$NAME`s count too.
pub fn surroundings(driver: Driver, script: &str, root: &Path) -> impl Hash + use<> {
    let mentioned = script.split('$').skip(1).filter_map(|rest| {
        let name = rest.trim_start_matches('{');
        name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_')
            .next()
    });
    let known: BTreeSet<&str> = COMPILER_VARIABLES
        .split_whitespace()
        .chain(mentioned)
        .collect();
    let matters = |name: &str| {
        let is_passing = PASSING_VARIABLES
            .split_whitespace()
            .any(|it| name.starts_with(it));
        known.contains(name) || driver == Driver::Unknown && !is_passing && name != "_"
    };
    let variables = std::env::vars_os().filter(|(name, _)| matters(&name.to_string_lossy()));
    let helpers = HELPERS.map(|name| identity(&shell::find_program(name, root)?));
    (
        variables.collect::<BTreeSet<(OsString, OsString)>>(),
        helpers,
    )
}

/// A command's arguments, with the contents of each `@file` after its name.
pub struct Arguments(pub Vec<String>);

impl Arguments {
    pub fn expand(words: impl Iterator<Item = String>, root: &Path) -> Self {
        let mut pending: Vec<(String, usize)> = words.map(|word| (word, 0)).collect();
        pending.reverse();
        let mut all: Vec<String> = Vec::new();
        while let Some((word, depth)) = pending.pop() {
            let file = word.strip_prefix('@').filter(|_| depth < DEEPEST_NESTING);
            if let Some(Ok(bytes)) = file.map(|name| read_ordinary(&root.join(name))) {
                let text = String::from_utf8_lossy(&bytes);
                let inner = text
                    .split_whitespace()
                    .map(|word| word.replace(['"', '\''], ""));
                pending.extend(inner.rev().map(|word| (word, depth + 1)));
            }
            all.push(word);
        }
        Self(all)
    }

    /// What follows each of these flags, in the same word or the next.
    pub fn values_of(&self, flags: &[&str]) -> Vec<&str> {
        // `-Wl,-L,lib` and `-Clink-arg=-Llib` hand flags on to the linker.
        let words = self
            .0
            .iter()
            .flat_map(|word| match word.split_once("link-arg") {
                Some((_, rest)) => rest.split([' ', ',', '=']).collect(),
                None if word.starts_with("-W") => word.split(',').collect(),
                None => vec![word.as_str()],
            });
        let words: Vec<&str> = words.collect();
        let values = words.iter().enumerate().filter_map(|(at, word)| {
            match flags.iter().find_map(|flag| word.strip_prefix(flag))? {
                "" => words.get(at + 1).copied(),
                joined => Some(joined.trim_start_matches('=')),
            }
        });
        values.collect()
    }

    /// The files that these name, and where the libraries that they name could be.
    pub fn files(&self, root: &Path) -> Vec<PathBuf> {
        let pieces = self
            .0
            .iter()
            .flat_map(|word| word.split(['=', ',', ':', '@', ' ']));
        let joined = self.values_of(&["-include", "-imacros", "-T"]);
        let named = self
            .0
            .iter()
            .map(String::as_str)
            .chain(pieces)
            .chain(joined);
        let mut files: Vec<PathBuf> = named
            .map(PathBuf::from)
            .filter(|it| root.join(it).is_file())
            .collect();

        // rustc writes `-L native=lib` and `-l static=name`.
        let bare = |flag: &str| -> Vec<&str> {
            self.values_of(&[flag])
                .into_iter()
                .filter_map(|it| it.rsplit('=').next())
                .collect()
        };
        let own = bare("-L")
            .into_iter()
            .map(PathBuf::from)
            .chain(folders_in("LIBRARY_PATH"));
        for folder in own.chain(
            self.values_of(&["-B", "--library-directory=", "--library-path="])
                .into_iter()
                .map(PathBuf::from),
        ) {
            let inside = children(&root.join(&folder))
                .unwrap_or_default()
                .into_iter();
            let libraries = inside.filter(|it| it.is_file && is_library(&it.path));
            files.extend(libraries.map(|entry| entry.path).chain([folder]));
        }
        for name in bare("-l") {
            let spellings = ["a", "so"].map(|extension| format!("lib{name}.{extension}"));
            files.extend(
                library_folders()
                    .iter()
                    .flat_map(|it| spellings.iter().map(|name| it.join(name))),
            );
        }
        let members: Vec<PathBuf> = files
            .iter()
            .flat_map(|it| thin_members(&root.join(it)))
            .collect();
        [files, members].concat()
    }
}

/// A thin archive only names its members, so it stays the same when they change.
fn thin_members(path: &Path) -> Vec<PathBuf> {
    let mut start = [0; 8];
    let is_thin = path.extension() == Some("a".as_ref())
        && open_ordinary(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok()
        && start == *b"!<thin>\n";
    let bytes = is_thin
        .then(|| read_ordinary(path).ok())
        .flatten()
        .unwrap_or_default();
    let text = String::from_utf8_lossy(&bytes);
    text.lines()
        .filter_map(|line| Some(path.with_file_name("").join(line.strip_suffix('/')?)))
        .collect()
}

fn is_library(path: &Path) -> bool {
    let extensions = ["a", "so", "o", "dylib", "rlib", "rmeta", "lib", "dll"];
    path.extension()
        .is_some_and(|extension| extensions.iter().any(|known| extension == *known))
}

/// The folders that a variable such as `CPATH` lists.
pub fn folders_in(variable: &str) -> Vec<PathBuf> {
    std::env::var_os(variable).map_or(Vec::new(), |list| std::env::split_paths(&list).collect())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_flags_value_is_found_however_it_is_written() {
        let words = [
            "-La",
            "-L",
            "b",
            "-Wl,-L,c,-Ld",
            "-Clink-arg=-Le",
            "-O2",
            "-L",
        ];
        assert_eq!(
            Arguments(words.map(String::from).into()).values_of(&["-L"]),
            ["a", "b", "c", "d", "e"]
        );
    }
}
