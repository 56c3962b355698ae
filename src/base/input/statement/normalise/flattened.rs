//! Puts back the exponents and subscripts that copying has lost. A browser copies `10⁵` as `105`,
//! and `aᵢ` as `ai`. Such a statement is *flattened*.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use super::symbols::SUPERSCRIPTS;
use crate::input::page::Section;

/// "10" and then one of these is taken for a power of ten. `101` and `102` are as likely to be
/// meant as they stand.
const USUAL_EXPONENTS_OF_TEN: RangeInclusive<u32> = 3..=18;
/// So is "10" and then one of these, in a bound.
const HUGE_EXPONENTS_OF_TEN: [&str; 5] = ["100", "1000", "10000", "100000", "1000000"];
/// "2" and then one of these is taken for a power of two, in `< 230` and in `231-1`.
const USUAL_EXPONENTS_OF_TWO: RangeInclusive<u32> = 10..=64;

/// Whether the statement has typeset formulas, and yet no exponent or subscript in any notation.
pub fn is_flattened(sections: &[Section]) -> bool {
    let mut is_typeset = false;
    for Section { text, .. } in sections {
        is_typeset |= text.contains(['≤', '⋅', '⩽']);
        let has_script = ["0^", "2^", "^{", "_{", "_i", "_1", "\\le"]
            .iter()
            .any(|script| text.contains(script));
        if has_script || text.contains(|character| SUPERSCRIPTS.contains(character)) {
            return false;
        }
    }
    is_typeset
}

/// Writes `105` as `10^5`, and `ai` as `a_i`. Each bound that it changes is added to
/// `restored_powers`, as in "105 as 1e5".
pub fn restore(text: &str, restored_powers: &mut BTreeSet<String>) -> String {
    let is_word_break = |character: char| !character.is_ascii_alphanumeric();
    let long_names = long_indexed_names(text);
    let arrays: BTreeSet<&str> = text
        .split(is_word_break)
        .filter_map(|word| word.strip_suffix('i'))
        .collect();
    let mut restored = String::new();
    let mut after = text;
    for piece in text.split_inclusive(is_word_break) {
        let word = piece.trim_end_matches(is_word_break);
        after = &after[word.len()..];
        let before = restored.trim_end_matches(' ');
        let next = after.trim_start_matches(' ');
        let is_before_minus_one = next.starts_with("-1") || next.starts_with("- 1");
        if let Some(exponent) = exponent_after("10", word, USUAL_EXPONENTS_OF_TEN) {
            if before.ends_with(['<', '=', '*', '-']) || before.ends_with("exceed") {
                restored_powers.insert(format!("{word} as 1e{exponent}"));
            }
            restored += &format!("10^{exponent}");
        } else if let Some(exponent) = word.strip_prefix("10")
            && HUGE_EXPONENTS_OF_TEN.contains(&exponent)
            && before.ends_with(['<', '='])
        {
            restored_powers.insert(format!("{word} as 10^{exponent}"));
            restored += &format!("10^{exponent}");
        } else if let Some(exponent) = exponent_after("2", word, USUAL_EXPONENTS_OF_TWO)
            && (before.ends_with('<') || is_before_minus_one)
            && word != "256"
        {
            restored_powers.insert(format!("{word} as 2^{exponent}"));
            restored += &format!("2^{exponent}");
        } else if long_names.contains(word) {
            restored += &format!("{}_i", &word[..word.len() - 1]);
        } else if let Some(name) = word.strip_suffix('j')
            && long_names.contains(format!("{name}i").as_str())
        {
            restored += &format!("{name}_j");
        } else if has_lost_subscript(word, before) || is_one_element(word, next, &arrays) {
            let (letter, subscript) = word.split_at(1);
            restored += &format!("{letter}_{subscript}");
        } else {
            restored += word;
        }
        restored += &piece[word.len()..];
        after = &after[piece.len() - word.len()..];
    }
    // These have become `a_i,j` and `a_i+1`, in which the name would end too early.
    with_previous_indexes(&with_next_indexes(&restored))
        .replace("_i, j ", "_{i,j} ")
        .replace("_i, j)", "_{i,j})")
        .replace("_j, i ", "_{j,i} ")
        .replace("_i, i = ", "_{i,i} = ")
        .replace("_i,j", "_{i,j}")
        .replace("_j,i", "_{j,i}")
        .replace("_i+1", "_{i+1}")
        .replace("_i-1", "_{i-1}")
}

