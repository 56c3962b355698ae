//! A private, read-only copy of some data, to give to a program as its stdin.
//!
//! A program that is handed the user's own file could reopen it for writing through `/dev/stdin`.

use std::fs::File;
use std::io::{self, Seek};
use std::path::Path;

use super::job::MIB;
use super::system::filesystem::{make_read_only, memory_file};

/// Larger copies go to disk, to spare the memory that solutions need.
const MAX_IN_MEMORY_BYTES: u64 = 128 * MIB;

pub struct Snapshot {
    file: File,
}

impl Snapshot {
    /// Makes a snapshot of what `write_content` writes, which should be about `expected_bytes`.
    /// It is kept in memory if possible, and otherwise in a nameless file in `scratch_folder`.
    pub fn create(
        expected_bytes: u64,
        scratch_folder: &Path,
        write_content: impl FnOnce(&mut File) -> io::Result<()>,
    ) -> io::Result<Self> {
        if expected_bytes <= MAX_IN_MEMORY_BYTES
            && let Some(mut file) = memory_file()
        {
            write_content(&mut file)?;
            make_read_only(&file)?;
            return Ok(Self { file });
        }
        let mut writable = tempfile::NamedTempFile::new_in(scratch_folder)?;
        write_content(writable.as_file_mut())?;
        // This read-only handle keeps the content alive after `writable` has removed the name.
        let file = File::open(writable.path())?;
        Ok(Self { file })
    }

    /// Returns the file, positioned at its start. All of its readers share that one position.
    pub fn rewound(&self) -> io::Result<&File> {
        (&self.file).rewind()?;
        Ok(&self.file)
    }
}
