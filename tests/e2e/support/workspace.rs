//! Builds a small workspace in a temporary folder, and runs the real binary in it.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

use super::outcome::{Outcome, Report};
use super::programs::rust;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");

/// A workspace that is deleted when this is dropped. The judges that it runs find the user's cache
/// and settings in `../cache` and `../config`, and so never touch the real ones.
pub struct Workspace {
    _folder: TempDir,
    pub root: PathBuf,
    variables: Vec<(String, String)>,
}

impl Workspace {
    pub fn empty() -> Self {
        Self::named("contest")
    }

    pub fn named(name: &str) -> Self {
        let folder = TempDir::new().unwrap();
        let root = judge_base::process::filesystem::real_path(folder.path())
            .unwrap()
            .join(name);
        fs::create_dir_all(&root).unwrap();
        // A file in the place of this folder keeps the judge from precompiling `bits/stdc++.h`,
        // which takes longer than it saves here, and would go on after the test. The tests of
        // precompiling name another cache.
        fs::create_dir_all(root.with_file_name("cache/judge")).unwrap();
        fs::write(root.with_file_name("cache/judge/headers"), "").unwrap();
        Self {
            _folder: folder,
            root,
            variables: Vec::new(),
        }
    }

    /// Makes one problem, `p`, with this Rust solution and no cases yet.
    pub fn solved_by(source: &str) -> Self {
        let workspace = Self::empty();
        workspace.write("solutions/p.rs", source);
        fs::create_dir_all(workspace.path("cases/p")).unwrap();
        workspace
    }

    /// Makes one problem, `p`, whose one case has no input and the answer `ok`.
    pub fn expecting_ok(body: &str) -> Self {
        let workspace = Self::solved_by(&rust(body));
        workspace.case("p/1", "", "ok\n");
        workspace
    }

    /// Sets an environment variable for every judge that runs in this workspace.
    pub fn with_variable(mut self, name: &str, value: impl AsRef<Path>) -> Self {
        self.variables
            .push((name.to_owned(), value.as_ref().to_str().unwrap().to_owned()));
        self
    }

    /// Turns the compilers' optimisers off, which halves the time to build a program that uses many
    /// generics or templates. Rust's arithmetic still wraps, as it does in an optimised build.
    pub fn unoptimised(self) -> Self {
        let settings = "\
            languages.rust.flags = ['-Coverflow-checks=off', '-Cdebug-assertions=off']\n\
            languages.cpp.flags = ['-std=gnu++20']\n";
        self.write("../config/judge/judge.toml", settings);
        self.with_variable("CARGO_PROFILE_RELEASE_OPT_LEVEL", "0")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.root.join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    /// Replaces a file with one of the same size and modification time.
    pub fn rewrite_unnoticeably(&self, name: &str, content: &str) {
        let before = self.path(name).metadata().unwrap();
        assert_eq!(before.len(), content.len() as u64);
        self.write(name, content);
        fs::File::options()
            .write(true)
            .open(self.path(name))
            .unwrap()
            .set_modified(before.modified().unwrap())
            .unwrap();
    }

    #[cfg(unix)]
    pub fn chmod(&self, name: &str, mode: u32) -> &Self {
        use std::os::unix::fs::PermissionsExt;
        fs::set_permissions(self.path(name), fs::Permissions::from_mode(mode)).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub fn remove(&self, name: &str) -> &Self {
        fs::remove_file(self.path(name))
            .or_else(|_| fs::remove_dir_all(self.path(name)))
            .unwrap();
        self
    }

    /// Lists the files below a folder, sorted.
    pub fn files(&self, folder: &str) -> Vec<String> {
        let base = self.path(folder);
        let entries = walkdir::WalkDir::new(&base)
            .into_iter()
            .flatten()
            .filter(|entry| !entry.file_type().is_dir());
        let mut names: Vec<String> = entries
            .map(|entry| {
                entry
                    .path()
                    .strip_prefix(&base)
                    .unwrap()
                    .display()
                    .to_string()
                    .replace(std::path::MAIN_SEPARATOR, "/")
            })
            .collect();
        names.sort();
        names
    }

    /// Writes a case. `name` is its problem and its own name, as in `p/1`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("cases/{name}.in"), input)
            .write(&format!("cases/{name}.out"), answer)
    }

    /// Replaces the settings of the problem `p`.
    pub fn settings(&self, toml: &str) -> &Self {
        self.write("cases/p/problem.toml", toml)
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(JUDGE);
        command
            .args(args)
            .current_dir(&self.root)
            .stdin(Stdio::null());
        for name in [
            "CARGO_PKG_NAME",
            "NO_COLOR",
            "CLICOLOR",
            "CLICOLOR_FORCE",
            "JUDGE_NO_SHORTCUTS",
        ] {
            command.env_remove(name);
        }
        let names = if cfg!(windows) {
            ["LOCALAPPDATA", "APPDATA"]
        } else {
            ["XDG_CACHE_HOME", "XDG_CONFIG_HOME"]
        };
        let folders = ["cache", "config"].map(|name| self.root.with_file_name(name));
        // Go would otherwise compile its standard library again for each workspace.
        let go_cache = Path::new(env!("CARGO_TARGET_TMPDIR")).join("go-build");
        command
            .envs(names.into_iter().zip(folders))
            .env("GOCACHE", go_cache)
            .envs(self.variables.iter().cloned());
        command
    }

    pub fn judge(&self, args: &[&str]) -> Outcome {
        self.command(args).output().unwrap().into()
    }

    pub fn judge_with_stdin(&self, args: &[&str], stdin: &str) -> Outcome {
        let mut command = self.command(args);
        let mut child = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped())
            .spawn()
            .unwrap();
        child
            .stdin
            .take()
            .unwrap()
            .write_all(stdin.as_bytes())
            .unwrap();
        child.wait_with_output().unwrap().into()
    }

    /// Runs with `--format json`.
    pub fn json(&self, args: &[&str]) -> Report {
        self.judge(&[args, &["--format", "json"]].concat()).into()
    }

    /// Judges everything with `--no-explain`, which saves the build that explains a failure.
    pub fn report(&self) -> Report {
        self.json(&["--no-explain"])
    }
}
