//! Tells which sources or problems a file is named after, without going through all of them.

use std::collections::HashMap;
use std::path::Path;

pub const SEPARATORS: [char; 4] = ['_', '-', '.', ' '];

/// A set of names, which can be searched in any letter case.
#[derive(Default)]
pub struct StemIndex {
    by_lowercase: HashMap<String, Vec<String>>,
}

impl StemIndex {
    pub fn of<'a>(stems: impl IntoIterator<Item = &'a String>) -> Self {
        let mut index = Self::default();
        for stem in stems {
            let spellings = index
                .by_lowercase
                .entry(stem.to_ascii_lowercase())
                .or_default();
            if !spellings.contains(stem) {
                spellings.push(stem.clone());
            }
        }
        index
    }

    /// The stems that differ from `name` in letter case at most.
    pub fn spellings(&self, name: &str) -> &[String] {
        self.by_lowercase
            .get(&name.to_ascii_lowercase())
            .map_or(&[], Vec::as_slice)
    }

    /// The stems that `name` is named after. The likeliest is last.
    pub fn namesakes(&self, name: &str) -> Vec<&str> {
        let mut found: Vec<&str> = Vec::new();
        for length in 1..=name.len() {
            if let Some((start, rest)) = name.split_at_checked(length)
                && is_clear_break(start, rest)
            {
                found.extend(self.spellings(start).iter().map(String::as_str));
            }
        }
        found.sort_by_key(|stem| (stem.len(), name.starts_with(stem), *stem));
        found
    }

    /// The shorter stems that `name` goes on from after a separator, as `a_slow` does from `a`.
    pub fn extended_by(&self, name: &str) -> Vec<&str> {
        let mut found = self.namesakes(name);
        found.retain(|stem| name[stem.len()..].starts_with(SEPARATORS));
        found
    }
}

/// `a`, `a1`, `a_1` and `a-big` are all named after `a`, but `a12` is not named after `a1`.
fn is_clear_break(start: &str, rest: &str) -> bool {
    rest.is_empty()
        || rest.starts_with(SEPARATORS)
        || is_number(rest) && !start.ends_with(char::is_numeric)
}

pub fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

/// `sample` for `sample-12`.
pub fn without_number(name: &str) -> &str {
    name.trim_end_matches(|letter: char| letter.is_ascii_digit())
        .trim_end_matches(SEPARATORS)
}

pub fn stem_of(path: &Path) -> String {
    path.file_stem()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

/// Whether `word` is in `list`, which has spaces between its words. Letter case does not count.
pub fn is_one_of(word: &str, list: &str) -> bool {
    list.split_whitespace()
        .any(|known| known.eq_ignore_ascii_case(word))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn is_named_after(case: &str, stem: &str) -> bool {
        StemIndex::of([&stem.to_owned()]).namesakes(case) == [stem]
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
