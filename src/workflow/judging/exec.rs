//! Builds a solution, and runs it for the user to watch.

use std::fs::{self, File};
use std::path::{Path, PathBuf};

use crate::compile::{BuildError, SourceKind, Variant};
use crate::error::{Context, Result, bail};
use crate::files::{
    Data, Diverted, Existing, Shown, StandIn, children, copy_buffered, files_below, is_header,
    lowercase_extension, read_ordinary, relative, unwritable,
};
use crate::judge::Session;
use crate::lang::{self, Built};
use crate::problem::{Case, Problem, Role};
use crate::process::{Attached, Wrapper, filesystem, run_attached, shell};
use crate::workspace::{current_folder, is_answer_to_an_input, sole_solution};

/// The solution, or the message of the compiler that refused it.
pub fn build(session: &Session, problem: &Problem) -> Result<Result<Built, String>> {
    let source = &sole_solution(problem)?.source;
    let request = problem.request(source);
    session.progress.begin("compiling", 0);
    let built = session.with_worker(|it| Ok(lang::build(&mut session.start_build(it, request))))?;
    match built.map_err(|failure| failure.naming(source)) {
        Err(BuildError::DoesNotCompile(said)) => Ok(Err(said)),
        built => built.map(Ok).map_err(BuildError::into_error),
    }
}

pub fn variant_for(wrapper: Option<&Wrapper>, wants_path: bool) -> Variant {
    if wants_path || wrapper.is_some_and(Wrapper::needs_symbols) {
        Variant::Inspectable
    } else {
        Variant::Optimised
    }
}

/// What a debugger is to open. For a compiled program, the path stays the same from build to build.
pub fn path_of(session: &Session, problem: &Problem, built: &Built) -> Result<String> {
    let source = &sole_solution(problem)?.source;
    let path = match (&built.program.argv[..], &source.kind) {
        (_, SourceKind::Code { language, entry }) if language.is_interpreted() => entry.clone(),
        ([program], _) => {
            let folder = session.builder.cache.folder_for_user("programs");
            let link = folder.join(format!("{}{}", problem.name, std::env::consts::EXE_SUFFIX));
            let _ = fs::remove_file(&link);
            let made = fs::create_dir_all(&folder)
                .and_then(|()| filesystem::make_link(program.as_ref(), &link));
            made.map(|()| link)
                .map_err(|cause| unwritable(&folder, cause))?
        }
        (words, _) => {
            let words: Vec<String> = words
                .iter()
                .map(|it| shell::quote(&it.to_string_lossy()))
                .collect();
            return Ok(words.join(" "));
        }
    };
    Ok(path.shown())
}

/// The one case that was chosen.
pub fn sole_case(problem: &Problem) -> Result<&Case> {
    match &problem.cases[..] {
        _ if problem.tools.has(Role::Interactor) => bail!(
            "{} is interactive, so a case is for its interactor to read",
            problem.name,
            help = "leave out --case to play the interactor yourself; `judge run` with --case shows the dialogue"
        ),
        [only] => Ok(only),
        several => bail!("--case matches {} cases", several.len(), help = "name one"),
    }
}

/// How a run ended, and what the program wrote to files in place of stdout.
pub struct Finished {
    pub ended: Attached,
    pub written: Vec<u8>,
    /// The answers that it would have overwritten.
    pub spared: Vec<PathBuf>,
}

