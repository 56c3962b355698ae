//! The solution that is edited. Only the text of its main file is, and only in memory.

use std::ops::Range;

use crate::compile::Source;
use crate::error::{Result, bail, error};
use crate::files::read_regular_file;
use crate::lang::edits::{EditList, EditRequest, Editing, Goal};
use crate::lang::families;
use crate::problem::{Problem, Role};
use crate::text::size;
use crate::workspace::sole_solution;

/// This is four times what Codeforces takes.
const MAX_SOURCE_BYTES: usize = 256 << 10;

pub struct Subject {
    pub source: Source,
    pub text: String,
    pub editing: &'static Editing,
}

impl Subject {
    /// Fails if the problem or its solution is of a kind that cannot be edited. `command` is the
    /// name of the command, for the error.
    pub fn of(problem: &Problem, command: &str) -> Result<Self> {
        let source = &sole_solution(problem)?.source;
        let label = &source.label;
        if problem.tools.has(Role::Interactor) {
            bail!(
                "{} is interactive, and `judge {command}` cannot test edits of such a solution",
                problem.name,
                help = "`judge stress` can still find a failing input, and show the dialogue"
            );
        }
        let editing = source
            .language()
            .and_then(|language| families::of(language).editing);
        let (Some(editing), Some(path)) = (editing, source.main_file()) else {
            bail!(
                "`judge {command}` cannot edit {label}: it knows only C, C++, Python and Rust",
                help = "`judge stress` finds a failing input in any language"
            );
        };
        let bytes = read_regular_file(path).map_err(|cause| {
            error!(
                "cannot read {label}: {cause}",
                help = "make it an ordinary, readable file"
            )
        })?;
        if bytes.len() > MAX_SOURCE_BYTES {
            bail!(
                "{label} is too long to edit: the limit is {}",
                size(MAX_SOURCE_BYTES as u64),
                help = "move its library code or its tables into a file of their own"
            );
        }
        let mut text = String::from_utf8_lossy(&bytes).into_owned();
        // Compilers take a lone CR for a line's end too.
        if !text.contains('\n') {
            text = text.replace('\r', "\n");
        }
        Ok(Self {
            source: source.clone(),
            text,
            editing,
        })
    }

    /// `answer` is the start of the answer that the solution fails to print, if there is one.
    pub fn list_edits(&self, goal: Goal, answer: &str) -> EditList {
        (self.editing.list_edits)(EditRequest {
            source: &self.text,
            goal,
            answer,
        })
    }

    /// Gives the bytes of a line, which counts from 1.
    pub fn bytes_of_line(&self, line: usize) -> Range<usize> {
        let mut lengths = self.text.split_inclusive('\n').map(str::len);
        let start: usize = lengths.by_ref().take(line.saturating_sub(1)).sum();
        start..start + lengths.next().unwrap_or(0)
    }

    /// Gives the line, from 1, that holds this byte.
    pub fn line_of(&self, offset: usize) -> usize {
        self.text[..offset].matches('\n').count() + 1
    }
}

/// Whether `judge why` and `judge mutants` can work on the problem's solution.
pub fn can_edit(problem: &Problem) -> bool {
    Subject::of(problem, "").is_ok()
}
