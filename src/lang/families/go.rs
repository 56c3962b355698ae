//! Describes Go as a [`Family`]: its default settings, how its programs are built, what they
//! import, and what their crashes look like.

use std::path::{Path, PathBuf};

use crate::compile::{Build, BuildError, Compilation, Inputs, Places, Variant};
use crate::error::Result;
use crate::files::{Existing, Shown, read_regular_file, walk, write};
use crate::lang::diagnostics::crash::{Crash, CrashKind, lines_from};
use crate::lang::family::{Family, Import, Libraries};
use crate::lang::scan::java::{declares_main, tokens};
use crate::lang::scan::text::{read_text, text_before};
use crate::process::Exit;

/// A Go program exits with this status after a panic or a fatal error.
const CRASH_STATUS: i32 = 2;

pub const GO: Family = Family {
    name: "go",
    default_settings: r#"
extensions = ["go"]
compile = ["go", "build", "-o", "{binary}", "-tags=ONLINE_JUDGE", "{flags}", "{sources}"]
run = ["{binary}"]
version = ["version"]
"#,
    templates: &[("solution", include_str!("../templates/solution.go"))],
    compilers: &["go"],
    prepare,
    compile,
    parse_crash,
    libraries: Libraries::Imports(imports),
    has_main: |text| declares_main(text, "func"),
    lossy_writers: &["bufio.NewWriter"],
    ..Family::PLAIN
};

fn prepare(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // Without a limit, the garbage collector lets the heap grow to twice the size of the live data.
    let heap_limit = format!("{}MiB", build.request.limits.heap_mib());
    compilation
        .run_variables
        .push(("GOMEMLIMIT".to_owned(), heap_limit.into()));
    if build.request.variant == Variant::Inspectable && compilation.is_adjustable() {
        // A debugger needs a program that is neither optimised nor inlined.
        compilation.added_flags.push("-gcflags=-N -l".into());
    }
    Ok(())
}

fn compile(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    record_possible_inputs(build, compilation, inputs)?;
    if build.request.source.grader.is_none() {
        return compilation.compile(build, out, inputs);
    }
    // `go` wants a program's files in one folder. But the grader, which is the problem's code that
    // calls the solution, may be in a different folder from the solution.
    with_sources_copied_to(out, compilation, build.root())?.compile(build, out, inputs)
}

/// Records every file that the build could read, since `go` does not say which ones it did.
fn record_possible_inputs(
    build: &Build,
    compilation: &Compilation,
    inputs: &mut Inputs,
) -> Result<()> {
    let root = build.root();
    let source_folder = root.join(&compilation.folder);
    for folder in source_folder.ancestors() {
        inputs.record_possible(
            root,
            ["go.mod", "go.sum", "go.work"].map(|name| folder.join(name)),
        );
    }

    // A source may import any package of its module, but only by a path with a slash in it.
    let mut importable_trees: Vec<PathBuf> = Vec::new();
    if compilation.text.contains('/')
        && let Some(module_folder) = enclosing_module(&source_folder)
    {
        importable_trees.push(module_folder.to_owned());
    }
    let has_relative_import = compilation.text.contains("\"./");
    if has_relative_import {
        importable_trees.push(source_folder);
    }
    for tree in importable_trees {
        let is_outside_cache = |folder: &Path| !build.builder.places.cache.starts_with(folder);
        for entry in walk(&tree, is_outside_cache)? {
            if compilation.language.owns(&entry.path) {
                // The folder is recorded too, since a new file in it would join the package.
                let package_folder = entry.path.with_file_name("");
                inputs.record_possible(root, [entry.path, package_folder]);
            }
        }
    }
    Ok(())
}

/// Returns the nearest folder at or above `path` that has a `go.mod`.
fn enclosing_module(path: &Path) -> Option<&Path> {
    path.ancestors()
        .find(|folder| folder.join("go.mod").is_file())
}

/// Copies the sources into `out`, and returns the compilation of the copies.
fn with_sources_copied_to<'a>(
    out: &Path,
    original: &Compilation<'a>,
    root: &Path,
) -> Result<Compilation<'a>> {
    let mut compilation = original.clone();
    for (index, source) in compilation.sources.iter_mut().enumerate() {
        let real_path = root.join(&*source);
        // With this first line, errors and stack traces name the real file.
        let mut text = format!("//line {}:1\n", real_path.shown()).into_bytes();
        text.extend(read_regular_file(&real_path)?);
        *source = out.join(format!("part{}.go", index + 1));
        write(&root.join(&*source), &text, Existing::Replace)?;
    }
    Ok(compilation)
}

/// Lists the imports that come through a `go.mod`: the module's own packages, and those that it
/// requires. The only candidate file that is given for each is the `go.mod` itself.
fn imports(places: &Places, file: &Path, text: &str) -> Vec<Import> {
    let file = places.root.join(file);
    let Some(module_folder) = enclosing_module(&file) else {
        return Vec::new();
    };
    let manifest = module_folder.join("go.mod");
    let manifest_text = read_text(&manifest).unwrap_or_default();
    // Any word may name a module, except the `go` of `go 1.22`, which would match `go/ast`.
    let modules: Vec<&str> = manifest_text
        .split_whitespace()
        .filter(|word| *word != "go")
        .collect();

    let mut imports: Vec<Import> = Vec::new();
    for token in tokens(text) {
        // The imports are the only strings before the first declaration.
        if matches!(token.text, "func" | "var" | "const" | "type") {
            break;
        }
        if let Some(quoted) = token.text.strip_prefix('"')
            && let Some(name) = quoted.strip_suffix('"')
            && modules
                .iter()
                .any(|module| Path::new(name).starts_with(module))
        {
            imports.push(Import {
                name: name.to_owned(),
                candidates: vec![manifest.clone()],
            });
        }
    }
    imports
}

fn parse_crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    if *exit != Exit::Code(CRASH_STATUS) {
        return None;
    }
    let report = lines_from(stderr, |line| {
        line.starts_with("panic: ") || line.starts_with("fatal error: ")
    })?;
    let cause = report[0];
    let kind = if cause == "fatal error: stack overflow" {
        CrashKind::StackOverflow
    } else if cause.starts_with("fatal") && cause.ends_with("out of memory") {
        CrashKind::OutOfMemory
    } else {
        CrashKind::Other
    };
    let trace_start = report
        .iter()
        .position(|line| line.starts_with("goroutine "))?;
    Some(Crash::with_place(
        kind,
        cause,
        first_place_in_main(&report[trace_start..]),
    ))
}

/// Returns the place of the innermost frame in the package `main`. A frame is a line with the
/// function's name, and then one such as `/w/a.go:7 +0x1d`.
fn first_place_in_main<'a>(trace: &[&'a str]) -> Option<&'a str> {
    let name_index = trace.iter().position(|line| line.starts_with("main."))?;
    let place_line = trace.get(name_index + 1)?;
    Some(text_before(place_line.trim(), " +0x"))
}
