//! Proposes other values for a number in the source.
//!
//! An edit's *cost* says how unusual the slip is that it would mend.

use super::code::TokenKind;
use super::edit::{Edit, EditKind};
use super::editing::Goal;
use super::outline::Purpose;
use super::place::{PRODUCTS, Place, SUMS};

const NEIGHBOUR_COST: u32 = 14;
const MAGNITUDE_COST: u32 = 20;
const ZERO_OR_ONE_COST: u32 = 24;
const INFINITY_COST: u32 = 26;
const OTHER_NUMBER_COST: u32 = 36;
/// From this value on, a number is likely to be a bound, whose magnitude may be wrong.
const MIN_BOUND: i128 = 100;
/// From this value on, it is likely to be a modulus or to stand for infinity.
const MIN_HUGE: i128 = 1_000_000;
const USUAL_MODULI: [i128; 3] = [1_000_000_007, 998_244_353, 1_000_000_009];
/// These are nearly the largest values of 32 and of 64 bits.
const INFINITIES: [i128; 2] = [2_000_000_000, 2_000_000_000_000_000_000];
/// A longer array gets this many elements to spare, as is the custom.
const SPARE_ELEMENTS: i128 = 5;

/// A literal such as `100`, `1'000LL` or `1e9`.
struct WholeNumber<'a> {
    value: i128,
    /// The `LL` or the `_i64` after the digits.
    suffix: &'a str,
    has_exponent: bool,
}

impl<'a> WholeNumber<'a> {
    /// Returns `None` for a fraction, and for a number that is not written in decimal.
    fn parse(text: &'a str) -> Option<Self> {
        let is_digit_or_separator = |mark: char| mark.is_ascii_digit() || "'_".contains(mark);
        let suffix = text.trim_start_matches(is_digit_or_separator);
        let digits = text[..text.len() - suffix.len()].replace(['\'', '_'], "");
        let mantissa = i128::from(digits.parse::<u64>().ok()?);
        if let Some(exponent) = suffix.strip_prefix(['e', 'E']) {
            let power = 10u64.checked_pow(exponent.parse().ok()?)?;
            return Some(Self {
                value: i128::from(u64::try_from(mantissa).ok()?.checked_mul(power)?),
                suffix: "",
                has_exponent: true,
            });
        }
        let is_decimal = digits == "0" || !digits.starts_with('0');
        let is_integer = suffix.is_empty() || suffix.starts_with(['l', 'L', 'u', 'U', 'i']);
        (is_decimal && is_integer).then_some(Self {
            value: mantissa,
            suffix,
            has_exponent: false,
        })
    }

    /// Writes another value in the same style.
    fn written(&self, value: i128) -> String {
        let digits = value.to_string();
        let mantissa = digits.trim_end_matches('0');
        let zeros = digits.len() - mantissa.len();
        if self.has_exponent && value != 0 && zeros > 1 {
            return format!("{mantissa}e{zeros}");
        }
        format!("{digits}{}", self.suffix)
    }

    /// Gives the 5 of 100005: a small part that stays the same when the magnitude changes.
    fn small_part(&self) -> i128 {
        let part = self.value % 100;
        if self.value >= 1000 && part <= 10 {
            part
        } else {
            0
        }
    }

    fn round_part(&self) -> i128 {
        self.value - self.small_part()
    }
}

