//! The plan of a search for a failing input: which programs take part, and what makes the inputs.
//!
//! The *reference* is a trusted solution that answers the inputs. Those come from a generator
//! program, or from a *spec*, which describes their format.

use super::choose_tools::{SpecOrigin, choose_tools};
use super::events::Reporter;
use super::options::StressOptions;
use crate::error::{Result, bail};
use crate::input::{Bounds, Spec, with_values_up_to};
use crate::judge::Session;
use crate::lang::Built;
use crate::problem::{Problem, Role};
use crate::workspace::{advice, sole_solution};

pub struct SearchPlan {
    /// The problem has lost the tools that must not take part, and may have gained a spec.
    pub problem: Problem,
    pub options: StressOptions,
    pub spec_origin: SpecOrigin,
    /// The problem's checker, if it was left out because it needs answers. It still judges the
    /// problem's own cases.
    pub checker_of_cases: Option<Built>,
    /// If this is false, only the problem's own cases are tried.
    pub makes_inputs: bool,
    spec: Option<Spec>,
}

impl SearchPlan {
    pub fn choose(
        session: &Session,
        mut problem: Problem,
        options: StressOptions,
        reporter: &mut Reporter,
    ) -> Result<Self> {
        let chosen = choose_tools(session, &mut problem, options, reporter)?;
        refuse_template_reference(&problem)?;
        Ok(Self {
            spec: spec_to_search(&problem, options)?,
            problem,
            options,
            spec_origin: chosen.spec_origin,
            checker_of_cases: chosen.checker_of_cases,
            makes_inputs: true,
        })
    }

    /// This is for a problem that has neither a generator nor a spec.
    pub fn for_cases_alone(problem: Problem, options: StressOptions) -> Self {
        Self {
            problem,
            options,
            spec_origin: SpecOrigin::File,
            checker_of_cases: None,
            makes_inputs: false,
            spec: None,
        }
    }

    /// Gives the bounds of the spec that makes the inputs, if a spec does.
    pub fn bounds(&self) -> Option<Bounds<'_>> {
        self.spec.as_ref().map(Bounds::of)
    }
}

/// Gives the spec that makes the inputs, with the user's limit on values. Returns `None` if a
/// generator makes them, or if nothing can.
fn spec_to_search(problem: &Problem, options: StressOptions) -> Result<Option<Spec>> {
    if let Some(generator) = problem.tools.get(Role::Generator) {
        if options.max_value.is_some() {
            bail!(
                "--max-value applies to a spec, but {} makes the inputs",
                generator.label,
                help = "lower the values in the generator, or remove it"
            );
        }
        return Ok(None);
    }
    match (problem.valid_spec(), options.max_value) {
        (Some(spec), Some(max_value)) => with_values_up_to(spec, max_value).map(Some),
        (spec, _) => Ok(spec.cloned()),
    }
}

/// Fails if the reference is still the template from `judge new`, which disagrees with every
/// solution but the template of one.
fn refuse_template_reference(problem: &Problem) -> Result<()> {
    if let Some(reference) = problem.tools.get(Role::Reference)
        && reference.is_template
        && !sole_solution(problem)?.source.is_template
    {
        bail!(
            "{}",
            advice::only_a_template(reference).message().text,
            help = "write a slow, plainly right solution in it, or give --no-reference"
        );
    }
    Ok(())
}
