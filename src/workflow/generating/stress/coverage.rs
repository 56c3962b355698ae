//! Counts what a search has covered, and tells when that is too little for a pass to mean much.
//!
//! Inputs come from a generator program, which gets a seed and a *size*, or from a *spec* of their
//! format. The *reference* is the trusted solution that answers them.

use std::collections::{HashMap, HashSet};
use std::time::Duration;

use serde::Serialize;
use xxhash_rust::xxh3::xxh3_128;

use crate::error::Message;
use crate::input::GeneratedInput;
use crate::text::{clip, count, escape};

/// Fewer rounds than this are too few to tell that inputs or answers repeat.
const MIN_TELLING_ROUNDS: u64 = 10;
/// So few different inputs are next to nothing, if there were several times as many rounds.
const FEW_INPUTS: u64 = 10;
const MAX_QUOTED_ANSWER_CHARACTERS: usize = 40;

/// The field names are promised to scripts.
#[derive(Clone, Default, Serialize)]
pub struct Coverage {
    /// How many of the problem's own cases the solution passed, and how many there are.
    pub passed_cases: u64,
    pub all_cases: u64,
    /// How many different generated inputs it passed.
    pub different_inputs: u64,
    /// How many runs had run-time checks on.
    pub checked_inputs: u64,
    /// Whether those inputs are all that the spec allows.
    pub is_exhaustive: bool,
    /// The largest size that the generator was given, or else the largest count in an input.
    pub largest_size: u64,
    /// The largest number that is not a count, with no sign. It is known only with a spec.
    pub largest_value: Option<u64>,
    pub largest_bytes: u64,
    /// How many inputs were skipped because the validator rejected them.
    pub rejected_inputs: u64,
    /// How many were skipped because the reference ran out of time or memory.
    pub reference_timeouts: u64,
    /// How many were skipped because the reference crashed, and they may have been illegal.
    pub reference_failures: u64,
    /// The reasons why the pass means little, if it does.
    pub warnings: Vec<Message>,
}

/// What is the same in all the answers so far.
#[derive(Default)]
struct AnswerVariety {
    first: Option<Vec<u8>>,
    do_answers_differ: bool,
    /// An input with more tests has a longer answer, even if each test gets the same line.
    do_lines_differ: bool,
}

#[derive(Default)]
pub struct CoverageCounter {
    pub coverage: Coverage,
    /// How long the workers waited, in all, for a reference that then ran out of time.
    pub time_lost: Duration,
    input_hashes: HashSet<u128>,
    /// The hash of the generator's latest input at each size.
    latest_by_size: HashMap<u64, u128>,
    /// How often the generator was given a size again, and how often it then repeated its input.
    repeated_sizes: u64,
    repeated_inputs: u64,
    answers: AnswerVariety,
}

/// What the warnings depend on, beside the counts.
pub struct SearchFacts<'a> {
    pub rounds: u64,
    /// How many rounds it takes to get from the smallest inputs to the usual largest.
    pub rounds_to_top: u64,
    /// The time of the search, times the number of workers. This is `None` if the search did all
    /// the rounds that were asked for, since lost time then cost no input.
    pub working_time: Option<Duration>,
    /// The paths of these programs, if the search used them.
    pub generator: Option<&'a str>,
    pub reference: Option<&'a str>,
    /// Whether a slow reference left only tiny inputs.
    pub were_inputs_kept_tiny: bool,
    /// Whether the spec has rules that were only guessed from the cases.
    pub has_guesses: bool,
}

impl CoverageCounter {
    /// Counts an input that the solution passed. `size` is what the generator was given, if a
    /// generator made it.
    pub fn count_pass(&mut self, input: &GeneratedInput, size: Option<u64>, answer: Option<&[u8]>) {
        let hash = xxh3_128(&input.bytes);
        self.input_hashes.insert(hash);
        let coverage = &mut self.coverage;
        coverage.different_inputs = self.input_hashes.len() as u64;
        coverage.largest_bytes = coverage.largest_bytes.max(input.bytes.len() as u64);
        coverage.largest_size = coverage
            .largest_size
            .max(size.unwrap_or(input.largest_count));
        if input.largest_value > 0 {
            let value = u64::try_from(input.largest_value).unwrap_or(u64::MAX);
            coverage.largest_value = coverage.largest_value.max(Some(value));
        }
        if let Some(size) = size
            && let Some(latest) = self.latest_by_size.insert(size, hash)
        {
            self.repeated_sizes += 1;
            self.repeated_inputs += u64::from(latest == hash);
        }
        if let Some(answer) = answer {
            self.answers.add(answer.trim_ascii());
        }
    }

