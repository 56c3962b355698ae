//! The words and operators in which the expressions of one language differ from those of another.

/// One token that may be written in place of another.
pub struct Swap {
    pub old: &'static str,
    pub new: &'static str,
    /// How unusual that slip is. The most natural ones cost about 10, and far-fetched ones 50.
    pub cost: u32,
}

pub const fn swap(old: &'static str, new: &'static str, cost: u32) -> Swap {
    Swap { old, new, cost }
}

/// A variable that holds a number, and another such that an edit puts in its place.
pub struct SwappedVariables<'a> {
    pub old: &'a str,
    pub new: &'a str,
    /// Whether the code assigns to the variable.
    pub is_written: bool,
}

pub struct Dialect {
    pub and: &'static str,
    pub or: &'static str,
    /// This goes before a condition to negate it, so a word needs a space after it.
    pub not: &'static str,
    /// The operator that divides integers.
    pub division: &'static str,
    /// The operators that only this language has.
    pub operator_swaps: &'static [Swap],
    /// The pairs of words that are easily mixed up. Any name with `min` or `max` in it needs no
    /// entry.
    pub opposites: &'static [[&'static str; 2]],
    /// Gives a text that does what the swap does, if the swap itself could change a type elsewhere.
    pub stand_in: fn(SwappedVariables) -> Option<String>,
}
