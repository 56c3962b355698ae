//! Guesses from a file's name what its author meant it for.
//!
//! A *lookalike* is a file such as `check.py` or `input1.txt`, which looks as if the judge should
//! use it. The guess never makes the judge use a file. It only decides what the user is told.

use std::path::{Path, PathBuf};

use strsim::damerau_levenshtein;

use super::stems::{SEPARATORS, is_number, is_one_of, stem_of, without_number};
use crate::compile::Grader;
use crate::files::{is_companion, lowercase_extension};
use crate::problem::Role;
use crate::workspace::layout::Workspace;

/// Other judging systems and editors give cases these extensions.
const CASE_EXTENSIONS: &[&str] = &[
    "in", "out", "ans", "inp", "input", "output", "answer", "expected", "exp", "ok", "res",
];
/// A text file with one of these words in its name holds a case.
const CASE_WORDS: &[&str] = &[
    "in", "inp", "input", "stdin", "out", "output", "stdout", "ans", "answer", "expected", "exp",
    "sample", "samples", "example", "test", "tests", "case", "testcase",
];
/// A TOML file with one of these words in its name is clearly meant for the judge.
const SETTINGS_WORDS: &[&str] = &["problem", "judge", "settings", "config", "limits"];
/// Settings are often written in these formats, which the judge does not read.
const OTHER_SETTINGS_EXTENSIONS: &[&str] = &["yaml", "yml", "json", "ini", "cfg", "conf"];
/// Contestants write in these languages too, but the judge has to be told how to run them.
const OTHER_LANGUAGE_EXTENSIONS: &[&str] = &[
    "hs", "rb", "pas", "dpr", "cs", "fs", "ml", "swift", "scala", "php", "pl", "lua", "nim", "zig",
    "jl", "ts", "dart", "cr", "kts", "clj", "lisp", "ex", "erl",
];
const SCRIPT_EXTENSIONS: &[&str] = &["sh", "bash", "bat", "cmd", "ps1"];

/// What a file seems to be meant for.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    /// The file is an input or an answer, or a folder of them.
    Case,
    /// The file is a supporting program, such as a checker or a generator.
    Tool(Role),
    /// The file is code that is built together with each solution.
    Grader,
    Settings,
    /// The file describes the input's format, as `input.spec` does.
    Spec,
    /// The file is a source that the judge cannot run, such as `a.hs`, `a.CPP` or `a.cpp.txt`.
    Solution,
}

/// A file that looks as if the judge should use it.
#[derive(Clone)]
pub struct Lookalike {
    pub path: PathBuf,
    pub purpose: Purpose,
    /// Whether the name has the very word that the judge looks for, as `checker2.py` does and
    /// `check.py` does not. If it does not, the file may well be meant for something other than the
    /// judge.
    pub is_clearly_named: bool,
}

impl Lookalike {
    /// Describes a file whose purpose is not in doubt.
    pub fn certain(path: &Path, purpose: Purpose) -> Self {
        Self {
            path: path.to_owned(),
            purpose,
            is_clearly_named: true,
        }
    }

    /// Guesses what a file is for. The result is `None` if its name suggests nothing.
    pub fn guess(workspace: &Workspace, path: &Path) -> Option<Self> {
        let name = FileName::new(path);
        name.as_settings()
            .or_else(|| name.as_spec())
            .or_else(|| name.as_case_or_program(workspace))
    }
}

/// Whether the name of the file at `path` suggests this purpose.
pub fn looks_like(workspace: &Workspace, path: &Path, purpose: Purpose) -> bool {
    Lookalike::guess(workspace, path).is_some_and(|file| file.purpose == purpose)
}

/// A file's name, taken apart for guessing.
struct FileName<'a> {
    path: &'a Path,
    path_without_txt: PathBuf,
    /// The stem and the extension are those of `path_without_txt`, in lower case.
    stem: String,
    extension: String,
}

impl<'a> FileName<'a> {
    fn new(path: &'a Path) -> Self {
        let path_without_txt = without_txt(path);
        Self {
            path,
            stem: stem_of(&path_without_txt).to_lowercase(),
            extension: lowercase_extension(&path_without_txt),
            path_without_txt,
        }
    }

    fn as_settings(&self) -> Option<Lookalike> {
        if self.extension == "toml" {
            return Some(Lookalike {
                is_clearly_named: self.has_word_like(SETTINGS_WORDS),
                ..Lookalike::certain(self.path, Purpose::Settings)
            });
        }
        let is_mistyped_toml = is_within_one_typo(&self.extension, "toml");
        let is_other_format = is_one_of(&self.extension, OTHER_SETTINGS_EXTENSIONS);
        // `html` is one typo away from `toml`, but `problem.html` is a saved statement.
        if (is_mistyped_toml || is_other_format)
            && self.extension != "html"
            && self.has_word_like(&["problem", "judge"])
        {
            return Some(Lookalike::certain(self.path, Purpose::Settings));
        }
        None
    }

    fn as_spec(&self) -> Option<Lookalike> {
        let is_spec = is_within_one_typo(&self.extension, "spec")
            || (self.extension.is_empty() && self.ends_with_word("spec"));
        if !is_spec {
            return None;
        }
        Some(Lookalike {
            is_clearly_named: self.has_word_like(&["input", "spec"]),
            ..Lookalike::certain(self.path, Purpose::Spec)
        })
    }

