//! Measures the judge side by side with what it replaces: `cargo bench`.
//!
//! A word after `--` picks the rows whose names contain it. See docs/performance.md.

mod cold;
mod cpp;
mod dialogue;
mod field;
mod stress;
mod timing;

use std::path::{Path, PathBuf};
use std::process::Command;

use field::{Field, RELEASE, SUM};
use timing::{Target, compare, run};

const COUNT: &str = "use std::io::Write; fn main() { let mut out = std::io::BufWriter::new(std::io::stdout().lock()); \
    for number in 0..5_000_000 { writeln!(out, \"{}\", 100 + number % 900).unwrap() } }";

fn tiny_cases(count: usize) -> Field {
    let field = Field::new("solutions/p.rs", SUM);
    for number in 0..count {
        field.write(&format!("cases/p/{number}.in"), format!("{number} 1\n"));
        field.write(
            &format!("cases/p/{number}.out"),
            format!("{}\n", number + 1),
        );
    }
    field.compile("solutions/p.rs", "bare");
    field
}

fn many(dev: &Path) {
    let (field, tenfold) = (tiny_cases(1000), tiny_cases(10_000));
    let release = || run(&mut field.command(RELEASE, &["-j2"]));
    compare(
        "1,000 tiny cases / a bare spawn loop",
        Target::AtMost(0.8),
        15,
        release,
        || field.bare_loop(2),
    );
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
    for (name, cases, flags, factor, repeats) in [
        ("1,000 tiny cases", 1000, &["-j2"][..], 15.0, 3),
        ("one case", 1, &[], 30.0, 15),
    ] {
        let field = tiny_cases(cases);
        let Some(mut oj) = field.oj() else {
            return println!("skipped: `oj` is not on the PATH");
        };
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
    let answer: String = (0..5_000_000)
        .map(|number| format!("{}\n", 100 + number % 900))
        .collect();
    for number in 0..10 {
        field.write(&format!("cases/p/{number}.in"), "");
        field.write(&format!("cases/p/{number}.out"), &answer);
    }
    field.compile("solutions/p.rs", "bare");
    let release = || run(&mut field.command(RELEASE, &["-j1"]));
    compare(
        "20 MB of output a case / a bare loop to /dev/null",
        Target::AtMost(1.1),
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

/// The binary that `cargo run --bin judge` makes.
fn dev_build() -> PathBuf {
    run(Command::new(env!("CARGO")).args(["build", "--quiet", "--bin", "judge"]));
    Path::new(RELEASE).with_file_name("../debug/judge")
}

fn main() {
    let wanted = std::env::args()
        .skip(1)
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();

    let rows: [(&str, &dyn Fn()); 8] = [
        ("tiny", &|| many(&dev_build())),
        ("oj", &against_oj),
        ("output", &|| large_output(&dev_build())),
        ("stress", &stress::native),
        ("python", &stress::python),
        ("dialogue", &dialogue::measure),
        ("cpp", &cpp::measure),
        ("cold", &cold::measure),
    ];
    rows.iter()
        .filter(|row| row.0.contains(&wanted))
        .for_each(|row| row.1());
}
