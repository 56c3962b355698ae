//! Advice that goes with a verdict.

use std::fmt;

use crate::verdict::Verdict;

/// All text in it is escaped and bounded.
#[derive(Clone, Debug, PartialEq)]
pub enum Hint {
    EmptyOutput,
    CutShort,
    ExtraOutput,
    /// The settings under which the output would pass, and its largest error under a tolerance.
    PassesUnder(&'static str, Option<f64>),
    /// The settings file in which the hint before it can be followed.
    SetIn(String),
    /// The name of a problem that has no interactor, quoted for a shell.
    LooksInteractive(String),
    /// The expected and the printed one.
    IntegersDiffer(String, String),
    /// A limit's key, and the share of it that was used.
    NearLimit(&'static str, f64),
    /// The file's name, and how `accept` can write the file, if it can.
    AddAnswer(String, Option<AnswerFrom>),
    CheckerHadNoAnswer,
    /// What the solution got on an input that the validator rejects.
    InvalidInput(Verdict),
    ThreadCrashed(String),
    /// The file's name, and whether that was in a debug build.
    WroteAFile(String, bool),
    FlushEachLine,
    FlushInInteractor,
    ReadEachReply,
    ProconioReadsAll,
    /// Where and how an input breaks the problem's spec.
    SpecObjects(String),
    OnlyWithChecks,
    StateNotReset,
    /// What a diagnostic build caught.
    Explanation(String),
}

#[derive(Clone, Debug, PartialEq)]
pub enum AnswerFrom {
    ThisOutput,
    /// This output, once `accept` is told this solution's path.
    NamedSolution(String),
    /// The reference's path.
    Reference(String),
}

impl Hint {
    pub fn suspects_a_missing_flush(&self) -> bool {
        matches!(self, Hint::EmptyOutput | Hint::CutShort)
    }
}

impl fmt::Display for Hint {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let text: &str = match self {
            Hint::EmptyOutput => "the output is empty: is a writer left unflushed?",
            Hint::CutShort => "the output is right, but cut short: is a writer left unflushed?",
            Hint::ExtraOutput => {
                "there is extra output after a right answer: debug prints belong on stderr"
            }
            Hint::PassesUnder(settings, None) => &format!("passes {settings}"),
            Hint::PassesUnder(settings, Some(error)) => {
                &format!("passes {settings}; the largest error is {error:.1e}")
            }
            Hint::SetIn(file) => &format!("if the statement allows that, set it in {file}"),
            Hint::LooksInteractive(problem) => &format!(
                "this looks like a dialogue, which a file cannot replay: `judge new {problem} --interactor` starts an interactor"
            ),
            Hint::IntegersDiffer(expected, got) => &format!(
                "warning: the integers differ (expected {expected}, got {got}), and pass only by the tolerance"
            ),
            Hint::NearLimit(key, share) => &format!("used {:.0}% of `{key}`", share * 100.0),
            Hint::AddAnswer(file, from) => &match from {
                None => format!(
                    "add {file} by hand, or write a reference for `judge accept` to take it from"
                ),
                Some(AnswerFrom::ThisOutput) => {
                    format!("add {file}; `judge accept` writes it from this output")
                }
                Some(AnswerFrom::NamedSolution(path)) => format!(
                    "add {file}; `judge accept` with `--solution {path}` writes it from this output"
                ),
                Some(AnswerFrom::Reference(path)) => {
                    format!("add {file}; `judge accept` writes it from {path}")
                }
            },
            Hint::CheckerHadNoAnswer => {
                "this case has no answer file, so the checker was given an empty one"
            }
            Hint::InvalidInput(verdict) => &format!(
                "the solution got {verdict}, which says nothing until the input is known to be valid"
            ),
            Hint::ThreadCrashed(cause) => &format!("one of its threads crashed: {cause}"),
            Hint::WroteAFile(name, true) => &format!(
                "it printed nothing, but wrote {name}: a debug build has no ONLINE_JUDGE to turn `freopen` off"
            ),
            Hint::WroteAFile(name, false) => {
                &format!("it printed nothing, but wrote {name}: see `output_file`")
            }
            Hint::FlushEachLine => {
                "flush the output after every line that the interactor has to answer"
            }
            Hint::FlushInInteractor => "an interactor has to flush its output after every reply",
            Hint::ReadEachReply => {
                "look for a loop that asks for ever; an interactor should reject the first query too many"
            }
            Hint::ProconioReadsAll => {
                "proconio reads all of stdin first in `input_once!` and, before 0.5, in a release build's `input!`: use `input_interactive!`"
            }
            Hint::SpecObjects(fault) => {
                &format!("warning: the spec objects to this input, {fault}")
            }
            Hint::OnlyWithChecks => "only a build with run-time checks shows this, as --debug does",
            Hint::StateNotReset => {
                "the expected answers are its own, to the tests one by one: is something not reset between tests?"
            }
            Hint::Explanation(text) => text,
        };
        out.write_str(text)
    }
}
