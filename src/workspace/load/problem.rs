//! Builds a `Problem` from its solutions, settings, tools and cases.
//!
//! These are usually in `solutions/` and `cases/<problem>/`. If `solutions/` does not solve the
//! problem, its *loose* files count too: those such as `a.cpp`, `a_1.in` and `a_checker.py`, which
//! lie side by side in the workspace's top folder.
//!
//! A *tool* is a supporting program, such as a checker. A *grader* is code that is built together
//! with each solution. A *main* solution has the problem's name, and the *further* ones are in
//! `solutions/<problem>/`.

use std::path::Path;

use super::placement::decide_placement;
use super::problem_folder::ProblemFiles;
use super::solutions::{
    FoundSolutions, find_in_solutions_folder, find_loose, further_solution_names,
};
use super::{case_tables, cases, tools};
use crate::compile::Variant;
use crate::error::{Message, Result, bail};
use crate::files::Entry;
use crate::problem::{Case, FilePlacement, Problem, Role, Solution};
use crate::scoring::{Coverage, Scheme};
use crate::settings::{CaseTable, Layer, Settings, TomlFile, problem_layer};
use crate::text::natural_order;
use crate::workspace::advice;
use crate::workspace::layout::{STRESS_PREFIX, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::loose::folder::TakeAnonymous;
use crate::workspace::names::lookalikes::Lookalike;
use crate::workspace::unused::programs_and_settings::note_if_unused;

/// With this many cases, a statically linked C++ program saves more time in starting than it
/// costs in linking.
const MANY_CASES: usize = 150;

/// Loads the problems of one command.
pub struct ProblemLoader<'a> {
    pub workspace: &'a Workspace,
    pub listing: &'a Listing,
    /// Whether the user asked for exactly one problem, by name or by path.
    pub is_one_problem_named: bool,
}

/// A problem's settings, and where they came from.
struct ProblemSettings {
    /// What the problem's own settings file says.
    own_layer: Layer,
    /// The defaults, the workspace's settings, the problem's and the flags, applied in that order.
    combined: Settings,
}

impl ProblemLoader<'_> {
    /// Reads the problem `name`, and adds to `notes` what the user should know about its files.
    pub fn load(&self, name: &str, notes: &mut Vec<Message>) -> Result<Problem> {
        let workspace = self.workspace;
        let own_folder = workspace.problem_folder(name);
        check_name_is_unicode(name, &own_folder)?;
        // These files look like tools or settings. Those that end up unused get a note.
        let mut lookalikes: Vec<Lookalike> = Vec::new();

        let found = self.find_solutions(name, &mut lookalikes, notes)?;
        let placement = decide_placement(workspace, self.listing, name, &found)?;
        let mut solutions = found.solutions;
        let settings = self.read_settings(name, &placement, &solutions, notes)?;
        set_expectations(&mut solutions, &settings.combined);
        if let [only] = &mut solutions[..] {
            only.names.is_sole = true;
        }

        let combined = &settings.combined;
        let mut files =
            ProblemFiles::read(workspace, &own_folder, combined, &mut lookalikes, notes)?;
        if !found.loose_sources.is_empty() {
            tools::add_loose_graders(&self.listing.loose, name, &placement, &mut files.graders);
            tools::add_loose_tools(
                workspace,
                &self.listing.loose,
                name,
                &placement,
                &mut files.tools,
            )?;
            self.add_loose_cases(
                found.loose_files.case_files,
                combined,
                &mut files.cases,
                notes,
            )?;
        }
        attach_graders(&mut solutions, &mut files);
        let scheme = self.apply_case_tables(&settings, &placement, &mut files, notes);
        if looks_like_a_contest(&solutions, &files.cases) {
            notes.push(advice::contest_in_a_problem(name));
        }

        let folder = if placement.is_loose {
            workspace.root.clone()
        } else {
            own_folder
        };
        let mut problem = Problem {
            name: name.to_owned(),
            folder,
            spec: workspace.read_spec(&workspace.spec_path(&placement)),
            placement,
            settings: settings.combined,
            runs_often: solutions_run_often(&files),
            cases: files.cases,
            coverage: Coverage::All,
            scheme,
            graders: files.graders,
            variant: Variant::Optimised,
            solutions,
            tools: files.tools,
            unused_tools: Vec::new(),
        };
        for file in &lookalikes {
            note_if_unused(workspace, &mut problem, file, notes);
        }
        Ok(problem)
    }

    /// Looks in `solutions/`, and among the loose sources only if that has none.
    fn find_solutions(
        &self,
        name: &str,
        lookalikes: &mut Vec<Lookalike>,
        notes: &mut Vec<Message>,
    ) -> Result<FoundSolutions<'_>> {
        let workspace = self.workspace;
        let found = find_in_solutions_folder(workspace, self.listing, name, lookalikes, notes)?;
        if !found.solutions.is_empty() {
            return Ok(found);
        }
        // Anonymous cases, such as `1.in`, name no problem. If the user asked for just this
        // problem, and it has no folder, they are probably meant for it.
        let may_guess = self.is_one_problem_named && !workspace.problem_folder(name).is_dir();
        let take_anonymous = if may_guess {
            TakeAnonymous::AlsoIfItHasNoCases
        } else {
            TakeAnonymous::OnlyIfAlone
        };
        find_loose(workspace, &self.listing.loose, name, take_anonymous, notes)
    }

    fn read_settings(
        &self,
        name: &str,
        placement: &FilePlacement,
        solutions: &[Solution],
        notes: &mut Vec<Message>,
    ) -> Result<ProblemSettings> {
        let workspace = self.workspace;
        let label = &placement.settings_file;
        let own_layer = match TomlFile::open(&workspace.root.join(label), label)? {
            Some(file) => problem_layer(&file)?,
            None => Layer::default(),
        };
        let layers = self.all_layers(&own_layer).into_iter();
        let combined = layers.fold(Settings::built_in(), Settings::with_layer);

        if let Some(note) = own_layer.note_on_wide_tolerance(label) {
            notes.push(note);
        }
        let further_solutions_folder = workspace.label(&workspace.further_solutions_folder(name));
        let further_names = further_solution_names(solutions);
        notes.extend(own_layer.notes_on_unmatched_globs(
            label,
            &further_solutions_folder,
            &further_names,
        ));
        Ok(ProblemSettings {
            own_layer,
            combined,
        })
    }

    /// Lists the layers of settings that apply to a problem. Each overrides those before it.
    fn all_layers<'a>(&'a self, own_layer: &'a Layer) -> Vec<&'a Layer> {
        let defaults = self.workspace.config.defaults.iter();
        let mut layers: Vec<&Layer> = defaults.map(|named| &named.layer).collect();
        layers.push(own_layer);
        layers.push(&self.workspace.flags);
        layers
    }

    fn add_loose_cases(
        &self,
        case_files: Vec<Entry>,
        settings: &Settings,
        cases: &mut Vec<Case>,
        notes: &mut Vec<Message>,
    ) -> Result<()> {
        let workspace = self.workspace;
        let paired = cases::pair_up(workspace, &workspace.root, case_files, settings)?;
        notes.extend(cases::limit_notes(workspace, &workspace.root, paired.notes));
        cases.extend(paired.cases);
        cases.sort_by(|a, b| natural_order(&a.name, &b.name));
        Ok(())
    }

    /// Gives the cases their own settings and points. Returns the scheme of a scored problem.
    fn apply_case_tables(
        &self,
        settings: &ProblemSettings,
        placement: &FilePlacement,
        files: &mut ProblemFiles,
        notes: &mut Vec<Message>,
    ) -> Option<Scheme> {
        let layers = self.all_layers(&settings.own_layer);
        let tables: Vec<&CaseTable> = layers.iter().flat_map(|layer| &layer.cases).collect();
        let settings = &settings.combined;
        let scheme = case_tables::apply(&tables, settings, &self.workspace.flags, &mut files.cases);
        let label = &placement.settings_file;
        notes.extend(case_tables::notes_on_unmatched(
            label,
            &tables,
            settings,
            &files.cases,
        ));
        notes.extend(case_tables::notes_on_ineffective_settings(
            label,
            settings,
            &files.tools,
        ));
        scheme
    }
}

