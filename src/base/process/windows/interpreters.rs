//! Stands in for `unix/interpreters.rs`, which runs Python scripts by forking an interpreter that
//! has already loaded them. Windows cannot fork, so here every script gets an ordinary start.

use std::fs::File;
use std::io::Write;

use super::runner::Runner;
use crate::error::Result;
use crate::process::execution::Execution;
use crate::process::job::Job;

#[derive(Default)]
pub struct Interpreters {}

impl Interpreters {
    pub fn run(
        &mut self,
        runner: &mut Runner,
        job: &Job,
        stdin: Option<&File>,
        stdout: &mut dyn Write,
    ) -> Result<Execution> {
        runner.run(job, stdin, stdout)
    }
}
