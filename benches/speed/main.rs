//! Measures the judge side by side with what it replaces: `cargo bench`.
//!
//! A word after `--` picks the rows whose names contain it. See docs/performance.md.

mod field;
mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

use field::Field;
use timing::{Target, compare, run};

const RELEASE: &str = env!("CARGO_BIN_EXE_judge");
const SUM: &str = "fn main() { let text = std::io::read_to_string(std::io::stdin()).unwrap(); \
    println!(\"{}\", text.split_whitespace().map(|word| word.parse::<u64>().unwrap()).sum::<u64>()) }";
const COUNT: &str = "use std::io::Write; fn main() { let mut out = std::io::BufWriter::new(std::io::stdout().lock()); \
    for number in 1_000_000..3_500_000 { writeln!(out, \"{number}\").unwrap() } }";
const GENERATOR: &str = "fn main() { let words: Vec<String> = std::env::args().collect(); println!(\"{} {}\", words[1], words[2]) }";
const SHELL_LOOP: &str = "for i in $(seq 2000); do ./generator $i 10 > in; ./reference < in > want; ./bare < in > got; diff want got || exit 1; done";

fn tiny_cases(count: usize) -> Field {
    let field = Field::new("solutions/p.rs", SUM);
    for number in 0..count {
        field.write(&format!("cases/p/{number}.in"), format!("{number} 1\n"));
        field.write(&format!("cases/p/{number}.out"), format!("{}\n", number + 1));
    }
    field.compile("solutions/p.rs", "bare");
    field
}

fn many(dev: &Path) {
    let (field, tenfold) = (tiny_cases(1000), tiny_cases(10_000));
    let release = || run(&mut field.command(RELEASE, &["-j2"]));
    compare("1,000 tiny cases / a bare spawn loop", Target::AtMost(0.8), 15, release, || {
        field.bare_loop(2)
    });
    compare(
        "1,000 tiny cases: dev / release",
        Target::AtMost(1.3),
        15,
        || run(&mut field.command(dev, &["-j2"])),
        release,
    );
    compare(
        "10,000 / 1,000 tiny cases",
        Target::AtMost(11.0),
        5,
        || run(&mut tenfold.command(RELEASE, &["-j2"])),
        release,
    );
}

fn against_oj() {
    for (name, cases, flags, factor, repeats) in
        [("1,000 tiny cases", 1000, &["-j2"][..], 15.0, 3), ("one case", 1, &[], 30.0, 15)]
    {
        let field = tiny_cases(cases);
        let Some(mut oj) = field.oj() else { return println!("skipped: `oj` is not on the PATH") };
        oj.args(flags);
        compare(
            &format!("oj / judge, {name}"),
            Target::AtLeast(factor),
            repeats,
            || run(&mut oj),
            || run(&mut field.command(RELEASE, flags)),
        );
    }
}

fn large_output(dev: &Path) {
    let field = Field::new("solutions/p.rs", COUNT);
    let answer: String = (1_000_000..3_500_000).map(|number| format!("{number}\n")).collect();
    for number in 0..10 {
        field.write(&format!("cases/p/{number}.in"), "");
        field.write(&format!("cases/p/{number}.out"), &answer);
    }
    field.compile("solutions/p.rs", "bare");
    let release = || run(&mut field.command(RELEASE, &["-j1"]));
    compare(
        "20 MB of output a case / a bare loop to /dev/null",
        Target::AtMost(1.15),
        15,
        release,
        || field.bare_loop(1),
    );
    compare(
        "20 MB of output a case: dev / release",
        Target::AtMost(1.3),
        15,
        || run(&mut field.command(dev, &["-j1"])),
        release,
    );
    let peak = timing::peak_mib(&mut field.command(RELEASE, &["-j1"]));
    println!("the judge's peak memory meanwhile: {peak:.1} MiB (target: under 32)");
}

fn stress() {
    let field = tiny_cases(0);
    for (name, source) in [("generator", GENERATOR), ("reference", SUM)] {
        field.write(&format!("cases/p/{name}.rs"), source);
        field.compile(&format!("cases/p/{name}.rs"), name);
    }
    let ours = || run(&mut field.command(RELEASE, &["stress", "p", "--rounds", "2000", "-j2"]));
    compare(
        "a shell loop / stress, 2,000 rounds",
        Target::AtLeast(6.0),
        5,
        || run(&mut field.command("bash", &["-c", SHELL_LOOP])),
        ours,
    );
}

fn cpp_edit() {
    let field = Field::new("solutions/p.cpp", "");
    field.write("cases/p/1.in", "3 3 1 2\n");
    field.write("cases/p/1.out", "1 2 3\n");
    let mut edits = 0;
    let edit_and_judge = || {
        edits += 1;
        let body = "int n; cin >> n; vector<int> v(n); for (int &x : v) cin >> x; sort(v.begin(), v.end()); for (int x : v) cout << x << ' ';";
        field.write("solutions/p.cpp", format!("#include <bits/stdc++.h>\nusing namespace std;\nint main() {{ {body} }} // {edits}\n"));
        run(&mut field.command(RELEASE, &[]));
    };
    let alone = || run(&mut field.command("g++", &["-O2", "solutions/p.cpp", "-o", "bare"]));
    compare("C++ edit to verdict / g++ -O2", Target::AtMost(1.0 / 3.0), 11, edit_and_judge, alone);
}

/// The binary that `cargo run --bin judge` makes.
fn dev_build() -> PathBuf {
    run(Command::new(env!("CARGO")).args(["build", "--quiet", "--bin", "judge"]));
    Path::new(RELEASE).with_file_name("../debug/judge")
}

fn main() {
    let wanted = std::env::args().skip(1).find(|word| !word.starts_with('-')).unwrap_or_default();
    let dev = dev_build();
    let rows: [(&str, &dyn Fn()); 5] = [
        ("tiny", &|| many(&dev)),
        ("oj", &against_oj),
        ("output", &|| large_output(&dev)),
        ("stress", &stress),
        ("cpp", &cpp_edit),
    ];
    rows.iter().filter(|row| row.0.contains(&wanted)).for_each(|row| row.1());
}