    pub fn finish(mut self, facts: &SearchFacts) -> Coverage {
        let warnings = [
            self.repetition_warning(facts),
            self.slow_reference_warning(facts)
                .or_else(|| early_end_warning(facts)),
            self.failing_reference_warning(facts),
            self.same_answer_warning(facts),
        ];
        self.coverage.warnings = warnings.into_iter().flatten().collect();
        self.coverage
    }

    fn repetition_warning(&self, facts: &SearchFacts) -> Option<Message> {
        let Coverage {
            different_inputs,
            is_exhaustive,
            ..
        } = self.coverage;
        let are_few = facts.rounds >= MIN_TELLING_ROUNDS
            && different_inputs <= FEW_INPUTS
            && 4 * different_inputs <= facts.rounds;
        let inputs = count(different_inputs as usize, "different input");
        if let Some(generator) = facts.generator {
            // A generator that is seeded by the clock changes its input once a second.
            let ignores_seed = self.repeated_sizes >= MIN_TELLING_ROUNDS
                && 10 * self.repeated_inputs >= 8 * self.repeated_sizes;
            return (are_few || ignores_seed).then(|| {
                Message::new(
                    format!(
                        "{generator} repeats itself: it made {inputs} in {} rounds",
                        facts.rounds
                    ),
                    "seed its random numbers with its first argument",
                )
            });
        }
        let is_proof = is_exhaustive && !facts.has_guesses;
        let skipped = self.coverage.reference_timeouts + self.coverage.reference_failures;
        (are_few && !is_proof && skipped == 0).then(|| {
            Message::new(
                format!("the spec gave only {inputs} to try"),
                "look for a rule, a guess or a limit that is too narrow",
            )
        })
    }

    fn slow_reference_warning(&self, facts: &SearchFacts) -> Option<Message> {
        let reference = facts.reference?;
        let timeouts = self.coverage.reference_timeouts;
        let text = if timeouts == 0 {
            return None;
        } else if timeouts >= self.coverage.different_inputs {
            format!("{reference} timed out on most inputs")
        } else if facts.were_inputs_kept_tiny {
            format!("{reference} timed out on all but tiny inputs")
        } else if facts
            .working_time
            .is_some_and(|time| 2 * self.time_lost > time)
            && facts.rounds < 100 * timeouts
        {
            format!("{reference} timed out for most of the search's time")
        } else {
            return None;
        };
        let help = "make it faster, or give --max-size or --max-value, and a longer --time";
        Some(Message::new(text, help))
    }

    fn failing_reference_warning(&self, facts: &SearchFacts) -> Option<Message> {
        let reference = facts.reference?;
        let failures = self.coverage.reference_failures;
        (failures > 0 && failures >= self.coverage.different_inputs)
            .then(|| format!("{reference} failed on most inputs").into())
    }

    fn same_answer_warning(&self, facts: &SearchFacts) -> Option<Message> {
        let answer = self.answers.only_answer()?;
        if self.coverage.different_inputs < MIN_TELLING_ROUNDS {
            return None;
        }
        let answer = match answer {
            [] => "nothing".to_owned(),
            text => format!("`{}`", clip(&escape(text), MAX_QUOTED_ANSWER_CHARACTERS)),
        };
        Some(Message::new(
            format!(
                "every answer was the same: {} printed {answer}",
                facts.reference?
            ),
            "write a generator that also makes inputs with other answers",
        ))
    }
}

fn early_end_warning(facts: &SearchFacts) -> Option<Message> {
    (facts.rounds < facts.rounds_to_top).then(|| {
        Message::new(
            "the search ended before it came to the larger inputs",
            format!(
                "give it a longer --time, or --rounds {}, which has all sizes in that many rounds",
                facts.rounds.max(2)
            ),
        )
    })
}

impl AnswerVariety {
    fn add(&mut self, answer: &[u8]) {
        if self.do_answers_differ && self.do_lines_differ {
            return;
        }
        let first = self.first.get_or_insert_with(|| answer.to_vec());
        self.do_answers_differ |= first != answer;
        let first_line = lines_of(first).next();
        self.do_lines_differ |= lines_of(answer).any(|line| Some(line) != first_line);
    }

    /// Gives the answer that every input got, or else the line that every test got.
    fn only_answer(&self) -> Option<&[u8]> {
        let first = self.first.as_deref()?;
        if !self.do_lines_differ {
            lines_of(first).next()
        } else {
            (!self.do_answers_differ).then_some(first)
        }
    }
}

/// Lists the lines of an answer, each without a heading such as `Case #3:`.
fn lines_of(answer: &[u8]) -> impl Iterator<Item = &[u8]> {
    answer.split(|&byte| byte == b'\n').map(|line| {
        let colon = line.iter().position(|&byte| byte == b':');
        match colon {
            Some(colon) if line.starts_with(b"Case ") => line[colon + 1..].trim_ascii(),
            _ => line.trim_ascii(),
        }
    })
}
