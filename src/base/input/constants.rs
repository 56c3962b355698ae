//! Collects the numbers and the quoted texts in a program's source. A program behaves differently
//! at just those values, so they are worth trying as inputs.
//!
//! One scanner serves all languages. It may take a number from a comment, or miss one that is
//! spelled oddly, and neither does harm.

use std::collections::BTreeSet;

/// A source with more numbers or texts than this has a table of data, and the rest are ignored.
const MAX_CONSTANTS: usize = 300;
const MAX_WORD_CHARACTERS: usize = 30;
/// The operators that may join numbers into one constant, as in `24 * 60` or `1e9 + 7`.
const OPERATORS: [&str; 5] = ["**", "<<", "*", "+", "-"];

#[derive(Default)]
pub struct Constants {
    /// The integers, with no sign. 0 and 1 are left out, since they are tried anyway.
    pub numbers: BTreeSet<i128>,
    /// What is between quotes, and each word of that.
    pub words: BTreeSet<String>,
}

impl Constants {
    pub fn add_source(&mut self, source: &str) {
        for line in source.lines() {
            self.add_numbers(line);
            self.add_quoted_texts(line);
        }
    }

    fn add_numbers(&mut self, line: &str) {
        let mut unread = line;
        while let Some(start) = unread.find(is_in_a_name) {
            unread = &unread[start..];
            let Some(mut value) = take_number(&mut unread) else {
                continue;
            };
            self.add_number(value);
            // The operators are applied from left to right, which is right for the usual constants.
            while let Some(operator) = take_operator_before_number(&mut unread)
                && let Some(operand) = take_number(&mut unread)
            {
                self.add_number(operand);
                value = apply(operator, value, operand).unwrap_or(operand);
                self.add_number(value);
            }
        }
    }

    fn add_number(&mut self, number: i128) {
        if (2..=i128::from(u64::MAX)).contains(&number) && self.numbers.len() < MAX_CONSTANTS {
            self.numbers.insert(number);
        }
    }

    fn add_quoted_texts(&mut self, line: &str) {
        let mut unread = line;
        while let Some(start) = unread.find(['"', '\'']) {
            let (quote, after_quote) = unread[start..].split_at(1);
            let Some((text, later)) = after_quote.split_once(quote) else {
                unread = after_quote;
                continue;
            };
            let text = text.trim_end_matches("\\n");
            for word in text.split_whitespace().chain([text]) {
                let length = word.chars().count();
                if (1..=MAX_WORD_CHARACTERS).contains(&length) && self.words.len() < MAX_CONSTANTS {
                    self.words.insert(word.to_owned());
                }
            }
            unread = later;
        }
    }
}

fn is_in_a_name(character: char) -> bool {
    character.is_alphanumeric() || character == '_'
}

/// Takes a name or a number from the start of `unread`. Returns its value if it is a number.
fn take_number(unread: &mut &str) -> Option<i128> {
    let is_number = unread.starts_with(|first: char| first.is_ascii_digit());
    // C++ groups digits as in `1'000`.
    let is_in_token =
        |character| is_in_a_name(character) || (is_number && ".'".contains(character));
    let mut length = unread
        .find(|next| !is_in_token(next))
        .unwrap_or(unread.len());
    if let Some(range_operator) = unread[..length].find("..") {
        length = range_operator;
    }
    let (token, later) = unread.split_at(length);
    *unread = later;
    if !is_number {
        return None;
    }
    let token = token.replace(['_', '\''], "").to_ascii_lowercase();
    // A type may follow the digits, as in `5ll` or `5i64`.
    if let Some(hex) = token.strip_prefix("0x") {
        let digits = hex.split(|next: char| !next.is_ascii_hexdigit()).next()?;
        return i128::from_str_radix(digits, 16).ok();
    }
    let is_suffix = |next: char| next.is_alphabetic() && next != 'e';
    let digits = token.split(is_suffix).next()?;
    // An `f64` would round a long integer.
    digits
        .parse::<i128>()
        .ok()
        .or_else(|| Some(digits.parse::<f64>().ok()? as i128))
}

fn take_operator_before_number(unread: &mut &str) -> Option<&'static str> {
    for operator in OPERATORS {
        if let Some(later) = unread.trim_start().strip_prefix(operator)
            && later
                .trim_start()
                .starts_with(|next: char| next.is_ascii_digit())
        {
            *unread = later.trim_start();
            return Some(operator);
        }
    }
    None
}

fn apply(operator: &str, left: i128, right: i128) -> Option<i128> {
    match operator {
        "**" => left.checked_pow(right.try_into().ok()?),
        "<<" => left.checked_mul(2i128.checked_pow(right.try_into().ok()?)?),
        "*" => left.checked_mul(right),
        "+" => left.checked_add(right),
        _ => left.checked_sub(right),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn constants_of(source: &str) -> Constants {
        let mut constants = Constants::default();
        constants.add_source(source);
        constants
    }

    #[test]
    fn numbers_are_read_as_each_language_spells_them() {
        let cases: [(&str, &[i128]); 9] = [
            ("if (n > 86400) x1 = a2[0];", &[86400]),
            ("int a[1'000], b = 2'000LL;", &[1000, 2000]),
            ("for i in 3..1_000_000i64 {", &[3, 1_000_000]),
            ("M = 1e9 + 7", &[7, 1_000_000_000, 1_000_000_007]),
            ("M = 10**18", &[10, 18, 1_000_000_000_000_000_000]),
            ("day = 24 * 60 * 60", &[24, 60, 1440, 86400]),
            ("1LL << 40, 0x7fULL", &[40, 127, 1 << 40]),
            ("999999999999999999 2.5", &[2, 999_999_999_999_999_999]),
            ("1e999 << 1e999, ٣ é9", &[]),
        ];
        for (source, expected) in cases {
            assert_eq!(
                Vec::from_iter(constants_of(source).numbers),
                expected,
                "{source}"
            );
        }
    }

    #[test]
    fn quoted_texts_are_kept_whole_and_word_by_word() {
        let words = constants_of("if (c == 'x') puts(\"no way\\n\"); // it's \"\"\n'é'").words;
        assert_eq!(Vec::from_iter(words), ["no", "no way", "way", "x", "é"]);
    }
}
