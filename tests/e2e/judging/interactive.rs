//! Tests that interactive problems never hang, and that a program always gets the same verdict.

use crate::support::{Workspace, rust};

/// This interactor tells the solution how to behave. It then answers `? x` with `=` or `!=`, until
/// `! x` names 7.
const INTERACTOR: &str = r#"
    let (accept, reject) = if argument(3).ends_with('/') { (42, 43) } else { (0, 1) };
    let mode = file(1);
    match mode.as_str() { "broken" => panic!("oops"), "asleep" => nap(), _ => println!("{mode}") }
    for said in std::io::stdin().lines() {
        if mode.ends_with("slowly") { std::thread::sleep(Duration::from_millis(400)) }
        match said.unwrap().as_str() {
            "! 7" => exit(accept),
            query if query.starts_with('?') => println!("{}", if query == "? 7" { "=" } else { "!=" }),
            other => { eprintln!("not {other}"); exit(reject) }
        }
    }
    eprintln!("it ended early"); exit(reject)"#;

const SOLUTION: &str = r#"match line().as_str() {
    "right" => for guess in 0.. { println!("? {guess}"); if line() == "=" { return println!("! {guess}") } },
    "wrong" => { println!("? 1"); line(); println!("! 1") }
    "unflushed" => { print!("? 1"); line(); }
    "crash before" => panic!("early"),
    "crash after" => { println!("! 7"); panic!("late") }
    "rejected, crash" | "rejected, crash, slowly" => { println!("! 1"); std::process::abort() }
    "rejected, loop" => { println!("! 1"); spin() }
    "accepted, loop" => { println!("! 7"); spin() }
    "accepted, reads on" => { println!("! 7"); input(); }
    "never reads" => { print!("{}", "? 1\n".repeat(100_000)); println!("! 7") }
    "loop" => spin(),
    _ => {}
}"#;

/// Returns a problem with a case for each way in which `SOLUTION` or `INTERACTOR` is to behave.
fn with_modes(modes: &[&str]) -> Workspace {
    let workspace = Workspace::solved_by(&rust(SOLUTION));
    workspace
        .write("cases/p/interactor.rs", rust(INTERACTOR))
        .settings("time_limit = 0.3");
    for (number, mode) in modes.iter().enumerate() {
        workspace.write(&format!("cases/p/{number}.in"), mode);
    }
    workspace
}

#[test]
fn whoever_caused_the_end_is_judged() {
    let modes = [
        "right",
        "wrong",
        "unflushed",
        "crash before",
        "crash after",
        "rejected, crash",
        "rejected, crash, slowly",
        "rejected, loop",
        "accepted, loop",
        "accepted, reads on",
        "never reads",
        "loop",
        "quits",
    ];
    let workspace = with_modes(&modes);
    for protocol in ["testlib", "kattis"] {
        let report = workspace.json(&["--protocol", protocol, "--no-explain", "-j4"]);
        report
            .verdicts("AC WA TLE RE RE WA WA WA TLE AC AC TLE WA")
            .message(1, "not ! 1")
            .message(2, "both sides were waiting")
            .hint(2, "flush");
        assert_eq!(
            report.field("dialogue")[1],
            "interactor: wrong\nsolution:   ? 1\ninteractor: !=\nsolution:   ! 1"
        );
    }
    workspace
        .judge(&["--case", "1", "--no-explain"])
        .says("solution:   ! 1");
    assert_eq!(workspace.processes(), [""; 0]);
}

#[test]
fn races_have_one_outcome() {
    let workspace = with_modes(&["rejected, crash", "crash before", "crash after"].repeat(20));
    workspace
        .json(&["--no-explain", "-j8"])
        .verdicts(["WA RE RE"; 20].join(" ").as_str());
}

#[test]
fn a_broken_interactor_is_a_judge_error() {
    with_modes(&["broken", "asleep"])
        .report()
        .exits(2)
        .verdicts("JE JE")
        .message(0, "interactor.rs crashed")
        .message(1, "interactor.rs did not finish");
}

