//! Guesses from a file's name what its author meant it for.

use std::path::{Path, PathBuf};

use strsim::damerau_levenshtein;

use crate::compile::Grader;
use crate::files::{is_companion, lowercase_extension};
use crate::problem::Role;
use crate::workspace::layout::Workspace;
use crate::workspace::load::cases::Side;
use crate::workspace::names::stems::{SEPARATORS, is_number, is_one_of, stem_of, without_number};

/// Other judges and editors give cases these extensions.
const CASE_EXTENSIONS: &str = "in out ans inp input output answer expected exp ok res";
/// A text file with one of these words in its name holds a case.
const CASE_WORDS: &str = "in inp input stdin out output stdout ans answer expected exp \
                          sample samples example test tests case testcase";
const SETTINGS_WORDS: &str = "problem judge settings config limits";
const OTHER_SETTINGS_EXTENSIONS: &str = "yaml yml json ini cfg conf";
/// Contestants write in these too, but the judge has to be told how to run them.
const OTHER_LANGUAGES: &str =
    "hs rb pas dpr cs fs ml swift scala php pl lua nim zig jl ts dart cr kts clj lisp ex erl";
const SCRIPT_EXTENSIONS: &str = "sh bash bat cmd ps1";

#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The file is an input or an answer, or a folder of them.
    Case,
    Tool(Role),
    Grader,
    Settings,
    Spec,
    Solution,
}

/// A file that looks as if the judge should use it.
#[derive(Clone)]
pub struct Lookalike {
    pub path: PathBuf,
    pub purpose: Purpose,
    /// Whether its name has the judge's own word, as `checker2.py` does and `check.py` does not.
    pub is_plainly_named: bool,
}

impl Lookalike {
    pub fn plain(path: &Path, purpose: Purpose) -> Self {
        Self {
            path: path.to_owned(),
            purpose,
            is_plainly_named: true,
        }
    }

    /// `None` if the name suggests nothing. A source in a known language is never a `Solution` here.
    pub fn of(workspace: &Workspace, path: &Path) -> Option<Self> {
        let name = without_txt(path);
        let (stem, extension) = (stem_of(&name).to_lowercase(), lowercase_extension(&name));
        let words: Vec<&str> = stem.split(SEPARATORS).map(without_number).collect();
        let has_word = |list: &str| {
            words
                .iter()
                .any(|word| list.split(' ').any(|known| is_nearly(word, known)))
        };
        let found = |purpose: Purpose, is_plainly_named: bool| {
            Some(Self {
                path: path.to_owned(),
                purpose,
                is_plainly_named,
            })
        };
        let is_source = workspace.has_language(&name.with_extension(&extension))
            || is_one_of(&extension, OTHER_LANGUAGES);
        let is_program = is_source || is_one_of(&extension, SCRIPT_EXTENSIONS);

        if extension == "toml" {
            return found(Purpose::Settings, has_word(SETTINGS_WORDS));
        }
        let is_other_format =
            is_nearly(&extension, "toml") || is_one_of(&extension, OTHER_SETTINGS_EXTENSIONS);
        if is_other_format && extension != "html" && has_word("problem judge") {
            return found(Purpose::Settings, true);
        }
        if is_nearly(&extension, "spec") || extension.is_empty() && words.last() == Some(&"spec") {
            return found(Purpose::Spec, has_word("input spec"));
        }
        if !is_program && has_a_cases_name(&stem, &extension) {
            return found(Purpose::Case, true);
        }
        if is_companion(&name) && extension != "exe" {
            return None;
        }
        if let Some(role) = role_in(&stem) {
            let is_plainly_named = stem.contains(role.name());
            if is_program || is_plainly_named {
                return found(Purpose::Tool(role), is_plainly_named);
            }
        }
        if is_program && words.last() == Some(&Grader::NAME) {
            return found(Purpose::Grader, true);
        }
        if is_source && !workspace.has_language(path) {
            return found(Purpose::Solution, false);
        }
        None
    }
}

/// Notepad adds `.txt` to whatever name it is given.
pub fn without_txt(path: &Path) -> PathBuf {
    if lowercase_extension(path) == "txt" {
        path.with_extension("")
    } else {
        path.to_owned()
    }
}

/// Whether the file would be an input or an answer but for its last extension, as `1.in.txt` would.
pub fn has_extra_extension(path: &Path) -> bool {
    Side::of(path).is_none() && Side::of(&path.with_extension("")).is_some()
}

fn has_a_cases_name(stem: &str, extension: &str) -> bool {
    if is_one_of(without_number(extension), CASE_EXTENSIONS) || extension == "a" && is_number(stem)
    {
        return true;
    }
    if !extension.is_empty() && !is_number(extension) && !is_one_of(extension, "dat data") {
        return false;
    }
    // cf-tool puts the problem's letter before the number, as in `inA1.txt` and `ansA1.txt`.
    let mut letters = without_number(stem).chars();
    letters.next_back();
    let has_problem_letter =
        stem.ends_with(char::is_numeric) && is_one_of(letters.as_str(), "in out ans");
    let mut words = stem.split(|letter: char| !letter.is_alphabetic());
    let has_ending = ["input", "output"]
        .iter()
        .any(|word| without_number(stem).ends_with(word));
    is_number(stem)
        || has_problem_letter
        || has_ending
        || words.any(|word| is_one_of(word, CASE_WORDS))
}

/// The role that a whole name suggests, such as `chk`, `gen2`, `brute_force` or `cheker`.
pub fn role_called(name: &str) -> Option<Role> {
    let word = without_number(name).replace(SEPARATORS, "").to_lowercase();
    Role::ALL.into_iter().find(|&role| {
        let other_names = match role {
            Role::Checker => "check chk spj scorer outputvalidator",
            Role::Interactor => "interact interactive interaction testingtool",
            Role::Validator => "validate val verifier inputvalidator",
            Role::Generator => "gen generate datagen testgen",
            Role::Reference => "ref brute bruteforce brut bf naive slow",
        };
        is_one_of(&word, other_names) || is_nearly(&word, role.name())
    })
}

/// The role that a name or a part of it suggests, as in `a_gen`, `checker_old` and `mychecker`.
fn role_in(stem: &str) -> Option<Role> {
    role_called(stem)
        .or_else(|| stem.rsplit(SEPARATORS).find_map(role_called))
        .or_else(|| {
            Role::ALL
                .into_iter()
                .find(|role| stem.contains(role.name()))
        })
}

/// Allows for one slip of the finger.
fn is_nearly(word: &str, known: &str) -> bool {
    word.len().abs_diff(known.len()) <= 1 && damerau_levenshtein(word, known) <= 1
}
