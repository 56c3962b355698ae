//! Reduces a C or C++ file to its *skeleton*: the directives that steer the preprocessor, with
//! *markers* in the place of all else. The markers that survive preprocessing show what happened.
//!
//! ```text
//! #ifndef ONLINE_JUDGE        #ifndef ONLINE_JUDGE
//! #include "debug.h"          @ 0 1 1        This enters file 1 from the line with index 1.
//!                             #include "1.h"
//!                             @ 1            This leaves it.
//! #endif                      #endif
//! int main() {}               @ 2            Here there is code.
//! ```
//!
//! A marker is made of numbers, since a macro could replace any word.

use std::fmt;

use super::directives::{include_operand, is_pragma_once, replace_has_includes};
use super::files::{FileId, Header, SourceFile};
use crate::bundle::parts::Optional;
use crate::lang::scan::c::parse_directive;

/// Each `line` is an index into the lines of a file.
pub enum Marker<'a> {
    /// This `line` of the current file includes `header`.
    Enter { header: FileId, line: usize },
    /// The header that was entered last ends.
    Leave,
    /// The current file has something here that the compiler would see.
    Code,
    /// This line includes a header that is neither the user's nor on the online judge.
    MissingHeader { file: FileId, line: usize },
    /// This line includes a macro. The preprocessor expands `operand` to the header's spelling.
    ComputedHeader {
        file: FileId,
        line: usize,
        operand: &'a str,
    },
    /// This machine has the header that a probe with this index tests for.
    Installed { probe: usize },
}

// These are the numbers with which the markers start.
const ENTER: usize = 0;
const LEAVE: usize = 1;
const CODE: usize = 2;
const MISSING_HEADER: usize = 3;
const COMPUTED_HEADER: usize = 4;
const INSTALLED: usize = 5;

impl fmt::Display for Marker<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Enter { header, line } => write!(out, "@ {ENTER} {header} {line}"),
            Self::Leave => write!(out, "@ {LEAVE}"),
            Self::Code => write!(out, "@ {CODE}"),
            Self::MissingHeader { file, line } => write!(out, "@ {MISSING_HEADER} {file} {line}"),
            Self::ComputedHeader {
                file,
                line,
                operand,
            } => write!(out, "@ {COMPUTED_HEADER} {file} {line} {operand}"),
            Self::Installed { probe } => write!(out, "@ {INSTALLED} {probe}"),
        }
    }
}

impl<'a> Marker<'a> {
    /// Reads a line of the preprocessor's output, most of which are no markers.
    pub fn parse(output_line: &'a str) -> Option<Self> {
        let fields = output_line.trim().strip_prefix("@ ")?;
        let numbers: Vec<usize> = fields
            .split(' ')
            .map_while(|field| field.parse().ok())
            .collect();
        match numbers[..] {
            [ENTER, header, line] => Some(Self::Enter { header, line }),
            [LEAVE] => Some(Self::Leave),
            [CODE] => Some(Self::Code),
            [MISSING_HEADER, file, line] => Some(Self::MissingHeader { file, line }),
            [COMPUTED_HEADER, file, line] => {
                let after_numbers = fields.splitn(numbers.len() + 1, ' ').nth(numbers.len());
                Some(Self::ComputedHeader {
                    file,
                    line,
                    operand: after_numbers.unwrap_or_default().trim(),
                })
            }
            [INSTALLED, probe] => Some(Self::Installed { probe }),
            _ => None,
        }
    }
}

/// Returns the name by which skeletons include the skeleton of this file.
pub fn skeleton_file_name(id: FileId) -> String {
    format!("{id}.h")
}

/// Writes a *probe* for each header, which leaves a marker if this machine has it installed.
pub fn probes(spellings: &[&str]) -> String {
    let mut text = String::new();
    for (probe, spelling) in spellings.iter().enumerate() {
        let marker = Marker::Installed { probe };
        text += &format!("#if __has_include({spelling})\n{marker}\n#endif\n");
    }
    text
}

/// Returns the skeleton of a file. `optional` says whether a `__has_include` of one of the user's
/// headers holds.
pub fn skeleton(file: &SourceFile, id: FileId, optional: Optional) -> String {
    let has_include_answer = |spelling: &str| match file.headers.get(spelling)? {
        Header::OnOnlineJudge => None,
        Header::Local(_) => Some(optional == Optional::Inlined),
        Header::Missing => Some(false),
    };
    let code_marker = format!("{}\n", Marker::Code);
    // The comment keeps `#pragma once` from taking two files with the same directives for one.
    let mut text = format!("// {id}\n");
    for (line_index, line) in file.lines.iter().enumerate() {
        // Each arm writes the line's markers, if any, and says whether the line itself is kept.
        let is_copied = match (include_operand(line), parse_directive(&line.code)) {
            // A file that includes itself works as it is.
            (Some("__FILE__"), _) => true,
            (Some(operand), _) => {
                text += &marked_include(file, id, line_index, operand);
                false
            }
            _ if is_pragma_once(line) => true,
            (_, Some(directive)) if is_conditional_directive(directive.name) => true,
            _ if line.without_comments.trim().is_empty() => false,
            // All else counts as code. `#define` and `#undef` are kept as well, since an `#if` may
            // depend on them.
            (_, other_directive) => {
                if !text.ends_with(&code_marker) {
                    text += &code_marker;
                }
                other_directive
                    .is_some_and(|directive| matches!(directive.name, "define" | "undef"))
            }
        };
        if is_copied {
            text += &replace_has_includes(line.without_comments.trim_end(), has_include_answer);
            text.push('\n');
        }
    }
    text + "\n"
}

/// Recognises `if`, `ifdef`, `elif`, `else`, `endif` and their kin.
fn is_conditional_directive(name: &str) -> bool {
    name.starts_with("if") || name.starts_with("el") || name.starts_with("endif")
}

/// Returns what a skeleton has for an `#include`.
fn marked_include(file: &SourceFile, id: FileId, line: usize, operand: &str) -> String {
    match file.headers.get(operand) {
        Some(&Header::Local(header)) => {
            let enter = Marker::Enter { header, line };
            let name = skeleton_file_name(header);
            format!("{enter}\n#include \"{name}\"\n{}\n", Marker::Leave)
        }
        // The real header is included, since an `#if` may depend on its macros.
        Some(Header::OnOnlineJudge) => format!("{}\n#include {operand}\n", Marker::Code),
        Some(Header::Missing) => format!("{}\n", Marker::MissingHeader { file: id, line }),
        // The operand is no header's name, so it is a macro.
        None => {
            let computed = Marker::ComputedHeader {
                file: id,
                line,
                operand,
            };
            format!("{}\n{computed}\n", Marker::Code)
        }
    }
}
