//! One test case, which is an input and usually its answer, and the ways to read those.

use std::path::PathBuf;
use std::sync::Arc;

use crate::compare::{Comparison, compare};
use crate::error::{Result, bail};
use crate::files::{Data, Opened, ReadMode, Shown, digest};
use crate::scoring::MaxScore;
use crate::settings::Settings;

/// A test case. Its methods take the problem's settings, which apply unless a `[cases.NAME]` table
/// gives the case different ones.
#[derive(Clone, Debug)]
pub struct Case {
    /// The input's path among the problem's cases, with no extension, such as `secret/1`.
    pub name: String,
    /// What messages call the input: its path from the workspace, or [`Case::UNSAVED`].
    pub label: String,
    pub input: Data,
    /// The expected output, if the case has one.
    pub answer: Option<Data>,
    /// Further files that also hold the answer, as when a case has both `1.ans` and `1.out`.
    pub other_answer_files: Vec<PathBuf>,
    pub conflict: Option<FileConflict>,
    /// The points that the case is worth, if the problem is scored.
    pub max_score: MaxScore,
    /// The case's own settings, if a `[cases.NAME]` table covers it.
    pub settings: Option<Arc<Settings>>,
}

/// Two input files or two answer files of one case differ, so the case cannot be judged.
#[derive(Clone, Debug)]
pub struct FileConflict {
    /// The message that says which files differ.
    pub text: String,
    /// Whether only the answers differ. Writing a new answer then ends the conflict.
    pub is_in_answers: bool,
}

impl Case {
    /// The label of a case that is not on disk.
    pub const UNSAVED: &str = "a generated input";

    /// Makes a case that is only in memory, and has no answer yet.
    pub fn generated(input: &[u8]) -> Self {
        Self {
            name: "generated".to_owned(),
            label: Self::UNSAVED.to_owned(),
            input: Data::Memory(input.into()),
            answer: None,
            other_answer_files: Vec::new(),
            conflict: None,
            max_score: MaxScore::Nothing,
            settings: None,
        }
    }

    /// Returns a copy of the case that has this answer.
    pub fn with_answer(&self, answer: &[u8]) -> Self {
        Self {
            answer: Some(Data::Memory(answer.into())),
            ..self.clone()
        }
    }

    /// Returns the case's own settings, or else those of its problem.
    pub fn effective_settings<'a>(&'a self, problem_settings: &'a Settings) -> &'a Settings {
        self.settings.as_deref().unwrap_or(problem_settings)
    }

    pub fn open_input(&self, problem_settings: &Settings) -> Result<Opened> {
        let settings = self.effective_settings(problem_settings);
        open_case_file(&self.input, settings.read_mode())
    }

    /// Reads the whole input into memory.
    pub fn read_input(&self, problem_settings: &Settings) -> Result<Vec<u8>> {
        let mut input = self.open_input(problem_settings)?;
        let mut bytes: Vec<u8> = Vec::new();
        input.reader.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Returns `None` if the case has no answer.
    pub fn open_answer(&self, problem_settings: &Settings) -> Result<Option<Opened>> {
        let Some(answer) = &self.answer else {
            return Ok(None);
        };
        let settings = self.effective_settings(problem_settings);
        open_case_file(answer, settings.read_mode().for_comparing()).map(Some)
    }

    /// Whether `text` matches the case's answer by the built-in comparison, even if the problem has
    /// a checker. A case with no answer matches nothing.
    pub fn answer_matches(&self, text: &[u8], problem_settings: &Settings) -> Result<bool> {
        let Some(mut answer) = self.open_answer(problem_settings)? else {
            return Ok(false);
        };
        let settings = self.effective_settings(problem_settings);
        let text = Data::Memory(text.into());
        let mut candidate = open_case_file(&text, settings.read_mode().for_comparing())?;
        let comparison = compare(
            &mut answer.reader,
            &mut candidate.reader,
            settings.compare_rules(),
        )?;
        Ok(matches!(comparison, Comparison::Same(_)))
    }

    /// Returns the hash of the input, and the hash of the answer if there is one. The texts are
    /// hashed as they are read for judging, so line ends usually make no difference.
    pub fn digests(&self, problem_settings: &Settings) -> Result<CaseDigests> {
        let answer_digest = match self.open_answer(problem_settings)? {
            Some(mut answer) => Some(digest(&mut answer.reader)?),
            None => None,
        };
        let input_digest = digest(&mut self.open_input(problem_settings)?.reader)?;
        Ok(CaseDigests {
            input: input_digest,
            answer: answer_digest,
        })
    }
}

/// The hashes of a case's input and answer, which tell whether two cases hold the same texts.
#[derive(PartialEq, Eq, Hash)]
pub struct CaseDigests {
    input: u128,
    answer: Option<u128>,
}

/// Opens an input or an answer. If it is a file that cannot be read, the error names it.
pub fn open_case_file(data: &Data, reading: ReadMode) -> Result<Opened> {
    let opened = data.open(reading);
    if let Err(cause) = &opened
        && let Data::File(path) = data
    {
        bail!(
            "cannot read {}: {cause}",
            path.shown(),
            help = "make it readable, or remove the case"
        );
    }
    Ok(opened?)
}
