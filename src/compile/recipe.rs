//! Says what identifies a [`Compilation`] in the build cache, and fetches its build from there.
//!
//! The *key* says which program is meant, and so which older build a new one replaces. The *recipe*
//! is everything that decides what the compiler makes, except the files that it reads. A build is
//! reused only if its recipe is the same and those files are unchanged. Anything that can change
//! the compiler's output therefore has to be in one of the structs here, or a stale build is
//! served.

use std::ffi::OsString;
use std::hash::Hash;
use std::path::{Path, PathBuf};

use super::artifact::Artifact;
use super::builder::Build;
use super::cache::WantedBuild;
use super::compilation::{Compilation, GraderMain};
use super::environment::EnvironmentKey;
use super::inputs::Inputs;
use super::placeholders::PlaceholderValues;
use super::request::{BuildError, Variant};
use crate::error::Result;

/// Says which program is meant. Builds with different keys are kept side by side.
#[derive(Hash)]
struct ProgramKey<'a> {
    /// A copied or moved workspace starts afresh, since compilers record where relative paths led.
    workspace: &'a Path,
    /// The source's path as users see it.
    source_label: &'a str,
    variant: Variant,
    links_statically: bool,
    linked_stack: Option<u64>,
}

/// The part of a recipe that says how the compiler is run. Many programs can have the same one, and
/// can then share a precompiled header.
#[derive(Hash)]
struct CompilerRecipe {
    compiler_identity: String,
    command_template: Vec<String>,
    flags: Vec<String>,
    added_flags: Vec<OsString>,
    defines_local: bool,
    environment: EnvironmentKey,
    /// The variables that are hidden from the compiler when it stands in for an online judge's.
    hidden_variables: Vec<(String, OsString)>,
}

/// The whole recipe of one program.
#[derive(Hash)]
struct ProgramRecipe<'a, Compiler> {
    compiler: Compiler,
    /// The commands were planned from this text, so a build from another text must not be reused.
    entry_text: &'a str,
    /// The problem's own file that starts the program, if there is one.
    grader_main: &'a Option<GraderMain>,
    /// The values of the placeholders that are particular to the language, such as `{edition}`.
    family_values: &'a PlaceholderValues,
    known_inputs: &'a [PathBuf],
    sources: &'a [PathBuf],
    static_flags: &'a [String],
}

impl Compilation<'_> {
    /// Returns the part of the recipe that does not depend on the program's own files.
    pub fn recipe(&self, build: &mut Build) -> Result<impl Hash + use<>> {
        let template = &self.language.compile;
        let compiler = build.find(&template[0], self.language)?;
        // Any of these may mention a variable as `$NAME`.
        let shell_text: String = [&template[..], &self.flags, &[compiler.script]]
            .concat()
            .join(" ");
        Ok(CompilerRecipe {
            compiler_identity: compiler.identity,
            command_template: template.clone(),
            flags: self.flags.clone(),
            added_flags: self.added_flags.clone(),
            defines_local: self.is_local,
            environment: EnvironmentKey::current(self.compiler_kind, &shell_text, build.root()),
            hidden_variables: build.request.compiler_variables(),
        })
    }

    /// Returns the cached build, and calls `compile` to make it if there is no fresh one.
    /// `compile` fills the folder that it is given, and records the files that it reads.
    pub fn cached(
        &self,
        build: &mut Build,
        mut compile: impl FnMut(&mut Build, &Path, &mut Inputs) -> Result<(), BuildError>,
    ) -> Result<Artifact, BuildError> {
        let needs_no_compiling = self.language.compile.is_empty();
        if needs_no_compiling {
            return Ok(Artifact::default());
        }
        let builder = build.builder;
        let root = build.root();
        let source = build.request.source;
        let wanted = WantedBuild {
            key: ProgramKey {
                workspace: root,
                source_label: &source.label,
                variant: build.request.variant,
                links_statically: self.links_statically,
                linked_stack: self.linked_stack,
            },
            recipe: ProgramRecipe {
                compiler: self.recipe(build)?,
                entry_text: &self.text,
                grader_main: &self.grader_main,
                family_values: &self.values,
                known_inputs: &self.known_inputs,
                sources: &self.sources,
                static_flags: &self.language.static_flags,
            },
            source: Some(&source.path),
        };
        builder.cache.get_or_build(wanted, |build_folder, inputs| {
            builder
                .progress
                .describe(format!("compiling {}", source.label));
            // A compiler does not list everything that it uses, so the program's own files and
            // those that the command line names are recorded here.
            inputs.record_read(root, self.known_inputs.clone());
            inputs.record_possible(root, self.arguments(root).files(root));
            let outcome = compile(build, build_folder, inputs);
            build.consulted.extend(inputs.paths().cloned());
            outcome
        })
    }
}
