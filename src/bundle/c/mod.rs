//! Inlines the local headers of a C or C++ solution.

mod files;
#[cfg(test)]
mod tests;
mod trace;

use std::collections::BTreeMap;
use std::path::Path;

use super::parts::{Bundle, BundleParts, Layout, Optional};
use crate::compile::Build;
use crate::error::Result;
use crate::lang::c_text::{LogicalLine, directive};
use crate::settings::Language;
use files::{File, Header, included, with_tests_settled};
use trace::{Inclusion, Trace};

pub fn bundle(
    build: &mut Build,
    parts: &BundleParts,
    language: &Language,
    entry: &Path,
) -> Result<Bundle> {
    let files = files::read_all(parts, language, entry)?;
    let own = &files[0];
    let mut names = own.lines.iter().filter_map(included).chain(own.tested());
    if names.all(|name| own.headers.get(name) == Some(&Header::Present)) {
        return Bundle::unchanged(entry);
    }
    let trace = trace::trace(build, parts, &files)?;
    let mut bundle = parts.fitted(|layout| {
        let mut inliner = Inliner {
            parts,
            files: &files,
            trace: &trace,
            layout,
            text: String::new(),
            sizes: BTreeMap::new(),
        };
        inliner.write(&trace.solution);
        let pieces = inliner
            .sizes
            .range(1..)
            .map(|(&file, &size)| (parts.label(&files[file].path), size));
        Bundle {
            pieces: pieces.collect(),
            text: inliner.text.into_bytes(),
            ..Bundle::default()
        }
    });
    if bundle.text == own.source.as_bytes() {
        bundle = Bundle::unchanged(entry)?;
    }
    for file in files.iter().filter(|_| parts.optional == Optional::LeftOut) {
        let local = file
            .tested()
            .filter(|name| matches!(file.headers[*name], Header::Local(_)));
        bundle.left_out.extend(local.map(str::to_owned));
    }
    Ok(bundle)
}

struct Inliner<'a> {
    parts: &'a BundleParts<'a>,
    files: &'a [File],
    trace: &'a Trace,
    layout: Layout,
    text: String,
    /// How much each file that is in so far has added.
    sizes: BTreeMap<usize, usize>,
}

impl Inliner<'_> {
    fn write(&mut self, inclusion: &Inclusion) {
        let file = &self.files[inclusion.file];
        let mut size = *self.sizes.entry(inclusion.file).or_default();
        for (number, line) in file.lines.iter().enumerate() {
            if let Some(child) = inclusion.children.get(&number) {
                if child.has_code || !self.sizes.contains_key(&child.file) {
                    self.write(child);
                    self.text.truncate(self.text.trim_end().len());
                    self.text += if self.text.ends_with('\\') {
                        "\n\n"
                    } else {
                        "\n"
                    };
                }
            } else if inclusion.file == 0 || directive(&line.code) != Some(("pragma", "once")) {
                let kept = self.text_of(line, inclusion.file);
                size += kept.len();
                self.text += &kept;
            }
        }
        self.sizes.insert(inclusion.file, size);
    }

    /// What the bundle has for a line that stays. `file` is its file's place among the files.
    fn text_of(&self, line: &LogicalLine, file: usize) -> String {
        let answer = |name: &str| self.answer(&self.files[file], name);
        let is_minified = self.layout == Layout::Minified && file > 0;
        if line.code.contains("__has_include") {
            let settled = with_tests_settled(&line.bare, answer);
            if settled != line.bare {
                return format!("{}\n", settled.trim_end());
            }
        }
        match line.bare.trim() {
            _ if !is_minified => line.written.clone(),
            "" => String::new(),
            code => format!("{code}\n"),
        }
    }

    /// What a test for a header has to say, where a compiler would not say so by itself.
    fn answer(&self, file: &File, name: &str) -> Option<bool> {
        match file.headers.get(name)? {
            Header::Local(_) if self.parts.optional == Optional::Inlined => Some(true),
            _ => self.trace.installed.contains(name).then_some(false),
        }
    }
}
