//! What systems do differently with files.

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

use super::command_line::wide;
use super::handles::checked;

/// Absolute, with no links in it, and without the `\\?\` that compilers reject.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    let real = match path.canonicalize() {
        // The drivers of some RAM disks and virtual drives cannot say.
        Err(_) if path.exists() => std::path::absolute(path)?,
        real => real?,
    };
    Ok(
        match real.to_str().and_then(|text| text.strip_prefix(r"\\?\")) {
            Some(share) if share.starts_with(r"UNC\") => format!(r"\{}", &share[3..]).into(),
            Some(plain) if plain.get(1..2) == Some(":") => plain.into(),
            _ => real,
        },
    )
}

/// Whether it may have failed because another program has the file open.
pub fn is_in_use(error: &io::Error) -> bool {
    let causes = [
        ERROR_ACCESS_DENIED,
        ERROR_SHARING_VIOLATION,
        ERROR_LOCK_VIOLATION,
    ];
    error
        .raw_os_error()
        .is_some_and(|code| causes.contains(&(code as u32)))
}

/// When a file was last written or replaced. Unlike the modification time, copying does not keep it.
pub fn change_time(path: &Path) -> io::Result<i64> {
    let mut options = File::options();
    let file = options
        .access_mode(FILE_READ_ATTRIBUTES)
        .custom_flags(FILE_FLAG_BACKUP_SEMANTICS)
        .open(path)?;
    let mut times = FILE_BASIC_INFO::default();
    let (answer, size) = ((&raw mut times).cast(), size_of::<FILE_BASIC_INFO>() as u32);
    // SAFETY: the pointer is to a live local of the type and size that the class names.
    checked(unsafe {
        GetFileInformationByHandleEx(file.as_raw_handle(), FileBasicInfo, answer, size)
    })?;
    // FAT keeps no such time.
    Ok(if times.ChangeTime == 0 {
        times.LastWriteTime
    } else {
        times.ChangeTime
    })
}

/// A text that changes whenever the file does. `None` if there is no such file.
pub fn identity(path: &Path) -> Option<String> {
    path.metadata().ok().map(|file| identity_of(path, &file))
}

pub fn identity_of(path: &Path, file: &Metadata) -> String {
    format!(
        "{}-{}-{}",
        file.len(),
        file.last_write_time(),
        change_time(path).unwrap_or(0)
    )
}

/// A path that a compiler printed: rustc in UTF-8, and GCC in the system's code page.
pub fn path_from(bytes: &[u8]) -> PathBuf {
    if let Ok(text) = str::from_utf8(bytes) {
        return text.into();
    }
    let (mut units, room) = (vec![0; bytes.len()], bytes.len() as i32);
    // SAFETY: both buffers are `room` long.
    let length =
        unsafe { MultiByteToWideChar(CP_ACP, 0, bytes.as_ptr(), room, units.as_mut_ptr(), room) };
    OsString::from_wide(&units[..length as usize]).into()
}

/// With no bit to say so, it is the `#!` line that makes a script.
pub fn is_executable(path: &Path) -> bool {
    let mut start = [0; 2];
    File::open(path)
        .and_then(|mut file| file.read_exact(&mut start))
        .is_ok()
        && start == *b"#!"
}

pub fn make_executable(_: &Path) -> io::Result<()> {
    Ok(())
}

/// A copy stands in, since making a link takes a privilege.
pub fn make_link(target: &Path, link: &Path) -> io::Result<()> {
    for entry in WalkDir::new(target).follow_links(true) {
        let entry = entry?;
        let inner = entry
            .path()
            .strip_prefix(target)
            .map_err(io::Error::other)?;
        let copy: PathBuf = link.components().chain(inner.components()).collect();
        match entry.file_type().is_dir() {
            true => fs::create_dir(copy)?,
            false => drop(fs::copy(entry.path(), copy)?),
        }
    }
    Ok(())
}

/// A temporary file that can be kept.
pub fn draft_in(folder: &Path) -> io::Result<NamedTempFile> {
    NamedTempFile::new_in(folder)
}

pub(crate) fn memory_file() -> Option<File> {
    None
}

pub(crate) fn seal(_: &File) -> io::Result<()> {
    Ok(())
}

pub fn is_usable_folder(path: &Path) -> bool {
    path.symlink_metadata().is_ok_and(|folder| folder.is_dir())
}

/// Removes what it can of a folder. A program that is running from it keeps its file.
pub fn remove_folder(path: &Path) {
    let _ = fs::remove_dir_all(path).or_else(|_| fs::remove_file(path));
}

/// The bytes that this user may still write on the disk that holds `path`.
pub fn free_space(path: &Path) -> u64 {
    let (path, mut free) = (wide(path), u64::MAX);
    // SAFETY: the path ends in NUL, and the pointer is to a live local, which a failure leaves alone.
    unsafe { GetDiskFreeSpaceExW(path.as_ptr(), &mut free, null_mut(), null_mut()) };
    free
}

/// Where the user's own settings for all programs are.
pub fn user_config_folder() -> Option<PathBuf> {
    std::env::var_os("APPDATA").map(PathBuf::from)
}

/// Where the user's programs keep what can be made again.
pub fn user_cache_folder() -> Option<PathBuf> {
    std::env::var_os("LOCALAPPDATA").map(PathBuf::from)
}

/// Where a linker looks unasked, besides its own installation.
pub fn library_folders() -> Vec<PathBuf> {
    Vec::new()
}
