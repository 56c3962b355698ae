//! The errors that importing a problem package can give, whatever the package's format.

use std::fmt::Display;
use std::io;

use crate::error::{Error, error};

/// Reports a part of the package that is missing or damaged.
pub fn incomplete(fault: impl Display) -> Error {
    error!("{fault}", help = "check that the package is complete")
}

/// Refuses a package that needs a feature which the judge lacks.
pub fn unsupported(feature: impl Display) -> Error {
    error!(
        "the package uses {feature}, which the judge does not support",
        help = "verdicts would be wrong without it, so nothing was imported"
    )
}

/// Reports a file of the package that could not be written. `action` is such as "copy 1.in".
pub fn write_failed(action: &str, cause: io::Error) -> Error {
    let help = match cause.kind() {
        io::ErrorKind::AlreadyExists => {
            "two files have this name, or names that this system takes for one: rename one"
        }
        _ => "check the package, and the free space here",
    };
    error!("cannot {action}: {cause}", help = "{help}")
}
