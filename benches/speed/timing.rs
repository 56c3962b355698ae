//! Times two things in turn, so that a change in the machine's load hits both.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub enum Target {
    AtMost(f64),
    AtLeast(f64),
}

pub fn run(command: &mut Command) {
    let status = command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .status();
    assert!(
        status.is_ok_and(|status| status.success()),
        "{command:?} failed"
    );
}

/// For a judge that has to find a failure, and print `words` about it.
pub fn run_failing(command: &mut Command, words: &str) {
    let output = command.output().expect("the judge");
    let said = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.code() == Some(1) && said.contains(words),
        "{said}"
    );
}

pub fn time(work: impl FnOnce()) -> Duration {
    let start = Instant::now();
    work();
    start.elapsed()
}

/// For a judge whose first line has to be an AC. It is then ended.
pub fn time_to_first_line(command: &mut Command) -> Duration {
    let (start, mut line) = (Instant::now(), String::new());
    let mut child = command
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("the judge");
    let mut stdout = BufReader::new(child.stdout.take().expect("its stdout"));
    stdout.read_line(&mut line).expect("a line");
    let took = start.elapsed();
    assert!(line.contains("AC") && child.wait().is_ok(), "{line}");
    took
}

/// What the children that have ended have used. Linux only.
pub fn children_cpu() -> Duration {
    let status = std::fs::read_to_string("/proc/self/stat").expect("/proc");
    let fields = status
        .rsplit(") ")
        .next()
        .unwrap_or_default()
        .split(' ')
        .skip(13)
        .take(2);
    Duration::from_millis(10 * fields.filter_map(|it| it.parse::<u64>().ok()).sum::<u64>())
}

pub fn compare(
    name: &str,
    target: Target,
    repeats: usize,
    mut first: impl FnMut(),
    mut second: impl FnMut(),
) {
    compare_times(
        name,
        target,
        repeats,
        || time(&mut first),
        || time(&mut second),
    );
}

/// Prints the ratio of the medians. A first round, which builds and warms caches, does not count.
pub fn compare_times(
    name: &str,
    target: Target,
    repeats: usize,
    mut first: impl FnMut() -> Duration,
    mut second: impl FnMut() -> Duration,
) {
    let rounds: Vec<[Duration; 2]> = (0..=repeats).map(|_| [first(), second()]).collect();
    let medians = [0, 1].map(|side| {
        let mut times: Vec<Duration> = rounds[1..].iter().map(|round| round[side]).collect();
        times.sort();
        times[times.len() / 2]
    });
    compare_once(name, target, medians);
}

pub fn compare_once(name: &str, target: Target, [first, second]: [Duration; 2]) {
    let ratio = first.div_duration_f64(second);
    let (words, bound, is_met) = match target {
        Target::AtMost(bound) => ("at most", bound, ratio <= bound),
        Target::AtLeast(bound) => ("at least", bound, ratio >= bound),
    };
    println!(
        "{name}: {first:.2?} / {second:.2?} = {ratio:.2} (target: {words} {bound:.2}, {})",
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
        let field = status.lines().find_map(|line| {
            line.strip_prefix("VmHWM:")?
                .split_whitespace()
                .next()?
                .parse()
                .ok()
        });
        peak_kib = field.unwrap_or(peak_kib);
        std::thread::sleep(Duration::from_millis(2));
    }
    child.wait().expect("the judge's status");
    peak_kib / 1024.0
}
