//! Exact fixed-point numbers for the limits on a problem's input, and interval arithmetic on them.
//!
//! Integers and reals alike are kept as whole numbers of billionths: 2.5 is 2_500_000_000.
//! Arithmetic on ranges gives a range that covers every result, so `1..3` plus `10..20` is
//! `11..23`. That is how a formula is bounded before its variables are known.

/// A number, in billionths.
pub type Number = i128;

/// How many decimals a [`Number`] keeps.
pub const DECIMALS: u32 = 9;
pub const ONE: Number = 10i128.pow(DECIMALS);
/// Stands for infinity, or "no bound". It is small enough that the sum of two does not overflow.
pub const INFINITY: Number = 10i128.pow(36);

/// Anything above this counts as infinite, so that `INFINITY / 2` is not taken for a limit.
const MAX_FINITE_BOUND: Number = INFINITY / 100_000;
/// A number with more digits before its point could not be told from [`INFINITY`].
const MAX_DIGITS: usize = 26;
/// Any integer above 1 reaches [`INFINITY`] by this power, so higher powers are not worked out.
const MAX_EXPONENT: i128 = 128;
/// `1000` is written out, and `10000` is `1e4`.
const MIN_ZEROS_FOR_EXPONENT: usize = 4;

/// Reads a token such as `-12` or `0.5`. Decimals beyond the ninth are cut off. Returns `None` if
/// the token is not a number, or has over 26 digits.
pub fn parse(token: &str) -> Option<Number> {
    let (sign, digits) = match token.strip_prefix('-') {
        Some(digits) => (-1, digits),
        None => (1, token),
    };
    // Most tokens are plain integers, and 64-bit arithmetic reads those several times faster.
    if digits.len() <= MAX_DIGITS
        && !digits.starts_with('+')
        && let Ok(integer) = digits.parse::<u64>()
    {
        return Some(sign * Number::from(integer) * ONE);
    }
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let has_only_digits = whole
        .bytes()
        .chain(fraction.bytes())
        .all(|byte| byte.is_ascii_digit());
    if !has_only_digits || whole.len() > MAX_DIGITS {
        return None;
    }
    let mut magnitude = whole.parse::<Number>().ok()? * ONE;
    for (digit, place) in fraction.bytes().zip((0..DECIMALS).rev()) {
        magnitude += Number::from(digit - b'0') * 10i128.pow(place);
    }
    Some(sign * magnitude)
}

/// Writes a number as a token of an input, with exactly this many decimals.
pub fn to_token(number: Number, decimals: u32) -> String {
    let sign = if number < 0 { "-" } else { "" };
    let whole = number.abs() / ONE;
    let fraction = number.abs() % ONE / step(decimals);
    match decimals.min(DECIMALS) as usize {
        0 => format!("{sign}{whole}"),
        width => format!("{sign}{whole}.{fraction:0width$}"),
    }
}

/// Returns a number as a plain integer, or `None` if it has a fraction or needs over 64 bits.
pub fn to_integer(number: Number) -> Option<i64> {
    let integer = quotient(number, ONE);
    if integer * ONE != number {
        return None;
    }
    i64::try_from(integer).ok()
}

/// Returns `dividend / divisor`. Most numbers fit in 64 bits, where dividing is several times
/// faster.
#[inline]
pub fn quotient(dividend: i128, divisor: i128) -> i128 {
    match (i64::try_from(dividend), i64::try_from(divisor)) {
        (Ok(dividend), Ok(divisor @ 1..)) => (dividend / divisor).into(),
        _ => dividend / divisor,
    }
}

/// Returns the distance between neighbouring numbers with this many decimals.
pub fn step(decimals: u32) -> Number {
    10i128.pow(DECIMALS.saturating_sub(decimals))
}

/// Writes a number briefly, such as `2e5` or `0.25`.
pub fn to_short_text(number: Number) -> String {
    let padded = to_token(number, DECIMALS);
    let text = padded.trim_end_matches('0').trim_end_matches('.');
    let mantissa = text.trim_end_matches('0');
    let zeros = text.len() - mantissa.len();
    if zeros >= MIN_ZEROS_FOR_EXPONENT && mantissa.trim_start_matches('-').len() == 1 {
        format!("{mantissa}e{zeros}")
    } else {
        text.to_owned()
    }
}

fn clamp_to_endless(number: Number) -> Number {
    number.clamp(-INFINITY, INFINITY)
}

fn multiply(left: Number, right: Number) -> Number {
    // A product of billionths has to be scaled down. Scaling an integer first avoids overflow.
    let product = if left % ONE == 0 {
        (left / ONE).saturating_mul(right)
    } else if right % ONE == 0 {
        left.saturating_mul(right / ONE)
    } else if let Some(unscaled) = left.checked_mul(right) {
        unscaled / ONE
    } else {
        // The exact product overflows, so the decimals of `left` are given up.
        (left / ONE).saturating_mul(right)
    };
    clamp_to_endless(product)
}

