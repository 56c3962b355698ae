//! Finds the variables that a statement's names stand for, and adds rules on them to the spec.
//!
//! Reading English by stock phrases makes mistakes, so a constraint is *adopted*, that is, added as
//! a rule, only if all the samples keep to it. A *word* is a variable whose values are strings. A
//! *clause* is a sentence, or one of several guarantees in a sentence.

use crate::input::infer::trial::{first_holding, hold_in_samples};
use crate::input::infer::walk::Sample;
use crate::input::observation::Observation;
use crate::input::spec::{Chain, Constraint, Expr, Relation, Rule, Spec, Variable};
use crate::input::statement::{Statement, base_name, subscript};

/// Binds the names in a statement's clauses to a spec's variables, and adds the rules that result.
pub struct RuleBinder<'a> {
    /// The spec that gets the rules. Its layout and its names are already settled.
    pub spec: &'a mut Spec,
    /// What the samples show of each variable.
    pub observations: &'a [Observation<'a>],
    pub samples: &'a [Sample<'a>],
    pub statement: &'a Statement,
}

/// Whether what a clause says has become a rule. A clause that says several things has the greatest
/// of their statuses, so one failure is enough to have it reported.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum ClauseStatus {
    /// Nothing in the clause was recognised as a restriction.
    NothingFound,
    /// A rule expresses it.
    Expressed,
    /// The clause does restrict the input, but no rule expresses that.
    Failed,
}

impl ClauseStatus {
    /// Returns the status for words that surely restrict the input, such as "the sum of n".
    pub fn expressed_or_failed(is_expressed: bool) -> Self {
        if is_expressed {
            Self::Expressed
        } else {
            Self::Failed
        }
    }

    /// Returns the status for words that may only be part of the story, such as "tree".
    pub fn expressed_or_nothing(is_expressed: bool) -> Self {
        if is_expressed {
            Self::Expressed
        } else {
            Self::NothingFound
        }
    }
}

