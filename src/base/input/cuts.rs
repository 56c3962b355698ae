//! Smaller texts made by dropping lines, tokens and characters.

use std::collections::HashSet;
use std::ops::Range;
use std::rc::Rc;

use super::format::{Format, Trust};
use super::sequence::{Relabel, Sequence, Span};
use super::text::{Text, integer};

/// Trying every pair of things is affordable only in a text with this few tokens.
pub const SMALL_TEXT: usize = 40;

/// A longer line is data, and none of its numbers counts anything on a later line.
const LONGEST_HEADER: usize = 5;

/// Makes a candidate when its turn comes: there can be far too many to hold.
pub type Edit = Box<dyn Fn(&Text) -> Text>;

#[derive(Clone, Copy, PartialEq)]
pub enum Counts {
    KeptTrue,
    /// Only a validator can make this safe.
    Ignored,
}

/// The recognised sequences, and the lines, tokens and characters that no count is about.
pub fn sequences(text: &Text, format: &Format, counts: Counts) -> Vec<Sequence> {
    let mut found = format.sequences(text);
    if format.spec.is_some() && format.trust != Trust::Suggests {
        return found;
    }
    let mut counted: HashSet<usize> = HashSet::new();
    let mut measured: HashSet<usize> = HashSet::new();
    if counts == Counts::Ignored {
        let several = found.iter().filter(|sequence| sequence.spans.len() > 1);
        let spans = several.flat_map(|it| it.spans.iter().map(|span| (it.count, span.clone())));
        found = spans
            .map(|(count, span)| Sequence::of(count, span))
            .collect();
    } else {
        for Sequence { count, spans, .. } in &found {
            counted.extend(count.map(|place| place.0));
            counted.extend(spans.iter().flat_map(Span::lines));
            let strings = spans
                .iter()
                .filter(|span| matches!(span, Span::Characters(_)));
            measured.extend(strings.flat_map(Span::lines));
        }
    }
    let free: Vec<usize> = text
        .all_lines()
        .filter(|line| !counted.contains(line))
        .collect();
    let rows = free
        .chunk_by(|a, b| a + 1 == *b)
        .map(|run| Span::rows(run[0]..run[0] + run.len()));
    let tokens = free.iter().map(|&line| Span::line(line));
    let words = text.places(text.all_lines()).filter(|&(line, token)| {
        !measured.contains(&line) && integer(&text.lines[line][token]).is_none()
    });
    let characters = words.map(Span::Characters);
    let uncounted = rows.chain(tokens).chain(characters);
    found.extend(uncounted.map(|span| Sequence::of(None, span)));
    found
}

/// Halves, then quarters and so on down to single parts, each from the end backwards.
pub fn halvings(length: usize) -> impl Iterator<Item = Range<usize>> {
    let sizes = std::iter::successors(Some(length.div_ceil(2).max(1)), |&size| {
        (size > 1).then_some(size.div_ceil(2))
    });
    sizes.flat_map(move |size| {
        (0..length)
            .step_by(size)
            .rev()
            .map(move |start| start..(start + size).min(length))
    })
}

/// Cuts of every size from every sequence, the outermost sequences first.
pub fn cuts(text: &Text, format: &Format, counts: Counts) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    for sequence in sequences(text, format, counts) {
        let (length, relabellings, sequence) = (
            sequence.len(text),
            sequence.relabellings(),
            Rc::new(sequence),
        );
        let may_vanish = format.trust == Trust::Decides && sequence.count.is_some()
            || counts == Counts::Ignored && matches!(sequence.spans[..], [Span::Blocks(_)]);
        for parts in halvings(length).filter(|parts| parts.len() < length || may_vanish) {
            for &relabel in &relabellings {
                let (sequence, parts) = (sequence.clone(), parts.clone());
                edits.push(Box::new(move |text| {
                    sequence.cut(text, parts.clone(), relabel)
                }));
            }
        }
    }
    edits
}

/// Drops one part and lowers one earlier number, in every combination, for a format that no spec fits.
pub fn blind_cuts(text: &Text) -> Vec<Edit> {
    let mut edits: Vec<Edit> = Vec::new();
    if text.token_count() > SMALL_TEXT {
        return edits;
    }
    let most = text.render().len() as i128;
    let counts = text
        .numbers(text.all_lines())
        .filter(|&((line, _), number)| {
            text.lines[line].len() <= LONGEST_HEADER && (2..most).contains(&number)
        });
    for (count, _) in counts {
        let below = count.0 + 1..text.lines.len();
        let tokens = below.clone().map(Span::line);
        for span in [Span::rows(below)].into_iter().chain(tokens) {
            let length = span.len(text);
            let is_likely =
                matches!(span, Span::Blocks(_)) || text.number(count) == Some(length as i128);
            for part in (0..length).filter(|_| is_likely) {
                let sequence = Sequence::of(Some(count), span.clone());
                edits.push(Box::new(move |text| {
                    sequence.cut(text, part..part + 1, Relabel::None)
                }));
            }
        }
    }
    edits
}
