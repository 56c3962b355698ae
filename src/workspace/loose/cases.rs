//! Decides which source each case in a plain folder belongs to, and says where that is a guess.
//!
//! A *plain folder* has its sources and cases side by side. A source is known by its stem, which is
//! its file name without the extension. Every input or answer beside the sources is one of these:
//!
//! - *Owned*: it is named after a source, as `a_1.in` is after `a.cpp`.
//! - *Anonymous*: its name does not say whose it is, as with `1.in` or `sample2.in`.
//! - An *orphan*: it is named after something that is not here, as `b.in` is with no source `b`.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::error::Message;
use crate::files::Entry;
use crate::workspace::file_list::FileList;
use crate::workspace::layout::TEST_FOLDERS;
use crate::workspace::names::case_files::is_input;
use crate::workspace::names::stems::{SEPARATORS, StemIndex, is_number, is_one_of, without_number};

/// A case with one of these names, and perhaps a number, is anonymous.
const ANONYMOUS_NAMES: &[&str] = &[
    "in",
    "input",
    "sample",
    "example",
    "test",
    "case",
    "stress",
    "generated",
];

/// An input or an answer in a plain folder.
pub struct CaseFile {
    /// The name that may say whose the file is: its stem, or that of its folder in `test/`.
    pub name: String,
    /// The file's path from the plain folder.
    pub label: String,
    pub entry: Entry,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CaseLocation {
    /// The file is like `1.in`.
    BesideSources,
    /// The file is like `test/1.in`.
    InTestFolder,
    /// The file is like `test/a/1.in`, or deeper still.
    InSubfolderOfTestFolder,
}

impl CaseFile {
    pub fn location(&self) -> CaseLocation {
        match self.label.matches('/').count() {
            0 => CaseLocation::BesideSources,
            1 => CaseLocation::InTestFolder,
            _ => CaseLocation::InSubfolderOfTestFolder,
        }
    }

    fn is_input(&self) -> bool {
        is_input(&self.entry.path)
    }

    /// Whether the file is anonymous, provided that no source has its name.
    /// `b.in` and `test/b.in` are not, since the source `b` may just be unwritten.
    fn looks_anonymous(&self) -> bool {
        let word = without_number(&self.name);
        match self.location() {
            CaseLocation::BesideSources => word.is_empty() || is_one_of(word, ANONYMOUS_NAMES),
            // In `test/`, only a single character is taken for the name of a problem.
            CaseLocation::InTestFolder => word.chars().count() != 1,
            CaseLocation::InSubfolderOfTestFolder => false,
        }
    }
}

/// Whether a problem gets the anonymous cases, and why.
#[derive(Clone, Copy, PartialEq)]
pub enum AnonymousClaim<'a> {
    /// No other problem is here, so they must be this one's.
    Alone,
    /// The user asked for just this problem, so it takes them if it has no others.
    NamedByUser,
    /// The problem's source is still an untouched template, so they stay with the problem named
    /// here.
    LeftTo(&'a str),
    /// Several problems could be meant, so this one does not get them.
    NoClaim,
}

/// The inputs and answers of one problem in a plain folder.
#[derive(Default)]
pub struct LooseFiles {
    pub case_files: Vec<Entry>,
    /// What the names of the problem's new cases start with.
    pub case_prefix: String,
}

/// All inputs and answers of a plain folder, sorted by whose they are.
#[derive(Default)]
pub struct LooseCases {
    /// The keys are the stems of the owners.
    owned: HashMap<String, Vec<CaseFile>>,
    /// The notes on the files that could belong to either of two sources, by a source's stem.
    dispute_notes: HashMap<String, Vec<Message>>,
    anonymous: Vec<CaseFile>,
    /// The anonymous files as notes list them. It is made only once, since every problem may need
    /// it.
    anonymous_list: FileList,
    /// The inputs that look anonymous but are named after a source, as `1.in` is beside `1.py`.
    owned_but_anonymous_looking: FileList,
    orphans: Vec<CaseFile>,
}

impl LooseCases {
    /// Gives each file to the one of the `sources` that it is most likely named after.
    pub fn assign(files: Vec<CaseFile>, sources: &StemIndex) -> Self {
        let further_solutions = numbered_further_solutions(&files, sources);
        let mut cases = Self::default();
        let mut disputes: BTreeMap<Dispute, FileList> = BTreeMap::new();
        for file in files {
            let mut candidates: Vec<&str> = sources.possible_owners(&file.name);
            candidates.retain(|stem| !further_solutions.contains(stem));
            let Some(owner) = candidates.pop() else {
                if file.looks_anonymous() {
                    cases.anonymous.push(file);
                } else {
                    cases.orphans.push(file);
                }
                continue;
            };
            if file.is_input() {
                for loser in candidates {
                    let dispute = Dispute {
                        loser,
                        owner,
                        is_close: is_number(&file.name[loser.len()..]),
                    };
                    disputes.entry(dispute).or_default().add(&file.label);
                }
                if file.looks_anonymous() {
                    cases.owned_but_anonymous_looking.add(&file.label);
                }
            }
            cases.owned.entry(owner.to_owned()).or_default().push(file);
        }
        cases.dispute_notes = dispute_notes_by_source(disputes);
        cases.anonymous_list =
            FileList::from_case_labels(cases.anonymous.iter().map(|file| file.label.as_str()));
        cases
    }

