//! Tests of `judge bundle --submit`, with a script in place of the user's submitting command.

use crate::support::{ECHO, Workspace, rust};

const URL: &str = "https://open.kattis.com/problems/hello?a=1&b=2";
const SUBMIT: [&str; 3] = ["bundle", "p", "--submit"];

fn with_command() -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace
        .write("send", "#!/bin/sh\ncp \"$1\" sent; basename \"$1\" >words; shift; printf '%s\\n' \"$@\" >>words; echo received; test ! -e refuse\n")
        .chmod("send", 0o755)
        .write("judge.toml", "submit = ['./send', '{file}', '{url}', '--language={language}', '{problem}']")
        .case("p/1", "a", "a")
        .settings(&format!("url = '{URL}'"));
    workspace
}

#[test]
fn the_verified_file_goes_to_the_users_command_with_its_address_and_language() {
    let workspace = with_command();
    assert_eq!(
        workspace
            .judge(&SUBMIT)
            .exits(0)
            .says("for kattis, AC on 1 case")
            .stdout,
        "received\n"
    );
    assert_eq!(workspace.read("sent"), ECHO);
    assert_eq!(
        workspace.read("words"),
        format!("p.rs\n{URL}\n--language=Rust\nhello\n")
    );

    let both = workspace.read("judge.toml")
        + "\n[judges.kattis]\nsubmit = ['./send', '{file}', '{language}']\nrust.language = '5054'";
    workspace
        .write("judge.toml", both)
        .write("refuse", "")
        .judge(&SUBMIT)
        .exits(2)
        .says("`./send` failed")
        .says("does not tell whether the submission was delivered");
    assert_eq!(workspace.read("words"), "p.rs\n5054\n");
}

#[test]
fn nothing_is_sent_that_fails_or_is_in_doubt() {
    let workspace = with_command();
    workspace
        .case("p/1", "a", "b")
        .judge(&SUBMIT)
        .exits(1)
        .says("Nothing was submitted");
    workspace
        .judge(&["bundle", "p", "--submit", "--no-verify"])
        .exits(2);
    let overflows = rust(r#"let n = line().trim().len() as u8; println!("{}", n + 255)"#);
    workspace
        .write("solutions/p.rs", overflows)
        .case("p/1", "a", "0");
    workspace
        .judge(&SUBMIT)
        .exits(1)
        .says("overflow at solutions/p.rs:")
        .says("--force");
    assert!(!workspace.path("sent").exists());
    workspace
        .judge(&["bundle", "p", "--submit", "--force"])
        .exits(0)
        .says("received");
}

#[test]
fn a_problem_can_neither_name_the_command_nor_slip_words_into_it() {
    let workspace = with_command();
    for (settings, complaint) in [
        ("submit = ['./send', '{file}']", "move it to judge.toml"),
        (
            "[judges.kattis]\nsubmit = ['./send', '{file}']",
            "move it to judge.toml",
        ),
        ("url = '--exec=x'", "not a plain web address"),
        ("url = 'https://x.org/$(y)'", "not a plain web address"),
        ("", "set `url`"),
    ] {
        workspace
            .settings(settings)
            .judge(&SUBMIT)
            .exits(2)
            .says(complaint);
    }
    for (command, complaint) in [
        ("'./send {file}'", "takes a list"),
        ("['./send']", "does not hand the bundle"),
        ("['./send', '{fiel}']", "did you mean `file`?"),
        ("['./none', '{file}']", "cannot find `./none`"),
    ] {
        workspace
            .write("judge.toml", format!("submit = {command}"))
            .judge(&SUBMIT)
            .exits(2)
            .says(complaint);
    }
    assert!(!workspace.path("sent").exists());
}

#[test]
fn with_no_command_it_is_copied_and_the_address_is_printed() {
    let workspace = with_command();
    workspace
        .write("judge.toml", "")
        .write("../bin/pbcopy", "#!/bin/sh\ncat > copied\n")
        .chmod("../bin/pbcopy", 0o755);
    let path = format!(
        "{}:{}",
        workspace.path("../bin").display(),
        std::env::var("PATH").unwrap()
    );
    let workspace = workspace.with_variable("PATH", path);
    assert_eq!(
        workspace.judge(&SUBMIT).exits(0).says("copied").stdout,
        format!("Submit it at {URL}\n")
    );
    assert_eq!(workspace.read("copied"), ECHO);
}

#[test]
fn a_task_from_a_contests_page_is_sent_to_its_own_page_or_not_at_all() {
    let workspace = with_command();
    workspace.settings("url = 'https://atcoder.jp/contests/abc042/tasks_print#c-one'");
    workspace
        .judge(&SUBMIT)
        .exits(2)
        .says("the page of a whole contest");
    assert!(!workspace.path("sent").exists());
    workspace.settings("url = 'https://codeforces.com/contest/106/problems#a-echo'");
    workspace.judge(&SUBMIT).exits(0);
    assert_eq!(
        workspace.read("words"),
        "p.rs\nhttps://codeforces.com/contest/106/problem/A\n--language=rust\nA\n"
    );
}

#[test]
fn what_kattis_cli_prints_decides_whether_it_was_delivered() {
    let workspace = with_command();
    workspace.write("judge.toml", "submit = ['./kattis', '{file}']");
    let receipt = "Submission received. Submission ID: 42.";
    for (printed, its_status, our_status, report) in [
        (format!("{receipt}\nAccepted"), 0, 0, "Accepted"),
        (
            format!("{receipt}\nWrong Answer"),
            1,
            1,
            "delivered as submission 42",
        ),
        ("Problem not found".to_owned(), 0, 2, "no submission ID"),
        (
            "Submit (y/N)?\nCancelling".to_owned(),
            1,
            2,
            "before it sent anything",
        ),
        (
            "Submit connection failed: timed out".to_owned(),
            1,
            2,
            "does not tell whether",
        ),
    ] {
        workspace.write(
            "kattis",
            format!("#!/bin/sh\necho '{printed}'\nexit {its_status}\n"),
        );
        let outcome = workspace.chmod("kattis", 0o755).judge(&SUBMIT);
        assert_eq!(
            outcome.exits(our_status).says(report).stdout,
            printed + "\n"
        );
    }
}
