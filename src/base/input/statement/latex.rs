//! Turns the LaTeX in a problem statement into plain formulas: `$n \le \frac{m}{2}$` becomes
//! `n <= (m)/(2)`.

use std::collections::BTreeSet;

/// A longer word between dollar signs is not taken for the name of a variable.
const MAX_NAME_BYTES: usize = 10;
/// The closing brace of a numerator becomes this, which also opens the denominator.
const FRACTION_BAR: &str = ")/(";

/// Finds the words that are a whole formula, such as `cost` in `$cost$`.
pub fn lone_formula_words(text: &str) -> BTreeSet<String> {
    text.split('$')
        .skip(1)
        .filter(|piece| (1..=MAX_NAME_BYTES).contains(&piece.len()))
        .filter(|piece| {
            piece
                .chars()
                .all(|character| character.is_ascii_alphabetic())
        })
        .map(str::to_owned)
        .collect()
}

/// Returns the text without its dollar signs, and with its commands spelled in plain ASCII.
pub fn strip_latex(text: &str) -> String {
    // The last three replacements drop thousands separators: `1{,}000`, `1\,000` and `1\ 000`.
    let text = text
        .replace("\\not=", "!=")
        .replace("\\not =", "!=")
        .replace("{,}", "")
        .replace("\\,0", "0")
        .replace("\\ 000", "000");
    let mut converter = Converter {
        rest: &text,
        plain: String::new(),
        closers: Vec::new(),
    };
    while let Some(character) = converter.next_character() {
        match character {
            '$' => {}
            '~' => converter.plain.push(' '),
            '_' => converter.start_subscript(),
            '{' => converter.open_brace(),
            '}' => converter.close_brace(),
            '\\' => converter.convert_command(),
            other => converter.plain.push(other),
        }
    }
    converter.plain
}

struct Converter<'a> {
    /// The LaTeX that has not been read yet.
    rest: &'a str,
    /// The text that has been written so far.
    plain: String,
    /// What to write where each open brace closes. The innermost is last.
    closers: Vec<&'static str>,
}

impl Converter<'_> {
    fn next_character(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    /// Writes `a _ i` as `a_i`.
    fn start_subscript(&mut self) {
        self.plain.truncate(self.plain.trim_end_matches(' ').len());
        self.plain.push('_');
        self.rest = self.rest.trim_start_matches(' ');
    }

    /// Keeps the braces of a subscript, an exponent or a set, and drops those that only group.
    fn open_brace(&mut self) {
        // A brace after a space is taken for a set, as in `t in {1, 2}`, but not in `n <= {10}^5`.
        if self.plain.ends_with(['_', '^', ' ']) && !self.plain.ends_with("<= ") {
            self.plain.push('{');
            self.closers.push("}");
        } else {
            self.closers.push("");
        }
    }

    fn close_brace(&mut self) {
        let closer = self.closers.pop().unwrap_or("}");
        self.plain += closer;
        if closer == FRACTION_BAR
            && let Some(denominator) = self.rest.strip_prefix('{')
        {
            self.closers.push(")");
            self.rest = denominator;
        }
    }

    /// Converts what follows a backslash. An unknown command is dropped, but its argument stays.
    fn convert_command(&mut self) {
        let length = self
            .rest
            .find(|character: char| !character.is_ascii_alphabetic())
            .unwrap_or(self.rest.len());
        let (command, after_command) = self.rest.split_at(length);
        self.rest = after_command;

        if command.is_empty() {
            // `\{` stands for its character, while `\,` and `\;` are spaces.
            match self.next_character() {
                Some(escaped @ ('{' | '}' | '#' | '%' | '&' | '_')) => self.plain.push(escaped),
                _ => self.plain.push(' '),
            }
        } else if let Some(symbol) = plain_symbol(command) {
            self.plain += symbol;
        } else if let Some(argument) = after_command.strip_prefix('{') {
            self.rest = argument;
            self.open_argument_of(command);
        }

        if command == "sum" && self.rest.starts_with(['_', '\\']) {
            // The limits in `\sum_{i=1}^n a_i` say nothing new.
            self.rest = match self.rest.split_once(' ') {
                Some((_limits, summand)) => summand,
                None => "",
            };
        }
    }

    fn open_argument_of(&mut self, command: &str) {
        match command {
            "frac" | "dfrac" | "tfrac" => {
                self.plain.push('(');
                self.closers.push(FRACTION_BAR);
            }
            // A monospace font marks literal text, as quotes do.
            "texttt" | "mathtt" => {
                self.plain.push('"');
                self.closers.push("\"");
            }
            _ => self.closers.push(""),
        }
    }
}

/// Returns the plain text for a command that stands for a symbol.
fn plain_symbol(command: &str) -> Option<&'static str> {
    Some(match command {
        "le" | "leq" | "leqslant" | "leqq" => "<=",
        "ge" | "geq" | "geqslant" | "geqq" => ">=",
        "lt" => "<",
        "gt" => ">",
        "ne" | "neq" => "!=",
        "cdot" | "times" => "*",
        "ldots" | "dots" | "cdots" | "vdots" | "dotsc" | "dotsb" | "ddots" => "...",
        "lvert" | "rvert" | "vert" | "mid" => "|",
        "sum" => " sum of ",
        "in" => " in ",
        "min" => "min",
        "max" => "max",
        "ell" => "l",
        "lbrace" => "{",
        "rbrace" => "}",
        _ => return None,
    })
}
