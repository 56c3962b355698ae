//! Cuts the excerpts that a report shows of a run: its input, output, answer, dialogue and stderr.
//!
//! A text that fits on the screen is shown whole, and a longer one by its first lines. When the
//! user has asked to see a case in full, a text that is still too long is saved in a file.
//!
//! The dialogue, or transcript, is what the solution and the interactor of an interactive problem
//! wrote to each other.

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
use crate::settings::Settings;
use crate::text::{clip, clip_lines, clip_start, escape, escape_lines, size};
use crate::verdict::Verdict;

/// A line is taken to wrap after this many characters.
const SCREEN_WIDTH: usize = 100;
const MAX_BYTES_PER_CHARACTER: usize = 4;

// A text is shown whole if it takes no more rows of the screen than these.
const MAX_BRIEF_INPUT_ROWS: usize = 32;
const MAX_BRIEF_OUTPUT_ROWS: usize = 10;
const MAX_FULL_ROWS: usize = 500;

// This much is shown of a text that is too long.
const HEAD_LINES: usize = 5;
const HEAD_WIDTH: usize = 80;

const BRIEF_DIALOGUE_LINES: usize = 8;
const STDERR_CHARACTERS_AT_EACH_END: usize = 600;

/// How much of each case is shown, and where the texts go that are too long to show.
#[derive(Clone, Default)]
pub struct ExcerptOptions {
    pub detail: Detail,
    pub long_texts_dir: PathBuf,
    /// The workspace, which the paths of those texts are shown relative to.
    pub root: PathBuf,
}

/// Cuts the excerpts of one solution's run on one case.
pub struct ExcerptBuilder<'a> {
    pub options: &'a ExcerptOptions,
    pub settings: &'a Settings,
    pub solution: &'a Built,
    pub case: &'a Case,
}

impl ExcerptBuilder<'_> {
    /// Chooses how much to show of the run, which is `pass`, by its verdict in `finding`.
    pub fn build(&self, pass: &mut Pass, finding: &Finding) -> Result<Excerpts> {
        let stderr = self.solution.readable_stderr(&pass.run);
        // The award is the score that the checker gave, if it gave one.
        let earned = self.case.max_score.earned(finding.award);
        let has_lost_points = matches!(earned, Ok(Some(score)) if score.is_partial());
        let is_failure = !finding.passed() || has_lost_points;
        let is_shown_in_full = match self.options.detail {
            Detail::Everything => true,
            Detail::Failures => is_failure,
            Detail::Brief => false,
        };
        if is_shown_in_full {
            return self.in_full(pass, finding, &stderr);
        }
        let mut excerpts = if is_failure {
            self.in_brief(pass, finding)?
        } else {
            Excerpts::default()
        };
        excerpts.stderr = both_ends(&stderr);
        excerpts.is_debug = self.solution.variant == Variant::Debug;
        Ok(excerpts)
    }

    pub fn brief_input(&self) -> Result<String> {
        let mut input = self.case.open_input(self.settings)?;
        let start = TextStart::read(&mut input.reader, MAX_BRIEF_INPUT_ROWS)?;
        Ok(start.excerpt(input.size, None))
    }

    fn in_brief(&self, pass: &mut Pass, finding: &Finding) -> Result<Excerpts> {
        let mut excerpts = Excerpts {
            input: Some(self.brief_input()?),
            ..Excerpts::default()
        };
        // Even an empty output is worth showing if it may be what broke the checker.
        let may_have_broken_checker =
            finding.verdict == Verdict::JudgeError && pass.transcript.is_none();
        // A diff already shows the part of the output that matters, so it needs no excerpt.
        if finding.diff.is_empty() && (pass.output.size > 0 || may_have_broken_checker) {
            let start = TextStart::read(&mut pass.output.read()?, MAX_BRIEF_OUTPUT_ROWS)?;
            excerpts.output = Some(start.excerpt(pass.output.size, None));
        }
        excerpts.dialogue = pass.transcript.as_deref().map(last_lines);
        Ok(excerpts)
    }

    fn in_full(&self, pass: &mut Pass, finding: &Finding, stderr: &[u8]) -> Result<Excerpts> {
        let mut excerpts = Excerpts {
            is_full: true,
            ..Excerpts::default()
        };
        let mut input = self.case.open_input(self.settings)?;
        let input_start = TextStart::read(&mut input.reader, MAX_FULL_ROWS)?;
        // A long input need not be saved, since the case's label is the path of its file.
        excerpts.input = Some(input_start.excerpt(input.size, Some(&self.case.label)));

        // Most interactors write no output file, and then there is no output to show.
        let output_size = pass.output.size;
        if output_size > 0 || pass.transcript.is_none() {
            let output = &mut pass.output.read()?;
            excerpts.output = Some(self.show_or_save("output", output, output_size)?);
        }
        if finding.verdict == Verdict::WrongAnswer
            && excerpts.output.is_some()
            && let Some(mut answer) = self.case.open_answer(self.settings)?
        {
            let answer_start = TextStart::read(&mut answer.reader, MAX_FULL_ROWS)?;
            excerpts.answer = Some(answer_start.excerpt(answer.size, None));
        }
        if let Some(transcript) = &pass.transcript {
            let size = transcript.len() as u64;
            excerpts.dialogue =
                Some(self.show_or_save("dialogue", &mut transcript.as_bytes(), size)?);
        }
        if !stderr.is_empty() {
            let size = stderr.len() as u64;
            excerpts.stderr = Some(self.show_or_save("stderr", &mut &stderr[..], size)?);
        }
        Ok(excerpts)
    }

    /// Gives the whole text if it fits. Otherwise this saves it as `CASE.<extension>`, and gives
    /// its first lines and the path of that file.
    fn show_or_save(&self, extension: &str, text: &mut dyn BufRead, size: u64) -> Result<String> {
        let start = TextStart::read(text, MAX_FULL_ROWS)?;
        if start.is_whole_and_fits {
            return Ok(start.excerpt(size, None));
        }
        let without_slashes = |name: &str| name.replace(['/', '\\'], "_");
        let folder = self
            .options
            .long_texts_dir
            .join(without_slashes(&self.solution.label));
        let path = folder.join(format!("{}.{extension}", without_slashes(&self.case.name)));
        fs::create_dir_all(&folder)
            .and_then(|()| File::create(&path))
            .and_then(|mut file| copy_buffered(&mut start.bytes.chain(text), &mut file))
            .map_err(|cause| unwritable(&folder, cause))?;
        Ok(start.excerpt(size, Some(&relative(&path, &self.options.root))))
    }
}

