//! Measures the first `cargo run --bin judge` in a fresh checkout, which is mostly compiling, against
//! the same for the project's first release. It takes both from the git history.

use std::time::Duration;

use crate::commands::{children_cpu_time, run};
use crate::timing::{Target, print_ratio};
use crate::workspace::Workspace;

/// The commit of the first release.
const FIRST_RELEASE: &str = "d838f90";

pub fn measure() {
    // Each build takes minutes, so it is timed only once.
    print_ratio(
        "CPU time of a cold `cargo run`: HEAD / the first release",
        Target::AtMost(1.0),
        cpu_time_of_first_run("HEAD"),
        cpu_time_of_first_run(FIRST_RELEASE),
    );
}

/// Unpacking the commit and downloading its dependencies are not counted.
fn cpu_time_of_first_run(commit: &str) -> Duration {
    let checkout = Workspace::empty();
    let repository = env!("CARGO_MANIFEST_DIR");
    let unpack = r#"git -C "$0" archive "$1" | tar -x && cargo fetch --locked"#;
    run(&mut checkout.command("bash", &["-c", unpack, repository, commit]));

    let before = children_cpu_time();
    run(&mut checkout.command(env!("CARGO"), &["run", "--bin", "judge"]));
    children_cpu_time() - before
}
