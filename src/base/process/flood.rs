//! Notices a solution that says more than its interactor can work through.

use std::time::{Duration, Instant};

use super::idle::TICK;

/// An interactor that has moved this recently is at work, not hung.
const RECENT: Duration = Duration::from_secs(1);

pub struct FloodGauge {
    last_sample: Instant,
    progress: u64,
    progressed_at: Option<Instant>,
    /// The interactor's time when it was first seen at work on the present backlog.
    cpu_at_start: Option<Duration>,
}

impl FloodGauge {
    pub fn start() -> Self {
        Self {
            last_sample: Instant::now(),
            progress: 0,
            progressed_at: None,
            cpu_at_start: None,
        }
    }

    pub fn is_due(&self) -> bool {
        self.last_sample.elapsed() >= TICK
    }

    /// Returns the time that the backlog has cost, but only if `progress` has grown:
    /// an interactor that hangs is not the solution's fault.
    pub fn sample(
        &mut self,
        progress: u64,
        is_behind: bool,
        cpu: impl FnOnce() -> Duration,
    ) -> Option<Duration> {
        self.last_sample = Instant::now();
        self.cpu_at_start.take_if(|_| !is_behind);
        if std::mem::replace(&mut self.progress, progress) == progress {
            return None;
        }
        self.progressed_at = Some(self.last_sample);
        let cpu = is_behind.then(cpu)?;
        Some(cpu.saturating_sub(*self.cpu_at_start.get_or_insert(cpu)))
    }

    pub fn is_moving(&self) -> bool {
        self.progressed_at.is_some_and(|at| at.elapsed() < RECENT)
    }
}
