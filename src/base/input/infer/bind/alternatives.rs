//! Makes rules of the claims that have several formulas: "a != 0 or b != 0", and "if t = 1, then
//! x <= n".
//!
//! A *chain* is a formula such as `1 <= l <= r <= n`. To *adopt* a rule is to add it to the spec if
//! the samples keep to it.

use super::binder::{Binder, Outcome, Site};
use super::written_chains::names_in;
use crate::input::spec::{Chain, Relation, Variable};
use crate::input::statement::{Restriction, Scope, split_at_commas};

impl Binder<'_> {
    /// Adopts "a != 0 or b != 0".
    pub(super) fn bind_either(&mut self, site: &Site) -> Outcome {
        if site.is_in_story()
            || (site.is_conditional() && site.sentence.scope == Scope::Description)
        {
            return Outcome::Irrelevant;
        }
        // In "k <= n, t = 1 or t = 2, x <= 9", the first and the last formula always hold.
        let comparisons = &site.claim.found.comparisons;
        let mut alternatives: Vec<Chain<String>> = Vec::new();
        let mut outcome = Outcome::Irrelevant;
        for (number, comparison) in comparisons.iter().enumerate() {
            let mut chains = split_at_commas(comparison.clone());
            alternatives.push(chains.remove(if number == 0 { chains.len() - 1 } else { 0 }));
            for chain in &chains {
                outcome = outcome.max(self.bind_chain(chain, site.index, site.firmness));
            }
        }
        outcome.max(self.bind_alternatives(&alternatives, site))
    }

    /// Adopts "(x_i, y_i) != (x_j, y_j)" and "(x, y) != (0, 0)".
    pub(super) fn bind_unequal_pairs(&mut self, site: &Site) -> Outcome {
        let values = &site.claim.found.values;
        let (left, right) = values.split_at(values.len() / 2);
        let mut chains: Vec<Chain<String>> = Vec::new();
        for (left, right) in left.iter().zip(right) {
            chains.push(Chain {
                groups: vec![vec![left.clone()], vec![right.clone()]],
                relations: vec![Relation::Unequal],
            });
        }
        self.bind_alternatives(&chains, site)
    }

    fn bind_alternatives(&mut self, chains: &[Chain<String>], site: &Site) -> Outcome {
        // "x_i != x_j or y_i != y_j" says that the rows differ.
        let columns: Option<Vec<Variable>> = chains
            .iter()
            .map(|chain| self.column_of_unequal_elements(chain, site.index))
            .collect();
        if let Some(columns) = columns {
            return Outcome::expressed_if(self.adopt(&self.distinct_rule(&columns), site.firmness));
        }
        // The generator cannot make one string a copy of another.
        let mut variables = chains
            .iter()
            .flat_map(names_in)
            .flat_map(|name| self.variables_named(&name, site.index));
        if variables.any(|variable| self.is_word(variable)) {
            return Outcome::Failed;
        }
        let alternatives: Option<Vec<String>> = chains
            .iter()
            .map(|chain| self.whole_chain_text(chain, site.index))
            .collect();
        Outcome::expressed_if(
            alternatives
                .is_some_and(|alternatives| self.adopt(&alternatives.join(" or "), site.firmness)),
        )
    }

    /// Adopts "if t = 1, then x <= n" and "x <= n for t = 1".
    pub(super) fn bind_conditional(&mut self, site: &Site) -> Outcome {
        if site.is_in_story() {
            return Outcome::Irrelevant;
        }
        let comparisons = site.claim.found.comparisons.iter().cloned();
        let mut parts: Vec<Vec<Chain<String>>> = comparisons.map(split_at_commas).collect();
        let mut outcome = Outcome::Irrelevant;
        if site.restriction == Restriction::IfThen {
            let mut chains = parts.concat();
            let condition = chains.remove(0);
            for chain in &chains {
                outcome = outcome.max(self.bind_under(Some(&condition), chain, site));
            }
            return outcome;
        }
        // In "1 <= n <= 9, x <= n for t = 1, x <= m for t = 2", each "for" has the condition on its
        // right, and what depends on that on its left.
        for number in 0..parts.len() {
            let next = parts.get_mut(number + 1).filter(|next| !next.is_empty());
            let condition = next.map(|next| next.remove(0));
            for (position, chain) in parts[number].iter().enumerate() {
                let is_nearest = position + 1 == parts[number].len();
                let condition = if is_nearest { condition.as_ref() } else { None };
                outcome = outcome.max(self.bind_under(condition, chain, site));
            }
        }
        outcome
    }

    /// Adopts a chain that holds under a condition, if it has one.
    fn bind_under(
        &mut self,
        condition: Option<&Chain<String>>,
        chain: &Chain<String>,
        site: &Site,
    ) -> Outcome {
        // An equation only explains a case, unless it is like `a_ij = a_ji`.
        if site.sentence.scope == Scope::Description
            && chain.relations == [Relation::Equal]
            && self.rules_between_elements(chain, site.index).is_none()
        {
            return Outcome::Irrelevant;
        }
        let condition = condition.filter(|condition| {
            !self.is_about_indexes(condition, site) && !self.is_about_tags_or_formats(condition)
        });
        let Some(condition) = condition else {
            return self.bind_chain(chain, site.index, site.firmness);
        };
        let texts = [condition, chain].map(|chain| self.whole_chain_text(chain, site.index));
        let [Some(condition), Some(consequence)] = texts else {
            return Outcome::Failed;
        };
        let rule = format!("if {condition}: {consequence}");
        Outcome::expressed_if(self.adopt(&rule, site.firmness))
    }
}
