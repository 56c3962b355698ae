//! A problem, wherever its files came from.

mod case;
pub mod dialogue;
mod role;

use std::path::PathBuf;

pub use case::{Case, FileConflict, open_case_file};
pub use role::{Mode, Role, Tools};

use crate::compile::{BuildRequest, Grader, Source, Variant};
use crate::error::{Message, Result};
use crate::input::Spec;
use crate::results::SolutionNames;
use crate::scoring::{Coverage, Expectation, Scheme};
use crate::settings::Settings;
use crate::text::natural_order;

/// Unoptimised code with checks on is about this many times slower.
const DEBUG_SLOWDOWN: u32 = 10;

#[derive(Clone, Debug)]
pub struct Problem {
    pub name: String,
    /// Where its cases are.
    pub folder: PathBuf,
    pub placement: FilePlacement,
    pub settings: Settings,
    /// In natural order.
    pub cases: Vec<Case>,
    pub coverage: Coverage,
    /// `None` for a pass-fail problem.
    pub scheme: Option<Scheme>,
    /// Whether its solutions are built to start quickly. It is the same for every command and
    /// every choice of cases, so that a rerun gets the very same program.
    pub runs_often: bool,
    /// That of its solutions' builds.
    pub variant: Variant,
    pub solutions: Vec<Solution>,
    pub tools: Tools<Source>,
    /// Files such as `gen.py`, which only matter to the commands that would run such a tool.
    pub unused_tools: Vec<UnusedTool>,
    pub graders: Vec<Grader>,
    /// An error if its file is broken, which only stops the commands that need it.
    pub spec: Option<Result<Spec>>,
}

impl Problem {
    /// How every command builds a solution.
    pub fn request<'a>(&'a self, solution: &'a Source) -> BuildRequest<'a> {
        let request = BuildRequest::solution(solution, &self.settings);
        let limits = match self.variant {
            Variant::Debug => request.limits.relaxed(DEBUG_SLOWDOWN),
            _ => request.limits,
        };
        BuildRequest {
            runs_often: self.runs_often,
            variant: self.variant,
            limits,
            ..request
        }
    }

    /// The notes on the files that look as if they were meant for one of the `roles`.
    pub fn notes_on_unused(&self, roles: &[Role]) -> Vec<Message> {
        let unused = self
            .unused_tools
            .iter()
            .filter(|tool| roles.contains(&tool.role));
        unused.map(|tool| tool.note.clone()).collect()
    }

    pub fn case_named(&self, name: &str) -> Option<&Case> {
        let found = self
            .cases
            .binary_search_by(|case| natural_order(&case.name, name));
        found.ok().map(|at| &self.cases[at])
    }
}

/// A file that looks like a tool, but is not named so that the judge would use it.
#[derive(Clone, Debug)]
pub struct UnusedTool {
    pub role: Role,
    pub note: Message,
}

/// What its further files would be called.
#[derive(Clone, Debug, Default)]
pub struct FilePlacement {
    /// Its files lie beside its source, among those of other problems.
    pub is_loose: bool,
    /// It is loose, and takes the files that do not say whose they are.
    pub is_alone: bool,
    /// Where its settings are or would go, from the workspace.
    pub settings_file: String,
    /// Where its spec is or would go, from the workspace.
    pub spec_file: String,
    /// What the name of a new case starts with.
    pub case_prefix: String,
    /// What the path of a tool starts with, from the workspace.
    pub tool_prefix: String,
    /// That of the language that it is in, or else of the user's usual one.
    pub extension: String,
}

impl FilePlacement {
    /// Beside sources, a compiler would overwrite `a.out`.
    pub fn answer_extension(&self, case: &str) -> &'static str {
        if self.is_loose && case == "a" {
            "ans"
        } else {
            "out"
        }
    }
}

#[derive(Clone, Debug)]
pub struct Solution {
    pub source: Source,
    pub expectation: Expectation,
    /// False for the further ones, which are kept to test the cases.
    pub is_main: bool,
    pub names: SolutionNames,
}

impl Solution {
    pub fn main(names: SolutionNames, source: Source) -> Self {
        Self {
            source,
            expectation: Expectation::to_pass(),
            is_main: true,
            names,
        }
    }
}
