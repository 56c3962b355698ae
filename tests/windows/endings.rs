//! Tests that each way for a program to end gets its verdict, and that no process is left behind.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

use crate::solved_in_c;
use crate::support::{Workspace, eventually, rust};

const MODES: &str = r#"
    fn deep(levels: u32) -> u32 { let frame = std::hint::black_box([0u8; 1024]); if levels == 0 { 0 } else { deep(levels - 1) + u32::from(std::hint::black_box(frame)[0]) } }
    match line().as_str() {
        "wrong" => print!("not "),
        "panic" => panic!("boom"),
        "null" => unsafe { std::ptr::write_volatile(std::hint::black_box(8usize) as *mut u8, 1) },
        "spin" => spin(),
        "nap" => nap(),
        "hoard" => { let _held = touch(200); nap() }
        "flood" => for _ in 0..4096 { println!("{}", "x".repeat(4096)) },
        "deep" => drop(deep(30_000)),
        _ => {}
    }
    println!("ok")"#;

#[test]
fn each_way_to_end_gets_its_verdict() {
    let workspace = Workspace::solved_by(&rust(MODES));
    let modes = [
        "right", "wrong", "panic", "null", "spin", "nap", "hoard", "flood", "deep",
    ];
    for (number, mode) in modes.iter().enumerate() {
        workspace.case(&format!("p/{number}"), mode, "ok\r\n");
    }
    workspace.settings("memory_limit = 128\noutput_limit = 1");
    let report = workspace.report();
    report
        .verdicts("AC WA RE RE TLE TLE MLE OLE AC")
        .message(2, "panicked at solutions/p.rs:");
    report
        .message(3, "0xC0000005 (an access violation")
        .message(5, "was idle");
    assert!(report.number(6, "memory_kib") > 128.0 * 1024.0);

    // The stack is linked in, so another limit is another build.
    let small = workspace.json(&["--no-explain", "--case", "8", "--memory-limit", "24"]);
    assert_ne!(small.field("verdict"), ["AC"]);
    workspace.write("solutions/p.rs", "fn main() { x }");
    workspace
        .judge(&[])
        .exits(1)
        .says("CE")
        .says("solutions/p.rs:1:13")
        .never_says("\\");
}

/// This program starts a copy of itself. The copy keeps the file `held` open, and then creates
/// `ready`.
const HOLDER: &str = r#"char path[600], line[700]; STARTUPINFOA startup = {sizeof startup}; PROCESS_INFORMATION made;
    if (count > 1) { sprintf(path, "%s/held", getenv("FOLDER")); fopen(path, "w"); sprintf(path, "%s/ready", getenv("FOLDER")); fclose(fopen(path, "w")); Sleep(40000); return 0; }
    GetModuleFileNameA(0, path, sizeof path); sprintf(line, "\"%s\" child", path);
    CreateProcessA(0, line, 0, 0, 1, 0, 0, 0, &startup, &made);
    sprintf(path, "%s/ready", getenv("FOLDER"));
    for (int i = 0; i < 3000 && GetFileAttributesA(path) == INVALID_FILE_ATTRIBUTES; i++) Sleep(10);
    if (getchar() == 's') Sleep(40000);
    puts("ok");"#;

#[test]
fn nothing_outlives_its_run_or_a_killed_judge() {
    let Some(workspace) = solved_in_c(HOLDER) else {
        return;
    };
    let folder = workspace.root.clone();
    let workspace = workspace.with_variable("FOLDER", folder);
    let is_held = || {
        File::options()
            .read(true)
            .share_mode(0)
            .open(workspace.path("held"))
            .is_err()
    };
    workspace
        .case("p/1", "go", "ok")
        .settings("time_limit = 30")
        .report()
        .verdicts("AC");
    assert!(workspace.path("ready").exists() && !is_held());

    let mut judge = workspace
        .remove("ready")
        .case("p/1", "stay", "ok")
        .start(&[]);
    eventually("the grandchild starts", || workspace.path("ready").exists());
    assert!(is_held());
    judge.child.kill().unwrap();
    eventually("the grandchild ends", || !is_held());
}
