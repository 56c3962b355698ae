//! What all builds share, and how one runs a compiler.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use super::cache::Cache;
use super::pending_headers::PendingHeaders;
use super::places::Places;
use super::request::{BuildError, BuildRequest};
use super::toolchain::{self, Installed};
use crate::error::{Result, bail};
use crate::files::{unwritable, with_shown_paths};
use crate::process::{
    Cancel, CaptureLimit, Exceeded, Job, Limits, MIB, Program, Runner, filesystem,
};
use crate::progress::Progress;
use crate::settings::Language;
use crate::text::escape_lines;

/// Messages that blame the machine, which must not pass for a compile error.
const BROKEN_MACHINE: [&str; 5] = [
    "No space left on device",
    "Disk quota exceeded",
    "error: linker `",
    "rustup could not choose",
    "error: toolchain '",
];

/// The limits that a compiler runs under.
pub fn compiler_limits(cpu: Duration) -> Limits {
    Limits {
        cpu,
        memory: 4096 * MIB,
        stack: 64 * MIB,
        output: 16 * MIB,
        file_size: 2048 * MIB,
    }
}

pub struct Builder {
    pub places: Places,
    pub cache: Cache,
    pub progress: Arc<Progress>,
    pub pending_headers: Arc<PendingHeaders>,
    common_cache: OnceLock<Option<Cache>>,
    cancel: Cancel,
    installed: Mutex<HashMap<String, Installed>>,
    links: Mutex<Vec<TempDir>>,
}

impl Builder {
    pub fn open(
        places: Places,
        cancel: &Cancel,
        progress: Arc<Progress>,
        pending_headers: Arc<PendingHeaders>,
    ) -> Result<Self> {
        let cache = Cache::open(&places.root, &places.cache, places.sharing, cancel)?;
        let (common_cache, installed, links) = Default::default();
        Ok(Self {
            places,
            cache,
            progress,
            pending_headers,
            common_cache,
            cancel: cancel.clone(),
            installed,
            links,
        })
    }

    /// For builds that serve any workspace. `None` if the user has no cache to write in.
    pub fn common_cache(&self) -> Option<&Cache> {
        let open = || Cache::open_common(&self.places.common_cache, &self.cancel).ok();
        self.common_cache.get_or_init(open).as_ref()
    }

    /// A way to `path` that can stand in a list such as a class path, where a colon ends an item.
    pub fn listable(&self, path: &Path) -> Result<PathBuf> {
        if std::env::join_paths([path]).is_ok() {
            return Ok(path.to_owned());
        }
        let folder = TempDir::new().map_err(|cause| unwritable(&std::env::temp_dir(), cause))?;
        let link = folder.path().join("link");
        filesystem::make_link(&self.places.root.join(path), &link)?;
        self.links
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(folder);
        Ok(link)
    }
}

/// One request in the making.
pub struct Build<'a> {
    pub builder: &'a Builder,
    pub runner: &'a mut Runner,
    pub request: BuildRequest<'a>,
    /// What it has read or looked for so far, which is known even if it fails.
    pub consulted: Vec<PathBuf>,
}

impl<'a> Build<'a> {
    pub fn root(&self) -> &'a Path {
        &self.builder.places.root
    }

    /// Where the code in `folder` finds its libraries. A bundle has to do without the workspace's.
    pub fn search_from(&self, folder: &Path) -> Vec<PathBuf> {
        let mut folders = self.builder.places.search_from(folder);
        folders.truncate(if self.request.online.is_some() {
            1
        } else {
            usize::MAX
        });
        let grader = self.request.source.grader.as_ref();
        let own = grader.map(|it| it.folder.strip_prefix(self.root()).unwrap_or(&it.folder));
        // A header beside the solution may be a stale copy of the grader's.
        folders.splice(
            0..0,
            own.filter(|it| !it.as_os_str().is_empty())
                .map(Path::to_owned),
        );
        folders
    }

    /// The compiler or interpreter of this name.
    pub fn find(&mut self, name: &str, language: &Language) -> Result<Installed> {
        let root = self.root();
        let mut installed = self
            .builder
            .installed
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if !installed.contains_key(name) {
            let ask = |program: &Program| self.run_compiler(program, root);
            installed.insert(name.to_owned(), toolchain::find(name, language, root, ask)?);
        }
        Ok(installed[name].clone())
    }

    /// `words` are those of `template`, filled in.
    pub fn command(
        &mut self,
        words: Vec<OsString>,
        language: &Language,
        template: &[String],
    ) -> Result<Program> {
        let mut program = Program::new(words);
        if !template[0].contains('{') {
            program.argv[0] = self.find(&template[0], language)?.path.into();
        }
        Ok(program)
    }

    /// Returns its stdout, or its stderr if that is all it wrote.
    pub fn run_compiler(
        &mut self,
        command: &Program,
        directory: &Path,
    ) -> Result<Vec<u8>, BuildError> {
        self.run_compiler_capturing(command, directory, CaptureLimit::Ends)
    }

    /// Does what [`Self::run_compiler`] does, and keeps as much of stderr as `capture` says.
    pub fn run_compiler_capturing(
        &mut self,
        command: &Program,
        directory: &Path,
        capture: CaptureLimit,
    ) -> Result<Vec<u8>, BuildError> {
        let cpu = self.request.settings.compile_time_limit;
        let limits = compiler_limits(cpu);
        let scratch = self.builder.cache.scratch();
        let mut program = command.clone();
        program.env.extend(
            self.request
                .online
                .iter()
                .flat_map(|it| it.compiler_variables()),
        );
        // A compiler that is killed cannot tidy up after itself.
        program.env.push(("TMPDIR".to_owned(), scratch.into()));
        let mut stdout: Vec<u8> = Vec::new();
        let run = self.runner.run(
            &Job {
                program: &program,
                directory,
                limits,
                capture,
            },
            None,
            &mut stdout,
        )?;
        if run.succeeded() {
            return Ok(if stdout.is_empty() {
                run.stderr
            } else {
                stdout
            });
        }
        stdout.truncate(8 << 10);
        let said = with_shown_paths(&escape_lines([run.stderr, stdout].concat()), self.root());
        let name = Path::new(&command.argv[0])
            .file_name()
            .unwrap_or_default()
            .display();
        if filesystem::free_space(scratch) < 16 * MIB {
            return Err(unwritable(scratch, "the disk is full").into());
        }
        let blames_machine = |line: &&str| {
            !line.contains(" | ") && BROKEN_MACHINE.iter().any(|sign| line.contains(sign))
        };
        if let Some(line) = said.lines().find(blames_machine) {
            bail!(
                "{name} cannot work on this machine: {}",
                line.trim(),
                help = "free some space or complete its installation, then run again"
            );
        }
        Err(BuildError::DoesNotCompile(match run.exceeded {
            Some(Exceeded::Cpu | Exceeded::Idle) => {
                format!(
                    "{name} took over {} s: see `compile_time_limit`",
                    cpu.as_secs_f64()
                )
            }
            Some(Exceeded::Memory) => format!("{name} used over 4 GiB of memory"),
            Some(Exceeded::Output) => format!("{name} wrote too much"),
            None if said.is_empty() => format!("{name} failed with no message: {}", run.exit),
            None => said,
        }))
    }
}
