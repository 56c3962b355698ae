//! `combine`: the shards of a run give what the whole run gives.

use crate::support::{ECHO, Workspace, rust};

fn with_partial_solution() -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace.write("solutions/p/partial.rs", rust(r#"println!("{}", line().replace('c', "x"))"#));
    workspace.case("p/small/1", "a", "a").case("p/large/1", "b", "b").case("p/large/2", "c", "c");
    workspace.settings(&settings(30));
    workspace
}

fn settings(score: u32) -> String {
    format!(
        "groups.small.points = 30\ngroups.large.points = 70\nexpect.'partial.rs'.score = {score}"
    )
}

fn shard(workspace: &Workspace, number: usize, of: usize) -> String {
    let name = format!("../{number}of{of}.json");
    workspace.write(&name, workspace.json(&["--shard", &format!("{number}/{of}")]).outcome.stdout);
    name
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let workspace = with_partial_solution();
    for (score, status, count) in [(30, 0, 2), (40, 1, 2), (30, 0, 5)] {
        workspace.settings(&settings(score));
        let files: Vec<String> = (1..=count).rev().map(|at| shard(&workspace, at, count)).collect();
        let args: Vec<&str> = ["combine"].into_iter().chain(files.iter().map(|it| &**it)).collect();
        workspace.judge(&args).exits(status).says("30/100 points");
        let whole = workspace.json(&[]).without_measurements();
        assert_eq!(workspace.json(&args).without_measurements(), whole);
    }
}

#[test]
fn a_missing_repeated_or_mismatched_shard_is_noticed() {
    let workspace = with_partial_solution();
    let [first, second, third] = [(1, 2), (2, 2), (3, 3)].map(|it| shard(&workspace, it.0, it.1));
    let refuses = |files: &[&str], words: &str| {
        workspace.judge(&[&["combine"], files].concat()).exits(2).says(words);
    };
    refuses(&[&first], "lacks 1 shard: 2/2");
    refuses(&[&first, &first, &second], "both shard 1/2");
    refuses(&[&first, &third], "2 shards and 3");
    workspace.write("empty.json", "").write("whole.json", workspace.report().outcome.stdout);
    refuses(&[&first, "empty.json"], "did not finish");
    refuses(&[&first, "whole.json"], "not the JSON of a shard");
    for file in ["solutions/p.rs", "cases/p/large/1.in", "cases/p/problem.toml"] {
        let before = workspace.read(file);
        workspace.write(file, before.replace("70", "60").replace('b', "c").replace("fn ", "fn  "));
        refuses(&[&first, &shard(&workspace, 2, 2)], "not of one run");
        workspace.write(file, before);
    }
}
