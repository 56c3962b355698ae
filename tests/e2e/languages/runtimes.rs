//! Tests that a solution is not blamed for what its runtime or the machine does, such as collecting
//! garbage late.

use crate::support::{JUDGE, Outcome, Workspace, has, rust};

/// Adds a solution, and a case for each of `modes` with the answer `ok`. Returns `None` if the
/// language is not installed.
fn solved_in(
    workspace: Workspace,
    extension: &str,
    source: &str,
    modes: &[&str],
) -> Option<Workspace> {
    let tool = match extension {
        "java" => "javac",
        "js" => "node",
        "py" => "python3",
        "cpp" => "g++",
        "rs" => "rustc",
        "go" => "go",
        "kt" => "kotlinc",
        "pypy" => "pypy3",
        other => panic!("no language has the extension {other}"),
    };
    if !has(tool) {
        return None;
    }
    workspace
        .write(&format!("solutions/p.{extension}"), source)
        .settings("time_limit = 20");
    for (number, mode) in modes.iter().enumerate() {
        workspace.case(&format!("p/{number}"), mode, "ok");
    }
    Some(workspace)
}

fn assert_verdicts(extension: &str, source: &str, modes: &[&str], verdicts: &str) {
    if let Some(workspace) = solved_in(Workspace::empty(), extension, source, modes) {
        workspace.report().verdicts(verdicts);
    }
}

#[test]
fn java_collects_before_it_reaches_the_limit_and_any_thread_can_run_out() {
    let source = r#"class Main { static Object kept; public static void main(String[] a) throws Exception {
        switch (new java.util.Scanner(System.in).next()) {
            case "array": int[] all = new int[50_000_000]; java.util.Arrays.fill(all, 1); kept = all; break;
            case "garbage": long[][] live = new long[100_000][]; for (int i = 0; i < 3_000_000; i++) live[i % live.length] = new long[125]; break;
            case "thread": Thread t = new Thread(() -> kept = new long[100_000_000]); t.start(); t.join(); return;
            default: System.err.println("java.lang.OutOfMemoryError"); System.exit(1);
        }
        System.out.println("ok"); } }"#;
    assert_verdicts(
        "java",
        source,
        &["array", "garbage", "thread", "word"],
        "AC AC MLE RE",
    );
}

#[test]
fn node_collects_before_it_reaches_the_limit_and_a_failed_allocation_is_mle() {
    let source = r#"const mode = require('fs').readFileSync(0, 'utf8').trim();
        if (mode == 'array') new Int32Array(5e7).fill(1);
        if (mode == 'garbage') { const live = []; for (let i = 0; i < 2e6; i++) live[i % 8e4] = new Array(100).fill(i); }
        if (mode == 'huge') new ArrayBuffer(2 ** 46);
        if (mode == 'word') { console.error('JavaScript heap out of memory'); process.exit(1); }
        console.log('ok');"#;
    assert_verdicts(
        "js",
        source,
        &["array", "garbage", "huge", "word"],
        "AC AC MLE RE",
    );
}

