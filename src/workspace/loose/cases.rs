//! Shares out the cases of a plain folder among its sources, and says where that is a guess.

use std::collections::{BTreeMap, HashMap, HashSet};

use crate::error::Message;
use crate::files::Entry;
use crate::workspace::file_list::FileList;
use crate::workspace::load::cases::Side;
use crate::workspace::names::stems::{StemIndex, is_number, is_one_of, without_number};

/// Where `oj` and its kin download to.
pub const CASE_FOLDERS: [&str; 2] = ["test", "tests"];
/// Cases with these names, and perhaps a number, do not say whose they are.
const NAMELESS: &str = "in input sample example test case stress generated";

/// An input or an answer.
#[derive(Clone)]
pub struct CaseFile {
    /// The name that may say whose it is: its stem, or that of its folder in `test/`.
    pub name: String,
    /// Its path from the plain folder.
    pub label: String,
    pub entry: Entry,
}

impl CaseFile {
    pub fn is_input(&self) -> bool {
        Side::of(&self.entry.path) == Some(Side::Input)
    }

    /// `b.in` is not nameless: its source may just be unwritten.
    fn is_nameless(&self) -> bool {
        let word = without_number(&self.name);
        match self.label.split('/').count() {
            2 if word.chars().count() > 1 => true,
            1 | 2 => word.is_empty() || is_one_of(word, NAMELESS),
            _ => false,
        }
    }
}

/// How strong a problem's claim is to the cases that do not say whose they are.
#[derive(Clone, Copy, PartialEq)]
pub enum Claim<'a> {
    /// No other problem is here, so they must be its own.
    Alone,
    /// The user asked for just this problem, so it takes them if it has no others.
    Named,
    /// It is still a template, so they stay with this other problem.
    LeftTo(&'a str),
    None,
}

/// The cases of one problem.
#[derive(Default)]
pub struct Share {
    pub cases: Vec<Entry>,
    /// What the names of its new cases start with.
    pub case_prefix: String,
}

#[derive(Default)]
pub struct LooseCases {
    /// The files that are named after each source, by its stem.
    owned: HashMap<String, Vec<CaseFile>>,
    /// What each source is told about the files that could be its own or another's.
    disputes: HashMap<String, Vec<Message>>,
    nameless: Vec<CaseFile>,
    nameless_list: FileList,
    /// The inputs that would be nameless but for a source, as `1.in` would but for `1.py`.
    claimed_nameless: FileList,
    /// The files that are named after something that is no problem here.
    orphans: Vec<CaseFile>,
}

impl LooseCases {
    /// `claimants` has the stems of the sources that may have cases of their own.
    pub fn share_out(files: Vec<CaseFile>, claimants: &StemIndex) -> Self {
        let second_attempts = second_attempts(&files, claimants);
        let mut cases = Self::default();
        let mut disputed: BTreeMap<Dispute, FileList> = BTreeMap::new();
        for file in files {
            let mut stems = claimants.namesakes(&file.name);
            stems.retain(|stem| !second_attempts.contains(stem));
            let Some(owner) = stems.pop() else {
                if file.is_nameless() {
                    &mut cases.nameless
                } else {
                    &mut cases.orphans
                }
                .push(file);
                continue;
            };
            if file.is_input() {
                for loser in stems {
                    let is_close = is_number(&file.name[loser.len()..]);
                    disputed
                        .entry(Dispute {
                            loser,
                            owner,
                            is_close,
                        })
                        .or_default()
                        .add(&file.label);
                }
                if file.is_nameless() {
                    cases.claimed_nameless.add(&file.label);
                }
            }
            cases.owned.entry(owner.to_owned()).or_default().push(file);
        }
        for (dispute, files) in disputed {
            let note = dispute.note(&files);
            if dispute.is_close {
                cases
                    .disputes
                    .entry(dispute.owner.to_owned())
                    .or_default()
                    .push(note.clone());
            }
            cases
                .disputes
                .entry(dispute.loser.to_owned())
                .or_default()
                .push(note);
        }
        cases.nameless_list = list_of(&cases.nameless);
        cases
    }

    pub fn is_empty(&self) -> bool {
        self.owned.is_empty() && self.nameless.is_empty() && self.orphans.is_empty()
    }

    /// The files that are named after the source `stem`.
    pub fn of(&self, stem: &str) -> &[CaseFile] {
        self.owned.get(stem).map_or(&[], Vec::as_slice)
    }

    pub fn has_input_for(&self, stem: &str) -> bool {
        self.of(stem).iter().any(CaseFile::is_input)
    }

    /// The files that are named after something that is no problem here.
    pub fn orphans(&self) -> &[CaseFile] {
        &self.orphans
    }

    /// The files that do not say whose they are.
    pub fn nameless_files(&self) -> &[CaseFile] {
        &self.nameless
    }

    pub fn nameless(&self) -> &FileList {
        &self.nameless_list
    }

