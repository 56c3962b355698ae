//! Hashes or copies everything in a reader, straight from the reader's own buffer.

use std::io::{self, BufRead, Write};

use xxhash_rust::xxh3::Xxh3;

/// Hashes the rest of the reader. The hash is fast, and is not meant to withstand an attacker.
pub fn digest(reader: &mut dyn BufRead) -> io::Result<u128> {
    let mut hasher = Xxh3::new();
    for_each_chunk(reader, |chunk| {
        hasher.update(chunk);
        Ok(())
    })?;
    Ok(hasher.digest128())
}

/// Does what `io::copy` does, without a second buffer.
pub fn copy_buffered(reader: &mut dyn BufRead, writer: &mut dyn Write) -> io::Result<()> {
    for_each_chunk(reader, |chunk| writer.write_all(chunk))
}

fn for_each_chunk(
    reader: &mut dyn BufRead,
    mut handle: impl FnMut(&[u8]) -> io::Result<()>,
) -> io::Result<()> {
    loop {
        let chunk = reader.fill_buf()?;
        if chunk.is_empty() {
            return Ok(());
        }
        handle(chunk)?;
        let length = chunk.len();
        reader.consume(length);
    }
}
