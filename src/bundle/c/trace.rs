//! Finds which includes of a C or C++ solution happen on the online judge, by running a
//! preprocessor with the judge's flags.
//!
//! The preprocessor is given the *skeleton* of each file, which has only its directives, and
//! markers between them. The markers that are left in its output show which headers it
//! entered, and whether it found any code in them.

use std::collections::{BTreeMap, BTreeSet};
use std::ffi::OsString;
use std::fs;

use tempfile::TempDir;

use super::directives::{include_operand, leading_spelling};
use super::files::{FileId, Header, SOLUTION, SourceFile, is_on_online_judge};
use super::skeleton::{Marker, probes, skeleton, skeleton_file_name};
use crate::bundle::parts::{BundleParts, MAX_QUOTED_LENGTH, SourceLine};
use crate::compile::{Build, BuildError};
use crate::error::{Error, Result, bail};
use crate::files::unwritable;
use crate::process::Program;
use crate::text::{clip, escape};

/// One pass of the preprocessor through a file. A header that is included twice has two.
pub struct Inclusion {
    pub file: FileId,
    /// Whether the pass met any code. An include guard or `#pragma once` makes a second pass meet
    /// none.
    pub has_code: bool,
    /// The passes through its local headers, by the index of the line that includes each.
    pub children: BTreeMap<usize, Inclusion>,
}

pub struct Trace {
    pub solution: Inclusion,
    /// The headers in `__has_include`s that this machine has installed, but the online judge may
    /// lack.
    pub installed_here: BTreeSet<String>,
}

pub fn trace_includes(
    build: &mut Build,
    parts: &BundleParts,
    files: &[SourceFile],
) -> Result<Trace> {
    // For these headers, the preprocessor is also asked whether this machine has them.
    let mut probed: Vec<&str> = Vec::new();
    let mut skeletons: Vec<String> = Vec::new();
    for (id, file) in files.iter().enumerate() {
        let tested = file.tested_headers();
        probed.extend(tested.filter(|&spelling| file.headers[spelling] != Header::OnOnlineJudge));
        skeletons.push(skeleton(file, id, parts.optional));
    }
    skeletons[SOLUTION].insert_str(0, &probes(&probed));
    let output = preprocess(build, parts, &skeletons)?;

    let mut installed_here: BTreeSet<String> = BTreeSet::new();
    let mut stack = IncludeStack::new();
    for marker in output.lines().filter_map(Marker::parse) {
        match marker {
            Marker::Enter { header, line } => stack.enter(header, line),
            Marker::Leave => stack.leave(),
            Marker::Code => stack.innermost().has_code = true,
            Marker::Installed { probe } => {
                installed_here.insert(probed[probe].to_owned());
            }
            Marker::MissingHeader { file, line } => {
                return Err(missing_header_error(parts, &files[file], line));
            }
            Marker::ComputedHeader {
                file,
                line,
                operand,
            } => check_computed_header(parts, &files[file], line, operand)?,
        }
    }
    Ok(Trace {
        solution: stack.solution,
        installed_here,
    })
}

/// The files that the preprocessor is inside at some point of its output.
struct IncludeStack {
    solution: Inclusion,
    open_headers: Vec<OpenHeader>,
}

struct OpenHeader {
    /// The index of the line that includes it.
    line: usize,
    inclusion: Inclusion,
}

impl Inclusion {
    fn empty(file: FileId) -> Self {
        Self {
            file,
            has_code: false,
            children: BTreeMap::new(),
        }
    }
}

impl IncludeStack {
    fn new() -> Self {
        Self {
            solution: Inclusion::empty(SOLUTION),
            open_headers: Vec::new(),
        }
    }

    fn innermost(&mut self) -> &mut Inclusion {
        match self.open_headers.last_mut() {
            Some(header) => &mut header.inclusion,
            None => &mut self.solution,
        }
    }

    fn enter(&mut self, header: FileId, line: usize) {
        let inclusion = Inclusion::empty(header);
        self.open_headers.push(OpenHeader { line, inclusion });
    }

