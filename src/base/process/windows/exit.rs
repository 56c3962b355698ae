//! Decodes the status that a process ended with. Windows has no signals: a process that crashes
//! exits with the code of its exception, such as 0xC0000005.

use crate::process::execution::{Exit, FaultKind};

/// The status that the judge gives to the processes that it ends.
pub const STATUS_STOPPED_BY_JUDGE: u32 = 0xE04A_5544;
pub const STATUS_CONTROL_C_EXIT: u32 = 0xC000_013A;
const STATUS_ACCESS_VIOLATION: u32 = 0xC000_0005;
const STATUS_STACK_OVERFLOW: u32 = 0xC000_00FD;

pub fn exit_from_status(status: u32) -> Exit {
    if status == STATUS_STOPPED_BY_JUDGE {
        return Exit::Killed {
            cause: "the judge".to_owned(),
            fault: FaultKind::Other,
        };
    }
    let Some(description) = describe_crash(status) else {
        return Exit::Code(status as i32);
    };
    let fault = match status {
        STATUS_ACCESS_VIOLATION => FaultKind::BadAccess,
        STATUS_STACK_OVERFLOW => FaultKind::StackOverflow,
        _ => FaultKind::Other,
    };
    Exit::Killed {
        cause: format!("0x{status:08X} ({description})"),
        fault,
    }
}

/// Returns `None` if the status is an ordinary one, which the program chose itself.
fn describe_crash(status: u32) -> Option<&'static str> {
    let description = match status {
        STATUS_ACCESS_VIOLATION => "an access violation: a bad memory access",
        STATUS_STACK_OVERFLOW => "a stack overflow",
        0xC000_0094 => "an integer division by zero",
        0xC000_0095 => "an integer division that overflows",
        0xC000_008D..=0xC000_0093 => "a floating-point exception",
        0xC000_001D | 0xC000_0096 => "an illegal instruction, often a missing return",
        0xC000_0409 | 0x4000_0015 => "abort: a failed assertion or an uncaught exception",
        0xC000_0374 => "a damaged heap: a write out of bounds, or a double free",
        0xC000_0017 | 0xC000_012D => "too little memory to start",
        0xC000_0135 => "a missing DLL",
        0xC000_007B | 0xC000_0139 | 0xC000_0142 => "an incompatible DLL",
        0xE06D_7363 | 0x2047_4343 => "an uncaught C++ exception",
        0x8000_0003 => "a breakpoint",
        STATUS_CONTROL_C_EXIT => "Ctrl-C",
        0xC000_0000..=0xC000_FFFF => "a system error",
        _ => return None,
    };
    Some(description)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_crash_is_named_in_words_and_an_exit_is_left_alone() {
        assert_eq!(
            exit_from_status(0xC00000FD).to_string(),
            "killed by 0xC00000FD (a stack overflow)"
        );
        assert!(exit_from_status(0xC00000FD).has_fault(FaultKind::StackOverflow));
        assert!(exit_from_status(0xC0000005).has_fault(FaultKind::BadAccess));
        assert!(exit_from_status(0xC0000409).has_fault(FaultKind::Other));
        assert_eq!(
            [0, 3, u32::MAX].map(exit_from_status),
            [0, 3, -1].map(Exit::Code)
        );
    }
}
