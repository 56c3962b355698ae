//! An input's structure: to infer, check, generate and shrink it. No files, no processes.

mod bounds;
mod columns;
pub mod cuts;
mod format;
mod generate;
#[cfg(test)]
mod golden_tests;
mod infer;
mod known;
pub mod largest;
pub mod numbers;
mod outline;
mod read;
mod sequence;
pub mod spec;
mod statement;
mod style;
#[cfg(test)]
mod tests;
mod text;

pub use bounds::Bounds;
pub use format::{Format, Trust};
pub use generate::{GenerateOptions, Scale, generate};
pub use infer::infer;
pub use outline::split_tests;
pub use read::first_violation;
pub use spec::Spec;
pub use statement::Statement;
pub use text::Text;
