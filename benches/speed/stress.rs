//! `stress` against a shell loop.

use crate::field::{Field, RELEASE, SUM};
use crate::timing::{Target, compare, compare_times, run, time};

const GENERATOR: &str = "fn main() { let words: Vec<String> = std::env::args().collect(); println!(\"{} {}\", words[1], words[2]) }";
const PYTHON_GENERATOR: &str = "import random, sys\nrandom.seed(sys.argv[1])\nn = random.randint(1, int(sys.argv[2]))\n\
    print(1)\nprint(n)\nprint(*(random.randint(1, 1000) for _ in range(n)))\n";
const PYTHON_REFERENCE: &str =
    "for _ in range(int(input())):\n    input()\n    print(sum(map(int, input().split())))\n";
/// Solves the same problem. With `TESTS` set, it adds a byte to that file for each test.
const SUMS: &str = r#"use std::io::Write; fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap();
    let rows = text.lines().skip(2).step_by(2).map(|row| row.split(' ').map(|it| it.parse::<u64>().unwrap()).sum::<u64>());
    let sums: Vec<String> = rows.map(|sum| sum.to_string()).collect(); println!("{}", sums.join("\n"));
    if let Some(path) = std::env::var_os("TESTS") { std::fs::File::options().append(true).open(path).unwrap().write_all(&vec![0; sums.len()]).unwrap() } }"#;
const SPEC: &str = "t\nrepeat t:\n  n\n  a[n]\n\n1 <= t <= 10000\n1 <= n <= 200000\n1 <= a <= 1000\nsum n <= 200000\n";

fn shell_loop(field: &Field, rounds: usize, [generator, reference]: [&str; 2]) {
    let round = format!(
        "{generator} $i 10 > in; {reference} < in > want; ./bare < in > got; diff want got || exit 1"
    );
    run(&mut field.command(
        "bash",
        &["-c", &format!("for i in $(seq {rounds}); do {round}; done")],
    ));
}

pub fn native() {
    let field = Field::new("solutions/p.rs", SUM);
    field.compile("solutions/p.rs", "bare");
    for (name, source) in [("generator", GENERATOR), ("reference", SUM)] {
        field.write(&format!("cases/p/{name}.rs"), source);
        field.compile(&format!("cases/p/{name}.rs"), name);
    }
    let theirs = || shell_loop(&field, 2000, ["./generator", "./reference"]);
    let ours = || run(&mut field.command(RELEASE, &["stress", "p", "--rounds", "2000", "-j2"]));
    compare(
        "a shell loop / stress, 2,000 rounds",
        Target::AtLeast(6.0),
        5,
        theirs,
        ours,
    );
}

pub fn python() {
    let field = Field::new("solutions/p.rs", SUMS);
    field.compile("solutions/p.rs", "bare");
    field.write("cases/p/reference.py", PYTHON_REFERENCE);
    field.write("cases/p/input.spec", SPEC);
    field.write("generator.py", PYTHON_GENERATOR);
    let a_test_of_theirs = || {
        time(|| {
            shell_loop(
                &field,
                100,
                ["python3 generator.py", "python3 cases/p/reference.py"],
            )
        }) / 100
    };
    let stress = |flags: &[&str]| {
        field.command(
            RELEASE,
            &[&["stress", "p", "--rounds", "1000", "-j2"], flags].concat(),
        )
    };
    let a_round = || time(|| run(&mut stress(&["--generator", "generator.py"]))) / 1000;
    let name = "a round with Python helpers: a shell loop / stress";
    compare_times(name, Target::AtLeast(8.0), 5, a_test_of_theirs, a_round);

    let a_test = || {
        let tally = field.write("tests", "");
        let took = time(|| run(stress(&[]).env("TESTS", &tally)));
        took / tally.metadata().expect("the tally").len() as u32
    };
    let name = "a test with a Python reference: a shell loop / stress from a spec";
    compare_times(name, Target::AtLeast(200.0), 5, a_test_of_theirs, a_test);
}
