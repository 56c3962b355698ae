//! Tests of what a report shows of a run: its input, output, stderr, warnings and place of failure.

use crate::support::{ECHO, Outcome, Workspace, has, rust};

fn lines(count: usize) -> String {
    (1..=count).map(|number| format!("row{number}\n")).collect()
}

/// Returns a problem with this solution, or `None` if `tool` is not installed.
fn in_language(tool: &str, file: &str, source: &str) -> Option<Workspace> {
    if !has(tool) {
        return None;
    }
    let workspace = Workspace::empty();
    workspace
        .write(&format!("solutions/{file}"), source)
        .case("p/1", "3\n1 2 3\n", "6");
    Some(workspace)
}

#[test]
fn an_input_is_shown_if_it_fits_a_screen_and_else_its_head_and_size() {
    let workspace = Workspace::expecting_ok("");
    workspace
        .case("p/1", lines(30), "ok")
        .judge(&["--no-explain"])
        .says("row30")
        .never_says("in all");
    workspace
        .case("p/1", "x".repeat(900) + "end", "ok")
        .judge(&["--no-explain"])
        .says("xend");
    workspace
        .case("p/1", lines(400), "ok")
        .judge(&["--no-explain"])
        .says("row5\n")
        .says("2.6 KiB in all")
        .never_says("row6");
}

#[test]
fn verbose_lists_every_case_and_shows_each_failure_in_full_or_names_a_file() {
    let workspace = Workspace::solved_by(&rust(
        r#"let text = input(); print!("{}", text.replace("row", "out")); eprint!("{}", text.replace("row", "err"))"#,
    ));
    workspace
        .case("p/fine", "1", "1")
        .case("p/long", lines(200), "")
        .case("p/vast", lines(50_000), "");
    let outcome = workspace.judge(&["-v", "--no-explain"]);
    outcome
        .exits(1)
        .says("AC  fine")
        .says("row200\n")
        .says("out200\n")
        .says("err200\n")
        .says("in cases/p/vast.in");
    for (kind, word) in [("output", "out"), ("stderr", "err")] {
        let path = outcome
            .stdout
            .split([' ', ')'])
            .find(|word| word.ends_with(&format!("vast.{kind}")))
            .unwrap();
        assert_eq!(workspace.read(path), lines(50_000).replace("row", word));
    }
}