    pub fn is_empty(&self) -> bool {
        self.owned.is_empty() && self.anonymous.is_empty() && self.orphans.is_empty()
    }

    pub fn owned_by(&self, stem: &str) -> &[CaseFile] {
        match self.owned.get(stem) {
            Some(files) => files,
            None => &[],
        }
    }

    /// Whether the source `stem` owns an input.
    pub fn has_input_for(&self, stem: &str) -> bool {
        self.owned_by(stem).iter().any(CaseFile::is_input)
    }

    pub fn orphans(&self) -> &[CaseFile] {
        &self.orphans
    }

    pub fn anonymous(&self) -> &[CaseFile] {
        &self.anonymous
    }

    pub fn anonymous_list(&self) -> &FileList {
        &self.anonymous_list
    }

    /// Returns the files that the problem owns, and the anonymous ones if its `claim` is enough.
    pub fn files_for(
        &self,
        problem: &str,
        claim: AnonymousClaim,
        notes: &mut Vec<Message>,
    ) -> LooseFiles {
        if let Some(dispute_notes) = self.dispute_notes.get(problem) {
            notes.extend_from_slice(dispute_notes);
        }
        if let Some(note) = self.note_on_anonymous(problem, claim) {
            notes.push(note);
        }
        let mut files: Vec<&CaseFile> = self.owned_by(problem).iter().collect();
        let mut case_prefix = format!("{problem}_");
        if self.takes_anonymous(problem, claim) {
            files.extend(&self.anonymous);
            if !self.owns_case_beside_sources(problem)
                && let Some(folder) = self.folder_for_new_cases(claim)
            {
                case_prefix = format!("{folder}/{problem}_");
            }
        }
        LooseFiles {
            case_files: files.into_iter().map(|file| file.entry.clone()).collect(),
            case_prefix,
        }
    }

    fn takes_anonymous(&self, problem: &str, claim: AnonymousClaim) -> bool {
        match claim {
            AnonymousClaim::Alone => true,
            // Cases in `test/` do not count here, since the judge may have added them itself.
            AnonymousClaim::NamedByUser => !self.owns_case_beside_sources(problem),
            AnonymousClaim::LeftTo(_) | AnonymousClaim::NoClaim => false,
        }
    }

    fn owns_case_beside_sources(&self, problem: &str) -> bool {
        self.owned_by(problem)
            .iter()
            .any(|file| file.location() == CaseLocation::BesideSources)
    }

    /// Chooses the folder for the new cases of a problem that takes the anonymous inputs, or
    /// returns `None` if there are no such inputs. New cases go in a test folder, because a problem
    /// that owns a case beside the sources may no longer get the anonymous ones.
    fn folder_for_new_cases(&self, claim: AnonymousClaim) -> Option<&str> {
        let first_input = self.anonymous.iter().find(|file| file.is_input())?;
        match first_input.label.split_once('/') {
            Some((folder, _rest)) if claim == AnonymousClaim::Alone => Some(folder),
            _ => Some(TEST_FOLDERS[0]),
        }
    }

    /// Tells a problem what becomes of the anonymous cases, unless they are clearly its own.
    fn note_on_anonymous(&self, problem: &str, claim: AnonymousClaim) -> Option<Message> {
        if self.anonymous.is_empty() {
            return None;
        }
        let files = &self.anonymous_list;
        let unclear = format!("it is unclear whose cases {files} and the like are");
        let help = "name one source, or name each case after its source";
        match claim {
            AnonymousClaim::Alone => None,
            AnonymousClaim::NoClaim => Some(Message::new(
                format!("{unclear}, so they are not counted"),
                help,
            )),
            AnonymousClaim::LeftTo(other) => Some(Message::new(
                format!("{unclear}: they are taken as {other}'s"),
                help,
            )),
            AnonymousClaim::NamedByUser => {
                let decision = if self.takes_anonymous(problem, claim) {
                    "are taken as"
                } else {
                    "are not counted as"
                };
                Some(Message::new(
                    format!("{unclear}: they {decision} {problem}'s"),
                    format!(
                        "name each after its source, as in {problem}_1.in, or give each problem a folder"
                    ),
                ))
            }
        }
    }

    /// Returns the note for a problem that would have taken `1.in`, had there been no `1.py`.
    pub fn note_on_owned_but_anonymous_looking(&self, problem: &str) -> Option<Message> {
        if self.owned_but_anonymous_looking.is_empty() {
            return None;
        }
        // In a folder of `1.py` and `2.py`, `1.in` really is meant for `1.py`.
        if self.owned_by(problem).iter().any(CaseFile::looks_anonymous) {
            return None;
        }
        let files_are = self.owned_but_anonymous_looking.with_verb();
        Some(Message::new(
            format!("{files_are} named after another source, and so not judged for {problem}"),
            format!("start the name of a case of {problem} with {problem}_"),
        ))
    }

