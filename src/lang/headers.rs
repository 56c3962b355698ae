//! Which headers C and C++ read.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::c_text::{Hide, directive, logical_lines, mask};
use super::reach::reachable;
use crate::compile::{
    Arguments, Build, BuildError, Compilation, Driver, Inputs, depfile, folders_in,
};
use crate::error::Result;
use crate::files::read_ordinary;
use crate::process::Program;
use crate::settings::Language;

const SOURCE_EXTENSIONS: [&str; 7] = ["c", "cc", "cpp", "cxx", "c++", "C", "S"];

/// The folders besides the system's in which a compiler looks for headers.
pub struct HeaderSearch(pub Vec<PathBuf>);

impl HeaderSearch {
    pub fn of(arguments: &Arguments) -> Self {
        let named = arguments.values_of(&["-iquote", "-I", "-isystem", "-idirafter"]);
        let listed = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"]
            .map(folders_in)
            .concat();
        Self(named.into_iter().map(PathBuf::from).chain(listed).collect())
    }

    /// Only the folders whose headers would be taken in place of the system's.
    pub fn before_the_system(arguments: &Arguments) -> Self {
        let named = arguments.values_of(&["-I", "-isystem"]);
        let listed = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"]
            .map(folders_in)
            .concat();
        Self(named.into_iter().map(PathBuf::from).chain(listed).collect())
    }

    pub fn of_language(language: &Language, root: &Path) -> Self {
        Self::of(&Arguments::expand(
            language.compile.iter().chain(&language.flags).cloned(),
            root,
        ))
    }

    /// Every place where a header that `text` includes, or tests for, could be.
    pub fn candidates(&self, file: &Path, text: &str) -> Vec<PathBuf> {
        let lines: Vec<String> = logical_lines(text)
            .into_iter()
            .map(|line| line.bare)
            .collect();
        let code = lines.join("\n");
        let operands = [included_in(&code), tested_in(&code)].concat();
        let folders = [&[file.with_file_name("")], &self.0[..]].concat();
        let mut places: Vec<PathBuf> = Vec::new();
        for name in operands.into_iter().filter_map(literal_name) {
            places.extend(folders.iter().map(|folder| folder.join(name)));
        }
        // The assembler reads these, so no make rule lists them.
        let embedded = code
            .split(".incbin")
            .skip(1)
            .filter_map(|rest| rest.split('"').nth(1));
        places.extend(embedded.map(|name| name.trim_end_matches('\\').into()));
        places
    }
}

/// What follows each `#include` and its kin.
fn included_in(code: &str) -> Vec<&str> {
    let mut operands: Vec<&str> = Vec::new();
    for line in code.trim_start_matches('\u{feff}').lines() {
        if let Some(("include" | "include_next" | "import" | "embed", operand)) = directive(line) {
            operands.push(operand);
        }
    }
    operands
}

/// What follows the bracket of each `__has_include(` and its kin.
fn tested_in(code: &str) -> Vec<&str> {
    let mut operands: Vec<&str> = Vec::new();
    for test in ["__has_include", "__has_include_next", "__has_embed"] {
        for (at, _) in code.match_indices(test) {
            // Some headers define it, for compilers that lack it.
            let is_definition = code[..at].trim_end().ends_with("define");
            let operand = code[at + test.len()..].trim_start().strip_prefix('(');
            if let Some(operand) = operand
                && !is_definition
            {
                operands.push(operand.trim_start());
            }
        }
    }
    operands
}

/// The name in an operand such as `<a.h>` or `"a.h"`. A macro gives `None`.
fn literal_name(operand: &str) -> Option<&str> {
    operand
        .strip_prefix(['"', '<'])?
        .split(['"', '>', '\n'])
        .next()
}

/// The user's own files that a compilation may read, and the places where further ones could be.
fn reachable_files(root: &Path, compilation: &Compilation) -> BTreeSet<PathBuf> {
    let arguments = compilation.arguments(root);
    let search = HeaderSearch::of(&arguments);
    let forced = arguments
        .values_of(&["-include", "-imacros"])
        .into_iter()
        .map(PathBuf::from);
    let starts = sources_in(&arguments)
        .chain(forced)
        .chain(compilation.sources.clone());
    reachable(root, starts.collect(), |file, text| {
        search.candidates(file, text)
    })
}

/// A source of a program, or a header that is not the system's.
pub struct OwnFile {
    pub path: PathBuf,
    /// The file's text, with its comments blanked out.
    pub code: String,
}

/// The files of the user's that a compilation may read, going by their `#include` lines.
pub fn own_files(root: &Path, compilation: &Compilation) -> Vec<OwnFile> {
    let mut files: Vec<OwnFile> = Vec::new();
    for path in reachable_files(root, compilation) {
        if let Ok(bytes) = read_ordinary(&root.join(&path)) {
            files.push(OwnFile {
                path,
                code: mask(&String::from_utf8_lossy(&bytes), Hide::Comments),
            });
        }
    }
    files
}

/// Notes, before a build, the headers that it may read and those that would take their place.
pub fn note_candidates(
    build: &mut Build,
    compilation: &Compilation,
    own: &[OwnFile],
    inputs: &mut Inputs,
) -> Result<()> {
    let root = build.root();
    inputs.note(root, reachable_files(root, compilation));
    // A precompiled header is read in place of its source.
    inputs.note(
        root,
        own.iter().map(|file| file.path.with_added_extension("gch")),
    );

    let mut tested_names: Vec<&str> = Vec::new();
    for file in own {
        for operand in tested_in(&file.code) {
            match literal_name(operand) {
                Some(name) => tested_names.push(name),
                // A macro can name any file, and no make rule lists one that was not found.
                None => inputs.is_incomplete = true,
            }
        }
    }
    // A header that is missing today may be installed tomorrow.
    if !tested_names.is_empty() && compilation.driver == Driver::Known {
        for folder in system_folders(build, compilation)? {
            inputs.note(root, tested_names.iter().map(|name| folder.join(name)));
        }
    }
    Ok(())
}

