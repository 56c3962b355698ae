//! Describes JavaScript on Node.js as a [`Family`]: its default settings, what its programs import,
//! and what their crashes look like.
//!
//! Compiling only checks the syntax, and writes a small script that node loads before the program.

use std::fs;
use std::path::{Path, PathBuf};

use crate::compile::{Build, BuildError, Compilation, Inputs, Places};
use crate::error::Result;
use crate::files::unwritable;
use crate::lang::diagnostics::crash::{Crash, CrashKind, may_have_aborted};
use crate::lang::family::{Family, Import, Libraries};
use crate::lang::scan::text::quoted_parts;
use crate::process::{Exit, MIB, PLATFORM};

/// Makes writes to stdout block. Otherwise node queues what does not fit into a pipe, and
/// `process.exit` would drop that at random.
const BLOCKING_STDOUT_SCRIPT: &str =
    "const { _handle } = process.stdout; if (_handle) _handle.setBlocking(true);";

/// Lets a grader, which is the problem's code that calls the solution, import the solution under
/// any name. If the grader's `require` finds no file, it loads the solution.
const SOLUTION_AS_MODULE_SCRIPT: &str = "
const Module = require('module'), resolve = Module._resolveFilename;
Module._resolveFilename = function (name, parent, ...rest) {
    try { return resolve.call(this, name, parent, ...rest); }
    catch (error) { if (parent && parent.id === '.') return solution; throw error; }
};";

/// `node.exe` is linked with a stack of this size. If it is told that it has more, it fails at
/// once.
const WINDOWS_NODE_STACK_BYTES: u64 = 8 * MIB;

const QUOTES: [char; 3] = ['"', '\'', '`'];
/// The name of an imported module follows one of these, in quotes.
const IMPORT_KEYWORDS: [&str; 4] = ["require(", "import(", "from", "import"];
/// Node tries these endings on the name of a module.
const MODULE_ENDINGS: [&str; 7] = [
    "",
    ".js",
    ".cjs",
    ".mjs",
    ".json",
    "/index.js",
    "/package.json",
];
/// Each frame of a stack trace starts like this.
const FRAME_PREFIX: &str = "    at ";

pub const JAVASCRIPT: Family = Family {
    name: "javascript",
    default_settings: r#"
extensions = ["js", "mjs", "cjs"]
compile = ["node", "--check", "{source}"]
run = ["node", "--stack-size={stack_kib}", "--max-old-space-size={memory_mib}", "--max-semi-space-size={nursery_mib}", "-r", "{out}/blocking.cjs", "{flags}", "{source}"]
locate = ["-p", "process.execPath"]
"#,
    templates: &[("solution", include_str!("../templates/solution.js"))],
    compilers: &["node"],
    prepare,
    compile,
    parse_crash,
    libraries: Libraries::Imports(imports),
    // A file that exports something is taken for a module, which a grader has to call.
    has_main: |text| !text.contains("exports"),
    ..Family::PLAIN
};

fn prepare(_build: &Build, compilation: &mut Compilation) -> Result<()> {
    compilation.linked_stack = PLATFORM
        .linker_sets_stack_size
        .then_some(WINDOWS_NODE_STACK_BYTES);
    Ok(())
}

fn compile(
    build: &mut Build,
    compilation: &Compilation,
    out: &Path,
    inputs: &mut Inputs,
) -> Result<(), BuildError> {
    let root = build.root();
    let mut preloaded_script = BLOCKING_STDOUT_SCRIPT.to_owned();
    if compilation.grader_main.is_some() {
        let quoted_path = serde_json::json!(root.join(&compilation.entry).to_string_lossy());
        preloaded_script += &format!("const solution = {quoted_path};{SOLUTION_AS_MODULE_SCRIPT}");
    }
    fs::write(root.join(out).join("blocking.cjs"), preloaded_script)
        .map_err(|cause| unwritable(out, cause))?;

    // The nearest `package.json` says whether `.js` means an ES module, whose syntax differs.
    let source_folder = root.join(&compilation.folder);
    inputs.record_possible(
        root,
        source_folder
            .ancestors()
            .map(|folder| folder.join("package.json")),
    );
    compilation.compile(build, out, inputs)
}

