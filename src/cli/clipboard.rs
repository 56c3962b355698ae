//! Puts text on the clipboard.

use std::io::{IsTerminal, Write};
use std::process::{Command, Stdio};

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};

const COPIERS: [&[&str]; 5] = [
    &["pbcopy"],
    &["wl-copy"],
    &["xclip", "-selection", "clipboard"],
    &["xsel", "--clipboard", "--input"],
    &["clip.exe"],
];

/// Says how it went, for the user.
pub fn copy(text: &[u8]) -> Result<&'static str> {
    if COPIERS.iter().any(|copier| pipe_into(copier, text).unwrap_or(false)) {
        return Ok("copied to the clipboard");
    }
    if !std::io::stderr().is_terminal() {
        bail!(
            "there is no clipboard to copy to\nhelp: install wl-clipboard or xclip, or write a file with -o"
        );
    }
    // OSC 52 reaches the clipboard even over SSH, but nothing says whether the terminal obeyed.
    write!(std::io::stderr(), "\x1b]52;c;{}\x07", BASE64_STANDARD.encode(text))?;
    Ok("sent to the terminal's clipboard, which some terminals ignore")
}

/// Not through a runner: on X11 and Wayland, the copier has to outlive us.
fn pipe_into(copier: &[&str], text: &[u8]) -> std::io::Result<bool> {
    let mut child = Command::new(copier[0])
        .args(&copier[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()?;
    let written = child.stdin.take().is_some_and(|mut stdin| stdin.write_all(text).is_ok());
    Ok(child.wait()?.success() && written)
}
