//! Integers and reals alike, as whole numbers of billionths, and ranges of them.

pub type Number = i128;

pub const DECIMALS: u32 = 9;
pub const ONE: Number = 10i128.pow(DECIMALS);
/// Stands for "no bound". Sums of two still fit.
pub const ENDLESS: Number = 10i128.pow(36);

/// `None` for any other token, and for one of over 26 digits. Further decimals are cut off.
pub fn parse(token: &str) -> Option<Number> {
    let digits = token.strip_prefix('-').unwrap_or(token);
    let (whole, fraction) = digits.split_once('.').unwrap_or((digits, ""));
    let is_decimal = whole
        .bytes()
        .chain(fraction.bytes())
        .all(|byte| byte.is_ascii_digit());
    let whole: Number = whole
        .parse()
        .ok()
        .filter(|_| is_decimal && whole.len() <= 26)?;
    let places = fraction.bytes().zip((0..DECIMALS).rev());
    let fraction: Number = places
        .map(|(digit, place)| Number::from(digit - b'0') * 10i128.pow(place))
        .sum();
    Some((whole * ONE + fraction) * if digits.len() < token.len() { -1 } else { 1 })
}

/// With exactly this many decimals.
pub fn token(number: Number, decimals: u32) -> String {
    let (sign, whole) = (if number < 0 { "-" } else { "" }, number.abs() / ONE);
    let fraction = number.abs() % ONE / step(decimals);
    match decimals.min(DECIMALS) as usize {
        0 => format!("{sign}{whole}"),
        width => format!("{sign}{whole}.{fraction:0width$}"),
    }
}

/// The distance between two numbers with this many decimals.
pub fn step(decimals: u32) -> Number {
    10i128.pow(DECIMALS.saturating_sub(decimals))
}

/// As short as it can be written: 2e5, or 0.25.
pub fn short(number: Number) -> String {
    let text = token(number, DECIMALS)
        .trim_end_matches('0')
        .trim_end_matches('.')
        .to_owned();
    let lead = text.trim_end_matches('0');
    match text.len() - lead.len() {
        zeros @ 4.. if lead.trim_start_matches('-').len() == 1 => format!("{lead}e{zeros}"),
        _ => text,
    }
}

fn bounded(number: Number) -> Number {
    number.clamp(-ENDLESS, ENDLESS)
}

fn times(left: Number, right: Number) -> Number {
    bounded(match (left % ONE, right % ONE) {
        (0, _) => (left / ONE).saturating_mul(right),
        (_, 0) => left.saturating_mul(right / ONE),
        _ => left
            .checked_mul(right)
            .map_or((left / ONE).saturating_mul(right), |it| it / ONE),
    })
}

fn divided(left: Number, right: Number) -> Number {
    bounded(if right % ONE == 0 {
        left / (right / ONE)
    } else {
        left.saturating_mul(ONE) / right
    })
}

fn raised(base: Number, exponent: Number) -> Number {
    let power = (0..(exponent / ONE).abs().min(128)).fold(ONE, |power, _| times(power, base));
    if exponent < 0 && power != 0 {
        divided(ONE, power)
    } else {
        power
    }
}

/// Both ends are included. Arithmetic on ranges covers every result of their members.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Range {
    pub low: Number,
    pub high: Number,
}

impl Range {
    pub const ALL: Range = Range {
        low: -ENDLESS,
        high: ENDLESS,
    };

    pub fn only(number: Number) -> Self {
        Self {
            low: number,
            high: number,
        }
    }

    pub fn is_empty(self) -> bool {
        self.low > self.high
    }

    pub fn single(self) -> Option<Number> {
        (self.low == self.high).then_some(self.low)
    }

    /// Whether its upper end is a real bound, and not what arithmetic has left of an endless one.
    pub fn has_top(self) -> bool {
        self.high <= ENDLESS / 100_000
    }

    pub fn has_bottom(self) -> bool {
        self.negated().has_top()
    }

    /// With its ends moved inwards to multiples of `step`.
    pub fn on_grid(self, step: Number) -> Self {
        Self {
            low: -(-self.low).div_euclid(step) * step,
            high: self.high.div_euclid(step) * step,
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
            low: bounded(self.low + other.low),
            high: bounded(self.high + other.high),
        }
    }

    pub fn times(self, other: Self) -> Self {
        self.corners(other, times)
    }

    pub fn divided(self, other: Self) -> Self {
        if other.low <= 0 && other.high >= 0 {
            Self::ALL
        } else {
            self.corners(other, divided)
        }
    }

    pub fn raised(self, other: Self) -> Self {
        match (self.low >= 0 || self.single().is_some(), other.single()) {
            (true, _) => self.corners(other, raised),
            (_, Some(even)) if even % (2 * ONE) == 0 => self.absolute().corners(other, raised),
            _ => Self::ALL,
        }
    }

    pub fn corners(self, other: Self, apply: fn(Number, Number) -> Number) -> Self {
        let lowest = apply(self.low, other.low);
        if self.single().is_some() && other.single().is_some() {
            return Self::only(lowest);
        }
        let all = [
            lowest,
            apply(self.low, other.high),
            apply(self.high, other.low),
            apply(self.high, other.high),
        ];
        Self {
            low: all.into_iter().fold(lowest, Number::min),
            high: all.into_iter().fold(lowest, Number::max),
        }
    }
}
