//! Tests of the checkers and interactors that `judge new` writes, and of what is shown when one
//! crashes.

use std::fs;
use std::process::Command;

use crate::support::{ECHO, REPOSITORY, Workspace, has, rust};

/// Two tests of the problem in docs/checkers.md: print two indices whose values sum to `k`.
const PAIR_INPUT: &str = "2\n3 5\n1 4 4\n4 9\n2 7 4 5\n";
const PAIR_ANSWER: &str = "1 2\n1 2\n";

/// This solution prints what follows `#` in its input. A checker leaves that part unread.
const PRINTS_THE_REST: &str = "fn main() {
    let mut input = Vec::new();
    std::io::Read::read_to_end(&mut std::io::stdin(), &mut input).unwrap();
    let rest = input.splitn(2, |&byte| byte == b'#').last().unwrap();
    std::io::Write::write_all(&mut std::io::stdout(), rest).unwrap();
}";

/// Gives the extensions of the templates whose compilers are installed.
fn languages() -> impl Iterator<Item = &'static str> {
    [("rustc", "rs"), ("g++", "cpp"), ("python3", "py")]
        .into_iter()
        .filter(|(compiler, _)| has(compiler))
        .map(|(_, language)| language)
}

/// Makes the problem `p`, with the checker that `judge new` writes.
fn with_new_checker(language: &str) -> Workspace {
    let workspace = Workspace::solved_by(PRINTS_THE_REST).unoptimised();
    workspace
        .judge(&["new", "p", "--checker", "--lang", language])
        .exits(0)
        .says(&format!("checker.{language}"));
    workspace
}

/// Does what the template's comments ask: replaces the body of `check_test`, and reads the number
/// of tests.
fn fill_checker(workspace: &Workspace, language: &str, body: &str) {
    let path = format!("cases/p/checker.{language}");
    let template = workspace.read(&path);
    let comment = template.find("Replace this body").unwrap();
    let start = template[..comment].rfind('\n').unwrap() + 1;
    let end_mark = if language == "py" { "\n\n" } else { "\n}" };
    let end = start + template[start..].find(end_mark).unwrap();
    let lines: Vec<String> = body.lines().map(|line| format!("    {line}")).collect();
    let filled = [&template[..start], &lines.join("\n"), &template[end..]].concat();
    assert_eq!(filled.matches("tests = 1").count(), 1);
    workspace.write(
        &path,
        filled.replace("tests = 1", "tests = input.integer()"),
    );
}

/// Gives the body of `check_test` that docs/checkers.md shows.
fn documented_body(language: &str) -> String {
    let page = fs::read_to_string(format!("{REPOSITORY}/docs/checkers.md")).unwrap();
    let (_, section) = page.split_once("## The checker template").unwrap();
    let fence = match language {
        "rs" => "```rust\n",
        "py" => "```python\n",
        _ => "```cpp\n",
    };
    let (_, rest) = section.split_once(fence).unwrap();
    rest.split_once("```").unwrap().0.to_owned()
}

/// A case's input, the solution's output, the answer if there is one, and the verdict and the words
/// of its message that are expected.
type Row<'a> = (&'a str, &'a [u8], Option<&'a str>, &'a str, &'a str);

#[track_caller]
fn assert_rulings(workspace: &Workspace, rows: &[Row]) {
    for (at, (input, output, answer, ..)) in rows.iter().enumerate() {
        let input = [input.as_bytes(), b" #", output].concat();
        workspace.write(&format!("cases/p/{at:02}.in"), input);
        if let Some(answer) = answer {
            workspace.write(&format!("cases/p/{at:02}.out"), answer);
        }
    }
    let verdicts: Vec<&str> = rows.iter().map(|&(.., verdict, _)| verdict).collect();
    let report = workspace.report();
    report.verdicts(&verdicts.join(" "));
    for (at, (.., message)) in rows.iter().enumerate() {
        report.message(at, message);
    }
}

