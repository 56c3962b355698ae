//! Replaces `include!`, `include_str!` and `include_bytes!` by what they include.
//!
//! `at` is an index into the source's tokens, and a *word* is the text of any token.

use std::fs;
use std::path::Path;

use proc_macro2::Literal;

use super::tokens::Lexed;
use crate::bundle::edit::Edit;
use crate::bundle::parts::read_source;
use crate::error::{Result, error};
use crate::files::Shown;

/// This stops a file that includes itself.
const MAX_INCLUDE_DEPTH: usize = 64;

pub fn is_include(source: &Lexed, at: usize) -> bool {
    source.is_macro_call(at)
        && matches!(source.word(at), "include" | "include_str" | "include_bytes")
}

/// Reads a file and expands its includes. An include that cannot be followed stays as it is, since
/// it may be in code that is dropped later.
pub fn read_expanded(path: &Path) -> Result<Lexed> {
    read_at_depth(path, 0)
}

fn read_at_depth(path: &Path, depth: usize) -> Result<Lexed> {
    let source = lex(read_source(path)?, path)?;
    if depth >= MAX_INCLUDE_DEPTH {
        return Ok(source);
    }
    let edits: Vec<Edit> = (0..source.tokens.len())
        .filter(|&at| is_include(&source, at))
        .filter_map(|at| expand_include(&source, at, path, depth))
        .collect();
    if edits.is_empty() {
        return Ok(source);
    }
    lex(source.edited(0..source.text.len(), &edits), path)
}

fn lex(text: String, path: &Path) -> Result<Lexed> {
    Lexed::new(text).map_err(|error| {
        let place = format!("{}:{}", path.shown(), error.span().start().line);
        error!(
            "{place}: this is not Rust",
            help = "correct it, or stop using it"
        )
    })
}

/// Makes the edit for the include whose macro is named at token `at`, if its file can be read.
fn expand_include(source: &Lexed, at: usize, includer: &Path, depth: usize) -> Option<Edit> {
    let arguments_open = at + 2;
    let written_path = source.string_value(arguments_open + 1)?;
    let file = includer.with_file_name("").join(written_path);
    let mut call = start_of_call(source, at)..source.after(arguments_open);
    let replacement = match source.word(at) {
        "include_str" => Literal::string(&fs::read_to_string(file).ok()?).to_string(),
        "include_bytes" => Literal::byte_string(&fs::read(file).ok()?).to_string(),
        _ => {
            let code = read_at_depth(&file, depth + 1).ok()?.text;
            // `include!` takes either items or an expression. A `]` before it ends an attribute.
            let starts_statement =
                matches!(source.word_before(call.start), "" | ";" | "{" | "}" | "]");
            if starts_statement && syn::parse_file(&code).is_ok() {
                call.end = source.skip_word(call.end, ";");
                as_items(&code)
            } else {
                // The file is an expression, and may end in a line comment.
                format!("({code}\n)")
            }
        }
    };
    Some(source.replace(call, replacement))
}

/// Steps back from a macro's name over a prefix such as `::std::`.
fn start_of_call(source: &Lexed, name: usize) -> usize {
    let mut start = name;
    loop {
        match source.word_before(start) {
            "::" => start -= 1,
            "std" | "core" if start < name => start -= 1,
            _ => return start,
        }
    }
}

/// Adds a line break where a comment at the end of the code might swallow what follows.
fn as_items(code: &str) -> String {
    let code = code.trim_end();
    if code.ends_with(['}', ';']) && !code.contains("//") {
        code.to_owned()
    } else {
        format!("{code}\n")
    }
}