/// Reads the `l_i + 1` of `r_i < l_i + 1` as `l_{i+1}`. A browser copies both alike, but nobody
/// compares two elements and adds 1 to the second.
fn with_next_indexes(text: &str) -> String {
    let mut pieces = text.split("_i + 1");
    let mut joined: String = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let before_name = joined.trim_end_matches(char::is_alphabetic).trim_end();
        let before_sign = before_name.trim_end_matches(['<', '>', '!', '=']);
        let is_compared =
            before_name.ends_with(['<', '>', '=']) && before_sign.trim_end().ends_with("_i");
        let is_whole = !piece.starts_with(|next: char| next.is_ascii_digit());
        joined += if is_compared && is_whole {
            "_{i+1}"
        } else {
            "_i + 1"
        };
        joined += piece;
    }
    joined
}

/// Reads the `t_i - 1` of `t_i - 1 < t_i` as `t_{i-1}`, since the formula would say nothing else.
fn with_previous_indexes(text: &str) -> String {
    let mut pieces = text.split("_i - 1");
    let mut joined: String = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let name = joined.rsplit(|letter: char| !letter.is_alphabetic()).next();
        let same_element = format!("{}_i", name.unwrap_or_default());
        let after_sign = piece.trim_start_matches([' ', '<', '>', '!', '=']);
        joined += if after_sign.starts_with(&same_element) {
            "_{i-1}"
        } else {
            "_i - 1"
        };
        joined += piece;
    }
    joined
}

/// Lists the words such as `dxi` and `costi`, which end in an `i` and stand in a formula.
fn long_indexed_names(text: &str) -> BTreeSet<&str> {
    let is_word_break = |character: char| !character.is_ascii_alphanumeric();
    let mut names: BTreeSet<&str> = BTreeSet::new();
    let mut start: usize = 0;
    for piece in text.split_inclusive(is_word_break) {
        let word = piece.trim_end_matches(is_word_break);
        let before = text[..start].trim_end_matches(' ');
        let after = text[start + word.len()..].trim_start_matches(' ');
        let is_in_formula = before.ends_with(['<', '=', '|']) || after.starts_with(['<', '|']);
        let has_only_letters = word.bytes().all(|byte| byte.is_ascii_alphabetic());
        if is_in_formula && has_only_letters && word.len() > 2 && word.ends_with('i') {
            names.insert(word);
        }
        start += piece.len();
    }
    names
}

/// Returns the `5` of `105`, if the `base` is "10".
fn exponent_after(base: &str, word: &str, usual: RangeInclusive<u32>) -> Option<u32> {
    let digits = word.strip_prefix(base)?;
    let exponent: u32 = digits.parse().ok()?;
    (!digits.starts_with('0') && usual.contains(&exponent)).then_some(exponent)
}

/// Whether the word is like `ai`, or like the `an` that ends `a1, a2, ..., an`.
fn has_lost_subscript(word: &str, text_before: &str) -> bool {
    let Some(subscript) = word.strip_prefix(char::is_alphabetic) else {
        return false;
    };
    let follows_dots = text_before
        .trim_end_matches([',', ' ', '<', '>', '=', '+'])
        .ends_with("...");
    let is_index = ["i", "j", "ij"].contains(&subscript) && !["Hi", "hi"].contains(&word);
    is_index || (follows_dots && (1..=2).contains(&subscript.len()))
}

/// Whether the word is like the `an` of `an = 1`, where `a` is one of the `arrays`.
fn is_one_element(word: &str, text_after: &str, arrays: &BTreeSet<&str>) -> bool {
    word.len() == 2
        && word.ends_with(['n', 'm', 'k', 'x'])
        && arrays.contains(&word[..1])
        && (text_after.starts_with("= ") || text_after.starts_with("!="))
}
