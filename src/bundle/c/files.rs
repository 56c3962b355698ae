//! Reads a solution and every header that it may include.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use crate::bundle::parts::{BundleParts, read_source};
use crate::error::Result;
use crate::lang::HeaderSearch;
use crate::lang::c_text::{LogicalLine, directive, logical_lines};
use crate::process::filesystem::real_path;
use crate::settings::Language;

const STANDARD_HEADERS: &str = include_str!("standard.txt");
/// Those of GCC and of the system. A user's library may have a folder of such a name too.
const STANDARD_FOLDERS: &str = "bits debug decimal experimental ext linux parallel sys tr1 tr2";
const TEST: &str = "__has_include";

#[derive(Clone, Copy, PartialEq)]
pub enum Header {
    /// By its place among the files.
    Local(usize),
    /// The judge has it.
    Present,
    Missing,
}

pub struct File {
    pub path: PathBuf,
    pub source: String,
    pub lines: Vec<LogicalLine>,
    /// What each name that it includes or tests for leads to. A name has its quotes or brackets.
    pub headers: BTreeMap<String, Header>,
}

impl File {
    fn read(path: PathBuf) -> Result<Self> {
        let source = read_source(&path)?;
        Ok(Self {
            path,
            lines: logical_lines(&source),
            source,
            headers: BTreeMap::new(),
        })
    }

    /// The names in its `__has_include`s.
    pub fn tested(&self) -> impl Iterator<Item = &str> {
        let lines = self.lines.iter().filter(|line| line.code.contains(TEST));
        lines.flat_map(|line| line.bare.split(TEST).skip(1).filter_map(tested_name))
    }
}

/// What a line includes, which may be a macro.
pub fn included(line: &LogicalLine) -> Option<&str> {
    let ("include", operand) = directive(&line.bare)? else {
        return None;
    };
    Some(leading_name(operand).unwrap_or(operand))
}

pub fn leading_name(text: &str) -> Option<&str> {
    let close = if text.starts_with('<') { '>' } else { '"' };
    let length = text.strip_prefix(['"', '<'])?.find(close)?;
    Some(&text[..length + 2])
}

fn tested_name(after_test: &str) -> Option<&str> {
    leading_name(after_test.trim_start().strip_prefix('(')?.trim_start())
}

/// The line with a number in place of each `__has_include` that `answer` decides.
pub fn with_tests_settled(line: &str, answer: impl Fn(&str) -> Option<bool>) -> String {
    let mut parts = line.split(TEST);
    let start = parts.next().unwrap_or_default().to_owned();
    parts.fold(start, |settled, part| {
        match tested_name(part)
            .and_then(&answer)
            .zip(part.split_once(')'))
        {
            Some((truth, (_, rest))) => settled + if truth { "1" } else { "0" } + rest,
            None => settled + TEST + part,
        }
    })
}

/// The solution comes first.
pub fn read_all(parts: &BundleParts, language: &Language, entry: &Path) -> Result<Vec<File>> {
    let root = &parts.places.root;
    let HeaderSearch(named) = HeaderSearch::of_language(language, root);
    let search = named
        .into_iter()
        .chain(parts.places.search_from(&entry.with_file_name("")));
    let search: Vec<PathBuf> = search.map(|folder| root.join(folder)).collect();
    let mut files = vec![File::read(entry.to_owned())?];
    let mut next = 0;
    while let Some(file) = files.get(next) {
        let includes = file
            .lines
            .iter()
            .filter_map(included)
            .filter_map(leading_name);
        let names: Vec<String> = includes.chain(file.tested()).map(str::to_owned).collect();
        for name in names {
            let header = match find_local(parts, &name, &files[next].path, &search) {
                None if is_present(parts, &name) => Header::Present,
                None => Header::Missing,
                Some(path) => {
                    let place = files
                        .iter()
                        .position(|it| it.path == path)
                        .unwrap_or(files.len());
                    if place == files.len() {
                        files.push(File::read(path)?);
                    }
                    Header::Local(place)
                }
            };
            files[next].headers.insert(name, header);
        }
        next += 1;
    }
    Ok(files)
}

fn is_standard(name: &str) -> bool {
    STANDARD_HEADERS
        .split_whitespace()
        .any(|known| known == name)
}

fn is_graders(parts: &BundleParts, name: &str) -> bool {
    parts
        .source
        .grader
        .iter()
        .flat_map(|grader| &grader.files)
        .any(|file| file.ends_with(name))
}

pub fn is_present(parts: &BundleParts, quoted: &str) -> bool {
    let name = &quoted[1..quoted.len() - 1];
    let folder = name.split_once('/').map(|(folder, _)| folder);
    is_standard(name)
        || STANDARD_FOLDERS
            .split(' ')
            .any(|known| Some(known) == folder)
        || name.ends_with("intrin.h") && name != "intrin.h"
        || is_graders(parts, name)
        || parts.is_provided(name, '/')
}

fn find_local(
    parts: &BundleParts,
    quoted: &str,
    includer: &Path,
    search: &[PathBuf],
) -> Option<PathBuf> {
    let (name, is_quoted) = (&quoted[1..quoted.len() - 1], quoted.starts_with('"'));
    // Those who lack GCC's `bits/stdc++.h` keep a copy, which the judge has no need of.
    let is_copy = is_standard(name) && name.starts_with("bits/");
    if is_copy || is_graders(parts, name) || !is_quoted && parts.is_provided(name, '/') {
        return None;
    }
    let beside = is_quoted.then(|| includer.with_file_name(""));
    let folders = beside
        .iter()
        .chain(search.iter().filter(|_| !is_standard(name)));
    folders
        .flat_map(|folder| real_path(&folder.join(name)))
        .find(|file| file.is_file())
}
