//! Finds the headers that C or C++ code names, and the places where a compiler would look for them.

use std::path::{Path, PathBuf};

use crate::compile::{Arguments, folders_in};
use crate::lang::scan::c::{HEADER_DIRECTIVES, HEADER_TESTS, logical_lines, parse_directive};
use crate::settings::Language;

/// Compilers search the folders that these environment variables list.
const SEARCH_VARIABLES: [&str; 3] = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"];

/// The folders besides the system's in which a compiler looks for headers.
pub struct HeaderFolders {
    pub folders: Vec<PathBuf>,
}

impl HeaderFolders {
    /// Collects all the folders that a compiler searches when it gets these arguments.
    pub fn of_arguments(arguments: &Arguments) -> Self {
        Self::named_by(arguments, &["-iquote", "-I", "-isystem", "-idirafter"])
    }

    /// Collects only the folders whose headers would be taken in place of the system's.
    pub fn before_the_system(arguments: &Arguments) -> Self {
        Self::named_by(arguments, &["-I", "-isystem"])
    }

    /// Collects the folders that a language's own command and flags bring in.
    pub fn of_language(language: &Language, root: &Path) -> Self {
        let words = language.compile.iter().chain(&language.flags).cloned();
        Self::of_arguments(&Arguments::expand(words, root))
    }

    fn named_by(arguments: &Arguments, flags: &[&str]) -> Self {
        let mut folders: Vec<PathBuf> = arguments
            .values_of(flags)
            .into_iter()
            .map(PathBuf::from)
            .collect();
        for variable in SEARCH_VARIABLES {
            folders.extend(folders_in(variable));
        }
        Self { folders }
    }

    /// Lists every possible path of each header that `file` includes, or tests for with
    /// `__has_include`. `text` is the content of `file`.
    pub fn candidates(&self, file: &Path, text: &str) -> Vec<PathBuf> {
        let lines: Vec<String> = logical_lines(text)
            .into_iter()
            .map(|line| line.without_comments)
            .collect();
        let code = lines.join("\n");
        let operands: Vec<&str> = [include_operands(&code), has_include_operands(&code)].concat();
        let mut candidates: Vec<PathBuf> = Vec::new();
        for name in operands.into_iter().filter_map(literal_header_name) {
            candidates.push(file.with_file_name("").join(name));
            candidates.extend(self.folders.iter().map(|folder| folder.join(name)));
        }
        candidates.extend(files_embedded_by_assembler(&code));
        candidates
    }
}

/// Returns what follows each `#include`, and each directive like it.
pub fn include_operands(code: &str) -> Vec<&str> {
    code.lines()
        .filter_map(parse_directive)
        .filter(|directive| HEADER_DIRECTIVES.contains(&directive.name))
        .map(|directive| directive.operand)
        .collect()
}

/// Returns the rest of the code after each `__has_include(`, and each test like it.
pub fn has_include_operands(code: &str) -> Vec<&str> {
    let mut operands: Vec<&str> = Vec::new();
    for test in HEADER_TESTS {
        for (start, _) in code.match_indices(test) {
            // Some headers define the test as a macro, for compilers that lack it.
            let is_definition = code[..start].trim_end().ends_with("define");
            let after_test = code[start + test.len()..].trim_start();
            if !is_definition && let Some(operand) = after_test.strip_prefix('(') {
                operands.push(operand.trim_start());
            }
        }
    }
    operands
}

/// Returns the name in an operand such as `<a.h>` or `"a.h"`, or `None` if the operand is a macro.
pub fn literal_header_name(operand: &str) -> Option<&str> {
    operand
        .strip_prefix(['"', '<'])?
        .split(['"', '>', '\n'])
        .next()
}

/// Finds the `data` of each `asm(".incbin \"data\"")`. The assembler reads such a file, so the
/// compiler does not list it among those that it read.
fn files_embedded_by_assembler(code: &str) -> impl Iterator<Item = PathBuf> {
    code.split(".incbin")
        .skip(1)
        .filter_map(|operand| operand.split('"').nth(1))
        .map(|name| PathBuf::from(name.trim_end_matches('\\')))
}
