//! Turns what system calls return into results and owned handles, and waits on those.

use std::io;
use std::os::windows::io::{AsRawHandle, BorrowedHandle, FromRawHandle, OwnedHandle};
use std::time::Duration;

use windows_sys::Win32::Foundation::{HANDLE, INVALID_HANDLE_VALUE};
use windows_sys::Win32::System::Threading::WaitForMultipleObjects;

pub fn checked(succeeded: i32) -> io::Result<()> {
    if succeeded == 0 {
        Err(io::Error::last_os_error())
    } else {
        Ok(())
    }
}

/// # Safety
///
/// `handle` has just been returned by a call that opens one, and nothing else owns it.
pub unsafe fn owned(handle: HANDLE) -> io::Result<OwnedHandle> {
    if handle.is_null() || handle == INVALID_HANDLE_VALUE {
        return Err(io::Error::last_os_error());
    }
    // SAFETY: it is open, and the caller gives it up.
    Ok(unsafe { OwnedHandle::from_raw_handle(handle) })
}

/// Waits until one of them is signalled, and returns false if the time is up first.
pub fn wait<'a>(handles: impl IntoIterator<Item = BorrowedHandle<'a>>, timeout: Duration) -> bool {
    let all: Vec<HANDLE> = handles
        .into_iter()
        .map(|handle| handle.as_raw_handle())
        .collect();
    let (count, milliseconds) = (all.len() as u32, timeout.as_millis() as u32);
    // SAFETY: the list has `count` handles, each borrowed for the call.
    unsafe { WaitForMultipleObjects(count, all.as_ptr(), 0, milliseconds) < count }
}
