//! Starts a program inside a new job object, the group by which Windows lets the judge measure and
//! end a program and all that it starts. The program is in that group from its creation, so nothing
//! that it starts can escape. `std::process::Command` cannot do that, so this calls
//! `CreateProcessW`.

use std::ffi::OsString;
use std::io;
use std::os::windows::io::{AsHandle, AsRawHandle, BorrowedHandle, OwnedHandle};
use std::path::{Path, PathBuf};
use std::ptr::{null, null_mut};
use std::time::{Duration, Instant};

use windows_sys::Win32::Foundation::{HANDLE, HANDLE_FLAG_INHERIT, SetHandleInformation, TRUE};
use windows_sys::Win32::System::Diagnostics::Debug::{
    SEM_FAILCRITICALERRORS, SEM_NOGPFAULTERRORBOX, SetErrorMode,
};
use windows_sys::Win32::System::Threading::{
    CREATE_NEW_PROCESS_GROUP, CREATE_UNICODE_ENVIRONMENT, CreateProcessW,
    DeleteProcThreadAttributeList, EXTENDED_STARTUPINFO_PRESENT, GetExitCodeProcess,
    InitializeProcThreadAttributeList, LPPROC_THREAD_ATTRIBUTE_LIST,
    PROC_THREAD_ATTRIBUTE_HANDLE_LIST, PROC_THREAD_ATTRIBUTE_JOB_LIST, PROCESS_INFORMATION,
    STARTF_USESTDHANDLES, STARTUPINFOEXW, STARTUPINFOW, UpdateProcThreadAttribute,
};

use super::command_line::{line_for_batch_file, line_for_program};
use super::environment::environment_block;
use super::job_object::JobObject;
use super::shell::{find_program, program_for_script};
use super::win32::{check_success, own_handle, wait_for_any, wide_string};
use crate::process::job::Program;

/// Whether a program gets the Ctrl-C of the console that it shares with the judge.
#[derive(Clone, Copy, PartialEq)]
pub enum CtrlC {
    ReachesProgram,
    HiddenFromProgram,
}

/// A process that has been started. Dropping this ends the process and all that it has started.
pub struct StartedProcess {
    pub job_object: JobObject,
    pub handle: OwnedHandle,
    /// The moment just after the process was created. A virus scanner can hold up the creation
    /// for a long time, which should not count as the program's.
    pub started_at: Instant,
}

impl StartedProcess {
    /// Returns the exit status, if the process ends within `timeout`.
    pub fn wait_for_status(&self, timeout: Duration) -> Option<u32> {
        if !wait_for_any([self.handle.as_handle()], timeout) {
            return None;
        }
        let mut status: u32 = 0;
        // SAFETY: the handle is open, and the pointer is to a live local.
        unsafe { GetExitCodeProcess(self.handle.as_raw_handle(), &mut status) };
        Some(status)
    }

    pub fn memory_kib(&self) -> u64 {
        self.job_object.memory_kib(self.handle.as_handle())
    }
}

/// Starts the program in `directory`, with `stdio` as its stdin, stdout and stderr.
pub fn start_process(
    program: &Program,
    directory: &Path,
    stdio: [BorrowedHandle; 3],
    ctrl_c: CtrlC,
) -> io::Result<StartedProcess> {
    let invocation = resolve_invocation(&program.argv, directory)?;
    let wide_executable = wide_string(invocation.executable);
    let mut wide_command_line = wide_string(invocation.command_line);
    let wide_directory = wide_string(directory);
    let job_object = JobObject::create()?;
    let environment = environment_block(program);

    let [stdin, stdout, stderr] = stdio.map(inheritable_copy);
    let streams: [OwnedHandle; 3] = [stdin?, stdout?, stderr?];
    let raw_streams: [HANDLE; 3] = streams.each_ref().map(AsRawHandle::as_raw_handle);
    let raw_job_objects: [HANDLE; 1] = [job_object.raw_handle()];
    let mut attributes = AttributeList::with_room_for(2)?;
    // Without this list, the program would also inherit the pipes of runs that start at the same
    // time.
    attributes.add(PROC_THREAD_ATTRIBUTE_HANDLE_LIST, &raw_streams)?;
    attributes.add(PROC_THREAD_ATTRIBUTE_JOB_LIST, &raw_job_objects)?;
    let startup = startup_info(raw_streams, &mut attributes);

    let inherits_handles = TRUE;
    let mut created = PROCESS_INFORMATION::default();
    // SAFETY: every text ends in NUL, all that the pointers lead to outlives the call, and the two
    // handles in `created` are new.
    let handle = unsafe {
        // Programs inherit this mode, so that a crash or a missing DLL opens no dialog.
        SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
        check_success(CreateProcessW(
            wide_executable.as_ptr(),
            wide_command_line.as_mut_ptr(),
            null(),
            null(),
            inherits_handles,
            creation_flags(ctrl_c),
            environment.as_ptr().cast(),
            wide_directory.as_ptr(),
            (&raw const startup).cast(),
            &mut created,
        ))?;
        drop(own_handle(created.hThread));
        own_handle(created.hProcess)?
    };
    Ok(StartedProcess {
        job_object,
        handle,
        started_at: Instant::now(),
    })
}

