//! Precompiles `bits/stdc++.h`, which is called the *standard header* here, into the cache that all
//! workspaces share.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::compile::{
    Arguments, Artifact, BuildError, Cache, Compilation, Inputs, PendingHeader, WantedBuild,
    compiler_limits, depfile,
};
use crate::error::{Result, bail};
use crate::lang::headers::tracking::record_shadows_of_system_headers;
use crate::lang::scan::c::parse_directive;
use crate::lang::scan::text::read_text;
use crate::process::{CaptureLimit, Execution, Job, MIB, Program, Runner, filesystem};

/// Reading this header is most of the time that g++ takes on a solution.
pub const STANDARD_HEADER: &str = "bits/stdc++.h";
/// The file that is compiled. It only includes the standard header.
pub(super) const SOURCE_FILE: &str = "standard.h";
/// This file lists the headers that the standard header includes. It exists only beside a usable
/// precompiled header.
pub(super) const INCLUDED_NAMES_FILE: &str = "included.txt";

/// GCC loads a precompiled header once. At a second `#include`, it opens the plain header in the
/// same folder, so one has to be there that leads on to the real one.
const FORWARDING_HEADER: &str = "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n";
/// A header that GCC has precompiled starts with these bytes.
const GCC_MAGIC: [u8; 4] = *b"gpch";
/// With less free space than this after compiling, the disk may have filled up meanwhile.
const FULL_DISK_BYTES: u64 = 16 * MIB;

/// Makes the header, unless the cache has it. No build can see it before it is whole.
pub fn precompile(cache: &Cache, runner: &mut Runner, header: &PendingHeader) -> Result<Artifact> {
    let wanted = WantedBuild {
        key: &header.key,
        recipe: &header.key,
        source: None,
    };
    cache
        .get_or_build(wanted, |out, inputs| {
            Ok(make_header(out, runner, header, cache.scratch(), inputs)?)
        })
        .map_err(BuildError::into_error)
}

/// Fills the folder `out`. If the compiler cannot make a header, this succeeds with none there. The
/// cache then remembers that, and no later edit tries again.
fn make_header(
    out: &Path,
    runner: &mut Runner,
    header: &PendingHeader,
    scratch: &Path,
    inputs: &mut Inputs,
) -> Result<()> {
    let run = run_compiler(out, runner, header, scratch)?;
    if was_killed(&run) || filesystem::free_space(out) < FULL_DISK_BYTES {
        bail!("the compiler was cut short, so a later build will try again");
    }
    let compiled = Compilation::binary_in(out);
    if !run.succeeded() || !is_made_by_gcc(&compiled) {
        let _ = fs::remove_file(compiled);
        return Ok(());
    }
    record_inputs(out, header, inputs)?;

    // With this layout, `-I out` makes GCC find the precompiled header in place of the real one.
    fs::create_dir(out.join("bits"))?;
    fs::rename(compiled, out.join(format!("{STANDARD_HEADER}.gch")))?;
    fs::write(out.join(STANDARD_HEADER), FORWARDING_HEADER)?;
    fs::write(
        out.join(INCLUDED_NAMES_FILE),
        included_names(inputs).join("\n"),
    )?;
    Ok(())
}

fn run_compiler(
    out: &Path,
    runner: &mut Runner,
    header: &PendingHeader,
    scratch: &Path,
) -> Result<Execution> {
    fs::write(
        out.join(SOURCE_FILE),
        format!("#include <{STANDARD_HEADER}>\n"),
    )?;
    let mut program = Program::new(&header.command).with_args(["-MD", "-MF", Compilation::DEPFILE]);
    program.env.clone_from(&header.variables);
    program.env.push(("TMPDIR".to_owned(), scratch.into()));
    let job = Job {
        program: &program,
        directory: out,
        limits: compiler_limits(header.time_limit),
        capture: CaptureLimit::Ends,
    };
    runner.run(&job, None, &mut io::sink())
}

/// Tells whether something other than its time and memory limits ended the compiler, or a program
/// that it started.
fn was_killed(run: &Execution) -> bool {
    let child_was_killed =
        String::from_utf8_lossy(&run.stderr).contains("signal terminated program");
    run.exceeded.is_none() && (run.exit.is_killed() || child_was_killed)
}

/// Tells GCC's header from Clang's. Clang, which macOS calls `g++`, makes one too, but never looks
/// for it in an include folder.
fn is_made_by_gcc(path: &Path) -> bool {
    let Ok(mut file) = File::open(path) else {
        return false;
    };
    let mut start = [0; GCC_MAGIC.len()];
    file.read_exact(&mut start).is_ok() && start == GCC_MAGIC
}

/// Records the system headers that went into the precompiled one, so that it goes stale with them.
fn record_inputs(out: &Path, header: &PendingHeader, inputs: &mut Inputs) -> Result<()> {
    let make_rule = fs::read(out.join(Compilation::DEPFILE))?;
    depfile::note(out, &make_rule, inputs);
    // A relative path can only be `SOURCE_FILE` in `out`, which is part of this build.
    inputs.forget_files(Path::is_relative);
    let words = header
        .command
        .iter()
        .map(|word| word.to_string_lossy().into_owned());
    record_shadows_of_system_headers(out, &Arguments(words.collect()), inputs);
    Ok(())
}

/// Lists each `NAME` of an `#include <NAME>` in the files that the compiler read.
fn included_names(inputs: &Inputs) -> Vec<String> {
    let mut names: BTreeSet<String> = BTreeSet::new();
    for file in inputs.read() {
        let text = read_text(file).unwrap_or_default();
        for directive in text.lines().filter_map(parse_directive) {
            if directive.name == "include"
                && let Some(bracketed) = directive.operand.strip_prefix('<')
                && let Some((name, _)) = bracketed.split_once('>')
            {
                names.insert(name.to_owned());
            }
        }
    }
    names.into_iter().collect()
}
