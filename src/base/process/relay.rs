//! Runs a *dialogue*: a solution against an interactor, the program that answers its queries. Their
//! pipes are not joined directly: the judge reads what each one writes, records it, and relays it
//! to the other.
//!
//! The side that ends first is usually the one to blame, and the relay makes "first" a matter of
//! cause and not of timing. After a solution fails, the interactor sees the end of its input only
//! once it has dealt with everything that the solution wrote and is waiting for more.
//!
//! The relay also breaks off a dialogue that gets nowhere:
//! - In a *deadlock*, each side waits for the other.
//! - In a *flood*, the solution writes faster than the interactor can work. What does not fit into
//!   the interactor's input pipe waits in the judge, and is called the *backlog*.

use std::time::Duration;

use super::dialogue::{Deadlock, Dialogue, Stall};
use super::dialogue_side::DialogueSide;
use super::execution::{Exceeded, Execution};
use super::flood::FloodGauge;
use super::idle::{IdleClock, TICK};
use super::job::{Job, Limits};
use super::system::{DialoguePoller, Ready, Runner};
use super::transcript::{Speaker, Transcript};
use crate::error::Result;

/// Not every system says what an idle interactor is waiting for. After this long, the relay assumes
/// that it is waiting for input.
const ASSUME_READING_AFTER: Duration = Duration::from_millis(800);
/// A solution may run this far ahead of the interactor before its writes block.
const MAX_BACKLOG_BYTES: usize = 1 << 20;
/// An interactor that runs out of time after this many lines from the solution has been flooded,
/// and is not merely slow.
const MIN_LINES_IN_A_FLOOD: u64 = 10_000;

/// A program that is to take part in a dialogue, and the runner that will run it.
pub struct Participant<'a> {
    pub runner: &'a mut Runner,
    pub job: &'a Job<'a>,
}

/// Runs both programs until both have ended.
///
/// `interactor_accepts` is given the interactor's finished run, and says whether it accepted the
/// solution. If so, the solution still has to exit cleanly. If not, the solution can be stopped.
pub fn run_dialogue(
    solution: Participant,
    interactor: Participant,
    interactor_accepts: impl Fn(&Execution) -> bool,
) -> Result<Dialogue> {
    let cancel = solution.runner.cancel.clone();
    let mut relay = Relay {
        interactor: DialogueSide::launch(interactor.runner, interactor.job)?,
        solution: DialogueSide::launch(solution.runner, solution.job)?,
        solution_limits: solution.job.limits,
        interactor_accepts: &interactor_accepts,
        buffer: Vec::new(),
        transcript: Transcript::new(solution.job.capture),
        idle_clock: IdleClock::start(),
        flood_gauge: FloodGauge::start(),
        poller: DialoguePoller::start(),
        interactor_ended_first: false,
        stall: None,
        solution_bytes: 0,
        checkpoint: None,
    };
    while !(relay.solution.has_ended() && relay.interactor.has_ended()) {
        relay.wait_and_forward()?;
        cancel.check()?;
        relay.check_for_flood();
        relay.check_for_idleness();
    }
    Ok(relay.into_dialogue())
}

/// The state of a dialogue in progress.
struct Relay<'a> {
    solution: DialogueSide<'a>,
    interactor: DialogueSide<'a>,
    solution_limits: Limits,
    interactor_accepts: &'a dyn Fn(&Execution) -> bool,
    /// Holds bytes on their way from one side to the other, and is empty in between.
    buffer: Vec<u8>,
    transcript: Transcript,
    /// Measures the time in which both sides are idle. It starts again when the solution ends.
    idle_clock: IdleClock,
    flood_gauge: FloodGauge,
    poller: DialoguePoller,
    interactor_ended_first: bool,
    /// Why the relay has broken the dialogue off, if it has.
    stall: Option<Stall>,
    /// How many bytes the solution has written in all.
    solution_bytes: u64,
    checkpoint: Option<Checkpoint>,
}

/// The dialogue as it stood when the interactor had finished writing and the solution still ran.
struct Checkpoint {
    transcript: Transcript,
    solution_bytes: u64,
}

