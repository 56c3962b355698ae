//! Unpacks a ZIP file that is not trusted: it may not write outside its folder, and it may not
//! unpack to too many files or bytes.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::Path;

use zip::ZipArchive;
use zip::result::ZipError;

use super::contents::enclosed_path;
use super::links::{Link, replace_with_copies};
use crate::error::{Error, Result, bail, error};
use crate::files::open_regular_file;
use crate::import::errors::write_failed;
use crate::process::Cancel;

const MAX_ENTRIES: u64 = 200_000;
const MAX_UNPACKED_BYTES: u64 = 4 << 30;
const MAX_LINK_TARGET_BYTES: u64 = 4096;

type Archive = ZipArchive<BufReader<File>>;

/// How much an archive unpacks to.
struct UnpackedSize {
    entries: u64,
    bytes: u64,
}

impl UnpackedSize {
    fn check_limits(&self) -> Result<()> {
        let excess = if self.entries > MAX_ENTRIES {
            "it has over 200,000 entries"
        } else if self.bytes > MAX_UNPACKED_BYTES {
            "it unpacks to over 4 GiB"
        } else {
            return Ok(());
        };
        bail!(
            "{excess}",
            help = "if you trust it, unpack it yourself and import the folder"
        )
    }
}

/// Unpacks the ZIP file at `path` into `folder`. Its symbolic links become copies.
pub fn unpack(path: &Path, folder: &Path, cancel: &Cancel) -> Result<()> {
    let mut archive = open(path)?;
    let mut size = check_index(&mut archive)?;
    let links = unpack_entries(&mut archive, folder, cancel)?;
    // The copies count towards the limits, since many links to one large folder multiply it.
    replace_with_copies(folder, links, |bytes_of_copy| {
        size.entries += 1;
        size.bytes += bytes_of_copy;
        cancel.check()?;
        size.check_limits()
    })
}

fn open(path: &Path) -> Result<Archive> {
    let mut file = open_regular_file(path)?;
    // Opening an archive reads its whole index, so a huge index has to be refused before that.
    let declared = UnpackedSize {
        entries: zip64_entry_count(&mut file)?.unwrap_or(0),
        bytes: 0,
    };
    declared.check_limits()?;
    ZipArchive::new(BufReader::new(file)).map_err(|cause| {
        error!(
            "it is not a ZIP file: {cause}",
            help = "give a ZIP file or a folder"
        )
    })
}

/// Reads the number of entries from the ZIP64 end record. An archive without that record has at
/// most 65,535.
fn zip64_entry_count(file: &mut File) -> io::Result<Option<u64>> {
    /// This covers the end records, and the comment of up to 64 KiB that may follow them.
    const TAIL_BYTES: u64 = 66_000;
    const RECORD_SIGNATURE: &[u8] = b"PK\x06\x06";
    const RECORD_BYTES: usize = 56;
    const ENTRY_COUNT_OFFSET: usize = 32;
    /// A real record is followed by its locator, which tells it from data that looks like one.
    const LOCATOR_SIGNATURE: &[u8] = b"PK\x06\x07";

    let length = file.metadata()?.len();
    file.seek(SeekFrom::Start(length.saturating_sub(TAIL_BYTES)))?;
    let mut tail: Vec<u8> = Vec::new();
    file.take(TAIL_BYTES).read_to_end(&mut tail)?;

    if let Some(start) = memchr::memmem::rfind(&tail, RECORD_SIGNATURE)
        && let Some((record, after_record)) = tail[start..].split_at_checked(RECORD_BYTES)
        && after_record.starts_with(LOCATOR_SIGNATURE)
        && let Some(count) = record[ENTRY_COUNT_OFFSET..].first_chunk()
    {
        return Ok(Some(u64::from_le_bytes(*count)));
    }
    Ok(None)
}

/// Checks the names and the sizes that the archive states, before anything is written.
fn check_index(archive: &mut Archive) -> Result<UnpackedSize> {
    let mut size = UnpackedSize {
        entries: archive.len() as u64,
        bytes: 0,
    };
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(unreadable_entry)?;
        // This fails for a name that leads out of the folder, such as `../x`.
        enclosed_path(entry.name())?;
        size.bytes = size.bytes.saturating_add(entry.size());
    }
    size.check_limits()?;
    Ok(size)
}

/// Writes the archive's folders and files. Its links are returned, and not written.
fn unpack_entries(archive: &mut Archive, folder: &Path, cancel: &Cancel) -> Result<Vec<Link>> {
    let mut links: Vec<Link> = Vec::new();
    for index in 0..archive.len() {
        cancel.check()?;
        let entry = archive.by_index(index).map_err(unreadable_entry)?;
        let name = entry.name().to_owned();
        let path = folder.join(enclosed_path(&name)?);
        let failed = |cause: io::Error| write_failed(&format!("unpack {name}"), cause);
        if entry.is_dir() {
            fs::create_dir_all(&path).map_err(failed)?;
            continue;
        }
        fs::create_dir_all(path.parent().unwrap_or(folder)).map_err(failed)?;
        if entry.is_symlink() {
            let target = io::read_to_string(entry.take(MAX_LINK_TARGET_BYTES)).map_err(failed)?;
            links.push(Link { path, target });
        } else {
            let stated_size = entry.size();
            write_file_of_size(entry, stated_size, &path).map_err(failed)?;
        }
    }
    Ok(links)
}

/// Writes a new file, and fails unless it has the stated size, on which the limits rely.
fn write_file_of_size(content: impl Read, stated_size: u64, path: &Path) -> io::Result<()> {
    // One byte more is enough to show that the content is too long.
    let mut content = content.take(stated_size + 1);
    let written = io::copy(&mut content, &mut File::create_new(path)?)?;
    if written != stated_size {
        return Err(io::Error::other(
            "it is not of the size that the archive states",
        ));
    }
    Ok(())
}

fn unreadable_entry(cause: ZipError) -> Error {
    error!("{cause}", help = "unpack it yourself and import the folder")
}
