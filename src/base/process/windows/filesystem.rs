//! The operations on files that differ between systems, as Windows does them.
//! `unix/filesystem.rs` offers the same functions.

use std::ffi::OsString;
use std::fs::{self, File, Metadata};
use std::io::{self, Read};
use std::os::windows::ffi::OsStringExt;
use std::os::windows::fs::{MetadataExt, OpenOptionsExt};
use std::os::windows::io::AsRawHandle;
use std::path::{Path, PathBuf};
use std::ptr::null_mut;

use tempfile::NamedTempFile;
use walkdir::WalkDir;
use windows_sys::Win32::Foundation::{
    ERROR_ACCESS_DENIED, ERROR_LOCK_VIOLATION, ERROR_SHARING_VIOLATION,
};
use windows_sys::Win32::Globalization::{CP_ACP, MultiByteToWideChar};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_BASIC_INFO, FILE_FLAG_BACKUP_SEMANTICS, FILE_READ_ATTRIBUTES, FileBasicInfo,
    GetDiskFreeSpaceExW, GetFileInformationByHandleEx,
};

use super::win32::{check_success, wide_string};

/// Returns the absolute path with every link resolved, and without the prefix `\\?\`, which
/// compilers reject.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = match path.canonicalize() {
        Ok(real) => real,
        // The drivers of some RAM disks and virtual drives cannot resolve a path.
        Err(_) if path.exists() => std::path::absolute(path)?,
        Err(error) => return Err(error),
    };
    Ok(without_verbatim_prefix(&real).unwrap_or(real))
}

/// Turns `\\?\C:\a` into `C:\a`, and `\\?\UNC\server\share` into `\\server\share`.
/// Returns `None` for any other form of path.
fn without_verbatim_prefix(path: &Path) -> Option<PathBuf> {
    let rest = path.to_str()?.strip_prefix(r"\\?\")?;
    if let Some(network_path) = rest.strip_prefix(r"UNC\") {
        return Some(format!(r"\\{network_path}").into());
    }
    let starts_with_drive = rest.get(1..2) == Some(":");
    starts_with_drive.then(|| rest.into())
}

/// Whether an operation may have failed because another program has the file open.
pub fn is_in_use(error: &io::Error) -> bool {
    let Some(code) = error.raw_os_error() else {
        return false;
    };
    matches!(
        code as u32,
        ERROR_ACCESS_DENIED | ERROR_SHARING_VIOLATION | ERROR_LOCK_VIOLATION
    )
}

/// The moment at which a file changed. It is only good for comparing with other such moments.
pub type ChangeTime = i64;

/// Returns when a file was last written or replaced. Unlike the modification time, this time is not
/// kept when a file is copied.
pub fn change_time(path: &Path) -> io::Result<ChangeTime> {
    let file = File::options()
        .access_mode(FILE_READ_ATTRIBUTES)
        // Without this flag, a folder cannot be opened.
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)?;
    let mut times = FILE_BASIC_INFO::default();
    let size = size_of::<FILE_BASIC_INFO>() as u32;
    // SAFETY: the pointer is to a live local of the type and size that `FileBasicInfo` asks for.
    check_success(unsafe {
        let buffer = (&raw mut times).cast();
        GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, buffer, size)
    })?;
    // The FAT file system keeps no change time.
    if times.ChangeTime == 0 {
        return Ok(times.LastWriteTime);
    }
    Ok(times.ChangeTime)
}

/// Returns a text that changes whenever the file does, without reading the file.
/// Returns `None` if there is no such file.
pub fn file_fingerprint(path: &Path) -> Option<String> {
    let metadata = path.metadata().ok()?;
    Some(fingerprint_from_metadata(path, &metadata))
}

/// Returns the same text as [`file_fingerprint`], for a file whose metadata has been read.
pub fn fingerprint_from_metadata(path: &Path, metadata: &Metadata) -> String {
    format!(
        "{}-{}-{}",
        metadata.len(),
        metadata.last_write_time(),
        change_time(path).unwrap_or(0)
    )
}

/// Decodes a path that a compiler printed. rustc prints UTF-8, and GCC the system's code page.
pub fn path_from_bytes(bytes: &[u8]) -> PathBuf {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let mut utf16: Vec<u16> = vec![0; bytes.len()];
    let length = bytes.len() as i32;
    // SAFETY: both buffers have `length` elements.
    let utf16_length = unsafe {
        MultiByteToWideChar(
            CP_ACP,
            0,
            bytes.as_ptr(),
            length,
            utf16.as_mut_ptr(),
            length,
        )
    };
    OsString::from_wide(&utf16[..utf16_length as usize]).into()
}

/// Whether the file is a script that Unix would run. Windows has no permission bit to say so, so
/// any file that starts with `#!` counts.
pub fn is_executable(path: &Path) -> bool {
    let Ok(mut file) = File::open(path) else {
        return false;
    };
    let mut start = [0; 2];
    file.read_exact(&mut start).is_ok() && start == *b"#!"
}

/// Does nothing, because Windows has no permission bit to set.
pub fn make_executable(_path: &Path) -> io::Result<()> {
    Ok(())
}

/// Copies the file or folder `target` to `link`, because making a real link takes a privilege.
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    for entry in WalkDir::new(target).follow_links(true) {
        let entry = entry?;
        let relative = entry
            .path()
            .strip_prefix(target)
            .map_err(io::Error::other)?;
        // `relative` is empty for `target` itself, and `join` would then add a trailing separator.
        let destination: PathBuf = link.components().chain(relative.components()).collect();
        if entry.file_type().is_dir() {
            fs::create_dir(destination)?;
        } else {
            fs::copy(entry.path(), destination)?;
        }
    }
    Ok(())
}

/// Makes a temporary file that can be kept as an ordinary one.
pub fn keepable_temp_file_in(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

/// Returns `None`, because Windows has no files that live only in memory.
pub(crate) fn memory_file() -> Option<File> {
    None
}

pub(crate) fn make_read_only(_memory_file: &File) -> io::Result<()> {
    Ok(())
}

/// Whether the path is a folder, and not a link to one.
pub fn is_usable_folder(path: &Path) -> bool {
    path.symlink_metadata()
        .is_ok_and(|metadata| metadata.is_dir())
}

/// Removes what it can of a folder, or of a file in its place. The file of a program that is still
/// running cannot be removed.
pub fn remove_folder(path: &Path) {
    if fs::remove_dir_all(path).is_err() {
        let _ = fs::remove_file(path);
    }
}

/// Returns how many bytes this user may still write on the disk that holds `path`, or `u64::MAX` if
/// the system does not say.
pub fn free_space(path: &Path) -> u64 {
    let wide_path = wide_string(path);
    let mut free_bytes = u64::MAX;
    // SAFETY: the path ends in NUL, and the pointer is to a live local, which a failure leaves
    // alone.
    unsafe { GetDiskFreeSpaceExW(wide_path.as_ptr(), &mut free_bytes, null_mut(), null_mut()) };
    free_bytes
}

/// Returns the folder in which all programs keep this user's settings.
pub fn user_config_folder() -> Option<PathBuf> {
    std::env::var_os("APPDATA").map(PathBuf::from)
}

/// Returns the folder in which all programs keep files that they can make again.
pub fn user_cache_folder() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Returns the folders in which a linker looks for libraries without being told to. On Windows
/// there are none outside its own installation.
pub fn library_folders() -> Vec<PathBuf> {
    Vec::new()
}
