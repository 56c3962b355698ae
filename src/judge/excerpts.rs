//! Views of what went into a run and came out: short ones, or the whole of it.

use std::fs::{self, File};
use std::io::{self, BufRead, Read};
use std::path::PathBuf;

use super::pass::Pass;
use crate::compile::Variant;
use crate::error::Result;
use crate::files::{copy_buffered, relative, unwritable};
use crate::lang::Built;
use crate::problem::Case;
use crate::results::{Detail, Excerpts, Finding};
use crate::scoring::{MaxScore, Score};
use crate::settings::Settings;
use crate::text::{clip, clip_start, escape, escape_lines, first_lines, size};
use crate::verdict::Verdict;

const WIDTH: usize = 100;
const HEAD_LINES: usize = 5;
const HEAD_WIDTH: usize = 80;
const DIALOGUE_LINES: usize = 8;
const STDERR_CHARACTERS_AT_EACH_END: usize = 600;

/// In rows of a screen, on which long lines wrap.
const ROWS_OF_INPUT: usize = 32;
const ROWS_OF_OUTPUT: usize = 10;
const ROWS_IN_FULL: usize = 500;

/// How much is shown, and where whatever is too long for that goes.
#[derive(Clone, Default)]
pub struct Evidence {
    pub detail: Detail,
    pub folder: PathBuf,
    /// Paths are shown from here.
    pub root: PathBuf,
}

pub struct Exhibit<'a> {
    pub evidence: &'a Evidence,
    pub settings: &'a Settings,
    pub solution: &'a Built,
    pub case: &'a Case,
}

impl Exhibit<'_> {
    pub fn excerpts(
        &self,
        pass: &mut Pass,
        finding: &Finding,
        max_score: MaxScore,
    ) -> Result<Excerpts> {
        let stderr = self.solution.readable_stderr(&pass.run);
        let is_partial = max_score
            .earned(finding.award)
            .ok()
            .flatten()
            .is_some_and(Score::is_partial);
        let brief = match (self.evidence.detail, finding.passed() && !is_partial) {
            (Detail::Everything, _) | (Detail::Failures, false) => {
                return self.in_full(pass, finding, &stderr);
            }
            (_, true) => Excerpts::default(),
            _ => self.in_brief(pass, finding)?,
        };
        let is_debug = self.solution.variant == Variant::Debug;
        Ok(Excerpts {
            stderr: both_ends(&stderr),
            is_debug,
            ..brief
        })
    }

    pub fn brief_input(&self) -> Result<String> {
        let mut input = self.case.open_input(self.settings)?;
        Ok(View::of(&mut input.reader, ROWS_OF_INPUT)?.or_its_head(input.size, ""))
    }

    fn in_brief(&self, pass: &mut Pass, finding: &Finding) -> Result<Excerpts> {
        let input = self.brief_input()?;
        let is_suspect = finding.verdict == Verdict::JudgeError && pass.transcript.is_none();
        let mut output = None;
        if (pass.output.size > 0 || is_suspect) && finding.diff.is_empty() {
            let view = View::of(&mut pass.output.read()?, ROWS_OF_OUTPUT)?;
            output = Some(view.or_its_head(pass.output.size, ""));
        }
        let dialogue = pass.transcript.take().map(|text| {
            let mut last: Vec<&str> = text.lines().rev().take(DIALOGUE_LINES).collect();
            last.extend(text.lines().nth(DIALOGUE_LINES).map(|_| "…"));
            last.into_iter().rev().collect::<Vec<_>>().join("\n")
        });
        Ok(Excerpts {
            input: Some(input),
            output,
            dialogue,
            ..Excerpts::default()
        })
    }

    fn in_full(&self, pass: &mut Pass, finding: &Finding, stderr: &[u8]) -> Result<Excerpts> {
        let mut input = self.case.open_input(self.settings)?;
        let place = format!(", in {}", escape(&self.case.label));
        let input = View::of(&mut input.reader, ROWS_IN_FULL)?.or_its_head(input.size, &place);
        let mut excerpts = Excerpts {
            input: Some(input),
            is_full: true,
            ..Excerpts::default()
        };
        let (bytes, dialogue) = (pass.output.size, pass.transcript.take());
        if bytes > 0 || dialogue.is_none() {
            excerpts.output = Some(self.whole("output", &mut pass.output.read()?, bytes)?);
        }
        if let Some(mut answer) = self.case.open_answer(self.settings)?
            && finding.verdict == Verdict::WrongAnswer
            && excerpts.output.is_some()
        {
            excerpts.answer =
                Some(View::of(&mut answer.reader, ROWS_IN_FULL)?.or_its_head(answer.size, ""));
        }
        let whole = |name: &str, mut text: &[u8]| {
            let bytes = text.len() as u64;
            self.whole(name, &mut text, bytes)
        };
        excerpts.dialogue = dialogue
            .map(|text| whole("dialogue", text.as_bytes()))
            .transpose()?;
        excerpts.stderr = (!stderr.is_empty())
            .then(|| whole("stderr", stderr))
            .transpose()?;
        Ok(excerpts)
    }

    /// The text, or else its head and the name of a new file that has all of it.
    fn whole(&self, extension: &str, reader: &mut dyn BufRead, bytes: u64) -> Result<String> {
        let view = View::of(reader, ROWS_IN_FULL)?;
        if view.fits {
            return Ok(view.or_its_head(bytes, ""));
        }
        let Evidence { folder, root, .. } = self.evidence;
        let flat = |name: &str| name.replace(['/', '\\'], "_");
        let folder = folder.join(flat(&self.solution.label));
        let path = folder.join(format!("{}.{extension}", flat(&self.case.name)));
        let file = fs::create_dir_all(&folder).and_then(|()| File::create(&path));
        let written =
            file.and_then(|mut file| copy_buffered(&mut view.start.chain(reader), &mut file));
        written.map_err(|cause| unwritable(&folder, cause))?;
        Ok(view.or_its_head(bytes, &format!(", in {}", escape(relative(&path, root)))))
    }
}

/// The start of a text.
struct View {
    start: Vec<u8>,
    /// It is all of the text, and takes no more rows than it may.
    fits: bool,
}

impl View {
    fn of(reader: &mut dyn BufRead, most_rows: usize) -> io::Result<Self> {
        let mut start: Vec<u8> = Vec::new();
        reader
            .take((most_rows * WIDTH * 4) as u64)
            .read_to_end(&mut start)?;
        let text = escape_lines(&start);
        let rows = text
            .lines()
            .map(|line| line.chars().count().div_ceil(WIDTH).max(1));
        Ok(Self {
            fits: rows.sum::<usize>() <= most_rows && reader.fill_buf()?.is_empty(),
            start,
        })
    }

    fn or_its_head(&self, bytes: u64, place: &str) -> String {
        match escape_lines(&self.start) {
            text if !self.fits => {
                format!(
                    "{}\n… ({} in all{place})",
                    first_lines(&text, HEAD_LINES, HEAD_WIDTH).0,
                    size(bytes)
                )
            }
            text if text.is_empty() => "(empty)".to_owned(),
            text => text,
        }
    }
}

fn both_ends(stderr: &[u8]) -> Option<String> {
    let text = escape_lines(stderr);
    let each = STDERR_CHARACTERS_AT_EACH_END;
    match text.chars().count() {
        0 => None,
        length if length <= 2 * each => Some(text),
        _ => Some(format!(
            "{}\n{}",
            clip(&text, each),
            clip_start(&text, each)
        )),
    }
}
