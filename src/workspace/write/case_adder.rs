//! Adds numbered cases to a problem, never twice and never over another.

use std::collections::{HashMap, HashSet};

use std::path::{Path, PathBuf};

use crate::error::{Result, bail};
use crate::files::{
    Data, Existing, already_exists, children, digest, relative, walk, write_together,
};
use crate::problem::{Case, Problem};
use crate::process::filesystem::real_path;
use crate::workspace::layout::Workspace;
use crate::workspace::load::cases::Side;
use crate::workspace::loose::cases::CASE_FOLDERS;

pub struct Added {
    pub case: Case,
    /// False if the problem had this input already.
    pub is_new: bool,
    /// It had the input, and lacked the answer.
    pub gained_answer: bool,
}

pub struct CaseAdder<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    prefix: String,
    next_number: u64,
    known: HashMap<u128, Case>,
    /// Cases and their sizes. Each is read only once an input of about its size comes along.
    unread: Vec<(&'a Case, u64)>,
}

impl<'a> CaseAdder<'a> {
    /// New cases are named `prefix` and a number above all that are in use.
    pub fn new(workspace: &'a Workspace, problem: &'a Problem, prefix: &str) -> Result<Self> {
        let is_plain = problem.placement.is_loose && prefix.is_empty();
        let prefix = format!("{}{prefix}", problem.placement.case_prefix);
        // After `a1` comes `a_2`.
        let number = |case: &Case| {
            case.name
                .rsplit(|it: char| !it.is_ascii_digit())
                .next()?
                .parse::<u32>()
                .ok()
        };
        let others = problem.cases.iter().filter(|_| is_plain).filter_map(number);
        let names = children(&problem.folder)?
            .into_iter()
            .map(|entry| relative(&entry.path.with_extension(""), &problem.folder));
        let highest = names
            .filter_map(|name| name.strip_prefix(&prefix)?.parse::<u32>().ok())
            .chain(others)
            .max();
        let sized = |case: &'a Case| Ok((case, case.open_input(&problem.settings)?.size));
        let unread = problem.cases.iter().map(sized).collect::<Result<_>>()?;
        let next_number = highest.map_or(1, |number| u64::from(number) + 1);
        Ok(Self {
            workspace,
            problem,
            prefix,
            next_number,
            known: HashMap::new(),
            unread,
        })
    }

    /// The case that has this input.
    pub fn find(&mut self, input: &[u8]) -> Result<Option<Case>> {
        let settings = &self.problem.settings;
        // UTF-16 with CRLF is the longest spelling of a text.
        let sizes = input.len() as u64 / 4..=input.len() as u64 * 4 + 8;
        for (case, _) in self.unread.extract_if(.., |(_, size)| sizes.contains(size)) {
            self.known
                .entry(digest(&mut case.open_input(settings)?.reader)?)
                .or_insert_with(|| case.clone());
        }
        Ok(self.known.get(&self.digest_of(input)?).cloned())
    }

    fn digest_of(&self, input: &[u8]) -> Result<u128> {
        Ok(digest(
            &mut Case::generated(input)
                .open_input(&self.problem.settings)?
                .reader,
        )?)
    }

