//! Tests that a Python tool cannot tell that it runs in a fork of an interpreter that has started
//! already.

use crate::support::{ECHO, Workspace, eventually, has};

fn generating(generator: &str) -> Workspace {
    let workspace = Workspace::solved_by(ECHO);
    workspace.write("cases/p/generator.py", generator);
    workspace
}

/// Runs `judge generate`, and returns the inputs that it saved.
fn generate(workspace: &Workspace, count: usize) -> Vec<String> {
    let flags = [
        "generate",
        "p",
        "-j1",
        "--no-reference",
        "--seed",
        "1",
        "--count",
        &count.to_string(),
    ];
    workspace.judge(&flags).exits(0);
    let inputs = workspace
        .files("cases")
        .into_iter()
        .filter(|name| name.ends_with(".in"));
    inputs
        .map(|name| workspace.read(&format!("cases/{name}")))
        .collect()
}

#[test]
fn each_run_starts_clean_with_its_own_random_state_in_any_interpreter() {
    let generator = "import os, random, sys, math\n\
        assert not hasattr(math, 'spoilt') and 'SPOILT' not in os.environ and not os.listdir()\n\
        assert __name__ == '__main__' and __file__ == sys.argv[0] and sys.stdin.read() == ''\n\
        math.spoilt = os.environ['SPOILT'] = '1'; open('litter', 'w')\n\
        print(os.getppid(), sys.implementation.name, sys.flags.bytes_warning, random.random())\n\
        print(open('/proc/%d/comm' % os.getppid()).read() if os.path.exists('/proc') else 'py')";
    for (interpreter, name) in [("python3", "cpython"), ("pypy3", "pypy")] {
        if !has(interpreter) {
            continue;
        }
        let workspace = generating(generator);
        workspace.write(
            "judge.toml",
            format!("[languages.python]\nrun = ['{interpreter}', '-b', '{{source}}']"),
        );
        let inputs = generate(&workspace, 6);
        assert_eq!(inputs.len(), 6, "equal inputs are saved once");
        for input in inputs {
            assert!(
                input.contains(&format!(" {name} 1 ")) && input.contains("\npy"),
                "{input}"
            );
        }
    }
}

#[test]
fn output_is_whole_however_the_script_leaves_it() {
    let endings = [
        "out = open(1, 'w'); out.write(text)\ndef keeps_the_globals_in_a_cycle(): pass",
        "import atexit; atexit.register(print, text)",
        "import threading, time; threading.Thread(target=lambda: (time.sleep(.05), print(text))).start()",
        "class Late:\n    def __del__(self): print(text)\nlate = Late()",
        "sys.stdout = open(1, 'w'); print(text); sys.exit()",
        "print(text); sys.stdout.close(); raise SystemExit(0)",
    ];
    if !has("python3") {
        return;
    }
    for ending in endings {
        let workspace = generating(&format!("import sys\ntext = 'x' * 200_003\n{ending}"));
        assert_eq!(
            generate(&workspace, 1)[0].trim_end().len(),
            200_003,
            "{ending}"
        );
    }
}

#[test]
fn a_failure_reads_as_it_does_after_an_ordinary_start() {
    let rows = [
        (
            "def f(): return 1 / 0\nf()",
            "ZeroDivisionError: division by zero, at cases/p/generator.py:1",
        ),
        (
            "raise SystemExit('no such size')",
            "failed with exit status 1: no such size",
        ),
        ("exit(7)", "failed with exit status 7"),
        ("import os; os.abort()", "SIGABRT"),
        (
            "import time\nwhile time.process_time() < 40: pass",
            "used over 0.3 s of CPU time",
        ),
        ("import time; time.sleep(40)", "was idle"),
        (
            "for _ in range(300): print('x' * 2**20)",
            "wrote over 256 MiB",
        ),
        ("all = b'x' * (2100 << 20)", "used over 2048 MiB of memory"),
    ];
    if !has("python3") {
        return;
    }
    for (generator, words) in rows {
        let workspace = generating(generator);
        let seconds = if words.contains("iB") { 20.0 } else { 0.3 };
        workspace.settings(&format!(
            "time_limit = {seconds}\ntool_time_limit = {seconds}"
        ));
        workspace
            .judge(&["generate", "p", "--no-reference", "--count", "1"])
            .exits(2)
            .says(words);
        assert_eq!(workspace.processes(), [""; 0]);
    }
}

#[test]
fn what_one_run_leaves_running_is_gone_before_the_next() {
    let generator = "import fcntl, os, sys, time\n\
        lock = open(__file__); fcntl.flock(lock, fcntl.LOCK_EX | fcntl.LOCK_NB)\n\
        done, doing = os.pipe()\n\
        if not os.fork(): os.setsid(); os.close(doing); time.sleep(40); os._exit(0)\n\
        os.close(doing); os.read(done, 1); print(sys.argv[1])";
    if has("python3") && cfg!(target_os = "linux") {
        assert_eq!(generate(&generating(generator), 3).len(), 3);
    }
}

#[test]
fn a_solution_always_has_an_ordinary_start() {
    if !has("python3") {
        return;
    }
    let workspace = Workspace::empty();
    // A fork's parent is the interpreter, whose command has -c in it.
    let program = "import os, subprocess\n\
        parent = subprocess.check_output(['ps', '-ww', '-o', 'args=', '-p', str(os.getppid())])\n\
        was_forked = b' -c ' in parent\n";
    workspace
        .write("solutions/p.py", format!("{program}print(was_forked)"))
        .case("p/1", "", "False\n");
    let checker =
        "import sys\nexit(0 if was_forked and open(sys.argv[2]).read() == 'False\\n' else 1)";
    workspace
        .write("cases/p/checker.py", format!("{program}{checker}"))
        .report()
        .verdicts("AC");
}

#[test]
fn no_interpreter_outlives_a_killed_judge() {
    if !has("python3") {
        return;
    }
    let workspace = generating("import time; time.sleep(40)");
    let mut judge = workspace.start(&["stress", "p", "--no-reference", "-j1"]);
    let count = || {
        workspace
            .processes()
            .iter()
            .filter(|command| command.contains("SAFE_TO_PRELOAD"))
            .count()
    };
    eventually("an interpreter and its fork", || count() == 2);
    judge.signal(rustix::process::Signal::KILL);
    eventually("nothing is left", || workspace.processes().is_empty());
}
