//! Measures time in which programs neither run nor queue for a core.

use std::time::{Duration, Instant};

/// Also the longest that a cancelled run takes to notice.
pub const TICK: Duration = Duration::from_millis(20);

pub struct IdleClock {
    started: Instant,
    last_sample: Instant,
    pub idle: Duration,
}

impl IdleClock {
    pub fn start() -> Self {
        Self {
            started: Instant::now(),
            last_sample: Instant::now(),
            idle: Duration::ZERO,
        }
    }

    /// Takes a sample if one is due. `idle_cpu` gives the CPU time used so far
    /// when nothing can move; this then returns that plus the time spent idle.
    pub fn sample(&mut self, idle_cpu: impl FnOnce() -> Option<Duration>) -> Option<Duration> {
        let elapsed = self.last_sample.elapsed();
        if elapsed < TICK {
            return None;
        }
        self.last_sample = Instant::now();
        let cpu = idle_cpu()?;
        // A long gap means that the judge itself was suspended.
        self.idle += elapsed.min(TICK * 10);
        // An interval that ends idle may have begun busy, and must not count twice.
        Some((self.idle + cpu).min(self.started.elapsed()))
    }
}
