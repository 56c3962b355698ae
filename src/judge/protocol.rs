//! What the ending of a checker, interactor or validator means, in each protocol.

use std::io::Read;
use std::path::Path;

use super::{award, ending};
use crate::files::open_ordinary;
use crate::lang::{Built, CrashKind};
use crate::problem::Role;
use crate::process::{Execution, Exit};
use crate::results::Finding;
use crate::scoring::Award;
use crate::settings::{Protocol, Settings};
use crate::text::{clip, escape, escape_lines};
use crate::verdict::Verdict;

pub const NEXT_PASS: &str = "nextpass.in";
const TESTLIB_POINTS: i32 = 7;
const KATTIS_ACCEPT: i32 = 42;
const KATTIS_REJECT: i32 = 43;
/// A shorter line may end a tool's own message by chance.
const SHORTEST_QUOTE: usize = 12;

/// Each holds the tool's message, or what went wrong with the tool.
#[derive(Debug, PartialEq)]
pub enum Ruling {
    Accept(String, Option<Award>),
    Reject(String),
    Broken(String),
}

impl Ruling {
    pub fn finding(self, role: Role, tool: &Built) -> Finding {
        let role = role.name();
        match self {
            Ruling::Accept(said, award) => Finding {
                message: (!said.is_empty()).then_some(said),
                award,
                ..Finding::accepted()
            },
            Ruling::Reject(said) if said.is_empty() => {
                Finding::new(Verdict::WrongAnswer, format!("the {role} rejected it"))
            }
            Ruling::Reject(said) => Finding::new(Verdict::WrongAnswer, with_message(role, &said)),
            Ruling::Broken(reason) => Finding::new(
                Verdict::JudgeError,
                format!("{} {reason}", escape(&tool.label)),
            ),
        }
    }
}

/// The start of a tool's message, as one line.
pub fn summary(message: &[u8]) -> String {
    let lines = message.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let lines = lines.filter(|line| !line.is_empty());
    clip(
        &lines.take(4).map(escape).collect::<Vec<_>>().join("; "),
        300,
    )
}

/// Why a tool's run cannot be trusted, whatever its exit status says.
pub fn malfunction(tool: &Built, run: &Execution) -> Option<String> {
    if let (None, &Exit::Code(code)) = (run.exceeded, &run.exit) {
        // An uncaught exception exits with 1, or in Go with 2, which testlib uses for a wrong answer.
        let crash = tool
            .crash(run)
            .filter(|it| matches!(code, 0 | 1 | 2 | 101) || it.kind == CrashKind::Defect)?;
        return Some(format!("crashed: {}", crash.summary));
    }
    let finding = ending::failure(tool, run)?;
    let message = finding.message?;
    Some(match finding.verdict {
        Verdict::RuntimeError => format!("crashed: {message}"),
        Verdict::TimeLimit => format!("did not finish (see `tool_time_limit`): it {message}"),
        _ => format!("was stopped: {message}"),
    })
}

/// The run without what the tool only quoted, such as a traceback in the solution's output.
fn without_quotes(run: &Execution, heard: &[u8]) -> Execution {
    let quotable = heard.split(|&byte| byte == b'\n').map(<[u8]>::trim_ascii);
    let quotable: Vec<&[u8]> = quotable
        .filter(|line| line.len() >= SHORTEST_QUOTE)
        .collect();
    let is_quote = |line: &[u8]| {
        quotable
            .iter()
            .any(|quote| line.trim_ascii().ends_with(quote))
    };
    let own = run
        .stderr
        .split_inclusive(|&byte| byte == b'\n')
        .filter(|line| !is_quote(line));
    Execution {
        stderr: own.collect::<Vec<_>>().concat(),
        ..run.clone()
    }
}

/// All that a checker or an interactor leaves behind.
pub struct Report<'a> {
    pub run: &'a Execution,
    pub stdout: &'a [u8],
    /// Where a Kattis one writes its message and its score.
    pub feedback: &'a Path,
}

/// For a checker or an interactor. `heard` gives some of the solution's output.
pub fn on_output(
    protocol: Protocol,
    settings: &Settings,
    tool: &Built,
    report: &Report,
    heard: impl FnOnce() -> Vec<u8>,
) -> Ruling {
    let run = report.run;
    let fault = malfunction(tool, run)
        .filter(|_| run.succeeded() || malfunction(tool, &without_quotes(run, &heard())).is_some());
    let code = match (fault, &run.exit) {
        (None, &Exit::Code(code)) => code,
        (reason, _) => return Ruling::Broken(reason.unwrap_or_default()),
    };
    let ruling = match protocol {
        Protocol::Testlib => by_testlib(code, summary(&run.stderr), settings),
        Protocol::Kattis => by_kattis(code, report, settings),
        _ if code != 0 => Err(exited(
            code,
            "but has to exit with 0",
            &summary(&run.stderr),
        )),
        Protocol::Cms => by_cms(report, settings),
        Protocol::AtCoder => by_atcoder(report, settings),
    };
    ruling.unwrap_or_else(Ruling::Broken)
}

