//! Tests of how the judge finds problems, cases, solutions and settings.

mod case_files;
mod loose;
mod random_folders;
mod selection;
mod settings;
mod unused_files;
mod warnings;
