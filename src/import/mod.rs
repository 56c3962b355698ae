//! Turns outside formats into ordinary workspace files. Nothing from a package is ever run.

mod archive;
mod cms;
pub mod companion;
mod compete;
pub mod http;
mod kattis;
mod library_checker;
mod links;
mod loose;
mod naming;
mod placement;
mod plan;
mod polygon;
mod problem_file;
mod problem_url;
mod pypy;
mod yaml;

use std::path::{Path, PathBuf};

use crate::error::{Context, Message, Result, bail, error};
use crate::files::Existing;
use crate::files::{Entry, children, relative};
use crate::files::{Shown, portable};
use crate::problem::Role;
use crate::process::filesystem::real_path;
use crate::process::{Cancel, shell};
use crate::settings::{TomlFile, problem_layer};
use crate::workspace::{PROBLEM_FILE, Workspace, check_problem_name, install};
use naming::{slug, valid_problem_name};
use plan::{Content, Package, Plan, stage};

pub struct Imported {
    pub name: String,
    pub format: &'static str,
    pub cases: usize,
    pub solutions: usize,
    pub notes: Vec<Message>,
}

pub fn import(
    workspace: &Workspace,
    typed: &Path,
    name: Option<&str>,
    existing: Existing,
    cancel: &Cancel,
) -> Result<Vec<Imported>> {
    name.map_or(Ok(()), check_problem_name)?;
    let path = real_path(typed)
        .map_err(|cause| error!("{cause}", help = "give a folder or a ZIP file"))?;
    // Beside its destination, so that installing is only renaming, and hidden from discovery.
    let temporary = tempfile::Builder::new()
        .prefix(".judge-import-")
        .tempdir_in(&workspace.root)
        .context(format_args!("cannot write in {}", workspace.root.shown()))?;
    let package = |folder| Package {
        folder,
        languages: &workspace.config.languages,
        may_look_outside: true,
        constants: &[],
    };
    let unpacked: PathBuf;
    let plans = if path.is_dir() {
        unpacked = unwrapped(path.clone())?;
        read(&package(&unpacked))?
    } else if compete::is_suite(&package(&path), &path) {
        vec![loose::read_suite(
            &package(path.parent().unwrap_or(&path)),
            &path,
        )?]
    } else {
        archive::unpack(&path, &temporary.path().join("unpacked"), cancel)?;
        unpacked = unwrapped(temporary.path().join("unpacked"))?;
        read(&Package {
            may_look_outside: false,
            ..package(&unpacked)
        })?
    };
    if plans.iter().all(|plan| plan.cases == 0) {
        bail!(
            "it holds no cases",
            help = "give a problem package, or files named like 1.in and 1.out"
        );
    }

    let staged = Workspace {
        root: temporary.path().join("staged"),
        ..workspace.clone()
    };
    let (is_contest, from_path) = (plans.len() > 1, default_name(&path));
    // A cargo-compete project's problems are named as its sources are.
    let is_own_contest = [&workspace.root, &workspace.root.join("testcases")].contains(&&path)
        && workspace.root.join("testcases").is_dir();
    let mut imported: Vec<Imported> = Vec::new();
    for mut plan in plans {
        let task = plan.task.as_deref().map(slug);
        let name = match (name, &plan.name, task) {
            (None, _, Some(task)) if is_own_contest => task,
            (_, _, Some(task)) if is_contest => format!("{}_{task}", name.unwrap_or(&from_path)),
            (Some(name), ..) => name.to_owned(),
            (None, own, _) => {
                let own = own.as_deref().map(slug).filter(|own| !own.is_empty());
                own.map_or(from_path.clone(), |own| valid_problem_name(&own))
            }
        };
        add_settings(&mut plan)?;
        note_leftover_tools(workspace, &name, &mut plan)?;
        stage(&staged.problem_folder(&name), &plan.case_files, cancel)?;
        stage(&staged.further_folder(&name), &plan.solution_files, cancel)?;
        let further = next_steps(workspace, &name, &plan);
        let Plan {
            format,
            cases,
            solutions,
            notes,
            ..
        } = plan;
        let notes = notes
            .into_iter()
            .map(Message::from)
            .chain(further)
            .collect();
        imported.push(Imported {
            name,
            format,
            cases,
            solutions,
            notes,
        });
    }
    cancel.check()?;
    let removed = install(&staged, workspace, temporary.path(), existing)?;
    for Imported { name, notes, .. } in &mut imported {
        let mut own = removed
            .iter()
            .filter(|it| it.starts_with(workspace.problem_folder(name)));
        notes.extend(own.next().map(|first| {
            let more = Some(own.count()).filter(|&more| more > 0);
            let more = more
                .map(|more| format!(" and {more} more"))
                .unwrap_or_default();
            format!(
                "removed {}{more}, which the imported cases contradict",
                workspace.label(first)
            )
            .into()
        }));
    }
    Ok(imported)
}

