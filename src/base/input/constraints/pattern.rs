//! The input rule `s matches [a-z]+`: a variable is a *word* (a string), whose characters come from
//! *classes* such as `[a-z]`.
//!
//! The notation is a small part of regular expressions: classes in a row, of which the last may
//! repeat. A length in braces, as in `[ab]{n}`, becomes a second rule, `|s| = n`.

use std::collections::BTreeSet;
use std::str::Chars;

use fastrand::Rng;

use super::chain;
use super::support::{RuleSummary, Sentence, SentenceNotation, TokenRule, TokenSet};
use crate::error::{Result, error};
use crate::input::bounds::Bounds;
use crate::input::observation::Observation;
use crate::input::spec::number::{INFINITY, Number, ONE, Range};
use crate::input::spec::{Chain, Constraint, Expr, Pattern, Spec, Variable};
use crate::input::style::{Order, Style, Values};
use crate::text::clip;

/// A range such as `a-z` is cut off after this many characters.
const MAX_RANGE_CHARACTERS: usize = 256;
/// A longer word would not fit in a generated input.
const MAX_GENERATED_LENGTH: usize = 128 << 20;
/// A run of neighbouring characters is printed as a range if it has this many.
const MIN_PRINTED_RANGE: usize = 4;
/// Samples with more different lower-case letters than this are taken to allow all of `a-z`. The
/// same goes for capitals and for digits.
const MAX_SMALL_ALPHABET: usize = 4;

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

impl Pattern {
    /// Makes the pattern of the words that have only these characters.
    pub fn of(characters: impl IntoIterator<Item = char>) -> Self {
        let class: BTreeSet<char> = characters.into_iter().collect();
        Self {
            head: Vec::new(),
            rest: Some(class.into_iter().collect()),
        }
    }

    /// Returns the characters that may stand at a position, or `None` if no word is that long.
    fn class_at(&self, position: usize) -> Option<&Vec<char>> {
        self.head.get(position).or(self.rest.as_ref())
    }
}

pub fn summary(variable: Variable, pattern: &Pattern) -> RuleSummary<'_> {
    RuleSummary {
        token_rule: Some(TokenRule {
            variable,
            allowed: TokenSet::Words(pattern),
        }),
        decides_token_kind: true,
        ..RuleSummary::NONE
    }
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let (&[word], "matches") = (sentence.subjects, sentence.verb) else {
        return Ok(Vec::new());
    };
    let text = sentence.predicate.join(" ");
    let unreadable = || {
        error!(
            "cannot read the pattern `{}`",
            clip(&text, 60),
            help = "write [a-z]+, [01]{{n}}, [a-z]{{1,100}} or [1-9][0-9]*"
        )
    };
    let mut head: Vec<Vec<char>> = Vec::new();
    let mut unread = text.chars();
    while let Some(after_bracket) = unread.as_str().strip_prefix('[') {
        unread = after_bracket.chars();
        head.push(parse_class(&mut unread).ok_or_else(unreadable)?);
    }
    if head.is_empty() {
        return Err(unreadable());
    }

    let mut length_rule: Option<Constraint> = None;
    // What follows the classes says whether the last one repeats. `[a][b]+` is `[a][b][b]*`.
    let rest = match unread.as_str() {
        "" => None,
        "+" if head.len() > 1 => head.last().cloned(),
        // No token is empty, so `[a-z]+` needs no head.
        "+" | "*" => head.pop(),
        braced => {
            let lengths = braced
                .strip_prefix('{')
                .and_then(|inner| inner.strip_suffix('}'));
            let (Some(lengths), 1) = (lengths, head.len()) else {
                return Err(unreadable());
            };
            length_rule = Some(parse_lengths(sentence.spec, word, lengths)?);
            head.pop()
        }
    };
    let mut constraints = vec![Constraint::Matches(word, Pattern { head, rest })];
    if let Some(length_rule) = length_rule {
        constraints.push(length_rule);
    }
    Ok(constraints)
}

/// Parses what follows a `[`, up to and including its `]`. Returns the characters sorted, or `None`
/// if the class is empty or is never closed.
fn parse_class(unread: &mut Chars) -> Option<Vec<char>> {
    let mut class: Vec<char> = Vec::new();
    loop {
        let character = unread.next()?;
        if character == ']' {
            break;
        }
        // A `-` at either end of the class stands for itself.
        if character == '-'
            && !unread.as_str().starts_with(']')
            && let Some(&from) = class.last()
        {
            let to = unescape(unread.next()?, unread)?;
            class.extend((from..=to).take(MAX_RANGE_CHARACTERS));
        } else {
            class.push(unescape(character, unread)?);
        }
    }
    // Whitespace separates tokens, so no word has any.
    class.retain(|character| !character.is_whitespace());
    class.sort_unstable();
    class.dedup();
    (!class.is_empty()).then_some(class)
}

/// Returns the character, or the next one if it is a backslash.
fn unescape(character: char, unread: &mut Chars) -> Option<char> {
    if character == '\\' {
        unread.next()
    } else {
        Some(character)
    }
}

