//! Alters some system headers for a `--debug` build of C or C++. The changes keep `freopen` from
//! replacing the test case, and keep libstdc++'s checks from making a correct solution too slow.
//!
//! Each *wrapper* has the name of a system header, includes the real one, and changes some of it.
//! The wrappers are the `.h` files beside this one, and each explains what it is for.

use std::collections::BTreeMap;

use crate::compile::{Build, Compilation};
use crate::error::Result;

/// Turns on libstdc++'s cheap assertions, such as the bounds check of `vector`.
pub const LIBRARY_ASSERTIONS_FLAG: &str = "-D_GLIBCXX_ASSERTIONS";
/// Turns on libstdc++'s checked containers and iterators. With an empty value, it does not clash
/// with a `#define _GLIBCXX_DEBUG` in the solution.
pub const CHECKED_CONTAINERS_FLAG: &str = "-D_GLIBCXX_DEBUG=";
/// The headers of GCC's policy-based containers, in `ext/pb_ds`.
const POLICY_HEADERS: [&str; 7] = [
    "assoc_container",
    "hash_policy",
    "list_update_policy",
    "priority_queue",
    "tree_policy",
    "trie_policy",
    "detail/standard_policies",
];

/// What `freopen` does to stdin, stdout and stderr.
#[derive(Clone, Copy, PartialEq)]
pub enum Freopen {
    /// It redirects them as usual.
    Redirects,
    /// It leaves them as they are, so that the program still reads the case.
    KeepsStandardStreams,
}

/// Turns on the checked containers, and adds the flags that bring in the wrappers that are needed.
pub fn add_wrapper_headers(
    build: &Build,
    compilation: &mut Compilation,
    freopen: Freopen,
) -> Result<()> {
    let mut texts_by_name: BTreeMap<String, String> = BTreeMap::new();
    let mut wrap = |name: &str, wrapper: &str| {
        let text = wrapper.replace("THE_REAL_HEADER", &format!("<{name}>"));
        texts_by_name.insert(name.to_owned(), text);
    };
    if freopen == Freopen::KeepsStandardStreams {
        wrap("stdio.h", include_str!("keep_streams.h"));
        wrap("cstdio", include_str!("keep_streams.h"));
    }
    let flags = &mut compilation.added_flags;
    // A user who has taken libstdc++'s assertions out of `diagnostic_flags` does not want its
    // checked containers either.
    if flags.iter().any(|flag| flag == LIBRARY_ASSERTIONS_FLAG) {
        flags.push(CHECKED_CONTAINERS_FLAG.into());
        wrap("debug/debug.h", include_str!("short_checks.h"));
        for name in POLICY_HEADERS {
            wrap(
                &format!("ext/pb_ds/{name}.hpp"),
                include_str!("unchecked_policies.h"),
            );
        }
    }
    if !texts_by_name.is_empty() {
        // If the wrappers have the same path in every workspace, all share one precompiled header.
        let cache = build.builder.common_cache().unwrap_or(&build.builder.cache);
        let folder = cache.store_files(&texts_by_name)?;
        flags.extend(["-isystem".into(), folder.into()]);
    }
    Ok(())
}
