//! Makes the list of a problem statement's variables from all their mentions, with what is said of
//! each.
//!
//! A mention *declares* a variable if it introduces it as part of the input: "contains an integer
//! n". A *clause* is about one sentence, a *chain* is a formula such as `1 <= l <= r <= n`, and a
//! *series* is an array that is written out, as in `a_1, ..., a_n`.

use std::collections::BTreeSet;

use super::clause::Clause;
use super::mentions::Mention;
use super::prose::{base_name, subscript};
use super::series::Series;
use crate::input::spec::formula::tokens;
use crate::input::spec::number::{Number, Range};
use crate::input::spec::{Chain, Expr, Relation};

/// No real input has more variables. Any further names are ignored.
const MAX_NAMES: usize = 40;
/// A constraint with one of these words is about strings: "S is a string of length N".
const ABOUT_STRINGS: &[&str] = &["string", "consist", "length"];
/// The subject of such a constraint ends at the first of these: "S and T consist of digits".
const AFTER_SUBJECT: &[&str] = &[" of length", " consist", " is ", " are "];

/// A variable as the statement describes it.
#[derive(Clone)]
pub struct Name {
    /// The name that it gets in a spec: `a` for `a_i`, and `x1` for the `x_1` of `x_1 y_1 x_2 y_2`.
    pub text: String,
    /// Whether it is written with a subscript, and so has many values.
    pub is_series: bool,
    /// Whether it is a string and not a number.
    pub is_word: bool,
    /// Whether it is declared, and not just used.
    pub is_declared: bool,
    /// Whether its value is in some inequality.
    pub is_bounded: bool,
    /// The values that those inequalities allow.
    pub range: Range,
    /// How many values it has: `n` for "n integers a_i".
    pub count: Option<Expr<String>>,
    /// The subscript of its first value: 0 for `a_0, ..., a_{n-1}`.
    pub first_index: Option<i128>,
}

/// Lists the variables, in the order in which they are declared.
pub fn collect_names(mentions: &[Mention], series: &[Series], clauses: &[Clause]) -> Vec<Name> {
    let spelling = Spelling::of(mentions);
    let mut names = distinct_names(mentions, series, &spelling);
    for clause in clauses {
        mark_strings(&mut names, clause);
        for chain in &clause.chains {
            apply_bounds(&mut names, chain, &spelling);
        }
    }
    // Whatever is compared with numbers is a number, however the prose was read.
    for name in &mut names {
        if name.is_bounded {
            name.is_word = false;
        }
    }
    names
}

/// Decides which written names are one variable.
///
/// Usually `a_1` and `a_i` are both the array `a`. But `x_1 y_1 x_2 y_2`, with no dots after them,
/// are four *numbered* variables, and `x_i` then stands for both `x1` and `x2`.
struct Spelling<'a> {
    /// The base names, such as `x`, whose declared subscripts are all numbers.
    numbered_bases: BTreeSet<&'a str>,
}

impl<'a> Spelling<'a> {
    fn of(mentions: &'a [Mention]) -> Self {
        let mut numbered_bases: BTreeSet<&str> = BTreeSet::new();
        let mut array_bases: BTreeSet<&str> = BTreeSet::new();
        for mention in mentions {
            if !mention.is_declaring || !mention.name.contains('_') {
                continue;
            }
            if has_numeric_subscript(&mention.name) {
                numbered_bases.insert(base_name(&mention.name));
            } else {
                array_bases.insert(base_name(&mention.name));
            }
        }
        numbered_bases.retain(|base| !array_bases.contains(base));
        Self { numbered_bases }
    }

    fn has_numbered_base(&self, written: &str) -> bool {
        self.numbered_bases.contains(base_name(written))
    }

    /// Returns the `Name::text` of the variable that `written` belongs to.
    fn variable_name(&self, written: &str) -> String {
        if self.has_numbered_base(written) && has_numeric_subscript(written) {
            format!("{}{}", base_name(written), subscript(written))
        } else {
            base_name(written).to_owned()
        }
    }

    /// Whether a bound on `written` is a bound on `name`.
    fn refers_to(&self, written: &str, name: &Name) -> bool {
        let means_every_number = self.has_numbered_base(written) && !has_numeric_subscript(written);
        name.text == self.variable_name(written)
            || (means_every_number && name.text.starts_with(base_name(written)))
    }
}

