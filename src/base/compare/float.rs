//! Compares a number that a program printed with the one in the expected answer, under a tolerance.
//! The rules are those of the ICPC problem package format.

use super::rules::CompareRules;

/// How much of the tolerance a passing output needed.
#[derive(Default)]
pub struct ToleranceUsed {
    /// The largest error of any number, each measured as the smaller of absolute and relative.
    pub largest_error: f64,
    /// The first integer in the answer that the output got wrong and yet passed, and what was
    /// printed for it. A relative tolerance lets `1000000001` pass for `1000000000`, which deserves
    /// a warning.
    pub integers: Option<(String, String)>,
}

impl ToleranceUsed {
    /// Whether two tokens with different text are numbers that are close enough. If they are, this
    /// records how far apart they were.
    pub(super) fn accept_if_close(
        &mut self,
        expected: &[u8],
        got: &[u8],
        rules: CompareRules,
    ) -> bool {
        if !rules.has_tolerance() {
            return false;
        }
        let (Some(expected), Some(got)) = (Number::parse(expected), Number::parse(got)) else {
            return false;
        };
        let error = (got.value - expected.value).abs();
        let magnitude = expected.value.abs();
        let is_close = rules.absolute.is_some_and(|tolerance| error <= tolerance)
            || rules
                .relative
                .is_some_and(|tolerance| error <= tolerance * magnitude);
        if !is_close {
            return false;
        }
        // This is the absolute error for an answer below 1, and the relative error above.
        self.largest_error = self.largest_error.max(error / magnitude.max(1.0));
        if self.integers.is_none() && is_wrong_integer(&expected, &got) {
            self.integers = Some((expected.text.to_owned(), got.text.to_owned()));
        }
        true
    }
}

/// A token that is a finite number.
struct Number<'a> {
    text: &'a str,
    value: f64,
}

impl<'a> Number<'a> {
    /// Rust's grammar for numbers is the ICPC format's, except that it also has `inf` and `nan`.
    fn parse(token: &'a [u8]) -> Option<Self> {
        let text = str::from_utf8(token).ok()?;
        let value: f64 = text.parse().ok()?;
        value.is_finite().then_some(Self { text, value })
    }
}

/// Whether `expected` is written as an integer, and `got` is not that integer, even when rounded.
fn is_wrong_integer(expected: &Number, got: &Number) -> bool {
    let Some(expected_integer) = Integer::parse(expected.text) else {
        return false;
    };
    match Integer::parse(without_zero_fraction(got.text)) {
        Some(got_integer) => got_integer != expected_integer,
        None => (got.value - expected.value).abs() >= 0.5,
    }
}

/// An integer that is kept as text, because an `f64` cannot tell large integers apart.
#[derive(PartialEq)]
struct Integer<'a> {
    is_negative: bool,
    /// The digits with no leading zeros, so that zero has none.
    digits: &'a str,
}

impl<'a> Integer<'a> {
    fn parse(text: &'a str) -> Option<Self> {
        let digits = text.trim_start_matches(['+', '-']).trim_start_matches('0');
        if !digits.bytes().all(|byte| byte.is_ascii_digit()) {
            return None;
        }
        Some(Self {
            is_negative: text.starts_with('-') && !digits.is_empty(),
            digits,
        })
    }
}

/// Turns `12.000` into `12`, and leaves `12.5` and `1200` as they are.
fn without_zero_fraction(text: &str) -> &str {
    text.trim_end_matches('0').strip_suffix('.').unwrap_or(text)
}
