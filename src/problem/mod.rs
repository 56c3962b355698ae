//! A problem as the rest of the judge sees it: its settings, cases, solutions and tools.
//!
//! `workspace/` loads a [`Problem`] from files. Nothing here depends on how those are laid out.
//!
//! - `case.rs` has one test case.
//! - `role.rs` and `tools.rs` have the *tools*, which are a problem's supporting programs, such as
//!   its checker and its generator of inputs.
//! - `placement.rs` says where a problem's new files go.
//! - `dialogue.rs` recognises the sample of an interactive problem.

mod case;
pub mod dialogue;
mod placement;
mod role;
mod tools;

use std::path::PathBuf;

pub use case::{Case, FileConflict, open_case_file};
pub use placement::FilePlacement;
pub use role::Role;
pub use tools::{Mode, Tools};

use crate::compile::{BuildRequest, Grader, Source, Variant};
use crate::error::{Message, Result};
use crate::input::Spec;
use crate::results::SolutionNames;
use crate::scoring::{Coverage, Expectation, Scheme};
use crate::settings::Settings;
use crate::text::natural_order;

/// A `--debug` build is about this many times slower, so its time limit is that much longer.
const DEBUG_SLOWDOWN: u32 = 10;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// The folder that holds the cases.
    pub folder: PathBuf,
    pub placement: FilePlacement,
    pub settings: Settings,
    /// The cases to judge, in the natural order of their names, so `2` comes before `10`.
    pub cases: Vec<Case>,
    /// Whether `cases` are all that the problem has, or only those that `--case` or `--shard`
    /// keeps.
    pub coverage: Coverage,
    /// How points are given. It is `None` for a problem that is only passed or failed.
    pub scheme: Option<Scheme>,
    /// Whether solutions are run so often that they are built to start quickly. This does not
    /// depend on the command or on the choice of cases, so that a rerun gets the very same program.
    pub runs_often: bool,
    /// The kind of build that the solutions get, such as optimised or `--debug`.
    pub variant: Variant,
    pub solutions: Vec<Solution>,
    /// The sources of the checker, the generator and so on.
    pub tools: Tools<Source>,
    pub unused_tools: Vec<UnusedTool>,
    /// The code that the problem supplies to be built together with each solution, by language.
    pub graders: Vec<Grader>,
    /// The description of the input's format, if the problem has an `input.spec` file. A broken
    /// file's error is kept here, so that it stops only the commands that need the spec.
    pub spec: Option<Result<Spec>>,
}

impl Problem {
    /// Makes the request to build a solution. Every command uses it, so they all share one build.
    pub fn build_request<'a>(&'a self, solution: &'a Source) -> BuildRequest<'a> {
        let mut request = BuildRequest::solution(solution, &self.settings);
        request.runs_often = self.runs_often;
        request.variant = self.variant;
        if self.variant == Variant::Debug {
            request.limits = request.limits.relaxed(DEBUG_SLOWDOWN);
        }
        request
    }

    /// Returns the notes on the unused files that look like a tool with one of the `roles`. A
    /// command passes only the roles that it would run, so `run` says nothing of a `gen.py`.
    pub fn notes_on_unused(&self, roles: &[Role]) -> Vec<Message> {
        let unused = self
            .unused_tools
            .iter()
            .filter(|tool| roles.contains(&tool.role));
        unused.map(|tool| tool.note.clone()).collect()
    }

    /// Drops a generator that is still as `judge new` made it, if a spec can make the inputs. Gives
    /// a note on such a generator, whether it is dropped or not.
    pub fn drop_unfilled_generator(&mut self) -> Option<Message> {
        let generator = self.tools.get(Role::Generator)?;
        if !generator.is_template {
            return None;
        }
        let untouched = format!("{} is an untouched template", generator.label);
        if self.spec.is_none() {
            return Some(format!("{untouched}, so its inputs may not suit the problem").into());
        }
        self.tools.set(Role::Generator, None);
        Some(format!("{untouched}, so the spec makes the inputs").into())
    }

    /// Whether the problem has a validator that somebody has filled in.
    pub fn has_written_validator(&self) -> bool {
        let validator = self.tools.get(Role::Validator);
        validator.is_some_and(|validator| !validator.is_template)
    }

    /// Gives the spec, unless there is none or its file is broken.
    pub fn valid_spec(&self) -> Option<&Spec> {
        self.spec.as_ref()?.as_ref().ok()
    }

    /// Gives the spec, if there is one. A broken spec file is an error.
    pub fn valid_spec_or_error(&self) -> Result<Option<&Spec>> {
        match &self.spec {
            Some(Ok(spec)) => Ok(Some(spec)),
            Some(Err(broken_spec)) => Err(broken_spec.clone()),
            None => Ok(None),
        }
    }

    /// Gives the reference, a trusted solution, unless it is a template that nobody has filled in.
    pub fn written_reference(&self) -> Option<&Source> {
        let reference = self.tools.get(Role::Reference);
        reference.filter(|source| !source.is_template)
    }

    pub fn case_named(&self, name: &str) -> Option<&Case> {
        let found = self
            .cases
            .binary_search_by(|case| natural_order(&case.name, name));
        found.ok().map(|position| &self.cases[position])
    }
}

/// A file such as `gen.py`, which looks like a tool but is not named so that the judge would use
/// it.
#[derive(Clone, Debug)]
pub struct UnusedTool {
    /// The role that the file seems to be meant for.
    pub role: Role,
    /// What to tell the user about it.
    pub note: Message,
}

/// A program to judge, and what it should get.
#[derive(Clone, Debug)]
pub struct Solution {
    pub source: Source,
    pub expectation: Expectation,
    /// Whether this is the user's own attempt at the problem. The other solutions are those that a
    /// problem setter keeps in a folder, often wrong on purpose, to test the cases.
    pub is_main: bool,
    /// What reports call the solution.
    pub names: SolutionNames,
}

impl Solution {
    /// Makes a main solution, which is always expected to pass.
    pub fn main(names: SolutionNames, source: Source) -> Self {
        Self {
            source,
            expectation: Expectation::to_pass(),
            is_main: true,
            names,
        }
    }
}
