//! Records what a solution and an interactor write to each other, in bounded memory.
//!
//! A *turn* is everything that one side writes before the other side writes anything.

use std::collections::VecDeque;

use super::capture::{CaptureLimit, last_bytes};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Speaker {
    Solution,
    Interactor,
}

#[derive(Clone)]
pub struct Turn {
    pub speaker: Speaker,
    pub message: Vec<u8>,
}

/// The end of a dialogue, and totals for the whole of it.
#[derive(Clone, Default)]
pub struct Transcript {
    /// The latest turns, oldest first. A long turn keeps only its end.
    pub last_turns: VecDeque<Turn>,
    /// How many lines the solution wrote in all, including those that were not kept.
    pub solution_lines: u64,
    /// How many bytes the interactor wrote in all, including those that were not kept.
    pub interactor_bytes: u64,
    capture: CaptureLimit,
}

impl Transcript {
    pub(super) fn new(capture: CaptureLimit) -> Self {
        Self {
            capture,
            ..Self::default()
        }
    }

    /// Adds bytes that `speaker` has just written.
    pub fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        if bytes.is_empty() {
            return;
        }
        match speaker {
            Speaker::Solution => {
                self.solution_lines += memchr::memchr_iter(b'\n', bytes).count() as u64;
            }
            Speaker::Interactor => self.interactor_bytes += bytes.len() as u64,
        }
        if self.last_speaker() != Some(speaker) {
            self.start_turn(speaker);
        }
        self.append_to_last_turn(bytes);
    }

    /// Lists what one side wrote in each of its turns that were kept, oldest first.
    pub fn messages_of(&self, speaker: Speaker) -> impl Iterator<Item = &[u8]> {
        self.last_turns
            .iter()
            .filter(move |turn| turn.speaker == speaker)
            .map(|turn| turn.message.as_slice())
    }

    fn last_speaker(&self) -> Option<Speaker> {
        Some(self.last_turns.back()?.speaker)
    }

    fn start_turn(&mut self, speaker: Speaker) {
        let max_turns: usize = match self.capture {
            CaptureLimit::Ends => 12,
            CaptureLimit::Everything => 2_000_000,
        };
        let excess = (self.last_turns.len() + 1).saturating_sub(max_turns);
        self.last_turns.drain(..excess);
        self.last_turns.push_back(Turn {
            speaker,
            message: Vec::new(),
        });
    }

    fn append_to_last_turn(&mut self, bytes: &[u8]) {
        let kept_bytes: usize = match self.capture {
            CaptureLimit::Ends => 1024,
            CaptureLimit::Everything => 16 << 20,
        };
        let Some(Turn { message, .. }) = self.last_turns.back_mut() else {
            return;
        };
        message.extend_from_slice(last_bytes(bytes, kept_bytes));
        // Trimming moves the bytes that stay, so it waits until the turn is twice as long as what
        // is kept.
        if message.len() > kept_bytes * 2 {
            message.drain(..message.len() - kept_bytes);
        }
    }
}
