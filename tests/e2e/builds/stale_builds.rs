//! Tests that a program is built again when anything that its compiler read or obeyed has changed.

use std::fs;
use std::process::Command;

use crate::support::{Workspace, has};

const CALLS_VALUE: &str =
    "#include <stdio.h>\nint value(void);\nint main() { printf(\"%d\", value()); }";

fn printing_one(source: &str, text: &str) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write(source, text).case("p/1", "", "1");
    workspace
}

fn shell(workspace: &Workspace, script: &str) {
    let status = Command::new("sh")
        .args(["-ec", script])
        .current_dir(&workspace.root)
        .status();
    assert!(status.unwrap().success(), "{script}");
}

/// Counts the compiled programs in the workspace's cache.
fn count_programs(workspace: &Workspace) -> usize {
    workspace
        .files("target")
        .iter()
        .filter(|file| file.ends_with("/program"))
        .count()
}

#[test]
fn the_headers_of_every_source_count() {
    if !has("gcc") {
        return;
    }
    let workspace = printing_one("solutions/p/two.c/main.c", CALLS_VALUE);
    workspace.write(
        "solutions/p/two.c/a.c",
        "#define H \"n.h\"\n#include H\nint value(void) { return N; }",
    );
    workspace
        .write("solutions/n.h", "#define N 1")
        .report()
        .verdicts("AC");
    workspace
        .write("solutions/n.h", "#define N 2")
        .report()
        .message(0, "got 2");
    workspace
        .write("solutions/p/n.h", "#define N 3")
        .report()
        .message(0, "got 3");
}

#[test]
fn sources_objects_and_libraries_named_in_flags_count() {
    if !has("gcc") {
        return;
    }
    for flags in [
        "'v.c'",
        "'v.o'",
        "'libv.a'",
        "'-L.', '-lv'",
        "'-Wl,v.o'",
        "'@more'",
        "'thin.a'",
        "'--library-directory=.', '-lv'",
    ] {
        let workspace = printing_one("solutions/p.c", CALLS_VALUE);
        workspace
            .write("judge.toml", format!("[languages.c]\nflags = [{flags}]"))
            .write("more", "v.o");
        for (value, verdict) in [(1, "AC"), (2, "WA")] {
            workspace.write("v.c", format!("int value(void) {{ return {value}; }}"));
            shell(
                &workspace,
                "gcc -c v.c; ar rc libv.a v.o; ar rcsT thin.a v.o",
            );
            assert_eq!(workspace.report().field("verdict"), [verdict], "{flags}");
        }
    }
}

#[test]
fn the_variables_that_compilers_and_linkers_obey_count() {
    if !has("gcc") {
        return;
    }
    let source = "#include <n.h>\n#include <stdio.h>\nint value(void);\nint main() { printf(\"%d\", N * value()); }";
    let mut workspace = printing_one("solutions/p.c", source);
    workspace.write("judge.toml", "[languages.c]\nflags = ['-lv']");
    for n in [1, 2] {
        workspace.write(&format!("../{n}/n.h"), format!("#define N {n}"));
        workspace.write(
            &format!("../{n}/v.c"),
            format!("int value(void) {{ return {n}; }}"),
        );
        shell(
            &workspace,
            &format!("cd ../{n}; gcc -c v.c; ar rc libv.a v.o"),
        );
    }
    for (headers, libraries, printed) in [(2, 1, "got 2"), (2, 2, "got 4"), (1, 2, "got 2")] {
        workspace = workspace.with_variable("CPATH", format!("../{headers}"));
        workspace = workspace.with_variable("LIBRARY_PATH", format!("../{libraries}"));
        workspace.report().message(0, printed);
    }
}

