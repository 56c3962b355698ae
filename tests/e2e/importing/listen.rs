//! Tests of `judge listen`. They send it what the browser extension would.

use std::io::{Read, Write};
use std::net::TcpStream;

use serde_json::{Value, json};

use crate::support::{Background, Workspace};

struct Listener {
    judge: Background,
    port: u16,
}

impl Listener {
    fn start(workspace: &Workspace, flags: &[&str]) -> Self {
        let judge = workspace.start(&[&["listen"], flags].concat());
        judge.wait_for("problems go in", 1);
        let port = judge
            .log()
            .split("localhost:")
            .nth(1)
            .unwrap()
            .split(' ')
            .next()
            .unwrap()
            .parse()
            .unwrap();
        Self { judge, port }
    }

    fn connect(&self) -> TcpStream {
        TcpStream::connect(("127.0.0.1", self.port)).unwrap()
    }

    /// Sends a raw HTTP request, and returns the status of the response.
    fn send(&self, request: &str) -> u16 {
        let (mut stream, mut answer) = (self.connect(), String::new());
        stream.write_all(request.as_bytes()).unwrap();
        stream.read_to_string(&mut answer).unwrap();
        answer[9..12].parse().unwrap()
    }

    fn post(&self, headers: &str, body: &str) -> u16 {
        self.send(&format!(
            "POST / HTTP/1.1\r\n{headers}\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ))
    }

    /// Sends a task as the extension does, and waits until the judge has saved it.
    fn receive(&self, task: &Value) {
        let saved = self.judge.log().matches('✓').count();
        assert_eq!(
            self.post(
                &format!(
                    "Host: localhost:{}\r\nOrigin: chrome-extension://abc",
                    self.port
                ),
                &task.to_string()
            ),
            200
        );
        self.judge.wait_for("✓", saved + 1);
    }
}

/// Returns a problem in the extension's format.
fn task(name: &str, url: &str) -> Value {
    json!({"name": name, "group": "Judge", "url": url, "timeLimit": 1500, "memoryLimit": 512, "tests": [{"input": "5\n", "output": "5\n"}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}})
}

#[test]
fn a_contest_arrives_whole_and_is_ready_to_judge() {
    let workspace = Workspace::empty();
    let mut listener = Listener::start(&workspace, &["--once", "--port", "0"]);
    for url in [
        "https://atcoder.jp/contests/abc300/tasks/abc300_a",
        "https://codeforces.com/problemset/problem/106/A",
    ] {
        let mut task = task("A. Title", url);
        task["batch"] = json!({"id": "x", "size": 2});
        listener.receive(&task);
    }
    assert!(listener.judge.child.wait().unwrap().success());
    assert_eq!(
        workspace.read("cases/cf106_a/problem.toml"),
        "url = \"https://codeforces.com/problemset/problem/106/A\"\ntime_limit = 1.5\nmemory_limit = 512\n"
    );
    workspace
        .json(&["abc300_a", "cf106_a"])
        .exits(0)
        .verdicts("AC AC");
}

#[test]
fn names_are_safe_and_distinct_and_a_second_sending_keeps_the_users_work() {
    let workspace = Workspace::empty();
    let listener = Listener::start(&workspace, &["--port", "0"]);
    let mut odd = task("../../2 日本/x\u{1b}", "https://example.com/1");
    (odd["timeLimit"], odd["memoryLimit"]) = (Value::Null, json!(1.5));
    (odd["input"], odd["output"]) = (
        json!({"type": "file", "fileName": "cow.in"}),
        json!({"type": "file", "fileName": "../cow.out"}),
    );
    for task in [
        odd,
        task("Sum", "https://example.com/2"),
        task("Sum", "https://example.com/3"),
        task("日本", "https://example.com/library"),
    ] {
        listener.receive(&task);
    }
    assert_eq!(
        workspace.files("solutions"),
        ["p_2_x.rs", "p_library.rs", "sum.rs", "sum_2.rs"]
    );
    assert_eq!(
        workspace.read("cases/p_2_x/problem.toml"),
        "url = \"https://example.com/1\"\nmemory_limit = 16\ninput_file = \"cow.in\"\n"
    );

    let settings = workspace.read("cases/sum_2/problem.toml") + "ignore_case = true\n";
    workspace
        .remove("solutions/sum_2.rs")
        .write("solutions/sum_2.py", "mine")
        .write("cases/sum_2/sample_1.out", "mine")
        .write("cases/sum_2/problem.toml", &settings);
    let mut again = task("Renamed", "https://example.com/3");
    again["tests"]
        .as_array_mut()
        .unwrap()
        .push(json!({"input": "6\n", "output": "6\n"}));
    listener.receive(&again);
    assert_eq!(
        ["sample_1.out", "sample_2.in", "problem.toml"]
            .map(|name| workspace.read(&format!("cases/sum_2/{name}"))),
        ["mine", "6\n", &settings]
    );
    assert_eq!(
        workspace.files("solutions"),
        ["p_2_x.rs", "p_library.rs", "sum.rs", "sum_2.py"]
    );
    assert!(!listener.judge.log().contains('\u{1b}'));
}

#[test]
fn bad_and_stalled_requests_are_refused_and_outlived() {
    let workspace = Workspace::empty();
    let listener = Listener::start(&workspace, &["--port", "0"]);
    let mut stalled = listener.connect();
    stalled
        .write_all(b"POST / HTTP/1.1\r\nContent-Length: 10\r\n\r\n{")
        .unwrap();
    let body = task("Evil", "").to_string();
    for headers in [
        "Origin: https://example.com",
        "Origin: http://localhost",
        "Origin: null",
        "Host: example.com:1327",
        "Host: localhost.example.com",
    ] {
        assert_eq!(listener.post(headers, &body), 403, "{headers}");
    }
    assert_eq!(
        listener.send("POST / HTTP/1.1\r\nContent-Length: 67108865\r\n\r\n"),
        413
    );
    assert_eq!(
        [
            listener.send("GET / HTTP/1.1\r\n\r\n"),
            listener.send("\0\0\0"),
            listener.post("Host: [::1]", "{}")
        ],
        [405, 400, 400]
    );
    assert_eq!(workspace.files(""), [""; 0]);
    listener.receive(&task("Good", ""));
    assert_eq!(workspace.files("solutions"), ["good.rs"]);
}

#[test]
fn a_second_listener_takes_the_next_of_the_extensions_ports() {
    let workspace = Workspace::empty();
    let (first, second) = (
        Listener::start(&workspace, &[]),
        Listener::start(&workspace, &[]),
    );
    assert!(
        first.port < second.port && [4244, 6174, 10042, 10043, 10045, 27121].contains(&second.port)
    );
    workspace
        .judge(&["listen", "--port", &first.port.to_string()])
        .exits(2)
        .says("cannot listen");
}

fn with_sample(mut task: Value, input: &str) -> Value {
    task["tests"][0]["input"] = input.into();
    task
}

#[test]
fn tasks_that_share_a_url_stay_apart_and_one_problem_is_known_by_all_its_urls() {
    let workspace = Workspace::empty();
    let listener = Listener::start(&workspace, &["--port", "0"]);
    let in_batch = |mut task: Value| {
        task["batch"] = json!({"id": "x", "size": 2});
        task
    };
    let tasks = [
        task("A. One", "https://codeforces.com/contest/7/problems"),
        task("B2. Two", "https://codeforces.com/contest/7/problems"),
        task(
            "A. Один",
            "https://codeforces.com/contest/7/problem/A?locale=ru",
        ),
        task("Two", "https://codeforces.com/problemset/problem/7/B2"),
        in_batch(task("Easy", "https://example.com/round")),
        in_batch(task("Hard", "https://example.com/round")),
        with_sample(task("Сумма чисел", "https://example.com/round"), "6"),
        task("Ελλάδα", "https://example.com/greek?locale=el"),
        task("Greece", "https://example.com/greek?locale=en"),
        task("你好", ""),
    ];
    for task in tasks.iter().chain(&tasks) {
        listener.receive(task);
    }
    let names = [
        "cf7_a",
        "cf7_b2",
        "easy",
        "ellada",
        "hard",
        "ni_hao",
        "summa_chisel",
    ];
    assert_eq!(
        workspace.files("solutions"),
        names.map(|name| format!("{name}.rs"))
    );
    assert_eq!(workspace.files("cases").len(), names.len() * 3);
    let settings = workspace.read("cases/cf7_b2/problem.toml");
    assert!(
        settings.contains("\"https://codeforces.com/contest/7/problem/B2\""),
        "{settings}"
    );
}

#[test]
fn a_task_is_saved_before_it_is_answered() {
    let workspace = Workspace::empty();
    let listener = Listener::start(&workspace, &["--port", "0"]);
    let send = || {
        listener.post(
            "Host: localhost",
            &task("Sum", "https://example.com/1").to_string(),
        )
    };
    assert_eq!(
        (send(), workspace.read("cases/sum/sample_1.out")),
        (200, "5\n".into())
    );
    workspace.remove("cases/sum/sample_1.out");
    assert_eq!(
        (send(), workspace.read("cases/sum/sample_1.out")),
        (200, "5\n".into())
    );
    workspace.write("cases/sum/sample_1.out", "mine");
    assert_eq!(send(), 200);
    listener.judge.wait_for("keeps its answer", 1);
    workspace.remove("cases").write("cases", "in the way");
    assert_eq!(send(), 500);
}
