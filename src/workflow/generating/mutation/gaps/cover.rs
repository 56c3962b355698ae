//! Chooses few inputs that together catch all the wrong *mutants*, the versions of a solution with
//! one edit. A *trial* is an input with its answer, and a mutant's *proof* is one that it fails on.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use super::findings::Finding;
use super::survivors::Survivors;
use crate::error::Result;
use crate::verdict::Verdict;
use crate::workflow::generating::mutation::building::Mutant;
use crate::workflow::generating::mutation::context::MutationContext;
use crate::workflow::generating::mutation::input_pool::InputPool;
use crate::workflow::generating::mutation::running::Patience;
use crate::workflow::generating::mutation::trial::Trial;

/// Beside the proofs, this many other inputs are tried, since a larger one may catch many mutants.
const MAX_OTHER_TRIALS: usize = 24;
const MAX_OTHER_TRIAL_BYTES: u64 = 2 << 10;
/// Inputs are tried until this many times the whole time has passed. Later ones count only for the
/// mutants that they are the proofs of.
const COVER_SHARE: f64 = 1.25;

struct Candidate {
    trial: Trial,
    /// The positions of the mutants that it is known to catch.
    caught: BTreeSet<usize>,
}

pub fn fewest_catching_trials(
    survivors: &Survivors,
    findings: &[Finding],
    pool: &InputPool,
) -> Result<Vec<Trial>> {
    let mut mutants: Vec<&Mutant> = Vec::new();
    let mut candidates: Vec<Candidate> = Vec::new();
    for finding in findings {
        if let Some(proof) = &finding.proof {
            add_proof(
                &mut candidates,
                Trial::generated(&proof.sample),
                mutants.len(),
            );
            mutants.push(&finding.real);
        }
    }
    for survivor in &survivors.found {
        if let Some(proof) = &survivor.proof {
            add_proof(&mut candidates, proof.clone(), mutants.len());
            mutants.push(&survivor.mutant);
        }
    }
    let mut others: Vec<&Trial> = pool.blocks().iter().flatten().collect();
    others.retain(|trial| trial.input_bytes <= MAX_OTHER_TRIAL_BYTES);
    others.sort_by_key(|trial| Reverse(trial.input_bytes));
    // They are taken at even steps from the larger half.
    let spacing = others.len().div_ceil(2 * MAX_OTHER_TRIALS).max(1);
    for trial in others.into_iter().step_by(spacing).take(MAX_OTHER_TRIALS) {
        candidates.push(Candidate {
            trial: trial.clone(),
            caught: BTreeSet::new(),
        });
    }

    let outcome = find_what_each_catches(survivors.context, &mutants, &mut candidates);
    survivors.context.clock.allow_interrupt(outcome)?;
    candidates.sort_by_key(|candidate| candidate.trial.input_bytes);
    let caught: Vec<&BTreeSet<usize>> = candidates
        .iter()
        .map(|candidate| &candidate.caught)
        .collect();
    let chosen = small_cover(&caught).into_iter();
    Ok(chosen
        .map(|position| candidates[position].trial.clone())
        .collect())
}

fn add_proof(candidates: &mut Vec<Candidate>, trial: Trial, mutant: usize) {
    let input_of = |trial: &Trial| trial.sample.as_ref().map(|sample| sample.input.clone());
    match candidates
        .iter_mut()
        .find(|known| input_of(&known.trial) == input_of(&trial))
    {
        Some(known) => drop(known.caught.insert(mutant)),
        None => candidates.push(Candidate {
            trial,
            caught: BTreeSet::from([mutant]),
        }),
    }
}

fn find_what_each_catches(
    context: MutationContext,
    mutants: &[&Mutant],
    candidates: &mut [Candidate],
) -> Result<()> {
    let session = context.session;
    let positions: Vec<usize> = (0..mutants.len()).collect();
    let candidate_count = candidates.len();
    for (number, candidate) in (1..).zip(candidates) {
        if !context.clock.is_before(COVER_SHARE) {
            break;
        }
        let activity = format!("choosing cases: input {number} of {candidate_count}");
        session.progress.begin(&activity, mutants.len());
        let caught = session.map(&positions, |worker, &position| {
            if candidate.caught.contains(&position) {
                return Ok(Some(position));
            }
            let (mutant, trial) = (mutants[position], &candidate.trial);
            let verdict =
                context
                    .runner
                    .failure_by_its_edit(worker, mutant, trial, Patience::Short)?;
            // So short a time-out may not be one under the problem's limits.
            let is_caught = verdict
                .is_some_and(|verdict| verdict.blames_solution() && verdict != Verdict::TimeLimit);
            Ok(is_caught.then_some(position))
        })?;
        candidate.caught = caught.into_iter().flatten().collect();
    }
    Ok(())
}

/// Gives the positions of few sets that together have all the members of any. It takes the set that
/// adds most, again and again, and of equals the earliest. It then drops those that later ones
/// have made needless.
fn small_cover(sets: &[&BTreeSet<usize>]) -> Vec<usize> {
    let mut uncovered: BTreeSet<usize> = sets.iter().copied().flatten().copied().collect();
    let mut chosen: Vec<usize> = Vec::new();
    while !uncovered.is_empty()
        && let Some(best) = (0..sets.len())
            .rev()
            .max_by_key(|&set| sets[set].intersection(&uncovered).count())
    {
        uncovered.retain(|member| !sets[best].contains(member));
        chosen.push(best);
    }
    for set in chosen.clone() {
        let is_in_another = |member: &usize| {
            chosen
                .iter()
                .any(|&other| other != set && sets[other].contains(member))
        };
        if sets[set].iter().all(is_in_another) {
            chosen.retain(|&other| other != set);
        }
    }
    chosen.sort_unstable();
    chosen
}

#[cfg(test)]
mod tests {
    use super::*;

    fn cover_of(sets: &[&[usize]]) -> Vec<usize> {
        let sets: Vec<BTreeSet<usize>> = sets
            .iter()
            .map(|set| set.iter().copied().collect())
            .collect();
        small_cover(&sets.iter().collect::<Vec<_>>())
    }

    #[test]
    fn of_equal_sets_the_earliest_is_taken() {
        assert_eq!(cover_of(&[&[1], &[1, 2], &[1, 2], &[]]), [1]);
    }

    #[test]
    fn a_set_that_later_ones_make_needless_is_dropped() {
        assert_eq!(cover_of(&[&[2, 3, 4, 5], &[1, 2, 3], &[4, 5, 6]]), [1, 2]);
    }
}