fn divide(dividend: Number, divisor: Number) -> Number {
    let quotient = if divisor % ONE == 0 {
        dividend / (divisor / ONE)
    } else {
        dividend.saturating_mul(ONE) / divisor
    };
    clamp_to_endless(quotient)
}

/// Raises to a power. The exponent's decimals are ignored.
fn raise(base: Number, exponent: Number) -> Number {
    let mut power = ONE;
    for _ in 0..(exponent / ONE).abs().min(MAX_EXPONENT) {
        power = multiply(power, base);
    }
    if exponent < 0 && power != 0 {
        divide(ONE, power)
    } else {
        power
    }
}

/// The numbers from `low` to `high`, both included.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: Number,
    pub high: Number,
}

impl Range {
    pub const ALL: Range = Range {
        low: -INFINITY,
        high: INFINITY,
    };

    /// Makes the range that holds nothing but this number.
    pub fn only(number: Number) -> Self {
        Self {
            low: number,
            high: number,
        }
    }

    /// Makes the smallest range that holds all the numbers, or `None` if there are none.
    pub fn covering(numbers: &[Number]) -> Option<Self> {
        Some(Self {
            low: *numbers.iter().min()?,
            high: *numbers.iter().max()?,
        })
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn contains(self, number: Number) -> bool {
        self.low <= number && number <= self.high
    }

    /// Returns the range's member, if it has exactly one.
    pub fn single(self) -> Option<Number> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether the upper end is finite.
    pub fn has_upper_bound(self) -> bool {
        self.high <= MAX_FINITE_BOUND
    }

    /// Whether the lower end is finite.
    pub fn has_lower_bound(self) -> bool {
        self.negated().has_upper_bound()
    }

    /// Returns the numbers that are in both ranges.
    pub fn meet(self, other: Self) -> Self {
        Self {
            low: self.low.max(other.low),
            high: self.high.min(other.high),
        }
    }

    /// Returns the smallest range that holds both.
    pub fn join(self, other: Self) -> Self {
        Self {
            low: self.low.min(other.low),
            high: self.high.max(other.high),
        }
    }

    /// Moves both ends inwards to multiples of `step`.
    pub fn rounded_inwards(self, step: Number) -> Self {
        Self {
            low: -(-self.low).div_euclid(step) * step,
            high: self.high.div_euclid(step) * step,
        }
    }

    /// Returns the part of the range that is within `reach` of its member nearest to 0.
    pub fn around_zero(self, reach: Number) -> Self {
        let nearest = 0.clamp(self.low, self.high);
        Self {
            low: self.low.max(nearest - reach),
            high: self.high.min(nearest + reach),
        }
    }

    pub fn negated(self) -> Self {
        Self {
            low: -self.high,
            high: -self.low,
        }
    }

    pub fn absolute(self) -> Self {
        Self {
            low: self.low.max(-self.high).max(0),
            high: self.high.max(-self.low),
        }
    }

    pub fn plus(self, other: Self) -> Self {
        Self {
            low: clamp_to_endless(self.low + other.low),
            high: clamp_to_endless(self.high + other.high),
        }
    }

    pub fn times(self, other: Self) -> Self {
        self.combine_ends(other, multiply)
    }

    pub fn divided_by(self, divisor: Self) -> Self {
        if divisor.contains(0) {
            Self::ALL
        } else {
            self.combine_ends(divisor, divide)
        }
    }

    pub fn raised_to(self, exponent: Self) -> Self {
        if self.low >= 0 || self.single().is_some() {
            return self.combine_ends(exponent, raise);
        }
        // The base may be negative, so the extremes need not be at the ends: the squares of `-2..3`
        // start at 0.
        match exponent.single() {
            Some(even) if even % (2 * ONE) == 0 => self.absolute().combine_ends(exponent, raise),
            _ => Self::ALL,
        }
    }

    /// Applies an operation to each pair of ends, and covers the four results. That is right for
    /// an operation whose extremes are at the ends of its operands.
    pub fn combine_ends(self, other: Self, apply: fn(Number, Number) -> Number) -> Self {
        let first = apply(self.low, other.low);
        if self.single().is_some() && other.single().is_some() {
            return Self::only(first);
        }
        let others = [
            apply(self.low, other.high),
            apply(self.high, other.low),
            apply(self.high, other.high),
        ];
        Self {
            low: others.into_iter().fold(first, Number::min),
            high: others.into_iter().fold(first, Number::max),
        }
    }
}

/// The numbers `range.low`, `range.low + step` and so on, up to `range.high`.
#[derive(Clone, Copy)]
pub struct SteppedRange {
    pub range: Range,
    pub step: Number,
}

impl SteppedRange {
    /// Lowers a number to the nearest member.
    pub fn round_down(self, number: Number) -> Number {
        self.range.low + quotient(number - self.range.low, self.step) * self.step
    }
}
