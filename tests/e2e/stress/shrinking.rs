//! Tests that a failing input shrinks to the smallest one. The generators here ignore the size that
//! they are asked for, so the judge has to reduce the text itself.

use std::path::Path;

use super::take_saved_input;
use crate::support::{REPOSITORY, Workspace, rust};

/// A problem with a wrong solution. Each field is Rust code.
struct Bug<'a> {
    /// This prints an input. `below(n)` gives it a random number.
    generator: &'a str,
    /// This expression is true if the input's `rows` are valid.
    valid: &'a str,
    /// This prints the right answer, or the wrong one if the constant `WRONG` is true.
    solver: &'a str,
}

impl Bug<'_> {
    fn workspace(&self) -> Workspace {
        let solver =
            |is_wrong: bool| rust(&format!("const WRONG: bool = {is_wrong}; {}", self.solver));
        let workspace = Workspace::solved_by(&solver(true)).unoptimised();
        workspace.write("cases/p/reference.rs", solver(false));
        workspace.write(
            "cases/p/generator.rs",
            rust(&format!("let mut below = random(); {}", self.generator)),
        );
        workspace.write(
            "cases/p/validator.rs",
            rust(&format!(
                "let rows = rows(); if !({}) {{ exit(3) }}",
                self.valid
            )),
        );
        workspace
    }

    /// Returns the saved input for each of three seeds, and then the input that is reached with no
    /// validator.
    fn minima(&self) -> Vec<String> {
        let workspace = self.workspace();
        let mut inputs: Vec<String> = ["1", "2000", "30000"]
            .iter()
            .map(|seed| saved(&workspace, &["--seed", seed]))
            .collect();
        let report = workspace.remove("cases/p/validator.rs").json(&[
            "stress",
            "p",
            "--seed",
            "1",
            "--no-explain",
        ]);
        inputs.push(
            report.exits(1).json["failure"]["unvalidated_input"]
                .as_str()
                .unwrap()
                .to_owned(),
        );
        inputs
    }
}

/// Runs `judge stress` until it has fully shrunk a failure, and returns the input that it saved.
fn saved(workspace: &Workspace, flags: &[&str]) -> String {
    let report = workspace.json(
        &[
            &["stress", "p", "--no-explain", "--shrink-time", "5m"],
            flags,
        ]
        .concat(),
    );
    let failure = &report.exits(1).json["failure"];
    assert_eq!(failure["fully_shrunk"], true);
    take_saved_input(workspace, failure)
}

const ARRAY: &str = r#"println!("100\n{}", spaced((0..100).map(|_| 1 + below(1_000_000_000))))"#;
const VALID_ARRAY: &str = "rows.len() == 2 && rows[0] == [rows[1].len() as i64] && rows[1].iter().all(|a| (1..=1_000_000_000).contains(a))";

#[test]
fn a_32_bit_sum_needs_three_elements() {
    let solver = r#"let sum: i64 = rows()[1].iter().sum(); println!("{}", if WRONG { sum as i32 as i64 } else { sum })"#;
    let minima = Bug {
        generator: ARRAY,
        valid: VALID_ARRAY,
        solver,
    }
    .minima();
    assert_eq!(minima[..3], ["3\n147483648 1000000000 1000000000\n"; 3]);
    assert!(
        minima[3].starts_with("3\n") && minima[3].split_whitespace().count() == 4,
        "{minima:?}"
    );
}

#[test]
fn a_maximum_that_skips_the_last_element_needs_two() {
    let solver = r#"let a = &rows()[1]; println!("{}", a[..a.len() - WRONG as usize].iter().fold(a[0], |best, &x| best.max(x)))"#;
    assert_eq!(
        Bug {
            generator: ARRAY,
            valid: VALID_ARRAY,
            solver
        }
        .minima(),
        ["2\n1 2\n"; 4]
    );
}

