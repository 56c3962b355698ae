//! Lists the inputs that a spec allows, from the smallest on. A *spec* has an input's layout and
//! rules.
//!
//! An input is written from a list of *ranks* (`choices.rs`), where rank 0 picks the simplest value
//! for a token, rank 1 the next, and so on. Inputs come in the order of the sum of their ranks. For
//! two numbers from 1 on, that is `1 1`, `2 1`, `1 2`, `3 1`, `2 2`, `1 3` and so on.
//!
//! Each list of ranks has one *parent*, in which its last rank above 0 is one lower. So going
//! through the children of one list after another reaches every list once, in that order.
//!
//! A *test* is one of the independent tests in an input that starts with their number.

use std::collections::VecDeque;

use fastrand::Rng;

use super::choices::Choices;
use super::generator::{GenerateOptions, Scale, SpecGenerator};
use crate::input::bounds::Bounds;
use crate::input::measure::GeneratedInput;
use crate::input::read::keeps_every_rule;
use crate::input::spec::number::ONE;
use crate::input::style::Style;
use crate::input::text::Text;

/// The listing ends after this many lists of ranks, which bounds its time and its memory.
const MAX_ATTEMPTS: usize = 100_000;
/// It also ends after this many lists in a row that break a rule. Legal inputs are then too rare.
const MAX_DEAD_ENDS_IN_A_ROW: usize = 3000;

/// A list of ranks that has been tried, and whose children have not all been.
struct Parent {
    ranks: Vec<u32>,
    /// The positions at which a child has the next rank, with the next child's last.
    open_positions: Vec<usize>,
}

/// Every method has to be given the same bounds.
pub struct SmallestInputs {
    max_size: u64,
    max_tests_per_input: usize,
    /// How many tests the next input gets. The number starts at 1, and doubles.
    tests_per_input: usize,
    /// The tests that have been listed, and did not fit in the last input.
    waiting_tests: VecDeque<GeneratedInput>,
    parents: VecDeque<Parent>,
    attempts: usize,
    has_left_out_inputs: bool,
}

impl SmallestInputs {
    /// No count or length is above `max_size`, unless the spec demands it. Where inputs hold
    /// several tests, up to `max_tests_per_input` are put in one.
    pub fn new(bounds: &Bounds, max_size: u64, max_tests_per_input: usize) -> Self {
        let mut most_tests: usize = 1;
        if let Some(count) = bounds.spec.test_count()
            && bounds.facts[count].range.contains(ONE)
        {
            let allowed = bounds.facts[count].range.high / ONE;
            most_tests = allowed.min(max_tests_per_input as i128) as usize;
        }
        Self {
            max_size,
            max_tests_per_input: most_tests,
            tests_per_input: 1,
            waiting_tests: VecDeque::new(),
            parents: VecDeque::new(),
            attempts: 0,
            has_left_out_inputs: false,
        }
    }

    /// Whether the listing has ended because the spec allows no other input.
    pub fn has_listed_all(&self) -> bool {
        self.attempts > 0 && self.parents.is_empty() && !self.has_left_out_inputs
    }

    /// Returns `None` once the listing has ended.
    pub fn next_input(&mut self, bounds: &Bounds) -> Option<GeneratedInput> {
        while self.waiting_tests.len() < self.tests_per_input
            && let Some(test) = self.next_single(bounds)
        {
            self.waiting_tests.push_back(test);
        }
        self.tests_per_input = self.max_tests_per_input.min(2 * self.tests_per_input);
        // A rule such as `sum n <= 10` may allow fewer tests than are waiting.
        let mut count = self.waiting_tests.len();
        while count > 1 {
            let joined = self.join_waiting_tests(count);
            if keeps_every_rule(bounds, &Text::parse(&joined.bytes)) {
                self.waiting_tests.drain(..count);
                return Some(joined);
            }
            count /= 2;
        }
        self.waiting_tests.pop_front()
    }

    /// Gives the next input, which has as few tests as the spec allows.
    fn next_single(&mut self, bounds: &Bounds) -> Option<GeneratedInput> {
        for _ in 0..MAX_DEAD_ENDS_IN_A_ROW {
            if self.attempts >= MAX_ATTEMPTS {
                break;
            }
            let ranks = self.next_ranks()?;
            if let Some(input) = self.attempt(bounds, ranks) {
                return Some(input);
            }
        }
        self.has_left_out_inputs = true;
        self.parents.clear();
        None
    }

    fn next_ranks(&mut self) -> Option<Vec<u32>> {
        if self.attempts == 0 {
            return Some(Vec::new());
        }
        loop {
            let parent = self.parents.front_mut()?;
            if let Some(position) = parent.open_positions.pop() {
                let mut ranks = parent.ranks.clone();
                ranks.resize(position + 1, 0);
                ranks[position] += 1;
                return Some(ranks);
            }
            self.parents.pop_front();
        }
    }

    /// Writes the input for these ranks, and queues their children. Returns `None` if the input
    /// breaks a rule. It then has children only up to the choice at which that showed.
    fn attempt(&mut self, bounds: &Bounds, ranks: Vec<u32>) -> Option<GeneratedInput> {
        self.attempts += 1;
        let options = GenerateOptions {
            seed: 0,
            size: self.max_size,
            max_value: None,
            scale: Scale::Tiniest,
        };
        let mut generator = SpecGenerator::new(bounds, options, Rng::with_seed(0), Style::PLAIN);
        generator.choices = Some(Choices::of(ranks.clone()));
        let written = generator.write_items(&bounds.spec.layout);
        let choices = generator.choices.take()?;
        self.has_left_out_inputs |= choices.has_left_out_options;

        let later_positions = ranks.len().saturating_sub(1)..choices.has_next_option.len();
        let open_positions: Vec<usize> = later_positions
            .rev()
            .filter(|&position| choices.has_next_option[position])
            .collect();
        self.parents.push_back(Parent {
            ranks,
            open_positions,
        });
        written.ok()?;
        let input = generator.finish();
        keeps_every_rule(bounds, &Text::parse(&input.bytes)).then_some(input)
    }

    /// Joins the first `count` waiting tests into one input.
    fn join_waiting_tests(&self, count: usize) -> GeneratedInput {
        let mut joined = GeneratedInput::unmeasured(format!("{count}\n").into_bytes());
        for test in self.waiting_tests.iter().take(count) {
            for line in test.bytes.split_inclusive(|&byte| byte == b'\n').skip(1) {
                joined.bytes.extend_from_slice(line);
            }
            joined.largest_count = joined.largest_count.max(test.largest_count);
            joined.largest_value = joined.largest_value.max(test.largest_value);
        }
        joined
    }
}