    fn leave(&mut self) {
        if let Some(OpenHeader { line, inclusion }) = self.open_headers.pop() {
            let includer = self.innermost();
            includer.has_code |= inclusion.has_code;
            // A file that includes itself passes a line more than once. Its first pass counts.
            includer.children.entry(line).or_insert(inclusion);
        }
    }
}

fn missing_header_error(parts: &BundleParts, file: &SourceFile, line_index: usize) -> Error {
    let line = &file.lines[line_index];
    let used_at = SourceLine {
        file: &file.path,
        line: line.number,
    };
    let remedy = "to have it inlined, name its folder with -I in the language's `flags`";
    parts.missing_library_error(include_operand(line).unwrap_or_default(), used_at, remedy)
}

/// An `#include MACRO` cannot be inlined, so its `expansion` has to be a header that the judge has.
fn check_computed_header(
    parts: &BundleParts,
    file: &SourceFile,
    line_index: usize,
    expansion: &str,
) -> Result<()> {
    if !leading_spelling(expansion).is_some_and(|spelling| is_on_online_judge(parts, spelling)) {
        bail!(
            "cannot bundle {}:{}: a macro names the header {}",
            parts.label(&file.path),
            file.lines[line_index].number,
            clip(&escape(expansion), MAX_QUOTED_LENGTH),
            help = "write the name in the #include itself"
        );
    }
    Ok(())
}

/// Runs the preprocessor on the solution's skeleton, and returns its output.
fn preprocess(build: &mut Build, parts: &BundleParts, skeletons: &[String]) -> Result<String> {
    let staged = &parts.stage.source;
    let Some(language) = staged.language() else {
        return Ok(String::new());
    };
    let scratch = build.builder.cache.scratch();
    let folder = TempDir::new_in(scratch).map_err(|cause| unwritable(scratch, cause))?;
    for (id, skeleton) in skeletons.iter().enumerate() {
        let path = folder.path().join(skeleton_file_name(id));
        fs::write(path, skeleton).map_err(|cause| unwritable(scratch, cause))?;
    }
    // The main file has the bundle's name, since its extension tells the compiler the language.
    let main_file = folder
        .path()
        .join(staged.path.file_name().unwrap_or_default());
    fs::write(&main_file, &skeletons[SOLUTION]).map_err(|cause| unwritable(scratch, cause))?;

    let flags_that_define_macros = language
        .compile
        .iter()
        .filter(|word| word.starts_with("-D") || *word == "-pthread");
    let mut search_flags: Vec<OsString> = Vec::new();
    for header_folder in build.search_from(parts.stage.folder()) {
        search_flags.push("-idirafter".into());
        search_flags.push(header_folder.into());
    }
    let output_file = folder.path().join("trace");
    let command = Program::new([build.find(&language.compile[0], language)?.path])
        .with_args(flags_that_define_macros.chain(&language.flags))
        .with_args(search_flags)
        // These turn warnings off, only preprocess, and leave out the line markers.
        .with_args(["-w", "-E", "-P", "-o"])
        .with_args([&output_file, &main_file]);
    build
        .run_compiler(&command, build.root())
        .map_err(|failure| preprocessor_error(parts, failure))?;
    Ok(String::from_utf8_lossy(&fs::read(output_file)?).into_owned())
}

/// Quotes only the text of the first error, since its place would be in a skeleton.
fn preprocessor_error(parts: &BundleParts, failure: BuildError) -> Error {
    let BuildError::DoesNotCompile(output) = &failure else {
        return failure.into_error();
    };
    let cause = match output.lines().find_map(|line| line.split_once("error: ")) {
        Some((_place, message)) => message,
        None => output,
    };
    let message = format!(
        "cannot bundle {}: its includes fail on {}: {cause}",
        parts.source.label,
        parts.profile.title()
    );
    BuildError::DoesNotCompile(message).into_error()
}
