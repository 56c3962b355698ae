//! Lets the bundlers' tests make a staging area, whose folder is private to this module.

use tempfile::TempDir;

use super::StagingArea;
use crate::compile::{OnlineBuild, Source};
use crate::settings::Profile;

impl StagingArea {
    /// Makes a staging area in which nothing can be built, for a judge that provides nothing.
    pub fn without_compiler(source: Source) -> Self {
        let online = OnlineBuild {
            terms: Profile::default().for_family(None),
            crate_keys: Default::default(),
            read_variables: Vec::new(),
            home: None,
        };
        Self {
            folder: TempDir::new().unwrap(),
            source,
            online,
        }
    }
}
