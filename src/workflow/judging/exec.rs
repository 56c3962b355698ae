//! `judge exec`: builds a solution and runs it once on the user's terminal, without judging it.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use super::answers_at_risk::files_for_stand_in_folder;
use crate::compile::{BuildError, SourceKind, Variant};
use crate::error::{Context, Result, bail};
use crate::files::{
    Diverted, Existing, Shown, StandIn, copy_buffered, read_regular_file, unwritable,
};
use crate::judge::Session;
use crate::lang::{self, Built};
use crate::problem::{Case, Problem, Role};
use crate::process::{Attached, Wrapper, filesystem, run_attached, shell};
use crate::settings::Settings;
use crate::workspace::{current_folder, is_answer_to_an_input, sole_solution};

pub struct ExecOptions<'a> {
    /// The program reads this case's input. With no case, it inherits this process's stdin.
    pub case: Option<&'a Case>,
    /// A command to run the program under, such as gdb.
    pub wrapper: Option<&'a Wrapper>,
    /// Whether the program may overwrite the answers of cases in the current folder.
    pub existing_answers: Existing,
}

pub struct FinishedExec {
    /// How the program ended, with its time and memory.
    pub ending: Attached,
    /// What the program wrote to files in place of stdout, which the user still has to be shown.
    pub file_output: Vec<u8>,
    /// The answers that the program tried to overwrite.
    pub spared_answers: Vec<PathBuf>,
}

/// Chooses the build for a run with no `--debug`. A debugger needs one with symbols, whether it is
/// the `wrapper` or an editor's, for which `--path` (`wants_path`) prints the program's path.
pub fn variant_for(wrapper: Option<&Wrapper>, wants_path: bool) -> Variant {
    if wants_path || wrapper.is_some_and(Wrapper::needs_symbols) {
        Variant::Inspectable
    } else {
        Variant::Optimised
    }
}

pub fn build(session: &Session, problem: &Problem) -> Result<Built, BuildError> {
    let source = &sole_solution(problem).map_err(BuildError::Unable)?.source;
    let request = problem.build_request(source);
    session.progress.begin("compiling", 0);
    let outcome = session.with_worker(|worker| Ok(session.build(worker, request)));
    outcome
        .map_err(BuildError::Unable)?
        .map_err(|failure| failure.with_source_heading(source))
}

/// Gives what an editor's debugger is to open: a script, a compiled program, or else a whole
/// command, as for Java.
pub fn path_for_debugger(session: &Session, problem: &Problem, built: &Built) -> Result<String> {
    if let SourceKind::Code { language, entry } = &sole_solution(problem)?.source.kind
        && language.is_interpreted()
    {
        return Ok(entry.shown());
    }
    let [program] = &built.program.argv[..] else {
        let words = built.program.argv.iter();
        let quoted: Vec<String> = words
            .map(|word| shell::quote(&word.to_string_lossy()))
            .collect();
        return Ok(quoted.join(" "));
    };
    // Each build has a folder of its own, so a link gives the editor a path that stays the same.
    let folder = session.builder.cache.folder_for_user("programs");
    let link = folder.join(format!("{}{}", problem.name, std::env::consts::EXE_SUFFIX));
    let _ = fs::remove_file(&link);
    fs::create_dir_all(&folder)
        .and_then(|()| filesystem::make_link(program.as_ref(), &link))
        .map_err(|cause| unwritable(&folder, cause))?;
    Ok(link.shown())
}

/// Gives the one case that `--case` has selected.
pub fn sole_case(problem: &Problem) -> Result<&Case> {
    if problem.tools.has(Role::Interactor) {
        bail!(
            "{} is interactive, so a case is for its interactor to read",
            problem.name,
            help = "leave out --case to play the interactor yourself; `judge run` with --case shows the dialogue"
        );
    }
    match &problem.cases[..] {
        [only] => Ok(only),
        several => bail!("--case matches {} cases", several.len(), help = "name one"),
    }
}

