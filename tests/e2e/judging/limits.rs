//! Tests that time, memory and output limits give the right verdict, however a program misbehaves.

use crate::support::{ECHO, Report, Workspace, rust};

/// Judges twice and checks both reports: first with this system's own process handling, and then
/// with the portable one that macOS uses.
fn check_native_and_portable(workspace: Workspace, flags: &[&str], check: impl Fn(&Report)) {
    let args = [flags, &["--no-explain"]].concat();
    check(&workspace.json(&args));
    assert_eq!(workspace.processes(), [""; 0]);
    check(&workspace.with_variable("JUDGE_PORTABLE", "1").json(&args));
}

/// Returns a problem with a case for each mode. The program's `body` finds the case's input in
/// `mode`.
fn with_modes(modes: &[&str], body: &str) -> Workspace {
    let workspace = Workspace::solved_by(&rust(&format!(
        "let mode = line(); let mode = mode.as_str(); {body}"
    )));
    for (number, mode) in modes.iter().enumerate() {
        workspace.case(&format!("p/{number}"), mode, "ok");
    }
    workspace
}

#[test]
fn a_loop_is_stopped_promptly_and_its_output_kept() {
    let body = r#"println!("partial");
        if mode == "deaf" { for number in 1..32 { unsafe { signal(number, 1) }; } }
        if mode == "closed" { unsafe { close(1); close(2) }; }
        if mode == "child" && unsafe { fork() } != 0 { nap() }
        if mode == "thread" { std::thread::spawn(spin).join().unwrap() }
        spin()"#;
    check_native_and_portable(
        with_modes(&["plain", "deaf", "closed", "child", "thread"], body),
        &["--time-limit", "0.2"],
        |report| {
            report.verdicts("TLE TLE TLE TLE TLE");
            assert_eq!(report.field("output"), ["partial"; 5]);
            assert!(
                (0..5).all(|case| (200.0..1000.0).contains(&report.number(case, "cpu_ms"))),
                "{}",
                report.json
            );
        },
    );
}

#[test]
fn a_sleeping_or_stopped_program_is_called_idle() {
    let body = r#"if mode == "stop" {
            let parent = std::process::id() as i32;
            let (stop, resume) = if cfg!(target_os = "linux") { (19, 18) } else { (17, 19) };
            if unsafe { fork() } == 0 { nap(); unsafe { kill(parent, resume) }; } else { unsafe { kill(parent, stop) }; }
        } else if mode == "doze" { for _ in 0..4000 { std::thread::sleep(Duration::from_millis(10)) } } else { nap() }"#;
    check_native_and_portable(
        with_modes(&["sleep", "stop", "doze"], body),
        &["--time-limit", "0.2", "-j3"],
        |report| {
            report
                .verdicts("TLE TLE TLE")
                .message(0, "idle")
                .message(1, "idle")
                .message(2, "idle");
            // On a busy machine, the idle clock starts a little before the program does.
            assert!(
                (0..3).all(|case| report.number(case, "wall_ms") >= 1200.0),
                "{}",
                report.json
            );
        },
    );
}

#[test]
fn load_never_changes_a_verdict() {
    // On two cores, each run lasts 2.4 seconds. That is well past the 1.6 seconds for which a
    // program with this limit may be idle.
    let workspace = with_modes(
        &["main", "thread"].repeat(16),
        r#"if mode == "main" { burn(0.15) } else { std::thread::spawn(|| burn(0.15)).join().unwrap() } println!("ok")"#,
    );
    workspace.json(&["--time-limit", "0.3", "-j32"]).exits(0);
}

#[test]
fn endless_output_stops_at_the_limit() {
    let body = r#"let size = match mode { "endless" => 1 << 30, "over" => (1 << 20) - 1, _ => (1 << 20) - 2 };
        print!("ok"); for start in (0..size).step_by(4096) { std::io::stdout().write_all(&[b'\n'; 4096][..4096.min(size - start)]).unwrap() }"#;
    check_native_and_portable(
        with_modes(&["endless", "over", "at"], body),
        &["--output-limit", "1"],
        |report| {
            report.verdicts("OLE OLE AC").message(0, "1 MiB");
        },
    );
}

