//! Recognises the types in C and C++, with the short names that a source gives them, such as `ll`.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::tokens::Preprocessed;
use crate::lang::edits::{Code, TokenKind, ValueKind};

const NUMBER_WORDS: [&str; 17] = [
    "bool",
    "char",
    "double",
    "float",
    "int",
    "long",
    "short",
    "signed",
    "unsigned",
    "size_t",
    "int32_t",
    "int64_t",
    "uint32_t",
    "uint64_t",
    "__int64",
    "__int128",
    "__int128_t",
];
const WORDS_OF_64_BITS: [&str; 3] = ["long", "int64_t", "__int64"];
const QUALIFIERS: [&str; 12] = [
    "class",
    "const",
    "constexpr",
    "enum",
    "extern",
    "inline",
    "register",
    "static",
    "struct",
    "typename",
    "union",
    "volatile",
];
const OTHER_TYPE_WORDS: [&str; 24] = [
    "array",
    "auto",
    "bitset",
    "class",
    "const",
    "deque",
    "function",
    "get",
    "greater",
    "less",
    "map",
    "multiset",
    "pair",
    "priority_queue",
    "queue",
    "set",
    "stack",
    "std",
    "string",
    "template",
    "tuple",
    "typename",
    "vector",
    "void",
];
/// These are all the marks that stand between the brackets of a template in usual code.
const MARKS_IN_TEMPLATES: [&str; 10] = ["::", ",", "*", "&", "+", "-", "=", "...", "(", "["];

#[derive(Default)]
pub struct Types<'a> {
    /// The names of the source's own types.
    own_names: HashSet<&'a str>,
    /// The names that stand for a type of numbers, and whether that is an integer of 64 bits.
    is_wide_by_alias: HashMap<&'a str, bool>,
}

impl<'a> Types<'a> {
    pub fn of(source: &Preprocessed<'a>) -> Self {
        let code = &source.code;
        let mut types = Self::default();
        for definition in &source.macros {
            types.add_alias(code, definition.name, definition.body.clone());
        }
        for index in source.program.clone() {
            let keyword = code.text(index);
            if matches!(keyword, "struct" | "class" | "typename") && code.is_name(index + 1) {
                types.own_names.insert(code.text(index + 1));
            }
            if matches!(keyword, "typedef" | "using")
                && let Some(end) = code.find(index..source.program.end, &[";"])
            {
                if keyword == "typedef" {
                    types.add_alias(code, code.before(end), index + 1..end - 1);
                } else if code.text(index + 2) == "=" {
                    types.add_alias(code, code.text(index + 1), index + 3..end);
                }
            }
        }
        // A macro may be defined in terms of a `typedef`.
        for definition in &source.macros {
            types.add_alias(code, definition.name, definition.body.clone());
        }
        types
    }

    fn add_alias(&mut self, code: &Code, name: &'a str, meaning: Range<usize>) {
        let is_type = self.is_type_word(code.text(meaning.start))
            && !meaning.is_empty()
            && !code.has(meaning.clone(), &[";", "(", "="]);
        if is_type || code.text(meaning.start) == "struct" {
            self.own_names.insert(name);
            if self.is_number(code, meaning.clone()) {
                let is_wide = self.is_wide(code, meaning);
                self.is_wide_by_alias.insert(name, is_wide);
            }
        }
    }

    pub fn is_type_word(&self, word: &str) -> bool {
        self.is_number_word(word)
            || OTHER_TYPE_WORDS.contains(&word)
            || self.own_names.contains(word)
    }

    pub fn is_number_word(&self, word: &str) -> bool {
        NUMBER_WORDS.contains(&word) || self.is_wide_by_alias.contains_key(word)
    }

    pub fn is_number(&self, code: &Code, mut tokens: Range<usize>) -> bool {
        tokens.all(|index| {
            self.is_number_word(code.text(index)) || QUALIFIERS.contains(&code.text(index))
        })
    }

    /// Whether these words of a number's type make an integer of 64 bits.
    pub fn is_wide(&self, code: &Code, mut tokens: Range<usize>) -> bool {
        !code.has(tokens.clone(), &["double"])
            && tokens.any(|index| {
                let word = code.text(index);
                WORDS_OF_64_BITS.contains(&word) || self.is_wide_by_alias.get(word) == Some(&true)
            })
    }

    /// Tells what a variable of this type holds, unless it is a pointer or an array.
    pub fn kind_of(&self, code: &Code, tokens: Range<usize>) -> ValueKind {
        if code.has(tokens.clone(), &["auto"]) {
            return ValueKind::Unknown;
        }
        if self.is_number(code, tokens.clone()) {
            return ValueKind::Number;
        }
        let words = tokens.map(|index| code.text(index));
        ValueKind::Other(words.filter(|word| !QUALIFIERS.contains(word)).collect())
    }

    /// Gives the end of the type that would start here, if these tokens were a declaration.
    pub fn end_of_type(&self, code: &Code, tokens: Range<usize>) -> Option<usize> {
        let mut end = tokens.start;
        let mut has_type = false;
        while end < tokens.end {
            let word = code.text(end);
            let is_built_in = NUMBER_WORDS.contains(&word) || matches!(word, "auto" | "void");
            let starts_name = !has_type || code.before(end) == "::";
            if QUALIFIERS.contains(&word) || word == "::" {
                end += 1;
            } else if is_built_in || (starts_name && code.is_name(end)) {
                has_type = true;
                end += 1;
                let has_arguments = code.text(end) == "<" || word == "decltype";
                if has_arguments && code.partner(end) > end {
                    end = code.skip(end);
                }
            } else {
                break;
            }
        }
        has_type.then_some(end)
    }

    /// Pairs the `<` and the `>` of each template, so that they are skipped as other brackets are.
    pub fn pair_template_brackets(&self, code: &mut Code) {
        let mut index = 0;
        while index < code.all().end {
            let may_open = code.text(index) == "<"
                && code.is(index.wrapping_sub(1), TokenKind::Word)
                && (self.is_type_word(code.before(index))
                    || self.is_type_word(code.text(index + 1)));
            if may_open && let Some(closing) = code.closing_angle_bracket(index, may_be_in_template)
            {
                code.pair(index, closing);
                index = closing;
            }
            index += 1;
        }
    }
}

fn may_be_in_template(code: &Code, index: usize) -> bool {
    MARKS_IN_TEMPLATES.contains(&code.text(index))
        || code.is(index, TokenKind::Word)
        || code.is(index, TokenKind::Number)
}
