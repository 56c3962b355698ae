//! Small adapters between Rust and the calls of the Windows API: for their strings, their results
//! and their handles.

use std::ffi::OsStr;
use std::io;
use std::os::windows::ffi::OsStrExt;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

/// Encodes a text as Windows calls take it: in UTF-16, with a NUL at its end.
pub fn wide_string(text: impl AsRef<OsStr>) -> Vec<u16> {
    text.as_ref().encode_wide().chain([0]).collect()
}

/// Turns the `BOOL` that a call has just returned into a result.
pub fn check_success(succeeded: i32) -> io::Result<()> {
    if succeeded == FALSE {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// Takes ownership of the handle that a call has just returned, or fails if that call did.
///
/// # Safety
///
/// `handle` has just been returned by a call that opens one, and nothing else owns it.
pub unsafe fn own_handle(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: the handle is open, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Waits until a handle is signalled or the time is up, and returns whether one is signalled.
pub fn wait_for_any<'a>(
    handles: impl IntoIterator<Item = BorrowedHandle<'a>>,
    timeout: Duration,
) -> bool {
    let raw_handles: Vec<HANDLE> = handles
        .into_iter()
        .map(|handle| handle.as_raw_handle())
        .collect();
    let count = raw_handles.len() as u32;
    let wait_for_all = FALSE;
    let milliseconds = timeout.as_millis() as u32;
    // SAFETY: the list has `count` handles, each borrowed for the call.
    let signalled_index =
        unsafe { WaitForMultipleObjects(count, raw_handles.as_ptr(), wait_for_all, milliseconds) };
    // A timeout or a failure gives a larger number than any index.
    signalled_index < count
}
