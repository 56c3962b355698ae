//! Python.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::compile::{Build, Compilation, Places, folders_in};
use crate::error::Result;
use crate::files::read_ordinary;
use crate::lang::crash::{Crash, CrashKind, file_name};
use crate::lang::family::{Family, Import, Libraries};
use crate::lang::python_text::{self, Imported, is_standard};
use crate::lang::reach::reachable;
use crate::process::Exit;
use crate::process::filesystem::real_path;
use crate::shortcuts;
use crate::text::clip;

const START_UP: &str = include_str!("../sitecustomize.py");

/// This variable makes `sitecustomize.py` refuse writes to the answers of a workspace.
pub const ANSWER_GUARD: &str = "JUDGE_PYTHON_GUARDED";

pub const PYTHON: Family = Family {
    name: "python",
    keys: r#"
extensions = ["py", "py3"]
compile = ["python3", "-I", "-S", "-X", "utf8", "-c", "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')", "{source}"]
run = ["python3", "-B", "-X", "utf8", "{flags}", "{source}"]
locate = ["-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
"#,
    templates: &[
        ("solution", include_str!("../templates/solution.py")),
        ("generator", include_str!("../templates/generator.py")),
        ("checker", include_str!("../templates/checker.py")),
        ("interactor", include_str!("../templates/interactor.py")),
    ],
    compilers: &["python", "pypy"],
    prepare,
    crash,
    libraries: Libraries::Modules(imports),
    has_main,
    is_outdated: python_text::is_python_2,
    ..Family::PLAIN
};

pub const PYPY: Family = Family {
    name: "pypy",
    keys: r#"
extensions = ["pypy"]
shebangs = ["pypy3", "pypy"]
compile = ["pypy3", "-I", "-S", "-X", "utf8", "-c", "import sys; sys.tracebacklimit = 0; compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')", "{source}"]
run = ["pypy3", "-B", "-X", "utf8", "{flags}", "{source}"]
locate = ["-I", "-X", "utf8", "-c", "import sys; print(sys.executable)"]
"#,
    ..PYTHON
};

fn prepare(build: &Build, compilation: &mut Compilation) -> Result<()> {
    let (builder, root) = (build.builder, build.root());
    let shebang = compilation
        .text
        .lines()
        .next()
        .filter(|line| line.starts_with("#!"));
    let runs_pypy = compilation
        .language
        .run
        .iter()
        .any(|word| word.contains("pypy"));
    if shebang.is_some_and(|line| line.contains("pypy")) && !runs_pypy {
        compilation.notices.push(
            "its first line asks for PyPy, but it ran without: put `pypy3` on the PATH".to_owned(),
        );
    }
    let script = builder.cache.file_with("sitecustomize.py", START_UP)?;
    let users = folders_in("PYTHONPATH")
        .into_iter()
        .filter(|_| build.request.online.is_none());
    let own = [builder.listable(script.parent().unwrap_or(root))?]
        .into_iter()
        .chain(users);
    if let Some(online) = build.request.online {
        let provided = format!("\n{}", online.terms.provides.join("\n"));
        compilation
            .run_variables
            .push(("JUDGE_PYTHON_PROVIDED".to_owned(), provided.into()));
    }
    // A program that is a folder has no siblings, and its own modules come first.
    let start = compilation
        .grader_main
        .as_ref()
        .map_or(&compilation.entry, |grader| &grader.path);
    let real = real_path(&root.join(start))?;
    let hidden = real
        .parent()
        .filter(|_| !build.request.source.path.is_dir());
    let mut folders = OsString::from(hidden.unwrap_or(Path::new("")));
    let search = build
        .search_from(&compilation.folder)
        .into_iter()
        .map(|it| root.join(it));
    for library in hidden.map(Path::to_owned).into_iter().chain(search) {
        folders.extend(["\n".as_ref(), library.components().as_path().as_os_str()]);
    }
    if let Some(grader) = &compilation.grader_main {
        // Whichever of these is neither the grader's own nor installed means the solution.
        let is_beside = |name: &str| {
            let mut folders = [grader.path.with_file_name("")]
                .into_iter()
                .chain(hidden.is_none().then(|| compilation.folder.clone()));
            folders.any(|it| root.join(it).join(name).with_extension("py").is_file())
        };
        let mut names = imported_names(&grader.text);
        names.retain(|name| !name.contains('.') && !is_beside(name));
        let mut value = root.join(&compilation.entry).into_os_string();
        value.push(format!("\n{}", names.join(" ")));
        compilation
            .run_variables
            .push(("JUDGE_PYTHON_SOLUTION".to_owned(), value));
    }
    if !build.request.is_tool && finds_own_folder(build, compilation) {
        let mut value = root.join("").into_os_string();
        value.extend(["\n".as_ref(), builder.places.cache.as_os_str()]);
        compilation
            .run_variables
            .push((ANSWER_GUARD.to_owned(), value));
    }
    compilation.starts_warm = shortcuts::are_allowed()
        && build.request.is_tool
        && hidden.is_some()
        && is_plain(&compilation.language.run);
    let limits = build.request.limits;
    let variables = [
        ("PYTHONPATH", std::env::join_paths(own)?),
        ("JUDGE_PYTHON_FOLDERS", folders),
        // Left alone, PyPy's collector goes by the machine's cache and memory, whatever the limit.
        (
            "PYPY_GC_NURSERY",
            format!("{}MB", limits.nursery_mib()).into(),
        ),
        ("PYPY_GC_INCREMENT_STEP", "1GB".into()),
        (
            "PYPY_GC_MAX_DELTA",
            format!("{}MB", limits.heap_mib().div_ceil(8)).into(),
        ),
    ];
    compilation
        .run_variables
        .extend(variables.map(|(name, value)| (name.to_owned(), value)));
    Ok(())
}

/// Only such a program is watched for writes to an answer, since watching slows some calls down.
fn finds_own_folder(build: &Build, compilation: &Compilation) -> bool {
    let (places, root) = (&build.builder.places, build.root());
    let files = reachable(root, vec![compilation.entry.clone()], |file, text| {
        imports(places, file, text)
            .into_iter()
            .flat_map(|import| import.candidates)
            .collect()
    });
    files
        .iter()
        .filter_map(|file| read_ordinary(&root.join(file)).ok())
        .any(|bytes| {
            let text = String::from_utf8_lossy(&bytes);
            ["__file__", "argv[0]", "chdir"]
                .iter()
                .any(|sign| text.contains(sign))
        })
}

/// Whether a command is an interpreter, its options and the script.
fn is_plain(run: &[String]) -> bool {
    let [interpreter, options @ .., script] = run else {
        return false;
    };
    let is_option =
        |word: &String| !matches!(word.as_str(), "-m" | "-c" | "--") && !word.ends_with(".py");
    PYTHON
        .compilers
        .iter()
        .any(|known| file_name(interpreter).starts_with(known))
        && options.iter().all(is_option)
        && script == "{source}"
}

/// A file that only defines things does not both read and print, unless behind the usual guard.
fn has_main(text: &str) -> bool {
    let code = || {
        text.lines()
            .map(|line| line.split('#').next().unwrap_or_default())
    };
    let has = |signs: &[&str]| {
        code().any(|line| !line.contains("stderr") && signs.iter().any(|it| line.contains(it)))
    };
    has(&["__main__"])
        || has(&["input(", "stdin", "open(0", "read(0"]) && has(&["print(", "stdout", "write(1"])
        || !has(&["def ", "class ", "lambda", "="])
}

fn crash(stderr: &str, exit: &Exit) -> Option<Crash> {
    if *exit == Exit::Code(2)
        && stderr.lines().count() == 1
        && stderr.contains(": can't open file ")
    {
        return Some(Crash::new(CrashKind::Defect, stderr.trim_end()));
    }
    // After a thread has run out of memory, the main one often fails for want of its result.
    let threads =
        ["Exception in thread ", "Exception ignored in thread "].map(|it| stderr.split(it).skip(1));
    let threads = threads.into_iter().flatten().filter_map(|report| {
        let mut chained = report.split("\nTraceback (most recent call last):");
        last_traceback(chained.nth(1)?)
    });
    let last = last_traceback(stderr).filter(|_| *exit != Exit::Code(0));
    last.into_iter()
        .chain(threads)
        .min_by_key(|crash| crash.kind != CrashKind::OutOfMemory)
}

fn last_traceback(text: &str) -> Option<Crash> {
    let lines: Vec<&str> = text.lines().collect();
    let frame = lines
        .iter()
        .rposition(|line| line.starts_with("  File \""))?;
    let error = lines[frame..].iter().find(|line| !line.starts_with(' '))?;
    // The user's own files have relative paths, and the standard library's do not.
    let frames = lines[..=frame]
        .iter()
        .filter_map(|line| line.strip_prefix("  File \""));
    let place = frames
        .rev()
        .min_by_key(|it| it.starts_with('<') || Path::new(it).is_absolute());
    let (path, rest) = place?.split_once("\", line ")?;
    let kind = match error.split(':').next()?.rsplit('.').next()? {
        "RecursionError" => CrashKind::RecursionLimit,
        // Before Python 3.5, it had no type of its own.
        "RuntimeError" if error.contains("maximum recursion depth") => CrashKind::RecursionLimit,
        "ModuleNotFoundError" | "ImportError" | "NameError" => CrashKind::Defect,
        // The second is NumPy's.
        "MemoryError" | "_ArrayMemoryError" => CrashKind::OutOfMemory,
        _ => CrashKind::Other,
    };
    Some(Crash::new(
        kind,
        format!(
            "{}, at {path}:{}",
            clip(error, 200),
            rest.split(',').next()?
        ),
    ))
}

/// A guess at what `sys.path.append(...)` adds: its quoted parts, from the file's folder or from above.
pub fn added_folders(file: &Path, text: &str) -> Vec<PathBuf> {
    let here = file.with_file_name("");
    let may_name_one = |line: &&str| {
        ["sys.path", "__file__", "../"]
            .iter()
            .any(|it| line.contains(it))
    };
    let mut folders: Vec<PathBuf> = Vec::new();
    for line in text
        .lines()
        .filter(may_name_one)
        .take_while(|_| text.contains("sys.path"))
    {
        let added: PathBuf = line.split(['"', '\'']).skip(1).step_by(2).collect();
        let inner = added.strip_prefix("/").unwrap_or(&added);
        folders.extend(
            here.ancestors()
                .take(4)
                .map(|it| it.join(inner))
                .chain([added.clone()]),
        );
    }
    folders
}

fn imports(places: &Places, file: &Path, text: &str) -> Vec<Import> {
    let here = file.with_file_name("");
    let folders = [
        places.search_from(&here),
        folders_in("PYTHONPATH"),
        added_folders(file, text),
    ]
    .concat();
    let import = |name: String| {
        let module = name.trim_start_matches('.');
        let bases = match name.len() - module.len() {
            0 => folders.clone(),
            dots => here
                .ancestors()
                .nth(dots - 1)
                .map(Path::to_owned)
                .into_iter()
                .collect(),
        };
        // Importing `a.b` runs `a/__init__.py` too.
        let path: PathBuf = module.split('.').collect();
        let steps = path.ancestors().filter(|step| !step.as_os_str().is_empty());
        let files = steps.flat_map(|step| [step.with_extension("py"), step.join("__init__.py")]);
        let all = files.flat_map(|it| bases.iter().map(move |base| base.join(&it)));
        Import {
            candidates: all.filter(|it| places.root.join(it) != file).collect(),
            name,
        }
    };
    imported_names(text).into_iter().map(import).collect()
}

/// Less those of the standard library.
fn imported_names(text: &str) -> Vec<String> {
    let mut names: Vec<String> = python_text::imports(text)
        .iter()
        .flat_map(Imported::names)
        .collect();
    names.retain(|name| !is_standard(name));
    names
}
