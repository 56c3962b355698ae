//! Reads the limits that a problem statement gives in words: on values, on sums and on lengths of
//! strings.
//!
//! Each function whose name ends in `_at` looks for its phrase at one position among the tokens of
//! a clause, which is about one sentence, and returns `None` if it is not there.
//! `FormulaParser::sum` parses any arithmetic expression, such as `2*n-1`.

use super::prose::{is_one_of, text_at, text_before};
use crate::input::spec::Expr;
use crate::input::spec::formula::{FormulaParser, Token, TokenKind};
use crate::input::spec::number::ONE;

/// An upper limit follows one of these: "does not exceed 9", "at most 9", "no more than 9",
/// "up to 9", "bounded by 9".
const BEFORE_UPPER_LIMIT: &[&str] = &[
    "exceed",
    "exceeds",
    "exceeding",
    "most",
    "<=",
    "than",
    "up",
    "bounded",
    "limited",
];
/// These words make an upper limit of "more than", as in "no more than". The `t` is the last token
/// of "isn't".
const NEGATIONS: &[&str] = &["not", "no", "t", "never", "nor"];
/// A negation is within this many tokens of its "than", as in "will not be greater than".
const MAX_TOKENS_FROM_NEGATION: usize = 4;
/// These words may stand between "sum" and what is summed: "the sum of the values of n".
const SUM_FILLERS: &[&str] = &[
    "of", "the", "all", "values", "value", "length", "lengths", "strings", "string", "number",
    "sizes", "a",
];
/// The "is" of "the length of each string is n" is within this many tokens of "length".
const MAX_TOKENS_TO_VERB: usize = 8;
/// A formula before one of these nouns is the length of a string: "n lowercase letters".
const LETTER_NOUNS: &[&str] = &[
    "letters",
    "characters",
    "symbols",
    "digits",
    "chars",
    "letter",
];
/// Such a noun is within this many words of its count.
const MAX_WORDS_TO_NOUN: usize = 4;
/// A formula after one of these is only a limit, or part of a formula: "at most n letters".
const BEFORE_INEXACT_COUNT: &[&str] = &["most", "than", "to", "least", "and", "-", "+", "*"];

/// Bounds such as "from 1 to 100" or "at most 100". What they apply to is left to `infer`.
pub struct WordedLimit {
    pub low: Option<Expr<String>>,
    pub high: Expr<String>,
}

/// A limit such as "the sum of n over all tests does not exceed 1000".
pub struct SumLimit {
    /// What is summed. `None` means the lengths of strings that the clause does not name.
    pub term: Option<Expr<String>>,
    pub max: Expr<String>,
}

/// Reads "between 1 and n" or "from 1 to n".
pub fn range_at(tokens: &[Token], at: usize) -> Option<WordedLimit> {
    if !is_one_of(&tokens[at], &["between", "from"]) {
        return None;
    }
    let mut parser = FormulaParser::new(tokens, at + 1);
    let low = parser.sum()?;
    if !parser.take("and") && !parser.take("to") {
        return None;
    }
    Some(WordedLimit {
        low: Some(low),
        high: parser.sum()?,
    })
}

/// Returns the largest value allowed, if `at` is the key word of a phrase such as "at most 9".
pub fn upper_limit_at(tokens: &[Token], at: usize) -> Option<Expr<String>> {
    if !is_one_of(&tokens[at], BEFORE_UPPER_LIMIT) {
        return None;
    }
    let mut parser = FormulaParser::new(tokens, at + 1);
    skip_words(&mut parser, &["or", "equal", "to", "by"]);
    let has_skipped_words = parser.position > at + 1;
    let limit = parser.sum()?;
    if tokens[at].text != "than" {
        return Some(limit);
    }

    let is_less_than = text_before(tokens, at) == "less";
    let is_negated = tokens[at.saturating_sub(MAX_TOKENS_FROM_NEGATION)..at]
        .iter()
        .any(|token| is_one_of(token, NEGATIONS));
    // "More than" and "not less than" give lower limits.
    if is_less_than == is_negated {
        return None;
    }
    // "Less than 10" allows 9, and "less than or equal to 10" allows 10.
    let is_strict = is_less_than && !has_skipped_words;
    Some(match limit {
        limit if !is_strict => limit,
        Expr::Number(number) => Expr::Number(number - ONE),
        formula => formula.plus(-1),
    })
}

