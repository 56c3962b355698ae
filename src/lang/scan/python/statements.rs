//! Splits Python into statements, without the comments and strings that could be mistaken for code.

use std::ops::Range;

use crate::lang::scan::text::quoted_parts;

/// A line, with the lines that continue it through a backslash, an open bracket or a triple-quoted
/// string.
pub struct Statement {
    /// The bytes from the start of its first line through the end of its last.
    pub span: Range<usize>,
    /// The width of the white space before it. A tab counts as one.
    pub indent: usize,
    /// The statement on one line, with no comments. Every string is in double quotes, and is
    /// emptied unless it could be the name of a module, as `"os.path"` could.
    pub code: String,
}

impl Statement {
    /// Tells whether the statement is nothing but a string, as a docstring is.
    pub fn is_only_a_string(&self) -> bool {
        let unprefixed = self.code.trim_start_matches(['r', 'R', 'u', 'U']);
        unprefixed.starts_with('"')
            && unprefixed.ends_with('"')
            && unprefixed.matches('"').count() == 2
    }

    /// Returns the strings in the statement that could be the names of modules.
    pub fn quoted_names(&self) -> impl Iterator<Item = &str> {
        quoted_parts(&self.code, &['"']).filter(|name| !name.is_empty())
    }
}

/// Lists the statements of a source. Blank lines and comments make none.
pub fn statements(text: &str) -> Vec<Statement> {
    let mut statements: Vec<Statement> = Vec::new();
    let mut code = String::new();
    let mut statement_start = 0;
    let mut position = 0;
    let mut open_brackets: usize = 0;
    while let Some(first) = text[position..].chars().next() {
        let rest = &text[position..];
        let mut length = first.len_utf8();
        match first {
            '#' => length = rest.find('\n').unwrap_or(rest.len()),
            '\\' => {
                // A backslash joins the next line to this one.
                if let Some(line_end) = rest.find('\n') {
                    length = line_end + 1;
                }
            }
            '"' | '\'' => {
                length = string_length(rest, first);
                push_simplified_string(&mut code, rest[..length].trim_matches(first));
            }
            '\n' | '\r' | '\t' => code.push(' '),
            '(' | '[' | '{' => {
                open_brackets += 1;
                code.push(first);
            }
            ')' | ']' | '}' => {
                open_brackets = open_brackets.saturating_sub(1);
                code.push(first);
            }
            _ => code.push(first),
        }
        position += length;
        let ends_statement = (first == '\n' && open_brackets == 0) || position == text.len();
        if ends_statement {
            if !code.trim().is_empty() {
                statements.push(Statement {
                    span: statement_start..position,
                    indent: code.len() - code.trim_start().len(),
                    code: code.trim().to_owned(),
                });
            }
            code.clear();
            statement_start = position;
        }
    }
    statements
}

/// Adds a string to `code`, with its content only if that could be the name of a module.
fn push_simplified_string(code: &mut String, content: &str) {
    let is_dotted_name = content
        .chars()
        .all(|character| character.is_alphanumeric() || "_.".contains(character));
    code.push('"');
    if is_dotted_name {
        code.push_str(content);
    }
    code.push('"');
}

/// Returns the length of the string that `text` starts with, including its quotes. A string that
/// is not closed ends with the text.
pub fn string_length(text: &str, quote: char) -> usize {
    let triple_quote = quote.to_string().repeat(3);
    let delimiter = if text.starts_with(&triple_quote) {
        &triple_quote
    } else {
        &triple_quote[..1]
    };
    let mut characters = text.char_indices().skip(delimiter.len());
    while let Some((offset, character)) = characters.next() {
        if character == '\\' {
            characters.next();
        } else if text[offset..].starts_with(delimiter) {
            return offset + delimiter.len();
        }
    }
    text.len()
}
