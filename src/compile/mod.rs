//! Turns a [`Source`] into a [`Program`], through a cache.

mod cache;
mod code;
mod depfile;
mod java;
mod manifest;
mod scripts;
mod stamp;
mod template;
mod toolchain;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use anyhow::{Result, bail};

pub use cache::unwritable;

use crate::process::{self, Cancel, Exceeded, Job, Limits, MIB, Program, Runner};
use crate::progress::Progress;
use crate::settings::{Language, Settings};
use crate::text::escape_lines;
use crate::workspace::{Source, SourceKind};
use cache::Cache;
use manifest::CargoManifest;
use toolchain::Tool;

/// A build's product, or the compiler's message. A failure of the harness is the outer `Err`.
pub type Attempt<T> = Result<T, String>;

/// Messages that blame the machine, which must not pass for a compile error.
const BROKEN_MACHINE: [&str; 5] = [
    "No space left on device",
    "Disk quota exceeded",
    "error: linker `",
    "rustup could not choose",
    "error: toolchain '",
];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Variant {
    Optimised,
    /// With run-time checks, to explain a failure.
    Diagnostic,
}

#[derive(Clone)]
pub struct Built {
    pub program: Program,
    /// What it was built from, as the compiler named the files.
    pub files: Vec<PathBuf>,
}

pub struct Builder {
    root: PathBuf,
    cache: Cache,
    tools: Mutex<HashMap<String, Tool>>,
    progress: Arc<Progress>,
}

impl Builder {
    pub fn open(root: &Path, cancel: &Cancel, progress: Arc<Progress>) -> Result<Self> {
        Ok(Self {
            root: root.to_owned(),
            cache: Cache::open(root, cancel)?,
            tools: Mutex::default(),
            progress,
        })
    }

    pub fn scratch(&self) -> &Path {
        self.cache.scratch()
    }

    /// `limits` are those that the program will run under, which some runtimes have to be told.
    pub fn build(
        &self,
        runner: &mut Runner,
        source: &Source,
        variant: Variant,
        settings: &Settings,
        limits: Limits,
    ) -> Result<Attempt<Built>> {
        let mut build = Build { builder: self, runner, variant, settings };
        match &source.kind {
            SourceKind::Code { language, entry } => build.code(source, language, entry, limits),
            SourceKind::Scripts => build.scripts(&source.path),
            SourceKind::Executable => {
                Ok(Ok(Built { program: Program::new([&source.path]), files: Vec::new() }))
            }
        }
    }

    pub fn edition(&self, settings: &Settings) -> Result<String> {
        if let Some(edition) = settings.edition {
            return Ok(edition.to_owned());
        }
        let manifest = CargoManifest::open(&self.root)?;
        Ok(manifest.as_ref().and_then(CargoManifest::edition).unwrap_or("2021").to_owned())
    }
}

/// One call of [`Builder::build`].
struct Build<'a> {
    builder: &'a Builder,
    runner: &'a mut Runner,
    variant: Variant,
    settings: &'a Settings,
}

impl Build<'_> {
    fn tool(&mut self, name: &str, language: &Language) -> Result<Tool> {
        let builder = self.builder;
        let mut tools = builder.tools.lock().unwrap_or_else(|poison| poison.into_inner());
        if !tools.contains_key(name) {
            let ask = |program: &Program| {
                Ok(self.run_compiler(program, &builder.root)?.unwrap_or_else(String::into_bytes))
            };
            tools.insert(name.to_owned(), toolchain::find(name, language, &builder.root, ask)?);
        }
        Ok(tools[name].clone())
    }

    /// Returns its stdout, or its stderr if that is all it wrote.
    fn run_compiler(&mut self, command: &Program, directory: &Path) -> Result<Attempt<Vec<u8>>> {
        let cpu = self.settings.compile_time_limit;
        let limits = Limits {
            cpu,
            memory: 4096 * MIB,
            stack: 64 * MIB,
            output: 16 * MIB,
            file_size: 2048 * MIB,
        };
        let mut program = command.clone();
        // A compiler that is killed cannot tidy up after itself.
        program.env.push(("TMPDIR".to_owned(), self.builder.scratch().into()));
        let mut stdout: Vec<u8> = Vec::new();
        let run =
            self.runner.run(&Job { program: &program, directory, limits }, None, &mut stdout)?;
        if run.succeeded() {
            return Ok(Ok(if stdout.is_empty() { run.stderr } else { stdout }));
        }
        stdout.truncate(8 << 10);
        let said = escape_lines([run.stderr, stdout].concat());
        let name = Path::new(&command.argv[0]).file_name().unwrap_or_default().display();
        if process::free_space(self.builder.scratch()) < 16 * MIB {
            return Err(unwritable(self.builder.scratch(), "the disk is full"));
        }
        let blames_machine = |line: &&str| {
            !line.contains(" | ") && BROKEN_MACHINE.iter().any(|sign| line.contains(sign))
        };
        if let Some(line) = said.lines().find(blames_machine) {
            bail!(
                "{name} cannot work on this machine: {}\nhelp: free some space or complete its installation, then run again",
                line.trim()
            );
        }
        Ok(Err(match run.exceeded {
            Some(Exceeded::Cpu | Exceeded::Idle) => {
                format!("{name} took over {} s: see `compile_time_limit`", cpu.as_secs_f64())
            }
            Some(Exceeded::Memory) => format!("{name} used over 4 GiB of memory"),
            Some(Exceeded::Output) => format!("{name} wrote too much"),
            None if said.is_empty() => format!("{name} failed with no message: {}", run.exit),
            None => said,
        }))
    }
}