#[test]
fn a_java_file_saved_during_its_compile_is_not_cached_under_the_new_text() {
    if !has("javac") {
        return;
    }
    let java = |n: u8| {
        format!(
            "class Main {{ public static void main(String[] a) {{ System.out.println({n}); }} }}"
        )
    };
    let workspace = printing_one("solutions/p.java", &java(1));
    let path = std::env::var("PATH").unwrap();
    let javac = format!(
        "#!/bin/sh\nPATH='{path}' javac \"$@\" || exit\n[ \"$1\" = -version -o ! -e ../new ] || mv ../new solutions/p.java\n"
    );
    workspace
        .write("../bin/javac", javac)
        .chmod("../bin/javac", 0o755)
        .write("../new", java(2));
    let bin = workspace.path("../bin");
    let workspace = workspace.with_variable("PATH", format!("{}:{path}", bin.display()));
    workspace.report().message(0, "got 2");
    workspace.report().message(0, "got 2");
}

#[test]
fn the_rerun_command_runs_the_same_program_however_many_cases_there_are() {
    if !has("g++") {
        return;
    }
    let workspace = printing_one(
        "solutions/p.cpp",
        "#include <cstdio>\nint main(int, char** v) { std::puts(v[0]); }",
    );
    for number in 2..=160 {
        workspace.case(&format!("p/{number}"), "", "1");
    }
    let whole = workspace.report();
    assert_eq!(
        workspace
            .json(&["p", "--case", "1", "--no-explain"])
            .field("message"),
        whole.field("message")[..1]
    );
    assert_eq!(count_programs(&workspace), 1);
}

#[test]
fn builds_that_nothing_can_use_are_deleted() {
    let workspace = printing_one("solutions/p.rs", "fn main() { println!(\"1\") }");
    workspace
        .write("solutions/p/other.rs", workspace.read("solutions/p.rs"))
        .report()
        .verdicts("AC AC");
    workspace.json(&["--edition", "2018"]).verdicts("AC AC");
    assert_eq!(count_programs(&workspace), 2);
    workspace.remove("solutions/p").report().verdicts("AC");
    assert_eq!(count_programs(&workspace), 1);
}

/// A program that prints the digit in each of its files. `%` stands for that digit, and `%%d` for
/// `%d`.
struct Sample {
    compiler: &'static str,
    settings: &'static str,
    /// Each file is a path and a text. The last file is absent at first, and hides an earlier one
    /// once it is written.
    files: &'static [(&'static str, &'static str)],
}

const SAMPLES: [Sample; 6] = [
    Sample {
        compiler: "rustc",
        settings: "",
        files: &[
            (
                "solutions/p.rs",
                "mod library; #[path = \"../../far.rs\"] mod far; fn main() { println!(\"%{}{}\", library::N, far::N) }",
            ),
            ("solutions/library/mod.rs", "pub const N: u8 = %;"),
            ("../far.rs", "pub const N: u8 = %;"),
            ("solutions/library.rs", "pub const N: u8 = %;"),
        ],
    },
    Sample {
        compiler: "gcc",
        settings: "[languages.c]\nflags = ['../far.c']",
        files: &[
            (
                "solutions/p/two.c/main.c",
                "#include <stdio.h>\nint a(void), far(void);\nint main() { printf(\"%-%%d%%d\", a(), far()); }",
            ),
            (
                "solutions/p/two.c/a.c",
                "#include \"n.h\"\nint a(void) { return %0 + N; }",
            ),
            ("n.h", "#define N %"),
            ("../far.c", "int far(void) { return %; }"),
            ("solutions/n.h", "#define N %"),
        ],
    },
    Sample {
        compiler: "g++",
        settings: "[languages.cpp]\nflags = ['-I../far']",
        files: &[
            (
                "solutions/p.cpp",
                "#include <cstdio>\n#include \"n.h\"\n#include <far.h>\nint main() { std::puts(\"%\" N FAR); }",
            ),
            ("n.h", "#define N \"%\""),
            ("../far/far.h", "#define FAR \"%\""),
            ("solutions/n.h", "#define N \"%\""),
        ],
    },
    Sample {
        compiler: "javac",
        settings: "",
        files: &[
            (
                "solutions/p.java",
                "class Main { public static void main(String[] a) { System.out.println(\"%\" + library.Near.N); } }",
            ),
            (
                "library/Near.java",
                "package library; public class Near { public static final int N = %; }",
            ),
            (
                "solutions/library/Near.java",
                "package library; public class Near { public static final int N = %; }",
            ),
        ],
    },
    Sample {
        compiler: "python3",
        settings: "",
        files: &[
            (
                "solutions/p.py",
                "from library import near\nprint('%' + str(near.N))",
            ),
            ("library/near.py", "N = %"),
            ("solutions/library/near.py", "N = %"),
        ],
    },
    Sample {
        compiler: "node",
        settings: "",
        files: &[
            ("solutions/p.js", "console.log('%' + require('./library'))"),
            ("solutions/library/index.js", "module.exports = %"),
            ("solutions/library.js", "module.exports = %"),
        ],
    },
];

