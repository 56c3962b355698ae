//! Tests that splitting a run into shards changes no result, and that unlike shards are refused.

use super::{SHELL, assert_same};
use crate::support::{Outcome, Report, Workspace, has};

fn run_shard(workspace: &Workspace, number: usize, count: usize, flags: &[&str]) -> String {
    let (file, share) = (format!("../{number}.json"), format!("{number}/{count}"));
    let report = workspace.json(&[&["--no-explain", "--shard", &share], flags].concat());
    workspace.write(&file, report.outcome.stdout);
    file
}

fn combine(workspace: &Workspace, files: &[String]) -> Outcome {
    let files = files.iter().map(String::as_str);
    workspace.judge(
        &["combine", "--format", "json"]
            .into_iter()
            .chain(files)
            .collect::<Vec<_>>(),
    )
}

#[test]
fn sharding_changes_no_result() {
    if !has("gcc") {
        return;
    }
    let workspace = Workspace::empty();
    workspace
        .write("judge.toml", SHELL)
        .write("solutions/p.sh", "cat")
        .write("solutions/p/broken.c", "nonsense")
        .write("solutions/p/crash.sh", "echo $((6 / ($(cat) - 2)))")
        .write("solutions/p/known.sh", "echo 1")
        .write("solutions/q.c", "int puts(const char *); int main(void) { puts(\"1\"); }")
        .write("cases/p/validator.sh", "[ $(cat) != 3 ]")
        .settings("groups.a.points = 40\ngroups.b = { points = 60, requires = ['a'] }\nexpect.'known.sh' = ['WA']");
    for (case, text) in [
        ("p/a/1", "1"),
        ("p/a/2", "2"),
        ("p/b/1", "1"),
        ("p/b/3", "3"),
        ("q/1", "1"),
    ] {
        workspace.case(case, text, text);
    }
    workspace.write("cases/q/unanswered.in", "2");
    for (count, flags) in [(2, &[][..]), (4, &[]), (2, &["--case", "*1"])] {
        let files: Vec<String> = (1..=count)
            .map(|number| run_shard(&workspace, number, count, flags))
            .collect();
        let whole = workspace.json(&[&["--no-explain"], flags].concat());
        assert!(whole.results().len() == 5, "{}", whole.outcome.text());
        assert_same(&Report::from(combine(&workspace, &files)), &whole);
    }
}

#[test]
fn shards_that_were_built_differently_are_refused() {
    if !has("python3") || !has("gcc") {
        return;
    }
    let workspace = Workspace::empty();
    workspace.case("p/1", "", "1").case("p/2", "", "1");
    let files = [
        ("solutions/p.py", "import helper; print(1)"),
        (
            "solutions/p/main.c",
            "#include \"near.h\"\n#include <far.h>\nint main(void) {}",
        ),
        (
            "solutions/p/main.rs",
            "#[path = \"../../../far.rs\"] mod far; fn main() {}",
        ),
        ("cases/p/checker.py", "import shared"),
    ];
    for (name, text) in files {
        workspace.write(name, text);
    }
    // Each of these differs between two shards in its `1`.
    let varied = [
        ("helper.py", "N = 1", "libraries of solutions/p.py"),
        ("shared.py", "M = 1", "libraries of cases/p/checker.py"),
        ("near.h", "int near = 1;", "libraries of solutions/p/main.c"),
        (
            "../include/far.h",
            "int far = 1;",
            "libraries of solutions/p/main.c",
        ),
        (
            "../far.rs",
            "pub const N: u8 = 1;",
            "libraries of solutions/p/main.rs",
        ),
        (
            "flags.txt",
            "-DA=1",
            "commands or flags of solutions/p/main.c",
        ),
        (
            "judge.toml",
            "languages.c.flags = ['-I../include', '@flags.txt', '-DB=1']",
            "commands or flags of solutions/p/main.c",
        ),
    ];
    for (name, text, _) in varied {
        workspace.write(name, text);
    }
    let first = run_shard(&workspace, 1, 2, &[]);
    for (name, text, difference) in varied {
        let second = run_shard(workspace.write(name, text.replace('1', "2")), 2, 2, &[]);
        combine(&workspace, &[first.clone(), second])
            .exits(2)
            .says(difference);
        workspace.write(name, text);
    }
    // Another machine has the same files in another place, perhaps with other line ends.
    let elsewhere = Workspace::named("elsewhere");
    elsewhere.case("p/1", "", "1").case("p/2", "", "1");
    for (name, text) in files
        .into_iter()
        .chain(varied.map(|(name, text, _)| (name, text)))
    {
        elsewhere.write(name, text.replace('\n', "\r\n"));
    }
    let second = run_shard(&elsewhere, 2, 2, &[]);
    workspace.write(&second, elsewhere.read(&second));
    combine(&workspace, &[first, second]).exits(0);
}