#[test]
fn a_strict_comparison_of_ranges_needs_two_lines() {
    let bug = Bug {
        generator: r#"println!("100"); for _ in 0..100 { let left = 1 + below(10_000); println!("{left} {}", left + 1 + below(50)) }"#,
        valid: "rows[0] == [rows.len() as i64 - 1] && rows[1..].iter().all(|row| row.len() == 2 && 1 <= row[0] && row[0] < row[1])",
        solver: r#"let r = &rows()[1..]; let meets = |i: usize, j: usize| r[i][0].max(r[j][0]) + (WRONG as i64) <= r[i][1].min(r[j][1]);
            println!("{}", (0..r.len()).map(|i| (0..i).filter(|&j| meets(i, j)).count()).sum::<usize>())"#,
    };
    let minima = bug.minima();
    assert!(
        minima[..3]
            .iter()
            .all(|input| ["2\n1 2\n2 3\n", "2\n2 3\n1 2\n"].contains(&input.as_str())),
        "{minima:?}"
    );
    assert!(
        minima[3].starts_with("2\n") && minima[3].lines().count() == 3,
        "{minima:?}"
    );
}

#[test]
fn one_of_many_test_cases_is_left_alone() {
    let on_one_line = Bug {
        generator: r#"println!("30"); for _ in 0..30 { let n = 1 + below(6); println!("{n}\n{}", spaced((0..n).map(|_| 1 + below(200)))) }"#,
        valid: "rows[0] == [rows.len() as i64 / 2] && rows.len() % 2 == 1 && rows[1..].chunks(2).all(|case| case[0] == [case[1].len() as i64])",
        solver: r#"for case in rows()[1..].chunks(2) { println!("{}", WRONG && case[1].contains(&77)) }"#,
    };
    assert_eq!(on_one_line.minima(), ["1\n1\n77\n"; 4]);
    let on_many_lines = Bug {
        generator: r#"println!("30"); for _ in 0..30 { let n = 1 + below(6); println!("{n}"); for _ in 0..n { println!("1 {}", 1 + below(200)) } }"#,
        valid: "rows[0].len() == 1 && (0..rows[0][0]).fold(1, |at, _| { assert!(rows[at].len() == 1); at + 1 + rows[at + 1..][..rows[at][0] as usize].iter().map(|row| row.len() - 1).sum::<usize>() }) == rows.len()",
        solver: r#"println!("{}", WRONG && rows().iter().any(|row| row.get(1) == Some(&77)))"#,
    };
    assert!(
        on_many_lines
            .minima()
            .iter()
            .all(|input| input.starts_with("1\n1\n")
                && input.ends_with(" 77\n")
                && input.lines().count() == 3)
    );
}

#[test]
fn queries_follow_the_elements_that_they_point_at() {
    let bug = Bug {
        generator: r#"println!("100 20\n{}", spaced((0..100).map(|_| below(100)))); for _ in 0..20 { let l = 1 + below(99); println!("{l} {}", l + 1) }"#,
        valid: "rows[0] == [rows[1].len() as i64, rows.len() as i64 - 2] && rows[2..].iter().all(|q| q.len() == 2 && 1 <= q[0] && q[0] + 1 == q[1] && q[1] <= rows[0][0])",
        solver: r#"let r = rows(); for q in &r[2..] { println!("{}", WRONG && r[1][q[0] as usize - 1] == 77 && r[1][q[1] as usize - 1] > 0) }"#,
    };
    assert_eq!(
        saved(&bug.workspace(), &["--seed", "1"]),
        "2 1\n77 1\n1 2\n"
    );
}

#[test]
fn a_string_or_a_grid_keeps_its_measurements() {
    let generator = r#"println!("10 12"); for _ in 0..10 { println!("{}", (0..12).map(|_| ['.', '.', '.', '#'][below(4) as usize]).collect::<String>()) }"#;
    let workspace = Bug {
        generator,
        valid: "true",
        solver: r###"println!("{}", WRONG && input().contains("#.#"))"###,
    }
    .workspace();
    let validator = r#"let text = input(); let rows: Vec<&str> = text.lines().collect(); assert!(rows.len() > 1 && rows[1..].iter().all(|row| rows[0] == format!("{} {}", rows.len() - 1, row.len())))"#;
    assert_eq!(
        saved(
            workspace.write("cases/p/validator.rs", rust(validator)),
            &["--seed", "1"]
        ),
        "1 3\n#.#\n"
    );
}

