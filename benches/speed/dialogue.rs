//! Measures an interactive problem, whose messages the judge relays, against the same two programs
//! joined directly by pipes.

use std::process::Stdio;

use crate::commands::run;
use crate::timing::{Ratio, Target};
use crate::workspace::Workspace;

/// A solution that asks 50,000 queries, and waits for the reply to each.
const SOLUTION: &str = r#"
fn main() {
    let mut replies = std::io::stdin().lines();
    for number in 0..50_000 {
        println!("? {number}");
        replies.next().unwrap().unwrap();
    }
    println!("!");
}
"#;

const INTERACTOR: &str = r#"
fn main() {
    for query in std::io::stdin().lines().map(Result::unwrap) {
        if query == "!" {
            break;
        }
        println!("{}", query.len());
    }
}
"#;

pub fn measure() {
    let workspace = Workspace::with_rust_solution(SOLUTION);
    workspace.write("cases/p/interactor.rs", INTERACTOR);
    workspace.write("cases/p/1.in", "");
    workspace.write("cases/p/problem.toml", "time_limit = 20");
    workspace.compile_rust("cases/p/interactor.rs", "bare_interactor");
    Ratio {
        name: "50,000 round trips / plain pipes",
        target: Target::AtMost(1.6),
        rounds: 11,
    }
    .of_work(
        || run(&mut workspace.judge(&["-j2"])),
        || run_on_plain_pipes(&workspace),
    );
}

fn run_on_plain_pipes(workspace: &Workspace) {
    let mut interactor = workspace
        .command("./bare_interactor", &[])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .expect("the interactor");
    let queries = interactor.stdin.take().expect("its stdin");
    let replies = interactor.stdout.take().expect("its stdout");
    let solution_status = workspace
        .command("./bare", &[])
        .stdin(replies)
        .stdout(queries)
        .status()
        .expect("the solution");
    let interactor_status = interactor.wait().expect("the interactor's status");
    assert!(solution_status.success() && interactor_status.success());
}
