//! The outline of one Java file: its package, its imports and its top-level classes.
//!
//! A dotted name such as `a.b.c` is a single token. `at` is always an index into the tokens, and a
//! *word* is the text of any token, even a bracket.

use std::ops::Range;

use crate::lang::scan::java::{Token, is_in_a_word, tokens};

pub const TYPE_KEYWORDS: [&str; 4] = ["class", "enum", "interface", "record"];

pub struct Import {
    /// The name as it is written, but with no `*`. So a wildcard import ends with a dot.
    pub name: String,
    pub is_static: bool,
    /// The bytes of the whole statement.
    pub span: Range<usize>,
}

impl Import {
    pub fn is_wildcard(&self) -> bool {
        self.name.ends_with('.')
    }

    /// Returns the last part of its name, which is empty for a wildcard.
    pub fn simple_name(&self) -> &str {
        self.name.rsplit('.').next().unwrap_or_default()
    }

    /// Returns the full name that this import would give to a simple one. Both `java.util.List`
    /// and `java.util.*` make `java.util.List` of `List`.
    pub fn full_name_of(&self, simple_name: &str) -> Option<String> {
        match self.simple_name() {
            "" => Some(format!("{}{simple_name}", self.name)),
            imported if imported == simple_name => Some(self.name.clone()),
            _ => None,
        }
    }

    pub fn statement(&self) -> String {
        let modifier = if self.is_static { "static " } else { "" };
        let star = if self.is_wildcard() { "*" } else { "" };
        format!("import {modifier}{}{star};\n", self.name)
    }
}

/// A class, enum, interface or record that is outside any other.
pub struct Class<'a> {
    pub name: &'a str,
    /// The tokens between its braces.
    pub body: Range<usize>,
    /// This is one of the [`TYPE_KEYWORDS`].
    pub keyword: &'a str,
    /// The byte at which its `public` starts, if it has one.
    pub public_start: Option<usize>,
}

/// A token that is a name or a keyword. A name may have to change when files are joined.
#[derive(Clone, Copy)]
pub struct NameUse<'a> {
    pub at: usize,
    /// The name up to its first dot, which is `Util` in `Util.MOD`.
    pub first_part: &'a str,
}

pub struct JavaFile<'a> {
    pub text: &'a str,
    /// The tokens that follow the imports.
    pub tokens: Vec<Token<'a>>,
    /// The package's name and a dot, or nothing if the file has no package.
    pub package_prefix: String,
    /// The bytes of the `package` statement.
    pub package_span: Option<Range<usize>>,
    pub imports: Vec<Import>,
    pub classes: Vec<Class<'a>>,
}

impl<'a> JavaFile<'a> {
    pub fn parse(text: &'a str) -> Self {
        let mut file = Self {
            text,
            tokens: tokens(text),
            package_prefix: String::new(),
            package_span: None,
            imports: Vec::new(),
            classes: Vec::new(),
        };
        let header_length = file.read_package_and_imports();
        file.tokens.drain(..header_length);
        file.read_classes();
        file
    }

    /// Reads the `package` and `import` statements, and returns how many tokens they take.
    fn read_package_and_imports(&mut self) -> usize {
        let mut start = 0;
        // Java allows a stray `;` between them.
        while let keyword @ ("package" | "import" | ";") = self.word(start) {
            let Some(semicolon) = self.find_word(start, &[";"]) else {
                break;
            };
            let is_static = self.word(start + 1) == "static";
            let name_start = if is_static { start + 2 } else { start + 1 };
            let name: String = (name_start..semicolon).map(|at| self.word(at)).collect();
            let span = self.tokens[start].start..self.tokens[semicolon].start + 1;
            if keyword == "package" {
                self.package_prefix = name + ".";
                self.package_span = Some(span);
            } else if keyword == "import" {
                self.imports.push(Import {
                    name: name.replace('*', ""),
                    is_static,
                    span,
                });
            }
            start = semicolon + 1;
        }
        start
    }

    fn read_classes(&mut self) {
        let mut public_start: Option<usize> = None;
        let mut at = 0;
        while at < self.tokens.len() {
            let word = self.word(at);
            if word == "public" {
                public_start = Some(self.tokens[at].start);
            } else if TYPE_KEYWORDS.contains(&word) {
                let open = self.find_word(at, &["{"]).unwrap_or(at);
                let close = self.closing_bracket(open + 1);
                self.classes.push(Class {
                    name: self.word(at + 1),
                    body: open + 1..close,
                    keyword: word,
                    public_start: public_start.take(),
                });
                at = close;
            }
            at += 1;
        }
    }

    /// Returns the text of a token, or `""` past either end.
    pub fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    pub fn word_before(&self, at: usize) -> &'a str {
        self.word(at.wrapping_sub(1))
    }

    /// Finds the first token from `start` on that is one of these words.
    pub fn find_word(&self, start: usize, words: &[&str]) -> Option<usize> {
        (start..self.tokens.len()).find(|&at| words.contains(&self.word(at)))
    }

    /// Finds the token that closes the braces or parentheses which this token is in.
    pub fn closing_bracket(&self, inside: usize) -> usize {
        let mut depth = 1;
        for at in inside..self.tokens.len() {
            depth += depth_change(self.word(at));
            if depth == 0 {
                return at;
            }
        }
        self.tokens.len()
    }

    /// Gives every name in the code, except for members such as the `b` of `a().b` and `A::b`.
    pub fn name_uses(&self) -> impl Iterator<Item = NameUse<'a>> {
        (0..self.tokens.len()).filter_map(|at| {
            let before = self.word_before(at);
            let follows_colons = before == ":" && self.word(at.wrapping_sub(2)) == ":";
            let follows_dot = before.ends_with('.') && !before.ends_with("...");
            let first_part = self.word(at).split('.').next()?;
            let is_name =
                first_part.starts_with(|first: char| is_in_a_word(first) && !first.is_numeric());
            (is_name && !follows_colons && !follows_dot).then_some(NameUse { at, first_part })
        })
    }

    pub fn has_inner_class(&self, name: &str) -> bool {
        let declaration_count = (0..self.tokens.len())
            .filter(|&at| self.word(at) == name && TYPE_KEYWORDS.contains(&self.word_before(at)))
            .count();
        let is_top_level = self.classes.iter().any(|class| class.name == name);
        // A top-level class of that name accounts for one of the declarations.
        declaration_count > usize::from(is_top_level)
    }
}

/// Says how a token changes the number of braces and parentheses that are open.
pub fn depth_change(word: &str) -> i32 {
    match word {
        "{" | "(" => 1,
        "}" | ")" => -1,
        _ => 0,
    }
}
