//! The flags of `judge bundle`, which makes a solution and its libraries into one file to submit.

use std::path::PathBuf;

use clap::{Args, ValueEnum};

use crate::cli::flags::{ProblemArg, SettingFlags};
use crate::workflow::submit::Verification;

pub const EXAMPLES: &[&str] = &[
    "judge bundle sum > submit.rs",
    "judge bundle sum --for codeforces --copy",
];

#[derive(Clone, Copy, ValueEnum)]
enum VerifyDepth {
    /// Check only that the bundle builds alone
    Compile,
    /// Check that it passes every case too
    Cases,
}

#[derive(Args)]
pub struct BundleArgs {
    #[command(flatten)]
    pub problem: ProblemArg,
    /// The solution to bundle [default: the problem's own]
    #[arg(long, value_name = "FILE")]
    pub solution: Option<PathBuf>,
    /// Write the bundle to this file in place of stdout
    #[arg(short, long, value_name = "FILE")]
    pub output: Option<PathBuf>,
    /// Put the bundle on the clipboard in place of stdout
    #[arg(long)]
    pub copy: bool,
    /// Run the `submit` command of judge.toml, or else copy the bundle
    #[arg(long, conflicts_with = "no_verify")]
    pub submit: bool,
    /// Follow the compilers and size limit of codeforces, atcoder or kattis
    #[arg(long = "for", value_name = "JUDGE")]
    pub profile: Option<String>,
    /// How far to check it
    #[arg(long, value_enum, value_name = "DEPTH", default_value = "cases")]
    verify: VerifyDepth,
    /// Do not compile and judge the bundle
    #[arg(long, conflicts_with = "verify")]
    no_verify: bool,
    /// Replace the output file, and submit in spite of a warning
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub settings: SettingFlags,
}

impl BundleArgs {
    pub fn verification(&self) -> Option<Verification> {
        match self.verify {
            _ if self.no_verify => None,
            VerifyDepth::Compile => Some(Verification::Compile),
            VerifyDepth::Cases => Some(Verification::Cases),
        }
    }
}
