//! Decides, before a run's builds start, whether they should wait for `bits/stdc++.h` to be
//! precompiled if that has not been done yet. Otherwise they compile without it.

use std::collections::HashMap;

use super::making::STANDARD_HEADER;
use crate::compile::{BuildRequest, MissingHeader, Variant};
use crate::lang::scan::text::read_text;

/// Making the header takes about as long as it then saves this many builds.
const MIN_BUILDS_WORTH_WAITING: usize = 8;

/// Builds that agree in these use the same flags, and so the same precompiled header.
#[derive(PartialEq, Eq, Hash)]
struct FlagGroup<'a> {
    language: &'a str,
    variant: Variant,
}

/// Lets the builds make a missing header at once, if enough of them include it to gain by that.
pub fn plan_missing_headers<'a: 'b, 'b>(requests: impl Iterator<Item = &'b mut BuildRequest<'a>>) {
    let mut groups: HashMap<FlagGroup, Vec<&mut BuildRequest>> = HashMap::new();
    for request in requests {
        if let Some(language) = request.source.language()
            && !language.is_interpreted()
        {
            let group = FlagGroup {
                language: &language.name,
                variant: request.variant,
            };
            groups.entry(group).or_default().push(request);
        }
    }
    for mut requests in groups.into_values() {
        // Most runs have few builds, and are spared reading their sources here.
        if requests.len() < MIN_BUILDS_WORTH_WAITING {
            continue;
        }
        requests.retain(|request| {
            read_text(&request.source.path).is_some_and(|text| text.contains(STANDARD_HEADER))
        });
        if requests.len() >= MIN_BUILDS_WORTH_WAITING {
            for request in requests {
                request.missing_header = MissingHeader::MakeNow;
            }
        }
    }
}
