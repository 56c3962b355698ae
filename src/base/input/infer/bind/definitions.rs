//! Reads the equations of a problem statement that have a name which is not in the input. "Let
//! n = r - l + 1" *defines* n, and "n = 2^k for some k" says what kind of number n is.
//!
//! A *chain* is a formula of comparisons.

use super::binder::Binder;
use crate::input::spec::{Chain, Expr, Operator, Relation};
use crate::input::statement::names::is_index;
use crate::input::statement::{Marker, Scope};

impl Binder<'_> {
    /// Finds the formula in the input's variables that a name is defined as.
    pub(super) fn definition_of(&self, name: &str) -> Option<Expr<String>> {
        let defined = [Expr::Variable(name.to_owned())];
        // The section on the input comes after the story, and is more to the point.
        for (index, sentence) in self.statement.sentences.iter().enumerate().rev() {
            if sentence.scope == Scope::Subtask || sentence.has_in(Marker::Condition, 0..1) {
                continue;
            }
            for chain in sentence.claims.iter().flat_map(|claim| claim.chains()) {
                if chain.groups[0] == defined && self.is_definition(&chain, index) {
                    return Some(chain.groups[1][0].clone());
                }
            }
        }
        None
    }

    /// Whether a chain equates a new name with a formula in the input's variables.
    pub(super) fn is_definition(&self, chain: &Chain<String>, sentence: usize) -> bool {
        let ([Relation::Equal], [left, right]) = (&chain.relations[..], &chain.groups[..]) else {
            return false;
        };
        let ([Expr::Variable(name)], [formula]) = (&left[..], &right[..]) else {
            return false;
        };
        let is_in_input = |name: &String| !self.variables_named(name, sentence).is_empty();
        let used = formula.variables();
        !is_in_input(name)
            && !is_index(name)
            && !name.contains('_')
            && !used.is_empty()
            && used.iter().all(is_in_input)
    }

    /// Lists the rules that `n = 2^k-1` or `n = 2k` may mean, if `k` is not in the input.
    pub(super) fn rules_for_any_parameter(
        &self,
        chain: &Chain<String>,
        sentence: usize,
    ) -> Vec<String> {
        let ([Relation::Equal], [left, right]) = (&chain.relations[..], &chain.groups[..]) else {
            return Vec::new();
        };
        let Some(mut subject) = self.single_version(&left[0], sentence) else {
            return Vec::new();
        };
        let mut formula = &right[0];
        if let Expr::Binary(sign @ (Operator::Plus | Operator::Minus), operands) = formula
            && let Some(amount) = operands[1].constant()
        {
            subject += if *sign == Operator::Plus { "-" } else { "+" };
            subject += &Expr::Number(amount).text(&[]);
            formula = &operands[0];
        }
        let Expr::Binary(operator, operands) = formula else {
            return Vec::new();
        };
        let (Some(constant), Expr::Variable(parameter)) = (operands[0].constant(), &operands[1])
        else {
            return Vec::new();
        };
        let constant = Expr::Number(constant).text(&[]);
        match operator {
            _ if !self.variables_named(parameter, sentence).is_empty() => Vec::new(),
            Operator::Power => vec![format!("{subject} is a power of {constant}")],
            Operator::Times => vec![format!("{subject} is divisible by {constant}")],
            _ => Vec::new(),
        }
    }
}
