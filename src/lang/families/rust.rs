//! Rust. Its crates are handled in [`crate::lang::rust`].

use std::path::Path;

use crate::compile::{
    Build, BuildError, Compilation, Driver, GraderMain, Inputs, Variant, linked_stack, stack_option,
};
use crate::error::Result;
use crate::files::{Existing, Shown, write};
use crate::lang::crash::{Crash, CrashKind, FailedCheck, lines_from};
use crate::lang::family::{Family, Libraries};
use crate::lang::rust;
use crate::lang::warnings::asks_for_warnings;
use crate::process::Exit;

/// A template or a library sets these off in every solution.
const HARMLESS_LINTS: &str = "-Adead_code -Aunused_imports -Aunused_macros -Anonstandard_style";

pub const RUST: Family = Family {
    name: "rust",
    keys: r#"
extensions = ["rs"]
compile = ["rustc", "--edition={edition}", "--crate-name=solution", "--emit=link,dep-info={deps}", "-o", "{binary}", "{source}", "--cfg=ONLINE_JUDGE", "{flags}"]
flags = ["-O"]
static_flags = ["-Ctarget-feature=+crt-static", "-Crelocation-model=static"]
diagnostic_flags = ["-Copt-level=1", "-Cdebuginfo=1", "-Coverflow-checks=on", "-Cdebug-assertions=on"]
run = ["{binary}"]
version = ["-vV"]
"#,
    templates: &[
        ("solution", include_str!("../templates/solution.rs")),
        ("generator", include_str!("../templates/generator.rs")),
        ("checker", include_str!("../templates/checker.rs")),
        ("interactor", include_str!("../templates/interactor.rs")),
    ],
    compilers: &["rustc"],
    prepare,
    compile,
    has_main: |text| {
        let outer = text.lines().filter(|line| !line.starts_with([' ', '\t']));
        outer
            .filter_map(|line| line.split("//").next())
            .any(|code| code.contains("fn main("))
    },
    crash,
    libraries: Libraries::Crates,
    lossy_writers: &["BufWriter"],
    ..Family::PLAIN
};

fn prepare(build: &Build, compilation: &mut Compilation) -> Result<()> {
    if compilation.variant != Variant::Optimised {
        // rustc refuses `-O` beside another level.
        compilation.flags.retain(|flag| flag != "-O");
    }
    if compilation.driver == Driver::Known {
        compilation.linked_stack = linked_stack(build);
    }
    if compilation.is_adjustable() {
        let quiet = Some(HARMLESS_LINTS).filter(|_| !asks_for_warnings(compilation.language));
        let symbols = match compilation.variant {
            Variant::Inspectable => {
                "-Copt-level=0 -Cdebuginfo=2 -Coverflow-checks=off -Cdebug-assertions=off"
            }
            Variant::Debug => "-Cdebuginfo=2",
            _ => "",
        };
        let flags = quiet
            .into_iter()
            .chain([symbols])
            .flat_map(str::split_whitespace);
        compilation.added_flags.extend(flags.map(Into::into));
    }
    compilation.values.set(
        "edition",
        [rust::edition(build.root(), build.request.settings)?],
    );
    Ok(())
}

/// A grader takes the solution in as the module that it declares and has no file for. Without
/// one, the two are as if in one file.
fn compile(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let stack = stack_option(build, compilation, "-vV")?;
    // With the GNU toolchain, rustc links through gcc.
    let passed_on = |it: String| {
        if it.starts_with('/') {
            it
        } else {
            format!("-Wl,{it}")
        }
    };
    let compilation =
        &compilation.with_flags(stack.map(|it| format!("-Clink-arg={}", passed_on(it))));
    let Some(GraderMain { path, text }) = &compilation.grader_main else {
        return rust::compile_with_crates(build, compilation, out, inputs);
    };
    let root = build.root();
    let (grader, solution) = (root.join(path), root.join(&compilation.entry));
    let mut has_module = false;
    let mut placed = |line: &str| {
        let declared = line.trim_start_matches("pub ").strip_prefix("mod ");
        let Some((name, _)) = declared.and_then(|rest| rest.split_once(';')) else {
            return line.to_owned();
        };
        let own =
            Some(grader.with_file_name(name.trim()).with_extension("rs")).filter(|it| it.is_file());
        has_module |= own.is_none();
        format!("#[path = {:?}] {line}", own.as_ref().unwrap_or(&solution))
    };
    let mut joined: String = text.split_inclusive('\n').map(&mut placed).collect();
    if !has_module {
        joined += &format!("\ninclude!({solution:?});\n");
    }
    let copy = Compilation {
        entry: out.join("grader.rs"),
        ..compilation.clone()
    };
    write(
        &root.join(&copy.entry),
        joined.as_bytes(),
        Existing::Replace,
    )?;
    rust::compile_with_crates(build, &copy, out, inputs).map_err(|failure| match failure {
        BuildError::DoesNotCompile(said) => {
            let said = said.replace(&copy.entry.shown(), &path.shown());
            BuildError::DoesNotCompile(said.replace(&root.join("").shown(), ""))
        }
        unable => unable,
    })
}

fn crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    let is_thread = |line: &str, verb: &str| line.contains("thread '") && line.contains(verb);
    for line in stderr.lines().filter(|_| exit.is_killed()) {
        if is_thread(line, " has overflowed its stack") {
            return Some(Crash::new(CrashKind::StackOverflow, line));
        } else if line.contains("memory allocation of ") && line.ends_with(" bytes failed") {
            return Some(Crash::new(CrashKind::OutOfMemory, line));
        }
    }
    let report = lines_from(stderr, |line| {
        is_thread(line, " panicked at ") && line.ends_with(':')
    })?;
    let place = report[0]
        .split_once(" panicked at ")?
        .1
        .trim_end_matches(':');
    let detail = report.get(1).copied().unwrap_or_default();
    let fault = if detail.contains("overflow") {
        "overflow"
    } else {
        "panic"
    };
    let check = Some(FailedCheck {
        fault,
        detail: detail.to_owned(),
        report: report.join("\n"),
    });
    let trace_at = stderr.find("\nstack backtrace:\n");
    Some(Crash {
        check,
        trace_at,
        ..Crash::new(CrashKind::Other, format!("panicked at {place}: {detail}"))
    })
}
