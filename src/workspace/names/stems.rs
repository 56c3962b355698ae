//! Tells which sources or problems a file is named after, as `a_1.in` is after `a.cpp`.
//!
//! A *stem* is a file's name without its extension. A lookup takes the same time however many
//! stems there are, which keeps the listing of a large folder linear.

use std::collections::HashMap;
use std::path::Path;

/// These separate the words of a file's name. Each of them is one byte long.
pub const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// A set of stems, which can be searched in any letter case.
#[derive(Default)]
pub struct StemIndex {
    spellings_by_lowercase: HashMap<String, Vec<String>>,
}

impl StemIndex {
    pub fn new<'a>(stems: impl IntoIterator<Item = &'a String>) -> Self {
        let mut index = Self::default();
        for stem in stems {
            let spellings = index
                .spellings_by_lowercase
                .entry(stem.to_ascii_lowercase())
                .or_default();
            if !spellings.contains(stem) {
                spellings.push(stem.clone());
            }
        }
        index
    }

    /// Returns the stems that are equal to `name` if letter case is ignored.
    pub fn spellings(&self, name: &str) -> &[String] {
        match self.spellings_by_lowercase.get(&name.to_ascii_lowercase()) {
            Some(spellings) => spellings,
            None => &[],
        }
    }

    /// Returns the stems that `name` is named after, such as `a` and `a_hard` for `a_hard_1`.
    /// The likeliest owner is last. A longer stem is likelier, and among equally long ones, the one
    /// in the same letter case as `name` is.
    pub fn possible_owners(&self, name: &str) -> Vec<&str> {
        let mut owners: Vec<&str> = Vec::new();
        for length in 1..=name.len() {
            if let Some((start, rest)) = name.split_at_checked(length)
                && is_clear_break(start, rest)
            {
                owners.extend(self.spellings(start).iter().map(String::as_str));
            }
        }
        owners.sort_by_key(|stem| (stem.len(), name.starts_with(stem), *stem));
        owners
    }

    pub fn likeliest_owner(&self, name: &str) -> Option<&str> {
        self.possible_owners(name).pop()
    }

    /// Returns the stems that `name` starts with, if a separator follows, such as `a` for `a_slow`.
    /// The shortest is first.
    pub fn bases_of(&self, name: &str) -> Vec<&str> {
        let mut bases = self.possible_owners(name);
        bases.retain(|stem| name[stem.len()..].starts_with(SEPARATORS));
        bases
    }
}

/// Whether the name that is made of `start` and `rest` counts as named after `start`.
/// `a`, `a1`, `a_1` and `a-big` are all named after `a`, but `a12` is not named after `a1`.
fn is_clear_break(start: &str, rest: &str) -> bool {
    rest.is_empty()
        || rest.starts_with(SEPARATORS)
        || (is_number(rest) && !start.ends_with(char::is_numeric))
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// Removes a final number and the separators before it, so that `sample-12` becomes `sample`.
pub fn without_number(name: &str) -> &str {
    name.trim_end_matches(|character: char| character.is_ascii_digit())
        .trim_end_matches(SEPARATORS)
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Whether `word` is in `list`, in any letter case.
pub fn is_one_of(word: &str, list: &[&str]) -> bool {
    list.iter().any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_named_after(case: &str, stem: &str) -> bool {
        StemIndex::new([&stem.to_owned()]).possible_owners(case) == [stem]
    }

    #[test]
    fn a_case_is_named_after_a_source_only_up_to_a_clear_break() {
        for (case, stem) in [
            ("a", "a"),
            ("a12", "a"),
            ("A_1", "a"),
            ("a.big", "a"),
            ("b1-2", "b1"),
        ] {
            assert!(is_named_after(case, stem), "{case}");
        }
        for (case, stem) in [
            ("ab", "a"),
            ("b12", "b1"),
            ("a", "ab"),
            ("a1_1", "a"),
            ("é", "e"),
        ] {
            assert!(!is_named_after(case, stem), "{case}");
        }
    }
}