#[test]
fn each_template_checks_a_usual_problem_with_five_lines_more() {
    let answer = Some(PAIR_ANSWER);
    let printing = |output: &'static [u8], verdict, message| -> Row {
        (PAIR_INPUT, output, answer, verdict, message)
    };
    let rows = [
        printing(b"1 2\n1 2\n", "AC", ""),
        printing(b"3 1\r\n4 3", "AC", ""),
        printing(b"1 2\n1 3\n", "WA", "test 2: the sum is not 9"),
        printing(b"2 2\n1 2\n", "WA", "test 1: the indices are equal"),
        printing(b"1 2\n1", "WA", "test 2: the output ends too early"),
        printing(b"", "WA", "test 1: the output ends too early"),
        printing(
            b"1 2\n1 5",
            "WA",
            "test 2: expected 1 to 4 in the output, got 5",
        ),
        printing(
            b"0 2\n1 2",
            "WA",
            "test 1: expected 1 to 3 in the output, got 0",
        ),
        printing(
            b"1 2\n1.5 2",
            "WA",
            "test 2: expected an integer in the output, got 1.5",
        ),
        printing(b"1 2\n1 2x", "WA", "got 2x"),
        printing(b"1 2\n1 0_2", "WA", "got 0_2"),
        printing(
            b"1 2\n1 18446744073709551618",
            "WA",
            "got 18446744073709551618",
        ),
        printing(b"1 2\n1 2\0", "WA", "test 2: expected an integer"),
        printing(b"\xff\xfe", "WA", "test 1: expected an integer"),
        // A quoted word must not pass for a crash of the checker.
        printing(b"MemoryError", "WA", "got MemoryError"),
        printing(b"std::bad_alloc", "WA", "got std::bad_alloc"),
        printing(
            b"1 2\n1 2\n7",
            "WA",
            "test 2: extra output after the last test: 7",
        ),
        (PAIR_INPUT, b"1 3 3 4", None, "AC", ""),
        (
            PAIR_INPUT,
            b"1 3 3 1",
            None,
            "WA",
            "test 2: the sum is not 9",
        ),
        (
            "1 2 x",
            b"1 2",
            answer,
            "JE",
            "test 1: expected an integer in the input, got x",
        ),
        (
            "t",
            b"1 2",
            answer,
            "JE",
            "failed: expected an integer in the input, got t",
        ),
    ];
    for language in languages() {
        let body = documented_body(language);
        assert_eq!(body.lines().count(), 5);
        let workspace = with_new_checker(language);
        fill_checker(&workspace, language, &body);
        assert_rulings(&workspace, &rows);
    }
}

#[test]
fn each_template_blames_the_case_for_a_fault_in_the_answer() {
    let answer = Some("0.5 7");
    let rows: [Row; 12] = [
        ("1", b"5e-1 2 1 9", answer, "AC", ""),
        ("1", b"0.6 0", answer, "WA", "test 1: too far"),
        (
            "1",
            b"nan 0",
            answer,
            "WA",
            "expected a real number in the output, got nan",
        ),
        ("1", b"1e999 0", answer, "WA", "expected a real number"),
        ("1", b"0.5x 0", answer, "WA", "expected a real number"),
        (
            "1",
            b"0.5 2 1 10",
            answer,
            "WA",
            "expected 1 to 9 in the output, got 10",
        ),
        (
            "1",
            b"0.5 999999999999999999 1",
            answer,
            "WA",
            "the output ends too early",
        ),
        (
            "1",
            b"0.5 0",
            Some("x 7"),
            "JE",
            "expected a real number in the answer, got x",
        ),
        (
            "1",
            b"0.5 0",
            Some("0.5 0"),
            "JE",
            "expected 1 to 9 in the answer, got 0",
        ),
        (
            "2",
            b"0.5 0 0.5 0",
            answer,
            "JE",
            "test 2: the answer ends too early",
        ),
        (
            "1",
            b"0.5 0",
            Some(""),
            "JE",
            "test 1: the answer ends too early",
        ),
        (
            "1",
            b"0.5 0",
            None,
            "JE",
            "test 1: the answer ends too early",
        ),
    ];
    for language in languages() {
        let body = match language {
            "rs" => {
                "require!((answer.real() - output.real()).abs() < 1e-6, \"too far\");\n\
                 answer.integer_in(1..=9);\n\
                 let count = output.integer();\n\
                 output.integers_in(count, 1..=9);"
            }
            // These lines are both C++ and Python.
            _ => {
                "require(abs(answer.real() - output.real()) < 1e-6, \"too far\");\n\
                 answer.integer(1, 9);\n\
                 output.integers(output.integer(), 1, 9);"
            }
        };
        let workspace = with_new_checker(language);
        fill_checker(&workspace, language, body);
        assert_rulings(&workspace, &rows);
    }
}

