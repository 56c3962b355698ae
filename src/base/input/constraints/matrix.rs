//! The input rules `a is symmetric` and `a has a zero diagonal`. They are about a *matrix*, such as
//! `repeat n: a[n]`, or about a *grid*, whose rows are words and whose cells are their characters.
//!
//! The diagonal of `a has a zero diagonal` is exempt from the variable's other rules on single
//! values, so `1 <= a <= 9` then bounds only the rest.

use std::borrow::Cow;

use super::support::{ColumnFault, RuleSummary, Sentence, SentenceNotation};
use crate::error::{Result, bail};
use crate::input::bounds::{Bounds, Link};
use crate::input::known::{Known, Value};
use crate::input::sequence_rule::{Scope, SequenceRule};
use crate::input::spec::number::Number;
use crate::input::spec::{Constraint, Expr, Property, Sign, Variable};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &["symmetric"],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let (variable, property) = match (sentence.subjects, sentence.predicate) {
        (&[variable], ["symmetric"]) => (variable, Property::Symmetric),
        (&[variable], ["a", "zero", "diagonal"]) => (variable, Property::ZeroDiagonal),
        _ => return Ok(Vec::new()),
    };
    if sentence.spec.depth_of(variable) == 0 {
        bail!(
            "this rule is about a matrix or a grid, and `{}` is neither",
            sentence.subject_text,
            help = "use it on the `a` of `repeat n: a[n]`, or on the word `s` of `repeat n: s`"
        );
    }
    Ok(vec![Constraint::Is(variable, property)])
}

pub fn symmetric_text(name: &str) -> String {
    format!("{name} is symmetric")
}

pub fn zero_diagonal_text(name: &str) -> String {
    format!("{name} has a zero diagonal")
}

fn add_rule(variable: Variable, rule: usize, bounds: &mut Bounds) {
    bounds.add_sequence_rule(rule, variable, bounds.cell_scope(variable));
    if bounds.is_grid(variable) {
        bounds.facts[variable].keeps_words = true;
        bounds.facts[variable].token_rules.push(rule);
    }
}

/// Records the rule, and that the table has to be square.
pub fn add_symmetric_bounds(variable: Variable, rule: usize, bounds: &mut Bounds) {
    add_rule(variable, rule, bounds);
    let facts = &bounds.facts[variable];
    let other_side = if bounds.is_grid(variable) {
        let length = Expr::size_of(variable);
        Some(bounds.equal_of(&length).unwrap_or(length))
    } else {
        facts.row_count.cloned()
    };
    if let Some((side, other_side)) = facts.column_length.zip(other_side) {
        bounds
            .links
            .push(Link::between(other_side, Sign::Equal, side.clone()));
    }
}

pub fn add_zero_diagonal_bounds(variable: Variable, rule: usize, bounds: &mut Bounds) {
    add_rule(variable, rule, bounds);
    bounds.facts[variable].has_zero_diagonal = true;
}

/// Whether the current value is a cell of a matrix that has to be 0.
pub fn is_zero_cell(variable: Variable, known: &Known) -> bool {
    known.bounds.facts[variable].has_zero_diagonal
        && known.bounds.cell_scope(variable) == Scope::Table
        && known.position(variable) == known.rows[variable]
}

/// Returns a token as its pattern has to match it. In the row of a grid with a zero diagonal, that
/// 0 is replaced by a neighbour. Returns `None` if it has none, so that nothing is left to match.
pub fn without_diagonal<'a>(
    variable: Variable,
    token: &'a str,
    known: &Known,
) -> Option<Cow<'a, str>> {
    if !known.bounds.facts[variable].has_zero_diagonal || !known.bounds.is_grid(variable) {
        return Some(token.into());
    }
    let row = known.position(variable);
    let mut characters: Vec<char> = token.chars().collect();
    if characters.get(row) == Some(&'0') {
        characters[row] = *characters.get(row.checked_sub(1).unwrap_or(1))?;
    }
    Some(String::from_iter(characters).into())
}

/// Returns the value that the current cell of a symmetric matrix has to have, if its mirror image
/// has been generated.
pub fn mirrored_value(variable: Variable, known: &Known) -> Option<Value> {
    let mirrored_row = known.tables[variable].row(known.position(variable))?;
    mirrored_row.get(known.rows[variable]).copied()
}

/// The cells of a matrix or a grid. A character is known by its code, less that of `0`.
struct Cells {
    rows: Vec<Vec<Number>>,
    is_grid: bool,
}

impl Cells {
    fn of(ended: &SequenceRule, known: &Known) -> Self {
        let variable = ended.variable;
        let is_grid = known.bounds.is_grid(variable);
        let zero = known
            .parse_value(variable, "0")
            .map_or(0, |value| value.number);
        let numbers = |row: &[Value]| row.iter().map(|value| value.number - zero).collect();
        let code = |character: char| character as Number - '0' as Number;
        let rows: Vec<Vec<Number>> = if is_grid {
            known.words[variable]
                .iter()
                .map(|word| word.chars().map(code).collect())
                .collect()
        } else if ended.scope == Scope::Table {
            (0..)
                .map_while(|index| known.tables[variable].row(index))
                .map(numbers)
                .collect()
        } else {
            vec![numbers(&known.columns[variable])]
        };
        Self { rows, is_grid }
    }

    /// Blames the token that has a cell.
    fn fault(&self, row: usize, column: usize, reason: String) -> ColumnFault {
        let earlier_cells: usize = self.rows[..row].iter().map(Vec::len).sum();
        ColumnFault::new(
            if self.is_grid {
                row
            } else {
                earlier_cells + column
            },
            reason,
        )
    }
}

pub fn check_symmetric(ended: &SequenceRule, known: &Known) -> Option<ColumnFault> {
    let cells = Cells::of(ended, known);
    for (row, values) in cells.rows.iter().enumerate() {
        if values.len() != cells.rows.len() {
            return Some(cells.fault(row, 0, "the table is not square".to_owned()));
        }
        if let Some(column) = (0..row).find(|&column| values[column] != cells.rows[column][row]) {
            let [first, second] = [row + 1, column + 1];
            let reason = format!("the cells [{first}][{second}] and [{second}][{first}] differ");
            return Some(cells.fault(row, column, reason));
        }
    }
    None
}

pub fn check_zero_diagonal(ended: &SequenceRule, known: &Known) -> Option<ColumnFault> {
    let cells = Cells::of(ended, known);
    let is_not_zero = |row: &usize| cells.rows[*row].get(*row).is_some_and(|&cell| cell != 0);
    let row = (0..cells.rows.len()).find(is_not_zero)?;
    Some(cells.fault(row, row, format!("the cell [{0}][{0}] is not 0", row + 1)))
}
