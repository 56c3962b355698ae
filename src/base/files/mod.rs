//! Lists, reads and writes users' files. Nothing here knows which folders hold solutions or test
//! cases.
//!
//! | File | What it does |
//! |---|---|
//! | `walk.rs` | Lists folders |
//! | `kinds.rs` | Tells junk, headers and documents by their names |
//! | `data.rs` | Opens files, and mends their encoding and line ends |
//! | `unix_lines.rs` | Turns CRLF into LF while reading |
//! | `streams.rs` | Hashes or copies a reader |
//! | `write.rs` | Writes files atomically |
//! | `names.rs` | Mends or refuses the names that Windows forbids |
//! | `paths.rs` | Turns paths into text for the user |
//! | `stand_in.rs` | Makes a folder for a program to run in, where it cannot overwrite answers |

mod data;
mod kinds;
mod names;
mod paths;
mod stand_in;
mod streams;
mod unix_lines;
mod walk;
mod write;

pub use data::{
    Data, Opened, ReadMode, open_printed, open_regular_file, read_regular_file, read_text,
};
pub use kinds::{is_companion, is_header, is_junk_file, lowercase_extension};
pub use names::{check_name, name_for_this_system, portable};
pub use paths::{LONGEST_PATH, Shown, relative, with_shown_paths};
pub use stand_in::{Diverted, StandIn};
pub use streams::{copy_buffered, digest};
pub use walk::{Entry, children, files_below, sorted, walk};
pub use write::{
    Existing, FileToWrite, WriteOutcome, already_exists, place, retry_while_locked, try_write,
    unwritable, write, write_all_or_none,
};
