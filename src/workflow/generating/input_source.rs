//! Makes inputs with a problem's generator or from its spec, and has them validated and answered.
//!
//! The spec is a description of the input's format and bounds. The others are the problem's own
//! programs, its *tools*: the generator prints an input, the validator says whether that is legal,
//! and the reference is a trusted solution whose output is taken as the answer.

use std::fmt;
use std::sync::{Mutex, PoisonError};

use super::input_caps::InputCaps;
use super::sample::{GeneratedCase, is_failure};
use crate::compile::BuildRequest;
use crate::error::{Error, Message, Result, error};
use crate::input::{self, Bounds, GenerateOptions, Scale, Spec};
use crate::judge::{
    CaseJudge, Session, ToolError, TrustedAnswer, Worker, prepare_one, run_generator,
};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::verdict::Verdict;
use crate::workspace::advice;

// The reference is tried on this many of the problem's own cases. It may be a brute force, so only
// tiny cases are used.
const REFERENCE_TRIAL_CASES: usize = 2;
const MAX_REFERENCE_TRIAL_BYTES: u64 = 200;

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
}

pub struct InputSource<'a> {
    /// This holds the problem's built tools, and runs programs on inputs.
    pub judge: CaseJudge<'a>,
    origin: Origin<'a>,
    /// The generator gets these after the seed and the size.
    pub extra_arguments: Vec<String>,
    /// The upper bounds that keep a spec's inputs small enough for a slow reference. This is `None`
    /// if inputs have to be as large as they are asked for.
    caps: Option<Mutex<InputCaps>>,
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
            caps: None,
        }
    }

    /// Gives the spec, if that is what makes the inputs.
    pub fn generating_spec(&self) -> Option<&'a Spec> {
        match &self.origin {
            Origin::Spec(bounds) => Some(bounds.spec),
            Origin::Generator(_) => None,
        }
    }

    /// From now on, a reference that runs out of time or memory leads to smaller inputs, and not
    /// to an error. Only the inputs of a spec can be made smaller in this way.
    pub fn allow_caps(&mut self) {
        self.caps = Some(Mutex::default());
    }

    pub fn current_caps(&self) -> InputCaps {
        match &self.caps {
            Some(caps) => *caps.lock().unwrap_or_else(PoisonError::into_inner),
            None => InputCaps::default(),
        }
    }

    /// Makes an input, which is not yet validated.
    pub fn generate(&self, worker: &mut Worker, args: GeneratorArgs) -> Result<Vec<u8>, ToolError> {
        match &self.origin {
            Origin::Generator(generator) => {
                let generator = generator
                    .with_args([args.seed.to_string(), args.size.to_string()])
                    .with_args(&self.extra_arguments);
                run_generator(worker, &generator)
            }
            Origin::Spec(bounds) => {
                let caps = self.current_caps();
                let options = GenerateOptions {
                    seed: args.seed,
                    size: caps.capped_size(args.size),
                    max_value: caps.max_value,
                    scale: Scale::Varied,
                };
                input::generate(bounds, options).map_err(ToolError::Unable)
            }
        }
    }

    /// Has the validator check an input, and the reference answer it. A step is skipped if the
    /// problem lacks its tool.
    pub fn validate_and_answer(
        &self,
        worker: &mut Worker,
        input: Vec<u8>,
    ) -> Result<GeneratedCase, ToolError> {
        let case = Case::generated(&input);
        if let Some(failure) = self.judge.validate(worker, &case)? {
            return Err(ToolError::Failed(failure.text));
        }
        let Some(reference) = self.judge.tools.get(Role::Reference) else {
            return Ok(GeneratedCase {
                input,
                answer: None,
            });
        };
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
            _ => ToolError::Failed(text),
        })
    }

    /// Makes an input, validates it and has it answered. If the reference cannot cope with it and
    /// caps are allowed, this tightens them and tries again.
    pub fn make_sample(
        &self,
        worker: &mut Worker,
        args: GeneratorArgs,
    ) -> Result<GeneratedCase, ToolError> {
        loop {
            let caps = self.current_caps();
            let input = self.generate(worker, args)?;
            match self.validate_and_answer(worker, input) {
                Err(ToolError::LimitExceeded(_)) if self.tighten_caps(caps, args.size) => continue,
                outcome => return outcome,
            }
        }
    }

    /// Returns whether the caps are now tighter than `failed_caps`, under which an input of `size`
    /// was too much for the reference.
    fn tighten_caps(&self, failed_caps: InputCaps, size: u64) -> bool {
        let Some(caps) = &self.caps else {
            return false;
        };
        let mut caps = caps.lock().unwrap_or_else(PoisonError::into_inner);
        // Another worker may have tightened them meanwhile.
        if *caps == failed_caps
            && let Some(tighter) = failed_caps.tightened(size)
        {
            *caps = tighter;
        }
        *caps != failed_caps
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

    /// Gives the error for a tool that failed on the input from `args`, with a way to see that
    /// input.
    pub fn error_for(&self, failure: ToolError, args: GeneratorArgs) -> Error {
        let reason = match failure {
            ToolError::Unable(error) => return error,
            ToolError::Failed(reason) | ToolError::LimitExceeded(reason) => reason,
        };
        let GeneratorArgs { seed, size } = args;
        let how_to_see = match &self.origin {
            Origin::Generator(generator) => {
                format!("run {} with the arguments {seed} {size}", generator.label)
            }
            Origin::Spec(_) => {
                format!(
                    "use `judge generate` with --count 1 --seed {seed} --size {size} --no-reference"
                )
            }
        };
        error!(
            "with {args}, {reason}",
            help = "nothing was saved; to see the input, {how_to_see}"
        )
    }
}
