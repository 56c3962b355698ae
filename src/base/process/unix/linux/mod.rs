//! Linux: `/proc`, subreapers and memory files.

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
pub use memory::shed_memory;

use super::launch::Launch;

/// Keeps to what POSIX offers, so that the path that macOS takes is tested here.
static PORTABLE: LazyLock<bool> = LazyLock::new(|| std::env::var_os("JUDGE_PORTABLE").is_some());

pub fn own_binary() -> io::Result<PathBuf> {
    // Unlike the file's name, this survives a rebuild during `watch`.
    Ok(PathBuf::from("/proc/self/exe"))
}

pub fn spawn(launch: &Launch) -> io::Result<process::Pid> {
    let is_simple = launch.env.is_empty() && launch.argv[0].to_bytes().contains(&b'/');
    if is_simple && !*PORTABLE {
        spawn::quick_spawn(launch)
    } else {
        launch.portable_spawn()
    }
}

pub fn adopts_orphans() -> bool {
    !*PORTABLE
}

pub fn become_helper() {
    // Under another name, `killall -9 judge` leaves us to clean up.
    let _ = rustix::thread::set_name(c"case-runner");
    if adopts_orphans() {
        let _ = process::set_child_subreaper(Some(process::getpid()));
    }
}

pub fn memory_file() -> Option<File> {
    let flags = MemfdFlags::CLOEXEC | MemfdFlags::ALLOW_SEALING;
    if *PORTABLE {
        None
    } else {
        rustix::fs::memfd_create(c"case", flags)
            .ok()
            .map(File::from)
    }
}

pub fn seal(file: &File) -> io::Result<()> {
    Ok(rustix::fs::fcntl_add_seals(
        file,
        SealFlags::WRITE | SealFlags::GROW | SealFlags::SHRINK,
    )?)
}

/// Lets a fast writer run 1 MiB ahead of its reader. Returns whether that worked.
pub fn widen_pipe(pipe: impl AsFd) -> bool {
    !*PORTABLE && rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20).is_ok()
}