    fn as_case_or_program(&self, workspace: &Workspace) -> Option<Lookalike> {
        let is_source = workspace
            .has_language(&self.path_without_txt.with_extension(&self.extension))
            || is_one_of(&self.extension, OTHER_LANGUAGE_EXTENSIONS);
        let is_program = is_source || is_one_of(&self.extension, SCRIPT_EXTENSIONS);

        if !is_program && is_named_like_a_case(&self.stem, &self.extension) {
            return Some(Lookalike::certain(self.path, Purpose::Case));
        }
        // Notes, pictures and the like are never tools, but a compiled program may be one.
        if is_companion(&self.path_without_txt) && self.extension != "exe" {
            return None;
        }
        if let Some(role) = role_suggested_by_any_part(&self.stem) {
            let is_clearly_named = self.stem.contains(role.name());
            if is_program || is_clearly_named {
                return Some(Lookalike {
                    is_clearly_named,
                    ..Lookalike::certain(self.path, Purpose::Tool(role))
                });
            }
        }
        if is_program && self.ends_with_word(Grader::NAME) {
            return Some(Lookalike::certain(self.path, Purpose::Grader));
        }
        // The file is source code, but its extension as written is not one that the judge knows.
        if is_source && !workspace.has_language(self.path) {
            return Some(Lookalike {
                is_clearly_named: false,
                ..Lookalike::certain(self.path, Purpose::Solution)
            });
        }
        None
    }

    /// Returns the words of the stem, each without the number that it may end in.
    fn words(&self) -> impl Iterator<Item = &str> {
        self.stem.split(SEPARATORS).map(without_number)
    }

    /// Whether some word of the stem is at most one typo away from a word in `list`.
    fn has_word_like(&self, list: &[&str]) -> bool {
        self.words()
            .any(|word| list.iter().any(|known| is_within_one_typo(word, known)))
    }

    fn ends_with_word(&self, word: &str) -> bool {
        self.words().last() == Some(word)
    }
}

/// Removes a final `.txt`, which Notepad adds to whatever name it is given.
pub fn without_txt(path: &Path) -> PathBuf {
    if lowercase_extension(path) == "txt" {
        path.with_extension("")
    } else {
        path.to_owned()
    }
}

/// Whether some other judging system or editor would take a file of this name for an input or an
/// answer.
fn is_named_like_a_case(stem: &str, extension: &str) -> bool {
    // Polygon, where Codeforces problems are prepared, calls an input `01` and its answer `01.a`.
    let is_polygon_answer = extension == "a" && is_number(stem);
    if is_polygon_answer || is_one_of(without_number(extension), CASE_EXTENSIONS) {
        return true;
    }
    let may_be_plain_text =
        extension.is_empty() || is_number(extension) || is_one_of(extension, &["dat", "data"]);
    if !may_be_plain_text {
        return false;
    }
    let unnumbered = without_number(stem);
    let mut words = stem.split(|character: char| !character.is_alphabetic());
    is_number(stem)
        || is_cf_tool_case(stem)
        || unnumbered.ends_with("input")
        || unnumbered.ends_with("output")
        || words.any(|word| is_one_of(word, CASE_WORDS))
}

/// Whether the stem is like `inA1` or `ansA1`. cf-tool, a client for Codeforces, names cases so,
/// with the problem's letter before the case's number.
fn is_cf_tool_case(stem: &str) -> bool {
    let mut letters = without_number(stem).chars();
    let _problem_letter = letters.next_back();
    stem.ends_with(char::is_numeric) && is_one_of(letters.as_str(), &["in", "out", "ans"])
}

/// Returns the role that a whole name suggests, such as `chk`, `gen2`, `brute_force` or `cheker`.
pub fn role_suggested_by(name: &str) -> Option<Role> {
    let word = without_number(name).replace(SEPARATORS, "").to_lowercase();
    Role::ALL
        .into_iter()
        .find(|&role| is_one_of(&word, nicknames(role)) || is_within_one_typo(&word, role.name()))
}

/// Lists the other names that contestants give a tool, without separators.
fn nicknames(role: Role) -> &'static [&'static str] {
    match role {
        Role::Checker => &["check", "chk", "spj", "scorer", "outputvalidator"],
        Role::Interactor => &["interact", "interactive", "interaction", "testingtool"],
        Role::Validator => &["validate", "val", "verifier", "inputvalidator"],
        Role::Generator => &["gen", "generate", "datagen", "testgen"],
        Role::Reference => &["ref", "brute", "bruteforce", "brut", "bf", "naive", "slow"],
    }
}

/// Returns the role that a name or a part of it suggests, as in `a_gen` and `mychecker`.
fn role_suggested_by_any_part(stem: &str) -> Option<Role> {
    if let Some(role) = role_suggested_by(stem) {
        return Some(role);
    }
    if let Some(role) = stem.rsplit(SEPARATORS).find_map(role_suggested_by) {
        return Some(role);
    }
    Role::ALL
        .into_iter()
        .find(|role| stem.contains(role.name()))
}

fn is_within_one_typo(word: &str, known: &str) -> bool {
    word.len().abs_diff(known.len()) <= 1 && damerau_levenshtein(word, known) <= 1
}
