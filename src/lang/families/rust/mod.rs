//! Describes Rust as a [`Family`]: its default settings, how its programs are built, and what their
//! crashes look like. The crates that a solution uses are handled in [`crate::lang::rust`],
//! and `edits` lists the small edits of a source.

mod edits;

use std::path::Path;

use crate::compile::{
    Build, BuildError, Compilation, CompilerKind, GraderMain, Inputs, Variant, linked_stack,
    stack_option,
};
use crate::error::Result;
use crate::files::{Existing, Shown, write};
use crate::lang::diagnostics::crash::{Crash, CrashKind, FailedCheck, lines_from};
use crate::lang::diagnostics::warnings::asks_for_warnings;
use crate::lang::family::{Family, Libraries};
use crate::lang::rust::{compile_with_crates, edition};
use crate::lang::scan::text::text_before;
use crate::process::Exit;

/// These flags silence the lints that a contestant's boilerplate would trigger in every solution.
const ALLOW_HARMLESS_LINTS: [&str; 4] = [
    "-Adead_code",
    "-Aunused_imports",
    "-Aunused_macros",
    "-Anonstandard_style",
];
/// A build for a debugger is unoptimised, but behaves like the one that is judged.
const DEBUGGER_FLAGS: [&str; 4] = [
    "-Copt-level=0",
    "-Cdebuginfo=2",
    "-Coverflow-checks=off",
    "-Cdebug-assertions=off",
];
/// A source that holds many edits is built as quickly as can be, and no lint may refuse it.
const COMBINED_FLAGS: [&str; 4] = [
    "-Copt-level=0",
    "-Coverflow-checks=off",
    "-Cdebug-assertions=off",
    "--cap-lints=allow",
];

pub const RUST: Family = Family {
    name: "rust",
    default_settings: r#"
extensions = ["rs"]
compile = ["rustc", "--edition={edition}", "--crate-name=solution", "--emit=link,dep-info={deps}", "-o", "{binary}", "{source}", "--cfg=ONLINE_JUDGE", "{flags}"]
flags = ["-O"]
static_flags = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]
diagnostic_flags = ["-Copt-level=1", "-Cdebuginfo=1", "-Coverflow-checks=on", "-Cdebug-assertions=on"]
run = ["{binary}"]
version = ["-vV"]
"#,
    templates: &[
        ("solution", include_str!("../../templates/solution.rs")),
        ("generator", include_str!("../../templates/generator.rs")),
        ("checker", include_str!("../../templates/checker.rs")),
        ("interactor", include_str!("../../templates/interactor.rs")),
    ],
    compilers: &["rustc"],
    prepare,
    compile,
    has_main,
    parse_crash,
    libraries: Libraries::Crates,
    lossy_writers: &["BufWriter"],
    editing: Some(&edits::EDITING),
    ..Family::PLAIN
};

/// Looks for `fn main(` on a line that is not indented, and so is outside any module.
fn has_main(text: &str) -> bool {
    text.lines()
        .filter(|line| !line.starts_with([' ', '\t']))
        .any(|line| text_before(line, "//").contains("fn main("))
}

fn prepare(build: &Build, compilation: &mut Compilation) -> Result<()> {
    let is_combined = build.request.is_combined() && compilation.is_adjustable();
    if compilation.variant != Variant::Optimised || is_combined {
        // rustc refuses `-O` together with the `-Copt-level` that the other builds have.
        compilation.flags.retain(|flag| flag != "-O");
    }
    if compilation.compiler_kind == CompilerKind::Known {
        compilation.linked_stack = linked_stack(build);
    }
    if compilation.is_adjustable() {
        let flags = &mut compilation.added_flags;
        if !asks_for_warnings(compilation.language) {
            flags.extend(ALLOW_HARMLESS_LINTS.map(Into::into));
        }
        match compilation.variant {
            Variant::Inspectable => flags.extend(DEBUGGER_FLAGS.map(Into::into)),
            Variant::Debug => flags.push("-Cdebuginfo=2".into()),
            Variant::Optimised if is_combined => flags.extend(COMBINED_FLAGS.map(Into::into)),
            Variant::Diagnostic if is_combined => flags.push("--cap-lints=allow".into()),
            Variant::Optimised | Variant::Diagnostic => {}
        }
    }
    let edition = edition(build.root(), build.request.settings)?;
    compilation.values.set("edition", [edition]);
    Ok(())
}

