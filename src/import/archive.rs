//! Unpacks a ZIP file, within limits and within its folder.

use std::fs::{self, File};
use std::io::{self, BufReader, Read, Seek, SeekFrom};
use std::path::{Component, Path, PathBuf};

use zip::ZipArchive;
use zip::result::ZipError;

use super::links::copy_links;
use crate::error::{Error, Result, bail, error};
use crate::files::{Shown, allowed_here, open_ordinary};
use crate::process::Cancel;

const MOST_ENTRIES: u64 = 200_000;
const LARGEST_UNPACKED: u64 = 4 << 30;
const LONGEST_LINK: u64 = 4096;

/// A relative path that stays inside whatever folder it is joined to.
/// Where the system forbids a name, it is mended.
pub fn enclosed(name: &str) -> Result<PathBuf> {
    let path = PathBuf::from(name.replace('\\', "/"));
    let is_plain = |part: Component| matches!(part, Component::Normal(_) | Component::CurDir);
    if name.contains('\0') || !path.components().all(is_plain) {
        bail!(
            "the name `{name}` leads out of the package",
            help = "do not trust this package"
        );
    }
    Ok(allowed_here(&path.shown()).into())
}

fn check_limits(entries: u64, bytes: u64) -> Result<()> {
    let excess = match (entries, bytes) {
        (..=MOST_ENTRIES, ..=LARGEST_UNPACKED) => return Ok(()),
        (..=MOST_ENTRIES, _) => "it unpacks to over 4 GiB",
        _ => "it has over 200,000 entries",
    };
    bail!(
        "{excess}",
        help = "if you trust it, unpack it yourself and import the folder"
    )
}

/// Opening an archive reads its whole index, so a huge one is refused by its ZIP64 end record first.
fn declared_entries(file: &mut File) -> io::Result<u64> {
    const TAIL: u64 = 66_000;
    let length = file.metadata()?.len();
    file.seek(SeekFrom::Start(length.saturating_sub(TAIL)))?;
    let mut tail: Vec<u8> = Vec::new();
    file.take(TAIL).read_to_end(&mut tail)?;
    let is_followed_by_locator = |&at: &usize| tail.get(at + 56..at + 60) == Some(b"PK\x06\x07");
    let record = memchr::memmem::rfind(&tail, b"PK\x06\x06").filter(is_followed_by_locator);
    let count = record.and_then(|at| tail[at + 32..].first_chunk());
    Ok(count.map_or(0, |count| u64::from_le_bytes(*count)))
}

pub fn unpack(archive: &Path, folder: &Path, cancel: &Cancel) -> Result<()> {
    let mut file = open_ordinary(archive)?;
    check_limits(declared_entries(&mut file)?, 0)?;
    let mut zip = ZipArchive::new(BufReader::new(file)).map_err(|cause| {
        error!(
            "it is not a ZIP file: {cause}",
            help = "give a ZIP file or a folder"
        )
    })?;
    let unreadable =
        |cause: ZipError| error!("{cause}", help = "unpack it yourself and import the folder");
    let mut bytes: u64 = 0;
    for index in 0..zip.len() {
        let entry = zip.by_index_raw(index).map_err(unreadable)?;
        enclosed(entry.name())?;
        bytes = bytes.saturating_add(entry.size());
    }
    check_limits(zip.len() as u64, bytes)?;

    let mut links: Vec<(PathBuf, String)> = Vec::new();
    for index in 0..zip.len() {
        cancel.check()?;
        let mut entry = zip.by_index(index).map_err(unreadable)?;
        let name = entry.name().to_owned();
        let path = folder.join(enclosed(&name)?);
        let mut unpack_entry = || -> io::Result<()> {
            if entry.is_dir() {
                return fs::create_dir_all(&path);
            }
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let size = entry.size();
            if entry.is_symlink() {
                links.push((
                    path.clone(),
                    io::read_to_string((&mut entry).take(LONGEST_LINK))?,
                ));
            } else if io::copy(
                &mut (&mut entry).take(size + 1),
                &mut File::create_new(&path)?,
            )? != size
            {
                return Err(io::Error::other(
                    "it is not of the size that the archive states",
                ));
            }
            Ok(())
        };
        unpack_entry().map_err(|cause| unplaced(&format!("unpack {name}"), cause))?;
    }
    let mut count = zip.len() as u64;
    copy_links(folder, links, |size| {
        (count, bytes) = (count + 1, bytes + size);
        cancel.check().and_then(|()| check_limits(count, bytes))
    })
}

/// For a file of a package that could not be written.
pub fn unplaced(action: &str, cause: io::Error) -> Error {
    let help = match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            "two files have this name, or names that this system takes for one: rename one"
        }
        _ => "check the package, and the free space here",
    };
    error!("cannot {action}: {cause}", help = "{help}")
}
