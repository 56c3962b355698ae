//! Runs a solution and an interactor against each other, relaying what they say.
//!
//! The relay makes "who ended first" a matter of cause, not of timing: after a
//! solution fails, the interactor sees the end of its input only once it has
//! dealt with everything that was said and is waiting for more.

use std::time::Duration;

use super::conversation::{Deadlock, Dialogue, Speaker, Stall, Transcript};
use super::execution::{Exceeded, Execution};
use super::flood::FloodGauge;
use super::idle::{IdleClock, TICK};
use super::job::{Job, Limits};
use super::party::Party;
use super::system::{Runner, Vigil};
use crate::error::Result;

/// Where the system does not say what an idle interactor waits for, after this long it is input.
const SETTLED: Duration = Duration::from_millis(800);
/// A solution may run this far ahead of the interactor before its writes block.
const LARGEST_BACKLOG: usize = 1 << 20;
/// An interactor that runs out of time on this many lines is not merely slow.
const FLOOD_OF_LINES: u64 = 10_000;

/// `accepted` says whether the interactor's ending leaves the solution anything to prove.
pub fn converse(
    (solution_runner, solution_job): (&mut Runner, &Job),
    (interactor_runner, interactor_job): (&mut Runner, &Job),
    accepted: impl Fn(&Execution) -> bool,
) -> Result<Dialogue> {
    let cancel = solution_runner.cancel.clone();
    let mut relay = Relay {
        interactor: Party::launch(interactor_runner, interactor_job)?,
        solution: Party::launch(solution_runner, solution_job)?,
        limits: solution_job.limits,
        transcript: Transcript {
            capture: solution_job.capture,
            ..Transcript::default()
        },
        clock: IdleClock::start(),
        gauge: FloodGauge::start(),
        vigil: Vigil::start(),
        interactor_ended_first: false,
        stall: None,
        bytes_told: 0,
        before_end_of_input: None,
    };
    let mut heard: Vec<u8> = Vec::new();
    while !(relay.solution.has_ended() && relay.interactor.has_ended()) {
        relay.pass_on(&mut heard, &accepted)?;
        cancel.check()?;
        relay.watch_for_a_flood();
        relay.watch_for_silence();
    }
    if relay
        .interactor
        .running
        .finished
        .as_ref()
        .is_some_and(|ending| !accepted(ending))
    {
        relay.forget_unheard_words();
    }
    let Relay {
        mut solution,
        mut interactor,
        transcript,
        interactor_ended_first,
        stall,
        ..
    } = relay;
    let endings = solution
        .running
        .finished
        .take()
        .zip(interactor.running.finished.take());
    let (solution, interactor) = endings.expect("the loop runs until both have ended");
    Ok(Dialogue {
        solution,
        interactor,
        interactor_ended_first,
        stall,
        transcript,
    })
}

struct Relay<'a> {
    solution: Party<'a>,
    interactor: Party<'a>,
    /// The solution's.
    limits: Limits,
    transcript: Transcript,
    clock: IdleClock,
    gauge: FloodGauge,
    vigil: Vigil,
    interactor_ended_first: bool,
    stall: Option<Stall>,
    /// How much the solution has said to the interactor.
    bytes_told: u64,
    before_end_of_input: Option<Checkpoint>,
}

/// The dialogue as it stood when the solution's input was closed.
struct Checkpoint {
    transcript: Transcript,
    bytes_told: u64,
}

