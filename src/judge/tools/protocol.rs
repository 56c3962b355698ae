//! Reads the decision, or *ruling*, of a problem's checker or interactor, which is here called the
//! *tool*. A ruling may come with a score, its *award*.
//!
//! A protocol is the way in which a tool states its decision. Each is named after the library or
//! the contest system that it comes from.
//!
//! | Protocol | The decision is | The message is |
//! |---|---|---|
//! | testlib | the exit status: 0 accepts, 1 rejects, 7 gives points | on stderr |
//! | Kattis | the exit status: 42 accepts, 43 rejects | in a file in the feedback folder |
//! | CMS | a number from 0 to 1 on stdout | on stderr |
//! | AtCoder | a line `Score = N`, where 0 rejects | the other lines |
//!
//! The function for each protocol returns `Err` with the reason if the tool has broken its rules.

use std::io::Read;
use std::path::Path;

use super::award;
use super::ruling::{Ruling, malfunction, summarise_message, with_message};
use crate::files::open_regular_file;
use crate::lang::Built;
use crate::process::{Execution, Exit};
use crate::scoring::Award;
use crate::settings::{Protocol, Settings};
use crate::text::{escape, escape_lines};

/// A Kattis tool writes this file to have the solution run again, on the file's content.
pub const NEXT_PASS_FILE: &str = "nextpass.in";
pub const KATTIS_ACCEPT: i32 = 42;
const KATTIS_REJECT: i32 = 43;

const TESTLIB_ACCEPT: i32 = 0;
/// These mean a wrong answer, a presentation error, extra output, and an unexpected end of output.
const TESTLIB_REJECTIONS: [i32; 4] = [1, 2, 4, 8];
const TESTLIB_FAILURE: i32 = 3;
const TESTLIB_POINTS: i32 = 7;

/// A shorter line of the solution's output may end a tool's own message by chance.
const MIN_QUOTE_BYTES: usize = 12;
const MAX_READ_BYTES: u64 = 64 << 10;

/// All that a checker or an interactor leaves behind.
pub struct ToolResponse<'a> {
    pub run: &'a Execution,
    pub stdout: &'a [u8],
    /// The folder in which a Kattis tool writes its message and its score.
    pub feedback_dir: &'a Path,
}

/// Reads the tool's ruling from what it left behind.
///
/// `solution_output` gives some of what the solution printed. It is called only if the tool seems
/// to have crashed.
pub fn ruling_on_output(
    protocol: Protocol,
    settings: &Settings,
    tool: &Built,
    response: &ToolResponse,
    solution_output: impl FnOnce() -> Vec<u8>,
) -> Ruling {
    let run = response.run;
    if let Some(reason) = malfunction(tool, run) {
        // A tool that rejects an output may quote it, and the output may hold a traceback.
        let is_only_quoted = !run.succeeded()
            && malfunction(tool, &without_quoted_lines(run, &solution_output())).is_none();
        if !is_only_quoted {
            return Ruling::Broken { reason };
        }
    }
    let Exit::Code(code) = run.exit else {
        return Ruling::Broken {
            reason: String::new(),
        };
    };
    let ruling = match protocol {
        Protocol::Testlib => testlib_ruling(code, summarise_message(&run.stderr), settings),
        Protocol::Kattis => kattis_ruling(code, response, settings),
        Protocol::Cms | Protocol::AtCoder if code != 0 => {
            let message = summarise_message(&run.stderr);
            Err(wrong_exit(code, "but has to exit with 0", &message))
        }
        Protocol::Cms => cms_ruling(response, settings),
        Protocol::AtCoder => atcoder_ruling(response, settings),
    };
    ruling.unwrap_or_else(|reason| Ruling::Broken { reason })
}

/// Leaves out of a tool's stderr the lines that end with a line of the solution's output.
fn without_quoted_lines(run: &Execution, solution_output: &[u8]) -> Execution {
    let quotable_lines: Vec<&[u8]> = solution_output
        .split(|&byte| byte == b'\n')
        .map(<[u8]>::trim_ascii)
        .filter(|line| line.len() >= MIN_QUOTE_BYTES)
        .collect();
    let mut stderr: Vec<u8> = Vec::new();
    for line in run.stderr.split_inclusive(|&byte| byte == b'\n') {
        let is_quote = quotable_lines
            .iter()
            .any(|quote| line.trim_ascii().ends_with(quote));
        if !is_quote {
            stderr.extend_from_slice(line);
        }
    }
    Execution {
        stderr,
        ..run.clone()
    }
}

