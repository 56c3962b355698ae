//! Creates the files of a new problem: its folder, and a solution and tools from templates.
//!
//! The files go in `solutions/` and `cases/<problem>/`, unless the user keeps *loose* files, which
//! lie side by side as `a.cpp`, `a_1.in` and `a_checker.py` do. Then the new ones are loose too. A
//! *tool* is a supporting program, such as a checker or a generator.

use std::fs;
use std::path::{Path, PathBuf};

use crate::error::{Context, Message, Result, bail};
use crate::files::{Existing, Shown, check_name, children, is_junk_file, try_write};
use crate::problem::Role;
use crate::workspace::file_list::FileList;
use crate::workspace::layout::{
    CARGO_BINARIES, CARGO_MANIFEST, LIBRARY, PROBLEM_FILE, SPEC_FILE, Workspace,
};
use crate::workspace::loose::folder::LooseFolder;
use crate::workspace::names::case_files::is_input_or_answer;
use crate::workspace::templates::{DEFAULT_EXTENSION, SOLUTION_TEMPLATE};

const MAX_PROBLEM_NAME_BYTES: usize = 200;

/// Checks that `name` can be a file's name, and that the judge would find a problem by it.
pub fn check_problem_name(name: &str) -> Result<()> {
    let is_valid = (1..=MAX_PROBLEM_NAME_BYTES).contains(&name.len())
        && !name.starts_with('-')
        && !name.contains(|character: char| character.is_control() || "/\\".contains(character))
        && !is_junk_file(name.as_ref())
        && name != LIBRARY;
    if is_valid {
        return check_name(name);
    }
    let help = match name.split_once('/') {
        Some((contest, rest)) if !contest.starts_with('.') => {
            format!("a contest is a workspace of its own: `judge new {rest} --root {contest}`")
        }
        _ => "use letters, digits and underscores, such as abc300_a".to_owned(),
    };
    bail!("`{name}` cannot be a problem's name", help = "{help}")
}

/// The text of a new program, and the extension of the language that it is in.
struct NewProgram<'a> {
    text: Vec<u8>,
    extension: &'a str,
}

impl Workspace {
    /// Writes a solution from its template. Returns the files that were written or changed.
    pub fn scaffold_solution(
        &self,
        name: &str,
        extension: &str,
        existing: Existing,
        notes: &mut Vec<Message>,
    ) -> Result<Vec<PathBuf>> {
        let path = self.new_solution_path(name, extension)?;
        if !self.is_in_top_folder(&path) {
            self.create_problem_folder(name)?;
        }
        let text = self
            .template(SOLUTION_TEMPLATE, extension)?
            .unwrap_or_default();
        let is_written = try_write(&path, &text, existing)?;
        if !is_written {
            return Ok(Vec::new());
        }
        let mut changed_files = vec![path];
        changed_files.extend(self.register_binary(name, notes));
        Ok(changed_files)
    }

    /// Returns where a new solution of the problem `name` goes.
    pub fn new_solution_path(&self, name: &str, extension: &str) -> Result<PathBuf> {
        let loose = self.loose_folder()?;
        let is_loose_problem = self.has_source_in_top_folder(&loose, name)
            && loose.cases.has_input_for(name)
            && self.solution_extension(name)?.is_none();
        if is_loose_problem || self.should_stay_plain(&loose, name) {
            return Ok(self.root.join(format!("{name}.{extension}")));
        }
        Ok(self.solution_path(name, extension))
    }

    /// Whether the new problem should be loose because the user already keeps loose problems here.
    /// Once there is a `cases/`, those would be judged only if they are named.
    fn should_stay_plain(&self, loose: &LooseFolder, new_problem: &str) -> bool {
        if !self.is_plain_folder() || self.solutions_folder().is_dir() {
            return false;
        }
        let mut problems = loose.problem_names().iter();
        if problems.any(|problem| self.has_source_in_top_folder(loose, problem)) {
            self.has_source_in_top_folder(loose, new_problem) || loose.looks_like_problems(self)
        } else {
            // The samples may have been downloaded before any source was written.
            !loose.cases.is_empty() && !self.root.join(CARGO_MANIFEST).exists()
        }
    }

    /// Whether the problem has a loose source in the top folder, and not just in cargo's
    /// `src/bin/`.
    fn has_source_in_top_folder(&self, loose: &LooseFolder, problem: &str) -> bool {
        let mut sources = loose.sources_named(problem).iter();
        sources.any(|path| self.is_in_top_folder(path))
    }

