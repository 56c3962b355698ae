//! Draws the *special* values at which programs tend to go wrong, and which a random draw from a
//! wide range would never hit: bounds, 0, the constants in a program's source, and their
//! neighbours.
//!
//! Each test of an input draws all its numbers from just a few kinds of special value, and builds
//! its *words* (strings) from just a few fragments. So it often has several zeros at once, or the
//! same fragment many times.

use fastrand::Rng;

use crate::input::constants::Constants;
use crate::input::members::Members;
use crate::input::spec::Variable;
use crate::input::spec::number::{Number, ONE, Range};

/// A test has up to this many kinds of special number.
const MAX_KINDS: usize = 3;
/// Its words are built from up to this many fragments.
const MAX_FRAGMENTS: usize = 4;
/// A number may be derived from this many of the numbers before it.
const REMEMBERED_NUMBERS: usize = 4;
const STEPS: [i128; 8] = [1, 2, 2, 3, 5, -1, -2, -3];

#[derive(Clone, Copy)]
enum NumberKind {
    /// The legal value that is nearest to 0.
    Zero,
    Lowest,
    Highest,
    /// A value within 2 of a bound.
    NearBound,
    /// A constant of the source, or a neighbour of one.
    Constant,
    /// A multiple of a constant, or a neighbour of one.
    Multiple,
    /// A power of 2 or of 10, or a square, or a neighbour of one.
    Round,
    /// An earlier number, or what two earlier numbers give, such as their sum.
    Derived,
    /// The number before, plus the test's own step.
    Arithmetic,
    /// The number before, times the test's own step.
    Geometric,
    /// A value with a random number of digits.
    AnyLength,
    /// No special value: the test's usual style draws the number.
    Plain,
}

/// The kinds to draw from. One that is here twice is twice as likely.
const NUMBER_KINDS: [NumberKind; 15] = [
    NumberKind::Zero,
    NumberKind::Lowest,
    NumberKind::Highest,
    NumberKind::Highest,
    NumberKind::NearBound,
    NumberKind::Constant,
    NumberKind::Constant,
    NumberKind::Multiple,
    NumberKind::Round,
    NumberKind::Derived,
    NumberKind::Derived,
    NumberKind::Arithmetic,
    NumberKind::Geometric,
    NumberKind::AnyLength,
    NumberKind::Plain,
];

/// What one test draws its values from.
pub(super) struct SpecialValues<'a> {
    constants: &'a Constants,
    kinds: Vec<NumberKind>,
    /// The difference or the ratio of a progression. A ratio below 0 stands for a division.
    step: i128,
    /// The last few integers of the test, the latest last.
    earlier_numbers: Vec<i128>,
    pub earlier_word: Option<String>,
    /// The fragments, and the variable from whose alphabet they were drawn.
    fragments: Vec<String>,
    fragments_are_for: Option<Variable>,
}

impl<'a> SpecialValues<'a> {
    pub fn draw(constants: &'a Constants, random: &mut Rng) -> Self {
        let mut kinds: Vec<NumberKind> = Vec::new();
        for _ in 0..random.usize(1..=MAX_KINDS) {
            kinds.extend(random.choice(NUMBER_KINDS));
        }
        Self {
            constants,
            kinds,
            step: random.choice(STEPS).unwrap_or(1),
            earlier_numbers: Vec::new(),
            earlier_word: None,
            fragments: Vec::new(),
            fragments_are_for: None,
        }
    }

    pub fn remember(&mut self, number: Number) {
        if self.earlier_numbers.len() == REMEMBERED_NUMBERS {
            self.earlier_numbers.remove(0);
        }
        self.earlier_numbers.push(number / ONE);
    }

    /// Returns `None` if the kind that was drawn has no value in the range.
    pub fn draw_number(&self, members: &Members, random: &mut Rng) -> Option<Number> {
        let range = members.steps.range;
        let step = members.steps.step;
        let largest = range.absolute().high / ONE;
        let integer = match random.choice(&self.kinds)? {
            NumberKind::Zero => return members.near(0),
            NumberKind::Lowest => return members.at_least(range.low),
            NumberKind::Highest => return members.at_most(range.high),
            NumberKind::NearBound => {
                let distance = random.i128(0..=2) * step;
                return members.near(random.choice([range.low + distance, range.high - distance])?);
            }
            NumberKind::Constant => self.draw_constant(range, random)? + draw_offset(random),
            NumberKind::Multiple => {
                let constant = self.draw_constant(Range::covering(&[0, largest * ONE])?, random)?;
                let factor = draw_any_length(largest / constant.max(1), random);
                constant * factor + draw_offset(random)
            }
            NumberKind::Round => draw_round(largest, random) + draw_offset(random),
            NumberKind::Derived => self.draw_derived(random)?,
            NumberKind::Arithmetic => self.earlier_numbers.last()? + self.step,
            NumberKind::Geometric if self.step < 0 => self.earlier_numbers.last()? / -self.step,
            NumberKind::Geometric => self.earlier_numbers.last()? * self.step,
            NumberKind::AnyLength => draw_any_length(largest, random),
            NumberKind::Plain => return None,
        };
        let mut number = integer.checked_mul(ONE)?;
        if range.contains(-number) && (!range.contains(number) || random.u8(..4) == 0) {
            number = -number;
        }
        if !range.contains(number) {
            return None;
        }
        members.near(number)
    }