impl Relay<'_> {
    /// Waits for either side to write or to end, and passes that on to the other.
    fn wait_and_forward(&mut self) -> Result<()> {
        // Leaving the solution's output unread makes its writes block, which bounds the backlog.
        self.solution.running.is_stdout_paused =
            self.interactor.input.backlog() >= MAX_BACKLOG_BYTES;
        let sides = [self.solution.for_polling(), self.interactor.for_polling()];
        let [solution_ready, interactor_ready] = self.poller.wait(sides, TICK);

        let solution_had_ended = self.solution.has_ended();
        let interactor_had_ended = self.interactor.has_ended();
        let backlog_before = self.interactor.input.backlog();

        self.forward_from_solution(solution_ready)?;
        self.forward_from_interactor(interactor_ready)?;

        if self.interactor.has_ended() && !interactor_had_ended {
            self.on_interactor_end(backlog_before);
        }
        if self.interactor.has_finished_writing() {
            self.close_solution_input();
        }
        if self.solution.has_ended() && !solution_had_ended {
            self.idle_clock = IdleClock::start();
        }
        // After a solution fails, `check_for_idleness` closes the interactor's input instead.
        if self.solution.has_succeeded() {
            self.interactor.input.close_when_delivered();
        }
        Ok(())
    }

    fn forward_from_solution(&mut self, ready: Ready) -> Result<()> {
        self.solution.running.advance(ready, &mut self.buffer)?;
        self.transcript.record(Speaker::Solution, &self.buffer);
        self.solution_bytes += self.buffer.len() as u64;
        self.interactor.send_input(&mut self.buffer)?;
        Ok(())
    }

    fn forward_from_interactor(&mut self, ready: Ready) -> Result<()> {
        self.interactor.running.advance(ready, &mut self.buffer)?;
        match &mut self.stall {
            Some(Stall::Deadlock(deadlock)) => deadlock.record_late_output(&self.buffer),
            _ => self.transcript.record(Speaker::Interactor, &self.buffer),
        }
        self.solution.send_input(&mut self.buffer)?;
        Ok(())
    }

    /// Stops the solution if the way in which the interactor has just ended settles the outcome.
    /// `backlog_before` is the size that the interactor's backlog had just before that.
    fn on_interactor_end(&mut self, backlog_before: usize) {
        let Some(interactor_run) = &self.interactor.running.finished else {
            return;
        };
        self.interactor_ended_first = self.interactor.input.is_open();

        // A solution that has already failed can have flooded the interactor too, since chance
        // decides which of the two reaches a limit first.
        let was_sending_many_queries = !self.solution.has_succeeded()
            && self.transcript.solution_lines >= MIN_LINES_IN_A_FLOOD;
        let ran_out_of_time = matches!(
            interactor_run.exceeded,
            Some(Exceeded::Cpu | Exceeded::Idle)
        );
        // An interactor that runs out of time while it works through the solution's output has been
        // flooded, which is the solution's fault.
        if ran_out_of_time
            && (backlog_before > 0 || was_sending_many_queries)
            && self.flood_gauge.has_recent_progress()
        {
            self.stall.get_or_insert(Stall::Flood);
            self.solution.running.stop(Some(Exceeded::Idle));
        }

        // If the interactor did not end first, the solution caused the rejection by closing its
        // stdout. It is then left to run, because how it ends still counts.
        if !(self.interactor_accepts)(interactor_run) && self.interactor_ended_first {
            self.solution.running.stop(None);
        }
    }

    /// Ends the solution's input, and takes the checkpoint for [`Self::drop_unread_turns`].
    fn close_solution_input(&mut self) {
        self.solution.input.close_when_delivered();
        if self.checkpoint.is_none() && !self.solution.has_ended() {
            self.checkpoint = Some(Checkpoint {
                transcript: self.transcript.clone(),
                solution_bytes: self.solution_bytes,
            });
        }
    }

    /// Stops both sides if the interactor has spent too long on a backlog. That time counts against
    /// the solution, which made the backlog.
    fn check_for_flood(&mut self) {
        if !self.flood_gauge.is_sample_due() || self.interactor.has_ended() || self.stall.is_some()
        {
            return;
        }
        // After a solution has failed, even what fits into the pipe counts as a backlog.
        let is_behind = self.solution.has_failed() || self.interactor.input.backlog() > 0;

        // Only a change in this count matters: it shows that the interactor is at work.
        let mut progress: u64 = 0;
        // The interactor reads in blocks, so its replies are a finer measure than its reading.
        if is_behind {
            progress += self.transcript.interactor_bytes;
        }
        // After a clean exit, only replies show that the backlog is queries and not a long answer.
        if !self.solution.has_succeeded() {
            progress += self.interactor.input.bytes_read();
        }

        let interactor_time = || self.interactor.running.cpu() + self.idle_clock.idle_time;
        let Some(time_on_backlog) = self
            .flood_gauge
            .sample(progress, is_behind, interactor_time)
        else {
            return;
        };
        if time_on_backlog >= self.time_allowed_for_backlog() {
            self.stall = Some(Stall::Flood);
            self.solution.running.stop(Some(Exceeded::Idle));
            self.interactor.running.stop(None);
        }
    }

    /// Returns how long the interactor may work on one backlog before that counts as a flood.
    fn time_allowed_for_backlog(&self) -> Duration {
        let solution = &self.solution;
        // A solution that is blocked in a write while replies wait for it is not reading them.
        let is_hopeless = solution.has_failed()
            || (solution.running.is_stdout_paused && !solution.input.is_all_read());
        if is_hopeless {
            self.solution_limits.cpu
        } else {
            // A long answer is no flood of queries, and gets as long as an idle solution would.
            self.solution_limits.cpu_and_idle()
        }
    }

    /// Acts when both sides are idle: it stops one if time is up, and otherwise closes the input of
    /// an interactor that waits for a solution which will write no more.
    fn check_for_idleness(&mut self) {
        let sample = self
            .idle_clock
            .sample(|| solution_cpu_if_both_idle(&mut self.solution, &mut self.interactor));
        let Some(time_spent) = sample else {
            return;
        };
        if time_spent >= self.solution_limits.cpu_and_idle() {
            self.stop_idle_side();
        } else if self.solution.has_finished_writing() && self.idle_interactor_wants_input() {
            self.interactor.input.close_when_delivered();
        }
    }

    /// Stops the solution for being idle too long, or the interactor if only that is left.
    fn stop_idle_side(&mut self) {
        if self.solution.has_ended() {
            self.interactor.running.stop(Some(Exceeded::Idle));
            return;
        }
        // Both sides are idle, and the solution has nothing left to read: each waits for the other.
        if !self.interactor.has_ended() && self.solution.input.is_all_read() {
            self.stall
                .get_or_insert(Stall::Deadlock(Deadlock::default()));
        }
        self.solution.running.stop(Some(Exceeded::Idle));
    }

    fn idle_interactor_wants_input(&mut self) -> bool {
        self.interactor.input.is_all_read()
            && (self.idle_clock.idle_time >= ASSUME_READING_AFTER
                || self.interactor.running.is_known_to_read_a_pipe())
    }

    /// Makes the record of the dialogue, once both sides have ended.
    fn into_dialogue(mut self) -> Dialogue {
        let both_ended = "the relay runs until both sides have ended";
        let solution = self.solution.running.finished.take().expect(both_ended);
        let interactor = self.interactor.running.finished.take().expect(both_ended);
        if !(self.interactor_accepts)(&interactor) {
            self.drop_unread_turns();
        }
        Dialogue {
            solution,
            interactor,
            interactor_ended_first: self.interactor_ended_first,
            stall: self.stall,
            transcript: self.transcript,
        }
    }

    /// Puts the transcript back to the checkpoint, if the interactor read nothing beyond that.
    ///
    /// At the end of its input, a solution that uses `scanf` or `cin` runs on and writes much that
    /// nobody reads. That would push the exchange that was rejected out of the report.
    fn drop_unread_turns(&mut self) {
        if let Some(checkpoint) = self.checkpoint.take()
            && self.interactor.input.bytes_read() <= checkpoint.solution_bytes
        {
            self.transcript.last_turns = checkpoint.transcript.last_turns;
        }
    }
}

/// Returns the solution's CPU time if neither side is running and there is nothing to relay.
fn solution_cpu_if_both_idle(
    solution: &mut DialogueSide,
    interactor: &mut DialogueSide,
) -> Option<Duration> {
    let solution_cpu = solution.running.cpu_if_idle()?;
    let is_interactor_busy = interactor.running.cpu_if_idle().is_none();
    if is_interactor_busy
        || DialoguePoller::is_any_ready([solution.for_polling(), interactor.for_polling()])
    {
        return None;
    }
    Some(solution_cpu)
}