    /// Returns the notes on the orphans. They suggest a name that starts with `example_problem`.
    pub fn notes_on_orphans(&self, sources: &StemIndex, example_problem: &str) -> Vec<Message> {
        let mut labels_by_near_owner: BTreeMap<Option<&str>, Vec<&str>> = BTreeMap::new();
        for file in &self.orphans {
            labels_by_near_owner
                .entry(source_ending_inside_number(&file.name, sources))
                .or_default()
                .push(&file.label);
        }
        let mut notes: Vec<Message> = Vec::new();
        for (near_owner, labels) in labels_by_near_owner {
            let files = FileList::from_case_labels(labels.iter().copied());
            let verb = files.verb();
            let pronoun = if files.is_singular() { "it" } else { "they" };
            notes.push(match near_owner {
                Some(owner) => Message::new(
                    format!(
                        "it is unclear whether {files} {verb} {owner}'s, so {pronoun} {verb} not judged"
                    ),
                    format!("put _ after the source's name, as in {owner}_1.in"),
                ),
                None => Message::new(
                    format!("{files} {verb} named after no problem here, and so not judged"),
                    format!("name each case after its source, as in {example_problem}_1.in"),
                ),
            });
        }
        notes
    }
}

/// Two sources that the same files are named after, as `a_hard_1.in` is after `a` and `a_hard`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Dispute<'a> {
    loser: &'a str,
    owner: &'a str,
    /// Whether the files have only a number after the loser's name, as `a1.in` does beside the
    /// sources `a` and `a1`. Either could well be meant, so the owner gets the note too.
    is_close: bool,
}

impl Dispute<'_> {
    fn note(&self, files: &FileList) -> Message {
        let Self { loser, owner, .. } = self;
        let help = if self.is_close {
            format!("call it {loser}_1.in or {owner}_1.in")
        } else {
            format!("if {owner} is another solution of {loser}, give it a name that no case has")
        };
        let verb = files.verb();
        Message::new(
            format!("{files} could belong to {loser} or to {owner}, and {verb} taken as {owner}'s"),
            help,
        )
    }
}

fn dispute_notes_by_source(disputes: BTreeMap<Dispute, FileList>) -> HashMap<String, Vec<Message>> {
    let mut notes: HashMap<String, Vec<Message>> = HashMap::new();
    for (dispute, files) in disputes {
        let note = dispute.note(&files);
        if dispute.is_close {
            let owner = dispute.owner.to_owned();
            notes.entry(owner).or_default().push(note.clone());
        }
        let loser = dispute.loser.to_owned();
        notes.entry(loser).or_default().push(note);
    }
    notes
}

/// Finds the sources that only happen to have the name of another source's numbered case.
///
/// Beside `a.py`, `a_1.in` and `a_2.in`, the source `a_2.py` is a second solution of `a`, and must
/// not take `a_2.in`. It would be a problem of its own if it had another case, such as `a_2_1.in`.
fn numbered_further_solutions<'a>(files: &[CaseFile], sources: &'a StemIndex) -> HashSet<&'a str> {
    let mut has_numbered_cases: HashSet<&str> = HashSet::new();
    let mut has_own_cases: HashSet<&str> = HashSet::new();
    // In the example, this maps `a_2` to `a`.
    let mut base_of_suspect: HashMap<&str, &str> = HashMap::new();
    for file in files.iter().filter(|file| file.is_input()) {
        let unnumbered = without_number(&file.name);
        let has_separated_number = file.name[unnumbered.len()..].starts_with(SEPARATORS);
        // A possible owner is the start of the file's name, so its length says which part it is.
        match sources.possible_owners(&file.name)[..] {
            // The file is like `a_1.in`, and belongs to `a`.
            [.., owner] if has_separated_number && owner.len() == unnumbered.len() => {
                has_numbered_cases.insert(owner);
                has_own_cases.insert(owner);
            }
            // The file is like `a_2.in`, and both `a` and `a_2` are sources.
            [.., base, owner]
                if has_separated_number
                    && base.len() == unnumbered.len()
                    && owner.len() == file.name.len() =>
            {
                base_of_suspect.insert(owner, base);
            }
            [.., owner] => {
                has_own_cases.insert(owner);
            }
            [] => {}
        }
    }
    base_of_suspect
        .retain(|stem, base| has_numbered_cases.contains(base) && !has_own_cases.contains(stem));
    base_of_suspect.into_keys().collect()
}

/// Finds the longest source whose stem ends in the middle of the number of the case `name`.
/// The case `c11` may be the first of the source `c1`, but that is too unclear to rely on.
fn source_ending_inside_number<'a>(name: &str, sources: &'a StemIndex) -> Option<&'a str> {
    let number_start = name
        .trim_end_matches(|character: char| character.is_ascii_digit())
        .len();
    for length in (number_start + 1..name.len()).rev() {
        if let Some(stem) = sources.spellings(&name[..length]).first() {
            return Some(stem);
        }
    }
    None
}
