//! Measures `judge stress` against the shell loop that contestants usually write.

use std::time::Duration;

use crate::commands::run;
use crate::rivals::ShellLoop;
use crate::timing::{Ratio, Target, time};
use crate::workspace::{SUM_PROGRAM, Workspace};

/// A generator whose input is just its two arguments, which are the seed and the size.
const RUST_GENERATOR: &str = r#"
fn main() {
    let words: Vec<String> = std::env::args().collect();
    println!("{} {}", words[1], words[2]);
}
"#;

/// The input of the problem with Python tools. It has `t` tests, each of which is a list to add up.
const SPEC: &str = "\
t
repeat t:
  n
  a[n]

1 <= t <= 10000
1 <= n <= 200000
1 <= a <= 1000
sum n <= 200000
";

/// A generator for that problem, which makes inputs with a single test.
const PYTHON_GENERATOR: &str = "\
import random, sys
random.seed(sys.argv[1])
n = random.randint(1, int(sys.argv[2]))
print(1)
print(n)
print(*(random.randint(1, 1000) for _ in range(n)))
";

const PYTHON_REFERENCE: &str = "\
for _ in range(int(input())):
    input()
    print(sum(map(int, input().split())))
";

/// A solution to that problem. If the variable `TESTS` names a file, it appends one byte to it for
/// each test that it solves, so that the benchmark can count them.
const COUNTING_SOLUTION: &str = r#"
use std::io::Write;
fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut sums: Vec<String> = Vec::new();
    for list in text.lines().skip(2).step_by(2) {
        let sum: u64 = list.split(' ').map(|word| word.parse::<u64>().unwrap()).sum();
        sums.push(sum.to_string());
    }
    println!("{}", sums.join("\n"));
    if let Some(path) = std::env::var_os("TESTS") {
        let mut counter = std::fs::File::options().append(true).open(path).unwrap();
        counter.write_all(&vec![0; sums.len()]).unwrap();
    }
}
"#;

pub fn measure_with_rust_tools() {
    let workspace = Workspace::with_rust_solution(SUM_PROGRAM);
    for (name, source) in [("generator", RUST_GENERATOR), ("reference", SUM_PROGRAM)] {
        let path = format!("cases/p/{name}.rs");
        workspace.write(&path, source);
        workspace.compile_rust(&path, name);
    }
    let shell_loop = ShellLoop {
        generator: "./generator",
        reference: "./reference",
    };
    Ratio {
        name: "a shell loop / stress, 2,000 rounds",
        target: Target::AtLeast(6.0),
        rounds: 5,
    }
    .of_work(
        || shell_loop.run(&workspace, 2000),
        || run(&mut workspace.judge(&["stress", "p", "--rounds", "2000", "-j2"])),
    );
}

pub fn measure_with_python_tools() {
    let workspace = Workspace::with_rust_solution(COUNTING_SOLUTION);
    workspace.write("cases/p/reference.py", PYTHON_REFERENCE);
    workspace.write("cases/p/input.spec", SPEC);
    // The generator is outside the problem's folder, so `stress` uses the spec unless told otherwise.
    workspace.write("generator.py", PYTHON_GENERATOR);
    Ratio {
        name: "a round with Python helpers: a shell loop / stress",
        target: Target::AtLeast(8.0),
        rounds: 5,
    }
    .of_times(
        || time_per_shell_round(&workspace),
        || time_per_round_with_generator(&workspace),
    );
    // A round of the shell loop is one test, while an input from the spec holds many.
    Ratio {
        name: "a test with a Python reference: a shell loop / stress from a spec",
        target: Target::AtLeast(200.0),
        rounds: 5,
    }
    .of_times(
        || time_per_shell_round(&workspace),
        || time_per_test_from_spec(&workspace),
    );
}

fn time_per_shell_round(workspace: &Workspace) -> Duration {
    let shell_loop = ShellLoop {
        generator: "python3 generator.py",
        reference: "python3 cases/p/reference.py",
    };
    time(|| shell_loop.run(workspace, 100)) / 100
}

fn time_per_round_with_generator(workspace: &Workspace) -> Duration {
    let mut stress = workspace.judge(&["stress", "p", "--rounds", "1000", "-j2"]);
    stress.args(["--generator", "generator.py"]);
    time(|| run(&mut stress)) / 1000
}

fn time_per_test_from_spec(workspace: &Workspace) -> Duration {
    let counter = workspace.write("tests", "");
    let mut stress = workspace.judge(&["stress", "p", "--rounds", "1000", "-j2"]);
    stress.env("TESTS", &counter);
    let elapsed = time(|| run(&mut stress));
    let test_count = counter.metadata().expect("the counter").len();
    elapsed / test_count as u32
}
