//! Works out which problems a plain folder holds, and which sources solve or serve each of them.
//!
//! A *plain folder* is a workspace with no `cases/`. Its files are *loose*: they lie side by side,
//! and only their stems (their names without the extension) tell what they are.
//!
//! - `a.cpp` is the main solution of the problem `a`, and `a_2.cpp` is a further one.
//! - `a_checker.py`, `a_gen.py` and `brute.cpp` are *helpers*, which are not problems themselves.
//!   A helper with a role that the judge knows, such as the checker, is a *tool*.
//! - `checker.py` and `1.in` are *anonymous*: they do not say whose they are. They belong to a
//!   problem that is *alone* in the folder.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use super::cases::{AnonymousClaim, LooseCases, LooseFiles};
use super::contents::FolderContents;
use crate::compile::Grader;
use crate::error::{Message, Result};
use crate::files::Entry;
use crate::problem::Role;
use crate::text::natural_order;
use crate::workspace::layout::{CARGO_BINARIES, Workspace};
use crate::workspace::names::lookalikes::{Purpose, looks_like, role_suggested_by};
use crate::workspace::names::stems::{SEPARATORS, StemIndex, is_one_of, stem_of, without_number};

/// Sources with these stems are helpers, as are those that are named after a tool's role.
const HELPER_STEMS: &[&str] = &[
    "grader", "gen", "generate", "brute", "naive", "slow", "template", "build", "library", "lib",
    "stress", "test", "sample", "random",
];
/// A source such as `a_stress.py` is a helper of `a`. This list is shorter than the one above,
/// because a source such as `prime_test.py` may well be a problem of its own.
const HELPER_SUFFIXES: &[&str] = &[
    "grader", "gen", "generate", "brute", "naive", "slow", "stress",
];

/// The loose sources and cases of one folder.
#[derive(Default)]
pub struct LooseFolder {
    sources_by_stem: BTreeMap<String, Vec<PathBuf>>,
    /// The stems of all sources.
    stems: StemIndex,
    /// The stems of the sources that may have cases of their own, which helpers may not.
    case_owners: StemIndex,
    /// The names are in natural order, so `a2` comes before `a10`.
    problem_names: Vec<String>,
    /// The problem that is alone in the folder, and so takes the anonymous files.
    sole_problem: Option<String>,
    pub cases: LooseCases,
    /// The file names of the C and C++ headers, which a grader may include. A grader is code that
    /// is built together with each solution.
    pub headers: HashSet<String>,
    /// The files and folders that are not sources, cases or headers.
    pub other_entries: Vec<Entry>,
}

/// A loose source that solves a problem.
pub struct LooseSolution<'a> {
    pub problem: &'a str,
    pub path: &'a PathBuf,
    /// Whether it has the problem's own name. Any other solution is judged only if it is named.
    pub is_main: bool,
}

/// When a problem takes the anonymous cases of its folder.
#[derive(Clone, Copy, PartialEq)]
pub enum TakeAnonymous {
    OnlyIfAlone,
    /// The user asked for just this problem, so the cases are probably meant for it.
    AlsoIfItHasNoCases,
}

impl Workspace {
    /// Reads the loose files in the workspace's top folder.
    pub fn loose_folder(&self) -> Result<LooseFolder> {
        match LooseFolder::read(self, &self.root) {
            // A workspace that has `cases/` can be judged without its loose files.
            Err(_) if !self.is_plain_folder() => Ok(LooseFolder::default()),
            result => result,
        }
    }

    /// Returns the problem's solution if it is outside `solutions/`: either a source with its
    /// cases beside it, or one of cargo's binaries.
    pub fn solution_elsewhere(&self, problem: &str) -> Result<Option<PathBuf>> {
        if self.solution_extension(problem)?.is_some() {
            return Ok(None);
        }
        let loose = self.loose_folder()?;
        let is_loose_problem = self.is_plain_folder() || loose.cases.has_input_for(problem);
        for path in loose.sources_named(problem) {
            if is_loose_problem || path.starts_with(self.root.join(CARGO_BINARIES)) {
                return Ok(Some(path.clone()));
            }
        }
        Ok(None)
    }
}

impl LooseFolder {
    pub fn read(workspace: &Workspace, root: &Path) -> Result<Self> {
        let contents = FolderContents::read(workspace, root)?;
        let stems = StemIndex::new(contents.sources_by_stem.keys());
        let all_stems = contents.sources_by_stem.keys();
        let case_owners = StemIndex::new(all_stems.filter(|stem| may_own_cases(stem, &stems)));
        let mut folder = Self {
            cases: LooseCases::assign(contents.case_files, &case_owners),
            sources_by_stem: contents.sources_by_stem,
            stems,
            case_owners,
            problem_names: Vec::new(),
            sole_problem: None,
            headers: contents.headers,
            other_entries: contents.other_entries,
        };
        folder.problem_names = folder.find_problem_names();
        folder.sole_problem = folder.find_sole_problem(workspace);
        Ok(folder)
    }

