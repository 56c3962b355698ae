//! Turns problems in outside formats into the files of a workspace. Nothing from a package is ever
//! run.
//!
//! A *package* is a problem as a contest system or a problem setter's tool stores it, in a folder
//! or a ZIP file. [`import`] takes it in three steps, so that a failure leaves the workspace as it
//! was:
//!
//! 1. The reader of its format makes a [`Plan`], which lists the files to write.
//! 2. Those files are *staged*: written into a temporary copy of the workspace's layout.
//! 3. The staged files are moved into the workspace.
//!
//! [`companion`] and [`http`] serve `judge listen`, which gets its problems from a browser instead.
//!
//! Of the other modules, `formats` has the readers, and `package` gives them safe access to a
//! package's files. `plan` and `problem_file` hold what they find, and `staging` writes it.
//! `naming` makes problem names, and `notes` and `errors` word what the user is told.

mod browser;
mod errors;
mod formats;
mod naming;
mod notes;
mod package;
mod plan;
mod problem_file;
mod staging;

use std::path::Path;

use crate::error::{Context, Message, Result, bail, error};
use crate::files::{Existing, Shown};
use crate::process::Cancel;
use crate::process::filesystem::real_path;
use crate::settings::{TomlFile, problem_layer};
use crate::workspace::{PROBLEM_FILE, Workspace, check_problem_name, install};
pub use browser::{companion, http};
use naming::{slug, valid_problem_name};
use plan::{Content, Plan};

/// A summary of one problem that was imported.
pub struct ImportedProblem {
    pub name: String,
    /// The format in words, such as "a Polygon package".
    pub format: &'static str,
    pub case_count: usize,
    pub solution_count: usize,
    pub notes: Vec<Message>,
}

/// Imports the problem, or the contest of problems, in the folder or file at `typed_path`, which is
/// the path as the user typed it. `existing` says whether files of the workspace may be replaced.
pub fn import(
    workspace: &Workspace,
    typed_path: &Path,
    requested_name: Option<&str>,
    existing: Existing,
    cancel: &Cancel,
) -> Result<Vec<ImportedProblem>> {
    if let Some(name) = requested_name {
        check_problem_name(name)?;
    }
    let path = real_path(typed_path)
        .map_err(|cause| error!("{cause}", help = "give a folder or a ZIP file"))?;
    // The temporary folder is inside the workspace, so that files can be moved out of it by
    // renaming them. The dot keeps the judge from searching it for problems.
    let temporary = tempfile::Builder::new()
        .prefix(".judge-import-")
        .tempdir_in(&workspace.root)
        .context(format_args!("cannot write in {}", workspace.root.shown()))?;
    let unpack_folder = temporary.path().join("unpacked");
    let plans = formats::read_plans(&path, &workspace.config.languages, &unpack_folder, cancel)?;
    if plans.iter().all(|plan| plan.case_count == 0) {
        bail!(
            "it holds no cases",
            help = "give a problem package, or files named like 1.in and 1.out"
        );
    }

    let staged = Workspace {
        root: temporary.path().join("staged"),
        ..workspace.clone()
    };
    let namer = ProblemNamer {
        requested_name,
        name_from_path: name_from_path(&path),
        has_several_problems: plans.len() > 1,
        is_workspaces_own_contest: is_workspaces_own_contest(workspace, &path),
    };
    let mut imported: Vec<ImportedProblem> = Vec::new();
    for plan in plans {
        let name = namer.name_for(&plan);
        imported.push(stage_problem(workspace, &staged, name, plan, cancel)?);
    }
    cancel.check()?;
    let removed_files = install(&staged, workspace, temporary.path(), existing)?;
    for problem in &mut imported {
        if let Some(note) = notes::on_removed_files(workspace, &problem.name, &removed_files) {
            problem.notes.push(note);
        }
    }
    Ok(imported)
}

/// Writes the files of one problem into `staged`, the temporary stand-in for `workspace`.
fn stage_problem(
    workspace: &Workspace,
    staged: &Workspace,
    name: String,
    mut plan: Plan,
    cancel: &Cancel,
) -> Result<ImportedProblem> {
    add_settings_file(&mut plan)?;
    let leftover_tools = notes::on_leftover_tools(workspace, &name, &plan)?;
    staging::write_files(&staged.problem_folder(&name), &plan.case_files, cancel)?;
    staging::write_files(
        &staged.further_solutions_folder(&name),
        &plan.solution_files,
        cancel,
    )?;
    let next_steps = notes::on_next_steps(workspace, &name, &plan);

    let mut notes: Vec<Message> = plan.notes.into_iter().map(Message::from).collect();
    notes.extend(leftover_tools);
    notes.extend(next_steps);
    Ok(ImportedProblem {
        name,
        format: plan.format,
        case_count: plan.case_count,
        solution_count: plan.solution_count,
        notes,
    })
}

/// Adds `problem.toml` to the plan's files. It is checked first, because a package must not leave
/// behind a problem that cannot be opened.
fn add_settings_file(plan: &mut Plan) -> Result<()> {
    let text = plan.settings.to_text();
    if !text.is_empty() {
        // The settings are parsed only to see whether that fails.
        problem_layer(&TomlFile::parse(&text, "its settings")?)?;
        plan.add_case_file(PROBLEM_FILE.to_owned(), Content::Text(text));
    }
    Ok(())
}

/// Chooses the names that imported problems get in the workspace.
struct ProblemNamer<'a> {
    /// The value of `--name`.
    requested_name: Option<&'a str>,
    /// The name to fall back on, made from the path that is imported.
    name_from_path: String,
    has_several_problems: bool,
    is_workspaces_own_contest: bool,
}

impl ProblemNamer<'_> {
    /// Names a problem of a contest like `abc300_a`. Any other problem gets the requested name, or
    /// else the one that its package states, or else the one from the path.
    fn name_for(&self, plan: &Plan) -> String {
        if let Some(task) = plan.name_in_contest.as_deref().map(slug) {
            // A cargo-compete project's problems are named as its sources are: `a` for `a.rs`.
            if self.is_workspaces_own_contest && self.requested_name.is_none() {
                return task;
            }
            if self.has_several_problems {
                let contest = self.requested_name.unwrap_or(&self.name_from_path);
                return format!("{contest}_{task}");
            }
        }
        if let Some(name) = self.requested_name {
            return name.to_owned();
        }
        match plan.stated_name.as_deref().map(slug) {
            Some(stated) if !stated.is_empty() => valid_problem_name(&stated),
            _ => self.name_from_path.clone(),
        }
    }
}

/// Whether the workspace is a project of cargo-compete (a tool for contests in Rust), and `path` is
/// its root or its `testcases/`.
fn is_workspaces_own_contest(workspace: &Workspace, path: &Path) -> bool {
    let testcases = workspace.root.join("testcases");
    (path == workspace.root || path == testcases) && testcases.is_dir()
}

/// Makes a problem name from the last part of `path` that is not generic: `sum` for
/// `sum/tests.zip`.
fn name_from_path(path: &Path) -> String {
    const GENERIC_NAMES: [&str; 5] = ["test", "tests", "testcases", "data", "cases"];
    let telling_stem = path
        .ancestors()
        .filter_map(Path::file_stem)
        .map(|stem| slug(&stem.to_string_lossy()))
        .find(|stem| !GENERIC_NAMES.contains(&stem.as_str()));
    valid_problem_name(&telling_stem.unwrap_or_default())
}
