//! Our end of a pipe, on which one read or write at a time goes on in the background.
//!
//! It is a named pipe, because an anonymous one can only block.

use std::fs::File;
use std::io;
use std::os::windows::fs::OpenOptionsExt;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{
    ERROR_IO_INCOMPLETE, ERROR_IO_PENDING, GENERIC_READ, GENERIC_WRITE,
};
use windows_sys::Win32::Storage::FileSystem::{
    FILE_FLAG_FIRST_PIPE_INSTANCE, FILE_FLAG_OVERLAPPED, FILE_READ_ATTRIBUTES,
    FILE_WRITE_ATTRIBUTES, PIPE_ACCESS_INBOUND, PIPE_ACCESS_OUTBOUND, ReadFile, WriteFile,
};
use windows_sys::Win32::System::IO::{CancelIoEx, GetOverlappedResult, OVERLAPPED};
use windows_sys::Win32::System::Pipes::{CreateNamedPipeW, PIPE_REJECT_REMOTE_CLIENTS};
use windows_sys::Win32::System::Threading::CreateEventW;

use super::command_line::wide;
use super::handles::{checked, owned};

pub const CHUNK: usize = 64 << 10;

pub struct Pipe {
    handle: OwnedHandle,
    /// Signalled when the transfer is over.
    event: OwnedHandle,
    /// A list of one, so that it stays where it is when the pipe moves.
    overlapped: Vec<OVERLAPPED>,
    /// The system's while `is_busy`.
    buffer: Vec<u8>,
    is_busy: bool,
}

impl Pipe {
    /// Also returns the program's end.
    pub fn from_program() -> io::Result<(Self, File)> {
        Self::open(PIPE_ACCESS_INBOUND, GENERIC_WRITE | FILE_READ_ATTRIBUTES)
    }

    /// It has no room of its own, so a write is over only once the program has read it.
    pub fn to_program() -> io::Result<(Self, File)> {
        Self::open(PIPE_ACCESS_OUTBOUND, GENERIC_READ | FILE_WRITE_ATTRIBUTES)
    }

    fn open(direction: u32, their_access: u32) -> io::Result<(Self, File)> {
        let path = format!(
            r"\\.\pipe\judge-{}-{:x}",
            std::process::id(),
            fastrand::u64(..)
        );
        let (name, mode) = (
            wide(&path),
            direction | FILE_FLAG_OVERLAPPED | FILE_FLAG_FIRST_PIPE_INSTANCE,
        );
        let room = if direction == PIPE_ACCESS_INBOUND {
            CHUNK as u32
        } else {
            0
        };
        // SAFETY: the name ends in NUL, and both calls return new handles.
        let (handle, event) = unsafe {
            let kind = PIPE_REJECT_REMOTE_CLIENTS;
            let handle = owned(CreateNamedPipeW(
                name.as_ptr(),
                mode,
                kind,
                1,
                0,
                room,
                0,
                null(),
            ))?;
            (handle, owned(CreateEventW(null(), 1, 0, null()))?)
        };
        let theirs = File::options().access_mode(their_access).open(path)?;
        let (overlapped, buffer) = (vec![OVERLAPPED::default()], vec![0; CHUNK + 1]);
        Ok((
            Self {
                handle,
                event,
                overlapped,
                buffer,
                is_busy: false,
            },
            theirs,
        ))
    }

    /// What to wait on, if a transfer is under way.
    pub fn event(&self) -> Option<BorrowedHandle<'_>> {
        self.is_busy.then(|| self.event.as_handle())
    }

    /// What was read starts at its second byte.
    pub fn buffer(&mut self) -> &mut [u8] {
        assert!(!self.is_busy, "the system is using the buffer");
        &mut self.buffer
    }

    pub fn start_reading(&mut self) -> io::Result<()> {
        let (buffer, overlapped) = (self.buffer()[1..].as_mut_ptr(), self.fresh_overlapped());
        let handle = self.handle.as_raw_handle();
        // SAFETY: the buffer has room for `CHUNK`. Neither it nor `overlapped` is touched or freed
        // until the transfer is over.
        self.note_start(unsafe { ReadFile(handle, buffer, CHUNK as u32, null_mut(), overlapped) })
    }

    /// Writes at most [`CHUNK`] of the bytes.
    pub fn start_writing(&mut self, bytes: &[u8]) -> io::Result<()> {
        let length = bytes.len().min(CHUNK);
        self.buffer()[..length].copy_from_slice(&bytes[..length]);
        let (buffer, overlapped) = (self.buffer.as_ptr(), self.fresh_overlapped());
        let handle = self.handle.as_raw_handle();
        // SAFETY: the buffer holds `length` bytes. Neither it nor `overlapped` is touched or freed
        // until the transfer is over.
        self.note_start(unsafe { WriteFile(handle, buffer, length as u32, null_mut(), overlapped) })
    }

    fn fresh_overlapped(&mut self) -> *mut OVERLAPPED {
        self.overlapped[0] = OVERLAPPED {
            hEvent: self.event.as_raw_handle(),
            ..Default::default()
        };
        self.overlapped.as_mut_ptr()
    }

    fn note_start(&mut self, succeeded: i32) -> io::Result<()> {
        match checked(succeeded) {
            Err(error) if error.raw_os_error() != Some(ERROR_IO_PENDING as i32) => Err(error),
            _ => {
                self.is_busy = true;
                Ok(())
            }
        }
    }

    /// How many bytes the transfer moved. `None` if it is still under way, or there was none.
    pub fn moved(&mut self) -> io::Result<Option<usize>> {
        if !self.is_busy {
            return Ok(None);
        }
        let (handle, mut length) = (self.handle.as_raw_handle(), 0);
        // SAFETY: `overlapped` is that of this handle's transfer.
        match checked(unsafe {
            GetOverlappedResult(handle, self.overlapped.as_ptr(), &mut length, 0)
        }) {
            Err(error) if error.raw_os_error() == Some(ERROR_IO_INCOMPLETE as i32) => Ok(None),
            outcome => {
                self.is_busy = false;
                outcome.map(|()| Some(length as usize))
            }
        }
    }

    /// Ends the transfer, unless it is over already. [`Self::moved`] then says which it was.
    pub fn cancel(&mut self) {
        if self.is_busy {
            let (handle, overlapped) = (self.handle.as_raw_handle(), self.overlapped.as_ptr());
            // SAFETY: `overlapped` is that of this handle's transfer.
            unsafe {
                CancelIoEx(handle, overlapped);
                GetOverlappedResult(handle, overlapped, &mut 0, 1);
            }
        }
    }
}

impl Drop for Pipe {
    fn drop(&mut self) {
        self.cancel();
    }
}