fn exited(code: i32, rule: &str, said: &str) -> String {
    with_message(&format!("exited with {code}, {rule}"), said)
}

/// Nothing is a wrong answer, unless the score is to be optimised. So is less than all in a
/// pass-fail problem.
fn by_award(said: String, award: Award, settings: &Settings) -> Ruling {
    match award {
        Award::Share(0.0) | Award::Points(0.0) if !settings.has_open_scores() => {
            Ruling::Reject(said)
        }
        _ if award != Award::Share(1.0) && !settings.is_scored() => Ruling::Reject(said),
        _ => Ruling::Accept(said, Some(award)),
    }
}

fn by_testlib(code: i32, said: String, settings: &Settings) -> Result<Ruling, String> {
    // testlib exits with a partial score as its status, which can look like any other.
    let gives_points = code == TESTLIB_POINTS || said.starts_with("partially correct");
    let takes_points = settings.is_scored() || settings.full_score.is_some();
    match code {
        _ if gives_points && !takes_points => Ok(Ruling::Reject(said)),
        _ if gives_points || code == 0 && takes_points && said.starts_with("points ") => {
            award::of_testlib(&said, settings).map(|award| by_award(said, award, settings))
        }
        0 => Ok(Ruling::Accept(said, None)),
        1 | 2 | 4 | 8 => Ok(Ruling::Reject(said)),
        3 => Err(with_message("failed", &said)),
        KATTIS_ACCEPT | KATTIS_REJECT => {
            Err(exited(code, "which needs `protocol = \"kattis\"`", &said))
        }
        _ => Err(exited(
            code,
            "but testlib's statuses are 0 to accept and 1 to reject",
            &said,
        )),
    }
}

fn by_kattis(code: i32, report: &Report, settings: &Settings) -> Result<Ruling, String> {
    let files = ["judgemessage.txt", "teammessage.txt"].iter();
    let mut messages = files.filter_map(|name| start_of(&report.feedback.join(name), 64 << 10));
    let whole = messages.find(|message| !message.trim_ascii().is_empty());
    let whole = whole.as_deref().unwrap_or(&report.run.stderr);
    let mut said = summary(whole);
    // A summary must not cut off what an expectation looks for.
    let rules = settings
        .expect
        .iter()
        .flat_map(|(_, expectation)| expectation.rules());
    for words in rules.filter_map(|rule| rule.message.as_ref().map(escape)) {
        if !said.contains(&words) && escape_lines(whole).contains(&words) {
            said += &format!("; … {words}");
        }
    }
    let scored = settings
        .is_scored()
        .then(|| award::of_kattis(report.feedback, settings));
    let wants_a_pass = report.feedback.join(NEXT_PASS).exists();
    match (code, scored.transpose()?.flatten()) {
        (KATTIS_ACCEPT, _) if wants_a_pass && settings.passes == 1 => Err(format!(
            "wrote {NEXT_PASS}, which needs `passes = 2` or more"
        )),
        (KATTIS_ACCEPT, award) => Ok(Ruling::Accept(said, award)),
        (KATTIS_REJECT, _) if wants_a_pass => {
            Err(exited(code, "but asked for another pass", &said))
        }
        // Judges disagree on whether a rejected output keeps its score, which is moot if that is 0.
        (KATTIS_REJECT, None | Some(Award::Points(0.0) | Award::Share(0.0))) => {
            Ok(Ruling::Reject(said))
        }
        (KATTIS_REJECT, Some(_)) => Err(exited(code, "but gave a score other than 0", &said)),
        _ => Err(exited(
            code,
            "but Kattis's statuses are 42 to accept and 43 to reject",
            &said,
        )),
    }
}

fn by_cms(Report { run, stdout, .. }: &Report, settings: &Settings) -> Result<Ruling, String> {
    let outcome = award::of_cms(stdout)?;
    let said = match &*summary(&run.stderr) {
        _ if run.stderr == *stdout => String::new(),
        "translate:success" => "correct".to_owned(),
        "translate:wrong" => "wrong".to_owned(),
        "translate:partial" => "partially correct".to_owned(),
        own => own.to_owned(),
    };
    let award = match outcome {
        _ if settings.has_open_scores() || settings.full_score.is_some() => {
            award::scaled(outcome, settings)?
        }
        0.0..=1.0 => Award::Share(outcome),
        _ => {
            return Err(format!(
                "printed the outcome {outcome}, which is not from 0 to 1"
            ));
        }
    };
    Ok(if outcome == 0.0 {
        Ruling::Reject(said)
    } else {
        by_award(said, award, settings)
    })
}

