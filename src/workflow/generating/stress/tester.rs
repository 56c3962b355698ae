//! Holds the built solution and tools of a stress test, and tests the solution on one input.
//!
//! The tools are the problem's own programs. Among them may be a *reference*, a trusted solution
//! that gives the answers. Inputs come from a generator, or from a *spec* of their format.

use std::time::Duration;

use super::choose_tools::SpecOrigin;
use super::events::Reporter;
use super::findings::Failure;
use super::self_checks::SelfChecks;
use crate::error::Result;
use crate::judge::{Session, ToolError, Worker};
use crate::lang::Built;
use crate::problem::{Problem, Role, Solution};
use crate::workflow::generating::input_source::InputSource;
use crate::workflow::generating::sample::{GeneratedCase, is_failure};
use crate::workspace::{advice, sole_solution};

/// A reference gets this long for an input from a spec, or the problem's time limit if that is
/// more. If it needs longer, it is given smaller inputs.
const REFERENCE_TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Tester<'a> {
    pub inputs: InputSource<'a>,
    pub solution: &'a Solution,
    pub built: Built,
    /// Ways to find a fault with no answer to compare with. They are empty if there is a reference,
    /// which finds the same faults and more.
    pub self_checks: SelfChecks,
}

impl<'a> Tester<'a> {
    pub fn prepare(
        session: &Session,
        problem: &'a Problem,
        spec_origin: SpecOrigin,
        reporter: &mut Reporter,
    ) -> Result<Self> {
        let solution = sole_solution(problem)?;
        let (mut inputs, [built]) =
            InputSource::prepare(session, problem, [problem.build_request(&solution.source)])?;
        let mut self_checks = SelfChecks::default();
        if let Some(reference) = problem.tools.get(Role::Reference) {
            if reference.is_template {
                reporter.add_note(advice::only_a_template(reference).message())?;
            } else if let Some(warning) = inputs.try_reference(session, &problem.cases)? {
                reporter.add_note(warning)?;
            }
            if inputs.generating_spec().is_some() {
                adapt_to_slow_reference(&mut inputs);
            }
        } else {
            let is_spec_from_file = spec_origin == SpecOrigin::File && inputs.judge.spec.is_some();
            self_checks = SelfChecks::prepare(session, problem, solution, &inputs)?;
            self_checks.is_spec_from_file = is_spec_from_file;
        }
        Ok(Self {
            inputs,
            solution,
            built,
            self_checks,
        })
    }

    /// Gives the paths of the tools that judge the solution's outputs.
    pub fn judging_tools(&self) -> Vec<String> {
        [Role::Interactor, Role::Checker, Role::Reference]
            .into_iter()
            .filter_map(|role| self.inputs.judge.tools.get(role))
            .map(|tool| tool.label.clone())
            .collect()
    }

    /// Returns `None` if the solution passes.
    pub fn find_failure(
        &self,
        worker: &mut Worker,
        sample: GeneratedCase,
    ) -> Result<Option<Failure>, ToolError> {
        let judge = &self.inputs.judge;
        let result = sample.judge(judge, worker, &self.built)?;
        if is_failure(&result) {
            return Ok(Some(Failure { sample, result }));
        }
        let fault =
            self.self_checks
                .find_fault(judge, worker, &self.built, &sample.input, result)?;
        Ok(fault.map(|result| Failure { sample, result }))
    }
}

/// A spec's inputs may be far beyond a brute force. The reference is therefore stopped early, and
/// the inputs are then made smaller.
fn adapt_to_slow_reference(inputs: &mut InputSource) {
    let time_limit = REFERENCE_TIME_LIMIT.max(inputs.judge.settings.time_limit);
    if let Some(mut reference) = inputs.judge.tools.get(Role::Reference).cloned() {
        reference.limits.cpu = reference.limits.cpu.min(time_limit);
        inputs.judge.tools.set(Role::Reference, Some(reference));
        inputs.allow_caps();
    }
}
