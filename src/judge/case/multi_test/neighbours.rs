//! Tries the guess that the parts of an input are independent tests, by running those near one test
//! alone. Tests are indexed from 0, and a *division* says which lines of the answer each one has.

use std::collections::BTreeSet;

use super::division::Division;
use super::lines::Lines;
use super::trials::{Stop, Trials};

const NEIGHBOURS_ON_EACH_SIDE: usize = 3;

/// Whether the tests around this one get their answers when each is run alone. They would not
/// if they were queries on one structure.
pub fn do_neighbours_stand_alone(
    trials: &mut Trials,
    test: usize,
    answer: &Lines,
    division: &Division,
) -> Result<bool, Stop> {
    let first = test.saturating_sub(NEIGHBOURS_ON_EACH_SIDE);
    let last = (test + NEIGHBOURS_ON_EACH_SIDE).min(trials.test_count() - 1);
    let mut right_answers: BTreeSet<Vec<u8>> = BTreeSet::new();
    for neighbour in (first..=last).filter(|&neighbour| neighbour != test) {
        let alone = neighbour..neighbour + 1;
        let part = division.answer_to(answer, alone.clone());
        if trials.run_if_quick(alone.clone())?.is_some()
            && trials.judge(alone, Some(&part))?.passed()
        {
            right_answers.insert(part);
        } else if neighbour < test {
            // A later test may fail by the same bug, but no earlier one should.
            return Ok(false);
        }
    }
    // One answer may be just what every query gets from an empty structure.
    Ok(right_answers.len() > 1)
}
