//! Turns a [`Compilation`] into the commands that compile and run its program.
//!
//! A language's settings give both commands as templates, such as
//! `g++ {flags} {sources} -o {binary}`. This file fills in their placeholders, and runs the first.

use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use super::arguments::Arguments;
use super::artifact::COMPILER_OUTPUT_FILE;
use super::builder::Build;
use super::compilation::Compilation;
use super::depfile;
use super::inputs::Inputs;
use super::placeholders::PlaceholderValues;
use super::request::BuildError;
use crate::error::Result;
use crate::files::{Shown, unwritable, with_shown_paths};
use crate::process::Program;

/// A source that is compiled from a copy, as when Java demands another file name.
pub struct CopiedSource {
    pub copy_path: String,
    pub original_path: String,
}

impl Compilation<'_> {
    /// Returns the words of the `compile` command, so that its flags and files can be inspected.
    /// The words are not meant to be run. They include the flags for a static link, and have
    /// `{out}` where the build's folder would be.
    pub fn arguments(&self, root: &Path) -> Arguments {
        let values = self.compile_placeholders(Path::new("{out}"));
        let mut words: Vec<String> = self
            .compile_words(&values)
            .iter()
            .map(|word| word.to_string_lossy().into_owned())
            .collect();
        words.extend_from_slice(&self.language.static_flags);
        Arguments::expand(words.into_iter(), root)
    }

    /// Returns the `compile` command for another source, with no path of the workspace in it. The
    /// command is to run in the folder that holds `source`, and writes its files there.
    pub fn command_for(&self, build: &mut Build, source: &str) -> Result<Program> {
        let mut values = self.compile_placeholders(Path::new("."));
        values.set("source", [source]);
        values.set("sources", [source]);
        values.set("dir", ["."]);
        values.set("deps", [Self::DEPFILE]);
        values.set("includes", Vec::<OsString>::new());
        let mut command = self.compile_command(build, &values)?;
        command.env = build.request.compiler_variables();
        Ok(command)
    }

    /// Runs the `compile` command once, to fill `build_folder`. The files that the compiler reads
    /// are recorded in `inputs`, even if it fails.
    pub fn compile(
        &self,
        build: &mut Build,
        build_folder: &Path,
        inputs: &mut Inputs,
    ) -> Result<(), BuildError> {
        let root = build.root();
        let depfile_path = build_folder.join(Self::DEPFILE);
        let mut values = self.compile_placeholders(build_folder);
        values.set("deps", [&depfile_path]);
        let command = self.compile_command(build, &values)?;

        let outcome = build.run_compiler_capturing(&command, root, self.capture);
        let make_rules = fs::read(root.join(depfile_path)).unwrap_or_default();
        depfile::note(root, &make_rules, inputs);

        let compiler_output = outcome?;
        if !compiler_output.is_empty() {
            let path = root.join(build_folder).join(COMPILER_OUTPUT_FILE);
            fs::write(path, compiler_output).map_err(|cause| unwritable(build_folder, cause))?;
        }
        Ok(())
    }

    /// Does what [`Self::compile`] does, for a compilation whose sources are copies. The compiler's
    /// errors and warnings are changed to name the originals.
    pub fn compile_copies(
        &self,
        build: &mut Build,
        build_folder: &Path,
        inputs: &mut Inputs,
        copies: &[CopiedSource],
    ) -> Result<(), BuildError> {
        let root = build.root();
        match self.compile(build, build_folder, inputs) {
            Ok(()) => {
                let path = root.join(build_folder).join(COMPILER_OUTPUT_FILE);
                if let Ok(warnings) = fs::read_to_string(&path) {
                    // If this fails, the only harm is that the warnings are not shown.
                    let _ = fs::write(path, with_original_paths(&warnings, copies, root));
                }
                Ok(())
            }
            Err(BuildError::DoesNotCompile(message)) => Err(BuildError::DoesNotCompile(
                with_original_paths(&message, copies, root),
            )),
            Err(unable) => Err(unable),
        }
    }

    /// Returns the `run` command for the finished build in `build_folder`.
    pub fn program(&self, build: &mut Build, build_folder: &Path) -> Result<Program> {
        let values = self.run_placeholders(build, build_folder)?;
        let template = &self.language.run;
        let mut program = build.command(self.fill(template, &values), self.language, template)?;
        // The flags go straight after the command's name.
        program.argv.splice(1..1, self.run_flags.clone());
        // The script may run in a fork of a running interpreter, which needs to know which argument
        // the script is.
        if self.starts_warm {
            program.warm_script = Some(program.argv.len() - 1);
        }
        program.env = self.run_variables.clone();
        if self.is_local {
            program.env.push(("LOCAL".into(), "1".into()));
            // An empty value removes the variable.
            program.env.push(("ONLINE_JUDGE".into(), "".into()));
        }
        Ok(program)
    }

    fn compile_command(&self, build: &mut Build, values: &PlaceholderValues) -> Result<Program> {
        build.command(
            self.compile_words(values),
            self.language,
            &self.language.compile,
        )
    }

    fn compile_words(&self, values: &PlaceholderValues) -> Vec<OsString> {
        let mut words = self.fill(&self.language.compile, values);
        if !self.takes_flags() {
            words.extend_from_slice(&self.added_flags);
        }
        words
    }

    fn fill(&self, template: &[String], values: &PlaceholderValues) -> Vec<OsString> {
        let template: Vec<String> = template
            .iter()
            .map(|word| self.with_local_define(word))
            .collect();
        values.fill(&template)
    }

    /// Turns `-DONLINE_JUDGE` and the like into `-DLOCAL`, if this build is to define `LOCAL`.
    /// Solutions use these names to turn their debug output on and off.
    fn with_local_define(&self, word: &str) -> String {
        if self.is_local {
            word.replace("ONLINE_JUDGE", "LOCAL")
        } else {
            word.to_owned()
        }
    }

    /// A compiler runs in the workspace, so its paths can stay relative.
    fn compile_placeholders(&self, build_folder: &Path) -> PlaceholderValues {
        self.common_placeholders(Path::new(""), build_folder)
    }

    /// A program runs in a scratch folder, so its paths have to be absolute.
    fn run_placeholders(&self, build: &Build, build_folder: &Path) -> Result<PlaceholderValues> {
        let root = build.root();
        let build_folder = build.builder.path_for_list(&root.join(build_folder))?;
        let mut values = self.common_placeholders(root, &build_folder);
        // If the problem supplies the program's `main`, an interpreter starts that file instead.
        if let Some(grader_main) = &self.grader_main {
            values.set("source", [root.join(&grader_main.path)]);
        }
        let limits = build.request.limits;
        values.set("memory_mib", [limits.heap_mib().to_string()]);
        values.set("initial_mib", [limits.initial_heap_mib().to_string()]);
        values.set("nursery_mib", [limits.nursery_mib().to_string()]);
        // A runtime is told three quarters of the stack, so that it meets its own limit, which it
        // can report, before it meets the real one.
        let stack_kib = self.linked_stack.unwrap_or(limits.portable_stack()) / 1024;
        values.set("stack_kib", [(stack_kib * 3 / 4).to_string()]);
        Ok(values)
    }

    /// Returns the values that both commands have. Relative paths are joined to `base`.
    fn common_placeholders(&self, base: &Path, build_folder: &Path) -> PlaceholderValues {
        let mut flags: Vec<OsString> = self
            .flags
            .iter()
            .map(|flag| self.with_local_define(flag).into())
            .collect();
        flags.extend_from_slice(&self.added_flags);

        let from_base = |path: &Path| tidy_path(&base.join(path));
        let mut values = self.values.clone();
        values.set("flags", flags);
        values.set("source", [from_base(&self.entry)]);
        values.set(
            "sources",
            self.sources.iter().map(|source| from_base(source)),
        );
        values.set("dir", [from_base(&self.folder)]);
        values.set("out", [from_base(build_folder)]);
        values.set("binary", [from_base(&Self::binary_in(build_folder))]);
        values
    }
}

fn with_original_paths(message: &str, copies: &[CopiedSource], root: &Path) -> String {
    let mut message = with_shown_paths(message, root);
    for source in copies {
        message = message.replace(&source.copy_path, &source.original_path);
    }
    message
}

/// Drops each inner `.` from a path, and writes it with forward slashes. Compilers and runtimes
/// repeat a path as they were given it, so it should look like the paths that `judge` itself
/// prints.
fn tidy_path(path: &Path) -> PathBuf {
    let path: PathBuf = path.components().collect();
    let is_utf8 = path.to_str().is_some();
    if is_utf8 { path.shown().into() } else { path }
}
