//! Infers a spec from sample inputs, and from a statement if there is one.
//!
//! A *spec* describes a problem's input. It has a *layout*, such as `n` and then `a[n]`, and
//! *rules*, such as `1 <= n <= 100`. A *word* is a variable whose values are strings.
//!
//! 1. `follow/` follows the statement's description of the layout through the samples.
//!    `optional_fields.rs` gives forms to a line whose last value is sometimes missing.
//! 2. If there is none, or it does not fit, `layout/` finds the layouts that fit the samples alone.
//!    `candidate.rs` rates each, once `naming.rs` has given its variables the statement's names.
//! 3. `bind/` adds the statement's rules, if the samples keep to them.
//! 4. `guess.rs` fills what is left open with guesses from the samples.
//!
//! The steps share three helpers. `walk.rs` steps through a sample by a layout, `observe.rs`
//! collects each variable's tokens and range, and `trial.rs` tries a rule on the samples.

mod bind;
mod candidate;
mod follow;
mod guess;
mod layout;
mod naming;
mod observe;
mod optional_fields;
mod trial;
mod walk;

use std::collections::BTreeMap;

use super::constraints::test_count;
use super::observation::Observation;
use super::read::first_violation;
use super::spec::{Constraint, Expr, Item, Rule, Spec, Variable};
use super::statement::{Ending, Holds, StatedLayout, Statement};
use super::text::Text;
use bind::Binder;
use candidate::{AnswerLength, Candidate, answer_lengths, has_tests};
use follow::follow_statement;
use guess::{Guesser, StatedKind};
pub use layout::LayoutMismatch;
use layout::find_layouts;
use naming::name_the_rest;
use observe::observe;
use optional_fields::with_optional_field;
use trial::drop_impossible_guess;
use walk::Sample;

/// A spec that has its layout and its names, but no rules yet.
struct NamedLayout {
    spec: Spec,
    /// For each variable, the index of its declaration in the statement, if it has one.
    sources: Vec<Option<usize>>,
    /// Whether the input is a count and then that many tests that stand alone.
    has_tests: bool,
}

/// Infers the spec of some inputs. `answer_lines[i]` is how many lines the expected output for
/// `inputs[i]` has, if that is known. Fails if no layout fits all the inputs.
pub fn infer_spec(
    inputs: &[Text],
    answer_lines: &[Option<usize>],
    statement: &Statement,
) -> Result<Spec, LayoutMismatch> {
    let mut samples: Vec<Sample> = inputs.iter().map(Sample::of).collect();
    let answers = answer_lengths(&samples, answer_lines);
    let stated = &statement.layout;
    let layout = match layout_up_to_sentinel(&mut samples, &answers, stated) {
        Some(layout) => layout,
        None => match layout_by_statement(&samples, &answers, stated) {
            Some(layout) => layout,
            None => layout_by_samples(&samples, &answers, stated)?,
        },
    };
    Ok(with_rules(layout, &samples, statement))
}

/// Finds the layout of an input that ends with a special line, such as `0 0`. If there is one, that
/// line is taken off the `samples`.
fn layout_up_to_sentinel(
    samples: &mut Vec<Sample>,
    answers: &[AnswerLength],
    stated: &StatedLayout,
) -> Option<NamedLayout> {
    if stated.ending != Ending::Sentinel {
        return None;
    }
    let sentinel = samples.first()?.lines.last()?.tokens;
    let mut shortened = samples.clone();
    for sample in &mut shortened {
        sample.lines.pop_if(|last| last.tokens == sentinel)?;
    }
    let mut layout = layout_by_statement(&shortened, answers, stated)?;
    let Some(Item::Repeat(None, body)) = layout.spec.layout.pop() else {
        return None;
    };
    layout
        .spec
        .layout
        .push(Item::Until(sentinel.to_vec(), body));
    // A sample may have the same line earlier too, or a token that a spec cannot quote.
    let spec = Spec::parse(&layout.spec.to_string(), "").ok()?;
    if samples.iter().any(|sample| {
        first_violation(&spec, sample.text).is_some_and(|violation| violation.token.is_none())
    }) {
        return None;
    }
    *samples = shortened;
    Some(layout)
}

fn layout_by_statement(
    samples: &[Sample],
    answers: &[AnswerLength],
    stated: &StatedLayout,
) -> Option<NamedLayout> {
    let followed = follow_statement(stated, samples)?;
    let name_of =
        |source: &Option<usize>| source.map(|source| stated.declarations[source].name.clone());
    let mut spec = Spec {
        names: followed
            .sources
            .iter()
            .map(|source| name_of(source).unwrap_or_default())
            .collect(),
        layout: followed.items,
        ..Spec::default()
    };
    let has_tests = has_tests(&spec.layout, answers, stated);
    let observations = observe(&spec, samples);
    name_the_rest(&mut spec, &observations, has_tests);
    // A name or a tag from the statement may be one that a spec cannot hold.
    let reread = Spec::parse(&spec.to_string(), "").ok()?;
    if reread != spec {
        return None;
    }
    let with_forms = with_optional_field(&spec, samples).unwrap_or(reread);
    let source_of = |name: &String| followed.sources[spec.find_variable(name).ok()?];
    Some(NamedLayout {
        sources: with_forms.names.iter().map(source_of).collect(),
        spec: with_forms,
        has_tests,
    })
}

