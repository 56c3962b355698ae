//! Tests of the sizes and shapes of what `judge generate` makes from a spec.

use crate::support::{ECHO, Workspace};

fn with_spec(spec: &str) -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace.write("cases/p/input.spec", spec);
    workspace
}

/// Generates inputs that are named after `name`, and returns the lines of each.
fn generated(workspace: &Workspace, name: &str, flags: &[&str]) -> Vec<Vec<String>> {
    let fixed = [
        "generate",
        "p",
        "--no-reference",
        "--seed=1",
        "--name",
        name,
    ];
    workspace.judge(&[&fixed, flags].concat()).exits(0);
    let mut files = workspace.files("cases/p");
    files.retain(|file| file.starts_with(name));
    let lines = |file: &String| {
        workspace
            .read(&format!("cases/p/{file}"))
            .lines()
            .map(str::to_owned)
            .collect()
    };
    files.iter().map(lines).collect()
}

#[test]
fn the_first_input_reaches_the_size_that_is_asked_for() {
    for (spec, line) in [
        ("n\na[n]\n\n1 <= n <= 2e5\n1 <= a <= 1e9\n", 0),
        (
            "t\nrepeat t:\n    n\n    a[n]\n\n1 <= t <= 1e4\n1 <= n <= 2e5\nsum n <= 2e5\n1 <= a <= 1e9\n",
            1,
        ),
        ("t\nrepeat t: a b\n\n1 <= t <= 1e4\n1 <= a, b <= 1e9\n", 0),
        (
            "n\nrepeat n-1: u v\n\n2 <= n <= 2e5\nu v is a tree on n\n",
            0,
        ),
    ] {
        let inputs = generated(&with_spec(spec), "big", &["--count=3", "--size=5000"]);
        assert_eq!(inputs[0][line], "5000", "{spec}");
    }
}

#[test]
fn a_size_that_the_spec_forbids_gets_a_note() {
    with_spec("n\na[n]\n\n1 <= n <= 30\n1 <= a <= 9\n")
        .judge(&[
            "generate",
            "p",
            "--no-reference",
            "--count=1",
            "--size=5000",
        ])
        .exits(0)
        .says("the largest is 30");
}

#[test]
fn an_input_of_small_tests_has_random_and_prime_shapes() {
    let workspace = with_spec("t\nrepeat t: a b\n\n1 <= t <= 50\n1 <= a, b <= 1e9\n");
    let mut random = generated(&workspace, "random", &["--count=1", "--shape=random"]).remove(0);
    random.dedup();
    assert_eq!(random.len(), 51);
    let primes = generated(&workspace, "prime", &["--count=1", "--shape=prime"]);
    assert_eq!(primes[0][50], "999999937 999999937");
}

#[test]
fn a_shape_is_one_of_maxtests_and_is_full_size_unless_a_size_is_given() {
    let workspace = with_spec("n\nrepeat n-1: u v\n\n2 <= n <= 300\nu v is a tree on n\n");
    let star = generated(&workspace, "star", &["--count=1", "--shape=star"]).remove(0);
    assert_eq!(star[0], "300");
    let is_centre = |vertex: &str| {
        star[1..]
            .iter()
            .all(|edge| edge.split(' ').any(|end| end == vertex))
    };
    assert!(star[1].split(' ').any(is_centre));
    let path = generated(
        &workspace,
        "path",
        &["--count=1", "--shape=path", "--size=9"],
    );
    assert_eq!(path[0][0], "9");

    let generate =
        |shape: &str| workspace.judge(&["generate", "p", "--no-reference", "--count=1", shape]);
    generate("--shape=stra").exits(2).says("star");
    workspace.write("cases/p/input.spec", "n\na[n]\n\n1 <= n\n");
    generate("--shape=sorted")
        .exits(2)
        .says("no upper bound for n");
    workspace
        .remove("cases/p/input.spec")
        .write("cases/p/1.in", "1");
    generate("--shape=sorted")
        .exits(2)
        .says("--shape needs a spec");
}
