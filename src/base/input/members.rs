//! The *members* of a range are those of its numbers that a variable may take under rules such as
//! `n is divisible by k` and `p is prime`. The generator draws from them, and the shrinker steps
//! down through them.
//!
//! Multiples are evenly spaced, divisors and powers are few enough to list, and primes are searched
//! for. Only a formula that is *linear* in the variable, such as `2*n - 1`, is solved. For any
//! other, some members break the rule, so a value always has to be checked.

use fastrand::Rng;

use super::bounds::Bounds;
use super::condition::{Demand, Residue};
use super::spec::integers::{divisors, is_prime, solve_congruence};
use super::spec::number::{Number, ONE, Range, SteppedRange};
use super::spec::{Expr, Leaf, NumberKind, Variable};
use super::style::Style;

/// The search for a prime gives up after this many steps. No gap between 64-bit primes is as long.
const MAX_PRIME_STEPS: i128 = 2000;
/// Among the lowest primes, there is at least one in this many numbers on average.
const NUMBERS_PER_PRIME: i128 = 25;
/// Higher powers of 2 are beyond any bound that a spec can have.
const MAX_EXPONENT: u32 = 73;

pub struct Members {
    /// Every member is one of these, and the lowest of these is the range's low end.
    pub steps: SteppedRange,
    /// All the members in order, if they are not evenly spaced.
    listed: Option<Vec<Number>>,
    /// A formula of the variable that has to be a prime.
    prime: Option<LinearForm>,
}

/// The formula `slope * variable + offset`. The slope is a plain integer other than 0.
#[derive(Clone, Copy)]
struct LinearForm {
    slope: i128,
    offset: Number,
}

impl LinearForm {
    /// Recognises a formula that is linear in the variable, and whose other variables are known.
    fn of(formula: &Expr, variable: Variable, others: &dyn Fn(Leaf) -> Range) -> Option<Self> {
        let value_at = |integer: i128| {
            let range = formula.range(&|leaf| match leaf {
                Leaf::Value(asked) | Leaf::Size(asked) if asked == variable => {
                    Range::only(integer * ONE)
                }
                other => others(other),
            });
            range.single()
        };
        let offset = value_at(0)?;
        let growth = value_at(1)? - offset;
        let is_linear = growth != 0 && growth % ONE == 0 && value_at(2)? - offset == 2 * growth;
        is_linear.then_some(Self {
            slope: growth / ONE,
            offset,
        })
    }

    fn at(self, number: Number) -> Option<Number> {
        number.checked_mul(self.slope)?.checked_add(self.offset)
    }

    /// Returns the value of the variable at which the formula is this integer, if there is one.
    fn solve(self, integer: i128) -> Option<Number> {
        let scaled = integer * ONE - self.offset;
        (scaled % self.slope == 0).then(|| scaled / self.slope)
    }
}

impl Members {
    /// Finds those of the `steps` that its conditions leave to a variable, or to its length if it
    /// is a word, given the ranges of the other variables.
    pub fn of(
        variable: Variable,
        steps: SteppedRange,
        bounds: &Bounds,
        others: &dyn Fn(Leaf) -> Range,
    ) -> Self {
        let mut members = Self::all(steps);
        for condition in bounds.conditions_of(variable) {
            let Demand::Kind(subject, kind) = &condition.demand else {
                continue;
            };
            if let Some(form) = LinearForm::of(subject, variable, others) {
                members.keep_kind(form, kind, others);
            } else if let NumberKind::DivisibleBy(divisor) = kind
                && !subject.mentions(variable)
                && let Some(form) = LinearForm::of(divisor, variable, others)
            {
                members.keep_divisors(form, subject.range(others));
            }
        }
        members.with_tidy_list()
    }

    /// Finds those of the `steps` that are of all these kinds.
    pub fn of_kinds(
        steps: SteppedRange,
        kinds: &[&NumberKind],
        others: &dyn Fn(Leaf) -> Range,
    ) -> Self {
        let mut members = Self::all(steps);
        for kind in kinds {
            members.keep_kind(
                LinearForm {
                    slope: 1,
                    offset: 0,
                },
                kind,
                others,
            );
        }
        members.with_tidy_list()
    }

