//! The operations on files that differ between systems, as Linux and macOS do them.
//! `windows/filesystem.rs` offers the same functions.

use std::ffi::OsStr;
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(crate) use super::kernel::{make_read_only, memory_file};

/// The permission bits that let the owner, the group or anyone else run a file.
const ANY_EXECUTE_BIT: u32 = 0o111;
/// The permission bits that let the owner list, change and enter a folder.
const FULL_OWNER_ACCESS: u32 = 0o700;

/// Returns the absolute path with every symbolic link resolved.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Whether an operation failed because another program has the file open. On Unix, none does.
pub fn is_in_use(_error: &io::Error) -> bool {
    false
}

/// The moment at which a file changed. It is only good for comparing with other such moments.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct ChangeTime {
    seconds: i64,
    nanoseconds: i64,
}

/// Returns when a file was last written or replaced. Unlike the modification time, no tool can set
/// this time back.
pub fn change_time(path: &Path) -> io::Result<ChangeTime> {
    let metadata = path.metadata()?;
    Ok(ChangeTime {
        seconds: metadata.ctime(),
        nanoseconds: metadata.ctime_nsec(),
    })
}

/// Returns a text that changes whenever the file does, without reading the file.
/// Returns `None` if there is no such file.
pub fn file_fingerprint(path: &Path) -> Option<String> {
    let metadata = path.metadata().ok()?;
    Some(fingerprint_from_metadata(path, &metadata))
}

/// Returns the same text as [`file_fingerprint`], for a file whose metadata has been read.
pub fn fingerprint_from_metadata(_path: &Path, metadata: &Metadata) -> String {
    format!(
        "{}-{}-{}.{}",
        metadata.ino(),
        metadata.len(),
        metadata.ctime(),
        metadata.ctime_nsec()
    )
}

/// Decodes a path that a compiler printed.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|metadata| metadata.is_file() && (metadata.mode() & ANY_EXECUTE_BIT) != 0)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

/// Makes `link` a symbolic link to `target`.
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// Makes a temporary file with the permissions of an ordinary new file, so that it can be kept.
pub fn keepable_temp_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
}

/// Whether the path is a folder, and not a link to one, that its owner can list, change and enter.
pub fn is_usable_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|metadata| {
        metadata.is_dir() && (metadata.mode() & FULL_OWNER_ACCESS) == FULL_OWNER_ACCESS
    })
}

/// Removes what it can of a folder, even if a program has taken away its permissions or put a file
/// in its place.
pub fn remove_folder(path: &Path) {
    let Err(error) = fs::remove_dir_all(path) else {
        return;
    };
    if error.kind() == io::ErrorKind::NotFound {
        return;
    }
    restore_owner_access(path);
    if fs::remove_dir_all(path).is_err() {
        let _ = fs::remove_file(path);
    }
}

/// Gives the owner full access to a folder and to every folder inside it.
fn restore_owner_access(path: &Path) {
    let is_folder = path
        .symlink_metadata()
        .is_ok_and(|metadata| metadata.is_dir());
    if !is_folder {
        return;
    }
    let _ = fs::set_permissions(path, Permissions::from_mode(FULL_OWNER_ACCESS));
    if let Ok(entries) = fs::read_dir(path) {
        for entry in entries.flatten() {
            restore_owner_access(&entry.path());
        }
    }
}

/// Returns how many bytes this user may still write on the disk that holds `path`, or `u64::MAX` if
/// the system does not say.
pub fn free_space(path: &Path) -> u64 {
    match rustix::fs::statvfs(path) {
        Ok(disk) if disk.f_blocks > 0 => disk.f_bavail.saturating_mul(disk.f_frsize),
        _ => u64::MAX,
    }
}

/// Returns the folder in which all programs keep this user's settings.
pub fn user_config_folder() -> Option<PathBuf> {
    xdg_folder("XDG_CONFIG_HOME", ".config")
}

/// Returns the folder in which all programs keep files that they can make again.
pub fn user_cache_folder() -> Option<PathBuf> {
    xdg_folder("XDG_CACHE_HOME", ".cache")
}

/// Returns the absolute path in an environment variable, or else a folder in the user's home.
fn xdg_folder(variable: &str, default_in_home: &str) -> Option<PathBuf> {
    if let Some(folder) = std::env::var_os(variable).map(PathBuf::from)
        && folder.is_absolute()
    {
        return Some(folder);
    }
    Some(std::env::home_dir()?.join(default_in_home))
}

/// Returns the folders in which a linker looks for libraries without being told to.
pub fn library_folders() -> Vec<PathBuf> {
    vec![
        PathBuf::from("/usr/local/lib"),
        PathBuf::from("/usr/lib"),
        PathBuf::from("/usr/lib64"),
        PathBuf::from(format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH)),
    ]
}
