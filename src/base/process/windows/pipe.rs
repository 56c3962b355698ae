//! A pipe between the judge and a program, on which the judge never blocks.
//!
//! The judge's end uses what Windows calls *overlapped* I/O: the judge starts a *transfer* (a read
//! or a write), Windows carries it out in the background, and an event is signalled when it is
//! over. An anonymous pipe cannot do that, so this is a named one.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{
    ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, FALSE, GENERIC_READ, GENERIC_WRITE, TRUE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES,
    FILE_WRITE_ATTRIBUTES, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::CreateEventW;

use super::win32::{check_success, own_handle, wide_string};

const MAX_TRANSFER_BYTES: usize = 64 << 10;

/// Both ends of a new pipe.
pub struct PipeEnds<JudgeEnd> {
    pub judge_end: JudgeEnd,
    /// An ordinary, blocking handle, to give to the program as one of its streams.
    pub program_end: File,
}

/// The judge's end of a pipe. It has at most one transfer in progress.
pub struct OverlappedPipe {
    handle: OwnedHandle,
    /// Windows signals this when the transfer is over.
    event: OwnedHandle,
    /// Windows keeps the state of the transfer here. It is a `Vec` of one element, so that it stays
    /// at its address when the pipe is moved.
    overlapped: Vec<OVERLAPPED>,
    /// The bytes of the transfer. Only Windows may touch them while `is_busy`.
    buffer: Vec<u8>,
    /// Whether a transfer has been started, and its result has not been taken yet.
    is_busy: bool,
}

impl OverlappedPipe {
    /// Opens a pipe that the program writes to.
    pub fn from_program() -> io::Result<PipeEnds<Self>> {
        Self::open(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES)
    }

    /// Opens a pipe that the program reads from. Windows gives it no buffer, so a write is over
    /// only once the program has read it.
    pub fn to_program() -> io::Result<PipeEnds<Self>> {
        Self::open(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES)
    }

    fn open(direction: u32, program_access: u32) -> io::Result<PipeEnds<Self>> {
        let path = format!(
            r"\\.\pipe\judge-{}-{:x}",
            std::process::id(),
            fastrand::u64(..)
        );
        let handle = create_named_pipe(&path, direction)?;
        let event = create_event()?;
        let program_end = File::options().access_mode(program_access).open(path)?;
        let judge_end = Self {
            handle,
            event,
            overlapped: vec![OVERLAPPED::default()],
            buffer: vec![0; 1 + MAX_TRANSFER_BYTES],
            is_busy: false,
        };
        Ok(PipeEnds {
            judge_end,
            program_end,
        })
    }

    pub fn is_busy(&self) -> bool {
        self.is_busy
    }

