//! Short problem names, valid for files and binaries, from titles.

use deunicode::{deunicode, deunicode_char};

use crate::files::portable;
use crate::workspace::{LIBRARY, is_binary_name};

const LONGEST: usize = 32;

/// In lower case, in any script.
pub fn words(text: &str) -> Vec<String> {
    let words = text.split(|letter: char| !letter.is_alphanumeric());
    words
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Lower-case ASCII letters, digits and underscores. It may be empty.
///
/// Other alphabets are spelt in Latin letters. Chinese and Japanese are left out, since the
/// reading of a character depends on the language.
pub fn slug(text: &str) -> String {
    let spelt = text.chars().map(|letter| match deunicode_char(letter) {
        Some(latin) if letter.is_alphanumeric() && !('\u{3000}'..='\u{9fff}').contains(&letter) => {
            latin.replace(['\'', '"'], "")
        }
        _ => " ".to_owned(),
    });
    let mut slug = words(&spelt.collect::<String>()).join("_");
    slug.truncate(LONGEST);
    slug.trim_end_matches('_').to_owned()
}

/// For a text that [`slug`] leaves nothing of.
pub fn sounded_out(text: &str) -> String {
    slug(&deunicode(text))
}

/// Mends a slug that is empty, starts with a digit or means something else already.
pub fn usable(slug: &str) -> String {
    let is_taken =
        !is_binary_name(slug) || [LIBRARY, "judge"].contains(&slug) || portable(slug) != slug;
    match slug.chars().next() {
        None => "problem".to_owned(),
        Some(first) if first.is_ascii_digit() || is_taken => format!("p_{slug}"),
        Some(_) => slug.to_owned(),
    }
}
