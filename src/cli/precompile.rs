//! Hands the C++ headers that a command's builds lacked to a background process, which precompiles
//! them. That process is this binary, run again with a hidden argument.

use super::flags::Global;
use super::output::console;
use crate::error::Message;
use crate::files::Shown;
use crate::lang::STANDARD_HEADER;
use crate::process;
use crate::results::Status;
use crate::workflow::judging::precompile;

/// Starts the background process, if there is work for it. A failure to start it costs only speed,
/// so that is not reported.
pub fn start_pending(global: &Global) {
    let headers = global.pending_headers.take_all();
    let Some(first) = headers.first() else {
        return;
    };
    let is_interrupted = process::catch_interrupts().check().is_err();
    if is_interrupted || precompile::start_in_background(&headers).is_err() {
        return;
    }
    let folder = first.cache_folder().shown();
    console::note(&Message::new(
        format!("precompiling {STANDARD_HEADER} into {folder}, so that later builds are quick"),
        "this goes on in the background for some seconds, once for each compiler and set of flags",
    ));
}

/// If this process is the background process, this does its work. Otherwise it returns `None`.
pub fn act_as_background_process() -> Option<Status> {
    let mut arguments = std::env::args_os().skip(1);
    if arguments.next()? != precompile::ARGUMENT {
        return None;
    }
    let headers_as_json = arguments.next()?;
    match precompile::make_all(
        &headers_as_json.to_string_lossy(),
        &process::catch_interrupts(),
    ) {
        Ok(()) => Some(Status::Passed),
        Err(_) => Some(Status::Unable),
    }
}
