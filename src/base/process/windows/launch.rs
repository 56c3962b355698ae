//! Starts a program inside a job object, with no moment outside it.

use std::ffi::OsString;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_UNICODE_ENVIRONMENT, CreateProcessW,
    DeleteProcThreadAttributeList, EXTENDED_STARTUPINFO_PRESENT, GetExitCodeProcess,
    InitializeProcThreadAttributeList, PROC_THREAD_ATTRIBUTE_HANDLE_LIST,
    PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION, STARTF_USESTDHANDLES, STARTUPINFOEXW,
    UpdateProcThreadAttribute,
};

use super::command_line::{for_batch_file, for_program, wide};
use super::environment::block_for;
use super::handles::{checked, owned, wait};
use super::job_object::JobObject;
use super::shell::{find_program, script};
use crate::process::job::Program;

/// Whether a program gets the Ctrl-C of the console that it shares with the judge.
#[derive(Clone, Copy, PartialEq)]
pub enum CtrlC {
    Reaches,
    Ignored,
}

pub struct Started {
    pub job: JobObject,
    pub process: OwnedHandle,
    /// After its creation, which a virus scanner can hold up for long.
    pub at: Instant,
}

impl Started {
    /// Its status, if it ends within `timeout`.
    pub fn status(&self, timeout: Duration) -> Option<u32> {
        let mut status = 0;
        wait([self.process.as_handle()], timeout).then(|| {
            // SAFETY: the handle is open, and the pointer is to a live local.
            unsafe { GetExitCodeProcess(self.process.as_raw_handle(), &mut status) };
            status
        })
    }

    pub fn memory_kib(&self) -> u64 {
        self.job.memory_kib(self.process.as_handle())
    }
}

pub fn start(
    program: &Program,
    directory: &Path,
    stdio: [BorrowedHandle; 3],
    ctrl_c: CtrlC,
) -> io::Result<Started> {
    let (file, line) = resolve(&program.argv, directory)?;
    let (file, mut line, directory) = (wide(file), wide(line), wide(directory));
    let (job, variables) = (JobObject::create()?, block_for(program));
    let [stdin, stdout, stderr] = stdio.map(inheritable);
    let copies = [stdin?, stdout?, stderr?];
    let (inherited, jobs) = (
        copies.each_ref().map(AsRawHandle::as_raw_handle),
        [job.0.as_raw_handle()],
    );
    // Without the list of handles, it would also get the pipes of runs that start at the same time.
    let mut attributes = Attributes::of(&[
        (PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &inherited),
        (PROC_THREAD_ATTRIBUTE_JOB_LIST, &jobs),
    ])?;
    let mut startup = STARTUPINFOEXW {
        lpAttributeList: attributes.0.as_mut_ptr().cast(),
        ..Default::default()
    };
    let basics = &mut startup.StartupInfo;
    (basics.cb, basics.dwFlags) = (size_of::<STARTUPINFOEXW>() as u32, STARTF_USESTDHANDLES);
    [basics.hStdInput, basics.hStdOutput, basics.hStdError] = inherited;
    let group = if ctrl_c == CtrlC::Ignored {
        CREATE_NEW_PROCESS_GROUP
    } else {
        0
    };
    let mut made = PROCESS_INFORMATION::default();
    // SAFETY: every text ends in NUL, all that the pointers lead to outlives the call, and the two
    // handles in `made` are new.
    unsafe {
        // Programs inherit this, so that a crash or a missing DLL opens no dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        checked(CreateProcessW(
            file.as_ptr(),
            line.as_mut_ptr(),
            null(),
            null(),
            1,
            CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT | group,
            variables.as_ptr().cast(),
            directory.as_ptr(),
            (&raw const startup).cast(),
            &mut made,
        ))?;
        drop(owned(made.hThread));
        Ok(Started {
            job,
            process: owned(made.hProcess)?,
            at: Instant::now(),
        })
    }
}

/// The file to start, and its command line. A script goes to the shell that it is written for.
fn resolve(argv: &[OsString], directory: &Path) -> io::Result<(PathBuf, String)> {
    let name = argv[0].to_string_lossy();
    let file = find_program(&name, directory).ok_or(io::ErrorKind::NotFound)?;
    let argv = [&[file.components().collect::<PathBuf>().into()], &argv[1..]].concat();
    match file
        .extension()
        .unwrap_or_default()
        .to_ascii_lowercase()
        .to_str()
    {
        Some("exe" | "com") => Ok((file, for_program(&argv))),
        Some("bat" | "cmd") => {
            let system = std::env::var_os("SystemRoot").unwrap_or_default();
            Ok((
                Path::new(&system).join(r"System32\cmd.exe"),
                for_batch_file(&argv)?,
            ))
        }
        _ => resolve(&script(&file)?.with_args(&argv[1..]).argv, directory),
    }
}

fn inheritable(handle: BorrowedHandle) -> io::Result<OwnedHandle> {
    let (copy, flag) = (handle.try_clone_to_owned()?, HANDLE_FLAG_INHERIT);
    // SAFETY: the handle is open.
    checked(unsafe { SetHandleInformation(copy.as_raw_handle(), flag, flag) }).map(|()| copy)
}

/// A list of attributes for a new process. It points into the lists that it was made of.
struct Attributes(Vec<usize>);

impl Attributes {
    fn of(all: &[(u32, &[HANDLE])]) -> io::Result<Self> {
        let (count, mut size) = (all.len() as u32, 0);
        // SAFETY: the first call only gives the size, which the buffer then has. Each value is
        // given with its own size.
        unsafe {
            InitializeProcThreadAttributeList(null_mut(), count, 0, &mut size);
            let mut buffer: Vec<usize> = vec![0; size.div_ceil(size_of::<usize>())];
            let list = buffer.as_mut_ptr().cast();
            checked(InitializeProcThreadAttributeList(list, count, 0, &mut size))?;
            let attributes = Self(buffer);
            for &(key, handles) in all {
                let (key, value, size) =
                    (key as usize, handles.as_ptr().cast(), size_of_val(handles));
                checked(UpdateProcThreadAttribute(
                    list,
                    0,
                    key,
                    value,
                    size,
                    null_mut(),
                    null(),
                ))?;
            }
            Ok(attributes)
        }
    }
}

impl Drop for Attributes {
    fn drop(&mut self) {
        // SAFETY: the list was initialised, and is not used again.
        unsafe { DeleteProcThreadAttributeList(self.0.as_mut_ptr().cast()) };
    }
}