/// For what only running the package's programs can supply.
fn next_steps(workspace: &Workspace, name: &str, plan: &Plan) -> Vec<Message> {
    let (problem, folder) = (
        shell::quote(name),
        workspace.label(&workspace.further_folder(name)),
    );
    let solution = plan
        .answers_from
        .as_ref()
        .map(|it| shell::quote(&format!("{folder}/{it}")));
    let solution = solution.unwrap_or("FILE".to_owned());
    let names = plan
        .case_files
        .iter()
        .chain(&plan.solution_files)
        .map(|file| &file.0);
    let forbidden = names
        .filter(|name| portable(name) != **name)
        .min()
        .cloned()
        .unwrap_or_default();
    let steps = [
        (
            !forbidden.is_empty(),
            &*format!("Windows does not allow the name {forbidden}"),
            format!(
                "to use the workspace there, rename it to {}",
                portable(&forbidden)
            ),
        ),
        (
            plan.lacks_time_limit,
            "the package states no time limit, so the default applies",
            format!("`judge timelimit {problem}` derives one from the submissions"),
        ),
        (
            plan.lacks_answers,
            "the package lacks answers",
            format!("`judge accept {problem} --solution {solution}` makes them"),
        ),
    ];
    steps
        .into_iter()
        .filter(|it| it.0)
        .map(|(_, text, help)| Message::new(text, help))
        .collect()
}

type Reader = fn(&Package) -> Result<Plan>;

fn reader_for(folder: &Path) -> Option<Reader> {
    let formats: [(bool, Reader); 4] = [
        (kattis::is_package(folder), kattis::read),
        (polygon::is_package(folder), polygon::read),
        (library_checker::is_package(folder), library_checker::read),
        (cms::is_package(folder), cms::read),
    ];
    formats
        .into_iter()
        .find(|format| format.0)
        .map(|format| format.1)
}

fn read(package: &Package) -> Result<Vec<Plan>> {
    reader_for(package.folder).map_or_else(|| loose::read(package), |read| Ok(vec![read(package)?]))
}

/// Steps into the single folder that archives like to wrap everything in.
fn unwrapped(mut folder: PathBuf) -> Result<PathBuf> {
    while reader_for(&folder).is_none()
        && let [only] = &children(&folder)?[..]
        && only.is_folder
        && !only.path.ends_with("in")
    {
        folder = only.path.clone();
    }
    let inner = children(&folder)?
        .into_iter()
        .find(|entry| reader_for(&entry.path).is_some());
    if let Some(inner) = inner.filter(|_| reader_for(&folder).is_none()) {
        let help = format!(
            "import one at a time, such as {}",
            relative(&inner.path, &folder)
        );
        bail!("it holds a package among other things", help = "{help}");
    }
    Ok(folder)
}

fn default_name(path: &Path) -> String {
    let stems = path
        .ancestors()
        .filter_map(Path::file_stem)
        .map(|stem| slug(&stem.to_string_lossy()));
    let mut telling = stems
        .filter(|stem| !["test", "tests", "testcases", "data", "cases"].contains(&stem.as_str()));
    valid_problem_name(&telling.next().unwrap_or_default())
}

/// Checks them first: a package must not leave behind a problem that cannot be opened.
fn add_settings(plan: &mut Plan) -> Result<()> {
    let text = plan.settings.to_text();
    if !text.is_empty() {
        problem_layer(&TomlFile::parse(&text, "its settings")?)?;
        plan.case_files
            .push((PROBLEM_FILE.to_owned(), Content::Text(text)));
    }
    Ok(())
}

/// A problem's old checker stays, and would go on deciding its verdicts.
fn note_leftover_tools(workspace: &Workspace, name: &str, plan: &mut Plan) -> Result<()> {
    let folder = workspace.problem_folder(name);
    for Entry { path, .. } in children(&folder)? {
        let is_imported = plan
            .case_files
            .iter()
            .any(|it| folder.join(&it.0).starts_with(&path));
        if matches!(
            Role::named_by(&path),
            Some(Role::Checker | Role::Interactor)
        ) && !is_imported
        {
            let label = workspace.label(&path);
            plan.notes.push(format!(
                "{label} is not from this import, and still decides verdicts"
            ));
        }
    }
    Ok(())
}
