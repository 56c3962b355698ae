//! Numbers under a tolerance, by the rules of the ICPC package format.

use super::rules::CompareRules;

/// How much of the tolerance a passing output needed.
#[derive(Default)]
pub struct Slack {
    /// The largest error, each measured as the smaller of absolute and relative.
    pub largest_error: f64,
    /// The first expected and printed integers that differ and yet passed.
    pub integers: Option<(String, String)>,
}

impl Slack {
    /// Whether two tokens with different text are numbers that are close enough.
    pub(super) fn allows(&mut self, expected: &[u8], got: &[u8], rules: CompareRules) -> bool {
        if !rules.has_tolerance() {
            return false;
        }
        let (Some((expected_text, expected)), Some((got_text, got))) =
            (number(expected), number(got))
        else {
            return false;
        };
        let error = (got - expected).abs();
        let close = rules.absolute.is_some_and(|tolerance| error <= tolerance)
            || rules
                .relative
                .is_some_and(|tolerance| error <= tolerance * expected.abs());
        if close {
            self.largest_error = self.largest_error.max(error / expected.abs().max(1.0));
            let differs = |whole: (bool, &str)| match integer(without_zero_fraction(got_text)) {
                Some(printed) => printed != whole,
                None => error >= 0.5,
            };
            if self.integers.is_none() && integer(expected_text).is_some_and(differs) {
                self.integers = Some((expected_text.to_owned(), got_text.to_owned()));
            }
        }
        close
    }
}

/// Rust's grammar is the format's, but for `inf` and `nan`, which are not finite.
fn number(token: &[u8]) -> Option<(&str, f64)> {
    let text = str::from_utf8(token).ok()?;
    Some((
        text,
        text.parse::<f64>().ok().filter(|value| value.is_finite())?,
    ))
}

/// Sign and digits, as text: an `f64` cannot tell large integers apart.
fn integer(text: &str) -> Option<(bool, &str)> {
    let digits = text.trim_start_matches(['+', '-']).trim_start_matches('0');
    let is_negative = text.starts_with('-') && !digits.is_empty();
    digits
        .bytes()
        .all(|byte| byte.is_ascii_digit())
        .then_some((is_negative, digits))
}

fn without_zero_fraction(text: &str) -> &str {
    text.trim_end_matches('0').strip_suffix('.').unwrap_or(text)
}