/// Reads sentences such as "the sum of n and the sum of m over all tests do not exceed 1e5".
pub fn sum_limits(tokens: &[Token]) -> Vec<SumLimit> {
    let mut limits: Vec<SumLimit> = Vec::new();
    // A term is what is summed, such as `n`. Several terms may share the limit that follows them.
    let mut terms_awaiting_limit: Vec<Option<Expr<String>>> = Vec::new();
    let mut follows_term = false;
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        let starts_sum = ["sum", "sums", "total"].contains(&token.text.to_lowercase().as_str());
        let continues_list = follows_term && is_one_of(token, &["and", ","]);
        if starts_sum || continues_list {
            let mut parser = FormulaParser::new(tokens, at + 1);
            let mut is_of_lengths = false;
            while let Some(word) = parser.peek()
                && word.kind == TokenKind::Word
                && is_one_of(word, SUM_FILLERS)
            {
                is_of_lengths |= word.text.starts_with("length");
                parser.position += 1;
            }
            let term = parser.sum().filter(|term| !term.variables().is_empty());
            follows_term = term.is_some();
            if term.is_some() || is_of_lengths {
                terms_awaiting_limit.push(term);
            }
            at = parser.position;
            continue;
        }
        if let Some(max) = upper_limit_at(tokens, at) {
            for term in terms_awaiting_limit.drain(..) {
                let max = max.clone();
                limits.push(SumLimit { term, max });
            }
        }
        follows_term = false;
        at += 1;
    }
    limits
}

/// Reads the `n` of "a string of length n", "a length of n" or "the length of s is n".
pub fn stated_length_at(tokens: &[Token], at: usize) -> Option<Expr<String>> {
    if !is_one_of(&tokens[at], &["length", "lengths", "size"]) {
        return None;
    }
    let mut parser = FormulaParser::new(tokens, at + 1);
    // In "the length of s is n", the length follows the verb. In "a length of n", it follows "of".
    let names_the_string = text_at(tokens, at + 1) == "of" && text_before(tokens, at) != "a";
    if names_the_string
        && let Some(distance) = tokens[at..]
            .iter()
            .take(MAX_TOKENS_TO_VERB)
            .position(|token| is_one_of(token, &["is", "are"]))
    {
        parser.position = at + distance + 1;
    }
    skip_words(
        &mut parser,
        &["of", "both", "each", "exactly", "equal", "to"],
    );
    parser.sum()
}

/// Reads the `n` of "n lowercase English letters".
pub fn letter_count_at(tokens: &[Token], at: usize) -> Option<Expr<String>> {
    if at > 0 && (tokens[at].is_glued || is_one_of(&tokens[at - 1], BEFORE_INEXACT_COUNT)) {
        return None;
    }
    let mut parser = FormulaParser::new(tokens, at);
    let count = parser.sum()?;
    // The search stops at short words and at "lines", since "n lines of letters" counts lines.
    let counts_letters = tokens[parser.position..]
        .iter()
        .take(MAX_WORDS_TO_NOUN)
        .take_while(|word| {
            word.text.starts_with(char::is_alphabetic)
                && word.text.len() > 2
                && !word.text.starts_with("line")
        })
        .any(|word| is_one_of(word, LETTER_NOUNS));
    counts_letters.then_some(count)
}

/// Moves past any run of the given words.
fn skip_words(parser: &mut FormulaParser, words: &[&str]) {
    while parser.peek().is_some_and(|token| is_one_of(token, words)) {
        parser.position += 1;
    }
}
