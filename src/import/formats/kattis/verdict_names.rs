//! Translates the names that the ICPC format and DOMjudge have for verdicts into the judge's own.
//!
//! One name may stand for several verdicts. For example, the format has none for memory, and counts
//! running out of it as a run-time error.

use crate::error::Result;
use crate::import::errors::unsupported;
use crate::verdict::Verdict::{
    self, Accepted, CompileError, MemoryLimit, OutputLimit, RuntimeError, TimeLimit, WrongAnswer,
};

/// Returns the verdicts that a name stands for, or `None` if the name is unknown.
pub fn look_up(name: &str) -> Option<&'static [Verdict]> {
    let name = name.trim().to_uppercase().replace('-', "_");
    match name.as_str() {
        "AC" | "CORRECT" | "ACCEPTED" => Some(&[Accepted]),
        "WA" => Some(&[WrongAnswer, OutputLimit]),
        "WRONG_ANSWER" | "NO_OUTPUT" => Some(&[WrongAnswer]),
        "TLE" | "TIMELIMIT" | "TIME_LIMIT_EXCEEDED" => Some(&[TimeLimit]),
        "RTE" | "RUN_ERROR" | "RUN_TIME_ERROR" => Some(&[RuntimeError, MemoryLimit]),
        "OUTPUT_LIMIT" => Some(&[OutputLimit]),
        "COMPILER_ERROR" => Some(&[CompileError]),
        _ => None,
    }
}

/// Returns the verdicts that any of the names stands for. An unknown name is an error.
pub fn translate(names: &[impl AsRef<str>]) -> Result<Vec<Verdict>> {
    let mut verdicts: Vec<Verdict> = Vec::new();
    for name in names {
        let name = name.as_ref();
        let Some(named) = look_up(name) else {
            return Err(unsupported(format_args!("the verdict `{name}`")));
        };
        verdicts.extend(named);
    }
    verdicts.dedup();
    Ok(verdicts)
}