#[test]
#[cfg(target_os = "linux")]
fn a_huge_wrong_output_leaves_the_judge_small_and_a_tiny_case_its_own_memory() {
    // The last case reads the judge's peak: its parent is the helper, whose parent is the judge.
    let body = r#"match mode {
        "lines" => for _ in 0..50 { print!("{}", "no\n".repeat(333_333)) },
        "token" => for _ in 0..50 { print!("{}", "x".repeat(1_000_000)) },
        _ => {
            let field = |pid: String, name: &str| std::fs::read_to_string(format!("/proc/{pid}/status")).unwrap().lines().find_map(|line| line.strip_prefix(name)).unwrap().split_whitespace().next().unwrap().to_owned();
            eprint!("{}", field(field(field("self".into(), "PPid:"), "PPid:"), "VmHWM:"));
            println!("ok")
        } }"#;
    let workspace = with_modes(&["lines", "token", "tiny"], body);
    for compare in ["lines", "tokens"] {
        let report = workspace.json(&["-j1", "--no-explain", "--compare", compare]);
        report.verdicts("WA WA AC");
        assert!(
            report.field("stderr")[2].parse::<u64>().unwrap() < 32 << 10,
            "{}",
            report.json
        );
        assert!(report.number(2, "memory_kib") < 5120.0, "{}", report.json);
    }
}

#[test]
fn a_flood_on_stderr_keeps_its_head_and_tail() {
    let workspace = Workspace::expecting_ok(
        r#"eprintln!("head"); for _ in 0..20 { eprintln!("{}", "x".repeat(1 << 20)) } eprintln!("tail"); println!("ok")"#,
    );
    let report = workspace.json(&["--output-limit", "1"]);
    let stderr = report.verdicts("AC").field("stderr")[0];
    assert!(
        stderr.starts_with("head") && stderr.ends_with("tail") && stderr.len() < 4096,
        "{stderr}"
    );
}

#[test]
fn growth_past_the_memory_limit_is_stopped_near_it() {
    let body = r#"if mode == "child" && unsafe { fork() } != 0 { nap() }
        let kept: Vec<_> = (0..if mode == "exit" { 66 } else { 1000 }).map(|_| touch(1)).collect();
        if mode == "exit" { println!("ok") } else { nap() }"#;
    check_native_and_portable(
        with_modes(&["hang", "exit", "child"], body),
        &["--memory-limit", "64"],
        |report| {
            report.verdicts("MLE MLE MLE").outcome.never_says("stack");
            assert!(
                (0..3)
                    .all(|case| (65_536.0..300_000.0).contains(&report.number(case, "memory_kib"))),
                "{}",
                report.json
            );
        },
    );
}

#[test]
#[cfg(target_os = "linux")]
fn processes_add_up_but_shared_pages_count_once() {
    let body = r#"let shared = touch(if mode == "shared" { 40 } else { 0 });
        let is_child = unsafe { fork() } == 0;
        let own = touch(if mode == "own" { 40 } else { 0 });
        if mode == "own" { nap() } else { std::thread::sleep(Duration::from_millis(300)) }
        if !is_child { println!("ok") }"#;
    with_modes(&["shared", "own"], body)
        .json(&["--memory-limit", "64"])
        .verdicts("AC MLE");
}

#[test]
fn reserved_memory_and_deep_recursion_are_fine() {
    let body = r#"fn down(depth: u32) -> u32 { let frame = std::hint::black_box([depth; 16]); if depth == 0 { 0 } else { std::hint::black_box(down(depth - 1)) ^ frame[3] } }
        match mode {
            "reserve" => { std::hint::black_box(vec![0u8; 1 << 30])[12345] = 1 }
            "thread" => { std::thread::Builder::new().stack_size(1 << 30).spawn(|| down(1000)).unwrap().join().unwrap(); }
            _ => { down(std::hint::black_box(1_000_000)); }
        } println!("ok")"#;
    check_native_and_portable(
        with_modes(&["reserve", "thread", "recurse"], body),
        &[],
        |report| {
            report.verdicts("AC AC AC");
        },
    );
}

#[test]
fn endless_recursion_is_called_a_stack_overflow() {
    let body = r#"fn down(depth: u64) -> u64 { std::hint::black_box(down(depth + 1)) + 1 }
        match mode { "main" => down(0), _ => std::thread::Builder::new().stack_size(if mode == "big" { 1 << 30 } else { 1 << 20 }).spawn(|| down(0)).unwrap().join().unwrap() };"#;
    let workspace = with_modes(&["main", "thread", "big"], body);
    for limit in ["16", "256"] {
        workspace
            .json(&["--no-explain", "--memory-limit", limit])
            .verdicts("MLE RE MLE")
            .message(2, "stack overflowed")
            .message(0, "stack overflowed")
            .message(1, "stack overflowed");
    }
}

