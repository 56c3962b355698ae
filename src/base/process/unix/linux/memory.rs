//! The mappings of a process.

use std::fs;

/// Reading one page of a file maps in its neighbours too, but never past the end of a mapping.
/// Splitting mappings into pieces of this size keeps that small.
const PIECE: usize = 32 << 10;

/// Lowers our peak memory, which is the least that a child can be seen to use.
/// Most of it is the judge's own code, which a helper never runs.
pub fn shed_memory() {
    let maps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    let mut read_only: Option<(usize, usize)> = None;
    let mut unmodified: Vec<(usize, usize)> = Vec::new();
    for line in maps.lines() {
        if let Some(bounds) = mapping_bounds(line) {
            read_only = (line.contains(" r-") && line.contains(" /")).then_some(bounds);
        } else if kib_after(line, "Anonymous:") == Some(0) {
            unmodified.extend(read_only);
        }
    }
    for (start, end) in unmodified {
        // SAFETY: these pages are unmodified copies of a file, and come back when touched.
        // The other advice changes no content: it only splits the mapping into pieces.
        unsafe {
            for piece in (start..end).step_by(2 * PIECE) {
                libc::madvise(
                    piece as *mut libc::c_void,
                    PIECE.min(end - piece),
                    libc::MADV_RANDOM,
                );
            }
            libc::madvise(start as *mut libc::c_void, end - start, libc::MADV_DONTNEED);
        }
    }
    // proc_pid_clear_refs(5): 5 resets the peak to the current size.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// A thread's stack is known by the small, unreadable guard just below it.
pub fn largest_thread_stack_kib(pid: i32) -> u64 {
    const LARGEST_GUARD: u64 = 128 << 10;
    let maps = fs::read(format!("/proc/{pid}/smaps")).unwrap_or_default();
    let (mut guard_end, mut is_stack, mut largest) = (None, false, 0);
    for line in String::from_utf8_lossy(&maps).lines() {
        if let Some((start, end)) = mapping_bounds(line) {
            is_stack = guard_end == Some(start);
            guard_end =
                (line.contains(" ---p ") && (end - start) as u64 <= LARGEST_GUARD).then_some(end);
        } else if is_stack {
            largest = largest.max(kib_after(line, "Rss:").unwrap_or(0));
        }
    }
    largest
}

fn mapping_bounds(line: &str) -> Option<(usize, usize)> {
    let (start, end) = line.split(' ').next()?.split_once('-')?;
    usize::from_str_radix(start, 16)
        .ok()
        .zip(usize::from_str_radix(end, 16).ok())
}

pub fn kib_after(line: &str, label: &str) -> Option<u64> {
    line.strip_prefix(label)?
        .split_whitespace()
        .next()?
        .parse()
        .ok()
}
