//! Decides what each *round* of a search tries. That depends only on the round's number, so a seed
//! gives the same search with any number of workers.
//!
//! Inputs come from a generator program, which gets a seed and a *size*, or from a *spec* of their
//! format. A *climb* is the rounds in which the size goes once from 1 up to the largest. With a
//! spec, the search starts with the *opening*, which has only the smallest inputs, and then several
//! kinds of input take turns.

use super::options::StressOptions;
use crate::workflow::generating::input_source::GeneratorArgs;

const FIRST_CLIMB_ROUNDS: u64 = 100;
const LONGEST_CLIMB_ROUNDS: u64 = 6400;
/// A climb reaches the largest size after this share of its rounds, and then stays there.
const RISING_SHARE: f64 = 0.9;
const OPENING_ROUNDS: u64 = 48;
/// Values climb too, from 10 up to 10 to this power. At the top of a climb they have no limit.
const TOP_VALUE_EXPONENT: f64 = 9.0;

/// A run with run-time checks is several times slower. So one round in four has them up to this
/// round, and few do later.
pub const OFTEN_CHECKED_ROUNDS: u64 = 400;
const EARLY_CHECK_INTERVAL: u64 = 4;
/// A generator's inputs are not aimed at the bounds, so fewer of them are worth the time.
const EARLY_CHECK_INTERVAL_FOR_GENERATOR: u64 = 12;
const LATE_CHECK_INTERVAL: u64 = 36;

/// The sizes that large inputs take in turn, unless the user has limited the size.
pub const LARGE_SIZES: [u64; 5] = [400, 1600, 6400, 25_600, 102_400];
const EARLY_LARGE_INTERVAL: u64 = 200;
/// After each size has been tried twice, only every so many of those rounds stay large.
const LATE_LARGE_SPACING: u64 = 5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum InputKind {
    /// The problem's generator makes the input.
    FromGenerator,
    /// The input with this index among the smallest that the spec allows.
    Smallest(usize),
    Random,
    /// Many values are bounds, zeros, constants of the source and the like.
    Special,
    /// One of the problem's cases, with small changes.
    ChangedCase,
    /// Every count is as large as the size allows.
    Large,
}

#[derive(Clone, Copy)]
pub struct Round {
    pub kind: InputKind,
    pub args: GeneratorArgs,
    /// How far a value may be from its legal value that is nearest to 0, if that is limited.
    pub value_reach: Option<i128>,
    /// Whether the round is among those that have run-time checks even if there is a reference.
    pub is_checked: bool,
}

#[derive(Clone, Copy)]
pub struct Schedule {
    pub options: StressOptions,
    pub uses_spec: bool,
}

impl Schedule {
    /// Rounds count from 0.
    pub fn round(self, number: u64) -> Round {
        let seed = self.options.first_seed.wrapping_add(number);
        let opening = self.opening();
        // The build with checks is made when it is first needed, so an early failure never waits.
        let is_checked = number >= opening && self.is_checked(number - opening);
        if !self.uses_spec {
            let size = self.size_at(height_in_climb(number, self.options.max_rounds));
            return Round {
                kind: InputKind::FromGenerator,
                args: GeneratorArgs { seed, size },
                value_reach: None,
                is_checked,
            };
        }
        let Some(turn) = number.checked_sub(opening) else {
            return Round {
                kind: InputKind::Smallest(number as usize),
                args: GeneratorArgs { seed, size: 1 },
                value_reach: Some(value_reach_at(0.0)),
                is_checked,
            };
        };
        let turns = self.options.max_rounds.map(|rounds| rounds - opening);
        let height = height_in_climb(turn, turns);
        let mut round = Round {
            kind: kind_of_turn(turn, opening),
            args: GeneratorArgs {
                seed,
                size: self.size_at(height),
            },
            value_reach: None,
            is_checked,
        };
        if turn < FIRST_CLIMB_ROUNDS && height < 1.0 {
            round.value_reach = Some(value_reach_at(height));
        } else if round.kind == InputKind::Random && turn % 3 == 0 {
            // Values of middling size would be rare otherwise, whatever the size of the input.
            round.value_reach = Some(value_reach_at(fastrand::Rng::with_seed(seed).f64() / 2.0));
        }
        if let Some(size) = large_size(turn) {
            round.kind = InputKind::Large;
            round.args.size = self.options.max_size.unwrap_or(size);
            round.value_reach = None;
            round.is_checked = true;
        }
        round
    }

