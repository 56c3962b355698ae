//! Adds cases to a problem. `CaseAdder` numbers them, and does not add an input twice.

use std::collections::HashMap;
use std::ops::RangeInclusive;

use super::answers::{answer_files, answer_path, input_path, write_answer};
use crate::error::{Result, bail};
use crate::files::{
    Data, Existing, FileToWrite, WriteOutcome, children, digest, relative, write_all_or_none,
};
use crate::problem::{Case, Problem};
use crate::workspace::layout::{TEST_FOLDERS, Workspace};

/// The result of [`CaseAdder::add`]: the case that now has the input, whether new or old.
pub struct AddedCase {
    pub case: Case,
    /// This is false if the problem had the input already.
    pub is_new: bool,
    /// Whether the problem had the input already, but no answer, and was given this one.
    pub gained_answer: bool,
}

impl AddedCase {
    /// Stands for a case that the problem has already, and that stays as it is.
    pub fn existing(case: &Case) -> Self {
        Self {
            case: case.clone(),
            is_new: false,
            gained_answer: false,
        }
    }
}

/// Adds numbered cases to one problem, and never overwrites a case.
pub struct CaseAdder<'a> {
    workspace: &'a Workspace,
    problem: &'a Problem,
    name_prefix: String,
    next_number: u64,
    /// The cases that have been read or added, by the digest of their input.
    cases_by_digest: HashMap<u128, Case>,
    /// The existing cases that have not been hashed yet. To save reading them all, each is hashed
    /// only when an input of about its size is looked for.
    unread_cases: Vec<UnreadCase<'a>>,
}

struct UnreadCase<'a> {
    case: &'a Case,
    input_bytes: u64,
}

impl<'a> CaseAdder<'a> {
    /// Prepares to add cases whose names are `prefix` and a number above all that are in use.
    pub fn new(workspace: &'a Workspace, problem: &'a Problem, prefix: &str) -> Result<Self> {
        let name_prefix = format!("{}{prefix}", problem.placement.case_prefix);
        let mut highest_number = highest_number_after(&name_prefix, problem)?;
        // Cases beside a source are numbered in several styles, so the numbers of all styles count:
        // the case after `a1` is `a_2`.
        if problem.placement.is_loose && prefix.is_empty() {
            for number in problem.cases.iter().filter_map(final_number) {
                highest_number = highest_number.max(number);
            }
        }
        let mut unread_cases: Vec<UnreadCase> = Vec::new();
        for case in &problem.cases {
            let input_bytes = case.open_input(&problem.settings)?.size;
            unread_cases.push(UnreadCase { case, input_bytes });
        }
        Ok(Self {
            workspace,
            problem,
            name_prefix,
            next_number: u64::from(highest_number) + 1,
            cases_by_digest: HashMap::new(),
            unread_cases,
        })
    }

    /// Returns the case that has this input, if there is one.
    pub fn find(&mut self, input: &[u8]) -> Result<Option<Case>> {
        let sizes = possible_file_sizes(input);
        let is_candidate = |unread: &mut UnreadCase| sizes.contains(&unread.input_bytes);
        for unread in self.unread_cases.extract_if(.., is_candidate) {
            self.cases_by_digest
                .entry(input_digest(unread.case, self.problem)?)
                .or_insert_with(|| unread.case.clone());
        }
        let digest = input_digest(&Case::generated(input), self.problem)?;
        Ok(self.cases_by_digest.get(&digest).cloned())
    }

