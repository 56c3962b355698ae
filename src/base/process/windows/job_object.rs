//! Holds a program and all that it starts: to measure them, and to end them.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::System::JobObjects::{
    CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectBasicProcessIdList, JobObjectExtendedLimitInformation, QueryInformationJobObject,
    SetInformationJobObject, TerminateJobObject,
};
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::SystemInformation::{GlobalMemoryStatusEx, MEMORYSTATUSEX};
use windows_sys::Win32::System::Threading::{
    OpenProcess, PROCESS_QUERY_LIMITED_INFORMATION, PROCESS_SYNCHRONIZE,
};

use super::exit::STOPPED;
use super::handles::{checked, owned, wait};

/// Ending takes a moment, in which a process still holds its files.
const LONGEST_ENDING: Duration = Duration::from_secs(5);
const MOST_MEMBERS: usize = 256;

/// Its members end when it is dropped, and also when the judge is killed.
pub struct JobObject(pub OwnedHandle);

/// `JOBOBJECT_BASIC_PROCESS_ID_LIST`, with room for more than one.
#[repr(C)]
struct Members {
    assigned: u32,
    listed: u32,
    ids: [usize; MOST_MEMBERS],
}

impl JobObject {
    pub fn create() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        let (class, size) = (
            JobObjectExtendedLimitInformation,
            size_of_val(&limits) as u32,
        );
        // SAFETY: the handle is new, and `limits` is of the type and size that its class names.
        unsafe {
            let job = owned(CreateJobObjectW(null(), null()))?;
            let limits = (&raw const limits).cast();
            checked(SetInformationJobObject(
                job.as_raw_handle(),
                class,
                limits,
                size,
            ))?;
            Ok(Self(job))
        }
    }

    /// # Safety
    ///
    /// `T` is the type that `class` names.
    unsafe fn query<T>(&self, class: i32, mut answer: T) -> T {
        let (job, size) = (self.0.as_raw_handle(), size_of::<T>() as u32);
        // SAFETY: the pointer is to a live local of that size. A failure leaves it as it is.
        unsafe {
            QueryInformationJobObject(job, class, (&raw mut answer).cast(), size, null_mut())
        };
        answer
    }

    /// That of members which have ended counts too.
    pub fn cpu(&self) -> Duration {
        // SAFETY: the type is the one that the class names.
        cpu_time(&unsafe { self.query(JobObjectBasicAccountingInformation, Default::default()) })
    }

    fn members(&self) -> Vec<OwnedHandle> {
        let empty = Members {
            assigned: 0,
            listed: 0,
            ids: [0; MOST_MEMBERS],
        };
        // SAFETY: `Members` is laid out as the type that the class names.
        let members = unsafe { self.query(JobObjectBasicProcessIdList, empty) };
        let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE;
        // SAFETY: the handle is new.
        let open = |&id: &usize| unsafe { owned(OpenProcess(access, 0, id as u32)) }.ok();
        members
            .ids
            .iter()
            .take(members.listed as usize)
            .filter_map(open)
            .collect()
    }

    /// What the members hold now, or the most that `leader` or another one has held, if that is more.
    pub fn memory_kib(&self, leader: BorrowedHandle) -> u64 {
        let (mut sum, mut peak) = (0, memory_of(leader).PeakWorkingSetSize);
        for held in self
            .members()
            .iter()
            .map(|member| memory_of(member.as_handle()))
        {
            (sum, peak) = (held.WorkingSetSize + sum, peak.max(held.PeakWorkingSetSize));
        }
        sum.max(peak) as u64 / 1024
    }

    pub fn end_members(&self) {
        let members = self.members();
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), STOPPED) };
        for member in members {
            wait([member.as_handle()], LONGEST_ENDING);
        }
    }
}

impl Drop for JobObject {
    fn drop(&mut self) {
        self.end_members();
    }
}

fn cpu_time(accounts: &JOBOBJECT_BASIC_ACCOUNTING_INFORMATION) -> Duration {
    Duration::from_nanos((accounts.TotalUserTime + accounts.TotalKernelTime) as u64 * 100)
}

fn memory_of(process: BorrowedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the pointer is to a live local of that size. A failure leaves it at zero.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// The machine's RAM, in bytes.
pub fn physical_memory() -> u64 {
    let size = size_of::<MEMORYSTATUSEX>() as u32;
    let mut status = MEMORYSTATUSEX {
        dwLength: size,
        ..Default::default()
    };
    // SAFETY: the pointer is to a live local that states its own size.
    checked(unsafe { GlobalMemoryStatusEx(&mut status) }).map_or(u64::MAX, |()| status.ullTotalPhys)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn cpu_time_is_user_and_kernel_time_in_tenths_of_microseconds() {
        let accounts = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION {
            TotalUserTime: 15_000_000,
            TotalKernelTime: 156_250,
            ..Default::default()
        };
        assert_eq!(cpu_time(&accounts), Duration::from_micros(1_515_625));
    }
}
