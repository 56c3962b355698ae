//! Makes rules of the sentences in a problem statement that call numbers sorted, even or odd.
//!
//! A *column* is a variable with many values in one test, and a *word* is one whose values are
//! strings. To *adopt* a constraint is to add it as a rule if the samples keep to it.

use crate::input::infer::stated::{ClauseStatus, RuleBinder};
use crate::input::spec::{Constraint, Property, SortOrder, Variable};
use crate::input::statement::Clause;

/// These words say that a column is in order: "The a_i are given in ascending order."
const SORTED: &[&str] = &[
    "sorted",
    "increasing",
    "decreasing",
    "ascending",
    "descending",
];
/// With one of these phrases, the clause promises no order after all: "the array to be sorted",
/// "not necessarily increasing".
const NOT_SORTED: &[&str] = &["to be sorted", "not necessarily"];
/// These phrases negate the direction, and so allow equal neighbours: "in non-decreasing order".
const NEGATED_DIRECTION: &[&str] = &["non-", "nonde", "nonin", "not decreasing"];
/// These words name a falling order: "in descending order".
const FALLING: &[&str] = &["decreasing", "descending"];
/// These words suggest that no two neighbours are equal: "strictly increasing".
const MAY_BE_STRICT: &[&str] = &["strict", "increasing", "decreasing", "distinct"];
/// With these, "even" is about something that no variable holds: "The sum of all a_i is even."
const PARITY_OF_A_TOTAL: &[&str] = &["sum", "number of"];

impl RuleBinder<'_> {
    /// Adopts "in increasing order", for the first of `subjects` that is sorted in the samples.
    /// `subjects` has the variable first that the clause is most likely about.
    pub(super) fn bind_order(&mut self, clause: &Clause, subjects: &[Variable]) -> ClauseStatus {
        if !clause.has(SORTED) || clause.has(NOT_SORTED) {
            return ClauseStatus::NothingFound;
        }
        let is_falling = says_falling(clause);
        // Authors also write "increasing" for "non-decreasing", so the loose order is always tried.
        let may_be_strict = clause.has(MAY_BE_STRICT) && !clause.has(NEGATED_DIRECTION);
        let strictness: &[bool] = if may_be_strict {
            &[true, false]
        } else {
            &[false]
        };
        let mut candidates: Vec<Constraint> = Vec::new();
        for &variable in subjects {
            if !self.is_column(variable) || self.is_word(variable) {
                continue;
            }
            for &is_strict in strictness {
                let order = SortOrder {
                    is_strict,
                    is_falling,
                };
                candidates.push(Constraint::Is(variable, Property::Sorted(order)));
            }
        }
        ClauseStatus::expressed_or_nothing(self.adopt_first(candidates))
    }

    /// Adopts "n is even", for the last number in the clause that has this parity in the samples.
    pub(super) fn bind_parity(&mut self, clause: &Clause) -> ClauseStatus {
        let parity = if clause.has_word("even") {
            Property::Even
        } else if clause.has_word("odd") {
            Property::Odd
        } else {
            return ClauseStatus::NothingFound;
        };
        if clause.is_conditional() || clause.has(PARITY_OF_A_TOTAL) {
            return ClauseStatus::NothingFound;
        }
        // No rule can say "the length of s is even".
        if clause.has(&["length"]) && !self.words().is_empty() {
            return ClauseStatus::Failed;
        }
        let candidates: Vec<Constraint> = self
            .variables_in(clause)
            .into_iter()
            .rev()
            .filter(|&variable| !self.is_word(variable))
            .map(|variable| Constraint::Is(variable, parity))
            .collect();
        ClauseStatus::expressed_or_failed(self.adopt_first(candidates))
    }
}

/// Whether the order that the clause names goes from high to low.
fn says_falling(clause: &Clause) -> bool {
    if !clause.has(NEGATED_DIRECTION) {
        return clause.has(FALLING);
    }
    // "Non-ascending" falls. But in "sorted non-negative numbers", the "non-" negates no direction.
    clause.has(&["non-increasing"]) || (!clause.has(FALLING) && !clause.has_word("sorted"))
}
