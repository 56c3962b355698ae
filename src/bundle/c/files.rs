//! Reads a C or C++ solution and every local header that it may include, whatever the `#if`s say.
//!
//! A header's *spelling* is its name with its quotes or brackets, such as `"a.h"` or `<vector>`.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use super::directives::{has_include_spellings, include_operand, leading_spelling};
use crate::bundle::parts::{BundleParts, read_source};
use crate::error::Result;
use crate::lang::HeaderFolders;
use crate::lang::scan::c::{LogicalLine, logical_lines};
use crate::process::filesystem::real_path;
use crate::settings::Language;

const STANDARD_HEADERS: &str = include_str!("standard.txt");
/// GCC and the system have headers in these folders. A user's library may have such a folder too.
const STANDARD_FOLDERS: &str = "bits debug decimal experimental ext linux parallel sys tr1 tr2";

/// An index into the list that [`read_all_files`] returns.
pub type FileId = usize;
pub const SOLUTION: FileId = 0;

/// What the spelling of a header leads to.
#[derive(Clone, Copy, PartialEq)]
pub enum Header {
    /// A file of the user's, which can be inlined.
    Local(FileId),
    /// The online judge has it, so its `#include` stays.
    OnOnlineJudge,
    /// It is neither. That is an error only if the `#if`s let its `#include` happen.
    Missing,
}

pub struct SourceFile {
    pub path: PathBuf,
    pub text: String,
    pub lines: Vec<LogicalLine>,
    /// The headers that it includes or tests for, by their spellings.
    pub headers: BTreeMap<String, Header>,
}

impl SourceFile {
    fn read(path: PathBuf) -> Result<Self> {
        let text = read_source(&path)?;
        Ok(Self {
            path,
            lines: logical_lines(&text),
            text,
            headers: BTreeMap::new(),
        })
    }

    /// Gives what follows each `#include`, which is a spelling or a macro.
    pub fn include_operands(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().filter_map(include_operand)
    }

    /// Gives the spelling in each `__has_include`.
    pub fn tested_headers(&self) -> impl Iterator<Item = &str> {
        self.lines.iter().flat_map(has_include_spellings)
    }
}

/// Returns the solution, whose file is `entry`, and then the local headers that it leads to.
pub fn read_all_files(
    parts: &BundleParts,
    language: &Language,
    entry: &Path,
) -> Result<Vec<SourceFile>> {
    let root = &parts.places.root;
    let from_flags = HeaderFolders::of_language(language, root).folders;
    let search_path: Vec<PathBuf> = from_flags
        .into_iter()
        .chain(parts.places.search_from(&entry.with_file_name("")))
        .map(|folder| root.join(folder))
        .collect();

    // The list grows while it is worked through.
    let mut files = vec![SourceFile::read(entry.to_owned())?];
    let mut current = SOLUTION;
    while let Some(file) = files.get(current) {
        let spellings: Vec<String> = file
            .include_operands()
            .filter_map(leading_spelling)
            .chain(file.tested_headers())
            .map(str::to_owned)
            .collect();
        for spelling in spellings {
            let header = match find_local(parts, &spelling, &files[current].path, &search_path) {
                Some(path) => Header::Local(add_file(&mut files, path)?),
                None if is_on_online_judge(parts, &spelling) => Header::OnOnlineJudge,
                None => Header::Missing,
            };
            files[current].headers.insert(spelling, header);
        }
        current += 1;
    }
    Ok(files)
}

/// Reads a file, unless it is in the list already.
fn add_file(files: &mut Vec<SourceFile>, path: PathBuf) -> Result<FileId> {
    if let Some(id) = files.iter().position(|file| file.path == path) {
        return Ok(id);
    }
    files.push(SourceFile::read(path)?);
    Ok(files.len() - 1)
}

fn without_delimiters(spelling: &str) -> &str {
    &spelling[1..spelling.len() - 1]
}

fn is_standard(name: &str) -> bool {
    STANDARD_HEADERS
        .split_whitespace()
        .any(|known| known == name)
}

/// A grader is code that comes with the problem and is compiled together with the solution.
fn is_grader_header(parts: &BundleParts, name: &str) -> bool {
    parts.grader_files().iter().any(|file| file.ends_with(name))
}

/// Tells whether the online judge has a header: as a standard one, with the problem, or as a
/// library that it provides.
pub fn is_on_online_judge(parts: &BundleParts, spelling: &str) -> bool {
    let name = without_delimiters(spelling);
    let is_in_standard_folder = name
        .split_once('/')
        .is_some_and(|(folder, _)| STANDARD_FOLDERS.split(' ').any(|known| known == folder));
    // GCC has `immintrin.h` and its kin, but a plain `intrin.h` is only on Windows.
    let is_intrinsics = name.ends_with("intrin.h") && name != "intrin.h";
    is_standard(name)
        || is_in_standard_folder
        || is_intrinsics
        || is_grader_header(parts, name)
        || parts.is_provided(name, '/')
}

/// Finds the user's file that a spelling names. Returns `None` if there is none to inline.
fn find_local(
    parts: &BundleParts,
    spelling: &str,
    includer: &Path,
    search_path: &[PathBuf],
) -> Option<PathBuf> {
    let name = without_delimiters(spelling);
    let is_quoted = spelling.starts_with('"');
    // Users who lack GCC's `bits/stdc++.h` keep a copy, which the online judge has no need of.
    let is_gcc_header = is_standard(name) && name.starts_with("bits/");
    // If the online judge provides a library, `<lib/a.h>` means its copy, whereas `"lib/a.h"` still
    // means the user's.
    let is_provided = !is_quoted && parts.is_provided(name, '/');
    if is_gcc_header || is_provided || is_grader_header(parts, name) {
        return None;
    }
    let mut candidates: Vec<PathBuf> = Vec::new();
    if is_quoted {
        candidates.push(includer.with_file_name("").join(name));
    }
    if !is_standard(name) {
        candidates.extend(search_path.iter().map(|folder| folder.join(name)));
    }
    candidates
        .iter()
        .filter_map(|candidate| real_path(candidate).ok())
        .find(|file| file.is_file())
}
