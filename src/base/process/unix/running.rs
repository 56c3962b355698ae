//! The judge's view of a program that a helper process is running for it.
//!
//! The owner of a [`Running`] polls its [`descriptors`](Running::descriptors) and calls
//! [`advance`](Running::advance), again and again. That copies the program's output, up to the
//! output limit, until the helper's *report* arrives, which says that the program has ended.

use std::io::Write;
use std::os::fd::BorrowedFd;
use std::time::Duration;

use rustix::event::{PollFd, PollFlags};

use super::exit::{exit_from_status, fatal_signal};
use super::helper_connection::HelperConnection;
use super::kernel;
use super::output_pipe::READ_BUFFER_BYTES;
use super::poll::{is_ready, wait_for_any};
use super::wire;
use crate::error::{Context, Result};
use crate::process::capture::HeadAndTail;
use crate::process::execution::{Exceeded, Execution};
use crate::process::job::Job;

/// A run is polled for the helper's report, for stdout and for stderr.
pub const DESCRIPTORS_PER_RUN: usize = 3;

/// A read of this size shows that the program prints enough to gain from a larger pipe.
const ENLARGE_PIPE_AT_BYTES: usize = 4096;
/// Waking a reader costs the writer more than writing does, so an enlarged pipe is left to fill
/// for this long.
const PIPE_FILL_TIME: Duration = Duration::from_micros(700);
/// If this many reads do not empty the pipe, the program writes faster than the judge reads.
const MAX_READS_TO_DRAIN: usize = 8;

/// Which of a run's descriptors have something to read.
#[derive(Clone, Copy, PartialEq)]
pub struct Ready {
    report: bool,
    stdout: bool,
    stderr: bool,
}

impl Ready {
    pub(super) const ONLY_REPORT: Self = Self {
        report: true,
        stdout: false,
        stderr: false,
    };
    pub(super) const ONLY_STDOUT: Self = Self {
        report: false,
        stdout: true,
        stderr: false,
    };

    /// Reads the first three descriptors, which are in the order of [`Running::descriptors`].
    pub(super) fn after_polling(descriptors: &[PollFd]) -> Self {
        Self {
            report: is_ready(&descriptors[0]),
            stdout: is_ready(&descriptors[1]),
            stderr: is_ready(&descriptors[2]),
        }
    }
}

/// The size of the pipe that a program prints to.
#[derive(PartialEq)]
enum PipeSize {
    /// The program has not printed enough for the judge to ask for a larger pipe.
    Default,
    Enlarged,
    EnlargingFailed,
}

/// A program that has been started. Dropping this ends the program.
pub struct Running<'a> {
    helper: &'a mut HelperConnection,
    /// The program's name, for error messages.
    name: String,
    kept_stderr: HeadAndTail,
    /// How much more the program may print before it exceeds the output limit.
    output_bytes_left: u64,
    stdout_pipe_size: PipeSize,
    /// The first limit that the judge, as opposed to the helper, saw the program exceed.
    exceeded: Option<Exceeded>,
    /// Whether the program counts as running, which it does until the helper's report has been
    /// read.
    is_alive: bool,
    /// While this is set, the program's stdout is left unread, so that its writes block.
    pub is_stdout_paused: bool,
    /// The result, once the program has ended.
    pub finished: Option<Execution>,
}

impl<'a> Running<'a> {
    pub(super) fn start(
        helper: &'a mut HelperConnection,
        job: &Job,
        stdin: BorrowedFd,
    ) -> Result<Self> {
        let name = match job.program.argv.first() {
            Some(name) => name.display().to_string(),
            None => String::new(),
        };
        helper
            .start_job(job, stdin)
            .context(format_args!("cannot run {name}"))?;
        Ok(Self {
            helper,
            name,
            kept_stderr: HeadAndTail::new(job.capture),
            output_bytes_left: job.limits.output,
            stdout_pipe_size: PipeSize::Default,
            exceeded: None,
            is_alive: true,
            is_stdout_paused: false,
            finished: None,
        })
    }

    /// Returns the descriptors to poll: those of the helper's report, stdout and stderr.
    pub(super) fn descriptors(&self) -> [PollFd<'_>; DESCRIPTORS_PER_RUN] {
        let helper = &*self.helper;
        let events = if self.is_alive {
            PollFlags::IN
        } else {
            PollFlags::empty()
        };
        let stdout = if self.is_alive && !self.is_stdout_paused && !helper.stdout.is_closed {
            PollFd::new(&helper.stdout.reader, events)
        } else {
            // This place needs a descriptor that is never ready. A closed pipe is always ready,
            // whatever events are asked for, so stderr stands in: it never closes.
            PollFd::new(&helper.stderr.reader, PollFlags::empty())
        };
        [
            PollFd::new(&helper.socket, events),
            stdout,
            PollFd::new(&helper.stderr.reader, events),
        ]
    }

    /// Waits for at most `timeout` for the program to end, and reads nothing.
    pub(super) fn wait_for_report(&self, timeout: Duration) {
        let [report, _stdout, _stderr] = self.descriptors();
        wait_for_any(&mut [report], timeout);
    }

    /// Reads from the descriptors that are ready, and copies the program's stdout to `sink`.
    /// Sets `finished` if the program has ended.
    pub fn advance(&mut self, ready: Ready, sink: &mut dyn Write) -> Result<()> {
        if ready.report && self.is_alive {
            return self.finish(sink);
        }
        if ready.stdout {
            self.copy_stdout(sink)?;
        }
        if ready.stderr {
            self.copy_stderr();
        }
        Ok(())
    }

