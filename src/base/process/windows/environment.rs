//! Builds the environment variables that a program starts with.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};

use super::win32::wide_string;
use crate::process::job::{HIDDEN_VARIABLES, Program};

struct Variable {
    name: OsString,
    /// An empty value means that the variable is left out.
    value: OsString,
}

/// Returns the program's variables in the form that `CreateProcessW` takes: a `NAME=value` and a
/// NUL for each, sorted by name, and then one more NUL.
pub fn environment_block(program: &Program) -> Vec<u16> {
    // The case of a name does not count, neither for sorting nor for replacing an earlier value.
    let mut by_upper_case_name: BTreeMap<OsString, Variable> = BTreeMap::new();
    let mut set = |name: OsString, value: OsString| {
        by_upper_case_name.insert(name.to_ascii_uppercase(), Variable { name, value });
    };
    for (name, value) in std::env::vars_os() {
        set(name, value);
    }
    for name in HIDDEN_VARIABLES {
        set(name.into(), OsString::new());
    }
    set("ONLINE_JUDGE".into(), "1".into());
    // MSVC's linkers share one server process unless each is given its own endpoint. A shared
    // server would be killed along with the run that happened to start it.
    let own_endpoint = format!("judge-{:x}", fastrand::u64(..));
    set("_MSPDBSRV_ENDPOINT_".into(), own_endpoint.into());
    for (name, value) in &program.env {
        set(name.into(), value.clone());
    }

    let mut block: Vec<u16> = Vec::new();
    for Variable { name, value } in by_upper_case_name.into_values() {
        if !value.is_empty() {
            block.extend(wide_string([name, value].join(OsStr::new("="))));
        }
    }
    block.push(0);
    block
}
