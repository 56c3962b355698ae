//! Keeps a debug build reading the case, where a template would read files of its own.
//!
//! Many templates switch to files such as `input.txt` when `LOCAL` is defined or `ONLINE_JUDGE` is
//! not. Those files are not there when a case is judged, so such a build keeps `ONLINE_JUDGE`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use crate::compile::Compilation;
use crate::files::{Shown, read_ordinary};
use crate::lang::c_text::directive;
use crate::lang::headers::OwnFile;
use crate::settings::Settings;

const DATA_EXTENSIONS: [&str; 6] = ["txt", "in", "inp", "out", "ans", "dat"];
/// The names of calls and types that open a file or text in its place, in the built-in languages.
const OPENERS: [&str; 10] = [
    "ByteArrayInputStream(",
    "fstream",
    "fopen(",
    "FileReader(",
    "FileWriter(",
    "File(",
    "File::open(",
    "File::create(",
    "os.Open(",
    "os.Create(",
];

/// For a language with no preprocessor, where the test and the file may be far apart. `libraries`
/// are the files that the source may import.
pub fn keep_off_local_files(
    root: &Path,
    compilation: &mut Compilation,
    libraries: &BTreeSet<PathBuf>,
) {
    for file in [compilation.entry.clone()].iter().chain(libraries) {
        let Ok(bytes) = read_ordinary(&root.join(file)) else {
            continue;
        };
        if let Some(number) = first_local_file(&String::from_utf8_lossy(&bytes)) {
            let file = file.strip_prefix(root).unwrap_or(file);
            return keep_online_judge(compilation, file, number);
        }
    }
}

/// The number of the first line that may use a file in a local run only.
fn first_local_file(text: &str) -> Option<usize> {
    // A template that looks for its file first does no harm where there is none.
    let looks_first = ["exists(", "existsSync(", "isfile("]
        .iter()
        .any(|call| text.contains(call));
    if !mentions_a_switch(text) || looks_first {
        return None;
    }
    let is_comment =
        |line: &str| line.trim_start().starts_with("//") || line.trim_start().starts_with("# ");
    let index = text
        .lines()
        .position(|line| !is_comment(line) && opens_a_file(line))?;
    Some(index + 1)
}

/// For C and C++. Returns whether `freopen` should leave the standard streams alone, which lets the
/// usual template keep both its debug output and the case.
pub fn keep_c_off_local_files(
    compilation: &mut Compilation,
    own: &[OwnFile],
    settings: &Settings,
) -> bool {
    let problem_files: Vec<&String> = settings
        .input_file
        .iter()
        .chain(&settings.output_file)
        .collect();
    for file in own {
        let reopens = file.code.contains("freopen");
        let changes_files = |line: &str| {
            if !problem_files.is_empty() {
                return opens_a_file(line)
                    || line.contains("freopen")
                    || names_any(line, &problem_files);
            }
            // Beside `freopen`, a call of `fopen` only tests whether the file is there.
            let is_harmless = line.contains("freopen")
                || reopens && line.contains("if") && line.contains("fopen");
            opens_a_file(line) && !is_harmless
        };
        if let Some(number) = first_switched_line(&file.code, changes_files) {
            keep_online_judge(compilation, &file.path, number);
            return false;
        }
    }
    problem_files.is_empty()
        && own.iter().any(|file| mentions_a_switch(&file.code))
        && own.iter().any(|file| file.code.contains("freopen"))
}

fn keep_online_judge(compilation: &mut Compilation, file: &Path, line_number: usize) {
    compilation.is_local = false;
    compilation.notices.push(format!(
        "this debug build keeps ONLINE_JUDGE and has no LOCAL, since {}:{line_number} might otherwise use other input or output than the case's",
        file.shown().trim_start_matches("./")
    ));
}

fn mentions_a_switch(text: &str) -> bool {
    let mut words = text.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
    words.any(|word| word == "ONLINE_JUDGE" || word == "LOCAL")
}

/// The number of the first line that `is_wanted`, in any branch of an `#if` that tests a switch.
fn first_switched_line(code: &str, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
    // This has an entry for each open `#if`, which says whether it tests a switch.
    let mut conditions: Vec<bool> = Vec::new();
    for (index, line) in code.lines().enumerate() {
        match directive(line) {
            Some(("if" | "ifdef" | "ifndef", test)) => conditions.push(mentions_a_switch(test)),
            Some(("elif", test)) => {
                if let Some(tests_a_switch) = conditions.last_mut() {
                    *tests_a_switch |= mentions_a_switch(test);
                }
            }
            Some(("endif", _)) => drop(conditions.pop()),
            Some(("include", _)) => {}
            _ if conditions.contains(&true) && is_wanted(line) => return Some(index + 1),
            _ => {}
        }
    }
    None
}

fn quoted_parts(line: &str) -> impl Iterator<Item = &str> {
    line.split(['"', '\'']).skip(1).step_by(2)
}

fn opens_a_file(line: &str) -> bool {
    let is_data_file = |name: &str| {
        let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension);
        DATA_EXTENSIONS
            .iter()
            .any(|known| known.eq_ignore_ascii_case(extension))
    };
    let opens_by_name =
        (line.contains("open(\"") || line.contains("open('")) && !line.contains("/dev/");
    opens_by_name
        || quoted_parts(line).any(is_data_file)
        || OPENERS.iter().any(|name| line.contains(name))
}

/// Whether the line quotes a file's name without its extension, as `setIO("gates")` does.
fn names_any(line: &str, files: &[&String]) -> bool {
    quoted_parts(line).any(|quoted| {
        files
            .iter()
            .any(|file| Path::new(file).file_stem() == Some(quoted.as_ref()))
    })
}
