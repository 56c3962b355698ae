//! Measures how long a contestant waits for a verdict on C++ with `bits/stdc++.h`, against the time
//! that `g++ -O2` takes just to compile it.

use std::time::{Duration, Instant};

use crate::commands::{run, run_failing, time_to_first_verdict};
use crate::timing::{Ratio, Target, time};
use crate::workspace::Workspace;

/// Every solution here reads a list and sorts it. It then prints it in one of the two ways below.
const READ_AND_SORT: &str =
    "int n; cin >> n; vector<int> v(n); for (int &x : v) cin >> x; sort(v.begin(), v.end());";
const RIGHT_PRINTING: &str = "for (int x : v) cout << x << ' ';";
/// This reads past the end, which only a build with run-time checks notices.
const WRONG_PRINTING: &str = "for (int i = 1; i <= n; i++) cout << v[i] << ' ';";
/// These words in a report show that the judge has explained that bug.
const EXPLANATION: &str = "out of range";

pub fn measure() {
    // This workspace is kept throughout, and its user's cache gets the precompiled headers.
    let home = new_workspace(RIGHT_PRINTING);
    measure_first_verdict(&home);
    measure_whole_first_run(&home);
    measure_later_workspace(&home);
    measure_edits(&home);
}

/// Times a user's very first run, for which nothing is cached.
fn measure_first_verdict(home: &Workspace) {
    let first_verdict = || {
        let workspace = new_workspace(RIGHT_PRINTING);
        let elapsed = time_to_first_verdict(&mut workspace.judge(&["-j2"]));
        wait_for_headers(&workspace);
        elapsed
    };
    Ratio {
        name: "first C++ verdict ever / g++ -O2",
        target: Target::AtMost(1.3),
        rounds: 5,
    }
    .of_times(first_verdict, || time(|| compile_alone(home)));
}

/// This also fills the cache of `home`, which the later measurements rely on.
fn measure_whole_first_run(home: &Workspace) {
    let whole = time(|| run(&mut home.judge(&["-j2"])));
    let later = time(|| wait_for_headers(home));
    println!("the whole first run: {whole:.1?}; its headers are ready {later:.1?} after that");
}

/// Times the first run in a new workspace, by a user whose cache already has the headers.
fn measure_later_workspace(home: &Workspace) {
    let mut size_in_bytes: u64 = 0;
    let first_wrong_answer = || {
        let workspace = new_workspace(WRONG_PRINTING);
        let mut judge = workspace.judge(&["-j2"]);
        judge.env("XDG_CACHE_HOME", home.user_cache());
        let elapsed = time(|| run_failing(&mut judge, EXPLANATION));
        size_in_bytes = workspace.size_in_bytes();
        elapsed
    };
    Ratio {
        name: "first wrong answer in a later workspace, explained / g++ -O2",
        target: Target::AtMost(0.75),
        rounds: 7,
    }
    .of_times(first_wrong_answer, || time(|| compile_alone(home)));
    let megabytes = size_in_bytes as f64 / 1e6;
    println!("that workspace then holds {megabytes:.1} MB (target: under 20)");
}

/// Times the run after a change to the source, which is what a contestant waits for most often.
fn measure_edits(home: &Workspace) {
    let mut revision = 0;
    let mut edit = |printing: &str| {
        revision += 1;
        write_solution(home, printing, revision);
    };
    let right_edit = || {
        edit(RIGHT_PRINTING);
        run(&mut home.judge(&["-j2"]));
    };
    Ratio {
        name: "C++ edit to verdict / g++ -O2",
        target: Target::AtMost(1.0 / 3.0),
        rounds: 9,
    }
    .of_work(right_edit, || compile_alone(home));

    let wrong_edit = || {
        edit(WRONG_PRINTING);
        run_failing(&mut home.judge(&["-j2"]), EXPLANATION);
    };
    Ratio {
        name: "an edit that is still wrong, explained / g++ -O2",
        // This is the same work as for a first wrong answer: one build after the other.
        target: Target::AtMost(0.75),
        rounds: 9,
    }
    .of_work(wrong_edit, || compile_alone(home));
}

pub fn compile_alone(workspace: &Workspace) {
    run(&mut workspace.command("g++", &["-O2", "solutions/p.cpp", "-o", "bare"]));
}

fn new_workspace(printing: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write("cases/p/1.in", "3 3 1 2\n");
    workspace.write("cases/p/1.out", "1 2 3\n");
    write_solution(&workspace, printing, 0);
    workspace
}

/// The `revision` goes into a comment, so that the judge has no cached build of the source.
fn write_solution(workspace: &Workspace, printing: &str, revision: usize) {
    let source = format!(
        "#include <bits/stdc++.h>\n\
         using namespace std;\n\
         int main() {{ {READ_AND_SORT} {printing} }} // {revision}\n"
    );
    workspace.write("solutions/p.cpp", source);
}

/// After its first run, the judge precompiles two headers in the background. That would take a core
/// from whatever is timed next.
pub fn wait_for_headers(workspace: &Workspace) {
    let start = Instant::now();
    while count_finished_headers(workspace) < 2 {
        assert!(
            start.elapsed() < Duration::from_secs(300),
            "no header was precompiled"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// A build in the cache gets its manifest when it is finished.
fn count_finished_headers(workspace: &Workspace) -> usize {
    let entries = walkdir::WalkDir::new(workspace.user_cache()).into_iter();
    entries
        .flatten()
        .filter(|entry| entry.file_name() == "manifest.json")
        .count()
}
