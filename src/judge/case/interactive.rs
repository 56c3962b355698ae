//! Runs a solution against the problem's interactor, and decides which of the two is at fault.
//!
//! The interactor is a program of the problem's. It reads what the solution prints, writes the
//! solution's input, and in the end gives its *ruling*: it accepts or rejects the solution.

use super::pass::{Pass, PassPlan};
use crate::error::Result;
use crate::files::{copy_buffered, open_printed};
use crate::hint::Hint;
use crate::judge::running::{CapturedOutput, Worker, ending};
use crate::judge::tools::{Ruling, ToolCall};
use crate::lang::Built;
use crate::problem::Role;
use crate::process::{
    Deadlock, Dialogue, Exceeded, Execution, Participant, Runner, Speaker, Stall, Transcript, Turn,
    run_dialogue,
};
use crate::results::Finding;
use crate::text::{count, escape};
use crate::verdict::Verdict;

/// Runs the two programs side by side, and returns the solution's run with its verdict.
///
/// The solution's stdout goes to the interactor. What counts as the run's output is therefore the
/// file that an interactor written with the library testlib may leave for a checker.
pub fn run(worker: &mut Worker, plan: PassPlan, call: &ToolCall) -> Result<Pass> {
    let PassPlan {
        solution,
        case,
        settings,
        ..
    } = plan;
    let interactor = &call.tool;
    let interactor_runner = match worker.interactor_runner.take() {
        Some(runner) => runner,
        None => Runner::start(&worker.cancel)?,
    };
    // An interactor's stdout goes to the solution, so `ruling` gets an empty one in both calls.
    let has_accepted = |run: &Execution| {
        matches!(
            call.ruling(settings, run, b"", Vec::new),
            Ruling::Accept { .. }
        )
    };
    let dialogue = run_dialogue(
        Participant {
            runner: &mut worker.runner,
            job: &plan.job_in(worker.solution_dir.path()),
        },
        Participant {
            runner: worker.interactor_runner.insert(interactor_runner),
            job: &interactor.job(worker.tool_dir.path()),
        },
        has_accepted,
    )?;

    // The interactor may quote this message, and a quoted traceback must not pass for its own.
    let last_message = dialogue
        .transcript
        .messages_of(Speaker::Solution)
        .last()
        .unwrap_or_default();
    let ruling = call.ruling(settings, &dialogue.interactor, b"", || {
        last_message.to_vec()
    });
    let interactor_finding = ruling.into_finding(Role::Interactor, interactor);
    let solution_failure = ending::failure_of(solution, &dialogue.solution);
    let mut finding = choose_finding(&dialogue, interactor, solution_failure, interactor_finding);
    if finding.hints.contains(&Hint::FlushEachLine) && uses_proconio(solution) {
        finding.hints.push(Hint::ProconioReadsAll);
    }

    let mut output = CapturedOutput::new(case, settings, &worker.spool_dir)?;
    if call.output_path.is_file() {
        worker.tool_dir.check_disk_has_room()?;
        copy_buffered(&mut open_printed(&call.output_path)?, &mut output)?;
    }
    let transcript = Some(transcript_text(&dialogue.transcript));
    Ok(Pass {
        transcript,
        ..Pass::new(dialogue.solution, output, Some(finding))
    })
}

/// Chooses the verdict. When one side ends, the other often fails too, so the side that caused the
/// end is the one that counts. For example, a solution that crashes on reading after it was
/// rejected gets a wrong answer, and not a runtime error.
fn choose_finding(
    dialogue: &Dialogue,
    interactor: &Built,
    solution_failure: Option<Finding>,
    interactor_finding: Finding,
) -> Finding {
    if let Some(Stall::Flood) = dialogue.stall {
        // The judge stops a flooding solution as if it were idle, which is not its real fault.
        let was_stopped_for_flooding = dialogue.solution.exceeded == Some(Exceeded::Idle);
        return match solution_failure {
            Some(failure) if !was_stopped_for_flooding => failure,
            _ => flood_finding(dialogue),
        };
    }
    let interactor_hung = matches!(
        dialogue.interactor.exceeded,
        Some(Exceeded::Cpu | Exceeded::Idle)
    );
    if interactor_hung || (dialogue.interactor_ended_first && !interactor_finding.passed()) {
        return interactor_finding;
    }
    if let Some(Stall::Deadlock(deadlock)) = &dialogue.stall {
        return deadlock_finding(
            deadlock,
            &dialogue.transcript,
            interactor,
            &interactor_finding,
        );
    }
    solution_failure.unwrap_or(interactor_finding)
}

