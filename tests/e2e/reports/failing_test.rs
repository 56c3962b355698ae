//! Tests of naming the test that fails in a case that holds several, and of `--test`, which takes
//! one test out of such a case.

use serde_json::{Value, json};

use crate::support::{Workspace, has, rust};

const PAIRS: &str = "t\nrepeat t: a b\n";
const GUESSED_PAIRS: &str = "t\nrepeat t: a b\n\nt is the number of tests  # guess\n";
const FOUR_PAIRS: &str = "4\n1 2\n2 3\n4 5\n5 5\n";
const FOUR_SUMS: &str = "3\n5\n9\n10\n";
/// The answer to each pair is the numbers from `a` to `b`, which no usual pattern divides.
const FOUR_RANGES: &str = "1\n2\n2\n3\n4\n5\n5\n";

/// Gives a Python program that runs the lines of `body` for each test, with the test's `a` and `b`,
/// its `number` from 1, and a `total` that starts at 0 only once.
fn for_each_pair(body: &str) -> String {
    let body = body.replace('\n', "\n    ");
    format!(
        "total = 0\nfor number in range(1, int(input()) + 1):\n    \
         a, b = map(int, input().split())\n    {body}\n"
    )
}

/// Makes the problem `p`, with one case of pairs. Returns `None` if Python is missing.
fn problem(input: &str, answer: &str, body: &str) -> Option<Workspace> {
    if !has("python3") {
        return None;
    }
    let workspace = Workspace::empty();
    workspace
        .case("p/1", input, answer)
        .write("cases/p/input.spec", PAIRS);
    solve_with(&workspace, body);
    Some(workspace)
}

fn solve_with(workspace: &Workspace, body: &str) {
    workspace.write("solutions/p.py", for_each_pair(body));
}

fn failing_test(workspace: &Workspace) -> Value {
    workspace.json(&["p"]).exits(1).cases()[0]["failing_test"].clone()
}

/// Gives the failing test's number, outcome, output and answer.
fn outline(workspace: &Workspace) -> Value {
    let test = failing_test(workspace);
    json!([
        test["number"],
        test["outcome"],
        test["output"],
        test["answer"]
    ])
}

#[test]
fn every_report_names_the_test_and_the_rerun_repeats_it() {
    let workspace = Workspace::solved_by(&rust(
        r#"for row in &rows()[1..] {
            if row[0] == 4 { println!("<b>") } else { println!("{}", row[0] + row[1]) }
        }"#,
    ));
    workspace
        .case("p/1", FOUR_PAIRS, FOUR_SUMS)
        .write("cases/p/input.spec", PAIRS);
    let block = "
      test 3 of 4 (input line 4) fails, also when it is run alone
      line 1, token 1: expected 9, got <b>
      input     1
                4 5
      output    <b>
      answer    9
      rerun     judge p --case 1 --test 3
";
    workspace.judge(&["p", "--case", "1"]).exits(1).says(block);
    workspace
        .judge(&["p", "--html", "r.html", "--junit", "r.xml"])
        .says(block);
    for file in ["r.html", "r.xml"] {
        let report = workspace.read(file);
        let (_, about_test) = report.split_once("test 3 of 4").unwrap();
        assert!(about_test.contains("got &lt;b&gt;"), "{report}");
    }
    let shard = workspace.judge(&["--shard", "1/1", "--format", "json"]);
    workspace.write("shard.json", shard.stdout);
    workspace.judge(&["combine", "shard.json"]).says(block);
    workspace
        .judge(&["p", "--no-explain"])
        .exits(1)
        .never_says("test 3");

    workspace
        .judge(&["p", "--case", "1", "--test", "3"])
        .exits(1)
        .says("cases/p/1.in, test 3 of 4")
        .says("line 1, token 1: expected 9, got <b>")
        .says("judge p --case 1 --test 3");
    let passing = workspace.json(&["p", "--test", "4"]);
    assert_eq!(
        passing.exits(0).cases()[0]["test"],
        json!({"number": 4, "count": 4})
    );
    let printed = workspace.judge(&["exec", "p", "--case", "1", "--test", "2"]);
    assert_eq!(printed.exits(0).stdout.trim(), "5");
}

