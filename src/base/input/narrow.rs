//! Finds the range that the rules on a problem's input leave to a variable. A variable is a number
//! or a *word*, which is a string. A [`Leaf`] is what an expression asks of the input, such as `n`.
//!
//! Rules are broken up into *links*, each of which compares two expressions. `1 <= k <= n` gives
//! `1 <= k`, `k <= n` and `1 <= n`. To *narrow* a variable is to drop the values for which one of
//! its links cannot hold, whatever the other variables turn out to be. With `n <= 100` that leaves
//! 1 to 100 for `k`, and once `n` is known to be 7, it leaves 1 to 7.

use super::bounds::{Bounds, Link};
use super::condition::Demand;
use super::spec::number::{Number, ONE, Range, quotient};
use super::spec::{Expr, Leaf, Relation, Variable};

impl Bounds<'_> {
    /// Returns the values that all its links leave to a variable, or the lengths if it is a word,
    /// given the ranges of the other variables.
    pub fn narrow(&self, variable: Variable, others: &dyn Fn(Leaf) -> Range) -> Range {
        let own = self.facts[variable].range;
        let mut range = self.narrow_by_all(self.links_of(variable), variable, own, others);
        for condition in self.conditions_of(variable) {
            // The values lie between the lowest and the highest that some alternative allows.
            if let Demand::AnyOf(alternatives) = &condition.demand {
                let open = alternatives
                    .iter()
                    .filter_map(|links| self.narrow_if_possible(links, variable, range, others));
                range = open.reduce(Range::join).unwrap_or(range);
            }
        }
        range
    }

    fn narrow_by_all<'b>(
        &self,
        links: impl Iterator<Item = &'b Link>,
        variable: Variable,
        range: Range,
        others: &dyn Fn(Leaf) -> Range,
    ) -> Range {
        links.fold(range, |range, link| {
            self.narrow_by(link, variable, range, others)
        })
    }

    /// Returns the part of `range` that some links leave to a variable, or `None` if they cannot
    /// all hold. They need not mention the variable.
    pub fn narrow_if_possible(
        &self,
        links: &[Link],
        variable: Variable,
        range: Range,
        others: &dyn Fn(Leaf) -> Range,
    ) -> Option<Range> {
        let own_links = links.iter().filter(|link| link.mentions(variable));
        let narrowed = self.narrow_by_all(own_links, variable, range, others);
        let can_hold = |link: &Link| link.can_hold(&self.assuming(variable, narrowed, others));
        (!narrowed.is_empty() && links.iter().all(can_hold)).then_some(narrowed)
    }

    /// Changes the ranges of the leaves so that a variable, or its length, is in `range`.
    pub fn assuming(
        &self,
        variable: Variable,
        range: Range,
        others: &dyn Fn(Leaf) -> Range,
    ) -> impl Fn(Leaf) -> Range {
        let is_word = self.facts[variable].is_word;
        move |leaf| match leaf {
            Leaf::Value(asked) if asked == variable && !is_word => range,
            Leaf::Size(asked) if asked == variable => range.absolute(),
            other => others(other),
        }
    }

    /// Returns the part of `range` that one link leaves to a variable.
    pub fn narrow_by(
        &self,
        link: &Link,
        variable: Variable,
        mut range: Range,
        others: &dyn Fn(Leaf) -> Range,
    ) -> Range {
        // A range cannot have the hole that `!=` makes.
        if link.relation == Relation::Unequal || range.is_empty() {
            return range;
        }
        let is_left = self.is_bare(&link.left, variable);
        if !is_left && !self.is_bare(&link.right, variable) {
            return self.narrow_by_search(link, variable, range, others);
        }
        // The variable is one side of the link, so the other side is its bound.
        let other_side = if is_left { &link.right } else { &link.left };
        let bound = other_side.range(others);
        // A strict bound is a billionth tighter, and rounding then makes that a whole step.
        let gap = Number::from(link.relation == Relation::Below);
        if is_left || link.relation == Relation::Equal {
            range.high = range.high.min(bound.high - gap);
        }
        if !is_left || link.relation == Relation::Equal {
            range.low = range.low.max(bound.low + gap);
        }
        // Rounding is slow, and is rarely needed.
        let step = self.step(variable);
        let is_whole = |number: Number| quotient(number, ONE) * ONE == number;
        if step == ONE && is_whole(range.low) && is_whole(range.high) {
            range
        } else {
            range.rounded_inwards(step)
        }
    }

    /// Whether an expression is just what the variable's range measures: `x`, or `|s|` for a word.
    pub fn is_bare(&self, side: &Expr, variable: Variable) -> bool {
        let is_word = self.facts[variable].is_word;
        match side {
            Expr::Bars(inner) => is_word && **inner == Expr::Variable(variable),
            _ => !is_word && *side == Expr::Variable(variable),
        }
    }

    /// Narrows a variable that is inside a formula, as `n` is in `n*(n-1)/2 <= 1000`. The formula
    /// is not solved: each end of the range is found by binary search.
    fn narrow_by_search(
        &self,
        link: &Link,
        variable: Variable,
        range: Range,
        others: &dyn Fn(Leaf) -> Range,
    ) -> Range {
        let step = self.step(variable);
        let can_hold_in = |part: Range| link.can_hold(&self.assuming(variable, part, others));
        if !can_hold_in(range) {
            // No value is left.
            return Range {
                low: range.high + step,
                ..range
            };
        }
        let Range { low, high } = range.rounded_inwards(step);
        let steps = (high - low) / step;
        // Cut as much as possible from the top, so that the link can still hold in what is left.
        // The new top is then the lowest value that works. Cutting from the bottom finds the
        // highest value likewise.
        let cut_from_top = highest_passing(steps, &|cut| {
            can_hold_in(Range {
                low,
                high: high - cut * step,
            })
        });
        let cut_from_bottom = highest_passing(steps, &|cut| {
            can_hold_in(Range {
                low: low + cut * step,
                high,
            })
        });
        Range {
            low: high - cut_from_top * step,
            high: low + cut_from_bottom * step,
        }
    }
}

/// Finds by binary search the highest number up to `max` for which `passes` is true. It is taken to
/// be true for 0.
fn highest_passing(max: i128, passes: &dyn Fn(i128) -> bool) -> i128 {
    let mut passing = 0;
    let mut failing = max + 1;
    // `max` is tried first, since it often passes.
    let mut probe = max;
    while failing - passing > 1 {
        if passes(probe) {
            passing = probe;
        } else {
            failing = probe;
        }
        probe = passing + (failing - passing) / 2;
    }
    passing
}
