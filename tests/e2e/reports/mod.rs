//! Tests of what the judge tells the user about a run, in the terminal and in files.

mod attribution;
mod combine;
mod evidence;
mod explanations;
mod failing_test;
mod formats;
mod report_files;
mod snapshots;
