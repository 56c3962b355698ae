//! Guesses which numbers of an input count which of its parts.

use std::ops::Range;

use super::text::{Place, Text};

/// A longer line is data, and none of its numbers counts anything on a later line.
pub const LONGEST_HEADER: usize = 5;
const REMEMBERED_NUMBERS: usize = 8;

/// A run of like parts, from which some can be cut.
#[derive(Clone)]
pub enum Span {
    /// Lines, or groups of lines: where each begins, and then where the last ends.
    Blocks(Vec<usize>),
    /// The tokens from `first` on, of each of these lines.
    Tokens { lines: Range<usize>, first: usize },
    /// The characters of one token of each of these lines.
    Characters { lines: Range<usize>, token: usize },
}

impl Span {
    pub fn rows(lines: Range<usize>) -> Self {
        Span::Blocks((lines.start..=lines.end).collect())
    }

    pub fn lines(&self) -> Range<usize> {
        match self {
            Span::Blocks(bounds) => bounds[0]..bounds[bounds.len() - 1],
            Span::Tokens { lines, .. } | Span::Characters { lines, .. } => lines.clone(),
        }
    }

    pub fn len(&self, text: &Text) -> usize {
        match self {
            Span::Blocks(bounds) => bounds.len() - 1,
            Span::Tokens { lines, first } => text.lines[lines.start].len() - first,
            Span::Characters { lines, token } => text.lines[lines.start][*token].chars().count(),
        }
    }
}

/// Spans that have to shrink together, and the number that counts them, if any does.
#[derive(Clone)]
pub struct Sequence {
    pub count: Option<Place>,
    pub spans: Vec<Span>,
}

pub fn recognise(text: &Text) -> Vec<Sequence> {
    let mut finder = Finder { text, found: Vec::new() };
    match test_cases(text) {
        Some(bounds) => {
            finder.note((0, 0), Span::Blocks(bounds.clone()));
            bounds.windows(2).for_each(|case| finder.scan(case[0]..case[1]));
        }
        None => finder.scan(text.all_lines()),
    }
    finder.found
}

fn count_at(text: &Text, place: Place) -> Option<usize> {
    text.number(place)?.try_into().ok()
}

/// Splits the text into as many cases of several lines as its first line says.
fn test_cases(text: &Text) -> Option<Vec<usize>> {
    let end = text.lines.len();
    let cases = count_at(text, (0, 0))
        .filter(|&cases| text.lines[0].len() == 1 && (2..end - 1).contains(&cases))?;
    // A case is some fixed lines, and as many more as certain of its first numbers say.
    let counters: [&[Place]; 8] =
        [&[(0, 0)], &[(0, 1)], &[(0, 0), (0, 1)], &[(0, 2)], &[(1, 0)], &[(1, 1)], &[(2, 0)], &[]];
    let fixed_choices = |counter: &[Place]| {
        if counter.is_empty() { (end - 1) / cases..=(end - 1) / cases } else { 0..=4 }
    };
    let mut rules = counters
        .into_iter()
        .flat_map(|counter| fixed_choices(counter).map(move |fixed| (counter, fixed)));
    rules.find_map(|(counter, fixed)| {
        let mut bounds = vec![1];
        for case in 0..cases {
            let start = bounds[case];
            let counted = counter.iter().map(|&(line, token)| {
                count_at(text, (start + line, token)).filter(|&count| count < end)
            });
            let next = start + fixed + counted.sum::<Option<usize>>()?;
            let is_alike = text.lines.get(start)?.len() == text.lines[1].len();
            bounds.push(Some(next).filter(|&next| is_alike && next > start && next <= end)?);
        }
        (bounds[cases] == end).then_some(bounds)
    })
}

struct Finder<'a> {
    text: &'a Text,
    found: Vec<Sequence>,
}

