//! Makes the input of each round of a search from a *spec*, which has the input's layout and rules.
//!
//! `schedule.rs` says which kind of input a round wants. Where there is none of that kind, as when
//! all the smallest have been tried, the round gets a random one. The *reference* is the trusted
//! solution that answers the inputs, and *caps* keep them small enough for it.

use std::sync::{Mutex, MutexGuard, PoisonError};

use super::findings::InputOrigin;
use super::input_caps::InputCaps;
use super::schedule::{InputKind, LARGE_SIZES, Round};
use crate::error::Result;
use crate::files::read_text;
use crate::input::{
    self, Aim, Bounds, Constants, GenerateOptions, GeneratedInput, Scale, SmallestInputs, Text,
    largest,
};
use crate::problem::{Problem, Role, Solution};
use crate::workflow::generating::input_source::GeneratorArgs;

/// A longer source is not searched for constants.
const MAX_SOURCE_BYTES: u64 = 1 << 20;
/// Only this many of the problem's cases get small changes, and only small ones.
const MAX_CHANGED_CASES: usize = 32;
const MAX_CHANGED_CASE_BYTES: u64 = 2 << 10;
/// Where an input holds several tests, this many of the smallest tests go into one.
const SMALLEST_TESTS_PER_INPUT: usize = 100;
/// A large input that has this many bytes grows no further, as the next size might fill memory.
const ENOUGH_LARGE_BYTES: usize = 512 << 10;

pub struct RoundInput {
    pub input: GeneratedInput,
    pub origin: InputOrigin,
}

struct SmallCase {
    label: String,
    text: Text,
}

/// The smallest inputs, as far as any round has asked for them.
struct SmallestSoFar {
    listing: SmallestInputs,
    listed: Vec<GeneratedInput>,
}

pub struct SpecInputs<'a> {
    bounds: &'a Bounds<'a>,
    /// The numbers and texts in the source of the solution and the reference.
    constants: Constants,
    small_cases: Vec<SmallCase>,
    smallest: Mutex<SmallestSoFar>,
    /// Whether the spec says how large an input may be. If not, a large one may well be illegal.
    has_bounded_sizes: bool,
    usual_max_size: u64,
    caps: Mutex<InputCaps>,
}

impl<'a> SpecInputs<'a> {
    /// No count is above `usual_max_size`, except in a large input.
    pub fn new(
        bounds: &'a Bounds<'a>,
        problem: &Problem,
        solution: &Solution,
        usual_max_size: u64,
    ) -> Self {
        let mut constants = Constants::default();
        let reference = problem.tools.get(Role::Reference);
        for source in [&solution.source].into_iter().chain(reference) {
            if let Some(path) = source.main_file()
                && let Ok(text) = read_text(path, MAX_SOURCE_BYTES)
            {
                constants.add_source(&text);
            }
        }
        // A validator rejects a whole input for one illegal test, which would hide the others.
        let tests_per_input = if problem.tools.has(Role::Validator) {
            1
        } else {
            SMALLEST_TESTS_PER_INPUT
        };
        Self {
            bounds,
            constants,
            small_cases: small_cases_of(problem),
            smallest: Mutex::new(SmallestSoFar {
                listing: SmallestInputs::new(bounds, usual_max_size, tests_per_input),
                listed: Vec::new(),
            }),
            has_bounded_sizes: largest::unbounded_names(bounds.spec).sizes.is_empty(),
            usual_max_size,
            caps: Mutex::default(),
        }
    }

