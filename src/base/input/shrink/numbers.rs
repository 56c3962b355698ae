//! Proposes simpler versions of a failing input, made by changing numbers. In the table, `/` is a
//! line break.
//!
//! | Proposal | Before | After |
//! |---|---|---|
//! | [`flattenings`] | `70 5 900` | `2 1 3`, or `70 1 1` |
//! | [`merges`] | `3 / 4 5 6` | `2 / 9 6` |
//! | [`lowerings`] | `8 3 8` | `5 3 5`, or `8 1 8` |
//! | [`transfers`] | `8 3` | `1 10` |
//!
//! A *spec* describes the input, and a *validator* is a program that says whether an input is
//! valid. A *sequence* is a count with the runs of *parts* that it counts, each of which is a
//! *span*.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::cuts::{
    Counts, Edit, MAX_TOKENS_FOR_PAIRS, cuttable_sequences, halvings, lines_with_words,
    with_mending,
};
use super::guide::ShrinkGuide;
use super::legal_steps::lower_legal_numbers;
use super::sequence::{Relabel, Sequence, Span};
use crate::input::text::{Place, PlacedNumber, Text};

/// In a list with more numbers than this, only neighbours are paired.
const MAX_NUMBERS_FOR_ALL_PAIRS: usize = MAX_TOKENS_FOR_PAIRS / 4;

/// The absolute values that a changed number may take.
#[derive(Clone, Copy)]
pub struct MagnitudeLimits {
    /// The lowest value, which is 0 or 1.
    pub floor: i128,
    pub largest: i128,
}

impl MagnitudeLimits {
    /// Allows any number. It is for when a validator or a spec knows the real limits.
    pub const OPEN: MagnitudeLimits = MagnitudeLimits {
        floor: 0,
        largest: u64::MAX as i128,
    };

    /// Allows no more than the text has already, and no 0, which is rarely a valid position.
    pub fn seen_in(text: &Text) -> Self {
        let largest = text.numbers().map(|number| number.value.abs()).max();
        Self {
            floor: 1,
            largest: largest.unwrap_or(0),
        }
    }
}

/// Lists the numbers that are data, which leaves out counts and strings of digits.
pub fn data_numbers(text: &Text, guide: &ShrinkGuide, counts: Counts) -> Vec<PlacedNumber> {
    let sequences = match counts {
        Counts::KeptTrue => guide.sequences(text),
        Counts::Ignored => Vec::new(),
    };
    let count_places: HashSet<Place> = sequences
        .iter()
        .filter_map(|sequence| sequence.count)
        .collect();
    let word_lines = lines_with_words(&sequences);
    text.numbers()
        .filter(|number| {
            !count_places.contains(&number.place) && !word_lines.contains(&number.place.line)
        })
        .collect()
}

/// Proposes to replace all numbers by their ranks, and then to set many of them to 0 or 1 at once.
/// A number under a rule such as `p is prime` is also set to lower values that keep to the rule.
pub fn flattenings(text: &Text, guide: &ShrinkGuide, extent: MagnitudeLimits) -> Vec<Edit> {
    let numbers: Rc<[PlacedNumber]> = data_numbers(text, guide, Counts::KeptTrue).into();
    let mut sorted_values: Vec<i128> = numbers.iter().map(|number| number.value).collect();
    sorted_values.sort_unstable();
    sorted_values.dedup();
    let mut edits: Vec<Edit> = Vec::new();
    // The ranks count from 0 if that is allowed, and then from 1.
    for first_rank in extent.floor..=1 {
        let mut ranks: Vec<PlacedNumber> = numbers.to_vec();
        for number in &mut ranks {
            let lower_values = sorted_values.partition_point(|&value| value < number.value);
            number.value = first_rank + lower_values as i128;
        }
        edits.push(Box::new(move |text| {
            text.with_numbers(ranks.iter().copied())
        }));
    }
    for piece in halvings(numbers.len()) {
        for value in extent.floor..=1 {
            let numbers = Rc::clone(&numbers);
            let piece = piece.clone();
            edits.push(Box::new(move |text| {
                let changed = &numbers[piece.clone()];
                text.with_numbers(
                    changed
                        .iter()
                        .map(|&number| PlacedNumber { value, ..number }),
                )
            }));
        }
    }
    if let Some(spec) = &guide.spec {
        for number in lower_legal_numbers(spec, text, &numbers) {
            edits.push(Box::new(move |text| text.with_numbers([number])));
        }
    }
    with_mending(edits, guide)
}

