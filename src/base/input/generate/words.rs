//! Draws a *word*, which is a value that is a string, for a generated input.
//!
//! The length is drawn first, then the *outline*, which is the class of characters at each
//! position, and then the characters. *Free text* is a word that may have spaces. A *column* is all
//! the values of a variable in one array or one `repeat`.

use std::iter;
use std::sync::LazyLock;

use fastrand::Rng;

use super::generator::{MAX_INPUT_BYTES, MAX_TRIES, SpecGenerator};
use super::plan::{Arrangement, Columns};
use crate::input::bounds::VariableFacts;
use crate::input::constraints::pattern::{self, Lengths, MAX_RANGE_CHARACTERS};
use crate::input::constraints::support::TokenSet;
use crate::input::constraints::table_values::is_distinct_in_table;
use crate::input::constraints::{moment, sorted};
use crate::input::known::Value;
use crate::input::spec::number::{Number, ONE, Range};
use crate::input::spec::{Atom, Pattern, Variable};
use crate::input::style::{Order, Style, Values};

/// In a format whose lengths differ by no more than this, the alternatives and the numbers decide
/// the length. Drawing the length first would make `10` as likely as all other cards together.
const MAX_FORMAT_SPREAD: usize = 16;
/// The pattern of free text that has no rule to give it one.
static PLAIN_TEXT: LazyLock<Pattern> = LazyLock::new(|| Pattern::of(('a'..='z').chain([' '])));

