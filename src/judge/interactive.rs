//! Runs a solution against the problem's interactor.

use super::ending;
use super::output::Output;
use super::pass::Pass;
use super::protocol::Ruling;
use super::session::Worker;
use super::tools::Call;
use crate::error::Result;
use crate::files::{copy_buffered, open_printed};
use crate::hint::Hint;
use crate::lang::Built;
use crate::problem::{Case, Role};
use crate::process::{
    CaptureLimit, Deadlock, Dialogue, Exceeded, Execution, Job, Runner, Speaker, Stall, Transcript,
    converse,
};
use crate::results::Finding;
use crate::settings::Settings;
use crate::text::{count, escape};
use crate::verdict::Verdict;

/// The pass's output is the file that a testlib interactor may write for a checker.
pub fn run(
    worker: &mut Worker,
    settings: &Settings,
    call: &Call,
    solution: &Built,
    case: &Case,
    capture: CaptureLimit,
) -> Result<Pass> {
    let interactor = &call.tool;
    let rule = |run: &Execution, heard: &[u8]| call.ruling(settings, run, b"", || heard.to_vec());
    let partner = worker
        .partner
        .take()
        .map_or_else(|| Runner::start(&worker.cancel), Ok)?;
    let dialogue = converse(
        (
            &mut worker.runner,
            &Job {
                capture,
                ..solution.job(worker.solution_dir.path())
            },
        ),
        (
            worker.partner.insert(partner),
            &call.tool.job(worker.tool_dir.path()),
        ),
        |run| matches!(rule(run, b""), Ruling::Accept(..)),
    )?;
    let heard = dialogue
        .transcript
        .words_of(Speaker::Solution)
        .last()
        .unwrap_or_default();
    let of_interactor = rule(&dialogue.interactor, heard).finding(Role::Interactor, interactor);
    let of_solution = ending::failure(solution, &dialogue.solution);
    let mut finding = decide(&dialogue, interactor, of_solution, of_interactor);
    if finding.hints.contains(&Hint::FlushEachLine) && links_proconio(solution) {
        finding.hints.push(Hint::ProconioReadsAll);
    }
    let mut output = Output::new(case, settings, &worker.spool)?;
    if call.output.is_file() {
        worker.tool_dir.check_for_room()?;
        copy_buffered(&mut open_printed(&call.output)?, &mut output)?;
    }
    let transcript = Some(as_text(&dialogue.transcript));
    Ok(Pass {
        transcript,
        ..Pass::new(dialogue.solution, output, Some(finding))
    })
}

/// Whichever side caused the end is the one that is judged.
fn decide(
    dialogue: &Dialogue,
    interactor: &Built,
    of_solution: Option<Finding>,
    of_interactor: Finding,
) -> Finding {
    let interactor_hung = matches!(
        dialogue.interactor.exceeded,
        Some(Exceeded::Cpu | Exceeded::Idle)
    );
    let interactor_decides =
        interactor_hung || dialogue.interactor_ended_first && !of_interactor.passed();
    match &dialogue.stall {
        Some(Stall::Flood) => {
            let was_stopped = dialogue.solution.exceeded == Some(Exceeded::Idle);
            of_solution
                .filter(|_| !was_stopped)
                .unwrap_or_else(|| flooded(dialogue))
        }
        _ if interactor_decides => of_interactor,
        Some(Stall::Deadlock(deadlock)) => blame_for(
            deadlock,
            &dialogue.transcript,
            interactor,
            of_interactor.passed(),
        ),
        None => of_solution.unwrap_or(of_interactor),
    }
}

fn flooded(dialogue: &Dialogue) -> Finding {
    let lines = count(dialogue.transcript.solution_lines as usize, "line");
    let seconds = dialogue.interactor.wall.as_secs_f64();
    let message =
        format!("it flooded the interactor: {lines} were not all answered after {seconds:.1} s");
    Finding::new(Verdict::TimeLimit, message).with_hints([Hint::ReadEachReply])
}

/// Names the side that owed a message. Ending a program's input makes it give up what it held back.
fn blame_for(
    Deadlock { late_words }: &Deadlock,
    transcript: &Transcript,
    interactor: &Built,
    is_accepted: bool,
) -> Finding {
    let last = transcript.last_turns.back();
    let has_had_its_say = last
        .is_some_and(|(speaker, said)| *speaker == Speaker::Interactor && said.ends_with(b"\n"));
    // By custom, -1 is how an interactor says that it has given up.
    let is_farewell = is_accepted && late_words.iter().any(u8::is_ascii_alphabetic);
    let held_back = !matches!(late_words.trim_ascii(), b"" | b"-1") && !is_farewell;
    let cannot_speak = interactor.never_flushes && transcript.interactor_bytes == 0;
    if !has_had_its_say && (held_back || cannot_speak && !is_accepted) {
        let label = escape(&interactor.label);
        let message = format!("both sides were waiting, and {label} did not flush its message");
        return Finding::new(Verdict::JudgeError, message).with_hints([Hint::FlushInInteractor]);
    }
    let (flush, or_else) = (Some(Hint::FlushEachLine), Hint::FlushInInteractor);
    let (cause, hints) = match last {
        Some((Speaker::Solution, _)) if is_accepted => {
            ("the solution read on after its last answer", [None, None])
        }
        Some((Speaker::Solution, _)) => (
            "the interactor wanted more from the solution",
            [flush, Some(or_else)],
        ),
        _ => (
            "the solution owed the next message",
            [flush, held_back.then_some(or_else)],
        ),
    };
    Finding::new(
        Verdict::TimeLimit,
        format!("both sides were waiting: {cause}"),
    )
    .with_hints(hints.into_iter().flatten())
}

/// Its panic messages put its name in every program that uses it, however it was linked or bundled.
fn links_proconio(solution: &Built) -> bool {
    let [binary] = &solution.program.argv[..] else {
        return false;
    };
    std::fs::read(binary).is_ok_and(|bytes| memchr::memmem::find(&bytes, b"proconio").is_some())
}

fn as_text(transcript: &Transcript) -> String {
    let mut lines: Vec<String> = Vec::new();
    for (speaker, said) in &transcript.last_turns {
        let name = if *speaker == Speaker::Solution {
            "solution:  "
        } else {
            "interactor:"
        };
        let said = said.strip_suffix(b"\n").unwrap_or(said);
        lines.extend(
            said.split(|&byte| byte == b'\n')
                .map(|line| format!("{name} {}", escape(line))),
        );
    }
    if lines.is_empty() {
        return "(nothing was said)".to_owned();
    }
    lines.join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Exit;

    fn verdict(
        interactor_ended_first: bool,
        of_solution: Option<Verdict>,
        of_interactor: Verdict,
    ) -> Verdict {
        let run = Execution::ended(Exit::Code(0), "");
        let dialogue = Dialogue {
            solution: run.clone(),
            interactor: run,
            interactor_ended_first,
            stall: None,
            transcript: Transcript::default(),
        };
        decide(
            &dialogue,
            &Built::of_family("rust"),
            of_solution.map(|verdict| Finding::new(verdict, "")),
            Finding::new(of_interactor, ""),
        )
        .verdict
    }

    #[test]
    fn the_side_that_ends_first_is_judged() {
        use Verdict::*;
        assert_eq!(verdict(true, Some(RuntimeError), WrongAnswer), WrongAnswer);
        assert_eq!(
            verdict(false, Some(RuntimeError), WrongAnswer),
            RuntimeError
        );
        assert_eq!(verdict(true, Some(TimeLimit), Accepted), TimeLimit);
        assert_eq!(verdict(false, None, WrongAnswer), WrongAnswer);
    }
}
