//! Runs of like parts in a text, and how to cut some out and keep the rest true.

use std::ops::Range;

use super::text::{Place, Text};

/// A run of like parts, from which some can be cut.
#[derive(Clone)]
pub enum Span {
    /// Lines, or groups of lines: where each begins, and then where the last ends.
    Blocks(Vec<usize>),
    /// The tokens of a line from `first` on, `step` at a time.
    Tokens {
        line: usize,
        first: usize,
        step: usize,
    },
    Characters(Place),
}

/// Spans that have to shrink together, and the number that counts them, if any does.
#[derive(Clone, Default)]
pub struct Sequence {
    pub count: Option<Place>,
    pub spans: Vec<Span>,
    /// The numbers that refer to the parts by position.
    pub labels: Vec<Place>,
    /// The label of the first part.
    pub first: i128,
    pub permutations: Vec<Vec<Place>>,
    /// The ends of a tree's edges, on the parts as vertices. They are labels too.
    pub edges: Vec<[Place; 2]>,
    /// Likewise, those of the second part onwards.
    pub parents: Vec<Place>,
}

/// Which labels follow the parts that they refer to. Those of a tree always do.
#[derive(Clone, Copy, PartialEq)]
pub enum Relabel {
    None,
    /// Those on later lines, as queries need.
    Below,
    All,
}

impl Span {
    pub fn rows(lines: Range<usize>) -> Self {
        Span::Blocks((lines.start..=lines.end).collect())
    }

    pub fn line(line: usize) -> Self {
        Span::Tokens {
            line,
            first: 0,
            step: 1,
        }
    }

    pub fn lines(&self) -> Range<usize> {
        match self {
            Span::Blocks(bounds) => bounds[0]..bounds[bounds.len() - 1],
            Span::Tokens { line, .. } | Span::Characters((line, _)) => *line..line + 1,
        }
    }

    pub fn len(&self, text: &Text) -> usize {
        match self {
            Span::Blocks(bounds) => bounds.len() - 1,
            Span::Tokens { line, first, step } => (text.lines[*line].len() - first) / step,
            Span::Characters((line, token)) => text.lines[*line][*token].chars().count(),
        }
    }
}

impl Sequence {
    pub fn of(count: Option<Place>, span: Span) -> Self {
        Self {
            count,
            spans: vec![span],
            ..Self::default()
        }
    }

    fn counted(&self, text: &Text) -> usize {
        self.count
            .and_then(|count| text.number(count)?.try_into().ok())
            .unwrap_or(0)
    }

    /// How many parts can go. Spans line up at their ends: a tree's root has a value, but no parent.
    pub fn len(&self, text: &Text) -> usize {
        // With no spans it is a number of vertices, of which only those in use are worth a try.
        let vertices = || self.counted(text).min(2 * self.labels.len() + 2);
        self.spans
            .iter()
            .map(|span| span.len(text))
            .min()
            .unwrap_or_else(vertices)
    }

    pub fn relabellings(&self) -> Vec<Relabel> {
        let below = self
            .labels
            .iter()
            .filter(|label| self.is_below(**label))
            .count();
        let useful = [
            (
                Relabel::None,
                !self.spans.is_empty() || self.labels.is_empty(),
            ),
            (Relabel::Below, below > 0),
            (Relabel::All, below < self.labels.len()),
        ];
        useful
            .into_iter()
            .filter_map(|(relabel, is_useful)| is_useful.then_some(relabel))
            .collect()
    }

    fn is_below(&self, (line, _): Place) -> bool {
        self.spans.iter().all(|span| span.lines().end <= line)
    }