#[test]
fn a_pass_says_that_it_wrote_to_stderr_and_choosing_it_shows_everything() {
    let workspace = Workspace::expecting_ok(r#"eprintln!("trace"); println!("ok")"#);
    workspace
        .case("p/2", "given", "ok")
        .judge(&[])
        .exits(0)
        .says("case 1 and 1 more wrote to stderr")
        .never_says("trace");
    workspace
        .judge(&["--case", "2"])
        .exits(0)
        .says("input     given")
        .says("output    ok")
        .says("stderr    trace");
}

#[test]
fn verbose_shows_the_whole_dialogue() {
    let workspace = Workspace::expecting_ok(r#"for n in 0..40 { println!("ask{n}"); line(); }"#);
    workspace.write(
        "cases/p/interactor.rs",
        rust(r#"while !line().is_empty() { println!("no") } exit(1)"#),
    );
    workspace
        .judge(&["--no-explain"])
        .says("ask39")
        .never_says("ask0");
    workspace
        .judge(&["--no-explain", "-v"])
        .says("solution:   ask0\n")
        .says("ask39");
}

#[test]
fn warnings_stand_beside_a_failure_and_those_that_were_asked_for_always() {
    for (tool, file, source, flags) in [
        (
            "gcc",
            "p.c",
            "#include <stdio.h>\nint main() { int forgotten; puts(\"6\"); }",
            "c.flags = ['-Wall']",
        ),
        (
            "rustc",
            "p.rs",
            "fn main() {\nlet forgotten = 1; println!(\"6\") }",
            "rust.flags = ['-Wunused']",
        ),
    ] {
        let Some(workspace) = in_language(tool, file, source) else {
            continue;
        };
        workspace.judge(&[]).exits(0).never_says("forgotten");
        let report = workspace.case("p/2", "", "7").report();
        let warning = report.results()[0]["warnings"][0].as_str().unwrap();
        assert!(
            warning.starts_with(&format!("solutions/{file}:2:")) && warning.contains("forgotten"),
            "{warning}"
        );
        workspace
            .judge(&["--no-explain"])
            .exits(1)
            .says(&format!("\n      {warning}\n"));
        workspace
            .remove("cases/p/2.in")
            .write("judge.toml", format!("languages.{flags}"));
        // The second run takes the warning from the cache.
        for _ in 0..2 {
            workspace.judge(&[]).exits(0).says("forgotten");
        }
    }
}

#[test]
fn an_uninitialised_variable_and_a_narrowed_value_are_explained_but_not_made_up() {
    let program = |body: &str| {
        format!(
            "#include <cstdio>\nint main() {{ long long a, b; scanf(\"%lld %lld\", &a, &b);\n{body} }}"
        )
    };
    let Some(workspace) = in_language("g++", "p.cpp", "") else {
        return;
    };
    workspace.case("p/1", "100000 100000", "10000000000");
    for (body, explanation) in [
        (
            "int sum; for (int i = 0; i < a; i++) sum ^= i * 3; printf(\"%d\", sum);",
            "uninitialised variable at solutions/p.cpp:3",
        ),
        (
            "int product = a * b; printf(\"%d\", product);",
            "narrowing overflow at solutions/p.cpp:3",
        ),
    ] {
        workspace
            .write("solutions/p.cpp", program(body))
            .json(&[])
            .verdicts("WA")
            .hint(0, explanation);
    }
    assert_eq!(
        workspace.case("p/1", "2 3", "5").json(&[]).hints(0),
        [""; 0]
    );
    workspace.case("p/1", "100000 100000", "5").write(
        "solutions/p.cpp",
        program("int rest = a * b % 1000003;\nprintf(\"%d\", rest);"),
    );
    assert_eq!(workspace.json(&[]).hints(0), [""; 0]);
}

#[test]
fn a_crash_starts_a_line_with_a_path_that_is_real_from_the_current_folder() {
    for (tool, file, source) in [
        ("rustc", "p.rs", "fn main() {\npanic!() }"),
        ("rustc", "p.rs", "fn main() {\noops }"),
        (
            "gcc",
            "p.c",
            "#include <assert.h>\nint main() { assert(0); }",
        ),
        ("gcc", "p.c", "int main() {\noops }"),
        ("python3", "p.py", "import random\nrandom.choice([])"),
        ("python3", "p.py", "import random\n)"),
        ("node", "p.js", "let a;\na.b"),
        (
            "javac",
            "p.java",
            "public class Main { public static void main(String[] a) {\nInteger.parseInt(\"x\"); } }",
        ),
    ] {
        let Some(workspace) = in_language(tool, file, source) else {
            continue;
        };
        workspace
            .judge(&["--no-explain"])
            .says(&format!("\n      solutions/{file}:2:"));
        let mut command = workspace.command(&["--no-explain"]);
        let below: Outcome = command
            .current_dir(workspace.path("cases/p"))
            .output()
            .unwrap()
            .into();
        below.says(&format!("\n      ../../solutions/{file}:2:"));
    }
}

#[test]
fn the_page_leads_with_failures() {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .case("p/1", "a", "a")
        .write("solutions/z.rs", ECHO)
        .case("z/1", "a", "b")
        .judge(&["--html", "r.html", "--no-explain"]);
    let page = workspace.read("r.html");
    assert!(page.find("expected b, got a").unwrap() < page.find("<table").unwrap());
}

#[test]
fn debug_catches_an_index_out_of_range_and_leaves_other_builds_alone() {
    let source = "#include <iostream>\n#include <vector>\nint main() { int n, sum = 0; std::cin >> n; std::vector<int> a(n);\n\
        #ifdef LOCAL\nstd::cerr << \"local\\n\";\n#endif\n#ifdef ONLINE_JUDGE\nstd::cerr << \"online\\n\";\n#endif\n\
        for (int i = 1; i <= n; i++) std::cin >> a[i], sum += a[i];\nstd::cout << sum; }";
    let Some(workspace) = in_language("g++", "p.cpp", source) else {
        return;
    };
    workspace
        .json(&["--debug"])
        .verdicts("RE")
        .message(0, "index out of range at solutions/p.cpp:10");
    workspace
        .judge(&["--debug"])
        .says("local")
        .never_says("online")
        .says("--case 1 --debug")
        .says("debug build");
    assert_eq!(
        workspace.report().verdicts("AC").field("stderr"),
        ["online"]
    );
    assert_eq!(workspace.judge(&["bundle", "p"]).exits(0).stdout, source);
    workspace.write(
        "solutions/p.cpp",
        source.replace("std::vector<int> a(n)", "int *a = new int[n]"),
    );
    for flags in [&["--debug"][..], &["--debug", "-v"]] {
        workspace
            .judge(flags)
            .says("ERROR: AddressSanitizer: heap-buffer-overflow")
            .never_says("Shadow")
            .never_says("redzone");
    }
}

#[test]
fn debug_has_rusts_assertions_shows_the_stderr_of_passes_and_relaxes_the_limits() {
    let body = r#"debug_assert!(line() != "bad"); if cfg!(LOCAL) && !cfg!(ONLINE_JUDGE) && std::env::var("ONLINE_JUDGE").is_err() { eprintln!("local"); burn(0.4) } println!("ok")"#;
    let workspace = Workspace::expecting_ok(body);
    workspace
        .settings("time_limit = 0.2")
        .judge(&["--debug"])
        .exits(0)
        .says("stderr    local")
        .never_says("time_limit");
    workspace
        .case("p/2", "bad", "ok")
        .json(&["--debug"])
        .verdicts("AC RE");
    workspace.report().verdicts("AC AC");
    workspace
        .write("cases/p/generator.rs", rust(r#"println!("bad")"#))
        .write("cases/p/reference.rs", rust(r#"println!("ok")"#))
        .judge(&["stress", "p", "--rounds", "2"])
        .exits(0);
    workspace
        .judge(&["stress", "p", "--rounds", "2", "--debug"])
        .exits(1)
        .says("got RE");
}
