//! Turns what a statement says in words, such as "all a_i are distinct", into rules.
//!
//! Each file here handles one kind of sentence. This one tries the first four in turn, and finds
//! the variables that a sentence is about.
//!
//! - `graphs.rs`: "the edges form a tree".
//! - `distinct.rs`: "all a_i are distinct", "p is a permutation".
//! - `limits.rs`: "the sum of n does not exceed 1000", "a string of length n".
//! - `properties.rs`: "in increasing order", "n is even".
//! - `token_kinds.rs`: "s consists of lowercase letters". `stated/mod.rs` runs this one earlier.
//!
//! A *clause* is a sentence, or one of several guarantees in a sentence. To *bind* it is to find
//! the variables that it means, and to add its rules to the spec. A *word* is a variable whose
//! values are strings. A *column* is a variable with many values in one test: an array, or a field
//! of a repeated line.

mod distinct;
mod graphs;
mod limits;
mod properties;
mod token_kinds;

use super::stated::{ClauseStatus, RuleBinder};
use crate::input::spec::{Item, Variable};
use crate::input::statement::{Clause, END_OF_FILE};

impl RuleBinder<'_> {
    /// Adds the rules for the phrases in the statement's clause number `index`.
    pub fn bind_phrases(&mut self, index: usize) -> ClauseStatus {
        let clause = &self.statement.clauses[index];
        if clause.has(END_OF_FILE) {
            let repeats_to_the_end = matches!(self.spec.layout.last(), Some(Item::Repeat(None, _)));
            return ClauseStatus::expressed_or_failed(repeats_to_the_end);
        }
        let subjects = self.likely_subjects(index);
        let mut status = self.bind_graph(clause, &subjects);
        // In "no two roads join the same cities", the graph's rule covers the "no two".
        let is_covered_by_graph = status == ClauseStatus::Expressed
            && !clause.has(&["distinct integers", "distinct numbers"]);
        if !is_covered_by_graph {
            status = status.max(self.bind_distinct(clause, &subjects));
        }
        // A clause may say several things. `Failed` is the greatest status, so any failure shows.
        status = status.max(self.bind_sum_limits(clause));
        status = status.max(self.bind_string_lengths(clause));
        status = status.max(self.bind_worded_limit(clause, &subjects));
        status = status.max(self.bind_order(clause, &subjects));
        status.max(self.bind_parity(clause))
    }

    /// Lists all the variables, with those first that clause number `index` is most likely about:
    /// the ones that it names, then the ones in the clauses before it, then the rest from last to
    /// first.
    fn likely_subjects(&self, index: usize) -> Vec<Variable> {
        let nearest_first = self.statement.clauses[..=index]
            .iter()
            .rev()
            .flat_map(|clause| self.variables_in(clause));
        let mut subjects: Vec<Variable> = Vec::new();
        for variable in nearest_first.chain((0..self.observations.len()).rev()) {
            if !subjects.contains(&variable) {
                subjects.push(variable);
            }
        }
        subjects
    }

    /// Lists the variables that the clause names, once for each mention.
    fn variables_in(&self, clause: &Clause) -> Vec<Variable> {
        clause
            .mentioned_names
            .iter()
            .flat_map(|name| self.variables_named(name))
            .collect()
    }

    /// Lists the words that the clause names. If it names none, lists all that `is_fallback`
    /// accepts.
    fn words_meant_by(
        &self,
        clause: &Clause,
        is_fallback: impl Fn(Variable) -> bool,
    ) -> Vec<Variable> {
        let mut words = self.variables_in(clause);
        words.retain(|&variable| self.is_word(variable));
        if words.is_empty() {
            words = self.words();
            words.retain(|&word| is_fallback(word));
        }
        words
    }

    /// Whether the variable has many values in one test, and is not the count of anything.
    fn is_column(&self, variable: Variable) -> bool {
        let depth_of_a_test = usize::from(self.spec.test_count().is_some());
        let observed = &self.observations[variable];
        observed.depth > depth_of_a_test && !observed.is_count
    }
}
