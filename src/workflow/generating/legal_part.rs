//! Saves what it can of an input that a spec has made and the validator has rejected.
//!
//! The *spec* describes the input, and the *validator* is a program that may know further rules.
//! Where an input holds many tests, one illegal test spoils it, so nearly every large input would
//! be lost. The tests are therefore validated one by one.

use crate::error::Result;
use crate::input::{Bounds, MultiTestInput, Spec, Text, keeps_every_rule};
use crate::judge::{CaseJudge, Worker};
use crate::problem::Case;

/// Makes an input from the legal ones among the first `max_tried` tests of `rejected`. They are
/// repeated until the input has as many tests as before, if that is legal too. Returns `None` if
/// the input is a single test, or if no legal one is found.
pub fn with_legal_tests(
    judge: &CaseJudge,
    worker: &mut Worker,
    spec: &Spec,
    rejected: &[u8],
    max_tried: usize,
) -> Result<Option<Vec<u8>>> {
    if spec.test_count().is_none() {
        return Ok(None);
    }
    let tests = match MultiTestInput::split(spec, rejected.to_vec()) {
        Ok(tests) if tests.test_count() > 1 => tests,
        _ => return Ok(None),
    };
    let bounds = Bounds::without_narrowing(spec);
    let mut is_legal = |input: &[u8]| -> Result<bool> {
        Ok(keeps_every_rule(&bounds, &Text::parse(input))
            && judge.validate(worker, &Case::generated(input))?.is_none())
    };
    let mut legal: Vec<usize> = Vec::new();
    for test in 0..tests.test_count().min(max_tried) {
        if is_legal(&tests.with_tests(&[test]))? {
            legal.push(test);
        }
    }
    let Some(&first) = legal.first() else {
        return Ok(None);
    };
    // A rule about the whole input, such as a limit on a sum, may forbid the longer choices.
    let repeated: Vec<usize> = legal
        .iter()
        .copied()
        .cycle()
        .take(tests.test_count())
        .collect();
    for choice in [repeated, legal] {
        let input = tests.with_tests(&choice);
        if is_legal(&input)? {
            return Ok(Some(input));
        }
    }
    Ok(Some(tests.with_tests(&[first])))
}
