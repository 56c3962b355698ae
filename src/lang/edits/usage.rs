//! What a whole source shows about its names and constants, whatever they are declared as. That
//! tells which variables are alike, and which other constants the author may have meant.

use std::collections::HashMap;

use super::code::{Code, TokenKind};

/// Calling one of these on a variable does not make it an object, since numbers have them.
const METHODS_OF_NUMBERS: [&str; 9] = [
    "abs",
    "bit_length",
    "count_ones",
    "max",
    "min",
    "pow",
    "saturating_sub",
    "sqrt",
    "to_string",
];
/// A name that is the only argument of one of these, or that follows `in`, is a collection.
const FUNCTIONS_OF_COLLECTIONS: [&str; 8] = [
    "all",
    "enumerate",
    "join",
    "len",
    "set",
    "sorted",
    "strlen",
    "sum",
];

/// How a name is used. A later variant overrules an earlier one.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Shape {
    /// It is never indexed and has no members, like a number.
    #[default]
    Plain,
    Object,
    /// It has up to this many indexes in a row.
    Indexed(usize),
    Function,
}

#[derive(Default)]
pub struct Usage<'a> {
    shapes: HashMap<&'a str, Shape>,
    /// The indexes of the tokens that are each word, in order.
    mentions: HashMap<&'a str, Vec<usize>>,
    /// The members that are read and not called, such as the `x` of `p.x`.
    pub fields: Vec<&'a str>,
    /// The different literals of each kind, in the order of the source.
    pub numbers: Vec<&'a str>,
    pub characters: Vec<&'a str>,
    pub texts: Vec<&'a str>,
    /// The first name or long number that something is taken modulo.
    pub modulus: Option<&'a str>,
    /// This is a space if the author writes `a = b`, and empty if they write `a=b`.
    pub gap: &'static str,
}

/// No more constants or fields of one kind are remembered, since each may stand for any other.
const MAX_ALIKE: usize = 8;
const MIN_MODULUS_DIGITS: usize = 5;

impl<'a> Usage<'a> {
    /// Constants are taken only from the tokens for which `is_edited` holds.
    pub fn of(code: &Code<'a>, is_edited: impl Fn(usize) -> bool) -> Self {
        let mut usage = Self::default();
        let mut spaced_assignments: isize = 0;
        for index in code.all() {
            let text = code.text(index);
            if code.is(index, TokenKind::Word) {
                usage.mentions.entry(text).or_default().push(index);
            }
            if !is_edited(index) {
                continue;
            }
            if code.is_name(index) && !code.is_member(index) {
                let shape = usage.shapes.entry(text).or_default();
                *shape = shape_at(code, index).max(*shape);
            }
            if code.is_assignment(index) {
                let is_spaced = code.source[code.span(index).end..].starts_with(' ');
                spaced_assignments += if is_spaced { 1 } else { -1 };
            }
            usage.remember_constant(code, index);
        }
        usage.gap = if spaced_assignments < 0 { "" } else { " " };
        usage
    }

    fn remember_constant(&mut self, code: &Code<'a>, index: usize) {
        let text = code.text(index);
        let is_long_number = code.is(index, TokenKind::Number) && text.len() >= MIN_MODULUS_DIGITS;
        let is_named_modulus =
            text.to_lowercase().starts_with("mod") || matches!(text, "M" | "P" | "md");
        if matches!(code.before(index), "%" | "%=") && (is_long_number || is_named_modulus) {
            self.modulus.get_or_insert(text);
        }
        let is_field = matches!(code.before(index), "." | "->") && code.text(index + 1) != "(";
        let alike: &mut Vec<&str> = if code.is(index, TokenKind::Number) {
            &mut self.numbers
        } else if code.is(index, TokenKind::Character) {
            &mut self.characters
        } else if code.is(index, TokenKind::Text) {
            &mut self.texts
        } else if code.is_name(index) && is_field {
            &mut self.fields
        } else {
            return;
        };
        if alike.len() < MAX_ALIKE && !alike.contains(&text) {
            alike.push(text);
        }
    }

    pub fn shape_of(&self, name: &str) -> Shape {
        self.shapes.get(name).copied().unwrap_or_default()
    }

    pub fn mention_count(&self, word: &str) -> usize {
        self.mentions.get(word).map_or(0, Vec::len)
    }

    /// Gives how many tokens away from this one the word's nearest mention is.
    pub fn distance_to(&self, word: &str, token: usize) -> usize {
        let mentions: &[usize] = self.mentions.get(word).map_or(&[], Vec::as_slice);
        let next = mentions.partition_point(|&mention| mention < token);
        let neighbours = mentions.iter().skip(next.saturating_sub(1)).take(2);
        let distances = neighbours.map(|mention| mention.abs_diff(token));
        distances.min().unwrap_or(usize::MAX)
    }
}

/// Gives how many indexes follow the name at this token.
pub fn index_count(code: &Code, name: usize) -> usize {
    code.outer_tokens(name + 1..code.all().end)
        .take_while(|&index| code.text(index) == "[")
        .count()
}

fn shape_at(code: &Code, name: usize) -> Shape {
    let is_only_argument = code.before(name) == "(" && code.text(name + 1) == ")";
    let is_collection = (code.before(name) == "in" && !code.text(name + 1).starts_with(".."))
        || (is_only_argument && FUNCTIONS_OF_COLLECTIONS.contains(&code.before(name - 1)));
    match code.text(name + 1) {
        "[" => Shape::Indexed(index_count(code, name)),
        "(" => Shape::Function,
        "." | "->" if !METHODS_OF_NUMBERS.contains(&code.text(name + 2)) => Shape::Object,
        _ if is_collection => Shape::Object,
        _ => Shape::Plain,
    }
}
