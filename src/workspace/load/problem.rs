//! Reads problems from their folders.

use std::path::{Path, PathBuf};

use crate::compile::{Grader, Source, Variant};
use crate::error::{Message, Result, bail};
use crate::files::{Entry, is_companion, sorted, walk};
use crate::problem::{Case, FilePlacement, Problem, Role, Solution, Tools};
use crate::scoring::Coverage;
use crate::settings::{Settings, TomlFile, problem_layer};
use crate::text::natural_order;
use crate::workspace::advice;
use crate::workspace::layout::{LIBRARY, PROBLEM_FILE, SPEC_FILE, STRESS_PREFIX, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::load::cases::Side;
use crate::workspace::load::{case_tables, cases, tools};
use crate::workspace::loose::cases::Share;
use crate::workspace::names::lookalikes::{Lookalike, Purpose};
use crate::workspace::unused::notes as unused;

/// From here on, a static C++ program saves more in starts than it costs in linking.
const MANY_CASES: usize = 150;

/// `is_named` says that the user asked for just this problem.
pub fn problem(
    workspace: &Workspace,
    name: &str,
    listing: &Listing,
    is_named: bool,
    notes: &mut Vec<Message>,
) -> Result<Problem> {
    let own_folder = workspace.problem_folder(name);
    if name.contains(char::REPLACEMENT_CHARACTER) && !own_folder.exists() {
        bail!(
            "the name of the problem `{name}` is not valid UTF-8",
            help = "rename it"
        );
    }
    let mut lookalikes: Vec<Lookalike> = Vec::new();
    let mut solutions = solutions(
        workspace,
        name,
        listing.placed(name),
        &mut lookalikes,
        notes,
    )?;
    let elsewhere = if solutions.is_empty() {
        listing.loose.solutions_of(name)
    } else {
        &[]
    };
    let mut share = Share::default();
    if !elsewhere.is_empty() {
        share = listing
            .loose
            .share_of(name, is_named && !own_folder.is_dir(), notes);
    }
    for path in elsewhere {
        if let Some(source) = workspace.source(path)? {
            solutions.push(Solution::main(workspace.names(name, &source), source));
        }
    }
    let placement = placement(workspace, name, listing, &solutions, elsewhere, &share)?;
    let folder = if placement.is_loose {
        workspace.root.clone()
    } else {
        own_folder.clone()
    };

    let origin = &placement.settings_file;
    let own =
        TomlFile::open(&workspace.root.join(origin), origin)?.map(|file| problem_layer(&file));
    let own = own.transpose()?.unwrap_or_default();
    let layers = workspace
        .config
        .defaults
        .iter()
        .map(|it| &it.1)
        .chain([&own, &workspace.flags]);
    let settings = layers.clone().fold(Settings::built_in(), Settings::with);
    notes.extend(own.wide_tolerance(origin));
    let further_folder = workspace.label(&workspace.further_folder(name));
    notes.extend(own.unmatched_globs(origin, &further_folder, &further_names(&solutions)));
    for solution in solutions.iter_mut().filter(|solution| !solution.is_main) {
        solution.expectation = settings.expect.of(&solution.names.short);
    }
    if let [only] = &mut solutions[..] {
        only.names.is_sole = true;
    }

    let Contents {
        mut tools,
        mut graders,
        mut cases,
    } = contents(workspace, &own_folder, &settings, &mut lookalikes, notes)?;
    if !elsewhere.is_empty() {
        for path in listing.loose.graders_of(name, placement.is_alone) {
            // Each language has one grader, and the first is it.
            if !graders
                .iter()
                .any(|known| known.path.extension() == path.extension())
            {
                graders.push(tools::loose_grader(&listing.loose, path));
            }
        }
        tools::add_loose(
            workspace,
            &listing.loose,
            name,
            placement.is_alone,
            &mut tools,
        )?;
        let root = &workspace.root;
        cases.extend(cases::find(
            workspace,
            root,
            share.cases,
            Vec::new(),
            &settings,
            notes,
        )?);
        cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    }
    solutions
        .iter_mut()
        .for_each(|solution| solution.source.take_grader_from(&graders));
    if let Some(mut reference) = tools.get(Role::Reference).cloned() {
        reference.take_grader_from(&graders);
        tools.set(Role::Reference, Some(reference));
    }
    let tables: Vec<_> = layers.flat_map(|layer| &layer.cases).collect();
    let scheme = case_tables::apply(&tables, &settings, &workspace.flags, &mut cases);
    notes.extend(case_tables::warnings(
        origin, &tables, &settings, &cases, &tools,
    ));
    notes.extend(is_a_contest(&solutions, &cases).then(|| advice::contest_in_a_problem(name)));
    let lasting = cases
        .iter()
        .filter(|case| !case.name.contains(STRESS_PREFIX))
        .count();
    let mut problem = Problem {
        name: name.to_owned(),
        folder,
        spec: workspace.read_spec(&workspace.spec_path(&placement)),
        placement,
        settings,
        runs_often: lasting >= MANY_CASES || tools.has(Role::Generator),
        cases,
        coverage: Coverage::All,
        scheme,
        graders,
        variant: Variant::Optimised,
        solutions,
        tools,
        unused_tools: Vec::new(),
    };
    for file in &lookalikes {
        if !unused::is_used_by(workspace, &problem, file) {
            let note = unused::note_on(workspace, Some(&problem), file);
            unused::report(file, note, &mut problem, notes);
        }
    }
    Ok(problem)
}

/// `elsewhere` has the problem's solutions if they are outside `solutions/`, and `share` their cases.
fn placement(
    workspace: &Workspace,
    name: &str,
    listing: &Listing,
    solutions: &[Solution],
    elsewhere: &[PathBuf],
    share: &Share,
) -> Result<FilePlacement> {
    let own_folder = workspace.problem_folder(name);
    let is_beside = elsewhere
        .iter()
        .any(|path| path.parent() == Some(&workspace.root));
    let is_loose = !own_folder.is_dir() && (is_beside || !share.cases.is_empty());
    let is_alone = is_loose && listing.loose.is_alone(name);
    let tool_prefix = if is_loose {
        format!("{name}_")
    } else {
        workspace.label(&own_folder) + "/"
    };
    let existing = |file: &str| {
        let mut labels: Vec<String> = vec![format!("{tool_prefix}{file}")];
        if !is_loose && !elsewhere.is_empty() {
            labels.push(format!("{name}_{file}"));
        } else if is_alone {
            labels.push(file.to_owned());
        }
        labels
            .into_iter()
            .find(|label| workspace.root.join(label).symlink_metadata().is_ok())
    };
    let settings_prefix = if is_alone { "" } else { &tool_prefix };
    let own_extension = solutions
        .first()
        .and_then(|first| first.source.path.extension()?.to_str());
    Ok(FilePlacement {
        is_loose,
        is_alone,
        case_prefix: if is_loose {
            share.case_prefix.clone()
        } else {
            String::new()
        },
        settings_file: existing(PROBLEM_FILE).unwrap_or(format!("{settings_prefix}{PROBLEM_FILE}")),
        spec_file: existing(SPEC_FILE).unwrap_or(format!("{tool_prefix}{SPEC_FILE}")),
        tool_prefix,
        extension: match own_extension {
            Some(extension) => extension.to_owned(),
            None => listing.usual_extension(workspace)?,
        },
    })
}

/// What a problem's own folder holds.
struct Contents {
    tools: Tools<Source>,
    graders: Vec<Grader>,
    cases: Vec<Case>,
}

/// Adds the files that look like tools or settings to `lookalikes`, whether or not they are used.
fn contents(
    workspace: &Workspace,
    folder: &Path,
    settings: &Settings,
    lookalikes: &mut Vec<Lookalike>,
    notes: &mut Vec<Message>,
) -> Result<Contents> {
    let is_grader = |path: &Path| {
        path.parent() == Some(folder)
            && Grader::is_named_by(path)
            && tools::is_grader(workspace, path)
    };
    let has_role = |path: &Path| path.parent() == Some(folder) && Role::named_by(path).is_some();
    let is_program = |path: &Path| has_role(path) && matches!(workspace.source(path), Ok(Some(_)));
    let entries = walk(folder, |inner| !is_program(inner) && !is_grader(inner))?;
    let (case_files, others): (Vec<Entry>, Vec<Entry>) = entries
        .into_iter()
        .partition(|entry| !entry.is_folder && Side::of(&entry.path).is_some());
    let others = sorted(others);
    let mut graders: Vec<Grader> = Vec::new();
    let mut skipped: Vec<String> = Vec::new();
    for Entry {
        path, is_folder, ..
    } in &others
    {
        if is_grader(path) {
            graders.push(tools::grader(path)?);
        } else if !is_folder {
            match Lookalike::of(workspace, path) {
                Some(file) if !matches!(file.purpose, Purpose::Case | Purpose::Solution) => {
                    lookalikes.push(file);
                }
                _ => skipped.extend(unused::note_on_unknown_file(workspace, path)),
            }
        }
    }
    let named: Vec<&Entry> = others
        .iter()
        .filter(|entry| has_role(&entry.path))
        .collect();
    let tools = tools::find(workspace, &named)?;
    let cases = cases::find(workspace, folder, case_files, skipped, settings, notes)?;
    Ok(Contents {
        tools,
        graders,
        cases,
    })
}

/// Whether each solution is named like a group of cases, as with `abc/a.py` and `abc/a/1.in`.
fn is_a_contest(solutions: &[Solution], cases: &[Case]) -> bool {
    let has_a_group = |solution: &Solution| {
        let group = Path::new(&solution.names.short).with_extension("");
        cases.iter().any(|case| {
            Path::new(&case.name)
                .parent()
                .is_some_and(|it| it.starts_with(&group))
        })
    };
    solutions.iter().all(|solution| !solution.is_main) && solutions.iter().any(has_a_group)
}

/// What `[expect]` calls the solutions that it applies to.
pub fn further_names<'a>(solutions: impl IntoIterator<Item = &'a Solution>) -> Vec<&'a str> {
    solutions
        .into_iter()
        .filter(|it| !it.is_main)
        .map(|it| it.names.short.as_str())
        .collect()
}

