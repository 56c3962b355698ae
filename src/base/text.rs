//! Helpers for the text that users read: escaping and shortening it, writing counts and file sizes,
//! ordering names, and suggesting a name for a misspelt one.

use std::cmp::Ordering;
use std::fmt::Write;

const KIB: u64 = 1 << 10;
const MIB: u64 = 1 << 20;

/// A help text lists at most this many of the valid names.
const MAX_LISTED_CHOICES: usize = 20;
/// Only this many characters of a wrong name are compared, since comparing takes quadratic time.
const MAX_COMPARED_CHARACTERS: usize = 100;
/// A valid name is suggested if its likeness to the wrong one is at least this.
const MIN_LIKENESS_TO_SUGGEST: f64 = 0.5;
/// A valid name is also suggested if it contains the wrong one, provided that has this many bytes.
/// A shorter one is part of too many names.
const MIN_FRAGMENT_BYTES: usize = 3;

/// Names a character that prints as nothing, or that looks like an ordinary space and is not one.
pub fn invisible_name(character: char) -> Option<&'static str> {
    Some(match character {
        '\0' => "a NUL character",
        '\r' => "a carriage return",
        '\u{1b}' => "a terminal escape",
        '\u{a0}' | '\u{202f}' | '\u{2007}' => "a no-break space",
        '\u{ad}' => "a soft hyphen",
        '\u{200b}' | '\u{2060}'..='\u{2064}' | '\u{180e}' => "a zero-width space",
        '\u{200c}' | '\u{200d}' => "a zero-width joiner",
        '\u{feff}' => "a byte-order mark",
        '\u{61c}' | '\u{200e}' | '\u{200f}' | '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}' => {
            "a text-direction mark"
        }
        '\u{3000}' => "a full-width space",
        '\u{fffe}' | '\u{ffff}' => "a non-character",
        ' ' | '\t' | '\n' => return None,
        other if other.is_control() => "a control character",
        other if other.is_whitespace() => "a Unicode space",
        _ => return None,
    })
}

/// Turns any bytes into one line that is safe to print. Whatever a terminal would act on or hide is
/// spelled out, as `\n`, `\x1b` or `\u{200b}`, and so are bytes that are not UTF-8.
pub fn escape(bytes: impl AsRef<[u8]>) -> String {
    let mut text = String::new();
    // Writing to a `String` cannot fail, so the results of `write!` are ignored.
    for chunk in bytes.as_ref().utf8_chunks() {
        for character in chunk.valid().chars() {
            if matches!(character, '\t' | '\n' | '\r') {
                text.extend(character.escape_default());
            } else if invisible_name(character).is_none() {
                text.push(character);
            } else if character.is_ascii() {
                let _ = write!(text, "\\x{:02x}", u32::from(character));
            } else {
                text.extend(character.escape_unicode());
            }
        }
        for byte in chunk.invalid() {
            let _ = write!(text, "\\x{byte:02x}");
        }
    }
    text
}

/// Does what [`escape`] does, but keeps line breaks, and turns each tab into four spaces.
/// Whitespace at the end of the text is dropped.
pub fn escape_lines(bytes: impl AsRef<[u8]>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for line in bytes.as_ref().trim_ascii_end().split(|&byte| byte == b'\n') {
        let between_tabs: Vec<String> = line.split(|&byte| byte == b'\t').map(escape).collect();
        lines.push(between_tabs.join("    "));
    }
    lines.join("\n")
}

/// Shortens `text` to at most `width` characters, by putting `…` in place of its end.
pub fn clip(text: &str, width: usize) -> String {
    let fits = text.chars().nth(width).is_none();
    if fits {
        return text.to_owned();
    }
    let mut clipped: String = text.chars().take(width.saturating_sub(1)).collect();
    clipped.push('…');
    clipped
}

/// Shortens `text` to at most `width` characters, by putting `…` in place of its start.
pub fn clip_start(text: &str, width: usize) -> String {
    let length = text.chars().count();
    if length <= width {
        return text.to_owned();
    }
    let mut clipped = String::from('…');
    clipped.extend(text.chars().skip(length - width + 1));
    clipped
}

/// The start of a text that may have been too long to show.
pub struct ClippedLines {
    pub text: String,
    /// How many whole lines were left out at the end.
    pub omitted_lines: usize,
}

