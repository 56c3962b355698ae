//! Reads texts from stdin, where they are piped or pasted one after another.

use std::io::{self, ErrorKind, IsTerminal, Read};

use super::output::console;
use crate::error::{Context, Result, bail};
use crate::process::PLATFORM;
use crate::report::style::{STRONG, paint};

/// A terminal silently drops the rest of a line that is longer than this.
const MAX_TYPED_LINE_BYTES: usize = 4095;

#[derive(Default)]
pub struct StdinTexts {
    /// Whether the last paste ended in the middle of a line. People often press Ctrl-D twice there,
    /// and the second press must not be taken for an empty paste.
    may_get_a_second_key: bool,
}

impl StdinTexts {
    /// Reads the next text, or returns `None` if it is empty. Only a terminal is shown the
    /// `prompt`.
    pub fn next(&mut self, prompt: &str) -> Result<Option<Vec<u8>>> {
        let mut text: Vec<u8> = Vec::new();
        if io::stdin().is_terminal() {
            text = self.next_paste(prompt)?;
        } else {
            io::stdin()
                .read_to_end(&mut text)
                .context("cannot read stdin")?;
        }
        Ok(if text.is_empty() { None } else { Some(text) })
    }

    fn next_paste(&mut self, prompt: &str) -> Result<Vec<u8>> {
        let prompt = paint(STRONG, prompt);
        let keys = PLATFORM.end_of_input_keys;
        console::eprint(&format!("{prompt}, then press {keys} on a new line:\n"));
        let mut text = read_until_key().context("cannot read stdin")?;
        if text.is_empty() && self.may_get_a_second_key {
            console::eprint(&format!(
                "Paste it now, or press {keys} again if there is none:\n"
            ));
            text = read_until_key().context("cannot read stdin")?;
        }
        if text.starts_with(b"\r\n") {
            // On Windows, people press Enter after the Ctrl-Z that ended the paste before.
            text.drain(..2);
        }
        let mut lines = text.split(|&byte| byte == b'\n');
        if lines.any(|line| line.len() >= MAX_TYPED_LINE_BYTES) {
            bail!(
                "the terminal cut a line off at {MAX_TYPED_LINE_BYTES} characters",
                help = "pipe the text in, or use --input FILE"
            );
        }
        self.may_get_a_second_key = text.last().is_some_and(|&last| last != b'\n');
        if self.may_get_a_second_key {
            text.push(b'\n');
            console::eprint("\n");
        }
        Ok(text)
    }
}

/// Reads up to the key that ends the input, which is Ctrl-D on Unix.
///
/// A terminal hands over one line at a time. In the middle of a line, the key that ends the input
/// only hands over that part, so a part with no line end is the end of the paste.
fn read_until_key() -> io::Result<Vec<u8>> {
    let mut text: Vec<u8> = Vec::new();
    // This is larger than any line, so that no line comes in two parts.
    let mut line: Vec<u8> = vec![0; 64 << 10];
    loop {
        let length = match io::stdin().read(&mut line) {
            Err(cause) if cause.kind() == ErrorKind::Interrupted => continue,
            outcome => outcome?,
        };
        text.extend_from_slice(&line[..length]);
        if !line[..length].ends_with(b"\n") {
            return Ok(text);
        }
    }
}