/// `placed` is what is directly in `solutions/` under the problem's name.
fn solutions(
    workspace: &Workspace,
    name: &str,
    placed: &[Entry],
    lookalikes: &mut Vec<Lookalike>,
    notes: &mut Vec<Message>,
) -> Result<Vec<Solution>> {
    let further_folder = workspace.further_folder(name);
    // A folder with a language's extension is one solution in several files.
    let mut further: Vec<Entry> = Vec::new();
    if name != LIBRARY && further_folder.is_dir() {
        further = sorted(walk(&further_folder, |inner| {
            !workspace.has_language(inner)
        })?);
    }
    let mut solutions: Vec<Solution> = Vec::new();
    let mut misplaced_cases: Vec<&Path> = Vec::new();
    for Entry {
        path, is_folder, ..
    } in placed.iter().chain(&further)
    {
        if workspace.has_language(path) {
            let Some(source) = workspace.source(path)? else {
                continue;
            };
            let is_main = !path.starts_with(&further_folder);
            solutions.push(Solution {
                is_main,
                ..Solution::main(workspace.names(name, &source), source)
            });
        } else if !is_folder {
            match Lookalike::of(workspace, path) {
                // Those directly in `solutions/` are noted with the other strays.
                Some(_) if !path.starts_with(&further_folder) => {}
                Some(file) if matches!(file.purpose, Purpose::Settings | Purpose::Spec) => {
                    lookalikes.push(file);
                }
                Some(Lookalike {
                    purpose: Purpose::Case,
                    ..
                }) => misplaced_cases.push(path),
                _ if path.extension().is_none() || is_companion(path) => {}
                _ => notes.push(workspace.unknown_language(path).message()),
            }
        }
    }
    notes.extend(unused::note_on_misplaced_cases(
        workspace,
        name,
        &misplaced_cases,
    ));
    Ok(solutions)
}
