//! JavaScript, on Node.js.

use std::fs;
use std::path::{Path, PathBuf};

use crate::compile::Places;
use crate::files::unwritable;
use crate::lang::crash::{Crash, CrashKind, may_have_aborted};
use crate::lang::family::{Family, Import, Libraries};
use crate::process::{Exit, MIB, PLATFORM};

/// Node queues what does not fit into a pipe, and `process.exit` would then drop it at random.
const BLOCKING_STDOUT: &str =
    "const { _handle } = process.stdout; if (_handle) _handle.setBlocking(true);";

/// Makes a grader's `require` of a file that is not there mean the solution.
const SOLUTION_AS_MODULE: &str = "
const Module = require('module'), resolve = Module._resolveFilename;
Module._resolveFilename = function (name, parent, ...rest) {
    try { return resolve.call(this, name, parent, ...rest); }
    catch (error) { if (parent && parent.id === '.') return solution; throw error; }
};";

/// What `node.exe` is linked with. Told of more, it fails at once.
const NODES_OWN_STACK: u64 = 8 * MIB;

pub const JAVASCRIPT: Family = Family {
    name: "javascript",
    keys: r#"
extensions = ["js", "mjs", "cjs"]
compile = ["node", "--check", "{source}"]
run = ["node", "--stack-size={stack_kib}", "--max-old-space-size={memory_mib}", "--max-semi-space-size={nursery_mib}", "-r", "{out}/blocking.cjs", "{flags}", "{source}"]
locate = ["-p", "process.execPath"]
"#,
    templates: &[("solution", include_str!("../templates/solution.js"))],
    compilers: &["node"],
    prepare: |_, compilation| {
        compilation.linked_stack = PLATFORM.links_stack_in.then_some(NODES_OWN_STACK);
        Ok(())
    },
    compile: |build, compilation, out, inputs| {
        let (root, preload) = (build.root(), out.join("blocking.cjs"));
        let mut script = BLOCKING_STDOUT.to_owned();
        if compilation.grader_main.is_some() {
            let solution = serde_json::json!(root.join(&compilation.entry).to_string_lossy());
            script += &format!("const solution = {solution};{SOLUTION_AS_MODULE}");
        }
        fs::write(root.join(preload), script).map_err(|cause| unwritable(out, cause))?;
        // The nearest one says whether `.js` means a module, whose syntax differs.
        let folder = root.join(&compilation.folder);
        inputs.note(
            root,
            folder.ancestors().map(|above| above.join("package.json")),
        );
        compilation.compile(build, out, inputs)
    },
    crash,
    libraries: Libraries::Imports(imports),
    has_main: |text| !text.contains("exports"),
    ..Family::PLAIN
};

fn crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    let lines: Vec<&str> = stderr.lines().collect();
    let is_fatal =
        |line: &&&str| line.starts_with("FATAL ERROR: ") && line.ends_with("out of memory");
    if let Some(line) = lines
        .iter()
        .find(is_fatal)
        .filter(|_| may_have_aborted(exit))
    {
        return Some(Crash::new(CrashKind::OutOfMemory, line));
    }
    lines
        .iter()
        .find(|line| line.starts_with("Node.js v") && *exit != Exit::Code(0))?;
    let Some(frame) = lines.iter().position(|line| line.starts_with("    at ")) else {
        return Some(Crash::new(CrashKind::Other, "an uncaught exception"));
    };
    let places = lines[frame..]
        .iter()
        .filter_map(|line| line.strip_prefix("    at "));
    let mut places = places.map(|it| {
        it.split_once(" (")
            .map_or(it, |it| it.1)
            .trim_end_matches(')')
    });
    let place = places.find(|it| it.contains(':') && !it.starts_with("node:"));
    let place = place.map(|place| format!(", at {place}"));
    let error = lines[..frame]
        .iter()
        .rfind(|line| line.contains("Error"))
        .or(lines[..frame].last())?;
    let kinds = [
        (
            "RangeError: Maximum call stack size exceeded",
            CrashKind::StackOverflow,
        ),
        (
            "RangeError: Array buffer allocation failed",
            CrashKind::OutOfMemory,
        ),
        ("Error [ERR_WORKER_OUT_OF_MEMORY]", CrashKind::OutOfMemory),
        ("Error: Cannot find module", CrashKind::Defect),
    ];
    let kind = kinds
        .iter()
        .find(|it| error.starts_with(it.0))
        .map_or(CrashKind::Other, |it| it.1);
    Some(Crash::new(
        kind,
        format!("{error}{}", place.unwrap_or_default()),
    ))
}

fn imports(_: &Places, file: &Path, text: &str) -> Vec<Import> {
    let code = text
        .lines()
        .filter(|line| !line.trim_start().starts_with("//"));
    let after_keywords = code.clone().flat_map(|line| {
        let keywords = ["require(", "import(", "from", "import"].into_iter();
        keywords.flat_map(move |keyword| line.split(keyword).skip(1))
    });
    let quotes = ['"', '\'', '`'];
    let names = after_keywords
        .filter_map(|rest| rest.trim_start().strip_prefix(quotes)?.split(quotes).next());
    let endings = [
        "",
        ".js",
        ".cjs",
        ".mjs",
        ".json",
        "/index.js",
        "/package.json",
    ];
    let here = &file.with_file_name("");
    let import = |name: &str, bases: Vec<PathBuf>| {
        let files = bases
            .iter()
            .flat_map(|base| endings.map(|it| base.join(name.to_owned() + it)));
        Import {
            name: name.to_owned(),
            candidates: files.collect(),
        }
    };
    let named = names.map(|name| match name.starts_with(['.', '/']) {
        true => import(name, vec![here.clone()]),
        false => import(
            name,
            here.ancestors()
                .map(|above| above.join("node_modules"))
                .collect(),
        ),
    });
    // A guess at a path that is put together from `__dirname`.
    let computed = code
        .filter(|it| it.contains("require("))
        .filter_map(|line| line.split_once("__dirname"));
    let computed = computed.map(|(_, rest)| {
        let parts: Vec<&str> = rest.split(quotes).skip(1).step_by(2).collect();
        import(&format!("./{}", parts.join("/")), vec![here.clone()])
    });
    named.chain(computed).collect()
}