    pub fn cut(&self, text: &Text, parts: Range<usize>, relabel: Relabel) -> Text {
        let (mut smaller, shortest) = (text.clone(), self.len(text));
        let mut dropped = vec![false; text.lines.len()];
        if let Some(count) = self.count {
            smaller.set(count, text.number(count).unwrap_or(0) - parts.len() as i128);
            let lead = if self.spans.is_empty() {
                0
            } else {
                self.counted(text).saturating_sub(shortest)
            };
            self.relabel(
                text,
                parts.start + lead..parts.end + lead,
                relabel,
                &mut smaller,
                &mut dropped,
            );
        }
        for span in &self.spans {
            let lead = span.len(text) - shortest;
            let parts = parts.start + lead..parts.end + lead;
            match *span {
                Span::Blocks(_)
                    if self
                        .edges
                        .first()
                        .is_some_and(|edge| span.lines().contains(&edge[0].0)) => {}
                Span::Blocks(ref bounds) => {
                    dropped[bounds[parts.start]..bounds[parts.end]].fill(true)
                }
                Span::Tokens { line, first, step } => {
                    let tokens = &mut smaller.lines[line];
                    let [start, end] =
                        [parts.start, parts.end].map(|at| tokens.len().min(first + step * at));
                    tokens.drain(start..end);
                }
                Span::Characters((line, token)) => {
                    if let Some(word) = smaller.lines[line].get_mut(token) {
                        *word = word
                            .chars()
                            .enumerate()
                            .filter(|(at, _)| !parts.contains(at))
                            .map(|it| it.1)
                            .collect();
                    }
                }
            }
        }
        let mut dropped = dropped.into_iter();
        smaller.lines.retain(|_| dropped.next() == Some(false));
        smaller
    }

    /// Each part that is `gone` merges into its parent, or with no tree into the one before.
    fn relabel(
        &self,
        text: &Text,
        gone: Range<usize>,
        relabel: Relabel,
        smaller: &mut Text,
        dropped: &mut [bool],
    ) {
        let position = |place: Place| usize::try_from(text.number(place)? - self.first).ok();
        let parents = self.tree(self.counted(text), position);
        let heir = |mut part: usize| {
            while gone.contains(&part) && part > 0 {
                part = parents
                    .get(part)
                    .copied()
                    .filter(|&parent| parent != part)
                    .unwrap_or(gone.start.saturating_sub(1));
            }
            if part >= gone.end {
                part - gone.len()
            } else {
                part
            }
        };
        let follows = |label: &&Place| {
            relabel == Relabel::All || relabel == Relabel::Below && self.is_below(**label)
        };
        for &label in self
            .labels
            .iter()
            .filter(follows)
            .chain(self.edges.iter().flatten())
            .chain(&self.parents)
        {
            position(label).inspect(|&part| smaller.set(label, heir(part) as i128 + self.first));
        }
        for [u, v] in &self.edges {
            dropped[u.0] = smaller.number(*u) == smaller.number(*v);
        }
        for permutation in &self.permutations {
            let mut kept: Vec<Place> = permutation
                .iter()
                .zip(0..)
                .filter(|it| !gone.contains(&it.1))
                .map(|it| *it.0)
                .collect();
            kept.sort_by_key(|&place| text.number(place));
            let lowest = permutation
                .iter()
                .filter_map(|&place| text.number(place))
                .min()
                .unwrap_or(1);
            kept.into_iter()
                .zip(lowest..)
                .for_each(|(place, rank)| smaller.set(place, rank));
        }
    }

    /// The parent of each vertex, as seen from the first. Empty if there is no tree.
    fn tree(&self, vertices: usize, position: impl Fn(Place) -> Option<usize>) -> Vec<usize> {
        let listed = self
            .parents
            .iter()
            .zip(1..)
            .map(|(&parent, child)| (position(parent), Some(child)));
        let edges = self
            .edges
            .iter()
            .map(|&[u, v]| (position(u), position(v)))
            .chain(listed);
        let mut neighbours: Vec<Vec<usize>> =
            vec![Vec::new(); self.edges.len() + self.parents.len() + 1];
        for (u, v) in edges.filter_map(|(u, v)| u.zip(v)).filter(|&(u, v)| {
            u.max(v) < vertices && u.max(v) <= self.edges.len() + self.parents.len()
        }) {
            neighbours[u].push(v);
            neighbours[v].push(u);
        }
        let mut parents: Vec<usize> = (0..neighbours.len()).collect();
        let mut pending = vec![0];
        while let Some(vertex) = pending.pop() {
            for next in std::mem::take(&mut neighbours[vertex])
                .into_iter()
                .filter(|&next| next > 0)
            {
                if parents[next] == next {
                    parents[next] = vertex;
                    pending.push(next);
                }
            }
        }
        parents
    }
}
