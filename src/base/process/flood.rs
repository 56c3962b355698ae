//! Helps to notice a *flood*: a solution to an interactive problem that writes more than the
//! interactor can work through. What the interactor has yet to work through is its *backlog*.

use std::time::{Duration, Instant};

use super::idle::TICK;

/// An interactor that has made progress within this time is at work, and has not hung.
const RECENT_PROGRESS: Duration = Duration::from_secs(1);

/// Measures how much of the interactor's time its present backlog has taken.
pub struct FloodGauge {
    last_sample_at: Instant,
    /// The `progress` that the last sample was given.
    last_progress: u64,
    last_progress_at: Option<Instant>,
    /// The time that the interactor had used when it was first seen at work on this backlog.
    time_at_backlog_start: Option<Duration>,
}

impl FloodGauge {
    pub fn start() -> Self {
        Self {
            last_sample_at: Instant::now(),
            last_progress: 0,
            last_progress_at: None,
            time_at_backlog_start: None,
        }
    }

    pub fn is_sample_due(&self) -> bool {
        self.last_sample_at.elapsed() >= TICK
    }

    /// Returns the time that the interactor has spent on its backlog. Returns `None` if it has no
    /// backlog or has made no progress: an interactor that hangs is not the solution's fault.
    ///
    /// `progress` is any count that changes while the interactor works. `interactor_time` gives all
    /// the time that it has used, and is called only when needed, because measuring is slow.
    pub fn sample(
        &mut self,
        progress: u64,
        has_backlog: bool,
        interactor_time: impl FnOnce() -> Duration,
    ) -> Option<Duration> {
        self.last_sample_at = Instant::now();
        if !has_backlog {
            self.time_at_backlog_start = None;
        }
        if progress == self.last_progress {
            return None;
        }
        self.last_progress = progress;
        self.last_progress_at = Some(self.last_sample_at);
        if !has_backlog {
            return None;
        }
        let time_now = interactor_time();
        let time_at_start = *self.time_at_backlog_start.get_or_insert(time_now);
        Some(time_now.saturating_sub(time_at_start))
    }

    pub fn has_recent_progress(&self) -> bool {
        self.last_progress_at
            .is_some_and(|instant| instant.elapsed() < RECENT_PROGRESS)
    }
}
