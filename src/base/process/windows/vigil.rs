//! Waits for either side of a dialogue.

use std::time::Duration;

use super::handles::wait;
use super::input_pipe::InputPipe;
use super::runner::{Ready, Running, SAMPLE_EVERY};

type Sides<'a> = [(&'a Running<'a>, &'a InputPipe); 2];

pub struct Vigil;

impl Vigil {
    pub fn start() -> Self {
        Self
    }

    pub fn has_news(sides: Sides) -> bool {
        wait_for(sides, Duration::ZERO)
    }

    pub fn wait(&mut self, sides: Sides, timeout: Duration) -> [Ready; 2] {
        wait_for(sides, timeout.min(SAMPLE_EVERY));
        [Ready, Ready]
    }
}

fn wait_for(sides: Sides, timeout: Duration) -> bool {
    wait(
        sides
            .iter()
            .flat_map(|(running, input)| running.waits().chain(input.event())),
        timeout,
    )
}
