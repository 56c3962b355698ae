//! Tests that the build cache saves work, and never serves a stale program.

use crate::support::{ECHO, Workspace, rust};

/// Puts first on the PATH a `rustc` that logs its builds and adds the flags in `../extra`.
fn with_logging_compiler(workspace: Workspace) -> Workspace {
    let path = std::env::var("PATH").unwrap();
    let home = workspace.path("..");
    let script = format!(
        "#!/bin/sh\nPATH='{path}'\nextra=$(cat '{0}/extra')\n[ \"$1\" = -vV ] && exec echo \"$extra\"\necho built >> '{0}/log'\nexec rustc $extra \"$@\"\n",
        home.display()
    );
    workspace
        .write("../bin/rustc", script)
        .chmod("../bin/rustc", 0o755)
        .write("../extra", "")
        .write("../log", "");
    workspace.with_variable("PATH", format!("{}/bin:{path}", home.display()))
}

#[test]
fn builds_are_optimised_and_know_that_they_are_judged() {
    Workspace::expecting_ok(
        r#"if cfg!(ONLINE_JUDGE) && !cfg!(debug_assertions) { println!("ok") }"#,
    )
    .report()
    .verdicts("AC");
}

#[test]
fn an_unchanged_solution_is_built_once_until_the_compiler_or_the_flags_change() {
    let workspace = with_logging_compiler(Workspace::expecting_ok(
        r#"if cfg!(a) == cfg!(b) { println!("ok") }"#,
    ));
    workspace.report().verdicts("AC");
    workspace
        .write("solutions/p.rs", workspace.read("solutions/p.rs"))
        .report()
        .verdicts("AC");
    assert_eq!(workspace.read("../log"), "built\n");
    workspace
        .write("../extra", "--cfg a")
        .report()
        .verdicts("WA");
    workspace
        .write("judge.toml", "[languages.rust]\nflags = ['--cfg', 'b']")
        .report()
        .verdicts("AC");
}

#[test]
fn a_module_or_included_file_that_keeps_its_size_and_time_is_still_noticed() {
    let source = "mod library;\n#[path = \"../../far.rs\"] mod far;\nfn main() { println!(\"{}{}{}\", library::A, include_str!(\"my text.txt\"), far::C) }";
    let workspace = Workspace::solved_by(source);
    workspace
        .write("solutions/library/mod.rs", "pub const A: u8 = 1;")
        .write("solutions/my text.txt", "1")
        .write("../far.rs", "pub const C: u8 = 1;");
    workspace.case("p/1", "", "111").report().verdicts("AC");
    workspace.rewrite_unnoticeably("solutions/library/mod.rs", "pub const A: u8 = 2;");
    workspace.report().message(0, "got 211");
    workspace.rewrite_unnoticeably("solutions/my text.txt", "2");
    workspace.report().message(0, "got 221");
    workspace.rewrite_unnoticeably("../far.rs", "pub const C: u8 = 2;");
    workspace.report().message(0, "got 222");
}

#[test]
fn a_variable_read_at_compile_time_counts() {
    let workspace =
        Workspace::expecting_ok(r#"println!(env!("WORD"))"#).with_variable("WORD", "ok");
    workspace.report().verdicts("AC");
    workspace
        .with_variable("WORD", "no")
        .report()
        .verdicts("WA");
}

#[test]
fn an_edit_during_the_build_is_not_missed() {
    let workspace = with_logging_compiler(Workspace::expecting_ok(r#"println!("old")"#));
    workspace.write("../new.rs", rust(r#"println!("ok")"#));
    let script = workspace
        .read("../bin/rustc")
        .replace("exec rustc", "rustc");
    workspace.write(
        "../bin/rustc",
        script + "[ ! -e ../new.rs ] || { cat ../new.rs > solutions/p.rs; rm ../new.rs; }\n",
    );
    workspace.report().verdicts("AC");
}

#[test]
fn a_damaged_cache_is_rebuilt_and_old_builds_are_deleted() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "a").report().verdicts("AC");
    for damaged in ["/program", "/manifest.json"] {
        let file = workspace
            .files("target")
            .into_iter()
            .find(|file| file.ends_with(damaged))
            .unwrap();
        workspace
            .write(&format!("target/{file}"), "{")
            .report()
            .verdicts("AC");
    }
    assert_eq!(
        workspace
            .files("target")
            .iter()
            .filter(|file| file.ends_with("/program"))
            .count(),
        1
    );
    workspace.remove("target").report().verdicts("AC");
}

#[test]
fn judges_that_run_at_once_with_different_builds_do_not_disturb_each_other() {
    let workspace = Workspace::solved_by(ECHO);
    for number in 0..100 {
        workspace.case(&format!("p/{number}"), "a", "a");
    }
    let judges: Vec<_> = ["2018", "2021", "2024", "2021", "2018"]
        .map(|edition| workspace.start(&["--edition", edition]))
        .into();
    for mut judge in judges {
        assert!(judge.child.wait().unwrap().success(), "{}", judge.log());
    }
    workspace.report().exits(0);
}