fn has_numeric_subscript(written: &str) -> bool {
    subscript(written).parse::<u8>().is_ok()
}

/// Makes one `Name` for each variable, at its declaration, or at its first use if it has none.
fn distinct_names(mentions: &[Mention], all_series: &[Series], spelling: &Spelling) -> Vec<Name> {
    let declared: BTreeSet<String> = mentions
        .iter()
        .filter(|mention| mention.is_declaring)
        .map(|mention| spelling.variable_name(&mention.name))
        .collect();
    let mut names: Vec<Name> = Vec::new();
    for mention in mentions {
        let text = spelling.variable_name(&mention.name);
        let is_numbered = spelling.has_numbered_base(&mention.name);
        let is_index = text == "i" || text == "j";
        // A mere use adds no variable if the name is declared elsewhere, if it is an `x_i` that
        // stands for `x1` and `x2`, or if it is an index.
        if !mention.is_declaring && (declared.contains(&text) || is_numbered || is_index) {
            continue;
        }
        if names.len() >= MAX_NAMES || names.iter().any(|name| name.text == text) {
            continue;
        }
        let same_variable: Vec<&Mention> = mentions
            .iter()
            .filter(|other| spelling.variable_name(&other.name) == text)
            .collect();
        let series = all_series
            .iter()
            .find(|series| series.name == base_name(&mention.name));
        let series_count = series.and_then(|series| series.count.clone());
        names.push(Name {
            text,
            is_series: !is_numbered && same_variable.iter().any(|other| other.name.contains('_')),
            is_word: same_variable.iter().any(|other| other.is_word),
            // In a statement that declares nothing, a use is as good as a declaration.
            is_declared: mention.is_declaring || declared.is_empty(),
            is_bounded: false,
            range: Range::ALL,
            count: series_count.or_else(|| mention.count.clone()),
            first_index: series.and_then(|series| series.first_index),
        });
    }
    names
}

/// Marks the subjects of a constraint such as "S and T are strings of length N" as strings.
fn mark_strings(names: &mut [Name], clause: &Clause) {
    let describes_strings = clause.is_listed_as_guarantee
        && clause.has(ABOUT_STRINGS)
        && clause.chains.is_empty()
        && !clause.has(&["sum", "total"]);
    if !describes_strings {
        return;
    }
    let mut subject = clause.text.as_str();
    for ending in AFTER_SUBJECT {
        if let Some((before, _)) = subject.split_once(ending) {
            subject = before;
        }
    }
    let subject = tokens(subject);
    for name in names {
        if subject
            .iter()
            .any(|token| base_name(&token.text) == name.text)
        {
            name.is_word = true;
        }
    }
}

/// Gives each variable in an inequality such as `1 <= l <= r <= 100` the numbers at its two ends.
fn apply_bounds(names: &mut [Name], chain: &Chain<String>, spelling: &Spelling) {
    let is_rising = chain
        .relations
        .iter()
        .all(|relation| matches!(relation, Relation::Below | Relation::AtMost));
    if !is_rising {
        return;
    }
    let low = chain.groups.first().and_then(|group| group[0].constant());
    let high = chain.groups.last().and_then(|group| group[0].constant());
    for member in chain.groups.iter().flatten() {
        for name in names.iter_mut() {
            match member {
                Expr::Variable(written) if spelling.refers_to(written, name) => {
                    name.bound(low, high);
                }
                // `1 <= |s|` is about the length of a string, where `|x| <= 9` may be about a
                // number.
                Expr::Bars(inner) => {
                    if let Expr::Variable(written) = &**inner
                        && spelling.refers_to(written, name)
                        && low.is_some_and(|low| low > 0)
                    {
                        name.is_word = true;
                    }
                }
                _ => {}
            }
        }
    }
}

impl Name {
    /// Records the ends of an inequality that the variable is in. `None` is an end that is no
    /// constant.
    fn bound(&mut self, low: Option<Number>, high: Option<Number>) {
        self.is_bounded = true;
        if let Some(high) = high {
            // Subtasks give several upper bounds, of which the largest holds for every input.
            self.range.high = if self.range.has_upper_bound() {
                high.max(self.range.high)
            } else {
                high
            };
        }
        if let Some(low) = low {
            self.range.low = low;
        }
    }
}
