//! Puts a text on the clipboard.

use std::time::Duration;

use windows_sys::Win32::Foundation::GlobalFree;
use windows_sys::Win32::System::Console::GetConsoleWindow;
use windows_sys::Win32::System::DataExchange::{
    CloseClipboard, EmptyClipboard, OpenClipboard, SetClipboardData,
};
use windows_sys::Win32::System::Memory::{GMEM_MOVEABLE, GlobalAlloc, GlobalLock, GlobalUnlock};

use super::command_line::wide;

/// `CF_UNICODETEXT`: UTF-16, with CRLF.
const TEXT_FORMAT: u32 = 13;

/// Returns whether it is there.
pub fn copy_to_clipboard(text: &[u8]) -> bool {
    let text = wide(
        String::from_utf8_lossy(text)
            .replace("\r\n", "\n")
            .replace('\n', "\r\n"),
    );
    // Only one program can have it open, and clipboard managers open it after every change.
    let is_open = (0..20).any(|attempt| {
        std::thread::sleep(Duration::from_millis(attempt));
        // SAFETY: neither call takes a pointer.
        unsafe { OpenClipboard(GetConsoleWindow()) != 0 }
    });
    // SAFETY: the text is copied into a locked block of its own size, which is then the
    // clipboard's or is freed.
    is_open
        && unsafe {
            let block = GlobalAlloc(GMEM_MOVEABLE, size_of_val(&text[..]));
            let start: *mut u16 = GlobalLock(block).cast();
            let is_there = !start.is_null() && {
                start.copy_from_nonoverlapping(text.as_ptr(), text.len());
                GlobalUnlock(block);
                EmptyClipboard() != 0 && !SetClipboardData(TEXT_FORMAT, block).is_null()
            };
            if !is_there {
                GlobalFree(block);
            }
            CloseClipboard();
            is_there
        }
}
