//! Tests of generating inputs, searching them for a failure, and shrinking it.

mod aiming;
mod coverage;
mod generating;
mod maxtest;
mod notation;
mod search;
mod shrinking;
mod specs;
mod strict;

use crate::support::Workspace;

/// Returns the input of the case that a stress test names in its `failure`. A new case is deleted,
/// since the next stress test would start with it and search for nothing.
fn take_saved_input(workspace: &Workspace, failure: &serde_json::Value) -> String {
    let path = failure["saved"].as_str().unwrap();
    let input = workspace.read(path);
    if failure["is_new"] == true {
        workspace.remove(path).remove(&path.replace(".in", ".out"));
    }
    input
}
