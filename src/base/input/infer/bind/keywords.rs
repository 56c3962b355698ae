//! Finds the strings that are one of a few keywords, or are made of two parts as a card's name is.
//!
//! A *word* is a variable whose values are strings. To *adopt* a rule is to add it to the spec if
//! the samples keep to it.

use super::binder::{Binder, Firmness};
use crate::input::constraints::pattern;
use crate::input::page::SectionKind;
use crate::input::spec::formula::TokenKind;
use crate::input::spec::{Expr, Variable};
use crate::input::statement::{Meaning, Restriction, Scope, Sentence};
use std::collections::BTreeSet;

/// These join the items of a list.
const LIST_JOINTS: &[&str] = &[",", "or", "and", "/", "или", "и", "或", "和"];

/// No name of a card or a square is longer.
const MAX_TWO_PART_TOKEN_BYTES: usize = 3;

/// Some tokens that a statement lists, such as "red, green or blue".
struct List {
    items: Vec<String>,
    /// Whether it is in the description of the input, and not in the story.
    firmness: Firmness,
}

impl Binder<'_> {
    /// Finds the words whose tokens in the samples all come from a list in the statement, or are
    /// an item of one list followed by an item of another, as the card `QS` is.
    pub(super) fn bind_keywords(&mut self) {
        for word in self.variables() {
            let tokens: BTreeSet<&str> = self.observations[word].tokens.iter().copied().collect();
            // A string with a stated length is no keyword, even if the story quotes the samples.
            let is_free_string = self
                .declaration(word)
                .is_some_and(|declaration| self.has_stated_length(&declaration.written));
            if !self.is_word(word) || self.spec.is_text(word) || tokens.is_empty() || is_free_string
            {
                continue;
            }
            let lists = self.lists(&tokens);
            let name = self.name(word);
            let is_one_character = tokens.iter().all(|token| token.len() == 1);
            let covers = |list: &&List| {
                tokens
                    .iter()
                    .all(|token| list.items.iter().any(|item| item == token))
            };
            if !is_one_character
                && let Some(list) = lists.iter().find(covers)
                && (tokens.len() > 1 || list.firmness == Firmness::Stated)
            {
                let choices: Vec<&str> = list.items.iter().map(String::as_str).collect();
                self.replace_pattern_by_choices(word, &choices, list.firmness);
            } else if tokens
                .iter()
                .all(|token| (2..=MAX_TWO_PART_TOKEN_BYTES).contains(&token.len()))
            {
                self.adopt_two_parts(&name, &tokens, &lists);
            }
        }
    }

    /// Adopts that a word is one of the choices, and returns whether that holds.
    pub(super) fn replace_pattern_by_choices(
        &mut self,
        word: Variable,
        choices: &[&str],
        firmness: Firmness,
    ) -> bool {
        let rule = format!("{} is one of {}", self.name(word), choices.join(" "));
        let holds = self.adopt(&rule, firmness);
        if holds {
            let rules = &mut self.spec.rules;
            rules.retain(|rule| !pattern::is_about(&rule.constraint, word));
        }
        holds
    }

    /// Whether some comparison has the `|s|` of a name such as `s`.
    pub(super) fn has_stated_length(&self, written: &str) -> bool {
        let size = Expr::size_of(written.to_owned());
        let claims = self
            .statement
            .sentences
            .iter()
            .flat_map(|sentence| &sentence.claims);
        claims
            .flat_map(|claim| &claim.found.comparisons)
            .any(|chain| chain.groups.iter().flatten().any(|member| *member == size))
    }

    fn adopt_two_parts(&mut self, name: &str, tokens: &BTreeSet<&str>, lists: &[List]) {
        let alternatives = |list: &List| {
            let single: Option<Vec<char>> =
                list.items.iter().map(|item| item.parse().ok()).collect();
            match single {
                Some(mut characters) => {
                    characters.sort_unstable();
                    pattern::class_text(&characters)
                }
                None => format!("({})", list.items.join("|")),
            }
        };
        let lists: Vec<&List> = lists
            .iter()
            .filter(|list| {
                list.items
                    .iter()
                    .all(|item| item.len() < MAX_TWO_PART_TOKEN_BYTES)
            })
            .collect();
        for first in &lists {
            for second in lists
                .iter()
                .filter(|second| !second.items.iter().any(|item| first.items.contains(item)))
            {
                let is_made_of_both = |token: &&str| {
                    let mut endings = first
                        .items
                        .iter()
                        .filter_map(|start| token.strip_prefix(start.as_str()));
                    endings.any(|ending| second.items.iter().any(|item| item == ending))
                };
                let rule = format!(
                    "{name} matches {}{}",
                    alternatives(first),
                    alternatives(second)
                );
                if tokens.iter().all(is_made_of_both) && self.adopt(&rule, Firmness::Stated) {
                    return;
                }
            }
        }
    }

    /// Lists the lists of the statement, with those in the description of the input first. All
    /// that the description has in quotes counts as one more, since it may give each keyword a
    /// sentence of its own.
    fn lists(&self, tokens: &BTreeSet<&str>) -> Vec<List> {
        let mut described: Vec<List> = Vec::new();
        let mut in_story: Vec<List> = Vec::new();
        let mut quoted: Vec<String> = Vec::new();
        for sentence in &self.statement.sentences {
            if matches!(sentence.scope, Scope::Description | Scope::Guarantee) {
                described.extend(lists_in(sentence).into_iter().map(|items| List {
                    items,
                    firmness: Firmness::Stated,
                }));
                let in_quotes = sentence
                    .tokens
                    .iter()
                    .filter(|token| token.kind == TokenKind::Quoted);
                let items: Vec<&str> = in_quotes
                    .map(|token| token.text.trim_matches('"'))
                    .collect();
                // A sentence that quotes several things, and none of the tokens, is about another
                // variable.
                if items.len() == 1 || items.iter().any(|item| tokens.contains(item)) {
                    for item in items {
                        if !quoted.iter().any(|known| known == item) && !item.contains(' ') {
                            quoted.push(item.to_owned());
                        }
                    }
                }
            } else if sentence.section == SectionKind::Legend {
                in_story.extend(lists_in(sentence).into_iter().map(|items| List {
                    items,
                    firmness: Firmness::Guessed,
                }));
            }
        }
        // Beside keywords such as `01`, a quoted word only explains.
        let is_number = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        if tokens.iter().all(|token| is_number(token)) {
            quoted.retain(|item| is_number(item));
        }
        if quoted.len() > 1 {
            described.push(List {
                items: quoted,
                firmness: Firmness::Stated,
            });
        }
        described.extend(in_story);
        // "The string half ... or the string whole" has its keywords without quotes.
        let is_mentioned = |token: &&str| {
            let descriptions = self
                .statement
                .sentences
                .iter()
                .filter(|sentence| sentence.scope == Scope::Description);
            descriptions
                .flat_map(|sentence| &sentence.tokens)
                .any(|word| word.kind == TokenKind::Word && word.text == *token)
        };
        if tokens
            .iter()
            .all(|token| token.len() > MAX_TWO_PART_TOKEN_BYTES && is_mentioned(token))
        {
            described.push(List {
                items: tokens.iter().map(|&token| token.to_owned()).collect(),
                firmness: Firmness::Guessed,
            });
        }
        described
    }
}

