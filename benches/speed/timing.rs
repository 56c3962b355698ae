//! Times two things in turn, so that a change in the machine's load hits both.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub fn run(command: &mut Command) {
    let status = command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null()).status();
    assert!(status.is_ok_and(|status| status.success()), "{command:?} failed");
}

/// Prints the ratio of the median times. A first round, which builds and warms caches, does not count.
pub fn compare(
    name: &str,
    target: Target,
    repeats: usize,
    mut first: impl FnMut(),
    mut second: impl FnMut(),
) {
    let time = |work: &mut dyn FnMut()| {
        let start = Instant::now();
        work();
        start.elapsed().as_secs_f64()
    };
    let rounds: Vec<[f64; 2]> =
        (0..=repeats).map(|_| [time(&mut first), time(&mut second)]).collect();
    let [first, second] = [0, 1].map(|side| {
        let mut times: Vec<f64> = rounds[1..].iter().map(|round| round[side]).collect();
        times.sort_by(f64::total_cmp);
        times[times.len() / 2]
    });
    let ratio = first / second;
    let (words, bound, is_met) = match target {
        Target::AtMost(bound) => ("at most", bound, ratio <= bound),
        Target::AtLeast(bound) => ("at least", bound, ratio >= bound),
    };
    println!(
        "{name}: {first:.4} s / {second:.4} s = {ratio:.2} (target: {words} {bound:.2}, {})",
        if is_met { "met" } else { "MISSED" }
    );
}

/// The process's own peak, without its children's. Linux only.
pub fn peak_mib(command: &mut Command) -> f64 {
    let mut child = command.stdout(Stdio::null()).spawn().expect("the judge");
    let mut peak_kib = f64::NAN;
    while child.try_wait().is_ok_and(|status| status.is_none()) {
        let status =
            std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap_or_default();
        let field = status
            .lines()
            .find_map(|line| line.strip_prefix("VmHWM:")?.split_whitespace().next()?.parse().ok());
        peak_kib = field.unwrap_or(peak_kib);
        std::thread::sleep(Duration::from_millis(2));
    }
    child.wait().expect("the judge's status");
    peak_kib / 1024.0
}