/// A flood is when the solution writes queries without end, faster than they can be answered.
fn flood_finding(dialogue: &Dialogue) -> Finding {
    let lines = count(dialogue.transcript.solution_lines as usize, "line");
    let seconds = dialogue.interactor.wall.as_secs_f64();
    let message =
        format!("it flooded the interactor: {lines} were not all answered after {seconds:.1} s");
    Finding::new(Verdict::TimeLimit, message).with_hints([Hint::FloodedInteractor])
}

/// Both sides were waiting to read, so this names the side that owed the next message.
///
/// The judge ended the deadlock by closing the interactor's input. An interactor that had written
/// a reply and not flushed it then exits, and that reply arrives as the deadlock's `late_output`.
fn deadlock_finding(
    deadlock: &Deadlock,
    transcript: &Transcript,
    interactor: &Built,
    interactor_finding: &Finding,
) -> Finding {
    let is_accepted = interactor_finding.passed();
    let late_output = &deadlock.late_output;
    // Late output need not be a reply that was held back. By custom, an interactor prints -1 when
    // it gives up, and one that accepts may print a word such as "OK".
    let is_farewell = is_accepted && late_output.iter().any(u8::is_ascii_alphabetic);
    let held_back_a_reply = !matches!(late_output.trim_ascii(), b"" | b"-1") && !is_farewell;
    // `never_flushes` comes from the source: it has a buffered writer and no call to flush it.
    let was_never_heard = interactor.never_flushes && transcript.interactor_bytes == 0;

    let seems_unflushed = held_back_a_reply || (was_never_heard && !is_accepted);
    let last_turn = transcript.last_turns.back();
    let solution_spoke_last = last_turn.is_some_and(|turn| turn.speaker == Speaker::Solution);
    let interactor_ended_its_line = last_turn
        .is_some_and(|turn| turn.speaker == Speaker::Interactor && turn.message.ends_with(b"\n"));
    // After a whole line from the interactor, it is the solution that owes the next message.
    if !interactor_ended_its_line && seems_unflushed {
        let label = escape(&interactor.label);
        let message = format!("both sides were waiting, and {label} did not flush its message");
        return Finding::new(Verdict::JudgeError, message).with_hints([Hint::FlushInInteractor]);
    }

    let waiting = |cause: &str| {
        Finding::new(
            Verdict::TimeLimit,
            format!("both sides were waiting: {cause}"),
        )
    };
    if solution_spoke_last && is_accepted {
        return waiting("the solution kept reading after its last answer");
    }
    if solution_spoke_last {
        return waiting("the interactor wanted more from the solution")
            .with_hints([Hint::FlushEachLine, Hint::FlushInInteractor]);
    }
    let mut finding = waiting("it was the solution's turn to write");
    finding.hints.push(Hint::FlushEachLine);
    if held_back_a_reply {
        finding.hints.push(Hint::FlushInInteractor);
    }
    finding
}

/// Whether a Rust solution reads with the crate proconio. The crate's panic messages put its name
/// in every program that uses it, however it was linked or bundled.
fn uses_proconio(solution: &Built) -> bool {
    let [binary] = &solution.program.argv[..] else {
        return false;
    };
    std::fs::read(binary).is_ok_and(|bytes| memchr::memmem::find(&bytes, b"proconio").is_some())
}

/// Writes a dialogue with the name of the speaker before each line.
fn transcript_text(transcript: &Transcript) -> String {
    let mut lines: Vec<String> = Vec::new();
    for Turn { speaker, message } in &transcript.last_turns {
        let name = match speaker {
            Speaker::Solution => "solution:  ",
            Speaker::Interactor => "interactor:",
        };
        let message = message.strip_suffix(b"\n").unwrap_or(message);
        for line in message.split(|&byte| byte == b'\n') {
            lines.push(format!("{name} {}", escape(line)));
        }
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
        solution_verdict: Option<Verdict>,
        interactor_verdict: Verdict,
    ) -> Verdict {
        let run = Execution::ended(Exit::Code(0), "");
        let dialogue = Dialogue {
            solution: run.clone(),
            interactor: run,
            interactor_ended_first,
            stall: None,
            transcript: Transcript::default(),
        };
        choose_finding(
            &dialogue,
            &Built::of_family("rust"),
            solution_verdict.map(|verdict| Finding::new(verdict, "")),
            Finding::new(interactor_verdict, ""),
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
