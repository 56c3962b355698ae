//! The queue of C++ headers that are waiting to be precompiled.
//!
//! Precompiling a header takes seconds, so a build that lacks one does without it and adds it to
//! this queue. The headers are made after the command has printed its report, when nobody is
//! waiting.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A header to precompile. It refers to no workspace, since it may outlive the one that asked for
/// it.
#[derive(Clone, Serialize, Deserialize)]
pub struct PendingHeader {
    /// The folder of the cache that all of the user's workspaces share. It is not a `PathBuf`,
    /// because serde refuses a path that is not UTF-8.
    pub cache: OsString,
    /// The header's key in that cache.
    pub key: String,
    /// The compiler's command. It runs in the cache folder that is to hold the header.
    pub command: Vec<OsString>,
    /// The changes to the compiler's environment. An empty value removes a variable.
    pub variables: Vec<(String, OsString)>,
    pub time_limit: Duration,
}

impl PendingHeader {
    pub fn cache_folder(&self) -> PathBuf {
        PathBuf::from(&self.cache)
    }
}

#[derive(Default)]
pub struct PendingHeaders {
    headers: Mutex<Vec<PendingHeader>>,
}

impl PendingHeaders {
    /// Queues a header, unless it is queued already.
    pub fn add(&self, header: PendingHeader) {
        let mut headers = self.lock();
        if headers.iter().all(|queued| queued.key != header.key) {
            headers.push(header);
        }
    }

    pub fn take_all(&self) -> Vec<PendingHeader> {
        std::mem::take(&mut self.lock())
    }

    fn lock(&self) -> MutexGuard<'_, Vec<PendingHeader>> {
        self.headers.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
