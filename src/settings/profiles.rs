//! The online judges that a workspace knows, and finding one by its name or by a problem's address.
//!
//! A *profile* says what one online judge, such as Codeforces, demands of a submission.

use toml_edit::Item;

use super::file::TomlFile;
use super::profile::Profile;
use crate::error::{Result, bail};
use crate::text::suggest;

#[derive(Clone, Default)]
pub struct Profiles {
    /// The profiles, in the order in which they were defined or last changed.
    all: Vec<Profile>,
}

impl Profiles {
    /// Finds a profile by its name, in any letter case.
    pub fn get(&self, name: &str) -> Result<&Profile> {
        let Some(index) = self.index_of(name) else {
            let names = self.all.iter().map(|profile| profile.name.as_str());
            bail!(
                "there is no profile for `{name}`",
                help = "{}",
                suggest(name, names)
            );
        };
        Ok(&self.all[index])
    }

    /// Finds the profile of the online judge that has a page at `url`. If several have that site,
    /// the last one wins, so `judge.toml` can take a site over.
    pub fn for_url(&self, url: &str) -> Option<&Profile> {
        // The slashes split `https://host:port/path` into `https:`, nothing, `host:port` and
        // `path`.
        let host_and_port = url.split('/').nth(2)?;
        let host = host_and_port.split(':').next()?;
        self.all.iter().rfind(|profile| profile.has_host(host))
    }

    /// Reads a `[judges.NAME]` table. It changes some keys of a known profile, or adds a new one.
    /// `families` are the names of the built-in languages, such as `cpp`. The table may have an
    /// inner table for each.
    pub(super) fn merge(
        &mut self,
        file: &TomlFile,
        name: &str,
        table: &Item,
        families: &[&'static str],
    ) -> Result<()> {
        let mut profile = match self.index_of(name) {
            Some(index) => self.all.remove(index),
            None => Profile::default(),
        };
        profile.name = name.to_owned();
        profile.read_table(file, table, families)?;
        self.all.push(profile);
        Ok(())
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.all
            .iter()
            .position(|profile| profile.name.eq_ignore_ascii_case(name))
    }
}
