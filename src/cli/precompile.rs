//! Hands the headers that a command's builds lacked to a background process.

use super::console;
use super::options::Global;
use crate::error::Message;
use crate::files::Shown;
use crate::lang::STANDARD_HEADER;
use crate::process;
use crate::results::Status;
use crate::workflow::judging::precompile;

/// A failure here costs only speed, so it is not reported.
pub fn start_pending(global: &Global) {
    let headers = global.pending_headers.take_all();
    let Some(first) = headers.first() else { return };
    if process::catch_interrupts().check().is_err()
        || precompile::start_in_background(&headers).is_err()
    {
        return;
    }
    let folder = first.cache_folder().shown();
    console::notes(&[Message::new(
        format!("precompiling {STANDARD_HEADER} into {folder}, so that later builds are quick"),
        "this goes on in the background for some seconds, once for each compiler and set of flags",
    )]);
}

/// If this is the background process, does its work and returns its exit status.
pub fn serve_if_asked() -> Option<i32> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != precompile::ARGUMENT {
        return None;
    }
    let list = arguments.next()?;
    match precompile::make_all(&list.to_string_lossy(), &process::catch_interrupts()) {
        Ok(()) => Some(Status::Passed as i32),
        Err(_) => Some(Status::Unable as i32),
    }
}
