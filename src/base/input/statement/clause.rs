//! One sentence of a statement, or one promise in it, and the formulas that it holds.

use super::names::{base, is_quoted};
use crate::input::spec::formula::{Kind, Reader, Token};
use crate::input::spec::number::ONE;
use crate::input::spec::{Chain, Expr, Relation};

const PROMISES: &str = "guarant|assume|is known|at least one|there exists|there is no |there are no |additional constraint|\
    no two|no three|is prime|a prime|divisible|multiple of|always |exactly one|is valid|is correct|never |\
    terminated|terminates|end of the input|end of input|input ends";
pub const END_OF_FILE: &str = "end of file|end-of-file|until eof|by eof";
const HARMLESS: &str = "are integer|is an integer|is integer|are all integer|all input|is given from|test cases follow|\
    no limit|no additional|no constraint|not guaranteed|no spaces|for the format";
const AT_MOST: [&str; 9] = [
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
const LETTERS: [&str; 6] = [
    "letters",
    "characters",
    "symbols",
    "digits",
    "chars",
    "letter",
];

#[derive(Default)]
pub struct Clause {
    pub text: String,
    lowercase: String,
    /// It stands in a list of constraints, or goes on from a guarantee.
    pub is_promised: bool,
    /// It is nothing but formulas.
    pub is_bare: bool,
    /// The names in it, with their subscripts.
    pub mentions: Vec<String>,
    pub chains: Vec<Chain<String>>,
    /// From `a_1 < ... < a_n`: a name, whether strictly, and whether falling.
    pub orders: Vec<(String, bool, bool)>,
    /// What is summed, or `None` for the lengths of strings, and the bound.
    pub sums: Vec<(Option<Expr<String>>, Expr<String>)>,
    /// Lengths that strings are said to have.
    pub lengths: Vec<Expr<String>>,
    /// Bounds that are given in words.
    pub limit: Option<(Option<Expr<String>>, Expr<String>)>,
    pub choices: Vec<(String, Vec<String>)>,
    /// The names that follow the word "real".
    pub reals: Vec<String>,
    single_characters: Vec<char>,
}

impl Clause {
    pub fn read(text: &str, tokens: &[Token], is_promised: bool) -> Self {
        let is_bare = tokens.iter().all(|token| token.kind != Kind::Word);
        let mut clause = Self {
            text: text.to_owned(),
            lowercase: text.to_lowercase(),
            is_promised,
            is_bare,
            ..Self::default()
        };
        let names = |tokens: &[Token]| {
            tokens
                .iter()
                .filter(|it| it.kind == Kind::Name)
                .map(|it| it.text.clone())
                .collect::<Vec<_>>()
        };
        clause.mentions = names(tokens);
        let real = tokens
            .iter()
            .position(|token| token.text == "real")
            .map_or(&[][..], |at| &tokens[at..]);
        let declared = real
            .split(|it| ["(", "—", "integer", "integers"].contains(&&*it.text))
            .next()
            .unwrap_or_default();
        clause.reals = names(declared)
            .iter()
            .map(|name| base(name).to_owned())
            .collect();
        clause.read_sums(tokens);
        let mut at = 0;
        while at < tokens.len() {
            let is_summed = !clause.sums.is_empty() && tokens[at.saturating_sub(2)].text == "sum";
            let mut reader = Reader::new(tokens, at);
            match reader.chain() {
                Some(chain) if !is_summed => clause.chains.extend(separated(chain)),
                Some(_) => {}
                None => clause.read_phrase(tokens, at),
            }
            at = reader.at.max(at + 1);
        }
        clause
    }

    /// As in "the sum of n and the sum of m over all tests do not exceed 1e5".
    fn read_sums(&mut self, tokens: &[Token]) {
        let is_start = |it: &Token| ["sum", "sums", "total"].contains(&&*it.text.to_lowercase());
        let mut terms: Vec<Option<Expr<String>>> = Vec::new();
        let (mut at, mut is_open) = (0, false);
        while let Some(token) = tokens.get(at) {
            let mut reader = Reader::new(tokens, at + 1);
            if is_start(token) || is_open && ["and", ","].contains(&&*token.text) {
                let filler = [
                    "of", "the", "all", "values", "value", "length", "lengths", "strings",
                    "string", "number", "sizes", "a",
                ];
                let start = reader.at;
                while reader
                    .peek()
                    .is_some_and(|it| it.kind == Kind::Word && filler.contains(&&*it.text))
                {
                    reader.at += 1;
                }
                let is_of_lengths = tokens[start..reader.at]
                    .iter()
                    .any(|it| it.text.starts_with("length"));
                let term = reader.sum().filter(|it| !it.variables().is_empty());
                is_open = term.is_some();
                terms.extend((is_open || is_of_lengths).then_some(term));
                at = reader.at;
                continue;
            } else if let Some(most) = upper_limit(tokens, at).filter(|_| !terms.is_empty()) {
                self.sums
                    .extend(terms.drain(..).map(|term| (term, most.clone())));
            }
            (at, is_open) = (at + 1, false);
        }
    }

    fn read_phrase(&mut self, tokens: &[Token], at: usize) {
        let text = |at: usize| tokens.get(at).map_or("", |token| &token.text);
        let mut reader = Reader::new(tokens, at + 1);
        match text(at) {
            "between" | "from" => {
                let low = reader
                    .sum()
                    .filter(|_| reader.take("and") || reader.take("to"));
                self.limit = low
                    .zip(reader.sum())
                    .map(|(low, high)| (Some(low), high))
                    .or(self.limit.take());
            }
            "in" if reader.take("{") && at > 0 => {
                let inner = tokens[at + 2..]
                    .split(|it| it.text == "}")
                    .next()
                    .unwrap_or_default();
                let choices = inner
                    .split(|it| it.text == ",")
                    .map(|it| it.iter().map(|it| it.text.trim_matches('"')).collect());
                let choices: Vec<String> = choices.filter(|it: &String| !it.is_empty()).collect();
                self.choices.extend(
                    (!choices.contains(&"...".to_owned()))
                        .then(|| (text(at - 1).to_owned(), choices)),
                );
            }
            "is" | "are" if at > 0 && tokens[at - 1].kind == Kind::Name => {
                let rest = tokens[at + 1..]
                    .split(|it| [")", ".", "—", ";"].contains(&&*it.text))
                    .next()
                    .unwrap_or_default();
                let rest: Vec<&Token> = rest
                    .iter()
                    .filter(|it| !["either", "equal", "to", "\"", "'"].contains(&&*it.text))
                    .collect();
                let items = rest
                    .split(|it| it.text == "," || it.text == "or")
                    .filter(|it| !it.is_empty());
                let items: Option<Vec<String>> = items
                    .map(|item| {
                        (item.len() == 1 || item.len() == 2 && item[0].text == "-")
                            .then(|| item.iter().map(|it| &*it.text).collect())
                    })
                    .collect();
                let items = items.filter(|_| rest.iter().any(|it| it.text == "or"));
                self.choices
                    .extend(items.map(|items| (text(at - 1).to_owned(), items)));
            }
            "length" | "lengths" | "size" => {
                let is_link = |it: &Token| ["is", "are"].contains(&&*it.text);
                let rest = tokens[at..]
                    .iter()
                    .take(8)
                    .position(is_link)
                    .filter(|_| text(at + 1) == "of" && text(at - at.min(1)) != "a");
                reader.at = rest.map_or(reader.at, |length| at + length + 1);
                while ["of", "both", "each", "exactly", "equal", "to"]
                    .iter()
                    .any(|it| reader.take(it))
                {}
                self.lengths.extend(reader.sum());
            }
            _ => {
                self.limit = self.limit.take().or(upper_limit(tokens, at)
                    .filter(|_| text(at) != "<=")
                    .map(|it| (None, it)))
            }
        }
        let mut reader = Reader::new(tokens, at);
        let is_inside = at > 0
            && (tokens[at].is_glued
                || ["most", "than", "to", "least", "and", "-", "+", "*"].contains(&text(at - 1)));
        if let Some(count) = reader.sum().filter(|_| !is_inside)
            && (reader.at..reader.at + 4)
                .map(text)
                .take_while(|it| {
                    it.starts_with(char::is_alphabetic) && it.len() > 2 && !it.starts_with("line")
                })
                .any(|it| LETTERS.contains(&it))
        {
            self.lengths.push(count);
        }
        // A character is quoted, or stands alone in a list.
        let is_quoted = is_quoted(tokens, at);
        let is_after = |words: &[&str]| tokens[..at].iter().any(|it| words.contains(&&*it.text));
        let is_listed = at > 0
            && !tokens[at].is_glued
            && [
                ",",
                "and",
                "or",
                "of",
                "characters",
                "letters",
                "either",
                "digits",
                "is",
            ]
            .contains(&text(at - 1))
            && ["", ",", "and", "or", ".", "only"].contains(&text(at + 1))
            && is_after(&[
                "consisting",
                "consists",
                "consist",
                "characters",
                "either",
                "letters",
                "character",
            ]);
        if text(at).chars().count() == 1 && (is_quoted || is_listed && !"(\"'".contains(text(at))) {
            self.single_characters.extend(text(at).chars());
        }
    }

    /// Whether it has any of the phrases, which have `|` between them.
    pub fn has(&self, phrases: &str) -> bool {
        phrases
            .split('|')
            .any(|phrase| self.lowercase.contains(phrase))
    }

    pub fn has_word(&self, word: &str) -> bool {
        self.lowercase
            .split(|it: char| !it.is_alphabetic())
            .any(|own| own == word)
    }

    pub fn is_conditional(&self) -> bool {
        self.lowercase.starts_with("if ")
            || self.is_promised
                && self.has(" if | or ")
                && !self.chains.is_empty()
                && self.chains.iter().all(|it| it.groups.len() == 2)
    }

    /// Whether inputs have to keep to it.
    pub fn is_a_promise(&self) -> bool {
        // After a dash comes what a variable means.
        let claim = self.lowercase.split(['—', '–']).next().unwrap_or_default();
        (self.is_promised
            || self.has("guarant")
            || PROMISES.split('|').any(|it| claim.contains(it)))
            && !self.has(HARMLESS)
    }

    pub fn alphabet(&self) -> Option<Vec<char>> {
        let is_lower =
            self.has("lowercase|lower-case|lower case|small latin|small english|small letter");
        let is_upper = self.has("uppercase|upper-case|upper case|capital|large latin|big latin");
        let is_any = self.has("latin letter|english letter|alphabet")
            && !is_lower
            && !is_upper
            && self.single_characters.len() < 2;
        let is_binary = self.has("binary string|zeros and ones|zeroes and ones|0s and 1s");
        let has_digits = self.has("digits")
            && !self.has("digits after|decimal digits, such")
            && self.single_characters.is_empty();
        let classes = [
            (is_lower || is_any, 'a'..='z'),
            (is_upper || is_any, 'A'..='Z'),
            (has_digits, '0'..='9'),
            (is_binary, '0'..='1'),
        ];
        let is_narrowed = self.single_characters.len() >= 2
            && self.single_characters.iter().all(char::is_ascii_alphabetic)
            && !self.has(" to ");
        let mut all: Vec<char> = classes
            .into_iter()
            .filter(|it| it.0 && !is_narrowed)
            .flat_map(|it| it.1)
            .collect();
        match self.single_characters[..] {
            [from, to] if self.has("from") && self.has(" to ") => all = (from..=to).collect(),
            _ => all.extend(&self.single_characters),
        }
        (all.len() > 1).then_some(all)
    }

    /// As in "at most 6 digits after the point".
    pub fn decimals(&self) -> Option<u32> {
        let words: Vec<&str> = self.lowercase.split_whitespace().collect();
        let number = |word: &str| {
            word.parse().ok().or((1..)
                .zip(["one", "two", "three", "four", "five", "six"])
                .find(|it| it.1 == word)
                .map(|it| it.0))
        };
        words
            .windows(2)
            .filter(|pair| {
                ["digit", "decimal"]
                    .iter()
                    .any(|it| pair[1].starts_with(it))
            })
            .find_map(|pair| number(pair[0]))
    }
}

/// The bound, if words such as "does not exceed" or "at most" end at `at`.
fn upper_limit(tokens: &[Token], at: usize) -> Option<Expr<String>> {
    let before = |back: usize| at.checked_sub(back).map_or("", |at| &tokens[at].text);
    let is_negated = (1..=4).any(|back| ["not", "no", "t", "never", "nor"].contains(&before(back)));
    let word = AT_MOST.iter().find(|word| **word == tokens[at].text)?;
    let mut reader = Reader::new(tokens, at + 1);
    while ["or", "equal", "to", "by"].iter().any(|it| reader.take(it)) {}
    let is_strict = *word == "than" && before(1) == "less" && reader.at == at + 1;
    let is_upper = *word != "than" || (before(1) == "less") != is_negated;
    reader.sum().filter(|_| is_upper).map(|most| match most {
        Expr::Number(most) if is_strict => Expr::Number(most - ONE),
        most => most.plus(-i128::from(is_strict)),
    })
}

/// A comma may end a chain, as in `1 <= u, v <= n, u != v`, where the first does not and the second does.
fn separated(Chain { groups, relations }: Chain<String>) -> Vec<Chain<String>> {
    let mut all: Vec<Chain<String>> = Vec::new();
    let mut open = Chain {
        groups: Vec::new(),
        relations: Vec::new(),
    };
    for (at, mut group) in groups.into_iter().enumerate() {
        let is_number = |it: &Expr<String>| it.variables().is_empty();
        let next = relations.get(at).copied();
        if at == 0 && group.last().is_some_and(is_number) {
            group.drain(..group.len() - 1);
        } else if at > 0 && group.len() > 1 {
            let is_repeated = group[1..]
                .iter()
                .any(|it| open.groups.iter().flatten().any(|known| known == it));
            let is_loose =
                |it: Option<Relation>| matches!(it, Some(Relation::Unequal | Relation::Equal));
            let is_complete = open.groups.len() >= 2
                && (next.is_none() || group[1..].iter().any(|it| !matches!(it, Expr::Variable(_))));
            if group.iter().any(is_number)
                || is_repeated
                || is_complete
                || is_loose(next)
                || is_loose(Some(relations[at - 1]))
            {
                open.groups.push(vec![group.remove(0)]);
                all.push(std::mem::replace(
                    &mut open,
                    Chain {
                        groups: Vec::new(),
                        relations: Vec::new(),
                    },
                ));
            }
        }
        open.groups.push(group);
        open.relations.extend(next);
    }
    all.extend((!open.relations.is_empty()).then_some(open));
    all
}
