//! The variables that a program starts with.

use std::collections::BTreeMap;
use std::ffi::OsString;

use super::command_line::wide;
use crate::process::job::{HIDDEN_VARIABLES, Program};

/// As `CreateProcessW` takes them: sorted by name, whose case does not count.
pub fn block_for(program: &Program) -> Vec<u16> {
    let hidden = HIDDEN_VARIABLES
        .iter()
        .map(|name| (name.into(), OsString::new()));
    // MSVC's linkers share a server unless told otherwise, and it would end with the first one's job.
    let own_server = format!("judge-{:x}", fastrand::u64(..));
    let judged = [("ONLINE_JUDGE", "1"), ("_MSPDBSRV_ENDPOINT_", &own_server)];
    let all = std::env::vars_os()
        .chain(hidden)
        .chain(judged.map(|(name, value)| (name.into(), value.into())))
        .chain(
            program
                .env
                .iter()
                .map(|(name, value)| (name.into(), value.clone())),
        );
    let mut by_name: BTreeMap<OsString, (OsString, OsString)> = BTreeMap::new();
    by_name.extend(all.map(|variable| (variable.0.to_ascii_uppercase(), variable)));
    let set = by_name.into_values().filter(|(_, value)| !value.is_empty());
    set.flat_map(|(name, value)| wide([name, value].join("=".as_ref())))
        .chain([0])
        .collect()
}
