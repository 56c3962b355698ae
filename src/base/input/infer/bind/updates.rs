//! Guesses that the query lines of an input add items to a collection and remove them, as `+ x` and
//! `- x` do. A statement has countless ways to say that a removal is legal, so the samples decide
//! which lines do what.
//!
//! The *tag* of a line is its first token, and its *item* is the tokens after that.

use std::collections::BTreeSet;

use super::binder::Binder;
use crate::input::spec::number::ONE;
use crate::input::spec::{Field, Variable, tag_of};
use crate::input::statement::Marker;

/// A variable with more different tokens than this is no tag.
const MAX_TAGS: usize = 4;
/// An item is a value, a pair such as an edge, or a triple.
const MAX_ITEM_TOKENS: usize = 3;

/// One kind of query line.
struct Query {
    tag: String,
    /// The variables after the tag.
    fields: Vec<Variable>,
}

impl Binder<'_> {
    /// Adopts the first rule on updates that the samples obey, if there is one.
    pub(super) fn guess_updates(&mut self) {
        let mut rules: Vec<String> = Vec::new();
        for forms in self.spec.lines() {
            let queries = self.queries_of(forms);
            for adding in &queries {
                for removing in &queries {
                    if adding.tag != removing.tag && self.occurs_in_samples(removing) {
                        rules.extend(self.possible_rules(adding, removing));
                    }
                }
            }
        }
        self.adopt_first_generable(&rules);
    }

    /// Lists the kinds of query that a line with these forms may be.
    fn queries_of(&self, forms: &[Vec<Field>]) -> Vec<Query> {
        let mut queries: Vec<Query> = Vec::new();
        for form in forms {
            let mut tags: BTreeSet<&str> = tag_of(form).into_iter().collect();
            if let Some(&Field::One(first)) = form.first()
                && self.is_column(first)
                && (self.is_word(first) || self.range_of(first).high <= MAX_TAGS as i128 * ONE)
            {
                tags.extend(&self.observations[first].tokens);
            }
            if tags.len() > MAX_TAGS {
                continue;
            }
            let singles = form.iter().skip(1).map_while(|field| match field {
                Field::One(variable) => Some(*variable),
                Field::Literal(_) | Field::Many(..) | Field::Text(_) => None,
            });
            let fields: Vec<Variable> = singles.take(MAX_ITEM_TOKENS).collect();
            for tag in tags {
                queries.push(Query {
                    tag: tag.to_owned(),
                    fields: fields.clone(),
                });
            }
        }
        queries
    }

    fn occurs_in_samples(&self, query: &Query) -> bool {
        // The first line of a sample has counts, which may look like a query.
        let samples = self.samples.iter();
        let mut lines = samples.flat_map(|sample| sample.lines.iter().skip(1));
        lines.any(|line| line.tokens[0] == query.tag && line.tokens.len() > query.fields.len())
    }

    /// Writes the rules that two kinds of query could keep to, from the strictest on.
    fn possible_rules(&self, adding: &Query, removing: &Query) -> Vec<String> {
        let width = match removing.fields.len() {
            0 => adding.fields.len(),
            width => width.min(adding.fields.len()),
        };
        let item = &adding.fields[..width];
        // A line with no item removes something only if it is called like that.
        let is_called_removal = ["-", "pop", "remove", "delete"]
            .iter()
            .any(|word| removing.tag.to_lowercase().starts_with(word));
        let Some(&first) = item.first() else {
            return Vec::new();
        };
        if removing.fields.is_empty() && !is_called_removal {
            return Vec::new();
        }
        let mut orders: Vec<&str> = vec![""];
        if width == 2 && self.says(Marker::Edges) {
            orders.insert(0, " in any order");
        }
        let mut rules: Vec<String> = Vec::new();
        for once in ["once ", ""] {
            let rule = format!(
                "{} is added {once}by \"{}\" and removed by \"{}\"",
                self.names_text(item),
                adding.tag,
                removing.tag
            );
            // The values of an earlier array are taken for items only if the samples need them.
            if !self.holds(&rule) {
                for initial in self.possible_initial_items(first, width) {
                    let endings = orders.iter();
                    rules.extend(endings.map(|order| format!("{rule} after {initial}{order}")));
                }
            }
            rules.extend(orders.iter().map(|order| format!("{rule}{order}")));
        }
        rules
    }

    /// Names the columns before a query's `first` field whose rows could be items from the start.
    /// The nearest come first.
    fn possible_initial_items(&self, first: Variable, width: usize) -> Vec<String> {
        let mut names: Vec<String> = Vec::new();
        for earlier in (0..first).rev().filter(|&earlier| self.is_column(earlier)) {
            let line = &self.observations[earlier].line;
            // A single item comes from an array, and is no end of an edge.
            let has_items = line.len() == width || (width > 1 && line.len() > width);
            if line[0] == earlier && has_items && !line.contains(&first) {
                names.push(self.names_text(&line[..width]));
            }
        }
        names
    }
}
