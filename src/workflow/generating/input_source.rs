//! Makes inputs with a problem's generator or from its spec, and has them validated and answered.
//!
//! The spec is a description of the input's format and bounds. The others are the problem's own
//! programs, its *tools*: the generator prints an input, the validator says whether that is legal,
//! and the reference is a trusted solution whose output is taken as the answer.

use std::fmt;

use super::legal_part::with_legal_tests;
use super::sample::{GeneratedCase, is_failure};
use crate::compile::BuildRequest;
use crate::error::{Error, Message, Result, error};
use crate::input::{self, Aim, Bounds, GenerateOptions, GeneratedInput, Scale, Spec, Text};
use crate::judge::{
    CaseJudge, Session, ToolError, TrustedAnswer, Worker, prepare_one, run_generator,
};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::text::{clip, escape};
use crate::verdict::Verdict;
use crate::workspace::advice;

// The reference is tried on this many of the problem's own cases. It may be a brute force, so only
// tiny cases are used.
const REFERENCE_TRIAL_CASES: usize = 2;
const MAX_REFERENCE_TRIAL_BYTES: u64 = 200;
/// An error shows this much of the input on which a tool failed.
const MAX_SHOWN_LINES: usize = 12;
const MAX_SHOWN_WIDTH: usize = 100;

/// The two arguments that a generator is called with. They decide the input that a spec makes too.
#[derive(Clone, Copy)]
pub struct GeneratorArgs {
    pub seed: u64,
    /// How large the input should be. For a spec, this is the largest count or length.
    pub size: u64,
}

impl fmt::Display for GeneratorArgs {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "seed {} and size {}", self.seed, self.size)
    }
}

/// What makes the inputs.
enum Origin<'a> {
    Generator(Built),
    Spec(Bounds<'a>),
    /// Only the problem's own cases are used.
    Nothing,
}

pub struct InputSource<'a> {
    /// This holds the problem's built tools, and runs programs on inputs.
    pub judge: CaseJudge<'a>,
    origin: Origin<'a>,
    /// The generator gets these after the seed and the size.
    pub extra_arguments: Vec<String>,
    /// How large a spec's inputs are, and what their values are like.
    pub scale: Scale,
}