/// Finds the runs of single tokens with commas, "or" or "and" between them, and the ranges such as
/// "letters from a to h". A bracket after an item is passed over.
fn lists_in(sentence: &Sentence) -> Vec<Vec<String>> {
    let mut lists: Vec<Vec<String>> = vec![Vec::new()];
    let mut follows_joint = false;
    let mut item_depth = 0;
    for (position, token) in sentence.tokens.iter().enumerate() {
        let is_aside = lists.last().is_some_and(|list| !list.is_empty())
            && !follows_joint
            && (token.text == "(" || sentence.bracket_depth(position) > item_depth);
        if is_aside
            && sentence.tokens[position..]
                .iter()
                .take_while(|token| token.text != ")")
                .all(|token| token.text != ",")
        {
            continue;
        }
        if LIST_JOINTS.contains(&token.text.as_str()) {
            follows_joint = true;
            continue;
        }
        if !std::mem::take(&mut follows_joint) || token.kind == TokenKind::Punctuation {
            lists.push(Vec::new());
        }
        let item = token.text.trim_matches('"');
        if let Some(list) = lists.last_mut()
            && token.kind != TokenKind::Punctuation
            && !item.contains(' ')
            && !list.iter().any(|known| known == item)
        {
            list.push(item.to_owned());
            item_depth = sentence.bracket_depth(position);
        }
    }
    for claim in sentence.claims_meaning(Meaning::Restriction(Restriction::CharacterRange)) {
        let ends: Vec<char> = claim
            .found
            .literals
            .iter()
            .filter_map(|literal| literal.text.parse().ok())
            .collect();
        if let [first, last] = ends[..]
            && first.is_ascii()
            && last.is_ascii()
        {
            lists.push((first..=last).map(String::from).collect());
        }
    }
    for claim in sentence.claims_meaning(Meaning::Restriction(Restriction::ListedCharacters)) {
        if let [characters] = &claim.found.literals[..] {
            lists.push(characters.text.chars().map(String::from).collect());
        }
    }
    // "The boxes and the hints" is no list of keywords.
    lists.retain(|list| list.len() > 1 && !list.iter().any(|item| item == "the"));
    lists
}
