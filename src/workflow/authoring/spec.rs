//! Infers a problem's spec from its cases and its statement.

use crate::error::{Message, Result, bail, error};
use crate::files::{Existing, read_text, write};
use crate::input::{self, Spec, Statement, Text, first_violation};
use crate::problem::{Case, Problem};
use crate::text::{clip, escape};
use crate::workspace::Workspace;

const MOST_EXAMPLES: usize = 24;
/// The smallest cases are read, up to this many bytes in all.
const USUAL_BYTES: u64 = 48 << 10;
const LARGEST_EXAMPLE: u64 = 1 << 20;

pub fn infer(problem: &Problem, statement: &Statement) -> Result<Spec> {
    let (name, settings) = (&problem.name, &problem.settings);
    let sized = problem
        .cases
        .iter()
        .map(|case| Ok((case.open_input(settings)?.size, case)));
    let mut sized: Vec<(u64, &Case)> = sized.collect::<Result<_>>()?;
    sized.retain(|it| it.0 > 0);
    sized.sort_by_key(|it| it.0);
    match sized.first() {
        None => bail!(
            "{name} has no input to learn its format from",
            help = "add a sample with `judge add {name}`"
        ),
        Some((LARGEST_EXAMPLE.., case)) => bail!(
            "its smallest input, {}, is over 1 MiB",
            case.label,
            help = "add a sample with `judge add {name}`"
        ),
        Some(_) => {}
    }
    // Tiny cases are full of coincidences, so the examples range over all the sizes that are affordable.
    let affordable = sized
        .iter()
        .take_while(|it| it.0 <= USUAL_BYTES / 4)
        .count()
        .max(1);
    let mut total = 0;
    let has_room = |it: &&(u64, &Case)| {
        total += it.0;
        total - it.0 < USUAL_BYTES
    };
    let spread = sized[..affordable]
        .iter()
        .step_by(affordable.div_ceil(MOST_EXAMPLES));
    let cases: Vec<&Case> = spread.take_while(has_room).map(|it| it.1).collect();
    let texts: Vec<Text> = cases
        .iter()
        .map(|case| Ok(Text::parse(&case.read_input(settings)?)))
        .collect::<Result<_>>()?;
    let lines = |case: &&Case| {
        Some(std::io::BufRead::split(case.open_answer(settings).ok()??.reader, b'\n').count())
    };
    let answer_lines: Vec<Option<usize>> = cases.iter().map(lines).collect();
    input::infer(&texts, &answer_lines, statement).map_err(|(example, line)| {
        let shown = texts[example].lines.get(line).map(|it| clip(&escape(it.join(" ")), 60)).unwrap_or_default();
        error!(
            "no layout fits all the cases: the search got lost at {}:{}, `{shown}`",
            cases[example].label,
            line + 1,
            help = "if that case is right, write the spec by hand, or a generator: `judge new {name} --stress`"
        )
    })
}

/// Returns the spec, and whether it was written now.
pub fn write_spec(
    workspace: &Workspace,
    problem: &Problem,
    statement: Option<&str>,
    existing: Existing,
) -> Result<(Spec, bool)> {
    let path = workspace.spec_path(&problem.placement);
    if let Some(old) = problem.spec.clone().filter(|_| existing == Existing::Keep) {
        // Only a file that is word for word what the cases alone give has nothing of the user's in it.
        let is_disposable = || {
            let plain = infer(problem, &Statement::default()).ok()?.to_string();
            Some(read_text(&path, 4 * plain.len() as u64).ok()? == plain)
        };
        match old? {
            old if statement.is_none() => return Ok((old, false)),
            _ if is_disposable() == Some(true) => {}
            _ => bail!(
                "{} exists already, and is not just what the cases give",
                workspace.label(&path),
                help = "keep a copy of what you wrote in it, and replace it with --force"
            ),
        }
    }
    let spec = infer(problem, &statement.map(Statement::read).unwrap_or_default())?;
    write(&path, spec.to_string().as_bytes(), Existing::Replace)?;
    Ok((spec, true))
}

/// A warning, if the spec objects to a case. The spec may be what is wrong.
pub fn warning_on(problem: &Problem, case: &Case) -> Result<Option<Message>> {
    let Some(Ok(spec)) = &problem.spec else {
        return Ok(None);
    };
    let fault = first_violation(spec, &Text::parse(&case.read_input(&problem.settings)?));
    Ok(fault.map(|it| {
        Message::new(
            format!("the spec objects to {}, {it}", case.label),
            "one of the two is wrong",
        )
    }))
}