    /// Sorts the list, if there is one, and drops from it what the other rules do not allow.
    fn with_tidy_list(mut self) -> Self {
        if let Some(mut listed) = self.listed.take() {
            listed.retain(|&number| self.allows(number));
            listed.sort_unstable();
            self.listed = Some(listed);
        }
        self
    }

    fn all(steps: SteppedRange) -> Self {
        Self {
            steps,
            listed: None,
            prime: None,
        }
    }

    fn keep_kind(&mut self, form: LinearForm, kind: &NumberKind, others: &dyn Fn(Leaf) -> Range) {
        if let Some(residue) = kind.residue(others) {
            self.keep_residue(form, residue);
        } else if *kind == NumberKind::Prime {
            self.prime = Some(form);
            if form.slope > 0 {
                self.raise_low_end((2 * ONE - form.offset) / form.slope);
            }
        } else if *kind == NumberKind::PowerOfTwo {
            self.keep_listed((0..=MAX_EXPONENT).filter_map(|exponent| form.solve(1 << exponent)));
        }
    }

    fn raise_low_end(&mut self, low: Number) {
        if low > self.steps.range.low {
            self.steps.range.low = self.steps.round_down(low + self.steps.step - 1);
        }
    }

    /// Changes nothing if no step has the residue, which the check of the value then finds.
    fn keep_residue(&mut self, form: LinearForm, residue: Residue) -> Option<()> {
        let SteppedRange { range, step } = self.steps;
        let at_low_end = form.at(range.low % residue.modulus)?;
        let solutions = solve_congruence(
            form.slope.checked_mul(step)?,
            residue.remainder - at_low_end,
            residue.modulus,
        )?;
        self.steps.step = step.checked_mul(solutions.period)?;
        self.steps.range.low = range.low.saturating_add(solutions.first * step);
        Some(())
    }

    fn keep_divisors(&mut self, form: LinearForm, subject: Range) {
        let sizes = subject.absolute();
        if sizes.low < ONE {
            return;
        }
        if let Some(Ok(known)) = sizes.single().map(|size| u64::try_from(size / ONE)) {
            let divisors = divisors(known).into_iter();
            self.keep_listed(divisors.filter_map(|divisor| form.solve(divisor.into())));
        } else if form.slope > 0 {
            // The subject comes later, and has to have room for a multiple.
            let range = &mut self.steps.range;
            range.high = range
                .high
                .min((sizes.high - form.offset) / form.slope / ONE * ONE);
        }
    }

    fn keep_listed(&mut self, numbers: impl Iterator<Item = Number>) {
        let earlier = self.listed.take();
        let is_kept = |number: &Number| earlier.as_ref().is_none_or(|list| list.contains(number));
        self.listed = Some(numbers.filter(is_kept).collect());
    }

    /// Whether a number is a member, as far as anything but the list can tell.
    pub fn allows(&self, number: Number) -> bool {
        let is_prime_at = |form: LinearForm| form.at(number).is_some_and(|at| is_prime(at / ONE));
        self.steps.range.contains(number)
            && self.steps.round_down(number) == number
            && self.prime.is_none_or(is_prime_at)
    }

    /// Returns the highest member that is at most this number.
    pub fn at_most(&self, number: Number) -> Option<Number> {
        let number = number.min(self.steps.range.high);
        match &self.listed {
            Some(listed) => listed.iter().copied().rfind(|&member| member <= number),
            None if number < self.steps.range.low => None,
            None if self.prime.is_none() => Some(self.steps.round_down(number)),
            None => self.search(self.steps.round_down(number), -self.steps.step),
        }
    }

    /// Returns the lowest member that is at least this number.
    pub fn at_least(&self, number: Number) -> Option<Number> {
        let SteppedRange { range, step } = self.steps;
        match &self.listed {
            Some(listed) => listed.iter().copied().find(|&member| member >= number),
            None => self.search(
                self.steps.round_down(number.max(range.low) + step - 1),
                step,
            ),
        }
    }

