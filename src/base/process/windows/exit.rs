//! Names the status that a process ended with.

use crate::process::execution::{Exit, FaultKind};

/// What the members of a job get when the judge ends them.
pub const STOPPED: u32 = 0xE04A_5544;
pub const CTRL_C: u32 = 0xC000_013A;

pub fn exit_of(status: u32) -> Exit {
    let words = match status {
        STOPPED => {
            return Exit::Killed {
                cause: "the judge".to_owned(),
                fault: FaultKind::Other,
            };
        }
        0xC000_0005 => "an access violation: a bad memory access",
        0xC000_00FD => "a stack overflow",
        0xC000_0094 => "an integer division by zero",
        0xC000_0095 => "an integer division that overflows",
        0xC000_008D..=0xC000_0093 => "a floating-point exception",
        0xC000_001D | 0xC000_0096 => "an illegal instruction, often a missing return",
        0xC000_0409 | 0x4000_0015 => "abort: a failed assertion or an uncaught exception",
        0xC000_0374 => "a damaged heap: a write out of bounds, or a double free",
        0xC000_0017 | 0xC000_012D => "too little memory to start",
        0xC000_0135 => "a missing DLL",
        0xC000_007B | 0xC000_0139 | 0xC000_0142 => "a DLL that does not fit it",
        0xE06D_7363 | 0x2047_4343 => "an uncaught C++ exception",
        0x8000_0003 => "a breakpoint",
        CTRL_C => "Ctrl-C",
        0xC000_0000..=0xC000_FFFF => "an error of the system's",
        _ => return Exit::Code(status as i32),
    };
    let fault = match status {
        0xC000_0005 => FaultKind::BadAccess,
        0xC000_00FD => FaultKind::StackOverflow,
        _ => FaultKind::Other,
    };
    Exit::Killed {
        cause: format!("0x{status:08X} ({words})"),
        fault,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_named_in_words_and_an_exit_is_left_alone() {
        assert_eq!(
            exit_of(0xC00000FD).to_string(),
            "killed by 0xC00000FD (a stack overflow)"
        );
        assert!(exit_of(0xC00000FD).has_fault(FaultKind::StackOverflow));
        assert!(exit_of(0xC0000005).has_fault(FaultKind::BadAccess));
        assert!(exit_of(0xC0000409).has_fault(FaultKind::Other));
        assert_eq!([0, 3, u32::MAX].map(exit_of), [0, 3, -1].map(Exit::Code));
    }
}
