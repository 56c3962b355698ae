//! Builds small workspaces and runs the real binary in them.

mod archive;
mod needs;
mod outcome;
mod processes;
mod snapshot;

use std::fs;
use std::io::Write;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

pub use archive::write_zip;
pub use needs::{cpp_is_clang, fetched, has, python_minor_version, skip};
pub use outcome::{Outcome, Report};
pub use processes::{Background, eventually};
pub use snapshot::{assert_golden, assert_snapshot};
use tempfile::TempDir;

pub const JUDGE: &str = env!("CARGO_BIN_EXE_judge");
pub const REPOSITORY: &str = env!("CARGO_MANIFEST_DIR");

/// A Rust program whose `main` is `body`.
pub fn rust(body: &str) -> String {
    format!(
        "use std::io::{{BufRead, Read, Write}}; use std::time::{{Duration, Instant}}; fn main() {{\n{body}\n}}\n{HELPERS}"
    )
}

/// Every way to misbehave ends by itself, in case the judge fails to end it.
const HELPERS: &str = r#"
fn input() -> String { std::io::read_to_string(std::io::stdin()).unwrap() }
fn numbers() -> Vec<i64> { input().split_whitespace().map(|word| word.parse().unwrap()).collect() }
fn line() -> String { let mut line = String::new(); std::io::stdin().read_line(&mut line).unwrap(); line.trim().to_owned() }
fn argument(at: usize) -> String { std::env::args().nth(at).unwrap() }
fn file(at: usize) -> String { std::fs::read_to_string(argument(at)).unwrap().trim().to_owned() }
fn spin() { let start = Instant::now(); while start.elapsed().as_secs() < 40 {} }
fn nap() { std::thread::sleep(Duration::from_secs(40)) }
fn burn(seconds: f64) { while (unsafe { clock() } as f64) < seconds * 1e6 {} }
fn touch(mib: usize) -> Vec<u8> { std::hint::black_box(vec![1u8; mib << 20]) }
fn random() -> impl FnMut(u64) -> u64 { let mut state: u64 = argument(1).parse().unwrap(); move |below| { state = state.wrapping_add(0x9e3779b97f4a7c15); let mixed = (state ^ state >> 30).wrapping_mul(0xbf58476d1ce4e5b9); ((mixed ^ mixed >> 27).wrapping_mul(0x94d049bb133111eb) >> 16) % below } }
fn spaced<T: ToString>(items: impl IntoIterator<Item = T>) -> String { items.into_iter().map(|item| item.to_string()).collect::<Vec<_>>().join(" ") }
fn rows() -> Vec<Vec<i64>> { input().lines().map(|line| line.split(' ').map(|word| word.parse().unwrap()).collect()).collect() }
fn exit(code: i32) -> ! { std::process::exit(code) }
extern "C" {
    fn clock() -> i64; fn fork() -> i32; fn setsid() -> i32; fn close(fd: i32) -> i32; fn wait(status: *mut i32) -> i32;
    fn signal(number: i32, handler: usize) -> usize; fn kill(pid: i32, number: i32) -> i32; fn write(fd: i32, bytes: *const u8, length: usize) -> isize;
}
"#;

/// Prints its input unchanged, so that a case's input is the output to be judged.
pub const ECHO: &str =
    "fn main() { std::io::copy(&mut std::io::stdin(), &mut std::io::stdout()).unwrap(); }\n";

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
        // Each precompiled header takes seconds to make, so the tests share theirs.
        let (headers, cache) = (
            Path::new(env!("CARGO_TARGET_TMPDIR")).join("headers"),
            root.join("../cache/judge"),
        );
        fs::create_dir_all(&headers)
            .and_then(|()| fs::create_dir_all(&cache))
            .unwrap();
        #[cfg(unix)]
        std::os::unix::fs::symlink(headers, cache.join("headers")).unwrap();
        Self {
            _folder: folder,
            root,
            variables: Vec::new(),
        }
    }

    /// One problem, `p`, with this Rust solution and no cases yet.
    pub fn solved_by(source: &str) -> Self {
        let workspace = Self::empty();
        workspace.write("solutions/p.rs", source);
        fs::create_dir_all(workspace.path("cases/p")).unwrap();
        workspace
    }

    /// One problem, `p`, whose one case has no input and the answer `ok`.
    pub fn expecting_ok(body: &str) -> Self {
        let workspace = Self::solved_by(&rust(body));
        workspace.case("p/1", "", "ok\n");
        workspace
    }

    pub fn with_variable(mut self, name: &str, value: impl AsRef<Path>) -> Self {
        self.variables
            .push((name.to_owned(), value.as_ref().to_str().unwrap().to_owned()));
        self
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

    /// The files below a folder, sorted.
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

    /// `name` is `problem/case`.
    pub fn case(&self, name: &str, input: impl AsRef<[u8]>, answer: impl AsRef<[u8]>) -> &Self {
        self.write(&format!("cases/{name}.in"), input)
            .write(&format!("cases/{name}.out"), answer)
    }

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
        command
            .envs(names.into_iter().zip(folders))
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

    /// The verdicts alone, with no diagnostic build to wait for.
    pub fn report(&self) -> Report {
        self.json(&["--no-explain"])
    }
}
