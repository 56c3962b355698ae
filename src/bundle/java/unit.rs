//! The outline of one Java file: its package, imports and classes.

use std::collections::BTreeSet;
use std::ops::Range;

use crate::lang::java_text::{Token, is_in_a_word, tokens};

const TYPE_KEYWORDS: [&str; 4] = ["class", "enum", "interface", "record"];
/// After these, a name is used and not declared.
const LEADING_KEYWORDS: [&str; 11] = [
    "return",
    "new",
    "else",
    "throw",
    "throws",
    "case",
    "assert",
    "do",
    "extends",
    "implements",
    "instanceof",
];

pub struct Import {
    /// Ends with a dot if it takes all that is there.
    pub name: String,
    pub is_static: bool,
    pub span: Range<usize>,
}

pub struct Class<'a> {
    pub name: &'a str,
    /// The tokens between its braces.
    body: Range<usize>,
    /// `class`, `enum` and so on.
    pub keyword: &'a str,
    /// Where its `public` starts.
    pub public: Option<usize>,
}

pub struct Unit<'a> {
    pub text: &'a str,
    /// Those after the imports.
    pub tokens: Vec<Token<'a>>,
    /// With a dot at its end, or empty.
    pub package: String,
    pub package_span: Option<Range<usize>>,
    pub imports: Vec<Import>,
    pub classes: Vec<Class<'a>>,
}

impl Import {
    /// What it makes a simple name stand for, if there is such a thing.
    pub fn meaning_of(&self, simple: &str) -> Option<String> {
        match self.name.rsplit('.').next() {
            Some("") => Some(format!("{}{simple}", self.name)),
            last => (last == Some(simple)).then(|| self.name.clone()),
        }
    }

    pub fn is_wildcard(&self) -> bool {
        self.name.ends_with('.')
    }
}

impl<'a> Unit<'a> {
    pub fn parse(text: &'a str) -> Self {
        let (package, imports, classes) = Default::default();
        let mut unit = Self {
            text,
            tokens: tokens(text),
            package,
            package_span: None,
            imports,
            classes,
        };
        let mut start = 0;
        while let keyword @ ("package" | "import" | ";") = unit.word(start) {
            let Some(end) = (start..unit.tokens.len()).find(|&at| unit.word(at) == ";") else {
                break;
            };
            let is_static = unit.word(start + 1) == "static";
            let name: String = (start + 1 + usize::from(is_static)..end)
                .map(|at| unit.word(at))
                .collect();
            let span = unit.tokens[start].start..unit.tokens[end].start + 1;
            match keyword {
                "package" => (unit.package, unit.package_span) = (name + ".", Some(span)),
                "import" => unit.imports.push(Import {
                    name: name.replace('*', ""),
                    is_static,
                    span,
                }),
                _ => {}
            }
            start = end + 1;
        }
        unit.tokens.drain(..start);
        let (mut at, mut public) = (0, None);
        while at < unit.tokens.len() {
            match unit.word(at) {
                "public" => public = Some(unit.tokens[at].start),
                keyword if TYPE_KEYWORDS.contains(&keyword) => {
                    let open = (at..unit.tokens.len())
                        .find(|&it| unit.word(it) == "{")
                        .unwrap_or(at);
                    let (name, body) = (unit.word(at + 1), open + 1..unit.closing(open + 1));
                    at = body.end;
                    unit.classes.push(Class {
                        name,
                        body,
                        keyword,
                        public: public.take(),
                    });
                }
                _ => {}
            }
            at += 1;
        }
        unit
    }

