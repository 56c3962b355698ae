//! The variables that a statement declares, in order, and what it says of each.

use std::collections::BTreeSet;

use crate::input::spec::Expr;
use crate::input::spec::formula::{Kind, Reader, Token, tokens};
use crate::input::spec::number::Range;

const DECLARING: [&str; 14] = [
    "integer",
    "integers",
    "number",
    "numbers",
    "string",
    "strings",
    "contains",
    "contain",
    "containing",
    "word",
    "real",
    "values",
    "text",
    "line",
];
const COUNTED: [&str; 12] = [
    "integers", "numbers", "lines", "strings", "pairs", "rows", "values", "elements", "words",
    "edges", "queries", "line",
];

#[derive(Clone)]
pub struct Name {
    pub text: String,
    /// It has a subscript.
    pub is_series: bool,
    pub is_word: bool,
    /// It is introduced, and not just used.
    pub is_declared: bool,
    /// Its value is in some inequality.
    pub is_bounded: bool,
    pub range: Range,
    /// How many there are.
    pub count: Option<Expr<String>>,
    /// The subscript of the first.
    pub first: Option<i128>,
}

pub fn base(name: &str) -> &str {
    name.split('_').next().unwrap_or(name)
}

pub fn subscript(name: &str) -> &str {
    name.split_once('_')
        .map_or("", |it| it.1.trim_matches(['{', '}', ' ']))
}

/// Whether the token is all that stands between two quotes.
pub fn is_quoted(tokens: &[Token], at: usize) -> bool {
    let [open, own, close] = tokens.get(at.wrapping_sub(1)..at + 2).unwrap_or_default() else {
        return false;
    };
    let opens = !open.is_glued || at < 2 || ["(", "{", "-"].contains(&&*tokens[at - 2].text);
    ["'", "\""].contains(&&*open.text)
        && close.text == open.text
        && opens
        && own.is_glued
        && close.is_glued
}

/// Tells names from words. `known` are the names that are longer than a letter.
pub fn prose_tokens(text: &str, known: &BTreeSet<String>) -> Vec<Token> {
    let mut all = tokens(text);
    for at in 0..all.len() {
        let text = |at: Option<usize>| {
            at.and_then(|at| all.get(at))
                .map_or("", |token| &token.text)
        };
        let (own, before, after) = (text(Some(at)), text(at.checked_sub(1)), text(Some(at + 1)));
        let is_letter = own.len() == 1
            || own
                .get(1..)
                .is_some_and(|rest| rest.bytes().all(|it| it.is_ascii_digit()));
        let is_before_a_word = after.len() > 1
            && after.starts_with(char::is_alphabetic)
            && ![
                "and",
                "is",
                "are",
                "consists",
                "consisting",
                "of",
                "over",
                "does",
                "lines",
                "integers",
            ]
            .contains(&after);
        let is_article = ["a", "A"].contains(&own)
            && (is_before_a_word
                || after == "\""
                || all
                    .get(at + 1)
                    .is_some_and(|it| matches!(it.kind, Kind::Number(_))));
        let is_ordinal = after == "-" && text(Some(at + 2)) == "th"
            || before == "'" && all[at].is_glued && after != "'";
        let is_name =
            own.contains('_') || known.contains(own) || is_letter && !is_article && !is_ordinal;
        let is_name = is_name && !(own.len() == 1 && is_quoted(&all, at));
        if all[at].kind == Kind::Name && !is_name {
            all[at].kind = Kind::Word;
        } else if all[at].kind == Kind::Name && is_letter && own.len() > 1 {
            all[at].text.insert(1, '_');
        }
    }
    all
}

/// What `a_1, a_2, ..., a_n` and `a_1 < ... < a_n` say.
pub struct Series {
    pub name: String,
    pub first: Option<i128>,
    pub count: Option<Expr<String>>,
    /// Whether strictly, and whether falling.
    pub order: Option<(bool, bool)>,
}