impl<'a> InputSource<'a> {
    /// Builds all of the problem's tools, and the `solutions` with them. If the problem has both a
    /// generator and a spec, the generator makes the inputs.
    pub fn prepare<const N: usize>(
        session: &Session,
        problem: &'a Problem,
        solutions: [BuildRequest<'a>; N],
    ) -> Result<(Self, [Built; N])> {
        let no_generator = || advice::no_tool(problem, Role::Generator);
        let spec: Option<&Spec> = match &problem.spec {
            _ if problem.tools.has(Role::Generator) => None,
            Some(Ok(spec)) => Some(spec),
            Some(Err(broken_spec)) => return Err(broken_spec.clone()),
            None => return Err(no_generator()),
        };
        let (judge, built) = prepare_one(session, problem, &Role::ALL, solutions)?;
        let source = match spec {
            Some(spec) => Self::new(judge, Origin::Spec(Bounds::of(spec))),
            None => Self::from_generator(judge).ok_or_else(no_generator)?,
        };
        Ok((source, built))
    }

    /// Does the same for a command that needs only to have inputs validated and answered.
    pub fn prepare_without_inputs<const N: usize>(
        session: &Session,
        problem: &'a Problem,
        solutions: [BuildRequest<'a>; N],
    ) -> Result<(Self, [Built; N])> {
        let (judge, built) = prepare_one(session, problem, &Role::ALL, solutions)?;
        Ok((Self::new(judge, Origin::Nothing), built))
    }

    /// Makes a source that uses the generator among `judge`'s tools, or `None` if there is none.
    pub fn from_generator(judge: CaseJudge<'a>) -> Option<Self> {
        let generator = judge.tools.get(Role::Generator)?.clone();
        Some(Self::new(judge, Origin::Generator(generator)))
    }

    fn new(judge: CaseJudge<'a>, origin: Origin<'a>) -> Self {
        Self {
            judge,
            origin,
            extra_arguments: Vec::new(),
            scale: Scale::Varied,
        }
    }

    /// Gives the spec, if that is what makes the inputs.
    pub fn generating_spec(&self) -> Option<&'a Spec> {
        match &self.origin {
            Origin::Spec(bounds) => Some(bounds.spec),
            Origin::Generator(_) | Origin::Nothing => None,
        }
    }

    /// Makes an input, which is not yet validated.
    pub fn generate(
        &self,
        worker: &mut Worker,
        args: GeneratorArgs,
    ) -> Result<GeneratedInput, ToolError> {
        self.generate_aimed(worker, args, Aim::default())
    }

    /// The same, with an `aim` that applies if a spec makes the input.
    pub fn generate_aimed(
        &self,
        worker: &mut Worker,
        args: GeneratorArgs,
        aim: Aim,
    ) -> Result<GeneratedInput, ToolError> {
        match &self.origin {
            Origin::Generator(generator) => {
                let generator = generator
                    .with_args([args.seed.to_string(), args.size.to_string()])
                    .with_args(&self.extra_arguments);
                run_generator(worker, &generator).map(GeneratedInput::unmeasured)
            }
            Origin::Spec(bounds) => {
                let options = GenerateOptions {
                    seed: args.seed,
                    size: args.size,
                    max_value: None,
                    scale: self.scale,
                };
                input::generate_aimed(bounds, options, aim).map_err(ToolError::Unable)
            }
            Origin::Nothing => Err(ToolError::Failed("nothing can make inputs".to_owned())),
        }
    }

    /// Has the validator check an input, if there is a validator.
    fn validate(&self, worker: &mut Worker, input: &[u8]) -> Result<(), ToolError> {
        if !self.judge.tools.has(Role::Validator) {
            return Ok(());
        }
        match self.judge.validate(worker, &Case::generated(input))? {
            None => Ok(()),
            Some(failure) if failure.is_validator_broken => Err(ToolError::Failed(failure.text)),
            Some(failure) => Err(ToolError::Rejected(failure.text)),
        }
    }

    /// Has the validator check an input. If that is from a spec and holds several tests, a rejected
    /// one is replaced by the legal tests among its first `max_tried_tests`.
    pub fn keep_legal_part(
        &self,
        worker: &mut Worker,
        input: &mut GeneratedInput,
        max_tried_tests: usize,
    ) -> Result<(), ToolError> {
        let outcome = self.validate(worker, &input.bytes);
        if let Err(ToolError::Rejected(_)) = outcome
            && let Some(spec) = self.generating_spec()
            && let Some(legal) =
                with_legal_tests(&self.judge, worker, spec, &input.bytes, max_tried_tests)?
        {
            *input = input::measured(spec, &Text::parse(&legal));
            return Ok(());
        }
        outcome
    }

    /// Has the validator check an input, and the reference answer it. A step is skipped if the
    /// problem lacks its tool.
    pub fn validate_and_answer(
        &self,
        worker: &mut Worker,
        input: Vec<u8>,
    ) -> Result<GeneratedCase, ToolError> {
        self.validate(worker, &input)?;
        self.answer(worker, input)
    }

    /// Has the reference answer an input, if there is a reference.
    pub fn answer(&self, worker: &mut Worker, input: Vec<u8>) -> Result<GeneratedCase, ToolError> {
        let Some(reference) = self.judge.tools.get(Role::Reference) else {
            return Ok(GeneratedCase {
                input,
                answer: None,
            });
        };
        let case = Case::generated(&input);
        let failure = match self.judge.answer_from(worker, reference, &case)? {
            TrustedAnswer::Given(answer) => {
                return Ok(GeneratedCase {
                    input,
                    answer: Some(answer),
                });
            }
            TrustedAnswer::Failed(result) => result.finding,
        };
        let message = failure.message.unwrap_or_default();
        let text = format!("{} got {}: {message}", reference.label, failure.verdict);
        Err(match failure.verdict {
            Verdict::TimeLimit | Verdict::MemoryLimit => ToolError::LimitExceeded(text),
            _ => ToolError::ReferenceFailed(text),
        })
    }

    /// Runs the reference again, in a new process, and fails unless it passes with its own answer.
    pub fn check_answer_repeats(
        &self,
        worker: &mut Worker,
        sample: &GeneratedCase,
    ) -> Result<(), ToolError> {
        let Some(reference) = self.judge.tools.get(Role::Reference) else {
            return Ok(());
        };
        let result = sample.judge(
            &self.judge.for_trusted_program(),
            worker,
            &reference.started_cold(),
        )?;
        if !is_failure(&result) {
            return Ok(());
        }
        Err(ToolError::Failed(format!(
            "{} varies from run to run, and cannot reproduce its own answer: {}",
            reference.label,
            result.finding.message.unwrap_or_default()
        )))
    }

    /// Tries the reference on a few tiny `cases`, and gives a warning if it is wrong on one.
    pub fn try_reference(&self, session: &Session, cases: &[Case]) -> Result<Option<Message>> {
        let Some(reference) = self.judge.tools.get(Role::Reference) else {
            return Ok(None);
        };
        let is_tiny = |case: &Case| {
            let input = case.open_input(self.judge.settings);
            input.is_ok_and(|input| input.size <= MAX_REFERENCE_TRIAL_BYTES)
        };
        let trial_cases: Vec<&Case> = cases
            .iter()
            .filter(|case| case.answer.is_some() && is_tiny(case))
            .take(REFERENCE_TRIAL_CASES)
            .collect();
        let judge = self.judge.for_trusted_program();
        session.find_first(&trial_cases, |worker, case| {
            let result = judge.judge_without_validating(worker, reference, case)?;
            if result.verdict() != Verdict::WrongAnswer {
                return Ok(None);
            }
            let (label, path) = (&reference.label, result.path);
            Ok(Some(
                format!("{label} is trusted, but gets WA on {path}: its answers may be wrong")
                    .into(),
            ))
        })
    }

    /// Gives the error for an input that could not be made from `args`.
    pub fn error_for(&self, failure: ToolError, args: GeneratorArgs) -> Error {
        self.error_on(failure, args, &[])
    }

    /// Gives the error for a tool that failed on an input. It tells how to make a generator's input
    /// again, and shows a spec's.
    pub fn error_on(&self, failure: ToolError, args: GeneratorArgs, input: &[u8]) -> Error {
        let reason = match failure.into_reason() {
            Ok(reason) => reason,
            Err(error) => return error,
        };
        if let Origin::Generator(generator) = &self.origin {
            let GeneratorArgs { seed, size } = args;
            return error!(
                "with {args}, {reason}",
                help =
                    "nothing was saved; to see the input, run {} with the arguments {seed} {size}",
                generator.label
            );
        }
        let mut text = format!("with {args}, {reason}\nThe input was:");
        let mut lines = input.trim_ascii_end().split(|&byte| byte == b'\n');
        for line in lines.by_ref().take(MAX_SHOWN_LINES) {
            text += &format!("\n  {}", clip(&escape(line), MAX_SHOWN_WIDTH));
        }
        if lines.next().is_some() {
            text += "\n  …";
        }
        error!(
            "{text}",
            help = "nothing was saved; if that input is illegal, add the rule that it breaks to the spec"
        )
    }
}
