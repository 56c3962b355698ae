//! Makes cases by pairing each input, such as `1.in`, with its answer, `1.out` or `1.ans`.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::compare::{CompareRules, Comparison, compare};
use crate::error::{Context, Error, Message, Result, error};
use crate::files::{Data, Entry, relative};
use crate::problem::{Case, FileConflict, open_case_file};
use crate::scoring::MaxScore;
use crate::settings::Settings;
use crate::text::natural_order;
use crate::workspace::layout::Workspace;
use crate::workspace::names::case_files::is_input;

/// The user gets at most this many notes on the unjudged files of one folder.
const MAX_NOTES: usize = 8;

pub struct PairedCases {
    /// The cases are in natural order, so `2` comes before `10`.
    pub cases: Vec<Case>,
    /// There is a note for each answer that has no input.
    pub notes: Vec<String>,
}

/// The files of one case. It has several of a kind if it has, say, both `1.out` and `1.ans`.
#[derive(Default)]
struct FilesOfCase {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// Pairs up `case_files`, which are inputs and answers. A case is named by its path from `folder`.
pub fn pair_up(
    workspace: &Workspace,
    folder: &Path,
    case_files: Vec<Entry>,
    settings: &Settings,
) -> Result<PairedCases> {
    let files_by_case = group_by_case(workspace, case_files)?;
    let mut cases: Vec<Case> = Vec::with_capacity(files_by_case.len());
    let mut notes: Vec<String> = Vec::new();
    for (path_without_extension, mut files) in files_by_case {
        let case_path = Path::new(&path_without_extension);
        files.inputs.sort();
        files.answers.sort();
        // The last file of each kind is the one that is used, so `1.out` wins over `1.ans`.
        let Some(input) = files.inputs.last() else {
            let answer = workspace.label(&files.answers[0]);
            let case = workspace.label(case_path);
            notes.push(format!(
                "{answer} is an answer with no input: add {case}.in"
            ));
            continue;
        };
        let conflict = find_conflict(workspace, &files, settings)?;
        cases.push(Case {
            name: relative(case_path, folder),
            label: workspace.label(input),
            input: Data::File(input.clone()),
            answer: files.answers.pop().map(Data::File),
            other_answer_files: files.answers,
            conflict,
            max_score: MaxScore::Nothing,
            settings: None,
        });
    }
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));
    Ok(PairedCases { cases, notes })
}

/// Groups the files by their paths without the extension.
fn group_by_case(
    workspace: &Workspace,
    case_files: Vec<Entry>,
) -> Result<BTreeMap<OsString, FilesOfCase>> {
    let mut files_by_case: BTreeMap<OsString, FilesOfCase> = BTreeMap::new();
    for entry in case_files {
        if !entry.is_file {
            return Err(not_a_file_error(workspace, &entry.path));
        }
        let case = entry.path.with_extension("").into_os_string();
        let files = files_by_case.entry(case).or_default();
        if is_input(&entry.path) {
            files.inputs.push(entry.path);
        } else {
            files.answers.push(entry.path);
        }
    }
    Ok(files_by_case)
}

fn not_a_file_error(workspace: &Workspace, path: &Path) -> Error {
    let cause = if path.exists() {
        "not an ordinary file"
    } else {
        "a link to nothing"
    };
    let label = workspace.label(path);
    error!(
        "cannot read {label}: it is {cause}",
        help = "replace it, or remove the case"
    )
}

/// Finds two inputs of one case that differ, or else two answers that do.
fn find_conflict(
    workspace: &Workspace,
    files: &FilesOfCase,
    settings: &Settings,
) -> Result<Option<FileConflict>> {
    let input_difference = describe_difference(workspace, &files.inputs, settings)?;
    let answer_difference = describe_difference(workspace, &files.answers, settings)?;
    if let Some(text) = input_difference {
        return Ok(Some(FileConflict {
            text,
            is_in_answers: false,
        }));
    }
    Ok(answer_difference.map(|text| FileConflict {
        text,
        is_in_answers: true,
    }))
}

/// Returns a sentence about the first two of the files that differ, if any do.
fn describe_difference(
    workspace: &Workspace,
    paths: &[PathBuf],
    settings: &Settings,
) -> Result<Option<String>> {
    let open = |path: &PathBuf| {
        open_case_file(
            &Data::File(path.clone()),
            settings.read_mode().for_comparing(),
        )
    };
    for pair in paths.windows(2) {
        let mut first = open(&pair[0])?;
        let mut second = open(&pair[1])?;
        let first_label = workspace.label(&pair[0]);
        let second_label = workspace.label(&pair[1]);
        let without_tolerance = CompareRules {
            absolute: None,
            relative: None,
            ..settings.compare_rules()
        };
        let comparison = compare(&mut first.reader, &mut second.reader, without_tolerance)
            .context(format_args!("cannot read {first_label} or {second_label}"))?;
        if let Comparison::Differs(_) = comparison {
            return Ok(Some(format!(
                "{first_label} and {second_label} differ: delete the wrong one"
            )));
        }
    }
    Ok(None)
}

/// Sorts the notes on the unjudged files in `folder`, and replaces a long tail with a count.
pub fn limit_notes(workspace: &Workspace, folder: &Path, mut notes: Vec<String>) -> Vec<Message> {
    notes.sort_by(|a, b| natural_order(a, b));
    if notes.len() > MAX_NOTES {
        let omitted = notes.drain(MAX_NOTES - 1..).count();
        let place = if folder == workspace.root {
            "this folder".to_owned()
        } else {
            workspace.label(folder)
        };
        notes.push(format!("{omitted} more files in {place} are not judged"));
    }
    notes.into_iter().map(Message::from).collect()
}
