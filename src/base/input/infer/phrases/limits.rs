//! Turns the limits that a problem statement gives in prose into rules: on sums, lengths and
//! values.
//!
//! A *word* is a variable whose values are strings. A *column* is a variable with many values in
//! one test. To *adopt* a constraint is to add it as a rule if the samples keep to it.

use std::cmp::Reverse;

use crate::input::infer::stated::{ClauseStatus, RuleBinder};
use crate::input::spec::{Chain, Constraint, Expr, Relation, Variable};
use crate::input::statement::{Clause, SumLimit};

/// These words show that a sum runs over the whole input: "the sum of n over all test cases".
const OVER_WHOLE_INPUT: &[&str] = &["test", "file", "input", "case"];
/// These words show that a limit is on the length of a string: "at most 100 characters long".
const ABOUT_LENGTH: &[&str] = &[
    "length",
    "characters",
    "letters",
    "symbols",
    "digits",
    "long",
];
/// These words extend a limit beyond the line at hand: "All numbers are at most 1000."
const ABOUT_EVERYTHING: &[&str] = &["all ", "each ", "every "];

impl RuleBinder<'_> {
    /// Adopts "the sum of n over all tests does not exceed 1000".
    pub(super) fn bind_sum_limits(&mut self, clause: &Clause) -> ClauseStatus {
        let mut status = ClauseStatus::NothingFound;
        for limit in &clause.sum_limits {
            let constraints = self.sum_constraints(limit, clause);
            let is_expressed = self.adopt_all(constraints) > 0;
            status = status.max(ClauseStatus::expressed_or_failed(is_expressed));
        }
        status
    }

    fn sum_constraints(&self, limit: &SumLimit, clause: &Clause) -> Vec<Constraint> {
        let Some(max) = self.resolve_single(&limit.max) else {
            return Vec::new();
        };
        let is_per_test = self.spec.test_count().is_some() && !clause.has(OVER_WHOLE_INPUT);
        let mut constraints: Vec<Constraint> = Vec::new();
        for term in self.summed_terms(limit) {
            let term = match term {
                Expr::Variable(word) if self.is_word(word) => Expr::size_of(word),
                other => other,
            };
            let sums_a_column = term
                .variables()
                .into_iter()
                .any(|variable| self.is_column(variable) && !self.is_word(variable));
            // A rule can limit only the sum over the whole input, and not the sum in each test.
            if !(is_per_test && sums_a_column) {
                constraints.push(Constraint::Sum(term, max.clone()));
            }
        }
        constraints
    }

    /// Lists what is added up, in the spec's variables: `n` for "the sum of n".
    fn summed_terms(&self, limit: &SumLimit) -> Vec<Expr> {
        if let Some(term) = &limit.term {
            return self.resolve(term, 1).unwrap_or_default();
        }
        // "The total length of the strings" is about the first of the most deeply repeated words.
        let deepest_word = self
            .words()
            .into_iter()
            .min_by_key(|&word| Reverse(self.observations[word].depth));
        match deepest_word {
            Some(word) => vec![Expr::size_of(word)],
            None => Vec::new(),
        }
    }

    /// Adopts "a string of length n" and "n letters".
    pub(super) fn bind_string_lengths(&mut self, clause: &Clause) -> ClauseStatus {
        let words = self.words_meant_by(clause, |word| !self.has_length_rule(word));
        let mut constraints: Vec<Constraint> = Vec::new();
        for written_length in &clause.string_lengths {
            let Some(length) = self.resolve_single(written_length) else {
                continue;
            };
            for &word in &words {
                if !length.variables().contains(&word) {
                    let chain = Chain::pair(Expr::size_of(word), Relation::Equal, length.clone());
                    constraints.push(Constraint::Chain(chain));
                }
            }
        }
        ClauseStatus::expressed_or_nothing(self.adopt_all(constraints) > 0)
    }

    /// Adopts "from 1 to 100" and "does not exceed 100". `subjects` lists the variables, with those
    /// first that the clause is most likely about.
    pub(super) fn bind_worded_limit(
        &mut self,
        clause: &Clause,
        subjects: &[Variable],
    ) -> ClauseStatus {
        let Some(limit) = &clause.worded_limit else {
            return ClauseStatus::NothingFound;
        };
        // The limit belongs to the sum, which has its own rule.
        if !clause.sum_limits.is_empty() {
            return ClauseStatus::NothingFound;
        }
        let Some(high) = self.resolve_single(&limit.high) else {
            return ClauseStatus::Failed;
        };
        let is_about_length = clause.has(ABOUT_LENGTH) && !self.words().is_empty();
        let limited: Vec<Expr> = if is_about_length {
            let words = self.words_meant_by(clause, |word| !self.has_upper_limit(word));
            words.into_iter().map(Expr::size_of).collect()
        } else {
            let numbers = self.numbers_to_limit(clause, subjects, &high);
            numbers.into_iter().map(Expr::Variable).collect()
        };
        let low = match limit.low.as_ref().and_then(|low| self.resolve_single(low)) {
            Some(low) => Some(low),
            // This is "does not exceed 100 in absolute value".
            None if clause.has(&["absolute"]) => high.constant().map(|high| Expr::Number(-high)),
            None if is_about_length || clause.has(&["positive", "natural"]) => Some(Expr::whole(1)),
            None if clause.has(&["non-negative", "nonnegative"]) => Some(Expr::whole(0)),
            None => None,
        };
        let mut constraints: Vec<Constraint> = Vec::new();
        for subject in limited {
            constraints.push(Constraint::Chain(match &low {
                Some(low) => Chain::between(low.clone(), vec![subject], high.clone()),
                None => Chain::pair(subject, Relation::AtMost, high.clone()),
            }));
        }
        ClauseStatus::expressed_or_nothing(self.adopt_all(constraints) > 0)
    }

    /// Chooses which of the numbers that have no upper limit yet get the limit `high`: those that
    /// the clause names, or all if it says "all", or else those on the line of the likeliest one.
    fn numbers_to_limit(
        &self,
        clause: &Clause,
        subjects: &[Variable],
        high: &Expr,
    ) -> Vec<Variable> {
        let mut candidates = subjects.to_vec();
        candidates.retain(|&variable| {
            !self.is_word(variable)
                && !self.has_upper_limit(variable)
                && !high.variables().contains(&variable)
        });
        let named = self.variables_in(clause);
        if candidates.iter().any(|variable| named.contains(variable)) {
            candidates.retain(|variable| named.contains(variable));
        } else if !clause.has(ABOUT_EVERYTHING)
            && let Some(&likeliest) = candidates.first()
        {
            candidates.retain(|variable| self.observations[likeliest].line.contains(variable));
        }
        candidates
    }

    /// Whether `|word|` is a member of some formula among the rules.
    fn has_length_rule(&self, word: Variable) -> bool {
        self.chain_rules()
            .flat_map(|chain| chain.groups.iter().flatten())
            .any(|member| *member == Expr::size_of(word))
    }

    /// Whether the variable, or its length, stands to the left of some relation in a rule.
    fn has_upper_limit(&self, variable: Variable) -> bool {
        self.chain_rules().any(|chain| {
            let all_but_last_group = chain.groups.iter().rev().skip(1);
            all_but_last_group
                .flatten()
                .any(|member| member.variables() == [variable])
        })
    }

    /// Lists the spec's rules that are formulas, such as `1 <= n <= 100`.
    fn chain_rules(&self) -> impl Iterator<Item = &Chain> {
        let rules = self.spec.rules.iter();
        rules.filter_map(|rule| match &rule.constraint {
            Constraint::Chain(chain) => Some(chain),
            _ => None,
        })
    }
}
