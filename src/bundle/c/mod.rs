//! Bundles C and C++, by putting the text of each local header in the place of its `#include`.
//!
//! `files` reads every header that may be included. `trace` then asks a preprocessor which of those
//! includes happen on the online judge. An include that does not happen stays as it is.
//!
//! `skeleton` writes the reduced files that this preprocessor is given, and `directives` reads and
//! rewrites single lines.

mod directives;
mod files;
mod skeleton;
#[cfg(test)]
mod tests;
mod trace;

use std::collections::BTreeMap;
use std::path::Path;

use super::parts::{Bundle, BundleParts, Layout, Optional};
use crate::compile::Build;
use crate::error::Result;
use crate::lang::scan::c::LogicalLine;
use crate::settings::Language;
use directives::{is_pragma_once, replace_has_includes, tests_for_header};
use files::{FileId, Header, SOLUTION, SourceFile};
use trace::{Inclusion, Trace};

/// `entry` is the solution's main file. `language` has the user's flags, which lead to the headers.
pub fn bundle(
    build: &mut Build,
    parts: &BundleParts,
    language: &Language,
    entry: &Path,
) -> Result<Bundle> {
    let files = files::read_all_files(parts, language, entry)?;
    let solution = &files[SOLUTION];
    let stands_alone = solution
        .include_operands()
        .chain(solution.tested_headers())
        .all(|header| solution.headers.get(header) == Some(&Header::OnOnlineJudge));
    if stands_alone {
        return Bundle::unchanged(entry);
    }

    let trace = trace::trace_includes(build, parts, &files)?;
    let mut bundle = parts.readable_or_minified(|layout| inline(parts, &files, &trace, layout));
    // If nothing was inlined, the file is taken byte for byte, with any byte order mark.
    if bundle.text == solution.text.as_bytes() {
        bundle = Bundle::unchanged(entry)?;
    }
    if parts.optional == Optional::LeftOut {
        bundle.left_out = optional_headers(&files);
    }
    Ok(bundle)
}

/// Lists the local headers that some `__has_include` tests for.
fn optional_headers(files: &[SourceFile]) -> Vec<String> {
    let mut spellings: Vec<String> = Vec::new();
    for file in files {
        for spelling in file.tested_headers() {
            if matches!(file.headers[spelling], Header::Local(_)) {
                spellings.push(spelling.to_owned());
            }
        }
    }
    spellings
}

fn inline(parts: &BundleParts, files: &[SourceFile], trace: &Trace, layout: Layout) -> Bundle {
    let mut inliner = Inliner {
        optional: parts.optional,
        files,
        trace,
        layout,
        text: String::new(),
        bytes_written: BTreeMap::new(),
    };
    inliner.write_file(&trace.solution);
    let mut bundle = Bundle {
        text: inliner.text.into_bytes(),
        ..Bundle::default()
    };
    for (id, bytes) in inliner.bytes_written {
        if id != SOLUTION {
            bundle.add_piece(parts.label(&files[id].path), bytes);
        }
    }
    bundle
}

struct Inliner<'a> {
    /// Whether the local headers that `__has_include` tests for count as present.
    optional: Optional,
    files: &'a [SourceFile],
    trace: &'a Trace,
    layout: Layout,
    text: String,
    /// How much each file has added to `text`. A file has an entry from when it is first started.
    bytes_written: BTreeMap<FileId, usize>,
}

impl Inliner<'_> {
    /// Writes a file with its headers inlined. A header loses its `#pragma once`, which draws a
    /// warning in a main file.
    fn write_file(&mut self, inclusion: &Inclusion) {
        let id = inclusion.file;
        let mut bytes = *self.bytes_written.entry(id).or_default();
        for (line_index, line) in self.files[id].lines.iter().enumerate() {
            if let Some(header) = inclusion.children.get(&line_index) {
                self.write_header(header);
            } else if id == SOLUTION || !is_pragma_once(line) {
                let text = self.line_text(line, id);
                bytes += text.len();
                self.text += &text;
            }
        }
        self.bytes_written.insert(id, bytes);
    }

    fn write_header(&mut self, inclusion: &Inclusion) {
        // An include guard or `#pragma once` makes a header's later inclusions empty.
        let is_empty_repeat =
            !inclusion.has_code && self.bytes_written.contains_key(&inclusion.file);
        if is_empty_repeat {
            return;
        }
        self.write_file(inclusion);
        self.text.truncate(self.text.trim_end().len());
        // A backslash at the header's end would join the next line to it.
        if self.text.ends_with('\\') {
            self.text.push('\n');
        }
        self.text.push('\n');
    }

    /// Returns what the bundle has for a line that stays.
    fn line_text(&self, line: &LogicalLine, file: FileId) -> String {
        if tests_for_header(line) {
            let answer = |spelling: &str| self.has_include_answer(file, spelling);
            let replaced = replace_has_includes(&line.without_comments, answer);
            if replaced != line.without_comments {
                return format!("{}\n", replaced.trim_end());
            }
        }
        if self.layout == Layout::Readable || file == SOLUTION {
            return line.written.clone();
        }
        match line.without_comments.trim() {
            "" => String::new(),
            code => format!("{code}\n"),
        }
    }

    /// Decides a `__has_include` that a compiler would get wrong in the bundle, or returns `None`
    /// to leave it to the compiler. An inlined header is no longer a file, but has to count as
    /// present. A header that is merely installed on this machine has to count as absent, as on the
    /// online judge.
    fn has_include_answer(&self, file: FileId, spelling: &str) -> Option<bool> {
        match self.files[file].headers.get(spelling)? {
            Header::Local(_) if self.optional == Optional::Inlined => Some(true),
            _ if self.trace.installed_here.contains(spelling) => Some(false),
            _ => None,
        }
    }
}