    /// Returns the event to wait on, if a transfer is in progress.
    pub fn transfer_event(&self) -> Option<BorrowedHandle<'_>> {
        self.is_busy.then(|| self.event.as_handle())
    }

    /// Returns the buffer. What was read starts at index 1, because converting CR LF needs a spare
    /// byte in front of it.
    pub fn buffer(&mut self) -> &mut [u8] {
        assert!(!self.is_busy, "the system is using the buffer");
        &mut self.buffer
    }

    pub fn start_reading(&mut self) -> io::Result<()> {
        let buffer = self.buffer()[1..].as_mut_ptr();
        let length = MAX_TRANSFER_BYTES as u32;
        let overlapped = self.reset_overlapped();
        let handle = self.handle.as_raw_handle();
        // SAFETY: the buffer has room for `length` bytes. Neither it nor `overlapped` is touched or
        // freed until the transfer is over.
        let succeeded = unsafe { ReadFile(handle, buffer, length, null_mut(), overlapped) };
        self.mark_busy_if_started(succeeded)
    }

    /// Starts to write the first of `bytes`, up to [`MAX_TRANSFER_BYTES`] of them.
    pub fn start_writing(&mut self, bytes: &[u8]) -> io::Result<()> {
        let length = bytes.len().min(MAX_TRANSFER_BYTES);
        self.buffer()[..length].copy_from_slice(&bytes[..length]);
        let buffer = self.buffer.as_ptr();
        let overlapped = self.reset_overlapped();
        let handle = self.handle.as_raw_handle();
        // SAFETY: the buffer holds `length` bytes. Neither it nor `overlapped` is touched or freed
        // until the transfer is over.
        let succeeded = unsafe { WriteFile(handle, buffer, length as u32, null_mut(), overlapped) };
        self.mark_busy_if_started(succeeded)
    }

    fn reset_overlapped(&mut self) -> *mut OVERLAPPED {
        self.overlapped[0] = OVERLAPPED {
            hEvent: self.event.as_raw_handle(),
            ..Default::default()
        };
        self.overlapped.as_mut_ptr()
    }

    /// Takes what `ReadFile` or `WriteFile` has just returned. They report a transfer that goes on
    /// in the background as the error `ERROR_IO_PENDING`.
    fn mark_busy_if_started(&mut self, succeeded: i32) -> io::Result<()> {
        if let Err(error) = check_success(succeeded)
            && error.raw_os_error() != Some(ERROR_IO_PENDING as i32)
        {
            return Err(error);
        }
        self.is_busy = true;
        Ok(())
    }

    /// If the transfer is over, returns how many bytes it moved, and frees the pipe for the next.
    /// Returns `None` if it is still in progress, or if there was none.
    pub fn take_finished_transfer(&mut self) -> io::Result<Option<usize>> {
        if !self.is_busy {
            return Ok(None);
        }
        let handle = self.handle.as_raw_handle();
        let mut length: u32 = 0;
        let should_wait = FALSE;
        // SAFETY: `overlapped` is that of this handle's transfer.
        let result = check_success(unsafe {
            GetOverlappedResult(handle, self.overlapped.as_ptr(), &mut length, should_wait)
        });
        if let Err(error) = &result
            && error.raw_os_error() == Some(ERROR_IO_INCOMPLETE as i32)
        {
            return Ok(None);
        }
        self.is_busy = false;
        result?;
        Ok(Some(length as usize))
    }

    /// Cancels the transfer, unless it is over already, and waits until Windows has let go of the
    /// buffer. [`Self::take_finished_transfer`] then fails if the transfer was cut short.
    pub fn cancel_transfer(&mut self) {
        if !self.is_busy {
            return;
        }
        let handle = self.handle.as_raw_handle();
        let overlapped = self.overlapped.as_ptr();
        let mut unused_length: u32 = 0;
        let should_wait = TRUE;
        // SAFETY: `overlapped` is that of this handle's transfer.
        unsafe {
            CancelIoEx(handle, overlapped);
            GetOverlappedResult(handle, overlapped, &mut unused_length, should_wait);
        }
    }
}

impl Drop for OverlappedPipe {
    fn drop(&mut self) {
        self.cancel_transfer();
    }
}

fn create_named_pipe(path: &str, direction: u32) -> io::Result<OwnedHandle> {
    let wide_path = wide_string(path);
    let max_instances = 1;
    let outbound_buffer_bytes = 0;
    let inbound_buffer_bytes = match direction {
        PIPE_ACCESS_INBOUND => MAX_TRANSFER_BYTES as u32,
        _ => 0,
    };
    let default_timeout = 0;
    // SAFETY: the path ends in NUL, and the handle is new.
    unsafe {
        own_handle(CreateNamedPipeW(
            wide_path.as_ptr(),
            direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
            PIPE_REJECT_REMOTE_CLIENTS,
            max_instances,
            outbound_buffer_bytes,
            inbound_buffer_bytes,
            default_timeout,
            null(),
        ))
    }
}

fn create_event() -> io::Result<OwnedHandle> {
    let is_reset_manually = TRUE;
    let starts_signalled = FALSE;
    // SAFETY: both pointers may be null, and the handle is new.
    unsafe {
        own_handle(CreateEventW(
            null(),
            is_reset_manually,
            starts_signalled,
            null(),
        ))
    }
}
