//! Runs the commands that are measured, and reads from Linux what they used.
//!
//! A command that does not end as it should stops the benchmark, since its time would mean nothing.

use std::fs;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

/// The unit of the times in `/proc`.
const CLOCK_TICK: Duration = Duration::from_millis(10);

/// Runs a command that has to succeed, and discards what it prints.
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

/// Runs a judge that has to find a failure, and have these `words` in its report.
pub fn run_failing(judge: &mut Command, words: &str) {
    let output = judge.output().expect("the judge");
    let report = String::from_utf8_lossy(&output.stdout);
    assert!(
        output.status.code() == Some(1) && report.contains(words),
        "{report}"
    );
}

/// Runs a judge to its end, and returns how long it took to print its first line, which has to be an AC.
pub fn time_to_first_verdict(judge: &mut Command) -> Duration {
    let start = Instant::now();
    let mut child = judge
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn()
        .expect("the judge");
    let mut stdout = BufReader::new(child.stdout.take().expect("its stdout"));
    let mut line = String::new();
    stdout.read_line(&mut line).expect("a line");
    let elapsed = start.elapsed();
    child.wait().expect("the judge's status");
    assert!(line.contains("AC"), "{line}");
    elapsed
}

/// Returns the CPU time of all the children of this process that have ended so far.
pub fn children_cpu_time() -> Duration {
    let stat = fs::read_to_string("/proc/self/stat").expect("/proc");
    // The second field is the program's name in brackets, which may have spaces in it. The children's
    // user time and system time are the 14th and the 15th field after that.
    let (_, after_name) = stat.rsplit_once(") ").expect("a name in brackets");
    let times = after_name.split(' ').skip(13).take(2);
    let ticks: u32 = times.map(|time| time.parse::<u32>().expect("ticks")).sum();
    CLOCK_TICK * ticks
}

/// Runs a judge, and returns its own peak memory, without that of the programs that it starts.
pub fn peak_memory_mib(judge: &mut Command) -> f64 {
    let mut child = judge.stdout(Stdio::null()).spawn().expect("the judge");
    // The figure is gone once the process ends, so it is polled and the last reading is kept.
    let mut peak_kib = f64::NAN;
    while let Ok(None) = child.try_wait() {
        if let Some(reading) = peak_memory_kib_so_far(child.id()) {
            peak_kib = reading;
        }
        std::thread::sleep(Duration::from_millis(2));
    }
    child.wait().expect("the judge's status");
    peak_kib / 1024.0
}

/// Reads a line such as `VmHWM:   11264 kB` from the status of a process.
fn peak_memory_kib_so_far(process_id: u32) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process_id}/status")).ok()?;
    let value = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?;
    value.split_whitespace().next()?.parse().ok()
}