#[test]
fn both_blackjack_mistakes_need_at_most_three_cards() {
    let shipped = |path: &str| std::fs::read_to_string(Path::new(REPOSITORY).join(path)).unwrap();
    let workspace = Workspace::empty().unoptimised();
    for tool in ["generator", "validator", "reference"] {
        workspace.write(
            &format!("cases/p/{tool}.rs"),
            shipped(&format!("cases/blackjack/{tool}.rs")),
        );
    }
    // Long hands bust whatever is done with their aces, so these are as long as a failing hand can
    // be.
    workspace.write("long.rs", rust(r#"let mut below = random(); println!("A A {}", spaced((0..below(99)).map(|_| ["A", "A", "2", "K"][below(4) as usize])))"#));
    for mistake in ["greedy_aces", "uniform_aces"] {
        workspace.write(
            "solutions/p.rs",
            shipped(&format!("solutions/blackjack/{mistake}.rs")),
        );
        for flags in [
            ["--seed", "1"],
            ["--seed", "5000"],
            ["--seed", "90000"],
            ["--seed=1", "--generator=long.rs"],
        ] {
            let hand = saved(&workspace, &flags);
            assert!(hand.split_whitespace().count() <= 3, "{mistake}: {hand}");
        }
    }
    workspace
        .write("solutions/p.rs", shipped("solutions/blackjack.rs"))
        .judge(&["stress", "p", "--rounds", "500"])
        .exits(0);
}

#[test]
fn parallel_arrays_keep_their_lines_under_a_validator_that_reads_tokens() {
    let bug = Bug {
        generator: r#"println!("50"); for _ in 0..2 { println!("{}", spaced((0..50).map(|_| 1 + below(20)))) }"#,
        valid: "rows[0][0] * 2 + 1 == rows.concat().len() as i64 && rows.concat().iter().all(|&a| a > 0)",
        solver: r#"let v = numbers(); let (a, b) = v[1..].split_at(v[0] as usize); println!("{}", WRONG && a.iter().zip(b).any(|(a, b)| a == b))"#,
    };
    assert_eq!(bug.minima(), ["1\n1\n1\n"; 4]);
}

#[test]
fn arrays_of_n_less_one_and_of_two_n_and_a_matrix_shrink_with_their_count() {
    let formats = [
        (
            r#"println!("40\n{}\n{}", spaced((1..40).map(|v| 1 + below(v))), spaced((0..40).map(|_| 1 + below(99))))"#,
            "rows.len() == 3 && rows[0] == [rows[2].len() as i64] && rows[1].len() + 1 == rows[2].len() && rows[1].iter().zip(1..).all(|(&p, v)| (1..=v).contains(&p))",
            2,
        ),
        (
            r#"println!("40\n{}", spaced((0..80).map(|_| 1 + below(99))))"#,
            "rows.len() == 2 && rows[0][0] * 2 == rows[1].len() as i64",
            1,
        ),
        (
            r#"println!("10"); for _ in 0..10 { println!("{}", spaced((0..10).map(|_| 1 + below(99)))) }"#,
            "rows[0] == [rows.len() as i64 - 1] && rows[1..].iter().all(|row| row.len() + 1 == rows.len())",
            1,
        ),
    ];
    for (generator, valid, least) in formats {
        let minima = Bug {
            generator,
            valid,
            solver: r#"println!("{}", WRONG && numbers().contains(&77))"#,
        }
        .minima();
        assert!(
            minima
                .iter()
                .all(|input| input.starts_with(&format!("{least}\n"))
                    && input.split_whitespace().count() <= 4),
            "{minima:?}"
        );
    }
}
