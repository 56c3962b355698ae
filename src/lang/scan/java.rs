//! Reads as much of Java as it takes to find its classes and its `main`. Kotlin and Go have much
//! the same comments and literals, so the tokens serve for them too.

/// A word with its dots, such as `java.util.List`, or a literal, or one punctuation character.
#[derive(Clone, Copy)]
pub struct Token<'a> {
    /// The offset of the token in the source, in bytes.
    pub start: usize,
    pub text: &'a str,
}

/// The marks that open and close a comment or a literal.
struct Delimiters {
    open: &'static str,
    close: &'static str,
    is_comment: bool,
    /// Whether a backslash keeps the character after it from closing the literal.
    has_escapes: bool,
}

/// The first entry that matches is taken, so `"""` has to come before `"`.
const DELIMITERS: [Delimiters; 6] = [
    Delimiters {
        open: "//",
        close: "\n",
        is_comment: true,
        has_escapes: false,
    },
    Delimiters {
        open: "/*",
        close: "*/",
        is_comment: true,
        has_escapes: false,
    },
    Delimiters {
        open: "\"\"\"",
        close: "\"\"\"",
        is_comment: false,
        has_escapes: true,
    },
    Delimiters {
        open: "\"",
        close: "\"",
        is_comment: false,
        has_escapes: true,
    },
    Delimiters {
        open: "'",
        close: "'",
        is_comment: false,
        has_escapes: true,
    },
    // This is a raw string of Go. Kotlin quotes an unusual name in the same way.
    Delimiters {
        open: "`",
        close: "`",
        is_comment: false,
        has_escapes: false,
    },
];

impl Delimiters {
    /// Returns what follows the comment or literal that `text` starts with.
    fn skip<'a>(&self, text: &'a str) -> &'a str {
        let mut characters = text[self.open.len()..].chars();
        loop {
            if let Some(after) = characters.as_str().strip_prefix(self.close) {
                return after;
            }
            match characters.next() {
                None => return "",
                Some('\\') if self.has_escapes => {
                    characters.next();
                }
                Some(_) => {}
            }
        }
    }
}

pub fn is_in_a_word(character: char) -> bool {
    character.is_alphanumeric() || "_$.".contains(character)
}

/// Splits a source into tokens, leaving out comments and white space.
pub fn tokens(source: &str) -> Vec<Token<'_>> {
    let mut tokens: Vec<Token> = Vec::new();
    let mut rest = source;
    while let Some(first) = rest.chars().next() {
        let start = source.len() - rest.len();
        let mut is_comment = false;
        if let Some(delimiters) = DELIMITERS.iter().find(|marks| rest.starts_with(marks.open)) {
            is_comment = delimiters.is_comment;
            rest = delimiters.skip(rest);
        } else if is_in_a_word(first) {
            rest = rest.trim_start_matches(is_in_a_word);
        } else {
            rest = &rest[first.len_utf8()..];
        }
        if !is_comment && !first.is_whitespace() {
            let end = source.len() - rest.len();
            tokens.push(Token {
                start,
                text: &source[start..end],
            });
        }
    }
    tokens
}

/// Returns the tokens that are words or braces, without the literals and other punctuation.
pub fn words_and_braces(source: &str) -> Vec<&str> {
    tokens(source)
        .into_iter()
        .map(|token| token.text)
        .filter(|text| text.starts_with(is_in_a_word) || text.starts_with(['{', '}']))
        .collect()
}

/// Tells whether a source has `main` after `keyword`: `void` in Java, `fun` in Kotlin, `func` in
/// Go.
pub fn declares_main(source: &str, keyword: &str) -> bool {
    words_and_braces(source)
        .windows(2)
        .any(|pair| pair == [keyword, "main"])
}

/// The top-level classes of a Java file. Their names have the package in front.
pub struct Classes {
    /// The name that javac requires the file to have, which is that of its public class.
    pub file_name: String,
    /// The class to run.
    pub main: String,
    pub all: Vec<String>,
}

/// Finds the top-level classes. If several have a `main`, the one to run is the public one, or
/// else `Main`, or else the first.
pub fn classes(source: &str) -> Classes {
    let mut package: Option<&str> = None;
    let mut public_class: Option<&str> = None;
    let mut main_class: Option<&str> = None;
    let mut all_classes: Vec<&str> = Vec::new();
    let mut brace_depth = 0;
    let mut next_class_is_public = false;
    for pair in words_and_braces(source).windows(2) {
        let next_word = pair[1];
        match pair[0] {
            "{" => brace_depth += 1,
            "}" => brace_depth -= 1,
            "package" if brace_depth == 0 => package = Some(next_word),
            "public" if brace_depth == 0 => next_class_is_public = true,
            "class" | "enum" | "interface" | "record" if brace_depth == 0 => {
                all_classes.push(next_word);
                if next_class_is_public {
                    public_class = Some(next_word);
                    next_class_is_public = false;
                }
            }
            "void" if brace_depth == 1 && next_word == "main" => {
                let current_class = all_classes.last().copied();
                let is_best_so_far = main_class.is_none()
                    || current_class == public_class
                    || (current_class == Some("Main") && main_class != public_class);
                if is_best_so_far {
                    main_class = current_class;
                }
            }
            _ => {}
        }
    }
    let class_to_run = main_class.or(public_class).unwrap_or("Main");
    let with_package = |name: &str| match package {
        Some(package) => format!("{package}.{name}"),
        None => name.to_owned(),
    };
    Classes {
        file_name: format!("{}.java", public_class.unwrap_or(class_to_run)),
        main: with_package(class_to_run),
        all: all_classes.into_iter().map(with_package).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_quote_or_a_backslash_in_a_raw_string_of_go_hides_nothing() {
        assert!(declares_main(
            "const s = `it's C:\\`\nfunc main() {}",
            "func"
        ));
        assert!(!declares_main("const s = `\nfunc main() {}`", "func"));
    }
}
