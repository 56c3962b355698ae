//! Pairs inputs with answers.

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use crate::compare::{CompareRules, Comparison, compare};
use crate::error::{Context, Message, Result, bail};
use crate::files::{Data, Entry, lowercase_extension, relative};
use crate::problem::{Case, FileConflict, open_case_file};
use crate::scoring::MaxScore;
use crate::settings::Settings;
use crate::text::natural_order;
use crate::workspace::layout::Workspace;

const MOST_NOTES: usize = 8;

#[derive(Clone, Copy, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

impl Side {
    pub fn of(path: &Path) -> Option<Self> {
        match lowercase_extension(path).as_str() {
            "in" => Some(Side::Input),
            "out" | "ans" => Some(Side::Answer),
            _ => None,
        }
    }
}

/// Whether a file at `path` is, or would be, taken for the answer to an input beside it.
pub fn is_answer_to_an_input(path: &Path) -> bool {
    let has_input = |extension: &str| path.with_extension(extension).is_file();
    Side::of(path) == Some(Side::Answer) && ["in", "IN", "In"].into_iter().any(has_input)
}

#[derive(Default)]
struct Files {
    inputs: Vec<PathBuf>,
    answers: Vec<PathBuf>,
}

/// `entries` are the inputs and answers below `folder`. `skipped` has the notes on its other files.
pub fn find(
    workspace: &Workspace,
    folder: &Path,
    entries: Vec<Entry>,
    mut skipped: Vec<String>,
    settings: &Settings,
    notes: &mut Vec<Message>,
) -> Result<Vec<Case>> {
    let mut by_stem: BTreeMap<OsString, Files> = BTreeMap::new();
    for Entry { path, is_file, .. } in entries {
        let side = Side::of(&path);
        if !is_file {
            let cause = if path.exists() {
                "not an ordinary file"
            } else {
                "a link to nothing"
            };
            let label = workspace.label(&path);
            bail!(
                "cannot read {label}: it is {cause}",
                help = "replace it, or remove the case"
            );
        } else {
            let files = by_stem
                .entry(path.with_extension("").into_os_string())
                .or_default();
            if side == Some(Side::Input) {
                &mut files.inputs
            } else {
                &mut files.answers
            }
            .push(path);
        }
    }

    let mut cases: Vec<Case> = Vec::with_capacity(by_stem.len());
    for (stem, mut files) in by_stem {
        files.inputs.sort();
        files.answers.sort();
        let Some(input) = files.inputs.last() else {
            let (answer, stem) = (
                workspace.label(&files.answers[0]),
                workspace.label(Path::new(&stem)),
            );
            skipped.push(format!(
                "{answer} is an answer with no input: add {stem}.in"
            ));
            continue;
        };
        let flaw_in = |paths: &[PathBuf], is_in_answers: bool| -> Result<Option<FileConflict>> {
            Ok(
                disagreement(workspace, paths, settings)?.map(|text| FileConflict {
                    text,
                    is_in_answers,
                }),
            )
        };
        let conflict = flaw_in(&files.inputs, false)?.or(flaw_in(&files.answers, true)?);
        cases.push(Case {
            name: relative(Path::new(&stem), folder),
            label: workspace.label(input),
            input: Data::File(input.clone()),
            answer: files.answers.pop().map(Data::File),
            answer_twins: files.answers,
            conflict,
            max_score: MaxScore::Nothing,
            settings: None,
        });
    }
    cases.sort_by(|a, b| natural_order(&a.name, &b.name));

    skipped.sort_by(|a, b| natural_order(a, b));
    if skipped.len() > MOST_NOTES {
        let more = skipped.drain(MOST_NOTES - 1..).count();
        let place = if folder == workspace.root {
            "this folder"
        } else {
            &workspace.label(folder)
        };
        skipped.push(format!("{more} more files in {place} are not judged"));
    }
    notes.extend(skipped.into_iter().map(Message::from));
    Ok(cases)
}

/// Several files for one purpose, such as `1.out` and `1.ans`, must say the same.
fn disagreement(
    workspace: &Workspace,
    paths: &[PathBuf],
    settings: &Settings,
) -> Result<Option<String>> {
    for pair in paths.windows(2) {
        let [first, second] = [0, 1].map(|at| {
            open_case_file(
                &Data::File(pair[at].clone()),
                settings.reading().of_answers(),
            )
        });
        let rules = CompareRules {
            absolute: None,
            relative: None,
            ..settings.rules()
        };
        let (left, right) = (workspace.label(&pair[0]), workspace.label(&pair[1]));
        let comparison = compare(&mut first?.reader, &mut second?.reader, rules)
            .context(format_args!("cannot read {left} or {right}"))?;
        if let Comparison::Differs(_) = comparison {
            return Ok(Some(format!(
                "{left} and {right} differ: delete the wrong one"
            )));
        }
    }
    Ok(None)
}
