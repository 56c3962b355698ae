//! Turns what was typed into problems, solutions and cases.

use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::{Path, PathBuf};

use glob::Pattern;

use crate::compile::Source;
use crate::error::{Error, Message, Result, bail, error};
use crate::files::{Shown, lowercase_extension};
use crate::problem::{Case, Problem, Solution};
use crate::process::filesystem::real_path;
use crate::results::ShardHeader;
use crate::scoring::Coverage;
use crate::text::{natural_order, suggest};
use crate::workspace::advice;
use crate::workspace::layout::{SOLUTIONS, WORKSPACE_FILE, Workspace};
use crate::workspace::listing::Listing;
use crate::workspace::load::problem as load;
use crate::workspace::loose::folder::LooseFolder;
use crate::workspace::names::lookalikes::{Lookalike, Purpose};
use crate::workspace::select::shard::Shard;
use crate::workspace::unused::strays::Strays;

#[derive(Clone, Default)]
pub struct SelectionRequest {
    /// Names, globs or paths. None means all.
    pub problems: Vec<String>,
    pub solutions: Vec<PathBuf>,
    pub cases: Vec<String>,
    pub shard: Option<Shard>,
    /// Leaves out all other problems, whatever else is asked for.
    pub only: Option<BTreeSet<String>>,
}

impl SelectionRequest {
    pub fn problem(name: &str) -> Self {
        Self {
            problems: vec![name.to_owned()],
            ..Self::default()
        }
    }

    pub fn solution(file: &Option<PathBuf>) -> Self {
        Self {
            solutions: file.iter().cloned().collect(),
            ..Self::default()
        }
    }
}

#[derive(Default)]
pub struct Selection {
    pub problems: Vec<Problem>,
    /// One broken problem does not keep the others from being judged.
    pub errors: Vec<Error>,
    pub notes: Vec<Message>,
    pub shard: Option<ShardHeader>,
}

/// Which solutions of a problem were asked for.
#[derive(Default)]
struct Wanted {
    all: bool,
    files: Vec<PathBuf>,
}

impl Workspace {
    pub fn select(&self, request: &SelectionRequest) -> Result<Selection> {
        let mut selection = Selection::default();
        let listing = Listing::read(self)?;
        let is_everything = request.problems.is_empty();
        if is_everything {
            selection.notes = listing.notes_on_unjudged(self);
        }
        let layers = self
            .config
            .defaults
            .iter()
            .map(|(origin, layer)| (&**origin, layer));
        let layers = layers.chain([("the command line", &self.flags)]);
        selection
            .notes
            .extend(layers.filter_map(|(origin, layer)| layer.wide_tolerance(origin)));
        let wanted = self.wanted(request, &listing.names, &listing.loose)?;
        let mut names: Vec<&String> = listing.names.iter().chain(wanted.keys()).collect();
        names.sort_by(|a, b| natural_order(a, b));
        names.dedup();
        let is_named = wanted.len() == 1 && !is_everything;
        let strays = Strays::find(self, &listing)?;
        if is_everything {
            selection
                .notes
                .extend(strays.note_on_left_out(self, &listing));
        }
        for &name in &names {
            let Some(wanted) = wanted.get(name) else {
                continue;
            };
            if request
                .only
                .as_ref()
                .is_some_and(|only| !only.contains(name))
            {
                continue;
            }
            let loaded = load::problem(self, name, &listing, is_named, &mut selection.notes)
                .and_then(|problem| self.narrow(problem, wanted));
            match loaded {
                Ok(mut problem) => {
                    strays.note_owned(self, &mut problem, &mut selection.notes);
                    selection.problems.push(problem);
                }
                Err(error) => selection.errors.push(error),
            }
            if wanted.all {
                selection
                    .notes
                    .extend(listing.note_on_displaced(self, name));
            }
        }
        // A problem that could not be loaded may well use the files that the others do not.
        if selection.errors.is_empty() || !selection.problems.is_empty() {
            strays.note_shared(
                self,
                &mut selection.problems,
                is_everything,
                &mut selection.notes,
            );
        }
        if self.is_flat() {
            let example = selection
                .problems
                .first()
                .map_or("a", |problem| &problem.name);
            selection
                .notes
                .extend(listing.loose.notes_on_orphans(example));
        }
        // Several problems may have the same thing to say.
        let mut said: HashSet<String> = HashSet::new();
        selection
            .notes
            .retain(|note| said.insert(note.text.clone()));
        if selection.problems.len() == names.len() && wanted.values().all(|it| it.all) {
            let all = load::further_names(selection.problems.iter().flat_map(|it| &it.solutions));
            let folder = format!("{SOLUTIONS}/<problem>");
            let own = self
                .config
                .defaults
                .iter()
                .filter(|(origin, _)| origin == WORKSPACE_FILE);
            selection
                .notes
                .extend(own.flat_map(|(origin, it)| it.unmatched_globs(origin, &folder, &all)));
        }
        if selection.errors.is_empty() || !selection.problems.is_empty() {
            keep_cases(&mut selection.problems, &request.cases)?;
        }
        if let Some(shard) = request.shard {
            selection.shard = Some(shard.header(&selection.problems));
            shard.keep(&mut selection.problems);
        }
        Ok(selection)
    }

