//! Makes rules of the claims that numbers have no common divisor.
//!
//! A *column* is a variable with many values in one test. To *adopt* a rule is to add it to the
//! spec if the samples keep to it.

use super::binder::{Binder, Outcome, Site};
use crate::input::statement::Marker;

impl Binder<'_> {
    pub(super) fn bind_coprime(&mut self, site: &Site) -> Outcome {
        if site.is_conditional() || site.is_in_story() {
            return Outcome::Failed;
        }
        let mut numbers = self.named_in_clause(site);
        // "All the numbers are coprime" is also about those in different rows of a column.
        let mut is_about_rows = false;
        if numbers.is_empty() {
            numbers = self.nearest_group(site.end(), |_| true);
            if let [last] = numbers[..] {
                numbers.clone_from(&self.observations[last].line);
            }
            is_about_rows = site.clause_has(Marker::Every)
                && numbers.iter().any(|&number| self.is_column(number));
        }
        let mut rules: Vec<String> = Vec::new();
        for (position, &one) in numbers.iter().enumerate() {
            for &other in &numbers[position + 1..] {
                rules.push(format!("{} are coprime", self.names_text(&[one, other])));
            }
        }
        // Three numbers may be meant to have no common divisor only all together.
        let mut words = site.sentence.tokens.iter();
        let is_pairwise = words.any(|word| ["pairwise", "two"].contains(&word.text.as_str()));
        if is_about_rows || (numbers.len() > 2 && !is_pairwise) {
            self.adopt_if_generable(&rules);
            return Outcome::Failed;
        }
        self.adopt_all(&rules, site.firmness)
    }
}
