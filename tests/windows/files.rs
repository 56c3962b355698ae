//! Tests of the names that Windows forbids, of its paths, and of its locked files.

use std::fs::File;
use std::os::windows::fs::OpenOptionsExt;

use crate::solved_in_c;
use crate::support::{Workspace, write_zip};

#[test]
fn a_forbidden_name_is_refused_when_typed_and_mended_on_import() {
    let workspace = Workspace::empty();
    workspace
        .judge(&["new", "aux"])
        .exits(2)
        .says("Windows does not allow the name `aux`");
    let files = [
        ("nul.in", "1"),
        ("nul.out", "->nul.in"),
        ("a?b.in", "2"),
        ("a?b.out", "2"),
    ];
    write_zip(&workspace, "../con_test.zip", &files);
    workspace
        .judge(&["import", "../con_test.zip", "--name", "p"])
        .exits(0);
    assert_eq!(
        workspace.files("cases/p"),
        ["a_b.in", "a_b.out", "nul_.in", "nul_.out"]
    );
    workspace
        .judge_with_stdin(&["add", "p", "--name", "ab:c"], "")
        .exits(2)
        .says("such as ab_c");

    write_zip(&workspace, "../twins.zip", &[("a.in", "1"), ("A.in", "2")]);
    workspace
        .judge(&["import", "../twins.zip"])
        .exits(2)
        .says("takes for one");
    write_zip(&workspace, "../far.zip", &[("C:/escaped.in", "1")]);
    workspace
        .judge(&["import", "../far.zip"])
        .exits(2)
        .says("leads out of the package");
}

#[test]
fn paths_are_shown_with_slashes_and_a_locked_file_is_an_error() {
    let Some(workspace) = solved_in_c(r#"puts("new");"#) else {
        return;
    };
    workspace.case("p/big/it's 1", "", "old");
    let root = format!(r"--root=\\?\{}", workspace.root.display());
    let outcome = workspace.judge(&[r"solutions\p.c", "--no-explain", &root]);
    outcome
        .exits(1)
        .says("cases/p/big/it's 1.in")
        .says("--case 'big/it''s 1'")
        .never_says("\\")
        .never_says("?");

    let answer = workspace.path("cases/p/big/it's 1.out");
    let reader = File::options()
        .read(true)
        .share_mode(1)
        .open(&answer)
        .unwrap();
    workspace
        .judge(&["accept", "p", "--force"])
        .exits(2)
        .says("1.out: it is locked")
        .never_says("\\");
    drop(reader);
    assert_eq!(workspace.files("cases/p").len(), 2);
    let _sole_user = File::options()
        .read(true)
        .share_mode(0)
        .open(&answer)
        .unwrap();
    workspace
        .judge(&[])
        .exits(2)
        .says("cannot read")
        .says("1.out");
}
