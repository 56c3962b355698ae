//! Chooses one number or word, given all that came before it.

use super::maker::{LARGEST_INPUT, Maker, Scale, Snag, TRIES_OF_A_TURN};
use crate::input::bounds::Link;
use crate::input::columns::last_column;
use crate::input::known::Value;
use crate::input::spec::number::{self, Number, ONE, Range};
use crate::input::spec::{Constraint, Expr, Leaf, Operator, Pattern, Property, Relation, Variable};
use crate::input::style::{Order, Style, Values, around_zero};

/// About how many elements the tests of one input have in all.
const PACKED_ELEMENTS: u64 = 3000;
const MOST_PACKED_TESTS: u64 = 200;
/// For a number that nothing bounds.
const USUAL_REACH: Number = 100 * ONE;

impl<'a> Maker<'a> {
    /// With ends of our own where the spec has none, or the wish narrows it. It keeps `room` values.
    pub(super) fn reachable(&self, range: Range, room: usize) -> Option<Range> {
        let is_open = !range.has_top() || !range.has_bottom();
        let reach = self
            .wish
            .reach
            .map(|it| it * ONE)
            .or(is_open.then_some(USUAL_REACH));
        let range = Range {
            low: if range.has_bottom() {
                range.low
            } else {
                range.high.min(ONE)
            },
            ..range
        };
        (!range.is_empty()).then(|| {
            reach.map_or(range, |reach| {
                around_zero(range, reach.max(2 * room as i128 * ONE))
            })
        })
    }

    /// Also returns the distance between its values.
    pub(super) fn with_parity(&self, variable: Variable, range: Range) -> (Range, Number) {
        let bounds = self.known.bounds;
        let says = |it: Property| {
            bounds
                .spec
                .rules
                .iter()
                .any(|rule| rule.constraint == Constraint::Is(variable, it))
        };
        let offset = Range::only(if says(Property::Odd) { ONE } else { 0 });
        match offset.low > 0 || says(Property::Even) {
            true => (
                range.plus(offset).on_grid(2 * ONE).plus(offset.negated()),
                2 * ONE,
            ),
            false => (range, bounds.step(variable)),
        }
    }

    pub(super) fn number(&mut self, variable: Variable, range: Range) -> Option<Number> {
        let (range, step) = self.with_parity(variable, range);
        let style = if self.is_retrying {
            Style::PLAIN
        } else {
            self.style
        };
        let picked = (!range.is_empty())
            .then(|| style.pick(&mut self.random, range, step, self.wish.size.into()))?;
        Some(picked - (picked - range.low) % step)
    }

    pub(super) fn size_within(&mut self, range: Range) -> Number {
        let high = range
            .high
            .min(range.low.max(i128::from(self.wish.size) * ONE));
        let low = match (self.wish.scale, self.is_retrying, self.random.u8(..4)) {
            (Scale::Tiniest, false, _) => return range.low,
            (Scale::Tiniest, true, _) => return high.min(range.low + self.random.i128(0..4) * ONE),
            (Scale::Varied, _, 1..) | (Scale::Varied, true, _) => range.low,
            (_, true, _) => range.low.max(high / 2),
            _ => high,
        };
        low + self.random.i128(0..=(high - low) / ONE) * ONE - low % ONE
    }

    /// Leaves room in each sum for the turns that are still to come.
    fn within_sums(&self, variable: Variable, mut range: Range) -> Range {
        let (bounds, known) = (self.known.bounds, &self.known);
        for &(rule, term, most) in known.sums_of.iter().flatten() {
            let least = term.range(&|it| bounds.before_any_input(it)).low.max(0);
            let left = most.range(&|it| known.possible(it)).high - known.sums[rule];
            let is_its_count =
                |it: &Variable| bounds.facts[*it].column == Some(Some(Expr::Variable(variable)));
            if term.variables().contains(&variable) {
                let later = self.turns_left.iter().sum::<usize>() as i128;
                let is_shared = self.wish.scale != Scale::Varied
                    || bounds.facts[variable].depth > 0 && !bounds.facts[variable].is_size;
                let allowed = if is_shared {
                    (left / (later + 1)).max(least)
                } else {
                    left - least.saturating_mul(later).min(left)
                };
                let link = Link {
                    left: term.clone(),
                    relation: Relation::AtMost,
                    right: Expr::Number(allowed.max(least).min(left)),
                    rule: None,
                };
                range = bounds.narrow_by(&link, variable, range, &|it| known.possible(it));
            } else if least > 0 && term.variables().iter().any(is_its_count) {
                range.high = range.high.min((left / least).saturating_mul(ONE));
            }
        }
        range
    }