    /// Gives how many rounds it takes to come to the largest of the usual sizes for the first time.
    pub fn rounds_to_top(self) -> u64 {
        let opening = if self.uses_spec { self.opening() } else { 0 };
        let rounds = opening + (FIRST_CLIMB_ROUNDS as f64 * RISING_SHARE) as u64;
        rounds.min(self.options.max_rounds.unwrap_or(rounds))
    }

    fn opening(self) -> u64 {
        OPENING_ROUNDS.min(self.options.max_rounds.unwrap_or(u64::MAX) / 2)
    }

    /// With a spec, these rounds have special values, where an index is most likely too large.
    fn is_checked(self, turn: u64) -> bool {
        let interval = if turn >= OFTEN_CHECKED_ROUNDS {
            LATE_CHECK_INTERVAL
        } else if self.uses_spec {
            EARLY_CHECK_INTERVAL
        } else {
            EARLY_CHECK_INTERVAL_FOR_GENERATOR
        };
        (turn + 1).is_multiple_of(interval)
    }

    /// The size grows by a constant factor from round to round, so most rounds are small.
    fn size_at(self, height: f64) -> u64 {
        let max_size = self.options.usual_max_size();
        ((max_size as f64).powf(height).round() as u64).clamp(1, max_size)
    }
}

/// Gives the kind of the round that is `turn` rounds after the opening.
fn kind_of_turn(turn: u64, opening: u64) -> InputKind {
    match turn % 8 {
        0 | 4 => InputKind::Smallest((opening + turn / 4) as usize),
        1 | 5 => InputKind::Random,
        2 => InputKind::ChangedCase,
        _ => InputKind::Special,
    }
}

/// Returns `None` for a round that is not large. A large one takes the place of a special one.
fn large_size(turn: u64) -> Option<u64> {
    if !(turn + 1).is_multiple_of(EARLY_LARGE_INTERVAL) {
        return None;
    }
    let size_count = LARGE_SIZES.len() as u64;
    let mut index = turn / EARLY_LARGE_INTERVAL;
    if index >= 2 * size_count {
        if !index.is_multiple_of(LATE_LARGE_SPACING) {
            return None;
        }
        index /= LATE_LARGE_SPACING;
    }
    Some(LARGE_SIZES[(index % size_count) as usize])
}

/// Gives how far a round is up its climb, from 0 to 1. Each climb takes twice as many rounds as the
/// last. So a slow generator reaches the top, and a fast one tries many small inputs too.
fn height_in_climb(round: u64, max_rounds: Option<u64>) -> f64 {
    let mut climb_rounds = FIRST_CLIMB_ROUNDS.min(max_rounds.unwrap_or(u64::MAX));
    let mut round_in_climb = round;
    while round_in_climb >= climb_rounds && climb_rounds < LONGEST_CLIMB_ROUNDS {
        round_in_climb -= climb_rounds;
        climb_rounds *= 2;
    }
    round_in_climb %= climb_rounds;
    let rising_rounds = (climb_rounds as f64 * RISING_SHARE - 1.0).max(1.0);
    (round_in_climb as f64 / rising_rounds).min(1.0)
}

fn value_reach_at(height: f64) -> i128 {
    10f64.powf(1.0 + height * (TOP_VALUE_EXPONENT - 1.0)) as i128
}
