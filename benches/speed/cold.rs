//! The first `cargo run --bin judge`, against that of the first release. It needs the git history.

use crate::field::Field;
use crate::timing::{Target, children_cpu, compare_once, run};

const FIRST_RELEASE: &str = "d838f90";

pub fn measure() {
    let cpu_time = |commit: &str| {
        let field = Field::new("log", "");
        let unpack = "git -C \"$0\" archive \"$1\" | tar -x && cargo fetch --locked";
        run(&mut field.command("bash", &["-c", unpack, env!("CARGO_MANIFEST_DIR"), commit]));
        let before = children_cpu();
        run(&mut field.command(env!("CARGO"), &["run", "--bin", "judge"]));
        children_cpu() - before
    };
    let name = "CPU time of a cold `cargo run`: HEAD / the first release";
    compare_once(
        name,
        Target::AtMost(1.0),
        [cpu_time("HEAD"), cpu_time(FIRST_RELEASE)],
    );
}
