//! Puts a text on the Windows clipboard.

use std::time::Duration;

use windows_sys::Win32::Foundation::GlobalFree;
use windows_sys::Win32::System::Console::GetConsoleWindow;
use windows_sys::Win32::System::DataExchange::{
    CloseClipboard, EmptyClipboard, OpenClipboard, SetClipboardData,
};
use windows_sys::Win32::System::Memory::{GMEM_MOVEABLE, GlobalAlloc, GlobalLock, GlobalUnlock};

use super::win32::wide_string;

/// The clipboard format of UTF-16 text whose lines end in CR LF.
const CF_UNICODETEXT: u32 = 13;
const MAX_ATTEMPTS_TO_OPEN: u64 = 20;

/// Returns whether the clipboard took the text.
pub fn copy_to_clipboard(text: &[u8]) -> bool {
    let with_crlf = String::from_utf8_lossy(text)
        .replace("\r\n", "\n")
        .replace('\n', "\r\n");
    let wide_text: Vec<u16> = wide_string(with_crlf);
    if !open_clipboard() {
        return false;
    }
    let was_copied = set_clipboard_text(&wide_text);
    // SAFETY: the call takes no arguments.
    unsafe { CloseClipboard() };
    was_copied
}

/// Only one program can have the clipboard open, and clipboard managers open it after every change.
/// So this tries several times, and waits a little longer before each.
fn open_clipboard() -> bool {
    for attempt in 0..MAX_ATTEMPTS_TO_OPEN {
        std::thread::sleep(Duration::from_millis(attempt));
        // SAFETY: neither call takes a pointer.
        if unsafe { OpenClipboard(GetConsoleWindow()) } != 0 {
            return true;
        }
    }
    false
}

/// Replaces the content of the clipboard, which has to be open. Returns whether that worked.
fn set_clipboard_text(wide_text: &[u16]) -> bool {
    // SAFETY: the text is copied into a locked block of its own size. That block then either
    // belongs to the clipboard, or is freed.
    unsafe {
        let block = GlobalAlloc(GMEM_MOVEABLE, size_of_val(wide_text));
        let block_start: *mut u16 = GlobalLock(block).cast();
        if !block_start.is_null() {
            block_start.copy_from_nonoverlapping(wide_text.as_ptr(), wide_text.len());
            GlobalUnlock(block);
            if EmptyClipboard() != 0 && !SetClipboardData(CF_UNICODETEXT, block).is_null() {
                return true;
            }
        }
        GlobalFree(block);
        false
    }
}
