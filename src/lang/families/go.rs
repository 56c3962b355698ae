//! Go.

use std::path::Path;

use crate::compile::{Build, BuildError, Compilation, Inputs, Places, Variant};
use crate::error::Result;
use crate::files::{Existing, Shown, read_ordinary, walk, write};
use crate::lang::crash::{Crash, CrashKind, lines_from};
use crate::lang::family::{Family, Import, Libraries};
use crate::lang::java_text::{declares_main, tokens};
use crate::process::Exit;

pub const GO: Family = Family {
    name: "go",
    keys: r#"
extensions = ["go"]
compile = ["go", "build", "-o", "{binary}", "-tags=ONLINE_JUDGE", "{flags}", "{sources}"]
run = ["{binary}"]
version = ["version"]
"#,
    templates: &[("solution", include_str!("../templates/solution.go"))],
    compilers: &["go"],
    prepare,
    compile,
    crash,
    libraries: Libraries::Imports(imports),
    has_main: |text| declares_main(text, "func"),
    lossy_writers: &["bufio.NewWriter"],
    ..Family::PLAIN
};

fn prepare(build: &Build, compilation: &mut Compilation) -> Result<()> {
    // Left alone, the collector lets the heap grow to twice what is live.
    let heap = format!("{}MiB", build.request.limits.heap_mib());
    compilation
        .run_variables
        .push(("GOMEMLIMIT".to_owned(), heap.into()));
    if build.request.variant == Variant::Inspectable && compilation.is_adjustable() {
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
    let root = build.root();
    let folder = root.join(&compilation.folder);
    let above = || folder.ancestors();
    inputs.note(
        root,
        above().flat_map(|it| ["go.mod", "go.sum", "go.work"].map(|name| it.join(name))),
    );
    // `go` does not say what it read, and may read any package of the module.
    let own = above()
        .find(|it| it.join("go.mod").is_file())
        .filter(|_| compilation.text.contains('/'));
    for module in own
        .into_iter()
        .chain(compilation.text.contains("\"./").then_some(&*folder))
    {
        let entries = walk(module, |inner| {
            !build.builder.places.cache.starts_with(inner)
        })?;
        let packages = entries
            .iter()
            .filter(|it| compilation.language.owns(&it.path));
        inputs.note(
            root,
            packages.flat_map(|it| [it.path.clone(), it.path.with_file_name("")]),
        );
    }
    if build.request.source.grader.is_none() {
        return compilation.compile(build, out, inputs);
    }
    // `go` wants a program's files in one folder. The first line keeps each one's real name.
    let mut copy = compilation.clone();
    for (source, number) in copy.sources.iter_mut().zip(1..) {
        let real = root.join(&*source);
        let text = [
            format!("//line {}:1\n", real.shown()).into_bytes(),
            read_ordinary(&real)?,
        ];
        *source = out.join(format!("part{number}.go"));
        write(&root.join(&*source), &text.concat(), Existing::Replace)?;
    }
    copy.compile(build, out, inputs)
}

/// Those that come through a `go.mod`: the module's own packages, and those that it requires.
fn imports(places: &Places, file: &Path, text: &str) -> Vec<Import> {
    let file = places.root.join(file);
    let Some(manifest) = file
        .ancestors()
        .map(|it| it.join("go.mod"))
        .find(|it| it.is_file())
    else {
        return Vec::new();
    };
    let manifest_text =
        String::from_utf8_lossy(&read_ordinary(&manifest).unwrap_or_default()).into_owned();
    let modules = || {
        manifest_text
            .split_whitespace()
            .filter(|word| *word != "go")
    };
    let all = tokens(text);
    let heading = all
        .iter()
        .take_while(|token| !matches!(token.text, "func" | "var" | "const" | "type"));
    let names = heading.filter_map(|token| token.text.strip_prefix('"')?.strip_suffix('"'));
    let own = names.filter(|name| modules().any(|module| Path::new(name).starts_with(module)));
    own.map(|name| Import {
        name: name.to_owned(),
        candidates: vec![manifest.clone()],
    })
    .collect()
}

fn crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    let is_cause = |line: &str| line.starts_with("panic: ") || line.starts_with("fatal error: ");
    let report = lines_from(stderr, is_cause).filter(|_| *exit == Exit::Code(2))?;
    let trace = report
        .iter()
        .position(|line| line.starts_with("goroutine "))?;
    let kind = match report[0] {
        "fatal error: stack overflow" => CrashKind::StackOverflow,
        fatal if fatal.starts_with("fatal") && fatal.ends_with("out of memory") => {
            CrashKind::OutOfMemory
        }
        _ => CrashKind::Other,
    };
    // A frame is a function's name, and its place on the next line.
    let frame = report[trace..]
        .windows(2)
        .find(|frame| frame[0].starts_with("main."));
    let place = frame.map(|frame| frame[1].trim().split(" +0x").next().unwrap_or_default());
    let place = place
        .map(|place| format!(", at {place}"))
        .unwrap_or_default();
    Some(Crash::new(kind, format!("{}{place}", report[0])))
}
