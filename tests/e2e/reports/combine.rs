//! Tests of `judge combine`, which joins the reports of a run's shards into that of the whole run.

use crate::support::{ECHO, Workspace, rust};

fn with_partial_solution() -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace.write(
        "solutions/p/partial.rs",
        rust(r#"println!("{}", line().replace('c', "x"))"#),
    );
    workspace
        .case("p/small/1", "a", "a")
        .case("p/large/1", "b", "b")
        .case("p/large/2", "c", "c");
    workspace.settings(&settings(30));
    workspace
}

fn settings(score: u32) -> String {
    format!(
        "groups.small.points = 30\ngroups.large.points = 70\nexpect.'partial.rs'.score = {score}"
    )
}

/// Judges one shard, and returns the path of its JSON report.
fn shard(workspace: &Workspace, number: usize, of: usize) -> String {
    let name = format!("../{number}of{of}.json");
    workspace.write(
        &name,
        workspace
            .json(&["--shard", &format!("{number}/{of}")])
            .outcome
            .stdout,
    );
    name
}

#[test]
fn shards_add_up_to_the_whole_run() {
    let workspace = with_partial_solution();
    for (score, status, count) in [(30, 0, 2), (40, 1, 2), (30, 0, 5)] {
        workspace.settings(&settings(score));
        let files: Vec<String> = (1..=count)
            .rev()
            .map(|at| shard(&workspace, at, count))
            .collect();
        let args: Vec<&str> = ["combine"]
            .into_iter()
            .chain(files.iter().map(String::as_str))
            .collect();
        workspace.judge(&args).exits(status).says("30/100 points");
        let whole = workspace.json(&[]).without_measurements();
        assert_eq!(workspace.json(&args).without_measurements(), whole);
    }
}

#[test]
fn a_missing_repeated_or_mismatched_shard_is_noticed() {
    let workspace = with_partial_solution();
    let [first, second, third] =
        [(1, 2), (2, 2), (3, 3)].map(|(number, count)| shard(&workspace, number, count));
    let refuses = |files: &[&str], words: &str| {
        workspace
            .judge(&[&["combine"], files].concat())
            .exits(2)
            .says(words);
    };
    refuses(&[&first], "lacks 1 shard: 2/2");
    refuses(&[&first, &first, &second], "both shard 1/2");
    refuses(&[&first, &third], "2 shards and 3");
    workspace
        .write("empty.json", "")
        .write("whole.json", workspace.report().outcome.stdout);
    refuses(&[&first, "empty.json"], "did not finish");
    refuses(&[&first, "whole.json"], "not the JSON of a shard");
    for file in [
        "solutions/p.rs",
        "cases/p/large/1.in",
        "cases/p/problem.toml",
    ] {
        let before = workspace.read(file);
        workspace.write(
            file,
            before
                .replace("70", "60")
                .replace('b', "c")
                .replace("fn ", "fn  "),
        );
        refuses(&[&first, &shard(&workspace, 2, 2)], "not of one run");
        workspace.write(file, before);
    }
}

/// Changes the JSON that a shard has printed.
fn edit_shard(workspace: &Workspace, name: &str, edit: impl Fn(&mut serde_json::Value)) {
    let mut document = serde_json::from_str(&workspace.read(name)).unwrap();
    edit(&mut document);
    workspace.write(name, document.to_string());
}

#[test]
fn messages_and_idle_shards_are_known_by_their_fields_and_not_by_their_words() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "a");
    let [busy, idle] = [1, 2].map(|number| shard(&workspace, number, 2));
    edit_shard(&workspace, &idle, |document| {
        document["errors"][0] = "other words".into();
        document["shard"]["errors"][0]["text"] = "other words".into();
        document["shard"]["notes"] = serde_json::json!([{"text": "rustc said\nhelp: borrow it"}]);
    });
    // The label of a real help line has a colour, so these words would not stand together.
    let coloured = workspace.with_variable("CLICOLOR_FORCE", "1");
    coloured
        .judge(&["combine", &busy, &idle])
        .exits(0)
        .says("rustc said\n  help: borrow it");
}

#[test]
fn the_shards_of_a_release_without_those_fields_still_combine() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.case("p/1", "a", "a");
    let [busy, idle] = [1, 2].map(|number| shard(&workspace, number, 2));
    for name in [&busy, &idle] {
        edit_shard(&workspace, name, |document| {
            document["notes"] = serde_json::json!(["a note\nhelp: its help"]);
            for field in ["errors", "notes", "is_idle"] {
                document["shard"]
                    .as_object_mut()
                    .unwrap()
                    .remove(field)
                    .unwrap();
            }
        });
    }
    let coloured = workspace.with_variable("CLICOLOR_FORCE", "1");
    coloured
        .judge(&["combine", &busy, &idle])
        .exits(0)
        .says("its help")
        .never_says("help: its help");
}
