//! What systems do differently with files.

use std::ffi::OsStr;
use std::fs::{self, Metadata, Permissions};
use std::io;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::{MetadataExt, PermissionsExt};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

pub(crate) use super::kernel::{memory_file, seal};

/// Absolute, with no links in it.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    path.canonicalize()
}

/// Whether it failed because another program has the file open.
pub fn is_in_use(_: &io::Error) -> bool {
    false
}

/// When a file was last written or replaced. Unlike the modification time, no tool can put it back.
pub fn change_time(path: &Path) -> io::Result<(i64, i64)> {
    path.metadata()
        .map(|file| (file.ctime(), file.ctime_nsec()))
}

/// A text that changes whenever the file does. `None` if there is no such file.
pub fn identity(path: &Path) -> Option<String> {
    path.metadata().ok().map(|file| identity_of(path, &file))
}

pub fn identity_of(_: &Path, file: &Metadata) -> String {
    format!(
        "{}-{}-{}.{}",
        file.ino(),
        file.len(),
        file.ctime(),
        file.ctime_nsec()
    )
}

/// A path that a compiler printed.
pub fn path_from(bytes: &[u8]) -> PathBuf {
    OsStr::from_bytes(bytes).into()
}

pub fn is_executable(path: &Path) -> bool {
    path.metadata()
        .is_ok_and(|file| file.is_file() && file.mode() & 0o111 != 0)
}

pub fn make_executable(path: &Path) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(0o755))
}

pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(target, link)
}

/// A temporary file with the permissions of an ordinary new one, so that it can be kept.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    tempfile::Builder::new()
        .permissions(Permissions::from_mode(0o666))
        .tempfile_in(folder)
}

pub fn is_usable_folder(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|folder| folder.is_dir() && folder.mode() & 0o700 == 0o700)
}

/// Removes what it can of a folder, whatever a program did to it.
pub fn remove_folder(path: &Path) {
    fn undo_chmod(path: &Path) {
        if path.symlink_metadata().is_ok_and(|entry| entry.is_dir()) {
            let _ = fs::set_permissions(path, Permissions::from_mode(0o700));
            let entries = fs::read_dir(path).into_iter().flatten().flatten();
            entries.for_each(|entry| undo_chmod(&entry.path()));
        }
    }
    if fs::remove_dir_all(path).is_err_and(|error| error.kind() != io::ErrorKind::NotFound) {
        undo_chmod(path);
        let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
    }
}

/// The bytes that this user may still write on the disk that holds `path`.
pub fn free_space(path: &Path) -> u64 {
    let disk = rustix::fs::statvfs(path)
        .ok()
        .filter(|disk| disk.f_blocks > 0);
    disk.map_or(u64::MAX, |disk| disk.f_bavail.saturating_mul(disk.f_frsize))
}

/// Where the user's own settings for all programs are.
pub fn user_config_folder() -> Option<PathBuf> {
    let named = std::env::var_os("XDG_CONFIG_HOME")
        .map(PathBuf::from)
        .filter(|it| it.is_absolute());
    named.or_else(|| Some(std::env::home_dir()?.join(".config")))
}

/// Where the user's programs keep what can be made again.
pub fn user_cache_folder() -> Option<PathBuf> {
    let named = std::env::var_os("XDG_CACHE_HOME")
        .map(PathBuf::from)
        .filter(|it| it.is_absolute());
    named.or_else(|| Some(std::env::home_dir()?.join(".cache")))
}

/// Where a linker looks unasked.
pub fn library_folders() -> Vec<PathBuf> {
    let multiarch = format!("/usr/lib/{}-linux-gnu", std::env::consts::ARCH);
    ["/usr/local/lib", "/usr/lib", "/usr/lib64", &multiarch]
        .map(PathBuf::from)
        .into()
}
