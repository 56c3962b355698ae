//! What a contestant waits for in C++, against `g++ -O2` alone.

use std::time::{Duration, Instant};

use crate::field::{Field, RELEASE};
use crate::timing::{Target, compare, compare_times, run, run_failing, time, time_to_first_line};

const SORT: &str =
    "int n; cin >> n; vector<int> v(n); for (int &x : v) cin >> x; sort(v.begin(), v.end());";
const RIGHT: &str = "for (int x : v) cout << x << ' ';";
/// Reads past the end, which only the diagnostic build notices.
const WRONG: &str = "for (int i = 1; i <= n; i++) cout << v[i] << ' ';";

fn write(field: &Field, ending: &str, edit: usize) {
    let text = format!(
        "#include <bits/stdc++.h>\nusing namespace std;\nint main() {{ {SORT} {ending} }} // {edit}\n"
    );
    field.write("solutions/p.cpp", text);
}

fn workspace(ending: &str) -> Field {
    let field = Field::new("cases/p/1.in", "3 3 1 2\n");
    field.write("cases/p/1.out", "1 2 3\n");
    write(&field, ending, 0);
    field
}

/// The judge makes two headers in the background, which would take a core from what is timed next.
fn wait_for_headers(field: &Field) {
    let count = || {
        let files = walkdir::WalkDir::new(field.cache()).into_iter().flatten();
        files
            .filter(|file| file.file_name() == "manifest.json")
            .count()
    };
    let started = Instant::now();
    while count() < 2 {
        assert!(
            started.elapsed() < Duration::from_secs(300),
            "no header was precompiled"
        );
        std::thread::sleep(Duration::from_millis(50));
    }
}

pub fn measure() {
    let home = workspace(RIGHT);
    let alone = || run(&mut home.command("g++", &["-O2", "solutions/p.cpp", "-o", "bare"]));
    let first = || {
        let field = workspace(RIGHT);
        let took = time_to_first_line(&mut field.command(RELEASE, &["-j2"]));
        wait_for_headers(&field);
        took
    };
    compare_times(
        "first C++ verdict ever / g++ -O2",
        Target::AtMost(1.3),
        5,
        first,
        || time(alone),
    );

    let whole = time(|| run(&mut home.command(RELEASE, &["-j2"])));
    let later = time(|| wait_for_headers(&home));
    println!("the whole first run: {whole:.1?}; its headers are ready {later:.1?} after that");
    let mut bytes: u64 = 0;
    let later = || -> Duration {
        let field = workspace(WRONG);
        let mut judge = field.command(RELEASE, &["-j2"]);
        let took = time(|| run_failing(judge.env("XDG_CACHE_HOME", home.cache()), "out of range"));
        bytes = field.size();
        took
    };
    let name = "first wrong answer in a later workspace, explained / g++ -O2";
    compare_times(name, Target::AtMost(0.75), 7, later, || time(alone));
    println!(
        "that workspace then holds {:.1} MB (target: under 20)",
        bytes as f64 / 1e6
    );

    let mut edits = 1..;
    let mut edited = |ending: &str| {
        write(&home, ending, edits.next().unwrap_or_default());
        home.command(RELEASE, &["-j2"])
    };
    compare(
        "C++ edit to verdict / g++ -O2",
        Target::AtMost(1.0 / 3.0),
        9,
        || run(&mut edited(RIGHT)),
        alone,
    );
    let still_wrong = || run_failing(&mut edited(WRONG), "out of range");
    compare(
        "an edit that is still wrong, explained / g++ -O2",
        Target::AtMost(0.45),
        9,
        still_wrong,
        alone,
    );
}
