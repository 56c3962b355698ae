//! Tests which cases `--case` and `--shard` choose.

use super::case_filter::keep_matching_cases;
use super::shard::Shard;
use crate::problem::{Case, Problem, Tools};
use crate::scoring::Coverage;
use crate::settings::Settings;

fn problem_with_cases(cases: &[&str]) -> Problem {
    let case = |name: &&str| Case {
        name: name.to_string(),
        label: format!("cases/p/{name}.in"),
        ..Case::generated(b"")
    };
    Problem {
        name: "p".into(),
        folder: "cases/p".into(),
        settings: Settings::built_in(),
        cases: cases.iter().map(case).collect(),
        coverage: Coverage::All,
        runs_often: false,
        scheme: None,
        graders: Vec::new(),
        placement: Default::default(),
        spec: None,
        variant: crate::compile::Variant::Optimised,
        solutions: Vec::new(),
        tools: Tools::none(),
        unused_tools: Vec::new(),
    }
}

fn case_names(problems: &[Problem]) -> Vec<&str> {
    problems
        .iter()
        .flat_map(|problem| &problem.cases)
        .map(|case| case.name.as_str())
        .collect()
}

#[test]
fn a_case_is_chosen_by_name_glob_group_or_path() {
    for (typed, chosen) in [
        ("a[1]", "a[1]"),
        ("a?", "a1"),
        ("*1", "a1 big/1"),
        ("big", "big/1 big/2"),
        ("p/big/2.in", "big/2"),
    ] {
        let mut problems = vec![problem_with_cases(&[
            "a1", "a[1]", "big/1", "big/2", "bigger",
        ])];
        keep_matching_cases(&mut problems, &[typed.to_owned()]).unwrap();
        assert_eq!(case_names(&problems).join(" "), chosen, "{typed}");
        assert_eq!(problems[0].coverage, Coverage::Chosen);
    }
}

#[test]
fn a_glob_has_to_match_in_some_problem() {
    let mut problems = vec![
        problem_with_cases(&["sample"]),
        problem_with_cases(&["secret"]),
    ];
    let error = keep_matching_cases(&mut problems, &["smaple".to_owned()]).unwrap_err();
    assert_eq!(error.message().help.unwrap(), "did you mean `sample`?");
    keep_matching_cases(&mut problems, &["sample".to_owned()]).unwrap();
    assert_eq!((problems.len(), problems[0].coverage), (1, Coverage::All));
}

#[test]
fn shards_share_out_every_case_once() {
    let shares = ["1/2", "2/2"].map(|shard| {
        let mut problems = vec![
            problem_with_cases(&["a", "b", "c"]),
            problem_with_cases(&["d"]),
        ];
        shard
            .parse::<Shard>()
            .unwrap()
            .keep_own_cases(&mut problems);
        case_names(&problems).concat()
    });
    assert_eq!(shares, ["ac", "bd"]);
}
