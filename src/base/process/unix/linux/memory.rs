//! Works with the memory mappings of a process, as `/proc/PID/smaps` lists them.
//!
//! In that file, each mapping has a heading such as `55d0c000-55d2e000 r-xp ... /usr/bin/judge`,
//! with its addresses, permissions and file. Lines of sizes such as `Rss:  120 kB` follow.

use std::fs;
use std::ops::Range;

/// Reading one page of a file maps in its neighbours too, but never past the end of a mapping.
/// Splitting mappings into pieces of this size keeps that effect small.
const PIECE_BYTES: usize = 32 << 10;
/// An unreadable mapping that is larger than this is not taken for the guard of a thread's stack.
const MAX_GUARD_BYTES: usize = 128 << 10;

/// Lowers the peak memory of the *helper*, the process that starts programs for the judge. A child
/// inherits that peak, so no program can be seen to use less. Most of that memory is the judge's
/// own code, which a helper never runs.
pub fn lower_peak_memory() {
    let smaps = fs::read_to_string("/proc/self/smaps").unwrap_or_default();
    for mapping in unmodified_file_mappings(&smaps) {
        // Giving different advice to every other piece makes the kernel split the mapping.
        for piece_start in mapping.clone().step_by(2 * PIECE_BYTES) {
            let length = PIECE_BYTES.min(mapping.end - piece_start);
            // SAFETY: this advice changes no content.
            unsafe { libc::madvise(piece_start as *mut libc::c_void, length, libc::MADV_RANDOM) };
        }
        let start = mapping.start as *mut libc::c_void;
        // SAFETY: these pages are unmodified copies of a file, and come back when touched.
        unsafe { libc::madvise(start, mapping.len(), libc::MADV_DONTNEED) };
    }
    // proc_pid_clear_refs(5): writing 5 resets the peak to the current size.
    let _ = fs::write("/proc/self/clear_refs", "5");
}

/// Returns the addresses of the read-only mappings of files in which no page has been changed.
fn unmodified_file_mappings(smaps: &str) -> Vec<Range<usize>> {
    let mut unmodified: Vec<Range<usize>> = Vec::new();
    // This is set while the lines being read are about a read-only mapping of a file.
    let mut read_only_mapping: Option<Range<usize>> = None;
    for line in smaps.lines() {
        if let Some(addresses) = addresses_in_heading(line) {
            let is_read_only_file = line.contains(" r-") && line.contains(" /");
            read_only_mapping = is_read_only_file.then_some(addresses);
        } else if kib_after_label(line, "Anonymous:") == Some(0)
            && let Some(addresses) = &read_only_mapping
        {
            unmodified.push(addresses.clone());
        }
    }
    unmodified
}

/// Returns the resident size of the largest stack among a process's threads. A thread's stack is
/// recognised by its *guard*: a small, unreadable mapping just below it.
pub fn largest_thread_stack_kib(pid: i32) -> u64 {
    let smaps = fs::read(format!("/proc/{pid}/smaps")).unwrap_or_default();
    let mut end_of_previous_guard: Option<usize> = None;
    let mut is_in_stack = false;
    let mut max_memory_kib: u64 = 0;
    for line in String::from_utf8_lossy(&smaps).lines() {
        if let Some(addresses) = addresses_in_heading(line) {
            is_in_stack = end_of_previous_guard == Some(addresses.start);
            let is_guard = line.contains(" ---p ") && addresses.len() <= MAX_GUARD_BYTES;
            end_of_previous_guard = is_guard.then_some(addresses.end);
        } else if is_in_stack && let Some(resident_kib) = kib_after_label(line, "Rss:") {
            max_memory_kib = max_memory_kib.max(resident_kib);
        }
    }
    max_memory_kib
}

/// Returns a mapping's addresses, or `None` if the line is not the heading of a mapping.
fn addresses_in_heading(line: &str) -> Option<Range<usize>> {
    let (start, end) = line.split(' ').next()?.split_once('-')?;
    let start = usize::from_str_radix(start, 16).ok()?;
    let end = usize::from_str_radix(end, 16).ok()?;
    Some(start..end)
}

/// Returns the number in a line such as `Rss:  120 kB`, if the line starts with `label`.
pub fn kib_after_label(line: &str, label: &str) -> Option<u64> {
    let number = line.strip_prefix(label)?.split_whitespace().next()?;
    number.parse().ok()
}
