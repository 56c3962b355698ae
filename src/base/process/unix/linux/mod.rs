//! The parts of running programs that are particular to Linux. `macos.rs` offers the same names.
//!
//! `descendants` finds and measures a program's processes, `memory` works with their memory
//! mappings, and `spawn` starts a program quickly. The *helper* is the small process that starts
//! programs for the judge.

mod descendants;
mod memory;
mod spawn;

use std::fs::File;
use std::io;
use std::os::fd::AsFd;
use std::path::PathBuf;
use std::sync::LazyLock;

use rustix::fs::{MemfdFlags, SealFlags};
use rustix::process;

pub use descendants::Descendants;
pub use memory::lower_peak_memory;

use super::launch::Launch;

const ENLARGED_PIPE_BYTES: usize = 1 << 20;

/// Whether to keep to what POSIX offers. The judge's tests set this to run, on Linux, the code that
/// macOS uses.
static IS_PORTABLE_MODE: LazyLock<bool> =
    LazyLock::new(|| std::env::var_os("JUDGE_PORTABLE").is_some());

/// Returns a path by which the judge can start its own binary again.
pub fn own_binary() -> io::Result<PathBuf> {
    // Unlike the file's name, this survives a rebuild of the judge while `judge watch` runs.
    Ok(PathBuf::from("/proc/self/exe"))
}

/// Starts a program in a process group of its own, in the quickest way that suits it.
pub fn spawn(launch: &Launch) -> io::Result<process::Pid> {
    let needs_path_search = !launch.argv[0].to_bytes().contains(&b'/');
    if !launch.env.is_empty() || needs_path_search || *IS_PORTABLE_MODE {
        launch.portable_spawn()
    } else {
        spawn::quick_spawn(launch)
    }
}

/// Whether a process whose parent dies becomes a child of the helper that started the program.
/// The helper can then find and end everything that a program leaves behind.
pub fn helper_adopts_orphans() -> bool {
    !*IS_PORTABLE_MODE
}

/// Prepares this process to be a helper, which starts programs for the judge.
pub fn become_helper() {
    // Under another name, the helper survives `killall -9 judge` and can clean up.
    let _ = rustix::thread::set_name(c"case-runner");
    if helper_adopts_orphans() {
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }
}

/// Makes a file that has no name and lives in memory, if the system can.
pub fn memory_file() -> Option<File> {
    if *IS_PORTABLE_MODE {
        return None;
    }
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    let descriptor = rustix::fs::memfd_create(c"case", flags).ok()?;
    Some(File::from(descriptor))
}

/// Forbids every further change to a [`memory_file`], by anyone.
pub fn make_read_only(file: &File) -> io::Result<()> {
    let seals = SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK;
    rustix::fs::fcntl_add_seals(file, seals)?;
    Ok(())
}

/// Lets a fast writer run further ahead of its reader. Returns whether that worked.
pub fn enlarge_pipe(pipe: impl AsFd) -> bool {
    !*IS_PORTABLE_MODE && rustix::pipe::fcntl_setpipe_size(pipe, ENLARGED_PIPE_BYTES).is_ok()
}
