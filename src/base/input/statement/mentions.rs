//! Finds where a clause, which is about one sentence of a problem statement, mentions variables,
//! and which of those mentions declare them.
//!
//! "The second line contains n integers a_i" *declares* `a`: it says that `a` comes next in the
//! input. It only uses `n`, as the count of `a`.

use super::prose::is_one_of;
use crate::input::spec::Expr;
use crate::input::spec::formula::{FormulaParser, Token, TokenKind};

/// The names after one of these words are declared: "contains n and m", "a string s".
const DECLARING_WORDS: &[&str] = &[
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
/// The names after one of these declaring words are strings: "a word w".
const STRING_WORDS: &[&str] = &["string", "strings", "word", "text"];
/// A declaration goes on past these: "three integers: n, m and k".
const LIST_JOINTS: &[&str] = &["and", ",", ":", "—"];
/// A formula before one of these nouns is a count: "n integers", "n-1 edges", "t test cases".
const COUNTED_NOUNS: &[&str] = &[
    "integers", "numbers", "lines", "strings", "pairs", "rows", "values", "elements", "words",
    "edges", "queries", "line", "test",
];
/// The noun is within this many tokens of its count, as in "n space-separated positive integers".
const MAX_TOKENS_TO_NOUN: usize = 5;

/// One use of a name in the statement.
pub struct Mention {
    /// The name as it is written, with its subscript.
    pub name: String,
    /// Whether this mention introduces the variable as the next part of the input.
    pub is_declaring: bool,
    /// Whether the variable is declared as a string.
    pub is_word: bool,
    /// How many values are declared: `n` in "n integers a_i".
    pub count: Option<Expr<String>>,
}

/// Lists the mentions in one clause.
///
/// `announced_lines` carries a count from one clause to the next. "Then m lines follow" sets it,
/// so that `u` and `v` get the count `m` in "Each contains u and v".
pub fn mentions_in(tokens: &[Token], announced_lines: &mut Option<Expr<String>>) -> Vec<Mention> {
    let mut mentions: Vec<Mention> = Vec::new();
    let mut count = announced_lines.take();
    let mut context = Context::default();
    let mut at = 0;
    while let Some(token) = tokens.get(at) {
        if context.bracket_depth == 0
            && let Some(phrase) = count_phrase_at(tokens, at)
        {
            // The number of tests is no count of the variables in one test.
            count = (phrase.noun != "test").then_some(phrase.count);
            *announced_lines = match phrase.noun {
                "lines" => count.clone(),
                _ => None,
            };
            at = phrase.count_end;
            continue;
        }
        if token.kind == TokenKind::Name {
            let is_declaring = context.bracket_depth == 0
                && (context.is_in_declaration || is_followed_by_bounds(tokens, at));
            mentions.push(Mention {
                name: token.text.clone(),
                is_declaring,
                is_word: is_declaring && context.declares_strings,
                count: if is_declaring { count.clone() } else { None },
            });
            *announced_lines = None;
        } else {
            context.advance_over(&token.text.to_lowercase());
        }
        at += 1;
    }
    mentions
}

/// What the words so far mean for the next name.
#[derive(Default)]
struct Context {
    /// How many round brackets are open. Nothing in brackets is declared.
    bracket_depth: usize,
    /// Whether only names and list joints have come since a declaring word.
    is_in_declaration: bool,
    /// Whether the latest declaring word was one for strings.
    declares_strings: bool,
}

impl Context {
    fn advance_over(&mut self, word: &str) {
        if word == "(" {
            self.bracket_depth += 1;
        } else if word == ")" {
            self.bracket_depth = self.bracket_depth.saturating_sub(1);
        } else if self.bracket_depth == 0 {
            if DECLARING_WORDS.contains(&word) {
                self.is_in_declaration = true;
                self.declares_strings = STRING_WORDS.contains(&word);
            } else if !LIST_JOINTS.contains(&word) {
                self.is_in_declaration = false;
            }
        }
    }
}

/// Whether a bracket follows the name, as in "n (1 <= n <= 100)", which declares it too.
fn is_followed_by_bounds(tokens: &[Token], at: usize) -> bool {
    tokens
        .get(at + 1)
        .is_some_and(|next| next.text == "(" && !next.is_glued)
}

/// A phrase such as "n-1 distinct integers".
struct CountPhrase<'a> {
    count: Expr<String>,
    /// The position of the first token after the count.
    count_end: usize,
    noun: &'a str,
}

/// Reads a formula that starts at the token `at`, if it has a variable and a counted noun follows.
fn count_phrase_at(tokens: &[Token], at: usize) -> Option<CountPhrase<'_>> {
    let mut parser = FormulaParser::new(tokens, at);
    let count = parser.sum()?;
    if count.variables().is_empty() || tokens[at].text == "(" {
        return None;
    }
    let noun = tokens[parser.position..]
        .iter()
        .take(MAX_TOKENS_TO_NOUN)
        .take_while(|token| token.kind == TokenKind::Word || token.text == "-")
        .take_while(|token| !is_one_of(token, &["and", "of", "is", "in"]))
        .find(|token| is_one_of(token, COUNTED_NOUNS))?;
    Some(CountPhrase {
        count,
        count_end: parser.position,
        noun: &noun.text,
    })
}