#[test]
fn the_first_a_middle_and_the_last_of_10000_tests_are_found() {
    let mut input = "10000\n".to_owned();
    let mut sums = String::new();
    let mut ranges = String::new();
    for a in 1..=10_000 {
        let b = a + i32::from(a % 3 == 0);
        input += &format!("{a} {b}\n");
        sums += &format!("{}\n", a + b);
        ranges.extend((a..=b).map(|number| format!("{number}\n")));
    }
    let Some(workspace) = problem(&input, &sums, "pass") else {
        return;
    };
    for bad in [1, 7777, 10_000] {
        workspace.case("p/1", &input, &sums);
        solve_with(&workspace, &format!("print(a + b + (a == {bad}))"));
        assert_eq!(failing_test(&workspace)["number"], bad);
        workspace.case("p/1", &input, &ranges);
        let body = format!("for x in range(a, b + 1): print(x if a != {bad} else -1)");
        solve_with(&workspace, &body);
        let expected = json!([bad, "fails_alone", "-1", bad.to_string()]);
        assert_eq!(outline(&workspace), expected);
    }
}

#[test]
fn an_answer_of_several_lines_is_shown_whole() {
    let answer = "YES\n1 2\nYES\n2 3\nYES\n4 5\nNO\n";
    let body = "print('NO' if a == b or a % 2 == 0 else f'YES\\n{a} {b}')";
    let Some(workspace) = problem(FOUR_PAIRS, answer, body) else {
        return;
    };
    assert_eq!(
        outline(&workspace),
        json!([2, "fails_alone", "NO", "YES\n2 3"])
    );
    workspace.json(&["p", "--test", "3"]).verdicts("WA");
    workspace.json(&["p", "--test", "4"]).verdicts("AC");

    // The output for the first test is the start of its answer, and is wrong all the same.
    solve_with(&workspace, "print('NO' if a == b else 'YES')");
    assert_eq!(
        outline(&workspace),
        json!([1, "fails_alone", "YES", "YES\n1 2"])
    );
}

#[test]
fn a_test_that_prints_nothing_is_blamed_and_not_the_next() {
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_SUMS, "if a % 2: print(a + b)") else {
        return;
    };
    assert_eq!(
        outline(&workspace),
        json!([2, "fails_alone", "(empty)", "5"])
    );

    // The lines that the third test leaves out are not taken for the second one's.
    workspace.case(
        "p/1",
        "4\n1 2\n2 3\n4 5\n5 8\n",
        "1\n2\n2\n3\n4\n5\n5\n6\n7\n8\n",
    );
    solve_with(
        &workspace,
        "for x in range(a, b + 1) if a != 4 else []: print(x)",
    );
    workspace.json(&["p", "--test", "2"]).verdicts("NA");
}

#[test]
fn an_answer_with_no_pattern_is_divided_by_the_other_tests() {
    let body = "for x in range(a, b + 1 + 2 * (a == 2)): print(x * (1 + (a == 2)))";
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_RANGES, body) else {
        return;
    };
    assert_eq!(
        outline(&workspace),
        json!([2, "fails_alone", "4\n6\n8\n10", "2\n3"])
    );
    workspace.json(&["p", "--test", "2"]).verdicts("WA");
    solve_with(&workspace, "for x in range(a, b + 1): print(x)");
    workspace.json(&["p", "--test", "2"]).verdicts("AC");
}

#[test]
fn a_test_is_not_blamed_for_a_line_that_the_one_before_left_out() {
    let body = "for x in range(a, b + (a != 2)): print(x)";
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_RANGES, body) else {
        return;
    };
    assert_eq!(
        outline(&workspace),
        json!([3, "first_to_show", "4\n5", null])
    );
    workspace
        .judge(&["p"])
        .says("the fault may lie in an earlier test");
    workspace
        .json(&["p", "--test", "3"])
        .verdicts("NA")
        .hint(0, "cannot tell which lines");

    let reference = for_each_pair("for x in range(a, b + 1): print(x)");
    workspace.write("cases/p/reference.py", reference);
    assert_eq!(outline(&workspace), json!([2, "fails_alone", "2", "2\n3"]));
    workspace
        .judge(&["p", "--test", "3"])
        .exits(0)
        .says("comes from cases/p/reference.py");
}

