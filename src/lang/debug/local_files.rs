//! Makes sure that a debug build reads the test case, and not a file that its source names.
//!
//! A debug build defines `LOCAL` in place of `ONLINE_JUDGE`. But many contestants' templates switch
//! to *local files*, such as `input.txt`, when `LOCAL` is defined or `ONLINE_JUDGE` is not. Those
//! two names are called *switches* here. The files are not there when a case is judged, so such a
//! build keeps `ONLINE_JUDGE`.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::wrapper_headers::Freopen;
use crate::compile::Compilation;
use crate::files::Shown;
use crate::lang::headers::own_files::OwnFile;
use crate::lang::scan::c::{Directive, parse_directive};
use crate::lang::scan::text::{
    contains_any, quoted_parts, read_text, split_identifiers, starts_with_any,
};
use crate::settings::Settings;

const QUOTES: [char; 2] = ['"', '\''];
const DATA_EXTENSIONS: [&str; 6] = ["txt", "in", "inp", "out", "ans", "dat"];
/// The calls and types that open a file in the built-in languages. The first is Java's way to read
/// a string as if it were a file.
const FILE_OPENERS: [&str; 10] = [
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

/// Keeps `ONLINE_JUDGE` if the source or one of its `libraries` both mentions a switch and opens a
/// file. This serves languages with no preprocessor, where the two may be far apart.
pub fn avoid_local_files(
    root: &Path,
    compilation: &mut Compilation,
    libraries: &BTreeSet<PathBuf>,
) {
    let entry = compilation.entry.clone();
    for file in std::iter::once(&entry).chain(libraries) {
        if let Some(text) = read_text(&root.join(file))
            && let Some(line_number) = first_line_with_local_file(&text)
        {
            keep_online_judge(
                compilation,
                file.strip_prefix(root).unwrap_or(file),
                line_number,
            );
            return;
        }
    }
}

/// Returns the number of the first line that opens a file, if the text also mentions a switch.
fn first_line_with_local_file(text: &str) -> Option<usize> {
    // Code that first checks whether its file exists does no harm, since the file is not there.
    let looks_first = contains_any(text, &["exists(", "existsSync(", "isfile("]);
    if !mentions_a_switch(text) || looks_first {
        return None;
    }
    let is_comment = |line: &str| starts_with_any(line.trim_start(), &["//", "# "]);
    let index = text
        .lines()
        .position(|line| !is_comment(line) && opens_a_file(line))?;
    Some(index + 1)
}

/// Keeps `ONLINE_JUDGE` if C or C++ changes its input or output under an `#if` that tests a switch.
///
/// The usual template does that with `freopen` alone, and there is a gentler remedy for it: to make
/// `freopen` harmless, which keeps both the debug output and the case. The result says whether to
/// apply that remedy.
pub fn avoid_local_files_in_c(
    compilation: &mut Compilation,
    own_files: &[OwnFile],
    settings: &Settings,
) -> Freopen {
    // Some problems have the solution read and write files, such as `gates.in`. `freopen` has to
    // work then, so it cannot be made harmless.
    let problem_files: Vec<&String> = settings
        .input_file
        .iter()
        .chain(&settings.output_file)
        .collect();
    for file in own_files {
        let uses_freopen = file.code.contains("freopen");
        let needs_online_judge = |line: &str| {
            if !problem_files.is_empty() {
                return opens_a_file(line)
                    || line.contains("freopen")
                    || quotes_a_stem(line, &problem_files);
            }
            // Beside `freopen`, an `if (fopen(...))` only tests whether the file is there.
            let only_tests_for_file = uses_freopen && line.contains("if") && line.contains("fopen");
            opens_a_file(line) && !line.contains("freopen") && !only_tests_for_file
        };
        if let Some(line_number) = first_switched_line(&file.code, needs_online_judge) {
            keep_online_judge(compilation, &file.path, line_number);
            return Freopen::Redirects;
        }
    }
    let may_switch_with_freopen = own_files.iter().any(|file| mentions_a_switch(&file.code))
        && own_files.iter().any(|file| file.code.contains("freopen"));
    if problem_files.is_empty() && may_switch_with_freopen {
        Freopen::KeepsStandardStreams
    } else {
        Freopen::Redirects
    }
}

/// Makes the build define `ONLINE_JUDGE` after all, and tells the user which line is the reason.
fn keep_online_judge(compilation: &mut Compilation, file: &Path, line_number: usize) {
    compilation.is_local = false;
    compilation.notices.push(format!(
        "this debug build keeps ONLINE_JUDGE and has no LOCAL, since {}:{line_number} might otherwise use other input or output than the case's",
        file.shown().trim_start_matches("./")
    ));
}

fn mentions_a_switch(text: &str) -> bool {
    split_identifiers(text).any(|word| word == "ONLINE_JUDGE" || word == "LOCAL")
}

/// Returns the number of the first line that `is_wanted`, in any branch of an `#if` that tests a
/// switch.
fn first_switched_line(code: &str, is_wanted: impl Fn(&str) -> bool) -> Option<usize> {
    // This has an entry for each open `#if`, which says whether it tests a switch.
    let mut open_conditions: Vec<bool> = Vec::new();
    for (index, line) in code.lines().enumerate() {
        match parse_directive(line) {
            Some(Directive {
                name: "if" | "ifdef" | "ifndef",
                operand,
            }) => {
                open_conditions.push(mentions_a_switch(operand));
            }
            Some(Directive {
                name: "elif",
                operand,
            }) => {
                if let Some(tests_a_switch) = open_conditions.last_mut() {
                    *tests_a_switch |= mentions_a_switch(operand);
                }
            }
            Some(Directive { name: "endif", .. }) => {
                open_conditions.pop();
            }
            // `#include <fstream>` opens nothing.
            Some(Directive {
                name: "include", ..
            }) => {}
            _ if open_conditions.contains(&true) && is_wanted(line) => return Some(index + 1),
            _ => {}
        }
    }
    None
}

fn opens_a_file(line: &str) -> bool {
    let opens_by_name = contains_any(line, &["open(\"", "open('"]) && !line.contains("/dev/");
    opens_by_name
        || quoted_parts(line, &QUOTES).any(is_data_file_name)
        || contains_any(line, &FILE_OPENERS)
}

fn is_data_file_name(name: &str) -> bool {
    let Some((_, extension)) = name.rsplit_once('.') else {
        return false;
    };
    DATA_EXTENSIONS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
}

/// Tells whether the line quotes a file's name without its extension, as `setIO("gates")` does.
fn quotes_a_stem(line: &str, files: &[&String]) -> bool {
    quoted_parts(line, &QUOTES).any(|quoted| {
        files
            .iter()
            .any(|file| Path::new(file).file_stem() == Some(quoted.as_ref()))
    })
}