impl Relay<'_> {
    /// Waits for a word or an ending from either side, and tells the other.
    fn pass_on(
        &mut self,
        heard: &mut Vec<u8>,
        accepted: impl Fn(&Execution) -> bool,
    ) -> Result<()> {
        let Self {
            solution,
            interactor,
            transcript,
            ..
        } = self;
        solution.running.is_held = interactor.input.backlog() >= LARGEST_BACKLOG;
        let [from_solution, from_interactor] =
            self.vigil.wait([solution.ends(), interactor.ends()], TICK);
        let (solution_had_ended, interactor_had_ended) =
            (solution.has_ended(), interactor.has_ended());
        let was_behind = interactor.input.backlog() > 0;

        solution.running.advance(from_solution, heard)?;
        transcript.record(Speaker::Solution, heard);
        self.bytes_told += heard.len() as u64;
        interactor.tell(heard)?;
        interactor.running.advance(from_interactor, heard)?;
        match &mut self.stall {
            Some(Stall::Deadlock(deadlock)) => deadlock.hear(heard),
            _ => transcript.record(Speaker::Interactor, heard),
        }
        solution.tell(heard)?;

        if let Some(ending) = interactor
            .running
            .finished
            .as_ref()
            .filter(|_| !interactor_had_ended)
        {
            self.interactor_ended_first = interactor.input.is_open();
            // A solution that has failed counts too, since chance decides who reaches a limit first.
            let is_asking =
                !solution.has_succeeded() && transcript.solution_lines >= FLOOD_OF_LINES;
            let is_late = matches!(ending.exceeded, Some(Exceeded::Cpu | Exceeded::Idle));
            if is_late && (was_behind || is_asking) && self.gauge.is_moving() {
                self.stall.get_or_insert(Stall::Flood);
                solution.running.stop(Some(Exceeded::Idle));
            }
            // One that closed its stdout has caused this, and its own ending still counts.
            if !accepted(ending) && self.interactor_ended_first {
                solution.running.stop(None);
            }
        }
        if interactor.has_ended() || interactor.running.has_closed_stdout() {
            solution.input.close_when_delivered();
            if self.before_end_of_input.is_none() && !solution.has_ended() {
                self.before_end_of_input = Some(Checkpoint {
                    transcript: transcript.clone(),
                    bytes_told: self.bytes_told,
                });
            }
        }
        if solution.has_ended() && !solution_had_ended {
            self.clock = IdleClock::start();
        }
        if solution.has_succeeded() {
            interactor.input.close_when_delivered();
        }
        Ok(())
    }

    /// At the end of its input, a solution that uses `scanf` or `cin` runs on and says much that
    /// nobody reads. That would push the exchange that was rejected out of the report.
    fn forget_unheard_words(&mut self) {
        let Some(checkpoint) = self.before_end_of_input.take() else {
            return;
        };
        if self.interactor.input.bytes_read() <= checkpoint.bytes_told {
            self.transcript.last_turns = checkpoint.transcript.last_turns;
        }
    }

    /// What the interactor spends on a backlog counts against the solution that made it.
    fn watch_for_a_flood(&mut self) {
        let Self {
            solution,
            interactor,
            ..
        } = self;
        let is_done = solution.has_succeeded();
        if !self.gauge.is_due() || interactor.has_ended() || self.stall.is_some() {
            return;
        }
        // It reads in blocks, so its replies are the finer measure.
        let is_behind = solution.has_failed() || interactor.input.backlog() > 0;
        let replies = if is_behind {
            self.transcript.interactor_bytes
        } else {
            0
        };
        // After a clean exit, only replies show that the backlog is queries and not an answer.
        let progress = replies
            + if is_done {
                0
            } else {
                interactor.input.bytes_read()
            };
        let time = || interactor.running.cpu() + self.clock.idle;
        let Some(spent) = self.gauge.sample(progress, is_behind, time) else {
            return;
        };
        // A long answer is no flood of queries, and gets as long as an idle solution would.
        let is_hopeless =
            solution.has_failed() || solution.running.is_held && !solution.input.is_all_read();
        if spent
            >= if is_hopeless {
                self.limits.cpu
            } else {
                self.limits.cpu_and_idle()
            }
        {
            self.stall = Some(Stall::Flood);
            solution.running.stop(Some(Exceeded::Idle));
            interactor.running.stop(None);
        }
    }

    fn watch_for_silence(&mut self) {
        let Self {
            solution,
            interactor,
            clock,
            ..
        } = self;
        let Some(spent) = clock.sample(|| {
            let cpu = solution.running.idle_cpu()?;
            interactor.running.idle_cpu()?;
            (!Vigil::has_news([solution.ends(), interactor.ends()])).then_some(cpu)
        }) else {
            return;
        };
        let out_of_time = spent >= self.limits.cpu_and_idle();
        if out_of_time && solution.has_ended() {
            interactor.running.stop(Some(Exceeded::Idle));
        } else if out_of_time {
            if !interactor.has_ended() && solution.input.is_all_read() {
                self.stall
                    .get_or_insert(Stall::Deadlock(Deadlock::default()));
            }
            solution.running.stop(Some(Exceeded::Idle));
        } else if (solution.has_ended() || solution.running.has_closed_stdout())
            && interactor.input.is_all_read()
            && (clock.idle >= SETTLED || interactor.running.is_known_to_read_a_pipe())
        {
            interactor.input.close_when_delivered();
        }
    }
}
