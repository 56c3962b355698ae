//! Waits for either side of a dialogue.

use std::time::{Duration, Instant};

use rustix::event::PollFd;

use super::input_pipe::InputPipe;
use super::poll::wait;
use super::runner::Running;

/// How long a reply is looked for before sleeping.
const QUICK_REPLY: Duration = Duration::from_micros(100);
/// A turn that others took for this long shows that the core is wanted for real work.
const LONG_TURN: Duration = Duration::from_micros(500);
const SHORTEST_REST: Duration = Duration::from_millis(20);

type Sides<'a> = [(&'a Running<'a>, &'a InputPipe); 2];

/// A reply usually comes within microseconds. Waking a sleeping core takes longer than that, so
/// this stays awake for a moment, unless the machine is busy.
pub struct Vigil {
    resting_until: Instant,
}

impl Vigil {
    pub fn start() -> Self {
        Self {
            resting_until: Instant::now(),
        }
    }

    pub fn has_news(sides: Sides) -> bool {
        wait(&mut waits_for(sides), Duration::ZERO)
    }

    /// Returns what each side's [`Running::advance`] has to look at.
    pub fn wait(&mut self, sides: Sides, timeout: Duration) -> [[bool; 3]; 2] {
        let mut waits = waits_for(sides);
        self.wait_on(&mut waits, timeout);
        [0, 3].map(|first| std::array::from_fn(|at| !waits[first + at].revents().is_empty()))
    }

    fn wait_on(&mut self, descriptors: &mut [PollFd], timeout: Duration) {
        let started = Instant::now();
        while started >= self.resting_until && started.elapsed() < QUICK_REPLY {
            if wait(descriptors, Duration::ZERO) {
                return;
            }
            std::thread::yield_now();
        }
        // On a busy core, one that sleeps is served sooner than one that gives way.
        let lost = started.elapsed();
        if lost >= LONG_TURN {
            self.resting_until = Instant::now() + SHORTEST_REST.max(lost * 20);
        }
        wait(descriptors, timeout);
    }
}

/// Each side's three, then any for room in their inputs.
fn waits_for(sides: Sides<'_>) -> Vec<PollFd<'_>> {
    let mut waits: Vec<PollFd> = Vec::with_capacity(8);
    waits.extend(sides.iter().flat_map(|side| side.0.waits()));
    waits.extend(sides.iter().filter_map(|side| side.1.room_wait()));
    waits
}
