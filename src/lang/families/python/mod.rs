//! Describes Python and PyPy. Each is a [`Family`]: a language's default settings, with the code
//! that prepares its programs and reads their crashes. Compiling only checks the syntax.
//!
//! - `start_up` makes Python load `sitecustomize.py`, which controls what a program can import.
//! - `imports` works out which of the user's files a program may import.
//! - `crash` reads tracebacks.
//! - `edits` lists the small edits of a source.

mod crash;
mod edits;
mod imports;
mod start_up;

pub use imports::added_folders;
pub use start_up::ANSWER_GUARD;

use crate::compile::{Build, Compilation};
use crate::error::Result;
use crate::lang::family::{Family, Libraries};
use crate::lang::scan::python::is_python_2;
use crate::lang::scan::text::{
    contains_any, file_name, shebang_line, starts_with_any, text_before,
};
use crate::process::Limits;
use crate::shortcuts;

/// PyPy collects garbage whenever its heap has grown by this fraction of what it may use.
const PYPY_HEAP_GROWTH_DIVISOR: u64 = 8;

pub const PYTHON: Family = Family {
    name: "python",
    default_settings: r#"
extensions = ["py", "py3"]
compile = ["python3", "-I", "-S", "-X", "utf8", "-c", "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')", "{source}"]
run = ["python3", "-B", "-X", "utf8", "{flags}", "{source}"]
locate = ["-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
"#,
    templates: &[
        ("solution", include_str!("../../templates/solution.py")),
        ("generator", include_str!("../../templates/generator.py")),
        ("checker", include_str!("../../templates/checker.py")),
        ("interactor", include_str!("../../templates/interactor.py")),
    ],
    compilers: &["python", "pypy"],
    prepare,
    parse_crash: crash::parse_crash,
    libraries: Libraries::Modules(imports::imports_with_candidates),
    has_main,
    is_outdated: is_python_2,
    editing: Some(&edits::EDITING),
    ..Family::PLAIN
};

pub const PYPY: Family = Family {
    name: "pypy",
    default_settings: r#"
extensions = ["pypy"]
shebangs = ["pypy3", "pypy"]
compile = ["pypy3", "-I", "-S", "-X", "utf8", "-c", "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')", "{source}"]
run = ["pypy3", "-B", "-X", "utf8", "{flags}", "{source}"]
locate = ["-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
"#,
    ..PYTHON
};

fn prepare(build: &Build, compilation: &mut Compilation) -> Result<()> {
    let request = build.request;
    let run_command = &compilation.language.run;
    let asks_for_pypy = shebang_line(&compilation.text).is_some_and(|line| line.contains("pypy"));
    let runs_pypy = run_command.iter().any(|word| word.contains("pypy"));
    if asks_for_pypy && !runs_pypy {
        compilation.notices.push(
            "its first line asks for PyPy, but it ran without: put `pypy3` on the PATH".to_owned(),
        );
    }
    start_up::install_start_up_script(build, compilation)?;
    tune_pypy_collector(compilation, request.limits);
    // A tool, such as a checker or a generator, is not judged by its time. So if it is one file, it
    // may save the start-up time by running in a fork of an interpreter that is running already.
    // The same goes for the edited copies of a solution, which are run thousands of times.
    compilation.starts_warm = shortcuts::are_allowed()
        && (request.is_tool || request.edited.is_some())
        && !request.source.path.is_dir()
        && only_runs_the_script(run_command);
    Ok(())
}

/// Tells PyPy's collector how much memory there is. By default it goes by the size of the
/// processor's cache and of the machine's memory, whatever the memory limit is.
fn tune_pypy_collector(compilation: &mut Compilation, limits: Limits) {
    let max_growth_mib = limits.heap_mib().div_ceil(PYPY_HEAP_GROWTH_DIVISOR);
    let mut set = |name: &str, value: &str| {
        compilation
            .run_variables
            .push((name.to_owned(), value.into()))
    };
    set("PYPY_GC_NURSERY", &format!("{}MB", limits.nursery_mib()));
    set("PYPY_GC_INCREMENT_STEP", "1GB");
    set("PYPY_GC_MAX_DELTA", &format!("{max_growth_mib}MB"));
}

/// Tells whether a command is no more than an interpreter, its options and the script.
fn only_runs_the_script(run_command: &[String]) -> bool {
    let [interpreter, options @ .., script] = run_command else {
        return false;
    };
    let runs_other_code =
        |word: &String| matches!(word.as_str(), "-m" | "-c" | "--") || word.ends_with(".py");
    starts_with_any(file_name(interpreter), PYTHON.compilers)
        && !options.iter().any(runs_other_code)
        && script == "{source}"
}

/// Guesses whether a file is a program, or only defines things for the problem's grader to call.
fn has_main(text: &str) -> bool {
    // Comments and debug output say nothing about that.
    let code_lines: Vec<&str> = text
        .lines()
        .map(|line| text_before(line, "#"))
        .filter(|line| !line.contains("stderr"))
        .collect();
    let mentions = |parts: &[&str]| code_lines.iter().any(|line| contains_any(line, parts));
    let reads_input = mentions(&["input(", "stdin", "open(0", "read(0"]);
    let writes_output = mentions(&["print(", "stdout", "write(1"]);
    let defines_something = mentions(&["def ", "class ", "lambda", "="]);
    mentions(&["__main__"]) || (reads_input && writes_output) || !defines_something
}
