//! Tests that each shortcut in docs/shortcuts.md is invisible: the same programs give the same
//! results with it and without it.

mod build_cache;
mod combined_edits;
mod duplicate_cases;
mod precompiled_header;
mod quick_linking;
mod shards;
mod warm_python;

use crate::support::{Outcome, Report, Workspace};

/// These settings add shell scripts as a language. They start much sooner than Python does, which
/// counts in a test that runs hundreds of cases.
const SHELL: &str = "languages.shell = { extensions = ['sh'], run = ['sh', '{source}'] }";

fn without_shortcuts(workspace: &Workspace, args: &[&str]) -> Outcome {
    workspace
        .command(args)
        .env("JUDGE_NO_SHORTCUTS", "1")
        .output()
        .unwrap()
        .into()
}

/// Judges with the shortcuts and then without, and returns the first report.
#[track_caller]
fn same_either_way(workspace: &Workspace, args: &[&str]) -> Report {
    let args = [args, &["--no-explain", "--format", "json"]].concat();
    let with = Report::from(workspace.judge(&args));
    assert_same(&with, &without_shortcuts(workspace, &args).into());
    with
}

#[track_caller]
fn assert_same(one: &Report, other: &Report) {
    let (one, other) = (one.without_measurements(), other.without_measurements());
    let results = |json: &serde_json::Value| json["results"].as_array().unwrap().clone();
    for (result, other_result) in results(&one).iter().zip(&results(&other)) {
        assert_eq!(result, other_result);
    }
    assert_eq!(one, other);
}