#[test]
fn out_of_memory_is_mle_in_any_thread_and_only_when_it_happened() {
    let python = "import sys, threading\nmode = input()\nif mode == 'thread': threading.Thread(target=lambda: bytearray(1 << 46)).start()\nelse: sys.exit(mode)";
    let words = [
        "MemoryError",
        "memory allocation of 9 bytes failed",
        "terminate called after throwing an instance of 'std::bad_alloc'",
    ];
    assert_verdicts(
        "py",
        python,
        &[&["thread"], &words[..]].concat(),
        "MLE RE RE RE",
    );
    assert_verdicts(
        "rs",
        &rust(r#"eprintln!("{}", line()); exit(1)"#),
        &words,
        "RE RE RE",
    );
}

#[test]
fn go_kotlin_and_pypy_are_built_in() {
    let go = "package main\nimport \"fmt\"\nvar kept [][]int\nfunc main() { var mode string; fmt.Scan(&mode)\nif mode == \"crash\" { fmt.Println(kept[1]) }\n\
        if mode == \"garbage\" { kept = make([][]int, 150000); for i := 0; i < 1000000; i++ { kept[i % len(kept)] = make([]int, 125) } }\nfmt.Println(\"ok\") }";
    let kotlin = "fun main() {\nval mode = readln()\nval kept = arrayOfNulls<LongArray>(150000)\n\nif (mode == \"crash\") listOf(1)[1]\n\
        if (mode == \"garbage\") for (i in 0..1000000) kept[i % kept.size] = LongArray(125)\nprintln(\"ok\") }";
    let pypy = "import sys\nmode, kept = input(), [0] * 70000\nassert sys.implementation.name == 'pypy'\n\nif mode == 'crash': [][1]\n\
        if mode == 'garbage':\n  for i in range(1000000): kept[i % len(kept)] = [i] * 125\nprint('ok')";
    for (extension, source) in [("go", go), ("kt", kotlin), ("pypy", pypy)] {
        let Some(workspace) = solved_in(
            Workspace::empty(),
            extension,
            source,
            &["fine", "crash", "garbage"],
        ) else {
            continue;
        };
        workspace
            .report()
            .verdicts("AC RE AC")
            .message(1, &format!("solutions/p.{extension}:5"));
        if extension == "pypy" {
            workspace
                .remove("solutions")
                .write("solutions/p.py", source)
                .report()
                .verdicts("RE RE RE");
            workspace
                .write("judge.toml", "languages.pypy.extensions = ['py']")
                .report()
                .verdicts("AC RE AC");
        }
    }
}

#[test]
fn a_checker_that_quotes_a_crash_has_not_crashed() {
    let traceback = "Traceback (most recent call last):\n  File \"a.py\", line 1, in <module>\nNameError: name 'x' is not defined";
    let modes = ["NameError: x", traceback];
    let Some(workspace) = solved_in(Workspace::empty(), "py", "print(open(0).read())", &modes)
    else {
        return;
    };
    workspace.write(
        "cases/p/checker.py",
        "import sys\nsys.exit(open(sys.argv[2]).read())",
    );
    workspace
        .report()
        .verdicts("WA WA")
        .message(0, "NameError: x");
    workspace
        .write(
            "cases/p/checker.py",
            "import sys\nint(open(sys.argv[2]).read())",
        )
        .report()
        .verdicts("JE JE");
}

#[test]
fn a_python_solution_sees_its_libraries_from_any_depth_and_no_sibling_hides_a_standard_module() {
    let source = "import copy, subprocess, random, queue, helper\nfrom library.words import OK\nqueue.Queue().put(random.random())\nprint(OK + helper.NOTHING)";
    let Some(workspace) = solved_in(Workspace::empty(), "py", source, &[""]) else {
        return;
    };
    workspace
        .write("solutions/library/words.py", "OK = 'ok'")
        .write("solutions/helper.py", "NOTHING = ''");
    workspace.write("solutions/p/slow/deep.py", source);
    for sibling in [
        "random.py",
        "queue.py",
        "heapq.py",
        "math.py",
        "sitecustomize.py",
        "usercustomize.py",
        "org.py",
        "msvcrt.py",
    ] {
        workspace.write(
            &format!("solutions/{sibling}"),
            "input()\nraise SystemExit(3)",
        );
    }
    workspace.json(&["p"]).verdicts("AC AC");
}

#[test]
fn a_colon_in_the_path_the_c_locale_and_a_vast_memory_limit_change_no_verdict() {
    for (extension, source) in [
        (
            "java",
            "class Main { static class Größe {} public static void main(String[] a) { new Thread(null, () -> { new Größe(); System.out.println(\"é\".length() == 1 ? \"ok\" : \"\"); }).start(); } }",
        ),
        (
            "py",
            "import threading\nthreading.Thread(target=lambda: print('ok' * (input() == 'é'))).start()",
        ),
        ("js", "console.log('ok')"),
        (
            "cpp",
            "#include <cstdio>\n#include <thread>\nint main() { std::thread([] { std::puts(\"ok\"); }).join(); }",
        ),
        (
            "rs",
            "fn main() { std::thread::spawn(|| println!(\"ok\")).join().unwrap() }",
        ),
    ] {
        let workspace = Workspace::named("round 1: ü").with_variable("LC_ALL", "C");
        if let Some(workspace) = solved_in(workspace, extension, source, &["é"]) {
            workspace.json(&["--memory-limit", "64GiB"]).verdicts("AC");
        }
    }
}

#[test]
fn a_first_line_that_asks_for_pypy_gets_it_or_a_note() {
    let source = "#!/usr/bin/env pypy3\nimport sys, helper\nprint('ok' if sys.implementation.name == 'pypy' else 'no')";
    let Some(workspace) = solved_in(Workspace::empty(), "py", source, &[""]) else {
        return;
    };
    if has("pypy3") {
        workspace
            .write("solutions/helper.py", "")
            .json(&["p"])
            .verdicts("AC");
        workspace.write(
            "judge.toml",
            "languages.pypy.run = ['no-such-pypy', '{source}']",
        );
        workspace
            .judge(&["p"])
            .exits(1)
            .says("its first line asks for PyPy");
    }
}

#[test]
fn a_java_crash_in_the_standard_library_is_placed_in_the_solution() {
    let source = "class Main { public static void main(String[] a) {\nInteger.parseInt(\"x\"); } }";
    let Some(workspace) = solved_in(Workspace::empty(), "java", source, &[""]) else {
        return;
    };
    // A warning about the JVM's flags would be in front of the trace.
    let report = workspace.report();
    report
        .verdicts("RE")
        .message(0, "at Main.main(solutions/p.java:2)");
    assert!(
        report.field("stderr")[0].starts_with("Exception in thread"),
        "{}",
        report.json
    );
}

#[test]
fn a_full_disk_under_an_output_file_is_no_wrong_answer() {
    // A limit on the size of the judge's files stands in for the disk, which a test cannot fill.
    let workspace = Workspace::expecting_ok("std::fs::write(\"out.txt\", \"o\").unwrap()");
    workspace
        .settings("output_file = 'out.txt'")
        .report()
        .verdicts("WA");
    let mut limited = std::process::Command::new("sh");
    limited.args([
        "-c",
        "trap '' XFSZ; ulimit -f 4; exec \"$0\" --no-explain",
        JUDGE,
    ]);
    let judge = workspace.command(&[]);
    limited.current_dir(&workspace.root);
    for (name, value) in judge.get_envs() {
        match value {
            Some(value) => limited.env(name, value),
            None => limited.env_remove(name),
        };
    }
    Outcome::from(limited.output().unwrap())
        .exits(2)
        .says("the judge needs free space");
}
