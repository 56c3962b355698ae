//! Stdout, stderr and the progress bar.

use std::io::{self, ErrorKind, IsTerminal, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use anstream::AutoStream;
use indicatif::{ProgressBar, ProgressStyle};

use crate::error::{Message, Result, bail};
use crate::progress::{Phase, Progress};
use crate::report::style;
use crate::text::{clip, escape};

/// A shorter silence shows no bar, which would only flicker.
const BAR_DELAY: Duration = Duration::from_millis(300);
const BAR_REFRESH: Duration = Duration::from_millis(100);

static READER_HAS_GONE: AtomicBool = AtomicBool::new(false);
static BAR: Mutex<Bar> = Mutex::new(Bar {
    shown: None,
    hidden_at: None,
});

struct Bar {
    shown: Option<ProgressBar>,
    hidden_at: Option<Instant>,
}

/// The bar stays away while the guard lives, and for [`BAR_DELAY`].
fn hide_bar() -> MutexGuard<'static, Bar> {
    let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
    bar.shown.take().inspect(ProgressBar::finish_and_clear);
    bar.hidden_at = Some(Instant::now());
    bar
}

/// Prints styled text, plain where colour is not wanted.
pub fn print(text: &str) -> Result<()> {
    finish(AutoStream::auto(io::stdout().lock()), text.as_bytes())
}

/// Prints bytes as they are.
pub fn emit(bytes: &[u8]) -> Result<()> {
    finish(io::stdout().lock(), bytes)
}

/// A closed pipe is no error: the command goes on to its usual exit status.
fn finish(mut stdout: impl Write, bytes: &[u8]) -> Result<()> {
    let _bar = hide_bar();
    match stdout.write_all(bytes).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => READER_HAS_GONE.store(true, Relaxed),
        Err(error) => {
            bail!(
                "cannot write to stdout: {error}",
                help = "send it somewhere with room"
            )
        }
        Ok(()) => {}
    }
    Ok(())
}

pub fn reader_has_gone() -> bool {
    READER_HAS_GONE.load(Relaxed)
}

/// Prints styled text on stderr.
pub fn remark(text: &str) {
    let _bar = hide_bar();
    let _ = AutoStream::auto(io::stderr().lock()).write_all(text.as_bytes());
}

pub fn notes(notes: &[Message]) {
    notes.iter().for_each(|note| remark(&style::note(note)));
}

pub fn errors(errors: &[Message]) {
    errors.iter().for_each(|error| remark(&style::error(error)));
}

/// Shows `progress` on a terminal for as long as `work` takes.
pub fn with_progress<T>(progress: &Progress, work: impl FnOnce() -> T) -> T {
    if !io::stderr().is_terminal()
        || AutoStream::choice(&io::stderr()) == anstream::ColorChoice::Never
    {
        return work();
    }
    let (working, ended) = mpsc::channel::<()>();
    std::thread::scope(|scope| {
        scope.spawn(move || {
            drop(hide_bar());
            while ended.recv_timeout(BAR_REFRESH) == Err(RecvTimeoutError::Timeout) {
                let mut bar = BAR.lock().unwrap_or_else(PoisonError::into_inner);
                if bar.hidden_at.is_some_and(|at| at.elapsed() >= BAR_DELAY) {
                    draw(
                        bar.shown.get_or_insert_with(ProgressBar::no_length),
                        progress,
                    );
                }
            }
            drop(hide_bar());
        });
        let outcome = work();
        drop(working);
        outcome
    })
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
    // A line that fills the terminal would wrap when it echoes ^C, and stay behind.
    bar.set_message(clip(&escape(activity), 44));
}
