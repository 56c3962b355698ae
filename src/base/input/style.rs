//! The ways in which generated values lean, since uniform ones find few bugs.

use std::collections::HashSet;

use fastrand::Rng;

use super::spec::Graph;
use super::spec::number::{Number, ONE, Range};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Values {
    /// A few next to each other, which forces ties.
    Tiny,
    Small,
    Uniform,
    /// At and next to the bounds.
    Extreme,
    Highest,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Random,
    Equal,
    Rising,
    Falling,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Tree {
    Random,
    Path,
    Star,
    Caterpillar,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Style {
    pub values: Values,
    pub order: Order,
    pub tree: Tree,
}

impl Style {
    pub const PLAIN: Style = Style {
        values: Values::Uniform,
        order: Order::Random,
        tree: Tree::Random,
    };

    pub fn any(random: &mut Rng) -> Self {
        use {Order::*, Values::*};
        Self {
            values: [Tiny, Tiny, Small, Small, Uniform, Uniform, Extreme, Highest]
                [random.usize(..8)],
            order: [Equal, Rising, Falling]
                .get(random.usize(..10))
                .copied()
                .unwrap_or(Random),
            tree: [Tree::Path, Tree::Star, Tree::Caterpillar]
                .get(random.usize(..6))
                .copied()
                .unwrap_or(Tree::Random),
        }
    }

    /// A multiple of `step` in a range that is not empty. `small` is how far small values go.
    pub fn pick(self, random: &mut Rng, range: Range, step: Number, small: i128) -> Number {
        let near = |reach: i128| around_zero(range, reach * ONE);
        let Range { low, high } = match (self.values, random.u8(..6)) {
            (Values::Tiny, _) => near(2),
            (Values::Small, _) => near(small.max(5)),
            (Values::Extreme, 0 | 1) => Range::only(range.low),
            (Values::Extreme, 2) => Range {
                low: range.low,
                high: range.high.min(range.low + step),
            },
            (Values::Extreme, 3) | (Values::Highest, 0) => Range {
                low: range.low.max(range.high - step),
                ..range
            },
            (Values::Extreme | Values::Highest, _) => Range::only(range.high),
            (Values::Uniform, _) => range,
        };
        low + random.i128(0..=(high - low) / step) * step
    }

    pub fn arrange(self, random: &mut Rng, values: &mut [Number]) {
        match self.order {
            Order::Random => random.shuffle(values),
            Order::Equal | Order::Rising => values.sort_unstable(),
            Order::Falling => values.sort_unstable_by(|a, b| b.cmp(a)),
        }
    }

    /// The parent of each vertex but the first. It is always an earlier one.
    pub fn parents(self, random: &mut Rng, vertices: usize) -> Vec<usize> {
        let parent = |vertex: usize| match self.tree {
            Tree::Path => vertex - 1,
            Tree::Star => 0,
            Tree::Caterpillar if vertex <= vertices / 2 => vertex - 1,
            Tree::Caterpillar => random.usize(..=vertices / 2),
            Tree::Random => random.usize(..vertex),
        };
        (1..vertices).map(parent).collect()
    }

    /// `None` if there is no such graph. Vertices count from 0.
    pub fn edges(
        self,
        random: &mut Rng,
        graph: &Graph,
        vertices: usize,
        count: usize,
    ) -> Option<Vec<[usize; 2]>> {
        let pairs = vertices.saturating_mul(vertices.saturating_sub(1)) / 2;
        if vertices == 0
            || graph.is_simple && count > pairs
            || graph.is_connected && count + 1 < vertices
        {
            return None;
        }
        let spanned = if graph.is_connected || self.tree != Tree::Random {
            vertices.min(count + 1)
        } else {
            0
        };
        let mut edges: Vec<[usize; 2]> = self
            .parents(random, spanned)
            .into_iter()
            .zip(1..)
            .map(Into::into)
            .collect();
        let mut seen: HashSet<[usize; 2]> =
            edges.iter().filter(|_| !graph.is_tree).copied().collect();
        while edges.len() < count {
            let (u, v) = (random.usize(..vertices), random.usize(..vertices));
            let edge = [u.min(v), u.max(v)];
            // A loop is rarely allowed, and adds nothing to a graph that has to be connected.
            if (u != v || vertices == 1) && (!graph.is_simple || seen.insert(edge)) {
                edges.push(edge);
            }
        }
        if self.order == Order::Random {
            // A path is deepest from its end, so the first vertex often keeps its number.
            let mut labels: Vec<usize> = (0..vertices.min(count * 2 + 1)).collect();
            let kept = usize::from(random.bool() || self.tree != Tree::Random);
            random.shuffle(&mut labels[kept..]);
            for edge in &mut edges {
                *edge = edge.map(|vertex| labels.get(vertex).copied().unwrap_or(vertex));
                random.shuffle(edge);
            }
            random.shuffle(&mut edges);
        }
        Some(edges)
    }
}

/// The part of a range that is within `reach` of its member nearest to 0.
pub fn around_zero(range: Range, reach: Number) -> Range {
    let anchor = 0.clamp(range.low, range.high);
    Range {
        low: range.low.max(anchor - reach),
        high: range.high.min(anchor + reach),
    }
}

/// `count` different multiples of `step`, in no order. `None` if the range has fewer.
pub fn distinct(random: &mut Rng, range: Range, step: Number, count: usize) -> Option<Vec<Number>> {
    let choices = (range.high - range.low) / step + 1;
    let mut taken: HashSet<i128> = HashSet::with_capacity(count);
    // Floyd's way of sampling needs no second tries.
    let pick = |last: i128| {
        let drawn = Some(random.i128(0..=last))
            .filter(|it| !taken.contains(it))
            .unwrap_or(last);
        taken.insert(drawn);
        range.low + drawn * step
    };
    (choices >= count as i128).then(|| (choices - count as i128..choices).map(pick).collect())
}