#[test]
fn a_shifted_output_does_not_get_the_lines_of_another_test() {
    // The answer has six lines for three tests by chance, and the second test prints one too few.
    let body = "for x in range(a, b + (a != 4)): print(x)";
    let Some(workspace) = problem("3\n1 3\n4 5\n7 7\n", "1\n2\n3\n4\n5\n7\n", body) else {
        return;
    };
    assert_eq!(outline(&workspace), json!([3, "first_to_show", "7", null]));
    workspace.json(&["p", "--test", "3"]).verdicts("NA");

    // The last test has the same bug.
    workspace.case("p/1", "3\n1 3\n4 5\n4 5\n", "1\n2\n3\n4\n5\n4\n5\n");
    assert_eq!(outline(&workspace), json!([3, "first_to_show", "4", null]));
}

#[test]
fn state_is_blamed_only_if_the_test_passes_alone() {
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_SUMS, "total += a + b\nprint(total)") else {
        return;
    };
    assert_eq!(
        outline(&workspace),
        json!([2, "fails_after_others", "8", "5"])
    );
    workspace
        .judge(&["p"])
        .says("not reset")
        .never_says("--test");

    solve_with(&workspace, "total += a + b\nprint(total + (a == 2))");
    workspace
        .judge(&["p"])
        .says("test 2 of 4")
        .never_says("not reset");

    solve_with(&workspace, "print(a + b)\nif a == 2: break");
    assert_eq!(failing_test(&workspace)["outcome"], "skipped_after_others");
}

#[test]
fn headings_are_numbered_anew() {
    let answer = "Case #1: 3\nCase #2: 5\nCase #3: 9\nCase #4: 10\n";
    let body = "print(f'Case #{number}: {a + b + (a == 4)}')";
    let Some(workspace) = problem(FOUR_PAIRS, answer, body) else {
        return;
    };
    assert_eq!(
        outline(&workspace),
        json!([3, "fails_alone", "Case #1: 10", "Case #1: 9"])
    );
    workspace.json(&["p", "--test", "4"]).verdicts("AC");

    // Each test passes alone, but no state is at fault.
    solve_with(&workspace, "print(f'Case #1: {a + b}')");
    assert_eq!(failing_test(&workspace), Value::Null);
}

#[test]
fn a_tolerance_and_a_checker_decide_for_each_test() {
    let body = "print(a + b + (0.5 if a == 4 else 1e-9))";
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_SUMS, body) else {
        return;
    };
    workspace.settings("tolerance = 1e-6");
    assert_eq!(outline(&workspace), json!([3, "fails_alone", "9.5", "9"]));

    let checker = "import sys\n\
        output, answer = (open(path).read().split() for path in sys.argv[2:4])\n\
        sys.exit(0 if [word.lstrip('-') for word in output] == answer else 1)\n";
    workspace.settings("").write("cases/p/checker.py", checker);
    solve_with(&workspace, "print(-a - b - (a == 4))");
    assert_eq!(outline(&workspace), json!([3, "fails_alone", "-10", "9"]));
    workspace.json(&["p", "--test", "2"]).verdicts("AC");

    // This checker rejects the right output for the first test, given all of the answer.
    workspace.case("p/1", FOUR_PAIRS, FOUR_RANGES);
    solve_with(&workspace, "for x in range(a, b + 1): print(x + (a == 4))");
    assert_eq!(failing_test(&workspace), Value::Null);
}

#[test]
fn a_crash_and_an_endless_loop_are_traced_to_their_tests() {
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_SUMS, "print(a + b + 0 // (a - 4))") else {
        return;
    };
    let crash = failing_test(&workspace);
    assert_eq!(crash["number"], 3);
    assert!(crash["message"].as_str().unwrap().contains("ZeroDivision"));

    solve_with(&workspace, "total += a\nprint(a + b + 0 // (total - 7))");
    assert_eq!(
        outline(&workspace),
        json!([3, "fails_after_others", null, "9"])
    );

    workspace.settings("time_limit = 1");
    solve_with(&workspace, "while a == 2: pass\nprint(a + b)");
    assert_eq!(outline(&workspace), json!([2, "fails_alone", null, "5"]));

    // The tests are too slow only together.
    solve_with(&workspace, "while number == 4: pass\nprint(a + b)");
    assert_eq!(failing_test(&workspace), Value::Null);
}