    /// A count, a length or a number of vertices.
    fn size(&mut self, variable: Variable, mut range: Range) -> Option<Number> {
        let (bounds, size) = (self.known.bounds, self.wish.size);
        range.low = range.low.max(0).min(range.high);
        if bounds.spec.test_count() == Some(variable) {
            let least = bounds
                .facts
                .iter()
                .filter(|it| it.is_size || it.is_word)
                .map(|it| it.range.low / ONE);
            let each = u64::try_from(least.fold(i128::from(size), i128::max)).unwrap_or(u64::MAX);
            let packed = (PACKED_ELEMENTS / each.max(1))
                .clamp(1, MOST_PACKED_TESTS)
                .min(size.saturating_mul(4));
            let most = range.high.min(range.low.max(i128::from(packed) * ONE));
            return Some(match self.wish.scale {
                Scale::Largest(_) if bounds.facts.iter().any(|it| it.depth > 1 || it.is_word) => {
                    range.low.max(ONE).min(range.high)
                }
                Scale::Varied if self.random.u8(..4) == 0 => most.min(range.low.max(2 * ONE)),
                Scale::Varied => most,
                _ => range.high.min(range.low.max(i128::from(size) * ONE)),
            });
        }
        // Such as `2^n` and `n*m`.
        for count in bounds
            .counts
            .iter()
            .filter(|it| it.slope().is_none() && it.variables().contains(&variable))
        {
            let most = Expr::whole(i128::from(size) * 4);
            let link = Link {
                left: (*count).clone(),
                relation: Relation::AtMost,
                right: most,
                rule: None,
            };
            range.high = bounds
                .narrow_by(&link, variable, range, &|it| self.known.possible(it))
                .high
                .clamp(range.low, range.high);
        }
        // In `n*m <= 1e6`, the first would otherwise take it all.
        let shares_a_product = |expr: &Expr| {
            expr.variables().contains(&variable)
                && expr
                    .variables()
                    .iter()
                    .any(|&it| it > variable && bounds.facts[it].is_size)
        };
        let product = bounds.links.iter().find(|it| {
            shares_a_product(&it.left) && matches!(it.left, Expr::Binary(Operator::Times, _))
        });
        if let Some(most) = product
            .and_then(|it| it.right.constant())
            .filter(|_| self.style.order == Order::Random)
        {
            range.high = range
                .high
                .min(((most / ONE).max(0).isqrt() * ONE).max(range.low));
        }
        let (range, step) = self.with_parity(variable, range);
        let size = (!range.is_empty())
            .then(|| self.size_within(range))?
            .max(range.low);
        Some(size - (size - range.low) % step)
    }

    pub(super) fn token(&mut self, variable: Variable) -> Result<(), Snag> {
        let (bounds, snag) = (self.known.bounds, || Snag::Variable(variable));
        let facts = &bounds.facts[variable];
        for attempt in 0..TRIES_OF_A_TURN {
            let range = self.within_sums(
                variable,
                bounds.narrow(variable, &|it| self.known.possible(it)),
            );
            let was_retrying = self.is_retrying;
            self.is_retrying |= attempt > 0;
            let token = Some(range)
                .filter(|it| !it.is_empty())
                .and_then(|range| self.choose(variable, range));
            self.is_retrying = was_retrying;
            let token = token.ok_or_else(snag)?;
            let value = Value::of_token(&token, facts.is_word).ok_or_else(snag)?;
            let own = |leaf: Leaf| match leaf {
                Leaf::Value(it) if it == variable => Range::only(value.number),
                Leaf::Size(it) if it == variable => Range::only(value.size),
                other => self.known.possible(other),
            };
            if facts
                .links
                .iter()
                .all(|&link| bounds.links[link].can_hold(&own))
                && self.is_allowed(variable, &token)
            {
                self.write(&token);
                return self
                    .known
                    .push(variable, value)
                    .map_or(Ok(()), |rule| Err(Snag::Rule(rule)));
            }
        }
        Err(snag())
    }

