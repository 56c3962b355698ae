//! The state that all builds share ([`Builder`]), and one build in progress ([`Build`]), which
//! finds and runs compilers.

use std::collections::HashMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;

use tempfile::TempDir;

use super::cache::Cache;
use super::compiler_failure::FailedCompilerRun;
use super::pending_headers::PendingHeaders;
use super::places::Places;
use super::request::{BuildError, BuildRequest};
use super::toolchain::{self, Installed};
use crate::error::Result;
use crate::files::unwritable;
use crate::process::{Cancel, CaptureLimit, Job, Limits, MIB, Program, Runner, filesystem};
use crate::progress::Progress;
use crate::settings::Language;

/// Returns the limits that a compiler runs under, given the CPU time that it may take.
pub fn compiler_limits(cpu: Duration) -> Limits {
    Limits {
        cpu,
        memory: 4096 * MIB,
        stack: 64 * MIB,
        output: 16 * MIB,
        file_size: 2048 * MIB,
    }
}

/// What the builds of one `judge` command share, across all worker threads.
pub struct Builder {
    /// The workspace's folder, and the folders of its caches and its libraries.
    pub places: Places,
    /// The cache of this workspace's builds.
    pub cache: Cache,
    pub progress: Arc<Progress>,
    /// The C++ headers to precompile once the command has printed its report.
    pub pending_headers: Arc<PendingHeaders>,
    /// The cache that serves all of the user's workspaces. It is opened on first use, since few
    /// builds need it.
    common_cache: OnceLock<Option<Cache>>,
    cancel: Cancel,
    /// The compilers and interpreters that have been found so far, by the name of their command.
    installed_by_name: Mutex<HashMap<String, Installed>>,
    /// The temporary folders that hold the links made by [`Self::path_for_list`]. They are deleted when
    /// the builder is dropped.
    link_folders: Mutex<Vec<TempDir>>,
}

impl Builder {
    pub fn open(
        places: Places,
        cancel: &Cancel,
        progress: Arc<Progress>,
        pending_headers: Arc<PendingHeaders>,
    ) -> Result<Self> {
        let cache = Cache::open(&places.root, &places.cache, places.sharing, cancel)?;
        Ok(Self {
            places,
            cache,
            progress,
            pending_headers,
            common_cache: OnceLock::new(),
            cancel: cancel.clone(),
            installed_by_name: Mutex::default(),
            link_folders: Mutex::default(),
        })
    }

    /// Returns the cache for builds that serve any workspace, or `None` if it cannot be written.
    pub fn common_cache(&self) -> Option<&Cache> {
        self.common_cache
            .get_or_init(|| Cache::open_common(&self.places.common_cache, &self.cancel).ok())
            .as_ref()
    }

    /// Returns a form of `path` that can stand in a list of paths, such as a class path. A colon
    /// ends an item of such a list, so a path that has one is replaced by a temporary link to it.
    pub fn path_for_list(&self, path: &Path) -> Result<PathBuf> {
        if std::env::join_paths([path]).is_ok() {
            return Ok(path.to_owned());
        }
        let folder = TempDir::new().map_err(|cause| unwritable(&std::env::temp_dir(), cause))?;
        let link = folder.path().join("link");
        filesystem::make_link(&self.places.root.join(path), &link)?;
        self.link_folders
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .push(folder);
        Ok(link)
    }
}

/// One build in progress: what was requested, and the means by which a worker thread builds it.
pub struct Build<'a> {
    pub builder: &'a Builder,
    pub runner: &'a mut Runner,
    pub request: BuildRequest<'a>,
    /// The files that the build has read or looked for so far. They are known even if it fails.
    pub consulted: Vec<PathBuf>,
}

impl<'a> Build<'a> {
    /// Returns the workspace's folder, in which compilers run.
    pub fn root(&self) -> &'a Path {
        &self.builder.places.root
    }

    /// Returns the folders in which the code in `folder` finds its libraries, in search order.
    pub fn search_from(&self, folder: &Path) -> Vec<PathBuf> {
        let mut folders: Vec<PathBuf> = if self.request.online.is_some() {
            // An online judge does not have the workspace's libraries.
            vec![folder.to_owned()]
        } else {
            self.builder.places.search_from(folder)
        };
        if let Some(grader) = &self.request.source.grader {
            let grader_folder = grader
                .folder
                .strip_prefix(self.root())
                .unwrap_or(&grader.folder);
            // A grader is the problem's code that is built with each solution. Its folder goes
            // first, since a header beside the solution may be a stale copy of the grader's.
            if !grader_folder.as_os_str().is_empty() {
                folders.insert(0, grader_folder.to_owned());
            }
        }
        folders
    }

    /// Finds the compiler or interpreter whose command is `name`. Each is searched for only once.
    pub fn find(&mut self, name: &str, language: &Language) -> Result<Installed> {
        let root = self.root();
        let mut installed_by_name = self
            .builder
            .installed_by_name
            .lock()
            .unwrap_or_else(PoisonError::into_inner);
        if let Some(installed) = installed_by_name.get(name) {
            return Ok(installed.clone());
        }
        let run = |program: &Program| self.run_compiler(program, root);
        let installed = toolchain::find(name, language, root, run)?;
        installed_by_name.insert(name.to_owned(), installed.clone());
        Ok(installed)
    }

    /// Makes a command of `words`, which are the words of `template` with the placeholders filled.
    /// A first word such as `g++` is replaced by its path. One such as `{binary}` is a path
    /// already.
    pub fn command(
        &mut self,
        words: Vec<OsString>,
        language: &Language,
        template: &[String],
    ) -> Result<Program> {
        let mut program = Program::new(words);
        let command_name = &template[0];
        if !command_name.contains('{') {
            program.argv[0] = self.find(command_name, language)?.path.into();
        }
        Ok(program)
    }

    /// Runs a compiler in `directory`, and returns its stdout, or its stderr if stdout is empty. It
    /// is an error if the compiler fails.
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
        let time_limit = self.request.settings.compile_time_limit;
        let scratch = self.builder.cache.scratch();
        let mut program = command.clone();
        program.env.extend(self.request.compiler_variables());
        // A compiler that is killed leaves its temporary files behind, so they go into the cache's
        // scratch folder, which is deleted in the end.
        program.env.push(("TMPDIR".to_owned(), scratch.into()));
        let job = Job {
            program: &program,
            directory,
            limits: compiler_limits(time_limit),
            capture,
        };

        let mut stdout: Vec<u8> = Vec::new();
        let execution = self.runner.run(&job, None, &mut stdout)?;
        if !execution.succeeded() {
            let failure = FailedCompilerRun {
                command,
                execution,
                stdout,
                time_limit,
            };
            return Err(failure.into_build_error(self.root(), scratch));
        }
        if stdout.is_empty() {
            Ok(execution.stderr)
        } else {
            Ok(stdout)
        }
    }
}
