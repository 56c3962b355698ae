//! Turns the formulas of a problem statement into rules of a spec, which describes the input.
//!
//! A *chain* is a formula such as `1 <= l, r <= n`: groups of members, with a relation between each
//! two groups. A *word* is a variable whose values are strings. To *adopt* a constraint is to add
//! it as a rule if the samples keep to it.

use super::binder::{ClauseStatus, RuleBinder};
use crate::input::spec::{Chain, Constraint, Expr, Property, Relation, SortOrder, Variable};
use crate::input::statement::{Clause, base_name, subscript};

/// Statements use these letters for a position in an array.
const INDEX_NAMES: &[&str] = &["i", "j", "k"];

impl RuleBinder<'_> {
    /// Adopts the clause's chains, and the order in a list such as `a_1 < ... < a_n`.
    pub(super) fn bind_formulas(&mut self, clause: &Clause) -> ClauseStatus {
        let mut status = ClauseStatus::NothingFound;
        for array in &clause.sorted_arrays {
            let candidates: Vec<Constraint> = self
                .variables_named(&array.name)
                .into_iter()
                .map(|variable| Constraint::Is(variable, array.order))
                .collect();
            let is_expressed = self.adopt_first(candidates);
            status = status.max(ClauseStatus::expressed_or_failed(is_expressed));
        }
        for chain in &clause.chains {
            status = status.max(self.bind_chain(chain, clause));
        }
        status
    }

    /// Adopts one chain, unless it is no restriction on the input, or one that no rule can express.
    fn bind_chain(&mut self, chain: &Chain<String>, clause: &Clause) -> ClauseStatus {
        let names: Vec<String> = chain
            .groups
            .iter()
            .flatten()
            .flat_map(Expr::variables)
            .collect();
        if names.is_empty() || self.is_about_indices(chain, &names) || only_explains(chain, clause)
        {
            return ClauseStatus::NothingFound;
        }
        // A spec has no way to say "if".
        if clause.is_conditional() {
            return ClauseStatus::Failed;
        }
        // The chain may compare two elements of one array, as `a_i < a_{i+1}` does.
        if let [left, right] = &names[..]
            && let [relation] = chain.relations[..]
            && let Some(array) = self.array_of_both(left, right)
        {
            let is_expressed = match comparison_of_elements(array, left, relation, right) {
                Some(constraint) => self.adopt_first(vec![constraint]),
                None => false,
            };
            return ClauseStatus::expressed_or_failed(is_expressed);
        }
        // A rule holds for every element of an array, so none can say `a_1 = 0`.
        if names.iter().any(|name| self.is_particular_element(name)) {
            return ClauseStatus::Failed;
        }
        ClauseStatus::expressed_or_failed(self.adopt_chain(chain, &names))
    }

    /// Whether the chain only says which elements are meant, as `1 <= i <= n` and `p != q` do.
    fn is_about_indices(&self, chain: &Chain<String>, names: &[String]) -> bool {
        if names.iter().any(|name| !subscript(name).is_empty()) {
            return false;
        }
        let is_unknown = |name: &String| self.variables_named(name).is_empty();
        let has_index = names
            .iter()
            .any(|name| INDEX_NAMES.contains(&name.as_str()) && is_unknown(name));
        let separates_unknowns =
            chain.relations == [Relation::Unequal] && names.iter().all(is_unknown);
        has_index || separates_unknowns
    }

    /// Returns the array, if the names are two different elements of it, such as `a_i` and `a_j`.
    fn array_of_both(&self, left: &str, right: &str) -> Option<Variable> {
        let [array] = self.variables_named(left)[..] else {
            return None;
        };
        (left != right && self.variables_named(right) == [array]).then_some(array)
    }

    /// Whether the name is like `a_1`, `a_{i+1}` or `a_n`, and not like `a_i`.
    fn is_particular_element(&self, name: &str) -> bool {
        let is_array = self.variables_named(name).into_iter().any(|variable| {
            self.spec.names[variable] == base_name(name) && self.observations[variable].depth > 0
        });
        let is_particular = |index: &str| {
            let is_input_variable =
                !INDEX_NAMES.contains(&index) && !self.variables_named(index).is_empty();
            index.parse::<u8>().is_ok() || index.contains(['+', '-']) || is_input_variable
        };
        is_array && subscript(name).split(',').any(is_particular)
    }

    /// Adopts as much of the chain as it can, and returns whether that was all of it. What is left
    /// of a chain without its unknown names still holds.
    fn adopt_chain(&mut self, chain: &Chain<String>, names: &[String]) -> bool {
        // If the statement writes `a_0, ..., a_{n-1}`, an `i` in the chain counts from 0.
        let first_index = names
            .iter()
            .find_map(|name| self.statement.name(base_name(name))?.first_index)
            .unwrap_or(1);
        let mut is_fully_expressed = true;
        let mut groups: Vec<Vec<Expr>> = Vec::new();
        for written_group in &chain.groups {
            let mut group: Vec<Expr> = Vec::new();
            for member in written_group {
                match self.resolve(member, first_index) {
                    Some(versions) => group.extend(versions),
                    None => is_fully_expressed = false,
                }
            }
            groups.push(group);
        }
        for part in split_at_empty_groups(groups, &chain.relations) {
            if self.orders_words(&part) {
                is_fully_expressed = false;
                continue;
            }
            let part = self.expand_absolute_values(&part).unwrap_or(part);
            if !self.adopt_first(vec![Constraint::Chain(part)]) {
                is_fully_expressed = false;
            }
        }
        is_fully_expressed
    }

    /// Whether the chain puts a word on one side of `<` or `<=`. No rule can order strings.
    fn orders_words(&self, chain: &Chain) -> bool {
        let has_word =
            chain.groups.iter().flatten().any(
                |member| matches!(member, Expr::Variable(variable) if self.is_word(*variable)),
            );
        let has_order = chain
            .relations
            .iter()
            .any(|relation| matches!(relation, Relation::Below | Relation::AtMost));
        has_word && has_order
    }

    /// Rewrites `|x| <= 5` or `0 <= |x| <= 5` as `-5 <= x <= 5`. Returns `None` for any other
    /// chain.
    fn expand_absolute_values(&self, chain: &Chain) -> Option<Chain> {
        let groups = match &chain.groups[..] {
            [first, rest @ ..] if first[..] == [Expr::Number(0)] => rest,
            all => all,
        };
        let [members, limit] = groups else {
            return None;
        };
        if chain.relations.last() != Some(&Relation::AtMost) {
            return None;
        }
        let mut numbers: Vec<Expr> = Vec::new();
        for member in members {
            if let Expr::Bars(inner) = member
                && let Expr::Variable(variable) = **inner
                && !self.is_word(variable)
            {
                numbers.push(Expr::Variable(variable));
            } else {
                return None;
            }
        }
        let limit = limit[0].constant()?;
        Some(Chain::between(
            Expr::Number(-limit),
            numbers,
            Expr::Number(limit),
        ))
    }
}

