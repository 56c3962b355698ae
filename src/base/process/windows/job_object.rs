//! Measures and ends a program together with every process that it starts. Windows groups those
//! processes in a *job object*, and they are called its *members* here.

use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::ptr::{null, null_mut};
use std::time::Duration;

use windows_sys::Win32::Foundation::{FALSE, HANDLE};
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

use super::exit::STATUS_STOPPED_BY_JUDGE;
use super::win32::{check_success, own_handle, wait_for_any};

/// How long to wait for a killed process to go. Until it has, it still holds its files.
const MAX_WAIT_FOR_EXIT: Duration = Duration::from_secs(5);
const MAX_LISTED_MEMBERS: usize = 256;
/// Windows counts CPU time in units of this many nanoseconds.
const NANOS_PER_TIME_UNIT: u64 = 100;

/// A job object whose members end when it is dropped, and also when the judge is killed.
pub struct JobObject {
    handle: OwnedHandle,
}

/// Has the layout of `JOBOBJECT_BASIC_PROCESS_ID_LIST`, but with room for more than one id.
#[repr(C)]
struct ProcessIdList {
    member_count: u32,
    listed_count: u32,
    ids: [usize; MAX_LISTED_MEMBERS],
}

impl JobObject {
    pub fn create() -> io::Result<Self> {
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the handle is new.
        let handle = unsafe { own_handle(CreateJobObjectW(null(), null())) }?;
        // SAFETY: `limits` is of the type and size that the information class asks for.
        check_success(unsafe {
            SetInformationJobObject(
                handle.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(Self { handle })
    }

    pub fn raw_handle(&self) -> HANDLE {
        self.handle.as_raw_handle()
    }

    /// Has Windows fill in `information`, and returns it. A failure leaves it as it was.
    ///
    /// # Safety
    ///
    /// `T` is the type that `information_class` asks for.
    unsafe fn query<T>(&self, information_class: i32, mut information: T) -> T {
        // SAFETY: the pointer is to a live local of the size that is given.
        unsafe {
            QueryInformationJobObject(
                self.raw_handle(),
                information_class,
                (&raw mut information).cast(),
                size_of::<T>() as u32,
                null_mut(),
            )
        };
        information
    }

    /// Returns the CPU time of all members, including those that have ended.
    pub fn cpu(&self) -> Duration {
        let empty = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: that is the type which this information class asks for.
        let accounts = unsafe { self.query(JobObjectBasicAccountingInformation, empty) };
        cpu_time(&accounts)
    }

    /// Opens a handle to each member that is still alive.
    fn open_members(&self) -> Vec<OwnedHandle> {
        let empty = ProcessIdList {
            member_count: 0,
            listed_count: 0,
            ids: [0; MAX_LISTED_MEMBERS],
        };
        // SAFETY: `ProcessIdList` is laid out as the type that this information class asks for.
        let list = unsafe { self.query(JobObjectBasicProcessIdList, empty) };
        list.ids
            .iter()
            .take(list.listed_count as usize)
            .filter_map(|&id| open_process(id as u32).ok())
            .collect()
    }

    /// Returns the memory that all members hold now, or the peak of any single one if that is more.
    /// `first_process` is passed in because it is no longer listed as a member once it has ended.
    pub fn memory_kib(&self, first_process: BorrowedHandle) -> u64 {
        let mut total_bytes: usize = 0;
        let mut peak_bytes: usize = memory_counters(first_process).PeakWorkingSetSize;
        for member in &self.open_members() {
            let counters = memory_counters(member.as_handle());
            total_bytes += counters.WorkingSetSize;
            peak_bytes = peak_bytes.max(counters.PeakWorkingSetSize);
        }
        total_bytes.max(peak_bytes) as u64 / 1024
    }

    /// Kills every member, and waits until they have gone.
    pub fn kill_members(&self) {
        let members = self.open_members();
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.raw_handle(), STATUS_STOPPED_BY_JUDGE) };
        for member in members {
            wait_for_any([member.as_handle()], MAX_WAIT_FOR_EXIT);
        }
    }
}

impl Drop for JobObject {
    fn drop(&mut self) {
        self.kill_members();
    }
}

/// Opens a process with the rights to measure it and to wait for it.
fn open_process(id: u32) -> io::Result<OwnedHandle> {
    let access = PROCESS_QUERY_LIMITED_INFORMATION | PROCESS_SYNCHRONIZE;
    let is_inheritable = FALSE;
    // SAFETY: the handle is new.
    unsafe { own_handle(OpenProcess(access, is_inheritable, id)) }
}

fn cpu_time(accounts: &JOBOBJECT_BASIC_ACCOUNTING_INFORMATION) -> Duration {
    let time_units = (accounts.TotalUserTime + accounts.TotalKernelTime) as u64;
    Duration::from_nanos(time_units * NANOS_PER_TIME_UNIT)
}

fn memory_counters(process: BorrowedHandle) -> PROCESS_MEMORY_COUNTERS {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the pointer is to a live local of that size. A failure leaves it at zero.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters
}

/// Returns the machine's RAM in bytes, or `u64::MAX` if the system does not say.
pub fn physical_memory() -> u64 {
    let mut status = MEMORYSTATUSEX {
        dwLength: size_of::<MEMORYSTATUSEX>() as u32,
        ..Default::default()
    };
    // SAFETY: the pointer is to a live local that states its own size.
    if unsafe { GlobalMemoryStatusEx(&mut status) } == FALSE {
        return u64::MAX;
    }
    status.ullTotalPhys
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