    /// Asks the helper to end the program. `reason` is the limit that the program exceeded, if any.
    pub fn stop(&mut self, reason: Option<Exceeded>) {
        self.exceeded = self.exceeded.or(reason);
        if self.is_alive {
            // If the helper has died, reading its report will say so.
            let _ = wire::send_stop(&self.helper.socket);
        }
    }

    /// Leaves the program as the only writer to its stdout, so that [`Self::has_closed_stdout`]
    /// can become true.
    pub(super) fn close_our_stdout_writer(&mut self) {
        self.helper.stdout.writer = None;
    }

    pub fn has_closed_stdout(&self) -> bool {
        self.helper.stdout.is_closed
    }

    /// Returns the CPU time that the program has used so far.
    pub fn cpu(&mut self) -> Duration {
        let no_memory_limit = u64::MAX;
        self.helper.descendants.usage(no_memory_limit).cpu
    }

    /// Returns the CPU time used so far, if no thread of the program runs or queues for a core.
    /// A program that has ended counts as idle, with no CPU time.
    pub fn cpu_if_idle(&mut self) -> Option<Duration> {
        if self.is_alive {
            self.helper.descendants.cpu_if_idle()
        } else {
            Some(Duration::ZERO)
        }
    }

    /// Whether the system says that the program is blocked in reading from a pipe.
    pub fn is_known_to_read_a_pipe(&mut self) -> bool {
        self.helper.descendants.is_known_to_read_a_pipe()
    }

    pub(super) fn has_enlarged_stdout_pipe(&self) -> bool {
        self.stdout_pipe_size == PipeSize::Enlarged
    }

    /// Empties the stdout pipe, and then lets it fill for a moment. There is no such pause if the
    /// program writes faster than the judge reads.
    pub(super) fn drain_stdout_and_let_it_fill(&mut self, sink: &mut dyn Write) -> Result<()> {
        for _ in 0..MAX_READS_TO_DRAIN {
            let may_have_more = self.copy_stdout(sink)?;
            if !may_have_more {
                let [report, _stdout, stderr] = self.descriptors();
                wait_for_any(&mut [report, stderr], PIPE_FILL_TIME);
                break;
            }
        }
        Ok(())
    }

    /// Reads once from stdout, and stops the program if it has exceeded the output limit.
    /// Returns whether there may be more to read.
    fn copy_stdout(&mut self, sink: &mut dyn Write) -> Result<bool> {
        let bytes = self.helper.stdout.read(&mut self.helper.read_buffer);
        let length = bytes.len();
        let allowed = (length as u64).min(self.output_bytes_left);
        sink.write_all(&bytes[..allowed as usize])
            .context(format_args!("cannot store the output of {}", self.name))?;
        self.output_bytes_left -= allowed;
        if allowed < length as u64 {
            self.stop(Some(Exceeded::Output));
            return Ok(false);
        }
        if length >= ENLARGE_PIPE_AT_BYTES && self.stdout_pipe_size == PipeSize::Default {
            self.stdout_pipe_size = if kernel::enlarge_pipe(&self.helper.stdout.reader) {
                PipeSize::Enlarged
            } else {
                PipeSize::EnlargingFailed
            };
        }
        // Once the program has ended, only an empty read shows that nothing is left.
        Ok(length == READ_BUFFER_BYTES || (length > 0 && !self.is_alive))
    }

    fn copy_stderr(&mut self) {
        let bytes = self.helper.stderr.read(&mut self.helper.read_buffer);
        self.kept_stderr.push(bytes);
    }

    /// Reads the helper's report and the rest of the output, and sets `finished`.
    fn finish(&mut self, sink: &mut dyn Write) -> Result<()> {
        self.is_alive = false;
        let report = wire::receive_report(&self.helper.socket)
            .context(format_args!("cannot run {}", self.name))?;

        // A limit for which the judge stopped the program ranks above one that the helper saw.
        // Both rank above an output limit that only shows in what is left in the pipe.
        let mut exceeded = self.exceeded.or(report.exceeded);
        while self.copy_stdout(sink)? {}
        // One read empties a pipe of the default size.
        self.copy_stderr();
        exceeded = exceeded.or(self.exceeded);
        let wrote_too_large_a_file = fatal_signal(report.wait_status) == Some(libc::SIGXFSZ);
        if exceeded.is_none() && wrote_too_large_a_file {
            exceeded = Some(Exceeded::Output);
        }

        let stderr = self.kept_stderr.joined();
        let was_uneventful =
            self.stdout_pipe_size == PipeSize::Default && stderr.is_empty() && exceeded.is_none();
        // Unless the helper adopts orphans, one of them may live on and write to the pipes.
        self.helper.pipes_are_reusable = was_uneventful && kernel::helper_adopts_orphans();
        self.finished = Some(Execution {
            exit: exit_from_status(report.wait_status),
            exceeded,
            cpu: report.cpu,
            wall: report.wall,
            memory_kib: report.memory_kib,
            stack_kib: report.stack_kib,
            stderr,
        });
        Ok(())
    }
}

impl Drop for Running<'_> {
    fn drop(&mut self) {
        if self.is_alive {
            self.stop(None);
            // The report has to be read, or the next run would take it for its own.
            let _ = wire::receive_report(&self.helper.socket);
        }
    }
}