    /// Lists the stems that are neither helpers nor further solutions of another source.
    fn find_problem_names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.sources_by_stem.keys().cloned().collect();
        names.retain(|stem| !is_helper(stem) && self.problem_solved_by(stem) == Some(stem));
        let is_likely_problem =
            |stem: &String| self.cases.has_input_for(stem) || !self.is_named_like_a_tool(stem);
        // Names like `check` are dropped only if another is left. Alone, `check.py` is a solution.
        if names.iter().any(is_likely_problem) {
            names.retain(is_likely_problem);
        }
        names.sort_by(|a, b| natural_order(a, b));
        names
    }

    /// Whether a stem is like `check`, `gen2`, `checker_old`, or `brute_a` beside `a`.
    fn is_named_like_a_tool(&self, stem: &str) -> bool {
        if role_suggested_by(stem).is_some() {
            return true;
        }
        let Some((first_word, rest)) = stem.split_once(SEPARATORS) else {
            return false;
        };
        Role::named_by(Path::new(first_word)).is_some()
            || (role_suggested_by(first_word).is_some() && !self.stems.spellings(rest).is_empty())
    }

    /// Finds the only problem, or else the only one that is more than an untouched template.
    /// That way, `judge new b` takes no files away from the problem that was here before.
    fn find_sole_problem(&self, workspace: &Workspace) -> Option<String> {
        if let [only] = &self.problem_names[..] {
            return Some(only.clone());
        }
        let mut written = self.problem_names.iter().filter(|name| {
            let mut sources = self.sources_named(name).iter();
            sources.any(|path| !workspace.is_untouched_template(path))
        });
        match (written.next(), written.next()) {
            (Some(only), None) => Some(only.clone()),
            _ => None,
        }
    }

    pub fn has_sources_and_cases(&self) -> bool {
        !self.cases.is_empty() && !self.sources_by_stem.is_empty()
    }

    /// Whether programs lie beside cases here, even if the judge cannot use them by these names.
    pub fn looks_like_problems(&self, workspace: &Workspace) -> bool {
        let has_lookalike = |purpose: Purpose| {
            self.other_entries
                .iter()
                .any(|entry| !entry.is_folder && looks_like(workspace, &entry.path, purpose))
        };
        let has_programs = !self.sources_by_stem.is_empty() || has_lookalike(Purpose::Solution);
        has_programs && (!self.cases.is_empty() || has_lookalike(Purpose::Case))
    }

    /// Returns the problem that the source `stem` solves, or `None` if there is no such source.
    /// `a_slow.py` beside `a.py` solves `a`, unless it has cases of its own.
    pub fn problem_solved_by(&self, stem: &str) -> Option<&str> {
        let (stem, _paths) = self.sources_by_stem.get_key_value(stem)?;
        if self.cases.has_input_for(stem) {
            return Some(stem);
        }
        // A base is a source whose stem this one extends, such as `a` for `a_slow`.
        let bases: Vec<&str> = self.stems.bases_of(stem);
        if let Some(longest_with_cases) = bases.iter().rfind(|base| self.cases.has_input_for(base))
        {
            return Some(longest_with_cases);
        }
        // No base has cases, so the shortest wins: `a_slow_2` solves `a`, and not `a_slow`. Among
        // bases that differ only in letter case, the last is the likeliest.
        match bases.iter().rfind(|base| base.len() == bases[0].len()) {
            Some(shortest) => Some(shortest),
            None => Some(stem),
        }
    }

    /// Returns the problem that the source at `path` solves, if it is one of this folder's.
    pub fn problem_solved_by_path(&self, path: &Path) -> Option<&str> {
        // The stem of `src/bin/a/main.rs` is the name of its folder.
        let file_and_folder = path.ancestors().take(2);
        for stem in file_and_folder.map(stem_of) {
            if self.sources_named(&stem).iter().any(|known| known == path) {
                return self.problem_solved_by(&stem);
            }
        }
        None
    }

    pub fn problem_names(&self) -> &[String] {
        &self.problem_names
    }

    fn is_problem(&self, name: &str) -> bool {
        self.problem_names
            .binary_search_by(|problem| natural_order(problem, name))
            .is_ok()
    }

    /// Whether the anonymous files must be this problem's, since there is no other.
    pub fn is_alone(&self, problem: &str) -> bool {
        self.problem_names.is_empty() || self.sole_problem.as_deref() == Some(problem)
    }

    /// Returns the sources with exactly this stem. There is one for each language.
    pub fn sources_named(&self, stem: &str) -> &[PathBuf] {
        match self.sources_by_stem.get(stem) {
            Some(paths) => paths,
            None => &[],
        }
    }

    /// Returns the helpers and the further solutions.
    pub fn sources_besides_main_solutions(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources_by_stem
            .iter()
            .filter(|(stem, _paths)| !self.is_problem(stem))
            .flat_map(|(_stem, paths)| paths)
    }

    /// Lists the main solutions and the further ones, such as `a_slow.py`, but no tools.
    pub fn solutions(&self) -> Vec<LooseSolution<'_>> {
        let mut solutions: Vec<LooseSolution> = Vec::new();
        for (stem, paths) in &self.sources_by_stem {
            let Some(problem) = self.problem_solved_by(stem) else {
                continue;
            };
            let suffix = suffix_after(problem, stem);
            // `slow` also suggests a reference, but `a_slow.py` is listed as a solution.
            let is_tool =
                suffix != "slow" && (is_helper(suffix) || role_suggested_by(suffix).is_some());
            if is_tool || !self.is_problem(problem) {
                continue;
            }
            for path in paths {
                solutions.push(LooseSolution {
                    problem,
                    path,
                    is_main: stem == problem,
                });
            }
        }
        solutions
    }

    /// Finds a tool that has the problem's name in its own, such as `a_checker.py`.
    pub fn named_tool(&self, problem: &str, role: Role) -> Option<&PathBuf> {
        self.named_helpers(problem, role.name()).first().copied()
    }

    /// Finds a tool such as `checker.py`, which only a problem that is alone may use.
    pub fn anonymous_tool(&self, role: Role) -> Option<&PathBuf> {
        self.sources_in_any_letter_case(role.name()).next()
    }

    /// Finds the graders such as `a_grader.cpp`, in all languages.
    pub fn named_graders(&self, problem: &str) -> Vec<&PathBuf> {
        self.named_helpers(problem, Grader::NAME)
    }

    /// Finds the graders such as `grader.cpp`, which only a problem that is alone may use.
    pub fn anonymous_graders(&self) -> Vec<&PathBuf> {
        self.sources_in_any_letter_case(Grader::NAME).collect()
    }

    /// Finds the sources whose stem is the problem's name, any separator, and `suffix`.
    fn named_helpers(&self, problem: &str, suffix: &str) -> Vec<&PathBuf> {
        let mut helpers: Vec<&PathBuf> = Vec::new();
        for separator in SEPARATORS {
            let stem = format!("{problem}{separator}{suffix}");
            helpers.extend(self.sources_in_any_letter_case(&stem));
        }
        helpers
    }

    fn sources_in_any_letter_case<'a>(
        &'a self,
        stem: &str,
    ) -> impl Iterator<Item = &'a PathBuf> + use<'a> {
        let spellings = self.stems.spellings(stem).iter();
        spellings.flat_map(|spelling| self.sources_named(spelling))
    }

    /// Returns the problem's inputs and answers, and adds notes on any that are a guess.
    pub fn case_files_for(
        &self,
        problem: &str,
        take_anonymous: TakeAnonymous,
        notes: &mut Vec<Message>,
    ) -> LooseFiles {
        let may_guess = take_anonymous == TakeAnonymous::AlsoIfItHasNoCases;
        let claim = if self.is_alone(problem) {
            AnonymousClaim::Alone
        } else if may_guess {
            AnonymousClaim::NamedByUser
        } else if let Some(other) = &self.sole_problem
            && self.is_problem(problem)
        {
            AnonymousClaim::LeftTo(other)
        } else {
            AnonymousClaim::NoClaim
        };
        // `1.in` may be meant for this problem, yet go to a source `1.py`. That is worth a note if
        // the problem has just one neighbour, or if the user named it and it has no input.
        let has_one_neighbour = self.problem_names.len() == 2;
        if (has_one_neighbour || (may_guess && !self.cases.has_input_for(problem)))
            && let Some(note) = self.cases.note_on_owned_but_anonymous_looking(problem)
        {
            notes.push(note);
        }
        self.cases.files_for(problem, claim, notes)
    }

    /// Returns the notes on the cases that are named after no problem here.
    pub fn notes_on_orphans(&self, example_problem: &str) -> Vec<Message> {
        self.cases
            .notes_on_orphans(&self.case_owners, example_problem)
    }

    /// Returns the source that would take a new case called `case` away from `problem`, if any.
    pub fn other_owner_of_case(&self, problem: &str, case: &str) -> Option<&PathBuf> {
        let owner = self.case_owners.likeliest_owner(case)?;
        if owner == problem {
            return None;
        }
        self.sources_named(owner).first()
    }
}

fn is_helper(stem: &str) -> bool {
    is_one_of(stem, HELPER_STEMS)
        || Role::ALL
            .iter()
            .any(|role| stem.eq_ignore_ascii_case(role.name()))
}

/// Whether cases may be named after this source. A helper owns none, or else `a_stress.py` would
/// take the `a_stress_1.in` that was saved for `a`.
fn may_own_cases(stem: &str, all_stems: &StemIndex) -> bool {
    if is_helper(stem) {
        return false;
    }
    let helps_another_source = all_stems.bases_of(stem).into_iter().any(|base| {
        let suffix = without_number(suffix_after(base, stem));
        is_one_of(suffix, HELPER_SUFFIXES) && !is_helper(base)
    });
    !helps_another_source
}

/// Returns what follows `base` and one separator in `stem`, such as `slow` for `a` and `a_slow`.
fn suffix_after<'a>(base: &str, stem: &'a str) -> &'a str {
    stem.get(base.len() + 1..).unwrap_or_default()
}
