//! Times two pieces of work, and prints the ratio of their times beside its target.
//!
//! The two take turns, so that a change in the machine's load affects both alike.

use std::time::{Duration, Instant};

/// The bound that a ratio should keep to.
pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

/// One line of the benchmark: the time of a first piece of work, divided by that of a second.
pub struct Ratio {
    pub name: &'static str,
    pub target: Target,
    /// How often each piece is timed. The medians are compared.
    pub rounds: usize,
}

impl Ratio {
    /// Measures and prints the ratio, timing the whole of each call.
    pub fn of_work(self, mut first: impl FnMut(), mut second: impl FnMut()) {
        self.of_times(|| time(&mut first), || time(&mut second));
    }

    /// Measures and prints the ratio, for work that times itself in order to leave out its setting up.
    pub fn of_times(
        self,
        mut first: impl FnMut() -> Duration,
        mut second: impl FnMut() -> Duration,
    ) {
        // An extra round at the start builds the programs and warms the caches, and does not count.
        first();
        second();
        let mut first_times: Vec<Duration> = Vec::new();
        let mut second_times: Vec<Duration> = Vec::new();
        for _ in 0..self.rounds {
            first_times.push(first());
            second_times.push(second());
        }
        print_ratio(
            self.name,
            self.target,
            median(first_times),
            median(second_times),
        );
    }
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

pub fn print_ratio(name: &str, target: Target, first: Duration, second: Duration) {
    let ratio = first.div_duration_f64(second);
    let (goal, is_met) = match target {
        Target::AtMost(bound) => (format!("at most {bound:.2}"), ratio <= bound),
        Target::AtLeast(bound) => (format!("at least {bound:.2}"), ratio >= bound),
    };
    let result = if is_met { "met" } else { "MISSED" };
    println!("{name}: {first:.2?} / {second:.2?} = {ratio:.2} (target: {goal}, {result})");
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort();
    times[times.len() / 2]
}
