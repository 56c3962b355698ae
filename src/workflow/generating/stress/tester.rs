//! Holds the built solution and tools of a stress test, and tests the solution on one input.
//!
//! The tools are the problem's own programs. Among them may be a *reference*, a trusted solution
//! that gives the answers. Inputs come from a generator, or from a *spec* of their format.

use std::time::Duration;

use super::events::Reporter;
use super::findings::{InputOrigin, RunTimeChecks};
use super::plan::SearchPlan;
use super::schedule::Round;
use super::self_checks::SelfChecks;
use super::slow_reference::lower_caps;
use super::spec_inputs::{RoundInput, SpecInputs};
use crate::error::Result;
use crate::input::{Aim, Bounds, GeneratedInput};
use crate::judge::{Session, ToolError, Worker};
use crate::lang::Built;
use crate::problem::{Role, Solution};
use crate::results::CaseResult;
use crate::workflow::generating::input_source::{GeneratorArgs, InputSource};
use crate::workflow::generating::sample::{GeneratedCase, is_failure};
use crate::workflow::generating::spec_warnings::spec_warnings;
use crate::workspace::sole_solution;

/// A reference gets this long for an input from a spec, or the problem's time limit if that is
/// more. If it needs longer, it is given smaller inputs.
const REFERENCE_TIME_LIMIT: Duration = Duration::from_secs(2);
/// This many tests of a rejected input are validated one by one, to keep the legal ones.
const MAX_TRIED_TESTS: usize = 8;

/// Why a search goes on without an input from a spec.
pub enum SkipReason {
    Rejected,
    ReferenceTooSlow,
    ReferenceFailed,
}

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
        plan: &'a SearchPlan,
        bounds: Option<&'a Bounds<'a>>,
        reporter: &mut Reporter,
    ) -> Result<Self> {
        let problem = &plan.problem;
        let solution = sole_solution(problem)?;
        let requests = [problem.build_request(&solution.source)];
        let (mut inputs, [built]) = if plan.makes_inputs {
            InputSource::prepare(session, problem, requests)?
        } else {
            InputSource::prepare_without_inputs(session, problem, requests)?
        };
        if bounds.is_some() {
            // A spec's inputs may be far beyond a brute force. The reference is therefore stopped
            // early, and the inputs are then made smaller.
            let time_limit = REFERENCE_TIME_LIMIT.max(problem.settings.time_limit);
            limit_reference(&mut inputs, time_limit);
        }
        if let Some(warning) = inputs.try_reference(session, &problem.cases)? {
            reporter.add_note(warning)?;
        }
        let self_checks =
            SelfChecks::prepare(session, problem, solution, &inputs, plan.spec_origin)?;
        let max_size = plan.options.usual_max_size();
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

    /// Has an input validated and answered. The validator may leave only a part of it.
    pub fn case_of(
        &self,
        worker: &mut Worker,
        made: &mut RoundInput,
    ) -> Result<GeneratedCase, ToolError> {
        self.inputs
            .keep_legal_part(worker, &mut made.input, MAX_TRIED_TESTS)?;
        self.inputs.answer(worker, made.input.bytes.clone())
    }

    /// Returns `None` if a tool's failure on this input has to end the search. If the reference was
    /// too slow, later inputs are kept smaller.
    pub fn reason_to_skip(
        &self,
        worker: &mut Worker,
        round: Round,
        made: &RoundInput,
        tool_failure: &ToolError,
    ) -> Result<Option<SkipReason>> {
        let Some(spec_inputs) = &self.spec_inputs else {
            return Ok(None);
        };
        Ok(match tool_failure {
            ToolError::Rejected(_) => Some(SkipReason::Rejected),
            ToolError::LimitExceeded(_) => {
                lower_caps(&self.inputs, spec_inputs, worker, round, made)?;
                Some(SkipReason::ReferenceTooSlow)
            }
            // The input may break a guarantee that the reference relies on.
            ToolError::ReferenceFailed(_) if self.may_make_illegal_inputs => {
                Some(SkipReason::ReferenceFailed)
            }
            _ => None,
        })
    }

    /// Lowers the time that the reference gets for an input.
    pub fn limit_reference(&mut self, time_limit: Duration) {
        limit_reference(&mut self.inputs, time_limit);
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

fn limit_reference(inputs: &mut InputSource, time_limit: Duration) {
    if let Some(mut reference) = inputs.judge.tools.get(Role::Reference).cloned() {
        reference.limits.cpu = reference.limits.cpu.min(time_limit);
        inputs.judge.tools.set(Role::Reference, Some(reference));
    }
}
