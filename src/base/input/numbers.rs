//! Simpler texts made by changing numbers.

use std::collections::{BTreeMap, HashSet};
use std::rc::Rc;

use super::cuts::{Counts, Edit, SMALL_TEXT, halvings, sequences};
use super::format::Format;
use super::sequence::{Relabel, Sequence, Span};
use super::text::{Place, Text};

/// The values that a changed number may take.
#[derive(Clone, Copy)]
pub struct Extent {
    /// 0 or 1.
    pub floor: i128,
    pub largest: i128,
}

impl Extent {
    /// A validator knows the real ones.
    pub const OPEN: Extent = Extent {
        floor: 0,
        largest: u64::MAX as i128,
    };

    /// No higher than the generator went, and not down to 0, which is rarely a valid position.
    pub fn seen_in(text: &Text) -> Self {
        let largest = text
            .numbers(text.all_lines())
            .map(|number| number.1.abs())
            .max();
        Self {
            floor: 1,
            largest: largest.unwrap_or(0),
        }
    }
}

/// The numbers that are data. Ignored counts are data too.
fn values(text: &Text, format: &Format, counts: Counts) -> Vec<(Place, i128)> {
    let sequences = if counts == Counts::Ignored {
        Vec::new()
    } else {
        format.sequences(text)
    };
    let counts: HashSet<Place> = sequences
        .iter()
        .filter_map(|sequence| sequence.count)
        .collect();
    let spans = sequences.iter().flat_map(|sequence| &sequence.spans);
    let strings = spans.filter(|span| matches!(span, Span::Characters(_)));
    let strings: HashSet<usize> = strings.flat_map(Span::lines).collect();
    text.numbers(text.all_lines())
        .filter(|(place, _)| !counts.contains(place) && !strings.contains(&place.0))
        .collect()
}

/// Replaces the numbers by their ranks, or sets many of them to 0 or 1 at a stroke.
pub fn flattenings(text: &Text, format: &Format, bounds: Extent) -> Vec<Edit> {
    let values: Rc<[(Place, i128)]> = values(text, format, Counts::KeptTrue).into();
    let mut ranked: Vec<i128> = values.iter().map(|value| value.1).collect();
    ranked.sort_unstable();
    ranked.dedup();
    let mut edits: Vec<Edit> = Vec::new();
    for lowest in bounds.floor..=1 {
        let rank = |number: i128| lowest + ranked.partition_point(|&lower| lower < number) as i128;
        let ranks: Vec<_> = values
            .iter()
            .map(|&(place, number)| (place, rank(number)))
            .collect();
        edits.push(Box::new(move |text| text.with(ranks.iter().copied())));
    }
    for some in halvings(values.len()) {
        for target in bounds.floor..=1 {
            let (values, some) = (values.clone(), some.clone());
            edits.push(Box::new(move |text| {
                text.with(values[some.clone()].iter().map(|value| (value.0, target)))
            }));
        }
    }
    edits
}

/// Drops one number of a list and adds it to another, which keeps their sum.
pub fn merges(text: &Text, format: &Format, bounds: Extent) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for sequence in sequences(text, format, Counts::KeptTrue) {
        let Some(span) = sequence.spans.first() else {
            continue;
        };
        let places: Vec<Place> = match span {
            Span::Tokens { first, step: 1, .. } => text.places(span.lines()).skip(*first).collect(),
            Span::Blocks(starts)
                if text.places(sequence.spans[0].lines()).count() == starts.len() - 1 =>
            {
                text.places(sequence.spans[0].lines()).collect()
            }
            _ => continue,
        };
        let shortest = sequence
            .spans
            .iter()
            .map(|span| span.len(text))
            .min()
            .unwrap_or(0);
        let places = &places[places.len().saturating_sub(shortest)..];
        let sequence: Rc<Sequence> = Rc::new(sequence);
        for (from, to) in pairs(places.len()) {
            let sum = text
                .number(places[from])
                .zip(text.number(places[to]))
                .map(|(a, b)| a + b);
            if let Some(sum) = sum.filter(|sum| sum.abs() <= bounds.largest) {
                let (sequence, target) = (sequence.clone(), places[to]);
                edits.push(Box::new(move |text| {
                    sequence.cut(&text.with([(target, sum)]), from..from + 1, Relabel::Below)
                }));
            }
        }
    }
    edits
}

/// Every earlier index with every later one, or only neighbours when there are many.
fn pairs(count: usize) -> impl Iterator<Item = (usize, usize)> {
    let reach = if count <= SMALL_TEXT / 4 { count } else { 1 };
    (0..count).flat_map(move |first| {
        (first + 1..count)
            .take(reach)
            .map(move |second| (first, second))
    })
}

/// Numbers that move toward zero in step, by an amount that is searched for.
pub struct Slide {
    lowered: Vec<Place>,
    /// Gains what the others lose.
    raised: Option<Place>,
}

impl Slide {
    /// The most that it can move, which is 0 once it has no room.
    pub fn room(&self, text: &Text, bounds: Extent) -> i128 {
        let magnitude = |place: Place| text.number(place).map_or(0, i128::abs);
        let lowered = self
            .lowered
            .iter()
            .map(|&place| magnitude(place) - bounds.floor);
        let raised = self.raised.map(|place| bounds.largest - magnitude(place));
        lowered.chain(raised).min().unwrap_or(0).max(0)
    }

    pub fn by(&self, text: &Text, amount: i128) -> Text {
        let number = |place: Place| text.number(place).unwrap_or(0);
        let step = amount * number(self.lowered[0]).signum();
        let lower = |&place: &Place| (place, number(place) - amount * number(place).signum());
        let lowered = self.lowered.iter().map(lower);
        text.with(lowered.chain(self.raised.map(|place| (place, number(place) + step))))
    }
}

/// Equal numbers together, since a bug may need them equal, then each alone.
pub fn lowerings(text: &Text, format: &Format, counts: Counts) -> Vec<Slide> {
    let values = values(text, format, counts);
    let mut equal: BTreeMap<i128, Vec<Place>> = BTreeMap::new();
    values
        .iter()
        .for_each(|&(place, number)| equal.entry(number).or_default().push(place));
    let alone = values.iter().map(|value| vec![value.0]);
    let groups = equal
        .into_values()
        .filter(|group| group.len() > 1)
        .chain(alone);
    groups
        .map(|lowered| Slide {
            lowered,
            raised: None,
        })
        .collect()
}

/// Part of one number goes to a later one, which makes room for a merge.
pub fn transfers(text: &Text, format: &Format) -> Vec<Slide> {
    let values = values(text, format, Counts::KeptTrue);
    pairs(values.len())
        .map(|(from, to)| Slide {
            lowered: vec![values[from].0],
            raised: Some(values[to].0),
        })
        .collect()
}
