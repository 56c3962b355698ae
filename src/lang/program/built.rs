//! A program that is ready to run. It knows its language and its source files, so it can also
//! make sense of its own crashes and of its compiler's warnings.

use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use crate::compile::{Artifact, Variant};
use crate::lang::diagnostics::crash::{Crash, FailedCheck};
use crate::lang::diagnostics::own_sources::OwnSources;
use crate::lang::diagnostics::warnings::{Suspicion, Warning, parse_warnings};
use crate::lang::families;
use crate::lang::family::Family;
use crate::process::{CaptureLimit, Execution, Job, Limits, Program};
use crate::text::{clip, escape, escape_lines};

const MAX_SHOWN_FRAMES: usize = 2;
const MAX_CHECK_DESCRIPTION_LENGTH: usize = 240;

#[derive(Clone)]
pub struct Built {
    /// The path of the source, as users see it.
    pub label: String,
    /// The command that runs the program.
    pub program: Program,
    pub limits: Limits,
    /// The build's folder in the cache, and what the build depends on.
    pub artifact: Arc<Artifact>,
    /// Whether the source uses a writer that has to be flushed, and does not flush.
    pub never_flushes: bool,
    /// Which kind of build this is, such as optimised or with run-time checks.
    pub variant: Variant,
    /// Whether it was built with `LOCAL` defined in place of `ONLINE_JUDGE`.
    pub is_local: bool,
    /// Whether the user's own flags turn warnings on.
    pub asks_for_warnings: bool,
    /// Sentences that tell the user what this build had to do without, such as a sanitizer.
    pub notices: Arc<[String]>,
    /// The user's files in the program, by which places in its output are recognised.
    pub sources: Arc<OwnSources>,
    /// The files to put in the program's working folder. Each is a name there, and the path to
    /// copy.
    pub data_files: Arc<[(PathBuf, PathBuf)]>,
    /// The name of the language's *family*, such as `cpp`, which knows how to read its crashes and
    /// warnings. A script or a ready-made executable has none.
    pub(super) family_name: Option<&'static str>,
}

impl Built {
    pub fn with_args(&self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        Self {
            program: self.program.with_args(args),
            ..self.clone()
        }
    }

    /// Returns the same program, set to start afresh each time and not in a fork of a running
    /// interpreter.
    pub fn started_cold(&self) -> Self {
        let mut cold = self.clone();
        cold.program.warm_script = None;
        cold
    }

    /// Returns the same program, set not to look up the lines of a stack trace when a check fails.
    /// That takes a sanitizer many times as long as a short run.
    pub fn without_stack_traces(&self) -> Self {
        let mut quick = self.clone();
        for (name, value) in &mut quick.program.env {
            match name.as_str() {
                "ASAN_OPTIONS" | "UBSAN_OPTIONS" => value.push(":symbolize=0"),
                "RUST_BACKTRACE" => value.clear(),
                _ => {}
            }
        }
        quick
    }

    /// Describes one run of the program in `directory`.
    pub fn job<'a>(&'a self, directory: &'a Path) -> Job<'a> {
        Job {
            program: &self.program,
            directory,
            limits: self.limits,
            capture: CaptureLimit::Ends,
        }
    }

    /// Looks for a crash report in the stderr of one of this program's runs.
    pub fn crash(&self, run: &Execution) -> Option<Crash> {
        if run.stderr.is_empty() {
            return None;
        }
        let stderr = self
            .sources
            .with_real_paths(&String::from_utf8_lossy(&run.stderr));
        self.find_crash_in(&stderr, run)
    }

    fn find_crash_in(&self, stderr: &str, run: &Execution) -> Option<Crash> {
        let mut crash = self
            .possible_families()
            .find_map(|family| (family.parse_crash)(stderr, &run.exit))?;
        // A summary that points into the user's code is better than one that does not.
        if self.sources.first_place(&crash.summary).is_none()
            && let Some(check) = &crash.check
            && self.place_of(check).is_some()
        {
            crash.summary = self.describe(check);
        }
        Some(crash)
    }

    /// Returns the program's family, or all families if it has none: a script may start any
    /// runtime.
    fn possible_families(&self) -> impl Iterator<Item = &'static Family> {
        families::ALL
            .iter()
            .filter(|family| self.family_name.is_none_or(|name| name == family.name))
    }

    /// Returns the `file:line` in the user's code at which a check failed.
    pub fn place_of(&self, check: &FailedCheck) -> Option<String> {
        self.sources.first_place(&check.report)
    }

    /// Describes a failed check in one line, with control characters escaped.
    pub fn describe(&self, check: &FailedCheck) -> String {
        let FailedCheck { fault, detail, .. } = check;
        let description = match self.place_of(check) {
            Some(place) => format!("{fault} at {place}: {detail}"),
            None => format!("{fault}: {detail}"),
        };
        clip(&escape(description), MAX_CHECK_DESCRIPTION_LENGTH)
    }

    /// Returns a run's stderr with the paths that the user knows, and with a long stack trace cut
    /// down to the user's own frames.
    pub fn readable_stderr(&self, run: &Execution) -> Vec<u8> {
        let stderr = match str::from_utf8(&run.stderr) {
            Ok(text) if !text.is_empty() => self.sources.with_real_paths(text),
            _ => return run.stderr.clone(),
        };
        let crash = self.find_crash_in(&stderr, run);
        let Some(trace_start) = crash.and_then(|crash| crash.trace_start) else {
            return stderr.into_bytes();
        };
        let (message, trace) = stderr.split_at(trace_start);
        let mut lines: Vec<&str> = message
            .lines()
            .filter(|line| !is_sanitizer_banner(line))
            .collect();
        let own_frames = trace
            .lines()
            .filter(|line| self.sources.first_place(line).is_some() && line.starts_with(' '));
        lines.extend(own_frames.take(MAX_SHOWN_FRAMES));
        lines.join("\n").into_bytes()
    }

    /// Lists the compiler's warnings about the user's own code. `root` is the workspace.
    pub fn warnings(&self, root: &Path) -> Vec<Warning> {
        let compiler_output = escape_lines(self.artifact.compiler_output(root));
        parse_warnings(&self.sources.with_real_paths(&compiler_output), |text| {
            self.sources.first_place(text)
        })
    }

    /// Returns the fault that a warning points to, if it is one that could explain a failure.
    pub fn suspicion(&self, warning: &Warning) -> Option<Suspicion> {
        self.possible_families()
            .find_map(|family| (family.classify_warning)(&warning.text))
    }
}

/// Recognises the lines that AddressSanitizer prints above its report, which tell the user nothing.
fn is_sanitizer_banner(line: &str) -> bool {
    line.ends_with("DEADLYSIGNAL") || line.starts_with("=========")
}

#[cfg(test)]
impl Built {
    /// Makes a program that cannot run, but reads crash reports as this family does. Its workspace
    /// is `/w`.
    pub fn of_family(family_name: &'static str) -> Self {
        Self {
            label: "tool".to_owned(),
            program: Program::default(),
            limits: crate::settings::Settings::built_in().limits(),
            artifact: Arc::default(),
            data_files: Arc::default(),
            never_flushes: false,
            variant: Variant::Optimised,
            is_local: false,
            asks_for_warnings: false,
            notices: Arc::default(),
            sources: OwnSources::new(Path::new("/w"), [].into_iter(), Vec::new()).into(),
            family_name: Some(family_name),
        }
    }
}
