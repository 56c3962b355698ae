//! Tries constraints, such as `1 <= n <= 100`, on the sample inputs. A constraint becomes a rule of
//! the spec only if every sample keeps to it, whether it was read in the statement or guessed.

use super::walk::Sample;
use crate::input::bounds::Bounds;
use crate::input::generate::{GenerateOptions, Scale, generates_at_size};
use crate::input::read::read;
use crate::input::spec::{Constraint, Property, Rule, Spec};

/// A guess is kept only if inputs of these sizes can be generated with it.
const TRIAL_SIZES: [u64; 3] = [4, 10, 30];

/// Tells of each constraint whether it holds in all the samples. The rules that the spec has
/// already are ignored, except those that say which variables are strings or reals, since reading
/// needs them, and those that exempt a diagonal from the bounds.
pub fn hold_in_samples(spec: &Spec, constraints: &[Constraint], samples: &[Sample]) -> Vec<bool> {
    let token_kinds = spec
        .rules
        .iter()
        .map(|rule| &rule.constraint)
        .filter(|constraint| {
            constraint.summary().decides_token_kind
                || matches!(constraint, Constraint::Is(_, Property::ZeroDiagonal))
        });
    // As guesses, the rules cannot stop a sample from being read to its end.
    let rules: Vec<Rule> = constraints
        .iter()
        .chain(token_kinds)
        .cloned()
        .map(Rule::guess)
        .collect();
    let trial = Spec {
        rules,
        ..spec.clone()
    };
    let bounds = Bounds::without_narrowing(&trial);
    let mut holds = vec![true; constraints.len()];
    for sample in samples {
        let Ok(parsed) = read(&bounds, sample.text) else {
            return vec![false; constraints.len()];
        };
        // There is one entry for each rule, and the constraints on trial are the first rules.
        for (holds, violation) in holds.iter_mut().zip(&parsed.violations) {
            *holds &= violation.is_none();
        }
    }
    holds
}

/// Returns the first of the constraints that holds in all the samples.
pub fn first_holding(
    spec: &Spec,
    mut constraints: Vec<Constraint>,
    samples: &[Sample],
) -> Option<Constraint> {
    if constraints.is_empty() {
        return None;
    }
    let first = hold_in_samples(spec, &constraints, samples)
        .iter()
        .position(|&holds| holds)?;
    Some(constraints.swap_remove(first))
}

pub fn can_generate(spec: &Spec) -> bool {
    let bounds = Bounds::of(spec);
    TRIAL_SIZES.into_iter().all(|size| {
        let options = GenerateOptions {
            seed: size,
            size,
            max_value: None,
            scale: Scale::Varied,
        };
        generates_at_size(&bounds, options)
    })
}

/// If no input can be generated, removes the latest guess without which one can.
pub fn drop_impossible_guess(spec: &mut Spec) {
    if can_generate(spec) {
        return;
    }
    for index in (0..spec.rules.len()).rev() {
        let rule = &spec.rules[index];
        if rule.is_guess && !rule.constraint.summary().decides_token_kind {
            let guess = spec.rules.remove(index);
            if can_generate(spec) {
                return;
            }
            spec.rules.insert(index, guess);
        }
    }
    spec.remarks
        .push("the generator may find no input that keeps to all these rules".to_owned());
}
