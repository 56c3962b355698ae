//! A private, read-only copy of some data.
//!
//! Programs get one as stdin, because a program that is handed the user's own
//! file can reopen it for writing through `/dev/stdin`.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use super::job::MIB;
use super::system::filesystem::{memory_file, seal};

/// Larger copies go to disk, to spare the memory that solutions need.
const LARGEST_IN_MEMORY: u64 = 128 * MIB;

pub struct Snapshot(File);

impl Snapshot {
    /// Holds what `fill` writes: about `size` bytes, in `scratch` if not in memory.
    pub fn of(
        size: u64,
        scratch: &Path,
        fill: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<Self> {
        if size <= LARGEST_IN_MEMORY
            && let Some(mut file) = memory_file()
        {
            fill(&mut file)?;
            seal(&file)?;
            return Ok(Self(file));
        }
        let mut named = tempfile::NamedTempFile::new_in(scratch)?;
        fill(named.as_file_mut())?;
        File::open(named.path()).map(Self)
    }

    /// The data from its start. All readers share one position.
    pub fn rewound(&self) -> io::Result<&File> {
        (&self.0).rewind()?;
        Ok(&self.0)
    }
}
