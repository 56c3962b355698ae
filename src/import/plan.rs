//! What an import will write for one problem, worked out before anything is written.
//!
//! The reader of each format fills in a [`Plan`] with cases, solutions, settings and *tools*. A
//! tool is a program that helps to judge: a checker, an interactor or an input validator.
//!
//! Two other words recur. A *grader* is a problem's code that is built together with each solution.
//! A *label* is a file's path as messages show it.

use std::path::{Path, PathBuf};

use super::errors::incomplete;
use super::package::{Package, file_name_of};
use super::problem_file::ProblemFile;
use crate::compile::{Source, SourceKind};
use crate::error::{Result, bail};
use crate::files::{children, files_below, is_header, relative, sorted, walk};
use crate::problem::Role;
use crate::scoring::Expectation;

#[derive(Default)]
pub struct Plan {
    /// The format in words, such as "a Polygon package".
    pub format: &'static str,
    /// The name that the package gives the problem.
    pub stated_name: Option<String>,
    /// The problem's letter, such as `A`, if it comes from a contest's folder.
    pub name_in_contest: Option<String>,
    pub settings: ProblemFile,
    /// The files for `cases/<problem>/`: cases, tools, graders and headers.
    pub case_files: Vec<PlannedFile>,
    /// The files for `solutions/<problem>/`.
    pub solution_files: Vec<PlannedFile>,
    pub case_count: usize,
    pub solution_count: usize,
    /// What the user should know, such as which parts of the package were skipped.
    pub notes: Vec<String>,
    /// Whether to tell the user that the package states no time limit.
    pub lacks_time_limit: bool,
    /// Whether to tell the user that some cases came without their expected output.
    pub lacks_answers: bool,
    /// The name of the solution that can supply the missing answers.
    pub solution_for_answers: Option<String>,
}

#[derive(Clone)]
pub struct PlannedFile {
    /// The file's path below the folder that it is planned for, with `/` between its parts.
    pub name: String,
    pub content: Content,
}

#[derive(Clone)]
pub enum Content {
    CopyOf(PathBuf),
    Text(String),
}

impl Plan {
    pub fn new(format: &'static str) -> Self {
        Self {
            format,
            ..Self::default()
        }
    }

    pub fn add_note(&mut self, note: impl Into<String>) {
        self.notes.push(note.into());
    }

    /// Notes that a program was skipped because of its language.
    pub fn note_unknown_language(&mut self, label: &str) {
        self.add_note(format!(
            "skipped {label}: it is in Python 2 or another unknown language"
        ));
    }

    /// Notes that an input validator was skipped because the plan has one already.
    pub fn note_extra_validator(&mut self, label: &str) {
        self.add_note(format!("skipped {label}: a problem has only one validator"));
    }

    pub fn has_case_file(&self, name: &str) -> bool {
        self.case_files.iter().any(|file| file.name == name)
    }

    pub fn add_case_file(&mut self, name: String, content: Content) {
        self.case_files.push(PlannedFile { name, content });
    }

    /// Adds a copy of `origin` to the case files, unless one of them has that name already.
    pub fn add_case_file_if_absent(&mut self, name: String, origin: &Path) {
        if !self.has_case_file(&name) {
            self.add_case_file(name, Content::CopyOf(origin.to_owned()));
        }
    }

    pub fn add_solution_file(&mut self, name: String, content: Content) {
        self.solution_files.push(PlannedFile { name, content });
    }

    pub fn add_case(&mut self, name: &str, input: Content, answer: Option<Content>) {
        self.case_count += 1;
        self.add_case_file(format!("{name}.in"), input);
        if let Some(answer) = answer {
            self.add_case_file(format!("{name}.out"), answer);
        }
    }

    /// Copies the C and C++ headers of `folder` to where the tools go, except those whose names are
    /// taken.
    pub fn add_headers(&mut self, folder: &Path) -> Result<()> {
        for entry in children(folder)? {
            if entry.is_file && is_header(&entry.path) {
                self.add_case_file_if_absent(relative(&entry.path, folder), &entry.path);
            }
        }
        Ok(())
    }

    /// Adds a tool under the name of its role, such as `checker.cpp` or `checker/`. Returns false,
    /// and adds nothing, if the judge cannot run it.
    pub fn try_add_tool(&mut self, package: &Package, role: Role, path: &Path) -> Result<bool> {
        let Some(source) = package.runnable_source(path)? else {
            return Ok(false);
        };
        let mut name = role.name().to_owned();
        if !path.is_dir() {
            name = format!("{name}.{}", entry_extension(&source));
            // A tool that is one file may include the headers that lie beside it.
            self.add_headers(&path.with_file_name(""))?;
        }
        self.note_broken_links(package, path)?;
        self.case_files.extend(copies_of_program(&source, &name)?);
        Ok(true)
    }

