//! Precompiles C++ headers in a background process, which goes on after the command has ended.
//!
//! Later builds then need not parse those headers again.

use std::time::Duration;

use crate::compile::{Cache, PendingHeader};
use crate::error::Result;
use crate::lang;
use crate::process::{self, Cancel, Runner};

/// The first argument that makes the judge's binary act as that process.
pub const ARGUMENT: &str = "__precompile";
/// The process ends after this long on the clock. The compiler's time limit would not ensure that,
/// since it counts only CPU time, of which the compiler may get little on a busy machine.
const MAX_LIFETIME: Duration = Duration::from_secs(300);

/// Starts the process, and does not wait for it.
pub fn start_in_background(headers: &[PendingHeader]) -> Result<()> {
    let Some(first) = headers.first() else {
        return Ok(());
    };
    let list = serde_json::to_string(headers)?;
    Ok(process::start_in_background(
        &[ARGUMENT, &list],
        &first.cache_folder(),
    )?)
}

/// Does the background process's work. `list` is its second argument, the headers as JSON. It makes
/// one header at a time, so that the other cores stay free for the user's next run.
pub fn make_all(list: &str, cancel: &Cancel) -> Result<()> {
    let headers: Vec<PendingHeader> = serde_json::from_str(list)?;
    let deadline = cancel.clone();
    std::thread::Builder::new().spawn(move || {
        std::thread::sleep(MAX_LIFETIME);
        deadline.request();
    })?;
    for header in &headers {
        let cache = Cache::open_common(&header.cache_folder(), cancel)?;
        // Another process may be at work on the same header.
        if !cache.is_being_made(&header.key) {
            lang::precompile(&cache, &mut Runner::start(cancel)?, header)?;
        }
    }
    Ok(())
}
