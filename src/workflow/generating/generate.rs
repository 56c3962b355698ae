//! `judge generate`: adds cases whose inputs come from the generator or the spec, and whose answers
//! come from the reference. If any of them cannot be made, none is added.
//!
//! The generator is a program that prints an input, the spec is a description of the input's
//! format, and the reference is a trusted solution. A *sample* is one input with its answer.

use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::{fs, io};

use super::input_source::{GeneratorArgs, InputSource};
use super::sample::GeneratedCase;
use super::spec_warnings::spec_warnings;
use crate::error::{Error, Message, Result, bail};
use crate::files::unwritable;
use crate::input::{Aim, Bounds, Scale, Spec, largest};
use crate::judge::{Session, ToolError, Worker};
use crate::problem::{Problem, Role};
use crate::text::{count, suggest};
use crate::workspace::{CaseAdder, Workspace, advice};

/// This many of the first answers are computed twice, to catch a reference whose output varies.
const RECHECKED_ANSWERS: u64 = 8;
const DEFAULT_SIZE: u64 = 100;
/// A case gets this many of a spec's inputs, to find one that the validator accepts.
const MAX_TRIES_PER_CASE: u64 = 500;
/// This many tests of a rejected input are validated one by one.
const MAX_TRIED_TESTS: usize = 200;
/// A further try adds this to the seed, which keeps it from the seeds of the other cases.
const RETRY_SEED_STEP: u64 = 1 << 32;

pub struct CasesToGenerate<'a> {
    pub count: u64,
    /// Each case after the first has the next seed.
    pub first_seed: u64,
    /// The generator's second argument, or the largest count in an input from a spec. If it is
    /// given, the first input reaches it.
    pub size: Option<u64>,
    /// The name of one of the shapes that `judge maxtest` tries, such as `sorted`.
    pub shape: Option<&'a str>,
    /// The start of the cases' names: `big` gives `big_1`, `big_2` and so on.
    pub name: &'a str,
    /// The generator gets these after the seed and the size.
    pub extra_arguments: &'a [String],
    pub needs_answers: bool,
}

pub struct GeneratedCases {
    /// The names of the cases that were added. An input that the problem has already is left out.
    pub names: Vec<String>,
    pub notes: Vec<Message>,
}

pub fn generate(
    session: &Session,
    workspace: &Workspace,
    problem: &Problem,
    wanted: &CasesToGenerate,
) -> Result<GeneratedCases> {
    check_request(workspace, problem, wanted)?;
    let (mut source, []) = InputSource::prepare(session, problem, [])?;
    source.extra_arguments = wanted.extra_arguments.to_vec();
    let mut size = wanted.size.unwrap_or(DEFAULT_SIZE);
    if let Some(shape) = wanted.shape
        && let Some(spec) = source.generating_spec()
    {
        source.scale = scale_of_shape(spec, shape, wanted.size)?;
        size = wanted.size.unwrap_or(u64::MAX);
    }
    let mut notes: Vec<Message> = Vec::from_iter(source.try_reference(session, &problem.cases)?);
    let maker = SampleMaker {
        source: &source,
        is_first_full_size: wanted.size.is_some() && wanted.shape.is_none(),
        rejected_inputs: AtomicU64::new(0),
        largest_count: AtomicU64::new(0),
    };

    // There may be too many samples for memory, so they wait on disk until all are known to be
    // good.
    let scratch = session.builder.cache.scratch();
    let numbers: Vec<u64> = (0..wanted.count).collect();
    session.progress.begin("generating", numbers.len());
    let first_error: Option<Error> = session.find_first(&numbers, |worker, &number| {
        let args = GeneratorArgs {
            seed: wanted.first_seed.wrapping_add(number),
            size,
        };
        let outcome = maker.make(worker, args, number).and_then(|sample| {
            let files = SampleFiles::numbered(scratch, number);
            files
                .write(&sample)
                .map_err(|cause| unwritable(scratch, cause))
        });
        Ok(outcome.err())
    })?;
    if let Some(error) = first_error {
        return Err(error);
    }

    let mut adder = CaseAdder::new(workspace, problem, &format!("{}_", wanted.name))?;
    let mut names: Vec<String> = Vec::new();
    for number in numbers {
        let sample = SampleFiles::numbered(scratch, number).read()?;
        let added = adder.add(&sample.input, sample.answer.as_deref())?;
        if added.is_new {
            names.push(added.case.name);
        }
    }
    if let Some(spec) = source.generating_spec() {
        notes.extend(maker.notes(spec, wanted.size));
        if !spec.unchecked.is_empty() {
            notes.extend(spec_warnings(problem, spec));
        }
    }
    Ok(GeneratedCases { names, notes })
}

/// Finds the shape with this name. Without a `size`, its inputs are as large as the spec allows.
fn scale_of_shape(spec: &Spec, name: &str, size: Option<u64>) -> Result<Scale> {
    let shapes = largest::input_shapes(&Bounds::of(spec));
    let Some(shape) = shapes.iter().find(|shape| shape.name == name) else {
        let help = suggest(name, shapes.iter().map(|shape| shape.name));
        bail!(
            "this problem's input has no shape `{name}`",
            help = "{help}"
        );
    };
    let unbounded = largest::unbounded_names(spec).sizes;
    if size.is_none() && !unbounded.is_empty() {
        bail!(
            "the spec states no upper bound for {}",
            unbounded.join(", "),
            help = "give --size N, or write the bounds in the spec"
        );
    }
    Ok(shape.scale)
}

