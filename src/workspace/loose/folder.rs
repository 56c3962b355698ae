//! Problems that are outside `solutions/`: sources with their cases beside them, and cargo's binaries.

use std::collections::{BTreeMap, HashSet};
use std::io::Read;
use std::path::{Path, PathBuf};

use crate::compile::Grader;
use crate::error::{Message, Result};
use crate::files::{Entry, children, is_header, open_ordinary, relative, sorted, walk};
use crate::problem::Role;
use crate::process::filesystem::is_executable;
use crate::text::natural_order;
use crate::workspace::layout::Workspace;
use crate::workspace::load::cases::Side;
use crate::workspace::loose::cases::{CASE_FOLDERS, CaseFile, Claim, LooseCases, Share};
use crate::workspace::names::lookalikes::{Lookalike, Purpose, role_called};
use crate::workspace::names::stems::{SEPARATORS, StemIndex, is_one_of, stem_of, without_number};

pub const BINARIES: &str = "src/bin";
/// Sources with these names serve a problem, and are none themselves.
const HELPERS: &str =
    "grader gen generate brute naive slow template build library lib stress test sample random";
/// The source `a_stress.py` serves `a`. One such as `prime_test.py` may well be a problem of its own.
const HELPER_ENDINGS: &str = "grader gen generate brute naive slow stress";

#[derive(Default)]
pub struct LooseFolder {
    /// The sources with each stem.
    sources: BTreeMap<String, Vec<PathBuf>>,
    stems: StemIndex,
    /// The stems of the sources that may have cases of their own.
    claimants: StemIndex,
    /// The problems' names, in natural order.
    problems: Vec<String>,
    /// The problem that takes the files that do not say whose they are.
    sole_problem: Option<String>,
    pub cases: LooseCases,
    /// The names of the C and C++ headers, which graders may include.
    pub headers: HashSet<String>,
    /// The files and folders that are neither sources nor cases.
    pub others: Vec<Entry>,
}

impl Workspace {
    pub(in crate::workspace) fn loose_folder(&self) -> Result<LooseFolder> {
        let read = LooseFolder::read(self, &self.root);
        // What else lies in a proper workspace is no reason to stop.
        if self.is_flat() {
            read
        } else {
            Ok(read.unwrap_or_default())
        }
    }

    /// The problem's solution, if it is a loose source or one of cargo's binaries.
    pub fn solution_elsewhere(&self, name: &str) -> Result<Option<PathBuf>> {
        if self.solution_extension(name)?.is_some() {
            return Ok(None);
        }
        let loose = self.loose_folder()?;
        let is_problem = self.is_flat() || loose.cases.has_input_for(name);
        let mut sources = loose.solutions_of(name).iter();
        Ok(sources
            .find(|path| is_problem || path.starts_with(self.root.join(BINARIES)))
            .cloned())
    }
}

impl LooseFolder {
    pub fn read(workspace: &Workspace, root: &Path) -> Result<Self> {
        let mut folder = Self::default();
        let case_files = folder.gather(workspace, root)?;
        folder.stems = StemIndex::of(folder.sources.keys());
        folder.claimants = StemIndex::of(
            folder
                .sources
                .keys()
                .filter(|stem| folder.may_have_cases(stem)),
        );
        folder.cases = LooseCases::share_out(case_files, &folder.claimants);
        folder.problems = folder.find_problems();
        folder.sole_problem = folder.find_sole_problem(workspace);
        Ok(folder)
    }

    /// Sorts the folder's files by kind, and returns the inputs and answers.
    fn gather(&mut self, workspace: &Workspace, root: &Path) -> Result<Vec<CaseFile>> {
        let mut case_files: Vec<CaseFile> = Vec::new();
        for entry in children(root)? {
            let label = relative(&entry.path, root);
            if entry.is_folder && CASE_FOLDERS.contains(&&*label) {
                for file in sorted(walk(&entry.path, |_| true)?) {
                    let label = relative(&file.path, root);
                    if is_case_file(&file) {
                        let name = stem_of(label.split('/').nth(1).unwrap_or_default().as_ref());
                        case_files.push(CaseFile {
                            name,
                            label,
                            entry: file,
                        });
                    } else if !file.is_folder {
                        self.others.push(file);
                    }
                }
            } else if label == "Cargo.toml" {
                for Entry {
                    path, is_folder, ..
                } in children(&root.join(BINARIES))?
                {
                    let main = if is_folder {
                        path.join("main.rs")
                    } else {
                        path.clone()
                    };
                    if main.is_file() && main.extension() == Some("rs".as_ref()) {
                        self.sources.entry(stem_of(&path)).or_default().push(main);
                    }
                }
            } else if !entry.is_folder && workspace.has_language(&entry.path) {
                self.sources
                    .entry(stem_of(&entry.path))
                    .or_default()
                    .push(entry.path);
            } else if is_case_file(&entry) {
                case_files.push(CaseFile {
                    name: stem_of(&entry.path),
                    label,
                    entry,
                });
            } else if is_header(&entry.path) {
                self.headers.insert(label);
            } else if entry.is_folder || Side::of(&entry.path).is_none() {
                self.others.push(entry);
            }
        }
        Ok(case_files)
    }

