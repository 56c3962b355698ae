//! Infers a spec from sample inputs, and from a statement if there is one.
//!
//! 1. `layout/` finds the layouts that fit the samples.
//! 2. `candidate.rs` names their variables after the statement, and the likeliest one is kept.
//! 3. `stated/` and `phrases/` add the statement's rules, if the samples keep to them.
//! 4. `guess.rs` fills what is left open with guesses from the samples.

mod candidate;
mod guess;
mod layout;
mod naming;
mod observe;
mod phrases;
mod stated;
mod trial;
mod walk;

use super::bounds::Bounds;
use super::constraints::test_count;
use super::spec::{Expr, Item, Rule, Spec};
use super::statement::{END_OF_FILE, Statement};
use super::text::Text;
use candidate::{Candidate, answer_lengths};
use guess::{Guesser, StatedKind};
pub use layout::LayoutMismatch;
use layout::find_layouts;
use observe::observe;
use stated::RuleBinder;
use walk::Sample;

/// Infers the spec of some inputs. `answer_lines` says of each how many lines its answer has, if
/// that is known.
pub fn infer_spec(
    inputs: &[Text],
    answer_lines: &[Option<usize>],
    statement: &Statement,
) -> Result<Spec, LayoutMismatch> {
    let samples: Vec<Sample> = inputs.iter().map(Sample::of).collect();
    let answers = answer_lengths(&samples, answer_lines);
    let likeliest = find_layouts(&samples)?
        .into_iter()
        .map(|layout| Candidate::new(layout, &samples, &answers, statement))
        .min_by_key(|candidate| candidate.cost);
    let Some(mut spec) = likeliest.and_then(|candidate| settle_layout(candidate, statement)) else {
        return Err(LayoutMismatch::default());
    };
    add_rules(&mut spec, &samples, statement);
    Ok(spec)
}

/// Makes the chosen layout into a spec. Returns `None` if the notation cannot express it.
fn settle_layout(candidate: Candidate, statement: &Statement) -> Option<Spec> {
    let mut spec = candidate.spec;
    if statement
        .clauses
        .iter()
        .any(|clause| clause.has(END_OF_FILE))
        && let Some(Item::Repeat(count, _)) = spec.layout.last_mut()
        && matches!(count, Some(Expr::Number(_)))
    {
        *count = None;
    }
    // Reading the spec back makes one variable of those that have one name in several forms.
    spec = Spec::parse(&spec.to_string(), "").ok()?;
    if let Some(variable) = candidate.test_count
        && spec.test_count().is_none()
    {
        spec.rules.push(Rule {
            constraint: test_count::constraint(variable),
            is_guess: !statement.has_tests,
        });
    }
    Some(spec)
}

fn add_rules(spec: &mut Spec, samples: &[Sample], statement: &Statement) {
    let observations = &observe(spec, samples);
    let stated_kinds: Vec<StatedKind> = spec
        .names
        .iter()
        .map(|name| stated_kind(name, statement))
        .collect();
    // Kinds come first, since they decide what a stated bound is about.
    Guesser {
        spec,
        observations,
        samples,
    }
    .guess_token_kinds(&stated_kinds);
    RuleBinder {
        spec,
        observations,
        samples,
        statement,
    }
    .bind_all_clauses();
    if !statement.clauses.is_empty() {
        list_missing_ranges(spec);
    }
    Guesser {
        spec,
        observations,
        samples,
    }
    .guess_unstated();

    spec.remarks.clone_from(&statement.remarks);
    if observations
        .iter()
        .any(|observed| matches!(observed.column_length, Some(Expr::Number(_))))
    {
        spec.remarks
            .push("a count that is a plain number was taken from the cases; if it can vary, write `*` in its place".to_owned());
    }
}

fn stated_kind(name: &str, statement: &Statement) -> StatedKind {
    match statement.names.iter().find(|stated| stated.text == name) {
        Some(stated) => StatedKind {
            is_word: stated.is_word,
            is_number: stated.is_bounded,
        },
        None => StatedKind::default(),
    }
}

/// Tells the user of the numbers for which the statement gave no upper bound that could be read.
fn list_missing_ranges(spec: &mut Spec) {
    let bounds = Bounds::of(spec);
    let mut unbounded: Vec<&str> = Vec::new();
    for (name, facts) in spec.names.iter().zip(&bounds.facts) {
        if !facts.is_word && !facts.range.has_top() {
            unbounded.push(name);
        }
    }
    if !unbounded.is_empty() {
        let names = unbounded.join(", ");
        spec.unchecked.push(format!(
            "the range of {names}, which was not found in the statement"
        ));
    }
}