    /// Creates the problem's folder if its solution is one of cargo's binaries.
    /// Any other solution outside `solutions/` has its cases beside it, and needs no folder.
    pub fn make_room_for_cases_of(&self, name: &str, solution: &Path) -> Result<()> {
        if solution.starts_with(self.root.join(CARGO_BINARIES)) {
            self.create_problem_folder(name)?;
        }
        Ok(())
    }

    fn create_problem_folder(&self, name: &str) -> Result<()> {
        let folder = self.problem_folder(name);
        fs::create_dir_all(&folder).context(format_args!("cannot create {}", folder.shown()))
    }

    /// Warns a user who has started `new_problem` beside a problem that had the folder to itself.
    /// That problem will lose the files that do not carry its name, such as `1.in`.
    pub fn note_on_new_neighbour(&self, new_problem: &str) -> Result<Option<Message>> {
        let loose = self.loose_folder()?;
        let mut problems = loose.problem_names().iter();
        let Some(old_problem) = problems.find(|problem| loose.is_alone(problem)) else {
            return Ok(None);
        };
        if old_problem == new_problem || !self.is_plain_folder() {
            return Ok(None);
        }
        let files = self.anonymous_files_used_by(&loose, old_problem);
        if files.is_empty() {
            return Ok(None);
        }
        let files_are = files.with_verb();
        Ok(Some(Message::new(
            format!("{files_are} {old_problem}'s only until you write in {new_problem}"),
            format!("start each file's name with {old_problem}_, or give each problem a folder"),
        )))
    }

    /// Lists the cases, tools and settings that a problem has only because it is the only one.
    fn anonymous_files_used_by(&self, loose: &LooseFolder, problem: &str) -> FileList {
        let mut files = loose.cases.anonymous_list().clone();
        for role in Role::ALL {
            if loose.named_tool(problem, role).is_none()
                && let Some(tool) = loose.anonymous_tool(role)
            {
                files.add(&self.label(tool));
            }
        }
        for file in [PROBLEM_FILE, SPEC_FILE] {
            if self.root.join(file).exists() {
                files.add(file);
            }
        }
        files
    }

    /// Writes a tool from its template, and returns its path. It writes nothing and returns `None`
    /// if the problem has such a tool in any language, since a second one would take the place of
    /// the first.
    pub fn scaffold_tool(
        &self,
        name: &str,
        role: Role,
        extension: &str,
    ) -> Result<Option<PathBuf>> {
        let folder = self.problem_folder(name);
        let is_loose = !folder.is_dir() && self.solution_elsewhere(name)?.is_some();
        let loose = self.loose_folder()?;
        // Loose tools count only for a problem whose solution is outside `solutions/`.
        if self.solution_extension(name)?.is_none() && !loose.sources_named(name).is_empty() {
            // A bare `checker.py` names no problem, and serves one that is alone in its folder.
            let has_anonymous_tool =
                is_loose && loose.is_alone(name) && loose.anonymous_tool(role).is_some();
            if has_anonymous_tool || loose.named_tool(name, role).is_some() {
                return Ok(None);
            }
        }
        for entry in children(&folder)? {
            if Role::named_by(&entry.path) == Some(role) && !is_input_or_answer(&entry.path) {
                return Ok(None);
            }
        }

        let tool = self.tool_template(role, extension)?;
        let file_name = format!("{}.{}", role.name(), tool.extension);
        let path = if is_loose {
            self.root.join(format!("{name}_{file_name}"))
        } else {
            folder.join(file_name)
        };
        let is_written = try_write(&path, &tool.text, Existing::Keep)?;
        Ok(if is_written { Some(path) } else { None })
    }

    /// Chooses the text and the language of a new tool. If the language has no template for the
    /// role, a reference (a trusted solution) starts from the solution's template, and any other
    /// tool is written in Rust instead.
    fn tool_template<'a>(&self, role: Role, extension: &'a str) -> Result<NewProgram<'a>> {
        if let Some(text) = self.template(role.name(), extension)? {
            return Ok(NewProgram { text, extension });
        }
        if role == Role::Reference {
            let text = self
                .template(SOLUTION_TEMPLATE, extension)?
                .unwrap_or_default();
            return Ok(NewProgram { text, extension });
        }
        Ok(NewProgram {
            text: self
                .template(role.name(), DEFAULT_EXTENSION)?
                .unwrap_or_default(),
            extension: DEFAULT_EXTENSION,
        })
    }
}
