//! One clause of a problem statement, with the formulas and stock phrases that were found in it.
//!
//! A *clause* is a sentence, or one of several guarantees in a sentence. A *chain* is a formula
//! such as `1 <= l, r <= n`. Variables are still the names that the statement writes, such as
//! `a_i`.

use super::alphabet::{described_alphabet, listed_character_at};
use super::chains::split_at_commas;
use super::choices::{Choices, choices_at};
use super::limits::{
    SumLimit, WordedLimit, letter_count_at, range_at, stated_length_at, sum_limits, upper_limit_at,
};
use super::prose::{base_name, tokens_until};
use super::series::Series;
use crate::input::spec::formula::{FormulaParser, Token, TokenKind};
use crate::input::spec::{Chain, Expr, Property};

/// These phrases say that the input has no count: "Read pairs until end of file."
pub const END_OF_FILE: &[&str] = &["end of file", "end-of-file", "until eof", "by eof"];
/// These phrases make a clause a guarantee, which the user is told about if no rule expresses it.
const GUARANTEE_PHRASES: &[&str] = &[
    // "You may assume that the answer exists."
    "guarant",
    "assume",
    "is known",
    "additional constraint",
    // "There is at least one free cell." "No three points lie on a line."
    "at least one",
    "exactly one",
    "there exists",
    "there is no ",
    "there are no ",
    "no two",
    "no three",
    "always ",
    "never ",
    // "p is prime." "n is divisible by k."
    "is prime",
    "a prime",
    "divisible",
    "multiple of",
    // "The bracket sequence is correct."
    "is valid",
    "is correct",
    // "The input is terminated by a line with a zero."
    "terminated",
    "terminates",
    "end of the input",
    "end of input",
    "input ends",
];
/// A clause with one of these phrases restricts nothing, even in a list of constraints.
const NO_RESTRICTION: &[&str] = &[
    // "All input values are integers."
    "are integer",
    "is an integer",
    "is integer",
    "are all integer",
    "all input",
    // "Input is given from Standard Input." "The test cases follow." "See below for the format."
    "is given from",
    "test cases follow",
    "for the format",
    "no spaces",
    // "No additional constraints." "It is not guaranteed that the graph is connected."
    "no limit",
    "no additional",
    "no constraint",
    "not guaranteed",
];

/// What one clause says. `infer` later makes rules of it.
#[derive(Default)]
pub struct Clause {
    pub text: String,
    lowercase: String,
    /// Whether its place makes it a guarantee, whatever its words: it stands in a list of
    /// constraints, or it is a later part of a sentence that starts "It is guaranteed".
    pub is_listed_as_guarantee: bool,
    /// Whether it has no English words.
    pub is_only_formulas: bool,
    /// The names in it, with their subscripts.
    pub mentioned_names: Vec<String>,
    pub chains: Vec<Chain<String>>,
    pub sorted_arrays: Vec<SortedArray>,
    /// Limits such as "the sum of n does not exceed 1000".
    pub sum_limits: Vec<SumLimit>,
    /// The lengths that strings are said to have: `n` for "of length n" and for "n letters".
    pub string_lengths: Vec<Expr<String>>,
    /// Bounds that are given in prose, such as "from 1 to 100".
    pub worded_limit: Option<WordedLimit>,
    /// Lists of values, such as "t is 1 or 2".
    pub choices: Vec<Choices>,
    /// The names that follow the word "real", without their subscripts.
    pub real_names: Vec<String>,
    /// The characters that it quotes or lists, as in "consists of '.' and '#'".
    listed_characters: Vec<char>,
}

/// An array that is written in order, as in `a_1 < a_2 < ... < a_n`.
pub struct SortedArray {
    pub name: String,
    /// This is always a `Property::Sorted`.
    pub order: Property,
}

impl Clause {
    /// Reads a clause from its text and its tokens. Each of `series`, such as `a_1, ..., a_n`, has
    /// already been replaced by one token.
    pub fn read(text: &str, tokens: &[Token], series: &[Series]) -> Self {
        let mut clause = Self {
            text: text.to_owned(),
            lowercase: text.to_lowercase(),
            is_only_formulas: tokens.iter().all(|token| token.kind != TokenKind::Word),
            mentioned_names: names_among(tokens).map(str::to_owned).collect(),
            sorted_arrays: sorted_arrays(series),
            sum_limits: sum_limits(tokens),
            real_names: real_names(tokens),
            ..Self::default()
        };
        let mut at = 0;
        while at < tokens.len() {
            let mut parser = FormulaParser::new(tokens, at);
            if let Some(chain) = parser.chain() {
                // In "the sum of n <= 1000", the bound is on the sum and not on `n`.
                let bounds_a_sum =
                    !clause.sum_limits.is_empty() && tokens[at.saturating_sub(2)].text == "sum";
                if !bounds_a_sum {
                    clause.chains.extend(split_at_commas(chain));
                }
            } else {
                clause.read_phrases_at(tokens, at);
            }
            at = parser.position.max(at + 1);
        }
        clause
    }