    /// Draws one of the constants that are in the range, or next to it, whatever their sign.
    pub fn draw_constant(&self, range: Range, random: &mut Rng) -> Option<i128> {
        let sizes = range.absolute();
        let numbers = &self.constants.numbers;
        let near_range = numbers.range(sizes.low / ONE - 1..=sizes.high / ONE + 1);
        let candidates: Vec<i128> = near_range.copied().collect();
        random.choice(candidates)
    }

    fn draw_derived(&self, random: &mut Rng) -> Option<i128> {
        let first = *random.choice(&self.earlier_numbers)?;
        let second = *random.choice(&self.earlier_numbers)?;
        let derived = match random.u8(..10) {
            0..=3 => first,
            4 => first + second,
            5 => first - second,
            6 => first.checked_mul(second)?,
            7 => first * random.i128(2..=5),
            8 => first / random.i128(2..=5),
            _ => first.checked_div(second)?,
        };
        derived.checked_add(draw_offset(random))
    }

    /// Draws a word that is like `plain`, which is a legal word of the variable.
    pub fn draw_word(
        &mut self,
        variable: Variable,
        alphabet: Option<&[char]>,
        plain: &str,
        random: &mut Rng,
    ) -> Option<String> {
        if let Some(earlier) = &self.earlier_word
            && random.u8(..3) == 0
        {
            return Some(draw_variant(earlier, plain, random));
        }
        let fits = |word: &&String| match alphabet {
            Some(alphabet) => word.chars().all(|letter| alphabet.contains(&letter)),
            None => true,
        };
        let quoted: Vec<&String> = self.constants.words.iter().filter(fits).collect();
        let Some(alphabet) = alphabet else {
            return random.choice(quoted).cloned();
        };
        if self.fragments_are_for != Some(variable) {
            self.fragments = draw_fragments(alphabet, &quoted, random);
            self.fragments_are_for = Some(variable);
        }
        let length = plain.chars().count();
        let mut letters: Vec<char> = Vec::new();
        while letters.len() < length {
            letters.extend(random.choice(&self.fragments)?.chars());
        }
        Some(letters[..length].iter().collect())
    }
}

/// Draws what to add to a special number: 0 half of the time, and otherwise 1 or -1.
pub(super) fn draw_offset(random: &mut Rng) -> i128 {
    [-1, 0, 0, 1][random.usize(..4)]
}

/// Draws a number from 0 to `largest`. Each length in bits is as likely as any other.
fn draw_any_length(largest: i128, random: &mut Rng) -> i128 {
    let bits = random.u32(1..=largest.max(1).ilog2() + 1);
    random.i128(0..=largest.min((1 << bits) - 1))
}

fn draw_round(largest: i128, random: &mut Rng) -> i128 {
    let largest = largest.max(1);
    match random.u8(..3) {
        0 => 1 << random.u32(..=largest.ilog2()),
        1 => 10i128.pow(random.u32(..=largest.ilog10())),
        _ => draw_any_length(largest.isqrt(), random).pow(2),
    }
}

/// Draws a few fragments. Each is a letter of the alphabet, or else a text that the source quotes,
/// or a part of one.
fn draw_fragments(alphabet: &[char], quoted: &[&String], random: &mut Rng) -> Vec<String> {
    let mut fragments: Vec<String> = Vec::new();
    for _ in 0..random.usize(2..=MAX_FRAGMENTS) {
        let letters: Vec<char> = match random.choice(quoted) {
            Some(text) if random.u8(..3) > 0 => text.chars().collect(),
            _ => random.choice(alphabet).into_iter().copied().collect(),
        };
        let mut part = 0..letters.len();
        if !part.is_empty() && random.u8(..3) == 0 {
            part.start = random.usize(..letters.len());
            part.end = random.usize(part.start + 1..=letters.len());
        }
        if !part.is_empty() {
            fragments.push(letters[part].iter().collect());
        }
    }
    fragments
}

/// Draws a word that is equal to `earlier`, or nearly so. A changed letter is taken from `plain`.
fn draw_variant(earlier: &str, plain: &str, random: &mut Rng) -> String {
    let mut letters: Vec<char> = earlier.chars().collect();
    let other_letters: Vec<char> = plain.chars().collect();
    if let Some(&other) = random.choice(&other_letters)
        && !letters.is_empty()
    {
        let position = random.usize(..letters.len());
        match random.u8(..8) {
            0 => letters.reverse(),
            1 => random.shuffle(&mut letters),
            2 => letters.rotate_left(position),
            3 => letters[position] = other,
            4 => letters.insert(position + random.usize(..2), other),
            5 => letters.truncate(position + 1),
            _ => {}
        }
    }
    letters.into_iter().collect()
}
