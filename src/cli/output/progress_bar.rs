//! The progress bar on stderr. It appears only after a while in which nothing else was printed.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::{AutoStream, ColorChoice};
use indicatif::{ProgressBar, ProgressStyle};

use crate::progress::{Phase, Progress};
use crate::text::{clip, escape};

/// A shorter silence shows no bar, which would only flicker.
const DELAY: Duration = Duration::from_millis(300);
const REFRESH_INTERVAL: Duration = Duration::from_millis(100);
/// The text is kept short, since a line that wraps could not be cleared.
const MAX_ACTIVITY_WIDTH: usize = 44;

static BAR: Mutex<BarState> = Mutex::new(BarState {
    shown: None,
    hidden_at: None,
});

pub struct BarState {
    shown: Option<ProgressBar>,
    hidden_at: Option<Instant>,
}

/// Clears the bar. It stays away for as long as the guard lives, and for [`DELAY`] at least.
pub fn hide_bar() -> MutexGuard<'static, BarState> {
    let mut state = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    if let Some(bar) = state.shown.take() {
        bar.finish_and_clear();
    }
    state.hidden_at = Some(Instant::now());
    state
}

/// Shows `progress` for as long as `work` takes, if stderr is a terminal with colours.
pub fn with_progress<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal() || AutoStream::choice(&io::stderr()) == ColorChoice::Never {
        return work();
    }
    // Nothing is sent over this channel. Dropping its sender tells the thread to end.
    let (sender, receiver) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || refresh_until_closed(progress, &receiver));
        let outcome = work();
        drop(sender);
        outcome
    })
}

fn refresh_until_closed(progress: &Progress, channel: &Receiver<()>) {
    // This starts the delay.
    drop(hide_bar());
    while channel.recv_timeout(REFRESH_INTERVAL) == Err(RecvTimeoutError::Timeout) {
        let mut state = BAR.lock().unwrap_or_else(PoisonError::into_inner);
        if state.hidden_at.is_some_and(|time| time.elapsed() >= DELAY) {
            draw(
                state.shown.get_or_insert_with(ProgressBar::no_length),
                progress,
            );
        }
    }
    drop(hide_bar());
}

fn draw(bar: &ProgressBar, progress: &Progress) {
    let Phase {
        activity,
        done,
        total,
    } = progress.phase().clone();
    let template = if total > 0 {
        "{spinner} {bar:20} {pos}/{len} {msg}"
    } else {
        "{spinner} {msg}"
    };
    if let Ok(style) = ProgressStyle::with_template(template) {
        bar.set_style(style);
    }
    bar.update(|state| {
        state.set_len(total as u64);
        state.set_pos(done as u64);
    });
    bar.set_message(clip(&escape(activity), MAX_ACTIVITY_WIDTH));
    // The bar leaves the cursor at the end of the line. The ^C that a terminal echoes would wrap
    // from there, and the bar's line could then not be cleared.
    let _ = io::stderr().write_all(b"\r");
}
