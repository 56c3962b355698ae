//! Tests of how `bits/stdc++.h` is precompiled in the background, shared and deleted.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};

use crate::support::{Workspace, cpp_is_clang, eventually, has};

const SOURCE: &str = "#include <bits/stdc++.h>\nint main() { std::vector<int> v; v.reserve(2); std::printf(\"%d\", v[1] * 0); }";
const NOTE: &str = "precompiling bits/stdc++.h into";

/// Returns a workspace whose solution includes `bits/stdc++.h`. The user's cache is in `home`.
fn contest(home: &Workspace) -> Workspace {
    let workspace = Workspace::empty()
        .with_variable("XDG_CACHE_HOME", &home.root)
        .with_small_standard_header(home);
    workspace
        .write("solutions/p.cpp", SOURCE)
        .case("p/1", "", "0");
    workspace
}

/// Lists the precompiled headers below `folder`.
fn headers(workspace: &Workspace, folder: &str) -> Vec<String> {
    workspace
        .files(folder)
        .into_iter()
        .filter(|file| file.ends_with(".gch"))
        .collect()
}

#[test]
fn the_header_is_made_once_for_all_workspaces_and_changes_no_meaning() {
    if !has("g++") || cpp_is_clang() {
        return;
    }
    let home = Workspace::empty();
    let new_contest = || {
        let workspace = contest(&home);
        // With -H, g++ marks a precompiled header that it uses with `!`.
        workspace.write(
            "judge.toml",
            "[languages.cpp]\nflags = ['-O1', '-H', '-Iinclude']",
        );
        workspace
    };
    // The headers are made although the workspace that asked for them is deleted at once.
    new_contest().judge(&[]).exits(0).says(NOTE);
    home.wait_for_headers(2);
    let made = headers(&home, "");
    assert_eq!(made.len(), 2, "{made:?}");

    let later = new_contest();
    later
        .case("p/1", "", "1")
        .judge(&[])
        .exits(1)
        .says("index out of range")
        .never_says(NOTE);
    let said = later
        .files("target")
        .into_iter()
        .filter(|file| file.ends_with("said.txt"));
    let uses = said.filter(|file| later.read(&format!("target/{file}")).starts_with("! "));
    assert_eq!(uses.count(), 2);
    later.write(
        "solutions/p.cpp",
        format!("#define _GLIBCXX_ASSERTIONS\n{SOURCE}"),
    );
    later.report().verdicts("RE");
    assert_eq!(headers(&home, ""), made);

    later
        .write("solutions/p.cpp", SOURCE)
        .case("p/1", "", "0")
        .report()
        .verdicts("AC");
    later.write("include/climits", "#error hides the standard one");
    later.report().solution_verdicts("CE");
}

/// The compiler of this workspace writes the start of a header, and then hangs. It leaves the ids
/// of itself and of the worker's helper in the file `started`.
fn with_hanging_compiler(home: &Workspace) -> Workspace {
    let workspace = contest(home);
    let started = home.path("started");
    let script = format!(
        "#!/bin/sh\ncase \"$*\" in *standard.h*) printf gpch > program; echo $$ $PPID >> {started:?}; exec sleep 40;; esac\nexec g++ \"$@\""
    );
    workspace.write("bin/g++", script).chmod("bin/g++", 0o755);
    workspace.write(
        "judge.toml",
        "[languages.cpp]\ncompile = ['bin/g++', '{sources}', '-o', '{binary}', '{flags}']\nflags = ['-O1']\ndiagnostic_flags = []",
    );
    workspace
}

