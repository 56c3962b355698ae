//! Facts about a solution's run against an interactor, with no judgement.

use std::collections::VecDeque;

use super::execution::Execution;
use super::stderr::CaptureLimit;

const KEPT_TURNS: usize = 12;
const KEPT_BYTES_PER_TURN: usize = 1024;

pub struct Dialogue {
    pub solution: Execution,
    pub interactor: Execution,
    /// The interactor ended without needing to see the solution end.
    pub interactor_ended_first: bool,
    pub stall: Option<Stall>,
    pub transcript: Transcript,
}

/// Why a dialogue had to be broken off.
pub enum Stall {
    /// The solution said more than the interactor could work through.
    Flood,
    /// Each side waited for the other.
    Deadlock(Deadlock),
}

#[derive(Default)]
pub struct Deadlock {
    /// The start of what the interactor said once its input was closed.
    pub late_words: Vec<u8>,
}

impl Deadlock {
    pub(super) fn hear(&mut self, bytes: &[u8]) {
        self.late_words.extend(
            bytes
                .iter()
                .take(KEPT_BYTES_PER_TURN - self.late_words.len()),
        );
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Clone, Default)]
pub struct Transcript {
    pub last_turns: VecDeque<(Speaker, Vec<u8>)>,
    pub solution_lines: u64,
    pub interactor_bytes: u64,
    pub(super) capture: CaptureLimit,
}

impl Transcript {
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        match speaker {
            Speaker::Solution => {
                self.solution_lines += memchr::memchr_iter(b'\n', bytes).count() as u64
            }
            Speaker::Interactor => self.interactor_bytes += bytes.len() as u64,
        }
        let (most_turns, most_bytes) = match self.capture {
            CaptureLimit::Ends => (KEPT_TURNS, KEPT_BYTES_PER_TURN),
            CaptureLimit::Everything => (2_000_000, 16 << 20),
        };
        let turns = &mut self.last_turns;
        if turns.back().is_none_or(|(last, _)| *last != speaker) {
            turns.drain(..turns.len().saturating_sub(most_turns - 1));
            turns.push_back((speaker, Vec::new()));
        }
        if let Some((_, said)) = turns.back_mut() {
            said.extend_from_slice(&bytes[bytes.len().saturating_sub(most_bytes)..]);
            if said.len() > most_bytes * 2 {
                said.drain(..said.len() - most_bytes);
            }
        }
    }

    /// The last things that one side said.
    pub fn words_of(&self, speaker: Speaker) -> impl Iterator<Item = &[u8]> {
        self.last_turns
            .iter()
            .filter(move |turn| turn.0 == speaker)
            .map(|turn| &turn.1[..])
    }
}
