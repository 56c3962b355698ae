//! Lists, reads and writes users' files. Nothing here knows how a workspace is laid out.

mod data;
mod kinds;
mod names;
mod paths;
mod stand_in;
mod streams;
mod unix_lines;
mod walk;
mod write;

pub use data::{Data, Opened, ReadMode, open_ordinary, open_printed, read_ordinary, read_text};
pub use kinds::{is_companion, is_header, is_junk_file, lowercase_extension};
pub use names::{allowed_here, check_name, portable};
pub use paths::{LONGEST_PATH, Shown, relative, with_shown_paths};
pub use stand_in::{Diverted, StandIn};
pub use streams::{copy_buffered, digest};
pub use walk::{Entry, children, files_below, sorted, walk};
pub use write::{
    Existing, FileToWrite, WriteOutcome, already_exists, place, retry_while_locked, try_write,
    unwritable, write, write_all_or_none,
};
