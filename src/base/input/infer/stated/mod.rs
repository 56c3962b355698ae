//! Turns what a problem statement says into rules of a spec, which describes the input. Guarantees
//! that no rule expresses are listed in the spec as unchecked.
//!
//! A *clause* is one sentence of the statement, or one guarantee in a sentence. To *bind* it is to
//! find the variables that it means, and to add its rules. `RuleBinder` does that. It is defined in
//! `binder.rs`, and has further methods in `formulas.rs`, for `1 <= n <= 100`, and in
//! `../phrases/`, for "all a_i are distinct".

mod binder;
mod formulas;

use crate::input::spec::{Constraint, Relation};
use crate::input::statement::Clause;
use crate::text::{clip, escape};
pub use binder::{ClauseStatus, RuleBinder};

/// A guarantee that is quoted in the spec as unchecked is cut to this length.
const MAX_QUOTED_LENGTH: usize = 160;

impl RuleBinder<'_> {
    /// Adds the rules of every clause to the spec, and lists what is left in `Spec::unchecked`.
    pub fn bind_all_clauses(&mut self) {
        let clauses = &self.statement.clauses;
        // The kinds of token come first, since they decide whether `|x|` is a length.
        let mut statuses: Vec<ClauseStatus> = Vec::new();
        for clause in clauses {
            statuses.push(self.bind_token_kinds(clause));
        }
        // Formulas come before phrases, since "at most 100" is about what has no bound yet.
        for (clause, status) in clauses.iter().zip(&mut statuses) {
            *status = self.bind_formulas(clause).max(*status);
        }
        for (index, clause) in clauses.iter().enumerate() {
            match self.bind_phrases(index).max(statuses[index]) {
                ClauseStatus::Failed => self.list_as_unchecked(clause),
                ClauseStatus::NothingFound if clause.is_guarantee() => {
                    self.list_as_unchecked(clause);
                }
                ClauseStatus::NothingFound | ClauseStatus::Expressed => {}
            }
        }
        // A spec reads best with its inequalities first.
        self.spec
            .rules
            .sort_by_key(|rule| !is_inequality(&rule.constraint));
    }

    fn list_as_unchecked(&mut self, clause: &Clause) {
        let quoted = clip(&escape(&clause.text), MAX_QUOTED_LENGTH);
        if !self.spec.unchecked.contains(&quoted) {
            self.spec.unchecked.push(quoted);
        }
    }
}

/// Whether the constraint is any formula other than a plain `a = b`.
fn is_inequality(constraint: &Constraint) -> bool {
    matches!(constraint, Constraint::Chain(chain) if chain.relations != [Relation::Equal])
}
