//! Tests of `judge why` and `judge mutants`, which try small edits of a solution.
//!
//! Most of them use one problem: given `n`, `k` and `n` numbers, print the sum of those that are at
//! least `k`.

mod languages;
mod mutants;
mod why;

use crate::support::{Report, Workspace};

const SPEC: &str = "n k\na[n]\n\n1 <= n <= 2000\n1 <= k <= 1000000000\n1 <= a <= 1000000000\n";

const RIGHT_PYTHON: &str = "\
n, k = map(int, input().split())
a = list(map(int, input().split()))
total = 0
for i in range(n):
    if a[i] >= k:
        total += a[i]
print(total)
";

const REFERENCE: &str = r#"
fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let numbers: Vec<i64> = input.split_whitespace().map(|word| word.parse().unwrap()).collect();
    println!("{}", numbers[2..].iter().filter(|&&number| number >= numbers[1]).sum::<i64>());
}"#;

/// Makes the problem `p`, with one case in which no number equals `k`.
pub fn with_one_case(file: &str, source: impl AsRef<[u8]>) -> Workspace {
    let workspace = Workspace::empty();
    workspace.write(&format!("solutions/{file}"), source);
    workspace.case("p/1", "4 5\n7 2 9 1\n", "16\n");
    workspace
}

/// The same with a spec and a reference.
pub fn with_reference(file: &str, source: impl AsRef<[u8]>) -> Workspace {
    let workspace = with_one_case(file, source);
    workspace.write("cases/p/input.spec", SPEC);
    workspace.write("cases/p/reference.rs", REFERENCE);
    workspace
}

/// Gives the source with a reported edit made in it, as a script would make it.
#[track_caller]
fn edited(workspace: &Workspace, edit: &serde_json::Value) -> String {
    let text = |field: &str| edit[field].as_str().unwrap();
    let skipped = |field: &str| edit[field].as_u64().unwrap() as usize - 1;
    let source =
        String::from_utf8_lossy(&std::fs::read(workspace.path(text("path"))).unwrap()).into_owned();
    let line_start: usize = source
        .split_inclusive('\n')
        .take(skipped("line"))
        .map(str::len)
        .sum();
    let (column_offset, _) = source[line_start..]
        .char_indices()
        .nth(skipped("column"))
        .unwrap();
    let (before, rest) = source.split_at(line_start + column_offset);
    format!(
        "{before}{}{}",
        text("new"),
        rest.strip_prefix(text("old")).unwrap()
    )
}

/// Asserts that the best edit of `judge why` gives this source.
#[track_caller]
fn assert_mended(workspace: &Workspace, right_source: &str) -> Report {
    let report = workspace.json(&["why", "p"]);
    report.exits(0);
    assert_eq!(
        edited(workspace, &report.json["edits"][0]),
        right_source,
        "{}",
        report.outcome.text()
    );
    report
}