    /// Whether one slip of the finger would make `typed` the name of a problem.
    pub fn nearly_knows(&self, typed: &str) -> bool {
        let is_near = |name: &String| strsim::damerau_levenshtein(typed, name) <= 1;
        Listing::read(self).is_ok_and(|listing| listing.names.iter().any(is_near))
    }

    pub fn knows(&self, typed: &str) -> bool {
        Listing::read(self).is_ok_and(|listing| {
            self.wanted(
                &SelectionRequest::problem(typed),
                &listing.names,
                &listing.loose,
            )
            .is_ok()
        })
    }

    /// The single problem that `request` names, and the notes on its files.
    pub fn select_one(&self, request: &SelectionRequest) -> Result<(Problem, Vec<Message>)> {
        let Selection {
            mut problems,
            mut errors,
            notes,
            ..
        } = self.select(request)?;
        match (errors.pop(), problems.pop()) {
            (Some(error), _) => Err(error),
            (None, Some(problem)) if problems.is_empty() => Ok((problem, notes)),
            _ => {
                bail!(
                    "`{}` is not a single problem",
                    request.problems.join(" "),
                    help = "name one"
                )
            }
        }
    }

    /// The program at a path that was typed.
    pub fn named_source(&self, typed: &Path) -> Result<Source> {
        let path = self.existing_path(typed)?;
        self.source(&path)?
            .ok_or_else(|| self.unknown_language(&path))
    }

    /// A path from the current folder, or else from the workspace or its solutions, as reports print them.
    fn existing_path(&self, typed: &Path) -> Result<PathBuf> {
        let path = [Path::new(""), &self.root, &self.solutions_folder()]
            .map(|base| base.join(typed))
            .into_iter()
            .find(|path| path.exists());
        let missing = || {
            error!(
                "there is no file {}",
                typed.shown(),
                help = "check the path"
            )
        };
        let path = std::path::absolute(path.ok_or_else(missing)?)?;
        // Links inside the workspace keep their names.
        let is_plain =
            path.starts_with(&self.root) && !path.components().any(|part| part.as_os_str() == "..");
        Ok(match (path.parent(), path.file_name()) {
            (Some(parent), Some(name)) if !is_plain => real_path(parent)?.join(name),
            _ => path.components().collect(),
        })
    }

