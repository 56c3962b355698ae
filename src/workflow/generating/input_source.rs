//! Makes inputs with a problem's generator or its spec, and has them validated and answered.

use std::sync::{Mutex, PoisonError};

use super::input_caps::Narrowing;
use super::self_checks::Scrutiny;
use crate::compile::BuildRequest;
use crate::error::{Error, Message, Result, error};
use crate::input::{self, Bounds, GenerateOptions, Scale, Spec};
use crate::judge::{self, CaseJudge, Session, ToolError, TrustedAnswer, Worker, prepare_one};
use crate::lang::Built;
use crate::problem::{Case, Problem, Role};
use crate::results::CaseResult;
use crate::verdict::Verdict;
use crate::workspace::advice;

const SMALL_INPUT: u64 = 200;
const CASES_FOR_REFERENCE: usize = 2;

#[derive(Clone, Copy)]
pub struct GeneratorArgs {
    pub seed: u64,
    pub size: u64,
}

impl std::fmt::Display for GeneratorArgs {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(out, "seed {} and size {}", self.seed, self.size)
    }
}

/// A valid input, and the reference's answer if there is a reference.
#[derive(Clone)]
pub struct Sample {
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

#[derive(Clone)]
pub struct Failure {
    pub sample: Sample,
    pub result: CaseResult,
}

enum Maker<'a> {
    Generator(Built),
    Spec(Bounds<'a>),
}

pub struct InputSource<'a> {
    pub judge: CaseJudge<'a>,
    maker: Maker<'a>,
    /// The generator gets these after the seed and the size.
    pub arguments: Vec<String>,
    /// `None` if inputs have to be as they were asked for.
    pub narrowing: Option<Mutex<Narrowing>>,
    pub scrutiny: Scrutiny,
}

/// What to keep in mind about an input that a spec made.
pub fn doubts(spec: &Spec) -> Vec<Message> {
    let guesses = spec
        .rules
        .iter()
        .filter(|rule| rule.is_guess)
        .map(|it| spec.rule_text(&it.constraint));
    let guesses = Some(guesses.collect::<Vec<_>>().join("; ")).filter(|all| !all.is_empty());
    let guesses = guesses
        .map(|all| format!("the input may not be legal, since the spec only guesses: {all}"));
    let unchecked = spec
        .unchecked
        .iter()
        .map(|it| format!("the input may not be legal, since this is not checked: {it}"));
    unchecked.chain(guesses).map(Message::from).collect()
}

impl<'a> InputSource<'a> {
    /// Builds all of the problem's tools, and `solutions` beside them. A generator comes before a spec.
    pub fn prepare<const N: usize>(
        session: &Session,
        problem: &'a Problem,
        solutions: [BuildRequest<'a>; N],
    ) -> Result<(Self, [Built; N])> {
        let spec = problem
            .spec
            .as_ref()
            .filter(|_| !problem.tools.has(Role::Generator));
        let spec = spec
            .map(|spec| spec.as_ref().map_err(Error::clone))
            .transpose()?;
        let missing = || advice::no_tool(problem, Role::Generator);
        (spec.is_some() || problem.tools.has(Role::Generator))
            .then_some(())
            .ok_or_else(missing)?;
        let (judge, built) = prepare_one(session, problem, &Role::ALL, solutions)?;
        let source = match spec {
            Some(spec) => Self::of(judge, Maker::Spec(Bounds::of(spec))),
            None => Self::of_generator(judge).ok_or_else(missing)?,
        };
        Ok((source, built))
    }

    fn of(judge: CaseJudge<'a>, maker: Maker<'a>) -> Self {
        Self {
            judge,
            maker,
            arguments: Vec::new(),
            narrowing: None,
            scrutiny: Scrutiny::default(),
        }
    }

    pub fn of_generator(judge: CaseJudge<'a>) -> Option<Self> {
        let generator = judge.tools.get(Role::Generator)?.clone();
        Some(Self::of(judge, Maker::Generator(generator)))
    }

    /// The spec, if that is what makes the inputs.
    pub fn spec(&self) -> Option<&'a Spec> {
        if let Maker::Spec(bounds) = &self.maker {
            Some(bounds.spec)
        } else {
            None
        }
    }

    pub fn narrowed(&self) -> Narrowing {
        self.narrowing
            .as_ref()
            .map(|it| *it.lock().unwrap_or_else(PoisonError::into_inner))
            .unwrap_or_default()
    }

    pub fn generate(
        &self,
        worker: &mut Worker,
        GeneratorArgs { seed, size }: GeneratorArgs,
    ) -> Result<Vec<u8>, ToolError> {
        match &self.maker {
            Maker::Generator(generator) => {
                let args = [seed, size].map(|number| number.to_string());
                judge::run_generator(
                    worker,
                    &generator.with_args(args).with_args(&self.arguments),
                )
            }
            Maker::Spec(bounds) => {
                let Narrowing { size: most, reach } = self.narrowed();
                let wish = GenerateOptions {
                    seed,
                    size: size.min(most.unwrap_or(size)),
                    reach,
                    scale: Scale::Varied,
                };
                input::generate(bounds, wish).map_err(ToolError::Unable)
            }
        }
    }

