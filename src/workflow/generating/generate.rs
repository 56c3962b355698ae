//! `judge generate`: adds cases whose inputs come from the generator or the spec, and whose answers
//! come from the reference. If any of them cannot be made, none is added.
//!
//! The generator is a program that prints an input, the spec is a description of the input's
//! format, and the reference is a trusted solution. A *sample* is one input with its answer.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::input_source::{GeneratorArgs, InputSource};
use super::sample::GeneratedCase;
use crate::error::{Error, Message, Result, bail};
use crate::files::unwritable;
use crate::judge::{Session, ToolError, Worker};
use crate::problem::{Problem, Role};
use crate::workspace::{CaseAdder, Workspace, advice};

/// This many of the first answers are computed twice, to catch a reference whose output varies.
const RECHECKED_ANSWERS: u64 = 8;

pub struct CasesToGenerate<'a> {
    pub count: u64,
    /// Each case after the first has the next seed.
    pub first_seed: u64,
    /// The generator's second argument, or the largest count in an input from a spec.
    pub size: u64,
    /// The start of the cases' names: `big` gives `big_1`, `big_2` and so on.
    pub name: &'a str,
    /// The generator gets these after the seed and the size.
    pub extra_arguments: &'a [String],
    pub needs_answers: bool,
}

pub struct GeneratedCases {
    /// The names of the cases that were added. An input that the problem has already is left out.
    pub names: Vec<String>,
    /// A warning that the reference gets a wrong answer on one of the problem's cases.
    pub reference_warning: Option<Message>,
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
    let reference_warning = source.try_reference(session, &problem.cases)?;

    // There may be too many samples for memory, so they wait on disk until all are known to be
    // good.
    let scratch = session.builder.cache.scratch();
    let numbers: Vec<u64> = (0..wanted.count).collect();
    session.progress.begin("generating", numbers.len());
    let first_error: Option<Error> = session.find_first(&numbers, |worker, &number| {
        let args = GeneratorArgs {
            seed: wanted.first_seed.wrapping_add(number),
            size: wanted.size,
        };
        let outcome = match make_sample(&source, worker, args, number) {
            Ok(sample) => SampleFiles::numbered(scratch, number)
                .write(&sample)
                .map_err(|cause| unwritable(scratch, cause)),
            Err(failure) => Err(source.error_for(failure, args)),
        };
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
    Ok(GeneratedCases {
        names,
        reference_warning,
    })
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

/// Makes one sample. `number` counts them from 0, and tells whether the answer is computed twice.
fn make_sample(
    source: &InputSource,
    worker: &mut Worker,
    args: GeneratorArgs,
    number: u64,
) -> Result<GeneratedCase, ToolError> {
    let sample = source.make_sample(worker, args)?;
    if number < RECHECKED_ANSWERS {
        source.check_answer_repeats(worker, &sample)?;
    }
    Ok(sample)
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