/// AtCoder's tools give an invalid output 0, and exit as usual.
fn by_atcoder(Report { run, stdout, .. }: &Report, settings: &Settings) -> Result<Ruling, String> {
    let streams = [
        *stdout,
        if run.stderr == *stdout {
            &[]
        } else {
            &run.stderr
        },
    ];
    let lines = || {
        streams
            .iter()
            .flat_map(|stream| stream.split(|&byte| byte == b'\n'))
    };
    let others: Vec<&[u8]> = lines()
        .filter(|line| award::of_atcoder(line).is_none())
        .collect();
    let said = summary(&others.join(&b'\n'));
    match lines().filter_map(award::of_atcoder).next_back() {
        None => Err(with_message("printed no line `Score = N`", &said)),
        Some(0.0) => Ok(Ruling::Reject(if said.is_empty() {
            "Score = 0".to_owned()
        } else {
            said
        })),
        Some(score) => Ok(Ruling::Accept(said, Some(award::scaled(score, settings)?))),
    }
}

/// For a validator. Validators often reject by a failed assertion, so any exit status is a ruling.
pub fn on_input(protocol: Protocol, tool: &Built, run: &Execution) -> Ruling {
    let crash = tool.crash(run).filter(|_| !run.succeeded());
    let is_broken = crash
        .as_ref()
        .map_or(run.exit.is_killed(), |it| it.kind == CrashKind::Defect);
    match (protocol == Protocol::Kattis, &run.exit) {
        _ if run.exceeded.is_some() || is_broken => {
            Ruling::Broken(malfunction(tool, run).unwrap_or_default())
        }
        (false, Exit::Code(0)) | (true, Exit::Code(KATTIS_ACCEPT)) => {
            Ruling::Accept(String::new(), None)
        }
        (false, Exit::Code(KATTIS_ACCEPT)) => {
            Ruling::Broken("exited with 42, which needs `protocol = \"kattis\"`".to_owned())
        }
        _ if run.stderr.trim_ascii().is_empty() => Ruling::Reject(run.exit.to_string()),
        _ => Ruling::Reject(crash.map_or_else(|| summary(&run.stderr), |crash| crash.summary)),
    }
}

pub fn with_message(lead: &str, message: &str) -> String {
    if message.is_empty() {
        lead.to_owned()
    } else {
        format!("{lead}: {message}")
    }
}

pub fn start_of(path: &Path, bytes: u64) -> Option<Vec<u8>> {
    let mut start: Vec<u8> = Vec::new();
    open_ordinary(path)
        .ok()?
        .take(bytes)
        .read_to_end(&mut start)
        .ok()?;
    Some(start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use Protocol::{Kattis, Testlib};

    const TRACEBACK: &str =
        "Traceback (most recent call last):\n  File \"c.py\", line 1, in <module>\n";

    fn code(ruling: Ruling) -> Verdict {
        ruling
            .finding(Role::Checker, &Built::of_family("python"))
            .verdict
    }

    fn checker(protocol: Protocol, status: i32, stderr: &str) -> &'static str {
        let run = Execution::ended(Exit::Code(status), stderr);
        let tool = Built::of_family("python");
        let report = Report {
            run: &run,
            stdout: b"",
            feedback: Path::new("/nowhere"),
        };
        code(on_output(
            protocol,
            &Settings::built_in(),
            &tool,
            &report,
            Vec::new,
        ))
        .code()
    }

    fn validator(protocol: Protocol, run: Execution) -> &'static str {
        code(on_input(protocol, &Built::of_family("python"), &run)).code()
    }

    #[test]
    fn each_protocol_has_its_own_statuses() {
        let statuses = [0, 1, 2, 3, 7, 42, 43];
        assert_eq!(
            statuses.map(|status| checker(Testlib, status, "")),
            ["AC", "WA", "WA", "JE", "WA", "JE", "JE"]
        );
        assert_eq!(
            statuses.map(|status| checker(Kattis, status, "")),
            ["JE", "JE", "JE", "JE", "JE", "AC", "WA"]
        );
        assert_eq!(checker(Testlib, 0, "partially correct (0) half"), "WA");
    }

    #[test]
    fn a_checker_that_crashes_has_not_rejected() {
        assert_eq!(
            checker(Testlib, 1, &format!("{TRACEBACK}ValueError: x\n")),
            "JE"
        );
        assert_eq!(checker(Testlib, 1, "expected 3, got NameError: x\n"), "WA");
    }

    #[test]
    fn a_validator_may_reject_by_crashing_but_not_by_being_defective() {
        let raised =
            |error: &str| Execution::ended(Exit::Code(1), &format!("{TRACEBACK}{error}\n"));
        assert_eq!(validator(Testlib, raised("AssertionError")), "WA");
        assert_eq!(validator(Testlib, raised("NameError: n")), "JE");
        assert_eq!(validator(Testlib, Execution::aborted("")), "JE");
        assert_eq!(
            validator(Kattis, Execution::ended(Exit::Code(42), "")),
            "AC"
        );
        assert_eq!(validator(Kattis, Execution::ended(Exit::Code(0), "")), "WA");
    }
}