    /// A case that has the input already keeps its answer, and gets this one if it has none.
    pub fn add(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Added> {
        let found = self.find(input)?;
        let is_new = found.is_none();
        let mut case = found.map_or_else(|| self.append(input, answer), Ok)?;
        let gained = answer.filter(|_| case.answer.is_none());
        if let Some(answer) = gained {
            let path = write_answer(self.problem, &case.name, answer, Existing::Keep)?;
            case.answer = Some(Data::File(path));
        }
        self.known.insert(self.digest_of(input)?, case.clone());
        Ok(Added {
            case,
            is_new,
            gained_answer: gained.is_some(),
        })
    }

    /// Adds the case even if the problem has its input already.
    pub fn append(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Case> {
        loop {
            let name = format!("{}{}", self.prefix, self.next_number);
            self.next_number += 1;
            if let Some(case) =
                self.workspace
                    .write_case(self.problem, &name, input, answer, Existing::Keep)?
            {
                return Ok(case);
            }
        }
    }
}

impl Workspace {
    /// Refuses a name under which a new case would be another source's, as `a_big` is beside `a_big.py`.
    pub fn check_case_owner(&self, problem: &Problem, case: &str) -> Result<()> {
        if !problem.placement.is_loose || problem.case_named(case).is_some() {
            return Ok(());
        }
        let loose = self.loose_folder()?;
        let first = match case.split_once('/') {
            None => case,
            Some((folder, inner)) if CASE_FOLDERS.contains(&folder) => {
                inner.split('/').next().unwrap_or(inner)
            }
            Some(_) => bail!(
                "{case}.in would not be judged in a plain folder",
                help = "choose a name with no / in it"
            ),
        };
        match loose.rival_for(&problem.name, first) {
            Some(rival) => bail!(
                "{case}.in would be a case of {}, and not of {}",
                self.label(rival),
                problem.name,
                help = "choose another name with --name"
            ),
            None => Ok(()),
        }
    }

    /// `None` if the name is taken and is to be kept.
    pub fn write_case(
        &self,
        problem: &Problem,
        name: &str,
        input: &[u8],
        answer: Option<&[u8]>,
        existing: Existing,
    ) -> Result<Option<Case>> {
        let old = problem.case_named(name);
        let input_path = match old.map(|case| &case.input) {
            Some(Data::File(path)) => path.clone(),
            _ => problem.folder.join(format!("{name}.in")),
        };
        let answer_path = answer_path(problem, name);
        // An answer that is there belongs to another input.
        if existing == Existing::Keep && answer_path.exists() {
            return Ok(None);
        }
        // The answer is first, so that no input is ever seen without it.
        let mut files = answer.map_or(Vec::new(), |it| answer_files(&answer_path, old, it));
        files.push((&input_path, input));
        if !write_together(&files, existing)? {
            return Ok(None);
        }
        let answer = answer_path.exists().then_some(Data::File(answer_path));
        let (name, label) = (name.to_owned(), self.label(&input_path));
        Ok(Some(Case {
            name,
            label,
            input: Data::File(input_path),
            answer,
            ..Case::generated(b"")
        }))
    }
}

/// The answer files that links make part of several cases, which no one case may replace.
pub fn shared_answers(problem: &Problem) -> Result<HashSet<PathBuf>> {
    let may_hold_cases = |inner: &Path| {
        !problem.placement.is_loose
            || CASE_FOLDERS
                .iter()
                .any(|name| inner.starts_with(problem.folder.join(name)))
    };
    let mut answers = walk(&problem.folder, may_hold_cases)?;
    answers.retain(|entry| Side::of(&entry.path) == Some(Side::Answer));
    let mut shared: HashSet<PathBuf> = HashSet::new();
    for link in answers
        .into_iter()
        .map(|entry| entry.path)
        .filter(|path| path.is_symlink())
    {
        let target = real_path(&link).unwrap_or_default();
        if target.starts_with(&problem.folder)
            && target.with_extension("") != link.with_extension("")
        {
            shared.extend([target, link]);
        }
    }
    Ok(shared)
}

/// Returns its path.
pub fn write_answer(
    problem: &Problem,
    case: &str,
    answer: &[u8],
    existing: Existing,
) -> Result<PathBuf> {
    let path = answer_path(problem, case);
    let is_written = write_together(
        &answer_files(&path, problem.case_named(case), answer),
        existing,
    )?;
    if is_written {
        Ok(path)
    } else {
        Err(already_exists(&path))
    }
}

fn answer_files<'a>(
    path: &'a Path,
    old: Option<&'a Case>,
    answer: &'a [u8],
) -> Vec<(&'a Path, &'a [u8])> {
    let twins = old
        .into_iter()
        .flat_map(|case| &case.answer_twins)
        .map(PathBuf::as_path);
    twins.chain([path]).map(|path| (path, answer)).collect()
}

/// Where the answer of a case is, or would go.
pub fn answer_path(problem: &Problem, case: &str) -> PathBuf {
    let stem = match problem
        .case_named(case)
        .map(|case| (&case.input, &case.answer))
    {
        Some((_, Some(Data::File(answer)))) => return answer.clone(),
        Some((Data::File(input), _)) => input.clone(),
        _ => problem.folder.join(format!("{case}.in")),
    };
    let [usual, other] =
        [problem.placement.answer_extension(case), "ans"].map(|it| stem.with_extension(it));
    if other.exists() { other } else { usual }
}