    /// Records whatever stock phrases start at the token `at`.
    fn read_phrases_at(&mut self, tokens: &[Token], at: usize) {
        if let Some(range) = range_at(tokens, at) {
            self.worded_limit = Some(range);
        }
        // A `<=` gets here only if it is in no chain, because what is on its left could not be
        // read. So it is not known what it limits.
        if self.worded_limit.is_none()
            && tokens[at].text != "<="
            && let Some(high) = upper_limit_at(tokens, at)
        {
            self.worded_limit = Some(WordedLimit { low: None, high });
        }
        if let Some(choices) = choices_at(tokens, at) {
            self.choices.push(choices);
        }
        if let Some(length) = stated_length_at(tokens, at) {
            self.string_lengths.push(length);
        }
        if let Some(length) = letter_count_at(tokens, at) {
            self.string_lengths.push(length);
        }
        if let Some(character) = listed_character_at(tokens, at) {
            self.listed_characters.push(character);
        }
    }

    /// Whether the clause, in lower case, contains any of the phrases, even inside a longer word.
    pub fn has(&self, phrases: &[&str]) -> bool {
        phrases.iter().any(|phrase| self.lowercase.contains(phrase))
    }

    /// Whether the clause has `word` as a whole word: "tree", but not "street".
    pub fn has_word(&self, word: &str) -> bool {
        self.lowercase
            .split(|character: char| !character.is_alphabetic())
            .any(|candidate| candidate == word)
    }

    /// Whether its formulas hold only sometimes: "If t = 1, then x <= n", or "x = 0 or y = 0".
    pub fn is_conditional(&self) -> bool {
        if self.lowercase.starts_with("if ") {
            return true;
        }
        // A full range such as `1 <= n <= 9` is taken to hold always, whatever words are near it.
        let has_only_single_comparisons =
            !self.chains.is_empty() && self.chains.iter().all(|chain| chain.groups.len() == 2);
        self.is_listed_as_guarantee && self.has(&[" if ", " or "]) && has_only_single_comparisons
    }

    /// Whether it states something that every input has to keep to.
    pub fn is_guarantee(&self) -> bool {
        if self.has(NO_RESTRICTION) {
            return false;
        }
        // What follows a dash only explains a variable: "k — how many of them are divisible by 3".
        let before_dash = self.lowercase.split(['—', '–']).next().unwrap_or_default();
        self.is_listed_as_guarantee
            || self.has(&["guarant"])
            || GUARANTEE_PHRASES
                .iter()
                .any(|phrase| before_dash.contains(phrase))
    }

    /// Returns the characters that the clause allows in a string, if it names two or more.
    pub fn alphabet(&self) -> Option<Vec<char>> {
        described_alphabet(&self.lowercase, &self.listed_characters)
    }

    /// Returns the number in a phrase such as "at most 6 digits after the point" or "two decimals".
    pub fn decimal_places(&self) -> Option<u32> {
        let words: Vec<&str> = self.lowercase.split_whitespace().collect();
        words
            .windows(2)
            .filter(|pair| pair[1].starts_with("digit") || pair[1].starts_with("decimal"))
            .find_map(|pair| small_number(pair[0]))
    }
}

fn small_number(word: &str) -> Option<u32> {
    match word {
        "one" => Some(1),
        "two" => Some(2),
        "three" => Some(3),
        "four" => Some(4),
        "five" => Some(5),
        "six" => Some(6),
        digits => digits.parse().ok(),
    }
}

fn names_among(tokens: &[Token]) -> impl Iterator<Item = &str> {
    tokens
        .iter()
        .filter(|token| token.kind == TokenKind::Name)
        .map(|token| token.text.as_str())
}

fn sorted_arrays(all_series: &[Series]) -> Vec<SortedArray> {
    let mut arrays: Vec<SortedArray> = Vec::new();
    for series in all_series {
        if let Some(order) = series.order {
            arrays.push(SortedArray {
                name: series.name.clone(),
                order,
            });
        }
    }
    arrays
}

/// Finds `x` and `y` in "two real numbers x and y, and an integer k".
fn real_names(tokens: &[Token]) -> Vec<String> {
    let Some(start) = tokens.iter().position(|token| token.text == "real") else {
        return Vec::new();
    };
    let declaration = tokens_until(&tokens[start..], &["(", "—", "integer", "integers"]);
    names_among(declaration)
        .map(|name| base_name(name).to_owned())
        .collect()
}