pub fn run(
    session: &Session,
    problem: &Problem,
    built: &Built,
    options: ExecOptions,
) -> Result<FinishedExec> {
    let settings = &problem.settings;
    let scratch = session.builder.cache.scratch();
    let folder = choose_folder(session, problem, &options)?;

    let mut stdin_path: Option<PathBuf> = None;
    if let Some(case) = options.case {
        let copy = copy_input(case, settings, scratch)?;
        if settings.input_file.is_none() {
            stdin_path = Some(copy);
        }
    }
    let mut program = match options.wrapper {
        Some(wrapper) => wrapper.around(&built.program, &mut stdin_path),
        None => built.program.clone(),
    };
    // This environment variable makes a Python solution refuse to write to answer files.
    if options.existing_answers == Existing::Replace {
        program
            .env
            .retain(|(name, _)| name != lang::families::ANSWER_GUARD);
    }
    let stdin = stdin_path.map(File::open).transpose()?;
    let ending = run_attached(&program, folder.path(), built.limits.stack, stdin)
        .context(format_args!("cannot run {}", built.label))?;

    let mut finished = FinishedExec {
        ending,
        file_output: Vec::new(),
        spared_answers: Vec::new(),
    };
    match folder {
        WorkingFolder::Current(_) => {}
        WorkingFolder::Scratch(path) => {
            if let Some(name) = &settings.output_file {
                finished.file_output = read_regular_file(&path.join(name)).unwrap_or_default();
            }
        }
        WorkingFolder::StandIn(stand_in) => {
            // The files that the program wrote go to the user's folder, but for those that are
            // answers.
            for Diverted { path, content } in stand_in.hand_back(is_answer_to_an_input)? {
                finished.file_output.extend(content);
                finished.spared_answers.push(path);
            }
        }
    }
    Ok(finished)
}

/// The folder that the program runs in.
enum WorkingFolder {
    Current(PathBuf),
    /// A temporary folder, for a run on a case of a problem that has an `input_file` or an
    /// `output_file`.
    Scratch(PathBuf),
    /// The program might overwrite an answer, so it runs in an imitation of the current folder.
    StandIn(StandIn),
}

impl WorkingFolder {
    fn path(&self) -> &Path {
        match self {
            WorkingFolder::Current(path) | WorkingFolder::Scratch(path) => path,
            WorkingFolder::StandIn(stand_in) => &stand_in.path,
        }
    }
}

fn choose_folder(
    session: &Session,
    problem: &Problem,
    options: &ExecOptions,
) -> Result<WorkingFolder> {
    let settings = &problem.settings;
    let scratch = session.builder.cache.scratch();
    let current = current_folder()?;
    let uses_files = settings.input_file.is_some() || settings.output_file.is_some();
    if uses_files && options.case.is_some() {
        return Ok(WorkingFolder::Scratch(scratch.to_owned()));
    }
    if options.existing_answers == Existing::Keep
        && let Some(files) = files_for_stand_in_folder(&session.builder.places, problem, &current)?
    {
        let stand_in = StandIn::fill(
            scratch.join("exec"),
            &current,
            &files,
            is_answer_to_an_input,
        )?;
        return Ok(WorkingFolder::StandIn(stand_in));
    }
    Ok(WorkingFolder::Current(current))
}

/// Writes the case's input into `folder` as a judged run would get it, which is with no byte order
/// mark, for example. Returns the path of the copy.
fn copy_input(case: &Case, settings: &Settings, folder: &Path) -> Result<PathBuf> {
    let path = folder.join(settings.input_file.as_deref().unwrap_or("stdin"));
    let mut input = case.open_input(settings)?;
    File::create(&path)
        .and_then(|mut file| copy_buffered(&mut input.reader, &mut file))
        .map_err(|cause| unwritable(folder, cause))?;
    Ok(path)
}