/// Refuses what cannot work, before anything is built.
fn check_request(workspace: &Workspace, problem: &Problem, wanted: &CasesToGenerate) -> Result<()> {
    let has_generator = problem.tools.has(Role::Generator);
    if !wanted.extra_arguments.is_empty() && !has_generator {
        bail!(
            "{} has no generator to give those arguments to",
            problem.name,
            help = "leave them out"
        );
    }
    if wanted.shape.is_some() && problem.spec.is_none() {
        bail!(
            "--shape needs a spec, and {} has none",
            problem.name,
            help = "paste its page into `judge spec {} --statement -`",
            problem.name
        );
    }
    let first_name = format!("{}{}_1", problem.placement.case_prefix, wanted.name);
    workspace.check_case_owner(problem, &first_name)?;
    // A problem that cannot even make inputs gets the error about that, later on.
    let can_make_inputs = has_generator || problem.spec.is_some();
    if can_make_inputs && wanted.needs_answers && !problem.tools.can_judge_new_inputs() {
        return Err(advice::no_tool(problem, Role::Reference));
    }
    if let Some(reference) = problem.tools.get(Role::Reference)
        && reference.is_template
    {
        return Err(advice::only_a_template(reference));
    }
    Ok(())
}

/// Makes the samples, and counts what the user is told of them afterwards.
struct SampleMaker<'a> {
    source: &'a InputSource<'a>,
    /// Whether the first input from a spec has its counts at the size. The others vary up to it.
    is_first_full_size: bool,
    rejected_inputs: AtomicU64,
    largest_count: AtomicU64,
}

impl SampleMaker<'_> {
    /// `number` counts the samples from 0, and tells whether the answer is computed twice.
    fn make(&self, worker: &mut Worker, args: GeneratorArgs, number: u64) -> Result<GeneratedCase> {
        let source = self.source;
        let aim = Aim {
            is_full_size: number == 0 && self.is_first_full_size,
            ..Aim::default()
        };
        let input = self.legal_input(worker, args, aim)?;
        let answered = source.answer(worker, input.clone()).and_then(|sample| {
            if number < RECHECKED_ANSWERS {
                source.check_answer_repeats(worker, &sample)?;
            }
            Ok(sample)
        });
        answered.map_err(|failure| source.error_on(failure, args, &input))
    }

    /// A generator has to make legal inputs. A spec may lack a rule, so it gets further tries.
    fn legal_input(
        &self,
        worker: &mut Worker,
        mut args: GeneratorArgs,
        aim: Aim,
    ) -> Result<Vec<u8>> {
        let source = self.source;
        let mut tries: u64 = 1;
        loop {
            let made = source.generate_aimed(worker, args, aim);
            let mut input = made.map_err(|failure| source.error_for(failure, args))?;
            match source.keep_legal_part(worker, &mut input, MAX_TRIED_TESTS) {
                Ok(()) => {
                    self.largest_count.fetch_max(input.largest_count, Relaxed);
                    return Ok(input.bytes);
                }
                Err(ToolError::Rejected(_))
                    if source.generating_spec().is_some() && tries < MAX_TRIES_PER_CASE =>
                {
                    self.rejected_inputs.fetch_add(1, Relaxed);
                    args.seed = args.seed.wrapping_add(RETRY_SEED_STEP);
                    tries += 1;
                }
                Err(failure) if tries > 1 => {
                    let error = source.error_on(failure, args, &input.bytes);
                    return Err(error.within(format_args!(
                        "none of {tries} inputs from the spec was legal"
                    )));
                }
                Err(failure) => return Err(source.error_on(failure, args, &input.bytes)),
            }
        }
    }

    /// Gives the notes on the inputs that `spec` has made. `size` is the count that was asked for.
    fn notes(&self, spec: &Spec, size: Option<u64>) -> Vec<Message> {
        let mut notes: Vec<Message> = Vec::new();
        let rejected = self.rejected_inputs.load(Relaxed);
        if rejected > 0 {
            let inputs = count(rejected as usize, "input");
            notes.push(format!("skipped {inputs} that the validator rejected").into());
        }
        // The number of an input's tests is not among its counts.
        let largest_count = self.largest_count.load(Relaxed);
        if let Some(size) = size
            && largest_count < size
            && (largest_count > 0 || spec.test_count().is_none())
        {
            notes.push(format!("the spec's rules keep counts below --size {size}: the largest is {largest_count}").into());
        }
        notes
    }
}

/// The temporary files in which one sample waits to be added.
struct SampleFiles {
    input: PathBuf,
    answer: PathBuf,
}

impl SampleFiles {
    fn numbered(folder: &Path, number: u64) -> Self {
        Self {
            input: folder.join(format!("{number}.in")),
            answer: folder.join(format!("{number}.out")),
        }
    }

    fn write(&self, sample: &GeneratedCase) -> io::Result<()> {
        fs::write(&self.input, &sample.input)?;
        if let Some(answer) = &sample.answer {
            fs::write(&self.answer, answer)?;
        }
        Ok(())
    }

    fn read(&self) -> io::Result<GeneratedCase> {
        let answer = if self.answer.exists() {
            Some(fs::read(&self.answer)?)
        } else {
            None
        };
        Ok(GeneratedCase {
            input: fs::read(&self.input)?,
            answer,
        })
    }
}
