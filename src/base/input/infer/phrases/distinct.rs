//! Makes rules of the sentences in a problem statement that say that values differ: permutations,
//! distinct columns, distinct rows, and unequal numbers on one line.
//!
//! A *column* is a variable with many values in one test: an array, or a field of a repeated line.
//! To *adopt* a constraint is to add it as a rule if the samples keep to it.

use crate::input::infer::stated::{ClauseStatus, RuleBinder};
use crate::input::spec::{Chain, Constraint, Expr, Property, Relation, Rule, Variable};
use crate::input::statement::Clause;

/// These phrases say that values differ.
pub const DISTINCT: &[&str] = &[
    // "All a_i are distinct." "No two points coincide."
    "distinct",
    "different",
    "unique",
    "no two",
    "coincide",
    // "Each number appears at most once." "No name appears twice."
    "at most once",
    "appears twice",
    "appear twice",
    "no duplicate",
    "not repeat",
    // "(x_i, y_i) != (x_j, y_j)"
    ") != (",
];
/// These phrases of [`DISTINCT`] are so clear that the user is told if they lead to no rule.
const SURELY_DISTINCT: &[&str] = &["distinct", "no two", "unique"];
/// With one of these phrases, the values may be equal after all: "not necessarily distinct", "the
/// number of different colours".
const NOT_DISTINCT: &[&str] = &[
    "not necessarily",
    "may coincide",
    "can coincide",
    "number of d",
    "may be equal",
    "can be equal",
];
/// These words show that whole rows differ, and not single numbers: "All points are distinct."
const ABOUT_ROWS: &[&str] = &[
    "pair ",
    "pairs",
    "point",
    "cell",
    "position",
    "coordinate",
    "location",
    "edge",
    "road",
    "segment",
    ") !=",
];
/// These phrases overrule [`ABOUT_ROWS`]: "Each edge joins two distinct vertices."
const ABOUT_NUMBERS: &[&str] = &[
    "distinct integers",
    "distinct numbers",
    "different integers",
    "distinct vertices",
];

/// What a clause says is distinct.
#[derive(Clone, Copy, PartialEq)]
enum DistinctUnit {
    /// Single values differ: those in one column, or those that the clause names on one line.
    Values,
    /// The lines differ, each taken as a whole, as the points `x y` do.
    Rows,
}

