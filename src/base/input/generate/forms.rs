//! Chooses the *form* of a generated line that has several, such as `| 1 i x` and `| 2 l r`.
//!
//! A *tag* is the literal that a form starts with, and a *turn* is one pass through a `repeat`.

use super::generator::SpecGenerator;
use crate::input::spec::{Field, tag_of};

impl SpecGenerator<'_> {
    /// Picks a form at random, unless a rule such as `some line starts with 2` or
    /// `x has at most 10 values` needs one or rules one out.
    pub(super) fn choose_form<'b>(&mut self, forms: &'b [Vec<Field>]) -> &'b [Field] {
        let drawn = &forms[self.random.usize(..forms.len())];
        if forms.len() == 1 {
            return drawn;
        }
        let turns = self.turns_left.last().map_or(1, |later| later + 1);
        let missing: Vec<&Vec<Field>> = forms.iter().filter(|form| self.is_missing(form)).collect();
        // The chance reaches 1 when there is just one turn left for each missing tag.
        if !missing.is_empty()
            && let Some(form) = missing.get(self.random.usize(..turns))
        {
            return form;
        }
        let mut allowed: Vec<&Vec<Field>> = Vec::new();
        for form in forms {
            match self.decide_by_counts(form, turns) {
                Some(true) => return form,
                Some(false) => {}
                None => allowed.push(form),
            }
        }
        if let Some(tag) = self.tag_that_fills(forms)
            && let Some(adding) = allowed.iter().find(|form| tag_of(form) == Some(tag))
        {
            return adding;
        }
        if allowed.len() == forms.len() {
            return drawn;
        }
        self.random.choice(allowed).unwrap_or(drawn)
    }

    /// Whether a rule requires the form's tag, and the current `repeat` has not had it yet.
    fn is_missing(&self, form: &[Field]) -> bool {
        self.bounds.required_tags.iter().any(|required| {
            tag_of(form) == Some(required.tag) && self.known.totals[required.rule] == 0
        })
    }

    /// Decides whether a form is taken, if a rule counts the values of a variable that only it has.
    fn decide_by_counts(&mut self, form: &[Field], turns: usize) -> Option<bool> {
        let bounds = self.bounds;
        let variables = form.iter().filter_map(Field::variable);
        variables
            .filter(|&variable| bounds.facts[variable].is_optional)
            .flat_map(|variable| bounds.value_counts(variable))
            .find_map(|count| {
                let quota = self.quota(count.limit?, self.known.totals[count.rule], turns);
                quota.decide(&mut self.random)
            })
    }
}