pub fn propose(place: Place, edits: &mut Vec<Edit>) {
    if !place.code.is(place.index, TokenKind::Number) {
        return;
    }
    let Some(number) = WholeNumber::parse(place.text()) else {
        return;
    };
    propose_other_modulus(place, edits);
    let value = number.value;
    let follows_sign = SUMS.contains(&place.previous());
    let next = place.text_at(place.index + 1);
    let is_term = follows_sign
        && place.code.follows_value(place.index - 1)
        && place.index - 1 > place.expression.tokens.start
        && !PRODUCTS.contains(&next);
    let mut propose = |new_value: i128, cost: u32| {
        if new_value == 0 && is_term {
            // Nobody writes `n - 0`.
            let term = place.code.span(place.index - 2).end..place.code.span(place.index).end;
            edits.push(Edit::new(term, "", EditKind::OffByOne, cost - 2));
        } else if new_value >= 0 || !follows_sign {
            edits.push(place.replace(number.written(new_value), EditKind::Constant, cost));
        }
    };
    if value < MIN_HUGE || !number.has_exponent {
        propose(value + 1, NEIGHBOUR_COST);
        propose(value - 1, NEIGHBOUR_COST);
    }
    propose(0, ZERO_OR_ONE_COST);
    propose(1, ZERO_OR_ONE_COST);
    if value >= MIN_BOUND / 10 {
        propose(
            number.round_part() * 10 + number.small_part(),
            MAGNITUDE_COST,
        );
        propose(
            number.round_part() * 2 + number.small_part(),
            MAGNITUDE_COST,
        );
    }
    if value >= MIN_BOUND && number.round_part() % 10 == 0 {
        propose(
            number.round_part() / 10 + number.small_part(),
            MAGNITUDE_COST,
        );
    }
    if value >= MIN_HUGE && value % 2 == 1 {
        for modulus in USUAL_MODULI {
            propose(modulus, NEIGHBOUR_COST);
        }
    }
    let is_whole_value =
        place.expression.purpose == Purpose::InitialValue && place.expression.tokens.len() <= 2;
    let is_first_value = is_whole_value || is_after_assignment(place);
    if value >= MIN_HUGE || (is_first_value && (value >= MIN_BOUND || follows_sign)) {
        for infinity in INFINITIES {
            propose(infinity, INFINITY_COST);
        }
    } else if is_first_value && value == 0 {
        for infinity in INFINITIES {
            propose(-infinity, INFINITY_COST);
        }
    }
    if value < MIN_BOUND {
        propose(value + 2, OTHER_NUMBER_COST);
    }
    for other in &place.usage.numbers {
        if let Some(other) = WholeNumber::parse(other)
            && (value > 1 && other.value > 1)
        {
            propose(other.value, OTHER_NUMBER_COST);
        }
    }
}

/// Turns `1e9 + 7` and `10**9 + 7` into the other usual modulus.
fn propose_other_modulus(place: Place, edits: &mut Vec<Edit>) {
    for spelling in [&["1e9", "+", "7"][..], &["10", "**", "9", "+", "7"]] {
        let tokens = place.index..place.index + spelling.len();
        if tokens
            .clone()
            .map(|index| place.text_at(index))
            .eq(spelling.iter().copied())
        {
            edits.push(place.replace_tokens(
                tokens,
                "998244353",
                EditKind::Constant,
                NEIGHBOUR_COST,
            ));
        }
    }
}

/// Whether the number, with any sign, is all that a statement assigns.
fn is_after_assignment(place: Place) -> bool {
    let sign_count = usize::from(place.previous() == "-");
    place.text_at(place.index.wrapping_sub(1 + sign_count)) == "="
        && matches!(place.text_at(place.index + 1), "" | ",")
}

/// Gives the lengths to try for an array whose length is this literal, the most natural first.
pub fn other_lengths(literal: &str, goal: Goal) -> Vec<String> {
    let Some(number) = WholeNumber::parse(literal) else {
        return Vec::new();
    };
    let round = number.round_part();
    let mut lengths: Vec<i128> = Vec::new();
    if goal == Goal::Break {
        if round >= MIN_BOUND {
            lengths.push(round / 10 + number.small_part());
        }
    } else {
        lengths.push(number.value + SPARE_ELEMENTS);
        for factor in [2, 10, 100] {
            lengths.push(round * factor + SPARE_ELEMENTS);
        }
    }
    lengths.dedup();
    lengths
        .iter()
        .map(|&length| number.written(length))
        .collect()
}
