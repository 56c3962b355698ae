//! Replaces `include!`, `include_str!` and `include_bytes!` by what they include.

use std::path::Path;

use proc_macro2::Literal;

use super::tokens::{Edit, Lexed};
use crate::bundle::parts::read_source;
use crate::error::{Result, error};
use crate::files::Shown;

const DEEPEST_NESTING: usize = 64;

fn lex(text: String, path: &Path) -> Result<Lexed> {
    Lexed::new(text).map_err(|error| {
        let place = format!("{}:{}", path.shown(), error.span().start().line);
        error!(
            "{place}: this is not Rust",
            help = "mend it, or stop using it"
        )
    })
}

pub fn is_include(source: &Lexed, at: usize) -> bool {
    source.is_macro_call(at)
        && matches!(source.word(at), "include" | "include_str" | "include_bytes")
}

/// One that cannot be followed stays, since it may be in code that is dropped later.
pub fn read_expanded(path: &Path, depth: usize) -> Result<Lexed> {
    let source = lex(read_source(path)?, path)?;
    let includes =
        (0..source.tokens.len()).filter(|&at| is_include(&source, at) && depth < DEEPEST_NESTING);
    let edits: Vec<Edit> = includes
        .filter_map(|at| expansion(&source, at, path, depth))
        .collect();
    if edits.is_empty() {
        return Ok(source);
    }
    lex(source.edited(0..source.text.len(), &edits), path)
}

fn expansion(source: &Lexed, at: usize, includer: &Path, depth: usize) -> Option<Edit> {
    let file = includer.with_file_name("").join(source.string(at + 3)?);
    let mut call = at..source.after(at + 2);
    while source.word_before(call.start) == "::"
        || call.start < at && matches!(source.word_before(call.start), "std" | "core")
    {
        call.start -= 1;
    }
    let replacement = match source.word(at) {
        "include_str" => Literal::string(&std::fs::read_to_string(file).ok()?).to_string(),
        "include_bytes" => Literal::byte_string(&std::fs::read(file).ok()?).to_string(),
        _ => {
            let code = read_expanded(&file, depth + 1).ok()?.text;
            let starts_statement =
                matches!(source.word_before(call.start), "" | ";" | "{" | "}" | "]");
            if starts_statement && syn::parse_file(&code).is_ok() {
                call.end += usize::from(source.word(call.end) == ";");
                let is_closed = code.trim_end().ends_with(['}', ';']) && !code.contains("//");
                code.trim_end().to_owned() + if is_closed { "" } else { "\n" }
            } else {
                format!("({code}\n)")
            }
        }
    };
    Some((source.span(call), replacement))
}
