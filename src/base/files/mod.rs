//! Lists, reads and writes users' files, wherever they are.

mod data;
mod names;
mod paths;
mod stand_in;
mod walk;
mod write;

pub use data::{
    Data, Opened, ReadMode, copy_buffered, digest, open_ordinary, open_printed, read_ordinary,
    read_text,
};
pub use names::{allowed_here, check_name, portable};
pub use paths::{LONGEST_PATH, Shown, relative, with_shown_paths};
pub use stand_in::{Diverted, StandIn};
pub use walk::{
    Entry, children, files_below, is_companion, is_header, is_junk_file, lowercase_extension,
    sorted, walk,
};
pub use write::{
    Existing, already_exists, place, retry_while_locked, try_write, unwritable, write,
    write_together,
};
