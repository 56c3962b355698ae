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

/// A number that an edit brings into an expression, such as a variable in place of another.
pub struct NewNumber<'a> {
    pub text: &'a str,
    /// The variable that it replaces, if it replaces one.
    pub old_variable: Option<&'a str>,
    /// Whether the code assigns to it.
    pub is_written: bool,
}

pub struct Dialect {
    pub and: &'static str,
    pub or: &'static str,
    /// This goes before a condition to negate it, so a word needs a space after it.
    pub not: &'static str,
    /// The operator that divides integers.
    pub division: &'static str,
    /// Writes the absolute value of a formula.
    pub absolute_value: fn(&str) -> String,
    /// The operators that only this language has.
    pub operator_swaps: &'static [Swap],
    /// The pairs of words that are easily mixed up. Any name with `min` or `max` in it needs no
    /// entry.
    pub opposites: &'static [[&'static str; 2]],
    /// Gives a text with the same value, if the number itself could change a type elsewhere.
    pub stand_in: fn(NewNumber) -> Option<String>,
}