/// With `Existing::Replace`, the program may overwrite answers in the current folder.
pub fn run(
    session: &Session,
    problem: &Problem,
    built: &Built,
    case: Option<&Case>,
    wrapper: Option<&Wrapper>,
    answers: Existing,
) -> Result<Finished> {
    let (settings, scratch) = (&problem.settings, session.builder.cache.scratch());
    let uses_files = settings.input_file.is_some() || settings.output_file.is_some();
    let mut stand_in: Option<StandIn> = None;
    let mut folder = current_folder()?;
    if uses_files && case.is_some() {
        folder = scratch.to_owned();
    } else if answers == Existing::Keep
        && let Some(files) = files_to_stand_in_for(session, problem, &folder)?
    {
        let filled = StandIn::fill(scratch.join("exec"), &folder, &files, is_answer_to_an_input)?;
        folder = stand_in.insert(filled).path.clone();
    }
    let mut input: Option<PathBuf> = None;
    if let Some(case) = case {
        // A clean copy, as the judge would give it.
        let copy = scratch.join(settings.input_file.as_deref().unwrap_or("stdin"));
        let mut text = case.open_input(settings)?;
        let copied =
            File::create(&copy).and_then(|mut file| copy_buffered(&mut text.reader, &mut file));
        copied.map_err(|cause| unwritable(scratch, cause))?;
        input = settings.input_file.is_none().then_some(copy);
    }
    let mut program = wrapper.map_or(built.program.clone(), |it| {
        it.around(&built.program, &mut input)
    });
    if answers == Existing::Replace {
        program
            .env
            .retain(|(name, _)| name != lang::families::ANSWER_GUARD);
    }
    let stdin = input.map(File::open).transpose()?;
    let ended = run_attached(&program, &folder, built.limits.stack, stdin)
        .context(format_args!("cannot run {}", built.label))?;
    let mut finished = Finished {
        ended,
        written: Vec::new(),
        spared: Vec::new(),
    };
    if let Some(stand_in) = stand_in {
        for Diverted { path, content } in stand_in.hand_back(is_answer_to_an_input)? {
            finished.written.extend(content);
            finished.spared.push(path);
        }
    } else if let Some(name) = &settings.output_file
        && case.is_some()
    {
        finished.written = read_ordinary(&folder.join(name)).unwrap_or_default();
    }
    Ok(finished)
}

/// The files that the solution is to find around it, if it might overwrite an answer in `folder`.
/// Any other solution runs in the folder itself, where paths such as `../input.txt` work too.
fn files_to_stand_in_for(
    session: &Session,
    problem: &Problem,
    folder: &Path,
) -> Result<Option<Vec<PathBuf>>> {
    let entries = children(folder)
        .unwrap_or_default()
        .into_iter()
        .filter(|entry| entry.is_file);
    let mut files: Vec<PathBuf> = entries.map(|entry| entry.path).collect();
    let source = &sole_solution(problem)?.source.path;
    let mut code: Vec<PathBuf> = if source.is_dir() {
        files_below(source)?
    } else {
        vec![source.clone()]
    };
    code.extend(files.iter().filter(|file| is_header(file)).cloned());
    let places = &session.builder.places;
    let imported = lang::imported_by(places, &sole_solution(problem)?.source);
    code.extend(imported.iter().map(|file| places.root.join(file)));
    let mut text = format!(
        "\"{}\"",
        problem.settings.output_file.as_deref().unwrap_or_default()
    );
    for file in code {
        text += &String::from_utf8_lossy(&read_ordinary(&file).unwrap_or_default());
    }

    let has_inputs = files.iter().any(|file| lowercase_extension(file) == "in");
    let mut is_at_risk = has_inputs && names_an_answer(&text);
    for case in &problem.cases {
        for data in [Some(&case.input), case.answer.as_ref()] {
            if let Some(Data::File(path)) = data
                && path.starts_with(folder)
                && path.parent() != Some(folder)
            {
                is_at_risk |= is_answer_to_an_input(path) && text.contains(&relative(path, folder));
                files.push(path.clone());
            }
        }
    }
    Ok(is_at_risk.then_some(files))
}

/// Whether a string in the code ends like an answer's name, as `"a.out"` and `name + ".out"` do.
fn names_an_answer(code: &str) -> bool {
    let code = code.to_ascii_lowercase();
    let mut pieces = code.split(['"', '\'', '`']);
    pieces.any(|piece| matches!(piece.rsplit('.').next(), Some("out" | "ans")))
}
