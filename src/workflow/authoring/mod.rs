//! The commands that make or check a problem's own files: its solution, cases, answers and spec.

pub mod accept;
pub mod add;
pub mod listen;
pub mod new;
pub mod spec;
pub mod validate;