/// Keeps at most `max_lines` lines of `text`, and shortens each to `width` characters.
pub fn clip_lines(text: &str, max_lines: usize, width: usize) -> ClippedLines {
    let kept: Vec<String> = text
        .lines()
        .take(max_lines)
        .map(|line| clip(line, width))
        .collect();
    ClippedLines {
        text: kept.join("\n"),
        omitted_lines: text.lines().count() - kept.len(),
    }
}

/// Writes a number with its noun: "1 case" or "3 cases".
pub fn count(number: usize, noun: &str) -> String {
    let plural_ending = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{plural_ending}")
}

/// Writes a number of bytes in the unit that suits it: "12 bytes", "1.5 KiB" or "256 MiB".
pub fn size(bytes: u64) -> String {
    let (unit_bytes, unit_name) = match bytes {
        0..KIB => return count(bytes as usize, "byte"),
        KIB..MIB => (KIB, "KiB"),
        MIB.. => (MIB, "MiB"),
    };
    let amount = format!("{:.1}", bytes as f64 / unit_bytes as f64);
    format!("{} {unit_name}", amount.trim_end_matches(".0"))
}

/// Orders texts with their runs of digits compared by value, so that `2` comes before `10`.
pub fn natural_order(left: &str, right: &str) -> Ordering {
    // Texts that differ only in leading zeros, such as `01` and `1`, still need an order.
    sort_keys(left)
        .cmp(sort_keys(right))
        .then_with(|| left.cmp(right))
}

/// The place in natural order of one number, or of one other byte. The fields are compared in turn.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct SortKey<'a> {
    /// The byte itself. Every number has `b'0'` here, and so sorts where the digits do.
    byte: u8,
    digit_count: usize,
    /// The digits of a number, without its leading zeros.
    digits: &'a [u8],
}

fn sort_keys(text: &str) -> impl Iterator<Item = SortKey<'_>> {
    text.as_bytes()
        .chunk_by(|left, right| left.is_ascii_digit() && right.is_ascii_digit())
        .map(SortKey::of)
}

impl<'a> SortKey<'a> {
    /// `run` is either a run of digits or one other byte.
    fn of(run: &'a [u8]) -> Self {
        if !run[0].is_ascii_digit() {
            return Self {
                byte: run[0],
                digit_count: 0,
                digits: &[],
            };
        }
        let leading_zeros = run.iter().take_while(|&&digit| digit == b'0').count();
        Self {
            byte: b'0',
            digit_count: run.len() - leading_zeros,
            digits: &run[leading_zeros..],
        }
    }
}

/// Writes the help for a name that is not one of `choices`: "did you mean ...?" if one of them is
/// like it, and otherwise a list of them.
pub fn suggest<'a>(wrong: &str, choices: impl IntoIterator<Item = &'a str>) -> String {
    let choices: Vec<&str> = choices.into_iter().collect();
    let wrong = clip(&wrong.to_lowercase(), MAX_COMPARED_CHARACTERS);
    // `max_by` takes the last of equals, so reversing makes the earliest choice win a tie.
    let nearest = choices
        .iter()
        .rev()
        .max_by(|left, right| likeness(&wrong, left).total_cmp(&likeness(&wrong, right)));
    let Some(nearest) = nearest else {
        return "there are none yet".to_owned();
    };
    if likeness(&wrong, nearest) >= MIN_LIKENESS_TO_SUGGEST {
        format!("did you mean `{nearest}`?")
    } else if choices.len() > MAX_LISTED_CHOICES {
        let listed = choices[..MAX_LISTED_CHOICES].join(", ");
        format!("choose from {listed}, …")
    } else {
        format!("choose from {}", choices.join(", "))
    }
}

/// Scores how alike two names are, from 0 for nothing in common. A choice that contains the wrong
/// name, as `time_limit` contains `limit`, always scores enough to be suggested.
fn likeness(lowercase_wrong: &str, choice: &str) -> f64 {
    let choice = choice.to_lowercase();
    let similarity = strsim::normalized_damerau_levenshtein(lowercase_wrong, &choice);
    if lowercase_wrong.len() >= MIN_FRAGMENT_BYTES && choice.contains(lowercase_wrong) {
        similarity + MIN_LIKENESS_TO_SUGGEST
    } else {
        similarity
    }
}
