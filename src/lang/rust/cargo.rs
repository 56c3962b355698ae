//! Runs cargo, with the same rustc and the same `cfg` as the solution that it builds crates for.

use std::ffi::OsString;
use std::path::Path;

use crate::compile::{Build, BuildError, Variant};
use crate::process::Program;
use crate::settings::Language;

/// Runs cargo on the package in the folder `package`, and returns what it printed.
pub fn run_cargo(
    build: &mut Build,
    rust: &Language,
    package: &Path,
    args: &[&str],
) -> Result<Vec<u8>, BuildError> {
    let builder = build.builder;
    let cargo = build.find("cargo", rust)?.path;
    let rustc = build.find(&rust.compile[0], rust)?.path;
    // All of the workspace's builds use one target folder, so cargo can reuse its work.
    let target_folder = builder.path_for_list(&builder.cache.folder_for_key("cargo")?)?;
    let cfg = if build.request.variant == Variant::Debug {
        "LOCAL"
    } else {
        "ONLINE_JUDGE"
    };
    // Cargo splits this variable at the ASCII unit separator.
    let rustc_flags = ["--cfg", cfg, "-Awarnings"].join("\x1f");

    let mut command = Program::new([cargo])
        .with_args(args)
        .with_args(["--quiet", "--color=never", "--manifest-path"])
        .with_args([package.join("Cargo.toml")]);
    let mut set = |name: &str, value: OsString| command.env.push((name.to_owned(), value));
    set("RUSTC", rustc.into());
    set("CARGO_ENCODED_RUSTFLAGS", rustc_flags.into());
    set("CARGO_TARGET_DIR", target_folder.into());
    build.run_compiler(&command, build.root())
}

/// Returns the target that solutions are built for, such as `x86_64-unknown-linux-gnu`.
pub fn host_target(build: &mut Build, rust: &Language) -> Result<String, BuildError> {
    let command = Program::new([build.find("cargo", rust)?.path]).with_args(["-vV"]);
    let version = String::from_utf8(build.run_compiler(&command, build.root())?)?;
    let host = version.lines().find_map(|line| line.strip_prefix("host: "));
    Ok(host.unwrap_or_default().to_owned())
}