    pub fn word(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |token| token.text)
    }

    /// The token that closes the brackets which this one is in.
    fn closing(&self, from: usize) -> usize {
        let mut depth = 1;
        let closes = |at: &usize| {
            depth += depth_change(self.word(*at));
            depth == 0
        };
        (from..self.tokens.len())
            .find(closes)
            .unwrap_or(self.tokens.len())
    }

    /// The tokens that start a dotted name, each with the name's first part.
    pub fn names(&self) -> impl Iterator<Item = (usize, &'a str)> {
        (0..self.tokens.len()).filter_map(|at| {
            let before = [at.wrapping_sub(2), at.wrapping_sub(1)].map(|it| self.word(it));
            let is_member =
                before == [":", ":"] || before[1].ends_with('.') && !before[1].ends_with("...");
            let first = self.word(at).split('.').next()?;
            (!is_member && first.starts_with(|it: char| is_in_a_word(it) && !it.is_numeric()))
                .then_some((at, first))
        })
    }

    /// Whether the name at this token is being declared.
    fn declares(&self, at: usize) -> bool {
        let (before, after) = (self.word(at.wrapping_sub(1)), self.word(at + 1));
        // A comparison has a space before its `>`, as people write it.
        let closes_generics = before == ">"
            && !self.text[..self.tokens[at - 1].start].ends_with([' ', '-'])
            && self.text[..self.tokens[at].start].ends_with(' ');
        let follows_a_type = before.starts_with(char::is_alphabetic)
            && !LEADING_KEYWORDS.contains(&before)
            || before == "]"
            || closes_generics;
        follows_a_type && !self.word(at).contains('.')
            || after == "-" && self.word(at + 2) == ">" && before != "case"
    }

    /// Whether the file has a declaration of its own for the name at this token.
    pub fn hides(&self, at: usize, name: &str) -> bool {
        let is_call = |at: usize| self.word(at + 1) == "(" && self.word(at) == name;
        let declarations =
            (0..self.tokens.len()).filter(|&it| self.word(it) == name && self.declares(it));
        declarations
            .filter(|&it| is_call(it) == is_call(at))
            .any(|declared| {
                let mut end = self.closing(declared);
                let is_parameter = self.word(end) == ")";
                if is_parameter {
                    let next = (end..self.tokens.len())
                        .find(|&it| matches!(self.word(it), "{" | ";"))
                        .unwrap_or(end);
                    end = if self.word(next) == "{" {
                        self.closing(next + 1)
                    } else {
                        next
                    };
                }
                // A member is in force before its place too.
                let is_member = || {
                    self.classes
                        .iter()
                        .any(|class| class.body.end == end && class.body.contains(&at))
                };
                (declared..end).contains(&at) || is_member()
            })
    }

    pub fn has_inner_class(&self, name: &str) -> bool {
        let declarations = self
            .tokens
            .windows(2)
            .filter(|it| TYPE_KEYWORDS.contains(&it[0].text) && it[1].text == name);
        declarations.count() > usize::from(self.classes.iter().any(|class| class.name == name))
    }

    /// The names that can be imported from a class. Only its own classes, if not `with_values`.
    pub fn members(&self, class: &Class, with_values: bool) -> BTreeSet<&'a str> {
        let (mut depth, mut is_initialising, mut found) = (0, false, BTreeSet::new());
        for at in class.body.clone() {
            let (word, before) = (self.word(at), self.word(at - 1));
            is_initialising = if depth == 0 && matches!(word, "=" | ";" | ",") {
                word == "="
            } else {
                is_initialising
            };
            // Brackets may follow a type, or the name of an array.
            let next = (at + 1..class.body.end)
                .map(|it| self.word(it))
                .find(|it| !matches!(*it, "[" | "]"));
            let is_value = matches!(next, None | Some("(" | "=" | ";" | ",")) && word != class.name;
            let has = |modifier: &str| {
                let before = (class.body.start..at).rev().map(|it| self.word(it));
                before
                    .take_while(|it| !matches!(*it, ";" | "}"))
                    .any(|it| it == modifier)
            };
            let is_member = || {
                TYPE_KEYWORDS.contains(&before)
                    || with_values
                        && is_value
                        && (class.keyword != "class" || has("static"))
                        && (self.declares(at) || matches!(before, "," | "{"))
            };
            if depth == 0 && !is_initialising && is_member() && !has("private") {
                found.insert(word);
            }
            depth += depth_change(word);
        }
        found
    }
}

fn depth_change(word: &str) -> i32 {
    i32::from(matches!(word, "{" | "(")) - i32::from(matches!(word, "}" | ")"))
}
