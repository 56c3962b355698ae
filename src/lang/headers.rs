//! Which headers C and C++ read.

use std::path::{Path, PathBuf};

use super::c_text::{Hide, directive, mask};
use super::reach::reachable;
use crate::compile::{
    Arguments, Build, BuildError, Compilation, Driver, Inputs, depfile, folders_in,
};
use crate::error::Result;
use crate::process::Program;
use crate::settings::Language;

const SOURCE_EXTENSIONS: [&str; 7] = ["c", "cc", "cpp", "cxx", "c++", "C", "S"];

/// The folders besides the system's in which a compiler looks for headers.
pub struct HeaderSearch(pub Vec<PathBuf>);

impl HeaderSearch {
    pub fn of(arguments: &Arguments) -> Self {
        let named = arguments.values_of(&["-iquote", "-I", "-isystem", "-idirafter"]);
        let listed = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"].map(folders_in).concat();
        Self(named.into_iter().map(PathBuf::from).chain(listed).collect())
    }

    /// Only the folders whose headers would be taken in place of the system's.
    pub fn before_the_system(arguments: &Arguments) -> Self {
        let named = arguments.values_of(&["-I", "-isystem"]);
        let listed = ["CPATH", "CPLUS_INCLUDE_PATH", "C_INCLUDE_PATH"].map(folders_in).concat();
        Self(named.into_iter().map(PathBuf::from).chain(listed).collect())
    }

    pub fn of_language(language: &Language, root: &Path) -> Self {
        Self::of(&Arguments::expand(language.compile.iter().chain(&language.flags).cloned(), root))
    }

    /// Every place where a header that `text` includes, or tests for, could be.
    pub fn candidates(&self, file: &Path, text: &str) -> Vec<PathBuf> {
        let text = mask(text, Hide::Comments);
        let includes = text.lines().filter_map(directive).filter(|it| it.0 == "include");
        let tests = text.split("__has_include").skip(1);
        let names = includes
            .map(|it| it.1)
            .chain(tests)
            .filter_map(|operand| operand.split_once(['"', '<'])?.1.split(['"', '>', '\n']).next());
        let folders = [&[file.with_file_name("")], &self.0[..]].concat();
        let headers = names.flat_map(|name| folders.iter().map(move |folder| folder.join(name)));
        // The assembler reads these, so no make rule lists them.
        let embedded = text.split(".incbin").skip(1).filter_map(|rest| rest.split('"').nth(1));
        headers.chain(embedded.map(|name| name.trim_end_matches('\\').into())).collect()
    }
}

/// Notes, before a build, the headers that it may read and those that would take their place.
pub fn note_candidates(root: &Path, compilation: &Compilation, inputs: &mut Inputs) {
    let arguments = compilation.arguments(root);
    let search = HeaderSearch::of(&arguments);
    let forced = arguments.values_of(&["-include", "-imacros"]).into_iter().map(PathBuf::from);
    let starts = sources_in(&arguments).chain(forced).chain(compilation.sources.clone());
    let files = reachable(root, starts.collect(), |file, text| search.candidates(file, text));
    // A precompiled header is read in place of its source.
    let existing = files.iter().filter(|file| root.join(file).is_file());
    inputs.note(root, existing.map(|file| file.with_added_extension("gch")));
    inputs.note(root, files);
}

/// Notes what would hide a header that was read, however its name was arrived at.
pub fn note_rivals(root: &Path, compilation: &Compilation, inputs: &mut Inputs) {
    let folders = HeaderSearch::of(&compilation.arguments(root)).0;
    let own = inputs.read().filter(|it| it.is_relative() && !compilation.sources.contains(it));
    let names = own.flat_map(|file| {
        let inner = move |folder: &PathBuf| {
            Some(root.join(file).strip_prefix(root.join(folder)).ok()?.to_owned())
        };
        folders.iter().filter_map(inner)
    });
    let rivals = names.flat_map(|name| folders.iter().map(move |folder| folder.join(&name)));
    inputs.note(root, rivals.collect::<Vec<_>>());
    note_rivals_of_system_headers(root, &compilation.arguments(root), inputs);
}

/// A folder such as `-I include` may come to hold a file that hides one of the system's headers.
pub fn note_rivals_of_system_headers(root: &Path, arguments: &Arguments, inputs: &mut Inputs) {
    let folders = HeaderSearch::before_the_system(arguments).0;
    let mut rivals: Vec<PathBuf> = Vec::new();
    for header in inputs.read().filter(|file| file.is_absolute()) {
        // The name that it was included by is its last one or two parts, as in `sys/types.h`.
        for above in header.ancestors().skip(1).take(2) {
            let Ok(name) = header.strip_prefix(above) else { continue };
            rivals.extend(folders.iter().map(|folder| folder.join(name)));
        }
    }
    // A folder's state is its listing, which changes for reasons of its own.
    rivals.retain(|rival| !root.join(rival).is_dir());
    inputs.note(root, rivals);
}

fn sources_in(arguments: &Arguments) -> impl Iterator<Item = PathBuf> {
    let is_source = |path: &PathBuf| {
        path.extension().is_some_and(|it| SOURCE_EXTENSIONS.iter().any(|known| it == *known))
    };
    arguments.0.iter().filter(|word| !word.starts_with('-')).map(PathBuf::from).filter(is_source)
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