fn parse_crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    let lines: Vec<&str> = stderr.lines().collect();
    if may_have_aborted(exit)
        && let Some(line) = lines.iter().find(|line| is_full_heap_message(line))
    {
        return Some(Crash::new(CrashKind::OutOfMemory, line));
    }
    // Node ends the report of an uncaught exception with its own version.
    let has_report = lines.iter().any(|line| line.starts_with("Node.js v"));
    if !has_report || *exit == Exit::Code(0) {
        return None;
    }
    let Some(trace_start) = lines.iter().position(|line| line.starts_with(FRAME_PREFIX)) else {
        return Some(Crash::new(CrashKind::Other, "an uncaught exception"));
    };
    let (before_trace, trace) = lines.split_at(trace_start);
    let error = before_trace
        .iter()
        .rfind(|line| line.contains("Error"))
        .or(before_trace.last())?;
    let users_place = trace
        .iter()
        .filter_map(|line| place_of_frame(line))
        .find(|place| place.contains(':') && !place.starts_with("node:"));
    Some(Crash::with_place(kind_of_error(error), error, users_place))
}

fn is_full_heap_message(line: &str) -> bool {
    line.starts_with("FATAL ERROR: ") && line.ends_with("out of memory")
}

/// Returns the place in a line such as `at f (a.js:1:7)` or `at a.js:1:7`.
fn place_of_frame(line: &str) -> Option<&str> {
    let frame = line.strip_prefix(FRAME_PREFIX)?;
    let place = match frame.split_once(" (") {
        Some((_function, place)) => place,
        None => frame,
    };
    Some(place.trim_end_matches(')'))
}

fn kind_of_error(error: &str) -> CrashKind {
    if error.starts_with("RangeError: Maximum call stack size exceeded") {
        CrashKind::StackOverflow
    } else if error.starts_with("RangeError: Array buffer allocation failed")
        || error.starts_with("Error [ERR_WORKER_OUT_OF_MEMORY]")
    {
        CrashKind::OutOfMemory
    } else if error.starts_with("Error: Cannot find module") {
        CrashKind::Defect
    } else {
        CrashKind::Other
    }
}

/// Lists what a file imports or requires, with the files that node would try for each name.
fn imports(_places: &Places, file: &Path, text: &str) -> Vec<Import> {
    let code_lines: Vec<&str> = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"))
        .collect();
    let folder = file.with_file_name("");
    let mut imports: Vec<Import> = Vec::new();
    for line in &code_lines {
        for name in quoted_module_names(line) {
            imports.push(resolve_import(name, &folder));
        }
    }
    for line in &code_lines {
        if let Some(name) = guess_computed_path(line) {
            imports.push(resolve_import(&name, &folder));
        }
    }
    imports
}

fn quoted_module_names(line: &str) -> impl Iterator<Item = &str> {
    IMPORT_KEYWORDS
        .into_iter()
        .flat_map(|keyword| line.split(keyword).skip(1))
        .filter_map(|after_keyword| after_keyword.trim_start().strip_prefix(QUOTES))
        .filter_map(|after_quote| after_quote.split(QUOTES).next())
}

/// Guesses `./lib/a` for a line such as `require(path.join(__dirname, "lib", "a"))`.
fn guess_computed_path(line: &str) -> Option<String> {
    if !line.contains("require(") {
        return None;
    }
    let (_, rest) = line.split_once("__dirname")?;
    let parts: Vec<&str> = quoted_parts(rest, &QUOTES).collect();
    Some(format!("./{}", parts.join("/")))
}

/// Works out which files a module's name could mean, to a source in `folder`.
fn resolve_import(name: &str, folder: &Path) -> Import {
    let is_path = name.starts_with(['.', '/']);
    let searched_folders: Vec<PathBuf> = if is_path {
        vec![folder.to_owned()]
    } else {
        folder
            .ancestors()
            .map(|above| above.join("node_modules"))
            .collect()
    };
    let mut candidates: Vec<PathBuf> = Vec::new();
    for searched in searched_folders {
        for ending in MODULE_ENDINGS {
            candidates.push(searched.join(format!("{name}{ending}")));
        }
    }
    Import {
        name: name.to_owned(),
        candidates,
    }
}
