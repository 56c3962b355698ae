//! Guesses the rules of a variable that a problem statement describes only as being like an earlier
//! one, which is its *twin*: "The next line has the second array in the same format."

use super::binder::{Binder, Firmness};
use crate::input::spec::{Constraint, Expr, Variable};

impl Binder<'_> {
    /// Gives a number with no rules those of its twin, as guesses, if the samples obey them all.
    pub(super) fn guess_like_twin(&mut self, variable: Variable) {
        let Some(twin) = self.twin_of(variable) else {
            return;
        };
        // The rules are printed with the names of the variable's line in place of the twin's.
        let mut names = self.spec.names.clone();
        let [own_line, twin_line] = [variable, twin].map(|one| &self.observations[one].line);
        for (&own, &other) in own_line.iter().zip(twin_line) {
            names[other] = self.name(own);
        }
        if let [Some(Expr::Variable(own)), Some(Expr::Variable(other))] =
            [variable, twin].map(|one| &self.observations[one].column_length)
        {
            names[*other] = self.name(*own);
        }
        let mut renamed = self.spec.clone();
        renamed.names = names;
        let mut rules: Vec<String> = Vec::new();
        for rule in &self.spec.rules {
            let is_about_twin = match &rule.constraint {
                Constraint::Chain(chain) => {
                    let mut members = chain.groups.iter().flatten();
                    members.any(|member| member.mentions(twin))
                }
                Constraint::Is(subject, _) | Constraint::OneOf(subject, _) => *subject == twin,
                Constraint::Distinct(key) => key.contains(&twin),
                _ => false,
            };
            if is_about_twin {
                rules.push(renamed.rule_text(&rule.constraint));
            }
        }
        if rules.iter().all(|rule| self.holds(rule)) {
            self.adopt_all(&rules, Firmness::Guessed);
        }
    }

    /// Finds the latest variable that has the same place on an earlier line of the same shape.
    fn twin_of(&self, variable: Variable) -> Option<Variable> {
        let own = &self.observations[variable];
        let place = own.line.iter().position(|&field| field == variable);
        let is_unnamed = self
            .declaration(variable)
            .is_none_or(|declaration| declaration.written.is_empty());
        if !is_unnamed || !self.is_column(variable) {
            return None;
        }
        (0..own.line[0]).rev().find(|&earlier| {
            let other = &self.observations[earlier];
            other.is_array == own.is_array
                && other.depth == own.depth
                && other.line.len() == own.line.len()
                && other.line.iter().position(|&field| field == earlier) == place
                && !self.is_word(earlier)
        })
    }
}