/// Returns the solution's verdict, and what it printed.
fn outcome(workspace: &Workspace) -> String {
    let report = workspace.report();
    format!(
        "{} {:?}",
        report.results()[0]["verdict"],
        report.field("message")
    )
}

/// Returns a sample's text with `digit` in the place of each `%`.
fn with_digit(text: &str, digit: u8) -> String {
    text.replace("%%d", "\0")
        .replace('%', &digit.to_string())
        .replace('\0', "%d")
}

/// Copies or moves the workspace, by the shell's `command`, into a new folder called `number`. What
/// lies beside the workspace goes along, so relative paths lead to new files.
fn relocate(workspace: &mut Workspace, command: &str, number: u8) {
    let from = workspace.root.parent().unwrap();
    let to = from.with_file_name(number.to_string());
    shell(
        workspace,
        &format!("cd /; {command} '{}' '{}'", from.display(), to.display()),
    );
    workspace.root = to.join("contest");
}

/// Judges with the cache set aside, and then puts it back.
fn outcome_with_an_empty_cache(workspace: &Workspace) -> String {
    let (cache, kept) = (workspace.path("target"), workspace.path("../kept"));
    fs::rename(&cache, &kept).unwrap();
    let outcome = outcome(workspace);
    workspace.remove("target");
    fs::rename(&kept, &cache).unwrap();
    outcome
}

/// Edits each of the sample's files, and relocates the workspace three times, in a random order.
/// After each step, the cached build has to print what a fresh one does.
fn compare_with_an_empty_cache(sample: &Sample, seed: u64) {
    let Sample {
        compiler,
        settings,
        files,
    } = sample;
    if !has(compiler) {
        return;
    }
    let mut random = fastrand::Rng::with_seed(seed);
    let mut workspace = Workspace::named("0/contest");

    workspace
        .write("judge.toml", settings)
        .case("p/1", "", "none");
    let ((hiding_file, _), usual_files) = files.split_last().unwrap();
    for (name, text) in usual_files {
        workspace.write(name, with_digit(text, 1));
    }
    let mut outcomes = vec![outcome(&workspace)];
    let mut steps: Vec<usize> = (0..files.len() + 3).collect();
    random.shuffle(&mut steps);
    for (number, step) in (1..).zip(steps) {
        let mut file_index = step;
        if step >= files.len() {
            let command = if step % 2 == 0 { "cp -a" } else { "mv" };
            relocate(&mut workspace, command, number);
            file_index = random.usize(..files.len());
        }
        let (name, text) = files[file_index];
        if name == *hiding_file && workspace.path(name).exists() {
            workspace.remove(name);
        } else {
            workspace.write(name, with_digit(text, number % 8 + 2));
        }
        let cached = outcome(&workspace);
        assert_eq!(
            cached,
            outcome_with_an_empty_cache(&workspace),
            "{compiler}, seed {seed}, step {number}"
        );
        outcomes.push(cached);
    }
    outcomes.dedup();
    assert!(
        outcomes.len() > 2,
        "the edits changed nothing: {outcomes:?}"
    );
}

#[test]
fn random_edits_copies_and_moves_give_the_verdict_of_an_empty_cache() {
    let seed = std::env::var("JUDGE_TEST_SEED").map_or(1, |seed| seed.parse().unwrap());
    for (sample, index) in SAMPLES.iter().zip(0..) {
        compare_with_an_empty_cache(sample, seed * 10 + index);
    }
}