    /// `a_stress.py` may not, or it would take the `a_stress_1.in` that was saved for `a`.
    fn may_have_cases(&self, stem: &str) -> bool {
        let serves = |base: &&str| {
            is_one_of(without_number(&stem[base.len() + 1..]), HELPER_ENDINGS) && !is_helper(base)
        };
        !is_helper(stem) && !self.stems.extended_by(stem).iter().any(serves)
    }

    fn find_problems(&self) -> Vec<String> {
        let mut names: Vec<String> = self.sources.keys().cloned().collect();
        names.retain(|stem| !is_helper(stem) && self.problem_of(stem) == Some(stem));
        let is_problem = |stem: &String| self.cases.has_input_for(stem) || !self.is_tool_name(stem);
        // With nothing else here, even `check.py` must be the solution.
        if names.iter().any(is_problem) {
            names.retain(is_problem);
        }
        names.sort_by(|a, b| natural_order(a, b));
        names
    }

    /// Whether a stem is like `check`, `gen2`, `checker_old`, or `brute_a` beside `a`.
    fn is_tool_name(&self, stem: &str) -> bool {
        let Some((first, rest)) = stem.split_once(SEPARATORS) else {
            return role_called(stem).is_some();
        };
        role_called(stem).is_some()
            || Role::named_by(first.as_ref()).is_some()
            || role_called(first).is_some() && !self.stems.spellings(rest).is_empty()
    }

    /// A template that was only just started takes nothing away from the problem that was here.
    fn find_sole_problem(&self, workspace: &Workspace) -> Option<String> {
        if let [only] = &self.problems[..] {
            return Some(only.clone());
        }
        let is_written = |name: &&String| {
            self.solutions_of(name)
                .iter()
                .any(|path| !workspace.is_template(path))
        };
        let mut written = self.problems.iter().filter(is_written);
        match (written.next(), written.next()) {
            (Some(only), None) => Some(only.clone()),
            _ => None,
        }
    }

    pub fn has_cases(&self) -> bool {
        !self.cases.is_empty() && !self.sources.is_empty()
    }

    /// Whether programs lie beside cases here, even if the judge cannot use them by these names.
    pub fn looks_like_problems(&self, workspace: &Workspace) -> bool {
        let has = |purpose: Purpose| {
            let files = self.others.iter().filter(|entry| !entry.is_folder);
            let mut lookalikes = files.filter_map(|file| Lookalike::of(workspace, &file.path));
            lookalikes.any(|lookalike| lookalike.purpose == purpose)
        };
        (!self.sources.is_empty() || has(Purpose::Solution))
            && (!self.cases.is_empty() || has(Purpose::Case))
    }

    /// The problem that the source `stem` solves: `a_slow.py` solves `a`, unless it has its own cases.
    pub fn problem_of(&self, stem: &str) -> Option<&str> {
        let (own, _) = self.sources.get_key_value(stem)?;
        if self.cases.has_input_for(stem) {
            return Some(own);
        }
        let shorter = self.stems.extended_by(stem);
        let with_cases = shorter.iter().rfind(|base| self.cases.has_input_for(base));
        let shortest = shorter.iter().rfind(|base| base.len() == shorter[0].len());
        Some(with_cases.or(shortest).copied().unwrap_or(own))
    }

    pub fn problem_at(&self, path: &Path) -> Option<&str> {
        // A binary of cargo's may be a folder with a `main.rs`.
        let mut stems = path.ancestors().take(2).map(stem_of);
        self.problem_of(&stems.find(|stem| self.solutions_of(stem).iter().any(|own| own == path))?)
    }

    pub fn problems(&self) -> &[String] {
        &self.problems
    }

    pub fn is_problem(&self, name: &str) -> bool {
        self.problems
            .binary_search_by(|problem| natural_order(problem, name))
            .is_ok()
    }