/// Whether the chain is part of an explanation, such as "t = 1 means that the query is an update".
fn only_explains(chain: &Chain<String>, clause: &Clause) -> bool {
    let is_equation_in_prose =
        chain.relations.contains(&Relation::Equal) && !clause.is_only_formulas;
    !clause.is_guarantee() && (is_equation_in_prose || clause.is_conditional())
}

/// Reads `a_i != a_j` as "distinct", and `a_i < a_{i+1}` as "sorted". `left` and `right` are the
/// two elements as they are written.
fn comparison_of_elements(
    array: Variable,
    left: &str,
    relation: Relation,
    right: &str,
) -> Option<Constraint> {
    let left_index = subscript(left);
    let right_index = subscript(right);
    let are_neighbours = left_index.contains(['+', '-']) || right_index.contains(['+', '-']);
    match relation {
        Relation::Unequal if !are_neighbours => Some(Constraint::Distinct(vec![array])),
        Relation::Below | Relation::AtMost => {
            let order = SortOrder {
                is_strict: relation == Relation::Below,
                is_falling: left_index.contains('+') || right_index.contains('-'),
            };
            Some(Constraint::Is(array, Property::Sorted(order)))
        }
        Relation::Unequal | Relation::Equal => None,
    }
}

/// Cuts a chain where unknown names have left a group empty, and keeps the parts that still compare
/// a variable with something. With `x` unknown, `1 <= n <= x <= 9` leaves `1 <= n`.
fn split_at_empty_groups(groups: Vec<Vec<Expr>>, relations: &[Relation]) -> Vec<Chain> {
    let mut parts: Vec<Chain> = Vec::new();
    let mut follows_gap = true;
    for (index, group) in groups.into_iter().enumerate() {
        if group.is_empty() {
            follows_gap = true;
        } else if !follows_gap && let Some(part) = parts.last_mut() {
            part.relations.push(relations[index - 1]);
            part.groups.push(group);
        } else {
            parts.push(Chain {
                groups: vec![group],
                relations: Vec::new(),
            });
            follows_gap = false;
        }
    }
    parts.retain(|part| {
        let mut members = part.groups.iter().flatten();
        !part.relations.is_empty() && members.any(|member| !member.variables().is_empty())
    });
    parts
}
