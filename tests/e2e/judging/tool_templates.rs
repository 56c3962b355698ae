//! Tests of the checkers and interactors that `judge new` writes, and of what is shown when one
//! crashes.

use crate::support::{ECHO, Workspace, has, rust};

#[test]
fn each_template_accepts_what_is_right_and_rejects_the_rest() {
    let guesser = rust(
        r#"let (mut low, mut high) = (1, 1000);
        loop { let middle = (low + high) / 2; println!("? {middle}");
            match &*line() { "<" => high = middle - 1, ">" => low = middle + 1, _ if middle == 13 => return println!("junk"),
                _ => return println!("! {}", if middle == 7 { 8 } else { middle }) } }"#,
    );
    for (compiler, language) in [("rustc", "rs"), ("g++", "cpp"), ("python3", "py")] {
        if !has(compiler) {
            continue;
        }
        let workspace = Workspace::solved_by(ECHO).unoptimised();
        workspace
            .case("p/1", "1 2", "2 1")
            .case("p/2", "1 3", "2 1")
            .case("p/3", b"\xff", "1");
        workspace
            .write("solutions/q.rs", &guesser)
            .write("cases/q/1.in", "777")
            .write("cases/q/2.in", "7")
            .write("cases/q/3.in", "13")
            .write("cases/q/4.in", "5000");
        workspace
            .judge(&["new", "p", "--checker", "--lang", language])
            .exits(0)
            .says(&format!("checker.{language}"));
        workspace
            .judge(&["new", "q", "--interactor", "--lang", language])
            .exits(0);
        workspace
            .report()
            .verdicts("AC WA WA AC WA WA WA")
            .message(6, "too many queries");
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
        text.find("expected right, got wrong").unwrap() < text.find("Shrunk to").unwrap(),
        "{text}"
    );
}
