//! Makes short problem names, which are valid for files and binaries, from titles.
//!
//! A *slug* is a title cut down to lower-case ASCII letters, digits and underscores: "A. Two Sum!"
//! becomes `a_two_sum`.

use std::ops::RangeInclusive;

use deunicode::{deunicode, deunicode_char};

use crate::files::portable;
use crate::workspace::{LIBRARY, is_binary_name};

const MAX_SLUG_LENGTH: usize = 32;
const CHINESE_AND_JAPANESE: RangeInclusive<char> = '\u{3000}'..='\u{9fff}';

/// Splits `text` into its runs of letters and digits, of any script, in lower case.
pub fn lowercase_words(text: &str) -> Vec<String> {
    text.split(|character: char| !character.is_alphanumeric())
        .filter(|word| !word.is_empty())
        .map(str::to_lowercase)
        .collect()
}

/// Makes a slug, which may be empty.
///
/// Other alphabets are spelt in Latin letters. Chinese and Japanese are left out, since the
/// reading of a character depends on the language.
pub fn slug(text: &str) -> String {
    let mut in_latin = String::new();
    for character in text.chars() {
        if character.is_alphanumeric()
            && !CHINESE_AND_JAPANESE.contains(&character)
            && let Some(spelling) = deunicode_char(character)
        {
            // Some letters are spelt with a quote, such as the Russian soft sign. It splits no
            // word.
            in_latin.push_str(&spelling.replace(['\'', '"'], ""));
        } else {
            in_latin.push(' ');
        }
    }
    let mut slug = lowercase_words(&in_latin).join("_");
    slug.truncate(MAX_SLUG_LENGTH);
    slug.trim_end_matches('_').to_owned()
}

/// Makes a slug in which Chinese and Japanese are spelt out too. This is the last resort, for a
/// text that [`slug`] leaves nothing of.
pub fn transliterated_slug(text: &str) -> String {
    slug(&deunicode(text))
}

/// Turns any slug into a valid problem name. One that is reserved or starts with a digit gets a
/// prefix: `2sum` becomes `p_2sum`.
pub fn valid_problem_name(slug: &str) -> String {
    if slug.is_empty() {
        return "problem".to_owned();
    }
    // Cargo reserves names such as `build`, the judge has two of its own, and Windows forbids names
    // such as `aux`.
    let is_reserved =
        !is_binary_name(slug) || [LIBRARY, "judge"].contains(&slug) || portable(slug) != slug;
    if is_reserved || slug.starts_with(|first: char| first.is_ascii_digit()) {
        format!("p_{slug}")
    } else {
        slug.to_owned()
    }
}
