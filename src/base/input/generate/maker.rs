//! What is asked of a generated input, and the state of one in the making.

use fastrand::Rng;

use crate::input::known::Known;
use crate::input::spec::Variable;
use crate::input::spec::number::Number;
use crate::input::style::Style;

pub(super) const LARGEST_INPUT: usize = 128 << 20;
pub(super) const TRIES_OF_A_TURN: usize = 24;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    /// Any size up to the wish's, in a style that changes from test to test.
    Varied,
    /// As few tests as may be, each as large as may be.
    Largest(Style),
    /// As many tests as may be, each as small as may be.
    Tiniest,
    /// As many tests as may be, which share what the sums allow.
    Fullest,
}

#[derive(Clone, Copy, Debug)]
pub struct GenerateOptions {
    pub seed: u64,
    /// No count or length is above this, unless it has to be.
    pub size: u64,
    /// Likewise for other numbers, counted from the legal one that is nearest to 0.
    pub reach: Option<i128>,
    pub scale: Scale,
}

/// What could not be met.
pub(super) enum Snag {
    Variable(Variable),
    Rule(usize),
    TooLarge,
}

pub(super) struct Maker<'a> {
    pub known: Known<'a>,
    pub wish: GenerateOptions,
    pub random: Rng,
    pub style: Style,
    /// Columns that had to be made as a whole.
    pub planned: Vec<Vec<Number>>,
    /// In each open `repeat` and array, after the one at hand.
    pub turns_left: Vec<usize>,
    /// Anything that works will do now.
    pub is_retrying: bool,
    pub failures: usize,
    pub text: Vec<u8>,
}

impl Maker<'_> {
    pub(super) fn write(&mut self, token: &str) {
        self.text.extend(token.bytes().chain([b' ']));
    }
}