    /// Has the input validated, and then answered.
    pub fn complete(&self, worker: &mut Worker, input: Vec<u8>) -> Result<Sample, ToolError> {
        let case = Case::generated(&input);
        if let Some(objection) = self.judge.validate(worker, &case)? {
            return Err(ToolError::Failed(objection.text));
        }
        let Some(reference) = self.judge.tools.get(Role::Reference) else {
            return Ok(Sample {
                input,
                answer: None,
            });
        };
        match self.judge.answer_from(worker, reference, &case)? {
            TrustedAnswer::Given(answer) => Ok(Sample {
                input,
                answer: Some(answer),
            }),
            TrustedAnswer::Failed(result) => {
                let (verdict, said) =
                    (result.verdict(), result.finding.message.unwrap_or_default());
                let is_outgrown = matches!(verdict, Verdict::TimeLimit | Verdict::MemoryLimit);
                let failure = if is_outgrown {
                    ToolError::LimitExceeded
                } else {
                    ToolError::Failed
                };
                Err(failure(format!(
                    "{} got {verdict}: {said}",
                    reference.label
                )))
            }
        }
    }

    pub fn sample(&self, worker: &mut Worker, args: GeneratorArgs) -> Result<Sample, ToolError> {
        loop {
            let (before, input) = (self.narrowed(), self.generate(worker, args)?);
            let sample = self.complete(worker, input);
            let (Err(ToolError::LimitExceeded(_)), Some(narrowing)) = (&sample, &self.narrowing)
            else {
                return sample;
            };
            let mut narrowing = narrowing.lock().unwrap_or_else(PoisonError::into_inner);
            // Another worker may have narrowed it meanwhile.
            match before.further(args.size).filter(|_| *narrowing == before) {
                Some(further) => *narrowing = further,
                None if *narrowing == before => return sample,
                None => {}
            }
        }
    }

    /// Fails unless the reference, run again from an ordinary start, passes with the answer that it gave.
    pub fn answer_again(&self, worker: &mut Worker, sample: &Sample) -> Result<(), ToolError> {
        let Some(reference) = self.judge.tools.get(Role::Reference) else {
            return Ok(());
        };
        let (judge, cold) = (self.judge.for_trusted_program(), reference.started_cold());
        let Some(Failure { result, .. }) = self.test_by(&judge, worker, &cold, sample.clone())?
        else {
            return Ok(());
        };
        let (label, said) = (&reference.label, result.finding.message.unwrap_or_default());
        Err(ToolError::Failed(format!(
            "{label} varies from run to run, and cannot reproduce its own answer: {said}"
        )))
    }

    pub fn test(
        &self,
        worker: &mut Worker,
        solution: &Built,
        sample: Sample,
    ) -> Result<Option<Failure>, ToolError> {
        self.test_by(&self.judge, worker, solution, sample)
    }

    fn test_by(
        &self,
        judge: &CaseJudge,
        worker: &mut Worker,
        solution: &Built,
        sample: Sample,
    ) -> Result<Option<Failure>, ToolError> {
        let mut case = Case::generated(&sample.input);
        if let Some(answer) = &sample.answer {
            case = case.with_answer(answer);
        }
        let result = judge.judge_without_validating(worker, solution, &case)?;
        match result.verdict() {
            Verdict::Accepted | Verdict::NoAnswer => {
                let fault = self
                    .scrutiny
                    .fault(judge, worker, solution, &sample.input, result)?;
                Ok(fault.map(|result| Failure { sample, result }))
            }
            Verdict::JudgeError => {
                let hints = result.finding.hint_texts();
                let said: Vec<String> = result.finding.message.into_iter().chain(hints).collect();
                // A checker breaks on a particular output, and nothing else would show which.
                let shown = result.excerpts.labelled().map(|(label, text)| {
                    format!(
                        "\n{label:10}{}",
                        text.replace('\n', &format!("\n{:10}", ""))
                    )
                });
                Err(ToolError::Failed(
                    said.join("; ") + &shown.collect::<String>(),
                ))
            }
            _ => Ok(Some(Failure { sample, result })),
        }
    }

    /// A warning if the reference is wrong on a small case.
    pub fn check_reference(&self, session: &Session, cases: &[Case]) -> Result<Option<Message>> {
        let Some(reference) = self.judge.tools.get(Role::Reference) else {
            return Ok(None);
        };
        let is_small = |case: &&Case| {
            case.answer.is_some()
                && case
                    .open_input(self.judge.settings)
                    .is_ok_and(|input| input.size <= SMALL_INPUT)
        };
        let small: Vec<&Case> = cases
            .iter()
            .filter(is_small)
            .take(CASES_FOR_REFERENCE)
            .collect();
        let judge = self.judge.for_trusted_program();
        let results = session.map(&small, |worker, case| {
            judge.judge_without_validating(worker, reference, case)
        })?;
        let wrong = results
            .into_iter()
            .find(|result| result.verdict() == Verdict::WrongAnswer);
        let label = &reference.label;
        Ok(wrong.map(|CaseResult { path, .. }| {
            format!("{label} is trusted, but gets WA on {path}: its answers may be wrong").into()
        }))
    }

    /// The error for a tool that failed on the input from `args`.
    pub fn error(&self, failure: ToolError, args: GeneratorArgs) -> Error {
        let GeneratorArgs { seed, size } = args;
        let way = match &self.maker {
            Maker::Generator(generator) => {
                format!("run {} with the arguments {seed} {size}", generator.label)
            }
            Maker::Spec(_) => format!(
                "use `judge generate` with --count 1 --seed {seed} --size {size} --no-reference"
            ),
        };
        match failure {
            ToolError::Unable(error) => error,
            ToolError::Failed(reason) | ToolError::LimitExceeded(reason) => {
                error!(
                    "with {args}, {reason}",
                    help = "nothing was saved; to see the input, {way}"
                )
            }
        }
    }
}