#[test]
fn each_template_of_a_checker_accepts_only_the_answer_until_it_is_filled() {
    let answer = Some("1 2\n");
    let rows: [Row; 6] = [
        ("", b"1\n2", answer, "AC", ""),
        (
            "",
            b"2 1",
            answer,
            "WA",
            "check_test is not written yet, so it expected 1, got 2",
        ),
        ("", b"1", answer, "WA", "the output ends too early"),
        ("", b"1 2 3", answer, "WA", "extra output"),
        ("", b"1 2", None, "JE", "the answer ends too early"),
        ("", b"", None, "JE", "the answer ends too early"),
    ];
    for language in languages() {
        assert_rulings(&with_new_checker(language), &rows);
    }
}

#[test]
fn stress_needs_no_reference_once_the_checker_is_filled() {
    let workspace = with_new_checker("rs");
    let generator = rust(&format!("print!({PAIR_INPUT:?}); print!(\"#1 2 1 3\")"));
    workspace.write("cases/p/generator.rs", generator).case(
        "p/1",
        format!("{PAIR_INPUT}#{PAIR_ANSWER}"),
        PAIR_ANSWER,
    );
    let stress = ["stress", "p", "--rounds", "2", "--no-explain"];
    workspace
        .judge(&stress)
        .exits(0)
        .says("checker.rs is left out");
    fill_checker(&workspace, "rs", &documented_body("rs"));
    workspace
        .judge(&stress)
        .exits(1)
        .says("test 2: the sum is not 9");
}

#[test]
fn the_cpp_checker_has_no_warnings_as_cpp11() {
    if !has("g++") {
        return;
    }
    let compiled = Command::new("g++")
        .args(["-std=c++11", "-Wall", "-Wextra", "-Werror", "-fsyntax-only"])
        .arg(format!("{REPOSITORY}/src/lang/templates/checker.cpp"))
        .output()
        .unwrap();
    let errors = String::from_utf8_lossy(&compiled.stderr);
    assert!(compiled.status.success(), "{errors}");
}

#[test]
fn each_template_of_an_interactor_accepts_what_is_right_and_rejects_the_rest() {
    let guesser = rust(
        r#"let (mut low, mut high) = (1, 1000);
        loop { let middle = (low + high) / 2; println!("? {middle}");
            match &*line() { "<" => high = middle - 1, ">" => low = middle + 1, _ if middle == 13 => return println!("junk"),
                _ => return println!("! {}", if middle == 7 { 8 } else { middle }) } }"#,
    );
    for language in languages() {
        let workspace = Workspace::empty().unoptimised();
        workspace
            .write("solutions/q.rs", &guesser)
            .write("cases/q/1.in", "777")
            .write("cases/q/2.in", "7")
            .write("cases/q/3.in", "13")
            .write("cases/q/4.in", "5000");
        workspace
            .judge(&["new", "q", "--interactor", "--lang", language])
            .exits(0);
        workspace
            .report()
            .verdicts("AC WA WA WA")
            .message(3, "too many queries");
    }
}

#[test]
fn a_tool_that_crashes_shows_the_input_and_what_it_crashed_on() {
    let workspace = Workspace::solved_by(&rust(r#"println!("not a number")"#));
    workspace
        .case("p/1", "given", "1")
        .write("cases/p/generator.rs", rust(r#"println!("made")"#));
    for (role, body) in [
        ("checker", "file(2).parse::<u8>().unwrap();"),
        ("interactor", "line().parse::<u8>().unwrap();"),
    ] {
        workspace.write(&format!("cases/p/{role}.rs"), rust(body));
        workspace
            .judge(&[])
            .exits(2)
            .says("JE")
            .says("input     given")
            .says(" not a number\n");
        workspace
            .judge(&["stress", "p"])
            .exits(2)
            .says(&format!("{role}.rs crashed"))
            .says("input     made")
            .says(" not a number\n");
    }
}

#[test]
fn stress_prints_a_failure_before_it_shrinks() {
    let workspace = Workspace::solved_by(&rust(r#"println!("wrong")"#));
    workspace
        .write("cases/p/generator.rs", rust(r#"println!("right")"#))
        .write("cases/p/reference.rs", ECHO);
    let text = workspace.judge(&["stress", "p", "--no-explain"]).stdout;
    assert!(
        text.find("expected right, got wrong").unwrap() < text.find("Shrunk").unwrap(),
        "{text}"
    );
}