/// Replaces each such list by `a_i`.
pub fn collapse_series(all: &mut Vec<Token>) -> Vec<Series> {
    let is_between = |it: &Token| [",", "<", "<=", ">", ">=", "..."].contains(&&*it.text);
    let (mut found, mut start): (Vec<Series>, usize) = Default::default();
    while start < all.len() {
        let name = base(&all[start].text).to_owned();
        let is_member =
            |it: &Token| it.kind == Kind::Name && it.text.contains('_') && base(&it.text) == name;
        let run = all[start..]
            .iter()
            .take_while(|it| is_member(it) || is_between(it))
            .count();
        let end = all[start..start + run]
            .iter()
            .rposition(is_member)
            .map_or(start, |last| start + last);
        if is_member(&all[start]) && all[start..end].iter().any(|it| it.text == "...") {
            let index = |at: usize| {
                subscript(&all[at].text)
                    .rsplit(',')
                    .next()
                    .unwrap_or_default()
                    .trim()
            };
            let first = index(start).parse::<i128>().ok().filter(|it| it.abs() < 10);
            let last = Reader::new(&tokens(index(end)), 0).sum();
            let count = last.zip(first).map(|(last, first)| match (last, first) {
                (Expr::Binary(_, both), 0) if both[1] == Expr::whole(1) => both[0].clone(),
                (last, _) => last.plus(1 - first),
            });
            let sign = all[start..end]
                .iter()
                .find(|it| it.text.starts_with(['<', '>']));
            found.push(Series {
                name: name.clone(),
                first,
                count,
                order: sign.map(|it| (it.text.len() == 1, it.text.starts_with('>'))),
            });
            all[start].text = format!("{name}_i");
            all.drain(start + 1..=end);
        }
        start += 1;
    }
    found
}

/// One use of a name.
pub struct Mention {
    pub name: String,
    pub is_declaring: bool,
    pub is_word: bool,
    pub count: Option<Expr<String>>,
}

/// `count` is how many lines the sentence before announced, and becomes what this one does.
pub fn mentions(tokens: &[Token], count: &mut Option<Expr<String>>) -> Vec<Mention> {
    let (mut all, mut counted): (Vec<Mention>, _) = (Vec::new(), count.take());
    let (mut is_declaring, mut is_word, mut depth) = (false, false, 0usize);
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let mut reader = Reader::new(tokens, at);
        let number = reader
            .sum()
            .filter(|it| depth == 0 && !it.variables().is_empty() && token.text != "(");
        let following = tokens[reader.at..]
            .iter()
            .take(5)
            .take_while(|it| it.kind == Kind::Word || it.text == "-");
        let noun = following
            .take_while(|it| !["and", "of", "is", "in"].contains(&&*it.text))
            .find(|it| COUNTED.contains(&&*it.text) || it.text == "test");
        if let (Some(number), Some(noun)) = (number, noun) {
            counted = Some(number).filter(|_| noun.text != "test");
            *count = counted.clone().filter(|_| noun.text == "lines");
            at = reader.at;
            continue;
        }
        match (token.kind, token.text.to_lowercase().as_str()) {
            (Kind::Name, _) => {
                let has_bounds = tokens
                    .get(at + 1)
                    .is_some_and(|it| it.text == "(" && !it.is_glued);
                let is_declaring = depth == 0 && (is_declaring || has_bounds);
                all.push(Mention {
                    name: token.text.clone(),
                    is_declaring,
                    is_word: is_word && is_declaring,
                    count: counted.clone().filter(|_| is_declaring),
                });
                *count = None;
            }
            (_, "(") => depth += 1,
            (_, ")") => depth = depth.saturating_sub(1),
            (_, word) if depth == 0 && DECLARING.contains(&word) => {
                (is_declaring, is_word) = (
                    true,
                    word.starts_with("string") || ["word", "text"].contains(&word),
                )
            }
            (_, "and" | "," | ":" | "—") => {}
            _ if depth == 0 => is_declaring = false,
            _ => {}
        }
        at += 1;
    }
    all
}
