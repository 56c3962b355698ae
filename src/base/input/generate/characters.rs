//! Limits the characters of a generated *word* (a string) one by one, so that it keeps to rules
//! such as `s is balanced`, `s[1] != "0"` and `s has exactly 1 of [S] in the table`.
//!
//! A limit that would leave no character is passed over, since the word is checked afterwards. A
//! *grid* is a table whose rows are words.

use std::slice;

use fastrand::Rng;

use super::generator::SpecGenerator;
use crate::input::constraints::balanced::OpenBrackets;
use crate::input::constraints::border::{self, BorderCells};
use crate::input::constraints::element::{self, FixedCharacter};
use crate::input::constraints::lookup::{self, AT_LEAST_ONE};
use crate::input::constraints::tally::{self, Quota};
use crate::input::constraints::{letters, variety};
use crate::input::sequence_rule::Scope;
use crate::input::spec::number::{Number, ONE, Range};
use crate::input::spec::{
    Constraint, Counted, Element, ElementDemand, Leaf, Property, Tally, Variable,
};

/// What the rules demand of the rest of one word.
#[derive(Default)]
pub(super) struct CharacterLimits<'a> {
    length: usize,
    /// The position that has a 0 whatever its class is.
    zero_position: Option<usize>,
    /// The characters that the word has to start with, as a row of a symmetric grid does.
    start: Vec<char>,
    /// The characters so far, if the word is a palindrome.
    mirror: Option<Vec<char>>,
    fixed: Vec<FixedCharacter>,
    borders: Vec<BorderCells<'a>>,
    letters: Option<Vec<char>>,
    /// The characters so far, if none may come twice.
    used: Option<Vec<char>>,
    variety: Option<Variety>,
    brackets: Option<OpenBrackets>,
    counts: Vec<CountedClass<'a>>,
}

/// A limit on how many different characters a word has.
struct Variety {
    most: usize,
    /// The different characters so far, and those that a rule puts at some position.
    seen: Vec<char>,
}

struct CountedClass<'a> {
    class: &'a [char],
    quota: Quota,
}

impl<'a> SpecGenerator<'a> {
    /// Collects the limits on a variable's next word. Returns `None` if it has no such rules.
    pub(super) fn character_limits(
        &self,
        variable: Variable,
        length: usize,
    ) -> Option<CharacterLimits<'a>> {
        let rules = &self.bounds.facts[variable].token_rules;
        if rules.is_empty() {
            return None;
        }
        let others = |leaf: Leaf| self.known.range_within_bounds(leaf);
        let leaf_range =
            self.bounds
                .assuming(variable, Range::only(length as Number * ONE), &others);
        let row = self.known.position(variable);
        let mut limits = CharacterLimits {
            length,
            ..CharacterLimits::default()
        };
        for &rule in rules {
            match &self.bounds.spec.rules[rule].constraint {
                Constraint::Element(element) => limits
                    .fixed
                    .extend(element::fixed_character(element, &leaf_range)),
                Constraint::Border(border) => limits
                    .borders
                    .push(border::cells_of_row(border, &self.known)),
                Constraint::Lookup(element) => limits
                    .counts
                    .extend(self.looked_up_class(element, rule, length)),
                Constraint::FirstLetters(_, count) => {
                    limits.letters = Some(letters::first_letters(variable, count, &self.known));
                }
                Constraint::DifferentCharacters(_, most) => {
                    limits.variety = Some(Variety {
                        most: variety::limit(most, &leaf_range),
                        seen: Vec::new(),
                    });
                }
                Constraint::Tally(tally) => limits
                    .counts
                    .extend(self.counted_class(tally, rule, length)),
                Constraint::Is(_, Property::DistinctCharacters) => limits.used = Some(Vec::new()),
                Constraint::Is(_, Property::Balanced) => {
                    limits.brackets = Some(OpenBrackets::default())
                }
                Constraint::Is(_, Property::Palindrome) => limits.mirror = Some(Vec::new()),
                Constraint::Is(_, Property::ZeroDiagonal) => limits.zero_position = Some(row),
                Constraint::Is(_, Property::Symmetric) => {
                    let earlier_rows = self.known.words[variable].iter();
                    limits.start = earlier_rows
                        .map_while(|word| character_at(word, row))
                        .collect();
                }
                // The other rules are met by drawing the word again.
                _ => {}
            }
        }
        if let Some(variety) = &mut limits.variety {
            for fixed in limits.fixed.iter().filter(|fixed| fixed.is_wanted) {
                variety.record(fixed.character);
            }
        }
        if limits.mirror.is_some() {
            // The first half decides the second, so what is demanded of the second moves there.
            for fixed in limits
                .fixed
                .iter_mut()
                .filter(|fixed| fixed.position < length)
            {
                fixed.position = fixed.position.min(length - 1 - fixed.position);
            }
        }
        Some(limits)
    }

    /// Asks for one of the character that a rule such as `s[r][c] = "."` will look for.
    fn looked_up_class(
        &self,
        element: &'a Element,
        rule: usize,
        length: usize,
    ) -> Option<CountedClass<'a>> {
        let ElementDemand::IsCharacter(character) = &element.demand else {
            return None;
        };
        let quota = if lookup::has_rows(element) {
            let rows = self.values_left(element.variable, Scope::Column);
            self.quota(
                &AT_LEAST_ONE,
                self.known.totals[rule],
                rows.saturating_mul(length),
            )
        } else {
            self.quota(&AT_LEAST_ONE, 0, length)
        };
        Some(CountedClass {
            class: slice::from_ref(character),
            quota,
        })
    }

    fn counted_class(
        &self,
        tally: &'a Tally,
        rule: usize,
        length: usize,
    ) -> Option<CountedClass<'a>> {
        let Counted::Characters(class) = &tally.counted else {
            return None;
        };
        let quota = match tally::scope_of(tally, self.bounds) {
            Some(scope) => {
                let left = self
                    .values_left(tally.variable, scope)
                    .saturating_mul(length);
                self.quota(&tally.amount, self.known.totals[rule], left)
            }
            None => self.quota(&tally.amount, 0, length),
        };
        Some(CountedClass { class, quota })
    }
}