fn layout_by_samples(
    samples: &[Sample],
    answers: &[AnswerLength],
    stated: &StatedLayout,
) -> Result<NamedLayout, LayoutMismatch> {
    let candidates = find_layouts(samples)?
        .into_iter()
        .map(|layout| Candidate::new(layout, samples, answers, stated));
    let Candidate {
        mut spec,
        has_tests,
        stated_names,
        ..
    } = candidates
        .min_by_key(|candidate| candidate.cost)
        .ok_or(LayoutMismatch::default())?;
    // A last `repeat 3`, whose count only the samples gave, then becomes `repeat *`.
    if stated.ending == Ending::EndOfFile
        && let Some(Item::Repeat(count, _)) = spec.layout.last_mut()
        && matches!(count, Some(Expr::Number(_)))
    {
        *count = None;
    }
    // Printing and parsing the spec merges the variables that have the same name in several forms
    // of a line, as `x` has in `1 i x` and `2 x`.
    spec = Spec::parse(&spec.to_string(), "").map_err(|_| LayoutMismatch::default())?;
    let source_of = |name: &String| {
        let source = stated
            .declarations
            .iter()
            .position(|declaration| declaration.name == *name)?;
        stated_names.contains(name).then_some(source)
    };
    let sources: Vec<Option<usize>> = spec.names.iter().map(source_of).collect();
    let has_plain_count = observe(&spec, samples)
        .iter()
        .any(|observed| matches!(observed.column_length, Some(Expr::Number(_))));
    if has_plain_count {
        spec.remarks.push("a count that is a plain number was taken from the cases; if it can vary, write `*` in its place".to_owned());
    }
    Ok(NamedLayout {
        spec,
        sources,
        has_tests,
    })
}

/// Adds the statement's rules to a layout, and guesses what they leave open.
fn with_rules(layout: NamedLayout, samples: &[Sample], statement: &Statement) -> Spec {
    let NamedLayout {
        mut spec,
        sources,
        has_tests,
    } = layout;
    // A count that is called `t` counts tests with no rule, so only a guess needs one.
    let is_guess = !statement.layout.has_tests;
    let is_implied = spec.test_count().is_some();
    if (has_tests && !is_implied) || (is_implied && is_guess) {
        spec.rules.push(Rule {
            constraint: test_count::constraint(0),
            is_guess,
        });
    }
    let has_statement = !statement.sentences.is_empty();
    let observations = &observe(&spec, samples);
    let stated_kinds: Vec<StatedKind> = sources
        .iter()
        .zip(observations)
        .map(|(&source, observed)| stated_kind(source, observed, &statement.layout))
        .collect();
    // Which variables are words or reals is settled first, since that decides whether a stated
    // `|x| <= 9` is about a length or an absolute value.
    Guesser {
        spec: &mut spec,
        observations,
        samples,
        has_statement,
    }
    .guess_token_kinds(&stated_kinds);
    if has_statement {
        Binder {
            spec: &mut spec,
            observations,
            samples,
            statement,
            sources: &sources,
            outcomes: BTreeMap::new(),
        }
        .bind_all_claims();
        drop_unlikely_test_count(&mut spec);
    }
    Guesser {
        spec: &mut spec,
        observations,
        samples,
        has_statement,
    }
    .guess_unstated();
    if has_statement {
        drop_impossible_guess(&mut spec);
    }
    spec.remarks.splice(..0, statement.remarks.iter().cloned());
    spec
}

/// Looks up whether the statement takes a variable for a string or for a number.
fn stated_kind(source: Option<usize>, observed: &Observation, stated: &StatedLayout) -> StatedKind {
    let Some(declaration) = source.map(|source| &stated.declarations[source]) else {
        return StatedKind::default();
    };
    // "n digits" with spaces between them are numbers.
    let are_characters = declaration.holds == Holds::Characters && !observed.is_array;
    // The bounds of "n digits a_i" are those of each digit.
    let has_long_token = observed.tokens.iter().any(|token| token.len() > 1);
    let is_word = declaration.holds == Holds::Word || are_characters;
    StatedKind {
        is_word: (is_word && !declaration.is_bounded) || (are_characters && has_long_token),
        is_number: declaration.is_bounded,
    }
}

/// Takes back the guess that the first number counts independent tests, if that number bounds
/// another, as a count of vertices does.
fn drop_unlikely_test_count(spec: &mut Spec) {
    let bounds_another = spec.rules.iter().any(|rule| {
        let Constraint::Chain(chain) = &rule.constraint else {
            return false;
        };
        let variables: Vec<Variable> = chain
            .groups
            .iter()
            .flatten()
            .flat_map(Expr::variables)
            .collect();
        let is_limit = chain.groups.last().is_some_and(|top| top[0].mentions(0));
        is_limit && variables.iter().any(|&variable| variable != 0)
    });
    // A count that is called `t` counts tests even with no rule, so its guess stays marked.
    if bounds_another && !spec.names[0].eq_ignore_ascii_case("t") {
        spec.rules
            .retain(|rule| *rule != Rule::guess(test_count::constraint(0)));
    }
}