fn wrong_exit(code: i32, why_it_is_wrong: &str, message: &str) -> String {
    with_message(&format!("exited with {code}, {why_it_is_wrong}"), message)
}

/// Decides whether an output with this score is accepted. A score of 0 is a wrong answer, unless
/// scores have no maximum. In a problem with no points, anything short of full marks is a wrong
/// answer too.
fn ruling_for_award(message: String, award: Award, settings: &Settings) -> Ruling {
    let is_zero = matches!(award, Award::Share(0.0) | Award::Points(0.0));
    let is_full = award == Award::Share(1.0);
    if (is_zero && !settings.has_open_scores()) || (!is_full && !settings.is_scored()) {
        Ruling::Reject { message }
    } else {
        Ruling::Accept {
            message,
            award: Some(award),
        }
    }
}

fn testlib_ruling(code: i32, message: String, settings: &Settings) -> Result<Ruling, String> {
    // For `partially correct`, testlib exits with the score, which can look like any other status.
    let gives_points = code == TESTLIB_POINTS || message.starts_with("partially correct");
    let accepts_with_points = code == TESTLIB_ACCEPT && message.starts_with("points ");
    let problem_takes_points = settings.is_scored() || settings.full_score.is_some();
    if problem_takes_points && (gives_points || accepts_with_points) {
        let award = award::from_testlib_message(&message, settings)?;
        return Ok(ruling_for_award(message, award, settings));
    }
    if gives_points || TESTLIB_REJECTIONS.contains(&code) {
        return Ok(Ruling::Reject { message });
    }
    match code {
        TESTLIB_ACCEPT => Ok(Ruling::Accept {
            message,
            award: None,
        }),
        TESTLIB_FAILURE => Err(with_message("failed", &message)),
        KATTIS_ACCEPT | KATTIS_REJECT => Err(wrong_exit(
            code,
            "which needs `protocol = \"kattis\"`",
            &message,
        )),
        _ => Err(wrong_exit(
            code,
            "but testlib's statuses are 0 to accept and 1 to reject",
            &message,
        )),
    }
}

fn kattis_ruling(
    code: i32,
    response: &ToolResponse,
    settings: &Settings,
) -> Result<Ruling, String> {
    let message = kattis_message(response, settings);
    let mut award: Option<Award> = None;
    if settings.is_scored() {
        award = award::from_kattis_feedback(response.feedback_dir, settings)?;
    }
    let wants_another_pass = response.feedback_dir.join(NEXT_PASS_FILE).exists();
    match code {
        KATTIS_ACCEPT if wants_another_pass && settings.passes == 1 => Err(format!(
            "wrote {NEXT_PASS_FILE}, which needs `passes = 2` or more"
        )),
        KATTIS_ACCEPT => Ok(Ruling::Accept { message, award }),
        KATTIS_REJECT if wants_another_pass => {
            Err(wrong_exit(code, "but asked for another pass", &message))
        }
        // Online judges disagree on whether a rejected output keeps its score, so only 0 is safe.
        KATTIS_REJECT => match award {
            None | Some(Award::Points(0.0) | Award::Share(0.0)) => Ok(Ruling::Reject { message }),
            Some(_) => Err(wrong_exit(code, "but gave a score other than 0", &message)),
        },
        _ => Err(wrong_exit(
            code,
            "but Kattis's statuses are 42 to accept and 43 to reject",
            &message,
        )),
    }
}

/// Summarises the first message file that has anything in it, or else stderr.
fn kattis_message(response: &ToolResponse, settings: &Settings) -> String {
    let from_file: Option<Vec<u8>> = ["judgemessage.txt", "teammessage.txt"]
        .into_iter()
        .filter_map(|name| read_start(&response.feedback_dir.join(name)))
        .find(|content| !content.trim_ascii().is_empty());
    let whole_message = from_file.as_deref().unwrap_or(&response.run.stderr);
    let mut summary = summarise_message(whole_message);

    // A rule in the settings' `[expect]` table may require certain words in the message, so the
    // summary must not cut those off.
    for (_, expectation) in settings.expect.iter() {
        for rule in expectation.rules() {
            if let Some(words) = rule.message.as_ref().map(escape)
                && !summary.contains(&words)
                && escape_lines(whole_message).contains(&words)
            {
                summary += &format!("; … {words}");
            }
        }
    }
    summary
}

