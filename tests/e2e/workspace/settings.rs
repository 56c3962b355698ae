//! Tests of how settings override each other, how they may be spelt, and the errors for bad ones.

use serde_json::Value;

use crate::support::{ECHO, Workspace};

fn effective(workspace: &Workspace, flags: &[&str]) -> Value {
    workspace.json(&[&["list"], flags].concat()).exits(0).json["problems"][0]["settings"].clone()
}

#[test]
fn flags_override_the_problem_which_overrides_the_workspace() {
    let workspace = Workspace::solved_by(ECHO);
    workspace.write(
        "judge.toml",
        "time_limit = 5\nmemory_limit = 100\noutput_limit = 7\ntolerance = 0.1",
    );
    workspace.settings("time_limit = 4\nmemory_limit = 200");
    let settings = effective(&workspace, &["--time-limit", "300ms"]);
    assert_eq!(
        [
            &settings["time_limit"],
            &settings["memory_limit"],
            &settings["output_limit"]
        ],
        [0.3, 200.0, 7.0]
    );
    assert_eq!(settings["compare"], "tokens");
    assert_eq!(
        effective(&workspace, &["--compare", "exact"])["absolute_tolerance"],
        Value::Null
    );
}

#[test]
fn values_can_be_pasted_from_a_statement() {
    let workspace = Workspace::solved_by(ECHO);
    for (time, memory) in [
        ("1.5 seconds", "512 megabytes"),
        ("1500 MS", "512MB"),
        ("1.5\u{a0}Sec.", "0.5 GiB"),
        ("1.5", "524288 KB"),
    ] {
        let text = format!(
            "\u{feff}Time_Limit = \"{time}\"\r\nmemory-limit = \"{memory}\"\r\ncompare = \"TOKENS\"\r\ntolerance = \"10^-6\"\r\n"
        );
        let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for bytes in [text.into_bytes(), utf16] {
            let settings = effective(workspace.write("cases/p/problem.toml", bytes), &[]);
            assert_eq!(
                [
                    &settings["time_limit"],
                    &settings["memory_limit"],
                    &settings["absolute_tolerance"]
                ],
                [1.5, 512.0, 1e-6]
            );
        }
    }
}

#[test]
fn a_bad_setting_names_its_file_its_line_and_a_way_out() {
    let workspace = Workspace::solved_by(ECHO);
    let rows = [
        ("timelimit = 2", "did you mean `time_limit`?"),
        ("time_limit = 2000", "did you mean \"2000ms\"?"),
        ("time_limit = -1", "such as 2"),
        ("time_limit = nan", "such as 2"),
        ("time_limit = 2 seconds", "straight quotes"),
        ("time_limit = [2]", "takes one value"),
        (
            "memory_limit = 268435456",
            "did you mean \"268435456 bytes\"?",
        ),
        ("memory_limit = '5 parsecs'", "such as 256"),
        ("compare = 'token'", "did you mean `tokens`?"),
        ("tolerance = -1", "not negative"),
        ("tolerance = 1e-6", "leave out `compare`"),
        ("input_file = '../x'", "plain file name"),
        ("expect = { 'a.rs' = 'WRONG' }", "choose from AC, WA"),
        ("expect.a.rs = 'WA'", "in quotes"),
        ("[languages.go]", "move it to judge.toml"),
    ];
    for (line, help) in rows {
        let first = if line.starts_with("compare") {
            ""
        } else {
            "compare = 'lines'"
        };
        workspace
            .settings(&format!("{first}\n{line}\n"))
            .judge(&[])
            .exits(2)
            .says("error: cases/p/problem.toml:2: ")
            .says(help);
    }
    workspace
        .settings("")
        .judge(&["--time-limit", "soon"])
        .exits(2)
        .says("--time-limit: `soon`");
    workspace
        .write("judge.toml", "[languages.cpp]\nflags = '-O2 -g'")
        .judge(&[])
        .exits(2)
        .says("judge.toml:2: `flags` takes a list");
    workspace
        .write("judge.toml", "[languages.cpp]\nrun = ['{binry}']")
        .judge(&[])
        .exits(2)
        .says("did you mean `binary`?");
}