#[test]
fn what_a_testlib_interactor_writes_is_checked_afterwards() {
    let Some(workspace) = super::checkers::with_testlib() else {
        return;
    };
    let interactor = "#include \"testlib.h\"\n#include <iostream>\nint main(int c, char **v) { registerInteraction(c, v); std::cout << inf.readInt() << std::endl; tout << ouf.readInt(); quitf(_ok, \"done\"); }";
    workspace.write("cases/p/interactor.cpp", interactor).write(
        "solutions/p.rs",
        rust(r#"println!("{}", line().replace('3', "x"))"#),
    );
    workspace
        .case("p/1", "1", "1")
        .case("p/2", "2", "5")
        .case("p/3", "3", "3");
    workspace
        .report()
        .verdicts("AC WA WA")
        .message(1, "expected 5, got 2")
        .message(2, "wrong output format");
    workspace
        .write(
            "cases/p/checker.rs",
            rust(r#"exit((file(2) != "2") as i32)"#),
        )
        .report()
        .verdicts("WA AC WA");
}

/// Does what `with_modes` does, with another interactor and solution.
fn with_programs(interactor: &str, solution: &str, modes: &[&str]) -> Workspace {
    let workspace = with_modes(modes);
    workspace
        .write("cases/p/interactor.rs", rust(interactor))
        .write("solutions/p.rs", rust(solution));
    workspace
}

#[test]
fn a_flood_of_queries_is_the_solutions_tle_but_a_hung_interactor_is_not() {
    let interactor = r#"println!("{}", file(1));
        for _ in std::io::stdin().lines() {
            if file(1) == "hangs" { spin() }
            let start = Instant::now(); while start.elapsed().as_micros() < 40 {}
            println!("no");
        }
        exit(1)"#;
    let solution = r#"let (mode, start) = (line(), Instant::now());
        while start.elapsed().as_secs() < 40 { println!("? 1"); if mode == "listens" { line(); } }"#;
    let workspace = with_programs(interactor, solution, &["deaf", "hangs", "listens"]);
    let report = workspace.json(&["--no-explain", "--tool-time-limit", "2"]);
    report.verdicts("TLE JE TLE");
}

#[test]
fn a_flood_stays_the_solutions_fault_if_it_fails_before_the_interactor_runs_out_of_time() {
    // Its slow start makes it reach its own limit before the queries have cost `time_limit`.
    let interactor = r#"let work = |ms| { let start = Instant::now(); while start.elapsed().as_millis() < ms {} };
        work(600); println!("ready");
        for _ in std::io::stdin().lines() { work(1); println!("no") }"#;
    // These queries fit in a pipe, so the judge holds none of them back.
    let solution = r#"line(); print!("{}", "?\n".repeat(12_000)); exit(1)"#;
    with_programs(interactor, solution, &[""])
        .json(&[
            "--no-explain",
            "--time-limit",
            "1",
            "--tool-time-limit",
            "1",
        ])
        .verdicts("RE");
}

#[test]
fn a_closed_stdout_ends_the_other_sides_input() {
    let closing = r#"println!("1 2 3"); unsafe { close(1) }; exit((line() != "6") as i32)"#;
    with_programs(
        closing,
        r#"println!("{}", numbers().iter().sum::<i64>())"#,
        &[""],
    )
    .report()
    .verdicts("AC");
    let solution = r#"println!("all"); unsafe { close(1) }; exit((line() != "4") as i32)"#;
    with_programs(r#"println!("{}", input().len())"#, solution, &[""])
        .report()
        .verdicts("AC");
}

#[test]
fn a_solution_that_closes_its_stdout_is_judged_by_its_own_ending() {
    let solution = r#"let mode = line(); unsafe { close(1) };
        std::thread::sleep(Duration::from_millis(200));
        match &*mode { "sleeps" => nap(), "crashes" => panic!(), _ => {} }"#;
    let interactor = r#"println!("{}", file(1)); input(); exit(1)"#;
    with_programs(interactor, solution, &["ends", "sleeps", "crashes"])
        .report()
        .verdicts("WA TLE RE");
}

#[test]
fn a_flood_is_tle_even_if_the_solution_gets_to_end_and_the_interactor_sleeps() {
    let interactor = r#"for _ in std::io::stdin().lines().take(30_000) { std::thread::sleep(Duration::from_millis(1)); println!("no") }"#;
    with_programs(
        interactor,
        r#"print!("{}", "? 1\n".repeat(200_000))"#,
        &[""],
    )
    .report()
    .verdicts("TLE")
    .message(0, "flooded");
}

#[test]
fn when_both_sides_wait_the_one_that_owes_a_message_is_named() {
    let interactor = r#"let mut out = std::io::BufWriter::new(std::io::stdout());
        let mode = file(1);
        for (turn, text) in [mode.as_str(), "reply"].iter().enumerate() {
            writeln!(out, "{text}").unwrap();
            if mode != format!("holds {turn}") { out.flush().unwrap() }
            if line().is_empty() { drop(out); if mode == "silent" { println!("-1") } exit(1) }
        }"#;
    let solution = r#"if line() != "silent" { println!("?") } line(); println!("!")"#;
    let workspace = with_programs(
        interactor,
        solution,
        &["holds 0", "holds 1", "silent", "fine"],
    );
    let report = workspace.json(&["--no-explain", "-j4"]);
    report
        .verdicts("JE JE TLE AC")
        .message(0, "interactor.rs did not flush")
        .message(2, "the solution's turn");
}

#[test]
fn the_rejected_exchange_is_shown_though_the_solution_runs_on_after_the_end_of_its_input() {
    let workspace = Workspace::solved_by(&rust(
        r#"for round in 0..20 { println!("? {round}"); println!("! {}", line()); }"#,
    ));
    // It closes its stdout well before it ends, as an interpreter on a busy machine does.
    let interactor = r#"line(); println!("777"); line(); unsafe { close(1) }; std::thread::sleep(Duration::from_millis(300)); exit(1)"#;
    workspace
        .write("cases/p/interactor.rs", rust(interactor))
        .write("cases/p/1.in", "");
    workspace
        .judge(&["--no-explain"])
        .exits(1)
        .says("interactor: 777")
        .never_says("? 19");
}