    /// Adds a case, unless one has this input already.
    /// Such a case keeps its answer, and gets this answer only if it has none.
    pub fn add(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<AddedCase> {
        let existing_case = self.find(input)?;
        let is_new = existing_case.is_none();
        let mut case = match existing_case {
            Some(case) => case,
            None => self.append(input, answer)?,
        };
        let mut gained_answer = false;
        if case.answer.is_none()
            && let Some(answer) = answer
        {
            let path = write_answer(self.problem, &case.name, answer, Existing::Keep)?;
            case.answer = Some(Data::File(path));
            gained_answer = true;
        }
        let digest = input_digest(&Case::generated(input), self.problem)?;
        self.cases_by_digest.insert(digest, case.clone());
        Ok(AddedCase {
            case,
            is_new,
            gained_answer,
        })
    }

    /// Adds a case under the next free number, even if the problem has its input already.
    pub fn append(&mut self, input: &[u8], answer: Option<&[u8]>) -> Result<Case> {
        let workspace = self.workspace;
        loop {
            let name = format!("{}{}", self.name_prefix, self.next_number);
            self.next_number += 1;
            let written =
                workspace.write_case(self.problem, &name, input, answer, Existing::Keep)?;
            if let Some(case) = written {
                return Ok(case);
            }
        }
    }
}

/// Returns the highest number that follows `prefix` in a name in the problem's folder, or else 0.
fn highest_number_after(prefix: &str, problem: &Problem) -> Result<u32> {
    let mut highest = 0;
    for entry in children(&problem.folder)? {
        let name = relative(&entry.path.with_extension(""), &problem.folder);
        if let Some(rest) = name.strip_prefix(prefix)
            && let Ok(number) = rest.parse::<u32>()
        {
            highest = highest.max(number);
        }
    }
    Ok(highest)
}

/// Returns the number that the name of a case ends in, if any.
fn final_number(case: &Case) -> Option<u32> {
    let digits = case
        .name
        .rsplit(|character: char| !character.is_ascii_digit())
        .next()?;
    digits.parse().ok()
}

/// Returns the sizes that a file can have if it reads as the same text as `input`.
fn possible_file_sizes(input: &[u8]) -> RangeInclusive<u64> {
    // At worst, a newline of one byte is spelled as CRLF in UTF-16.
    const MAX_GROWTH_FACTOR: u64 = 4;
    // This leaves room for a byte order mark and a final newline.
    const MAX_EXTRA_BYTES: u64 = 8;
    let size = input.len() as u64;
    size / MAX_GROWTH_FACTOR..=size * MAX_GROWTH_FACTOR + MAX_EXTRA_BYTES
}

fn input_digest(case: &Case, problem: &Problem) -> Result<u128> {
    let mut input = case.open_input(&problem.settings)?;
    Ok(digest(&mut input.reader)?)
}

impl Workspace {
    /// Checks that a new case called `case` would belong to `problem`. Where cases lie
    /// beside the sources, it may not: `a_big.in` would belong to `a_big.py`, if that exists.
    pub fn check_case_owner(&self, problem: &Problem, case: &str) -> Result<()> {
        if !problem.placement.is_loose || problem.case_named(case).is_some() {
            return Ok(());
        }
        let loose = self.loose_folder()?;
        // In each of `a.in`, `test/a.in` and `test/a/1.in`, the name `a` decides the owner.
        let deciding_name = match case.split_once('/') {
            None => case,
            Some((folder, rest)) if TEST_FOLDERS.contains(&folder) => {
                rest.split('/').next().unwrap_or(rest)
            }
            Some(_) => bail!(
                "{case}.in would not be judged in a plain folder",
                help = "choose a name with no / in it"
            ),
        };
        if let Some(other_source) = loose.other_owner_of_case(&problem.name, deciding_name) {
            bail!(
                "{case}.in would be a case of {}, and not of {}",
                self.label(other_source),
                problem.name,
                help = "choose another name with --name"
            );
        }
        Ok(())
    }

    /// Writes an input and its answer, either both or neither.
    /// The result is `None` if the name is taken and `existing` says to keep what is there.
    pub fn write_case(
        &self,
        problem: &Problem,
        name: &str,
        input: &[u8],
        answer: Option<&[u8]>,
        existing: Existing,
    ) -> Result<Option<Case>> {
        let input_path = input_path(problem, name);
        let answer_path = answer_path(problem, name);
        // An answer that is there already belongs to another input.
        if existing == Existing::Keep && answer_path.exists() {
            return Ok(None);
        }
        // The answer is written first, so that no input is ever seen without it.
        let mut files = match answer {
            Some(answer) => answer_files(&answer_path, problem.case_named(name), answer),
            None => Vec::new(),
        };
        files.push(FileToWrite {
            path: &input_path,
            bytes: input,
        });
        if write_all_or_none(&files, existing)? != WriteOutcome::Written {
            return Ok(None);
        }
        let mut case = Case {
            name: name.to_owned(),
            label: self.label(&input_path),
            input: Data::File(input_path),
            ..Case::generated(b"")
        };
        if answer_path.exists() {
            case.answer = Some(Data::File(answer_path));
        }
        Ok(Some(case))
    }
}