#[test]
fn a_right_answer_with_a_failing_exit_is_a_runtime_error() {
    let body = r#"println!("ok"); if mode == "group" { unsafe { kill(0, 9) }; } exit(3)"#;
    with_modes(&["exit", "group"], body)
        .report()
        .verdicts("RE RE")
        .message(0, "exit status 3")
        .message(1, "SIGKILL");
}

#[test]
fn a_leftover_child_does_not_delay_the_verdict_or_survive_it() {
    let body = r#"if unsafe { fork() } == 0 { if mode == "setsid" && cfg!(target_os = "linux") { unsafe { setsid(); fork() }; } nap(); return }
        std::thread::sleep(Duration::from_millis(50)); println!("ok")"#;
    let workspace = with_modes(&["holds", "setsid"], body);
    workspace.report().verdicts("AC AC");
    assert_eq!(workspace.processes(), [""; 0]);
    let workspace = workspace.with_variable("JUDGE_PORTABLE", "1");
    workspace.json(&["--case", "0"]).verdicts("AC");
    crate::support::eventually("the group is gone", || workspace.processes().is_empty());
}

#[test]
fn large_inputs_and_outputs_never_deadlock() {
    let large = "0123456789abcdefghi\n".repeat(1_000_000);
    let workspace = Workspace::solved_by(&rust(
        r#"print!("{}", "0123456789abcdefghi\n".repeat(1_000_000)); if line() == "read" { input(); }"#,
    ));
    workspace
        .case("p/ignored", &large, &large)
        .case("p/late", format!("read\n{large}"), &large);
    check_native_and_portable(workspace, &[], |report| {
        report.verdicts("AC AC");
    });
}

#[test]
fn a_program_cannot_harm_the_cases_or_the_next_run() {
    let body = r#"use std::os::unix::fs::PermissionsExt;
        let was_clean = std::fs::read_dir(".").unwrap().count() == 0;
        unsafe { write(0, b"junk".as_ptr(), 4) };
        let word = line();
        for path in ["/dev/stdin", "/dev/fd/0", "1.in", "1.out"] { let _ = std::fs::write(path, "junk"); }
        std::fs::create_dir_all("a/b").unwrap();
        for path in ["a", "."] { std::fs::set_permissions(path, PermissionsExt::from_mode(0)).unwrap() }
        if was_clean { println!("{word}") }"#;
    let workspace = Workspace::solved_by(&rust(body));
    workspace
        .case("p/1", "one\n", "one\n")
        .case("p/2", "two\n", "two\n");
    workspace.json(&["-j1"]).verdicts("AC AC");
    let workspace = workspace.with_variable("JUDGE_PORTABLE", "1");
    workspace.json(&["-j1"]).verdicts("AC AC");
    assert_eq!(
        [
            workspace.read("cases/p/1.in"),
            workspace.read("cases/p/1.out")
        ],
        ["one\n"; 2]
    );
    assert_eq!(
        workspace
            .path("target/judge/scratch")
            .read_dir()
            .unwrap()
            .count(),
        0
    );
}

#[test]
fn the_callers_debugging_variables_do_not_reach_a_program() {
    let workspace = Workspace::expecting_ok(
        r#"if std::env::var("RUST_BACKTRACE").is_err() { println!("ok") }"#,
    );
    workspace
        .with_variable("RUST_BACKTRACE", "1")
        .report()
        .verdicts("AC");
}

#[test]
fn each_case_reports_its_own_time_and_memory() {
    let workspace = with_modes(
        &["big", "small"],
        r#"if mode == "big" { let kept = touch(50); burn(0.3) } println!("ok")"#,
    );
    let report = workspace.json(&["-j1"]);
    assert!(report.number(0, "cpu_ms") >= 300.0 && report.number(1, "cpu_ms") < 100.0);
    assert!(
        (51_200.0..58_000.0).contains(&report.number(0, "memory_kib"))
            && report.number(1, "memory_kib") < 5120.0,
        "{}",
        report.json
    );
    workspace
        .write("solutions/p.rs", ECHO)
        .report()
        .verdicts("WA WA");
}