    /// Whether files that do not say whose they are must be this problem's.
    pub fn is_alone(&self, name: &str) -> bool {
        self.problems.is_empty() || self.sole_problem.as_deref() == Some(name)
    }

    pub fn solutions_of(&self, name: &str) -> &[PathBuf] {
        self.sources.get(name).map_or(&[], Vec::as_slice)
    }

    /// The sources that are no problem's own solution.
    pub fn side_sources(&self) -> impl Iterator<Item = &PathBuf> {
        self.sources
            .iter()
            .filter(|(stem, _)| !self.is_problem(stem))
            .flat_map(|(_, paths)| paths)
    }

    /// All solutions, with others such as `a_slow.py`, but no tools.
    pub fn attempts(&self) -> Vec<Attempt<'_>> {
        let mut attempts: Vec<Attempt> = Vec::new();
        for (stem, paths) in &self.sources {
            let Some(problem) = self.problem_of(stem) else {
                continue;
            };
            let ending = stem.get(problem.len() + 1..).unwrap_or_default();
            let is_tool = ending != "slow" && (is_helper(ending) || role_called(ending).is_some());
            if self.is_problem(problem) && !is_tool {
                let is_main = stem == problem;
                attempts.extend(paths.iter().map(|path| Attempt {
                    problem,
                    path,
                    is_main,
                }));
            }
        }
        attempts
    }

    /// Such as `a_checker.py`, or else with `is_alone` plain `checker.py`.
    pub fn tool_of(&self, name: &str, role: Role, is_alone: bool) -> Option<&PathBuf> {
        self.helpers_of(name, role.name(), is_alone)
            .first()
            .copied()
    }

    /// Such as `a_grader.cpp`, and with `is_alone` plain `grader.cpp`, in any language.
    pub fn graders_of(&self, name: &str, is_alone: bool) -> Vec<&PathBuf> {
        self.helpers_of(name, Grader::NAME, is_alone)
    }

    fn helpers_of(&self, name: &str, word: &str, is_alone: bool) -> Vec<&PathBuf> {
        let mut wanted = SEPARATORS
            .map(|between| format!("{name}{between}{word}"))
            .to_vec();
        if is_alone {
            wanted.push(word.to_owned());
        }
        let stems = wanted.iter().flat_map(|stem| self.stems.spellings(stem));
        stems.flat_map(|stem| self.solutions_of(stem)).collect()
    }

    /// With `may_guess`, a problem that has no cases of its own takes those that are nobody's.
    pub fn share_of(&self, name: &str, may_guess: bool, notes: &mut Vec<Message>) -> Share {
        let claim = if self.is_alone(name) {
            Claim::Alone
        } else if may_guess {
            Claim::Named
        } else if let Some(other) = &self.sole_problem
            && self.is_problem(name)
        {
            Claim::LeftTo(other)
        } else {
            Claim::None
        };
        // Without its one neighbour, it would have been alone.
        if self.problems.len() == 2 || may_guess && !self.cases.has_input_for(name) {
            notes.extend(self.cases.note_on_claimed_nameless(name));
        }
        self.cases.share_of(name, claim, notes)
    }

    /// The notes on the cases that no problem can take. `example` is the name of a problem.
    pub fn notes_on_orphans(&self, example: &str) -> Vec<Message> {
        self.cases.notes_on_orphans(&self.claimants, example)
    }

    /// The source that would take a new case of `name` that is called `case`, if that is another.
    pub fn rival_for(&self, name: &str, case: &str) -> Option<&PathBuf> {
        let owner = self.claimants.namesakes(case).pop()?;
        if owner == name {
            None
        } else {
            self.solutions_of(owner).first()
        }
    }
}

/// A source that solves a problem.
pub struct Attempt<'a> {
    pub problem: &'a str,
    pub path: &'a PathBuf,
    /// It has the problem's own name, and so is judged unasked.
    pub is_main: bool,
}

fn is_helper(stem: &str) -> bool {
    is_one_of(stem, HELPERS)
        || Role::ALL
            .iter()
            .any(|role| stem.eq_ignore_ascii_case(role.name()))
}

/// A compiled program is often called `a.out` or `b.out`, and is no answer.
fn is_case_file(
    Entry {
        path, is_folder, ..
    }: &Entry,
) -> bool {
    let is_program = || {
        let mut start = [0; 16];
        is_executable(path)
            && open_ordinary(path)
                .and_then(|mut file| file.read_exact(&mut start))
                .is_ok()
            && start.windows(2).any(|pair| pair == [0, 0])
    };
    !is_folder
        && Side::of(path).is_some()
        && !(path.extension() == Some("out".as_ref()) && is_program())
}