    fn rules_on(&self, variable: Variable) -> impl Iterator<Item = &'a Constraint> + use<'a> {
        let all = self
            .known
            .bounds
            .spec
            .rules
            .iter()
            .map(|rule| &rule.constraint);
        all.filter(move |it| matches!(it, Constraint::OneOf(it, _) | Constraint::Matches(it, _) | Constraint::Is(it, Property::Even | Property::Odd) if *it == variable))
    }

    fn is_allowed(&self, variable: Variable, token: &str) -> bool {
        self.rules_on(variable).all(|constraint| match constraint {
            Constraint::OneOf(_, choices) => choices.iter().any(|choice| choice == token),
            Constraint::Matches(_, pattern) => pattern.matches(token),
            parity => {
                token.ends_with(['1', '3', '5', '7', '9'])
                    == matches!(parity, Constraint::Is(_, Property::Odd))
            }
        })
    }

    fn choose(&mut self, variable: Variable, range: Range) -> Option<String> {
        let facts = &self.known.bounds.facts[variable];
        let mut pattern: Option<&Pattern> = None;
        for constraint in self.rules_on(variable) {
            match constraint {
                Constraint::OneOf(_, choices) => return self.random.choice(choices).cloned(),
                Constraint::Matches(_, own) => pattern = Some(own),
                _ => {}
            }
        }
        let planned = self.planned[variable]
            .get(self.known.columns[variable].len())
            .copied();
        let number = match (
            pattern,
            planned.filter(|it| (range.low..=range.high).contains(it)),
        ) {
            (Some(pattern), _) => {
                return self
                    .size(variable, range)
                    .and_then(|it| self.word(pattern, (it / ONE) as usize));
            }
            (_, Some(planned)) if !self.is_retrying || self.is_bound_to_plan(variable) => planned,
            _ if facts.is_size => self.size(variable, range)?,
            // A lone number is a parameter, and the largest input has it at its largest.
            _ if self.is_parameter(variable) && !self.is_retrying => {
                self.with_parity(variable, self.reachable(range, 0)?).0.high
            }
            _ => self.number(
                variable,
                self.reachable(
                    range,
                    self.turns_left
                        .last()
                        .map_or(0, |left| left + self.known.index),
                )?,
            )?,
        };
        Some(number::token(number, facts.decimals))
    }

    fn is_bound_to_plan(&self, variable: Variable) -> bool {
        self.known
            .bounds
            .spec
            .rules
            .iter()
            .any(|rule| match &rule.constraint {
                Constraint::Graph(graph) => graph.ends.contains(&variable),
                Constraint::Distinct(key) => key[..] == [variable],
                other => last_column(other) == Some(variable),
            })
    }

    fn is_parameter(&self, variable: Variable) -> bool {
        let bounds = self.known.bounds;
        let is_lone =
            bounds.facts[variable].depth == usize::from(bounds.spec.test_count().is_some());
        let bounds_others = || {
            bounds.links.iter().any(|it| {
                it.right.variables().contains(&variable) && !it.left.variables().is_empty()
            })
        };
        is_lone
            && matches!(self.wish.scale, Scale::Largest(style) if style == Style::PLAIN || bounds_others())
    }

    fn word(&mut self, pattern: &Pattern, length: usize) -> Option<String> {
        let style = if self.is_retrying {
            Style::PLAIN
        } else {
            self.style
        };
        let offset = self.random.usize(..256);
        let letter = |at: usize| {
            let class = pattern.class_at(at)?;
            let position = match (style.order, style.values) {
                (Order::Equal, _) => offset,
                (Order::Rising, _) => at * class.len() / length,
                (Order::Falling, _) => (length - 1 - at) * class.len() / length,
                (_, Values::Tiny) => self.random.usize(..2),
                (_, Values::Small) => self.random.usize(..3),
                (_, Values::Extreme) => self.random.usize(..2) * (class.len() - 1),
                _ => self.random.usize(..class.len()),
            };
            Some(class[position % class.len()])
        };
        (length <= LARGEST_INPUT).then(|| (0..length).map(letter).collect())?
    }
}