/// Gives a text whole if it is short, and otherwise its first lines and its size.
pub fn brief_text(mut text: &[u8]) -> Result<String> {
    let size = text.len() as u64;
    Ok(TextStart::read(&mut text, MAX_BRIEF_INPUT_ROWS)?.excerpt(size, None))
}

/// As much of the start of a text as could fit in some number of rows.
struct TextStart {
    bytes: Vec<u8>,
    is_whole_and_fits: bool,
}

impl TextStart {
    fn read(text: &mut dyn BufRead, max_rows: usize) -> io::Result<Self> {
        let max_bytes = max_rows * SCREEN_WIDTH * MAX_BYTES_PER_CHARACTER;
        let mut bytes: Vec<u8> = Vec::new();
        text.take(max_bytes as u64).read_to_end(&mut bytes)?;
        let rows: usize = escape_lines(&bytes)
            .lines()
            .map(|line| line.chars().count().div_ceil(SCREEN_WIDTH).max(1))
            .sum();
        let is_whole_and_fits = rows <= max_rows && text.fill_buf()?.is_empty();
        Ok(Self {
            bytes,
            is_whole_and_fits,
        })
    }

    /// Gives the whole text if it fits. Otherwise this gives its first lines, its size in bytes,
    /// and the path of a file that has all of it, if there is one.
    fn excerpt(&self, total_bytes: u64, path: Option<&str>) -> String {
        let text = escape_lines(&self.bytes);
        if self.is_whole_and_fits {
            return if text.is_empty() {
                "(empty)".to_owned()
            } else {
                text
            };
        }
        let head = clip_lines(&text, HEAD_LINES, HEAD_WIDTH).text;
        let total = size(total_bytes);
        match path {
            Some(path) => format!("{head}\n… ({total} in all, in {})", escape(path)),
            None => format!("{head}\n… ({total} in all)"),
        }
    }
}

/// Gives the end of a dialogue, which is where it went wrong.
fn last_lines(transcript: &str) -> String {
    let lines: Vec<&str> = transcript.lines().collect();
    let left_out = lines.len().saturating_sub(BRIEF_DIALOGUE_LINES);
    let shown = lines[left_out..].join("\n");
    if left_out > 0 {
        format!("…\n{shown}")
    } else {
        shown
    }
}

/// Gives the start and the end of stderr, or `None` if it is empty.
fn both_ends(stderr: &[u8]) -> Option<String> {
    let text = escape_lines(stderr);
    if text.is_empty() {
        return None;
    }
    if text.chars().count() <= 2 * STDERR_CHARACTERS_AT_EACH_END {
        return Some(text);
    }
    let start = clip(&text, STDERR_CHARACTERS_AT_EACH_END);
    let end = clip_start(&text, STDERR_CHARACTERS_AT_EACH_END);
    Some(format!("{start}\n{end}"))
}
