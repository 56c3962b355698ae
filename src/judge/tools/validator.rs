//! Asks a problem's validator whether an input keeps to the problem's rules.
//!
//! The validator is a program that reads an input on stdin. It accepts the input by exiting with 0,
//! or with 42 if the problem follows the conventions of the online judge Kattis.

use super::protocol::KATTIS_ACCEPT;
use super::ruling::{Ruling, malfunction, run_tool, summarise_message, with_message};
use crate::error::Result;
use crate::judge::running::Worker;
use crate::lang::{Built, CrashKind};
use crate::problem::Case;
use crate::process::{Execution, Exit};
use crate::settings::{Protocol, Settings};
use crate::text::escape;

/// Why an input is not known to be valid.
pub struct ValidationFailure {
    pub text: String,
    /// Whether the validator itself broke, and so has said nothing about the input.
    pub is_validator_broken: bool,
}

/// Returns `None` if the validator accepts the case's input.
pub fn run_validator(
    worker: &mut Worker,
    settings: &Settings,
    validator: &Built,
    case: &Case,
) -> Result<Option<ValidationFailure>> {
    worker.tool_dir.reset_for(validator)?;
    let input = worker.snapshot_input(settings, case)?;
    let with_arguments = validator.with_args(&settings.validator_args);
    let run = run_tool(worker, &with_arguments, input.rewound()?)?;
    let label = escape(&validator.label);
    Ok(
        match ruling_on_input(settings.protocol, validator, &run.execution) {
            Ruling::Accept { .. } => None,
            Ruling::Reject { message } => Some(ValidationFailure {
                text: with_message(&format!("{label} rejects the input"), &message),
                is_validator_broken: false,
            }),
            Ruling::Broken { reason } => Some(ValidationFailure {
                text: format!("{label} {reason}"),
                is_validator_broken: true,
            }),
        },
    )
}

/// Reads the validator's decision from its run. Validators often reject an input by failing an
/// assertion, so most crashes count as a rejection. Only a crash that no input could excuse, such
/// as a misspelt name, means a broken validator.
fn ruling_on_input(protocol: Protocol, validator: &Built, run: &Execution) -> Ruling {
    let crash = if run.succeeded() {
        None
    } else {
        validator.crash(run)
    };
    let is_defective = match &crash {
        Some(crash) => crash.kind == CrashKind::Defect,
        None => run.exit.is_killed(),
    };
    if is_defective || run.exceeded.is_some() {
        let reason = malfunction(validator, run).unwrap_or_default();
        return Ruling::Broken { reason };
    }
    let accepting_status = if protocol == Protocol::Kattis {
        KATTIS_ACCEPT
    } else {
        0
    };
    if run.exit == Exit::Code(accepting_status) {
        return Ruling::Accept {
            message: String::new(),
            award: None,
        };
    }
    if run.exit == Exit::Code(KATTIS_ACCEPT) {
        let reason = "exited with 42, which needs `protocol = \"kattis\"`".to_owned();
        return Ruling::Broken { reason };
    }
    let message = match crash {
        _ if run.stderr.trim_ascii().is_empty() => run.exit.to_string(),
        Some(crash) => crash.summary,
        None => summarise_message(&run.stderr),
    };
    Ruling::Reject { message }
}

#[cfg(test)]
mod tests {
    use super::*;
    use Protocol::{Kattis, Testlib};

    fn decision(protocol: Protocol, run: Execution) -> &'static str {
        match ruling_on_input(protocol, &Built::of_family("python"), &run) {
            Ruling::Accept { .. } => "accept",
            Ruling::Reject { .. } => "reject",
            Ruling::Broken { .. } => "broken",
        }
    }

    fn raised(exception: &str) -> Execution {
        let traceback =
            "Traceback (most recent call last):\n  File \"v.py\", line 1, in <module>\n";
        Execution::ended(Exit::Code(1), &format!("{traceback}{exception}\n"))
    }

    #[test]
    fn a_validator_may_reject_by_crashing_but_not_by_being_defective() {
        assert_eq!(decision(Testlib, raised("AssertionError")), "reject");
        assert_eq!(decision(Testlib, raised("NameError: n")), "broken");
        let abort = Exit::Killed {
            cause: "SIGABRT".to_owned(),
            fault: crate::process::FaultKind::Other,
        };
        assert_eq!(decision(Testlib, Execution::ended(abort, "")), "broken");
    }

    #[test]
    fn a_kattis_validator_accepts_only_with_42() {
        assert_eq!(
            decision(Kattis, Execution::ended(Exit::Code(42), "")),
            "accept"
        );
        assert_eq!(
            decision(Kattis, Execution::ended(Exit::Code(0), "")),
            "reject"
        );
        assert_eq!(
            decision(Testlib, Execution::ended(Exit::Code(42), "")),
            "broken"
        );
    }
}