/// Gives what the tool really wrote to stderr. [`run_tool`](super::ruling::run_tool) fills an empty
/// stderr with stdout, but under CMS and AtCoder stdout holds the score.
fn own_stderr<'a>(response: &ToolResponse<'a>) -> &'a [u8] {
    if response.run.stderr == response.stdout {
        &[]
    } else {
        &response.run.stderr
    }
}

fn cms_ruling(response: &ToolResponse, settings: &Settings) -> Result<Ruling, String> {
    let outcome = award::cms_outcome(response.stdout)?;
    // A CMS checker prints these keys for CMS to replace with a stock message.
    let message = match summarise_message(own_stderr(response)).as_str() {
        "translate:success" => "correct".to_owned(),
        "translate:wrong" => "wrong".to_owned(),
        "translate:partial" => "partially correct".to_owned(),
        other => other.to_owned(),
    };
    let award = if settings.has_open_scores() || settings.full_score.is_some() {
        award::from_number(outcome, settings)?
    } else if (0.0..=1.0).contains(&outcome) {
        Award::Share(outcome)
    } else {
        return Err(format!(
            "printed the outcome {outcome}, which is not from 0 to 1"
        ));
    };
    if outcome == 0.0 {
        return Ok(Ruling::Reject { message });
    }
    Ok(ruling_for_award(message, award, settings))
}

/// AtCoder's tools exit with 0 whatever they find, and give an invalid output the score 0.
fn atcoder_ruling(response: &ToolResponse, settings: &Settings) -> Result<Ruling, String> {
    let mut last_score: Option<f64> = None;
    let mut other_lines: Vec<&[u8]> = Vec::new();
    for stream in [response.stdout, own_stderr(response)] {
        for line in stream.split(|&byte| byte == b'\n') {
            match award::atcoder_score(line) {
                Some(score) => last_score = Some(score),
                None => other_lines.push(line),
            }
        }
    }
    let message = summarise_message(&other_lines.join(&b'\n'));
    match last_score {
        None => Err(with_message("printed no line `Score = N`", &message)),
        Some(0.0) if message.is_empty() => Ok(Ruling::Reject {
            message: "Score = 0".to_owned(),
        }),
        Some(0.0) => Ok(Ruling::Reject { message }),
        Some(score) => {
            let award = Some(award::from_number(score, settings)?);
            Ok(Ruling::Accept { message, award })
        }
    }
}

/// Reads the start of a file that a program has written. Returns `None` if there is no such file.
pub fn read_start(path: &Path) -> Option<Vec<u8>> {
    let file = open_regular_file(path).ok()?;
    let mut start: Vec<u8> = Vec::new();
    file.take(MAX_READ_BYTES).read_to_end(&mut start).ok()?;
    Some(start)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::Role;
    use Protocol::{Kattis, Testlib};

    const TRACEBACK: &str =
        "Traceback (most recent call last):\n  File \"c.py\", line 1, in <module>\n";

    /// The verdict that a solution gets from a Python checker that ends in this way.
    fn verdict(protocol: Protocol, status: i32, stderr: &str) -> &'static str {
        let run = Execution::ended(Exit::Code(status), stderr);
        let checker = Built::of_family("python");
        let response = ToolResponse {
            run: &run,
            stdout: b"",
            feedback_dir: Path::new("/nowhere"),
        };
        let ruling = ruling_on_output(
            protocol,
            &Settings::built_in(),
            &checker,
            &response,
            Vec::new,
        );
        ruling.into_finding(Role::Checker, &checker).verdict.code()
    }

    #[test]
    fn each_protocol_has_its_own_statuses() {
        let statuses = [0, 1, 2, 3, 7, 42, 43];
        assert_eq!(
            statuses.map(|status| verdict(Testlib, status, "")),
            ["AC", "WA", "WA", "JE", "WA", "JE", "JE"]
        );
        assert_eq!(
            statuses.map(|status| verdict(Kattis, status, "")),
            ["JE", "JE", "JE", "JE", "JE", "AC", "WA"]
        );
        assert_eq!(verdict(Testlib, 0, "partially correct (0) half"), "WA");
    }

    #[test]
    fn a_checker_that_crashes_has_not_rejected() {
        assert_eq!(
            verdict(Testlib, 1, &format!("{TRACEBACK}ValueError: x\n")),
            "JE"
        );
        assert_eq!(verdict(Testlib, 1, "expected 3, got NameError: x\n"), "WA");
    }
}
