//! Reads the formulas on the elements of one array or string, such as `a_i < a_{i+1}`, as
//! properties of the whole.
//!
//! A *chain* is a formula of comparisons. A *column* is a variable with many values in one test,
//! and a *word* is one whose values are strings.

use super::binder::{Binder, Outcome, Site};
use crate::input::spec::number::ONE;
use crate::input::spec::{Chain, Expr, Relation, Variable};
use crate::input::statement::Scope;
use crate::input::statement::names::{is_index, subscript, subscripts};

impl Binder<'_> {
    /// Reads `a_i != a_j` as "distinct", `a_i < a_{i+1}` as "increasing", and `a_{i,j} = a_{j,i}`
    /// as "symmetric". Returns the rules to try, or `None` for any other chain.
    pub(super) fn rules_between_elements(
        &self,
        chain: &Chain<String>,
        sentence: usize,
    ) -> Option<Vec<String>> {
        if let Some(column) = self.column_of_unequal_elements(chain, sentence) {
            let rule = self.distinct_rule(&[column]);
            if self.fills_table(column) && !self.is_word(column) {
                return Some(vec![format!("{rule} in the table"), rule]);
            }
            return Some(vec![rule]);
        }
        if let [Expr::Variable(left)] = &chain.groups[0][..]
            && let [row, column] = subscripts(left)[..]
            && row == column
            && is_index(row)
        {
            let mut rules: Vec<String> = Vec::new();
            if chain.relations == [Relation::Equal] && chain.groups[1] == [Expr::Number(0)] {
                for table in self.variables_named(left, sentence) {
                    rules.push(format!("{} has a zero diagonal", self.name(table)));
                }
            }
            return Some(rules);
        }
        let [left, right] = plain_pair(chain)?;
        let name = self.name(self.column_of_both(left, right, sentence)?);
        let is_falling = subscript(left).contains('+')
            || subscript(right).contains('-')
            || [subscript(left), subscript(right)] == ["j", "i"];
        let property = match (chain.relations[0], is_falling) {
            (Relation::Equal, _) if subscripts(left).into_iter().rev().eq(subscripts(right)) => {
                "symmetric"
            }
            (Relation::Equal | Relation::Unequal, _) => return None,
            (Relation::Below, false) => "increasing",
            (Relation::AtMost, false) => "sorted",
            (Relation::Below, true) => "decreasing",
            (Relation::AtMost, true) => "non-increasing",
        };
        Some(vec![format!("{name} is {property}")])
    }

    /// Reads `1 <= s_i <= 9` as the characters of the word `s`.
    pub(super) fn rule_on_digits(&self, chain: &Chain<String>, sentence: usize) -> Option<String> {
        let [low, members, high] = &chain.groups[..] else {
            return None;
        };
        let [Expr::Variable(name)] = &members[..] else {
            return None;
        };
        let [word] = self.variables_named(name, sentence)[..] else {
            return None;
        };
        let [low, high] = [low[0].constant()? / ONE, high[0].constant()? / ONE];
        let are_digits =
            0 <= low && low < high && high <= 9 && chain.relations == [Relation::AtMost; 2];
        (are_digits && self.is_word(word))
            .then(|| format!("{} matches [{low}-{high}]+", self.name(word)))
    }

    /// Reads `s_1 != 0` as being about a character of the word `s`.
    pub(super) fn rule_on_one_digit(
        &self,
        chain: &Chain<String>,
        sentence: usize,
    ) -> Option<String> {
        let sign = match chain.relations[..] {
            [Relation::Equal] => "=",
            [Relation::Unequal] => "!=",
            _ => return None,
        };
        let ([Expr::Variable(name)], [digit]) = (&chain.groups[0][..], &chain.groups[1][..]) else {
            return None;
        };
        let [word] = self.variables_named(name, sentence)[..] else {
            return None;
        };
        let element = self.single_version(&chain.groups[0][0], sentence)?;
        let digit = digit.constant()? / ONE;
        (self.is_word(word) && element.ends_with(']'))
            .then(|| format!("{element} {sign} \"{digit}\""))
    }

    /// Adopts `s_1 = "R"` and "s_n is 1".
    pub(super) fn bind_one_character(&mut self, site: &Site) -> Outcome {
        if site.is_in_story() || (site.is_conditional() && site.sentence.scope != Scope::Guarantee)
        {
            return Outcome::Irrelevant;
        }
        let found = &site.claim.found;
        let mut rules: Vec<String> = Vec::new();
        for subject in &found.subjects {
            let element = self.single_version(subject, site.index);
            if let Some(element) = element.filter(|element| element.ends_with(']')) {
                let literal = &found.literals[0].text;
                rules.push(format!("{element} = \"{literal}\""));
            }
        }
        if rules.is_empty() {
            // In a description, "t is 1" only explains a case.
            return Outcome::Irrelevant;
        }
        if site.is_conditional() {
            return Outcome::Failed;
        }
        self.adopt_all(&rules, site.firmness)
    }

    /// Returns the array of a chain such as `a_i != a_j`.
    pub(super) fn column_of_unequal_elements(
        &self,
        chain: &Chain<String>,
        sentence: usize,
    ) -> Option<Variable> {
        let [left, right] = plain_pair(chain)?;
        let column = self.column_of_both(left, right, sentence)?;
        let are_neighbours = [left, right]
            .iter()
            .any(|name| subscript(name).contains(['+', '-']));
        (chain.relations == [Relation::Unequal] && !are_neighbours).then_some(column)
    }

    /// Returns the array, if the names are two different elements of it, such as `a_i` and `a_j`.
    fn column_of_both(&self, left: &str, right: &str, sentence: usize) -> Option<Variable> {
        let [column] = self.variables_named(left, sentence)[..] else {
            return None;
        };
        let is_same = left != right && self.variables_named(right, sentence) == [column];
        (is_same && self.is_column(column) && !subscript(left).starts_with(char::is_numeric))
            .then_some(column)
    }
}

/// Returns the two names of a chain such as `a_i < a_j`.
fn plain_pair(chain: &Chain<String>) -> Option<[&str; 2]> {
    let [left, right] = &chain.groups[..] else {
        return None;
    };
    match (&left[..], &right[..]) {
        ([Expr::Variable(left)], [Expr::Variable(right)]) => Some([left, right]),
        _ => None,
    }
}