impl Finder<'_> {
    fn known(&self, count: Place) -> Option<usize> {
        self.found
            .iter()
            .rev()
            .take(2 * REMEMBERED_NUMBERS)
            .position(|sequence| sequence.count == Some(count))
    }

    fn note(&mut self, count: Place, span: Span) {
        match self.known(count).map(|back| self.found.len() - 1 - back) {
            Some(at) => self.found[at].spans.push(span),
            None => self.found.push(Sequence { count: Some(count), spans: vec![span] }),
        }
    }

    /// The header number that `fits`, preferring one that counts nothing yet.
    fn best(
        &self,
        headers: &[(Place, usize)],
        fits: impl Fn(usize) -> bool,
    ) -> Option<(Place, usize)> {
        let fitting = headers.iter().filter(|header| fits(header.1));
        fitting
            .min_by_key(|&&(place, _)| (self.known(place).is_some(), usize::MAX - place.0))
            .copied()
    }

    /// Explains each line by the numbers above it. A line that nothing explains is a header.
    fn scan(&mut self, block: Range<usize>) {
        let mut headers: Vec<(Place, usize)> = Vec::new();
        let (mut at, mut run_end) = (block.start, block.start);
        while at < block.end {
            let width = self.text.lines[at].len();
            if run_end <= at {
                run_end = at
                    + self.text.lines[at..block.end]
                        .iter()
                        .take_while(|line| line.len() == width)
                        .count();
            }
            let explained = self.explain(&headers, at, run_end - at, block.end - at);
            if explained == 0 {
                self.note_count_within(at, 2);
            }
            // A count of 1 explains any line, so that line may be a header all the same.
            let is_doubtful =
                explained == 1 && at + 1 < block.end && headers.iter().any(|header| header.1 == 1);
            if (explained == 0 || is_doubtful) && width <= LONGEST_HEADER {
                headers
                    .extend((0..width).filter_map(|token| {
                        Some(((at, token), count_at(self.text, (at, token))?))
                    }));
                headers.drain(..headers.len().saturating_sub(REMEMBERED_NUMBERS));
            }
            at += explained.max(1);
        }
    }

    /// Notes what counts the lines from `at`, and returns how many lines that is.
    /// `run` of them have the same number of tokens, and `left` remain in all.
    fn explain(&mut self, headers: &[(Place, usize)], at: usize, run: usize, left: usize) -> usize {
        let line = &self.text.lines[at];
        let width = line.len();
        let length = if width == 1 { line[0].chars().count() } else { 0 };
        let is_across = |count: usize| count > 1 && (count == width || count == length);
        let has_across = self.best(headers, is_across).is_some();
        let fresh: Vec<(Place, usize)> =
            headers.iter().filter(|header| self.known(header.0).is_none()).copied().collect();

        let down = self
            .best(headers, |count| count == run && (count > 1 || !has_across))
            // The edges of a tree.
            .or_else(|| {
                self.best(headers, |count| count == run + 1 && width > 1 && count != width)
                    .map(|(place, _)| (place, run))
            })
            .or_else(|| {
                self.best(&fresh, |count| {
                    !has_across && (count == left || (1..run).contains(&count))
                })
            });
        let lines = at..at + down.map_or(1, |down| down.1);
        if let Some((count, _)) = down {
            self.note(count, Span::rows(lines.clone()));
        }
        // That records have two or three fields is no news, even if some count is 2 or 3.
        let is_record = down.is_some() && width > 1 && width <= 3;
        let across = self.best(if is_record { &fresh } else { headers }, is_across);
        match across.filter(|across| !is_record || Some(across.0) != down.map(|down| down.0)) {
            Some((count, value)) if value == width => {
                self.note(count, Span::Tokens { lines: lines.clone(), first: 0 })
            }
            Some((count, _)) => {
                self.note(count, Span::Characters { lines: lines.clone(), token: 0 })
            }
            None if down.is_some() => {
                lines.clone().for_each(|line| self.note_count_within(line, 4))
            }
            None => return 0,
        }
        lines.len()
    }

    /// A line that starts with the count of its own rest.
    fn note_count_within(&mut self, at: usize, least_width: usize) {
        let line = &self.text.lines[at];
        match count_at(self.text, (at, 0)) {
            Some(count) if line.len() >= least_width && count == line.len() - 1 => {
                self.note((at, 0), Span::Tokens { lines: at..at + 1, first: 1 })
            }
            Some(count)
                if line.len() == 2
                    && count == line[1].chars().count()
                    && self.text.number((at, 1)).is_none() =>
            {
                self.note((at, 0), Span::Characters { lines: at..at + 1, token: 1 });
            }
            _ => {}
        }
    }
}
