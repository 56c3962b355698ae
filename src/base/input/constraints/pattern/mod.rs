//! The input rule `s matches [a-z]+`: a variable is a *word* (a string) of some pattern.
//!
//! The notation is a part of regular expressions. `syntax.rs` reads and writes it, with `class.rs`
//! for a *class* such as `[a-z]`. `matching.rs` checks a word, `outline.rs` serves to generate one,
//! and `guess.rs` finds a pattern for samples.
//!
//! If the whole pattern is one class, its length may be a formula, as in `[ab]{n}`. That length
//! becomes a second rule, `|s| = n`.

mod class;
mod guess;
mod matching;
mod outline;
mod syntax;

use std::collections::BTreeSet;

use super::chain;
use super::support::{RuleSummary, Sentence, SentenceNotation, TokenRule, TokenSet};
use crate::error::{Result, bail};
use crate::input::bounds::Bounds;
use crate::input::spec::number::{INFINITY, Number, ONE, Range};
use crate::input::spec::{
    Atom, Chain, Constraint, Expr, Pattern, Piece, Spec, Variable, split_list,
};
use crate::text::clip;
pub use class::{MAX_RANGE_CHARACTERS, Spaces, class_text, parse_class};
pub use guess::{guess, guess_for_text};
pub use matching::accepts;
pub use outline::{Lengths, draw_outline, lengths_of};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

impl Pattern {
    /// Makes the pattern of the words that have only these characters, and are not empty.
    pub fn of(characters: impl IntoIterator<Item = char>) -> Self {
        let class: BTreeSet<char> = characters.into_iter().collect();
        let piece = Piece {
            max_times: Piece::ENDLESS,
            ..Piece::once(Atom::Class(class.into_iter().collect()))
        };
        Self {
            pieces: vec![piece],
        }
    }

    /// Returns the class of a pattern that is one class with a `+` or a `*`.
    pub fn only_class(&self) -> Option<&[char]> {
        match &self.pieces[..] {
            [piece] if piece.max_times == Piece::ENDLESS => match &piece.atom {
                Atom::Class(class) => Some(class),
                Atom::Alternatives(_) | Atom::Numbers { .. } => None,
            },
            _ => None,
        }
    }
}

impl Spec {
    /// Tells whether a class may have a space in a rule about this variable.
    pub fn spaces_in(&self, variable: Variable) -> Spaces {
        if self.is_text(variable) {
            Spaces::Kept
        } else {
            Spaces::Dropped
        }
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
    let spaces = sentence.spec.spaces_in(word);
    let mut length_rule: Option<Constraint> = None;
    let mut unmeasured = text.clone();
    if let Some((single, after_brace)) = text.rsplit_once('{')
        && let Some(lengths) = after_brace.strip_suffix('}')
        && is_single_character(single, spaces)
    {
        length_rule = Some(parse_lengths(sentence.spec, word, lengths)?);
        unmeasured = format!("{single}*");
    }
    let Some(mut pattern) = Pattern::parse(&unmeasured, spaces) else {
        bail!(
            "cannot read the pattern `{}`",
            clip(&text, 60),
            help =
                "write [a-z]+, [01]{{n}}, [A-Z]{{1,3}}[0-9]?, (0|[1-9][0-9]*) or <00..23>:<00..59>"
        );
    };
    // No token is empty, so `[a-z]*` is `[a-z]+`.
    if spaces == Spaces::Dropped && pattern.only_class().is_some() {
        pattern.pieces[0].min_times = 1;
    }
    let mut constraints = vec![Constraint::Matches(word, pattern)];
    constraints.extend(length_rule);
    Ok(constraints)
}

/// Whether a pattern is one class or one literal character, with nothing that repeats it.
fn is_single_character(text: &str, spaces: Spaces) -> bool {
    match text.strip_prefix('[') {
        Some(after_bracket) => {
            let mut unread = after_bracket.chars();
            parse_class(&mut unread, spaces).is_some() && unread.as_str().is_empty()
        }
        None => text.trim_start_matches('\\').chars().count() == 1,
    }
}

/// Parses what is between the braces of `{n}` or `{1,100}`.
fn parse_lengths(spec: &Spec, word: Variable, text: &str) -> Result<Constraint> {
    let shortest = split_list(text)[0];
    let Some(longest) = text[shortest.len()..].strip_prefix(',') else {
        return Ok(chain::length_equals(word, spec.parse_expr(text)?));
    };
    Ok(Constraint::Chain(Chain::between(
        spec.parse_expr(shortest)?,
        vec![Expr::size_of(word)],
        spec.parse_expr(longest)?,
    )))
}

pub fn text(name: &str, pattern: &Pattern) -> String {
    format!("{name} matches {}", pattern.text())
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
    if *second != chain::length_equals(*variable, length.clone()) {
        return None;
    }
    Some(format!(
        "{} matches {}{{{}}}",
        names[*variable],
        class_text(pattern.only_class()?),
        length.text(names)
    ))
}

/// Marks the variable as a word, and sets its range to the lengths that the pattern allows.
pub fn add_bounds<'a>(variable: Variable, pattern: &'a Pattern, bounds: &mut Bounds<'a>) {
    let lengths = lengths_of(&pattern.pieces);
    let facts = &mut bounds.facts[variable];
    facts.is_word = true;
    facts.alphabet = pattern.only_class();
    facts.range = Range {
        // Only free text can be empty.
        low: lengths.min.max(usize::from(!facts.is_text)) as Number * ONE,
        high: match lengths.max {
            usize::MAX => INFINITY,
            longest => longest as Number * ONE,
        },
    };
}

/// Whether the constraint is a pattern for this word.
pub fn is_about(constraint: &Constraint, word: Variable) -> bool {
    matches!(constraint, Constraint::Matches(variable, _) if *variable == word)
}
