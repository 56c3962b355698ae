//! Writes many edits of a Rust source into one *combined source*, in which a number chooses one of
//! them, and reads rustc's errors about it.
//!
//! A *site* is a part of the source with several versions. Each becomes an `if`, with a branch for
//! each version.

use std::ops::RangeInclusive;

use crate::lang::edits::{
    Combined, CombinedWriter, Diagnostic, Edit, NewNumber, Site, SiteForm, SiteSyntax,
    line_in_combined,
};

/// This module reads the chosen number from the environment.
const PRELUDE: &str = include_str!("prelude.rs.txt");
const CHOSEN: &str = "crate::judge_mutant::number()";

const SYNTAX: SiteSyntax = SiteSyntax {
    before_unedited,
    after_unedited: |_site| " }".to_owned(),
    version,
    end: |site| match site.form {
        SiteForm::Statement => " ".to_owned(),
        _ => "; judge_value })".to_owned(),
    },
};

pub fn combine(source: &str, sites: &[Site], edits: &[&Edit]) -> Combined {
    let mut writer = CombinedWriter::new(source, sites, edits, &SYNTAX);
    writer.copy(0..source.len());
    writer.write(PRELUDE);
    writer.finish()
}

fn before_unedited(site: &Site, numbers: RangeInclusive<usize>) -> String {
    let choice = format!(
        "if !matches!({CHOSEN}, {numbers:?}) {{ {}",
        assignment(site)
    );
    match site.form {
        SiteForm::Statement => choice,
        _ => format!("({{ let judge_value; {choice}"),
    }
}

fn version(site: &Site, number: Option<usize>, text: &str) -> String {
    let test = number.map(|number| format!("if {CHOSEN} == {number} "));
    format!(
        "else {}{{ {}{text} }}",
        test.unwrap_or_default(),
        assignment(site)
    )
}

/// Each version of a value is assigned to one variable. If they were the values of the branches,
/// rustc would blame a wrong type on the branches after it.
fn assignment(site: &Site) -> &'static str {
    match site.form {
        SiteForm::Statement => "",
        _ => "judge_value = ",
    }
}

/// rustc infers the type of `let mut best = 0` from the first use, which could be in an edited
/// version. So such a version compares the two types only when it runs, and fails if they differ.
pub fn stand_in(number: NewNumber) -> Option<String> {
    let new = number.text;
    let old = number.old_variable.unwrap_or("0");
    Some(if number.is_written {
        format!("(*crate::judge_mutant::like_mut(&{old}, &mut {new}))")
    } else {
        format!("(*crate::judge_mutant::like(&{old}, &{new}))")
    })
}

/// An error names its place after `-->`. It then quotes lines as `12 | code`, and marks those that
/// matter with `^` or `-` on the next line.
pub fn read_errors(output: &str) -> Vec<Diagnostic> {
    let mut errors: Vec<Diagnostic> = Vec::new();
    let mut quoted_line: Option<usize> = None;
    let mut is_in_combined = false;
    for message in output.lines() {
        if message.starts_with("error") {
            errors.push(Diagnostic::default());
        }
        let Some(error) = errors.last_mut() else {
            continue;
        };
        if message.trim_start().starts_with("-->") || message.trim_start().starts_with(":::") {
            is_in_combined = line_in_combined(message).is_some();
            error.lines.extend(line_in_combined(message));
        } else if let Some((margin, text)) = message.split_once('|') {
            let is_mark = margin.trim().is_empty() && text.contains(['^', '-']);
            if is_mark && is_in_combined {
                error.lines.extend(quoted_line);
            }
            quoted_line = margin.trim().parse().ok();
        }
    }
    // The last message only counts the others.
    errors.retain(|error| !error.lines.is_empty());
    errors
}
