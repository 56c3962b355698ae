//! Waits until either side of a dialogue, the solution or the interactor, needs attention: it has
//! written something, has ended, or has room for input that is waiting for it.

use std::time::{Duration, Instant};

use rustix::event::PollFd;

use super::input_pipe::InputPipe;
use super::poll::wait_for_any;
use super::running::{DESCRIPTORS_PER_RUN, Ready, Running};

/// How long the poller spins, looking for a reply, before it sleeps.
const SPIN_TIME: Duration = Duration::from_micros(100);
/// If spinning took this long, other threads had the core, so it is wanted for real work.
const SPIN_TIME_ON_BUSY_CORE: Duration = Duration::from_micros(500);
/// On a busy core, spinning is given up for this many times the time that it lost.
const PAUSE_FACTOR: u32 = 20;
const MIN_PAUSE: Duration = Duration::from_millis(20);

/// The parts of one side of a dialogue that the poller waits on.
pub struct PolledSide<'a> {
    pub running: &'a Running<'a>,
    pub input: &'a InputPipe,
}

/// A reply usually comes within microseconds, and waking a sleeping core takes longer than that.
/// So the poller spins for a moment before it sleeps, unless the machine is busy.
pub struct DialoguePoller {
    no_spinning_until: Instant,
}

impl DialoguePoller {
    pub fn start() -> Self {
        Self {
            no_spinning_until: Instant::now(),
        }
    }

    /// Whether either side needs attention right now.
    pub fn is_any_ready(sides: [PolledSide; 2]) -> bool {
        wait_for_any(&mut descriptors_of(sides), Duration::ZERO)
    }

    /// Waits for at most `timeout`. Returns, for each side, what to pass to [`Running::advance`].
    pub fn wait(&mut self, sides: [PolledSide; 2], timeout: Duration) -> [Ready; 2] {
        let mut descriptors = descriptors_of(sides);
        self.spin_then_sleep(&mut descriptors, timeout);
        [
            Ready::after_polling(&descriptors),
            Ready::after_polling(&descriptors[DESCRIPTORS_PER_RUN..]),
        ]
    }

    fn spin_then_sleep(&mut self, descriptors: &mut [PollFd], timeout: Duration) {
        let started_at = Instant::now();
        let may_spin = started_at >= self.no_spinning_until;
        while may_spin && started_at.elapsed() < SPIN_TIME {
            if wait_for_any(descriptors, Duration::ZERO) {
                return;
            }
            std::thread::yield_now();
        }
        // On a busy core, a thread that sleeps is served sooner than one that yields.
        let time_lost = started_at.elapsed();
        if time_lost >= SPIN_TIME_ON_BUSY_CORE {
            self.no_spinning_until = Instant::now() + MIN_PAUSE.max(time_lost * PAUSE_FACTOR);
        }
        wait_for_any(descriptors, timeout);
    }
}

/// Lists the descriptors of the first run, then those of the second, and then the input pipes that
/// have bytes waiting for room.
fn descriptors_of(sides: [PolledSide<'_>; 2]) -> Vec<PollFd<'_>> {
    let mut descriptors: Vec<PollFd> = Vec::with_capacity(2 * (DESCRIPTORS_PER_RUN + 1));
    for side in &sides {
        descriptors.extend(side.running.descriptors());
    }
    for side in &sides {
        if let Some(descriptor) = side.input.descriptor_if_backlogged() {
            descriptors.push(descriptor);
        }
    }
    descriptors
}
