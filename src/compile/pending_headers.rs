//! Headers that builds had to do without, and that are precompiled once nobody waits.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use serde::{Deserialize, Serialize};

/// A header to precompile. It refers to no workspace, since it may outlive the one that asked for it.
#[derive(Clone, Serialize, Deserialize)]
pub struct PendingHeader {
    /// The folder of the cache that all of the user's workspaces share.
    pub cache: OsString,
    /// What the header is known by in that cache.
    pub key: String,
    /// The compiler's command. Its relative paths start at the folder that it fills.
    pub command: Vec<OsString>,
    /// Changes to the compiler's environment. An empty value removes a variable.
    pub variables: Vec<(String, OsString)>,
    pub time_limit: Duration,
}

impl PendingHeader {
    pub fn cache_folder(&self) -> PathBuf {
        PathBuf::from(&self.cache)
    }
}

struct Entry {
    key: String,
    /// How many builds have had to do without the header.
    misses: usize,
    /// This is `None` once the header has been taken to be made.
    header: Option<PendingHeader>,
}

#[derive(Default)]
pub struct PendingHeaders(Mutex<Vec<Entry>>);

impl PendingHeaders {
    /// `misses` is 0 for a header that no build has needed yet.
    pub fn add(&self, header: PendingHeader, misses: usize) {
        let mut entries = self.entries();
        match entries.iter_mut().find(|entry| entry.key == header.key) {
            Some(entry) => entry.misses += misses,
            None => entries.push(Entry {
                key: header.key.clone(),
                misses,
                header: Some(header),
            }),
        }
    }

    /// Takes a header that several builds have missed, and so is worth making before the rest.
    pub fn take_urgent(&self) -> Option<PendingHeader> {
        let mut entries = self.entries();
        entries
            .iter_mut()
            .filter(|entry| entry.misses > 1)
            .find_map(|entry| entry.header.take())
    }

    pub fn take_all(&self) -> Vec<PendingHeader> {
        self.entries()
            .drain(..)
            .filter_map(|entry| entry.header)
            .collect()
    }

    fn entries(&self) -> MutexGuard<'_, Vec<Entry>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