fn creation_flags(ctrl_c: CtrlC) -> u32 {
    let flags = CREATE_UNICODE_ENVIRONMENT | EXTENDED_STARTUPINFO_PRESENT;
    match ctrl_c {
        CtrlC::ReachesProgram => flags,
        CtrlC::HiddenFromProgram => flags | CREATE_NEW_PROCESS_GROUP,
    }
}

fn startup_info(streams: [HANDLE; 3], attributes: &mut AttributeList) -> STARTUPINFOEXW {
    let [stdin, stdout, stderr] = streams;
    STARTUPINFOEXW {
        StartupInfo: STARTUPINFOW {
            cb: size_of::<STARTUPINFOEXW>() as u32,
            dwFlags: STARTF_USESTDHANDLES,
            hStdInput: stdin,
            hStdOutput: stdout,
            hStdError: stderr,
            ..Default::default()
        },
        lpAttributeList: attributes.as_mut_ptr(),
    }
}

/// A command in the form in which Windows can start it.
struct Invocation {
    executable: PathBuf,
    command_line: String,
}

/// Finds the file that `argv` names. Windows starts only executables, so a batch file is handed to
/// cmd.exe, and any other file to `sh`.
fn resolve_invocation(argv: &[OsString], directory: &Path) -> io::Result<Invocation> {
    let name = argv[0].to_string_lossy();
    let file = find_program(&name, directory).ok_or(io::ErrorKind::NotFound)?;
    let with_backslashes: PathBuf = file.components().collect();
    let mut resolved_argv: Vec<OsString> = argv.to_vec();
    resolved_argv[0] = with_backslashes.into();

    let extension = file.extension().unwrap_or_default().to_ascii_lowercase();
    match extension.to_str() {
        Some("exe" | "com") => Ok(Invocation {
            executable: file,
            command_line: line_for_program(&resolved_argv),
        }),
        Some("bat" | "cmd") => {
            let system_root = std::env::var_os("SystemRoot").unwrap_or_default();
            Ok(Invocation {
                executable: Path::new(&system_root).join(r"System32\cmd.exe"),
                command_line: line_for_batch_file(&resolved_argv)?,
            })
        }
        _ => {
            let through_shell = program_for_script(&file)?.with_args(&argv[1..]);
            resolve_invocation(&through_shell.argv, directory)
        }
    }
}

fn inheritable_copy(handle: BorrowedHandle) -> io::Result<OwnedHandle> {
    let copy = handle.try_clone_to_owned()?;
    // SAFETY: the handle is open.
    check_success(unsafe {
        SetHandleInformation(
            copy.as_raw_handle(),
            HANDLE_FLAG_INHERIT,
            HANDLE_FLAG_INHERIT,
        )
    })?;
    Ok(copy)
}

/// A list of extra settings for a new process, in a format that only Windows knows.
struct AttributeList {
    /// The list's memory. It is made of `usize` so that it is aligned for pointers.
    buffer: Vec<usize>,
}

impl AttributeList {
    fn with_room_for(attribute_count: u32) -> io::Result<Self> {
        let mut size: usize = 0;
        // SAFETY: given no list, this call only writes the size that the list needs.
        unsafe { InitializeProcThreadAttributeList(null_mut(), attribute_count, 0, &mut size) };
        let mut buffer: Vec<usize> = vec![0; size.div_ceil(size_of::<usize>())];
        let list = buffer.as_mut_ptr().cast();
        // SAFETY: the buffer has that size.
        check_success(unsafe {
            InitializeProcThreadAttributeList(list, attribute_count, 0, &mut size)
        })?;
        Ok(Self { buffer })
    }

    /// Adds an attribute whose value is some handles. The list keeps a pointer to `handles`, so
    /// they have to outlive it.
    fn add(&mut self, attribute: u32, handles: &[HANDLE]) -> io::Result<()> {
        // SAFETY: the list is initialised, and the value is given with its own size.
        check_success(unsafe {
            UpdateProcThreadAttribute(
                self.as_mut_ptr(),
                0,
                attribute as usize,
                handles.as_ptr().cast(),
                size_of_val(handles),
                null_mut(),
                null(),
            )
        })
    }

    fn as_mut_ptr(&mut self) -> LPPROC_THREAD_ATTRIBUTE_LIST {
        self.buffer.as_mut_ptr().cast()
    }
}

impl Drop for AttributeList {
    fn drop(&mut self) {
        // SAFETY: the list was initialised, and is not used again.
        unsafe { DeleteProcThreadAttributeList(self.as_mut_ptr()) };
    }
}
