//! Ctrl-C, and the closing of the console.

use std::sync::Once;
use std::sync::atomic::{AtomicBool, AtomicI32, Ordering::SeqCst};
use std::time::Duration;

use windows_sys::Win32::System::Console::{CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler};

use super::exit;
use crate::process::cancel::{CTRL_C, Cancel};

const ORDER_TO_END: i32 = -1;
const TIME_TO_TIDY_UP: Duration = Duration::from_secs(2);

static INTERRUPT: AtomicI32 = AtomicI32::new(0);
static IS_LEFT_TO_THE_PROGRAM: AtomicBool = AtomicBool::new(false);

/// It runs on a thread of its own. The process ends when it returns 0, and with it every job.
extern "system" fn note(event: u32) -> i32 {
    let is_key = matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT);
    if is_key && IS_LEFT_TO_THE_PROGRAM.load(SeqCst) {
        return 1;
    }
    if event == CTRL_C_EVENT {
        return (INTERRUPT.swap(CTRL_C, SeqCst) == 0).into();
    }
    INTERRUPT.store(ORDER_TO_END, SeqCst);
    std::thread::sleep(TIME_TO_TIDY_UP);
    0
}

/// Turns the first Ctrl-C into a cancellation. A second one ends the judge.
pub fn catch_interrupts() -> Cancel {
    static INSTALLED: Once = Once::new();
    // SAFETY: the handler is a plain function, which only uses atomics and sleeps.
    INSTALLED.call_once(|| _ = unsafe { SetConsoleCtrlHandler(Some(note), 1) });
    Cancel::on(&INTERRUPT)
}

/// For a program on our console, which gets Ctrl-C itself and may well outlive it, as gdb does.
pub fn leave_interrupts_to_the_program() {
    IS_LEFT_TO_THE_PROGRAM.store(true, SeqCst);
}

/// Ends with the status that tells a shell of Ctrl-C.
pub fn die_if_interrupted() {
    if INTERRUPT.load(SeqCst) != 0 {
        std::process::exit(exit::CTRL_C as i32);
    }
}
