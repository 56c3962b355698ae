//! Writes a *combined source*: one that holds many *mutants*, each of which is the source with one
//! edit, and chooses one of them at run time.
//!
//! Each *site* that has edits, such as a condition, is replaced by a choice between its versions.
//! Every version is on lines of its own, so a compiler's error tells which of them is to blame.

use std::collections::BTreeMap;
use std::ops::{Range, RangeInclusive};

use super::edit::{Edit, Site};

#[derive(Default)]
pub struct Combined {
    pub text: String,
    /// There is one entry for each edit, in the order in which they were given.
    pub mutants: Vec<MutantLines>,
}

#[derive(Clone, Default)]
pub struct MutantLines {
    /// The number that chooses the mutant. These count from 1.
    pub number: usize,
    /// The lines of its version, counted from 1.
    pub own: Range<usize>,
    /// The lines of its whole site, with the unedited version and all others.
    pub of_site: Range<usize>,
}

/// How a language writes the choice between a site's versions.
pub struct SiteSyntax {
    /// Opens the choice, up to the unedited version. That has to run unless the chosen number is in
    /// the given range.
    pub before_unedited: fn(&Site, RangeInclusive<usize>) -> String,
    pub after_unedited: fn(&Site) -> String,
    /// Writes an edited version. It gets the number that chooses it, unless it is the last one.
    pub version: fn(&Site, Option<usize>, &str) -> String,
    pub end: fn(&Site) -> String,
}

pub struct CombinedWriter<'a> {
    source: &'a str,
    sites: &'a [Site],
    edits: &'a [&'a Edit],
    syntax: &'a SiteSyntax,
    /// The positions in `edits` of each site's edits, for the sites that are still to be written.
    waiting_by_site: BTreeMap<usize, Vec<usize>>,
    combined: Combined,
    /// The number of the line that is being written.
    line: usize,
    next_number: usize,
}

impl<'a> CombinedWriter<'a> {
    /// The `sites` have to be in the order that an `EditList` gives them.
    pub fn new(
        source: &'a str,
        sites: &'a [Site],
        edits: &'a [&'a Edit],
        syntax: &'a SiteSyntax,
    ) -> Self {
        let mut waiting_by_site: BTreeMap<usize, Vec<usize>> = BTreeMap::new();
        for (position, edit) in edits.iter().enumerate() {
            if let Some(site) = edit.site {
                waiting_by_site.entry(site).or_default().push(position);
            }
        }
        Self {
            source,
            sites,
            edits,
            syntax,
            waiting_by_site,
            combined: Combined {
                text: String::new(),
                mutants: vec![MutantLines::default(); edits.len()],
            },
            line: 1,
            next_number: 1,
        }
    }

    pub fn finish(self) -> Combined {
        self.combined
    }

    /// Adds text of the caller's own.
    pub fn write(&mut self, text: &str) {
        self.line += text.matches('\n').count();
        self.combined.text += text;
    }

    /// Adds these bytes of the source, with a choice in place of each site that has edits.
    pub fn copy(&mut self, bytes: Range<usize>) {
        let mut position = bytes.start;
        while let Some(entry) = self.waiting_by_site.first_entry()
            && let site = &self.sites[*entry.key()]
            && site.span.start < bytes.end
        {
            let waiting = entry.remove();
            self.write(&self.source[position..site.span.start.max(position)]);
            self.write_site(site, &waiting);
            position = site.span.end;
        }
        self.write(&self.source[position..bytes.end.max(position)]);
    }

    /// The unedited version is first, so that it decides any types that a compiler infers.
    fn write_site(&mut self, site: &Site, positions: &[usize]) {
        let line_break = if site.is_in_macro { " \\\n" } else { "\n" };
        let first_line = self.line;
        let numbers = self.next_number..=self.next_number + positions.len() - 1;
        self.next_number += positions.len();
        self.write(&(self.syntax.before_unedited)(site, numbers.clone()));
        self.copy(site.span.clone());
        self.write(&(self.syntax.after_unedited)(site));
        self.write(line_break);

        for (&position, number) in positions.iter().zip(numbers.clone()) {
            let start = self.line;
            let text = self.edited_text(site, self.edits[position]);
            let test = (number < *numbers.end()).then_some(number);
            self.write(&(self.syntax.version)(site, test, &text));
            self.write(line_break);
            self.combined.mutants[position].number = number;
            self.combined.mutants[position].own = start..self.line;
        }
        self.write(&(self.syntax.end)(site));
        for &position in positions {
            self.combined.mutants[position].of_site = first_line..self.line + 1;
        }
    }

    fn edited_text(&self, site: &Site, edit: &Edit) -> String {
        let before = &self.source[site.span.start..edit.span.start];
        let after = &self.source[edit.span.end..site.span.end];
        let new = edit.stand_in.as_ref().unwrap_or(&edit.new);
        format!("{before}{new}{after}")
    }
}