    pub fn caps(&self) -> MutexGuard<'_, InputCaps> {
        self.caps.lock().unwrap_or_else(PoisonError::into_inner)
    }

    pub fn input_of(&self, round: Round) -> Result<RoundInput> {
        let caps = *self.caps();
        let wanted: Option<RoundInput> = match round.kind {
            InputKind::Smallest(index) if caps.smallest_end.is_none_or(|end| index < end) => {
                self.smallest_input(index)
            }
            InputKind::ChangedCase => self.changed_case(round.args.seed),
            InputKind::Large => self.large_input(round.args),
            _ => None,
        };
        if let Some(wanted) = wanted {
            return Ok(wanted);
        }
        let is_special = matches!(round.kind, InputKind::Special | InputKind::Large);
        let aim = Aim {
            reach: round.value_reach,
            special_values: is_special.then_some(&self.constants),
            is_full_size: false,
        };
        let args = GeneratorArgs {
            size: round.args.size.min(self.usual_max_size),
            ..round.args
        };
        Ok(RoundInput {
            input: self.generate(args, aim)?,
            origin: if is_special {
                InputOrigin::Special
            } else {
                InputOrigin::Random
            },
        })
    }

    /// Draws an input, within the caps.
    pub fn generate(&self, args: GeneratorArgs, mut aim: Aim) -> Result<GeneratedInput> {
        let caps = *self.caps();
        let options = GenerateOptions {
            seed: args.seed,
            size: caps.capped_size(args.size),
            max_value: None,
            scale: Scale::Varied,
        };
        aim.reach = caps.capped_reach(aim.reach);
        input::generate_aimed(self.bounds, options, aim)
    }

    /// Whether the smallest inputs before this index are all the inputs that the spec allows.
    pub fn has_no_input_from(&self, index: usize) -> bool {
        if self.caps().smallest_end.is_some() || self.smallest_input(index).is_some() {
            return false;
        }
        let smallest = self.smallest.lock().unwrap_or_else(PoisonError::into_inner);
        smallest.listing.has_listed_all() && !smallest.listed.is_empty()
    }

    fn smallest_input(&self, index: usize) -> Option<RoundInput> {
        let mut smallest = self.smallest.lock().unwrap_or_else(PoisonError::into_inner);
        while smallest.listed.len() <= index {
            let next = smallest.listing.next_input(self.bounds)?;
            smallest.listed.push(next);
        }
        Some(RoundInput {
            input: smallest.listed[index].clone(),
            origin: InputOrigin::Smallest,
        })
    }

    fn changed_case(&self, seed: u64) -> Option<RoundInput> {
        let case = fastrand::Rng::with_seed(seed).choice(&self.small_cases)?;
        self.with_small_changes(&case.text, &case.label, seed)
    }

    /// Makes another legal input from this one, whose name is `label`. Returns `None` if it finds
    /// none, or if such inputs have been too much for the reference.
    pub fn with_small_changes(&self, text: &Text, label: &str, seed: u64) -> Option<RoundInput> {
        if self.caps().skips_changed_cases {
            return None;
        }
        let changed = input::with_small_changes(text, self.bounds, &self.constants, seed)?;
        Some(RoundInput {
            input: input::measured(self.bounds.spec, &changed),
            origin: InputOrigin::ChangedCase(label.to_owned()),
        })
    }

    /// Returns `None` if the spec's rules are too hard to meet at full size.
    fn large_input(&self, args: GeneratorArgs) -> Option<RoundInput> {
        let aim = Aim {
            reach: None,
            special_values: fastrand::Rng::with_seed(args.seed)
                .bool()
                .then_some(&self.constants),
            is_full_size: true,
        };
        let mut max_size = args.size;
        if !self.has_bounded_sizes {
            max_size = max_size.min(self.usual_max_size);
        }
        let smaller_sizes = LARGE_SIZES.into_iter().filter(|&size| size < max_size);
        let mut large: Option<GeneratedInput> = None;
        for size in smaller_sizes.chain([max_size]) {
            let input = self.generate(GeneratorArgs { size, ..args }, aim).ok()?;
            let is_enough = input.bytes.len() >= ENOUGH_LARGE_BYTES;
            large = Some(input);
            if is_enough {
                break;
            }
        }
        Some(RoundInput {
            input: large?,
            origin: InputOrigin::Large,
        })
    }
}

fn small_cases_of(problem: &Problem) -> Vec<SmallCase> {
    let mut small_cases: Vec<SmallCase> = Vec::new();
    for case in &problem.cases {
        if small_cases.len() < MAX_CHANGED_CASES
            && let Ok(input) = case.open_input(&problem.settings)
            && input.size <= MAX_CHANGED_CASE_BYTES
            && let Ok(bytes) = case.read_input(&problem.settings)
        {
            small_cases.push(SmallCase {
                label: case.label.clone(),
                text: Text::parse(&bytes),
            });
        }
    }
    small_cases
}
