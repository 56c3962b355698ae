//! A summary of a rule, which each construct fills in for its own rules.
//!
//! With it, a pass can ask a question such as "is this rule about a whole column?" and need not
//! list the constructs for which the answer is yes.

use crate::input::spec::{Pattern, SortOrder, Variable};

/// What the passes need to know of a rule. A *column* is all the values of a variable in one array
/// or one `repeat`.
#[derive(Clone, Copy)]
pub struct RuleSummary<'a> {
    /// A rule on whole columns is checked when this variable's column ends, and is planned when
    /// it starts. Any other rule has `None`.
    pub last_column: Option<Variable>,
    /// The columns that have to come out just as they were planned, even when a turn is made
    /// again. Swapping one element for a random number would spoil a permutation.
    pub fixed_by_plan: &'a [Variable],
    /// The variables in which no two rows may agree. The generator makes such a row again.
    pub unique_key: Option<&'a [Variable]>,
    /// The order that the rule demands of `last_column`.
    pub order: Option<SortOrder>,
    /// What the rule demands of each token of one variable, as the generator needs to know it.
    pub token_rule: Option<TokenRule<'a>>,
    /// Whether the rule says that a variable is a word or a real, and so changes what other
    /// rules on that variable mean.
    pub decides_token_kind: bool,
    /// Whether the rule has to stay when guesses are dropped.
    pub is_needed_to_read: bool,
    /// Whether the rule describes a graph, so that paths and stars are worth generating.
    pub is_graph: bool,
    /// Whether the rule limits a total over all the tests.
    pub limits_total: bool,
}

impl RuleSummary<'_> {
    /// The summary of a rule to which none of the fields applies.
    pub const NONE: Self = Self {
        last_column: None,
        fixed_by_plan: &[],
        unique_key: None,
        order: None,
        token_rule: None,
        decides_token_kind: false,
        is_needed_to_read: false,
        is_graph: false,
        limits_total: false,
    };
}

#[derive(Clone, Copy)]
pub struct TokenRule<'a> {
    pub variable: Variable,
    pub allowed: TokenSet<'a>,
}

/// The tokens that a rule allows, where a range cannot describe them.
#[derive(Clone, Copy, PartialEq)]
pub enum TokenSet<'a> {
    Choices(&'a [String]),
    Words(&'a Pattern),
    Integers(Parity),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Parity {
    Even,
    Odd,
}