#[test]
fn a_guess_needs_evidence_and_is_called_a_guess() {
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_SUMS, "print(a + b + (a == 4))") else {
        return;
    };
    workspace.write("cases/p/input.spec", GUESSED_PAIRS);
    workspace
        .judge(&["p"])
        .says("which is a guess:\n      test 3 of 4");
    workspace
        .judge(&["p", "--test", "2"])
        .exits(0)
        .says("only a guess");
    workspace.json(&["p", "--test", "3"]).verdicts("WA");

    // The answers are running totals, so the pairs are no tests.
    workspace.case("p/1", FOUR_PAIRS, "3\n8\n17\n27\n");
    for body in ["print(a + b)", "total += a + b\nprint(total + (a == 4))"] {
        solve_with(&workspace, body);
        assert_eq!(failing_test(&workspace), Value::Null);
    }
    workspace.json(&["p", "--test", "2"]).verdicts("NA");
    let reference = for_each_pair("total += a + b\nprint(total)");
    workspace.write("cases/p/reference.py", reference);
    assert_eq!(failing_test(&workspace), Value::Null);
}

#[test]
fn tests_may_end_with_a_sentinel_and_come_from_a_file() {
    let Some(workspace) = problem("1 2\n2 3\n4 5\n5 5\n0 0\n", FOUR_SUMS, "pass") else {
        return;
    };
    let solution = "with open('out.txt', 'w') as out:\n  \
        for line in open('in.txt').readlines()[:-1]:\n    \
        a, b = map(int, line.split())\n    print(a + b + (a == 4), file=out)\n";
    workspace
        .settings("input_file = 'in.txt'\noutput_file = 'out.txt'")
        .write("cases/p/input.spec", "repeat until 0 0: a b\n")
        .write("solutions/p.py", solution);
    assert_eq!(failing_test(&workspace)["input"], "4 5\n0 0");
    workspace.json(&["p", "--test", "3"]).verdicts("WA");
    let printed = workspace.judge(&["exec", "p", "--test", "2"]);
    assert_eq!(printed.stdout.trim(), "5");
}

#[test]
fn stress_names_the_test_that_needs_another_before_it() {
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_SUMS, "total += a + b\nprint(total)") else {
        return;
    };
    let spec = format!("{PAIRS}\n1 <= t <= 9\n1 <= a, b <= 9\n");
    workspace
        .write("cases/p/input.spec", spec)
        .write("cases/p/reference.py", for_each_pair("print(a + b)"));
    workspace
        .judge(&["stress", "p", "--seed", "1"])
        .exits(1)
        .says("test 2 of 2 (input line 3) passes alone")
        .says("not reset");
}

#[test]
fn a_test_that_cannot_be_taken_out_is_an_error() {
    let Some(workspace) = problem(FOUR_PAIRS, FOUR_SUMS, "print(0)") else {
        return;
    };
    let refuses = |number: &str, words: &str| {
        for command in ["run", "exec"] {
            let outcome = workspace.judge(&[command, "p", "--test", number]);
            outcome.exits(2).says(words);
        }
    };
    refuses("0", "there is no test 0");
    refuses("5", "cases/p/1.in holds 4 tests");
    workspace.write("cases/p/input.spec", "t\nrepeat t: a b c\n");
    refuses("1", "cannot find the tests in cases/p/1.in: line 2");
    assert_eq!(failing_test(&workspace), Value::Null);
    workspace.write("cases/p/input.spec", "n\nrepeat n: a b\n");
    refuses("1", "does not describe an input with several tests");
    assert_eq!(failing_test(&workspace), Value::Null);
    workspace.remove("cases/p/input.spec");
    refuses("1", "`judge spec p` writes one");
    workspace.write("cases/p/interactor.py", "");
    refuses("1", "interactive");
    workspace.case("p/2", FOUR_PAIRS, FOUR_SUMS);
    refuses("1", "but has 2 cases");
}
