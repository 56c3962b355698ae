//! The queue of C++ headers that are waiting to be precompiled.
//!
//! Precompiling a header takes seconds, so a build that lacks one does without it and adds it to
//! this queue. The command line has the headers made after its report, when nobody is waiting.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A header to precompile. It refers to no workspace, since it may outlive the one that asked for it.
#[derive(Clone, Serialize, Deserialize)]
pub struct PendingHeader {
    /// The folder of the cache that all of the user's workspaces share. It is no `PathBuf`, because
    /// serde refuses a path that is not UTF-8.
    pub cache: OsString,
    /// The header's key in that cache.
    pub key: String,
    /// The compiler's command. Its relative paths start at the folder that it fills.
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

struct QueueEntry {
    key: String,
    /// How many builds have had to do without the header.
    misses: usize,
    /// This is `None` once the header has been taken to be made. The entry stays, so that the same
    /// header is not queued again.
    header: Option<PendingHeader>,
}

#[derive(Default)]
pub struct PendingHeaders {
    entries: Mutex<Vec<QueueEntry>>,
}

impl PendingHeaders {
    /// Queues a header, unless it is queued already. `misses` is the number of builds that have just
    /// had to do without it, which is 0 for a header that is only likely to be needed later.
    pub fn add(&self, header: PendingHeader, misses: usize) {
        let mut entries = self.lock_entries();
        match entries.iter_mut().find(|entry| entry.key == header.key) {
            Some(entry) => entry.misses += misses,
            None => entries.push(QueueEntry {
                key: header.key.clone(),
                misses,
                header: Some(header),
            }),
        }
    }

    /// Takes a header that several builds have missed. Such a header is worth making at once,
    /// before the remaining builds start.
    pub fn take_urgent(&self) -> Option<PendingHeader> {
        self.lock_entries()
            .iter_mut()
            .filter(|entry| entry.misses > 1)
            .find_map(|entry| entry.header.take())
    }

    pub fn take_all(&self) -> Vec<PendingHeader> {
        self.lock_entries()
            .drain(..)
            .filter_map(|entry| entry.header)
            .collect()
    }

    fn lock_entries(&self) -> MutexGuard<'_, Vec<QueueEntry>> {
        self.entries.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