impl SpecGenerator<'_> {
    /// Draws a word whose length is in the range. Returns `None` if there is no such length.
    pub(super) fn draw_word(&mut self, variable: Variable, range: Range) -> Option<String> {
        let style = self.token_style();
        let own_alphabet: Pattern;
        let mut pattern: &Pattern = &PLAIN_TEXT;
        if let Some(alphabet) = self.bounds.facts[variable].alphabet
            && self.token_sets[variable].is_empty()
        {
            own_alphabet = Pattern::of(alphabet.iter().copied());
            pattern = &own_alphabet;
        }
        for set in &self.token_sets[variable] {
            match *set {
                TokenSet::Moments(format) => {
                    return moment::generate(format, style, &mut self.random);
                }
                TokenSet::Words(stated) => pattern = stated,
                TokenSet::Choices(_) | TokenSet::Integers(_) => {}
            }
        }
        let wanted = self.draw_lengths(variable, pattern, range)?;
        if wanted.max.max(pattern::lengths_of(&pattern.pieces).min) > MAX_INPUT_BYTES {
            return None;
        }
        let outline = pattern::draw_outline(pattern, wanted, style, &mut self.random);
        let picker = CharacterPicker {
            style,
            length: outline.iter().map(|run| run.length).sum(),
            repeated_choice: self.random.usize(..MAX_RANGE_CHARACTERS),
        };
        let mut classes = outline
            .iter()
            .flat_map(|run| iter::repeat_n(run.class, run.length))
            .peekable();
        let mut limits = self.character_limits(variable, picker.length);
        let mut word = String::with_capacity(picker.length);
        for position in 0..picker.length {
            let mut class = classes.next()?;
            // A class is sorted, so a space is its first character.
            if let [' ', others @ ..] = class
                && !others.is_empty()
                && (word.is_empty()
                    || word.ends_with(' ')
                    || classes.peek().is_none_or(|next| *next == [' ']))
            {
                class = others;
            }
            let Some(limits) = &mut limits else {
                word.push(picker.pick(class, position, &mut self.random));
                continue;
            };
            let allowed = limits.allowed(class, position, &mut self.random);
            let character = picker.pick(&allowed, position, &mut self.random);
            limits.record(character);
            word.push(character);
        }
        Some(word)
    }

    fn draw_lengths(
        &mut self,
        variable: Variable,
        pattern: &Pattern,
        range: Range,
    ) -> Option<Lengths> {
        let possible = pattern::lengths_of(&pattern.pieces);
        let mut pieces = pattern.pieces.iter();
        let is_format = pieces.any(|piece| !matches!(piece.atom, Atom::Class(_)));
        if is_format && possible.max - possible.min <= MAX_FORMAT_SPREAD {
            return Some(Lengths {
                min: usize::try_from(range.low / ONE).ok()?,
                max: usize::try_from(range.high / ONE).ok()?,
            });
        }
        let length = match self.planned_number(variable, range) {
            Some(planned) => planned / ONE,
            None => self.draw_size(variable, range)? / ONE,
        };
        Some(Lengths::only(usize::try_from(length).ok()?))
    }

    /// Draws a whole column of words before it is written, if they have to be in order or to differ
    /// from those of other columns. Returns `None` if too few words are legal.
    pub(super) fn plan_words(&mut self, variable: Variable, columns: &Columns) -> Option<()> {
        if let Some(each) = self.each_value_rule(variable) {
            return self.plan_repeated_words(each, columns);
        }
        let Arrangement { order, is_distinct } = self.arrangement(variable, columns);
        let is_distinct_across = !self.distinct_group(variable).is_empty()
            || is_distinct_in_table(variable, self.bounds);
        if columns.length == 0 {
            return Some(());
        }
        if order.is_none() && !is_distinct_across && !(is_distinct && self.is_last_resort) {
            return self.plan_lengths(variable, columns.length);
        }
        // Each word gets the share of a limit such as `sum |s| <= 100` that the first would get.
        self.turns_left.push(columns.length - 1);
        let mut range = self.open_range(variable);
        for rule in self.plain_totals(variable) {
            let share = self.wanted_totals[rule].high / columns.length as Number;
            range.high = range.high.min(share / ONE * ONE);
        }
        let was_retrying = self.is_retrying;
        let drawn = self.draw_words(
            variable,
            range,
            columns,
            columns.length,
            is_distinct || is_distinct_across,
        );
        self.is_retrying = was_retrying;
        self.turns_left.pop();
        let mut words = drawn?;
        self.limit_variety(variable, &mut words, &[]);
        if let Some(order) = order {
            sorted::arrange(order, &mut words);
        }
        self.planned_words[variable] = words;
        Some(())
    }

    pub(super) fn draw_words(
        &mut self,
        variable: Variable,
        mut range: Range,
        columns: &Columns,
        count: usize,
        is_distinct: bool,
    ) -> Option<Vec<String>> {
        let mut words: Vec<String> = Vec::new();
        let mut taken = self.taken_by_group(variable, columns);
        if is_distinct_in_table(variable, self.bounds) {
            taken.extend(
                self.known.tables[variable]
                    .values
                    .iter()
                    .map(|value| value.number),
            );
        }
        let mut failures_in_a_row = 0;
        let mut bytes = 0;
        while words.len() < count {
            // The last free word among `count` takes about that many draws to find.
            let is_hopeless = failures_in_a_row > MAX_TRIES * (taken.len() + 1);
            if range.is_empty() || is_hopeless || bytes > MAX_INPUT_BYTES {
                return None;
            }
            let word = self.draw_token(variable, range)?;
            let value = Value::of_word(&word);
            let is_legal = self.is_legal(variable, value, &word);
            if is_legal && (!is_distinct || taken.insert(value.number)) {
                bytes += word.len();
                words.push(word);
                failures_in_a_row = 0;
                continue;
            }
            self.is_retrying = true;
            failures_in_a_row += 1;
            // The short words may be used up.
            if is_distinct && failures_in_a_row % (MAX_TRIES * MAX_TRIES) == 0 {
                range.low = range.high.min(range.low + ONE);
            }
        }
        Some(words)
    }
}

/// Picks the characters of one word in a style.
struct CharacterPicker {
    style: Style,
    length: usize,
    /// `Order::Equal` makes this choice at every position.
    repeated_choice: usize,
}

impl CharacterPicker {
    fn pick(&self, class: &[char], position: usize, random: &mut Rng) -> char {
        let choice = match (self.style.order, self.style.values) {
            (Order::Equal, _) => self.repeated_choice,
            (Order::Rising, _) => position * class.len() / self.length,
            (Order::Falling, _) => (self.length - 1 - position) * class.len() / self.length,
            (Order::Random, Values::Tiny) => random.usize(..2),
            (Order::Random, Values::Small) => random.usize(..3),
            (Order::Random, Values::Extreme) => random.usize(..2) * (class.len() - 1),
            (Order::Random, Values::Uniform | Values::Highest | Values::Prime) => {
                random.usize(..class.len())
            }
        };
        // Choices wrap round the class.
        class[choice % class.len()]
    }
}

/// Whether a word is one token, or if it is free text, has only single spaces between tokens.
pub(super) fn has_plain_spacing(word: &str, facts: &VariableFacts) -> bool {
    if facts.is_text {
        !word.starts_with(' ') && !word.ends_with(' ') && !word.contains("  ")
    } else {
        !word.is_empty() && !word.contains(' ')
    }
}