    /// The problem that a file or folder belongs to, going by its place or its name.
    fn owner<'a>(&self, path: &Path, names: &'a [String]) -> Option<&'a String> {
        let bases = [self.solutions_folder(), self.cases_folder()];
        let below = bases.iter().find_map(|base| path.strip_prefix(base).ok());
        let first = Path::new(below.map_or(path.file_name(), |rest| rest.iter().next())?);
        let named =
            |candidate: &std::ffi::OsStr| names.iter().find(|name| candidate == name.as_str());
        named(first.as_os_str()).or_else(|| named(first.file_stem()?))
    }

    fn wanted(
        &self,
        request: &SelectionRequest,
        names: &[String],
        loose: &LooseFolder,
    ) -> Result<HashMap<String, Wanted>> {
        let mut wanted: HashMap<String, Wanted> = HashMap::new();
        for typed in &request.problems {
            let mut matched = matching(typed, names, String::as_str);
            let path = self
                .existing_path(Path::new(typed))
                .ok()
                .filter(|_| matched.is_empty());
            if path.as_ref() == Some(&self.root) && self.is_flat() {
                matched.extend(names);
            } else if matched.is_empty() && loose.problem_of(typed) == Some(typed) {
                matched.push(typed);
            } else if let Some(other) = path
                .as_ref()
                .filter(|it| self.is_flat() && it.is_file() && self.is_judged_elsewhere(it))
            {
                let (other, here) = (self.label(other), self.root.shown());
                bail!(
                    "{other} has its own cases, and {here} has others",
                    help = "judge one folder at a time"
                );
            }
            let path = path.or_else(|| loose.solutions_of(typed).first().cloned());
            if matched.is_empty() {
                let owner = |path: &Path| {
                    self.owner(path, names)
                        .map(String::as_str)
                        .or(loose.problem_at(path))
                };
                if let Some(file) = &path
                    && file.is_file()
                    && owner(file).is_none()
                    && Lookalike::of(self, file)
                        .is_some_and(|file| file.purpose == Purpose::Solution)
                {
                    return Err(self.unknown_language(file));
                }
                let Some((name, path)) = path.and_then(|it| Some((owner(&it)?, it))) else {
                    let help = suggest(typed, names.iter().map(String::as_str));
                    bail!("no problem matches `{typed}`", help = "{help}");
                };
                let entry = wanted.entry(name.to_owned()).or_default();
                entry.all |= path.starts_with(self.cases_folder())
                    && self.config.languages.of(&path).is_none();
                entry.files.push(path);
            }
            matched
                .into_iter()
                .for_each(|it| wanted.entry(it.clone()).or_default().all = true);
        }
        let files = request
            .solutions
            .iter()
            .map(|file| self.existing_path(file));
        let files: Vec<PathBuf> = files.collect::<Result<_>>()?;
        match (request.problems.is_empty(), files.is_empty()) {
            (true, true) => names
                .iter()
                .for_each(|it| wanted.entry(it.clone()).or_default().all = true),
            (false, true) => {}
            (false, false) => wanted
                .values_mut()
                .for_each(|it| (it.all, it.files) = (false, files.clone())),
            (true, false) => {
                for file in files {
                    let sole = names.first().filter(|_| names.len() == 1);
                    let Some(name) = self.owner(&file, names).or(sole) else {
                        let label = self.label(&file);
                        bail!(
                            "which problem does {label} solve?",
                            help = "name the problem too"
                        );
                    };
                    wanted.entry(name.clone()).or_default().files.push(file);
                }
            }
        }
        Ok(wanted)
    }

    fn narrow(&self, mut problem: Problem, wanted: &Wanted) -> Result<Problem> {
        let is_at = |solution: &Solution, path: &PathBuf| solution.source.path.starts_with(path);
        problem
            .solutions
            .retain(|it| wanted.all || wanted.files.iter().any(|file| is_at(it, file)));
        for file in wanted.files.iter().filter(|_| !wanted.all) {
            if !problem
                .solutions
                .iter()
                .any(|solution| is_at(solution, file))
            {
                let mut source = self.named_source(file)?;
                source.take_grader_from(&problem.graders);
                problem
                    .solutions
                    .push(Solution::main(self.names(&problem.name, &source), source));
            }
        }
        Ok(problem)
    }
}

/// The one solution that a command such as `stress` or `bundle` is about.
pub fn sole_solution(problem: &Problem) -> Result<&Solution> {
    let Problem {
        name, solutions, ..
    } = problem;
    let main: Vec<&Solution> = solutions
        .iter()
        .filter(|solution| solution.is_main)
        .collect();
    match (&solutions[..], &main[..]) {
        ([], _) => Err(advice::no_solution(problem)),
        ([only], _) | (_, &[only]) => Ok(only),
        ([first, ..], _) => {
            let help = format!(
                "name one in place of the problem, such as {}",
                first.source.label
            );
            bail!("{name} has several solutions", help = "{help}")
        }
    }
}

/// The item with exactly this name, so that brackets need no escape, or else what the glob matches.
fn matching<'a, T>(typed: &str, items: &'a [T], name: impl Fn(&T) -> &str) -> Vec<&'a T> {
    if let Some(item) = items.iter().find(|item| name(item) == typed) {
        return vec![item];
    }
    let Ok(glob) = Pattern::new(typed) else {
        return Vec::new();
    };
    items
        .iter()
        .filter(|item| glob.matches(name(item)))
        .collect()
}

