//! Precompiles the standard header into the cache that all workspaces share.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use crate::compile::{
    Arguments, BuildError, Cache, Compilation, Inputs, PendingHeader, compiler_limits, depfile,
};
use crate::error::{Result, bail};
use crate::files::read_ordinary;
use crate::lang::c_text::directive;
use crate::lang::headers::note_rivals_of_system_headers;
use crate::process::{CaptureLimit, Execution, Job, MIB, Program, Runner, filesystem};

/// Reading this header is most of the time that g++ takes on a solution.
pub const STANDARD_HEADER: &str = "bits/stdc++.h";
/// The file that is compiled. It only includes the standard header.
pub(super) const SOURCE: &str = "standard.h";
/// This file lists the headers that the standard header includes. It exists only beside a usable
/// precompiled header.
pub(super) const INCLUDED_NAMES: &str = "included.txt";

/// GCC loads a precompiled header once. At a second `#include`, it opens the plain header in the
/// same folder, so one has to be there that leads on to the real one.
const FORWARDING_HEADER: &str = "#pragma GCC system_header\n#include_next <bits/stdc++.h>\n";

/// Makes the header, unless the cache has it. No build can see it before it is whole.
pub fn precompile(cache: &Cache, runner: &mut Runner, header: &PendingHeader) -> Result<()> {
    let made = cache.get((&header.key, None), &header.key, |out, inputs| {
        Ok(fill(out, runner, header, cache.scratch(), inputs)?)
    });
    made.map(drop).map_err(BuildError::into_error)
}

/// If the compiler cannot make a header, `out` stays without one. The cache then remembers that,
/// and no later edit tries again.
fn fill(
    out: &Path,
    runner: &mut Runner,
    header: &PendingHeader,
    scratch: &Path,
    inputs: &mut Inputs,
) -> Result<()> {
    fs::write(out.join(SOURCE), format!("#include <{STANDARD_HEADER}>\n"))?;
    let mut program =
        Program::new(&header.command).with_args(["-MD", "-MF", Compilation::MAKE_RULE]);
    program.env.clone_from(&header.variables);
    program.env.push(("TMPDIR".to_owned(), scratch.into()));
    let job = Job {
        program: &program,
        directory: out,
        limits: compiler_limits(header.time_limit),
        capture: CaptureLimit::Ends,
    };
    let run = runner.run(&job, None, &mut io::sink())?;
    if was_killed(&run) || filesystem::free_space(out) < 16 * MIB {
        bail!("the compiler was cut short, so a later build will try again");
    }

    let made = Compilation::binary_in(out);
    if !run.succeeded() || !is_made_by_gcc(&made) {
        let _ = fs::remove_file(made);
        return Ok(());
    }
    depfile::note(out, &fs::read(out.join(Compilation::MAKE_RULE))?, inputs);
    inputs.forget_files(Path::is_relative);
    let arguments = header
        .command
        .iter()
        .map(|word| word.to_string_lossy().into_owned());
    note_rivals_of_system_headers(out, &Arguments(arguments.collect()), inputs);
    fs::create_dir(out.join("bits"))?;
    fs::rename(made, out.join(format!("{STANDARD_HEADER}.gch")))?;
    fs::write(out.join(STANDARD_HEADER), FORWARDING_HEADER)?;
    fs::write(out.join(INCLUDED_NAMES), included_names(inputs).join("\n"))?;
    Ok(())
}

/// Whether something other than the judge's limits ended the compiler, or a program that it started.
fn was_killed(run: &Execution) -> bool {
    let lost_a_program = String::from_utf8_lossy(&run.stderr).contains("signal terminated program");
    run.exceeded.is_none() && (run.exit.is_killed() || lost_a_program)
}

/// Clang, which macOS calls `g++`, makes a header too, but never looks for one in an include folder.
fn is_made_by_gcc(file: &Path) -> bool {
    let mut start: [u8; 4] = [0; 4];
    File::open(file)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && &start == b"gpch"
}

/// Each `NAME` of an `#include <NAME>` in the files that the compiler read.
fn included_names(inputs: &Inputs) -> Vec<String> {
    let mut names: BTreeSet<String> = BTreeSet::new();
    for file in inputs.read() {
        let bytes = read_ordinary(file).unwrap_or_default();
        for line in String::from_utf8_lossy(&bytes).lines() {
            if let Some(("include", operand)) = directive(line)
                && let Some(bracketed) = operand.strip_prefix('<')
                && let Some((name, _)) = bracketed.split_once('>')
            {
                names.insert(name.to_owned());
            }
        }
    }
    names.into_iter().collect()
}
