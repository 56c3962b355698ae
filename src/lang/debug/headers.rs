//! Headers of the judge's own that stand in front of the system's in a debug build.

use std::collections::BTreeMap;

use crate::compile::{Build, Compilation};
use crate::error::Result;

/// Turns on libstdc++'s checked containers and iterators. With an empty value, it agrees with a
/// template's own `#define _GLIBCXX_DEBUG`.
pub const CHECKED_CONTAINERS: &str = "-D_GLIBCXX_DEBUG=";
const POLICY_HEADERS: [&str; 7] = [
    "assoc_container",
    "hash_policy",
    "list_update_policy",
    "priority_queue",
    "tree_policy",
    "trie_policy",
    "detail/standard_policies",
];

/// With `keeps_streams`, `freopen` leaves stdin, stdout and stderr as they are.
pub fn add_debug_headers(
    build: &Build,
    compilation: &mut Compilation,
    keeps_streams: bool,
) -> Result<()> {
    let mut files: BTreeMap<String, String> = BTreeMap::new();
    let mut add = |name: &str, text: &str| {
        files.insert(
            name.to_owned(),
            text.replace("THE_REAL_HEADER", &format!("<{name}>")),
        );
    };
    if keeps_streams {
        add("stdio.h", include_str!("keep_streams.h"));
        add("cstdio", include_str!("keep_streams.h"));
    }
    // A user who has taken the library's assertions out of `diagnostic_flags` wants none of this.
    if compilation
        .added_flags
        .iter()
        .any(|flag| flag == "-D_GLIBCXX_ASSERTIONS")
    {
        compilation.added_flags.push(CHECKED_CONTAINERS.into());
        add("debug/debug.h", include_str!("short_checks.h"));
        for name in POLICY_HEADERS {
            add(
                &format!("ext/pb_ds/{name}.hpp"),
                include_str!("unchecked_policies.h"),
            );
        }
    }
    if !files.is_empty() {
        // With the same path in every workspace, they all share one precompiled header.
        let cache = build.builder.common_cache().unwrap_or(&build.builder.cache);
        compilation
            .added_flags
            .extend(["-isystem".into(), cache.folder_with(&files)?.into()]);
    }
    Ok(())
}
