//! Writes cases from the generator and the reference.

use std::fs;

use super::input_source::{GeneratorArgs, InputSource};
use crate::error::{Message, Result, bail};
use crate::files::unwritable;
use crate::judge::{Session, Worker};
use crate::problem::{Problem, Role};
use crate::workspace::{CaseAdder, Workspace, advice};

/// This many answers are asked for twice, to catch a reference that varies.
const RECHECKED: usize = 8;

pub struct Options<'a> {
    /// The cases are called this, and a number.
    pub name: &'a str,
    pub arguments: &'a [String],
    pub needs_answers: bool,
}

/// Returns the names of the cases that are new, and a warning about the reference.
pub fn generate(
    workspace: &Workspace,
    session: &Session,
    problem: &Problem,
    all_args: &[GeneratorArgs],
    options: Options,
) -> Result<(Vec<String>, Option<Message>)> {
    if !options.arguments.is_empty() && !problem.tools.has(Role::Generator) {
        bail!(
            "{} has no generator to give those arguments to",
            problem.name,
            help = "leave them out"
        );
    }
    let first_name = format!("{}{}_1", problem.placement.case_prefix, options.name);
    workspace.check_case_owner(problem, &first_name)?;
    let can_make = problem.tools.has(Role::Generator) || problem.spec.is_some();
    if can_make && options.needs_answers && !problem.tools.can_judge_new_inputs() {
        return Err(advice::no_tool(problem, Role::Reference));
    }
    if let Some(template) = problem
        .tools
        .get(Role::Reference)
        .filter(|it| it.is_template)
    {
        return Err(advice::only_a_template(template));
    }
    let (mut source, []) = InputSource::prepare(session, problem, [])?;
    source.arguments = options.arguments.to_vec();
    let warning = source.check_reference(session, &problem.cases)?;

    // Samples wait on disk until all are known to be good.
    let scratch = session.builder.cache.scratch();
    let parked = |args: &GeneratorArgs| {
        ["in", "out"].map(|extension| scratch.join(format!("{}.{extension}", args.seed)))
    };
    let sample = |worker: &mut Worker, args: &GeneratorArgs| {
        let sample = source.sample(worker, *args)?;
        let is_rechecked = all_args
            .iter()
            .take(RECHECKED)
            .any(|it| it.seed == args.seed);
        if is_rechecked {
            source.answer_again(worker, &sample).map(|()| sample)
        } else {
            Ok(sample)
        }
    };
    session.progress.begin("generating", all_args.len());
    let errors = session.find_first(all_args, |worker, args| match sample(worker, args) {
        Err(failure) => Ok(Some(source.error(failure, *args))),
        Ok(sample) => {
            let mut files = parked(args)
                .into_iter()
                .zip([sample.input].into_iter().chain(sample.answer));
            let written = files.try_for_each(|(path, bytes)| fs::write(path, bytes));
            Ok(written.err().map(|cause| unwritable(scratch, cause)))
        }
    })?;
    errors.into_iter().try_for_each(Err)?;

    let mut adder = CaseAdder::new(workspace, problem, &format!("{}_", options.name))?;
    let mut written: Vec<String> = Vec::new();
    for [input, answer] in all_args.iter().map(parked) {
        let answer = answer.exists().then(|| fs::read(answer)).transpose()?;
        let added = adder.add(&fs::read(input)?, answer.as_deref())?;
        written.extend(added.is_new.then_some(added.case.name));
    }
    Ok((written, warning))
}
