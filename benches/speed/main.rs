//! The benchmark, which times the judge side by side with what it replaces.
//!
//! `cargo bench` runs every group of measurements, and `cargo bench -- WORD` runs the groups whose
//! names contain the word. Each measurement prints a ratio and its target. docs/performance.md has
//! the latest results. The benchmark only runs on Linux.

mod cases;
mod cold;
mod commands;
mod cpp;
mod dialogue;
mod maxtest;
mod rivals;
mod stress;
mod timing;
mod why;
mod workspace;

/// The name of each group, and the function that measures it.
const GROUPS: [(&str, fn()); 10] = [
    ("tiny", cases::measure_tiny_cases),
    ("oj", cases::measure_against_oj),
    ("output", cases::measure_large_outputs),
    ("stress", stress::measure_with_rust_tools),
    ("python", stress::measure_with_python_tools),
    ("maxtest", maxtest::measure),
    ("dialogue", dialogue::measure),
    ("cpp", cpp::measure),
    ("why", why::measure),
    ("cold", cold::measure),
];

fn main() {
    // Cargo passes flags of its own, such as `--bench`.
    let mut words = std::env::args().skip(1);
    let wanted = words
        .find(|word| !word.starts_with('-'))
        .unwrap_or_default();
    for (name, measure) in GROUPS {
        if name.contains(&wanted) {
            measure();
        }
    }
}