/// A case is chosen by its name, a glob, its group or its input's path.
fn chosen<'a>(
    typed: &str,
    Problem {
        name,
        cases,
        placement,
        ..
    }: &'a Problem,
) -> Vec<&'a Case> {
    let by_name = matching(typed, cases, |case| &case.name);
    if !by_name.is_empty() {
        return by_name;
    }
    let is_path = lowercase_extension(Path::new(typed)) == "in";
    let is_chosen = |case: &&Case| {
        // Among loose cases, `1` means `a1`, `a_1` or `test/1`.
        let before = case.name.strip_suffix(typed).filter(|_| placement.is_loose);
        let is_own = |before: &str| {
            before
                .trim_end_matches(['_', '-', '.'])
                .eq_ignore_ascii_case(name)
        };
        before.is_some_and(|before| before.ends_with('/') || is_own(before))
            || Path::new(&case.name).starts_with(typed)
            || is_path && Path::new(&case.label).ends_with(typed)
    };
    cases.iter().filter(is_chosen).collect()
}

fn keep_cases(problems: &mut Vec<Problem>, globs: &[String]) -> Result<()> {
    if globs.is_empty() {
        return Ok(());
    }
    let is_unmatched = |glob: &&String| problems.iter().all(|it| chosen(glob, it).is_empty());
    if let Some(unmatched) = globs.iter().find(is_unmatched) {
        let names = problems
            .iter()
            .flat_map(|problem| &problem.cases)
            .map(|case| &*case.name);
        bail!(
            "no case matches `{unmatched}`",
            help = "{}",
            suggest(unmatched, names)
        );
    }
    problems.retain_mut(|problem| {
        let kept = globs.iter().flat_map(|glob| chosen(glob, problem));
        let kept: HashSet<String> = kept.map(|case| case.name.clone()).collect();
        if kept.len() < problem.cases.len() {
            problem.coverage = Coverage::Chosen;
        }
        problem.cases.retain(|case| kept.contains(&case.name));
        !kept.is_empty()
    });
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Tools;
    use crate::settings::Settings;

    fn problem(cases: &[&str]) -> Problem {
        let case = |name: &&str| Case {
            name: name.to_string(),
            label: format!("cases/p/{name}.in"),
            ..Case::generated(b"")
        };
        Problem {
            name: "p".into(),
            folder: "cases/p".into(),
            settings: Settings::built_in(),
            cases: cases.iter().map(case).collect(),
            coverage: Coverage::All,
            runs_often: false,
            scheme: None,
            graders: Vec::new(),
            placement: Default::default(),
            spec: None,
            variant: crate::compile::Variant::Optimised,
            solutions: Vec::new(),
            tools: Tools::none(),
            unused_tools: Vec::new(),
        }
    }

    fn names(problems: &[Problem]) -> Vec<&str> {
        problems
            .iter()
            .flat_map(|problem| &problem.cases)
            .map(|case| case.name.as_str())
            .collect()
    }

    #[test]
    fn a_case_is_chosen_by_name_glob_group_or_path() {
        for (typed, chosen) in [
            ("a[1]", "a[1]"),
            ("a?", "a1"),
            ("*1", "a1 big/1"),
            ("big", "big/1 big/2"),
            ("p/big/2.in", "big/2"),
        ] {
            let mut problems = vec![problem(&["a1", "a[1]", "big/1", "big/2", "bigger"])];
            keep_cases(&mut problems, &[typed.to_owned()]).unwrap();
            assert_eq!(names(&problems).join(" "), chosen, "{typed}");
            assert_eq!(problems[0].coverage, Coverage::Chosen);
        }
    }

    #[test]
    fn a_glob_has_to_match_in_some_problem() {
        let mut problems = vec![problem(&["sample"]), problem(&["secret"])];
        let error = keep_cases(&mut problems, &["smaple".to_owned()]).unwrap_err();
        assert_eq!(error.message().help.unwrap(), "did you mean `sample`?");
        keep_cases(&mut problems, &["sample".to_owned()]).unwrap();
        assert_eq!((problems.len(), problems[0].coverage), (1, Coverage::All));
    }

    #[test]
    fn shards_share_out_every_case_once() {
        let shares = ["1/2", "2/2"].map(|shard| {
            let mut problems = vec![problem(&["a", "b", "c"]), problem(&["d"])];
            shard.parse::<Shard>().unwrap().keep(&mut problems);
            names(&problems).concat()
        });
        assert_eq!(shares, ["ac", "bd"]);
    }
}