/// Finds a character without walking along the word, where it can.
fn character_at(word: &str, position: usize) -> Option<char> {
    if word.is_ascii() {
        word.as_bytes().get(position).map(|&byte| byte.into())
    } else {
        word.chars().nth(position)
    }
}

impl Variety {
    fn record(&mut self, character: char) {
        if !self.seen.contains(&character) {
            self.seen.push(character);
        }
    }
}

impl CharacterLimits<'_> {
    /// Returns the characters of a class that may come at this position. There is at least one.
    pub fn allowed(&self, class: &[char], position: usize, random: &mut Rng) -> Vec<char> {
        if self.zero_position == Some(position) {
            return vec!['0'];
        }
        if let Some(&mirrored) = self.start.get(position) {
            return vec![mirrored];
        }
        let opposite = self.length - 1 - position;
        if let Some(earlier) = &self.mirror
            && let Some(&mirrored) = earlier.get(opposite)
        {
            return vec![mirrored];
        }
        let quota_of = |count: &CountedClass| {
            if self.mirror.is_some() && position < opposite {
                count.quota.in_pairs()
            } else {
                count.quota
            }
        };
        let mut allowed = class.to_vec();
        let mut keep = |is_kept: &dyn Fn(&char) -> bool| {
            if allowed.iter().any(is_kept) {
                allowed.retain(is_kept);
            }
        };
        for fixed in self.fixed.iter().filter(|fixed| fixed.position == position) {
            keep(&|&character| (character == fixed.character) == fixed.is_wanted);
        }
        for cells in &self.borders {
            if cells.contain(position, self.length) {
                keep(&|character| cells.class.contains(character));
            }
        }
        if let Some(variety) = &self.variety
            && variety.seen.len() >= variety.most
        {
            keep(&|character| variety.seen.contains(character));
        }
        if let Some(letters) = &self.letters {
            keep(&|character| letters.contains(character));
        }
        if let Some(used) = &self.used {
            keep(&|character| {
                !used.contains(character) && !self.is_needed_later(*character, position)
            });
        }
        if let Some(brackets) = &self.brackets {
            keep(&|&character| brackets.allows(character, self.length - position - 1));
        }
        // The counts that have no choice left go first.
        for count in &self.counts {
            if let Some(is_counted) = quota_of(count).forced() {
                keep(&|character| count.class.contains(character) == is_counted);
            }
        }
        for count in &self.counts {
            if let Some(is_counted) = quota_of(count).decide(random) {
                keep(&|character| count.class.contains(character) == is_counted);
            }
        }
        allowed
    }

    fn is_needed_later(&self, character: char, position: usize) -> bool {
        let mut later = self.fixed.iter().filter(|fixed| fixed.position > position);
        later.any(|fixed| fixed.is_wanted && fixed.character == character)
    }

    /// Moves on past the character that was picked.
    pub fn record(&mut self, character: char) {
        if let Some(used) = &mut self.used
            && !used.contains(&character)
        {
            used.push(character);
        }
        if let Some(variety) = &mut self.variety {
            variety.record(character);
        }
        if let Some(brackets) = &mut self.brackets {
            brackets.record(character);
        }
        // A character in the first half of a palindrome is counted together with its mirror image.
        let mut copies = 1;
        if let Some(earlier) = &mut self.mirror {
            earlier.push(character);
            copies = (self.length + 2).saturating_sub(2 * earlier.len()).min(2);
        }
        for count in &mut self.counts {
            for _ in 0..copies {
                count.quota.record(count.class.contains(&character));
            }
        }
    }
}