impl RuleBinder<'_> {
    /// Adopts "p is a permutation" and "all a_i are distinct". `subjects` lists the variables, with
    /// those first that the clause is most likely about.
    pub(super) fn bind_distinct(&mut self, clause: &Clause, subjects: &[Variable]) -> ClauseStatus {
        let mut columns = subjects.to_vec();
        columns.retain(|&variable| self.is_column(variable));
        let named = self.variables_in(clause);
        if clause.has(&["permutation"]) {
            return ClauseStatus::expressed_or_nothing(self.adopt_permutations(&columns, &named));
        }
        if !clause.has(DISTINCT) || clause.has(NOT_DISTINCT) {
            return ClauseStatus::NothingFound;
        }
        let unit = if clause.has(ABOUT_ROWS) && !clause.has(ABOUT_NUMBERS) {
            DistinctUnit::Rows
        } else {
            DistinctUnit::Values
        };
        let fields = self.fields_on_one_line(&named);
        let is_expressed = if fields.len() > 1 && unit == DistinctUnit::Values {
            self.adopt_pairwise_unequal(&fields)
        } else {
            self.adopt_distinct_columns(&columns, &named, unit)
        };
        if clause.has(SURELY_DISTINCT) {
            ClauseStatus::expressed_or_failed(is_expressed)
        } else {
            ClauseStatus::expressed_or_nothing(is_expressed)
        }
    }

    /// Makes each named column a permutation, or else the first column that is one in the samples.
    /// Returns whether that gave any rule.
    fn adopt_permutations(&mut self, columns: &[Variable], named: &[Variable]) -> bool {
        let mut named_columns = named.to_vec();
        named_columns.retain(|variable| columns.contains(variable));
        if named_columns.is_empty() {
            self.adopt_first(permutation_candidates(columns))
        } else {
            self.adopt_all(permutation_candidates(&named_columns)) > 0
        }
    }

    /// Returns those of `named` that are single tokens on one line, as `u` and `v` are in "two
    /// distinct integers u and v". Of several such lines, the most deeply repeated one is taken.
    fn fields_on_one_line(&self, named: &[Variable]) -> Vec<Variable> {
        let mut single_tokens = named.to_vec();
        single_tokens.retain(|&variable| {
            let observed = &self.observations[variable];
            !observed.is_array && !observed.is_count
        });
        let deepest = single_tokens
            .iter()
            .max_by_key(|&&variable| self.observations[variable].depth);
        let Some(&deepest) = deepest else {
            return Vec::new();
        };
        let mut fields = self.observations[deepest].line.clone();
        fields.retain(|variable| single_tokens.contains(variable));
        fields
    }

    /// Adopts `u != v` for each two of the fields. Returns whether all of those hold.
    fn adopt_pairwise_unequal(&mut self, fields: &[Variable]) -> bool {
        let mut constraints: Vec<Constraint> = Vec::new();
        for (index, &first) in fields.iter().enumerate() {
            for &second in &fields[index + 1..] {
                constraints.push(Constraint::Chain(Chain::pair(
                    Expr::Variable(first),
                    Relation::Unequal,
                    Expr::Variable(second),
                )));
            }
        }
        let pair_count = constraints.len();
        self.adopt_all(constraints) == pair_count
    }

    /// Adopts that columns or rows are distinct, and returns whether that gave a rule. `named` are
    /// the variables that the clause names. If it is not clear which are meant, all that are
    /// distinct in the samples become guesses, which reject no input, and the result is false.
    fn adopt_distinct_columns(
        &mut self,
        columns: &[Variable],
        named: &[Variable],
        unit: DistinctUnit,
    ) -> bool {
        let mut meant = columns.to_vec();
        let names_a_column = columns.iter().any(|column| named.contains(column));
        if names_a_column {
            meant.retain(|column| named.contains(column));
        } else if columns
            .iter()
            .any(|&column| self.is_counted_by(column, named))
        {
            // "The n numbers are distinct" is about a column of length `n`.
            meant.retain(|&column| self.is_counted_by(column, named));
        }
        let candidates = self.keep_holding(self.distinct_candidates(&meant, unit));
        if names_a_column || candidates.len() == 1 {
            return self.adopt_all(candidates) > 0;
        }
        let guesses = candidates.into_iter().map(Rule::guess);
        self.spec.rules.extend(guesses);
        false
    }

    /// Whether the length of the column depends on one of `counts`.
    fn is_counted_by(&self, column: Variable, counts: &[Variable]) -> bool {
        let Some(length) = &self.observations[column].column_length else {
            return false;
        };
        length
            .variables()
            .iter()
            .any(|count| counts.contains(count))
    }

    /// Makes one constraint for each column, or one for each line that the columns are fields of.
    fn distinct_candidates(&self, columns: &[Variable], unit: DistinctUnit) -> Vec<Constraint> {
        let mut keys: Vec<Vec<Variable>> = Vec::new();
        for &column in columns {
            let observed = &self.observations[column];
            if unit == DistinctUnit::Rows && !observed.is_array {
                let mut row = observed.line.clone();
                row.retain(|&field| columns.contains(&field) && !self.observations[field].is_array);
                keys.push(row);
            } else {
                keys.push(vec![column]);
            }
        }
        keys.sort();
        keys.dedup();
        keys.into_iter().map(Constraint::Distinct).collect()
    }
}

/// Makes two constraints for each column: a permutation that starts at 1, and one that starts at 0.
fn permutation_candidates(columns: &[Variable]) -> Vec<Constraint> {
    let mut candidates: Vec<Constraint> = Vec::new();
    for &column in columns {
        candidates.push(Constraint::Is(column, Property::Permutation(1)));
        candidates.push(Constraint::Is(column, Property::Permutation(0)));
    }
    candidates
}