    pub fn share_of(&self, name: &str, claim: Claim, notes: &mut Vec<Message>) -> Share {
        let mut files: Vec<&CaseFile> = self.of(name).iter().collect();
        let mut case_prefix = format!("{name}_");
        notes.extend(self.disputes.get(name).into_iter().flatten().cloned());
        // The judge adds its cases in `test/`, so that they do not make it give up the others.
        let has_only_added = files.iter().all(|file| file.label.contains('/'));
        let takes_nameless = claim == Claim::Alone || claim == Claim::Named && has_only_added;
        if takes_nameless {
            files.extend(&self.nameless);
            if has_only_added && let Some(first) = self.nameless.iter().find(|file| file.is_input())
            {
                let folder = match first.label.split_once('/') {
                    Some((folder, _)) if claim == Claim::Alone => folder,
                    _ => CASE_FOLDERS[0],
                };
                case_prefix = format!("{folder}/{name}_");
            }
        }
        if claim != Claim::Alone && !self.nameless.is_empty() {
            notes.push(self.note_on_nameless(name, claim, takes_nameless));
        }
        Share {
            cases: files.into_iter().map(|file| file.entry.clone()).collect(),
            case_prefix,
        }
    }

    fn note_on_nameless(&self, name: &str, claim: Claim, are_taken: bool) -> Message {
        let unclear = format!(
            "it is unclear whose cases {} and the like are",
            self.nameless_list
        );
        let help = "name one source, or name each case after its source";
        match claim {
            Claim::None => {
                return Message::new(format!("{unclear}, so they are not counted"), help);
            }
            Claim::LeftTo(other) => {
                return Message::new(format!("{unclear}: they are taken as {other}'s"), help);
            }
            Claim::Alone | Claim::Named => {}
        }
        let fate = if are_taken {
            "are taken as"
        } else {
            "are not counted as"
        };
        Message::new(
            format!("{unclear}: they {fate} {name}'s"),
            format!("name each after its source, as in {name}_1.in, or give each problem a folder"),
        )
    }

    /// A note for a problem that would have taken `1.in`, had there been no `1.py`.
    pub fn note_on_claimed_nameless(&self, name: &str) -> Option<Message> {
        // A folder of `1.py` and `2.py` means its cases just as they are read.
        if self.claimed_nameless.is_empty() || self.of(name).iter().any(CaseFile::is_nameless) {
            return None;
        }
        let files = self.claimed_nameless.with_verb();
        Some(Message::new(
            format!("{files} named after another source, and so not judged for {name}"),
            format!("start the name of a case of {name} with {name}_"),
        ))
    }

    /// The notes on the files that no problem can take. `example` is the name of a problem.
    pub fn notes_on_orphans(&self, sources: &StemIndex, example: &str) -> Vec<Message> {
        let mut by_possible_owner: BTreeMap<Option<&str>, Vec<CaseFile>> = BTreeMap::new();
        for file in &self.orphans {
            let owner = stem_inside_number(&file.name, sources);
            by_possible_owner
                .entry(owner)
                .or_default()
                .push(file.clone());
        }
        let mut notes: Vec<Message> = Vec::new();
        for (owner, files) in by_possible_owner {
            let files = list_of(&files);
            let verb = files.verb();
            let subject = if verb == "is" { "it is" } else { "they are" };
            notes.push(match owner {
                Some(owner) => Message::new(
                    format!(
                        "it is unclear whether {files} {verb} {owner}'s, so {subject} not judged"
                    ),
                    format!("put _ after the source's name, as in {owner}_1.in"),
                ),
                None => Message::new(
                    format!("{files} {verb} named after no problem here, and so not judged"),
                    format!("name each case after its source, as in {example}_1.in"),
                ),
            });
        }
        notes
    }
}

/// Two sources that the same files are named after.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Dispute<'a> {
    loser: &'a str,
    owner: &'a str,
    /// Only a number tells them apart, as with `a1.in`, so the owner hears of it too.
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

/// The stems such as `a_2` that only happen to be named like one in a row of `a`'s cases.
fn second_attempts<'a>(files: &[CaseFile], claimants: &'a StemIndex) -> HashSet<&'a str> {
    let mut with_a_row: HashSet<&str> = HashSet::new();
    let mut with_own_cases: HashSet<&str> = HashSet::new();
    let mut numbered: HashMap<&str, &str> = HashMap::new();
    for file in files.iter().filter(|file| file.is_input()) {
        let row = without_number(&file.name);
        let is_in_a_row = file.name[row.len()..].starts_with(|letter: char| !letter.is_numeric());
        match claimants.namesakes(&file.name)[..] {
            [.., owner] if is_in_a_row && owner.len() == row.len() => {
                with_a_row.insert(owner);
                with_own_cases.insert(owner);
            }
            [.., base, owner]
                if is_in_a_row && base.len() == row.len() && owner.len() == file.name.len() =>
            {
                numbered.insert(owner, base);
            }
            [.., owner] => {
                with_own_cases.insert(owner);
            }
            [] => {}
        }
    }
    numbered.retain(|stem, base| with_a_row.contains(base) && !with_own_cases.contains(stem));
    numbered.into_keys().collect()
}

/// The source that a case goes on from in the middle of a number, as `c11` does from `c1`.
fn stem_inside_number<'a>(case: &str, sources: &'a StemIndex) -> Option<&'a str> {
    let first_digit = case
        .trim_end_matches(|letter: char| letter.is_ascii_digit())
        .len();
    let mut lengths = (first_digit + 1..case.len()).rev();
    lengths
        .find_map(|length| sources.spellings(&case[..length]).first())
        .map(String::as_str)
}

/// An answer is left out if its input is listed.
fn list_of(files: &[CaseFile]) -> FileList {
    FileList::of_cases(files.iter().map(|file| file.label.as_str()))
}
