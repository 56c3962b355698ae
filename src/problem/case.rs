//! One input, and its answer.

use std::path::PathBuf;
use std::sync::Arc;

use crate::compare::{Comparison, compare};
use crate::error::{Result, bail};
use crate::files::{Data, Opened, ReadMode, Shown, digest};
use crate::scoring::MaxScore;
use crate::settings::Settings;

#[derive(Clone, Debug)]
pub struct Case {
    pub name: String,
    /// The input file, relative to the workspace.
    pub label: String,
    pub input: Data,
    pub answer: Option<Data>,
    /// Further files that hold the answer, as `1.ans` may beside `1.out`.
    pub answer_twins: Vec<PathBuf>,
    pub conflict: Option<FileConflict>,
    pub max_score: MaxScore,
    /// If they differ from its problem's.
    pub settings: Option<Arc<Settings>>,
}

/// Why a case cannot be judged: two of its files disagree.
#[derive(Clone, Debug)]
pub struct FileConflict {
    pub text: String,
    /// A new answer would mend it.
    pub is_in_answers: bool,
}

impl Case {
    /// The label of a case that is not on disk.
    pub const UNSAVED: &str = "a generated input";
    pub fn generated(input: &[u8]) -> Self {
        let (name, label) = ("generated".to_owned(), Self::UNSAVED.to_owned());
        let input = Data::Memory(input.into());
        Self {
            name,
            label,
            input,
            answer: None,
            answer_twins: Vec::new(),
            conflict: None,
            max_score: MaxScore::Nothing,
            settings: None,
        }
    }

    pub fn effective_settings<'a>(&'a self, problems: &'a Settings) -> &'a Settings {
        self.settings.as_deref().unwrap_or(problems)
    }

    pub fn with_answer(&self, answer: &[u8]) -> Self {
        Self {
            answer: Some(Data::Memory(answer.into())),
            ..self.clone()
        }
    }

    /// Whether `text` would pass as its output, with no checker.
    pub fn has_answer(&self, text: &[u8], settings: &Settings) -> Result<bool> {
        let Some(mut own) = self.open_answer(settings)? else {
            return Ok(false);
        };
        let settings = self.effective_settings(settings);
        let mut other =
            open_case_file(&Data::Memory(text.into()), settings.reading().of_answers())?;
        let comparison = compare(&mut own.reader, &mut other.reader, settings.rules())?;
        Ok(matches!(comparison, Comparison::Same(_)))
    }

    pub fn open_input(&self, settings: &Settings) -> Result<Opened> {
        open_case_file(&self.input, self.effective_settings(settings).reading())
    }

    /// Those of its input and its answer, as they are read.
    pub fn digests(&self, settings: &Settings) -> Result<(u128, Option<u128>)> {
        let answer = self
            .open_answer(settings)?
            .map(|mut answer| digest(&mut answer.reader));
        Ok((
            digest(&mut self.open_input(settings)?.reader)?,
            answer.transpose()?,
        ))
    }

    pub fn read_input(&self, settings: &Settings) -> Result<Vec<u8>> {
        let mut bytes: Vec<u8> = Vec::new();
        self.open_input(settings)?.reader.read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    pub fn open_answer(&self, settings: &Settings) -> Result<Option<Opened>> {
        let reading = self.effective_settings(settings).reading().of_answers();
        self.answer
            .as_ref()
            .map(|answer| open_case_file(answer, reading))
            .transpose()
    }
}

pub fn open_case_file(data: &Data, reading: ReadMode) -> Result<Opened> {
    match (data.open(reading), data) {
        (Err(cause), Data::File(path)) => {
            let path = path.shown();
            bail!(
                "cannot read {path}: {cause}",
                help = "make it readable, or remove the case"
            )
        }
        (opened, _) => Ok(opened?),
    }
}