fn compile(
    build: &mut Build,
    original: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let mut compilation = original.clone();
    if let Some(option) = stack_option(build, original, "-vV")? {
        // MSVC's linker takes `/STACK` directly. With the GNU toolchain, rustc links through gcc.
        let flag = if option.starts_with('/') {
            format!("-Clink-arg={option}")
        } else {
            format!("-Clink-arg=-Wl,{option}")
        };
        compilation.added_flags.push(flag.into());
    }
    match &original.grader_main {
        Some(grader) => compile_with_grader(build, compilation, grader, out, inputs),
        None => compile_with_crates(build, &compilation, out, inputs),
    }
}

/// Compiles the solution with a *grader*, which is code that the problem supplies and that has the
/// `main`. rustc takes one root file, so it gets a copy of the grader that includes the solution.
fn compile_with_grader(
    build: &mut Build,
    mut compilation: Compilation,
    grader: &GraderMain,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let root = build.root();
    let text = grader_with_solution(
        &grader.text,
        &root.join(&grader.path),
        &root.join(&compilation.entry),
    );
    compilation.entry = out.join("grader.rs");
    write(
        &root.join(&compilation.entry),
        text.as_bytes(),
        Existing::Replace,
    )?;
    match compile_with_crates(build, &compilation, out, inputs) {
        Err(BuildError::DoesNotCompile(rustc_output)) => {
            // The errors should name the files as the user knows them.
            let with_users_paths = rustc_output
                .replace(&compilation.entry.shown(), &grader.path.shown())
                .replace(&root.join("").shown(), "");
            Err(BuildError::DoesNotCompile(with_users_paths))
        }
        outcome => outcome,
    }
}

/// Returns the grader's text with a `#[path]` on each `mod name;`, so that a copy of it works from
/// any folder. A module that has no file beside the grader is the solution. If there is no such
/// module, the solution is included as if the two were one file.
fn grader_with_solution(grader_text: &str, grader_path: &Path, solution_path: &Path) -> String {
    let mut text = String::new();
    let mut solution_is_module = false;
    for line in grader_text.split_inclusive('\n') {
        if let Some(module) = declared_module(line) {
            let mut module_path = grader_path.with_file_name(module).with_extension("rs");
            if !module_path.is_file() {
                module_path = solution_path.to_owned();
                solution_is_module = true;
            }
            text += &format!("#[path = {module_path:?}] ");
        }
        text += line;
    }
    if !solution_is_module {
        text += &format!("\ninclude!({solution_path:?});\n");
    }
    text
}

/// Returns the name in a line such as `pub mod name;`.
fn declared_module(line: &str) -> Option<&str> {
    let declaration = line.trim_start_matches("pub ").strip_prefix("mod ")?;
    let (name, _) = declaration.split_once(';')?;
    Some(name.trim())
}

fn parse_crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    if exit.is_killed()
        && let Some(crash) = stderr.lines().find_map(parse_abort_message)
    {
        return Some(crash);
    }
    parse_panic(stderr)
}

/// Recognises the line that the runtime prints before it aborts for lack of stack or of memory.
fn parse_abort_message(line: &str) -> Option<Crash> {
    if line.contains("thread '") && line.contains(" has overflowed its stack") {
        Some(Crash::new(CrashKind::StackOverflow, line))
    } else if line.contains("memory allocation of ") && line.ends_with(" bytes failed") {
        Some(Crash::new(CrashKind::OutOfMemory, line))
    } else {
        None
    }
}

/// Reads `thread 'main' panicked at a.rs:2:5:`, and the message on the line after it.
fn parse_panic(stderr: &str) -> Option<Crash> {
    let report = lines_from(stderr, |line| {
        line.contains("thread '") && line.contains(" panicked at ") && line.ends_with(':')
    })?;
    let (_, place) = report[0].split_once(" panicked at ")?;
    let place = place.trim_end_matches(':');
    let message = report.get(1).copied().unwrap_or_default();
    let fault = if message.contains("overflow") {
        "overflow"
    } else {
        "panic"
    };
    Some(Crash {
        check: Some(FailedCheck {
            fault,
            detail: message.to_owned(),
            report: report.join("\n"),
        }),
        trace_start: stderr.find("\nstack backtrace:\n"),
        ..Crash::new(CrashKind::Other, format!("panicked at {place}: {message}"))
    })
}