/// Proposes to drop one number of a list and add it to a later one, which keeps their sum.
pub fn merges(text: &Text, guide: &ShrinkGuide, extent: MagnitudeLimits) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for sequence in cuttable_sequences(text, guide, Counts::KeptTrue) {
        let places = list_places(&sequence, text);
        let sequence = Rc::new(sequence);
        for IndexPair { earlier, later } in index_pairs(places.len()) {
            if let Some(dropped) = text.number_at(places[earlier])
                && let Some(kept) = text.number_at(places[later])
                && (dropped + kept).abs() <= extent.largest
            {
                let sum = PlacedNumber {
                    place: places[later],
                    value: dropped + kept,
                };
                let sequence = Rc::clone(&sequence);
                edits.push(Box::new(move |text| {
                    sequence.cut(
                        &text.with_numbers([sum]),
                        earlier..earlier + 1,
                        Relabel::Below,
                    )
                }));
            }
        }
    }
    edits
}

/// Returns the place of each cuttable part of the sequence's first span, if each is a single token.
fn list_places(sequence: &Sequence, text: &Text) -> Vec<Place> {
    let Some(span) = sequence.spans.first() else {
        return Vec::new();
    };
    let tokens = || text.places(span.lines());
    let mut places: Vec<Place> = match span {
        Span::Tokens { first, step: 1, .. } => tokens().skip(*first).collect(),
        Span::Blocks(_) if tokens().count() == span.part_count(text) => tokens().collect(),
        _ => return Vec::new(),
    };
    // If the span has more parts than can be cut, the cuttable ones are its last.
    places.split_off(places.len().saturating_sub(sequence.cuttable_parts(text)))
}

struct IndexPair {
    earlier: usize,
    later: usize,
}

/// Pairs every index with every later one, or only with the next if there are many.
fn index_pairs(count: usize) -> impl Iterator<Item = IndexPair> {
    let partners = if count <= MAX_NUMBERS_FOR_ALL_PAIRS {
        count
    } else {
        1
    };
    (0..count).flat_map(move |earlier| {
        (earlier + 1..count)
            .take(partners)
            .map(move |later| IndexPair { earlier, later })
    })
}

/// Numbers that all move towards zero by the same amount. The shrinker searches for the largest
/// amount at which the input still fails.
pub struct JointDecrease {
    lowered: Vec<Place>,
    /// A number that gains what the lowered one loses, so that their sum stays.
    raised: Option<Place>,
}

impl JointDecrease {
    /// Returns the largest amount by which the numbers can move and stay within their limits.
    pub fn max_amount(&self, text: &Text, extent: MagnitudeLimits) -> i128 {
        let magnitude = |place: Place| text.number_at(place).map_or(0, i128::abs);
        let lowest = self.lowered.iter().map(|&place| magnitude(place)).min();
        let mut amount = lowest.unwrap_or(0) - extent.floor;
        if let Some(place) = self.raised {
            amount = amount.min(extent.largest - magnitude(place));
        }
        amount.max(0)
    }

    /// Returns the text with the numbers moved by this amount.
    pub fn applied(&self, text: &Text, amount: i128) -> Text {
        let value_at = |place: Place| text.number_at(place).unwrap_or(0);
        let loss_at = |place: Place| amount * value_at(place).signum();
        let mut changed = text.clone();
        for &place in &self.lowered {
            changed.set_number(place, value_at(place) - loss_at(place));
        }
        if let Some(place) = self.raised {
            changed.set_number(place, value_at(place) + loss_at(self.lowered[0]));
        }
        changed
    }
}

/// Proposes to lower equal numbers together, since a bug may need them equal, and then each alone.
pub fn lowerings(text: &Text, guide: &ShrinkGuide, counts: Counts) -> Vec<JointDecrease> {
    let numbers = data_numbers(text, guide, counts);
    let mut places_by_value: BTreeMap<i128, Vec<Place>> = BTreeMap::new();
    for number in &numbers {
        places_by_value
            .entry(number.value)
            .or_default()
            .push(number.place);
    }
    let together = places_by_value
        .into_values()
        .filter(|places| places.len() > 1);
    let alone = numbers.iter().map(|number| vec![number.place]);
    together
        .chain(alone)
        .map(|lowered| JointDecrease {
            lowered,
            raised: None,
        })
        .collect()
}

/// Proposes to move part of one number to a later one. That keeps their sum, and can make room for
/// one of the [`merges`].
pub fn transfers(text: &Text, guide: &ShrinkGuide) -> Vec<JointDecrease> {
    let numbers = data_numbers(text, guide, Counts::KeptTrue);
    index_pairs(numbers.len())
        .map(|pair| JointDecrease {
            lowered: vec![numbers[pair.earlier].place],
            raised: Some(numbers[pair.later].place),
        })
        .collect()
}
