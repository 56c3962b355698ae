//! Measures how long a program is *idle*: it neither runs nor queues for a core, as when it sleeps
//! or waits for input. Such a program would never reach a limit on CPU time. A limit on wall time
//! would stop it, but would also stop good programs on a busy machine.

use std::time::{Duration, Instant};

/// How often a running program is looked at. It is also the longest that a run takes to notice
/// that it has been cancelled.
pub const TICK: Duration = Duration::from_millis(20);

/// The most idle time that one sample adds. A longer gap means that the judge itself was suspended.
const MAX_IDLE_PER_SAMPLE: Duration = TICK.saturating_mul(10);

/// Adds up the intervals at whose end a program was found idle.
pub struct IdleClock {
    started_at: Instant,
    last_sample_at: Instant,
    pub idle_time: Duration,
}

impl IdleClock {
    pub fn start() -> Self {
        Self {
            started_at: Instant::now(),
            last_sample_at: Instant::now(),
            idle_time: Duration::ZERO,
        }
    }

    /// Takes a sample if one is due. If the program is idle, returns its CPU time plus its idle
    /// time.
    ///
    /// `cpu_if_idle` gives the CPU time that the program has used, or `None` if it is busy.
    pub fn sample(&mut self, cpu_if_idle: impl FnOnce() -> Option<Duration>) -> Option<Duration> {
        let interval = self.last_sample_at.elapsed();
        if interval < TICK {
            return None;
        }
        self.last_sample_at = Instant::now();
        let cpu = cpu_if_idle()?;
        self.idle_time += interval.min(MAX_IDLE_PER_SAMPLE);
        // An interval that ends idle may have begun busy, and so count both as idle time and as CPU
        // time. The wall time bounds that error.
        Some((self.idle_time + cpu).min(self.started_at.elapsed()))
    }
}
