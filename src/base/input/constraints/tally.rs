//! The input rules that count: `a has at most 100 values`, `a has at least 1 value > 0` and
//! `s has exactly 1 of [S]`, each perhaps `in the table`. Such a rule is called a *tally*.
//!
//! Values are counted in a *column*, which is one array or one `repeat`, and characters in one
//! *word*, which is a string. A *table* is all the rows of a matrix or a grid.

use fastrand::Rng;

use super::pattern::{class_text, parse_class};
use super::support::{
    ColumnFault, RuleSummary, Sentence, SentenceNotation, comparison_text, find_sign,
    parse_comparison,
};
use crate::error::{Result, bail};
use crate::input::bounds::{Bounds, Link};
use crate::input::known::Known;
use crate::input::sequence_rule::{Addend, RunningTotal, Scope, SequenceRule, count_in_class};
use crate::input::spec::number::{Number, ONE, Range};
use crate::input::spec::{
    Comparison, Constraint, Counted, Expr, Leaf, Operator, Sign, Spec, Tally, Variable,
};

pub const NOTATION: SentenceNotation = SentenceNotation {
    phrases: &[],
    parse,
};

pub fn summary() -> RuleSummary<'static> {
    RuleSummary::NONE
}

fn parse(sentence: &Sentence) -> Result<Vec<Constraint>> {
    let spec = sentence.spec;
    let (variable, sign, words) = match (sentence.subjects, sentence.predicate) {
        (&[variable], ["at", "least", words @ ..]) => (variable, Sign::AtLeast, words),
        (&[variable], ["at", "most", words @ ..]) => (variable, Sign::AtMost, words),
        (&[variable], ["exactly", words @ ..]) => (variable, Sign::Equal, words),
        _ => return Ok(Vec::new()),
    };
    let without_suffix = words.strip_suffix(&["in", "the", "table"]);
    let is_in_table = without_suffix.is_some();
    let words = without_suffix.unwrap_or(words);
    // The first word is part of the amount, even if that is a variable called `values`.
    let is_noun = |index: &usize| ["value", "values", "of"].contains(&words[*index]);
    let noun = (1..words.len()).find(is_noun).unwrap_or(words.len());
    let Some(counted) = parse_counted(spec, variable, &words[noun..])? else {
        bail!(
            "cannot read what the rule counts",
            help = "write `a has at most 100 values`, `a has at least 1 value > 0` or `s has exactly 1 of [S]`"
        );
    };
    let bound = spec.parse_expr(&words[..noun].join(" "))?;
    spec.check_comes_before(&bound, variable)?;
    if is_in_table || !matches!(counted, Counted::Characters(_)) {
        spec.check_is_repeated(variable)?;
    }
    Ok(vec![Constraint::Tally(Tally {
        variable,
        amount: Comparison { sign, bound },
        counted,
        is_in_table,
    })])
}

/// Parses `values`, `values > 0` or `of [1-9]`. Returns `None` for anything else.
fn parse_counted(spec: &Spec, variable: Variable, words: &[&str]) -> Result<Option<Counted>> {
    let Some((&noun, rest)) = words.split_first() else {
        return Ok(None);
    };
    let rest = rest.join(" ");
    if noun == "of" {
        let mut unread = rest.strip_prefix('[').unwrap_or("").chars();
        let class = parse_class(&mut unread, spec.spaces_in(variable));
        return Ok(class
            .filter(|_| unread.next().is_none())
            .map(Counted::Characters));
    }
    match find_sign(&rest) {
        Some(signed) if signed.before.is_empty() => {
            let comparison = parse_comparison(spec, &signed)?;
            spec.check_comes_before(&comparison.bound, variable)?;
            Ok(Some(Counted::ValuesThat(comparison)))
        }
        _ => Ok(rest.is_empty().then_some(Counted::Values)),
    }
}

pub fn text(tally: &Tally, names: &[String]) -> String {
    let limit = match tally.amount.sign {
        Sign::AtLeast | Sign::Above => "at least",
        Sign::AtMost | Sign::Below => "at most",
        Sign::Equal | Sign::Unequal => "exactly",
    };
    let amount = tally.amount.bound.text(names);
    let values = if amount == "1" { "value" } else { "values" };
    let counted = match &tally.counted {
        Counted::Values => values.to_owned(),
        Counted::ValuesThat(comparison) => {
            format!("{values} {}", comparison_text(comparison, names))
        }
        Counted::Characters(class) => format!("of {}", class_text(class)),
    };
    let suffix = if tally.is_in_table {
        " in the table"
    } else {
        ""
    };
    format!(
        "{} has {limit} {amount} {counted}{suffix}",
        names[tally.variable]
    )
}

/// Returns the values that the count runs over, or `None` if it is within one word.
pub fn scope_of(tally: &Tally, bounds: &Bounds) -> Option<Scope> {
    match (&tally.counted, tally.is_in_table) {
        (Counted::Characters(_), false) => None,
        (Counted::Characters(_), true) => Some(bounds.cell_scope(tally.variable)),
        (_, false) => Some(Scope::Column),
        (_, true) => Some(bounds.table_scope(tally.variable)),
    }
}