/// Parses what is between the braces of `{n}` or `{1,100}`. The whole is tried first, since
/// `{min(n, 5)}` has a comma too.
fn parse_lengths(spec: &Spec, word: Variable, text: &str) -> Result<Constraint> {
    match (spec.parse_expr(text), text.split_once(',')) {
        (Ok(exact), _) => Ok(chain::length_equals(word, exact)),
        (Err(_), Some((shortest, longest))) => Ok(Constraint::Chain(Chain::between(
            spec.parse_expr(shortest)?,
            vec![Expr::size_of(word)],
            spec.parse_expr(longest)?,
        ))),
        (Err(error), None) => Err(error),
    }
}

pub fn text(name: &str, pattern: &Pattern) -> String {
    let mut text = format!("{name} matches ");
    for class in &pattern.head {
        text += &class_text(class);
    }
    if let Some(class) = &pattern.rest {
        text += &class_text(class);
        text += if pattern.head.is_empty() { "+" } else { "*" };
    }
    text
}

/// Writes `s matches [ab]{n}` if the two constraints are `s matches [ab]+` and `|s| = n`.
pub fn text_with_length(
    first: &Constraint,
    second: &Constraint,
    names: &[String],
) -> Option<String> {
    let (Constraint::Matches(variable, pattern), Constraint::Chain(chain)) = (first, second) else {
        return None;
    };
    let length = chain.groups.last()?.first()?;
    if !pattern.head.is_empty() || *second != chain::length_equals(*variable, length.clone()) {
        return None;
    }
    let unmeasured = text(&names[*variable], pattern);
    Some(format!(
        "{}{{{}}}",
        unmeasured.trim_end_matches('+'),
        length.text(names)
    ))
}

fn class_text(class: &[char]) -> String {
    let mut text = String::new();
    for run in class.chunk_by(|&previous, &next| previous as u32 + 1 == next as u32) {
        if run.len() >= MIN_PRINTED_RANGE {
            text += &format!("{}-{}", escaped(run[0]), escaped(run[run.len() - 1]));
        } else {
            text.extend(run.iter().copied().map(escaped));
        }
    }
    format!("[{text}]")
}

fn escaped(character: char) -> String {
    if "]\\-".contains(character) {
        format!("\\{character}")
    } else {
        character.to_string()
    }
}

/// Marks the variable as a word, and sets its range to the lengths that the pattern allows.
pub fn add_bounds(variable: Variable, pattern: &Pattern, bounds: &mut Bounds) {
    let shortest = pattern.head.len().max(1) as Number * ONE;
    let longest = if pattern.rest.is_some() {
        INFINITY
    } else {
        shortest
    };
    let facts = &mut bounds.facts[variable];
    facts.is_word = true;
    facts.range = Range {
        low: shortest,
        high: longest,
    };
}

pub fn accepts(pattern: &Pattern, word: &str) -> bool {
    let is_in_its_class = |(position, character): (usize, char)| {
        pattern
            .class_at(position)
            .is_some_and(|class| class.contains(&character))
    };
    word.chars().count() >= pattern.head.len() && word.chars().enumerate().all(is_in_its_class)
}

/// Generates a word of this length. Returns `None` if the pattern allows none that long.
pub fn generate(
    pattern: &Pattern,
    length: usize,
    style: Style,
    random: &mut Rng,
) -> Option<String> {
    // `Order::Equal` makes this choice at every position. Choices wrap round the class.
    let repeated_choice = random.usize(..MAX_RANGE_CHARACTERS);
    if length > MAX_GENERATED_LENGTH {
        return None;
    }
    let mut word = String::new();
    for position in 0..length {
        let class = pattern.class_at(position)?;
        let choice = match (style.order, style.values) {
            (Order::Equal, _) => repeated_choice,
            (Order::Rising, _) => position * class.len() / length,
            (Order::Falling, _) => (length - 1 - position) * class.len() / length,
            (Order::Random, Values::Tiny) => random.usize(..2),
            (Order::Random, Values::Small) => random.usize(..3),
            (Order::Random, Values::Extreme) => random.usize(..2) * (class.len() - 1),
            (Order::Random, Values::Uniform | Values::Highest) => random.usize(..class.len()),
        };
        word.push(class[choice % class.len()]);
    }
    Some(word)
}

/// Guesses that a word has the characters that its samples show. Many lower-case letters stand for
/// all of `a-z`, and likewise for capitals and digits.
pub fn guess(variable: Variable, observed: &Observation) -> Constraint {
    let mut seen: BTreeSet<char> = observed
        .tokens
        .iter()
        .flat_map(|token| token.chars())
        .collect();
    for class in ['a'..='z', 'A'..='Z', '0'..='9'] {
        let seen_in_class = seen
            .iter()
            .filter(|character| class.contains(character))
            .count();
        // With no characters to go by, the first class, `a-z`, is taken.
        if seen_in_class > MAX_SMALL_ALPHABET || seen.is_empty() {
            seen.extend(class);
        }
    }
    Constraint::Matches(variable, Pattern::of(seen))
}

/// Whether the constraint is a pattern for this word.
pub fn is_about(constraint: &Constraint, word: Variable) -> bool {
    matches!(constraint, Constraint::Matches(variable, _) if *variable == word)
}