    /// Adds a tool. A problem can do without its validator, so one that the judge cannot run only
    /// gets a note. A checker or an interactor that it cannot run is an error.
    pub fn add_tool(&mut self, package: &Package, role: Role, path: &Path) -> Result<()> {
        let label = package.label(path);
        let role_name = role.name();
        if !path.exists() {
            return Err(incomplete(format!("its {role_name}, {label}, is missing")));
        }
        if self.try_add_tool(package, role, path)? {
            return Ok(());
        }
        if role != Role::Validator {
            bail!(
                "its {role_name}, {label}, is in no known language",
                help = "add the language in judge.toml, and import again"
            );
        }
        self.note_unknown_language(&label);
        Ok(())
    }

    /// Adds a tool of one source file as a folder, which holds `extra_files` too.
    pub fn add_tool_in_folder(
        &mut self,
        package: &Package,
        role: Role,
        path: &Path,
        extra_files: &[PathBuf],
    ) -> Result<()> {
        let source = match package.runnable_source(path)? {
            Some(source) if source.path.is_file() => source,
            _ => return self.add_tool(package, role, path),
        };
        // A program that is a folder starts at the file that has the folder's name.
        let folder = role.name();
        let entry = format!("{folder}/{folder}.{}", entry_extension(&source));
        self.add_case_file(entry, Content::CopyOf(path.to_owned()));
        for file in extra_files {
            self.add_case_file_if_absent(format!("{folder}/{}", file_name_of(file)), file);
        }
        Ok(())
    }

    /// Adds a solution, with the verdicts or the score that it is expected to get. Returns the name
    /// that it ends up with, or `None` if it is skipped because the judge cannot run it.
    pub fn add_solution(
        &mut self,
        package: &Package,
        path: &Path,
        wanted_name: &str,
        expectation: &Expectation,
    ) -> Result<Option<String>> {
        let source = match package.runnable_source(path)? {
            Some(source) if source.language().is_some() && path.exists() => source,
            _ => {
                self.note_unknown_language(&package.label(path));
                return Ok(None);
            }
        };
        let name = if path.is_dir() {
            self.free_solution_name(&format!("{wanted_name}.{}", entry_extension(&source)))
        } else {
            self.free_solution_name(wanted_name)
        };
        self.solution_count += 1;
        self.note_broken_links(package, path)?;
        self.solution_files
            .extend(copies_of_program(&source, &name)?);
        // A solution with no entry in the settings is expected to pass.
        if *expectation != Expectation::to_pass() {
            self.settings.add_expectation(&name, expectation);
        }
        Ok(Some(name))
    }

    /// Returns the first of `slow.cpp`, `slow_2.cpp`, `slow_3.cpp` and so on that no solution has.
    fn free_solution_name(&self, wanted_name: &str) -> String {
        let is_taken = |name: &str| {
            self.solution_files
                .iter()
                .any(|file| Path::new(&file.name).starts_with(name))
        };
        let (stem, extension) = wanted_name.rsplit_once('.').unwrap_or((wanted_name, ""));
        let mut name = wanted_name.to_owned();
        let mut number = 1;
        while is_taken(&name) {
            number += 1;
            name = format!("{stem}_{number}.{extension}");
        }
        name
    }

    /// Notes what cannot be copied from a program's folder. A package that was taken out of its
    /// repository may link to headers that stayed behind.
    fn note_broken_links(&mut self, package: &Package, program: &Path) -> Result<()> {
        if !program.is_dir() {
            return Ok(());
        }
        for entry in sorted(walk(program, |_folder| true)?) {
            if !entry.is_file && !entry.is_folder {
                let label = package.label(&entry.path);
                self.add_note(format!(
                    "skipped {label}: it is a broken link, or not an ordinary file"
                ));
            }
        }
        Ok(())
    }
}

/// Returns the extension of the file at which a program starts.
fn entry_extension(source: &Source) -> String {
    let file = match &source.kind {
        SourceKind::Code { entry, .. } => entry,
        SourceKind::Scripts | SourceKind::Executable => &source.path,
    };
    let extension = file.extension().unwrap_or_default();
    extension.to_string_lossy().into_owned()
}

/// Plans a copy of a program, whether it is a file or a folder, under the name `new_name`.
fn copies_of_program(source: &Source, new_name: &str) -> Result<Vec<PlannedFile>> {
    if !source.path.is_dir() {
        return Ok(vec![PlannedFile {
            name: new_name.to_owned(),
            content: Content::CopyOf(source.path.clone()),
        }]);
    }
    let mut copies: Vec<PlannedFile> = Vec::new();
    for file in files_below(&source.path)? {
        copies.push(PlannedFile {
            name: format!("{new_name}/{}", relative(&file, &source.path)),
            content: Content::CopyOf(file),
        });
    }
    Ok(copies)
}