pub fn add_bounds<'a>(tally: &'a Tally, rule: usize, bounds: &mut Bounds<'a>) {
    let variable = tally.variable;
    let addend = match &tally.counted {
        Counted::Values => Addend::One,
        Counted::ValuesThat(comparison) => Addend::OneIf(comparison.link(Expr::Variable(variable))),
        Counted::Characters(class) => {
            bounds.facts[variable].token_rules.push(rule);
            Addend::Characters(class)
        }
    };
    if let Some(scope) = scope_of(tally, bounds) {
        bounds.add_sequence_rule(rule, variable, scope);
        bounds.facts[variable].running_totals.push(RunningTotal {
            rule,
            scope,
            addend,
            limit: Some(&tally.amount),
        });
    }
}

/// Makes the generator choose sizes that leave room for the count. It needs the other rules' links.
pub fn add_implied_links(tally: &Tally, bounds: &mut Bounds) {
    let counts_all = tally.counted == Counted::Values && !bounds.facts[tally.variable].is_optional;
    for available in available_counts(tally, bounds) {
        bounds.add_later_sizes(&tally.amount.bound, &available);
        if counts_all {
            bounds.links.push(tally.amount.link(available));
        } else if tally.amount.sign != Sign::AtMost {
            bounds
                .links
                .push(Link::implied(tally.amount.bound.clone(), available));
        }
    }
}

/// Lists formulas for how many values or characters there are to count.
fn available_counts(tally: &Tally, bounds: &Bounds) -> Vec<Expr> {
    let variable = tally.variable;
    let facts = &bounds.facts[variable];
    let mut counts: Vec<Expr> = facts.column_lengths.iter().copied().cloned().collect();
    let scope = scope_of(tally, bounds);
    let mut factors: Vec<Option<Expr>> = Vec::new();
    if scope == Some(Scope::Table) {
        factors.push(
            facts
                .row_count
                .cloned()
                .filter(|_| bounds.is_rectangular(variable)),
        );
    }
    if matches!(tally.counted, Counted::Characters(_)) {
        let length = bounds.equal_of(&Expr::size_of(variable));
        if scope.is_none() {
            return length
                .into_iter()
                .chain(facts.is_word.then(|| Expr::size_of(variable)))
                .collect();
        }
        factors.push(length.filter(|length| bounds.is_fixed_for(length, facts.depth)));
    }
    for factor in factors {
        let product = |count: Expr| Some(count.with(Operator::Times, factor.clone()?));
        counts = counts.into_iter().filter_map(product).collect();
    }
    counts
}

/// Checks a count within one word. Any other count allows every word.
pub fn accepts_word(tally: &Tally, word: &str, leaf_range: &dyn Fn(Leaf) -> Range) -> bool {
    let (Counted::Characters(class), false) = (&tally.counted, tally.is_in_table) else {
        return true;
    };
    let count = count_in_class(word, class) as Number * ONE;
    tally.amount.holds_for(count, leaf_range) == Some(true)
}

pub fn check_sequence(tally: &Tally, ended: &SequenceRule, known: &Known) -> Option<ColumnFault> {
    let count = known.totals[ended.rule];
    let holds = tally
        .amount
        .holds_for(count, &|leaf| known.range_assuming_nothing(leaf));
    let values = known.values_in(ended.variable, ended.scope);
    (holds != Some(true))
        .then(|| ColumnFault::at_end(values, format!("the count is {}", count / ONE)))
}

/// What is left of a count while its values or characters are generated one by one.
#[derive(Clone, Copy)]
pub struct Quota {
    /// How many more have to be counted.
    needed: i128,
    /// How many more may be.
    allowed: i128,
    /// How many are still to be generated, with the next one.
    left: i128,
}

impl Quota {
    /// `amounts` are the counts that the rule allows, and `so_far` is the count up to here.
    pub fn new(amounts: Range, so_far: Number, left: usize) -> Self {
        Self {
            needed: ((amounts.low - so_far) / ONE).max(0),
            allowed: (amounts.high - so_far) / ONE,
            left: left as i128,
        }
    }

    /// Tells whether the next one has to be counted or must not be, if there is no choice.
    pub fn forced(self) -> Option<bool> {
        if self.allowed <= 0 {
            Some(false)
        } else {
            (self.needed >= self.left).then_some(true)
        }
    }

    /// Decides whether the next one is counted, so that those that are end up evenly spread.
    /// Returns `None` if it may be either.
    pub fn decide(self, random: &mut Rng) -> Option<bool> {
        self.forced().or_else(|| {
            let drawn = random.i128(0..self.left);
            let is_free = (self.needed..self.allowed).contains(&drawn);
            (!is_free).then_some(drawn < self.needed)
        })
    }

    /// Returns the quota for characters that come in pairs, as those of a palindrome do. An odd one
    /// is left for the middle.
    pub fn in_pairs(self) -> Self {
        Self {
            needed: (self.needed + 1 - self.left % 2) / 2,
            allowed: self.allowed / 2,
            left: self.left / 2,
        }
    }

    /// Moves on past the next one.
    pub fn record(&mut self, is_counted: bool) {
        self.needed = (self.needed - i128::from(is_counted)).max(0);
        self.allowed -= i128::from(is_counted);
        self.left -= 1;
    }
}