/// Asks the compiler where it looks for headers unasked, whether or not those folders exist.
fn system_folders(build: &mut Build, compilation: &Compilation) -> Result<Vec<PathBuf>> {
    let language = compilation.language;
    let name = if language.family == Some("c") {
        "c"
    } else {
        "c++"
    };
    let compiler = Program::new([build.find(&language.compile[0], language)?.path]);
    let question = compiler.with_args(["-fsyntax-only", "-v", "-x", name, "-"]);
    let answer = match build.run_compiler(&question, build.root()) {
        Err(BuildError::Unable(error)) => return Err(error),
        answer => answer.unwrap_or_default(),
    };
    let mut folders: Vec<PathBuf> = Vec::new();
    let mut is_in_list = false;
    for line in String::from_utf8_lossy(&answer).lines() {
        if let Some(quoted) = line.strip_prefix("ignoring nonexistent directory ") {
            folders.push(quoted.trim_matches('"').into());
        } else if let Some(folder) = line.strip_prefix(' ') {
            if is_in_list {
                folders.push(folder.into());
            }
        } else {
            is_in_list = line.ends_with("search starts here:");
        }
    }
    Ok(folders)
}

/// Notes what would hide a header that was read, however its name was arrived at.
pub fn note_rivals(root: &Path, compilation: &Compilation, own: &[OwnFile], inputs: &mut Inputs) {
    let mut folders = HeaderSearch::of(&compilation.arguments(root)).0;
    // A name in quotes is looked for beside the file that includes it, before anywhere else.
    let beside = inputs
        .read()
        .filter(|file| file.is_relative())
        .map(|file| file.with_file_name(""));
    folders.extend(beside.collect::<BTreeSet<PathBuf>>());
    let headers = inputs
        .read()
        .filter(|file| file.is_relative() && !compilation.sources.contains(file));
    let names = headers.flat_map(|file| {
        let inner = move |folder: &PathBuf| {
            Some(
                root.join(file)
                    .strip_prefix(root.join(folder))
                    .ok()?
                    .to_owned(),
            )
        };
        folders.iter().filter_map(inner)
    });
    let rivals = names.flat_map(|name| folders.iter().map(move |folder| folder.join(&name)));
    inputs.note(root, rivals.collect::<Vec<_>>());
    note_rivals_of_system_headers(root, &compilation.arguments(root), inputs);
    for file in own {
        // A macro may give the quoted name of a system header, which a neighbour could then hide.
        if included_in(&file.code)
            .into_iter()
            .any(|operand| literal_name(operand).is_none())
        {
            note_hiding_files(root, &[file.path.with_file_name("")], inputs);
        }
    }
}

/// A folder such as `-I include` may come to hold a file that hides one of the system's headers.
pub fn note_rivals_of_system_headers(root: &Path, arguments: &Arguments, inputs: &mut Inputs) {
    note_hiding_files(root, &HeaderSearch::before_the_system(arguments).0, inputs);
}

/// Notes each file in `folders` that has the name of a system header that was read.
fn note_hiding_files(root: &Path, folders: &[PathBuf], inputs: &mut Inputs) {
    let mut rivals: Vec<PathBuf> = Vec::new();
    for header in inputs.read().filter(|file| file.is_absolute()) {
        // The name that it was included by is its last one or two parts, as in `sys/types.h`.
        for above in header.ancestors().skip(1).take(2) {
            let Ok(name) = header.strip_prefix(above) else {
                continue;
            };
            rivals.extend(folders.iter().map(|folder| folder.join(name)));
        }
    }
    // A folder's state is its listing, which changes for reasons of its own.
    rivals.retain(|rival| !root.join(rival).is_dir());
    inputs.note(root, rivals);
}

fn sources_in(arguments: &Arguments) -> impl Iterator<Item = PathBuf> {
    let is_source = |path: &PathBuf| {
        path.extension()
            .is_some_and(|it| SOURCE_EXTENSIONS.iter().any(|known| it == *known))
    };
    arguments
        .0
        .iter()
        .filter(|word| !word.starts_with('-'))
        .map(PathBuf::from)
        .filter(is_source)
}

/// A make rule in a file covers only the last source, so this asks for all of them.
pub fn note_headers_of_all_sources(
    build: &mut Build,
    compilation: &Compilation,
    inputs: &mut Inputs,
) -> Result<()> {
    let (root, language) = (build.root(), compilation.language);
    let arguments = compilation.arguments(root);
    let has_rule = language.compile.iter().any(|word| word.contains("{deps}"));
    if compilation.driver == Driver::Unknown || has_rule && sources_in(&arguments).count() <= 1 {
        return Ok(());
    }
    let mut command = Program::new([build.find(&language.compile[0], language)?.path]);
    let mut words = arguments.0.iter().skip(1);
    while let Some(word) = words.next() {
        match word.as_str() {
            "-o" | "-MF" => drop(words.next()),
            _ if ["-M", "-o", "@"].iter().any(|flag| word.starts_with(flag)) => {}
            _ => command.argv.push(word.into()),
        }
    }
    match build.run_compiler(&command.with_args(["-M"]), root) {
        Err(BuildError::Unable(error)) => return Err(error),
        rules => depfile::note(root, &rules.unwrap_or_default(), inputs),
    }
    Ok(())
}