    fn search(&self, start: Number, step: Number) -> Option<Number> {
        (0..MAX_PRIME_STEPS)
            .map(|steps| start + steps * step)
            .take_while(|&number| self.steps.range.contains(number))
            .find(|&number| self.allows(number))
    }

    /// Returns the member at or below a number, or else the lowest that is above it.
    pub fn near(&self, number: Number) -> Option<Number> {
        self.at_most(number).or_else(|| self.at_least(number))
    }

    /// Returns how many *candidates* there are. They are the members, except that where primes are
    /// searched for, every step is one.
    pub fn candidate_count(&self) -> i128 {
        let SteppedRange { range, step } = self.steps;
        match &self.listed {
            Some(listed) => listed.len() as i128,
            None => ((range.high - range.low).div_euclid(step) + 1).max(0),
        }
    }

    /// Returns the candidate with this index, counted from the lowest.
    pub fn candidate(&self, index: i128) -> Number {
        match &self.listed {
            Some(listed) => listed[index as usize],
            None => self.steps.range.low + index * self.steps.step,
        }
    }

    /// Returns the candidate with this rank in the order 0, 1, -1, 2, -2 and so on.
    pub fn candidate_from_zero(&self, rank: i128) -> Number {
        let zero = self.index_of_zero();
        let above = self.candidate_count() - 1 - zero;
        // The sides take turns, until one of them has no more candidates.
        let index = if rank > 2 * zero {
            rank
        } else if rank > 2 * above {
            zero + above - rank
        } else if rank % 2 == 1 {
            zero + (rank + 1) / 2
        } else {
            zero - rank / 2
        };
        self.candidate(index)
    }

    /// Returns the index of the candidate next to 0. There has to be a candidate.
    fn index_of_zero(&self) -> i128 {
        let index = match &self.listed {
            Some(listed) => listed.partition_point(|&member| member < 0) as i128,
            None => -self.steps.range.low / self.steps.step,
        };
        index.clamp(0, self.candidate_count() - 1)
    }

    /// Returns a range around the member next to 0 that has at least `count` members, or else all.
    pub fn range_with(&self, count: usize) -> Option<Range> {
        let last = self.candidate_count() - 1;
        if last < 0 {
            return None;
        }
        let spacing = self.prime.map_or(1, |_| NUMBERS_PER_PRIME);
        let reach = count as i128 * spacing;
        Some(Range {
            low: self.candidate((self.index_of_zero() - reach).max(0)),
            high: self.candidate((self.index_of_zero() + reach).min(last)),
        })
    }

    /// Draws a member in a style. `small_reach` is as in [`Style::draw_number`].
    pub fn draw(&self, style: Style, small_reach: i128, random: &mut Rng) -> Option<Number> {
        if self.steps.range.is_empty() {
            return None;
        }
        if self.listed.is_none() && self.steps.step <= 2 * ONE {
            let drawn = style.draw_number(random, self.steps, small_reach);
            return self.prime.map_or(Some(drawn), |_| self.near(drawn));
        }
        // The members are far apart, so the style's tiny and small values are taken to be indexes.
        let last = self.candidate_count() - 1;
        if last < 0 {
            return None;
        }
        let zero = self.index_of_zero();
        self.near(self.candidate(zero + style.draw_integer(random, -zero, last - zero)))
    }

    /// Turns different candidates into as many different members. Returns `None` if there are too
    /// few.
    pub fn move_to_members(&self, numbers: &mut [Number]) -> Option<()> {
        if self.prime.is_none() {
            return Some(());
        }
        // Each number moves down to a free member. Those that find none push the others back up.
        numbers.sort_unstable();
        let mut ceiling = self.steps.range.high;
        for number in numbers.iter_mut().rev() {
            *number = self
                .at_most(ceiling.min(*number))
                .unwrap_or(self.steps.range.low - 1);
            ceiling = *number - 1;
        }
        let mut floor = self.steps.range.low;
        for number in numbers {
            if *number < floor {
                *number = self.at_least(floor)?;
            }
            floor = *number + 1;
        }
        Some(())
    }
}