impl RuleBinder<'_> {
    /// Whether the variable's values are strings.
    pub fn is_word(&self, variable: Variable) -> bool {
        self.spec
            .rules
            .iter()
            .any(|rule| matches!(rule.constraint, Constraint::Matches(word, _) if word == variable))
    }

    /// Lists the variables whose values are strings.
    pub fn words(&self) -> Vec<Variable> {
        (0..self.observations.len())
            .filter(|&variable| self.is_word(variable))
            .collect()
    }

    /// Lists the variables that a name in the statement stands for. `x_1` is `x1` if there is such
    /// a variable, and otherwise `x`. Failing both, `x_i` stands for all of `x1`, `x2` and so on.
    pub fn variables_named(&self, written: &str) -> Vec<Variable> {
        let base = base_name(written);
        let with_subscript = format!("{base}{}", subscript(written));
        for exact_name in [with_subscript.as_str(), base] {
            let variables = self.stated_variables(|name| name == exact_name);
            if !variables.is_empty() {
                return variables;
            }
        }
        self.stated_variables(|name| {
            name.strip_prefix(base)
                .is_some_and(|number| number.parse::<u8>().is_ok())
        })
    }

    /// Lists the variables whose names `is_wanted` accepts. A name that was made up, because the
    /// statement has none for the variable, never counts.
    fn stated_variables(&self, is_wanted: impl Fn(&str) -> bool) -> Vec<Variable> {
        (0..self.observations.len())
            .filter(|&variable| {
                let name = &self.spec.names[variable];
                is_wanted(name) && self.statement.mentions(name)
            })
            .collect()
    }

    /// Rewrites a formula of the statement in the spec's variables, or returns `None` if one of its
    /// names is unknown. There are several results if a name stands for several variables:
    /// `x_i+y_i` may give `x1+y1` and `x2+y2`. `first_index` is the value that `i` has in the first
    /// row.
    pub fn resolve(&self, formula: &Expr<String>, first_index: i128) -> Option<Vec<Expr>> {
        let version_count = formula
            .variables()
            .iter()
            .map(|name| self.variables_named(name).len())
            .fold(1, usize::max);
        let mut versions: Vec<Expr> = Vec::new();
        for version in 0..version_count {
            let resolve_name =
                |name: &String| self.resolve_name(name, version, first_index).ok_or(());
            versions.push(formula.resolve(&resolve_name).ok()?);
        }
        Some(versions)
    }

    /// Rewrites a formula that should have one meaning, such as a limit. Of several, the last wins.
    pub fn resolve_single(&self, formula: &Expr<String>) -> Option<Expr> {
        self.resolve(formula, 1)?.pop()
    }

    /// Returns what one name of a formula stands for. Of several variables, it takes number
    /// `version`, or the last if there are too few.
    fn resolve_name(&self, name: &String, version: usize, first_index: i128) -> Option<Expr> {
        let variables = self.variables_named(name);
        if let Some(&variable) = variables.get(version).or(variables.last()) {
            Some(Expr::Variable(variable))
        } else if name == "i" {
            // `Index` is the number of the row or the element, from 1.
            Some(Expr::Index.plus(first_index - 1))
        } else if self.statement.length_names.contains(name) {
            // The statement says "a string of length n", and `n` is not in the input.
            self.words().first().map(|&word| Expr::size_of(word))
        } else {
            None
        }
    }

    /// Adds the first of the constraints that holds in the samples. Returns whether there was one.
    pub fn adopt_first(&mut self, constraints: Vec<Constraint>) -> bool {
        let Some(constraint) = first_holding(self.spec, constraints, self.samples) else {
            return false;
        };
        self.add_rule(constraint);
        true
    }

    /// Adds all the constraints that hold in the samples, and returns how many did.
    pub fn adopt_all(&mut self, constraints: Vec<Constraint>) -> usize {
        let adopted = self.keep_holding(constraints);
        let count = adopted.len();
        for constraint in adopted {
            self.add_rule(constraint);
        }
        count
    }

    /// Returns those of the constraints that hold in all the samples.
    pub fn keep_holding(&self, constraints: Vec<Constraint>) -> Vec<Constraint> {
        if constraints.is_empty() {
            return constraints;
        }
        let holds = hold_in_samples(self.spec, &constraints, self.samples);
        constraints
            .into_iter()
            .zip(holds)
            .filter_map(|(constraint, holds)| holds.then_some(constraint))
            .collect()
    }

    /// Adds the constraint as a stated rule, in the place of any rule that it supersedes.
    fn add_rule(&mut self, constraint: Constraint) {
        let rules = &mut self.spec.rules;
        if let Some(old) = rules
            .iter_mut()
            .find(|old| supersedes(&constraint, &old.constraint))
        {
            *old = Rule::stated(constraint);
            return;
        }
        // The length of a word goes right after its alphabet, so that the two print as one rule.
        let alphabet_position = rules.iter().position(|rule| match rule.constraint {
            Constraint::Matches(word, _) => fixes_length_of(&constraint, word),
            _ => false,
        });
        match alphabet_position {
            Some(position) => rules.insert(position + 1, Rule::stated(constraint)),
            None => rules.push(Rule::stated(constraint)),
        }
    }
}

/// Whether `new` takes the place of `old`, and is not added beside it.
fn supersedes(new: &Constraint, old: &Constraint) -> bool {
    match (new, old) {
        (Constraint::Matches(new, _), Constraint::Matches(old, _))
        | (Constraint::Real(new, _), Constraint::Real(old, _)) => new == old,
        (Constraint::Graph(new), Constraint::Graph(old)) => new.ends == old.ends,
        (Constraint::Chain(new), Constraint::Chain(old)) => new == old || raises_limit(new, old),
        _ => new == old,
    }
}

/// Whether `new` is like `1 <= n <= 1000` where `old` is `1 <= n <= 10`. Limits that are given
/// again are those of a larger subtask.
fn raises_limit(new: &Chain, old: &Chain) -> bool {
    let ([new_low, new_middle, new_high], [old_low, old_middle, old_high]) =
        (&new.groups[..], &old.groups[..])
    else {
        return false;
    };
    if new_low != old_low || new_middle != old_middle {
        return false;
    }
    match (new_high[0].constant(), old_high[0].constant()) {
        (Some(new_limit), Some(old_limit)) => new_limit > old_limit,
        _ => false,
    }
}

/// Whether the constraint is like `|word| = n`.
fn fixes_length_of(constraint: &Constraint, word: Variable) -> bool {
    let Constraint::Chain(chain) = constraint else {
        return false;
    };
    chain.relations == [Relation::Equal] && chain.groups[0] == [Expr::size_of(word)]
}