#[test]
fn precompiling_holds_no_judge_up_and_leaves_nothing_half_written_if_it_is_killed() {
    if !has("g++") || !cfg!(target_os = "linux") {
        return;
    }
    let home = Workspace::empty();
    let workspace = with_hanging_compiler(&home);
    let half_written = || {
        home.files("")
            .iter()
            .filter(|file| file.ends_with("/program"))
            .count()
    };
    let mut edits = 0..;
    let mut judge_an_edit = || {
        let edited = format!("{SOURCE} // {}", edits.next().unwrap());
        workspace.write("solutions/p.cpp", edited).judge(&[])
    };
    for (victim, signal) in [
        ("compiler", Signal::KILL),
        ("judge", Signal::TERM),
        ("judge", Signal::KILL),
    ] {
        home.write("started", "");
        judge_an_edit().exits(0).says(NOTE);
        eventually("the compiler starts", || {
            home.read("started").ends_with('\n')
        });
        if victim == "compiler" {
            judge_an_edit().exits(0).never_says(NOTE);
        }
        let started = home.read("started");
        let [compiler, helper] = started.split_whitespace().collect::<Vec<_>>()[..] else {
            panic!("two compilers ran: {started}")
        };
        let status = fs::read_to_string(format!("/proc/{helper}/status")).unwrap();
        let judge = status
            .lines()
            .find_map(|line| line.strip_prefix("PPid:"))
            .unwrap()
            .trim();
        let id = if victim == "compiler" {
            compiler
        } else {
            judge
        };
        assert_eq!(half_written(), 1);
        kill_process(Pid::from_raw(id.parse().unwrap()).unwrap(), signal).unwrap();
        eventually("all of it ends", || home.processes().is_empty());
        assert_eq!(headers(&home, ""), [""; 0]);
    }
    // Even after SIGKILL, the next judge clears up. A compiler that takes too long is not tried
    // again.
    workspace.settings("compile_time_limit = 2");
    judge_an_edit().exits(0).says(NOTE);
    home.wait_for_headers(1);
    assert_eq!(half_written(), 0);
    judge_an_edit().exits(0).never_says(NOTE);
}

#[test]
fn the_headers_unused_for_longest_make_room() {
    if !has("g++") {
        return;
    }
    let home = Workspace::empty();
    for (name, days) in [("older", 9), ("newer", 2)] {
        let slot = format!("judge/headers/build/{name}");
        home.write(&format!("{slot}/owner"), "");
        fs::File::create(home.path(&format!("{slot}/header")))
            .unwrap()
            .set_len(600 << 20)
            .unwrap();
        let used = std::time::SystemTime::now() - std::time::Duration::from_secs(days * 24 * 3600);
        fs::File::open(home.path(&format!("{slot}/owner")))
            .unwrap()
            .set_modified(used)
            .unwrap();
    }
    let workspace = contest(&home);
    // This makes the header, but not the solution, fail at once.
    workspace
        .write(
            "bin/g++",
            "#!/bin/sh\ncase \"$*\" in *standard.h*) exit 1;; esac\nexec g++ \"$@\"",
        )
        .chmod("bin/g++", 0o755);
    workspace.write(
        "judge.toml",
        "[languages.cpp]\ncompile = ['bin/g++', '{sources}', '-o', '{binary}', '{flags}']",
    );
    workspace.judge(&[]).exits(0).says(NOTE);
    home.wait_for_headers(2);
    let kept = ["older", "newer"].map(|slot| home.path("judge/headers/build").join(slot).exists());
    assert_eq!(kept, [false, true]);
    workspace
        .write("solutions/p.cpp", format!("{SOURCE} "))
        .judge(&[])
        .exits(0)
        .never_says(NOTE);
}

#[test]
fn only_a_run_with_many_builds_waits_for_the_header() {
    if !has("g++") || cpp_is_clang() {
        return;
    }
    let count_builds_that_use_it = |with_header: usize, without_header: usize| {
        let home = Workspace::empty();
        let workspace = contest(&home);
        // With -H, g++ marks a precompiled header that it uses with `!`. With no diagnostic flags,
        // no second header is made.
        workspace.write(
            "judge.toml",
            "[languages.cpp]\nflags = ['-H']\ndiagnostic_flags = []",
        );
        for number in 1..with_header {
            workspace.write(&format!("solutions/p/with_{number}.cpp"), SOURCE);
        }
        for number in 0..without_header {
            workspace.write(
                &format!("solutions/p/without_{number}.cpp"),
                "#include <cstdio>\nint main() { std::puts(\"0\"); }",
            );
        }
        workspace.judge(&["-j1"]).exits(0);
        home.wait_for_headers(1);
        let files = workspace.files("target");
        let uses_header = |file: &&String| {
            file.ends_with("said.txt")
                && workspace.read(&format!("target/{file}")).starts_with("! ")
        };
        files.iter().filter(uses_header).count()
    };
    assert_eq!(count_builds_that_use_it(8, 0), 8);
    assert_eq!(count_builds_that_use_it(1, 7), 0);
}
