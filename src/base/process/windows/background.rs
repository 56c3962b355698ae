//! Starts the judge's own binary for work that is to outlive the judge.

use std::io;
use std::os::windows::process::CommandExt;
use std::path::Path;
use std::process::{Command, Stdio};

use windows_sys::Win32::Foundation::{HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Console::{
    GetStdHandle, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
};
use windows_sys::Win32::System::Threading::{
    BELOW_NORMAL_PRIORITY_CLASS, CREATE_NEW_PROCESS_GROUP, CREATE_NO_WINDOW,
};

/// Starts the judge again with `arguments`, at a low priority, and does not wait for it.
///
/// The process has a hidden console of its own, so Ctrl-C does not reach it. It has none of the
/// judge's streams, so a pipe that reads the judge's output does not wait for it.
pub fn start_in_background(arguments: &[&str], directory: &Path) -> io::Result<()> {
    // A child gets every handle that can be inherited, whether or not it is among its streams.
    // So the judge's own streams are marked as not inheritable.
    for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
        // SAFETY: neither call takes a pointer, and the second only fails on an invalid handle.
        unsafe { SetHandleInformation(GetStdHandle(stream), HANDLE_FLAG_INHERIT, 0) };
    }
    let mut command = Command::new(std::env::current_exe()?);
    command.args(arguments).current_dir(directory);
    command
        .stdin(Stdio::null())
        .stdout(Stdio::null())
        .stderr(Stdio::null());
    command
        .creation_flags(CREATE_NO_WINDOW | CREATE_NEW_PROCESS_GROUP | BELOW_NORMAL_PRIORITY_CLASS);
    command.spawn()?;
    Ok(())
}
