//! Reads the equations of a problem statement that have a name which is not in the input. "Let
//! n = r - l + 1" *defines* n, and "n = 2^k for some k" says what kind of number n is.
//!
//! A *chain* is a formula of comparisons.

use super::binder::{Binder, Outcome, Site};
use crate::input::spec::{Chain, Expr, Operator, Relation};
use crate::input::statement::names::is_index;
use crate::input::statement::{Marker, Scope};

/// In "n = 2p for some prime p", such a word says more than a rule on `n` can.
const KINDS_OF_NUMBER: [&str; 3] = ["prime", "odd", "even"];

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

    /// Adopts `n = 2^k-1` or `n = 2k`, where `k` is not in the input. Returns `None` for any other
    /// chain.
    pub(super) fn bind_with_free_parameter(
        &mut self,
        chain: &Chain<String>,
        site: &Site,
    ) -> Option<Outcome> {
        let ([Relation::Equal], [subjects, right]) = (&chain.relations[..], &chain.groups[..])
        else {
            return None;
        };
        let mut rules: Vec<String> = Vec::new();
        for subject in subjects {
            let subject = self.single_version(subject, site.index)?;
            rules.push(self.rule_for_any_parameter(subject, &right[0], site.index)?);
        }
        if self.adopt_all(&rules, site.firmness) == Outcome::Failed {
            return None;
        }
        let mut later_words = site.sentence.tokens[site.claim.span().end..].iter();
        let says_more = later_words.any(|word| KINDS_OF_NUMBER.contains(&word.text.as_str()));
        Some(Outcome::expressed_if(!says_more))
    }

    fn rule_for_any_parameter(
        &self,
        mut subject: String,
        mut formula: &Expr<String>,
        sentence: usize,
    ) -> Option<String> {
        if let Expr::Binary(sign @ (Operator::Plus | Operator::Minus), operands) = formula
            && let Some(amount) = operands[1].constant()
        {
            subject += if *sign == Operator::Plus { "-" } else { "+" };
            subject += &Expr::Number(amount).text(&[]);
            formula = &operands[0];
        }
        let Expr::Binary(operator, operands) = formula else {
            return None;
        };
        let Expr::Variable(parameter) = &operands[1] else {
            return None;
        };
        if !self.variables_named(parameter, sentence).is_empty() {
            return None;
        }
        let constant = Expr::Number(operands[0].constant()?).text(&[]);
        match operator {
            Operator::Power => Some(format!("{subject} is a power of {constant}")),
            Operator::Times => Some(format!("{subject} is divisible by {constant}")),
            _ => None,
        }
    }
}
