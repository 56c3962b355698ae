//! Holds the built solution and tools of a stress test, and tests the solution on one input.
//!
//! The tools are the problem's own programs. Among them may be a *reference*, a trusted solution
//! that gives the answers. Inputs come from a generator, or from a *spec* of their format.

use std::time::Duration;

use super::choose_tools::SpecOrigin;
use super::events::Reporter;
use super::findings::{InputOrigin, RunTimeChecks};
use super::options::StressOptions;
use super::schedule::Round;
use super::self_checks::SelfChecks;
use super::spec_inputs::{RoundInput, SpecInputs};
use crate::error::Result;
use crate::input::{Aim, Bounds, GeneratedInput};
use crate::judge::{Session, ToolError, Worker};
use crate::lang::Built;
use crate::problem::{Problem, Role, Solution};
use crate::results::CaseResult;
use crate::workflow::generating::input_source::{GeneratorArgs, InputSource};
use crate::workflow::generating::sample::{GeneratedCase, is_failure};
use crate::workflow::generating::spec_warnings::spec_warnings;
use crate::workspace::sole_solution;

/// A reference gets this long for an input from a spec, or the problem's time limit if that is
/// more. If it needs longer, it is given smaller inputs.
const REFERENCE_TIME_LIMIT: Duration = Duration::from_secs(2);

pub struct Tester<'a> {
    pub inputs: InputSource<'a>,
    /// This makes the inputs, unless a generator does.
    pub spec_inputs: Option<SpecInputs<'a>>,
    /// Whether the spec guesses or leaves out some rule, and no validator makes up for that.
    pub may_make_illegal_inputs: bool,
    pub solution: &'a Solution,
    pub built: Built,
    pub self_checks: SelfChecks<'a>,
}

impl<'a> Tester<'a> {
    /// `bounds` are those of the spec to search, or `None` if a generator makes the inputs.
    pub fn prepare(
        session: &'a Session,
        problem: &'a Problem,
        bounds: Option<&'a Bounds<'a>>,
        spec_origin: SpecOrigin,
        options: StressOptions,
        reporter: &mut Reporter,
    ) -> Result<Self> {
        let solution = sole_solution(problem)?;
        let (mut inputs, [built]) =
            InputSource::prepare(session, problem, [problem.build_request(&solution.source)])?;
        if bounds.is_some() {
            stop_reference_early(&mut inputs);
        }
        if let Some(warning) = inputs.try_reference(session, &problem.cases)? {
            reporter.add_note(warning)?;
        }
        let self_checks = SelfChecks::prepare(session, problem, solution, &inputs, spec_origin)?;
        let max_size = options.usual_max_size();
        let spec = inputs.generating_spec();
        Ok(Self {
            spec_inputs: bounds.map(|bounds| SpecInputs::new(bounds, problem, solution, max_size)),
            may_make_illegal_inputs: spec
                .is_some_and(|spec| !spec_warnings(problem, spec).is_empty()),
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

    /// Makes a round's input, which is not yet validated.
    pub fn input_of(&self, worker: &mut Worker, round: Round) -> Result<RoundInput, ToolError> {
        match &self.spec_inputs {
            Some(spec_inputs) => spec_inputs.input_of(round).map_err(ToolError::Unable),
            None => Ok(RoundInput {
                input: self.inputs.generate(worker, round.args)?,
                origin: InputOrigin::Generator,
            }),
        }
    }

    /// Makes a random input, which is not yet validated.
    pub fn random_input(
        &self,
        worker: &mut Worker,
        args: GeneratorArgs,
    ) -> Result<GeneratedInput, ToolError> {
        match &self.spec_inputs {
            Some(spec_inputs) => spec_inputs
                .generate(args, Aim::default())
                .map_err(ToolError::Unable),
            None => self.inputs.generate(worker, args),
        }
    }

    pub fn has_reference(&self) -> bool {
        self.inputs.judge.tools.has(Role::Reference)
    }

    /// With no reference, the checks are the main way to find a fault, so every round has them.
    pub fn checks_of(&self, round: Round) -> RunTimeChecks {
        if round.is_checked || !self.has_reference() {
            RunTimeChecks::On
        } else {
            RunTimeChecks::Off
        }
    }

    /// Gives the solution's result if it fails, and `None` if it passes.
    pub fn find_fault(
        &self,
        worker: &mut Worker,
        sample: &GeneratedCase,
        checks: RunTimeChecks,
    ) -> Result<Option<CaseResult>, ToolError> {
        let judge = &self.inputs.judge;
        let result = sample.judge(judge, worker, &self.built)?;
        if is_failure(&result) {
            return Ok(Some(result));
        }
        let (self_checks, input) = (&self.self_checks, &sample.input);
        if checks == RunTimeChecks::On
            && let Some(fault) = self_checks
                .find_failed_check(judge, worker, &self.built, input, &result)
                .map_err(ToolError::Unable)?
        {
            return Ok(Some(fault));
        }
        self_checks
            .find_state_not_reset(judge, worker, &self.built, input)
            .map_err(ToolError::Unable)
    }
}

/// A spec's inputs may be far beyond a brute force. The reference is therefore stopped early, and
/// the inputs are then made smaller.
fn stop_reference_early(inputs: &mut InputSource) {
    let time_limit = REFERENCE_TIME_LIMIT.max(inputs.judge.settings.time_limit);
    if let Some(mut reference) = inputs.judge.tools.get(Role::Reference).cloned() {
        reference.limits.cpu = reference.limits.cpu.min(time_limit);
        inputs.judge.tools.set(Role::Reference, Some(reference));
    }
}
