//! Measures what judging adds to the time of the solution itself, on many tiny cases and on a few
//! cases with a large output.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::commands::{peak_memory_mib, run};
use crate::rivals::{bare_loop, oj_test};
use crate::timing::{Ratio, Target};
use crate::workspace::{RELEASE_JUDGE, SUM_PROGRAM, Workspace};

/// A Rust program that prints five million short lines, which make 20 MB.
const LARGE_OUTPUT_PROGRAM: &str = r#"
use std::io::Write;
fn main() {
    let mut out = std::io::BufWriter::new(std::io::stdout().lock());
    for number in 0..5_000_000 {
        writeln!(out, "{}", 100 + number % 900).unwrap();
    }
}
"#;

pub fn measure_tiny_cases() {
    let dev_judge = build_dev_judge();
    let thousand = with_tiny_cases(1000);
    let ten_thousand = with_tiny_cases(10_000);
    let release = || run(&mut thousand.judge(&["-j2"]));
    Ratio {
        name: "1,000 tiny cases / a bare spawn loop",
        target: Target::AtMost(0.8),
        rounds: 15,
    }
    .of_work(release, || bare_loop(&thousand, 2));
    Ratio {
        name: "1,000 tiny cases: dev / release",
        target: Target::AtMost(1.3),
        rounds: 15,
    }
    .of_work(|| run(&mut thousand.command(&dev_judge, &["-j2"])), release);
    Ratio {
        name: "10,000 / 1,000 tiny cases",
        target: Target::AtMost(11.0),
        rounds: 5,
    }
    .of_work(|| run(&mut ten_thousand.judge(&["-j2"])), release);
}

pub fn measure_against_oj() {
    let on_many_cases = Ratio {
        name: "oj / judge, 1,000 tiny cases",
        target: Target::AtLeast(15.0),
        rounds: 3,
    };
    compare_with_oj(on_many_cases, &with_tiny_cases(1000), &["-j2"]);
    let on_one_case = Ratio {
        name: "oj / judge, one case",
        target: Target::AtLeast(30.0),
        rounds: 15,
    };
    compare_with_oj(on_one_case, &with_tiny_cases(1), &[]);
}

/// Both programs get the same `flags`.
fn compare_with_oj(ratio: Ratio, workspace: &Workspace, flags: &[&str]) {
    let Some(mut oj) = oj_test(workspace) else {
        println!("{}: skipped, as `oj` is not on the PATH", ratio.name);
        return;
    };
    oj.args(flags);
    ratio.of_work(|| run(&mut oj), || run(&mut workspace.judge(flags)));
}

pub fn measure_large_outputs() {
    let dev_judge = build_dev_judge();
    let workspace = with_large_outputs();
    let release = || run(&mut workspace.judge(&["-j1"]));
    Ratio {
        name: "20 MB of output a case / a bare loop to /dev/null",
        target: Target::AtMost(1.1),
        rounds: 15,
    }
    .of_work(release, || bare_loop(&workspace, 1));
    Ratio {
        name: "20 MB of output a case: dev / release",
        target: Target::AtMost(1.3),
        rounds: 15,
    }
    .of_work(
        || run(&mut workspace.command(&dev_judge, &["-j1"])),
        release,
    );
    let peak = peak_memory_mib(&mut workspace.judge(&["-j1"]));
    println!("the judge's peak memory meanwhile: {peak:.1} MiB (target: under 32)");
}

/// Makes a workspace whose cases each have two numbers to add.
fn with_tiny_cases(count: usize) -> Workspace {
    let workspace = Workspace::with_rust_solution(SUM_PROGRAM);
    for number in 0..count {
        let sum = number + 1;
        workspace.write(&format!("cases/p/{number}.in"), format!("{number} 1\n"));
        workspace.write(&format!("cases/p/{number}.out"), format!("{sum}\n"));
    }
    workspace
}

fn with_large_outputs() -> Workspace {
    let workspace = Workspace::with_rust_solution(LARGE_OUTPUT_PROGRAM);
    let answer: String = (0..5_000_000)
        .map(|number| format!("{}\n", 100 + number % 900))
        .collect();
    for number in 0..10 {
        workspace.write(&format!("cases/p/{number}.in"), "");
        workspace.write(&format!("cases/p/{number}.out"), &answer);
    }
    workspace
}

/// Builds the binary that `cargo run --bin judge` runs, and returns its path.
fn build_dev_judge() -> PathBuf {
    run(Command::new(env!("CARGO")).args(["build", "--quiet", "--bin", "judge"]));
    Path::new(RELEASE_JUDGE).with_file_name("../debug/judge")
}