/// Fails if the problem's name on disk is not UTF-8. Such a name was listed with replacement
/// characters, so no folder can be found by it.
fn check_name_is_unicode(name: &str, own_folder: &Path) -> Result<()> {
    if name.contains(char::REPLACEMENT_CHARACTER) && !own_folder.exists() {
        bail!(
            "the name of the problem `{name}` is not valid UTF-8",
            help = "rename it"
        );
    }
    Ok(())
}

/// Applies the `[expect]` table. A main solution is always expected to pass.
fn set_expectations(solutions: &mut [Solution], settings: &Settings) {
    for solution in solutions {
        if !solution.is_main {
            solution.expectation = settings.expect.of_solution(&solution.names.short);
        }
    }
}

/// Gives each solution the grader for its language. The reference, which is the trusted solution
/// among the tools, needs one too.
fn attach_graders(solutions: &mut [Solution], files: &mut ProblemFiles) {
    for solution in solutions {
        solution.source.take_grader_from(&files.graders);
    }
    if let Some(mut reference) = files.tools.get(Role::Reference).cloned() {
        reference.take_grader_from(&files.graders);
        files.tools.set(Role::Reference, Some(reference));
    }
}

/// Whether solutions will be started so many times that they should be built to start quickly.
/// That is so if there are many cases, or a generator to make them. The cases that `judge stress`
/// saves do not count, so that saving one does not change the build.
fn solutions_run_often(files: &ProblemFiles) -> bool {
    let cases = files.cases.iter();
    let case_count = cases
        .filter(|case| !case.name.contains(STRESS_PREFIX))
        .count();
    case_count >= MANY_CASES || files.tools.has(Role::Generator)
}

/// Whether a whole contest seems to be stored as one problem. There is then no main solution, and
/// some further one is named like a folder of cases, as with `solutions/abc/a.py` and
/// `cases/abc/a/1.in`.
fn looks_like_a_contest(solutions: &[Solution], cases: &[Case]) -> bool {
    if solutions.iter().any(|solution| solution.is_main) {
        return false;
    }
    solutions.iter().any(|solution| {
        let solution_name = Path::new(&solution.names.short).with_extension("");
        let mut case_folders = cases
            .iter()
            .filter_map(|case| Path::new(&case.name).parent());
        case_folders.any(|folder| folder.starts_with(&solution_name))
    })
}
