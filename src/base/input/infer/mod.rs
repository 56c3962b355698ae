//! Infers a spec from sample inputs, and from a statement if there is one.
//!
//! A *spec* describes a problem's input. It has a *layout*, such as `n` and then `a[n]`, and
//! *rules*, such as `1 <= n <= 100`. A *word* is a variable whose values are strings.
//!
//! 1. `layout/` finds the layouts that fit the samples.
//! 2. `candidate.rs` rates each layout, once `naming.rs` has given its variables the statement's
//!    names. The likeliest layout is kept.
//! 3. `stated/` and `phrases/` add the statement's rules, if the samples keep to them.
//! 4. `guess.rs` fills what is left open with guesses from the samples.
//!
//! The steps share three helpers. `walk.rs` steps through a sample by a layout, `observe.rs`
//! collects each variable's tokens and range, and `trial.rs` tries a rule on the samples.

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

/// Infers the spec of some inputs. `answer_lines[i]` is how many lines the expected output for
/// `inputs[i]` has, if that is known. Fails if no layout fits all the inputs.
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

/// Makes the chosen layout into a spec. Returns `None` if it cannot be written as a spec's text.
fn settle_layout(candidate: Candidate, statement: &Statement) -> Option<Spec> {
    let mut spec = candidate.spec;
    let reads_to_end_of_file = statement
        .clauses
        .iter()
        .any(|clause| clause.has(END_OF_FILE));
    // A last `repeat 3`, whose count only the samples gave, then becomes `repeat *`.
    if reads_to_end_of_file
        && let Some(Item::Repeat(count, _)) = spec.layout.last_mut()
        && matches!(count, Some(Expr::Number(_)))
    {
        *count = None;
    }
    // Printing and parsing the spec merges the variables that have the same name in several forms
    // of a line, as `x` has in `1 i x` and `2 x`.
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

/// Adds the statement's rules to a spec that has its layout, and guesses what they leave open.
fn add_rules(spec: &mut Spec, samples: &[Sample], statement: &Statement) {
    let observations = &observe(spec, samples);
    let stated_kinds: Vec<StatedKind> = spec
        .names
        .iter()
        .map(|name| stated_kind(name, statement))
        .collect();
    // Which variables are words or reals is settled first, since that decides whether a stated
    // `|x| <= 9` is about a length or an absolute value.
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

/// Looks up whether the statement takes the variable for a string or for a number.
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
        if !facts.is_word && !facts.range.has_upper_bound() {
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
